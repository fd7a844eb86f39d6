//! u·P + v·Q for public scalars, on one chain of doublings.
//!
//! Möller, "Algorithms for multi-exponentiation": each scalar has its own width-w NAF.

use secant_arith::{Mask, PublicUint};

use crate::law::{SingleLaw, add_complete};
use crate::recode::naf::{MAX_WIDTH, NARROW_ROW, Naf};

/// How many multiples to keep of a point that is used often: those for the widest NAF, or fewer in a
/// toy group or where they would pass 32 KiB or `max_bytes`. `None` if that is too few.
pub(crate) fn wide_row_len(
    order: &PublicUint,
    entry_bytes: usize,
    max_bytes: usize,
) -> Option<usize> {
    let width = (order.bits_vartime() - 5).clamp(5, MAX_WIDTH);
    let entries = max_bytes.min(32 << 10) / entry_bytes;
    (entries >= NARROW_ROW).then(|| 1 << (width - 2).min(entries.ilog2() as usize))
}

/// Adds up each NAF times its point. `multiple(term, i)` is the point of that NAF times the digit
/// 2i + 1, and `shift` multiplies by a power of the radix.
#[inline]
pub(super) fn sum_vartime<L: SingleLaw + ?Sized, const TERMS: usize>(
    law: &L,
    nafs: &mut [Naf; TERMS],
    multiple: impl Fn(usize, usize) -> L::Affine,
    shift: impl Fn(&mut L::Point, usize),
) -> L::Point {
    // The highest digit that is left, as its position and its point. Branches on whose it is, or on
    // its sign, would be mispredicted half the time.
    let mut next = || {
        let highest = (0..TERMS).fold(0, |highest, i| highest.max(nafs[i].len() * TERMS + i));
        let (position, term) = ((highest / TERMS).checked_sub(1)?, highest % TERMS);
        let (index, sign) = nafs[term].pop_vartime();
        Some((position, law.negate_if(Mask::from_low_bit(sign.into()), &multiple(term, index))))
    };
    let Some((mut reached, top)) = next() else { return law.infinity() };
    let mut sum = law.lift(&top);
    while let Some((position, point)) = next() {
        shift(&mut sum, core::mem::replace(&mut reached, position) - position);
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
