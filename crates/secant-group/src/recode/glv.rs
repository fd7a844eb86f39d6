//! Scalars in two halves on secp256k1, where (x, y) ↦ (βx, y) multiplies by a cube root of unity.
//!
//! Gallant, Lambert and Vanstone, "Faster point multiplication on elliptic curves with efficient
//! endomorphisms".

use secant_arith::{PublicUint, Select, Uint};
use zeroize::Zeroizing;

use super::lattice::{self, Lattice, Vector};
use super::naf::Schedule;
use super::odd::OddDigits;
use crate::Parameters;

const P: &str = "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f";
const N: &str = "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141";
pub(crate) const BETA: &str = "7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee";
/// The lattice has the basis (A, −B) and (A + B, A). Both numbers are odd.
const A: &str = "3086d221a7d46bcde86c90e49284eb15";
const B: &str = "e4437ed6010e88286f547fa90abfe4c3";

/// A split scalar plus both basis vectors is under 1.501·(2A + B) < 2^129 in each half.
const HALF_BITS: usize = 129;

pub(crate) struct Halves {
    basis: [Vector; 2],
    lattice: Lattice,
}

impl Halves {
    /// For secp256k1 under any base point, and the curves isomorphic to it.
    pub(crate) fn of(curve: &Parameters) -> Option<Self> {
        let [p, n, a, b] = [P, N, A, B].map(PublicUint::constant);
        let applies = curve.a.eq_vartime(&PublicUint::ZERO)
            && curve.field.value().eq_vartime(&p)
            && curve.order.eq_vartime(&n);
        applies.then(|| {
            let basis = [[a, b.wrapping_mul_small(-1)], [a.wrapping_add(&b), a]];
            Self { basis, lattice: Lattice::new(basis, &n) }
        })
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

    /// Adds the NAFs of both halves to a schedule, as the terms 2·`term` and 2·`term` + 1.
    pub(crate) fn push_nafs_vartime(
        &self,
        schedule: &mut Schedule,
        term: usize,
        k: &PublicUint,
        width: usize,
    ) {
        for (i, half) in self.lattice.split_public(k).iter().enumerate() {
            schedule.push_naf_vartime(2 * term + i, half, width);
        }
    }
}
