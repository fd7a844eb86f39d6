//! Constant-time arithmetic in GF(p) and GF(2^m), for fields of up to 1024 bits.
//!
//! This crate serves `secant-group` and `secant`, which pin its exact version. It is not a stable interface.
//!
//! A field is a value that implements [`Field`]. Its type depends on the width of its modulus, so
//! [`prime::with_field`] and [`binary::with_field`] hand it to a visitor.
//!
//! Lengths and each [`PublicUint`] are public, and every other value may be secret. A function whose
//! name ends in `_vartime` takes the numbers that steer it as [`PublicUint`].

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// Runs `$body` for each index below the constant `$count`, unrolled for the first nine.
///
/// The kernels need constant indices to keep their words in registers, and the optimiser's own
/// unrolling gives up at about five words.
macro_rules! unroll {
    ($index:ident in 0..$count:expr => $body:block) => {
        unroll!(@copies $index, $count, $body, 0 1 2 3 4 5 6 7 8);
        if const { $count > 9 } {
            #[allow(clippy::needless_range_loop, clippy::manual_memcpy)]
            for $index in 9..$count $body
        }
    };
    (@copies $index:ident, $count:expr, $body:block, $($value:literal)*) => {
        $(if const { $value < $count } {
            let $index: usize = $value;
            $body
        })*
    };
}

/// Evaluates `$body` with the constant `$words`: the width of the code for a field of `$bits` bits.
///
/// In a constant, it links only that width.
#[macro_export]
macro_rules! for_width {
    ($bits:expr, $words:ident => $body:expr) => {
        $crate::for_width!(@arms $bits, $words, $body, 3 4 5 6 7 8 9)
    };
    (@arms $bits:expr, $words:ident, $body:expr, $($width:literal)*) => {
        match usize::div_ceil($bits, 64) {
            ..=2 => {
                const $words: usize = 2;
                $body
            }
            $($width => {
                const $words: usize = $width;
                $body
            })*
            _ => {
                const $words: usize = $crate::Uint::WORDS;
                $body
            }
        }
    };
}

// Its macro serves `binary` too.
#[cfg(not(target_os = "none"))]
#[macro_use]
pub mod lanes;

pub mod binary;
mod cpu;
mod field;
mod mask;
pub mod prime;
mod public;
mod scan;
#[cfg(secant_taint)]
pub mod taint;
mod uint;
pub mod wipe;
mod words;

pub use cpu::Cpu;
pub use field::{Field, FieldWords, SingleField};
pub use mask::{Logic, Mask, Select, declassify};
pub use public::PublicUint;
pub use scan::BitMatrix;
pub use uint::Uint;
pub use words::wrapping_mul;

/// The size of the largest field, in bits.
pub const MAX_FIELD_BITS: usize = 1024;

/// Whether some CPU may run fields in lanes. If not, nothing links them.
pub const HAS_LANES: bool = cfg!(any(x86_64_vectors, feature = "twin")) && !IS_BARE_METAL;

/// The size of the largest field that has lanes.
pub const MAX_LANE_BITS: usize = 576;

/// Whether there is no operating system, and so probably little memory.
pub const IS_BARE_METAL: bool = cfg!(any(target_os = "none", secant_bare_metal));
