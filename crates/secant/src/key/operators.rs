//! `+`, `-` and `*` on points and scalars, by value and by reference.

use core::ops::{Add, Mul, Neg, Sub};

use secant_arith::Uint;

use crate::error::Result;
use crate::{Curve, Point, Scalar, wipe};
use secant_group::Coordinates;

// `Ok` goes inside the wipe: on bare metal, wrapping a result copies its secret.
impl Scalar {
    fn computed(curve: &Curve, value: impl FnOnce() -> Uint) -> Result<Self> {
        wipe::behind_words(|| Ok(Self::new(curve, &value())))
    }
}

impl Point {
    fn computed(curve: &Curve, coordinates: impl FnOnce() -> Coordinates) -> Result<Self> {
        curve.wipe_behind(|| Ok(Self::new(curve, &coordinates())))
    }
}

/// Defines an operator from an expression that has the operands and their common domain.
macro_rules! operator {
    ($operator:ident::$method:ident($a:ident: $left:ty, $b:ident: $right:ty, $domain:ident) -> $output:ty = $value:expr) => {
        impl $operator<&$right> for &$left {
            type Output = Result<$output>;

            fn $method(self, $b: &$right) -> Self::Output {
                let ($a, $domain) = (self, self.curve().domain());
                $a.curve().require_equal($b.curve())?;
                <$output>::computed($a.curve(), || $value)
            }
        }

        operator!(@borrow $operator::$method, $left, $right, $output, $left, $right);
        operator!(@borrow $operator::$method, $left, $right, $output, $left, &$right);
        operator!(@borrow $operator::$method, $left, $right, $output, &$left, $right);
    };
    (@borrow $operator:ident::$method:ident, $left:ty, $right:ty, $output:ty, $own:ty, $other:ty) => {
        impl $operator<$other> for $own {
            type Output = Result<$output>;

            fn $method(self, other: $other) -> Self::Output {
                <&$left as $operator<&$right>>::$method(&self, &other)
            }
        }
    };
}

operator!(Add::add(a: Scalar, b: Scalar, on) -> Scalar = on.scalars.add(&a.value(), &b.value()));
operator!(Sub::sub(a: Scalar, b: Scalar, on) -> Scalar = on.scalars.sub(&a.value(), &b.value()));
operator!(Mul::mul(a: Scalar, b: Scalar, on) -> Scalar = on.scalars.mul(&a.value(), &b.value()));
operator!(Add::add(p: Point, q: Point, on) -> Point = on.group.add(&p.coordinates(), &q.coordinates()));
operator!(Sub::sub(p: Point, q: Point, on) -> Point = on.group.add(&p.coordinates(), &q.neg().coordinates()));
operator!(Mul::mul(p: Point, k: Scalar, on) -> Point = on.group.mul(&p.coordinates(), &k.value()));
operator!(Mul::mul(k: Scalar, p: Point, on) -> Point = on.group.mul(&p.coordinates(), &k.value()));

impl Neg for &Scalar {
    type Output = Scalar;

    fn neg(self) -> Scalar {
        wipe::behind_words(|| {
            Scalar::new(
                self.curve(),
                &self.curve().domain().scalars.sub(&Uint::ZERO, &self.value()),
            )
        })
    }
}

impl Neg for Scalar {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        wipe::behind_words(|| {
            Point::new(self.curve(), &self.curve().domain().group.negate(&self.coordinates()))
        })
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}
