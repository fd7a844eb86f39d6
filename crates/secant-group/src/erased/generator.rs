//! A base point of any family, and its tables.

use alloc::sync::Arc;
use core::slice;

use secant_arith::{PublicUint, Uint};
use zeroize::Zeroizing;

use super::interface::{BasePoint, PreparedPoint, Projective};
use super::lazy::Lazy;
use super::model::{Model, ModelAffine, ModelLaw, ModelPoint};
use crate::Coordinates;
use crate::law::Law;
use crate::multiply::Multipliers;
use crate::multiply::comb::Comb;
use crate::multiply::fixed_base::FixedBase;
use crate::multiply::interleave::wide_row_len;
use crate::recode::naf::NARROW_ROW;
use crate::wiped::{Wiped, wiped};

pub(super) struct Generator<M: Model> {
    curve: Arc<M>,
    g: Zeroizing<ModelPoint<M>>,
    fixed_base: Lazy<FixedBase<ModelLaw<M>>>,
    wide_row: Lazy<Wiped<ModelAffine<M>>>,
}

impl<M: Model> Generator<M> {
    pub(super) fn new(curve: Arc<M>, g: &Coordinates) -> Self {
        let g = Zeroizing::new(curve.import(g));
        Self { curve, g, fixed_base: Lazy::new(), wide_row: Lazy::new() }
    }

    #[inline(never)]
    fn fixed_base(&self, uses: usize) -> Option<&FixedBase<ModelLaw<M>>> {
        let curve = &*self.curve;
        self.fixed_base
            .get(uses, || FixedBase::new(curve.law(), &self.g, &curve.parameters().order))
    }

    #[inline(never)]
    fn wide_row(&self) -> Option<&Wiped<ModelAffine<M>>> {
        self.wide_row.get(1, || {
            let len = wide_row_len(&self.curve.parameters().order, size_of::<ModelAffine<M>>());
            let mut row = wiped(self.curve.law().blank(), len);
            self.curve.multipliers().naf_rows(slice::from_ref(&*self.g), &mut row);
            row
        })
    }

    #[inline(never)]
    fn narrow_row(&self, p: &ModelPoint<M>) -> [ModelAffine<M>; NARROW_ROW] {
        let mut row = [self.curve.law().blank(); _];
        self.curve.multipliers().naf_rows(slice::from_ref(p), &mut row);
        row
    }

    /// u·G + v·Q, given the multiples of Q.
    #[inline(never)]
    fn sum_by_row_vartime(&self, [u, v]: &[PublicUint; 2], q_row: &[ModelAffine<M>]) -> Projective {
        let g_row = match self.wide_row() {
            Some(row) => &row[..],
            None => &self.narrow_row(&self.g),
        };
        self.curve.pack(&self.curve.multipliers().sum_vartime([(u, g_row), (v, q_row)]))
    }
}

impl<M: Model> BasePoint for Generator<M> {
    fn mul(&self, k: &Uint) -> Coordinates {
        let curve = &*self.curve;
        curve.coordinates(&match self.fixed_base(1) {
            Some(table) => table.mul(curve.law(), k),
            None => curve.multipliers().mul(&self.g, k),
        })
    }

    fn has_table(&self) -> bool {
        self.fixed_base.is_built()
    }

    fn mul_all(&self, scalars: &[Uint]) -> Wiped<Coordinates> {
        let (curve, multipliers) = (&*self.curve, self.curve.multipliers());
        let products = match self.fixed_base(scalars.len()) {
            Some(table) => multipliers.mul_fixed_all(table, scalars),
            None => {
                let mut products = wiped(*self.g, scalars.len());
                for (i, k) in scalars.iter().enumerate() {
                    products[i] = multipliers.mul(&self.g, k);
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

    fn sum_vartime(&self, scalars: &[PublicUint; 2], q: &Coordinates) -> Projective {
        self.sum_by_row_vartime(scalars, &self.narrow_row(&self.curve.import(q)))
    }

    fn sum_all_vartime(
        &self,
        scalars: &[[PublicUint; 2]],
        points: &[&Coordinates],
    ) -> Wiped<Projective> {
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

    fn prepare(&self, q: &Coordinates) -> Arc<dyn PreparedPoint> {
        let curve = self.curve.clone();
        let comb = Comb::new(curve.law(), [*self.g, curve.import(q)], &curve.parameters().order);
        Arc::new(Prepared { curve, comb })
    }
}

struct Prepared<M: Model> {
    curve: Arc<M>,
    comb: Comb<ModelLaw<M>>,
}

impl<M: Model> PreparedPoint for Prepared<M> {
    fn sum_vartime(&self, [u, v]: &[PublicUint; 2]) -> Projective {
        self.curve.pack(&self.comb.sum_vartime(self.curve.law(), [u, v]))
    }
}
