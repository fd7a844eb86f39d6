//! Curves, and what can be read off them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use secant::{Curve, Field, Point};

use crate::call::{self, need};
use crate::codes::{
    FieldCode, HASHES, HashCode, SECANT_FIELD_BINARY, SECANT_FIELD_NORMAL, SECANT_FIELD_PRIME,
    WARNINGS, Warnings, missing_constant,
};
use crate::memory::{Buffer, Bytes, Text};
use crate::status::{Failure, Status};

/// The curve with this name, alias or dotted OID, in any case. It links the code for all curves.
/// Each of the functions that follow gives one curve, and links only what that one needs.
#[no_mangle]
pub extern "C" fn secant_curve_named(
    name: Text,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(Curve::named(name.get()?)?))
}

// cbindgen expands no macro, so the Makefile declares these.
macro_rules! export_curves {
    ($($name:ident)*) => {$(
        #[export_name = concat!("secant_curves_", stringify!($name))]
        extern "C" fn $name(out: Option<&mut MaybeUninit<*mut Curve>>) -> Status {
            call::handle(out, || Ok(secant::curves::$name()))
        }
    )*};
}
secant::with_curve_functions!(export_curves);

/// An equal curve whose tables take at most `bytes`. They are built now, and make the keys of the
/// new curve faster. Zero means none, which is the default on bare metal.
#[no_mangle]
pub extern "C" fn secant_curve_with_table_budget(
    curve: Option<&Curve>,
    bytes: usize,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(curve)?.with_table_budget(bytes)))
}

/// The names of all built-in curves, as text with a newline between them.
#[no_mangle]
pub extern "C" fn secant_curve_names(out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(Vec::from_iter(Curve::names()).join("\n")))
}

/// The same equation and order with another base point, as PACE needs. The point may be secret: the
/// call is constant time in it, and encoding the curve or any but a bare key on it is
/// SECANT_ERROR_SECRET_GENERATOR.
#[no_mangle]
pub extern "C" fn secant_curve_with_generator(
    curve: Option<&Curve>,
    generator: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(curve)?.with_generator(need(generator)?)?))
}

/// The same with the base point that PACE's integrated mapping gives, in constant time. The
/// terminal's nonce is as long as the session's AES key. The chip's has 16 bytes with AES-128, and
/// else 32. The curve needs a prime p that is 3 modulo 4, and a and b other than 0.
#[no_mangle]
pub extern "C" fn secant_curve_with_integrated_mapping(
    curve: Option<&Curve>,
    chip_nonce: Bytes,
    terminal_nonce: Bytes,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || {
        Ok(need(curve)?.with_integrated_mapping(chip_nonce.get()?, terminal_nonce.get()?)?)
    })
}

/// The second half of that mapping alone, for an R(s, t) that was computed with another cipher. The
/// number has any length, and is reduced modulo p.
#[no_mangle]
pub extern "C" fn secant_curve_with_mapped_generator(
    curve: Option<&Curve>,
    number: Bytes,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(curve)?.with_mapped_generator(number.get()?)?))
}

/// An equal curve whose base point is public, so that it and the keys made on it can be encoded.
#[no_mangle]
pub extern "C" fn secant_curve_publish_generator(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(curve)?.publish_generator()))
}

/// Frees a curve.
#[no_mangle]
pub extern "C" fn secant_curve_free(curve: Option<Box<Curve>>) {
    drop(curve);
}

/// Whether field, equation, base point and order are the same, whatever the names.
#[no_mangle]
pub extern "C" fn secant_curve_eq(
    a: Option<&Curve>,
    b: Option<&Curve>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(a)? == need(b)?))
}

/// The name as text, which is empty for an unnamed curve.
#[no_mangle]
pub extern "C" fn secant_curve_name(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(need(curve)?.name().unwrap_or_default()))
}

/// The other names, as text with a newline between them.
#[no_mangle]
pub extern "C" fn secant_curve_aliases(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(need(curve)?.aliases().join("\n")))
}

/// The dotted object identifier as text, which is empty if there is none.
#[no_mangle]
pub extern "C" fn secant_curve_oid(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(need(curve)?.oid().unwrap_or_default()))
}

/// The kind of field.
#[no_mangle]
pub extern "C" fn secant_curve_field(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<FieldCode>>,
) -> Status {
    call::value(out, || match need(curve)?.field() {
        Field::Prime { .. } => Ok(SECANT_FIELD_PRIME),
        Field::Binary { .. } => Ok(SECANT_FIELD_BINARY),
        Field::Normal { .. } => Ok(SECANT_FIELD_NORMAL),
        _ => Err(missing_constant("field")),
    })
}

/// The prime of a SECANT_FIELD_PRIME.
#[no_mangle]
pub extern "C" fn secant_curve_p(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || match need(curve)?.field() {
        Field::Prime { p, .. } => Ok(p),
        _ => Err(Failure::wrong_kind("the field is not a prime field")),
    })
}

/// An exponent of the polynomial of a SECANT_FIELD_BINARY. They fall from m, at index 0, to 0.
#[no_mangle]
pub extern "C" fn secant_curve_exponent(
    curve: Option<&Curve>,
    index: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || {
        let exponents = match need(curve)?.field() {
            Field::Binary { exponents, .. } => exponents,
            _ => return Err(Failure::wrong_kind("the field has no polynomial basis")),
        };
        let past_the_end = || Failure::argument("the index is past the last exponent");
        exponents.get(index).copied().ok_or_else(past_the_end)
    })
}

/// The type T of a SECANT_FIELD_NORMAL.
#[no_mangle]
pub extern "C" fn secant_curve_basis_type(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || match need(curve)?.field() {
        Field::Normal { basis_type, .. } => Ok(basis_type),
        _ => Err(Failure::wrong_kind("the field has no normal basis")),
    })
}

/// The coefficient a, at the field's width.
#[no_mangle]
pub extern "C" fn secant_curve_a(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || Ok(need(curve)?.a()))
}

/// The coefficient b, at the field's width.
#[no_mangle]
pub extern "C" fn secant_curve_b(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || Ok(need(curve)?.b()))
}

/// The base point G.
#[no_mangle]
pub extern "C" fn secant_curve_generator(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(need(curve)?.generator()))
}

/// The order n of the base point.
#[no_mangle]
pub extern "C" fn secant_curve_order(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || Ok(need(curve)?.order()))
}

/// The number of points on the curve divided by n.
#[no_mangle]
pub extern "C" fn secant_curve_cofactor(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || Ok(need(curve)?.cofactor()))
}

/// The seed that the coefficients are said to come from, or no bytes. It is not checked.
#[no_mangle]
pub extern "C" fn secant_curve_seed(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::bytes(out, || Ok(need(curve)?.seed().unwrap_or_default()))
}

/// The bits in p, or the degree m.
#[no_mangle]
pub extern "C" fn secant_curve_field_bits(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(need(curve)?.field_bits()))
}

/// The bits in n.
#[no_mangle]
pub extern "C" fn secant_curve_order_bits(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(need(curve)?.order_bits()))
}

/// Half the bits in n: the work of a generic attack, as a power of two.
#[no_mangle]
pub extern "C" fn secant_curve_security_bits(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(need(curve)?.security_bits()))
}

/// SHA-256 for orders of up to 256 bits, SHA-384 up to 384, and SHA-512 above.
#[no_mangle]
pub extern "C" fn secant_curve_default_hash(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<HashCode>>,
) -> Status {
    call::value(out, || HASHES.code(need(curve)?.default_hash()))
}

/// The curve's weaknesses.
#[no_mangle]
pub extern "C" fn secant_curve_warnings(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<Warnings>>,
) -> Status {
    call::value(out, || {
        need(curve)?.warnings().into_iter().map(|warning| WARNINGS.code(warning)).sum()
    })
}

/// The code that multiplies in the curve's field, as text such as "adx" or "portable".
#[no_mangle]
pub extern "C" fn secant_curve_backend(curve: Option<&Curve>, out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(need(curve)?.backend()))
}
