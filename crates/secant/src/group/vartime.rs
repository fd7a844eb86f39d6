//! u·G + v·Q for public scalars, on one chain of doublings.
//!
//! Möller, "Algorithms for multi-exponentiation": each scalar has its own width-w NAF.

use secant_arith::{Field, Mask, Uint};

use super::formulas::{Affine, Elem, Formulas, Projective, Term};
use super::naf::width;
use super::{Wiped, wiped};
use crate::basis::Isomorphism;

/// The multiples of a point that is used often: for a NAF of width 10, or less in a toy group or
/// where that would take over 32 KiB.
pub(super) fn wide_row<C: Formulas>(curve: &C, g: &Projective<Elem<C>>) -> Wiped<Affine<Elem<C>>> {
    let width = (curve.parameters().order.bits_vartime() - 5).clamp(5, 10);
    let len = 1 << (width - 2).min(((32 << 10) / size_of::<Affine<Elem<C>>>()).ilog2() as usize);
    let mut row = wiped((0..len).map(|_| curve.blank()));
    curve.naf_multiples(g, &mut row);
    row
}

/// The digits of several NAFs, to be added up on one chain.
pub(super) struct Schedule {
    /// From the top: a position in 16 bits, the number of a row in 6, and 512 + digit in 10.
    entries: [u32; 2 * (Uint::BITS / 5)],
    len: usize,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self { entries: [0; _], len: 0 }
    }

    pub(super) fn push(&mut self, position: usize, row: usize, digit: i16) {
        self.entries[self.len] = (position << 16 | row << 10) as u32 | (512 + digit) as u32;
        self.len += 1;
    }

    /// `multiple(row, i)` is that row's point times the digit 2i + 1.
    #[inline]
    pub(super) fn sum_vartime<C: Formulas>(
        &mut self,
        curve: &C,
        multiple: impl Fn(usize, usize) -> Affine<Elem<C>>,
    ) -> Projective<Elem<C>> {
        let entries = &mut self.entries[..self.len];
        entries.sort_unstable();
        let mut terms = entries.iter().rev().map(|&entry| {
            let digit = (entry & 1023) as i16 - 512;
            let point =
                multiple((entry >> 10 & 63) as usize, usize::from(digit.unsigned_abs() / 2));
            // A branch on the sign would be mispredicted half the time.
            ((entry >> 16) as usize, curve.negate_if(Mask::from_sign(digit.into()), &point))
        });
        let Some((mut reached, top)) = terms.next() else { return curve.infinity() };
        let mut sum = curve.lift(&top);
        for (position, point) in terms {
            curve.shift(&mut sum, core::mem::replace(&mut reached, position) - position);
            add_vartime(curve, &mut sum, &point);
        }
        curve.shift(&mut sum, reached);
        sum
    }
}

pub(super) fn sum_vartime<C: Formulas>(curve: &C, terms: [Term<C>; 2]) -> Projective<Elem<C>> {
    let mut schedule = Schedule::new();
    for (i, (k, row)) in terms.into_iter().enumerate() {
        curve.naf_vartime(k, width(row), |position, digit| schedule.push(position, i, digit));
    }
    schedule.sum_vartime(curve, |row, i| terms[row].1[i])
}

/// Adds Q to any P. Every exceptional case shows as z = 0.
#[inline]
pub(super) fn add_vartime<C: Formulas>(
    curve: &C,
    p: &mut Projective<Elem<C>>,
    q: &Affine<Elem<C>>,
) {
    // Whether two multiples collide follows from the public scalars and key.
    let is_zero = |a| curve.field().is_zero(a).declassify();
    let before = *p;
    curve.add(p, q);
    if is_zero(&p.z) {
        *p = before;
        curve.add_complete(p, q);
    }
}

/// Whether P is finite and its x is congruent to r modulo n. That is a signature's verdict. With
/// `basis`, x is read in that normal basis.
pub(super) fn has_x_modulo_n_vartime<C: Formulas>(
    curve: &C,
    p: &Projective<Elem<C>>,
    r: &Uint,
    basis: Option<&Isomorphism>,
) -> bool {
    let parameters = curve.parameters();
    let (n, q) = (&parameters.order, parameters.modulus.size());
    if curve.field().is_zero(&p.z).declassify() {
        return false;
    }
    // About h values are congruent to r. Trying a few is cheaper than an inversion.
    if parameters.cofactor.bits_vartime() > 4 {
        let x = curve.coordinates(p).x.declassify();
        return basis
            .map_or(x, |basis| basis.to_normal.apply(&x))
            .div_rem_vartime(n)
            .1
            .eq_vartime(r);
    }
    core::iter::successors(Some(*r), |x| Some(x.wrapping_add(n)))
        .take_while(|x| x.cmp_vartime(&q).is_lt())
        .map(|x| basis.map_or(x, |basis| basis.to_polynomial.apply(&x)))
        .any(|x| curve.has_x(p, &x).declassify())
}
