//! Reads that touch all of a table, so that a secret picks no address.

#[cfg(x86_64_vectors)]
mod avx2;

use alloc::vec::Vec;
use core::borrow::{Borrow, BorrowMut};

use crate::{Cpu, Mask, PublicUint, Select, Uint};

/// A type that is nothing but 64-bit words.
///
/// # Safety
///
/// It has no padding, and any bits are a valid value.
pub(crate) unsafe trait Words: Select {
    const ZERO: Self;

    /// Adds `other`, by exclusive or, if `mask` is set.
    fn add_if(&mut self, mask: Mask, other: &Self);
}

// SAFETY: an integer is one word.
unsafe impl Words for u64 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn add_if(&mut self, mask: Mask, other: &Self) {
        *self ^= other & mask.word();
    }
}

// SAFETY: an array has no padding between its elements.
unsafe impl<T: Words, const N: usize> Words for [T; N] {
    const ZERO: Self = [T::ZERO; N];

    #[inline(always)]
    fn add_if(&mut self, mask: Mask, other: &Self) {
        for i in 0..N {
            self[i].add_if(mask, &other[i]);
        }
    }
}

/// A row of a matrix, placed so that no vector load of it crosses a cache line.
#[cfg_attr(target_pointer_width = "64", repr(align(32)))]
pub(crate) struct Aligned<T>(pub(crate) T);

impl<T> Borrow<T> for Aligned<T> {
    #[inline(always)]
    fn borrow(&self) -> &T {
        &self.0
    }
}

/// The sum, by exclusive or, of each `rows[i]` for which bit i of `bits` is set.
///
/// With one bit set that is a table lookup, and in general a product by a matrix over GF(2).
#[inline]
pub(crate) fn sum_of_rows<T: Words>(cpu: Cpu, rows: &[impl Borrow<T>], bits: &[u64]) -> T {
    #[cfg(x86_64_vectors)]
    if let Some(sum) = avx2::sum_of_rows(cpu, rows, bits) {
        return sum;
    }
    let (_, mut sum) = (cpu, T::ZERO);
    for (rows, word) in rows.chunks(64).zip(bits) {
        for (i, row) in rows.iter().enumerate() {
            sum.add_if(Mask::from_low_bit(word >> i), row.borrow());
        }
    }
    sum
}

/// A public linear map on vectors of up to 1024 bits, which may be secret.
pub struct BitMatrix {
    /// Entry i of strip s holds words 4s to 4s + 3 of the image of bit i.
    strips: Vec<Vec<Aligned<[u64; 4]>>>,
    cpu: Cpu,
}

impl BitMatrix {
    /// The map that sends bit i to `images[i]`. An image has no more bits than there are images.
    pub fn new(images: &[PublicUint], cpu: Cpu) -> Self {
        let strip =
            |s| images.iter().map(|image| Aligned(image.words().as_chunks().0[s])).collect();
        Self { strips: (0..images.len().div_ceil(256)).map(strip).collect(), cpu }
    }

    /// The image of a vector, in constant time.
    pub fn apply(&self, vector: &Uint) -> Uint {
        let mut image = [0; Uint::WORDS];
        for (strip, words) in self.strips.iter().zip(image.as_chunks_mut().0) {
            *words = sum_of_rows(self.cpu, strip, vector.words());
        }
        Uint::from_words(&image)
    }
}

/// `table[index]`, for at most 64 entries.
#[inline]
pub(crate) fn lookup<T: Words>(cpu: Cpu, table: &[impl Borrow<T>], index: u32) -> T {
    // A failed assertion is a bug, and its verdict no secret.
    let is_inside = || Mask::from_sign(i64::from(index) - table.len() as i64).declassify();
    debug_assert!(table.len() <= 64 && is_inside());
    if cfg!(narrow_words) {
        // There a shift of 64 bits may branch on its count.
        let mut found = T::ZERO;
        for (i, row) in (0u32..).zip(table) {
            found.add_if(Mask::equal(i.into(), index.into()), row.borrow());
        }
        return found;
    }
    sum_of_rows(cpu, table, &[1 << (index % 64)])
}

/// `table[index]` for each index, for at most 32 entries.
pub(crate) fn lookup_all<T: Words, R: BorrowMut<T>>(
    cpu: Cpu,
    table: &[R],
    indices: &[u32],
    out: &mut [R],
) {
    debug_assert!(table.len() <= 32 && indices.len() == out.len());
    #[cfg(x86_64_vectors)]
    let done = avx2::lookup_in_eights(cpu, table, indices, out);
    #[cfg(not(x86_64_vectors))]
    let done = 0;
    for (out, &index) in out.iter_mut().zip(indices).skip(done) {
        *out.borrow_mut() = lookup(cpu, table, index);
    }
}
