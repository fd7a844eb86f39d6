//! Integers modulo the order, whose arithmetic is constant time.

use alloc::boxed::Box;
use core::mem::MaybeUninit;
use core::ops::Neg;

use secant::{Curve, Scalar};

use crate::call::{self, need};
use crate::memory::{Buffer, Bytes};
use crate::status::Status;

/// A small number.
#[no_mangle]
pub extern "C" fn secant_scalar_from_u64(
    curve: Option<&Curve>,
    value: u64,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(Scalar::from_u64(need(curve)?, value)))
}

/// A number below n, with any number of leading zeros.
#[no_mangle]
pub extern "C" fn secant_scalar_from_bytes(
    curve: Option<&Curve>,
    bytes: Bytes,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(Scalar::from_bytes(need(curve)?, bytes.get()?)?))
}

/// A number of any size, reduced modulo n.
#[no_mangle]
pub extern "C" fn secant_scalar_from_bytes_reduced(
    curve: Option<&Curve>,
    bytes: Bytes,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(Scalar::from_bytes_reduced(need(curve)?, bytes.get()?)))
}

/// A uniform number from 1 to n - 1.
#[no_mangle]
pub extern "C" fn secant_scalar_random(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(Scalar::random(need(curve)?)?))
}

/// Wipes and frees a scalar.
#[no_mangle]
pub extern "C" fn secant_scalar_free(scalar: Option<Box<Scalar>>) {
    drop(scalar);
}

/// The number, as wide as n.
#[no_mangle]
pub extern "C" fn secant_scalar_to_bytes(
    scalar: Option<&Scalar>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(scalar)?.to_bytes()))
}

/// The curve that the scalar belongs to.
#[no_mangle]
pub extern "C" fn secant_scalar_curve(
    scalar: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(scalar)?.curve().clone()))
}

/// Whether it is zero.
#[no_mangle]
pub extern "C" fn secant_scalar_is_zero(
    scalar: Option<&Scalar>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(scalar)?.is_zero()))
}

/// Whether a = b, on equal curves.
#[no_mangle]
pub extern "C" fn secant_scalar_eq(
    a: Option<&Scalar>,
    b: Option<&Scalar>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(a)? == need(b)?))
}

/// a + b.
#[no_mangle]
pub extern "C" fn secant_scalar_add(
    a: Option<&Scalar>,
    b: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok((need(a)? + need(b)?)?))
}

/// a - b.
#[no_mangle]
pub extern "C" fn secant_scalar_sub(
    a: Option<&Scalar>,
    b: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok((need(a)? - need(b)?)?))
}

/// -a.
#[no_mangle]
pub extern "C" fn secant_scalar_neg(
    a: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || need(a).map(Neg::neg))
}

/// ab.
#[no_mangle]
pub extern "C" fn secant_scalar_mul(
    a: Option<&Scalar>,
    b: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok((need(a)? * need(b)?)?))
}

/// 1/a. Zero gives SECANT_ERROR_SCALAR_OUT_OF_RANGE.
#[no_mangle]
pub extern "C" fn secant_scalar_invert(
    a: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(need(a)?.invert()?))
}
