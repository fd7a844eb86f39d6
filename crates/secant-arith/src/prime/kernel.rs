//! A Montgomery product on a 64-bit CPU: a whole product, and then its reduction.

use super::montgomery::{Modulus, Products};
use crate::words;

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
