//! Hash functions.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::Hasher;

use crate::call::{self, need};
use crate::codes::{HASHES, HashCode};
use crate::memory::{Buffer, Bytes, Text};
use crate::status::Status;

/// The hash with a name such as "sha256" or "SHA-512/256".
#[no_mangle]
pub extern "C" fn secant_hash_from_str(
    name: Text,
    out: Option<&mut MaybeUninit<HashCode>>,
) -> Status {
    call::value(out, || HASHES.code(name.get()?.parse()?))
}

/// The lower-case name, as text.
#[no_mangle]
pub extern "C" fn secant_hash_name(hash: HashCode, out: Option<&mut Buffer>) -> Status {
    call::text(out, || Ok(HASHES.value(hash)?.name()))
}

/// The length of a digest, which is at most 64 bytes.
#[no_mangle]
pub extern "C" fn secant_hash_digest_len(
    hash: HashCode,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(HASHES.value(hash)?.digest_len()))
}

/// The digest of a whole message.
#[no_mangle]
pub extern "C" fn secant_hash_digest(
    hash: HashCode,
    message: Bytes,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(HASHES.value(hash)?.digest(message.get()?)))
}

/// Starts an empty message.
#[no_mangle]
pub extern "C" fn secant_hasher_new(
    hash: HashCode,
    out: Option<&mut MaybeUninit<*mut Hasher>>,
) -> Status {
    call::handle(out, || Ok(Hasher::new(HASHES.value(hash)?)))
}

/// A copy that goes on by itself, for messages that start alike.
#[no_mangle]
pub extern "C" fn secant_hasher_clone(
    hasher: Option<&Hasher>,
    out: Option<&mut MaybeUninit<*mut Hasher>>,
) -> Status {
    call::handle(out, || Ok(need(hasher)?.clone()))
}

/// Frees a hasher.
#[no_mangle]
pub extern "C" fn secant_hasher_free(hasher: Option<Box<Hasher>>) {
    drop(hasher);
}

/// Appends to the message.
#[no_mangle]
pub extern "C" fn secant_hasher_update(hasher: Option<&mut Hasher>, bytes: Bytes) -> Status {
    call::run(|| {
        need(hasher)?.update(bytes.get()?);
        Ok(())
    })
}

/// The digest of the message so far.
#[no_mangle]
pub extern "C" fn secant_hasher_finish(
    hasher: Option<&Hasher>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(hasher)?.clone().finish()))
}
