//! The formulas for y² + xy = x³ + ax² + b over GF(2^m). Each takes finite points.
//!
//! The costs are for a = 0 or 1 and any b. Another a costs a product wherever it appears, and
//! b = 1 spares one.

use super::point::{Form, Powers, Sum, System, Xy, Xyz, require_chord};
use crate::field::Value;

/// A coefficient of the curve, whose products are free if it is 0 or 1.
#[derive(Clone, Copy)]
pub(super) struct Coefficient<'f> {
    value: Value<'f>,
    is_zero: bool,
    is_one: bool,
}

impl<'f> Coefficient<'f> {
    fn new(value: Value<'f>, one: Value<'f>) -> Self {
        Self { value, is_zero: value.is_zero(), is_one: value == one }
    }

    #[inline]
    fn times(&self, x: Value<'f>) -> Value<'f> {
        match (self.is_zero, self.is_one) {
            (true, _) => self.value,
            (_, true) => x,
            _ => self.value * x,
        }
    }
}

pub(super) struct Law<'f> {
    a: Coefficient<'f>,
    b: Coefficient<'f>,
    /// The fourth root of b.
    c: Coefficient<'f>,
    one: Value<'f>,
}

/// (X, Z) for x = X/Z, with Z = 0 for O.
pub(super) type Xz<'f> = (Value<'f>, Value<'f>);

impl<'f> Law<'f> {
    pub(super) fn new(a: Value<'f>, b: Value<'f>, one: Value<'f>, m: usize) -> Self {
        let [a, b, c] = [a, b, b.sqr_times((2 * m - 2) % m)].map(|x| Coefficient::new(x, one));
        Self { a, b, c, one }
    }

    pub(super) fn double(&self, p: &Form<'f>) -> Form<'f> {
        match p {
            Form::Infinity(_) => *p,
            Form::Affine(p) if p.x.is_zero() => Form::Infinity(System::Affine),
            Form::Affine(p) => Form::Affine(self.affine_double(p)),
            Form::Projective(p) => Form::Projective(self.projective_double(p)),
            Form::Jacobian(p) => Form::Jacobian(self.jacobian_double(p)),
            Form::LopezDahab(p) => Form::LopezDahab(self.ld_double(p)),
            Form::Chudnovsky(..) | Form::ModifiedJacobian(..) => {
                unreachable!("a point of a prime curve")
            }
        }
    }

    /// The sum, in the system of p. q is affine, unless both are López-Dahab.
    pub(super) fn add(&self, p: &Form<'f>, q: &Form<'f>) -> Sum<Form<'f>> {
        Ok(match (p, q) {
            (Form::Affine(p), Form::Affine(q)) => Form::Affine(self.affine_add(p, q)?),
            (Form::Projective(p), Form::Affine(q)) => {
                Form::Projective(self.projective_mixed(p, q)?)
            }
            (Form::Jacobian(p), Form::Affine(q)) => Form::Jacobian(self.jacobian_mixed(p, q)?),
            (Form::LopezDahab(p), Form::Affine(q)) => Form::LopezDahab(self.ld_mixed(p, q)?),
            (Form::LopezDahab(p), Form::LopezDahab(q)) => Form::LopezDahab(self.ld_add(p, q)?),
            _ => unreachable!("the group pairs only points that a formula adds"),
        })
    }

    /// DMPW98 §2, the chord: 1I + 2M + 1S.
    fn affine_add(&self, p: &Xy<'f>, q: &Xy<'f>) -> Sum<Xy<'f>> {
        let (dx, dy) = (p.x + q.x, p.y + q.y);
        require_chord(&dx, &dy)?;
        let slope = dy / dx;
        let x = slope.sqr() + slope + dx + self.a.value;
        Ok(Xy { x, y: slope * (p.x + x) + x + p.y })
    }

    /// DMPW98 §2, the tangent: 1I + 2M + 2S. x is not zero.
    fn affine_double(&self, p: &Xy<'f>) -> Xy<'f> {
        self.along_tangent(p.x, p.x + p.y / p.x)
    }

    fn along_tangent(&self, x: Value<'f>, slope: Value<'f>) -> Xy<'f> {
        let x2 = slope.sqr() + slope + self.a.value;
        Xy { x: x2, y: x.sqr() + (slope + self.one) * x2 }
    }

    /// 2^`times`·P with one inversion, for `times` ≥ 1, after Guajardo and Paar, "Efficient
    /// algorithms for elliptic curve cryptosystems". A reconstruction: it carries x = ν/ρ and the
    /// tangent's slope η/ρ, at 4M + 4S a doubling, and forms only the last y.
    pub(super) fn double_directly(&self, p: &Xy<'f>, times: usize) -> Form<'f> {
        let xx = p.x.sqr();
        let (mut nu, mut eta, mut rho) = (xx, xx + p.y, p.x);
        for _ in 1..times {
            let (rr, er) = (rho.sqr(), eta * rho);
            let delta = eta.sqr() + er + self.a.times(rr);
            eta = delta * (delta + er + rr) + nu.sqr() * rr;
            (nu, rho) = (delta.sqr(), delta * rr);
        }
        if rho.is_zero() {
            return Form::Infinity(System::Affine);
        }
        let inverse = rho.inv();
        Form::Affine(self.along_tangent(nu * inverse, eta * inverse))
    }

    /// Lin04 §4.1: 7M + 5S.
    fn projective_double(&self, p: &Xyz<'f>) -> Xyz<'f> {
        let xx = p.x.sqr();
        let (a, x4) = (p.x * p.z, xx.sqr());
        let b = self.b.times(p.z.sqr_times(2)) + x4;
        Xyz { x: a * b, y: x4 * a + b * (xx + p.y * p.z + a), z: a.sqr() * a }
    }

    /// Lin04 §4.1, which holds only for an affine q: 12M + 1S.
    fn projective_mixed(&self, p: &Xyz<'f>, q: &Xy<'f>) -> Sum<Xyz<'f>> {
        let (a, b) = (q.x * p.z + p.x, q.y * p.z + p.y);
        require_chord(&a, &b)?;
        let (aa, c) = (a.sqr(), a + b);
        let d = aa * (a + self.a.times(p.z)) + p.z * b * c;
        Ok(Xyz { x: a * d, y: c * d + aa * (b * p.x + a * p.y), z: aa * a * p.z })
    }

    /// The doubling that Lin04 Table 2 counts, as in IEEE 1363: 5M + 5S.
    fn jacobian_double(&self, p: &Xyz<'f>) -> Xyz<'f> {
        let (xx, zz) = (p.x.sqr(), p.z.sqr());
        let (x, z) = ((p.x + self.c.times(zz)).sqr_times(2), p.x * zz);
        Xyz { x, y: xx.sqr() * z + (z + xx + p.y * p.z) * x, z }
    }

    /// The mixed addition beside it: 10M + 3S.
    fn jacobian_mixed(&self, p: &Xyz<'f>, q: &Xy<'f>) -> Sum<Xyz<'f>> {
        let powers = Powers::of(p.z);
        let (w, r) = (p.x + q.x * powers.zz, p.y + q.y * powers.zzz);
        require_chord(&w, &r)?;
        let z = p.z * w;
        let (t, zz) = (r + z, z.sqr());
        let x = self.a.times(zz) + t * r + w.sqr() * w;
        Ok(Xyz { x, y: t * x + (r * q.x + z * q.y) * zz, z })
    }

    /// Lin04 §4.2: 4M + 5S.
    fn ld_double(&self, p: &Xyz<'f>) -> Xyz<'f> {
        let (xx, zz) = (p.x.sqr(), p.z.sqr());
        let bz4 = self.b.times(zz.sqr());
        let (x, z) = (xx.sqr() + bz4, xx * zz);
        Xyz { x, y: bz4 * z + x * (self.a.times(z) + p.y.sqr() + bz4), z }
    }

    /// Lin04 §4.2: 9M + 4S.
    fn ld_mixed(&self, p: &Xyz<'f>, q: &Xy<'f>) -> Sum<Xyz<'f>> {
        let zz = p.z.sqr();
        let (a, b) = (q.y * zz + p.y, q.x * p.z + p.x);
        require_chord(&b, &a)?;
        let c = p.z * b;
        let d = b.sqr() * (c + self.a.times(zz));
        let (z, e) = (c.sqr(), a * c);
        let x = a.sqr() + d + e;
        let (f, g) = (x + q.x * z, x + q.y * z);
        Ok(Xyz { x, y: e * f + z * g, z })
    }

    /// Lin04 §4.2, without the factor E that it prints in J: 13M + 6S.
    fn ld_add(&self, p: &Xyz<'f>, q: &Xyz<'f>) -> Sum<Xyz<'f>> {
        let (a0, a1) = (q.y * p.z.sqr(), p.y * q.z.sqr());
        let (b0, b1) = (q.x * p.z, p.x * q.z);
        let (c, d) = (a0 + a1, b0 + b1);
        require_chord(&d, &c)?;
        let (dd, e) = (d.sqr(), p.z * q.z);
        let f = d * e;
        let (g, h) = (dd * (f + self.a.times(e.sqr())), c * f);
        let (x, z) = (c.sqr() + h + g, f.sqr());
        let (i, j) = (dd * b0 * e + x, dd * a0 + x);
        Ok(Xyz { x, y: h * i + z * j, z })
    }

    /// López and Dahab, "Fast multiplication on elliptic curves over GF(2^m) without
    /// precomputation": the x of a double, in 2M + 4S.
    pub(super) fn x_double(&self, (x, z): &Xz<'f>) -> Xz<'f> {
        let (xx, zz) = (x.sqr(), z.sqr());
        (xx.sqr() + self.b.times(zz.sqr()), xx * zz)
    }

    /// The x of a sum of two points whose difference has the given x: 4M + 1S.
    pub(super) fn x_add(&self, p: &Xz<'f>, q: &Xz<'f>, x: Value<'f>) -> Xz<'f> {
        let (u, v) = (p.0 * q.1, q.0 * p.1);
        let z = (u + v).sqr();
        (x * z + u * v, z)
    }

    /// kP from the x of kP and of (k + 1)P: 1I + 10M + 1S.
    pub(super) fn recover_y(&self, p: &Xy<'f>, (x1, z1): Xz<'f>, (x2, z2): Xz<'f>) -> Form<'f> {
        if z1.is_zero() {
            return Form::Infinity(System::Affine);
        }
        if z2.is_zero() {
            return Form::Affine(Xy { x: p.x, y: p.x + p.y });
        }
        // P has x = 0 only if its order is 2, and then one of the two was O.
        let (zz, xz2) = (z1 * z2, p.x * z2);
        let inverse = (p.x * zz).inv();
        let x = x1 * xz2 * inverse;
        let numerator = (x1 + p.x * z1) * (x2 + xz2) + (p.x.sqr() + p.y) * zz;
        Form::Affine(Xy { x, y: (x + p.x) * numerator * inverse + p.y })
    }
}
