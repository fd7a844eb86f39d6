//! The storage of elements and products: one size for every field, seen as words of any size.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use num_bigint::BigUint;

use super::MAX_BITS;
use super::words::{self, Word};

/// An element of any field. It means something only to the field that made it.
///
/// Equal elements may have different bits: compare with [`Field::equal`](super::Field::equal).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Element(pub(super) [u64; MAX_BITS / 64]);

/// A product that is not yet reduced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide([u64; 2 * MAX_BITS / 64 + 2]);

macro_rules! word_array {
    ($name:ident) => {
        impl $name {
            /// Zero, in every field.
            pub(crate) const ZERO: Self = Self([0; _]);

            /// All the words, with the least significant first.
            #[inline]
            pub(super) fn words<W: Word>(&self) -> &[W] {
                must_cast_slice(&self.0)
            }

            #[inline]
            pub(super) fn words_mut<W: Word>(&mut self) -> &mut [W] {
                must_cast_slice_mut(&mut self.0)
            }

            #[inline]
            pub(super) fn from_words<W: Word>(words: &[W]) -> Self {
                let mut padded = Self::ZERO;
                padded.words_mut()[..words.len()].copy_from_slice(words);
                padded
            }

            pub(super) fn from_number(number: &BigUint) -> Self {
                Self::from_words(&number.to_u64_digits())
            }
        }
    };
}

word_array!(Element);
word_array!(Wide);

impl Element {
    /// The element whose words are those of `value`. Panics unless that is below `size`.
    pub(super) fn below(size: &BigUint, value: &BigUint) -> Self {
        assert!(value < size, "{value:#x} is not in the field");
        Self::from_number(value)
    }

    pub(super) fn to_number(self) -> BigUint {
        BigUint::from_slice(self.words())
    }

    /// Whether the words of an element of this many bits are zero.
    pub(super) fn is_zero(&self, bits: usize) -> bool {
        words::is_zero(&self.0[..bits.div_ceil(64)])
    }

    /// The sum in characteristic 2, for elements of this many bits.
    pub(super) fn xor(mut self, other: &Self, bits: usize) -> Self {
        words::xor(&mut self.0, &other.0[..bits.div_ceil(64)]);
        self
    }
}
