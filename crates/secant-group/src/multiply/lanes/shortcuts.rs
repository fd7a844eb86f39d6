//! The multipliers in lanes for curves with an endomorphism.

use alloc::boxed::Box;
use alloc::vec::Vec;

use secant_arith::lanes::{BinaryLanes, PrimeLanes};
use secant_arith::{Field, Uint};

use super::{LaneDigits, Shortcut};
use crate::law::jacobian::{Affine, JacobianLaw};
use crate::law::lambda::LambdaLaw;
use crate::law::lanes::{LaneLaw, normalized};
use crate::multiply::koblitz::{self, Powers};
use crate::multiply::{glv, window};
use crate::recode::glv::Halves;
use crate::recode::odd::OddDigits;
use crate::recode::tau::{self, TauRing};
use crate::wiped::wiped;

/// [`glv::sum`], with β in each lane.
pub(crate) fn by_glv<const L: usize>(
    beta: <PrimeLanes<L> as Field>::Elem,
) -> Shortcut<JacobianLaw<PrimeLanes<L>>> {
    let halves = Halves::new();
    Box::new(move |law, p, scalars| {
        let room = || LaneDigits { law, scalars: Vec::with_capacity(scalars.len()) };
        let mut digits = [room(), room()];
        for k in scalars {
            digits
                .iter_mut()
                .zip(halves.odd_digits(k, window::WINDOW))
                .for_each(|(all, half)| all.scalars.push(half));
        }
        let scale_x = |Affine([x, y]): &_| Affine([law.field.mul(x, &beta), *y]);
        glv::sum(law, &law.odd_row(p, window::ROW), &digits, scale_x)
    })
}

/// As [`koblitz::mul`].
pub(crate) fn by_tau<const L: usize>(ring: TauRing) -> Shortcut<LambdaLaw<BinaryLanes<L>>> {
    Box::new(move |law, p, scalars| {
        let (mut multiples, mut room) = (wiped(*p, koblitz::ROW), wiped(*p, tau::WINDOW + 5));
        let mut powers = Powers::new(&mut room);
        for (i, multiple) in multiples.iter_mut().enumerate() {
            *multiple = powers.times_digit(law, &ring, tau::WINDOW + 1, i);
        }
        let row = normalized(law, &multiples);
        let digits = LaneDigits { law, scalars: regular_digits(&ring, scalars) };
        window::sum(law, &digits, |_| &row, |sum| law.frobenius(sum, tau::WINDOW))
    })
}

fn regular_digits(ring: &TauRing, scalars: &[&Uint]) -> Vec<OddDigits> {
    scalars.iter().map(|k| ring.regular_digits(k)).collect()
}
