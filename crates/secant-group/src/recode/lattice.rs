//! Splits a scalar in two halves, for a group with a fast endomorphism.
//!
//! If the endomorphism multiplies by λ, the pairs (x, y) with x + yλ ≡ 0 (mod n) form a lattice.
//! Subtracting a nearby lattice point from (k, 0) leaves a short pair that still stands for k.

use secant_arith::{PublicUint, Uint};

/// Two integers in two's complement.
pub(super) type Pair = [Uint; 2];

/// The same for a point of the lattice, which is public.
pub(super) type Vector = [PublicUint; 2];

pub(super) fn add([a, b]: &Pair, [c, d]: &Vector) -> Pair {
    [a.wrapping_add(c), b.wrapping_add(d)]
}

/// Guard bits, which keep each rounding error under 2^−10.
const GUARD: usize = 16;

pub(super) struct Lattice {
    /// Each basis vector, signed so that its coefficient is positive, and that coefficient for
    /// k = 2^`scale`.
    basis: [(Vector, PublicUint); 2],
    scale: usize,
    /// Bits at the bottom of k that cannot affect the rounding. Dropping them keeps products in a
    /// `Uint` at any size.
    dropped: usize,
}

impl Lattice {
    /// From a basis whose determinant a₁b₂ − a₂b₁ is n, with entries no larger than about 2√n.
    pub(super) fn new(basis: [Vector; 2], n: &PublicUint) -> Self {
        let (scale, dropped) =
            (n.bits_vartime() + GUARD, (n.bits_vartime() / 2).saturating_sub(GUARD));
        // By Cramer's rule, (k, 0) = (k·b₂/n)·v₁ + (−k·b₁/n)·v₂.
        let numerators = [basis[1][1], basis[0][1].wrapping_neg()];
        let basis = [0, 1].map(|i| {
            let (numerator, is_negative) = numerators[i].magnitude_vartime();
            let vector =
                basis[i].map(|entry| if is_negative { entry.wrapping_neg() } else { entry });
            (vector, numerator.shl(scale - dropped).div_rem_vartime(&n.shr(dropped)).0)
        });
        Self { basis, scale, dropped }
    }

    /// A pair c₁v₁ + c₂v₂ that stands for k, with each |cᵢ| < 0.501. Constant time, for k < n.
    #[inline(never)]
    pub(super) fn split(&self, k: &Uint) -> Pair {
        let (top, shift) = (k.shr(self.dropped), self.scale - self.dropped);
        // The top of k and each coefficient have about half its bits.
        let len = (shift - GUARD).div_ceil(64);
        self.basis.iter().fold([*k, Uint::ZERO], |pair, (vector, coefficient)| {
            let scaled = Uint::wrapping_mul(coefficient, &top.words()[..len]);
            let rounded = scaled.wrapping_add(&Uint::ZERO.with_bit(shift - 1)).shr(shift);
            let times_rounded = |entry: &Uint| entry.wrapping_mul(&rounded.words()[..len]);
            [0, 1].map(|i| pair[i].wrapping_sub(&times_rounded(&vector[i])))
        })
    }

    /// The same for a public k.
    pub(super) fn split_public(&self, k: &PublicUint) -> Vector {
        // The halves follow from k and the lattice.
        self.split(k).map(Uint::declassify)
    }
}
