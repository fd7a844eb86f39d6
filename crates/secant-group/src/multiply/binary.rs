//! The choice of multipliers on a binary curve.

use alloc::boxed::Box;

use secant_arith::binary::SingleBinaryField;
use secant_arith::{PublicUint, Uint};

use super::fixed_base::FixedBase;
use super::{Affine, Multipliers, Point, Term, interleave, koblitz, window};
use crate::Parameters;
use crate::law::Law;
use crate::law::lambda::LambdaLaw;
use crate::recode::naf::{self, NARROW_ROW, Schedule};
use crate::recode::tau::TauRing;
use crate::wiped::Wiped;

pub(crate) struct BinaryMultipliers<F: SingleBinaryField> {
    law: LambdaLaw<F>,
    order: PublicUint,
    /// On a Koblitz curve, scalars are written in base τ.
    ring: Option<Box<TauRing>>,
}

impl<F: SingleBinaryField> BinaryMultipliers<F> {
    pub(crate) fn new(law: LambdaLaw<F>, curve: &Parameters) -> Self {
        Self { law, order: curve.order, ring: TauRing::of(curve).map(Box::new) }
    }

    /// Whether the ladder finds the x of a product faster than [`Multipliers::mul`] does.
    pub(crate) fn prefers_ladder(&self) -> bool {
        self.ring.is_none()
    }
}

impl<F: SingleBinaryField> Multipliers for BinaryMultipliers<F> {
    type Law = LambdaLaw<F>;

    fn law(&self) -> &LambdaLaw<F> {
        &self.law
    }

    #[inline(never)]
    fn mul(&self, p: &Point<Self>, k: &Uint) -> Point<Self> {
        let law = &self.law;
        match &self.ring {
            Some(ring) => koblitz::mul(law, ring, p, k),
            None => window::mul(law, &window::row(law, p), &window::digits(k, &self.order)),
        }
    }

    fn mul_all(&self, points: &mut [Point<Self>], scalars: &[&Uint]) {
        for (i, k) in scalars.iter().enumerate() {
            points[i] = self.mul(&points[i], k);
        }
    }

    fn mul_fixed_all(&self, table: &FixedBase<Self::Law>, scalars: &[Uint]) -> Wiped<Point<Self>> {
        table.mul_all(&self.law, scalars)
    }

    fn naf_row_len(&self, _: usize) -> usize {
        NARROW_ROW
    }

    fn naf_rows(&self, points: &[Point<Self>], rows: &mut [Affine<Self>]) {
        match &self.ring {
            Some(ring) => koblitz::digit_rows(&self.law, ring, points, rows),
            None => self.law.odd_rows(points, rows),
        }
    }

    fn sum_vartime(&self, terms: [Term<Affine<Self>>; 2]) -> Point<Self> {
        let mut schedule = Schedule::new();
        for (i, (k, row)) in terms.iter().enumerate() {
            match &self.ring {
                Some(ring) => ring.push_naf_vartime(&mut schedule, i, k, naf::width(row.len())),
                None => schedule.push_naf_vartime(i, k, naf::width(row.len())),
            }
        }
        let shift = |sum: &mut _, count| match self.ring {
            Some(_) => self.law.frobenius(sum, count),
            None => self.law.double(sum, count),
        };
        interleave::sum_vartime(&self.law, &mut schedule, |term, i| terms[term].1[i], shift)
    }
}
