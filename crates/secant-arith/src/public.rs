//! Numbers that anyone may know, and the variable-time arithmetic that only they have.

use core::cmp::Ordering;
use core::ops::Deref;

use crate::Uint;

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
    pub fn from_words(words: &[u64]) -> Self {
        Self(Uint::from_words(words))
    }

    /// From public big-endian bytes with any number of leading zeros, or `None` if the value is too
    /// large.
    pub fn from_be_bytes(bytes: &[u8]) -> Option<Self> {
        Uint::from_be_bytes_checked(bytes).map(Self)
    }

    /// A constant that the source writes in hex.
    pub fn constant(hex: &'static str) -> Self {
        let mut words = [0; Uint::WORDS];
        for (i, end) in (1..=hex.len()).rev().step_by(16).enumerate() {
            let digits = &hex[end.saturating_sub(16)..end];
            words[i] = u64::from_str_radix(digits, 16).expect("a constant is hex digits");
        }
        Self::from_words(&words)
    }

    public_results! {
        with_bit(position: usize) => position;
        wrapping_add(other: &Self) => other;
        wrapping_sub(other: &Self) => other;
        wrapping_mul(other: &Self) => other.words();
        wrapping_mul_small(factor: i64) => factor;
        xor(other: &Self) => other;
        shl(count: usize) => count;
        shr(count: usize) => count;
    }

    /// The magnitude of a two's complement value, and whether it is negative.
    pub fn magnitude_vartime(&self) -> (Self, bool) {
        let is_negative = self.bit_vartime(Uint::BITS - 1);
        (if is_negative { Self::ZERO.wrapping_sub(self) } else { *self }, is_negative)
    }

    /// Whether the bit at `position` is set.
    #[inline]
    pub fn bit_vartime(&self, position: usize) -> bool {
        self.bits_at(position, 1) == 1
    }

    /// The number of bits, without leading zeros.
    pub fn bits_vartime(&self) -> usize {
        let top = self.words().iter().rposition(|&word| word != 0);
        top.map_or(0, |i| 64 * i + 64 - self.words()[i].leading_zeros() as usize)
    }

    /// The exponent of the largest power of two that divides a non-zero value.
    pub fn trailing_zeros_vartime(&self) -> usize {
        (0..Uint::BITS).take_while(|&i| !self.bit_vartime(i)).count()
    }

    /// Whether `self == other`.
    pub fn eq_vartime(&self, other: &Self) -> bool {
        self.words() == other.words()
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

    /// The remainder by a non-zero word.
    pub(crate) fn rem_word_vartime(&self, divisor: u64) -> u64 {
        self.words().iter().rev().fold(0, |remainder, &word| {
            ((u128::from(remainder) << 64 | u128::from(word)) % u128::from(divisor)) as u64
        })
    }
}
