//! A curve in a normal basis: the same curve in a sparse polynomial basis, converted at the boundary.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use secant_arith::{Cpu, Mask, Select, Uint, binary};
use zeroize::Zeroizing;

use super::{BasePoint, Coordinates, Equation, Group, Modulus, Parameters};
use super::{PreparedPoint, Wiped, wiped};
use crate::basis::{self, Isomorphism, NormalBasis};

struct NormalCurve {
    inner: Arc<dyn Group>,
    map: Arc<Isomorphism>,
}

pub(super) fn new(parameters: &Parameters, basis: NormalBasis, cpu: Cpu) -> Arc<dyn Group> {
    let f = basis::sparse_polynomial(basis.degree(), cpu);
    let map = Isomorphism::new(basis, &f, cpu);
    let inner = parameters.image(Modulus::Binary(f), |element| map.to_polynomial.apply(element));
    Arc::new(NormalCurve { inner: binary::with_field(&f, cpu, &inner), map: Arc::new(map) })
}

impl NormalCurve {
    fn import(&self, p: &Coordinates) -> Zeroizing<Coordinates> {
        Zeroizing::new(p.map(|element| self.map.to_polynomial.apply(element)))
    }

    fn export(&self, p: Coordinates) -> Coordinates {
        Zeroizing::new(p).map(|element| self.map.to_normal.apply(element))
    }
}

impl Equation for NormalCurve {
    fn backend(&self) -> &'static str {
        self.inner.equation().backend()
    }

    fn is_singular_vartime(&self) -> bool {
        self.inner.equation().is_singular_vartime()
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        self.inner.equation().contains(&self.import(p))
    }

    /// X9.62 keeps the rightmost bit of y/x as the normal basis writes it.
    fn compress(&self, p: &Coordinates) -> Uint {
        self.map.to_normal.apply(&self.inner.equation().compress(&self.import(p)))
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let x = self.map.to_polynomial.apply(x);
        let (y, exists) = self.inner.equation().decompress(&x, Mask::FALSE);
        // The other y is y + x. That adds 1 to y/x, which flips every bit in a normal basis.
        let ratio = self.inner.equation().compress(&Coordinates::finite(x, y));
        let y = Uint::select(self.map.to_normal.apply(&ratio).bit(0) ^ bit, &y.xor(&x), &y);
        (self.map.to_normal.apply(&y), exists)
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        self.inner.equation().has_order_n(&self.import(p))
    }

    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        self.inner.equation().is_in_subgroup(&self.import(p))
    }
}

impl Group for NormalCurve {
    fn equation(&self) -> &dyn Equation {
        self
    }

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

    fn mul_x_all(&self, pairs: &[(&Coordinates, &Uint)]) -> Wiped<Uint> {
        let points = wiped(pairs.iter().map(|(p, _)| *self.import(p)));
        let pairs = Vec::from_iter(points.iter().zip(pairs).map(|(p, &(_, k))| (p, k)));
        wiped(self.inner.mul_x_all(&pairs).iter().map(|x| self.map.to_normal.apply(x)))
    }

    fn base_point(
        self: Arc<Self>,
        g: &Coordinates,
        _: Option<Arc<Isomorphism>>,
    ) -> Box<dyn BasePoint> {
        let inner = self.inner.clone().base_point(&self.import(g), Some(self.map.clone()));
        Box::new(NormalBase { inner, curve: self })
    }
}

struct NormalBase {
    inner: Box<dyn BasePoint>,
    curve: Arc<NormalCurve>,
}

impl BasePoint for NormalBase {
    fn mul(&self, k: &Uint) -> Coordinates {
        self.curve.export(self.inner.mul(k))
    }

    fn sum_has_x_vartime(&self, u: &Uint, v: &Uint, q: &Coordinates, r: &Uint) -> bool {
        self.inner.sum_has_x_vartime(u, v, &self.curve.import(q), r)
    }

    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates> {
        wiped(self.inner.mul_all(scalars).iter().map(|&p| self.curve.export(p)))
    }

    fn sums_have_x_vartime(&self, claims: &[(&Coordinates, [Uint; 3])]) -> Vec<bool> {
        let points = Vec::from_iter(claims.iter().map(|(q, _)| *self.curve.import(q)));
        self.inner.sums_have_x_vartime(&Vec::from_iter(
            points.iter().zip(claims).map(|(q, claim)| (q, claim.1)),
        ))
    }

    fn prepare(&self, q: &Coordinates) -> Arc<dyn PreparedPoint> {
        self.inner.prepare(&self.curve.import(q))
    }
}
