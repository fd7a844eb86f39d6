//! A prime field from the five operations that its kernels supply.

use core::borrow::{Borrow, BorrowMut};

use super::{PrimeField, SinglePrimeField, invert};
use crate::{Cpu, Field, FieldWords, Mask, PublicUint, SingleField, Uint, scan, words};

/// Arithmetic modulo p on `N` words. Every operation needs and yields values below p, and its
/// operands may alias. [`Fp`] asserts the range of each operand, and so of each result that is used.
pub(super) trait Arithmetic<const N: usize>: Send + Sync + 'static {
    /// Whether products are divided by R = 2^(64N). If not, take R to be 1.
    const IS_MONTGOMERY: bool;

    /// Whether it serves just one p.
    const IS_SPECIAL: bool = true;

    fn backend(&self) -> &'static str;

    /// a·b/R. In Montgomery form, a may be any value.
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    /// a²/R.
    fn square(&self, a: &[u64; N]) -> [u64; N];

    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    fn half(&self, a: &[u64; N]) -> [u64; N];
}

/// Holds a as a·R mod p.
pub(super) struct Fp<A, const N: usize> {
    arithmetic: A,
    r: [u64; N],
    r_squared: [u64; N],
    r_cubed: [u64; N],
    p: [u64; N],
    cpu: Cpu,
}

impl<A: Arithmetic<N>, const N: usize> Fp<A, N> {
    pub(super) fn new(p: &PublicUint, arithmetic: A, cpu: Cpu) -> Self {
        let r_bits = if A::IS_MONTGOMERY { 64 * N } else { 0 };
        let times_r = |a| (0..r_bits).fold(a, |a, _| arithmetic.add(&a, &a));
        let r = times_r(Uint::ONE.low_words());
        let r_squared = times_r(r);
        let r_cubed = arithmetic.square(&r_squared);
        Self { r, r_squared, r_cubed, arithmetic, p: p.low_words(), cpu }
    }

    /// An operand, which debug builds check to be below p.
    #[inline(always)]
    fn reduced<'a>(&self, a: &'a [u64; N]) -> &'a [u64; N] {
        debug_assert!(words::is_below(a, &self.p), "an operand is not below p");
        a
    }

    /// A product that is never inlined, for conversions.
    #[inline(never)]
    fn rescale(&self, a: &[u64; N], factor: &[u64; N]) -> [u64; N] {
        self.arithmetic
            .mul(if A::IS_MONTGOMERY { a } else { self.reduced(a) }, self.reduced(factor))
    }
}

impl<A: Arithmetic<N>, const N: usize> Field for Fp<A, N> {
    type Elem = [u64; N];
    type Mask = Mask;
    type Index = u32;

    #[inline]
    fn zero(&self) -> [u64; N] {
        [0; N]
    }

    #[inline]
    fn one(&self) -> [u64; N] {
        self.r
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.add(self.reduced(a), self.reduced(b))
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.sub(self.reduced(a), self.reduced(b))
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.mul(self.reduced(a), self.reduced(b))
    }

    #[inline(always)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.arithmetic.square(self.reduced(a))
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        // The inverse of a·R lacks R², and the product takes one more.
        self.rescale(&invert(self.reduced(a), &self.p, self.cpu), &self.r_cubed)
    }

    #[inline]
    fn is_zero(&self, a: &[u64; N]) -> Mask {
        words::is_zero(self.reduced(a))
    }

    #[inline]
    fn lookup<T: Borrow<[[u64; N]; 2]>>(&self, table: &[T], index: u32) -> [[u64; N]; 2] {
        scan::lookup(self.cpu, table, index)
    }

    fn lookup_all<T: BorrowMut<[[u64; N]; 2]>>(&self, table: &[T], indices: &[u32], out: &mut [T]) {
        scan::lookup_all(self.cpu, table, indices, out);
    }
}

impl<A: Arithmetic<N>, const N: usize> PrimeField for Fp<A, N> {
    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        self.arithmetic.half(self.reduced(a))
    }
}

impl<A: Arithmetic<N>, const N: usize> SingleField for Fp<A, N> {
    fn backend(&self) -> &'static str {
        self.arithmetic.backend()
    }

    fn element(&self, value: &Uint) -> [u64; N] {
        debug_assert!(words::is_below(value.words(), self.modulus().words()));
        self.rescale(&value.low_words(), &self.r_squared)
    }

    fn value(&self, a: &[u64; N]) -> Uint {
        self.mul_value(&Uint::ONE, a)
    }

    #[inline]
    fn write_words(&self, a: &[u64; N], out: &mut FieldWords) {
        out.iter_mut().zip(a).for_each(|(out, word)| *out = *word);
    }

    #[inline]
    fn read_words(&self, words: &FieldWords) -> [u64; N] {
        core::array::from_fn(|i| words.get(i).copied().unwrap_or(0))
    }
}

impl<A: Arithmetic<N>, const N: usize> SinglePrimeField for Fp<A, N> {
    fn modulus(&self) -> PublicUint {
        PublicUint::from_words(&self.p)
    }

    fn is_special(&self) -> bool {
        A::IS_SPECIAL
    }

    fn reduce(&self, words: &[u64]) -> [u64; N] {
        // Horner's rule. A digit of N − 1 words is below any p that is not in Montgomery form.
        let digit = |value: &Uint| self.rescale(&value.low_words(), &self.r_squared);
        let base = digit(&Uint::ZERO.with_bit(64 * (N - 1)));
        let digits = words.chunks(N - 1).rev().map(|chunk| digit(&Uint::from_words(chunk)));
        let shifted = |high: [u64; N]| self.rescale(&high, &base);
        digits.reduce(|high, low| self.add(&shifted(high), &low)).unwrap_or(self.zero())
    }

    fn add_values(&self, a: &Uint, b: &Uint, subtracts: bool) -> Uint {
        let (a, b) = (&a.low_words(), &b.low_words());
        Uint::from_words(&if subtracts { self.sub(a, b) } else { self.add(a, b) })
    }

    fn mul_value(&self, a: &Uint, b: &[u64; N]) -> Uint {
        Uint::from_words(&self.rescale(&a.low_words(), b))
    }
}
