//! What a group offers, whatever its field.

use alloc::boxed::Box;

use secant_arith::{Mask, PublicUint, Uint};

use super::table::Budget;
use crate::{Coordinates, Projective, Shareable, Shared, Wiped};

/// What a curve's equation says about finite points, whose coordinates are in the field.
pub trait Equation: Shareable {
    /// The backend that multiplies in the field.
    fn backend(&self) -> &'static str;

    /// Whether the discriminant is zero.
    fn is_singular_vartime(&self) -> bool;

    /// Whether P satisfies the equation.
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
///
/// On bare metal, calls on many points take one at a time, which needs the least memory and code.
pub trait Group: Equation {
    /// P + Q. Over a prime field they may be any points of the curve.
    fn add(&self, p: &Coordinates, q: &Coordinates) -> Coordinates;

    /// −P.
    fn negate(&self, p: &Coordinates) -> Coordinates;

    /// k·P.
    fn mul(&self, p: &Coordinates, k: &Uint) -> Coordinates;

    /// The x of k·P, for a finite P and a non-zero k.
    fn mul_x(&self, p: &Coordinates, k: &Uint) -> Uint;

    /// The same for one or more points, each with its scalar. They share their inversions.
    fn mul_x_all(&self, points: &[&Coordinates], scalars: &[&Uint]) -> Wiped<Uint>;

    /// Whether P is finite and has this x, which is an element. It needs no inversion.
    fn has_x(&self, p: &Projective, x: &Uint) -> Mask;

    /// P's coordinates, with one inversion.
    fn normalize(&self, p: &Projective) -> Coordinates;

    /// Makes a finite point a base point.
    fn base_point(self: Shared<Self>, g: &Coordinates, budget: Budget) -> Box<dyn BasePoint>;
}

/// A point G, with the tables that its [`Budget`] allows.
pub trait BasePoint: Shareable {
    /// k·G, in constant time.
    fn mul(&self, k: &Uint) -> Coordinates;

    /// Whether [`BasePoint::mul`] has its table, and so will never need the stack to build it.
    fn has_table(&self) -> bool;

    /// [`BasePoint::mul`] for many non-zero k, which share their inversions.
    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates>;

    /// u·G + v·Q, for [u, v] below n and a finite Q.
    fn sum_vartime(&self, scalars: &[PublicUint; 2], q: &Coordinates) -> Projective;

    /// The same for one or more [u, v], each with its Q. They share their inversions.
    fn sum_all_vartime(
        &self,
        scalars: &[[PublicUint; 2]],
        points: &[&Coordinates],
    ) -> Wiped<Projective>;

    /// Builds the tables with which sums of G and a finite Q need few doublings. They have a budget of
    /// their own, as large as G's, and `None` means that it is too small. Bare metal has none.
    fn prepare(&self, q: &Coordinates) -> Option<Shared<dyn PreparedPoint>>;
}

/// A base point G and a point Q, both with tables.
pub trait PreparedPoint: Shareable {
    /// u·G + v·Q, for [u, v] below n.
    fn sum_vartime(&self, scalars: &[PublicUint; 2]) -> Projective;

    /// The same for one or more [u, v].
    fn sum_all_vartime(&self, scalars: &[[PublicUint; 2]]) -> Wiped<Projective>;
}
