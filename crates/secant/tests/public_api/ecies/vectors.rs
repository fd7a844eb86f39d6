//! The public vectors, each both ways.

use std::collections::HashMap;

use secant::{Hash, kdf};
use secant_reference::BigUint;
use secant_reference::data::public_vectors;
use serde_json::Value;

use super::*;

/// The paragraphs of `name = value` lines that have `name`.
fn records<'a>(text: &'a str, name: &str) -> impl Iterator<Item = HashMap<&'a str, &'a str>> {
    let pair =
        |line: &'a str| line.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
    let all =
        text.split("\n\n").map(move |record| HashMap::from_iter(record.lines().filter_map(pair)));
    all.filter(move |record| record.contains_key(name))
}

struct Case(Value);

impl Case {
    fn all(file: &str) -> Vec<Self> {
        let document: Value = serde_json::from_str(&public_vectors(file)).unwrap();
        document["cases"].as_array().unwrap().iter().cloned().map(Self).collect()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        hex(self.0[name].as_str().unwrap())
    }

    fn key(&self, name: &str) -> SecretKey {
        key_from(&named(self.0["curve"].as_str().unwrap()), &self.bytes(name))
    }

    fn check(&self, recipient: &str, name: &str) {
        let ciphertext = ["r_point", "ciphertext", "tag"].map(|part| self.bytes(part)).concat();
        let keys = [recipient, "k"].map(|name| self.key(name));
        check(&keys, &scheme(name), &self.bytes("message"), &ciphertext);
    }
}

fn check([key, ephemeral]: &[SecretKey; 2], options: &EciesOptions, text: &[u8], expected: &[u8]) {
    let made = key.public_key().encrypt_with_rng(text, options, &mut Ephemeral(ephemeral));
    assert_eq!(to_hex(&made.unwrap()), to_hex(expected), "{options:?}");
    assert_opens(key, expected, options, text);
}

#[test]
#[ignore = "needs the public vectors"]
fn cavp_x963_kdf() {
    let mut count = 0;
    for section in public_vectors("cavp/ansx963_2001.rsp").split("\n[SHA").skip(1) {
        let hash: Hash = format!("sha{}", section.split_once(']').unwrap().0).parse().unwrap();
        for record in records(section, "Z") {
            let mut key = vec![0; record["key_data"].len() / 2];
            kdf::x963(hash, &hex(record["Z"]), &hex(record["SharedInfo"]), &mut key).unwrap();
            assert_eq!(to_hex(&key), record["key_data"]);
            count += 1;
        }
    }
    assert_eq!(count, 100);
}

#[test]
#[ignore = "needs the public vectors"]
fn gec_2() {
    let mut cases = Case::all("standards/gec2.json");
    cases.retain(|case| case.0["scheme"] == "ECAES");
    cases.iter().for_each(|case| case.check("d_v", "sec1-v1"));
    assert_eq!(cases.len(), 2);
}

#[test]
#[ignore = "needs the public vectors"]
fn suci_profile_b() {
    let cases = Case::all("ecies/3gpp-33501-profile-b.json");
    cases.iter().for_each(|case| case.check("d", "suci-b"));
    assert_eq!(cases.len(), 2);
}

/// The KEM's key shows as the pad on a message of zeros.
#[test]
#[ignore = "needs the public vectors"]
fn iso_18033_kem() {
    let cases = Case::all("ecies/iso-18033-2-kem.json");
    for case in &cases {
        let (key, point, zeros) = (case.key("d"), case.bytes("c0"), [0; 128]);
        let form = if point[0] == 4 { "uncompressed" } else { "compressed" };
        let options =
            scheme(&format!("iso18033:kdf=kdf1,hash=sha1,cipher=xor-legacy,point={form}"));
        let source = &mut Ephemeral(&case.key("r"));
        let made = key.public_key().encrypt_with_rng(&zeros, &options, source).unwrap();
        assert_eq!(made[..made.len() - 20], [point, case.bytes("key")].concat());
        assert_opens(&key, &made, &options, &zeros);
    }
    assert_eq!(cases.len(), 4);
}

#[test]
#[ignore = "needs the public vectors"]
fn botan_with_aes() {
    let (file, mut count) = (public_vectors("ecies/botan-ecies.vec"), 0);
    for case in records(&file, "Dem").filter(|case| case["Dem"] == "AES-256/CBC") {
        let curve = Curve::named(case["Curve"]);
        let curve = curve.or_else(|_| Curve::decode(case["Curve"].as_bytes())).unwrap();
        let key = |name| key_from(&curve, &case[name].parse::<BigUint>().unwrap().to_bytes_be());
        let hash = |name| case[name].split(['(', ')']).nth(1).unwrap();
        let text = format!(
            "iso18033:kdf={},hash={},mac={},mac-key-bytes={},point={},single-hash=yes,label-length=no",
            &case["Kdf"][..4],
            hash("Kdf"),
            hash("Mac"),
            case["MacKeyLen"],
            case["Format"],
        );
        let options = scheme(&text).label(case["Label"].as_bytes());
        let options = case.get("Iv").into_iter().fold(options, |options, iv| options.iv(&hex(iv)));
        let keys = ["OtherPrivateKey", "PrivateKey"].map(key);
        check(&keys, &options, &hex(case["Plaintext"]), &hex(case["Ciphertext"]));
        count += 1;
    }
    assert_eq!(count, 6);
}
