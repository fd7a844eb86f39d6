//! Each item of a batch gets the result that it would get alone.

use super::prelude::*;
use super::toy::toys;

fn bytes(secret: Result<SharedSecret, Error>) -> Result<Vec<u8>, Error> {
    secret.map(|secret| secret.to_vec())
}

/// Some items have a zero digest, a signature by another key, or a peer on another curve.
fn assert_same_as_alone(keys: &[SecretKey]) {
    let message = |i: usize| match i % 9 {
        4 => Digest::new(Hash::Sha256, &[0; 32]).unwrap(),
        _ => Hash::Sha256.digest(&i.to_be_bytes()),
    };
    let digests = Vec::from_iter((0..keys.len()).map(message));
    let items = Vec::from_iter(keys.iter().zip(&digests));
    let mut signatures = Vec::new();
    for options in [SignOptions::new(), SignOptions::new().deterministic(true).low_s(true)] {
        let alone =
            items.iter().map(|(key, e)| key.sign_digest_with_rng(e, &options, &mut Stuck(7)));
        let alone = Vec::from_iter(alone);
        assert_eq!(batch::sign_digest_with_rng(&items, &options, &mut Stuck(7)), alone);
        signatures = alone;
    }

    let out_of_range = signature(&[number(1), number(0)]);
    let claim = |i: usize| {
        let signature = signatures[if i % 5 == 3 { i - 1 } else { i }].as_ref();
        (keys[i].public_key(), &*digests[i], signature.unwrap_or(&out_of_range))
    };
    let claims = Vec::from_iter((0..keys.len()).map(claim));
    let alone = Vec::from_iter(claims.iter().map(|(key, e, pair)| key.verify_prehash(e, pair)));
    assert!(alone.contains(&Ok(())) && alone.contains(&Err(Error::InvalidSignature)));
    assert_eq!(batch::verify_prehash(&claims), alone);

    let pairs = Vec::from_iter(keys.iter().zip(keys.iter().rev().map(SecretKey::public_key)));
    let together = [batch::diffie_hellman(&pairs), batch::cofactor_diffie_hellman(&pairs)];
    for (secrets, agree) in
        together.into_iter().zip([SecretKey::diffie_hellman, SecretKey::cofactor_diffie_hellman])
    {
        let alone = pairs.iter().map(|(key, peer)| bytes(agree(key, peer)));
        assert_eq!(Vec::from_iter(secrets.into_iter().map(bytes)), Vec::from_iter(alone));
    }
}

fn generated(curve: &Curve, count: usize) -> Vec<SecretKey> {
    let (keys, rng) =
        (batch::generate_with_rng(curve, count, &mut Seeded(0)).unwrap(), &mut Seeded(0));
    assert_eq!(keys.len(), count);
    for key in &keys {
        assert_eq!(
            key.public_key(),
            SecretKey::generate_with_rng(curve, rng).unwrap().public_key()
        );
    }
    keys
}

#[test]
fn on_each_family() {
    for curve in families().iter().flat_map(backends) {
        assert_same_as_alone(&generated(
            &curve,
            if curve.backend() == "portable" { 6 } else { 40 },
        ));
    }
}

#[test]
fn on_a_mix_of_curves_or_nothing() {
    let keys = ["secp112r1", "sect113r1", "secp128r2"].map(|name| generated(&named(name), 30));
    assert_same_as_alone(&Vec::from_iter((0..90).map(|i| keys[i % 3][i / 3].clone())));
    assert_eq!(
        (batch::verify_prehash(&[]), batch::sign_digest(&[], &SignOptions::new())),
        (vec![], vec![])
    );
}

/// Here sums that are doublings, and nonces that must be drawn again, are common.
#[test]
fn on_toy_groups() {
    toys().for_each(|toy| assert_same_as_alone(&generated(&fastest(&toy.curve), 600)));
}

/// The system's bytes are buffered, and none may be used twice.
#[test]
fn keys_from_the_system_share_no_bytes() {
    let keys = batch::generate(&named("secp224r1"), 300).unwrap();
    let bytes = Vec::from_iter(keys.iter().flat_map(|key| key.as_scalar().to_bytes().to_vec()));
    let runs = alloc::collections::BTreeSet::from_iter(bytes.windows(10));
    assert_eq!(runs.len(), 300 * 28 - 9);
}

#[test]
fn an_impossible_count_is_an_error() {
    let keys = crate::batch::generate(&named("P-256"), usize::MAX);
    assert!(matches!(keys, Err(Error::OutOfMemory)));
}
