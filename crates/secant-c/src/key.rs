//! Key pairs.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Curve, Point, PublicKey, Scalar, SecretKey};

use crate::call::{self, need};
use crate::codes::{POINT_FORMATS, PointFormatCode};
use crate::memory::{Buffer, Bytes};
use crate::status::Status;

/// A new random key.
#[no_mangle]
pub extern "C" fn secant_secret_key_generate(
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::generate(need(curve)?)?))
}

/// The key with this scalar, which must not be zero. Never use one scalar on two curves: if their
/// orders have one length, as with P-256 and secp256k1, deterministic signatures can give it away.
#[no_mangle]
pub extern "C" fn secant_secret_key_from_scalar(
    scalar: Option<&Scalar>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::from_scalar(need(scalar)?)?))
}

/// From a bare scalar that is as wide as the order, or at most two bytes less.
#[no_mangle]
pub extern "C" fn secant_secret_key_from_bytes(
    curve: Option<&Curve>,
    bytes: Bytes,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::from_bytes(need(curve)?, bytes.get()?)?))
}

/// Another handle to the same key. They share the secret, which is wiped when the last is freed.
#[no_mangle]
pub extern "C" fn secant_secret_key_clone(
    key: Option<&SecretKey>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.clone()))
}

/// Wipes and frees a secret key.
#[no_mangle]
pub extern "C" fn secant_secret_key_free(key: Option<Box<SecretKey>>) {
    drop(key);
}

/// The bare scalar, as wide as the order.
#[no_mangle]
pub extern "C" fn secant_secret_key_to_bytes(
    key: Option<&SecretKey>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(key)?.to_bytes()))
}

/// The scalar d.
#[no_mangle]
pub extern "C" fn secant_secret_key_as_scalar(
    key: Option<&SecretKey>,
    out: Option<&mut MaybeUninit<*mut Scalar>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.as_scalar().clone()))
}

/// The public key dG.
#[no_mangle]
pub extern "C" fn secant_secret_key_public_key(
    key: Option<&SecretKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.public_key().clone()))
}

/// The curve that the key is on.
#[no_mangle]
pub extern "C" fn secant_secret_key_curve(
    key: Option<&SecretKey>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.curve().clone()))
}

/// Decodes a point in any point format, and checks that it is on the curve and in the subgroup.
#[no_mangle]
pub extern "C" fn secant_public_key_from_sec1(
    curve: Option<&Curve>,
    bytes: Bytes,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(PublicKey::from_sec1(need(curve)?, bytes.get()?)?))
}

/// The key with this point, which thereby becomes public. The identity is refused.
#[no_mangle]
pub extern "C" fn secant_public_key_from_point(
    point: Option<&Point>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(PublicKey::from_point(need(point)?)?))
}

/// The same key with a table of up to 320 KiB, which verifies at least twice as fast. With
/// AVX-512, long batches build a second one.
#[no_mangle]
pub extern "C" fn secant_public_key_prepare(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.prepare()))
}

/// Another handle to the same key. They share a prepared table.
#[no_mangle]
pub extern "C" fn secant_public_key_clone(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.clone()))
}

/// Frees a public key.
#[no_mangle]
pub extern "C" fn secant_public_key_free(key: Option<Box<PublicKey>>) {
    drop(key);
}

/// Whether both point and curve are the same.
#[no_mangle]
pub extern "C" fn secant_public_key_eq(
    a: Option<&PublicKey>,
    b: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(a)? == need(b)?))
}

/// Encodes the point, with coordinates at the field's full width.
#[no_mangle]
pub extern "C" fn secant_public_key_to_sec1(
    key: Option<&PublicKey>,
    format: PointFormatCode,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(key)?.to_sec1(POINT_FORMATS.value(format)?)))
}

/// The point.
#[no_mangle]
pub extern "C" fn secant_public_key_as_point(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut Point>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.as_point().clone()))
}

/// Whether its file marked the key for key agreement alone, as id-ecDH does. Its secret key then
/// does not sign, and the mark stays when the key is written.
#[no_mangle]
pub extern "C" fn secant_public_key_is_for_agreement_only(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(key)?.is_for_agreement_only()))
}

/// The curve that the key is on.
#[no_mangle]
pub extern "C" fn secant_public_key_curve(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.curve().clone()))
}
