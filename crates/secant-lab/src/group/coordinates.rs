//! Which coordinate systems a multiplication uses.

use super::System::{self, *};
use crate::choose::choose;
use crate::curve::Curve;
use crate::{Error, Result};

/// The systems of the two sides of an addition: the running sum, which is also doubled, and the
/// multiples of P that are added to it. The tables of the fixed-base methods are always affine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coordinates {
    id: &'static str,
    is_binary: bool,
    pub(crate) accumulator: System,
    pub(crate) operand: System,
    doubling: Doubling,
}

/// Which doubling a prime curve gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubling {
    Cheapest,
    AnyA,
    Minus3,
}

const fn prime(id: &'static str, accumulator: System, operand: System) -> Coordinates {
    Coordinates { id, is_binary: false, accumulator, operand, doubling: Doubling::Cheapest }
}

const fn binary(id: &'static str, accumulator: System, operand: System) -> Coordinates {
    Coordinates { is_binary: true, ..prime(id, accumulator, operand) }
}

const JACOBIAN_AFFINE: Coordinates = prime("point-jacobian-affine", Jacobian, Affine);
const LD_AFFINE: Coordinates = binary("point-ld-affine", LopezDahab, Affine);

/// The id of a doubling stands for that doubling with the system's usual addition.
const ALL: &[Coordinates] = &[
    prime("point-affine-prime", Affine, Affine),
    prime("point-projective-prime", Projective, Projective),
    prime("point-jacobian-add", Jacobian, Jacobian),
    prime("point-jacobian-double", Jacobian, Jacobian).any_a(),
    Coordinates {
        doubling: Doubling::Minus3,
        ..prime("point-jacobian-double-a3", Jacobian, Jacobian)
    },
    JACOBIAN_AFFINE,
    prime("point-chudnovsky", Chudnovsky, Chudnovsky),
    prime("point-jacobian-chudnovsky", Jacobian, Chudnovsky),
    prime("point-chudnovsky-affine", Chudnovsky, Affine),
    prime("point-modified-jacobian", ModifiedJacobian, Jacobian),
    binary("point-affine-binary", Affine, Affine),
    binary("point-projective-binary", Projective, Affine),
    binary("point-jacobian-binary", Jacobian, Affine),
    binary("point-ld-add", LopezDahab, LopezDahab),
    LD_AFFINE,
    binary("point-ld-double", LopezDahab, Affine),
];

impl Coordinates {
    /// The ids that [`Coordinates::named`] takes.
    pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|coordinates| coordinates.id)
    }

    /// The coordinates of the formula with this id.
    pub(crate) fn named(id: &str) -> Result<Self> {
        choose("coordinate system", id, ALL, |coordinates| coordinates.id).copied()
    }

    /// Jacobian or López-Dahab, with affine operands.
    pub(crate) fn default_for(curve: &Curve) -> Self {
        if curve.modulus().is_binary() { LD_AFFINE } else { JACOBIAN_AFFINE }
    }

    /// Doubles on a prime curve as if a were not −3, as SKM15 does.
    pub(crate) const fn any_a(self) -> Self {
        Self { doubling: Doubling::AnyA, ..self }
    }

    /// Its id in the inventory.
    pub(crate) fn id(&self) -> &'static str {
        self.id
    }

    /// Whether there is a formula for p + q, given their systems.
    pub(crate) fn adds(&self, p: System, q: System) -> bool {
        match (p, q) {
            (_, Affine) | (LopezDahab, LopezDahab) => true,
            (Projective, Projective) => !self.is_binary,
            (
                Jacobian | Chudnovsky | ModifiedJacobian,
                Jacobian | Chudnovsky | ModifiedJacobian,
            ) => !self.is_binary,
            _ => false,
        }
    }

    /// Checks that they suit the curve, and says whether its doublings use a = −3.
    pub(super) fn check(&self, is_binary: bool, a_is_minus_3: bool) -> Result<bool> {
        let reason = match self.doubling {
            _ if self.is_binary && !is_binary => "it needs a binary curve",
            _ if !self.is_binary && is_binary => "it needs a prime curve",
            Doubling::Minus3 if !a_is_minus_3 => "it needs a = -3",
            doubling => return Ok(a_is_minus_3 && doubling != Doubling::AnyA),
        };
        Err(Error::does_not_apply(self.id, reason))
    }
}
