//! Montgomery arithmetic of `N` words with the modulus as data.
//!
//! Montgomery, "Modular multiplication without trial division". R is 2^(64N).

use super::arithmetic::Arithmetic;
use super::invert_word;
use crate::{Mask, PublicUint, words};

/// An odd p, with what reducing by it needs.
pub(super) struct Modulus<const N: usize> {
    pub(super) p: [u64; N],
    /// −1/p modulo 2^64.
    pub(super) negated_inverse: u64,
}

impl<const N: usize> Modulus<N> {
    #[inline(always)]
    pub(super) fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = words::sub(a, b);
        self.add_p_if(Mask::from_low_bit(borrow.into()), &difference).0
    }

    /// (a + carry·R) mod p, for a value below 2p.
    #[inline(always)]
    pub(super) fn reduce_once(&self, a: &[u64; N], carry: u8) -> [u64; N] {
        let (reduced, borrow) = words::sub(a, &self.p);
        let (below_p, _) = words::sub_borrow(carry.into(), 0, borrow);
        self.add_p_if(Mask::from_low_bit(below_p), &reduced).0
    }

    #[inline(always)]
    fn add_p_if(&self, mask: Mask, a: &[u64; N]) -> ([u64; N], u8) {
        words::add(a, &words::masked(mask, &self.p))
    }
}

/// Whole Montgomery products: by one kernel, or through `dyn` by any.
pub(super) trait Products<const N: usize>: Send + Sync + 'static {
    fn backend(&self) -> &'static str;

    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N];

    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N];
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

/// With 32-bit words a sum is far longer than a call, and a device has little flash.
impl<P: Products<N>, const N: usize> Arithmetic<N> for Montgomery<P, N> {
    const IS_MONTGOMERY: bool = true;
    const IS_SPECIAL: bool = false;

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

    #[cfg_attr(narrow_words, inline(never))]
    #[cfg_attr(not(narrow_words), inline(always))]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = words::add(a, b);
        self.modulus.reduce_once(&sum, carry)
    }

    #[cfg_attr(narrow_words, inline(never))]
    #[cfg_attr(not(narrow_words), inline(always))]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.modulus.sub(a, b)
    }

    #[cfg_attr(narrow_words, inline(never))]
    #[cfg_attr(not(narrow_words), inline(always))]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        let (mut even, carry) = self.modulus.add_p_if(Mask::from_low_bit(a[0]), a);
        unroll!(i in 0..N => {
            even[i] = even[i] >> 1 | even.get(i + 1).map_or(carry.into(), |next| *next) << 63;
        });
        even
    }
}

/// The backend that every CPU has.
#[derive(Clone, Copy)]
pub(super) struct Portable;
