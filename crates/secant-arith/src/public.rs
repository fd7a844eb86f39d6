//! Numbers that anyone may know, and the variable-time arithmetic that only they have.

use core::cmp::Ordering;
use core::ops::Deref;

use crate::{Uint, words};

/// A [`Uint`] that is public: a curve's parameter, a signature, or what was computed from such.
///
/// It passes for a `Uint` anywhere. The way back is [`Uint::declassify`] alone, so a secret cannot
/// reach `_vartime` code by accident.
#[derive(Clone, Copy)]
pub struct PublicUint(Uint);

impl Uint {
    /// Releases a value that might have been secret. Each caller says why it may be public.
    #[inline(always)]
    pub fn declassify(self) -> PublicUint {
        #[cfg(secant_taint)]
        return PublicUint(crate::taint::declassified(self));
        #[cfg(not(secant_taint))]
        PublicUint(self)
    }
}

impl Deref for PublicUint {
    type Target = Uint;

    #[inline(always)]
    fn deref(&self) -> &Uint {
        &self.0
    }
}

/// Repeats methods of `Uint`, whose results are public when their operands are.
macro_rules! public_results {
    ($($method:ident($operand:ident: $type:ty) => $argument:expr;)*) => {$(
        #[doc = concat!("[`Uint::", stringify!($method), "`] on public values.")]
        pub fn $method(&self, $operand: $type) -> Self {
            Self(self.0.$method($argument))
        }
    )*};
}

impl PublicUint {
    /// The number 0.
    pub const ZERO: Self = Self::from_word(0);
    /// The number 1.
    pub const ONE: Self = Self::from_word(1);

    /// A one-word number.
    pub const fn from_word(word: u64) -> Self {
        Self(Uint::from_word(word))
    }

    /// From at most [`Uint::WORDS`] public words, least significant first.
    pub const fn from_words(words: &[u64]) -> Self {
        Self(Uint::from_words(words))
    }

    /// From public big-endian bytes with any number of leading zeros, or `None` if the value is too
    /// large.
    pub fn from_be_bytes(bytes: &[u8]) -> Option<Self> {
        Uint::from_be_bytes_checked(bytes).map(Self)
    }

    /// A constant that the source writes in hex.
    pub const fn constant(hex: &'static str) -> Self {
        let (digits, mut words, mut i) = (hex.as_bytes(), [0; Uint::WORDS], 0);
        while i < digits.len() {
            let digit = (digits[digits.len() - 1 - i] as char).to_digit(16);
            words[i / 16] |= (digit.expect("a constant is hex digits") as u64) << (4 * (i % 16));
            i += 1;
        }
        Self::from_words(&words)
    }

    /// The same value where one that may be secret is wanted. Constants cannot use `Deref`.
    pub const fn as_uint(&self) -> &Uint {
        &self.0
    }

    /// [`Uint::with_bit`] on a public value.
    pub const fn with_bit(&self, position: usize) -> Self {
        Self(self.0.with_bit(position))
    }

    public_results! {
        wrapping_add(other: &Self) => other;
        wrapping_sub(other: &Self) => other;
        wrapping_mul(other: &Self) => other.words();
        xor(other: &Self) => other;
        shl(count: usize) => count;
        shr(count: usize) => count;
    }

    /// The negative modulo 2^[`Uint::BITS`].
    pub fn wrapping_neg(&self) -> Self {
        Self::ZERO.wrapping_sub(self)
    }

    /// The magnitude of a two's complement value, and whether it is negative.
    pub fn magnitude_vartime(&self) -> (Self, bool) {
        let is_negative = self.bit_vartime(Uint::BITS - 1);
        (if is_negative { self.wrapping_neg() } else { *self }, is_negative)
    }

    /// Whether the bit at `position` is set.
    #[inline]
    pub fn bit_vartime(&self, position: usize) -> bool {
        self.bits_at(position, 1) == 1
    }

    /// The number of bits, without leading zeros.
    pub const fn bits_vartime(&self) -> usize {
        words::bits_vartime(self.0.words())
    }

    /// The exponent of the largest power of two that divides a non-zero value.
    pub fn trailing_zeros_vartime(&self) -> usize {
        (0..Uint::BITS).take_while(|&i| !self.bit_vartime(i)).count()
    }

    /// Whether `self == other`.
    pub const fn eq_vartime(&self, other: &Self) -> bool {
        let mut i = 0;
        while i < Uint::WORDS && self.0.words()[i] == other.0.words()[i] {
            i += 1;
        }
        i == Uint::WORDS
    }

    /// Whether the value is this one-word number.
    #[inline]
    pub fn is_vartime(&self, word: u64) -> bool {
        self.words()[0] == word && self.words()[1..].iter().all(|&word| word == 0)
    }

    /// Compares as integers.
    pub fn cmp_vartime(&self, other: &Self) -> Ordering {
        self.words().iter().rev().cmp(other.words().iter().rev())
    }

    /// Quotient and remainder, for a non-zero divisor.
    pub fn div_rem_vartime(&self, divisor: &Self) -> (Self, Self) {
        let (mut quotient, mut remainder) = (Self::ZERO, *self);
        for i in (0..(self.bits_vartime() + 1).saturating_sub(divisor.bits_vartime())).rev() {
            let multiple = divisor.shl(i);
            if remainder.cmp_vartime(&multiple).is_ge() {
                remainder = remainder.wrapping_sub(&multiple);
                quotient = quotient.with_bit(i);
            }
        }
        (quotient, remainder)
    }

    /// The remainder by a number from 1 to 2^24. It needs no 64-bit division.
    pub(crate) fn rem_small_vartime(&self, divisor: u32) -> u32 {
        let digit = |i: usize| self.bits_at(8 * i, 8) as u32;
        (0..Uint::BYTES).rev().fold(0, |remainder, i| (remainder << 8 | digit(i)) % divisor)
    }
}
