//! Curves and keys that are the same in every run.

use secant::{Curve, Digest, Error, Hash, RandomSource, Scalar, SecretKey, SignOptions, Signature};

/// The hashes of a counter. It fails once its draws are used up.
pub(crate) struct Source {
    drawn: usize,
    limit: usize,
}

impl Source {
    pub(crate) fn new() -> Self {
        Self::failing_after(usize::MAX)
    }

    pub(crate) fn failing_after(limit: usize) -> Self {
        Self { drawn: 0, limit }
    }
}

impl RandomSource for Source {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        for chunk in bytes.chunks_mut(32) {
            if self.drawn == self.limit {
                return Err(Error::Random);
            }
            chunk.copy_from_slice(&digest(self.drawn)[..chunk.len()]);
            self.drawn += 1;
        }
        Ok(())
    }
}

pub(crate) fn digest(number: usize) -> Digest {
    Hash::Sha256.digest(&(number as u64).to_le_bytes())
}

pub(crate) fn named(name: &str) -> Curve {
    Curve::named(name).unwrap()
}

/// One curve for each kind of arithmetic.
pub(crate) fn curves() -> Vec<Curve> {
    let mut curves = Vec::from(
        [
            "P-256",
            "P-384",
            "secp256k1",       // An endomorphism.
            "secp160k1",       // One in a run-time field, with an order longer than the field.
            "brainpoolP192r1", // Computed in a model with a = −3.
            "secp128r2",       // A prime field with cofactor 4.
            "K-163",           // Koblitz, with a = 1.
            "K-233",           // Koblitz, with a = 0.
            "B-163",
            "c2pnb176v1", // An even degree, and a large cofactor.
        ]
        .map(named),
    );
    curves.push(with_other_generator(&curves[0]));
    curves
}

/// A new curve, which has no tables yet.
pub(crate) fn with_other_generator(curve: &Curve) -> Curve {
    curve
        .with_generator(small_key(curve, 0x5eca).public_key().as_point())
        .unwrap()
        .publish_generator()
}

/// The key d, or n + d if d is negative.
pub(crate) fn small_key(curve: &Curve, d: i64) -> SecretKey {
    let scalar = Scalar::from_u64(curve, d.unsigned_abs());
    SecretKey::from_scalar(&if d < 0 { -scalar } else { scalar }).unwrap()
}

/// Keys made one by one, on each curve in turn.
pub(crate) fn random_keys(curves: &[Curve], count: usize) -> Vec<SecretKey> {
    let mut source = Source::new();
    let curves = curves.iter().cycle().take(count);
    curves.map(|curve| SecretKey::generate_with_rng(curve, &mut source).unwrap()).collect()
}

pub(crate) fn deterministic() -> SignOptions {
    SignOptions::new().deterministic(true)
}

pub(crate) fn sign(key: &SecretKey, digest: &Digest) -> Signature {
    key.sign_digest(digest, &deterministic()).unwrap()
}

pub(crate) fn signature(r: &Scalar, s: &Scalar) -> Signature {
    Signature::from_raw(r.curve(), &[&*r.to_bytes(), &*s.to_bytes()].concat()).unwrap()
}

/// With the digest 1 and r = ±1/d, verifying adds u·G to v·Q = ±u·G: a doubling, or infinity.
pub(crate) fn exceptional_claims(key: &SecretKey) -> [(Vec<u8>, Signature); 2] {
    let curve = key.curve();
    // Digests are cut to the order's bits, so one that is shorter keeps its value.
    let mut one = vec![0; 20];
    let excess = 160usize.saturating_sub(curve.order_bits());
    one[19 - excess / 8] = 1 << (excess % 8);
    let (r, s) = (key.as_scalar().invert().unwrap(), Scalar::from_u64(curve, 3));
    [(one.clone(), signature(&r, &s)), (one, signature(&-&r, &s))]
}
