//! Erasing what work on secrets leaves on the stack and in registers.
//!
//! Every call of this crate that computes with a secret does so by itself. [`behind`] does the same
//! for the caller's own code.

use secant_arith::wipe;

// The depths in KiB, with room to spare for other compilers and CPUs. The CI step `stack`
// fails if an operation goes deeper.
const WORDS: usize = 6 * SCALE;
/// Files and ciphertexts also encode and decode points.
const HASHES_AND_FILES: usize =
    if cfg!(unoptimized) { UNOPTIMIZED_BINARY_FIELDS } else { 24 * SCALE };
const NARROW_TABLES: usize = 8 * SCALE;
const MIDDLE_TABLES: usize = 12 * SCALE;
const NARROW_FIELDS: usize = 16 * SCALE;
const MIDDLE_FIELDS: usize = 32 * SCALE;
const WIDE_FIELDS: usize = 56 * SCALE;
/// Each inlined copy of a binary kernel then keeps stack slots of its own.
const UNOPTIMIZED_BINARY_FIELDS: usize = 512;

/// Frames are larger without the optimiser, which a debug build may also deny to the hashes alone.
const SCALE: usize = if cfg!(any(unoptimized, debug_assertions)) { 5 } else { 1 };

/// Runs `work`, and then zeroes the registers and the 24 KiB of stack below the caller. A debug build
/// zeroes five times that, and one with no optimisation 512 KiB.
///
/// Put it round code that copies secret bytes or computes with them. The result is not wiped, so it
/// should hold secrets only on the heap.
///
/// ```
/// # use secant::{Curve, Hash, SecretKey, kdf, wipe};
/// # let key = SecretKey::generate(&Curve::named("P-256")?)?;
/// # let peer = key.public_key();
/// let mut session_key = [0; 32];
/// wipe::behind(|| kdf::x963(Hash::Sha256, &key.diffie_hellman(peer)?, b"", &mut session_key))?;
/// # Ok::<(), secant::Error>(())
/// ```
#[inline(always)]
pub fn behind<T>(work: impl FnOnce() -> T) -> T {
    wipe::behind::<HASHES_AND_FILES, T>(work)
}

/// For work on points, whose depth grows with the field. It is far less if all that the work
/// multiplies is a base point that has its table.
#[inline(always)]
pub(crate) fn behind_points<T>(
    is_binary: bool,
    field_bits: usize,
    is_from_table: bool,
    work: impl FnOnce() -> T,
) -> T {
    if cfg!(unoptimized) && is_binary {
        return wipe::behind::<UNOPTIMIZED_BINARY_FIELDS, T>(work);
    }
    match field_bits {
        ..=384 if is_from_table => wipe::behind::<NARROW_TABLES, T>(work),
        385..=576 if is_from_table => wipe::behind::<MIDDLE_TABLES, T>(work),
        ..=256 => wipe::behind::<NARROW_FIELDS, T>(work),
        257..=576 => wipe::behind::<MIDDLE_FIELDS, T>(work),
        _ => wipe::behind::<WIDE_FIELDS, T>(work),
    }
}

/// For copies, comparisons and arithmetic modulo the order.
#[inline(always)]
pub(crate) fn behind_words<T>(work: impl FnOnce() -> T) -> T {
    wipe::behind::<WORDS, T>(work)
}
