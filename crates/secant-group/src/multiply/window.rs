//! k·P for a secret k in [odd digits](crate::recode::odd), and a P that may be secret too.
//!
//! Going from the top, step i adds dᵢ to kᵢ − dᵢ, both times the same multiple of P. That is
//! exceptional only if n divides kᵢ₊₁ or kᵢ − 2dᵢ. For i ≥ 1 both are odd and smaller in size than
//! n/2^w + 2^(w+1), which is less than n as w ≤ 6 and n ≥ 131. So only the last step needs the
//! complete addition.

use secant_arith::{IS_BARE_METAL, PublicUint, Uint};

use crate::law::{Chain, Law, SingleLaw, Step, add_complete};
use crate::recode::odd::{Digits, OddDigits};

/// The window for a point that is used once. One bit less halves its row, for 2% more work.
pub(super) const WINDOW: usize = if IS_BARE_METAL { 4 } else { 5 };
pub(super) const ROW: usize = 1 << (WINDOW - 1);

pub(super) fn digits(k: &Uint, n: &PublicUint) -> OddDigits {
    OddDigits::modulo(k, n, n.bits_vartime(), WINDOW)
}

/// k·P from [`ROW`] odd multiples and [`digits`]: a doubling for each bit, and an addition for each digit.
#[inline(never)]
pub(super) fn mul<L: Law + ?Sized>(
    law: &L,
    row: &[L::Affine],
    digits: &impl Digits<Index = L::Index, Mask = L::Mask>,
) -> L::Point {
    sum(law, digits, |_| row, |sum| law.double(sum, WINDOW))
}

/// Adds up digits from the top. Digit i picks from `row(i)`, and `shift` runs before each addition.
#[inline]
pub(super) fn sum<'a, L: Law + ?Sized>(
    law: &L,
    digits: &impl Digits<Index = L::Index, Mask = L::Mask>,
    row: impl Fn(usize) -> &'a [L::Affine],
    shift: impl Fn(&mut L::Point),
) -> L::Point {
    let term = |i| {
        let (index, is_negative) = digits.get(i);
        law.lookup(row(i), index, is_negative)
    };
    let count = digits.count();
    let mut sum = law.lift(&term(count - 1));
    for i in (0..count - 1).rev() {
        let term = term(i);
        shift(&mut sum);
        if i > 0 { law.add(&mut sum, &term) } else { add_complete(law, &mut sum, &term) }
    }
    sum
}

/// [`mul`] on a chain, but for the last addition.
pub(super) fn mul_on_chain<L: SingleLaw + ?Sized>(
    law: &L,
    chain: &dyn Chain<L::Point, L::Affine>,
    row: &[L::Affine],
    digits: &OddDigits,
) -> L::Point {
    let (top, term) = (digits.count() - 1, |i| {
        let (index, is_negative) = digits.get(i);
        law.lookup(row, index, is_negative)
    });
    let mut steps =
        (0..top).rev().map(|i| Step { doublings: WINDOW, term: (i > 0).then(|| term(i)) });
    let mut sum = chain.sum(&term(top), &mut steps);
    add_complete(law, &mut sum, &term(0));
    sum
}
