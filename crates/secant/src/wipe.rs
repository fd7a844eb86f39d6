//! Erasing what work on secrets leaves on the stack and in registers.
//!
//! Every call of this crate that computes with a secret does so by itself. [`behind`] does the same
//! for the caller's own code.

pub(crate) use secant_arith::wipe::in_own_frame;
use secant_arith::{HAS_LANES, wipe};

// The depths, with room to spare for other compilers and CPUs. The CI steps `stack` and `cortex-m` fail
// if an operation goes deeper.
const WORDS: usize = if IS_SMALL { depth(4) } else { depth(6) };
const HASHES: usize = if IS_SMALL { depth(4) } else { FILES };
/// Files and ciphertexts also encode and decode points.
const FILES: usize = if UNOPTIMIZED_WIDE_WORDS { UNOPTIMIZED_BINARY_FIELDS } else { depth(24) };
const NARROW_TABLES: usize = depth(8);
const MIDDLE_TABLES: usize = depth(12);
const NARROW_FIELDS: usize = if IS_SMALL { depth(5) } else { depth(16) };
const MIDDLE_FIELDS: usize = if IS_SMALL { depth(8) } else { depth(32) };
const WIDE_FIELDS: usize = if IS_SMALL { depth(16) } else { depth(56) };
/// An element in lanes takes up to 1.5 KiB.
const NARROW_LANES: usize = depth(18);
const MIDDLE_LANES: usize = depth(40);
const NARROW_BATCHES: usize = depth(32);
/// Each inlined copy of a 64-bit binary kernel then keeps stack slots of its own.
const UNOPTIMIZED_BINARY_FIELDS: usize = 512 << 10;
const UNOPTIMIZED_WIDE_WORDS: bool = cfg!(unoptimized) && !IS_SMALL;

/// A microcontroller, with its narrow windows and kernels.
const IS_SMALL: bool = cfg!(all(target_os = "none", target_pointer_width = "32"));

/// The bytes for this build, from the KiB of a release build.
///
/// Frames are larger without the optimiser, which a debug build may also deny to the hashes alone.
/// Firmware is debugged with the optimiser on, and has no stack for that doubt.
const fn depth(kib: usize) -> usize {
    kib * match (cfg!(unoptimized), cfg!(debug_assertions)) {
        (false, false) => 1024,
        (false, true) if IS_SMALL => 1536,
        _ => 5 * 1024,
    }
}

/// Runs `work`, and then zeroes the registers and the 24 KiB of stack below the caller, or 4 KiB on a
/// microcontroller. A debug build zeroes up to five times that, and one for a larger CPU with no
/// optimisation 512 KiB.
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
    wipe::behind::<HASHES, T>(work)
}

/// For a hash within work on points. Only on a microcontroller can it go deeper than that work.
#[inline(always)]
pub(crate) fn behind_inner_hash<T>(work: impl FnOnce() -> T) -> T {
    if IS_SMALL { behind(work) } else { work() }
}

/// For key files and ciphers.
#[inline(always)]
pub(crate) fn behind_files<T>(work: impl FnOnce() -> T) -> T {
    wipe::behind::<FILES, T>(work)
}

/// What work on points multiplies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Points {
    /// Only a base point that has its table, which needs the least stack.
    FromTable,
    One,
    Many,
}

/// For work on points, whose depth grows with the field.
#[inline(always)]
pub(crate) fn behind_points<T>(
    is_binary: bool,
    has_lanes: bool,
    field_bits: usize,
    points: Points,
    work: impl FnOnce() -> T,
) -> T {
    let has_lanes = has_lanes && HAS_LANES;
    if UNOPTIMIZED_WIDE_WORDS && (is_binary || has_lanes) {
        return wipe::behind::<UNOPTIMIZED_BINARY_FIELDS, T>(work);
    }
    // On a microcontroller a table saves little stack, and a binary curve's window takes more.
    let field_bits = if IS_SMALL && is_binary { field_bits + field_bits / 3 } else { field_bits };
    match (field_bits, points) {
        (..=256, Points::Many) if has_lanes => wipe::behind::<NARROW_BATCHES, T>(work),
        (..=256, _) if has_lanes => wipe::behind::<NARROW_LANES, T>(work),
        (_, Points::Many) if has_lanes => wipe::behind::<WIDE_FIELDS, T>(work),
        (..=576, _) if has_lanes => wipe::behind::<MIDDLE_LANES, T>(work),
        (..=384, Points::FromTable) if !IS_SMALL => wipe::behind::<NARROW_TABLES, T>(work),
        (385..=576, Points::FromTable) if !IS_SMALL => wipe::behind::<MIDDLE_TABLES, T>(work),
        (..=256, _) => wipe::behind::<NARROW_FIELDS, T>(work),
        (..=576, _) => wipe::behind::<MIDDLE_FIELDS, T>(work),
        _ => wipe::behind::<WIDE_FIELDS, T>(work),
    }
}

/// For copies, comparisons and arithmetic modulo the order.
#[inline(always)]
pub(crate) fn behind_words<T>(work: impl FnOnce() -> T) -> T {
    wipe::behind::<WORDS, T>(work)
}
