//! The instances in lanes for each family and width.

mod residues;

use alloc::boxed::Box;

use secant_arith::binary::SingleBinaryField;
use secant_arith::lanes::{self, BinaryLanes, Circuit, InLanes, PrimeLanes};
use secant_arith::{Cpu, PublicUint};

use crate::law::Chain;
use crate::law::circuit::JacobianCircuit;
use crate::law::jacobian::{Affine, AnyField, Element, Jacobian, JacobianLaw, Shape};
use crate::law::lambda::LambdaLaw;
use crate::multiply::lanes::{LaneMultipliers, shortcuts};
use crate::multiply::wide::WideMultipliers;
use crate::recode::glv::BETA;
use crate::recode::tau::TauRing;
use crate::{Parameters, Shared};

pub(super) use residues::of_residues;

pub(super) type AnyChain<E> = Box<dyn Chain<Jacobian<E>, Affine<E>>>;

/// The multipliers for many points of a prime curve of `N` words, and the chain for one.
#[inline(never)]
pub(super) fn of_prime_curve<const N: usize, const HAS_GLV: bool, E: Element>(
    single: &Shared<AnyField<E>>,
    shape: &Shape<E>,
    order: &PublicUint,
    cpu: Cpu,
) -> (Option<Shared<dyn WideMultipliers>>, Option<AnyChain<E>>) {
    struct Build<'a, E, const HAS_GLV: bool>(&'a Shared<AnyField<E>>, &'a Shape<E>, &'a PublicUint);

    impl<E: Element, const HAS_GLV: bool> lanes::Visitor for Build<'_, E, HAS_GLV> {
        type Output = (Shared<dyn WideMultipliers>, Option<AnyChain<E>>);

        #[cold]
        #[inline(never)]
        fn visit<const L: usize>(
            self,
            field: PrimeLanes<L>,
            circuit: Option<Shared<dyn Circuit>>,
        ) -> Self::Output {
            let Self(single, shape, order) = self;
            let in_each_lane = |a: &E| {
                let words = single.words(a);
                field.import(&|_| &words)
            };
            let shortcut = if HAS_GLV {
                Some(shortcuts::by_glv(in_each_lane(&single.element(&BETA))))
            } else {
                None
            };
            let law = JacobianLaw { shape: shape.map(in_each_lane), field: Shared::new(field) };
            let chain = circuit
                .map(|circuit| Box::new(JacobianCircuit::new(single.clone(), circuit, shape)) as _);
            (LaneMultipliers::erased(&law, order, shortcut), chain)
        }
    }

    let built = lanes::with_prime_lanes::<N, _>(
        single.clone(),
        cpu,
        Build::<E, HAS_GLV>(single, shape, order),
    );
    built.map_or((None, None), |(multipliers, chain)| (Some(multipliers), chain))
}

/// The multipliers for many points of a binary curve of `N` words.
#[inline(never)]
pub(super) fn of_binary_curve<const N: usize, F: SingleBinaryField>(
    single: &LambdaLaw<F>,
    parameters: &Parameters,
    cpu: Cpu,
) -> Option<Shared<dyn WideMultipliers>> {
    struct Build<'a, F: SingleBinaryField>(&'a LambdaLaw<F>, &'a Parameters);

    impl<F: SingleBinaryField> lanes::BinaryVisitor for Build<'_, F> {
        type Output = Shared<dyn WideMultipliers>;

        #[cold]
        #[inline(never)]
        fn visit<const L: usize>(self, field: BinaryLanes<L>) -> Self::Output {
            let Self(single, parameters) = self;
            let a = single.a.map(|a| {
                let words = single.field.words(a);
                field.import(&|_| &words)
            });
            let shortcut = TauRing::of(parameters).map(shortcuts::by_tau);
            LaneMultipliers::erased(
                &LambdaLaw { field: Shared::new(field), a },
                &parameters.order,
                shortcut,
            )
        }
    }

    lanes::with_binary_lanes::<N, _>(
        &parameters.field.value(),
        single.field.clone(),
        cpu,
        Build(single, parameters),
    )
}
