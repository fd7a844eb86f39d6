//! Writing keys and curves.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Curve, EncodeOptions, PublicKey, SecretKey};

use crate::call::{self, need, or_default};
use crate::codes::{ENCODINGS, EncodingCode, FORMATS, FormatCode, POINT_FORMATS, PointFormatCode};
use crate::memory::{Buffer, Bytes, to_keep};
use crate::status::Status;

/// The defaults: PKCS#8, SPKI or EC PARAMETERS in PEM, with the curve's OID and uncompressed
/// points. A curve that those cannot hold is written in JSON.
#[no_mangle]
pub extern "C" fn secant_encode_options_new(
    out: Option<&mut MaybeUninit<*mut EncodeOptions>>,
) -> Status {
    call::handle(out, || Ok(EncodeOptions::new()))
}

/// Frees the options, and wipes their passphrase.
#[no_mangle]
pub extern "C" fn secant_encode_options_free(options: Option<Box<EncodeOptions>>) {
    drop(options);
}

/// Chooses the structure.
#[no_mangle]
pub extern "C" fn secant_encode_options_format(
    options: Option<&mut EncodeOptions>,
    format: FormatCode,
) -> Status {
    call::set(options, |options| Ok(options.format(FORMATS.value(format)?)))
}

/// Chooses the encoding. A bare key defaults to hex. JSON, JWK and OpenSSH take none.
#[no_mangle]
pub extern "C" fn secant_encode_options_encoding(
    options: Option<&mut EncodeOptions>,
    encoding: EncodingCode,
) -> Status {
    call::set(options, |options| Ok(options.encoding(ENCODINGS.value(encoding)?)))
}

/// Spells out the parameters even if the curve has a name.
#[no_mangle]
pub extern "C" fn secant_encode_options_explicit_parameters(
    options: Option<&mut EncodeOptions>,
    spell_out: bool,
) -> Status {
    call::set(options, |options| Ok(options.explicit_parameters(spell_out)))
}

/// Chooses how points are written.
#[no_mangle]
pub extern "C" fn secant_encode_options_point_format(
    options: Option<&mut EncodeOptions>,
    format: PointFormatCode,
) -> Status {
    call::set(options, |options| Ok(options.point_format(POINT_FORMATS.value(format)?)))
}

/// Encrypts a secret key. SEC 1's encryption hardly slows guessing, so prefer PKCS#8.
#[no_mangle]
pub extern "C" fn secant_encode_options_passphrase(
    options: Option<&mut EncodeOptions>,
    passphrase: Bytes,
) -> Status {
    call::set(options, |options| Ok(options.passphrase(to_keep(passphrase.get()?)?)))
}

/// Writes the file of a secret key, with no NUL after it.
#[no_mangle]
pub extern "C" fn secant_secret_key_encode(
    key: Option<&SecretKey>,
    options: Option<&EncodeOptions>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(key)?.encode(&or_default(options))?))
}

/// Writes the file of a public key, with no NUL after it.
#[no_mangle]
pub extern "C" fn secant_public_key_encode(
    key: Option<&PublicKey>,
    options: Option<&EncodeOptions>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(key)?.encode(&or_default(options))?))
}

/// Writes the file of a curve, with no NUL after it.
#[no_mangle]
pub extern "C" fn secant_curve_encode(
    curve: Option<&Curve>,
    options: Option<&EncodeOptions>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(curve)?.encode(&or_default(options))?))
}
