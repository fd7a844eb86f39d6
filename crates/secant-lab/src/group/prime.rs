//! The formulas for y² = x³ + ax + b over GF(p). Each takes finite points.

use super::point::{Form, Powers, Sum, System, Xy, Xyz, require_chord};
use crate::field::Value;

pub(super) struct Law<'f> {
    pub(super) a: Value<'f>,
    /// Whether a = −3 and the doublings may use that.
    pub(super) uses_minus_3: bool,
}

impl<'f> Law<'f> {
    pub(super) fn double(&self, p: &Form<'f>) -> Form<'f> {
        match p {
            Form::Infinity(_) => *p,
            Form::Affine(p) if p.y.is_zero() => Form::Infinity(System::Affine),
            Form::Affine(p) => Form::Affine(self.affine_double(p)),
            Form::Projective(p) => Form::Projective(self.projective_double(p)),
            Form::Jacobian(p) => Form::Jacobian(self.jacobian_double(p, p.z.sqr())),
            Form::Chudnovsky(p, powers) => chudnovsky(self.jacobian_double(p, powers.zz)),
            Form::ModifiedJacobian(p, t) => modified_double(p, *t),
            Form::LopezDahab(_) => unreachable!("a point of a binary curve"),
        }
    }

    /// The sum, in the system of p. q is affine, in that system, or Chudnovsky for a Jacobian p.
    pub(super) fn add(&self, p: &Form<'f>, q: &Form<'f>) -> Sum<Form<'f>> {
        Ok(match (p, q) {
            (Form::Affine(p), Form::Affine(q)) => Form::Affine(affine_add(p, q)?),
            (Form::Projective(p), Form::Projective(q)) => Form::Projective(projective_add(p, q)?),
            (Form::Projective(p), Form::Affine(q)) => Form::Projective(projective_mixed(p, q)?),
            (Form::Jacobian(p), _) => Form::Jacobian(jacobian_add(p, &Powers::of(p.z), q)?),
            (Form::Chudnovsky(p, powers), _) => chudnovsky(jacobian_add(p, powers, q)?),
            (Form::ModifiedJacobian(p, _), _) => {
                let sum = jacobian_add(p, &Powers::of(p.z), q)?;
                Form::ModifiedJacobian(sum, self.a * sum.z.sqr_times(2))
            }
            _ => unreachable!("the group pairs only points that a formula adds"),
        })
    }

    /// BHLM01 (1), the tangent: 1I + 2M + 2S. y is not zero.
    fn affine_double(&self, p: &Xy<'f>) -> Xy<'f> {
        third_point(p, p.x, (p.x.sqr().thrice() + self.a) / p.y.twice())
    }

    /// 3X² + aT²: 1M if a = −3, else 1M + 2S.
    fn tangent_numerator(&self, x: Value<'f>, t: Value<'f>) -> Value<'f> {
        if self.uses_minus_3 {
            ((x - t) * (x + t)).thrice()
        } else {
            x.sqr().thrice() + self.a * t.sqr()
        }
    }

    /// 2P → P in BHLM01 Table 5: 7M + 3S if a = −3, else 7M + 5S.
    fn projective_double(&self, p: &Xyz<'f>) -> Xyz<'f> {
        let w = self.tangent_numerator(p.x, p.z);
        // s, R and B are 2, 2 and 4 times their usual values, which spares additions.
        let s = (p.y * p.z).twice();
        let r = p.y * s;
        let b = (p.x * r).twice();
        let h = w.sqr() - b.twice();
        Xyz { x: h * s, y: w * (b - h) - r.sqr().twice(), z: s.sqr() * s }
    }

    /// BHLM01 (2), given Z²: with that squaring, 4M + 4S if a = −3, else 4M + 6S.
    fn jacobian_double(&self, p: &Xyz<'f>, zz: Value<'f>) -> Xyz<'f> {
        jacobian_tangent(p, self.tangent_numerator(p.x, zz)).0
    }
}

/// BHLM01 (1), the chord: 1I + 2M + 1S.
fn affine_add<'f>(p: &Xy<'f>, q: &Xy<'f>) -> Sum<Xy<'f>> {
    let (dx, dy) = (q.x - p.x, q.y - p.y);
    require_chord(&dx, &dy)?;
    Ok(third_point(p, q.x, dy / dx))
}

fn third_point<'f>(p: &Xy<'f>, other_x: Value<'f>, slope: Value<'f>) -> Xy<'f> {
    let x = slope.sqr() - p.x - other_x;
    Xy { x, y: slope * (p.x - x) - p.y }
}

/// P + P → P in BHLM01 Table 5: 12M + 2S.
fn projective_add<'f>(p: &Xyz<'f>, q: &Xyz<'f>) -> Sum<Xyz<'f>> {
    let scaled = Xyz { x: p.x * q.z, y: p.y * q.z, z: p.z * q.z };
    projective_chord(&scaled, q.x * p.z, q.y * p.z)
}

/// The same with Z2 = 1: 9M + 2S.
fn projective_mixed<'f>(p: &Xyz<'f>, q: &Xy<'f>) -> Sum<Xyz<'f>> {
    projective_chord(p, q.x * p.z, q.y * p.z)
}

/// Adds p and the point (x2, y2, Z) with the same Z: 7M + 2S.
fn projective_chord<'f>(p: &Xyz<'f>, x2: Value<'f>, y2: Value<'f>) -> Sum<Xyz<'f>> {
    let (u, v) = (y2 - p.y, x2 - p.x);
    require_chord(&v, &u)?;
    let vv = v.sqr();
    let (vvv, r) = (vv * v, vv * p.x);
    let a = u.sqr() * p.z - vvv - r.twice();
    Ok(Xyz { x: v * a, y: u * (r - a) - vvv * p.y, z: vvv * p.z })
}

/// The rest of BHLM01 (2), given C: 3M + 3S. Also returns B = 8Y⁴.
fn jacobian_tangent<'f>(p: &Xyz<'f>, c: Value<'f>) -> (Xyz<'f>, Value<'f>) {
    let two_yy = p.y.sqr().twice();
    let a = (p.x * two_yy).twice();
    let b = two_yy.sqr().twice();
    let d = c.sqr() - a.twice();
    (Xyz { x: d, y: c * (a - d) - b, z: (p.y * p.z).twice() }, b)
}

/// SKM15 §II.D: with T = aZ⁴ at hand, a doubling takes 4M + 4S for any a.
fn modified_double<'f>(p: &Xyz<'f>, t: Value<'f>) -> Form<'f> {
    let (double, b) = jacobian_tangent(p, p.x.sqr().thrice() + t);
    Form::ModifiedJacobian(double, (b * t).twice())
}

/// A Chudnovsky result is a Jacobian one with the powers of its Z.
fn chudnovsky(p: Xyz) -> Form {
    Form::Chudnovsky(p, Powers::of(p.z))
}

/// Adds q to p, given the powers of p's Z. The costs below include 1M + 1S for those, which a
/// Chudnovsky p spends on its result instead.
fn jacobian_add<'f>(p: &Xyz<'f>, powers: &Powers<'f>, q: &Form<'f>) -> Sum<Xyz<'f>> {
    match q {
        Form::Affine(q) => jacobian_affine(p, powers, q),
        Form::Chudnovsky(q, q_powers) => jacobian_chudnovsky(p, powers, q, q_powers),
        // 12M + 4S.
        Form::Jacobian(q) | Form::ModifiedJacobian(q, _) => {
            jacobian_chudnovsky(p, powers, q, &Powers::of(q.z))
        }
        _ => unreachable!("the group pairs only points that a formula adds"),
    }
}

/// BHLM01 (3), SKM15 (4): 8M + 3S.
fn jacobian_affine<'f>(p: &Xyz<'f>, powers: &Powers<'f>, q: &Xy<'f>) -> Sum<Xyz<'f>> {
    jacobian_chord(p, q.x * powers.zz, q.y * powers.zzz)
}

/// BHLM01 (4): 11M + 3S.
fn jacobian_chudnovsky<'f>(
    p: &Xyz<'f>,
    powers: &Powers<'f>,
    q: &Xyz<'f>,
    q_powers: &Powers<'f>,
) -> Sum<Xyz<'f>> {
    let scaled = Xyz { x: p.x * q_powers.zz, y: p.y * q_powers.zzz, z: p.z * q.z };
    jacobian_chord(&scaled, q.x * powers.zz, q.y * powers.zzz)
}

/// Adds p and the point (A, B, Z) with the same Z: 5M + 2S.
fn jacobian_chord<'f>(p: &Xyz<'f>, a: Value<'f>, b: Value<'f>) -> Sum<Xyz<'f>> {
    let (c, d) = (a - p.x, b - p.y);
    require_chord(&c, &d)?;
    let cc = c.sqr();
    let (ccc, xcc) = (cc * c, p.x * cc);
    let x = d.sqr() - (ccc + xcc.twice());
    Ok(Xyz { x, y: d * (xcc - x) - p.y * ccc, z: p.z * c })
}
