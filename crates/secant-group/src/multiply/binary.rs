//! The choice of multipliers on a binary curve.

use alloc::boxed::Box;

use secant_arith::binary::SingleBinaryField;
use secant_arith::{PublicUint, Uint};

use super::fixed_base::FixedBase;
use super::{Affine, Multipliers, Point, Term, USES_ENDOMORPHISMS, interleave, koblitz, window};
use crate::Parameters;
use crate::law::Law;
use crate::law::lambda::LambdaLaw;
use crate::recode::naf::{self, NARROW_ROW, Naf};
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
        let ring = if USES_ENDOMORPHISMS { TauRing::of(curve).map(Box::new) } else { None };
        Self { law, order: curve.order, ring }
    }

    /// Where it is always `None`, this tells the linker so.
    #[inline(always)]
    fn ring(&self) -> Option<&TauRing> {
        self.ring.as_deref().filter(|_| USES_ENDOMORPHISMS)
    }

    /// Whether the ladder finds the x of a product faster than [`Multipliers::mul`] does.
    pub(crate) fn prefers_ladder(&self) -> bool {
        self.ring().is_none()
    }
}

impl<F: SingleBinaryField> Multipliers for BinaryMultipliers<F> {
    type Law = LambdaLaw<F>;

    fn law(&self) -> &LambdaLaw<F> {
        &self.law
    }

    fn order(&self) -> &PublicUint {
        &self.order
    }

    #[inline(never)]
    fn mul(&self, p: &Point<Self>, k: &Uint) -> Point<Self> {
        let law = &self.law;
        match self.ring() {
            Some(ring) => koblitz::mul(law, ring, p, k),
            None => {
                let row = &mut [law.blank(); window::ROW];
                law.odd_multiples(p, row);
                window::mul(law, row, &window::digits(k, &self.order))
            }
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
        match self.ring() {
            Some(ring) => koblitz::digit_rows(&self.law, ring, points, rows),
            None => self.law.odd_rows(points, rows),
        }
    }

    #[inline(never)]
    fn sum_vartime(&self, terms: [Term<Affine<Self>>; 2]) -> Point<Self> {
        let naf = |(k, row): Term<_>| match self.ring() {
            Some(ring) => ring.naf_vartime(k, naf::width(row.len())),
            None => Naf::of_vartime(k, naf::width(row.len())),
        };
        let nafs = &mut [naf(terms[0]), naf(terms[1])];
        let shift = |sum: &mut _, count| match self.ring() {
            Some(_) => self.law.frobenius(sum, count),
            None => self.law.double(sum, count),
        };
        interleave::sum_vartime(&self.law, nafs, |term, i| terms[term].1[i], shift)
    }
}
