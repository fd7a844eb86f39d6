//! A curve from its numbers.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Curve, CurveBuilder};

use crate::call::{self, need};
use crate::memory::{Bytes, Exponents, to_keep};
use crate::status::Status;

/// Starts the curve y^2 = x^3 + ax + b over GF(p).
#[no_mangle]
pub extern "C" fn secant_curve_builder_prime(
    p: Bytes,
    out: Option<&mut MaybeUninit<*mut CurveBuilder>>,
) -> Status {
    call::handle(out, || Ok(CurveBuilder::prime(to_keep(p.get()?)?)))
}

/// Starts the curve y^2 + xy = x^3 + ax^2 + b over GF(2^m) in a polynomial basis.
#[no_mangle]
pub extern "C" fn secant_curve_builder_binary(
    exponents: Exponents,
    out: Option<&mut MaybeUninit<*mut CurveBuilder>>,
) -> Status {
    call::handle(out, || Ok(CurveBuilder::binary(to_keep(exponents.get()?)?)))
}

/// Starts that curve over GF(2^m) in its Gaussian normal basis of the given type.
#[no_mangle]
pub extern "C" fn secant_curve_builder_normal(
    degree: usize,
    basis_type: usize,
    out: Option<&mut MaybeUninit<*mut CurveBuilder>>,
) -> Status {
    call::handle(out, || Ok(CurveBuilder::normal(degree, basis_type)))
}

/// Frees a builder.
#[no_mangle]
pub extern "C" fn secant_curve_builder_free(builder: Option<Box<CurveBuilder>>) {
    drop(builder);
}

/// Sets a and b.
#[no_mangle]
pub extern "C" fn secant_curve_builder_coefficients(
    builder: Option<&mut CurveBuilder>,
    a: Bytes,
    b: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.coefficients(to_keep(a.get()?)?, to_keep(b.get()?)?)))
}

/// Sets the base point from its coordinates.
#[no_mangle]
pub extern "C" fn secant_curve_builder_generator(
    builder: Option<&mut CurveBuilder>,
    x: Bytes,
    y: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.generator(to_keep(x.get()?)?, to_keep(y.get()?)?)))
}

/// Sets the base point from its SEC 1 encoding, compressed or not.
#[no_mangle]
pub extern "C" fn secant_curve_builder_generator_sec1(
    builder: Option<&mut CurveBuilder>,
    point: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.generator_sec1(to_keep(point.get()?)?)))
}

/// Sets the order of the base point.
#[no_mangle]
pub extern "C" fn secant_curve_builder_order(
    builder: Option<&mut CurveBuilder>,
    n: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.order(to_keep(n.get()?)?)))
}

/// Sets the cofactor, to be checked. Without this it is computed.
#[no_mangle]
pub extern "C" fn secant_curve_builder_cofactor(
    builder: Option<&mut CurveBuilder>,
    h: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.cofactor(to_keep(h.get()?)?)))
}

/// Sets the seed that explicit parameters carry. It is kept, not checked.
#[no_mangle]
pub extern "C" fn secant_curve_builder_seed(
    builder: Option<&mut CurveBuilder>,
    seed: Bytes,
) -> Status {
    call::set(builder, |builder| Ok(builder.seed(to_keep(seed.get()?)?)))
}

/// Validates the parameters. If they are those of a named curve, the result is that curve.
#[no_mangle]
pub extern "C" fn secant_curve_builder_build(
    builder: Option<&CurveBuilder>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(builder)?.build()?))
}
