//! Puts any family's formulas behind [`Group`] and [`BasePoint`].

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use secant_arith::{Select, Uint};
use zeroize::Zeroizing;

use super::comb::Comb;
use super::formulas::{Affine, Elem, Formulas};
use super::lazy::Lazy;
use super::multiply::FixedBase;
use super::naf::NARROW_ROW;
use super::vartime;
use super::{BasePoint, Coordinates, Equation, Group, PreparedPoint, Wiped, wiped};
use crate::basis::Isomorphism;

impl<C: Formulas> Group for C {
    fn equation(&self) -> &dyn Equation {
        self
    }

    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates {
        let mut sum = self.import(p);
        self.add_complete(&mut sum, &self.normalize(&self.import(q)));
        Coordinates::select(q.is_infinity, p, &self.coordinates(&sum))
    }

    fn negate(&self, p: &Coordinates) -> Coordinates {
        let parameters = self.parameters();
        let y = if parameters.modulus.is_binary() {
            p.y.xor(&p.x)
        } else {
            // Only infinity has y = 0 in a group of odd order.
            Uint::select(p.is_infinity, &p.y, &parameters.modulus.value().wrapping_sub(&p.y))
        };
        Coordinates { y, ..*p }
    }

    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates {
        let product = self.coordinates(&self.multiply(p, k));
        Coordinates::select(p.is_infinity, p, &product)
    }

    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint {
        self.coordinates(&self.multiply_x(p, k)).x
    }

    fn mul_x_all(&self, pairs: &[(&Coordinates, &Uint)]) -> Wiped<Uint> {
        let products = self.normalize_all(&self.multiply_x_all(pairs));
        wiped(products.iter().map(|product| self.export(product)[0]))
    }

    fn base_point(
        self: Arc<Self>,
        g: &Coordinates,
        basis: Option<Arc<Isomorphism>>,
    ) -> Box<dyn BasePoint> {
        let g = Zeroizing::new(*g);
        Box::new(Generator { curve: self, g, basis, fixed_base: Lazy::new(), wide: Lazy::new() })
    }
}

struct Generator<C: Formulas> {
    curve: Arc<C>,
    g: Zeroizing<Coordinates>,
    basis: Option<Arc<Isomorphism>>,
    fixed_base: Lazy<FixedBase<C>>,
    wide: Lazy<Wiped<Affine<Elem<C>>>>,
}

impl<C: Formulas> Generator<C> {
    fn fixed_base(&self, uses: usize) -> Option<&FixedBase<C>> {
        self.fixed_base.get(uses, || FixedBase::new(&self.curve, &self.curve.import(&self.g)))
    }

    fn narrow_row(&self, p: &Coordinates) -> [Affine<Elem<C>>; NARROW_ROW] {
        let mut row = [self.curve.blank(); _];
        self.curve.naf_multiples(&self.curve.import(p), &mut row);
        row
    }

    /// Whether u·G + v·Q has an x congruent to r, given the multiples of Q.
    fn check_vartime(&self, [u, v, r]: [&Uint; 3], q_row: &[Affine<Elem<C>>]) -> bool {
        let curve = &*self.curve;
        let g_row = match self.wide.get(1, || vartime::wide_row(curve, &curve.import(&self.g))) {
            Some(row) => &row[..],
            None => &self.narrow_row(&self.g),
        };
        vartime::has_x_modulo_n_vartime(
            curve,
            &curve.sum_vartime([(u, g_row), (v, q_row)]),
            r,
            self.basis.as_deref(),
        )
    }
}

impl<C: Formulas> BasePoint for Generator<C> {
    fn mul(&self, k: &Uint) -> Coordinates {
        let curve = &*self.curve;
        curve.coordinates(&match self.fixed_base(1) {
            Some(table) => table.mul(curve, k),
            None => curve.multiply(&self.g, k),
        })
    }

    fn sum_has_x_vartime(&self, u: &Uint, v: &Uint, q: &Coordinates, r: &Uint) -> bool {
        self.check_vartime([u, v, r], &self.narrow_row(q))
    }

    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates> {
        let curve = &*self.curve;
        let products = match self.fixed_base(scalars.len()) {
            Some(table) => table.mul_all(curve, scalars),
            None => wiped(scalars.iter().map(|k| curve.multiply(&self.g, k))),
        };
        let finite = |[x, y]: [Uint; 2]| Coordinates::finite(x, y);
        wiped(curve.normalize_all(&products).iter().map(|product| finite(curve.export(product))))
    }

    fn sums_have_x_vartime(&self, claims: &[(&Coordinates, [Uint; 3])]) -> Vec<bool> {
        let curve = &*self.curve;
        let len = curve.naf_row_len(claims.len());
        let mut rows = vec![curve.blank(); claims.len() * len];
        curve.naf_rows(&Vec::from_iter(claims.iter().map(|(q, _)| curve.import(q))), &mut rows);
        let claims = claims.iter().zip(rows.chunks(len));
        claims.map(|((_, scalars), row)| self.check_vartime(scalars.each_ref(), row)).collect()
    }

    fn prepare(&self, q: &Coordinates) -> Arc<dyn PreparedPoint> {
        let comb = Comb::new(&*self.curve, [&*self.g, q].map(|point| self.curve.import(point)));
        Arc::new(Prepared { curve: self.curve.clone(), comb, basis: self.basis.clone() })
    }
}

struct Prepared<C: Formulas> {
    curve: Arc<C>,
    comb: Comb<C>,
    basis: Option<Arc<Isomorphism>>,
}

impl<C: Formulas> PreparedPoint for Prepared<C> {
    fn sum_has_x_vartime(&self, u: &Uint, v: &Uint, r: &Uint) -> bool {
        let sum = self.comb.sum_vartime(&self.curve, [u, v]);
        vartime::has_x_modulo_n_vartime(&*self.curve, &sum, r, self.basis.as_deref())
    }
}
