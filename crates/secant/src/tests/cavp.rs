//! NIST's CAVP vectors and the point-at-infinity.org multiples, on the 15 NIST curves.

use core::cell::Cell;

use super::prelude::*;

/// The uncompressed point whose coordinates are under `name` with an x and a y appended.
fn point(curve: &Curve, record: &Record, name: &str) -> Vec<u8> {
    let len = curve.field_bits().div_ceil(8);
    let [x, y] = ["x", "y"].map(|axis| to_bytes(&record.number(&format!("{name}{axis}")), len));
    [vec![4], x, y].concat()
}

/// The key under `d`, once its public half has been found to be the point under `q`.
fn key_pair(curve: &Curve, record: &Record, d: &str, q: &str) -> SecretKey {
    let key = secret(curve, &record.number(d));
    assert_eq!(sec1(key.public_key().as_point()), point(curve, record, q), "{}", record.0);
    key
}

fn cavp(name: &str) -> String {
    public_vectors(&format!("cavp/{name}"))
}

fn should_pass(record: &Record) -> bool {
    record.text("Result").starts_with('P')
}

#[test]
#[ignore = "needs the public vectors"]
fn key_pairs() {
    for file in ["ecdsa-186-2/KeyPair.rsp", "ecdsa-186-3/KeyPair.rsp"] {
        // This heading names a method, not a curve.
        let text = cavp(file).replace("[B.4.2", "#");
        let count = check_records(&text, "d", |curve, _, record| {
            key_pair(curve, record, "d", "Q");
        });
        assert_eq!(count, 150);
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn public_key_validation() {
    for (file, outside_subgroup) in [("ecdsa-186-2/PKV.rsp", 20), ("ecdsa-186-3/PKV.rsp", 0)] {
        let seen = Cell::new(0);
        let count = check_records(&cavp(file), "Qx", |curve, _, record| {
            let (equation, x, y) =
                (group_of(curve).curve, record.number("Qx"), record.number("Qy"));
            let expected = if should_pass(record) {
                None
            } else if x >= equation.field.size() || y >= equation.field.size() {
                Some(PointError::OutsideField)
            } else if !equation.contains(&textbook::Point::Affine(x, y)) {
                Some(PointError::NotOnCurve)
            } else {
                seen.update(|seen| seen + usize::from(curve.backend() == "portable"));
                Some(PointError::NotInSubgroup)
            };
            let found = Point::from_coordinates(curve, &record.bytes("Qx"), &record.bytes("Qy"));
            assert_eq!(found.err(), expected.map(Error::InvalidPoint), "{}", record.0);
        });
        assert_eq!((count, seen.get()), (180, outside_subgroup));
    }
}

fn check_signing(curve: &Curve, digest: &[u8], record: &Record) {
    let (key, expected) = (key_pair(curve, record, "d", "Q"), ["R", "S"].map(|n| record.number(n)));
    assert_eq!(key.public_key().verify_prehash(digest, &signature(&expected)), Ok(()));
    assert_eq!(sign_with_nonce(&key, digest, &record.number("k")), Some(expected), "{}", record.0);
}

#[test]
#[ignore = "needs the public vectors"]
fn signature_generation() {
    for (file, cases) in [("ecdsa-186-2/SigGen.txt", 225), ("ecdsa-186-3/SigGen.txt", 1125)] {
        let count = check_records(&cavp(file), "Msg", |curve, hash, record| {
            check_signing(curve, &hash.digest(&record.bytes("Msg")), record);
        });
        assert_eq!(count, cases);
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn signature_generation_from_digests() {
    let count = check_records(&cavp("SigGenComponent.txt"), "Msg", |curve, _, record| {
        check_signing(curve, &record.bytes("Msg"), record);
    });
    assert_eq!(count, 750);
}

#[test]
#[ignore = "needs the public vectors"]
fn signature_verification() {
    for (file, cases) in [("ecdsa-186-2/SigVer.rsp", 225), ("ecdsa-186-3/SigVer.rsp", 1125)] {
        let count = check_records(&cavp(file), "Msg", |curve, hash, record| {
            let key = public(curve, &point(curve, record, "Q"));
            let signature = signature(&["R", "S"].map(|name| record.number(name)));
            let expected = if should_pass(record) { Ok(()) } else { Err(Error::InvalidSignature) };
            assert_eq!(
                key.verify(hash, &record.bytes("Msg"), &signature),
                expected,
                "{}",
                record.0
            );
        });
        assert_eq!(count, cases);
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn cofactor_diffie_hellman() {
    let text = cavp("KAS_ECC_CDH_PrimitiveTest.txt");
    let count = check_records(&text, "ZIUT", |curve, _, record| {
        let peer = public(curve, &point(curve, record, "QCAVS"));
        let shared =
            key_pair(curve, record, "dIUT", "QIUT").cofactor_diffie_hellman(&peer).unwrap();
        let expected = to_bytes(&record.number("ZIUT"), curve.field_bits().div_ceil(8));
        assert_eq!(*shared, expected, "{}", record.0);
    });
    assert_eq!(count, 375);
}

#[test]
#[ignore = "needs the public vectors"]
fn multiples_of_the_base_point() {
    let as_cavp = |line: &str| match line.trim().strip_prefix("Curve: ") {
        Some(name) => format!("[{}-{}]\n", &name[..1], &name[1..]),
        // Blank lines are not to be trusted here, so k starts a record.
        None if line.starts_with("k =") => format!("\n{line}\n"),
        None if line.trim().is_empty() => String::new(),
        None => format!("{line}\n"),
    };
    let text: String = public_vectors("nisttv.txt").lines().map(as_cavp).collect();
    let count = check_records(&text, "k", |curve, _, record| {
        let k: BigUint = record.text("k").parse().unwrap();
        // Some k on the Koblitz curves are n or more.
        let k = Scalar::from_bytes_reduced(curve, &k.to_bytes_be());
        for product in [Point::mul_generator(&k), (curve.generator() * &k).unwrap()] {
            assert_eq!(sec1(&product), point(curve, record, ""), "{}", record.0);
        }
    });
    assert_eq!(count, 780);
}
