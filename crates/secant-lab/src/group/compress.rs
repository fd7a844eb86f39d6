//! A point as x and one bit (DMPW98 §2), with the bit that X9.62 chooses.

use num_bigint::BigUint;

use super::point::Form;
use super::{Group, Point};
use crate::field::{Modulus, Value};
use crate::{Error, Result};

impl<'f> Group<'f> {
    /// x with the lowest bit of y, or of y/x on a binary curve. O has neither.
    pub(crate) fn compress(&self, p: &Point<'f>) -> Option<(BigUint, bool)> {
        let Form::Affine(p) = self.normalize(p).0 else { return None };
        // The field takes y/0 to be 0, as X9.62 does here.
        let bit_from = if self.curve.modulus().is_binary() { p.y / p.x } else { p.y };
        Some((p.x.number(), bit_from.number().bit(0)))
    }

    /// The coordinates of a compressed point. [`Group::point`] checks its order.
    pub(crate) fn decompress(&self, x: &BigUint, bit: bool) -> Result<[BigUint; 2]> {
        let x = self.element("x", x)?;
        let (right, m) = (self.right_side(x), self.curve.modulus().bits());
        let has_bit = |root: &Value| root.number().bit(0) == bit;
        let y = match self.curve.modulus() {
            Modulus::Prime(p) => {
                self.square_root(right, p).and_then(|y| [y, -y].into_iter().find(has_bit))
            }
            _ if x.is_zero() => (!bit).then(|| right.sqr_times(m - 1)),
            // With y = xz the equation becomes z² + z = right/x².
            _ => self
                .solve_quadratic(right / x.sqr(), m)
                .and_then(|z| [z, z + self.one].into_iter().find(has_bit))
                .map(|z| x * z),
        };
        let y = y.ok_or_else(|| Error::Invalid("no point has this x and this bit".into()))?;
        Ok([x.number(), y.number()])
    }

    /// Tonelli and Shanks. For p ≡ 3 mod 4 it is one exponentiation.
    fn square_root(&self, a: Value<'f>, p: &BigUint) -> Option<Value<'f>> {
        if a.is_zero() {
            return Some(a);
        }
        let mut s = (p - 1u8).trailing_zeros()? as usize;
        let odd = p >> s;
        // Throughout, root² = a·error. If a is a square, the order of the error is below 2^s.
        let power = a.pow(&(&odd >> 1u8));
        let mut root = a * power;
        let mut error = root * power;
        if error.sqr_times(s - 1) != self.one {
            return None;
        }
        if error == self.one {
            return Some(root);
        }
        let candidates = std::iter::successors(Some(self.one.twice()), |&c| Some(c + self.one));
        let mut unit = candidates.map(|c| c.pow(&odd)).find(|c| c.sqr_times(s - 1) != self.one)?;
        while error != self.one {
            let squares = std::iter::successors(Some(error), |e| Some(e.sqr()));
            let order = squares.take_while(|e| *e != self.one).count();
            let step = unit.sqr_times(s - order - 1);
            (root, unit, s) = (root * step, step.sqr(), order);
            error = error * unit;
        }
        Some(root)
    }

    /// A root of z² + z = c: the half-trace for an odd m, else IEEE 1363 A.4.7.
    fn solve_quadratic(&self, c: Value<'f>, m: usize) -> Option<Value<'f>> {
        let z = if m % 2 == 1 {
            (0..m / 2).fold(c, |z, _| z.sqr_times(2) + c)
        } else {
            // Some element of any basis has trace 1. In a sparse polynomial basis it is near the top.
            let mut basis =
                (0..m).rev().map(|i| Value::new(self.field, &(BigUint::from(1u8) << i)));
            let t = basis.find(|&t| !(1..m).fold(t, |trace, _| trace.sqr() + t).is_zero())?;
            let step = |(z, w): (Value<'f>, Value<'f>), _| {
                let ww = w.sqr();
                (z.sqr() + ww * t, ww + c)
            };
            (1..m).fold((Value::new(self.field, &BigUint::ZERO), c), step).0
        };
        (z.sqr() + z == c).then_some(z)
    }
}
