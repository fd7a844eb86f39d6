//! One point of a prime curve, with the independent products of its formulas side by side.
//!
//! A doubling takes three rounds of products, and a mixed addition four. The state holds a point in
//! modified Jacobian coordinates, with the products of its z that the next addition needs. Each factor
//! is a difference of two slots, and a value that must last another round is multiplied by a constant.

use secant_arith::lanes::{Circuit, Round, SLOTS, Slots};
use secant_arith::{FieldWords, Uint};

use super::jacobian::{Affine, AnyField, Element, Jacobian, Shape};
use super::{Chain, Step};
use crate::Shared;

/// The state, where y = Y1 − Y2, Z_SCALED = 2z/3 and W = −az⁴/3.
const X: usize = 0;
const Y1: usize = 1;
const Y2: usize = 2;
const Z_SCALED: usize = 3;
const W: usize = 4;
const ZZ: usize = 5;
const ZZZ: usize = 6;

/// The operands of both formulas start with these.
const ZERO: usize = SLOTS;
const ONE: usize = SLOTS + 1;
const TWO_THIRDS: usize = SLOTS + 2;

const fn slot(place: usize) -> [usize; 2] {
    [place, ZERO]
}

const fn times([a, b]: [usize; 2], [c, d]: [usize; 2]) -> [usize; 4] {
    [a, b, c, d]
}

const fn keep(value: [usize; 2]) -> [usize; 4] {
    times(value, slot(ONE))
}

const IDLE: [usize; 4] = [ZERO; 4];

/// dbl-1998-cmo-2 with z divided by three. With t = x² + az⁴/3:
/// x′ = t² − 8xy²/9, y′ = t(4xy²/3 − t²) − 8y⁴/27, z′ = 2yz/3.
const DOUBLING: [Round; 3] = {
    let [eight_ninths, four_thirds, eight_27ths, sixteen_81sts] = [11, 12, 13, 14];
    let (x, y) = (slot(X), [Y1, Y2]);
    let first = Round::new([
        times(x, x),
        times(y, y),
        times(y, slot(Z_SCALED)),
        times(x, slot(eight_ninths)),
        times(x, slot(four_thirds)),
        keep(slot(W)),
        times(slot(W), slot(sixteen_81sts)),
        IDLE,
    ]);
    let [xx, yy, z, x_small, x_large, w, w_scaled] = [0, 1, 2, 3, 4, 5, 6];
    let second = Round::new([
        times(slot(x_small), slot(yy)),
        times(slot(x_large), slot(yy)),
        times([xx, w], [xx, w]),
        times(slot(yy), slot(yy)),
        keep([xx, w]),
        keep(slot(w_scaled)),
        keep(slot(z)),
        times(slot(z), slot(z)),
    ]);
    let [s_small, s_large, tt, yyyy, t, w_scaled, z, zz] = [0, 1, 2, 3, 4, 5, 6, 7];
    let third = Round::new([
        keep([tt, s_small]),
        times(slot(t), [s_large, tt]),
        times(slot(yyyy), slot(eight_27ths)),
        times(slot(z), slot(TWO_THIRDS)),
        times(slot(w_scaled), slot(yyyy)),
        keep(slot(zz)),
        times(slot(z), slot(zz)),
        IDLE,
    ]);
    [first, second, third]
};

/// The slots of the addition's operands that hold Q.
const Q: [usize; 2] = [3, 4];

/// madd-2004-hmv. With u = x₂z², h = u − x and r = y₂z³ − y:
/// x′ = r² − (u + x)h², y′ = r((u + 2x)h² − r²) − yh³, z′ = zh.
const ADDITION: [Round; 4] = {
    let [qx, qy, three_halves, two, minus_half_a] = [SLOTS + Q[0], SLOTS + Q[1], 13, 14, 15];
    let first = Round::new([
        times(slot(qx), slot(ZZ)),
        times(slot(qy), slot(ZZZ)),
        keep(slot(X)),
        keep([Y1, Y2]),
        times(slot(Z_SCALED), slot(three_halves)),
        keep([ZERO, X]),
        times([ZERO, X], slot(two)),
        times(slot(Z_SCALED), slot(minus_half_a)),
    ]);
    let [u, s, x, y, z, minus_x, minus_two_x, az] = [0, 1, 2, 3, 4, 5, 6, 7];
    let (h, r) = ([u, x], [s, y]);
    let second = Round::new([
        times(h, h),
        times(r, r),
        times(slot(z), h),
        keep(r),
        times(slot(y), h),
        keep([u, minus_x]),
        keep([u, minus_two_x]),
        times(slot(az), h),
    ]);
    let [hh, rr, z, r, yh, u_x, u_two_x, az] = [0, 1, 2, 3, 4, 5, 6, 7];
    let third = Round::new([
        times(slot(u_x), slot(hh)),
        times(slot(u_two_x), slot(hh)),
        times(slot(yh), slot(hh)),
        keep(slot(rr)),
        keep(slot(r)),
        keep(slot(z)),
        times(slot(z), slot(z)),
        times(slot(az), slot(z)),
    ]);
    let [v_small, v_large, yhhh, rr, r, z, zz, azz] = [0, 1, 2, 3, 4, 5, 6, 7];
    let fourth = Round::new([
        keep([rr, v_small]),
        times(slot(r), [v_large, rr]),
        keep(slot(yhhh)),
        times(slot(z), slot(TWO_THIRDS)),
        times(slot(azz), slot(zz)),
        keep(slot(zz)),
        times(slot(z), slot(zz)),
        IDLE,
    ]);
    [first, second, third, fourth]
};

pub(crate) struct JacobianCircuit<E> {
    field: Shared<AnyField<E>>,
    circuit: Shared<dyn Circuit>,
    doubling_operands: Slots,
    /// These two lack a point.
    addition_operands: Slots,
    start: Slots,
    three_halves: E,
}

#[inline(never)]
fn slots_of<E: Element>(f: &AnyField<E>, circuit: &dyn Circuit, elements: &[E]) -> Slots {
    let (mut raw, mut slots) = (Slots::ZERO, Slots::ZERO);
    for (slot, a) in elements.iter().enumerate() {
        circuit.set(&mut raw, slot, &f.words(a));
    }
    circuit.convert(&raw, &mut slots);
    slots
}

impl<E: Element> JacobianCircuit<E> {
    #[cold]
    pub(crate) fn new(
        field: Shared<AnyField<E>>,
        circuit: Shared<dyn Circuit>,
        shape: &Shape<E>,
    ) -> Self {
        let f = &*field;
        let (zero, one, third) = (f.zero(), f.one(), f.invert(&f.element(&Uint::from_word(3))));
        let over_threes =
            |numerator, threes| (0..threes).fold(f.reduce(&[numerator]), |a, _| f.mul(&a, &third));
        let (two_thirds, three_halves) = (over_threes(2, 1), f.half(&f.reduce(&[3])));
        let w = match shape {
            Shape::MinusThree => one,
            Shape::Zero => zero,
            Shape::General { a_third } => f.neg(a_third),
        };
        let slots = |elements: &[E]| slots_of(f, &*circuit, elements);
        let doubling_operands = slots(&[
            zero,
            one,
            two_thirds,
            over_threes(8, 2),
            over_threes(4, 1),
            over_threes(8, 3),
            over_threes(16, 4),
        ]);
        let (two, minus_half_a) = (f.add(&one, &one), f.mul(&w, &three_halves));
        let addition_operands =
            slots(&[zero, one, two_thirds, zero, zero, three_halves, two, minus_half_a]);
        let start = slots(&[zero, zero, zero, two_thirds, w, one, one]);
        Self { field, circuit, doubling_operands, addition_operands, start, three_halves }
    }

    /// Writes the coordinates of a point into two slots from `first` on.
    fn set(&self, raw: &mut Slots, first: usize, p: &Affine<E>) {
        (first..).zip(&p.0).for_each(|(slot, coordinate)| {
            self.circuit.set(raw, slot, &self.field.words(coordinate))
        });
    }
}

impl<E: Element> Chain<Jacobian<E>, Affine<E>> for JacobianCircuit<E> {
    fn sum(
        &self,
        first: &Affine<E>,
        steps: &mut dyn Iterator<Item = Step<Affine<E>>>,
    ) -> Jacobian<E> {
        let (mut state, mut operands) = (self.start, self.addition_operands);
        let (mut raw, mut terms) = (Slots::ZERO, Slots::ZERO);
        self.set(&mut raw, 0, first);
        self.circuit.convert(&raw, &mut terms);
        [X, Y1].into_iter().zip(0..).for_each(|(slot, i)| state.copy_slot(slot, &terms, i));
        loop {
            // One product converts the terms of several steps.
            let (mut plan, mut len) = ([(0, false); SLOTS / 2], 0);
            for Step { doublings, term } in steps.take(plan.len()) {
                term.inspect(|q| self.set(&mut raw, 2 * len, q));
                (plan[len], len) = ((doublings, term.is_some()), len + 1);
            }
            if len == 0 {
                break;
            }
            self.circuit.convert(&raw, &mut terms);
            for (i, &(doublings, adds)) in plan[..len].iter().enumerate() {
                Q.into_iter()
                    .zip(2 * i..)
                    .for_each(|(slot, i)| operands.copy_slot(slot, &terms, i));
                self.circuit.run(&mut state, &self.doubling_operands, &DOUBLING, doublings);
                self.circuit.run(&mut state, &operands, &ADDITION, adds.into());
            }
        }
        let (f, mut words): (_, [FieldWords; SLOTS]) = (&*self.field, [[0; _]; _]);
        self.circuit
            .get(&state, &mut |slot, found| words[slot][..found.len()].copy_from_slice(found));
        let [x, y1, y2, z] = [X, Y1, Y2, Z_SCALED].map(|slot| f.read_words(&words[slot]));
        Jacobian { x, y: f.sub(&y1, &y2), z: f.mul(&z, &self.three_halves) }
    }
}
