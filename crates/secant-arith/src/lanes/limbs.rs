//! Numbers as limbs of 52 bits, one lane at a time.

use super::Register;
use super::simd::{LIMB_BITS, LIMB_MASK};
use crate::words;

const BITS: usize = LIMB_BITS as usize;

/// The limbs of the widest prime field in lanes, and the words that they fill.
pub(super) const MAX_LIMBS: usize = 12;
const MAX_WORDS: usize = (MAX_LIMBS * BITS).div_ceil(64);

#[inline(always)]
pub(super) fn split<const L: usize>(words: &[u64]) -> [u64; L] {
    let words = &words[..MAX_WORDS];
    core::array::from_fn(|j| words::word_at(words, BITS * j) & LIMB_MASK)
}

/// Writes a number into one lane of a group.
#[inline(always)]
pub(super) fn set_lane<const L: usize>(group: &mut [Register; L], lane: usize, words: &[u64]) {
    for (register, limb) in group.iter_mut().zip(split::<L>(words)) {
        register.0[lane % 8] = limb;
    }
}

/// Reads it back.
#[inline(always)]
pub(super) fn lane<const L: usize>(group: &[Register; L], lane: usize) -> [u64; MAX_WORDS] {
    let mut words = [0; MAX_WORDS];
    for (j, register) in group.iter().enumerate() {
        let (limb, index, shift) = (register.0[lane % 8], BITS * j / 64, BITS * j % 64);
        words[index] |= limb << shift;
        if shift + BITS > 64 {
            words[index + 1] |= limb >> (64 - shift);
        }
    }
    words
}
