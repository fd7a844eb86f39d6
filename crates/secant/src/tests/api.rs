//! The promises of the public calls.

use std::io::Write;
use std::sync::Barrier;
use std::thread;

use super::prelude::*;

struct Failing;

impl RandomSource for Failing {
    fn fill(&mut self, _: &mut [u8]) -> Result<(), Error> {
        Err(Error::Random)
    }
}

fn key() -> SecretKey {
    secret(&named("P-256"), &from_hex(&"5ec4e7".repeat(10)))
}

#[test]
fn debug_output_does_not_depend_on_secrets() {
    let curve = named("P-256");
    let show = |d: u64| {
        let key = secret(&curve, &number(d));
        let (point, shared) = (key.public_key().as_point(), key.diffie_hellman(key.public_key()));
        let builder = CurveBuilder::prime(&[7]).generator_sec1(&sec1(point));
        let mapped = curve.with_generator(point);
        let whole = format!("{key:?}").replace(&format!("{:?}", key.public_key()), "");
        format!("{whole}{:?}", (key.as_scalar(), key.to_bytes(), point, shared, builder, mapped))
    };
    assert_eq!(show(123_456), show(987_654_321));
}

#[test]
fn hashes_match_openssl_whole_and_streamed() {
    // The first 8 bytes of `printf Secant | openssl dgst -NAME`.
    let cases = [
        ("SHA-1", 20, "a46152a62f12dff7"),
        ("SHA-224", 28, "9fd4a70049e3eb8c"),
        ("SHA-256", 32, "11fa065a136382f7"),
        ("SHA-384", 48, "1be978c7346b5239"),
        ("SHA-512", 64, "abd1895a0b341b13"),
        ("SHA-512/224", 28, "a4b448fb776b49e4"),
        ("SHA-512/256", 32, "18c522d07d641ae4"),
        ("SHA3-224", 28, "beba1e9d1eeccde4"),
        ("SHA3-256", 32, "2e506878c6e6d237"),
        ("SHA3-384", 48, "c70e3d039060a401"),
        ("SHA3-512", 64, "833bd6e19f4b9663"),
    ];
    assert_eq!(cases.len(), Hash::ALL.len());
    for (name, len, start) in cases {
        let hash: Hash = name.parse().unwrap();
        let digest = hash.digest(b"Secant");
        assert_eq!((digest.len(), &digest[..8]), (len, &hex(start)[..]), "{name}");
        assert_eq!(hash.to_string().parse(), Ok(hash));

        let mut hasher = Hasher::new(hash);
        hasher.update(b"Sec");
        hasher.write_all(b"ant").unwrap();
        assert_eq!(Ok(hasher.finish()), Digest::new(hash, &digest));
        assert_fails!(Digest::new(hash, &digest[1..]), Error::DigestLength { .. });
    }
    assert_fails!("md5".parse::<Hash>(), Error::UnknownName { .. });
}

#[test]
fn the_default_hash_follows_the_order() {
    let defaults = ["P-256", "K-283", "P-384", "K-409"].map(|name| named(name).default_hash());
    assert_eq!(defaults, [Hash::Sha256, Hash::Sha384, Hash::Sha384, Hash::Sha512]);
}

#[test]
fn low_s_is_on_request_and_both_forms_verify() {
    let (key, options) = (key(), SignOptions::new().deterministic(true));
    let (n, mut lowered) = (big(&key.curve().order()), 0);
    for digest in (0..16).map(|i| Hash::Sha256.digest(&[i])) {
        let plain = key.sign_digest(&digest, &options).unwrap();
        let low = key.sign_digest(&digest, &options.clone().low_s(true)).unwrap();
        let [r, s] = halves(&plain);
        assert_eq!(halves(&low), [r, (&n - &s).min(s)]);
        for signature in [&plain, &low] {
            assert_eq!(key.public_key().verify_prehash(&digest, signature), Ok(()));
        }
        let hedged = key.sign_digest(&digest, &SignOptions::new().low_s(true)).unwrap();
        assert!(big(&hedged.s()) <= &n >> 1);
        lowered += usize::from(plain != low);
    }
    assert!((1..16).contains(&lowered));
}

#[test]
fn raw_halves_are_as_wide_as_the_order() {
    for (name, len) in [("secp160r1", 21), ("sect233k1", 29), ("P-521", 66)] {
        let (curve, pair) = (named(name), [number(1), number(0x1ff)]);
        let raw = pair.each_ref().map(|half| to_bytes(half, len)).concat();
        assert_eq!(signature(&pair).to_raw(&curve).as_ref(), Ok(&raw));
        assert_eq!(Signature::from_raw(&curve, &raw), Ok(signature(&pair)));
        assert_fails!(Signature::from_raw(&curve, &raw[2..]), Error::Malformed { .. });
    }
}

#[test]
fn a_short_prehash_needs_the_call_that_says_so() {
    let (key, id) = (secret(&named("secp128r1"), &number(77)), *b"tag uid");
    let (public, signature) = (key.public_key(), key.sign_short_prehash(&id).unwrap());
    let group = group_of(key.curve());
    assert!(group.verifies(&group.mul_generator(&number(77)), &id, &halves(&signature)));
    assert_eq!(public.verify_short_prehash(&id, &signature), Ok(()));
    assert_fails!(public.verify_short_prehash(b"tag uie", &signature), Error::InvalidSignature);
    assert_fails!(key.sign_prehash(&id), Error::DigestLength { found: 7, .. });
    assert_fails!(public.verify_prehash(&id, &signature), Error::DigestLength { found: 7, .. });
}

#[test]
fn scalars_and_keys_out_of_range_are_refused() {
    let curve = named("secp160r1");
    for bytes in [curve.order(), vec![0xff; 21], vec![1; 500]] {
        assert_fails!(Scalar::from_bytes(&curve, &bytes), Error::ScalarOutOfRange);
    }
    assert_eq!(
        Scalar::from_bytes(&curve, &to_bytes(&number(9), 500)),
        Ok(Scalar::from_u64(&curve, 9))
    );
    assert_fails!(SecretKey::from_bytes(&curve, &[0; 21]), Error::ScalarOutOfRange);
    assert_fails!(SecretKey::from_bytes(&curve, &curve.order()), Error::ScalarOutOfRange);
    assert_fails!(SecretKey::from_bytes(&curve, &[1; 18]), Error::Malformed { .. });
}

#[test]
fn different_curves_never_mix() {
    let [a, b] =
        ["brainpoolP160r1", "brainpoolP160t1"].map(|name| secret(&named(name), &number(3)));
    let (p, q) = (a.public_key().as_point(), b.public_key().as_point());
    assert_fails!(a.diffie_hellman(b.public_key()), Error::CurveMismatch { .. });
    assert_fails!(a.cofactor_diffie_hellman(b.public_key()), Error::CurveMismatch { .. });
    assert_fails!(p + q, Error::CurveMismatch { .. });
    assert_fails!(p * b.as_scalar(), Error::CurveMismatch { .. });
    assert_fails!(a.as_scalar() * b.as_scalar(), Error::CurveMismatch { .. });
    assert_fails!(a.curve().with_generator(q), Error::CurveMismatch { .. });
    assert_ne!(a.as_scalar(), b.as_scalar());
}

#[test]
fn with_generator_makes_another_curve_that_works() {
    for curve in families() {
        let mapped =
            curve.with_generator(secret(&curve, &number(7)).public_key().as_point()).unwrap();
        assert_eq!((mapped.name(), mapped.oid(), mapped == curve), (None, None, false));
        let (key, expected) =
            (secret(&with_tables(&mapped), &number(3)), secret(&curve, &number(21)));
        assert_eq!(sec1(key.public_key().as_point()), sec1(expected.public_key().as_point()));
        assert_ne!(key.public_key(), expected.public_key());
        assert_fails!(key.diffie_hellman(expected.public_key()), Error::CurveMismatch { .. });

        let back =
            mapped.with_generator(public(&mapped, &sec1(&curve.generator())).as_point()).unwrap();
        assert_eq!((back.name(), &back), (curve.name(), &curve));
        assert_eq!(
            curve.with_generator(&Point::identity(&curve)),
            Err(PointError::Infinity.into())
        );
    }
}

#[test]
fn a_failing_random_source_is_an_error() {
    let (key, digest) = (key(), Hash::Sha256.digest(b"message"));
    assert_fails!(SecretKey::generate_with_rng(key.curve(), &mut Failing), Error::Random);
    assert_fails!(key.sign_with_rng(Hash::Sha256, b"message", &mut Failing), Error::Random);
    assert_fails!(key.sign_short_prehash_with_rng(&[1], &mut Failing), Error::Random);
    let sign = |options| key.sign_digest_with_rng(&digest, &options, &mut Failing);
    assert_fails!(sign(SignOptions::new()), Error::Random);
    let deterministic = SignOptions::new().deterministic(true);
    assert_eq!(sign(deterministic.clone()), Ok(key.sign_digest(&digest, &deterministic).unwrap()));
}

#[test]
fn a_source_that_is_stuck_out_of_range_gives_no_key() {
    for byte in [0, 0xff] {
        assert_fails!(
            SecretKey::generate_with_rng(&named("P-256"), &mut Stuck(byte)),
            Error::Random
        );
    }
}

#[test]
fn threads_share_a_curve_while_it_builds_its_tables() {
    const THREADS: usize = 12;
    let (digest, options) =
        (Hash::Sha256.digest(b"message"), SignOptions::new().deterministic(true));
    let sign_and_verify = |curve: &Curve, d| {
        let key = secret(curve, &number(d));
        let signature = key.sign_digest(&digest, &options).unwrap();
        assert_eq!(key.public_key().verify_prehash(&digest, &signature), Ok(()));
        signature
    };
    for curve in ["secp256k1", "sect163k1", "sect163r2"].map(named) {
        let expected = [2, 3, 5, 7].map(|d| sign_and_verify(&curve.unused(), d));
        let (curve, start) = (curve.unused(), Barrier::new(THREADS));
        thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!([2, 3, 5, 7].map(|d| sign_and_verify(&curve, d)), expected);
                });
            }
        });
    }
}

#[cfg(all(feature = "signature_3", feature = "rand_core_0_10"))]
mod traits {
    use core::convert::Infallible;

    use ::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
    use ::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
    use rand_core::{TryCryptoRng, TryRng, utils};

    use super::*;

    impl TryRng for Seeded {
        type Error = Infallible;

        fn try_next_u32(&mut self) -> Result<u32, Infallible> {
            utils::next_word_via_fill(self)
        }

        fn try_next_u64(&mut self) -> Result<u64, Infallible> {
            utils::next_word_via_fill(self)
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
            self.fill(bytes).unwrap();
            Ok(())
        }
    }

    impl TryCryptoRng for Seeded {}

    #[test]
    fn the_signature_traits_use_the_default_hash_and_der() {
        let (key, digest) = (secret(&named("P-384"), &number(9)), Hash::Sha384.digest(b"message"));
        let seeded = key.sign_prehash_with_rng(&digest, &mut Seeded(1)).unwrap();
        assert_eq!(RandomizedSigner::sign_with_rng(&key, &mut Seeded(1), b"message"), seeded);
        let prehashed =
            RandomizedPrehashSigner::sign_prehash_with_rng(&key, &mut Seeded(1), &digest);
        assert_eq!(prehashed.unwrap(), seeded);

        let public = key.verifying_key();
        for signature in
            [Signer::sign(&key, b"message"), PrehashSigner::sign_prehash(&key, &digest).unwrap()]
        {
            assert!(Verifier::verify(&public, b"message", &signature).is_ok());
            assert!(Verifier::verify(&public, b"massage", &signature).is_err());
            assert!(PrehashVerifier::verify_prehash(&public, &digest, &signature).is_ok());
            assert!(PrehashVerifier::verify_prehash(&public, &digest[1..], &signature).is_err());
            assert_eq!(signature.to_vec(), signature.to_der());
            assert_eq!(Signature::try_from(&signature.to_vec()[..]), Ok(signature));
        }
    }
}
