use num_bigint::BigUint;
use secant::{Hash, PublicKey, Scalar, SecretKey, Signature};
use secant_reference::to_bytes;

use super::{FULL_SIZE, product_mul, with_group};
use crate::load;
use crate::multiply::{JointMethod, Method};
use crate::protocol::unsafe_ecies::{Ciphertext, decrypt, encrypt};
use crate::protocol::{Ecdsa, ecdh, hash_shared, key_pair};
use crate::random::{self, Rng};

const COMB: Method = Method::new("mul-fixed-comb-2");
const WNAF: Method = Method::new("mul-wnaf");

fn product_key(curve: &secant::Curve, d: &BigUint) -> SecretKey {
    SecretKey::from_scalar(&Scalar::from_bytes_reduced(curve, &d.to_bytes_be())).unwrap()
}

#[test]
fn signatures_and_shared_secrets_cross_with_the_product() {
    let (digest, mut rng) = (Hash::Sha256.digest(b"message"), Rng::with_seed(1));
    for name in FULL_SIZE {
        let curve = load::named(name).unwrap();
        let (product, ecdsa, n) =
            (curve.to_product().unwrap(), Ecdsa::new(&curve).unwrap(), curve.order());
        let e = ecdsa.truncate(&digest);
        with_group(&curve, |g| {
            let base = COMB.prepare(g, &g.generator()).unwrap();
            let joint = JointMethod::Sliding { window: 2 }.prepare(g, &g.generator()).unwrap();
            let (random, peer) = key_pair(&base, &mut rng);
            assert_eq!(g.affine(&peer), product_mul(&product, &random));
            let product_peer: PublicKey = product_key(&product, &random).public_key().clone();

            for d in [1u8.into(), n - 1u8, random::nonzero_below(&mut rng, n)] {
                let (key, q) = (product_key(&product, &d), base.mul(&d));
                let ours = ecdsa.sign(&base, &d, &e, &random).unwrap();
                let raw =
                    ours.each_ref().map(|half| to_bytes(half, product.order().len())).concat();
                let signature = Signature::from_raw(&product, &raw).unwrap();
                key.public_key().verify_prehash(&digest, &signature).unwrap();

                let theirs = key.sign_prehash(&digest).unwrap();
                let [r, s] = [theirs.r(), theirs.s()].map(|half| BigUint::from_bytes_be(&half));
                let verify = |pair| ecdsa.verify(&joint, &q, &e, &pair).unwrap();
                assert!(verify([r.clone(), s.clone()]), "{name}");
                for wrong in
                    [[r.clone(), &s + 1u8], [r.clone(), &s + n], [&r + n, s], [r, BigUint::ZERO]]
                {
                    assert!(!verify(wrong), "{name}");
                }
                assert!(ecdsa.verify(&joint, &g.infinity(), &e, &ours).is_err());

                let (x, theirs) = (
                    ecdh(g, &WNAF, &d, &peer).unwrap(),
                    key.diffie_hellman(&product_peer).unwrap(),
                );
                assert_eq!(x, BigUint::from_bytes_be(theirs.as_bytes()));
                assert_eq!(hash_shared(&curve, &x)[..], Hash::Sha256.digest(theirs.as_bytes())[..]);
            }
            assert_eq!(ecdsa.sign(&base, &random, &e, n), None);
            assert!(ecdh(g, &WNAF, &BigUint::ZERO, &peer).is_err());
        });
    }
}

#[test]
fn ecdsa_needs_a_prime_order() {
    assert!(Ecdsa::new(&load::parse("p=23,a=1,b=1,gx=3,gy=10").unwrap()).is_err());
}

/// SKM15 does not check a peer's point, and one of small order would leak the key.
#[test]
fn points_outside_the_subgroup_are_refused() {
    with_group(&load::named("K-163").unwrap(), |g| {
        let refusal = |x: u8, y: u8| g.point(&x.into(), &y.into()).err().unwrap().to_string();
        assert!(refusal(0, 1).contains("is not O"));
        assert!(refusal(0, 2).contains("not on the curve"));
    });
}

#[test]
fn the_simplified_ecies_is_malleable() {
    with_group(&load::named("P-256").unwrap(), |g| {
        let (base, mut rng) = (COMB.prepare(g, &g.generator()).unwrap(), Rng::with_seed(1));
        let ((d, q), (r, _)) = (key_pair(&base, &mut rng), key_pair(&base, &mut rng));
        let (amount, p) = (BigUint::from(100u8), g.curve().modulus().size());
        let Ciphertext { e, c } = encrypt(&base, &WNAF, &q, &amount, &r).unwrap();
        let open = |e, c| decrypt(g, &WNAF, &d, &Ciphertext { e, c }).unwrap();
        assert_eq!(open(e.clone(), c), amount);
        // Neither change needs a key, and neither is noticed.
        assert_eq!(open(&e * 9u8 % &p, c), &amount * 9u8);
        assert_eq!(open(e, g.negate(&c)), amount);

        for message in [BigUint::ZERO, p] {
            assert!(encrypt(&base, &WNAF, &q, &message, &r).is_err());
        }
        let [x, y] = g.decompress(&BigUint::ZERO, false).unwrap();
        let error = encrypt(&base, &WNAF, &g.point(&x, &y).unwrap(), &amount, &1u8.into()).err();
        assert!(error.unwrap().to_string().contains("the shared x"));
    });
    with_group(&load::named("K-163").unwrap(), |g| {
        let (one, ciphertext) = (1u8.into(), Ciphertext { e: 1u8.into(), c: g.generator() });
        assert!(
            decrypt(g, &WNAF, &one, &ciphertext).unwrap_err().to_string().contains("prime curve")
        );
    });
}
