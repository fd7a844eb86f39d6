//! Points, whose arithmetic is constant time.

use alloc::boxed::Box;
use core::mem::MaybeUninit;
use core::ops::Neg;

use secant::{Curve, Point, Scalar};

use crate::call::{self, need};
use crate::codes::{POINT_FORMATS, PointFormatCode};
use crate::memory::{Buffer, Bytes};
use crate::status::Status;

/// The point at infinity.
#[no_mangle]
pub extern "C" fn secant_point_identity(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(Point::identity(need(curve)?)))
}

/// Decodes any point format, and checks that the point is on the curve and in the subgroup. The
/// identity is refused.
#[no_mangle]
pub extern "C" fn secant_point_from_sec1(
    curve: Option<&Curve>,
    bytes: Bytes,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(Point::from_sec1(need(curve)?, bytes.get()?)?))
}

/// The same from coordinates, with any number of leading zeros.
#[no_mangle]
pub extern "C" fn secant_point_from_coordinates(
    curve: Option<&Curve>,
    x: Bytes,
    y: Bytes,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(Point::from_coordinates(need(curve)?, x.get()?, y.get()?)?))
}

/// Wipes and frees a point.
#[no_mangle]
pub extern "C" fn secant_point_free(point: Option<Box<Point>>) {
    drop(point);
}

/// Encodes with coordinates at the field's full width. The identity is the single byte 00.
#[no_mangle]
pub extern "C" fn secant_point_to_sec1(
    point: Option<&Point>,
    format: PointFormatCode,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(point)?.to_sec1(POINT_FORMATS.value(format)?)))
}

/// The affine x, at the field's full width. The identity has none.
#[no_mangle]
pub extern "C" fn secant_point_x(point: Option<&Point>, out: Option<&mut Buffer>) -> Status {
    call::secret(out, || Ok(need(point)?.x()?))
}

/// The affine y, likewise.
#[no_mangle]
pub extern "C" fn secant_point_y(point: Option<&Point>, out: Option<&mut Buffer>) -> Status {
    call::secret(out, || Ok(need(point)?.y()?))
}

/// The curve that the point is on.
#[no_mangle]
pub extern "C" fn secant_point_curve(
    point: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(point)?.curve().clone()))
}

/// Whether this is the point at infinity.
#[no_mangle]
pub extern "C" fn secant_point_is_identity(
    point: Option<&Point>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(point)?.is_identity()))
}

/// Whether P = Q, on equal curves.
#[no_mangle]
pub extern "C" fn secant_point_eq(
    p: Option<&Point>,
    q: Option<&Point>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(p)? == need(q)?))
}

/// P + Q.
#[no_mangle]
pub extern "C" fn secant_point_add(
    p: Option<&Point>,
    q: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok((need(p)? + need(q)?)?))
}

/// P - Q.
#[no_mangle]
pub extern "C" fn secant_point_sub(
    p: Option<&Point>,
    q: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok((need(p)? - need(q)?)?))
}

/// -P.
#[no_mangle]
pub extern "C" fn secant_point_neg(
    p: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || need(p).map(Neg::neg))
}

/// kP.
#[no_mangle]
pub extern "C" fn secant_point_mul(
    p: Option<&Point>,
    k: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok((need(p)? * need(k)?)?))
}

/// kG for the base point of the scalar's curve. It is faster, as it uses the curve's tables.
#[no_mangle]
pub extern "C" fn secant_point_mul_generator(
    k: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(Point::mul_generator(need(k)?)))
}
