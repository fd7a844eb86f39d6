//! The choice of multipliers on a prime curve.

use alloc::boxed::Box;

use secant_arith::{HAS_LANES, PublicUint, Uint};

use super::fixed_base::FixedBase;
use super::glv::Endomorphism;
use super::{Multipliers, Term, interleave, lockstep, window};
use crate::law::Chain;
use crate::law::jacobian::{Affine, Element, Jacobian, PrimeLaw};
use crate::recode::naf::{self, NARROW_ROW, Naf};
use crate::wiped::{Wiped, wiped};

pub(crate) struct PrimeMultipliers<E> {
    pub(crate) law: Box<dyn PrimeLaw<E>>,
    pub(crate) order: PublicUint,
    pub(crate) glv: Option<Box<dyn Endomorphism<E>>>,
    pub(crate) chain: Option<Box<dyn Chain<Jacobian<E>, Affine<E>>>>,
}

impl<E: Element> PrimeMultipliers<E> {
    /// k·P, from the odd multiples of P.
    #[inline(never)]
    fn mul_by_row(&self, row: &[Affine<E>], k: &Uint) -> Jacobian<E> {
        if let Some(glv) = &self.glv {
            return glv.mul(&*self.law, row, k);
        }
        let digits = &window::digits(k, &self.order);
        match self.chain() {
            Some(chain) => window::mul_on_chain(&*self.law, chain, row, digits),
            None => window::mul(&*self.law, row, digits),
        }
    }

    /// Where it is always `None`, this tells the linker so.
    #[inline(always)]
    fn chain(&self) -> Option<&dyn Chain<Jacobian<E>, Affine<E>>> {
        self.chain.as_deref().filter(|_| HAS_LANES)
    }
}

impl<E: Element> Multipliers for PrimeMultipliers<E> {
    type Law = dyn PrimeLaw<E>;

    fn law(&self) -> &Self::Law {
        &*self.law
    }

    fn order(&self) -> &PublicUint {
        &self.order
    }

    #[inline(never)]
    fn mul(&self, p: &Jacobian<E>, k: &Uint) -> Jacobian<E> {
        let row = &mut [self.law.blank(); window::ROW];
        self.law.odd_multiples(p, row);
        self.mul_by_row(row, k)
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

    #[inline(never)]
    fn sum_vartime(&self, terms: [Term<Affine<E>>; 2]) -> Jacobian<E> {
        let law = &*self.law;
        if let Some(glv) = &self.glv {
            return glv.sum_vartime(law, terms);
        }
        let naf = |(k, row): Term<_>| Naf::of_vartime(k, naf::width(row.len()));
        let nafs = || [naf(terms[0]), naf(terms[1])];
        let multiple = |term: usize, i: usize| terms[term].1[i];
        if let Some(chain) = self.chain()
            && let Some(sum) = interleave::sum_on_chain_vartime(law, chain, &mut nafs(), multiple)
        {
            return sum;
        }
        interleave::sum_vartime(law, &mut nafs(), multiple, |sum, count| law.double(sum, count))
    }
}
