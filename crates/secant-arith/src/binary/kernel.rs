//! Products of polynomials and their reduction, built from one carry-less word product.
//!
//! A polynomial has `N` words, stored in `L` = ⌈N/2⌉ limbs. Write W for t^64. Every kernel takes
//! any polynomials of `N` words, which may alias, and yields one of `N` words.

use super::arch::Limb;
use crate::MAX_FIELD_BITS;

const MAX_WORDS: usize = MAX_FIELD_BITS / 64;

/// A limb of two words, or the same limb of several polynomials side by side.
pub(super) trait Vector: Copy {
    const ZERO: Self;

    fn broadcast(limb: Limb) -> Self;

    fn xor(self, other: Self) -> Self;

    /// The high word of `self`, then the low word of `next`.
    fn straddle(self, next: Self) -> Self;

    /// Shifts each word by 0 to 64 bits. Both words of `count` hold that number.
    fn shl(self, count: Limb) -> Self;

    fn shr(self, count: Limb) -> Self;
}

/// The carry-less product of two words.
pub(super) trait Clmul: Copy {
    type Vector: Vector;

    /// Word `i mod 2` of `a` times word `j mod 2` of `b`.
    fn clmul(self, a: Self::Vector, i: usize, b: Self::Vector, j: usize) -> Self::Vector;
}

/// Σ `columns[k]`·W^k. Neighbouring columns overlap by a word. Once the loops are unrolled, the
/// columns that a width does not use vanish.
struct Columns<V>([V; 2 * MAX_WORDS + 2]);

impl<V: Vector> Columns<V> {
    const ZERO: Self = Self([V::ZERO; _]);

    #[inline(always)]
    fn add(&mut self, k: usize, term: V) {
        self.0[k] = self.0[k].xor(term);
    }

    /// `c` plus the lowest 2N words of the sum.
    #[inline(always)]
    fn added_to<const N: usize>(&self, mut c: [V; N]) -> [V; N] {
        unroll!(i in 0..N => {
            let below = if i == 0 { V::ZERO } else { self.0[2 * i - 1] };
            c[i] = c[i].xor(self.0[2 * i]).xor(below.straddle(self.0[2 * i + 1]));
        });
        c
    }
}

/// a·b with N(N+1)/2 word products, from aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
/// Weimerskirch and Paar, "Generalizations of the Karatsuba algorithm for efficient
/// implementations".
#[inline(always)]
fn product<const N: usize, const L: usize, V: Vector>(
    backend: impl Clmul<Vector = V>,
    a: &[V; L],
    b: &[V; L],
) -> [V; N] {
    let mut columns = Columns::ZERO;
    // Column k takes each aᵢbᵢ that has a partner k − i: the first k + 1 of them, or the last ones.
    let mut diagonal = V::ZERO;
    unroll!(i in 0..N => {
        diagonal = diagonal.xor(backend.clmul(a[i / 2], i, b[i / 2], i));
        columns.add(i, diagonal);
        columns.add(i + N, diagonal);
        unroll!(j in 0..N => {
            if j < i {
                columns.add(i + j, backend.clmul(word_sum(a, i, j), i, word_sum(b, i, j), i));
            }
        });
    });
    unroll!(i in 0..N => {
        columns.add(i + N, diagonal);
    });
    columns.added_to([V::ZERO; N])
}

/// A limb that holds aᵢ + aⱼ where aᵢ was.
#[inline(always)]
fn word_sum<V: Vector>(a: &[V], i: usize, j: usize) -> V {
    a[i / 2].xor(if i % 2 == j % 2 { a[j / 2] } else { a[j / 2].straddle(a[j / 2]) })
}

/// Reduces modulo F = W^N + tail, with its reciprocal ⌊W^(2N)/F⌋ = W^N + reciprocal_tail.
pub(super) struct Reducer<const N: usize, const L: usize> {
    pub(super) tail: [Limb; L],
    pub(super) reciprocal_tail: [Limb; L],
    pub(super) reduction: Reduction,
}

/// The shape of the two tails, which decides how to multiply by them.
pub(super) enum Reduction {
    /// As for the standard pentanomials.
    OneWord,
    /// Both are t^i + t^j·W, and this holds [[i, 64 − i], [j, 64 − j]]. Shifts do the work.
    Trinomial([[Limb; 2]; 2]),
    TwoWords,
    Dense,
}

impl<const N: usize, const L: usize> Reducer<N, L> {
    #[inline(never)]
    pub(super) fn mul_single(
        &self,
        backend: impl Clmul<Vector = Limb>,
        a: &[Limb; L],
        b: &[Limb; L],
    ) -> [Limb; L] {
        self.mul(backend, a, b)
    }

    #[inline(never)]
    pub(super) fn square_single(
        &self,
        backend: impl Clmul<Vector = Limb>,
        a: &[Limb; L],
        count: usize,
    ) -> [Limb; L] {
        self.square(backend, *a, count)
    }

    /// a·b mod F.
    #[inline(always)]
    pub(super) fn mul<V: Vector>(
        &self,
        backend: impl Clmul<Vector = V>,
        a: &[V; L],
        b: &[V; L],
    ) -> [V; L] {
        self.reduce(backend, product(backend, a, b))
    }

    /// a^(2^count) mod F. Squaring is linear, so it has no cross terms.
    #[inline(always)]
    pub(super) fn square<V: Vector>(
        &self,
        backend: impl Clmul<Vector = V>,
        mut a: [V; L],
        count: usize,
    ) -> [V; L] {
        for _ in 0..count {
            let mut square = [V::ZERO; N];
            unroll!(i in 0..N => {
                square[i] = backend.clmul(a[i / 2], i, a[i / 2], i);
            });
            a = self.reduce(backend, square);
        }
        a
    }

    /// c mod F. Barrett's quotient is exact for polynomials (Dhem, "Efficient modular reduction
    /// algorithm in F_q[x]"): it is the upper half of c + ⌊c/W^N⌋·reciprocal_tail. The remainder is
    /// the lower half of c + quotient·tail. Tails of K words cost K(N + 1) word products.
    #[inline(always)]
    fn reduce<V: Vector>(&self, backend: impl Clmul<Vector = V>, c: [V; N]) -> [V; L] {
        let lower = match &self.reduction {
            Reduction::OneWord => self.by_products::<1, V>(backend, c),
            Reduction::Trinomial(counts) if const { N > 3 } => Self::by_shifts(counts, c),
            Reduction::TwoWords if const { N > 2 } => self.by_products::<2, V>(backend, c),
            _ => self.by_products::<N, V>(backend, c),
        };
        let mut remainder = [V::ZERO; L];
        unroll!(i in 0..L => {
            remainder[i] = lower[i];
        });
        if N % 2 == 1 {
            remainder[L - 1] = V::ZERO.straddle(remainder[L - 1]).straddle(V::ZERO);
        }
        remainder
    }

    #[inline(always)]
    fn by_products<const K: usize, V: Vector>(
        &self,
        backend: impl Clmul<Vector = V>,
        c: [V; N],
    ) -> [V; N] {
        let upper =
            Self::times_tail::<K, V>(backend, &c, &self.reciprocal_tail, N - 1..2 * N).added_to(c);
        Self::times_tail::<K, V>(backend, &upper, &self.tail, 0..N).added_to(c)
    }

    /// The `needed` columns of ⌊a/W^N⌋·tail.
    #[inline(always)]
    fn times_tail<const K: usize, V: Vector>(
        backend: impl Clmul<Vector = V>,
        a: &[V; N],
        tail: &[Limb; L],
        needed: core::ops::Range<usize>,
    ) -> Columns<V> {
        let mut columns = Columns::ZERO;
        unroll!(i in 0..N => {
            unroll!(j in 0..K => {
                if needed.start <= i + j && i + j < needed.end {
                    columns.add(i + j, backend.clmul(a[(N + i) / 2], N + i, V::broadcast(tail[j / 2]), j));
                }
            });
        });
        columns
    }

    #[inline(always)]
    fn by_shifts<V: Vector>(counts: &[[Limb; 2]; 2], c: [V; N]) -> [V; N] {
        let mut quotient = [V::ZERO; L];
        unroll!(i in 0..L => {
            let k = N / 2 + i;
            quotient[i] = if N.is_multiple_of(2) { c[k] } else { c[k].straddle(if k + 1 < N { c[k + 1] } else { V::ZERO }) };
        });
        // Only the two top words reach past W^N, and they add to the two lowest of the quotient.
        let mut overflow = Columns::ZERO;
        Self::add_shifted(&mut overflow, 0, c[N - 1], counts);
        quotient[0] = quotient[0].xor(overflow.added_to([V::ZERO; 2])[1]);
        let mut columns = Columns::ZERO;
        unroll!(i in 0..L => {
            Self::add_shifted(&mut columns, 2 * i, quotient[i], counts);
        });
        columns.added_to(c)
    }

    /// Adds limb·(t^i + t^j·W)·W^k.
    #[inline(always)]
    fn add_shifted<V: Vector>(
        columns: &mut Columns<V>,
        k: usize,
        limb: V,
        [i, j]: &[[Limb; 2]; 2],
    ) {
        columns.add(k, limb.shl(i[0]));
        columns.add(k + 1, limb.shr(i[1]).xor(limb.shl(j[0])));
        columns.add(k + 2, limb.shr(j[1]));
    }
}
