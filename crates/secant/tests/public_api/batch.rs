//! A batch gives each item the result that it would get alone.

use secant::{
    Curve, Digest, Error, Hash, PublicKey, Scalar, SecretKey, SharedSecret, SignOptions, Signature,
    batch,
};

use crate::fixtures::*;

/// Around the sizes at which points go in lock step and at which a batch is cut into chunks.
const SIZES: [usize; 7] = [0, 1, 23, 24, 33, 257, 600];

type Claim<'a> = (&'a PublicKey, &'a [u8], &'a Signature);

// Each of these three compares a batch with the single calls, and returns the results.

fn sign_both_ways(
    items: &[(&SecretKey, &Digest)],
    options: &SignOptions,
) -> Vec<Result<Signature, Error>> {
    let alone = Vec::from_iter(items.iter().map(|(key, digest)| key.sign_digest(digest, options)));
    assert_eq!(batch::sign_digest(items, options), alone);
    alone
}

fn verify_both_ways(items: &[Claim]) -> Vec<Result<(), Error>> {
    let alone = Vec::from_iter(items.iter().map(|item| item.0.verify_prehash(item.1, item.2)));
    assert_eq!(batch::verify_prehash(items), alone);
    alone
}

fn agree_both_ways(items: &[(&SecretKey, &PublicKey)]) -> Vec<Result<Vec<u8>, Error>> {
    fn bytes(
        results: impl IntoIterator<Item = Result<SharedSecret, Error>>,
    ) -> Vec<Result<Vec<u8>, Error>> {
        results.into_iter().map(|result| result.map(|secret| secret.to_vec())).collect()
    }
    let alone = bytes(items.iter().map(|(key, peer)| key.cofactor_diffie_hellman(peer)));
    assert_eq!(bytes(batch::cofactor_diffie_hellman(items)), alone);
    let alone = bytes(items.iter().map(|(key, peer)| key.diffie_hellman(peer)));
    assert_eq!(bytes(batch::diffie_hellman(items)), alone);
    alone
}

/// Signs, verifies and agrees with each key, where every operation must succeed.
fn check_good_items(keys: &[SecretKey], digests: &[Digest]) {
    let signatures = sign_both_ways(&Vec::from_iter(keys.iter().zip(digests)), &deterministic());
    let claims = keys.iter().zip(digests).zip(&signatures).map(|((key, digest), signature)| {
        (key.public_key(), &**digest, signature.as_ref().unwrap())
    });
    assert_eq!(verify_both_ways(&Vec::from_iter(claims)), vec![Ok(()); keys.len()]);

    let pairs = keys.iter().enumerate().map(|(i, key)| {
        let mut later = keys.iter().cycle().skip(i + 1);
        (key, later.find(|peer| peer.curve() == key.curve()).unwrap().public_key())
    });
    assert_eq!(agree_both_ways(&Vec::from_iter(pairs)).iter().flatten().count(), keys.len());
}

fn check_keys(keys: &[SecretKey]) {
    check_good_items(keys, &Vec::from_iter((0..keys.len()).map(digest)));
}

#[test]
fn every_size_on_a_prime_and_a_binary_curve() {
    for curve in ["P-192", "K-163"].map(named) {
        for size in SIZES {
            check_keys(&random_keys(std::slice::from_ref(&curve), size));
        }
    }
}

#[test]
fn every_size_on_mixed_curves() {
    let curves = curves();
    for size in SIZES {
        check_keys(&random_keys(&curves, size));
    }
}

#[test]
fn generated_keys_are_those_of_single_calls() {
    let parts = |keys: Vec<SecretKey>| {
        Vec::from_iter(keys.iter().map(|key| (key.to_bytes().to_vec(), key.public_key().clone())))
    };
    for curve in curves() {
        let alone = parts(random_keys(std::slice::from_ref(&curve), 600));
        for size in SIZES {
            let keys = batch::generate_with_rng(&curve, size, &mut Source::new()).unwrap();
            assert_eq!(parts(keys), alone[..size], "{curve}");
        }
    }
}

/// 1, 2, and those scalars near n whose last window can meet a doubling or infinity.
fn edge_keys(curve: &Curve) -> Vec<SecretKey> {
    (-130..=2).filter(|&d| d != 0).map(|d| small_key(curve, d)).collect()
}

#[test]
fn scalars_at_the_edges() {
    curves().iter().for_each(|curve| check_keys(&edge_keys(curve)));
}

/// Only key generation lets a caller choose the scalars of a batch of multiples of G.
#[test]
fn scalars_at_the_edges_are_generated() {
    struct Replay(std::vec::IntoIter<SecretKey>);
    impl secant::RandomSource for Replay {
        fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
            // A draw is cut to the order's bits from the left.
            let key = self.0.next().ok_or(Error::Random)?;
            let (shift, mut carry) = (8 * bytes.len() - key.curve().order_bits(), 0);
            for (byte, digit) in bytes.iter_mut().zip(key.to_bytes().iter()).rev() {
                [carry, *byte] = (u16::from(*digit) << shift | u16::from(carry)).to_be_bytes();
            }
            Ok(())
        }
    }
    for curve in curves() {
        let alone = edge_keys(&curve);
        let mut source = Replay(alone.clone().into_iter());
        let keys = batch::generate_with_rng(&curve, alone.len(), &mut source).unwrap();
        let points =
            |keys: &[SecretKey]| Vec::from_iter(keys.iter().map(|k| k.public_key().clone()));
        assert_eq!(points(&keys), points(&alone));
    }
}

#[test]
fn equal_keys_and_equal_items() {
    for key in random_keys(&curves(), curves().len()) {
        let keys = vec![key; 33];
        check_keys(&keys);
        check_good_items(&keys, &vec![digest(0); 33]);
    }
}

#[test]
fn a_curve_without_tables_gives_the_same_results() {
    for size in [1, 5, 33] {
        let [fresh, used] = [(); 2].map(|()| with_other_generator(&named("P-192")));
        let keys = batch::generate_with_rng(&fresh, size, &mut Source::new()).unwrap();
        let alone = random_keys(&[used], size);
        assert!(keys.iter().map(SecretKey::public_key).eq(alone.iter().map(SecretKey::public_key)));
        // The two curves are equal, and yet apart in memory.
        check_keys(&[keys, alone].concat());
    }
}

/// Puts `bad` at the start, in the middle, at the end and everywhere, among good items.
fn check_bad_item<I: Copy, T>(
    good: &[I],
    bad: I,
    is_expected: fn(&Error) -> bool,
    run: impl Fn(&[I]) -> Vec<Result<T, Error>>,
) {
    let last = good.len() - 1;
    for places in [vec![0], vec![last / 2], vec![last], Vec::from_iter(0..=last)] {
        let mut items = good.to_vec();
        places.iter().for_each(|&i| items[i] = bad);
        for (i, result) in run(&items).iter().enumerate() {
            assert_eq!(result.as_ref().err().map(is_expected), places.contains(&i).then_some(true));
        }
    }
}

#[test]
fn a_bad_item_spoils_no_other() {
    let stranger = small_key(&named("P-224"), 5);
    let zero_digest = Digest::new(Hash::Sha256, &[0; 32]).unwrap();
    for curve in ["P-192", "secp160k1", "secp128r2", "K-163", "B-163"].map(named) {
        let keys = random_keys(std::slice::from_ref(&curve), 26);
        let (key, public, digest) = (&keys[0], keys[0].public_key(), digest(0));

        let good = Vec::from_iter(keys.iter().map(|key| (key, &digest)));
        let sign_all = |items: &[_]| sign_both_ways(items, &deterministic().low_s(true));
        check_bad_item(&good, (key, &zero_digest), |e| *e == Error::ZeroDigest, sign_all);

        let good = Vec::from_iter(keys.iter().map(|key| (key, public)));
        let is_mismatch = |e: &Error| matches!(e, Error::CurveMismatch { .. });
        check_bad_item(&good, (key, stranger.public_key()), is_mismatch, agree_both_ways);

        let signatures = Vec::from_iter(keys.iter().map(|key| sign(key, &digest)));
        let good = keys.iter().zip(&signatures).map(|(key, s)| (key.public_key(), &*digest, s));
        let good = Vec::from_iter(good);
        let check = |bad, is_expected| check_bad_item(&good, bad, is_expected, verify_both_ways);
        let is_invalid = |e: &Error| *e == Error::InvalidSignature;
        let is_length = |e: &Error| matches!(e, Error::DigestLength { .. });
        let [zero, one] = [0, 1].map(|n| Scalar::from_u64(&curve, n));
        let order_twice = Signature::from_raw(&curve, &curve.order().repeat(2)).unwrap();
        let wrong = [signature(&zero, &one), signature(&one, &zero), order_twice];
        let (prepared, exceptional) = (public.prepare(), exceptional_claims(key));

        check((public, &zero_digest, &signatures[0]), |e| *e == Error::ZeroDigest);
        check((public, &digest[..19], &signatures[0]), is_length);
        check((public, &[1; 65], &signatures[0]), is_length);
        check((&prepared, &digest, &signatures[1]), is_invalid);
        for signature in wrong.iter().chain([&signatures[1]]) {
            check((public, &digest, signature), is_invalid);
        }
        for (digest, signature) in &exceptional {
            check((public, digest, signature), is_invalid);
        }
    }
}

#[test]
fn hedged_signatures_are_valid_and_fresh() {
    let (keys, digest) = (random_keys(&curves(), 300), digest(0));
    let items = Vec::from_iter(keys.iter().map(|key| (key, &digest)));
    let [first, second] = [(); 2].map(|()| batch::sign_digest(&items, &SignOptions::new()));
    assert_eq!([first.len(), second.len()], [keys.len(); 2]);
    for ((key, first), second) in keys.iter().zip(first).zip(second) {
        assert_ne!(first, second);
        assert_eq!(key.public_key().verify_prehash(&digest, &first.unwrap()), Ok(()));
    }
}

#[test]
fn a_failing_random_source_is_an_error() {
    let curve = named("P-256");
    for draws in [0, 16, 32] {
        let keys = batch::generate_with_rng(&curve, 33, &mut Source::failing_after(draws));
        assert_eq!(keys.err(), Some(Error::Random));
    }
    let (key, digest) = (small_key(&curve, 7), digest(0));
    let sign_all = |options| {
        batch::sign_digest_with_rng(&[(&key, &digest); 33], &options, &mut Source::failing_after(0))
    };
    assert_eq!(sign_all(SignOptions::new()), vec![Err(Error::Random); 33]);
    assert_eq!(sign_all(deterministic()), vec![Ok(sign(&key, &digest)); 33]);
}
