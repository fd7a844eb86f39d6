//! Any family's model of a curve is a [`Group`].

use alloc::boxed::Box;

use secant_arith::{IS_BARE_METAL, Mask, Select, Uint};

use super::generator::Generator;
use super::interface::{BasePoint, Group};
use super::model::Model;
use super::table::Budget;
use crate::law::{Law, sum_complete};
use crate::multiply::Multipliers;
use crate::wiped::{Wiped, wiped, wiped_from_fn};
use crate::{Coordinates, Projective, Shared};

impl<M: Model> Group for M {
    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates {
        self.coordinates(&sum_complete(self.law(), &self.import(p), &self.import(q)))
    }

    fn negate(&self, p: &Coordinates) -> Coordinates {
        Coordinates { y: self.negated_y(p), ..*p }
    }

    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates {
        let product = self.coordinates(&self.multipliers().mul(&self.import(p), k));
        Coordinates::select(p.is_infinity, p, &product)
    }

    #[inline(never)]
    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint {
        self.mul_x_only(p, k)
            .unwrap_or_else(|| self.coordinates(&self.multipliers().mul(&self.import(p), k)).x)
    }

    fn mul_x_all(&self, points: &[&Coordinates], scalars: &[&Uint]) -> Wiped<Uint> {
        if IS_BARE_METAL {
            return wiped_from_fn(points.len(), &|i| self.mul_x(points[i], scalars[i]));
        } else if let Some(lanes) = self.lanes_for(points.len()) {
            let mut products = self.pack_all(points);
            lanes.mul_all(&mut products, scalars);
            lanes.normalize_all(&mut products);
            return wiped_from_fn(points.len(), &|i| {
                self.export(&self.unpack_affine(&products[i])).x
            });
        } else if let Some(xs) = self.mul_x_only_all(points, scalars) {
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

    fn base_point(self: Shared<Self>, g: &Coordinates, budget: Budget) -> Box<dyn BasePoint> {
        Box::new(Generator::new(self, g, budget))
    }
}
