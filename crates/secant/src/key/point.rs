//! Points of a curve's group, and their SEC 1 encodings.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use secant_arith::Uint;

use crate::bytes::be_bytes;
use crate::curve::coordinates;
use crate::error::Result;
use crate::held::HeldCoordinates;
use crate::names::names;
use crate::{Curve, PointError, Scalar, SecretBytes, wipe};
use secant_group::Coordinates;

/// How a point is written (SEC 1, section 2.3.3, and X9.62).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointFormat {
    /// 04, then x and y.
    #[default]
    Uncompressed,
    /// 02 or 03 for one bit of y, then x.
    Compressed,
    /// 06 or 07 for that bit, then x and y.
    Hybrid,
}

names!(PointFormat, "point format" {
    Uncompressed => "uncompressed",
    Compressed => "compressed",
    Hybrid => "hybrid",
});

/// A point of the subgroup that a curve's base point generates, or the identity.
///
/// It may be secret: all arithmetic is constant time, it is wiped when dropped, and `Debug` hides
/// it. `+`, `-` and `*` return a `Result`, as operands on different curves are an error.
///
/// ```
/// # use secant::{Curve, Point, Scalar, SecretBytes};
/// let curve = Curve::named("brainpoolP256r1")?;
/// let (s, t) = (Scalar::random(&curve)?, Scalar::random(&curve)?);
/// let g = curve.generator();
///
/// let sum = ((&g * &s)? + (&g * &t)?)?;
/// assert_eq!(sum, Point::mul_generator(&(s + t)?));
/// assert_eq!(curve.with_generator(&sum)?.name(), None);
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct Point {
    curve: Curve,
    coordinates: HeldCoordinates,
}

impl Point {
    /// The coordinates are those of a point in the subgroup. The caller wipes the stack.
    pub(crate) fn new(curve: &Curve, coordinates: &Coordinates) -> Self {
        Self {
            curve: curve.clone(),
            coordinates: HeldCoordinates::new(coordinates, curve.field_bits()),
        }
    }

    /// The point at infinity.
    pub fn identity(curve: &Curve) -> Self {
        Self::new(curve, &Coordinates::INFINITY)
    }

    /// k·G for the base point of the scalar's curve. Faster than `*`, as it uses the curve's tables.
    pub fn mul_generator(k: &Scalar) -> Self {
        k.curve().wipe_behind_base(|| Self::new(k.curve(), &k.curve().base().mul(&k.value())))
    }

    /// Decodes any [`PointFormat`], and checks that the point is on the curve and in the subgroup.
    ///
    /// The identity is refused, because no protocol should take it from a peer.
    pub fn from_sec1(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        curve.wipe_behind(|| {
            Self::in_subgroup(curve, &coordinates::from_sec1(curve.domain(), bytes)?)
        })
    }

    /// The same from big-endian coordinates, with any number of leading zeros.
    pub fn from_coordinates(curve: &Curve, x: &[u8], y: &[u8]) -> Result<Self> {
        curve.wipe_behind(|| Self::in_subgroup(curve, &coordinates::from_xy(curve.domain(), x, y)?))
    }

    /// The caller wipes the stack, unless the point is public.
    pub(super) fn in_subgroup(curve: &Curve, point: &Coordinates) -> Result<Self> {
        let is_in_subgroup = curve.domain().group.is_in_subgroup(point);
        coordinates::require(is_in_subgroup, PointError::NotInSubgroup)?;
        Ok(Self::new(curve, point))
    }

    /// Encodes with coordinates at the field's full width. The identity is the single byte 00.
    pub fn to_sec1(&self, format: PointFormat) -> SecretBytes {
        self.curve.wipe_behind(|| SecretBytes::new(self.encode(format)))
    }

    /// The caller wipes the stack and the bytes, unless the point is public.
    pub(super) fn encode(&self, format: PointFormat) -> Vec<u8> {
        let mut bytes = vec![0; self.encoded_len(format)];
        self.write(format, &mut bytes);
        bytes
    }

    pub(super) fn encoded_len(&self, format: PointFormat) -> usize {
        let count = if format == PointFormat::Compressed { 1 } else { 2 };
        if self.is_identity() { 1 } else { 1 + count * self.curve.domain().field_len() }
    }

    /// `out` has the length of the encoding.
    #[inline(never)]
    pub(super) fn write(&self, format: PointFormat, out: &mut [u8]) {
        let (domain, point) = (self.curve.domain(), &self.coordinates());
        let y_bit = || domain.group.compress(point).bit(0).word() as u8 & 1;
        out[0] = match format {
            _ if self.is_identity() => 0,
            PointFormat::Uncompressed => 4,
            PointFormat::Compressed => 2 | y_bit(),
            PointFormat::Hybrid => 6 | y_bit(),
        };
        for (chunk, value) in out[1..].chunks_mut(domain.field_len()).zip([&point.x, &point.y]) {
            value.write_be_bytes(chunk);
        }
    }

    /// The affine x, big-endian, at the field's full width. Fails for the identity.
    pub fn x(&self) -> Result<SecretBytes> {
        self.affine(|point| &point.x)
    }

    /// The affine y, likewise.
    pub fn y(&self) -> Result<SecretBytes> {
        self.affine(|point| &point.y)
    }

    fn affine(&self, pick: fn(&Coordinates) -> &Uint) -> Result<SecretBytes> {
        wipe::behind_words(|| {
            coordinates::require(!self.coordinates.is_infinity(), PointError::Infinity)?;
            Ok(SecretBytes::new(be_bytes(
                pick(&self.coordinates()),
                self.curve.domain().field_len(),
            )))
        })
    }

    /// Whether this is the point at infinity.
    pub fn is_identity(&self) -> bool {
        // The caller asks for this bit.
        self.coordinates.is_infinity().declassify()
    }

    /// The caller wipes the stack, unless both points are public.
    #[inline(never)]
    pub(super) fn equals(&self, other: &Self) -> bool {
        // The caller asks for this bit.
        self.curve == other.curve && self.coordinates().equals(&other.coordinates()).declassify()
    }

    /// The curve that it is on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    pub(crate) fn coordinates(&self) -> impl Deref<Target = Coordinates> {
        self.coordinates.get()
    }
}

impl Curve {
    /// The same equation and order, with `generator` as the base point.
    ///
    /// This is the mapping step of the passport protocol PACE. The point may be secret: the call
    /// is constant time in it and builds no table. The result shows only whether the point is the
    /// base point of a named curve, in which case it is that curve.
    ///
    /// Otherwise the point stays secret: writing the curve, or a key on it in any format but
    /// [`Format::Bare`](crate::Format::Bare), fails with
    /// [`Error::SecretGenerator`](crate::Error::SecretGenerator). [`Self::publish_generator`] allows it.
    ///
    /// Fails if the point is at infinity or on another curve.
    pub fn with_generator(&self, generator: &Point) -> Result<Self> {
        self.require_equal(generator.curve())?;
        if generator.is_identity() {
            return Err(PointError::Infinity.into());
        }
        Ok(self.wipe_behind(|| self.with_generator_at(&generator.coordinates())))
    }

    /// The base point G.
    pub fn generator(&self) -> Point {
        wipe::behind_words(|| Point::new(self, self.generator_coordinates()))
    }
}

/// Constant time. Points on different curves are not equal.
impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        wipe::behind_words(|| self.equals(other))
    }
}

impl Eq for Point {}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Point").field("curve", &self.curve).finish_non_exhaustive()
    }
}
