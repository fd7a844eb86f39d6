//! Montgomery arithmetic of `N` words with the modulus as data, and its portable kernel.
//!
//! Montgomery, "Modular multiplication without trial division". R is 2^(64N).

use alloc::boxed::Box;

use super::arithmetic::Arithmetic;
use super::invert_word;
use crate::{Mask, PublicUint, Select, words};

pub(super) trait Backend: Copy + Send + Sync + 'static {
    const NAME: &str;
}

/// The quadratic parts of a Montgomery product. Operands may be any `N` words, and may alias.
pub(super) trait Kernel<const N: usize>: Backend {
    /// The low and high halves of a·b.
    fn product(self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2];

    /// The low and high halves of a².
    fn square(self, a: &[u64; N]) -> [[u64; N]; 2];

    /// (a + q·p)/R, for the q below R that makes the division exact. That is at most p.
    fn reduce(self, a: [u64; N], p: &[u64; N], negated_inverse: u64) -> [u64; N];
}

/// An odd p, with what reducing by it needs.
pub(super) struct Modulus<const N: usize> {
    p: [u64; N],
    /// −1/p modulo 2^64.
    negated_inverse: u64,
}

impl<const N: usize> Modulus<N> {
    /// (low + high·R)/R mod p, for high < p. Taking p − high from the reduced low half, which is at
    /// most p, leaves a value from −p to p − 1.
    #[inline(always)]
    fn reduce(&self, kernel: impl Kernel<N>, [low, high]: [[u64; N]; 2]) -> [u64; N] {
        let (negated_high, _) = words::sub(&self.p, &high);
        let reduced_low = kernel.reduce(low, &self.p, self.negated_inverse);
        debug_assert!(words::is_below(&high, &self.p) && !words::is_below(&self.p, &reduced_low));
        self.sub(&reduced_low, &negated_high)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = words::sub(a, b);
        self.add_p_if(Mask::from_low_bit(borrow.into()), &difference).0
    }

    #[inline(always)]
    fn add_p_if(&self, mask: Mask, a: &[u64; N]) -> ([u64; N], u8) {
        words::add(a, &Select::select(mask, &self.p, &[0; N]))
    }
}

/// Whole Montgomery products: by one kernel, or through `dyn` by any.
pub(super) trait Products<const N: usize>: Send + Sync + 'static {
    fn backend(&self) -> &'static str;

    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N];
}

impl<K: Kernel<N>, const N: usize> Products<N> for K {
    fn backend(&self) -> &'static str {
        K::NAME
    }

    #[inline(never)]
    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        modulus.reduce(*self, self.product(a, b))
    }

    #[inline(never)]
    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
        modulus.reduce(*self, Kernel::square(*self, a))
    }
}

/// A kernel as data. It has no size, so the box allocates nothing.
pub(super) struct AnyKernel<const N: usize>(Box<dyn Products<N>>);

impl<const N: usize> AnyKernel<N> {
    /// The CPU's kernel if it has one, and else the portable one.
    pub(super) fn new(native: Option<impl Kernel<N>>) -> Self {
        Self(match native {
            Some(kernel) => Box::new(kernel),
            None => Box::new(Portable),
        })
    }
}

impl<const N: usize> Products<N> for AnyKernel<N> {
    fn backend(&self) -> &'static str {
        self.0.backend()
    }

    #[inline(always)]
    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.0.mul(modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
        self.0.square(modulus, a)
    }
}

pub(super) struct Montgomery<P, const N: usize> {
    products: P,
    modulus: Modulus<N>,
}

impl<P: Products<N>, const N: usize> Montgomery<P, N> {
    pub(super) fn new(p: &PublicUint, products: P) -> Self {
        debug_assert!(p.bit_vartime(0) && (2..=64 * N).contains(&p.bits_vartime()));
        let negated_inverse = invert_word(p.words()[0]).wrapping_neg();
        Self { products, modulus: Modulus { p: p.low_words(), negated_inverse } }
    }
}

impl<P: Products<N>, const N: usize> Arithmetic<N> for Montgomery<P, N> {
    const IS_MONTGOMERY: bool = true;

    fn backend(&self) -> &'static str {
        self.products.backend()
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.products.mul(&self.modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.products.square(&self.modulus, a)
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = words::add(a, b);
        let (reduced, borrow) = words::sub(&sum, &self.modulus.p);
        let (below_p, _) = words::sub_borrow(carry.into(), 0, borrow);
        self.modulus.add_p_if(Mask::from_low_bit(below_p), &reduced).0
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.modulus.sub(a, b)
    }

    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        let (mut even, carry) = self.modulus.add_p_if(Mask::from_low_bit(a[0]), a);
        unroll!(i in 0..N => {
            even[i] = even[i] >> 1 | even.get(i + 1).map_or(carry.into(), |next| *next) << 63;
        });
        even
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Backend for Portable {
    const NAME: &str = "portable";
}

/// Adds `a·b` to `sum`, which is as long as `a`, and returns the word that overflows.
#[inline(always)]
fn add_row<const N: usize>(sum: &mut [u64], a: &[u64], b: u64) -> u64 {
    if N > 9 {
        // So wide a row does not fit the registers, and one pass over it is faster.
        return sum.iter_mut().zip(a).fold(0, |mut carry, (sum, a)| {
            (*sum, carry) = a.carrying_mul_add(b, *sum, carry);
            carry
        });
    }
    // A chain of carries for the low halves and one for the high: two additions for each product.
    let (mut highs, mut carry) = ([0; N], 0);
    for ((sum, a), high) in sum.iter_mut().zip(a).zip(&mut highs) {
        let low;
        (low, *high) = a.carrying_mul(b, 0);
        (*sum, carry) = words::add_carry(*sum, low, carry);
    }
    let (top, _) = words::add_carry(highs[a.len() - 1], 0, carry);
    let mut carry = 0;
    for (sum, high) in sum[1..].iter_mut().zip(highs) {
        (*sum, carry) = words::add_carry(*sum, high, carry);
    }
    words::add_carry(top, 0, carry).0
}

impl<const N: usize> Kernel<N> for Portable {
    #[inline(always)]
    fn product(self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        let mut halves = [[0; N]; 2];
        let sum = halves.as_flattened_mut();
        unroll!(i in 0..N => {
            sum[i + N] = add_row::<N>(&mut sum[i..i + N], a, b[i]);
        });
        halves
    }

    #[inline(always)]
    fn square(self, a: &[u64; N]) -> [[u64; N]; 2] {
        let mut halves = [[0; N]; 2];
        let sum = halves.as_flattened_mut();
        // Each aᵢ·aⱼ with i < j once, then all that doubled while the aᵢ² are added.
        unroll!(i in 0..N - 1 => {
            sum[i + N] = add_row::<N>(&mut sum[2 * i + 1..i + N], &a[i + 1..], a[i]);
        });
        let (mut shifted_out, mut carry) = (0, 0);
        unroll!(i in 0..N => {
            let square: [u64; 2] = a[i].carrying_mul(a[i], 0).into();
            for (word, half) in sum[2 * i..].iter_mut().zip(square) {
                let doubled = *word << 1 | core::mem::replace(&mut shifted_out, *word >> 63);
                (*word, carry) = words::add_carry(doubled, half, carry);
            }
        });
        halves
    }

    #[inline(always)]
    fn reduce(self, a: [u64; N], p: &[u64; N], negated_inverse: u64) -> [u64; N] {
        let mut halves = [a, [0; N]];
        let sum = halves.as_flattened_mut();
        // Each round adds the multiple of p that clears one more word.
        unroll!(i in 0..N => {
            let quotient = sum[i].wrapping_mul(negated_inverse);
            sum[i + N] = add_row::<N>(&mut sum[i..i + N], p, quotient);
        });
        halves[1]
    }
}
