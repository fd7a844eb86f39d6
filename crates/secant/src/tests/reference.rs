//! Whole curves against the reference, on random inputs.

use super::files::assert_round_trips;
use super::prelude::*;

/// k·G, k·P, sums, ECDSA, ECDH and compression, in every state of the curve.
pub(super) fn assert_agrees(curve: &Curve, group: &Group) {
    let (e, mut rng) = (&group.curve, Seeded(0));
    let [d, k] = [(); 2].map(|()| rng.nonzero_below(&group.n));
    let (q, r) = (group.mul_generator(&d), group.mul_generator(&k));
    let shared = e.mul(&d, &r);
    let xs = [&shared, &e.mul(&group.h, &shared)].map(|p| to_bytes(p.x(), e.field.byte_len()));
    let sums =
        [e.add(&q, &r), e.add(&q, &e.neg(&r)), e.add(&q, &q), e.neg(&q)].map(|p| e.encode(&p));
    let digest = curve.default_hash().digest(b"message");
    let pair = group.sign(&d, &digest, &k).unwrap();

    for curve in States::of(curve).each() {
        let context = format!("{curve} on {}", curve.backend());
        let (key, peer) = (secret(&curve, &d), public(&curve, &e.encode(&r)));
        let (own, other) = (key.public_key().as_point(), peer.as_point());
        assert_eq!(sec1(own), e.encode(&q), "{context}");
        assert_eq!(sec1(&(other * key.as_scalar()).unwrap()), e.encode(&shared), "{context}");
        let found = [own + other, own - other, own + own, Ok(-own)].map(|p| sec1(&p.unwrap()));
        assert_eq!(found, sums, "{context}");

        let secrets = [key.diffie_hellman(&peer), key.cofactor_diffie_hellman(&peer)];
        assert_eq!(secrets.map(|secret| secret.unwrap().to_vec()), xs, "{context}");

        assert_eq!(sign_with_nonce(&key, &digest, &k).as_ref(), Some(&pair), "{context}");
        assert_eq!(
            key.public_key().verify_prehash(&digest, &signature(&pair)),
            Ok(()),
            "{context}"
        );
        assert_fails!(peer.verify_prehash(&digest, &signature(&pair)), Error::InvalidSignature);

        for (point, expected) in [(own.clone(), q.clone()), (-own, e.neg(&q))] {
            for (format, bytes) in encodings(group, &expected) {
                assert_eq!(*point.to_sec1(format), bytes, "{context}");
                assert_eq!(Point::from_sec1(&curve, &bytes).as_ref(), Ok(&point), "{context}");
            }
        }
    }
}

#[test]
fn each_family_agrees() {
    for curve in families() {
        let group = group_of(&curve);
        assert_agrees(&curve, &group);

        let (key, digest) = (SecretKey::generate(&curve).unwrap(), Hash::Sha384.digest(b"message"));
        let q = group.mul_generator(&big(&key.to_bytes()));
        let pair = halves(&key.sign_prehash(&digest).unwrap());
        assert!(group.verifies(&q, &digest, &pair), "{curve}");
        assert!(!group.verifies(&q, &digest[1..], &pair), "{curve}");
    }
}

#[test]
#[ignore = "slow: 86 curves through the reference"]
fn every_named_curve_agrees() {
    distinct_named_curves().iter().for_each(|curve| assert_agrees(curve, &group_of(curve)));
}

#[test]
#[ignore = "slow: 30 curves through the reference"]
fn custom_curves_agree() {
    let entries = json_list(CUSTOM_CURVES, "curves");
    assert_eq!(entries.len(), 30);
    for entry in &entries {
        let (curve, group) =
            (Curve::decode(entry.to_string().as_bytes()).unwrap(), json_group(entry));
        assert_eq!((curve.name(), &group_of(&curve)), (None, &group));
        assert_agrees(&curve, &group);
        assert_round_trips(&curve);
    }
}

#[test]
#[ignore = "slow: a field of 1024 bits"]
fn the_widest_prime_curve_agrees() {
    let curve = unnamed("p1024");
    assert_eq!((curve.field_bits(), curve.order_bits()), (1024, 1025));
    assert_agrees(&curve, &fixture("p1024"));
}

#[test]
#[ignore = "slow: fields of 701 and 1024 bits"]
fn wide_binary_curves_agree_and_the_widest_curves_fit_in_files() {
    ["k701", "b1024"].into_iter().for_each(|name| assert_agrees(&unnamed(name), &fixture(name)));
    ["p1024", "b1024"].into_iter().for_each(|name| assert_round_trips(&unnamed(name)));
}
