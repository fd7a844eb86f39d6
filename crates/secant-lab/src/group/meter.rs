//! Counts of point and field operations.

use super::{Coordinates, Group};
use crate::Result;
use crate::curve::Curve;
use crate::field::{Counting, Counts};

/// How often each point operation ran. Those on O are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Operations {
    /// A, subtractions included.
    pub(crate) additions: u64,
    /// Those of the additions that add an affine point to one that is not.
    pub(crate) mixed_additions: u64,
    /// D.
    pub(crate) doublings: u64,
    /// Frobenius maps.
    pub(crate) frobenius: u64,
}

/// What a computation took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    /// In the field.
    pub(crate) field: Counts,
    /// On the curve.
    pub(crate) points: Operations,
}

/// A group on the counting field.
pub(crate) struct Meter<'f> {
    group: Group<'f>,
    field: &'f Counting<'f>,
}

impl<'f> Meter<'f> {
    /// Fails as [`Group::new`] does.
    pub(crate) fn new(
        curve: &'f Curve,
        field: &'f Counting,
        coordinates: Coordinates,
    ) -> Result<Self> {
        Ok(Self { group: Group::new(curve, field, coordinates)?, field })
    }

    /// The group whose operations are counted.
    pub(crate) fn group(&self) -> &Group<'f> {
        &self.group
    }

    /// The result of `work`, and what it took. Calls do not nest.
    pub(crate) fn count<T>(&self, work: impl FnOnce() -> T) -> (T, Cost) {
        let take = || Cost { field: self.field.take(), points: self.group.operations.take() };
        take();
        (work(), take())
    }

    /// What `work` took, unless it fails.
    pub(crate) fn cost_of<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Cost> {
        let (result, cost) = self.count(work);
        result.map(|_| cost)
    }
}

/// The mean [`Cost`] of some runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) mul: f64,
    pub(crate) sqr: f64,
    pub(crate) inv: f64,
    pub(crate) add: f64,
    pub(crate) sub: f64,
    pub(crate) additions: f64,
    pub(crate) mixed_additions: f64,
    pub(crate) doublings: f64,
    /// The points in the table, where the caller has filled that in.
    pub(crate) stored_points: f64,
}

impl Tally {
    pub(crate) fn of(costs: &[Cost]) -> Self {
        let mean = |count: fn(&Cost) -> u64| {
            costs.iter().map(count).sum::<u64>() as f64 / costs.len() as f64
        };
        Self {
            mul: mean(|cost| cost.field.mul),
            sqr: mean(|cost| cost.field.sqr),
            inv: mean(|cost| cost.field.inv),
            add: mean(|cost| cost.field.add),
            sub: mean(|cost| cost.field.sub),
            additions: mean(|cost| cost.points.additions),
            mixed_additions: mean(|cost| cost.points.mixed_additions),
            doublings: mean(|cost| cost.points.doublings),
            stored_points: 0.0,
        }
    }

    /// A + D, which is DMPW98's measure.
    pub(crate) fn operations(&self) -> f64 {
        self.additions + self.doublings
    }

    /// M + S, for the papers that take them as equal.
    pub(crate) fn products(&self) -> f64 {
        self.mul + self.sqr
    }

    /// M + 0.85S, the M of BHLM01's Table 7.
    pub(crate) fn weighted_products(&self) -> f64 {
        self.mul + 0.85 * self.sqr
    }

    /// BHLM01's total, with I = 80M.
    pub(crate) fn cost(&self) -> f64 {
        self.weighted_products() + 80.0 * self.inv
    }
}
