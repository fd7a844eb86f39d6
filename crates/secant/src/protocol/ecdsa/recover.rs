//! Public-key recovery (SEC 1, section 4.1.6).
//!
//! A signature's r is the x of R = k·G modulo n. The recovery id holds the rest of R: it is 2j + b,
//! where x = r + j·n as an integer, and b is the bit that stands for y in the compressed point.

use alloc::format;

use secant_arith::{Mask, PublicUint, Uint};
use secant_group::Coordinates;

use super::{MIN_PREHASH_LEN, prehash_scalar};
use crate::curve::Domain;
use crate::error::Result;
use crate::{Curve, Digest, Error, Point, PublicKey, RandomSource};
use crate::{SecretKey, SignOptions, Signature};

impl SecretKey {
    /// As [`Self::sign_digest`], and also gives the id that [`PublicKey::recover`] needs.
    ///
    /// The id is below 2h + 2, for the cofactor h. With h = 1 it is nearly always 0 or 1.
    #[cfg(feature = "getrandom")]
    pub fn sign_digest_recoverable(
        &self,
        digest: &Digest,
        options: &SignOptions,
    ) -> Result<(Signature, u64)> {
        self.sign_digest_recoverable_with_rng(digest, options, &mut crate::random::System)
    }

    /// The same with the given random source.
    pub fn sign_digest_recoverable_with_rng(
        &self,
        digest: &Digest,
        options: &SignOptions,
        rng: &mut dyn RandomSource,
    ) -> Result<(Signature, u64)> {
        let domain = self.curve().domain();
        largest_id(domain)?;
        self.curve().wipe_behind(|| {
            let mut point = Coordinates::INFINITY;
            let first = self.sign_and_show_point(digest, options, rng, &mut |r| point = *r)?;
            // R is public: every verifier computes it.
            let x = point.x.declassify();
            let y_bit = domain.group.compress(&point).bit(0).declassify();
            let j = x.div_rem_vartime(domain.order()).0.words()[0];

            // n − s belongs to −R, which has the other bit.
            let signature = options.finish(self, first.clone())?;
            let is_negated = signature != first;
            Ok((signature, 2 * j + u64::from(y_bit ^ is_negated)))
        })
    }
}

impl PublicKey {
    /// The key under which the signature is valid for a digest of 20 to 64 bytes.
    ///
    /// This verifies nothing by itself: with another digest the same signature gives another key.
    /// Hash the message yourself, and compare the result with a key or an address that you trust.
    ///
    /// If no key fits, the error is [`Error::InvalidSignature`]. An id of 2h + 2 or more, for the
    /// cofactor h, is malformed. So take 27 off a v of 27 or 28.
    ///
    /// ```
    /// # use secant::{Curve, Hash, PublicKey, SecretKey, SignOptions};
    /// let key = SecretKey::generate(&Curve::named("secp256k1")?)?;
    /// let digest = Hash::Sha256.digest(b"message");
    /// let (signature, id) = key.sign_digest_recoverable(&digest, &SignOptions::new())?;
    /// assert_eq!(PublicKey::recover(key.curve(), &digest, &signature, id)?, *key.public_key());
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn recover(
        curve: &Curve,
        prehash: &[u8],
        signature: &Signature,
        recovery_id: u64,
    ) -> Result<Self> {
        let domain = curve.domain();
        let e = prehash_scalar(domain, prehash, MIN_PREHASH_LEN)?;
        let largest = largest_id(domain)?;
        if recovery_id > largest {
            let detail = format!("a recovery id on {curve} is 0 to {largest}, not {recovery_id}");
            return Err(Error::malformed(detail));
        }
        signature.check_range(curve)?;
        let point =
            lift_vartime(domain, &signature.r.get(), recovery_id).ok_or(Error::InvalidSignature)?;

        // Q = (−e/r)·G + (s/r)·R. The scalars follow from the digest and the signature.
        let scalars = &domain.scalars;
        let r_inverse = scalars.invert(&signature.r.get());
        let factors = [scalars.sub(&Uint::ZERO, &e), *signature.s.get()]
            .map(|numerator| scalars.mul(&numerator, &r_inverse).declassify());
        curve.wipe_behind_generator(|| {
            let q = domain.group.normalize(&curve.base().sum_vartime(&factors, &point));
            // Infinity is no key.
            Self::from_point(&Point::new(curve, &q)).or(Err(Error::InvalidSignature))
        })
    }
}

/// 2h + 1. As n > 4√q, Hasse's bound gives (h + 1)·n > q, so j is at most h.
fn largest_id(domain: &Domain) -> Result<u64> {
    let h = &domain.parameters.cofactor;
    if h.bits_vartime() >= 64 {
        return Err(Error::unsupported("recovery on a curve whose cofactor has 64 bits or more"));
    }
    Ok(2 * h.words()[0] + 1)
}

/// The R that r and the id describe, if it is a point of the subgroup.
fn lift_vartime(domain: &Domain, r: &PublicUint, id: u64) -> Option<Coordinates> {
    // j ≤ h, so x < (h + 1)·n < 3q, and nothing wraps.
    let x = domain.order().wrapping_mul(&PublicUint::from_word(id / 2)).wrapping_add(r);
    if x.cmp_vartime(&domain.parameters.field.size()).is_ge() {
        return None;
    }
    let (y, exists) = domain.group.decompress(&x, Mask::from_low_bit(id));
    let point = Coordinates::finite(*x, y);
    // Both verdicts follow from the signature.
    (exists.declassify() && domain.group.is_in_subgroup(&point).declassify()).then_some(point)
}
