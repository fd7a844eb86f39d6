//! A point in any coordinate system.

use crate::field::Value;

/// A way to hold a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    /// (x, y).
    Affine,
    /// (X/Z, Y/Z).
    Projective,
    /// (X/Z², Y/Z³).
    Jacobian,
    /// Jacobian, with Z² and Z³.
    Chudnovsky,
    /// Jacobian, with aZ⁴.
    ModifiedJacobian,
    /// (X/Z, Y/Z²).
    LopezDahab,
}

impl System {
    /// The field elements in a point.
    pub(crate) fn elements(self) -> usize {
        match self {
            Self::Affine => 2,
            Self::Projective | Self::Jacobian | Self::LopezDahab => 3,
            Self::ModifiedJacobian => 4,
            Self::Chudnovsky => 5,
        }
    }
}

/// A point whose order divides n. It means something only on the curve and field that made it.
#[derive(Clone, Copy)]
pub(crate) struct Point<'f>(pub(super) Form<'f>);

#[derive(Clone, Copy)]
pub(super) enum Form<'f> {
    /// O, and the system of a sum that starts from it.
    Infinity(System),
    Affine(Xy<'f>),
    Projective(Xyz<'f>),
    Jacobian(Xyz<'f>),
    Chudnovsky(Xyz<'f>, Powers<'f>),
    ModifiedJacobian(Xyz<'f>, Value<'f>),
    LopezDahab(Xyz<'f>),
}

#[derive(Clone, Copy)]
pub(super) struct Xy<'f> {
    pub(super) x: Value<'f>,
    pub(super) y: Value<'f>,
}

/// Z is not zero, except in the result of a doubling that gives O.
#[derive(Clone, Copy)]
pub(super) struct Xyz<'f> {
    pub(super) x: Value<'f>,
    pub(super) y: Value<'f>,
    pub(super) z: Value<'f>,
}

/// Z² and Z³.
#[derive(Clone, Copy)]
pub(super) struct Powers<'f> {
    pub(super) zz: Value<'f>,
    pub(super) zzz: Value<'f>,
}

impl<'f> Powers<'f> {
    /// 1M + 1S.
    pub(super) fn of(z: Value<'f>) -> Self {
        let zz = z.sqr();
        Self { zz, zzz: zz * z }
    }
}

/// Two points with the same x, which no chord joins. The papers' formulas give (0, 0, 0) for
/// equal points.
pub(super) enum SameX {
    Equal,
    Opposite,
}

pub(super) type Sum<T> = Result<T, SameX>;

/// Checks two points by the differences of their coordinates, over a common denominator.
#[inline]
pub(super) fn require_chord(dx: &Value, dy: &Value) -> Sum<()> {
    match dx.is_zero() {
        false => Ok(()),
        true if dy.is_zero() => Err(SameX::Equal),
        true => Err(SameX::Opposite),
    }
}

impl<'f> Form<'f> {
    pub(super) fn xyz(&self) -> Option<&Xyz<'f>> {
        match self {
            Self::Infinity(_) | Self::Affine(_) => None,
            Self::Projective(p)
            | Self::Jacobian(p)
            | Self::Chudnovsky(p, _)
            | Self::ModifiedJacobian(p, _)
            | Self::LopezDahab(p) => Some(p),
        }
    }

    /// X and Y, unless the point is O.
    pub(super) fn xy_mut(&mut self) -> Option<(&mut Value<'f>, &mut Value<'f>)> {
        match self {
            Self::Infinity(_) => None,
            Self::Affine(p) => Some((&mut p.x, &mut p.y)),
            Self::Projective(p)
            | Self::Jacobian(p)
            | Self::Chudnovsky(p, _)
            | Self::ModifiedJacobian(p, _)
            | Self::LopezDahab(p) => Some((&mut p.x, &mut p.y)),
        }
    }
}

impl Point<'_> {
    /// O, as the start of a sum in `system`.
    pub(crate) fn infinity(system: System) -> Self {
        Self(Form::Infinity(system))
    }

    /// Whether this is O.
    pub(crate) fn is_infinity(&self) -> bool {
        matches!(self.0, Form::Infinity(_))
    }

    /// How it is held.
    pub(crate) fn system(&self) -> System {
        match self.0 {
            Form::Infinity(system) => system,
            Form::Affine(_) => System::Affine,
            Form::Projective(_) => System::Projective,
            Form::Jacobian(_) => System::Jacobian,
            Form::Chudnovsky(..) => System::Chudnovsky,
            Form::ModifiedJacobian(..) => System::ModifiedJacobian,
            Form::LopezDahab(_) => System::LopezDahab,
        }
    }
}
