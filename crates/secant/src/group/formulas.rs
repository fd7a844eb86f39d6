//! What a family of curves supplies to the multipliers, and what follows from it.

pub(super) use secant_arith::Affine;
use secant_arith::{Field, Mask, Select, Uint};
use zeroize::Zeroize;

use super::naf;
use super::{Coordinates, Equation, Parameters, Wiped, wiped};

/// The field elements of a family.
pub(super) type Elem<C> = <<C as Formulas>::Field as Field>::Elem;

/// A scalar, and the multiples of its point for the digits 1, 3, 5, ….
pub(super) type Term<'a, C> = (&'a Uint, &'a [Affine<Elem<C>>]);

/// Writes one term for each of several sums.
pub(super) type Terms<'a, C> = &'a mut dyn FnMut(&mut [Affine<Elem<C>>]);

/// A point with a denominator. Any triple with z = 0 is the point at infinity.
#[derive(Clone, Copy)]
pub(super) struct Projective<E> {
    pub(super) x: E,
    pub(super) y: E,
    pub(super) z: E,
}

impl<E: Select> Select for Projective<E> {
    #[inline]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self {
            x: E::select(mask, &if_set.x, &if_clear.x),
            y: E::select(mask, &if_set.y, &if_clear.y),
            z: E::select(mask, &if_set.z, &if_clear.z),
        }
    }
}

impl<E: Zeroize> Zeroize for Projective<E> {
    fn zeroize(&mut self) {
        [&mut self.x, &mut self.y, &mut self.z].into_iter().for_each(E::zeroize);
    }
}

/// The group law on the subgroup of order n. It is constant time except where a name says otherwise.
pub(super) trait Formulas: Equation + Sized {
    type Field: Field;

    fn field(&self) -> &Self::Field;

    fn parameters(&self) -> &Parameters;

    /// Converts a point, the one at infinity too.
    fn import(&self, p: &Coordinates) -> Projective<Elem<Self>>;

    /// The standard x and y.
    fn export(&self, p: &Affine<Elem<Self>>) -> [Uint; 2];

    /// Divides out z, given its inverse.
    fn scale(&self, p: &Projective<Elem<Self>>, z_inverse: &Elem<Self>) -> Affine<Elem<Self>>;

    /// Whether the finite point P has this standard x. It needs no inversion.
    fn has_x(&self, p: &Projective<Elem<Self>>, x: &Uint) -> Mask;

    fn negate(&self, p: &Affine<Elem<Self>>) -> Affine<Elem<Self>>;

    /// Multiplies any P by 2^count.
    fn double(&self, p: &mut Projective<Elem<Self>>, count: usize);

    /// Adds Q to P. It is right for a finite P ≠ Q, also when Q = −P. For P = Q it yields
    /// x = z = 0, which no right sum has. For P at infinity it yields z = 0.
    fn add(&self, p: &mut Projective<Elem<Self>>, q: &Affine<Elem<Self>>);

    /// Fills `row` with P, 3P, 5P, …, for a finite P. The last multiplier is below n − 2, so no
    /// addition is exceptional.
    fn odd_multiples(&self, p: &Projective<Elem<Self>>, row: &mut [Affine<Elem<Self>>]);

    /// Multiplies P by a power of the radix of `naf_vartime`. That is 2, unless a family has a
    /// cheaper one and overrides this and the next two.
    fn shift(&self, p: &mut Projective<Elem<Self>>, count: usize) {
        self.double(p, count);
    }

    /// Gives `emit` the position and value of each non-zero digit of a public k.
    fn naf_vartime(&self, k: &Uint, width: usize, emit: impl FnMut(usize, i16)) {
        naf::naf_vartime(k, width, emit);
    }

    /// Fills `row` with P times the digits 1, 3, 5, ….
    fn naf_multiples(&self, p: &Projective<Elem<Self>>, row: &mut [Affine<Elem<Self>>]) {
        self.odd_multiples(p, row);
    }

    /// u·G + v·Q for public scalars, on one chain of shifts.
    fn sum_vartime(&self, terms: [Term<Self>; 2]) -> Projective<Elem<Self>>;

    /// k·P for a finite P.
    fn multiply(&self, p: &Coordinates, k: &Uint) -> Projective<Elem<Self>>;

    /// The same, but only x and z have to be right, and k is not zero.
    fn multiply_x(&self, p: &Coordinates, k: &Uint) -> Projective<Elem<Self>> {
        self.multiply(p, k)
    }

    /// `multiply_x` for each pair. A family that gains by working in lock-step overrides this and the
    /// next.
    fn multiply_x_all(&self, pairs: &[(&Coordinates, &Uint)]) -> Wiped<Projective<Elem<Self>>> {
        wiped(pairs.iter().map(|(p, k)| self.multiply_x(p, k)))
    }

    /// `len` sums of `count` points each. `next` writes the next term of every sum. No addition may be
    /// exceptional, or yield infinity.
    fn sum_all(
        &self,
        len: usize,
        count: usize,
        next: Terms<Self>,
    ) -> Wiped<Projective<Elem<Self>>> {
        projective_sums(self, len, count, next)
    }

    /// `naf_multiples` of each point, into consecutive rows of equal length.
    fn naf_rows(&self, points: &[Projective<Elem<Self>>], rows: &mut [Affine<Elem<Self>>]);

    /// The length of row that suits so many points.
    fn naf_row_len(&self, _points: usize) -> usize {
        naf::NARROW_ROW
    }

    fn infinity(&self) -> Projective<Elem<Self>> {
        let f = self.field();
        Projective { x: f.one(), y: f.one(), z: f.zero() }
    }

    #[inline(always)]
    fn negate_if(&self, mask: Mask, p: &Affine<Elem<Self>>) -> Affine<Elem<Self>> {
        Affine { x: p.x, y: Select::select(mask, &self.negate(p).y, &p.y) }
    }

    fn lift(&self, p: &Affine<Elem<Self>>) -> Projective<Elem<Self>> {
        Projective { x: p.x, y: p.y, z: self.field().one() }
    }

    /// Divides out z, with one inversion. The inverse of 0 is 0, so infinity comes out as (0, 0).
    fn normalize(&self, p: &Projective<Elem<Self>>) -> Affine<Elem<Self>> {
        self.scale(p, &self.field().invert(&p.z))
    }

    /// The same for many finite points, with one inversion for all.
    fn normalize_all(&self, points: &[Projective<Elem<Self>>]) -> Wiped<Affine<Elem<Self>>> {
        let mut inverses = wiped(points.iter().map(|p| p.z));
        self.field().invert_all(&mut inverses);
        wiped(points.iter().zip(inverses.iter()).map(|(p, z_inverse)| self.scale(p, z_inverse)))
    }

    /// Converts back.
    fn coordinates(&self, p: &Projective<Elem<Self>>) -> Coordinates {
        let [x, y] = self.export(&self.normalize(p));
        Coordinates { x, y, is_infinity: self.field().is_zero(&p.z) }
    }

    /// Adds Q to any P, at the price of an addition and a doubling.
    fn add_complete(&self, p: &mut Projective<Elem<Self>>, q: &Affine<Elem<Self>>) {
        let f = self.field();
        let (mut sum, mut twice) = (*p, *p);
        self.add(&mut sum, q);
        self.double(&mut twice, 1);
        let sum = Select::select(f.is_zero(&sum.x) & f.is_zero(&sum.z), &twice, &sum);
        *p = Select::select(f.is_zero(&p.z), &self.lift(q), &sum);
    }

    /// A value to fill tables with before they are computed.
    fn blank(&self) -> Affine<Elem<Self>> {
        Affine { x: self.field().zero(), y: self.field().zero() }
    }
}

/// `Formulas::sum_all` by the family's own addition.
pub(super) fn projective_sums<C: Formulas>(
    curve: &C,
    len: usize,
    count: usize,
    next: Terms<C>,
) -> Wiped<Projective<Elem<C>>> {
    let mut terms = wiped((0..len).map(|_| curve.blank()));
    next(&mut terms);
    let mut sums = wiped(terms.iter().map(|term| curve.lift(term)));
    for _ in 1..count {
        next(&mut terms);
        sums.iter_mut().zip(terms.iter()).for_each(|(sum, term)| curve.add(sum, term));
    }
    sums
}
