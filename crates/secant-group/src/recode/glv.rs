//! Scalars in two halves on secp256k1, where (x, y) ↦ (βx, y) multiplies by a cube root of unity.
//!
//! Gallant, Lambert and Vanstone, "Faster point multiplication on elliptic curves with efficient
//! endomorphisms".

use secant_arith::{PublicUint, Select, Uint};
use zeroize::Zeroizing;

use super::lattice::{self, Lattice, Vector};
use super::naf::Naf;
use super::odd::OddDigits;
use crate::{FieldSpec, Parameters};

const P: PublicUint =
    PublicUint::constant("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
const N: PublicUint =
    PublicUint::constant("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
pub(crate) const BETA: PublicUint =
    PublicUint::constant("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee");
/// The lattice has the basis (A, −B) and (A + B, A). Both numbers are odd.
const A: PublicUint = PublicUint::constant("3086d221a7d46bcde86c90e49284eb15");
const B: PublicUint = PublicUint::constant("e4437ed6010e88286f547fa90abfe4c3");

/// A split scalar plus both basis vectors is under 1.501·(2A + B) < 2^129 in each half.
const HALF_BITS: usize = 129;

pub(crate) struct Halves {
    basis: [Vector; 2],
    lattice: Lattice,
}

/// Whether the curve is secp256k1 or isomorphic to it.
pub(crate) const fn applies_to(curve: &Parameters) -> bool {
    matches!(&curve.field, FieldSpec::Prime(p) if p.eq_vartime(&P))
        && curve.a.eq_vartime(&PublicUint::ZERO)
        && curve.order.eq_vartime(&N)
}

impl Halves {
    pub(crate) fn new() -> Self {
        let basis = [[A, B.wrapping_neg()], [A.wrapping_add(&B), A]];
        Self { basis, lattice: Lattice::new(basis, &N) }
    }

    /// The digits of two odd halves, in constant time.
    pub(crate) fn odd_digits(&self, k: &Uint, window: usize) -> [OddDigits; 2] {
        let mut halves = Zeroizing::new(self.lattice.split(k));
        // The first vector makes the first half odd. The second leaves it so.
        for (i, vector) in self.basis.iter().enumerate() {
            *halves = Select::select(halves[i].bit(0), &halves, &lattice::add(&halves, vector));
        }
        halves.each_ref().map(|half| OddDigits::of_odd(half, HALF_BITS, window))
    }

    /// The NAFs of both halves.
    pub(crate) fn nafs_vartime(&self, k: &PublicUint, width: usize) -> [Naf; 2] {
        self.lattice.split_public(k).each_ref().map(|half| Naf::of_vartime(half, width))
    }
}
