//! Any family's model of a curve is a [`Group`].

use alloc::boxed::Box;
use alloc::sync::Arc;

use secant_arith::{Mask, Select, Uint};

use super::generator::Generator;
use super::interface::{BasePoint, Group, Projective};
use super::model::Model;
use crate::law::{Law, sum_complete};
use crate::multiply::Multipliers;
use crate::wiped::{Wiped, wiped};
use crate::{Coordinates, Parameters};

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
