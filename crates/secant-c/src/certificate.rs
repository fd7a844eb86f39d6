//! Certificates, requests and revocation lists.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Certificate, LoadOptions, PublicKey};

use crate::call::{self, need, or_default};
use crate::memory::{Buffer, Bytes};
use crate::status::{Failure, Status};

/// Reads the one certificate, request or revocation list in a file, or the leaf of its chain.
/// secant_public_key_load() reads its key.
#[no_mangle]
pub extern "C" fn secant_certificate_load(
    file: Bytes,
    out: Option<&mut MaybeUninit<*mut Certificate>>,
) -> Status {
    call::handle(out, || Ok(Certificate::load(file.get()?)?))
}

/// Frees a certificate.
#[no_mangle]
pub extern "C" fn secant_certificate_free(certificate: Option<Box<Certificate>>) {
    drop(certificate);
}

/// Checks a certificate against the file `issuers`, which is one key or a bundle and is read with
/// `options`, and gives the key that signed it. `time` is in seconds from 1970, as from time(NULL).
///
/// A wrong signature is SECANT_ERROR_INVALID_SIGNATURE. SECANT_ERROR_INVALID_CERTIFICATE means that
/// `time` is outside its dates, that its issuer is not in the bundle, or that the issuer's
/// certificate has another name, is no CA's, may not sign this or has expired.
///
/// This is one link and not path validation: every key in `issuers` is trusted, and revocation and
/// other extensions are not looked at.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_certificate_verify(
    certificate: Option<&Certificate>,
    issuers: Bytes,
    options: Option<&LoadOptions>,
    time: i64,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || {
        Ok(need(certificate)?.verify(issuers.get()?, &or_default(options), time)?)
    })
}

/// The key in the file `issuers` that made the signature. Nothing else is checked.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_certificate_find_signer(
    certificate: Option<&Certificate>,
    issuers: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(need(certificate)?.find_signer(issuers.get()?, &or_default(options))?))
}

/// Checks only that `issuer` made the signature.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_certificate_verify_signature(
    certificate: Option<&Certificate>,
    issuer: Option<&PublicKey>,
) -> Status {
    call::run(|| Ok(need(certificate)?.verify_signature(need(issuer)?)?))
}

/// The subject's name as text, for people to read. It is empty for a revocation list.
#[no_mangle]
pub extern "C" fn secant_certificate_subject(
    certificate: Option<&Certificate>,
    out: Option<&mut Buffer>,
) -> Status {
    call::text(out, || Ok(need(certificate)?.subject()))
}

/// The issuer's name, likewise. It is empty for a request.
#[no_mangle]
pub extern "C" fn secant_certificate_issuer(
    certificate: Option<&Certificate>,
    out: Option<&mut Buffer>,
) -> Status {
    call::text(out, || Ok(need(certificate)?.issuer().unwrap_or_default()))
}

/// The serial number of an X.509 certificate, without a sign byte. It is empty for all else.
#[no_mangle]
pub extern "C" fn secant_certificate_serial(
    certificate: Option<&Certificate>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(certificate)?.serial().unwrap_or_default()))
}

/// The first second at which it is valid, counted from 1970 in UTC. For a revocation list, the time
/// of its issue. Without such a date the error is SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_certificate_not_before(
    certificate: Option<&Certificate>,
    out: Option<&mut MaybeUninit<i64>>,
) -> Status {
    call::value(out, || need(certificate)?.not_before().ok_or_else(no_date))
}

/// The last such second, likewise. For a revocation list, the time of the next one.
#[no_mangle]
pub extern "C" fn secant_certificate_not_after(
    certificate: Option<&Certificate>,
    out: Option<&mut MaybeUninit<i64>>,
) -> Status {
    call::value(out, || need(certificate)?.not_after().ok_or_else(no_date))
}

fn no_date() -> Failure {
    Failure::wrong_kind("the certificate has no such date")
}

/// The bytes of the subject key identifier, which are empty if there is none.
#[no_mangle]
pub extern "C" fn secant_certificate_key_id(
    certificate: Option<&Certificate>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(certificate)?.key_id().unwrap_or_default()))
}

/// The authority key identifier, likewise.
#[no_mangle]
pub extern "C" fn secant_certificate_issuer_key_id(
    certificate: Option<&Certificate>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(certificate)?.issuer_key_id().unwrap_or_default()))
}

/// Whether it says that its subject may issue certificates.
#[no_mangle]
pub extern "C" fn secant_certificate_is_ca(
    certificate: Option<&Certificate>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(certificate)?.is_ca()))
}
