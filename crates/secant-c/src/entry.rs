//! Listing everything in a file.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use secant::{Certificate, Entry, Inspection, LoadOptions};

use crate::call::{self, need, or_default};
use crate::memory::{Buffer, Bytes};
use crate::status::{Failure, SECANT_ERROR_UNSUPPORTED, Status};

/// Everything in a file, in its order.
pub struct Entries(Vec<Entry>);

/// Lists everything in a file, and chooses nothing. What cannot be used is an entry too.
#[no_mangle]
pub extern "C" fn secant_inspect_all(
    file: Bytes,
    options: Option<&LoadOptions>,
    out: Option<&mut MaybeUninit<*mut Entries>>,
) -> Status {
    call::handle(out, || Ok(Entries(secant::inspect_all(file.get()?, &or_default(options))?)))
}

/// Frees the list, and wipes any secret key in it.
#[no_mangle]
pub extern "C" fn secant_entries_free(entries: Option<Box<Entries>>) {
    drop(entries);
}

/// How many entries there are.
#[no_mangle]
pub extern "C" fn secant_entries_len(
    entries: Option<&Entries>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(need(entries)?.0.len()))
}

/// The entry at `index`, from 0.
#[no_mangle]
pub extern "C" fn secant_entries_get(
    entries: Option<&Entries>,
    index: usize,
    out: Option<&mut MaybeUninit<*mut Entry>>,
) -> Status {
    call::handle(out, || {
        let past_the_end = || Failure::argument(format_args!("no entry has the index {index}"));
        need(entries)?.0.get(index).cloned().ok_or_else(past_the_end)
    })
}

/// Frees an entry, and wipes any secret key in it.
#[no_mangle]
pub extern "C" fn secant_entry_free(entry: Option<Box<Entry>>) {
    drop(entry);
}

/// The line that it starts on, from 1. It is 0 in binary, or if the whole file spells it.
#[no_mangle]
pub extern "C" fn secant_entry_line(
    entry: Option<&Entry>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call::value(out, || Ok(need(entry)?.line().unwrap_or_default()))
}

/// What it is, as text in words that may change, such as "an RSA key".
#[no_mangle]
pub extern "C" fn secant_entry_description(
    entry: Option<&Entry>,
    out: Option<&mut Buffer>,
) -> Status {
    call::text(out, || Ok(need(entry)?.description()))
}

/// The text that secant_load_options_key_id() picks it by: the id in the file, else the SHA-1 of
/// its uncompressed point in hex, else empty. An id with a NUL in it is SECANT_ERROR_UNSUPPORTED.
#[no_mangle]
pub extern "C" fn secant_entry_key_id(entry: Option<&Entry>, out: Option<&mut Buffer>) -> Status {
    call::text(out, || match need(entry)?.key_id().unwrap_or_default() {
        // C would cut it there, and the start could be another key's id.
        id if id.contains('\0') => {
            Err(Failure::new(SECANT_ERROR_UNSUPPORTED, "the key's id has a NUL in it"))
        }
        id => Ok(id),
    })
}

/// What it holds, or the error that says why that cannot be used.
#[no_mangle]
pub extern "C" fn secant_entry_inspection(
    entry: Option<&Entry>,
    out: Option<&mut MaybeUninit<*mut Inspection>>,
) -> Status {
    call::handle(out, || Ok(need(entry)?.inspection().cloned().map_err(Clone::clone)?))
}

/// The certificate, request or revocation list that it is, whatever the algorithm of its key, or
/// SECANT_ERROR_WRONG_KIND.
#[no_mangle]
pub extern "C" fn secant_entry_certificate(
    entry: Option<&Entry>,
    out: Option<&mut MaybeUninit<*mut Certificate>>,
) -> Status {
    call::handle(out, || {
        let other = || Failure::wrong_kind("the entry is not a certificate");
        need(entry)?.certificate().cloned().ok_or_else(other)
    })
}
