//! A curve in a normal basis: the same curve in a sparse polynomial basis, converted at the boundary.

use alloc::boxed::Box;
use alloc::vec::Vec;

use secant_arith::{Cpu, Mask, PublicUint, Select, Uint};
use zeroize::Zeroizing;

use super::binary;
use super::interface::{BasePoint, Equation, Group, PreparedPoint};
use super::table::Budget;
use crate::basis::{self, Isomorphism};
use crate::wiped::{Wiped, wiped};
use crate::{Coordinates, FieldSpec, Parameters, Projective, Shared};

struct NormalCurve {
    inner: Shared<dyn Group>,
    map: Isomorphism,
}

/// The group over a normal basis of `N` words.
pub(super) fn new<const N: usize>(parameters: &Parameters, cpu: Cpu) -> Shared<dyn Group> {
    let FieldSpec::Normal(basis) = parameters.field else { unreachable!("`Code` has checked") };
    let modulo = |f: &PublicUint| basis::field::modulo_of_width::<N>(f, cpu);
    let f = basis::sparse_polynomial_by(basis.degree(), &modulo);
    let map = Isomorphism::by(basis, &f, &*modulo(&f), cpu);
    let inner = parameters.image(FieldSpec::Binary(f), |element| map.to_polynomial.apply(element));
    Shared::new(NormalCurve { inner: binary::new::<N>(&inner, cpu), map })
}

impl NormalCurve {
    fn import(&self, p: &Coordinates) -> Zeroizing<Coordinates> {
        Zeroizing::new(p.map(|element| self.map.to_polynomial.apply(element)))
    }

    fn import_all(&self, points: &[&Coordinates]) -> Wiped<Coordinates> {
        let mut imported = wiped(Coordinates::INFINITY, points.len());
        imported.iter_mut().zip(points).for_each(|(slot, p)| *slot = *self.import(p));
        imported
    }

    fn export(&self, p: Coordinates) -> Coordinates {
        Zeroizing::new(p).map(|element| self.map.to_normal.apply(element))
    }
}

impl Equation for NormalCurve {
    fn backend(&self) -> &'static str {
        self.inner.backend()
    }

    fn is_singular_vartime(&self) -> bool {
        self.inner.is_singular_vartime()
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        self.inner.contains(&self.import(p))
    }

    /// X9.62 keeps the rightmost bit of y/x as the normal basis writes it.
    fn compress(&self, p: &Coordinates) -> Uint {
        self.map.to_normal.apply(&self.inner.compress(&self.import(p)))
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let x = self.map.to_polynomial.apply(x);
        let (y, exists) = self.inner.decompress(&x, Mask::FALSE);
        // The other y is y + x. That adds 1 to y/x, which flips every bit in a normal basis.
        let ratio = self.inner.compress(&Coordinates::finite(x, y));
        let y = Uint::select(self.map.to_normal.apply(&ratio).bit(0) ^ bit, &y.xor(&x), &y);
        (self.map.to_normal.apply(&y), exists)
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        self.inner.has_order_n(&self.import(p))
    }

    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        self.inner.is_in_subgroup(&self.import(p))
    }
}

impl Group for NormalCurve {
    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates {
        self.export(self.inner.add(&self.import(p), &self.import(q)))
    }

    /// (x, x + y) is the same sum of bits in every basis.
    fn negate(&self, p: &Coordinates) -> Coordinates {
        self.inner.negate(p)
    }

    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates {
        self.export(self.inner.mul(&self.import(p), k))
    }

    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint {
        self.map.to_normal.apply(&Zeroizing::new(self.inner.mul_x(&self.import(p), k)))
    }

    fn mul_x_all(&self, points: &[&Coordinates], scalars: &[&Uint]) -> Wiped<Uint> {
        let mut xs = self.inner.mul_x_all(&Vec::from_iter(self.import_all(points).iter()), scalars);
        xs.iter_mut().for_each(|x| *x = self.map.to_normal.apply(x));
        xs
    }

    fn has_x(&self, p: &Projective, x: &Uint) -> Mask {
        self.inner.has_x(p, &self.map.to_polynomial.apply(x))
    }

    fn normalize(&self, p: &Projective) -> Coordinates {
        self.export(self.inner.normalize(p))
    }

    fn base_point(self: Shared<Self>, g: &Coordinates, budget: Budget) -> Box<dyn BasePoint> {
        let inner = self.inner.clone().base_point(&self.import(g), budget);
        Box::new(NormalBase { inner, curve: self })
    }
}

struct NormalBase {
    inner: Box<dyn BasePoint>,
    curve: Shared<NormalCurve>,
}

impl BasePoint for NormalBase {
    fn mul(&self, k: &Uint) -> Coordinates {
        self.curve.export(self.inner.mul(k))
    }

    fn has_table(&self) -> bool {
        self.inner.has_table()
    }

    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates> {
        let mut products = self.inner.mul_all(scalars);
        products.iter_mut().for_each(|p| *p = self.curve.export(*p));
        products
    }

    fn sum_vartime(&self, scalars: &[PublicUint; 2], q: &Coordinates) -> Projective {
        self.inner.sum_vartime(scalars, &self.curve.import(q))
    }

    fn sum_all_vartime(
        &self,
        scalars: &[[PublicUint; 2]],
        points: &[&Coordinates],
    ) -> Wiped<Projective> {
        self.inner.sum_all_vartime(scalars, &Vec::from_iter(self.curve.import_all(points).iter()))
    }

    fn prepare(&self, q: &Coordinates) -> Option<Shared<dyn PreparedPoint>> {
        self.inner.prepare(&self.curve.import(q))
    }
}
