//! The fixed-size integer in which values cross between widths.

use crate::{MAX_FIELD_BITS, Mask, Select, words};

/// An unsigned integer, or a polynomial over GF(2) with t^i in bit i. It may be secret.
///
/// It is one word wider than the largest field, whose polynomial and whose group orders may have
/// 1025 bits. All its methods are constant time: the others belong to [`PublicUint`](crate::PublicUint).
#[derive(Clone, Copy, Default)]
pub struct Uint([u64; Self::WORDS]);

impl Uint {
    /// The width in 64-bit words.
    pub const WORDS: usize = MAX_FIELD_BITS / 64 + 1;
    /// The width in bytes.
    pub const BYTES: usize = 8 * Self::WORDS;
    /// The width in bits.
    pub const BITS: usize = 64 * Self::WORDS;
    /// The number 0.
    pub const ZERO: Self = Self::from_word(0);
    /// The number 1.
    pub const ONE: Self = Self::from_word(1);

    /// A one-word number.
    pub const fn from_word(word: u64) -> Self {
        let mut words = [0; Self::WORDS];
        words[0] = word;
        Self(words)
    }

    /// From at most [`Self::WORDS`] words, least significant first.
    #[inline]
    pub const fn from_words(words: &[u64]) -> Self {
        let mut value = Self::ZERO;
        value.0.split_at_mut(words.len()).0.copy_from_slice(words);
        value
    }

    /// The words, least significant first.
    #[inline]
    pub const fn words(&self) -> &[u64; Self::WORDS] {
        &self.0
    }

    /// The lowest `N` words.
    #[inline]
    pub(crate) fn low_words<const N: usize>(&self) -> [u64; N] {
        core::array::from_fn(|i| self.0[i])
    }

    /// From big-endian bytes, modulo 2^[`Self::BITS`].
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        let mut value = Self::ZERO;
        let (head, whole) = bytes.as_rchunks();
        for (word, chunk) in value.0.iter_mut().zip(whole.iter().rev()) {
            *word = u64::from_be_bytes(*chunk);
        }
        if let Some(top) = value.0.get_mut(whole.len()) {
            *top = head.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        }
        value
    }

    /// From big-endian bytes with any number of leading zeros, or `None` if the value is too large.
    pub fn from_be_bytes_checked(bytes: &[u8]) -> Option<Self> {
        let excess = &bytes[..bytes.len().saturating_sub(Self::BYTES)];
        let fits = Mask::is_zero(excess.iter().fold(0, |any, &byte| any | u64::from(byte)));
        // A value that is too large is refused, so that much about it is public.
        fits.declassify().then(|| Self::from_be_bytes(bytes))
    }

    /// Writes the lowest `out.len()` bytes, big-endian. That is at most [`Self::BYTES`].
    pub fn write_be_bytes(&self, out: &mut [u8]) {
        debug_assert!(out.len() <= Self::BYTES);
        let (head, whole) = out.as_rchunks_mut();
        for (chunk, word) in whole.iter_mut().rev().zip(&self.0) {
            *chunk = word.to_be_bytes();
        }
        let top = self.word_at(64 * whole.len());
        for (i, byte) in head.iter_mut().rev().enumerate() {
            *byte = (top >> (8 * i)) as u8;
        }
    }

    /// The `count` bits from `position` up, for `count` below 64. Bits past the top are zero.
    #[inline]
    pub fn bits_at(&self, position: usize, count: usize) -> u64 {
        self.word_at(position) & ((1 << count) - 1)
    }

    #[inline]
    fn word_at(&self, position: usize) -> u64 {
        words::word_at(&self.0, position)
    }

    /// Whether the bit at `position` is set.
    #[inline]
    pub fn bit(&self, position: usize) -> Mask {
        Mask::from_low_bit(self.word_at(position))
    }

    /// A copy with the bit at `position` set.
    pub const fn with_bit(mut self, position: usize) -> Self {
        self.0[position / 64] |= 1 << (position % 64);
        self
    }

    /// Sets the bit at `position` if `mask` is set.
    pub(crate) fn set_bit_if(&mut self, mask: Mask, position: usize) {
        self.0[position / 64] |= mask.word() & 1 << (position % 64);
    }

    /// Whether the value is 0.
    pub fn is_zero(&self) -> Mask {
        words::is_zero(&self.0)
    }

    /// Whether `self == other`.
    pub fn equals(&self, other: &Self) -> Mask {
        self.xor(other).is_zero()
    }

    /// Whether `self < other`.
    pub fn is_below(&self, other: &Self) -> Mask {
        Mask::from_low_bit(words::sub(&self.0, &other.0).1.into())
    }

    /// The sum modulo 2^[`Self::BITS`].
    pub fn wrapping_add(&self, other: &Self) -> Self {
        Self(words::add(&self.0, &other.0).0)
    }

    /// The difference modulo 2^[`Self::BITS`].
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        Self(words::sub(&self.0, &other.0).0)
    }

    /// The product modulo 2^[`Self::BITS`], with a number given as words from the lowest.
    pub fn wrapping_mul(&self, other: &[u64]) -> Self {
        let mut product = Self::ZERO;
        for (i, &factor) in other.iter().enumerate() {
            let mut carry = 0;
            for (sum, word) in product.0[i..].iter_mut().zip(self.0) {
                (*sum, carry) = words::mul_add(word, factor, *sum, carry);
            }
        }
        product
    }

    /// Whether the value is negative, read as two's complement.
    pub fn is_negative(&self) -> Mask {
        self.bit(Self::BITS - 1)
    }

    /// Shifts a two's complement value right by a public count of 1 to 63, keeping its sign.
    pub fn signed_shr(&self, count: usize) -> Self {
        let sign = self.is_negative().word();
        let word = |i: usize| self.0.get(i).copied().unwrap_or(sign);
        Self(core::array::from_fn(|i| word(i) >> count | word(i + 1) << (64 - count)))
    }

    /// The sum as polynomials.
    pub fn xor(&self, other: &Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }

    /// Shifts left by a public count, dropping what passes the top.
    pub fn shl(&self, count: usize) -> Self {
        Self(core::array::from_fn(|i| match (64 * i).checked_sub(count) {
            Some(position) => self.word_at(position),
            None => self.0[0].unbounded_shl((count - 64 * i) as u32),
        }))
    }

    /// Shifts right by a public count.
    pub fn shr(&self, count: usize) -> Self {
        let (kept, shift) = (&self.0[(count / 64).min(Self::WORDS)..], count % 64);
        let (mut shifted, mut above) = (Self::ZERO, 0);
        for (out, &word) in shifted.0.iter_mut().zip(kept).rev() {
            *out = word >> shift | above << 1 << (63 - shift);
            above = word;
        }
        shifted
    }
}

impl Select for Uint {
    #[inline]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self(Select::select(mask, &if_set.0, &if_clear.0))
    }
}

impl zeroize::Zeroize for Uint {
    #[cfg_attr(narrow_words, inline(never))]
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
