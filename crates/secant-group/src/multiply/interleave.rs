//! u·P + v·Q for public scalars, on one chain of doublings.
//!
//! Möller, "Algorithms for multi-exponentiation": each scalar has its own width-w NAF.

use secant_arith::{Mask, PublicUint};

use crate::law::{SingleLaw, add_complete};
use crate::recode::naf::{Schedule, Step};

/// How many multiples to keep of a point that is used often: those for a NAF of width 10, or fewer
/// in a toy group or where they would take over 32 KiB.
pub(crate) fn wide_row_len(order: &PublicUint, entry_bytes: usize) -> usize {
    let width = (order.bits_vartime() - 5).clamp(5, 10);
    1 << (width - 2).min(((32 << 10) / entry_bytes).ilog2() as usize)
}

/// Adds up a schedule. `multiple(term, i)` is that term's point times the digit 2i + 1, and `shift`
/// multiplies by a power of the radix.
#[inline]
pub(super) fn sum_vartime<L: SingleLaw + ?Sized>(
    law: &L,
    schedule: &mut Schedule,
    multiple: impl Fn(usize, usize) -> L::Affine,
    shift: impl Fn(&mut L::Point, usize),
) -> L::Point {
    // A branch on the sign would be mispredicted half the time.
    let point =
        |step: &Step| law.negate_if(Mask::from_sign(step.digit), &multiple(step.term, step.index));
    let mut steps = schedule.steps_vartime();
    let Some(top) = steps.next() else { return law.infinity() };
    let (mut sum, mut reached) = (law.lift(&point(&top)), top.position);
    for step in steps {
        let point = point(&step);
        shift(&mut sum, core::mem::replace(&mut reached, step.position) - step.position);
        add_vartime(law, &mut sum, &point);
    }
    shift(&mut sum, reached);
    sum
}

/// Adds Q to any P. Every exceptional case shows as z = 0.
#[inline]
pub(super) fn add_vartime<L: SingleLaw + ?Sized>(law: &L, p: &mut L::Point, q: &L::Affine) {
    let before = *p;
    law.add(p, q);
    // Whether two multiples collide follows from the public scalars and the ratio of the points. It
    // happens by chance with a probability of about 1/n.
    if law.is_infinity(p).declassify() {
        *p = before;
        add_complete(law, p, q);
    }
}
