//! Reads a finite point and checks that it is on the curve. It may be outside the subgroup.

use secant_arith::{Mask, Uint};

use super::Domain;
use crate::PointError;
use secant_group::Coordinates;

/// From any form of SEC 1, section 2.3.3, and X9.62.
pub(crate) fn from_sec1(domain: &Domain, bytes: &[u8]) -> Result<Coordinates, PointError> {
    let (len, group) = (domain.field_len(), &domain.group);
    let &prefix = bytes.first().ok_or(PointError::Length { expected: 1 + 2 * len, found: 0 })?;
    // The form is public, but the last bit of the prefix belongs to y.
    let has_form = |form: u8| Mask::equal((prefix & !1).into(), form.into()).declassify();
    // A prefix of 4 has no such bit.
    let is_uncompressed = || Mask::equal(prefix.into(), 4).declassify();
    let y_bit = Mask::from_low_bit(prefix.into());
    let body = |count| match 1 + count * len {
        expected if expected == bytes.len() => Ok(&bytes[1..]),
        expected => Err(PointError::Length { expected, found: bytes.len() }),
    };

    if has_form(2) {
        decompress(domain, body(1)?, y_bit)
    } else if has_form(6) || is_uncompressed() {
        let (x, y) = body(2)?.split_at(len);
        let point = from_xy(domain, x, y);
        if let (true, Ok(point)) = (has_form(6), &point) {
            require(!(group.compress(point).bit(0) ^ y_bit), PointError::HybridParity)?;
        }
        point
    } else {
        Err(if bytes == [0] { PointError::Infinity } else { PointError::Prefix })
    }
}

#[inline(never)]
fn decompress(domain: &Domain, x: &[u8], y_bit: Mask) -> Result<Coordinates, PointError> {
    let x = element(domain, x)?;
    let (y, exists) = domain.group.decompress(&x, y_bit);
    require(exists, PointError::NotOnCurve)?;
    Ok(Coordinates::finite(x, y))
}

/// From big-endian numbers with any number of leading zeros.
#[inline(never)]
pub(crate) fn from_xy(domain: &Domain, x: &[u8], y: &[u8]) -> Result<Coordinates, PointError> {
    let point = Coordinates::finite(element(domain, x)?, element(domain, y)?);
    require(domain.group.contains(&point), PointError::NotOnCurve)?;
    Ok(point)
}

#[inline]
fn element(domain: &Domain, bytes: &[u8]) -> Result<Uint, PointError> {
    let value = Uint::from_be_bytes_checked(bytes).ok_or(PointError::OutsideField)?;
    require(domain.parameters.field.contains(&value), PointError::OutsideField)?;
    Ok(value)
}

/// Whether a point is valid is public, even if the point is not.
pub(crate) fn require(holds: Mask, otherwise: PointError) -> Result<(), PointError> {
    if holds.declassify() { Ok(()) } else { Err(otherwise) }
}
