//! y² + xy = x³ + ax² + b over GF(2^m), in λ-coordinates: x = X/Z and λ = x + y/x = Y/Z.
//!
//! Oliveira, López, Aranha and Rodríguez-Henríquez, "Two is the fastest prime: lambda coordinates
//! for binary elliptic curves". They cannot hold the point with x = 0, but that has order 2 and so
//! is outside the subgroup.

use alloc::sync::Arc;
use core::slice;

use secant_arith::binary::{BinaryField, Visitor};
use secant_arith::{Mask, Select, Uint};

use super::formulas::{Affine, Formulas, Projective, Term};
use super::koblitz::{self, Koblitz};
use super::{Coordinates, Equation, Group, Parameters, lambda, multiply, naf, vartime};

struct BinaryCurve<F: BinaryField> {
    field: F,
    a: F::Elem,
    b: F::Elem,
    root_b: F::Elem,
    /// Points are held as (x, y + shear·x), on the isomorphic curve with a + shear² + shear for a.
    shear: F::Elem,
    sheared_a: Coefficient,
    koblitz: Option<Koblitz>,
    parameters: Parameters,
}

/// A shear makes a 0 or 1, unless m is even and Tr(a) = 1. Then a stays as it is.
enum Coefficient {
    Zero,
    One,
    Unchanged,
}

impl Visitor for &Parameters {
    type Output = Arc<dyn Group>;

    fn visit<F: BinaryField>(self, field: F) -> Arc<dyn Group> {
        let f = &field;
        let (a, b) = (f.element(&self.a), f.element(&self.b));
        let (shear, sheared_a) = if !f.trace(&a).declassify() {
            (f.solve_quadratic(&a).0, Coefficient::Zero)
        } else if f.degree() % 2 == 1 {
            (f.solve_quadratic(&f.add(&a, &f.one())).0, Coefficient::One)
        } else {
            (f.zero(), Coefficient::Unchanged)
        };
        let (root_b, koblitz) = (f.sqrt(&b), Koblitz::of(self));
        Arc::new(BinaryCurve { field, a, b, root_b, shear, sheared_a, koblitz, parameters: *self })
    }
}

impl<F: BinaryField> BinaryCurve<F> {
    /// [X, Z] of k·P, for k ≤ n and any P on the curve whose x is not 0. Z = 0 is infinity.
    ///
    /// López and Dahab, "Fast multiplication on elliptic curves over GF(2^m) without
    /// precomputation". 6M + 4S for each bit, all in pairs, with no exceptional case.
    fn ladder(&self, x: &F::Elem, k: &Uint) -> [F::Elem; 2] {
        let f = &self.field;
        // These are j·P and (j + 1)·P for the bits j read so far, swapped if j is odd.
        let ([mut x_doubled, mut z_doubled], [mut x_sum, mut z_sum]) =
            ([f.one(), f.zero()], [*x, f.one()]);
        let mut previous = Mask::FALSE;
        for i in (0..self.parameters.order.bits_vartime()).rev() {
            let [u, v] = f.mul_pair([&x_doubled, &z_sum], [&x_sum, &z_doubled]);
            // The sum is symmetric, so only the operand of the doubling has to be chosen.
            let swap = k.bit(i) ^ core::mem::replace(&mut previous, k.bit(i));
            let (x0, z0) = (
                Select::select(swap, &x_sum, &x_doubled),
                Select::select(swap, &z_sum, &z_doubled),
            );
            let [xx, zz] = f.square_pair([&x0, &z0], 1);
            let [uv, root_b_zz] = f.mul_pair([&u, &v], [&self.root_b, &zz]);
            [z_sum, x_doubled] = f.square_pair([&f.add(&u, &v), &f.add(&xx, &root_b_zz)], 1);
            [x_sum, z_doubled] = f.mul_pair([x, &z_sum], [&xx, &zz]);
            x_sum = f.add(&x_sum, &uv);
        }
        Select::select(previous, &[x_sum, z_sum], &[x_doubled, z_doubled])
    }

    /// `Formulas::odd_multiples` of each point, into consecutive rows of equal length.
    fn odd_rows(&self, points: &[Projective<F::Elem>], rows: &mut [Affine<F::Elem>]) {
        let (mut multiple, mut twice) = (self.infinity(), self.infinity());
        lambda::fill_rows(&self.field, points, rows, |p, i| {
            if i == 0 {
                (multiple, twice) = (*p, *p);
                self.double(&mut twice, 1);
            } else {
                lambda::add_projective(&self.field, &mut multiple, &twice);
            }
            multiple
        });
    }
}

impl<F: BinaryField> Equation for BinaryCurve<F> {
    fn backend(&self) -> &'static str {
        self.field.backend()
    }

    fn is_singular_vartime(&self) -> bool {
        self.parameters.b.eq_vartime(&Uint::ZERO)
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        let f = &self.field;
        let (x, y) = (f.element(&p.x), f.element(&p.y));
        let right_side = f.add(&f.mul(&f.square(&x), &f.add(&x, &self.a)), &self.b);
        f.equal(&f.mul(&y, &f.add(&y, &x)), &right_side)
    }

    fn compress(&self, p: &Coordinates) -> Uint {
        let f = &self.field;
        f.value(&f.mul(&f.element(&p.y), &f.invert(&f.element(&p.x))))
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let f = &self.field;
        let x = f.element(x);
        // z = y/x satisfies z² + z = x + a + b/x².
        let c = f.add(&f.add(&x, &self.a), &f.mul(&self.b, &f.square(&f.invert(&x))));
        let (z, exists) = f.solve_quadratic(&c);
        let z = Select::select(f.value(&z).bit(0) ^ bit, &f.add(&z, &f.one()), &z);
        let at_zero = f.is_zero(&x);
        let y = Select::select(at_zero, &self.root_b, &f.mul(&x, &z));
        (f.value(&y), exists | at_zero)
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        let [_, z] = self.ladder(&self.field.element(&p.x), &self.parameters.order);
        self.field.is_zero(&z) & !p.x.is_zero()
    }

    /// The curve's 2-part is cyclic, so under a cofactor of 2 or 4 the subgroup is the points that
    /// can be halved once or twice. P can be halved when Tr(x) = Tr(a): Knudsen, "Elliptic scalar
    /// multiplication using point halving".
    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        let f = &self.field;
        let x = f.element(&p.x);
        let x_plus_a = f.add(&x, &self.a);
        let has_cofactor = |h| self.parameters.cofactor.eq_vartime(&Uint::from_word(h));
        if has_cofactor(2) {
            !f.trace(&x_plus_a)
        } else if has_cofactor(4) {
            // Here Tr(a) = 0, and the two halves of P have x² = y + λx, for λ² + λ = x + a.
            let (lambda, has_half) = f.solve_quadratic(&x_plus_a);
            has_half & !f.trace(&f.add(&f.element(&p.y), &f.mul(&lambda, &x)))
        } else {
            self.has_order_n(p)
        }
    }
}

impl<F: BinaryField> Formulas for BinaryCurve<F> {
    type Field = F;

    fn field(&self) -> &F {
        &self.field
    }

    fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    fn import(&self, p: &Coordinates) -> Projective<F::Elem> {
        // Taking x as the denominator saves the inversion, and sends (0, 0) to infinity.
        let f = &self.field;
        let z = f.element(&p.x);
        let x = f.square(&z);
        let y = f.add(&f.element(&p.y), &f.mul(&self.shear, &z));
        Projective { x, y: f.add(&x, &y), z }
    }

    fn export(&self, p: &Affine<F::Elem>) -> [Uint; 2] {
        let f = &self.field;
        [f.value(&p.x), f.value(&f.mul(&p.x, &f.add(&f.add(&p.y, &p.x), &self.shear)))]
    }

    fn scale(&self, p: &Projective<F::Elem>, z_inverse: &F::Elem) -> Affine<F::Elem> {
        let [x, y] = self.field.mul_pair([&p.x, z_inverse], [&p.y, z_inverse]);
        Affine { x, y }
    }

    fn has_x(&self, p: &Projective<F::Elem>, x: &Uint) -> Mask {
        let f = &self.field;
        f.equal(&p.x, &f.mul(&f.element(x), &p.z))
    }

    #[inline]
    fn negate(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { x: p.x, y: self.field.add(&p.y, &self.field.one()) }
    }

    /// 4M + 4S.
    fn double(&self, p: &mut Projective<F::Elem>, count: usize) {
        let f = &self.field;
        for _ in 0..count {
            let [yz, xz] = f.mul_pair([&p.y, &p.z], [&p.x, &p.z]);
            let [yy, zz] = f.square_pair([&p.y, &p.z], 1);
            let a_zz = match self.sheared_a {
                Coefficient::Zero => f.zero(),
                Coefficient::One => zz,
                Coefficient::Unchanged => f.mul(&self.a, &zz),
            };
            let t = f.add(&f.add(&yy, &yz), &a_zz);
            let [z, t_yz] = f.mul_pair([&t, &zz], [&t, &yz]);
            let [x, xz_squared] = f.square_pair([&t, &xz], 1);
            *p = Projective { x, y: f.add(&f.add(&xz_squared, &x), &f.add(&t_yz, &z)), z };
        }
    }

    /// 8M + 2S. It also fails where P + Q has order 2, which no sum in the subgroup has.
    fn add(&self, p: &mut Projective<F::Elem>, q: &Affine<F::Elem>) {
        let f = &self.field;
        let [u2, s2] = f.mul_pair([&q.x, &p.z], [&q.y, &p.z]);
        let (u1, a) = (p.x, f.add(&p.y, &s2));
        lambda::add_scaled(f, p, [&u1, &u2, &a], |ab| ab);
    }

    fn odd_multiples(&self, p: &Projective<F::Elem>, row: &mut [Affine<F::Elem>]) {
        self.odd_rows(slice::from_ref(p), row);
    }

    fn sum_vartime(&self, terms: [Term<Self>; 2]) -> Projective<F::Elem> {
        vartime::sum_vartime(self, terms)
    }

    fn multiply(&self, p: &Coordinates, k: &Uint) -> Projective<F::Elem> {
        match &self.koblitz {
            Some(koblitz) => koblitz.mul(self, &self.import(p), k),
            None => multiply::variable_base(self, &multiply::window_row(self, &self.import(p)), k),
        }
    }

    fn multiply_x(&self, p: &Coordinates, k: &Uint) -> Projective<F::Elem> {
        if self.koblitz.is_some() {
            return self.multiply(p, k);
        }
        let [x, z] = self.ladder(&self.field.element(&p.x), k);
        Projective { x, y: self.field.zero(), z }
    }

    fn naf_multiples(&self, p: &Projective<F::Elem>, row: &mut [Affine<F::Elem>]) {
        self.naf_rows(slice::from_ref(p), row);
    }

    fn naf_rows(&self, points: &[Projective<F::Elem>], rows: &mut [Affine<F::Elem>]) {
        match &self.koblitz {
            Some(koblitz) => koblitz.digit_rows(self, points, rows),
            None => self.odd_rows(points, rows),
        }
    }

    fn shift(&self, p: &mut Projective<F::Elem>, count: usize) {
        match self.koblitz {
            Some(_) => koblitz::frobenius(&self.field, p, count),
            None => self.double(p, count),
        }
    }

    fn naf_vartime(&self, k: &Uint, width: usize, emit: impl FnMut(usize, i16)) {
        match &self.koblitz {
            Some(koblitz) => koblitz.ring.naf_vartime(k, width, emit),
            None => naf::naf_vartime(k, width, emit),
        }
    }
}
