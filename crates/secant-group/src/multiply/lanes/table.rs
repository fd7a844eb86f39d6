//! k·G for a secret k, from a row of odd multiples for each digit, with a row's entries in the lanes.
//!
//! Many scalars take a lane each, and go through the rows from the top. One scalar is spread:
//! each lane adds up a run of its digits, and then neighbouring runs are joined.
//!
//! No such addition is exceptional. Its two points, added or subtracted, are G times a power of two
//! times a signed sum of adjacent digits. That sum is odd, so not zero. It has fewer than all the digits,
//! so it is below 2^(w·(count − 1)) < n in size. Only the last takes all, and that is a complete
//! addition.

use alloc::vec::Vec;
use core::array::from_fn;
use core::borrow::BorrowMut;
use core::ops::Range;
use core::slice;

use secant_arith::lanes::{InLanes, Indices, LANES};
use secant_arith::{Field, Select, Uint};

use super::{LaneDigits, LaneMultipliers, export, import, rearrange, side_by_side};
use crate::law::lanes::{LaneLaw, normalized};
use crate::law::{add_complete, replace_if};
use crate::multiply::wide::WideTable;
use crate::recode::odd::{Digits, OddDigits};
use crate::wiped::{Wiped, wiped};
use crate::{Projective, Shared};

/// The lanes that one scalar is spread over. More would spend on joins what they save.
const SPREAD: usize = 8;

/// If the scalars take the lanes fewer times, an inversion for each digit costs more than affine
/// additions save.
const MIN_LOCKSTEP: usize = 8;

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
        let mut rows = infinities(law, len(window));
        first_row(law, g, &mut rows[..parts]);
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
        f.gather(term.borrow_mut(), lanes, &self.rows[row * parts..][..parts], indices);
    }

    /// Sets each lane of `term` to what its digit i picks.
    #[inline(never)]
    fn term(&self, digits: &LaneDigits<L>, i: usize, term: &mut L::Affine) {
        let (indices, is_negative) = digits.get(i);
        self.pick(i, 0..digits.law.field().lanes(), &indices, term);
        *term = digits.law.negate_if(is_negative, term);
    }

    /// The sum of each lane's terms but that of digit 0, as [`lockstep`](crate::multiply::lockstep) adds.
    #[inline(never)]
    fn upper_sums_in_lockstep(&self, all: &[LaneDigits<L>]) -> Option<Wiped<L::Affine>> {
        let add_all = L::ADD_ALL.filter(|_| all.len() >= MIN_LOCKSTEP)?;
        let (law, top) = (all[0].law, all[0].count() - 1);
        let [mut sums, mut terms] = [(); 2].map(|()| wiped(law.blank(), all.len()));
        let mut scratch = wiped(law.field().zero(), 2 * all.len());
        all.iter().zip(sums.iter_mut()).for_each(|(digits, sum)| self.term(digits, top, sum));
        for i in (1..top).rev() {
            all.iter().zip(terms.iter_mut()).for_each(|(digits, term)| self.term(digits, i, term));
            add_all(law, &mut sums, &terms, &mut scratch);
        }
        Some(sums)
    }

    /// In each lane of the law, the sum of the digits from `start(lane)` to `start(lane + 1)`. The runs
    /// end together, so a short one starts a step late.
    #[inline(never)]
    fn sum_runs(
        &self,
        law: &L,
        digits: &OddDigits,
        start: &dyn Fn(usize) -> usize,
        sum: &mut L::Point,
    ) {
        let (lanes, mut term) = (law.field().lanes(), law.blank());
        let (starts, steps): ([_; SPREAD + 1], _) =
            (from_fn(start), digits.count().div_ceil(lanes));
        for left in (1..=steps).rev() {
            let place = |lane: usize| starts[lane + 1].saturating_sub(left);
            let (indices, signs) = side_by_side(lanes, &|lane| (digits, place(lane)));
            let mut starting = 0;
            for lane in (0..lanes).filter(|&lane| starts[lane] + left <= starts[lane + 1]) {
                self.pick(place(lane), lane..lane + 1, &indices, &mut term);
                starting |= u16::from(place(lane) == starts[lane]) << lane;
            }
            negate_lanes(law, signs, &mut term);
            if left < steps {
                law.add(sum, &term);
            }
            if starting != 0 {
                restart_lanes(law, starting, sum, &term);
            }
        }
    }
}

// Single calls must fit a small thread. So each step below has a frame of its own, which does not lie
// above that of an addition.

#[inline(never)]
fn infinities<L: LaneLaw>(law: &L, len: usize) -> Wiped<L::Point> {
    wiped(law.infinity(), len)
}

#[inline(never)]
fn negate_lanes<L: LaneLaw>(law: &L, lanes: u16, p: &mut L::Affine) {
    *p = law.negate_if(law.field().mask(lanes), p);
}

#[inline(never)]
fn restart_lanes<L: LaneLaw>(law: &L, lanes: u16, sum: &mut L::Point, term: &L::Affine) {
    *sum = Select::select(law.field().mask(lanes), &law.lift(term), sum);
}

/// Puts G, 3G, 5G, … in the lanes. Entry i adds 2^(j+1)·G for each bit j of i, to a smaller multiple.
#[inline(never)]
fn first_row<L: LaneLaw>(law: &L, g: &Projective, row: &mut [L::Point]) {
    let mut scratch = infinities(law, 2);
    let (power, sum) = scratch.split_at_mut(1);
    import(law, slice::from_ref(g), &mut power[0]);
    row.chunks_mut(1).for_each(|part| part.copy_from_slice(power));
    for bit in 0..(row.len() * LANES).ilog2() {
        law.double(&mut power[0], 1);
        for (i, part) in row.chunks_mut(1).enumerate() {
            let has_bit = |lane: usize| ((LANES * i + lane) as u16 >> bit & 1) << lane;
            sum.copy_from_slice(part);
            law.add_projective(&mut sum[0], &power[0]);
            replace_if(law.field().mask((0..LANES).map(has_bit).sum()), &mut part[0], &sum[0]);
        }
    }
}

/// Packs the even lanes of the sum into the lanes of `law`, and gives the odd ones.
#[inline(never)]
fn split_neighbours<L: LaneLaw>(law: &L, sum: &mut L::Point) -> L::Point {
    let (whole, mut odd) = (*sum, *sum);
    rearrange(law, &whole, &|lane| 2 * lane, sum);
    rearrange(law, &whole, &|lane| 2 * lane + 1, &mut odd);
    odd
}

impl<L: LaneLaw> WideTable for LaneTable<L> {
    fn mul_in_halves(&self, k: &Uint) -> [Projective; 2] {
        let (digits, law) = (self.digits(k), |lanes| self.multipliers.law(lanes));
        let count = digits.count();
        let mut sum = law(1).infinity();
        let levels = count.min(SPREAD).ilog2();
        self.sum_runs(law(1 << levels), &digits, &|lane| (lane * count) >> levels, &mut sum);
        for level in (1..levels).rev() {
            let odd = split_neighbours(law(1 << level), &mut sum);
            law(1 << level).add_projective(&mut sum, &odd);
        }
        let mut halves = [Projective::BLANK; 2];
        export(law(2), &sum, &mut halves);
        halves
    }

    fn mul_all(&self, scalars: &[&Uint]) -> Wiped<Projective> {
        let law = self.multipliers.law(scalars.len().min(LANES));
        let mut all = Vec::new();
        for scalars in scalars.chunks(LANES) {
            all.push(LaneDigits {
                law,
                scalars: OddDigits::of_all(scalars, &self.multipliers.order, self.window),
            });
        }
        let (upper_sums, mut products) =
            (self.upper_sums_in_lockstep(&all), wiped(Projective::BLANK, scalars.len()));
        let (sum, term) = (&mut infinities(law, 1)[0], &mut wiped(law.blank(), 1)[0]);
        for (j, (digits, products)) in all.iter().zip(products.chunks_mut(LANES)).enumerate() {
            if let Some(sums) = &upper_sums {
                restart_lanes(law, u16::MAX, sum, &sums[j]);
            } else {
                self.term(digits, digits.count() - 1, term);
                restart_lanes(law, u16::MAX, sum, term);
                for i in (1..digits.count() - 1).rev() {
                    self.term(digits, i, term);
                    law.add(sum, term);
                }
            }
            self.term(digits, 0, term);
            add_complete(law, sum, term);
            export(law, sum, products);
        }
        products
    }
}
