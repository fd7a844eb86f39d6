//! The numbers that define a group. All are public.

use secant_arith::{Mask, PublicUint, Uint};

use crate::basis::NormalBasis;

/// What defines a field.
#[derive(Clone, Copy)]
pub enum FieldSpec {
    /// GF(p), by its p.
    Prime(PublicUint),
    /// GF(2^m) in a polynomial basis, by its polynomial.
    Binary(PublicUint),
    /// GF(2^m) in a normal basis.
    Normal(NormalBasis),
}

impl FieldSpec {
    /// With [`Self::value`], this tells any two fields apart. Neither may ever change, as callers
    /// hash them.
    pub fn tag(&self) -> u8 {
        match self {
            Self::Prime(_) => 0,
            Self::Binary(_) => 1,
            Self::Normal(_) => 2,
        }
    }

    /// p, the polynomial, or 2^m + T for a normal basis of type T.
    pub fn value(&self) -> PublicUint {
        match self {
            Self::Prime(value) | Self::Binary(value) => *value,
            Self::Normal(basis) => {
                PublicUint::from_word(basis.basis_type() as u64).wrapping_add(&self.size())
            }
        }
    }

    /// Whether both are the same field in the same basis.
    pub fn eq_vartime(&self, other: &Self) -> bool {
        self.tag() == other.tag() && self.value().eq_vartime(&other.value())
    }

    /// Whether the characteristic is 2.
    pub fn is_binary(&self) -> bool {
        !matches!(self, Self::Prime(_))
    }

    /// The length of an element.
    pub const fn element_bits(&self) -> usize {
        match self {
            Self::Prime(p) => p.bits_vartime(),
            Self::Binary(f) => f.bits_vartime() - 1,
            Self::Normal(basis) => basis.degree(),
        }
    }

    /// Whether a value is an element.
    pub fn contains(&self, value: &Uint) -> Mask {
        match self {
            Self::Prime(p) => value.is_below(p),
            Self::Binary(_) | Self::Normal(_) => value.shr(self.element_bits()).is_zero(),
        }
    }

    /// q, the number of elements. They are the values below it.
    pub fn size(&self) -> PublicUint {
        match self {
            Self::Prime(p) => *p,
            Self::Binary(_) | Self::Normal(_) => PublicUint::ZERO.with_bit(self.element_bits()),
        }
    }
}

/// A curve, y² = x³ + ax + b or y² + xy = x³ + ax² + b, and a subgroup of it.
#[derive(Clone, Copy)]
pub struct Parameters {
    /// The field, whose characteristic decides the equation.
    pub field: FieldSpec,
    /// The coefficient a.
    pub a: PublicUint,
    /// The coefficient b.
    pub b: PublicUint,
    /// n, the subgroup's order: an odd prime of at least 131.
    pub order: PublicUint,
    /// h, the number of points on the curve divided by n.
    pub cofactor: PublicUint,
}

impl Parameters {
    /// The same curve over an isomorphic field, to which `map` carries elements.
    pub fn image(&self, field: FieldSpec, map: impl Fn(&Uint) -> Uint) -> Self {
        // A public map keeps the coefficients public.
        Self { field, a: map(&self.a).declassify(), b: map(&self.b).declassify(), ..*self }
    }

    /// Whether the field, the equation and the order are the same. They imply the cofactor.
    pub fn has_same_domain_vartime(&self, other: &Self) -> bool {
        self.order.eq_vartime(&other.order)
            && self.field.eq_vartime(&other.field)
            && self.a.eq_vartime(&other.a)
            && self.b.eq_vartime(&other.b)
    }
}
