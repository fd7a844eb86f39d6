//! Key pairs. Their files are in `format`, and their uses in `ecdsa` and `ecdh`.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::error::Result;
use crate::group::{Coordinates, PreparedPoint};
use crate::{
    Curve, Error, Point, PointError, PointFormat, RandomSource, Scalar, SecretBytes, wipe,
};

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
        Self::from_scalar(&Scalar::random_with_rng(curve, rng)?)
    }

    /// The key with this scalar, on the scalar's curve. Zero is refused.
    pub fn from_scalar(scalar: &Scalar) -> Result<Self> {
        if scalar.is_zero() {
            return Err(Error::ScalarOutOfRange);
        }
        let curve = scalar.curve();
        Ok(wipe::behind_group(curve, || {
            Self::with_point(scalar.clone(), &curve.base().mul(scalar.value()))
        }))
    }

    /// The scalar is not zero, and the point is its multiple of G.
    pub(crate) fn with_point(scalar: Scalar, point: &Coordinates) -> Self {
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
            let detail = format!("a secret key on {curve} has {expected} bytes, not {found}");
            return Err(Error::malformed(detail));
        }
        Self::from_scalar(&Scalar::from_bytes(curve, bytes)?)
    }

    /// The bare scalar: big-endian, as wide as the order.
    pub fn to_bytes(&self) -> SecretBytes {
        self.scalar.to_bytes()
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

/// A point of the curve's subgroup other than the identity. An invalid one cannot exist.
///
/// Keys are equal only on equal curves.
#[derive(Clone)]
pub struct PublicKey {
    point: Point,
    pub(crate) tables: Option<Arc<dyn PreparedPoint>>,
    pub(crate) usage: Usage,
}

/// What the file of a key allows it to be used for (RFC 5480, section 2.1.2).
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Usage {
    #[default]
    Any,
    Ecdh,
    Ecmqv,
}

impl PublicKey {
    /// Decodes any [`PointFormat`], and checks that the point is on the curve and in the subgroup.
    pub fn from_sec1(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        Point::from_sec1(curve, bytes).map(|point| Self { point, tables: None, usage: Usage::Any })
    }

    /// The key with this point, which thereby becomes public. The identity is refused.
    pub fn from_point(point: &Point) -> Result<Self> {
        if point.is_identity() {
            return Err(PointError::Infinity.into());
        }
        Ok(Self::release(point.curve(), point.coordinates()))
    }

    /// The point is finite. Being a public key is what makes it public.
    fn release(curve: &Curve, Coordinates { x, y, .. }: &Coordinates) -> Self {
        Self {
            point: Point::new(curve, Coordinates::finite(x.declassify(), y.declassify())),
            tables: None,
            usage: Usage::Any,
        }
    }

    pub(crate) fn with_usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// Whether its file marked the key for key agreement alone, as id-ecDH does. Its secret key then
    /// does not sign, and the mark stays when the key is written.
    pub fn is_for_agreement_only(&self) -> bool {
        self.usage != Usage::Any
    }

    /// The same key with a table of its multiples, which verifies two to four times as fast.
    ///
    /// The table takes up to 320 KiB and some tens of verifications to build. Clones share it.
    #[must_use]
    pub fn prepare(&self) -> Self {
        let tables = self.tables.clone().unwrap_or_else(|| {
            wipe::behind_generator(self.curve(), || {
                self.curve().base().prepare(self.point.coordinates())
            })
        });
        Self { point: self.point.clone(), tables: Some(tables), usage: self.usage }
    }

    /// Encodes the point, with coordinates at the field's full width.
    pub fn to_sec1(&self, format: PointFormat) -> Vec<u8> {
        self.point.to_sec1(format).to_vec()
    }

    /// The point.
    pub fn as_point(&self) -> &Point {
        &self.point
    }

    /// The curve that it is on.
    pub fn curve(&self) -> &Curve {
        self.point.curve()
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = self.to_sec1(PointFormat::Uncompressed);
        write!(f, "PublicKey({}, {:x})", self.curve(), base16ct::HexDisplay(&point))
    }
}
