//! Scalar multiplication. A multiplier calls a law as a recoding directs, and each family of curves
//! chooses among the multipliers.

pub(crate) mod binary;
pub(crate) mod comb;
pub(crate) mod fixed_base;
pub(crate) mod glv;
pub(crate) mod interleave;
mod koblitz;
#[cfg(not(target_os = "none"))]
pub(crate) mod lanes;
mod lockstep;
pub(crate) mod prime;
pub(crate) mod wide;
mod window;

use secant_arith::{IS_BARE_METAL, PublicUint, Uint};

use crate::Shareable;
use crate::law::{Law, SingleLaw};
use crate::wiped::Wiped;
use fixed_base::FixedBase;

/// Splitting a scalar for an endomorphism takes 9 KiB of flash and 4 KiB of RAM, which bare metal
/// cannot spare.
pub(crate) const USES_ENDOMORPHISMS: bool = !IS_BARE_METAL;

pub(crate) type Point<M> = <<M as Multipliers>::Law as Law>::Point;
pub(crate) type Affine<M> = <<M as Multipliers>::Law as Law>::Affine;

/// A public scalar, and its point's row from [`Multipliers::naf_rows`].
pub(crate) type Term<'a, A> = (&'a PublicUint, &'a [A]);

/// The fastest multiplier for each job on one curve. Points are finite, and scalars below n.
pub(crate) trait Multipliers: Shareable {
    type Law: SingleLaw + ?Sized;

    fn law(&self) -> &Self::Law;

    /// n.
    fn order(&self) -> &PublicUint;

    /// k·P.
    fn mul(&self, p: &Point<Self>, k: &Uint) -> Point<Self>;

    /// Multiplies each point by its scalar.
    fn mul_all(&self, points: &mut [Point<Self>], scalars: &[&Uint]);

    /// k·G for each k.
    fn mul_fixed_all(&self, table: &FixedBase<Self::Law>, scalars: &[Uint]) -> Wiped<Point<Self>>;

    /// The length of row that suits so many points that are each used once.
    fn naf_row_len(&self, points: usize) -> usize;

    /// Fills consecutive rows of equal length with each point times the digits of a NAF.
    fn naf_rows(&self, points: &[Point<Self>], rows: &mut [Affine<Self>]);

    /// u·P + v·Q for public scalars.
    fn sum_vartime(&self, terms: [Term<Affine<Self>>; 2]) -> Point<Self>;
}
