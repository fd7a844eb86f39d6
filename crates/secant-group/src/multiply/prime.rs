//! The choice of multipliers on a prime curve.

use alloc::boxed::Box;

use secant_arith::{PublicUint, Select, Uint};
use zeroize::Zeroize;

use super::fixed_base::FixedBase;
use super::glv::Glv;
use super::{Multipliers, Term, interleave, lockstep, window};
use crate::Parameters;
use crate::law::jacobian::{Affine, Jacobian, PrimeLaw};
use crate::recode::glv::{BETA, Halves};
use crate::recode::naf::{self, NARROW_ROW, Schedule};
use crate::wiped::{Wiped, wiped};

/// The element type of a field of one lane.
pub(crate) trait Element: Select + Zeroize + Send + Sync + 'static {}

impl<E: Select + Zeroize + Send + Sync + 'static> Element for E {}

pub(crate) struct PrimeMultipliers<E> {
    law: Box<dyn PrimeLaw<E>>,
    order: PublicUint,
    glv: Option<Box<Glv<E>>>,
}

impl<E: Element> PrimeMultipliers<E> {
    /// Only secp256k1 has the endomorphism, so other widths get no code for it.
    const MAY_HAVE_GLV: bool = size_of::<E>() == 32;

    /// `element` brings a value into the law's field.
    pub(crate) fn new(
        law: Box<dyn PrimeLaw<E>>,
        curve: &Parameters,
        element: impl Fn(&Uint) -> E,
    ) -> Self {
        let glv = |halves| Box::new(Glv { beta: element(&PublicUint::constant(BETA)), halves });
        let glv = if Self::MAY_HAVE_GLV { Halves::of(curve).map(glv) } else { None };
        Self { law, order: curve.order, glv }
    }

    /// k·P, from the odd multiples of P.
    #[inline(never)]
    fn mul_by_row(&self, row: &[Affine<E>], k: &Uint) -> Jacobian<E> {
        if Self::MAY_HAVE_GLV
            && let Some(glv) = &self.glv
        {
            return glv.mul(&*self.law, row, k);
        }
        window::mul(&*self.law, row, &window::digits(k, &self.order))
    }
}

impl<E: Element> Multipliers for PrimeMultipliers<E> {
    type Law = dyn PrimeLaw<E>;

    fn law(&self) -> &Self::Law {
        &*self.law
    }

    #[inline(never)]
    fn mul(&self, p: &Jacobian<E>, k: &Uint) -> Jacobian<E> {
        self.mul_by_row(&window::row(&*self.law, p), k)
    }

    fn mul_all(&self, points: &mut [Jacobian<E>], scalars: &[&Uint]) {
        let mut rows = wiped(self.law.blank(), points.len() * window::ROW);
        lockstep::odd_rows(&*self.law, points, &mut rows);
        for (i, k) in scalars.iter().enumerate() {
            points[i] = self.mul_by_row(&rows[i * window::ROW..][..window::ROW], k);
        }
    }

    fn mul_fixed_all(&self, table: &FixedBase<Self::Law>, scalars: &[Uint]) -> Wiped<Jacobian<E>> {
        lockstep::mul_fixed_all(&*self.law, table, scalars)
    }

    /// In lock-step, eight more multiples cost 48 products. They save 11 for each 42 bits of a scalar.
    fn naf_row_len(&self, points: usize) -> usize {
        let pays = points >= lockstep::MIN_POINTS && self.order.bits_vartime() > 224;
        if pays { 2 * NARROW_ROW } else { NARROW_ROW }
    }

    fn naf_rows(&self, points: &[Jacobian<E>], rows: &mut [Affine<E>]) {
        lockstep::odd_rows(&*self.law, points, rows);
    }

    fn sum_vartime(&self, terms: [Term<Affine<E>>; 2]) -> Jacobian<E> {
        let law = &*self.law;
        if Self::MAY_HAVE_GLV
            && let Some(glv) = &self.glv
        {
            return glv.sum_vartime(law, terms);
        }
        let mut schedule = Schedule::new();
        for (i, (k, row)) in terms.iter().enumerate() {
            schedule.push_naf_vartime(i, k, naf::width(row.len()));
        }
        let multiple = |term: usize, i: usize| terms[term].1[i];
        interleave::sum_vartime(law, &mut schedule, multiple, |sum, count| law.double(sum, count))
    }
}
