//! What lanes offer, whatever their field. Points are in the model of the curve's own multipliers.

use secant_arith::Uint;

use crate::{Projective, Shareable, Shared, Wiped};

/// With fewer points than this, one at a time is faster.
pub(crate) const MIN_POINTS: usize = 4;

/// Constant-time work on many points at once. Scalars are below n.
pub(crate) trait WideMultipliers: Shareable {
    fn backend(&self) -> &'static str;

    /// Multiplies each finite point by its scalar.
    fn mul_all(&self, points: &mut [Projective], scalars: &[&Uint]);

    /// Adds each term to its sum, for any points.
    fn add_all(&self, sums: &mut [Projective], terms: &[Projective]);

    /// Gives one or more finite points the denominator 1, with one inversion for all.
    fn normalize_all(&self, points: &mut [Projective]);

    /// The multiples of a finite G. `None` if `max_bytes` is too little.
    fn table(self: Shared<Self>, g: &Projective, max_bytes: usize)
    -> Option<Shared<dyn WideTable>>;
}

/// Multiplies a fixed G in constant time, with no doubling.
pub(crate) trait WideTable: Shareable {
    /// Two finite points whose sum is k·G.
    fn mul_in_halves(&self, k: &Uint) -> [Projective; 2];

    /// k·G for each k.
    fn mul_all(&self, scalars: &[&Uint]) -> Wiped<Projective>;
}
