//! Public-key recovery, and the id that signing gives for it.

use super::prelude::*;

/// 2j + b for a point of the reference.
pub(super) fn id_of(group: &Group, point: &textbook::Point) -> u64 {
    let bit = group.curve.encode_compressed(point)[0] & 1;
    2 * u64::try_from(point.x() / &group.n).unwrap() + u64::from(bit)
}

#[test]
fn every_curve_recovers_its_signer() {
    let (mut source, mut largest) = (Seeded(17), 0);
    for curve in distinct_named_curves().into_iter().chain(families()) {
        let key = SecretKey::generate_with_rng(&curve, &mut source).unwrap();
        for low_s in [false, true, true] {
            let (digest, options) = (Hash::Sha256.digest(b"m"), SignOptions::new().low_s(low_s));
            let (signature, id) =
                key.sign_digest_recoverable_with_rng(&digest, &options, &mut source).unwrap();
            let recover = |id| PublicKey::recover(&curve, &digest, &signature, id).unwrap();
            assert_eq!(recover(id), *key.public_key());
            assert!(!low_s || signature == signature.to_low_s(&curve).unwrap());

            let other = recover(id ^ 1);
            assert_ne!(other, *key.public_key());
            assert_eq!(other.verify_prehash(&digest, &signature), Ok(()));
            largest = largest.max(id);
        }
    }
    assert!(largest > 0xffff, "the large cofactors of X9.62 need more than two bytes");
}

#[test]
fn the_signature_is_that_of_the_plain_call() {
    let (key, digest) = (secret(&named("K-233"), &number(7)), Hash::Sha256.digest(b"m"));
    let options = SignOptions::new().deterministic(true);
    let (signature, _) = key.sign_digest_recoverable(&digest, &options).unwrap();
    assert_eq!(signature, key.sign_digest(&digest, &options).unwrap());
    assert_eq!(
        Signature::new(&[&[0; 200], &*signature.r()].concat(), &signature.s()),
        Ok(signature)
    );
    assert_eq!(Signature::new(&[1; 200], &[1]), Err(Error::InvalidSignature));
}

#[test]
fn what_gives_no_key_is_refused() {
    let (curve, digest) = (named("secp256k1"), Hash::Sha256.digest(b"m"));
    let group = group_of(&curve);
    let recover = |pair, id| PublicKey::recover(&curve, &digest, &signature(&pair), id);
    let [zero, one, r] = [number(0), number(1), group.g.x().clone()];
    let id = id_of(&group, &group.g);
    assert!(recover([r.clone(), one.clone()], id).is_ok());

    for (pair, id) in [
        ([zero.clone(), one.clone()], 0),
        ([r.clone(), zero], 0),
        ([r.clone(), group.n.clone()], 0),
        ([number(5), one.clone()], 0),   // No point has this x.
        ([r.clone(), one.clone()], 2),   // x is above p.
        ([r.clone(), big(&digest)], id), // s·R = e·G, so Q is infinity.
    ] {
        assert_eq!(recover(pair, id), Err(Error::InvalidSignature));
    }
    for id in [4, 27, u64::MAX] {
        assert_fails!(recover([r.clone(), one.clone()], id), Error::Malformed { .. });
    }
    let pair = signature(&[r, one]);
    assert_eq!(PublicKey::recover(&curve, &[0; 32], &pair, 0), Err(Error::ZeroDigest));
    assert_fails!(PublicKey::recover(&curve, &[1; 19], &pair, 0), Error::DigestLength { .. });
}

/// PARI/GP counted the points of y² = x³ + 2. The cofactor has 66 bits.
#[test]
fn a_cofactor_too_large_for_an_id_is_unsupported() {
    let [p, x, y, n] = [
        "0400000000000000000000000000000000000000043b",
        "9a42d6ce23e609b459746e7b3984f98f0d90f14621",
        "014420c604dadfc61ad023ece7c9240bd182d60f456c",
        "013b8a7b267a8fb54c4961334a91",
    ]
    .map(hex);
    let builder = CurveBuilder::prime(&p).coefficients(&[0], &[2]).generator(&x, &y);
    let key = SecretKey::generate(&builder.order(&n).build().unwrap()).unwrap();
    let (digest, options) = (Hash::Sha256.digest(b"m"), SignOptions::new());
    let signature = key.sign_digest(&digest, &options).unwrap();
    assert_fails!(key.sign_digest_recoverable(&digest, &options), Error::Unsupported { .. });
    assert_fails!(
        PublicKey::recover(key.curve(), &digest, &signature, 0),
        Error::Unsupported { .. }
    );
}
