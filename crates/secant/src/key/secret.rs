//! Secret keys.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use secant_arith::Uint;
use secant_group::Coordinates;
use zeroize::Zeroizing;

use super::Usage;
use crate::bytes::fill_start;
use crate::error::Result;
use crate::{Curve, Error, PublicKey, RandomSource, Scalar, SecretBytes, wipe};

/// A secret scalar d from 1 to n − 1, with its public key d·G.
///
/// It is wiped when dropped, and `Debug` hides it.
///
/// Never use one scalar on two curves. RFC 6979 sees only d, the digest and the length of n, so
/// deterministic signatures on any two curves with orders of one length, such as P-256 and
/// secp256k1, can repeat their nonce and give the key away.
#[derive(Clone)]
pub struct SecretKey {
    scalar: Scalar,
    public: PublicKey,
}

impl SecretKey {
    /// A new random key.
    #[cfg(feature = "getrandom")]
    pub fn generate(curve: &Curve) -> Result<Self> {
        Self::generate_with_rng(curve, &mut crate::random::System)
    }

    /// A new random key, from the given source.
    pub fn generate_with_rng(curve: &Curve, rng: &mut dyn RandomSource) -> Result<Self> {
        curve.wipe_behind_base(|| Ok(Self::with_secret(curve, &curve.domain().random_scalar(rng)?)))
    }

    /// The keys with these non-zero scalars of one curve. The caller wipes the stack.
    pub(crate) fn from_scalars(curve: &Curve, scalars: &[Scalar]) -> Vec<Self> {
        let values = Zeroizing::new(Box::from_iter(scalars.iter().map(|d| *d.value())));
        let points = curve.base().mul_all(&values);
        scalars
            .iter()
            .zip(points.iter())
            .map(|(d, point)| Self::with_point(d.clone(), point))
            .collect()
    }

    /// The key with this scalar, on the scalar's curve. Zero is refused.
    pub fn from_scalar(scalar: &Scalar) -> Result<Self> {
        if scalar.is_zero() {
            return Err(Error::ScalarOutOfRange);
        }
        let curve = scalar.curve();
        curve.wipe_behind_base(|| {
            Ok(Self::with_point(scalar.clone(), &curve.base().mul(&scalar.value())))
        })
    }

    /// d is from 1 to n − 1. The caller wipes the stack.
    #[inline(always)]
    fn with_secret(curve: &Curve, d: &Uint) -> Self {
        let point = &curve.base().mul(d);
        Self::with_point(Scalar::new(curve, d), point)
    }

    /// The scalar is not zero, and the point is its multiple of G.
    #[inline(never)]
    fn with_point(scalar: Scalar, point: &Coordinates) -> Self {
        Self { public: PublicKey::release(scalar.curve(), point), scalar }
    }

    pub(crate) fn with_usage(mut self, usage: Usage) -> Self {
        self.public.usage = usage;
        self
    }

    /// From a bare big-endian scalar.
    ///
    /// It must be as wide as the order or at most two bytes less, so that a stray word never
    /// becomes a key.
    pub fn from_bytes(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        let (expected, found) = (curve.domain().order_len(), bytes.len());
        if !(found..=found + 2).contains(&expected) {
            return Err(Error::length("a secret key", curve, expected, found));
        }
        curve.wipe_behind_base(|| {
            let domain = curve.domain();
            let d = Uint::from_be_bytes(bytes);
            if !domain.is_nonzero_scalar(&d) {
                return Err(Error::ScalarOutOfRange);
            }
            Ok(Self::with_secret(curve, &d))
        })
    }

    /// The bare scalar: big-endian, as wide as the order.
    pub fn to_bytes(&self) -> SecretBytes {
        self.scalar.to_bytes()
    }

    /// The same into the start of `out`, without allocating. Gives the part that it wrote, which the
    /// caller wipes.
    pub fn write_bytes<'a>(&self, out: &'a mut [u8]) -> Result<&'a [u8]> {
        let write = |out: &mut [u8]| wipe::behind_words(|| self.scalar.value().write_be_bytes(out));
        fill_start(out, self.curve().domain().order_len(), write)
    }

    /// The scalar d.
    pub fn as_scalar(&self) -> &Scalar {
        &self.scalar
    }

    /// The public key d·G.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The curve that it is on.
    pub fn curve(&self) -> &Curve {
        self.scalar.curve()
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("public", &self.public).finish_non_exhaustive()
    }
}
