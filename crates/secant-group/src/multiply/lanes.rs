//! Multiplication with one point in each lane, by the laws and the multipliers that serve one.

pub(crate) mod shortcuts;
mod table;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array::from_fn;

use secant_arith::lanes::{InLanes, Indices, LANES, LaneMask};
use secant_arith::{PublicUint, Uint};

use super::wide::{WideMultipliers, WideTable};
use super::window;
use crate::law::lanes::{LaneLaw, normalized};
use crate::law::sum_complete;
use crate::recode::odd::{Digits, OddDigits};
use crate::wiped::wiped;
use crate::{Projective, Shared};
use table::LaneTable;

/// k·P in each lane, for a curve with an endomorphism.
pub(crate) type Shortcut<L> = Box<
    dyn Fn(&L, &<L as crate::law::Law>::Point, &[&Uint]) -> <L as crate::law::Law>::Point
        + Send
        + Sync,
>;

pub(crate) struct LaneMultipliers<L: LaneLaw> {
    /// Entry i works on 2^i lanes.
    laws: [Box<L>; LANES.ilog2() as usize + 1],
    order: PublicUint,
    shortcut: Option<Shortcut<L>>,
}

/// The digits of a scalar for each of the first lanes. The other lanes get the digit 1.
pub(super) struct LaneDigits<'a, L> {
    pub(super) law: &'a L,
    pub(super) scalars: Vec<OddDigits>,
}

impl<L: LaneLaw> Digits for LaneDigits<'_, L> {
    type Index = Indices;
    type Mask = LaneMask;

    fn count(&self) -> usize {
        self.scalars[0].count()
    }

    fn get(&self, i: usize) -> (Indices, LaneMask) {
        let (indices, signs) = side_by_side(self.scalars.len(), &|lane| (&self.scalars[lane], i));
        (indices, self.law.field().mask(signs))
    }
}

/// In each of so many lanes, the index and the sign of the digit that `place` names.
#[inline(always)]
fn side_by_side<'a>(
    lanes: usize,
    place: &impl Fn(usize) -> (&'a OddDigits, usize),
) -> (Indices, u16) {
    let (mut indices, mut signs) = ([0; LANES], 0);
    for (lane, index) in indices.iter_mut().enumerate().take(lanes) {
        let (scalar, i) = place(lane);
        let (found, is_negative) = scalar.get(i);
        (*index, signs) = (found as u8, signs | (is_negative.word() as u16 & 1 << lane));
    }
    (indices, signs)
}

/// Sets the lanes of P to these points. Spare lanes repeat the last, so that they are finite if it is.
#[inline(never)]
fn import<L: LaneLaw>(law: &L, points: &[Projective], p: &mut L::Point) {
    for (i, coordinate) in L::coordinates_mut(p).into_iter().enumerate() {
        *coordinate = law.field().import(&|lane| &points[lane.min(points.len() - 1)].0[i]);
    }
}

#[inline(never)]
fn export<L: LaneLaw>(law: &L, p: &L::Point, points: &mut [Projective]) {
    for (i, coordinate) in L::coordinates(p).into_iter().enumerate() {
        law.field().export(coordinate, &mut |lane, words| {
            if let Some(point) = points.get_mut(lane) {
                point.0[i][..words.len()].copy_from_slice(words);
            }
        });
    }
}

impl<L: LaneLaw> LaneMultipliers<L> {
    #[cold]
    pub(crate) fn erased(
        law: &L,
        order: &PublicUint,
        shortcut: Option<Shortcut<L>>,
    ) -> Shared<dyn WideMultipliers> {
        let laws = from_fn(|level| Box::new(law.narrowed(1 << level)));
        Shared::new(Self { laws, order: *order, shortcut })
    }

    /// The narrowest law for so many points.
    fn law(&self, points: usize) -> &L {
        &self.laws[points.next_power_of_two().ilog2() as usize]
    }

    #[inline(never)]
    fn mul_by_window(&self, law: &L, p: &mut L::Point, scalars: &[&Uint]) {
        let digits =
            LaneDigits { law, scalars: OddDigits::of_all(scalars, &self.order, window::WINDOW) };
        *p = window::mul(law, &law.odd_row(p, window::ROW), &digits);
    }
}

impl<L: LaneLaw> WideMultipliers for LaneMultipliers<L> {
    fn backend(&self) -> &'static str {
        self.laws[0].field().backend()
    }

    fn mul_all(&self, points: &mut [Projective], scalars: &[&Uint]) {
        let p = &mut wiped(self.laws[0].infinity(), 1)[0];
        for (points, scalars) in points.chunks_mut(LANES).zip(scalars.chunks(LANES)) {
            let law = self.law(points.len());
            import(law, points, p);
            match &self.shortcut {
                Some(shortcut) => *p = shortcut(law, p, scalars),
                None => self.mul_by_window(law, p, scalars),
            }
            export(law, p, points);
        }
    }

    fn add_all(&self, sums: &mut [Projective], terms: &[Projective]) {
        let both = &mut *wiped(self.laws[0].infinity(), 2);
        for (sums, terms) in sums.chunks_mut(LANES).zip(terms.chunks(LANES)) {
            let law = self.law(sums.len());
            import(law, sums, &mut both[0]);
            import(law, terms, &mut both[1]);
            export(law, &sum_complete(law, &both[0], &both[1]), sums);
        }
    }

    fn normalize_all(&self, points: &mut [Projective]) {
        let law = self.law(points.len().min(LANES));
        let mut imported = wiped(law.infinity(), points.len().div_ceil(LANES));
        for (points, p) in points.chunks(LANES).zip(imported.iter_mut()) {
            import(law, points, p);
        }
        for (points, p) in points.chunks_mut(LANES).zip(normalized(law, &imported).iter()) {
            export(law, &law.lift(p), points);
        }
    }

    fn table(
        self: Shared<Self>,
        g: &Projective,
        max_bytes: usize,
    ) -> Option<Shared<dyn WideTable>> {
        Some(Shared::new(LaneTable::new(self, g, max_bytes)?))
    }
}

/// Lane i of the result is lane `lane(i)` of P.
#[inline(never)]
fn rearrange<L: LaneLaw>(law: &L, p: &L::Point, lane: &dyn Fn(usize) -> usize, out: &mut L::Point) {
    let (f, indices) = (law.field(), from_fn(|i| (lane(i) % LANES) as u8));
    for (out, coordinate) in L::coordinates_mut(out).into_iter().zip(L::coordinates(p)) {
        f.permute(out, coordinate, &indices);
    }
}
