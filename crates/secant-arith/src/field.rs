//! What prime and binary fields have in common.

use alloc::vec;

use zeroize::{Zeroize, Zeroizing};

use crate::{Affine, MAX_FIELD_BITS, Mask, Select, Uint};

/// A finite field. Every operation is constant time in the elements.
///
/// An element means something only to the field that made it, and equal elements may have
/// different bits: compare with [`Field::equal`].
pub trait Field: Send + Sync + 'static {
    /// An element, in the field's internal form.
    type Elem: Select + Zeroize + Send + Sync + 'static;

    /// The name of the backend whose kernels multiply in this field.
    fn backend(&self) -> &'static str;

    /// The additive identity.
    fn zero(&self) -> Self::Elem;

    /// The multiplicative identity.
    fn one(&self) -> Self::Elem;

    /// The element with this value, which is below p or of degree below m.
    fn element(&self, value: &Uint) -> Self::Elem;

    /// The canonical value: below p, or of degree below m.
    fn value(&self, a: &Self::Elem) -> Uint;

    /// Writes the internal form over the first words of `out`, for a caller with one element type.
    fn write_words(&self, a: &Self::Elem, out: &mut [u64; MAX_FIELD_BITS / 64]);

    /// The element that [`Field::write_words`] wrote.
    fn read_words(&self, words: &[u64; MAX_FIELD_BITS / 64]) -> Self::Elem;

    /// a + b.
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a − b.
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a·b.
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;

    /// a².
    fn square(&self, a: &Self::Elem) -> Self::Elem;

    /// 1/a, or 0 for 0.
    fn invert(&self, a: &Self::Elem) -> Self::Elem;

    /// Inverts non-zero elements with one inversion and three products each: Montgomery's trick.
    fn invert_all(&self, elements: &mut [Self::Elem]) {
        self.invert_all_with(elements, &mut Zeroizing::new(vec![self.zero(); elements.len()]));
    }

    /// The same in the caller's room, which is as long as `elements` and is left to be wiped.
    fn invert_all_with(&self, elements: &mut [Self::Elem], earlier: &mut [Self::Elem]) {
        let mut product = self.one();
        for (element, earlier) in elements.iter().zip(&mut *earlier) {
            *earlier = product;
            product = self.mul(&product, element);
        }
        let mut inverse = self.invert(&product);
        for (element, earlier) in elements.iter_mut().zip(earlier.iter()).rev() {
            (inverse, *element) = (self.mul(&inverse, element), self.mul(&inverse, earlier));
        }
    }

    /// Whether a = 0.
    fn is_zero(&self, a: &Self::Elem) -> Mask;

    /// `table[index]`, reading all of its at most 64 entries.
    fn lookup(&self, table: &[Affine<Self::Elem>], index: u64) -> Affine<Self::Elem>;

    /// [`Field::lookup`] for each index, into `out`. The table has at most 32 entries.
    fn lookup_all(
        &self,
        table: &[Affine<Self::Elem>],
        indices: &[u32],
        out: &mut [Affine<Self::Elem>],
    );

    /// Whether a = b.
    fn equal(&self, a: &Self::Elem, b: &Self::Elem) -> Mask {
        self.is_zero(&self.sub(a, b))
    }

    /// a^(2^count).
    fn square_times(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        (0..count).fold(*a, |power, _| self.square(&power))
    }
}
