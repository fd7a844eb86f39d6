//! Many points of a prime curve, added side by side in affine coordinates.
//!
//! With its inversion shared, an affine addition costs 5M + S, against 8M + 3S in Jacobian
//! coordinates. A batch makes its multiples of G and its rows of odd multiples this way. Chains of
//! doublings stay in Jacobian coordinates, whose 4M + 4S is about an affine doubling's 5M + 2S.
//! Binary curves would save less, 6M + S against 8M + 2S, and keep their own addition.

use secant_arith::{IS_BARE_METAL, Uint};

use super::fixed_base::{FixedBase, lift_all};
use crate::law::jacobian::{Affine, Element, Jacobian, PrimeLaw};
use crate::wiped::{Wiped, wiped};

/// With fewer points than this, an inversion for each round costs more than the round saves.
pub(super) const MIN_POINTS: usize = 24;

/// Scratch space for [`PrimeLaw::add_all`], which is wiped once and not after each round.
fn scratch<E: Element>(law: &dyn PrimeLaw<E>, points: usize) -> Wiped<E> {
    wiped(law.blank().0[0], 2 * points)
}

/// The odd multiples of each finite point, into consecutive rows of equal length.
#[inline(never)]
pub(super) fn odd_rows<E: Element>(
    law: &dyn PrimeLaw<E>,
    points: &[Jacobian<E>],
    rows: &mut [Affine<E>],
) {
    let (count, len) = (points.len(), rows.len() / points.len());
    if IS_BARE_METAL || count < MIN_POINTS {
        for (j, p) in points.iter().enumerate() {
            law.odd_multiples(p, &mut rows[j * len..][..len]);
        }
        return;
    }
    // Each P, and then each 2P.
    let (mut both, mut affine) = (wiped(points[0], 2 * count), wiped(law.blank(), 2 * count));
    for (j, p) in points.iter().enumerate() {
        (both[j], both[count + j]) = (*p, *p);
        law.double(&mut both[count + j], 1);
    }
    law.normalize_all(&both, &mut affine);
    let ((multiples, doubles), mut scratch) = (affine.split_at_mut(count), scratch(law, count));
    for i in 0..len {
        if i > 0 {
            law.add_all(multiples, doubles, &mut scratch);
        }
        for (j, multiple) in multiples.iter().enumerate() {
            rows[j * len + i] = *multiple;
        }
    }
}

/// k·G for each k. No sum before the last is exceptional or infinite, as [`super::window`] shows.
pub(super) fn mul_fixed_all<E: Element>(
    law: &dyn PrimeLaw<E>,
    table: &FixedBase<dyn PrimeLaw<E>>,
    scalars: &[Uint],
) -> Wiped<Jacobian<E>> {
    if scalars.len() < MIN_POINTS {
        return table.mul_all(law, scalars);
    }
    let (mut terms, mut scratch) = (table.terms(law, scalars), scratch(law, scalars.len()));
    let mut sums = wiped(law.blank(), scalars.len());
    sums.copy_from_slice(terms.of_digit(terms.top()));
    for i in (1..terms.top()).rev() {
        law.add_all(&mut sums, terms.of_digit(i), &mut scratch);
    }
    let mut sums = lift_all(law, &sums);
    terms.add_last(&mut sums);
    sums
}
