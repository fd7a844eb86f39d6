//! A base point of any family, and its tables.

use core::slice;

use secant_arith::{IS_BARE_METAL, PublicUint, Uint};
use zeroize::Zeroizing;

use super::interface::{BasePoint, PreparedPoint, Projective};
use super::model::{Model, ModelAffine, ModelLaw, ModelPoint};
use super::table::{Budget, Table};
use crate::law::Law;
use crate::multiply::Multipliers;
use crate::multiply::comb::Comb;
use crate::multiply::fixed_base::FixedBase;
use crate::multiply::interleave::wide_row_len;
use crate::recode::naf::NARROW_ROW;
use crate::wiped::{Wiped, wiped, wiped_from_fn};
use crate::{Coordinates, Shared};

pub(super) struct Generator<M: Model> {
    curve: Shared<M>,
    g: Zeroizing<ModelPoint<M>>,
    budget: Budget,
    fixed_base: Table<FixedBase<ModelLaw<M>>>,
    wide_row: Table<Wiped<ModelAffine<M>>>,
}

impl<M: Model> Generator<M> {
    pub(super) fn new(curve: Shared<M>, g: &Coordinates, budget: Budget) -> Self {
        let g = Zeroizing::new(curve.import(g));
        let mut base =
            Self { curve, g, budget, fixed_base: Table::earned(), wide_row: Table::earned() };
        if let Budget::Bytes(bytes) = budget {
            // The row saves far less than the other table does with the same memory.
            let row = base.build_wide_row(bytes / 4);
            let rest = bytes - row.as_deref().map_or(0, size_of_val);
            base.fixed_base = Table::settled(base.build_fixed_base(rest));
            base.wide_row = Table::settled(row);
        }
        base
    }

    fn build_fixed_base(&self, max_bytes: usize) -> Option<FixedBase<ModelLaw<M>>> {
        let max_bytes = max_bytes.min(Budget::TABLE_BYTES);
        FixedBase::new(self.curve.law(), &self.g, self.curve.order(), max_bytes)
    }

    #[inline(never)]
    fn build_wide_row(&self, max_bytes: usize) -> Option<Wiped<ModelAffine<M>>> {
        let len = wide_row_len(self.curve.order(), size_of::<ModelAffine<M>>(), max_bytes)?;
        let mut row = wiped(self.curve.law().blank(), len);
        self.curve.multipliers().naf_rows(slice::from_ref(&*self.g), &mut row);
        Some(row)
    }

    #[inline(never)]
    fn fixed_base(&self, uses: usize) -> Option<&FixedBase<ModelLaw<M>>> {
        self.fixed_base.get(uses, || self.build_fixed_base(usize::MAX))
    }

    #[inline(never)]
    fn wide_row(&self) -> Option<&Wiped<ModelAffine<M>>> {
        self.wide_row.get(1, || self.build_wide_row(usize::MAX))
    }

    #[inline]
    fn product(&self, table: Option<&FixedBase<ModelLaw<M>>>, k: &Uint) -> ModelPoint<M> {
        match table {
            Some(table) => table.mul(self.curve.law(), k),
            None => self.curve.multipliers().mul(&self.g, k),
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
            return wiped_from_fn(scalars.len(), |i| self.mul(&scalars[i]));
        }
        let (curve, multipliers) = (&*self.curve, self.curve.multipliers());
        let products = match self.fixed_base(scalars.len()) {
            Some(table) if table.is_whole() => multipliers.mul_fixed_all(table, scalars),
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
            return wiped_from_fn(points.len(), |i| self.sum_vartime(&scalars[i], points[i]));
        }
        let (curve, multipliers) = (&*self.curve, self.curve.multipliers());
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
            Budget::Bytes(bytes) => bytes.min(Budget::TABLE_BYTES),
        };
        let curve = self.curve.clone();
        let comb = Comb::new(curve.law(), [*self.g, curve.import(q)], curve.order(), max_bytes)?;
        Some(Shared::new(Prepared { curve, comb }))
    }
}

struct Prepared<M: Model> {
    curve: Shared<M>,
    comb: Comb<ModelLaw<M>>,
}

impl<M: Model> PreparedPoint for Prepared<M> {
    fn sum_vartime(&self, [u, v]: &[PublicUint; 2]) -> Projective {
        self.curve.pack(&self.comb.sum_vartime(self.curve.law(), [u, v]))
    }
}
