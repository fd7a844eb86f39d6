//! Public keys.

use alloc::vec::Vec;
use core::fmt;

use secant_group::{Coordinates, PreparedPoint, Shared};

use crate::bytes::fill_start;
use crate::curve::coordinates;
use crate::error::Result;
use crate::{Curve, Point, PointError, PointFormat};

/// A point of the curve's subgroup other than the identity. An invalid one cannot exist.
///
/// Keys are equal only on equal curves.
#[derive(Clone)]
pub struct PublicKey {
    point: Point,
    pub(crate) tables: Option<Shared<dyn PreparedPoint>>,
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
    #[inline(never)]
    pub fn from_sec1(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        let point = Point::in_subgroup(curve, &coordinates::from_sec1(curve.domain(), bytes)?)?;
        Ok(Self { point, tables: None, usage: Usage::Any })
    }

    /// The key with this point, which thereby becomes public. The identity is refused.
    #[inline(never)]
    pub fn from_point(point: &Point) -> Result<Self> {
        if point.is_identity() {
            return Err(PointError::Infinity.into());
        }
        Ok(Self::release(point.curve(), &point.coordinates()))
    }

    /// The point is finite. Being a public key is what makes it public.
    pub(super) fn release(curve: &Curve, Coordinates { x, y, .. }: &Coordinates) -> Self {
        Self {
            point: Point::new(curve, &Coordinates::finite(*x.declassify(), *y.declassify())),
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
    /// The table takes up to 320 KiB and some tens of verifications to build. With AVX-512, long batches
    /// build a second one. Clones share both. They keep to the curve's [budget](Curve::with_table_budget), and on bare metal there is none.
    #[must_use]
    pub fn prepare(&self) -> Self {
        let tables = self.tables.clone().or_else(|| {
            self.curve()
                .wipe_behind_generator(|| self.curve().base().prepare(&self.point.coordinates()))
        });
        Self { point: self.point.clone(), tables, usage: self.usage }
    }

    /// Encodes the point, with coordinates at the field's full width.
    pub fn to_sec1(&self, format: PointFormat) -> Vec<u8> {
        self.point.encode(format)
    }

    /// The same into the start of `out`, without allocating. Gives the part that it wrote.
    pub fn write_sec1<'a>(&self, format: PointFormat, out: &'a mut [u8]) -> Result<&'a [u8]> {
        fill_start(out, self.point.encoded_len(format), |out| self.point.write(format, out))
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
        self.point.equals(&other.point)
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = self.to_sec1(PointFormat::Uncompressed);
        write!(f, "PublicKey({}, {:x})", self.curve(), base16ct::HexDisplay(&point))
    }
}
