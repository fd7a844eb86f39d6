//! What prime and binary fields have in common.

use core::borrow::{Borrow, BorrowMut};

use zeroize::Zeroize;

use crate::{Logic, MAX_FIELD_BITS, Mask, Select, Uint};

/// A finite field, as point formulas use it. Every operation is constant time in the elements.
///
/// An `Elem` may be several elements side by side, one to a lane. Masks and indices then have as many
/// lanes. A field of one lane is a [`SingleField`].
///
/// An element means something only to the field that made it, and equal elements may have
/// different bits: compare with [`Field::equal`].
pub trait Field: Send + Sync + 'static {
    /// An element, in the field's internal form.
    type Elem: Select<Self::Mask> + Zeroize + Send + Sync + 'static;
    /// A secret boolean for each lane.
    type Mask: Logic;
    /// A secret place in a table for each lane.
    type Index: Copy;

    /// The additive identity.
    fn zero(&self) -> Self::Elem;

    /// The multiplicative identity.
    fn one(&self) -> Self::Elem;

    /// a + b.
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a − b.
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a·b.
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a².
    fn square(&self, a: &Self::Elem) -> Self::Elem;

    /// a^(2^count).
    fn square_times(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        (0..count).fold(*a, |power, _| self.square(&power))
    }

    /// 1/a, or 0 for 0.
    fn invert(&self, a: &Self::Elem) -> Self::Elem;

    /// Inverts non-zero elements with one inversion and three products each: Montgomery's trick.
    /// `scratch` is at least as long as `elements`, and the caller wipes it.
    #[inline(never)]
    fn invert_all(&self, elements: &mut [Self::Elem], scratch: &mut [Self::Elem]) {
        let (earlier, mut product) = (&mut scratch[..elements.len()], self.one());
        for i in 0..elements.len() {
            earlier[i] = product;
            product = self.mul(&product, &elements[i]);
        }
        let mut inverse = self.invert(&product);
        for i in (0..elements.len()).rev() {
            (inverse, elements[i]) =
                (self.mul(&inverse, &elements[i]), self.mul(&inverse, &earlier[i]));
        }
    }

    /// Whether a = 0.
    fn is_zero(&self, a: &Self::Elem) -> Self::Mask;

    /// Whether a = b.
    fn equal(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Mask {
        self.is_zero(&self.sub(a, b))
    }

    /// `table[index]`, reading all of its at most 64 pairs of elements.
    fn lookup<T: Borrow<[Self::Elem; 2]>>(
        &self,
        table: &[T],
        index: Self::Index,
    ) -> [Self::Elem; 2]
    where
        Self: Sized;

    /// [`Field::lookup`] for each index, into `out`. The table has at most 32 entries.
    fn lookup_all<T: BorrowMut<[Self::Elem; 2]>>(
        &self,
        table: &[T],
        indices: &[Self::Index],
        out: &mut [T],
    ) where
        Self: Sized,
    {
        for (out, &index) in out.iter_mut().zip(indices) {
            *out.borrow_mut() = self.lookup(table, index);
        }
    }
}

/// Room for an element of any field, in its internal form.
pub type FieldWords = [u64; MAX_FIELD_BITS / 64];

/// A field of one lane, whose elements convert to and from integers.
pub trait SingleField: Field<Mask = Mask, Index = u32> {
    /// The name of the backend whose kernels multiply in this field.
    fn backend(&self) -> &'static str;

    /// The element with this value, which is below p or of degree below m.
    fn element(&self, value: &Uint) -> Self::Elem;

    /// The canonical value: below p, or of degree below m.
    fn value(&self, a: &Self::Elem) -> Uint;

    /// Writes the internal form over the first words of `out`, for a caller with one element type.
    fn write_words(&self, a: &Self::Elem, out: &mut FieldWords);

    /// The same in new words.
    #[inline(never)]
    fn words(&self, a: &Self::Elem) -> FieldWords {
        let mut words = [0; _];
        self.write_words(a, &mut words);
        words
    }

    /// The element that [`SingleField::write_words`] wrote.
    fn read_words(&self, words: &FieldWords) -> Self::Elem;
}
