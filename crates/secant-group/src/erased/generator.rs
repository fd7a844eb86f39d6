//! A base point of any family, and its tables.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::slice;

use secant_arith::{HAS_LANES, IS_BARE_METAL, PublicUint, Uint};
use zeroize::Zeroizing;

use super::interface::{BasePoint, PreparedPoint};
use super::model::{Model, ModelAffine, ModelLaw, ModelPoint};
use super::prepared::{ForLanes, Prepared, unzip};
use super::table::{Budget, Table};
use crate::law::{Law, sum_complete};
use crate::multiply::Multipliers;
use crate::multiply::comb::Comb;
use crate::multiply::fixed_base::FixedBase;
use crate::multiply::interleave::wide_row_len;
use crate::multiply::wide::{WideMultipliers, WideTable};
use crate::recode::naf::NARROW_ROW;
use crate::wiped::{Wiped, wiped, wiped_from_fn};
use crate::{Coordinates, Projective, Shared};

/// What a budget keeps for the tables' own records, beside their points.
const RECORD_BYTES: usize = 256;

/// Preparing a point costs about so many multiplications, which earns G its table.
const USES_TO_PREPARE: usize = 16;

pub(super) struct Generator<M: Model> {
    curve: Shared<M>,
    g: Zeroizing<ModelPoint<M>>,
    budget: Budget,
    fixed_base: Table<Multiples<M>>,
    wide_row: Table<Wiped<ModelAffine<M>>>,
}

/// The table for secret scalars.
enum Multiples<M: Model> {
    InRows(FixedBase<ModelLaw<M>>),
    InLanes(Shared<dyn WideTable>),
}

impl<M: Model> Generator<M> {
    pub(super) fn new(curve: Shared<M>, g: &Coordinates, budget: Budget) -> Self {
        let g = Zeroizing::new(curve.import(g));
        let mut base =
            Self { curve, g, budget, fixed_base: Table::earned(), wide_row: Table::earned() };
        if let Budget::Bytes(bytes) = budget {
            // The row saves far less than the other table does with the same memory.
            let row = base.build_wide_row(bytes / 4);
            let rest = (bytes - row.as_deref().map_or(0, size_of_val)).saturating_sub(RECORD_BYTES);
            base.fixed_base = Table::settled(base.build_fixed_base(rest));
            base.wide_row = Table::settled(row);
        }
        base
    }

    fn build_fixed_base(&self, max_bytes: usize) -> Option<Multiples<M>> {
        let (curve, lanes) = (&*self.curve, self.curve.lanes_for(usize::MAX));
        match lanes.and_then(|lanes| {
            lanes.clone().table(&curve.pack(&self.g), max_bytes.min(Budget::LANE_TABLE_BYTES))
        }) {
            Some(table) => Some(Multiples::InLanes(table)),
            None => FixedBase::new(
                curve.law(),
                &self.g,
                curve.order(),
                max_bytes.min(Budget::TABLE_BYTES),
            )
            .map(Multiples::InRows),
        }
    }

    /// k·G for each k, in lanes even without their table.
    fn products_in_lanes(
        &self,
        lanes: &dyn WideMultipliers,
        scalars: &[&Uint],
    ) -> Wiped<Projective> {
        if let Some(Multiples::InLanes(table)) = self.fixed_base(scalars.len()) {
            return table.mul_all(scalars);
        }
        let mut products = wiped(self.curve.pack(&self.g), scalars.len());
        lanes.mul_all(&mut products, scalars);
        products
    }

    #[inline(never)]
    fn build_wide_row(&self, max_bytes: usize) -> Option<Wiped<ModelAffine<M>>> {
        let len = wide_row_len(self.curve.order(), size_of::<ModelAffine<M>>(), max_bytes)?;
        let mut row = wiped(self.curve.law().blank(), len);
        self.curve.multipliers().naf_rows(slice::from_ref(&*self.g), &mut row);
        Some(row)
    }

    #[inline(never)]
    fn fixed_base(&self, uses: usize) -> Option<&Multiples<M>> {
        self.fixed_base.get(uses, || self.build_fixed_base(usize::MAX))
    }

    #[inline(never)]
    fn wide_row(&self) -> Option<&Wiped<ModelAffine<M>>> {
        self.wide_row.get(1, || self.build_wide_row(usize::MAX))
    }

    #[inline]
    fn product(&self, table: Option<&Multiples<M>>, k: &Uint) -> ModelPoint<M> {
        match table {
            Some(Multiples::InRows(table)) => table.mul(self.curve.law(), k),
            Some(Multiples::InLanes(table)) if HAS_LANES => mul_by_lanes(&*self.curve, &**table, k),
            _ => self.curve.multipliers().mul(&self.g, k),
        }
    }

    /// u·G + v·Q, given the multiples of Q.
    #[inline(never)]
    fn sum_by_row_vartime(&self, [u, v]: &[PublicUint; 2], q_row: &[ModelAffine<M>]) -> Projective {
        let mut narrow_row;
        let g_row = match self.wide_row() {
            Some(row) => &row[..],
            None => {
                narrow_row = [self.curve.law().blank(); NARROW_ROW];
                self.curve.multipliers().naf_rows(slice::from_ref(&*self.g), &mut narrow_row);
                &narrow_row
            }
        };
        self.curve.pack(&self.curve.multipliers().sum_vartime([(u, g_row), (v, q_row)]))
    }
}

fn references(scalars: &[Uint]) -> Vec<&Uint> {
    scalars.iter().collect()
}

/// k times the point of a table. One lane does the last addition sooner than many.
#[inline(never)]
fn mul_by_lanes<M: Model>(curve: &M, table: &dyn WideTable, k: &Uint) -> ModelPoint<M> {
    let [low, high] = &table.mul_in_halves(k);
    sum_complete(curve.law(), &curve.unpack(low), &curve.unpack(high))
}

impl<M: Model> BasePoint for Generator<M> {
    #[inline(never)]
    fn mul(&self, k: &Uint) -> Coordinates {
        self.curve.coordinates(&self.product(self.fixed_base(1), k))
    }

    fn has_table(&self) -> bool {
        self.fixed_base.is_built()
    }

    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates> {
        if IS_BARE_METAL {
            return wiped_from_fn(scalars.len(), &|i| self.mul(&scalars[i]));
        }
        let (curve, multipliers) = (&*self.curve, self.curve.multipliers());
        // A small budget may allow only rows, with which one lane beats many that have no table.
        let has_rows = matches!(self.fixed_base(0), Some(Multiples::InRows(_)));
        if let Some(lanes) = curve.lanes_for(scalars.len()).filter(|_| !has_rows) {
            let mut products = self.products_in_lanes(&**lanes, &references(scalars));
            lanes.normalize_all(&mut products);
            return wiped_from_fn(scalars.len(), &|i| {
                curve.export(&curve.unpack_affine(&products[i]))
            });
        }
        let products = match self.fixed_base(scalars.len()) {
            Some(Multiples::InRows(table)) if table.is_whole() => {
                multipliers.mul_fixed_all(table, scalars)
            }
            table => {
                let mut products = wiped(*self.g, scalars.len());
                for (i, k) in scalars.iter().enumerate() {
                    products[i] = self.product(table, k);
                }
                products
            }
        };
        let mut exported = wiped(Coordinates::INFINITY, scalars.len());
        for (i, product) in curve.normalize_all(&products).iter().enumerate() {
            exported[i] = curve.export(product);
        }
        exported
    }

    #[inline(never)]
    fn sum_vartime(&self, scalars: &[PublicUint; 2], q: &Coordinates) -> Projective {
        let row = &mut [self.curve.law().blank(); NARROW_ROW];
        self.curve.multipliers().naf_rows(&[self.curve.import(q)], row);
        self.sum_by_row_vartime(scalars, row)
    }

    fn sum_all_vartime(
        &self,
        scalars: &[[PublicUint; 2]],
        points: &[&Coordinates],
    ) -> Wiped<Projective> {
        if IS_BARE_METAL {
            return wiped_from_fn(points.len(), &|i| self.sum_vartime(&scalars[i], points[i]));
        }
        let (curve, multipliers) = (&*self.curve, self.curve.multipliers());
        // Lanes keep one schedule, so they take the multipliers for secrets.
        if let Some(lanes) = curve.lanes_for(points.len()) {
            let ([us, vs], mut sums) = (unzip(scalars), curve.pack_all(points));
            lanes.mul_all(&mut sums, &vs);
            lanes.add_all(&mut sums, &self.products_in_lanes(&**lanes, &us));
            return sums;
        }
        let len = multipliers.naf_row_len(points.len());
        let mut rows = wiped(curve.law().blank(), points.len() * len);
        multipliers.naf_rows(&curve.import_all(points), &mut rows);
        let mut sums = wiped(Projective::BLANK, points.len());
        for (i, scalars) in scalars.iter().enumerate() {
            sums[i] = self.sum_by_row_vartime(scalars, &rows[i * len..][..len]);
        }
        sums
    }

    fn prepare(&self, q: &Coordinates) -> Option<Shared<dyn PreparedPoint>> {
        let max_bytes = match self.budget {
            // Its code would take 4 KiB of flash from every program.
            _ if IS_BARE_METAL => return None,
            Budget::Earned => Budget::TABLE_BYTES,
            Budget::Bytes(bytes) => bytes.saturating_sub(RECORD_BYTES).min(Budget::TABLE_BYTES),
        };
        let (curve, q) = (self.curve.clone(), self.curve.import(q));
        let comb = Comb::new(curve.law(), [*self.g, q], curve.order(), max_bytes)?;
        let mut for_lanes = None;
        if self.budget == Budget::Earned
            && curve.lanes().is_some()
            && let Some(Multiples::InLanes(table)) = self.fixed_base(USES_TO_PREPARE)
        {
            let (g_table, q) = (table.clone(), curve.pack(&q));
            for_lanes = Some(Box::new(ForLanes { g_table, q, q_table: Table::earned() }));
        }
        Some(Shared::new(Prepared { curve, comb, for_lanes }))
    }
}
