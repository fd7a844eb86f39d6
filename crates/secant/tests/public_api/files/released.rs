//! What a release wrote, and what this version writes, is read back.

use secant::{Content, CurveBuilder, Hash};
use serde_json::Value;

use super::*;

#[test]
fn all_that_a_release_wrote_loads() {
    let (mut sample, mut count) = (None, 0);
    for line in include_str!("../../released/0.1.0.jsonl").lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let Some(file) = line["file"].as_str() else {
            sample = Some((Curve::decode(line["curve"].to_string().as_bytes()).unwrap(), line));
            continue;
        };
        let (file, (curve, expected)) =
            (Base64::decode_vec(file).unwrap(), sample.as_ref().unwrap());
        let style = line["style"].as_str().unwrap();
        let options = LoadOptions::new().passphrase(b"throw-away").allow_unnamed_curve(true);
        let options = if style.contains("bare") { options.curve(curve) } else { options };
        let point = |key: &PublicKey| hex(&key.to_sec1(PointFormat::Uncompressed));
        if line["kind"] == "signature" {
            let bytes = secant::decode_text(&file).map_or(file, |bytes| bytes.to_vec());
            let signature = match style.contains("raw") {
                true => secant::Signature::from_raw(curve, &bytes),
                false => secant::Signature::from_der(&bytes),
            };
            let key = expected["point"].as_str().unwrap().as_bytes();
            let key = PublicKey::load_with(key, &options.curve(curve)).unwrap();
            assert_eq!(
                key.verify(curve.default_hash(), b"throw-away\n", &signature.unwrap()),
                Ok(())
            );
        } else {
            let found = secant::inspect(&file, &options).unwrap_or_else(|e| panic!("{e}: {line}"));
            match (line["kind"].as_str().unwrap(), found.content()) {
                ("secret-key", Content::SecretKey(key)) => {
                    assert_eq!(
                        (key.curve(), &*hex(&key.to_bytes())),
                        (curve, expected["secret"].as_str().unwrap())
                    );
                }
                ("public-key", Content::PublicKey(key)) => {
                    assert_eq!(
                        (key.curve(), &*point(key)),
                        (curve, expected["point"].as_str().unwrap())
                    );
                }
                ("curve", Content::Curve(found)) => assert_eq!(found, curve),
                other => panic!("{other:?}"),
            }
        }
        count += 1;
    }
    assert_eq!(count, 347);
}

fn bare_forms() -> [EncodeOptions; 4] {
    let encodings = [Encoding::Binary, Encoding::Hex, Encoding::Base64, Encoding::Base64Url];
    encodings.map(|encoding| form(Format::Bare).encoding(encoding))
}

#[test]
fn bare_secrets_are_read_back_on_the_smallest_curves() {
    let number = |hex: &str| base16ct::lower::decode_vec(hex).unwrap();
    // From PARI/GP.
    let tiny = CurveBuilder::prime(&number("0200000000000000000011"))
        .coefficients(&[1], &number("47"))
        .generator(&number("002f75f908882a2a85f55c"), &number("00729cc17bda35e9ac0fbe"))
        .order(&number("020000000002990cf1815d"));
    for curve in [tiny.build().unwrap(), named("secp112r1")] {
        let options = LoadOptions::new().curve(&curve);
        for key in crate::fixtures::random_keys(std::slice::from_ref(&curve), 300) {
            bare_forms()
                .iter()
                .for_each(|form| assert_secret(key.encode(form).unwrap(), &options, &key));
        }
    }
}

/// Secrets that start like a structure or like text.
#[test]
fn a_bare_secret_is_never_taken_for_something_else() {
    let starts = [
        &b"\x30\x02"[..],
        b"\x30\x1e\x02",
        b"\x06\x1e",
        b"\xff\xfe",
        b"\0\0\0\0",
        b"\x04",
        b"{\"",
        b"#",
        b"\xa5\x01\x02",
    ];
    let on_p256 =
        starts.map(|start| ("P-256", [start, &Hash::Sha256.digest(start)[start.len()..]].concat()));
    for (curve, bytes) in on_p256.into_iter().chain([("secp112r1", "zwölf Bytes!\n".into())]) {
        let key = SecretKey::from_bytes(&named(curve), &bytes).unwrap();
        bare_forms()
            .iter()
            .for_each(|form| assert_secret(key.encode(form).unwrap(), &on(curve), &key));
    }
    // What would not be read back is not written.
    let typed = SecretKey::from_bytes(&named("secp112r1"), b"404: Not Found").unwrap();
    assert_says(typed.encode(&bare_forms()[0]), "choose another encoding");
    assert!(SecretKey::load_with(b"404: Not Found", &on("secp112r1")).is_err());
    assert_secret(typed.encode(&bare_forms()[2]).unwrap(), &on("secp112r1"), &typed);
}

#[test]
fn openssh_secrets_have_their_shortest_form() {
    for (start, expected) in [
        ([0x7f, 1], &[32, 0x7f][..]),
        ([0x80, 1], &[33, 0, 0x80]),
        ([0, 0x7f], &[31, 0x7f]),
        ([0, 0x80], &[32, 0, 0x80]),
    ] {
        let key = SecretKey::from_bytes(&named("P-256"), &[&start[..], &[7; 30]].concat()).unwrap();
        let file = key.encode(&form(Format::OpenSsh)).unwrap();
        let needle = [&build::point(&key)[..], &[0; 3], expected].concat();
        assert!(
            secant::decode_text(&file).unwrap().windows(needle.len()).any(|bytes| bytes == needle)
        );
        assert_secret(file, &LoadOptions::new(), &key);
    }
}

#[test]
fn brainpool_keys_are_written_as_jwk() {
    for bits in [256, 384, 512] {
        let key = small_key(&named(&format!("brainpoolP{bits}r1")), -2);
        let file = key.encode(&form(Format::Jwk)).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&file).unwrap()["crv"], format!("BP-{bits}"));
        assert_secret(file, &LoadOptions::new(), &key);
    }
}
