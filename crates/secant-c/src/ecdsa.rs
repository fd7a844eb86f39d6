//! Signing, verifying, and the encodings of a signature.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Curve, Digest, PublicKey, SecretKey, SignOptions, Signature};

use crate::call::{self, need, or_default};
use crate::codes::{HASHES, HashCode};
use crate::memory::{Buffer, Bytes};
use crate::status::{Failure, Status};

/// Signs a message, with a hedged nonce.
#[no_mangle]
pub extern "C" fn secant_secret_key_sign(
    key: Option<&SecretKey>,
    hash: HashCode,
    message: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.sign(HASHES.value(hash)?, message.get()?)?))
}

/// Signs a digest of 20 to 64 bytes, cut to the bit length of the order.
#[no_mangle]
pub extern "C" fn secant_secret_key_sign_prehash(
    key: Option<&SecretKey>,
    prehash: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.sign_prehash(prehash.get()?)?))
}

/// Signs a value of 1 to 64 bytes as if it were a digest. Only for protocols that demand it.
#[no_mangle]
pub extern "C" fn secant_secret_key_sign_short_prehash(
    key: Option<&SecretKey>,
    prehash: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(need(key)?.sign_short_prehash(prehash.get()?)?))
}

/// Signs a digest that `hash` made, with options.
#[no_mangle]
pub extern "C" fn secant_secret_key_sign_digest(
    key: Option<&SecretKey>,
    hash: HashCode,
    digest: Bytes,
    options: Option<&SignOptions>,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || {
        let digest = Digest::new(HASHES.value(hash)?, digest.get()?)?;
        Ok(need(key)?.sign_digest(&digest, &or_default(options))?)
    })
}

/// The same, and `recovery_id` takes the id that secant_public_key_recover needs, or 0 after an error.
#[no_mangle]
pub extern "C" fn secant_secret_key_sign_digest_recoverable(
    key: Option<&SecretKey>,
    hash: HashCode,
    digest: Bytes,
    options: Option<&SignOptions>,
    recovery_id: Option<&mut MaybeUninit<u64>>,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    let recovery_id = recovery_id.map(|id| id.write(0));
    call::handle(out, || {
        let recovery_id = recovery_id.ok_or_else(|| Failure::null("recovery_id"))?;
        let digest = Digest::new(HASHES.value(hash)?, digest.get()?)?;
        let (signature, id) = need(key)?.sign_digest_recoverable(&digest, &or_default(options))?;
        *recovery_id = id;
        Ok(signature)
    })
}

/// The defaults: a hedged nonce, and s as it comes.
#[no_mangle]
pub extern "C" fn secant_sign_options_new(
    out: Option<&mut MaybeUninit<*mut SignOptions>>,
) -> Status {
    call::handle(out, || Ok(SignOptions::new()))
}

/// Frees the options.
#[no_mangle]
pub extern "C" fn secant_sign_options_free(options: Option<Box<SignOptions>>) {
    drop(options);
}

/// Takes the nonce from RFC 6979, and uses no randomness. That can give away a scalar that is used
/// on two curves with orders of one length, such as P-256 and secp256k1.
#[no_mangle]
pub extern "C" fn secant_sign_options_deterministic(
    options: Option<&mut SignOptions>,
    deterministic: bool,
) -> Status {
    call::set(options, |options| Ok(options.deterministic(deterministic)))
}

/// Gives the smaller of s and n - s.
#[no_mangle]
pub extern "C" fn secant_sign_options_low_s(
    options: Option<&mut SignOptions>,
    low_s: bool,
) -> Status {
    call::set(options, |options| Ok(options.low_s(low_s)))
}

/// Checks a signature on a message. Only SECANT_OK, which is 0, means that it is valid.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_public_key_verify(
    key: Option<&PublicKey>,
    hash: HashCode,
    message: Bytes,
    signature: Option<&Signature>,
) -> Status {
    call::run(|| Ok(need(key)?.verify(HASHES.value(hash)?, message.get()?, need(signature)?)?))
}

/// Checks a signature on a digest of 20 to 64 bytes. Hash the message yourself: anyone can make a
/// valid signature for a digest that they invent.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_public_key_verify_prehash(
    key: Option<&PublicKey>,
    prehash: Bytes,
    signature: Option<&Signature>,
) -> Status {
    call::run(|| Ok(need(key)?.verify_prehash(prehash.get()?, need(signature)?)?))
}

/// Checks a signature on a value of 1 to 64 bytes that was signed as if it were a digest. Only for
/// protocols that demand it.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_public_key_verify_short_prehash(
    key: Option<&PublicKey>,
    prehash: Bytes,
    signature: Option<&Signature>,
) -> Status {
    call::run(|| Ok(need(key)?.verify_short_prehash(prehash.get()?, need(signature)?)?))
}

/// The key under which the signature is valid for a digest of 20 to 64 bytes. This verifies nothing
/// by itself: hash the message yourself, and compare the key with one that you trust. If no key
/// fits, the error is SECANT_ERROR_INVALID_SIGNATURE.
#[no_mangle]
pub extern "C" fn secant_public_key_recover(
    curve: Option<&Curve>,
    prehash: Bytes,
    signature: Option<&Signature>,
    recovery_id: u64,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || {
        Ok(PublicKey::recover(need(curve)?, prehash.get()?, need(signature)?, recovery_id)?)
    })
}

/// From r and s, with any number of leading zeros.
#[no_mangle]
pub extern "C" fn secant_signature_new(
    r: Bytes,
    s: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(Signature::new(r.get()?, s.get()?)?))
}

/// Reads strict DER.
#[no_mangle]
pub extern "C" fn secant_signature_from_der(
    der: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(Signature::from_der(der.get()?)?))
}

/// Reads r and then s, each as wide as the curve's order.
#[no_mangle]
pub extern "C" fn secant_signature_from_raw(
    curve: Option<&Curve>,
    raw: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(Signature::from_raw(need(curve)?, raw.get()?)?))
}

/// Reads DER whose numbers lack their sign byte or have needless zeros. Many byte strings then
/// stand for one signature, so use this to convert it, not to verify it.
#[no_mangle]
pub extern "C" fn secant_signature_from_loose_der(
    der: Bytes,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(Signature::from_loose_der(der.get()?)?))
}

/// Reads a TPM's TPMT_SIGNATURE. `hash` takes the hash that it names, or 0 after an error. That name
/// is not signed.
#[no_mangle]
pub extern "C" fn secant_signature_from_tpm(
    bytes: Bytes,
    hash: Option<&mut MaybeUninit<HashCode>>,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    let hash = hash.map(|hash| hash.write(0));
    call::handle(out, || {
        let hash = hash.ok_or_else(|| Failure::null("hash"))?;
        let (signature, named) = Signature::from_tpm(bytes.get()?)?;
        *hash = HASHES.code(named)?;
        Ok(signature)
    })
}

/// Frees a signature.
#[no_mangle]
pub extern "C" fn secant_signature_free(signature: Option<Box<Signature>>) {
    drop(signature);
}

/// Whether r and s are the same.
#[no_mangle]
pub extern "C" fn secant_signature_eq(
    a: Option<&Signature>,
    b: Option<&Signature>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    call::value(out, || Ok(need(a)? == need(b)?))
}

/// Writes DER.
#[no_mangle]
pub extern "C" fn secant_signature_to_der(
    signature: Option<&Signature>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(signature)?.to_der()))
}

/// Writes r and then s, each as wide as the curve's order.
#[no_mangle]
pub extern "C" fn secant_signature_to_raw(
    signature: Option<&Signature>,
    curve: Option<&Curve>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(signature)?.to_raw(need(curve)?)?))
}

/// The equally valid signature whose s is at most n/2.
#[no_mangle]
pub extern "C" fn secant_signature_to_low_s(
    signature: Option<&Signature>,
    curve: Option<&Curve>,
    out: Option<&mut MaybeUninit<*mut Signature>>,
) -> Status {
    call::handle(out, || Ok(need(signature)?.to_low_s(need(curve)?)?))
}

/// r, without leading zeros.
#[no_mangle]
pub extern "C" fn secant_signature_r(
    signature: Option<&Signature>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(signature)?.r()))
}

/// s, without leading zeros.
#[no_mangle]
pub extern "C" fn secant_signature_s(
    signature: Option<&Signature>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(signature)?.s()))
}
