//! Multiplication without doublings on y² + xy = x³ + ax² + 1, with a = 0 or 1.
//!
//! There the Frobenius map τ(x, y) = (x², y²) is an endomorphism, and [`crate::recode::tau`] writes
//! scalars in it.

use core::slice;

use secant_arith::Uint;
use secant_arith::binary::{BinaryField, SingleBinaryField};

use super::window;
use crate::law::Law;
use crate::law::lambda::{LambdaAffine, LambdaLaw, LambdaProjective};
use crate::recode::naf;
use crate::recode::tau::{TauRing, WINDOW};

/// The digits for a secret.
pub(super) const ROW: usize = 1 << (WINDOW - 1);

/// k·P for a finite P, in constant time.
///
/// An addition is exceptional only if δ divides the sum so far plus or minus the digit. That is
/// odd, so not zero, and before the last digit its size is under 2.01√n/4 + 10.1 < √n = |δ|.
pub(super) fn mul<F: SingleBinaryField>(
    law: &LambdaLaw<F>,
    ring: &TauRing,
    p: &LambdaProjective<F::Elem>,
    k: &Uint,
) -> LambdaProjective<F::Elem> {
    let mut row = [law.blank(); ROW];
    digit_rows(law, ring, slice::from_ref(p), &mut row);
    window::sum(law, &ring.regular_digits(k), |_| &row, |sum| law.frobenius(sum, WINDOW))
}

/// Fills a row for each P with P times each digit of that width.
#[inline(never)]
pub(super) fn digit_rows<F: SingleBinaryField>(
    law: &LambdaLaw<F>,
    ring: &TauRing,
    points: &[LambdaProjective<F::Elem>],
    rows: &mut [LambdaAffine<F::Elem>],
) {
    let (len, mut room) = (rows.len() / points.len(), [law.infinity(); naf::MAX_WIDTH + 4]);
    let mut powers = Powers::new(&mut room);
    law.fill(rows, &mut |place| {
        if place.is_multiple_of(len) {
            (powers.room[0], powers.known) = (points[place / len], 1);
        }
        powers.times_digit(law, ring, naf::width(len), place % len)
    });
}

/// τ^j·P for each j below `known`.
pub(super) struct Powers<'a, E> {
    room: &'a mut [LambdaProjective<E>],
    known: usize,
}

impl<'a, E: Copy + Send + Sync + 'static> Powers<'a, E> {
    /// `room` starts with P, and is longer by four than the width of the digits.
    pub(super) fn new(room: &'a mut [LambdaProjective<E>]) -> Self {
        Self { room, known: 1 }
    }

    /// P times digit i of a width, by adding up the digit's τNAF.
    ///
    /// The partial sums are odd with norms under 2^(width+4), which is at most n, so no addition is
    /// exceptional. The digits are constants of the curve.
    #[inline]
    pub(super) fn times_digit<F: BinaryField<Elem = E>>(
        &mut self,
        law: &LambdaLaw<F>,
        ring: &TauRing,
        width: usize,
        i: usize,
    ) -> LambdaProjective<E> {
        let (mut sum, powers) = (self.room[0], &mut *self.room);
        for (j, sign) in ring.digit_naf_vartime(width, i).enumerate() {
            if j == self.known {
                powers[j] = powers[j - 1];
                law.frobenius(&mut powers[j], 1);
                self.known += 1;
            }
            match (j, sign) {
                (_, 0) | (0, 1) => {}
                (0, _) => sum = law.negate_projective(&powers[0]),
                (_, 1) => law.add_projective(&mut sum, &powers[j]),
                _ => law.add_projective(&mut sum, &law.negate_projective(&powers[j])),
            }
        }
        sum
    }
}
