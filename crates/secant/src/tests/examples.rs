//! Known answers from OpenSSL, and the worked examples of the RFCs and standards.

use std::collections::HashMap;

use serde_json::Value;

use super::prelude::*;

/// The same key on a copy of its curve.
fn moved(key: &SecretKey, curve: &Curve) -> SecretKey {
    SecretKey::from_bytes(curve, &key.to_bytes()).unwrap()
}

#[test]
fn openssl_keys_signatures_and_secrets() {
    let count =
        check_records(include_str!("fixtures/openssl.txt"), "key", |curve, hash, record| {
            let der = EncodeOptions::new().encoding(Encoding::Der);
            let stored = SecretKey::from_sec1_der(&record.bytes("key")).unwrap();
            assert_eq!(
                *stored.encode(&der.clone().format(Format::Sec1)).unwrap(),
                record.bytes("key")
            );
            let peer = PublicKey::from_spki_der(&record.bytes("peer")).unwrap();
            let signature = Signature::from_der(&record.bytes("signature")).unwrap();
            assert_eq!(signature.to_der(), record.bytes("signature"));

            for curve in [curve.clone(), with_tables(curve)] {
                let key = moved(&stored, &curve);
                assert_eq!(key.public_key().encode(&der), Ok(record.bytes("public")));
                assert_eq!(key.public_key().verify(hash, b"Secant", &signature), Ok(()), "{curve}");
                assert_fails!(
                    key.public_key().verify(hash, b"secant", &signature),
                    Error::InvalidSignature
                );
                let peer = public(&curve, &peer.to_sec1(PointFormat::Compressed));
                assert_eq!(*key.diffie_hellman(&peer).unwrap(), record.bytes("shared"), "{curve}");
            }
        });
    assert_eq!(count, 15);
}

#[test]
#[ignore = "needs the public vectors"]
fn rfc_6979() {
    let text = public_vectors("rfc/evppkey_ecdsa_rfc6979.txt");
    let mut keys = HashMap::new();
    for (secret, public) in records(&text, "PrivateKey").zip(records(&text, "PublicKey")) {
        let key = SecretKey::load(secret.0.as_bytes()).unwrap();
        assert_eq!(PublicKey::load(public.0.as_bytes()).as_ref(), Ok(key.public_key()));
        let copies = Vec::from_iter(backends(key.curve()).iter().map(|curve| moved(&key, curve)));
        keys.insert(secret.text("PrivateKey"), copies.clone());
        keys.insert(public.text("PublicKey"), copies);
    }

    let (mut signed, mut accepted, mut refused) = (0, 0, 0);
    for record in records(&text, "Output") {
        let hash = record.get("DigestSign").or(record.get("DigestVerify")).unwrap();
        let message = record.text("Input").trim_matches('"').as_bytes();
        let digest = hash.parse::<Hash>().unwrap().digest(message);
        let (keys, output) = (&keys[record.text("Key")], record.bytes("Output"));
        if record.get("DigestSign").is_some() {
            for key in keys {
                let signature = key.sign_digest(&digest, &SignOptions::new().deterministic(true));
                assert_eq!(signature.unwrap().to_der(), output, "{}", record.0);
            }
            signed += 1;
        } else {
            let expected = record.get("Result").map(|_| Error::InvalidSignature);
            let signature = Signature::from_der(&output).unwrap();
            for key in keys {
                let verdict = key.public_key().verify_prehash(&digest, &signature);
                assert_eq!(verdict.err(), expected, "{}", record.0);
            }
            *if expected.is_some() { &mut refused } else { &mut accepted } += 1;
        }
    }
    assert_eq!((signed, accepted, refused), (150, 150, 150));
}

/// Runs `check` on the cases of one scheme in a JSON file, in every state, and counts them.
fn check_cases(file: &str, scheme: Option<&str>, check: impl Fn(&Curve, &Value)) -> usize {
    let mut cases = json_list(&public_vectors(file), "cases");
    cases.retain(|case| case["scheme"].as_str() == scheme);
    for case in &cases {
        States::of(&named(json_text(case, "curve"))).each().for_each(|curve| check(&curve, case));
    }
    cases.len()
}

fn key_pair(curve: &Curve, case: &Value, [d, q]: [&str; 2]) -> SecretKey {
    let key = secret(curve, &from_hex(json_text(case, d)));
    assert_eq!(*key.public_key(), public(curve, &hex(json_text(case, q))), "{case}");
    key
}

type Agreement = fn(&SecretKey, &PublicKey) -> Result<SharedSecret, Error>;

/// The names are those of the two key pairs and of the shared secret.
fn agreement(agree: Agreement, names: [[&str; 2]; 2], z: &str) -> impl Fn(&Curve, &Value) {
    move |curve, case| {
        let [u, v] = names.map(|names| key_pair(curve, case, names));
        let expected = to_bytes(&from_hex(json_text(case, z)), curve.field_bits().div_ceil(8));
        assert_eq!(*agree(&u, v.public_key()).unwrap(), expected, "{case}");
        assert_eq!(*agree(&v, u.public_key()).unwrap(), expected, "{case}");
    }
}

fn signing(curve: &Curve, case: &Value) {
    let key = key_pair(curve, case, ["d", "q"]);
    let [k, r, s] = ["k", "r", "s"].map(|name| from_hex(json_text(case, name)));
    let hash: Hash = json_text(case, "hash").parse().unwrap();
    let (message, expected) = (hex(json_text(case, "message")), [r, s]);
    assert_eq!(key.public_key().verify(hash, &message, &signature(&expected)), Ok(()), "{case}");
    assert_eq!(sign_with_nonce(&key, &hash.digest(&message), &k), Some(expected), "{case}");
}

#[test]
#[ignore = "needs the public vectors"]
fn rfc_5114_5903_and_7027() {
    let check = agreement(SecretKey::diffie_hellman, [["d_a", "q_a"], ["d_b", "q_b"]], "z");
    assert_eq!(check_cases("rfc/ecdh.json", None, check), 11);
}

#[test]
#[ignore = "needs the public vectors"]
fn sp_800_56a() {
    let check =
        agreement(SecretKey::cofactor_diffie_hellman, [["deU", "QeU"], ["deV", "QeV"]], "Z");
    let count = check_cases("nist-examples/mqv-and-cdh.json", Some("EphemeralUnifiedCDH"), check);
    assert_eq!(count, 15);
}

#[test]
#[ignore = "needs the public vectors"]
fn gec_2() {
    let file = "standards/gec2.json";
    assert_eq!(check_cases(file, Some("ECDSA"), signing), 2);
    let check = agreement(SecretKey::diffie_hellman, [["d_u", "q_u"], ["d_v", "q_v"]], "z");
    assert_eq!(check_cases(file, Some("ECDH"), check), 2);
    // The encryption examples start with an ECDH.
    let check = agreement(SecretKey::diffie_hellman, [["k", "r_point"], ["d_v", "q_v"]], "z");
    assert_eq!(check_cases(file, Some("ECAES"), check), 2);
}

#[test]
#[ignore = "needs the public vectors"]
fn x9_62_annex_j() {
    assert_eq!(check_cases("standards/x962-annex-j.json", None, signing), 4);
}
