//! The group of points, behind one indirect call.
//!
//! Everything under this module is generic over the field. Everything above it sees only
//! [`Group`], [`BasePoint`] and plain integers.

mod binary;
mod comb;
mod endomorphism;
mod engine;
mod formulas;
mod koblitz;
mod lambda;
mod lattice;
mod lazy;
mod lockstep;
mod multiply;
mod naf;
mod normal;
mod prime;
mod tau;
mod vartime;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use secant_arith::{Cpu, Mask, Select, Uint};
use zeroize::{Zeroize, Zeroizing};

use crate::basis::{Isomorphism, NormalBasis};

/// What defines the field.
#[derive(Clone, Copy)]
pub(crate) enum Modulus {
    Prime(Uint),
    Binary(Uint),
    Normal(NormalBasis),
}

impl Modulus {
    /// With [`Self::value`], this tells any two fields apart. Fingerprints hold both.
    pub(crate) fn tag(&self) -> u8 {
        match self {
            Self::Prime(_) => 0,
            Self::Binary(_) => 1,
            Self::Normal(_) => 2,
        }
    }

    /// p, the polynomial, or 2^m + T for a normal basis of type T.
    pub(crate) fn value(&self) -> Uint {
        match self {
            Self::Prime(value) | Self::Binary(value) => *value,
            Self::Normal(basis) => {
                Uint::from_word(basis.basis_type() as u64).wrapping_add(&self.size())
            }
        }
    }

    pub(crate) fn eq_vartime(&self, other: &Self) -> bool {
        self.tag() == other.tag() && self.value().eq_vartime(&other.value())
    }

    pub(crate) fn is_binary(&self) -> bool {
        !matches!(self, Self::Prime(_))
    }

    /// The length of an element.
    pub(crate) fn element_bits(&self) -> usize {
        match self {
            Self::Prime(p) => p.bits_vartime(),
            Self::Binary(f) => f.bits_vartime() - 1,
            Self::Normal(basis) => basis.degree(),
        }
    }

    /// q, the number of elements. They are the values below it.
    pub(crate) fn size(&self) -> Uint {
        match self {
            Self::Prime(p) => *p,
            Self::Binary(_) | Self::Normal(_) => Uint::ZERO.with_bit(self.element_bits()),
        }
    }
}

/// A curve and the odd prime order of a subgroup, which is at least 131.
#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) modulus: Modulus,
    pub(crate) a: Uint,
    pub(crate) b: Uint,
    pub(crate) order: Uint,
    pub(crate) cofactor: Uint,
}

impl Parameters {
    /// The same curve over an isomorphic field, to which `map` carries elements.
    pub(crate) fn image(&self, modulus: Modulus, map: impl Fn(&Uint) -> Uint) -> Self {
        Self { modulus, a: map(&self.a), b: map(&self.b), ..*self }
    }

    /// Whether the field, the equation and the order are the same. They imply the cofactor.
    pub(crate) fn has_same_domain_vartime(&self, other: &Self) -> bool {
        self.modulus.eq_vartime(&other.modulus)
            && self.a.eq_vartime(&other.a)
            && self.b.eq_vartime(&other.b)
            && self.order.eq_vartime(&other.order)
    }
}

/// A point as the standards write it. At infinity both coordinates are zero.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    pub(crate) x: Uint,
    pub(crate) y: Uint,
    pub(crate) is_infinity: Mask,
}

impl Coordinates {
    pub(crate) const INFINITY: Self =
        Self { x: Uint::ZERO, y: Uint::ZERO, is_infinity: Mask::TRUE };

    pub(crate) fn finite(x: Uint, y: Uint) -> Self {
        Self { x, y, is_infinity: Mask::FALSE }
    }

    /// The same point in another basis.
    pub(crate) fn map(&self, convert: impl Fn(&Uint) -> Uint) -> Self {
        Self { x: convert(&self.x), y: convert(&self.y), ..*self }
    }

    pub(crate) fn equals(&self, other: &Self) -> Mask {
        self.x.equals(&other.x) & self.y.equals(&other.y) & !(self.is_infinity ^ other.is_infinity)
    }
}

impl Select for Coordinates {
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

/// What a curve's equation says about finite points, whose coordinates are in the field.
pub(crate) trait Equation: Send + Sync + 'static {
    /// The backend that multiplies in the field.
    fn backend(&self) -> &'static str;

    fn is_singular_vartime(&self) -> bool;

    fn contains(&self, p: &Coordinates) -> Mask;

    /// The element whose lowest bit stands for y in a compressed point: y itself, or y/x.
    fn compress(&self, p: &Coordinates) -> Uint;

    /// The y with that bit, and whether there is one.
    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask);

    /// Whether n·P = O, for any P on the curve. Does not trust the cofactor.
    fn has_order_n(&self, p: &Coordinates) -> Mask;

    /// The same, faster, once the parameters are known to be sound.
    fn is_in_subgroup(&self, p: &Coordinates) -> Mask;
}

/// Constant-time arithmetic on points of the subgroup, with scalars below n.
pub(crate) trait Group: Send + Sync {
    fn equation(&self) -> &dyn Equation;

    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates;

    fn negate(&self, p: &Coordinates) -> Coordinates;

    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates;

    /// The x of k·P, for a finite P and a non-zero k.
    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint;

    /// The same for many pairs, which share their inversions.
    fn mul_x_all(&self, pairs: &[(&Coordinates, &Uint)]) -> Wiped<Uint>;

    /// Makes a finite point a base point. Builds no table yet. With `basis`, signatures take their
    /// r from x as that normal basis writes it.
    fn base_point(
        self: Arc<Self>,
        g: &Coordinates,
        basis: Option<Arc<Isomorphism>>,
    ) -> Box<dyn BasePoint>;
}

/// A point G, with the tables that its use has earned.
pub(crate) trait BasePoint: Send + Sync {
    /// k·G.
    fn mul(&self, k: &Uint) -> Coordinates;

    /// Whether u·G + v·Q is finite with an x congruent to r modulo n. Q is finite and r is below n.
    fn sum_has_x_vartime(&self, u: &Uint, v: &Uint, q: &Coordinates, r: &Uint) -> bool;

    /// k·G for many non-zero k, which share their inversions.
    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates>;

    /// `sum_has_x_vartime` for many Q and [u, v, r].
    fn sums_have_x_vartime(&self, claims: &[(&Coordinates, [Uint; 3])]) -> Vec<bool>;

    /// Builds the tables with which sums of G and a finite Q need few doublings.
    fn prepare(&self, q: &Coordinates) -> Arc<dyn PreparedPoint>;
}

/// A base point G and a public point Q, both with tables.
pub(crate) trait PreparedPoint: Send + Sync {
    /// As for [`BasePoint`].
    fn sum_has_x_vartime(&self, u: &Uint, v: &Uint, r: &Uint) -> bool;
}

/// A list that may hold secrets.
pub(crate) type Wiped<T> = Zeroizing<Vec<T>>;

/// Collects a list of known length, which so never moves and leaves no unwiped copy.
pub(crate) fn wiped<T: Zeroize>(items: impl ExactSizeIterator<Item = T>) -> Wiped<T> {
    let mut list = Zeroizing::new(Vec::with_capacity(items.len()));
    list.extend(items);
    list
}

/// Picks the field, the backend and the formulas. The modulus is sound, and a and b are elements.
pub(crate) fn new(parameters: &Parameters, cpu: Cpu) -> Arc<dyn Group> {
    match &parameters.modulus {
        Modulus::Prime(p) => secant_arith::prime::with_field(p, cpu, parameters),
        Modulus::Binary(f) => secant_arith::binary::with_field(f, cpu, parameters),
        Modulus::Normal(basis) => normal::new(parameters, *basis, cpu),
    }
}
