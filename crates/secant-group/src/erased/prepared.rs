//! A base point and another point, both with tables.

use alloc::boxed::Box;
use alloc::vec::Vec;

use secant_arith::{PublicUint, Uint};

use super::interface::PreparedPoint;
use super::model::{Model, ModelLaw};
use super::table::{Budget, Table};
use crate::multiply::comb::Comb;
use crate::multiply::wide::WideTable;
use crate::wiped::{Wiped, wiped_from_fn};
use crate::{Projective, Shared};

/// So many sums in lanes save what one use of a base point's table does.
const SUMS_PER_USE: usize = 8;

pub(super) struct Prepared<M: Model> {
    pub(super) curve: Shared<M>,
    pub(super) comb: Comb<ModelLaw<M>>,
    pub(super) for_lanes: Option<Box<ForLanes>>,
}

/// Lanes cannot share a comb's schedule. They have a table for each point, and many sums earn that of Q.
pub(super) struct ForLanes {
    pub(super) g_table: Shared<dyn WideTable>,
    pub(super) q: Projective,
    pub(super) q_table: Table<Shared<dyn WideTable>>,
}

impl<M: Model> PreparedPoint for Prepared<M> {
    fn sum_vartime(&self, [u, v]: &[PublicUint; 2]) -> Projective {
        self.curve.pack(&self.comb.sum_vartime(self.curve.law(), [u, v]))
    }

    fn sum_all_vartime(&self, scalars: &[[PublicUint; 2]]) -> Wiped<Projective> {
        if let Some(lanes) = self.curve.lanes_for(scalars.len() / 2)
            && let Some(ForLanes { g_table, q, q_table }) = self.for_lanes.as_deref()
            && let Some(q_table) = q_table.get(scalars.len().div_ceil(SUMS_PER_USE), || {
                lanes.clone().table(q, Budget::TABLE_BYTES)
            })
        {
            let [us, vs] = unzip(scalars);
            let mut sums = g_table.mul_all(&us);
            lanes.add_all(&mut sums, &q_table.mul_all(&vs));
            return sums;
        }
        wiped_from_fn(scalars.len(), &|i| self.sum_vartime(&scalars[i]))
    }
}

/// Each u, and each v.
pub(super) fn unzip(scalars: &[[PublicUint; 2]]) -> [Vec<&Uint>; 2] {
    [0, 1].map(|i| scalars.iter().map(|pair| &*pair[i]).collect())
}
