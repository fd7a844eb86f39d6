//! Halves the doublings on secp256k1, where (x, y) ↦ (βx, y) multiplies by a cube root of unity.
//!
//! Gallant, Lambert and Vanstone, "Faster point multiplication on elliptic curves with efficient
//! endomorphisms".

use secant_arith::{Field, Select, Uint};
use zeroize::Zeroizing;

use super::Parameters;
use super::formulas::{Affine, Formulas, Projective, Term};
use super::lattice::{self, Lattice, Pair};
use super::multiply::{Digits, WINDOW};
use super::naf;
use super::vartime::Schedule;

const P: [u64; 4] = [0xffff_fffe_ffff_fc2f, u64::MAX, u64::MAX, u64::MAX];
const N: [u64; 4] = [0xbfd2_5e8c_d036_4141, 0xbaae_dce6_af48_a03b, u64::MAX - 1, u64::MAX];
const BETA: [u64; 4] =
    [0xc139_6c28_7195_01ee, 0x9cf0_4975_12f5_8995, 0x6e64_479e_ac34_34e9, 0x7ae9_6a2b_657c_0710];
/// The lattice has the basis (A, −B) and (A + B, A). Both numbers are odd.
const A: [u64; 2] = [0xe86c_90e4_9284_eb15, 0x3086_d221_a7d4_6bcd];
const B: [u64; 2] = [0x6f54_7fa9_0abf_e4c3, 0xe443_7ed6_010e_8828];

/// A split scalar plus both basis vectors is under 1.501·(2A + B) < 2^129 in each half.
const HALF_BITS: usize = 129;

pub(super) struct Endomorphism<F: Field> {
    beta: F::Elem,
    basis: [Pair; 2],
    lattice: Lattice,
}

impl<F: Field> Endomorphism<F> {
    /// For secp256k1 under any base point, and the curves isomorphic to it.
    pub(super) fn of(field: &F, curve: &Parameters) -> Option<Self> {
        let [p, n, beta, a, b] = [&P[..], &N, &BETA, &A, &B].map(Uint::from_words);
        let applies = curve.a.eq_vartime(&Uint::ZERO)
            && curve.modulus.value().eq_vartime(&p)
            && curve.order.eq_vartime(&n);
        applies.then(|| {
            let basis = [[a, b.wrapping_mul_small(-1)], [a.wrapping_add(&b), a]];
            Self { beta: field.element(&beta), basis, lattice: Lattice::new(basis, &n) }
        })
    }

    fn apply(&self, field: &F, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { x: field.mul(&p.x, &self.beta), y: p.y }
    }

    /// k·P from the odd multiples of P, in constant time.
    ///
    /// An addition is exceptional only if some pair made of the sum so far and the digit is in the
    /// lattice. Each such pair has an odd half, so it is not zero. Before the last digits it is
    /// under 2^125, and the lattice has nothing that short.
    pub(super) fn mul<C: Formulas<Field = F>>(
        &self,
        curve: &C,
        row: &[Affine<F::Elem>],
        k: &Uint,
    ) -> Projective<F::Elem> {
        let mut halves = Zeroizing::new(self.lattice.split(k));
        // The first vector makes the first half odd. The second leaves it so.
        for (i, vector) in self.basis.iter().enumerate() {
            *halves = Select::select(halves[i].bit(0), &halves, &lattice::add(&halves, vector));
        }
        let [first, second] = halves.each_ref().map(|half| Digits::of_odd(half, HALF_BITS, WINDOW));
        let terms =
            |i| [first.pick(curve, i, row), self.apply(curve.field(), &second.pick(curve, i, row))];

        let top = terms(first.count - 1);
        let mut sum = curve.lift(&top[0]);
        curve.add(&mut sum, &top[1]);
        for i in (0..first.count - 1).rev() {
            let (terms, add) = (terms(i), if i == 0 { C::add_complete } else { C::add });
            curve.double(&mut sum, WINDOW);
            terms.iter().for_each(|term| add(curve, &mut sum, term));
        }
        sum
    }

    pub(super) fn sum_vartime<C: Formulas<Field = F>>(
        &self,
        curve: &C,
        terms: [Term<C>; 2],
    ) -> Projective<F::Elem> {
        let mut schedule = Schedule::new();
        for (i, (k, row)) in terms.into_iter().enumerate() {
            for (j, half) in self.lattice.split(k).iter().enumerate() {
                let emit = |position, digit| schedule.push(position, 2 * i + j, digit);
                naf::naf_vartime(half, naf::width(row), emit);
            }
        }
        schedule.sum_vartime(curve, |half, i| {
            let point = &terms[half / 2].1[i];
            if half.is_multiple_of(2) { *point } else { self.apply(curve.field(), point) }
        })
    }
}
