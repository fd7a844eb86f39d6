//! k·G for a secret k, from a row of odd multiples for each digit, with a row's entries in the lanes.
//!
//! Many scalars take a lane each, and go through the rows as [`window`] does. One scalar is spread:
//! each lane adds up a run of its digits, and then neighbouring runs are joined.
//!
//! No such addition is exceptional. Its two points, added or subtracted, are G times a power of two
//! times a signed sum of adjacent digits. That sum is odd, so not zero. It has fewer than all the digits,
//! so it is below 2^(w·(count − 1)) < n in size. Only the last join takes all, and it is left to the
//! caller's complete addition.

use core::borrow::{Borrow, BorrowMut};
use core::ops::Range;

use secant_arith::Uint;
use secant_arith::lanes::{InLanes, Indices, LANES};

use super::{LaneDigits, LaneMultipliers, export, import, rearrange, side_by_side};
use crate::law::lanes::{Elem, LaneLaw, normalized};
use crate::law::replace_if;
use crate::multiply::wide::WideTable;
use crate::multiply::window;
use crate::recode::odd::{Digits, OddDigits};
use crate::wiped::{Wiped, wiped};
use crate::{Projective, Shared};

/// The lanes that one scalar is spread over. More would spend on joins what they save.
const SPREAD: usize = 8;

/// With these windows a row fills the lanes twice or once.
const WINDOWS: [usize; 2] = [6, 5];

pub(super) struct LaneTable<L: LaneLaw> {
    multipliers: Shared<LaneMultipliers<L>>,
    window: usize,
    rows: Wiped<L::Affine>,
}

/// How many times a row fills the lanes.
fn parts(window: usize) -> usize {
    (1 << (window - 1)) / LANES
}

impl<L: LaneLaw> LaneTable<L> {
    /// For a finite G. `None` if `max_bytes` is too little.
    pub(super) fn new(
        multipliers: Shared<LaneMultipliers<L>>,
        g: &Projective,
        max_bytes: usize,
    ) -> Option<Self> {
        let len = |window| multipliers.order.bits_vartime().div_ceil(window) * parts(window);
        let window = WINDOWS
            .into_iter()
            .find(|&window| len(window) * size_of::<L::Affine>() <= max_bytes)?;
        let (law, parts) = (multipliers.law(LANES), parts(window));
        let mut rows = wiped(law.infinity(), len(window));
        import(law, &[*g], &mut rows[0]);
        for (entry, multiple) in law.odd_row(&rows[0], parts * LANES).iter().enumerate() {
            let (part, lane) = (&mut rows[entry / LANES], law.field().mask(1 << (entry % LANES)));
            replace_if(lane, part, &law.lift(multiple));
        }
        for i in parts..rows.len() {
            rows.copy_within(i - parts..=i - parts, i);
            law.double(&mut rows[i], window);
        }
        Some(Self { rows: normalized(law, &rows), window, multipliers })
    }

    fn digits(&self, k: &Uint) -> OddDigits {
        let n = &self.multipliers.order;
        OddDigits::modulo(k, n, n.bits_vartime(), self.window)
    }

    /// Sets these lanes of `term` to their entries of a row, reading all of it.
    #[inline(never)]
    fn pick(&self, row: usize, lanes: Range<usize>, indices: &Indices, term: &mut L::Affine) {
        let (f, parts) = (self.multipliers.law(LANES).field(), parts(self.window));
        let ends: [&[Elem<L>; 2]; 2] =
            [0, parts - 1].map(|part| self.rows[row * parts + part].borrow());
        let term: &mut [Elem<L>; 2] = term.borrow_mut();
        for (i, coordinate) in term.iter_mut().enumerate() {
            f.gather(coordinate, lanes.clone(), &ends.map(|part| &part[i])[..parts], indices);
        }
    }

    /// In each lane of the law, the sum of the digits from `start(lane)` to `start(lane + 1)`.
    #[inline(never)]
    fn sum_runs(
        &self,
        law: &L,
        digits: &OddDigits,
        start: &dyn Fn(usize) -> usize,
        sum: &mut L::Point,
    ) {
        let (f, lanes, mut entries) = (law.field(), law.field().lanes(), law.blank());
        for step in 0..digits.count().div_ceil(lanes) {
            let is_due = |lane: &usize| start(*lane) + step < start(lane + 1);
            let (indices, signs) = side_by_side(lanes, &|lane| (digits, start(lane) + step));
            let mut due = 0u16;
            for lane in (0..lanes).filter(is_due) {
                self.pick(start(lane) + step, lane..lane + 1, &indices, &mut entries);
                due |= 1 << lane;
            }
            let term = &law.negate_if(f.mask(signs), &entries);
            match step {
                0 => *sum = law.lift(term),
                _ if due.count_ones() as usize == lanes => law.add(sum, term),
                _ => add_in_lanes(law, due, sum, term),
            }
        }
    }
}

#[inline(never)]
fn add_in_lanes<L: LaneLaw>(law: &L, lanes: u16, sum: &mut L::Point, term: &L::Affine) {
    let mut added = *sum;
    law.add(&mut added, term);
    replace_if(law.field().mask(lanes), sum, &added);
}

/// Adds each odd lane to the even one before it, and packs the sums into the lanes of `law`.
#[inline(never)]
fn join_neighbours<L: LaneLaw>(law: &L, sum: &mut L::Point) {
    let [mut even, mut odd] = [*sum; 2];
    rearrange(law, sum, &|lane| 2 * lane, &mut even);
    rearrange(law, sum, &|lane| 2 * lane + 1, &mut odd);
    law.add_projective(&mut even, &odd);
    *sum = even;
}

impl<L: LaneLaw> WideTable for LaneTable<L> {
    fn mul_in_halves(&self, k: &Uint) -> [Projective; 2] {
        let (digits, law) = (self.digits(k), |lanes| self.multipliers.law(lanes));
        let (count, mut sum) = (digits.count(), law(1).infinity());
        let levels = count.min(SPREAD).ilog2();
        self.sum_runs(law(1 << levels), &digits, &|lane| (lane * count) >> levels, &mut sum);
        for level in (1..levels).rev() {
            join_neighbours(law(1 << level), &mut sum);
        }
        let mut halves = [Projective::BLANK; 2];
        export(law(2), &sum, &mut halves);
        halves
    }

    fn mul_all(&self, scalars: &[&Uint]) -> Wiped<Projective> {
        let mut products = wiped(Projective::BLANK, scalars.len());
        for (scalars, products) in scalars.chunks(LANES).zip(products.chunks_mut(LANES)) {
            let law = self.multipliers.law(scalars.len());
            let digits =
                LaneDigits { law, scalars: scalars.iter().map(|k| self.digits(k)).collect() };
            let term = |i| {
                let ((indices, is_negative), mut entries) = (digits.get(i), law.blank());
                self.pick(i, 0..scalars.len(), &indices, &mut entries);
                law.negate_if(is_negative, &entries)
            };
            export(law, &window::sum_terms(law, digits.count(), term, |_| {}), products);
        }
        products
    }
}
