//! A secret scalar in odd digits, so that a multiplier never adds infinity.
//!
//! Joye and Tunstall, "Exponent recoding and regular exponentiation algorithms". For an odd k with
//! |k| ≤ n and a window of w bits, let kᵢ = (k >> wi) | 1. Then kᵢ = 2^w·kᵢ₊₁ + dᵢ, with dᵢ odd and
//! |dᵢ| < 2^w.

use alloc::vec::Vec;

use secant_arith::{Mask, PublicUint, Select, Uint};
use zeroize::Zeroizing;

/// Odd digits, of one scalar or of one for each lane.
pub(crate) trait Digits {
    type Index;
    type Mask;

    /// How many there are, which is public and at least two.
    fn count(&self) -> usize;

    /// (|dᵢ| − 1)/2, which is the digit's place in a row of odd multiples, and whether dᵢ is negative.
    fn get(&self, i: usize) -> (Self::Index, Self::Mask);
}

/// The digits of one scalar. The `window` bits from i·`window` up hold (dᵢ + 2^window − 1)/2.
pub(crate) struct OddDigits {
    pub(crate) bits: Zeroizing<Uint>,
    pub(super) window: usize,
    pub(super) count: usize,
}

impl OddDigits {
    /// The digits of an odd k in two's complement, with |k| < 2^len.
    pub(super) fn of_odd(k: &Uint, len: usize, window: usize) -> Self {
        let count = len.div_ceil(window);
        let bits = k.signed_shr(1).wrapping_add(&Uint::ZERO.with_bit(window * count - 1));
        Self { bits: Zeroizing::new(bits), window, count }
    }

    /// The digits of k or of k − n, whichever is odd, for k < n < 2^len.
    #[inline(never)]
    pub(crate) fn modulo(k: &Uint, n: &PublicUint, len: usize, window: usize) -> Self {
        let odd = Zeroizing::new(Uint::select(k.bit(0), k, &k.wrapping_sub(n)));
        Self::of_odd(&odd, len, window)
    }

    /// The same for each k, at the length of n.
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only lanes use it"))]
    #[inline(never)]
    pub(crate) fn of_all(scalars: &[&Uint], n: &PublicUint, window: usize) -> Vec<Self> {
        scalars.iter().map(|k| Self::modulo(k, n, n.bits_vartime(), window)).collect()
    }
}

impl Digits for OddDigits {
    type Index = u32;
    type Mask = Mask;

    fn count(&self) -> usize {
        self.count
    }

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn get(&self, i: usize) -> (u32, Mask) {
        let bits = self.bits.bits_at(self.window * i, self.window);
        let negative = !Mask::from_low_bit(bits >> (self.window - 1));
        ((bits ^ negative.word()) as u32 & ((1 << (self.window - 1)) - 1), negative)
    }
}
