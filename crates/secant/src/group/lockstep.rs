//! Many points of a prime curve, added side by side in affine coordinates.
//!
//! With its inversion shared, an affine addition costs 5M + S, against 8M + 3S in Jacobian
//! coordinates. A batch makes its multiples of G and its rows of odd multiples this way. Chains of
//! doublings stay in Jacobian coordinates, whose 4M + 4S is about an affine doubling's 5M + 2S.
//! Binary curves would save less, 6M + S against 8M + 2S, and keep their own addition.

use secant_arith::prime::PrimeField;

use super::formulas::{Affine, Elem, Formulas, Projective, Terms, projective_sums};
use super::{Wiped, wiped};

/// With fewer points than this, an inversion for each round costs more than the round saves.
pub(super) const MIN_POINTS: usize = 24;

/// Room for a round of additions, which is wiped once and not after each.
struct Adder<'a, F: PrimeField> {
    field: &'a F,
    slopes: Wiped<F::Elem>,
    scratch: Wiped<F::Elem>,
}

impl<'a, F: PrimeField> Adder<'a, F> {
    fn new(field: &'a F, len: usize) -> Self {
        let [slopes, scratch] = [(); 2].map(|()| wiped((0..len).map(|_| field.zero())));
        Self { field, slopes, scratch }
    }

    /// Adds each Q to its P, for finite P ≠ ±Q.
    fn add_all(&mut self, sums: &mut [Affine<F::Elem>], terms: &[Affine<F::Elem>]) {
        let (f, slopes) = (self.field, &mut self.slopes[..]);
        for ((slope, p), q) in slopes.iter_mut().zip(&*sums).zip(terms) {
            *slope = f.sub(&q.x, &p.x);
        }
        f.invert_all_with(slopes, &mut self.scratch);
        // Separate passes keep neighbouring products independent, so the CPU overlaps them.
        for ((slope, p), q) in slopes.iter_mut().zip(&*sums).zip(terms) {
            *slope = f.mul(slope, &f.sub(&q.y, &p.y));
        }
        for ((p, q), slope) in sums.iter_mut().zip(terms).zip(&*slopes) {
            p.x = f.sub(&f.sub(&f.square(slope), &p.x), &q.x);
        }
        for ((p, q), slope) in sums.iter_mut().zip(terms).zip(&*slopes) {
            p.y = f.sub(&f.mul(slope, &f.sub(&q.x, &p.x)), &q.y);
        }
    }
}

/// `Formulas::odd_multiples` of each point, into consecutive rows of equal length.
pub(super) fn odd_multiples<C: Formulas<Field: PrimeField>>(
    curve: &C,
    points: &[Projective<Elem<C>>],
    rows: &mut [Affine<Elem<C>>],
) {
    let len = rows.len() / points.len();
    if points.len() < MIN_POINTS {
        return points
            .iter()
            .zip(rows.chunks_mut(len))
            .for_each(|(p, row)| curve.odd_multiples(p, row));
    }
    let mut doubles = wiped(points.iter().copied());
    doubles.iter_mut().for_each(|p| curve.double(p, 1));
    let (mut multiples, doubles) = (curve.normalize_all(points), curve.normalize_all(&doubles));
    let mut adder = Adder::new(curve.field(), points.len());
    for i in 0..len {
        if i > 0 {
            adder.add_all(&mut multiples, &doubles);
        }
        rows.chunks_mut(len).zip(multiples.iter()).for_each(|(row, multiple)| row[i] = *multiple);
    }
}

/// `Formulas::sum_all`.
pub(super) fn sum_all<C: Formulas<Field: PrimeField>>(
    curve: &C,
    len: usize,
    count: usize,
    next: Terms<C>,
) -> Wiped<Projective<Elem<C>>> {
    if len < MIN_POINTS {
        return projective_sums(curve, len, count, next);
    }
    let [mut sums, mut terms] = [(); 2].map(|()| wiped((0..len).map(|_| curve.blank())));
    let mut adder = Adder::new(curve.field(), len);
    next(&mut sums);
    for _ in 1..count {
        next(&mut terms);
        adder.add_all(&mut sums, &terms);
    }
    wiped(sums.iter().map(|sum| curve.lift(sum)))
}
