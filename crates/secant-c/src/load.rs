//! Reading keys and curves.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Content, Curve, Inspection, LoadOptions, PublicKey, SecretKey, Signature};

use crate::call::{self, need, or_default};
use crate::codes::{ENCODINGS, EncodingCode, FORMATS, FormatCode};
use crate::memory::{Buffer, Bytes, Text, require_heap, to_keep};
use crate::status::{Failure, Status};

/// The defaults: no curve, no passphrase, no key id, and no public key on an unnamed curve.
#[no_mangle]
pub extern "C" fn secant_load_options_new(
    out: Option<&mut MaybeUninit<*mut LoadOptions>>,
) -> Status {
    call::handle(out, || Ok(LoadOptions::new()))
}

/// Frees the options, and wipes their passphrase.
#[no_mangle]
pub extern "C" fn secant_load_options_free(options: Option<Box<LoadOptions>>) {
    drop(options);
}

/// Sets the curve that the key must be on. A bare key needs this, and of several keys it picks the
/// one on that curve. It also allows that curve if it has no name.
#[no_mangle]
pub extern "C" fn secant_load_options_curve(
    options: Option<&mut LoadOptions>,
    curve: Option<&Curve>,
) -> Status {
    call::set(options, |options| Ok(options.curve(need(curve)?)))
}

/// Sets the passphrase, in case the key is encrypted.
#[no_mangle]
pub extern "C" fn secant_load_options_passphrase(
    options: Option<&mut LoadOptions>,
    passphrase: Bytes,
) -> Status {
    call::set(options, |options| Ok(options.passphrase(to_keep(passphrase.get()?)?)))
}

/// Picks a key by its id: a JWK's kid, a certificate's key identifier in hex, or another that
/// secant_entry_key_id() gives. A file without that key is SECANT_ERROR_NO_SUCH_KEY.
#[no_mangle]
pub extern "C" fn secant_load_options_key_id(
    options: Option<&mut LoadOptions>,
    key_id: Text,
) -> Status {
    call::set(options, |options| {
        let key_id = key_id.get()?;
        // Each clone of the options has a copy, and reading it as hex makes more.
        require_heap(key_id.len().saturating_mul(4))?;
        Ok(options.key_id(key_id))
    })
}

/// Accepts a public key on any sound curve. Whoever picks the base point can know the secret of any
/// public point, so then never recognise a key by its point alone.
#[no_mangle]
pub extern "C" fn secant_load_options_allow_unnamed_curve(
    options: Option<&mut LoadOptions>,
    allow: bool,
) -> Status {
    call::set(options, |options| Ok(options.allow_unnamed_curve(allow)))
}

/// Reads a secret key in any format and encoding, going by the content. Of several keys, the
/// options must pick one.
#[no_mangle]
pub extern "C" fn secant_secret_key_load(
    file: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::load_with(file.get()?, &or_default(options))?))
}

/// Reads PKCS#8 in DER, and nothing else.
#[no_mangle]
pub extern "C" fn secant_secret_key_from_pkcs8_der(
    der: Bytes,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::from_pkcs8_der(der.get()?)?))
}

/// Reads SEC 1 in DER, and nothing else.
#[no_mangle]
pub extern "C" fn secant_secret_key_from_sec1_der(
    der: Bytes,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(SecretKey::from_sec1_der(der.get()?)?))
}

/// Reads a public key in any format and encoding, the key of a certificate or of a chain's leaf,
/// which is not verified, or the public half of a secret key.
#[no_mangle]
pub extern "C" fn secant_public_key_load(
    file: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(PublicKey::load_with(file.get()?, &or_default(options))?))
}

/// Reads SPKI in DER on a named curve, and nothing else.
#[no_mangle]
pub extern "C" fn secant_public_key_from_spki_der(
    der: Bytes,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(PublicKey::from_spki_der(der.get()?)?))
}

/// Reads and validates EC PARAMETERS in any encoding, or a JSON curve.
#[no_mangle]
pub extern "C" fn secant_curve_decode(
    file: Bytes,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(Curve::decode(file.get()?)?))
}

/// The same for someone else's parameters. As for a public key, an unnamed curve must be the one in
/// the options or be allowed by them, and is otherwise refused before it is validated.
#[no_mangle]
pub extern "C" fn secant_curve_decode_with(
    file: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(Curve::decode_with(file.get()?, &or_default(options))?))
}

/// The bytes that a text spells in hex, base64, a list of byte values or one PEM block. This is for
/// signatures and digests. If it spells none, the error is SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_decode_text(file: Bytes, out: Option<&mut Buffer>) -> Status {
    call::secret(out, || {
        let neither = || Failure::wrong_kind("the input is not hex, base64 or PEM");
        secant::decode_text(file.get()?).ok_or_else(neither)
    })
}

/// Reads a file that may hold a key, a curve or a DER signature. It gives the key that loading
/// would, and a curve or a signature only if the file has no key.
#[no_mangle]
pub extern "C" fn secant_inspect(
    file: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut Inspection>>,
) -> Status {
    call::handle(out, || Ok(secant::inspect(file.get()?, &or_default(options))?))
}

/// Frees an inspection, and wipes any secret key in it.
#[no_mangle]
pub extern "C" fn secant_inspection_free(inspection: Option<Box<Inspection>>) {
    drop(inspection);
}

/// The file's secret key, or SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_inspection_secret_key(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || match need(inspection)?.content() {
        Content::SecretKey(key) => Ok(key.clone()),
        _ => Err(Failure::wrong_kind("the file is not a secret key")),
    })
}

/// The file's public key, or SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_inspection_public_key(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || match need(inspection)?.content() {
        Content::PublicKey(key) => Ok(key.clone()),
        _ => Err(Failure::wrong_kind("the file is not a public key")),
    })
}

/// The curve of a parameter file, or SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_inspection_curve(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || match need(inspection)?.content() {
        Content::Curve(curve) => Ok(curve.clone()),
        _ => Err(Failure::wrong_kind("the file is not a curve")),
    })
}

/// The file's signature, or SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_inspection_signature(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || match need(inspection)?.content() {
        Content::Signature(signature) => Ok(signature.clone()),
        _ => Err(Failure::wrong_kind("the file is not a signature")),
    })
}

/// The file's structure.
#[no_mangle]
pub extern "C" fn secant_inspection_format(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<FormatCode>>,
) -> Status {
    call::value(out, || FORMATS.code(need(inspection)?.format()))
}

/// The file's encoding, or 0 if it has none, like JSON.
#[no_mangle]
pub extern "C" fn secant_inspection_encoding(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<EncodingCode>>,
) -> Status {
    call::value(out, || {
        need(inspection)?.encoding().map_or(Ok(0), |encoding| ENCODINGS.code(encoding))
    })
}

/// Whether the key is under a passphrase.
#[no_mangle]
pub extern "C" fn secant_inspection_is_encrypted(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(inspection)?.is_encrypted()))
}

/// Whether the file spells out the curve's parameters rather than naming it.
#[no_mangle]
pub extern "C" fn secant_inspection_has_explicit_parameters(
    inspection: Option<&Inspection>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(inspection)?.has_explicit_parameters()))
}
