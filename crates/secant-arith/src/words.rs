//! Carry chains over little-endian arrays of words.

#[cfg_attr(narrow_words, path = "words/narrow.rs")]
#[cfg_attr(not(narrow_words), path = "words/wide.rs")]
mod word;

use crate::Mask;
pub use word::wrapping_mul;
pub(crate) use word::{add_carry, mul_add, sub_borrow};
#[cfg(narrow_words)]
pub(crate) use word::{join, mul_add_halves, split};

/// Runs `$body` for each word. In a build for size, a loop over a few narrow words is three times as
/// long to run.
macro_rules! each_word {
    ($index:ident in 0..$count:expr => $body:block) => {
        if const { cfg!(narrow_words) && $count <= 9 } {
            unroll!($index in 0..$count => $body);
        } else {
            for $index in 0..$count $body
        }
    };
}

/// `a + b` modulo 2^(64N), and the carry.
#[inline(always)]
pub(crate) fn add<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], u8) {
    let (mut sum, mut carry) = ([0; N], 0);
    each_word!(i in 0..N => {
        (sum[i], carry) = add_carry(a[i], b[i], carry);
    });
    (sum, carry)
}

/// `a` if `mask` is set, and else zero.
#[inline(always)]
pub(crate) fn masked<const N: usize>(mask: Mask, a: &[u64; N]) -> [u64; N] {
    let mut kept = [0; N];
    each_word!(i in 0..N => {
        kept[i] = a[i] & mask.word();
    });
    kept
}

/// `a − b` modulo 2^(64N), and the borrow.
#[inline(always)]
pub(crate) fn sub<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], u8) {
    let (mut difference, mut borrow) = ([0; N], 0);
    each_word!(i in 0..N => {
        (difference[i], borrow) = sub_borrow(a[i], b[i], borrow);
    });
    (difference, borrow)
}

/// Whether `a < b`, for assertions. It is constant time, as debug builds hold secrets too.
#[inline(never)]
pub(crate) fn is_below<const N: usize>(a: &[u64; N], b: &[u64; N]) -> bool {
    // A failed assertion is a bug, and its verdict no secret.
    Mask::from_low_bit(sub(a, b).1.into()).declassify()
}

#[inline(always)]
pub(crate) fn is_zero(words: &[u64]) -> Mask {
    Mask::is_zero(words.iter().fold(0, |any, word| any | word))
}

/// The 64 bits from `position` up. Bits past the top are zero.
#[cfg_attr(narrow_words, inline(never))]
#[cfg_attr(not(narrow_words), inline)]
pub(crate) fn word_at(words: &[u64], position: usize) -> u64 {
    let word = |i: usize| words.get(i).copied().unwrap_or(0);
    let (index, shift) = (position / 64, position % 64);
    word(index) >> shift | word(index + 1) << 1 << (63 - shift)
}

/// The number of bits of a public value, without leading zeros.
#[cfg_attr(narrow_words, inline(never))]
#[cfg_attr(not(narrow_words), inline)]
pub(crate) const fn bits_vartime(mut words: &[u64]) -> usize {
    while let [lower @ .., top] = words {
        if *top != 0 {
            return 64 * words.len() - top.leading_zeros() as usize;
        }
        words = lower;
    }
    0
}
