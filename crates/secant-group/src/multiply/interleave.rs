//! u·P + v·Q for public scalars, on one chain of doublings.
//!
//! Möller, "Algorithms for multi-exponentiation": each scalar has its own width-w NAF.

use secant_arith::{Mask, PublicUint};

use crate::law::{Chain, SingleLaw, Step, add_complete};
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

/// Takes the highest digit that is left, and gives its position and its point. `multiple(term, i)` is
/// the point of that NAF times the digit 2i + 1.
#[inline(always)]
fn next_vartime<L: SingleLaw + ?Sized, const TERMS: usize>(
    law: &L,
    nafs: &mut [Naf; TERMS],
    multiple: &impl Fn(usize, usize) -> L::Affine,
) -> Option<(usize, L::Affine)> {
    // Branches on whose digit it is, or on its sign, would be mispredicted half the time.
    let highest = (0..TERMS).fold(0, |highest, i| highest.max(nafs[i].len() * TERMS + i));
    let (position, term) = ((highest / TERMS).checked_sub(1)?, highest % TERMS);
    let (index, sign) = nafs[term].pop_vartime();
    Some((position, law.negate_if(Mask::from_low_bit(sign.into()), &multiple(term, index))))
}

/// Adds up each NAF times its point. `shift` multiplies by a power of the radix.
#[inline]
pub(super) fn sum_vartime<L: SingleLaw + ?Sized, const TERMS: usize>(
    law: &L,
    nafs: &mut [Naf; TERMS],
    multiple: impl Fn(usize, usize) -> L::Affine,
    shift: impl Fn(&mut L::Point, usize),
) -> L::Point {
    let mut next = || next_vartime(law, nafs, &multiple);
    let Some((mut reached, top)) = next() else { return law.infinity() };
    let mut sum = law.lift(&top);
    while let Some((position, point)) = next() {
        shift(&mut sum, core::mem::replace(&mut reached, position) - position);
        add_vartime(law, &mut sum, &point);
    }
    shift(&mut sum, reached);
    sum
}

/// The same on a chain, in radix 2. `None` if the sum is infinite, or an addition was exceptional.
pub(super) fn sum_on_chain_vartime<L: SingleLaw + ?Sized>(
    law: &L,
    chain: &dyn Chain<L::Point, L::Affine>,
    nafs: &mut [Naf; 2],
    multiple: impl Fn(usize, usize) -> L::Affine,
) -> Option<L::Point> {
    let (mut reached, top) = next_vartime(law, nafs, &multiple)?;
    let mut steps = core::iter::from_fn(|| {
        let (position, term) = next_vartime(law, nafs, &multiple).unzip();
        let doublings = core::mem::replace(&mut reached, position.unwrap_or(0)) - reached;
        (doublings > 0 || term.is_some()).then_some(Step { doublings, term })
    });
    // As in `add_vartime`, that follows from the public scalars and the ratio of the points.
    Some(chain.sum(&top, &mut steps)).filter(|sum| !law.is_infinity(sum).declassify())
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
