//! The points of a curve, on a chosen field and in chosen coordinates.

mod binary;
mod compress;
mod coordinates;
mod meter;
mod point;
mod prime;
pub(crate) mod rows;
mod steps;

use std::cell::{Cell, RefCell};

use num_bigint::BigUint;

pub(crate) use coordinates::Coordinates;
pub(crate) use meter::{Cost, Meter, Operations, Tally};
use point::{Form, Powers, SameX, Xy, Xyz};
pub(crate) use point::{Point, System};
pub(crate) use steps::{Shown, Step};

use crate::curve::Curve;
use crate::field::{Field, Value};
use crate::{Error, Result, shown};

/// The group law. It is complete: it takes O, and equal or opposite points.
pub(crate) struct Group<'f> {
    curve: &'f Curve,
    field: &'f dyn Field,
    coordinates: Coordinates,
    a: Value<'f>,
    b: Value<'f>,
    one: Value<'f>,
    law: Law<'f>,
    operations: Cell<Operations>,
    steps: Option<RefCell<Vec<Step>>>,
}

enum Law<'f> {
    Prime(Box<prime::Law<'f>>),
    Binary(Box<binary::Law<'f>>),
}

impl<'f> Group<'f> {
    /// Fails unless the field is the curve's, and the coordinates suit the curve.
    pub(crate) fn new(
        curve: &'f Curve,
        field: &'f dyn Field,
        coordinates: Coordinates,
    ) -> Result<Self> {
        let modulus = curve.modulus();
        if field.modulus() != modulus {
            return Err(Error::Invalid(format!("the field is not that of {}", curve.name())));
        }
        let [a, b] = curve.coefficients().each_ref().map(|number| Value::new(field, number));
        let one = Value::one(field);
        let uses_minus_3 = coordinates.check(modulus.is_binary(), a == -one.thrice())?;
        let law = if modulus.is_binary() {
            Law::Binary(Box::new(binary::Law::new(a, b, one, modulus.bits())))
        } else {
            Law::Prime(Box::new(prime::Law { a, uses_minus_3 }))
        };
        Ok(Self {
            curve,
            field,
            coordinates,
            a,
            b,
            one,
            law,
            operations: Cell::default(),
            steps: None,
        })
    }

    /// The curve.
    pub(crate) fn curve(&self) -> &'f Curve {
        self.curve
    }

    /// The coordinates.
    pub(crate) fn coordinates(&self) -> Coordinates {
        self.coordinates
    }

    pub(crate) fn field(&self) -> &'f dyn Field {
        self.field
    }

    /// The base point G.
    pub(crate) fn generator(&self) -> Point<'f> {
        let [x, y] = self.curve.generator().each_ref().map(|number| Value::new(self.field, number));
        Point(Form::Affine(Xy { x, y }))
    }

    /// The point (x, y), if it is on the curve and n times it is O.
    pub(crate) fn point(&self, x: &BigUint, y: &BigUint) -> Result<Point<'f>> {
        let p = self.point_of_any_order(x, y)?;
        if !self.multiple(self.curve.order(), &p).is_infinity() {
            return Err(Error::Invalid("n times the point is not O".into()));
        }
        Ok(p)
    }

    pub(crate) fn point_of_any_order(&self, x: &BigUint, y: &BigUint) -> Result<Point<'f>> {
        let (x, y) = (self.element("x", x)?, self.element("y", y)?);
        let left = if self.curve.modulus().is_binary() { y * (y + x) } else { y.sqr() };
        if left != self.right_side(x) {
            return Err(Error::Invalid("the point is not on the curve".into()));
        }
        Ok(Point(Form::Affine(Xy { x, y })))
    }

    /// The x and y of a point other than O.
    pub(crate) fn affine(&self, p: &Point<'f>) -> Option<[BigUint; 2]> {
        let Form::Affine(p) = self.normalize(p).0 else { return None };
        Some([p.x.number(), p.y.number()])
    }

    /// p in the system of the running sum.
    pub(crate) fn accumulator(&self, p: &Point<'f>) -> Point<'f> {
        self.convert(p, self.coordinates.accumulator)
    }

    /// p in the system of what is added to the running sum.
    pub(crate) fn operand(&self, p: &Point<'f>) -> Point<'f> {
        self.convert(p, self.coordinates.operand)
    }

    /// O as a running sum.
    pub(crate) fn infinity(&self) -> Point<'f> {
        Point::infinity(self.coordinates.accumulator)
    }

    /// 2p, in the system of p.
    pub(crate) fn double(&self, p: &Point<'f>) -> Point<'f> {
        self.count(|operations| operations.doublings += u64::from(!p.is_infinity()));
        let double = self.tangent(p);
        self.record("double", &[p], &double);
        double
    }

    /// p + q, in the system of p. Where no formula adds the two systems, q is made affine first.
    pub(crate) fn add(&self, p: &Point<'f>, q: &Point<'f>) -> Point<'f> {
        let sum = self.chord(p, q);
        self.record("add", &[p, q], &sum);
        sum
    }

    fn chord(&self, p: &Point<'f>, q: &Point<'f>) -> Point<'f> {
        let (left, right) = (p.system(), q.system());
        if q.is_infinity() {
            return *p;
        } else if p.is_infinity() {
            return self.convert(q, left);
        } else if !self.coordinates.adds(left, right) {
            return self.chord(p, &self.normalize(q));
        }
        self.count(|operations| {
            operations.additions += 1;
            operations.mixed_additions += u64::from(left != right && right == System::Affine);
        });
        let sum = match &self.law {
            Law::Prime(law) => law.add(&p.0, &q.0),
            Law::Binary(law) => law.add(&p.0, &q.0),
        };
        match sum {
            Ok(sum) => Point(sum),
            Err(SameX::Equal) => self.tangent(p),
            Err(SameX::Opposite) => Point::infinity(left),
        }
    }

    /// −p.
    pub(crate) fn negate(&self, p: &Point<'f>) -> Point<'f> {
        let mut negative = *p;
        if let Some((x, y)) = negative.0.xy_mut() {
            *y = match (&self.law, &p.0) {
                (Law::Prime(_), _) => -*y,
                // Lin04 gives (X, X + Y, Z), which is right only where X and Y share a denominator.
                (Law::Binary(_), Form::Jacobian(p) | Form::LopezDahab(p)) => *y + *x * p.z,
                (Law::Binary(_), _) => *y + *x,
            };
        }
        negative
    }

    /// kp, for checks and operands. It is none of the methods that are compared.
    pub(crate) fn multiple(&self, k: &BigUint, p: &Point<'f>) -> Point<'f> {
        (0..k.bits()).rfold(self.infinity(), |q, i| {
            let q = self.double(&q);
            if k.bit(i) { self.add(&q, p) } else { q }
        })
    }

    /// p + q or p − q, by the sign of `digit`.
    pub(crate) fn add_signed(&self, p: &Point<'f>, digit: i32, q: &Point<'f>) -> Point<'f> {
        if digit >= 0 {
            return self.add(p, q);
        }
        let difference = self.chord(p, &self.negate(q));
        self.record("subtract", &[p, q], &difference);
        difference
    }

    /// τp on a Koblitz curve: each coordinate squared.
    pub(crate) fn frobenius(&self, p: &Point<'f>) -> Point<'f> {
        self.count(|operations| operations.frobenius += u64::from(!p.is_infinity()));
        let square = |p: &Xyz<'f>| Xyz { x: p.x.sqr(), y: p.y.sqr(), z: p.z.sqr() };
        let image = Point(match &p.0 {
            Form::Infinity(_) => p.0,
            Form::Affine(p) => Form::Affine(Xy { x: p.x.sqr(), y: p.y.sqr() }),
            Form::Projective(p) => Form::Projective(square(p)),
            Form::Jacobian(p) => Form::Jacobian(square(p)),
            Form::LopezDahab(p) => Form::LopezDahab(square(p)),
            Form::Chudnovsky(..) | Form::ModifiedJacobian(..) => {
                unreachable!("a point of a prime curve")
            }
        });
        self.record("frobenius", &[p], &image);
        image
    }

    /// 2^`times`·p from affine to affine with one inversion (DMPW98 §7).
    pub(crate) fn double_directly(&self, p: &Point<'f>, times: usize) -> Point<'f> {
        let p = self.normalize(p);
        match (&self.law, &p.0) {
            _ if times == 1 => self.double(&p),
            (Law::Binary(law), Form::Affine(p)) if times > 1 => {
                self.count(|operations| operations.doublings += times as u64);
                let multiple = Point(law.double_directly(p, times));
                self.record("doublings", &[&Point(Form::Affine(*p))], &multiple);
                multiple
            }
            // Over GF(p), putting off the division comes to doubling in modified Jacobian form.
            (Law::Prime(_), _) if times > 1 => {
                let start = self.convert(&p, System::ModifiedJacobian);
                self.normalize(&(0..times).fold(start, |q, _| self.double(&q)))
            }
            _ => p,
        }
    }

    /// kp by the x-only ladder of López and Dahab, on a binary curve: 6M + 5S a bit.
    pub(crate) fn x_only_ladder(&self, k: &BigUint, p: &Point<'f>) -> Point<'f> {
        let Law::Binary(law) = &self.law else { unreachable!("a prime curve") };
        let (Form::Affine(p), Some(steps)) = (self.normalize(p).0, k.bits().checked_sub(1)) else {
            return Point::infinity(System::Affine);
        };
        // For the bits j of k read so far, these are jP and (j + 1)P.
        let mut r = [(p.x, self.one), law.x_double(&(p.x, self.one))];
        let record = |bit: usize, r: &[(Value, Value); 2]| {
            let x = |(x, z): (Value, Value)| match z.is_zero() {
                true => "none".into(),
                false => shown(&(x / z).number()),
            };
            self.reads(|| format!("bit {bit}: x(jP) = {}, x((j + 1)P) = {}", x(r[0]), x(r[1])));
        };
        record(1, &r);
        for bit in (0..steps).rev().map(|i| usize::from(k.bit(i))) {
            r[1 - bit] = law.x_add(&r[0], &r[1], p.x);
            r[bit] = law.x_double(&r[bit]);
            record(bit, &r);
        }
        self.count(|operations| {
            operations.additions += steps;
            operations.doublings += steps + 1;
        });
        Point(law.recover_y(&p, r[0], r[1]))
    }

    /// p in affine coordinates: from Jacobian ones, 1I + 3M + 1S.
    pub(crate) fn normalize(&self, p: &Point<'f>) -> Point<'f> {
        let Some(&Xyz { x, y, z }) = p.0.xyz() else {
            return if p.is_infinity() { Point::infinity(System::Affine) } else { *p };
        };
        let inverse = z.inv();
        Point(Form::Affine(match p.system() {
            System::Projective => Xy { x: x * inverse, y: y * inverse },
            System::LopezDahab => Xy { x: x * inverse, y: y * inverse.sqr() },
            _ => {
                let powers = Powers::of(inverse);
                Xy { x: x * powers.zz, y: y * powers.zzz }
            }
        }))
    }

    fn convert(&self, p: &Point<'f>, system: System) -> Point<'f> {
        let (one, a) = (self.one, self.a);
        Point(match (p.0, system) {
            _ if p.system() == system => p.0,
            (Form::Infinity(_), _) => Form::Infinity(system),
            (Form::Affine(Xy { x, y }), _) => {
                let lifted = Xyz { x, y, z: one };
                match system {
                    System::Affine => p.0,
                    System::Projective => Form::Projective(lifted),
                    System::Jacobian => Form::Jacobian(lifted),
                    System::Chudnovsky => Form::Chudnovsky(lifted, Powers { zz: one, zzz: one }),
                    System::ModifiedJacobian => Form::ModifiedJacobian(lifted, a),
                    System::LopezDahab => Form::LopezDahab(lifted),
                }
            }
            (Form::Chudnovsky(p, _) | Form::ModifiedJacobian(p, _), System::Jacobian) => {
                Form::Jacobian(p)
            }
            (Form::Jacobian(p), System::Chudnovsky) => Form::Chudnovsky(p, Powers::of(p.z)),
            (Form::Jacobian(p), System::ModifiedJacobian) => {
                Form::ModifiedJacobian(p, a * p.z.sqr_times(2))
            }
            _ => self.convert(&self.normalize(p), system).0,
        })
    }

    fn tangent(&self, p: &Point<'f>) -> Point<'f> {
        let double = match &self.law {
            Law::Prime(law) => law.double(&p.0),
            Law::Binary(law) => law.double(&p.0),
        };
        let has_order_2 = double.xyz().is_some_and(|double| double.z.is_zero());
        if has_order_2 { Point::infinity(p.system()) } else { Point(double) }
    }

    fn right_side(&self, x: Value<'f>) -> Value<'f> {
        match self.law {
            Law::Prime(_) => (x.sqr() + self.a) * x + self.b,
            Law::Binary(_) => (x + self.a) * x.sqr() + self.b,
        }
    }

    fn element(&self, name: &str, number: &BigUint) -> Result<Value<'f>> {
        self.curve.require_element(name, number)?;
        Ok(Value::new(self.field, number))
    }

    fn count(&self, change: impl FnOnce(&mut Operations)) {
        let mut operations = self.operations.get();
        change(&mut operations);
        self.operations.set(operations);
    }
}
