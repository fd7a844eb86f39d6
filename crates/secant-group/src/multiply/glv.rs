//! Multiplication with half the doublings, by a scalar in [two halves](crate::recode::glv).

use secant_arith::Uint;

use super::window::WINDOW;
use super::{Term, interleave};
use crate::law::jacobian::{Affine, Element, Jacobian, PrimeLaw};
use crate::law::{Law, add_complete};
use crate::recode::glv::{BETA, Halves};
use crate::recode::naf;
use crate::recode::odd::Digits;

/// Multipliers that only some curves have. A program without such a curve does not link them.
pub(crate) trait Endomorphism<E>: Send + Sync {
    /// k·P from the odd multiples of P, in constant time.
    fn mul(&self, law: &dyn PrimeLaw<E>, row: &[Affine<E>], k: &Uint) -> Jacobian<E>;

    /// u·P + v·Q for public scalars.
    fn sum_vartime(&self, law: &dyn PrimeLaw<E>, terms: [Term<Affine<E>>; 2]) -> Jacobian<E>;
}

pub(crate) struct Glv<E> {
    beta: E,
    halves: Halves,
}

impl<E> Glv<E> {
    /// For a curve that [`crate::recode::glv::applies_to`]. `element` brings a value into its field.
    pub(crate) fn new(element: impl FnOnce(&Uint) -> E) -> Self {
        Self { beta: element(&BETA), halves: Halves::new() }
    }
}

/// k·P from the odd multiples of P and the digits of both halves. `scale_x` is the endomorphism.
///
/// An addition is exceptional only if some pair made of the sum so far and the digit is in the
/// lattice. Each such pair has an odd half, so it is not zero. Before the last digits it is
/// under 2^125, and the lattice has nothing that short.
pub(super) fn sum<L: Law + ?Sized>(
    law: &L,
    row: &[L::Affine],
    [first, second]: &[impl Digits<Index = L::Index, Mask = L::Mask>; 2],
    scale_x: impl Fn(&L::Affine) -> L::Affine,
) -> L::Point {
    let pick = |(index, is_negative)| law.lookup(row, index, is_negative);
    let terms = |i| [pick(first.get(i)), scale_x(&pick(second.get(i)))];

    let top = terms(first.count() - 1);
    let mut sum = law.lift(&top[0]);
    law.add(&mut sum, &top[1]);
    for i in (0..first.count() - 1).rev() {
        let terms = terms(i);
        law.double(&mut sum, WINDOW);
        for term in &terms {
            if i > 0 { law.add(&mut sum, term) } else { add_complete(law, &mut sum, term) }
        }
    }
    sum
}

impl<E: Element> Endomorphism<E> for Glv<E> {
    fn mul(&self, law: &dyn PrimeLaw<E>, row: &[Affine<E>], k: &Uint) -> Jacobian<E> {
        sum(law, row, &self.halves.odd_digits(k, WINDOW), |p| law.scale_x(p, &self.beta))
    }

    fn sum_vartime(&self, law: &dyn PrimeLaw<E>, terms: [Term<Affine<E>>; 2]) -> Jacobian<E> {
        let [[a, b], [c, d]] =
            terms.map(|(k, row)| self.halves.nafs_vartime(k, naf::width(row.len())));
        let multiple = |half: usize, i: usize| {
            let point = &terms[half / 2].1[i];
            if half.is_multiple_of(2) { *point } else { law.scale_x(point, &self.beta) }
        };
        interleave::sum_vartime(law, &mut [a, b, c, d], multiple, |sum, count| {
            law.double(sum, count)
        })
    }
}
