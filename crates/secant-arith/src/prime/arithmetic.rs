//! A prime field from the five operations that its kernels supply.

use super::{PrimeField, invert};
use crate::{Affine, Cpu, Field, MAX_FIELD_BITS, Mask, Uint, scan, words};

/// Arithmetic modulo p on `N` words. Every operation needs and yields values below p.
pub(super) trait Arithmetic<const N: usize>: Send + Sync + 'static {
    /// Whether products are divided by R = 2^(64N). If not, take R to be 1.
    const IS_MONTGOMERY: bool;

    fn backend(&self) -> &'static str;

    /// a·b/R. In Montgomery form, one factor may be any value.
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
    p: Uint,
    cpu: Cpu,
}

impl<A: Arithmetic<N>, const N: usize> Fp<A, N> {
    pub(super) fn new(p: &Uint, arithmetic: A, cpu: Cpu) -> Self {
        let r_bits = if A::IS_MONTGOMERY { 64 * N } else { 0 };
        let times_r = |a| (0..r_bits).fold(a, |a, _| arithmetic.add(&a, &a));
        let r = times_r(Uint::ONE.low_words());
        let r_squared = times_r(r);
        Self { r, r_squared, r_cubed: arithmetic.square(&r_squared), arithmetic, p: *p, cpu }
    }

    /// A product that is never inlined, for conversions.
    #[inline(never)]
    fn rescale(&self, a: &Uint, factor: &[u64; N]) -> [u64; N] {
        self.mul(&a.low_words(), factor)
    }
}

impl<A: Arithmetic<N>, const N: usize> Field for Fp<A, N> {
    type Elem = [u64; N];

    fn backend(&self) -> &'static str {
        self.arithmetic.backend()
    }

    #[inline]
    fn zero(&self) -> [u64; N] {
        [0; N]
    }

    #[inline]
    fn one(&self) -> [u64; N] {
        self.r
    }

    fn element(&self, value: &Uint) -> [u64; N] {
        debug_assert!(value.is_below(&self.p).declassify());
        self.rescale(value, &self.r_squared)
    }

    fn value(&self, a: &[u64; N]) -> Uint {
        self.mul_value(&Uint::ONE, a)
    }

    #[inline]
    fn write_words(&self, a: &[u64; N], out: &mut [u64; MAX_FIELD_BITS / 64]) {
        out.iter_mut().zip(a).for_each(|(out, word)| *out = *word);
    }

    #[inline]
    fn read_words(&self, words: &[u64; MAX_FIELD_BITS / 64]) -> [u64; N] {
        core::array::from_fn(|i| words.get(i).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.add(a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.sub(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.arithmetic.mul(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.arithmetic.square(a)
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        // The inverse of a·R lacks R², and the product takes one more.
        self.rescale(&invert(&Uint::from_words(a), &self.p, self.cpu), &self.r_cubed)
    }

    #[inline]
    fn is_zero(&self, a: &[u64; N]) -> Mask {
        words::is_zero(a)
    }

    #[inline]
    fn lookup(&self, table: &[Affine<[u64; N]>], index: u64) -> Affine<[u64; N]> {
        scan::lookup(self.cpu, table, index)
    }

    fn lookup_all(
        &self,
        table: &[Affine<[u64; N]>],
        indices: &[u32],
        out: &mut [Affine<[u64; N]>],
    ) {
        scan::lookup_all(self.cpu, table, indices, out);
    }
}

impl<A: Arithmetic<N>, const N: usize> PrimeField for Fp<A, N> {
    fn modulus(&self) -> &Uint {
        &self.p
    }

    fn reduce(&self, words: &[u64]) -> [u64; N] {
        // Horner's rule. A digit of N − 1 words is below any p that is not in Montgomery form.
        let digit = |value: &Uint| self.rescale(value, &self.r_squared);
        let base = digit(&Uint::ZERO.with_bit(64 * (N - 1)));
        let digits = words.chunks(N - 1).rev().map(|chunk| digit(&Uint::from_words(chunk)));
        digits.reduce(|high, low| self.add(&self.mul(&high, &base), &low)).unwrap_or(self.zero())
    }

    fn mul_value(&self, a: &Uint, b: &[u64; N]) -> Uint {
        Uint::from_words(&self.rescale(a, b))
    }

    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        self.arithmetic.half(a)
    }
}
