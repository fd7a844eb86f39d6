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

/// The size of the largest field, in bits.
pub const MAX_FIELD_BITS: usize = 1024;
