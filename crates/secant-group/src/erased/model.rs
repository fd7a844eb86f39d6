//! Turns any family's model of a curve into a [`Group`].

use alloc::boxed::Box;
use alloc::sync::Arc;

use secant_arith::{Mask, Select, Uint};

use super::generator::Generator;
use super::interface::{BasePoint, Equation, Group, Projective};
use crate::law::{Law, sum_complete};
use crate::multiply::{Affine, Multipliers, Point};
use crate::wiped::{Wiped, wiped};
use crate::{Coordinates, Parameters};

pub(super) type ModelPoint<M> = Point<<M as Model>::Multipliers>;
pub(super) type ModelAffine<M> = Affine<<M as Model>::Multipliers>;
pub(super) type ModelLaw<M> = <<M as Model>::Multipliers as Multipliers>::Law;

/// The isomorphic curve and the coordinates that a family computes in, and the maps to and from them.
pub(super) trait Model: Equation + Sized {
    type Multipliers: Multipliers;

    fn multipliers(&self) -> &Self::Multipliers;

    fn parameters(&self) -> &Parameters;

    /// Converts any point, with no inversion.
    fn import(&self, p: &Coordinates) -> ModelPoint<Self>;

    /// Converts a finite point back.
    fn export(&self, p: &ModelAffine<Self>) -> Coordinates;

    fn pack(&self, p: &ModelPoint<Self>) -> Projective;

    fn unpack(&self, p: &Projective) -> ModelPoint<Self>;

    /// Whether the finite point P would be exported with this x.
    fn exports_x(&self, p: &ModelPoint<Self>, x: &Uint) -> Mask;

    /// [`Group::mul_x`], for a family that has a faster way than through the whole point.
    fn mul_x_only(&self, _p: &Coordinates, _k: &Uint) -> Option<Uint> {
        None
    }

    /// [`Group::mul_x_all`], likewise.
    fn mul_x_only_all(&self, _points: &[&Coordinates], _scalars: &[&Uint]) -> Option<Wiped<Uint>> {
        None
    }

    fn law(&self) -> &ModelLaw<Self> {
        self.multipliers().law()
    }

    /// Converts any point back, with one inversion.
    #[inline(never)]
    fn coordinates(&self, p: &ModelPoint<Self>) -> Coordinates {
        let law = self.law();
        Coordinates { is_infinity: law.is_infinity(p), ..self.export(&law.normalize(p)) }
    }

    #[inline(never)]
    fn import_all(&self, points: &[&Coordinates]) -> Wiped<ModelPoint<Self>> {
        let mut imported = wiped(self.law().infinity(), points.len());
        for (i, p) in points.iter().enumerate() {
            imported[i] = self.import(p);
        }
        imported
    }

    #[inline(never)]
    fn normalize_all(&self, points: &[ModelPoint<Self>]) -> Wiped<ModelAffine<Self>> {
        let mut affine = wiped(self.law().blank(), points.len());
        self.law().normalize_all(points, &mut affine);
        affine
    }
}

impl<M: Model> Group for M {
    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates {
        self.coordinates(&sum_complete(self.law(), &self.import(p), &self.import(q)))
    }

    fn negate(&self, p: &Coordinates) -> Coordinates {
        negate(self.parameters(), p)
    }

    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates {
        let product = self.coordinates(&self.multipliers().mul(&self.import(p), k));
        Coordinates::select(p.is_infinity, p, &product)
    }

    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint {
        self.mul_x_only(p, k)
            .unwrap_or_else(|| self.coordinates(&self.multipliers().mul(&self.import(p), k)).x)
    }

    fn mul_x_all(&self, points: &[&Coordinates], scalars: &[&Uint]) -> Wiped<Uint> {
        if let Some(xs) = self.mul_x_only_all(points, scalars) {
            return xs;
        }
        let (mut products, mut xs) = (self.import_all(points), wiped(Uint::ZERO, points.len()));
        self.multipliers().mul_all(&mut products, scalars);
        for (i, product) in self.normalize_all(&products).iter().enumerate() {
            xs[i] = self.export(product).x;
        }
        xs
    }

    fn has_x(&self, p: &Projective, x: &Uint) -> Mask {
        let p = &self.unpack(p);
        self.exports_x(p, x) & !self.law().is_infinity(p)
    }

    fn normalize(&self, p: &Projective) -> Coordinates {
        self.coordinates(&self.unpack(p))
    }

    fn base_point(self: Arc<Self>, g: &Coordinates) -> Box<dyn BasePoint> {
        Box::new(Generator::new(self, g))
    }
}

#[inline(never)]
fn negate(curve: &Parameters, p: &Coordinates) -> Coordinates {
    let y = if curve.field.is_binary() {
        p.y.xor(&p.x)
    } else {
        // Only infinity has y = 0 in a group of odd order.
        Uint::select(p.is_infinity, &p.y, &Uint::wrapping_sub(&curve.field.size(), &p.y))
    };
    Coordinates { y, ..*p }
}
