//! Points as callers see them.

use secant_arith::{FieldWords, Mask, Select, SingleField, Uint};
use zeroize::Zeroize;

/// A point as the standards write it. At infinity both coordinates are zero.
#[derive(Clone, Copy)]
pub struct Coordinates {
    /// The affine x.
    pub x: Uint,
    /// The affine y.
    pub y: Uint,
    /// Whether it is the point at infinity.
    pub is_infinity: Mask,
}

impl Coordinates {
    /// The point at infinity.
    pub const INFINITY: Self = Self { x: Uint::ZERO, y: Uint::ZERO, is_infinity: Mask::TRUE };

    /// The point (x, y).
    pub const fn finite(x: Uint, y: Uint) -> Self {
        Self { x, y, is_infinity: Mask::FALSE }
    }

    /// The same point in another basis.
    pub fn map(&self, convert: impl Fn(&Uint) -> Uint) -> Self {
        Self { x: convert(&self.x), y: convert(&self.y), ..*self }
    }

    /// Whether both are the same point.
    pub fn equals(&self, other: &Self) -> Mask {
        self.x.equals(&other.x) & self.y.equals(&other.y) & !(self.is_infinity ^ other.is_infinity)
    }
}

impl Select for Coordinates {
    #[inline(never)]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self {
            x: Uint::select(mask, &if_set.x, &if_clear.x),
            y: Uint::select(mask, &if_set.y, &if_clear.y),
            is_infinity: (mask & if_set.is_infinity) | (!mask & if_clear.is_infinity),
        }
    }
}

impl Zeroize for Coordinates {
    fn zeroize(&mut self) {
        self.x.zeroize();
        self.y.zeroize();
    }
}

/// A point whose denominator has not been divided out, which would take an inversion.
///
/// It means something only to the group that made it: see [`Group::has_x`](crate::Group::has_x).
#[derive(Clone, Copy)]
pub struct Projective(pub(crate) [FieldWords; 3]);

impl Projective {
    pub(crate) const BLANK: Self = Self([[0; _]; 3]);

    #[inline(never)]
    pub(crate) fn pack<F: SingleField + ?Sized>(field: &F, elements: [&F::Elem; 3]) -> Self {
        let mut packed = Self::BLANK;
        for (i, element) in elements.into_iter().enumerate() {
            field.write_words(element, &mut packed.0[i]);
        }
        packed
    }

    #[inline(never)]
    pub(crate) fn unpack<F: SingleField + ?Sized>(&self, field: &F) -> [F::Elem; 3] {
        let [x, y, z] = &self.0;
        [field.read_words(x), field.read_words(y), field.read_words(z)]
    }
}
