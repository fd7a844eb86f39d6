//! Integers modulo an odd number, one in each lane.

use alloc::boxed::Box;

use secant_arith::lanes::{self, Circuit, InLanes, LANES, PrimeLanes};
use secant_arith::{Cpu, Uint};

use crate::Shared;
use crate::erased::residues::WideResidues;
use crate::law::jacobian::{AnyField, Element};
use crate::wiped::wiped;

/// For a modulus of `N` words.
#[inline(never)]
pub(in crate::erased) fn of_residues<const N: usize, E: Element>(
    single: &Shared<AnyField<E>>,
    cpu: Cpu,
) -> Option<Box<dyn WideResidues>> {
    struct Build<'a, E>(&'a AnyField<E>);

    impl<E: Element> lanes::Visitor for Build<'_, E> {
        type Output = Box<dyn WideResidues>;

        #[cold]
        #[inline(never)]
        fn visit<const L: usize>(
            self,
            field: PrimeLanes<L>,
            _: Option<Shared<dyn Circuit>>,
        ) -> Self::Output {
            let f = self.0;
            let r = f.element(&Uint::from_words(&f.words(&f.one())));
            let r_inverse =
                f.read_words(Uint::ONE.words().first_chunk().expect("a `Uint` is wider"));
            let [r, r_inverse_squared] = [r, f.square(&r_inverse)].map(|a| {
                let words = f.words(&a);
                field.import(&|_| &words)
            });
            Box::new(LaneResidues { field, r, r_inverse_squared })
        }
    }

    lanes::with_prime_lanes::<N, _>(single.clone(), cpu, Build(&**single))
}

/// Values come and go unconverted. The field takes the words of a for a/r, which one product mends.
struct LaneResidues<F: InLanes> {
    field: F,
    r: F::Elem,
    r_inverse_squared: F::Elem,
}

impl<F: InLanes> LaneResidues<F> {
    /// Spare lanes repeat the last value.
    #[inline(always)]
    fn import<'a>(&self, len: usize, value: impl Fn(usize) -> &'a Uint) -> F::Elem {
        self.field.import(&|lane| value(lane.min(len - 1)).words())
    }

    fn export_product(&self, a: &F::Elem, b: &F::Elem, values: &mut [Uint]) {
        self.field.export(&self.field.mul(a, b), &mut |lane, words| {
            if let Some(value) = values.get_mut(lane) {
                *value = Uint::from_words(words);
            }
        });
    }
}

impl<F: InLanes> WideResidues for LaneResidues<F> {
    fn invert_all(&self, values: &mut [Uint]) {
        let len = values.len().div_ceil(LANES);
        let mut elements = wiped(self.field.zero(), 2 * len);
        let (elements, scratch) = elements.split_at_mut(len);
        for (values, element) in values.chunks(LANES).zip(&mut *elements) {
            *element = self.import(values.len(), |i| &values[i]);
        }
        self.field.invert_all(elements, scratch);
        for (values, inverse) in values.chunks_mut(LANES).zip(elements) {
            self.export_product(inverse, &self.r_inverse_squared, values);
        }
    }

    fn mul_all(&self, values: &mut [Uint], factors: &[&Uint]) {
        for (values, factors) in values.chunks_mut(LANES).zip(factors.chunks(LANES)) {
            let scaled = self.field.mul(&self.import(values.len(), |i| &values[i]), &self.r);
            self.export_product(&scaled, &self.import(factors.len(), |i| factors[i]), values);
        }
    }
}
