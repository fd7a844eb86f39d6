//! y² = x³ + ax + b over GF(p), in Jacobian coordinates: x = X/Z², y = Y/Z³.
//!
//! Formulas are named as in Bernstein and Lange's Explicit-Formulas Database.

use alloc::sync::Arc;

use secant_arith::prime::{PrimeField, Visitor};
use secant_arith::{Mask, Select, Uint};

use super::endomorphism::Endomorphism;
use super::formulas::{Affine, Formulas, Projective, Term, Terms};
use super::multiply::{self, WINDOW_ROW};
use super::naf::NARROW_ROW;
use super::{Coordinates, Equation, Group, Parameters, Wiped, lockstep, vartime, wiped};

/// The values of a that have a cheaper doubling.
enum Shape<E> {
    MinusThree,
    Zero,
    General { a_third: E },
}

struct PrimeCurve<F: PrimeField> {
    field: F,
    a: F::Elem,
    b: F::Elem,
    shape: Shape<F::Elem>,
    /// If a = −3w⁴, points are held as (x/w², y/w³), on the isomorphic curve with a = −3.
    model: Option<F::Elem>,
    endomorphism: Option<Endomorphism<F>>,
    parameters: Parameters,
}

impl Visitor for &Parameters {
    type Output = Arc<dyn Group>;

    fn visit<F: PrimeField>(self, field: F) -> Arc<dyn Group> {
        let (a, b) = (field.element(&self.a), field.element(&self.b));
        let (shape, model) = if self.a.eq_vartime(&Uint::ZERO) {
            (Shape::Zero, None)
        } else if self.a.wrapping_add(&Uint::from_word(3)).eq_vartime(field.modulus()) {
            (Shape::MinusThree, None)
        } else {
            let a_third = field.mul(&a, &field.invert(&field.element(&Uint::from_word(3))));
            let model = minus_three_model_vartime(&field, &a_third);
            (if model.is_some() { Shape::MinusThree } else { Shape::General { a_third } }, model)
        };
        let endomorphism = Endomorphism::of(&field, self);
        Arc::new(PrimeCurve { field, a, b, shape, model, endomorphism, parameters: *self })
    }
}

/// A w with a = −3w⁴. Every Brainpool r1 curve has one.
fn minus_three_model_vartime<F: PrimeField>(f: &F, a_third: &F::Elem) -> Option<F::Elem> {
    let sqrt = |a| Some(f.sqrt(&a)).filter(|(_, exists)| exists.declassify()).map(|(root, _)| root);
    // Where just one of two roots is a square, `sqrt` gives that one.
    sqrt(sqrt(f.neg(a_third))?)
}

impl<F: PrimeField> PrimeCurve<F> {
    /// x³ + ax + b.
    fn right_side(&self, x: &F::Elem) -> F::Elem {
        let f = &self.field;
        f.add(&f.mul(&f.add(&f.square(x), &self.a), x), &self.b)
    }

    fn triple(&self, a: &F::Elem) -> F::Elem {
        self.field.add(&self.field.double(a), a)
    }

    /// (x·z², y·z³). 3M + S.
    fn rescale(&self, x: &F::Elem, y: &F::Elem, z: &F::Elem) -> Affine<F::Elem> {
        let f = &self.field;
        let (zz, yz) = (f.square(z), f.mul(y, z));
        Affine { x: f.mul(x, &zz), y: f.mul(&yz, &zz) }
    }

    /// k·P, from the odd multiples of P.
    fn mul_by_row(&self, row: &[Affine<F::Elem>], k: &Uint) -> Projective<F::Elem> {
        match &self.endomorphism {
            Some(endomorphism) => endomorphism.mul(self, row, k),
            None => multiply::variable_base(self, row, k),
        }
    }

    /// Meloni's co-Z addition, "New point addition formulae for ECC applications": 4M + 2S.
    ///
    /// For P and Q with the same z, it sets P to P + Q and rescales Q so that they again share a z.
    /// It returns the factor by which z grew.
    fn add_co_z(&self, p: &mut Affine<F::Elem>, q: &mut Affine<F::Elem>) -> F::Elem {
        let f = &self.field;
        let (h, r) = (f.sub(&p.x, &q.x), f.sub(&p.y, &q.y));
        let (hh, rr) = (f.square(&h), f.square(&r));
        let (u, v) = (f.mul(&p.x, &hh), f.mul(&q.x, &hh));
        let x = f.sub(&f.sub(&rr, &u), &v);
        *q = Affine { x: v, y: f.mul(&q.y, &f.sub(&u, &v)) };
        *p = Affine { x, y: f.sub(&f.mul(&r, &f.sub(&v, &x)), &q.y) };
        h
    }
}

impl<F: PrimeField> Equation for PrimeCurve<F> {
    fn backend(&self) -> &'static str {
        self.field.backend()
    }

    fn is_singular_vartime(&self) -> bool {
        let f = &self.field;
        let four_a_cubed = f.mul(&f.square(&f.double(&self.a)), &self.a);
        let twenty_seven_b_squared = self.triple(&f.square(&self.triple(&self.b)));
        f.is_zero(&f.add(&four_a_cubed, &twenty_seven_b_squared)).declassify()
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        let f = &self.field;
        f.equal(&f.square(&f.element(&p.y)), &self.right_side(&f.element(&p.x)))
    }

    fn compress(&self, p: &Coordinates) -> Uint {
        p.y
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let f = &self.field;
        let (root, exists) = f.sqrt(&self.right_side(&f.element(x)));
        let y = f.value(&Select::select(f.value(&root).bit(0) ^ bit, &f.neg(&root), &root));
        // y = 0 has no odd twin.
        (y, exists & !(y.bit(0) ^ bit))
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        // Jacobian formulas hold on the whole curve. Only the public n steers this loop.
        let (p, n) = (self.normalize(&self.import(p)), &self.parameters.order);
        let mut product = self.infinity();
        for i in (0..n.bits_vartime()).rev() {
            self.double(&mut product, 1);
            if n.bit_vartime(i) {
                self.add_complete(&mut product, &p);
            }
        }
        self.field.is_zero(&product.z)
    }

    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        if self.parameters.cofactor.eq_vartime(&Uint::ONE) {
            Mask::TRUE
        } else {
            self.has_order_n(p)
        }
    }
}

impl<F: PrimeField> Formulas for PrimeCurve<F> {
    type Field = F;

    fn field(&self) -> &F {
        &self.field
    }

    fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    fn import(&self, p: &Coordinates) -> Projective<F::Elem> {
        let f = &self.field;
        let z = Select::select(p.is_infinity, &f.zero(), &self.model.unwrap_or(f.one()));
        Projective { x: f.element(&p.x), y: f.element(&p.y), z }
    }

    fn export(&self, p: &Affine<F::Elem>) -> [Uint; 2] {
        let p = self.model.map_or(*p, |w| self.rescale(&p.x, &p.y, &w));
        [self.field.value(&p.x), self.field.value(&p.y)]
    }

    fn scale(&self, p: &Projective<F::Elem>, z_inverse: &F::Elem) -> Affine<F::Elem> {
        self.rescale(&p.x, &p.y, z_inverse)
    }

    fn has_x(&self, p: &Projective<F::Elem>, x: &Uint) -> Mask {
        let f = &self.field;
        let numerator = self.model.map_or(p.x, |w| self.rescale(&p.x, &p.y, &w).x);
        f.equal(&numerator, &self.rescale(&f.element(x), &p.y, &p.z).x)
    }

    #[inline(always)]
    fn negate(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { x: p.x, y: self.field.neg(&p.y) }
    }

    /// dbl-1998-cmo-2 with z halved, which saves its multiplications by 2, 4 and 8. It costs
    /// 4M + 4S for a = −3 and 3M + 4S for a = 0. Any other a takes 4M + 6S once and then 4M + 4S,
    /// as az⁴ is carried along: Cohen, Miyaji and Ono's modified Jacobian coordinates.
    ///
    /// For a = −3, and in `add`, no product needs the one just before it, so the CPU overlaps them.
    #[inline(never)]
    fn double(&self, p: &mut Projective<F::Elem>, count: usize) {
        let f = &self.field;
        let mut a_zzzz_third = match &self.shape {
            Shape::General { a_third } => f.mul(a_third, &f.square_times(&p.z, 2)),
            Shape::MinusThree | Shape::Zero => f.zero(),
        };
        for remaining in (0..count).rev() {
            // m = (3x² + az⁴)/2, the numerator of the slope.
            let first = f.square(if let Shape::MinusThree = self.shape { &p.z } else { &p.x });
            let yy = f.square(&p.y);
            let third = match &self.shape {
                Shape::MinusThree => f.mul(&f.sub(&p.x, &first), &f.add(&p.x, &first)),
                Shape::Zero => first,
                Shape::General { .. } => f.add(&first, &a_zzzz_third),
            };
            let s = f.mul(&p.x, &yy);
            let m = f.add(&third, &f.half(&third));
            let (z, mm, yyyy) = (f.mul(&p.y, &p.z), f.square(&m), f.square(&yy));
            p.x = f.sub(&f.sub(&mm, &s), &s);
            p.z = z;
            p.y = f.sub(&f.mul(&m, &f.sub(&s, &p.x)), &yyyy);
            if remaining > 0 && matches!(self.shape, Shape::General { .. }) {
                a_zzzz_third = f.mul(&a_zzzz_third, &yyyy);
            }
        }
    }

    /// madd-2004-hmv: 8M + 3S.
    #[inline(never)]
    fn add(&self, p: &mut Projective<F::Elem>, q: &Affine<F::Elem>) {
        let f = &self.field;
        let (zz, yz) = (f.square(&p.z), f.mul(&q.y, &p.z));
        let h = f.sub(&f.mul(&q.x, &zz), &p.x);
        let r = f.sub(&f.mul(&yz, &zz), &p.y);
        let (hh, rr) = (f.square(&h), f.square(&r));
        let (hhh, v) = (f.mul(&h, &hh), f.mul(&p.x, &hh));
        let z = f.mul(&p.z, &h);
        p.x = f.sub(&f.sub(&f.sub(&rr, &hhh), &v), &v);
        let y_hhh = f.mul(&p.y, &hhh);
        p.y = f.sub(&f.mul(&r, &f.sub(&v, &p.x)), &y_hhh);
        p.z = z;
    }

    /// 9M + 3S for each multiple, and one inversion for every 32.
    fn odd_multiples(&self, p: &Projective<F::Elem>, row: &mut [Affine<F::Elem>]) {
        const RUN: usize = 32;
        let f = &self.field;
        let mut twice = *p;
        self.double(&mut twice, 1);
        // Doubling multiplied z by y.
        let (mut multiple, mut z) = (self.rescale(&p.x, &p.y, &p.y), twice.z);
        let mut twice = Affine { x: twice.x, y: twice.y };
        let mut is_first = true;
        for run in row.chunks_mut(RUN) {
            let mut growth = [f.one(); RUN];
            for (slot, growth) in run.iter_mut().zip(&mut growth) {
                if !core::mem::take(&mut is_first) {
                    *growth = self.add_co_z(&mut multiple, &mut twice);
                    z = f.mul(&z, growth);
                }
                *slot = multiple;
            }
            let mut z_inverse = f.invert(&z);
            for (slot, growth) in run.iter_mut().zip(&growth).rev() {
                *slot = self.rescale(&slot.x, &slot.y, &z_inverse);
                z_inverse = f.mul(&z_inverse, growth);
            }
        }
    }

    fn multiply(&self, p: &Coordinates, k: &Uint) -> Projective<F::Elem> {
        self.mul_by_row(&multiply::window_row(self, &self.import(p)), k)
    }

    fn multiply_x_all(&self, pairs: &[(&Coordinates, &Uint)]) -> Wiped<Projective<F::Elem>> {
        let mut rows = wiped((0..pairs.len() * WINDOW_ROW).map(|_| self.blank()));
        lockstep::odd_multiples(self, &wiped(pairs.iter().map(|(p, _)| self.import(p))), &mut rows);
        wiped(rows.chunks(WINDOW_ROW).zip(pairs).map(|(row, (_, k))| self.mul_by_row(row, k)))
    }

    fn sum_all(&self, len: usize, count: usize, next: Terms<Self>) -> Wiped<Projective<F::Elem>> {
        lockstep::sum_all(self, len, count, next)
    }

    fn naf_rows(&self, points: &[Projective<F::Elem>], rows: &mut [Affine<F::Elem>]) {
        lockstep::odd_multiples(self, points, rows);
    }

    /// In lock-step, eight more multiples cost 48 products. They save 11 for each 42 bits of a scalar.
    fn naf_row_len(&self, points: usize) -> usize {
        let pays = points >= lockstep::MIN_POINTS && self.parameters.order.bits_vartime() > 224;
        if pays { 2 * NARROW_ROW } else { NARROW_ROW }
    }

    fn sum_vartime(&self, terms: [Term<Self>; 2]) -> Projective<F::Elem> {
        match &self.endomorphism {
            Some(endomorphism) => endomorphism.sum_vartime(self, terms),
            None => vartime::sum_vartime(self, terms),
        }
    }
}
