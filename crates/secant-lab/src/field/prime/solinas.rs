//! Solinas's reductions for the NIST primes. BHLM01, Algorithms 7 to 11.
//!
//! As in the paper, a term lists its most significant chunk first. The terms are added column by
//! column, and the carries follow.

use std::array::from_fn;
use std::ops::{Add, Shr};

use super::{Prime, subtract_while_above};
use crate::field::words::{self, Word};
use crate::field::{Element, Wide};

/// Algorithm 7, on 64-bit chunks.
pub(super) fn p192<W: Word>(c: &Wide, p: &Prime<W>) -> Element {
    let [c0, c1, c2, c3, c4, c5] = from_fn(|i| i128::from(c.words::<u64>()[i]));
    let s1 = [c2, c1, c0];
    let s2 = [0, c3, c3];
    let s3 = [c4, c4, 0];
    let s4 = [c5, c5, c5];
    settle::<u64, _, _, 3>(|i| s1[i] + s2[i] + s3[i] + s4[i], p)
}

/// Algorithm 8.
pub(super) fn p224<W: Word>(c: &Wide, p: &Prime<W>) -> Element {
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13] = chunks(c, 0);
    let s1 = [c6, c5, c4, c3, c2, c1, c0];
    let s2 = [c10, c9, c8, c7, 0, 0, 0];
    let s3 = [0, c13, c12, c11, 0, 0, 0];
    let s4 = [c13, c12, c11, c10, c9, c8, c7];
    let s5 = [0, 0, 0, 0, c13, c12, c11];
    settle::<u32, _, _, 7>(|i| s1[i] + s2[i] + s3[i] - s4[i] - s5[i], p)
}

/// Algorithm 9. The paper misprints the last chunk of s8 as c14.
pub(super) fn p256<W: Word>(c: &Wide, p: &Prime<W>) -> Element {
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15] = chunks(c, 0);
    let s1 = [c7, c6, c5, c4, c3, c2, c1, c0];
    let s2 = [c15, c14, c13, c12, c11, 0, 0, 0];
    let s3 = [0, c15, c14, c13, c12, 0, 0, 0];
    let s4 = [c15, c14, 0, 0, 0, c10, c9, c8];
    let s5 = [c8, c13, c15, c14, c13, c11, c10, c9];
    let s6 = [c10, c8, 0, 0, 0, c13, c12, c11];
    let s7 = [c11, c9, 0, 0, c15, c14, c13, c12];
    let s8 = [c12, 0, c10, c9, c8, c15, c14, c13];
    let s9 = [c13, 0, c11, c10, c9, 0, c15, c14];
    let added = |i: usize| s1[i] + 2 * s2[i] + 2 * s3[i] + s4[i] + s5[i];
    settle::<u32, _, _, 8>(|i| added(i) - s6[i] - s7[i] - s8[i] - s9[i], p)
}

/// Algorithm 10.
pub(super) fn p384<W: Word>(c: &Wide, p: &Prime<W>) -> Element {
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11] = chunks(c, 0);
    let [c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23] = chunks(c, 12);
    let s1 = [c11, c10, c9, c8, c7, c6, c5, c4, c3, c2, c1, c0];
    let s2 = [0, 0, 0, 0, 0, c23, c22, c21, 0, 0, 0, 0];
    let s3 = [c23, c22, c21, c20, c19, c18, c17, c16, c15, c14, c13, c12];
    let s4 = [c20, c19, c18, c17, c16, c15, c14, c13, c12, c23, c22, c21];
    let s5 = [c19, c18, c17, c16, c15, c14, c13, c12, c20, 0, c23, 0];
    let s6 = [0, 0, 0, 0, c23, c22, c21, c20, 0, 0, 0, 0];
    let s7 = [0, 0, 0, 0, 0, 0, c23, c22, c21, 0, 0, c20];
    let s8 = [c22, c21, c20, c19, c18, c17, c16, c15, c14, c13, c12, c23];
    let s9 = [0, 0, 0, 0, 0, 0, 0, c23, c22, c21, c20, 0];
    let s10 = [0, 0, 0, 0, 0, 0, 0, c23, c23, 0, 0, 0];
    let added = |i: usize| s1[i] + 2 * s2[i] + s3[i] + s4[i] + s5[i] + s6[i] + s7[i];
    settle::<u32, _, _, 12>(|i| added(i) - s8[i] - s9[i] - s10[i], p)
}

/// Algorithm 11. The paper misprints the place of the split as 512.
pub(super) fn p521<W: Word>(c: &Wide, p: &Prime<W>) -> Element {
    const SPLIT: usize = 521;
    let (c, t) = (c.words::<W>(), SPLIT.div_ceil(W::BITS));
    let (mut high, mut low) = (Element::ZERO, Element::from_words(&c[..t]));
    let (s1, s2) = (&mut high.words_mut()[..t], &mut low.words_mut()[..t]);
    for (i, word) in s1.iter_mut().enumerate() {
        *word = words::word_at(c, SPLIT + i * W::BITS);
    }
    words::keep_bits(s2, SPLIT);
    super::add(s2, s1, p.words());
    low
}

#[inline]
fn chunks<const N: usize>(c: &Wide, first: usize) -> [i64; N] {
    from_fn(|i| c.words::<u32>()[first + i].into())
}

/// The sum of `N` signed columns modulo p. It may be several times p away on either side.
#[inline]
fn settle<Chunk: Word, W: Word, Sum, const N: usize>(
    column: impl Fn(usize) -> Sum,
    p: &Prime<W>,
) -> Element
where
    Sum: Copy + Default + Add<Output = Sum> + Shr<usize, Output = Sum> + Into<i128>,
{
    let (columns, mut sum, mut carry) = (from_fn::<_, N, _>(column), Element::ZERO, Sum::default());
    // In two's complement, with one word more than p has.
    let t = (N * Chunk::BITS).div_ceil(W::BITS);
    let len = ((t + 1) * W::BITS).div_ceil(Chunk::BITS);
    for (i, chunk) in sum.words_mut::<Chunk>()[..len].iter_mut().enumerate() {
        if i < N {
            carry = carry + columns[N - 1 - i];
        }
        *chunk = Chunk::truncate(carry.into() as u64);
        carry = carry >> Chunk::BITS;
    }
    let (r, p) = (&mut sum.words_mut::<W>()[..=t], &p.padded()[..=t]);
    while (r[t] >> (W::BITS - 1)).is_odd() {
        words::add(r, p);
    }
    subtract_while_above(r, p);
    // A chunk that is wider than a word leaves more of the sign than r takes in.
    sum.words_mut::<W>()[t + 1..len * Chunk::BITS / W::BITS].fill(W::ZERO);
    sum
}
