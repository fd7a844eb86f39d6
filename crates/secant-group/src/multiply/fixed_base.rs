//! k·G for a secret k, from a table with which it needs no doubling, or few.
//!
//! With a row for each digit, the additions are those of [`window`], and so only the last can be
//! exceptional. A smaller table has a row for every few digits, and is gone through that many times,
//! as in Lim and Lee, "More flexible exponentiation with precomputation".

use alloc::vec::Vec;

use secant_arith::{Mask, PublicUint, Uint};

use super::window;
use crate::law::{SingleLaw, add_complete};
use crate::recode::odd::{Digits, OddDigits};
use crate::wiped::{Wiped, wiped};

/// How a table is cut into rows.
#[derive(Clone, Copy)]
struct Layout {
    window: usize,
    /// The number of digits that share a row.
    passes: usize,
    order: PublicUint,
}

impl Layout {
    /// The cheapest with at most so many entries.
    #[inline(never)]
    fn new(order: &PublicUint, entries: usize) -> Option<Self> {
        let bits = order.bits_vartime();
        let mut best = None;
        for window in (3..=6).filter(|window| entries >> (window - 1) > 0) {
            let digits = bits.div_ceil(window);
            let passes = digits.div_ceil(entries >> (window - 1));
            let doublings = if passes > 1 { window * passes + digits / passes } else { 0 };
            // An addition costs about one and a half doublings.
            let cost = 3 * digits + 2 * doublings;
            if best.is_none_or(|(least, _, _)| cost <= least) {
                best = Some((cost, window, passes));
            }
        }
        best.map(|(_, window, passes)| Self { window, passes, order: *order })
    }

    fn rows(&self) -> usize {
        self.order.bits_vartime().div_ceil(self.window * self.passes)
    }

    fn row_len(&self) -> usize {
        1 << (self.window - 1)
    }

    fn digits(&self, k: &Uint) -> OddDigits {
        OddDigits::modulo(k, &self.order, self.order.bits_vartime(), self.window)
    }

    #[inline(never)]
    fn digits_of_all(&self, scalars: &[Uint]) -> Vec<OddDigits> {
        scalars.iter().map(|k| self.digits(k)).collect()
    }
}

/// The odd multiples of 2^(wi)·G for each digit i that `passes` divides.
pub(crate) struct FixedBase<L: SingleLaw + ?Sized> {
    layout: Layout,
    rows: Wiped<L::Affine>,
}

impl<L: SingleLaw + ?Sized> FixedBase<L> {
    /// For a G of that order. `None` if `max_bytes` is less than the row that is made without a table.
    #[inline(never)]
    pub(crate) fn new(law: &L, g: &L::Point, order: &PublicUint, max_bytes: usize) -> Option<Self> {
        let entries = Some(max_bytes / size_of::<L::Affine>()).filter(|&len| len >= window::ROW)?;
        let layout = Layout::new(order, entries)?;
        let (mut rows, mut base) = (wiped(law.blank(), layout.rows() * layout.row_len()), *g);
        for row in rows.chunks_mut(layout.row_len()) {
            law.odd_multiples(&base, row);
            law.add(&mut base, &row[row.len() - 1]);
            law.double(&mut base, layout.window * (layout.passes - 1));
        }
        Some(Self { layout, rows })
    }

    /// Whether each digit has its own row, which work on many scalars at once needs.
    pub(crate) fn is_whole(&self) -> bool {
        self.layout.passes == 1
    }

    fn row(&self, i: usize) -> &[L::Affine] {
        &self.rows[i * self.layout.row_len()..][..self.layout.row_len()]
    }

    #[inline(never)]
    pub(crate) fn mul(&self, law: &L, k: &Uint) -> L::Point {
        let digits = self.layout.digits(k);
        if self.is_whole() {
            window::sum(law, &digits, |i| self.row(i), |_| {})
        } else {
            self.sum_in_passes(law, &digits)
        }
    }

    /// An addition is exceptional only if n divides a signed sum of some of the digits, each at a place
    /// of its own. That is not zero, as the lowest is odd. Before the last pass no place is that of the
    /// top digit, so it is less than n.
    #[inline(never)]
    fn sum_in_passes(&self, law: &L, digits: &OddDigits) -> L::Point {
        let Layout { window, passes, .. } = self.layout;
        let mut sum = law.infinity();
        for pass in (0..passes).rev() {
            law.double(&mut sum, window);
            for row in 0..(digits.count() - pass).div_ceil(passes) {
                let (index, is_negative) = digits.get(row * passes + pass);
                let term = law.lookup(self.row(row), index, is_negative);
                let is_first = pass == passes - 1 && row == 0;
                if is_first || pass == 0 {
                    add_complete(law, &mut sum, &term);
                } else {
                    law.add(&mut sum, &term);
                }
            }
        }
        sum
    }

    /// [`Self::mul`] for each scalar on a whole table, a digit of all at a time, so that they share each
    /// row's scan.
    pub(super) fn mul_all(&self, law: &L, scalars: &[Uint]) -> Wiped<L::Point> {
        let mut terms = self.terms(law, scalars);
        let mut sums = lift_all(law, terms.of_digit(terms.top()));
        for i in (1..terms.top()).rev() {
            for (j, term) in terms.of_digit(i).iter().enumerate() {
                law.add(&mut sums[j], term);
            }
        }
        terms.add_last(&mut sums);
        sums
    }

    pub(super) fn terms<'a>(&'a self, law: &'a L, scalars: &[Uint]) -> Terms<'a, L> {
        Terms {
            law,
            table: self,
            digits: self.layout.digits_of_all(scalars),
            indices: wiped(0, scalars.len()),
            signs: wiped(Mask::FALSE, scalars.len()),
            terms: wiped(law.blank(), scalars.len()),
        }
    }
}

/// The points that the digits of many scalars pick from a table.
pub(super) struct Terms<'a, L: SingleLaw + ?Sized> {
    law: &'a L,
    table: &'a FixedBase<L>,
    digits: Vec<OddDigits>,
    indices: Wiped<u32>,
    signs: Wiped<Mask>,
    terms: Wiped<L::Affine>,
}

impl<L: SingleLaw + ?Sized> Terms<'_, L> {
    /// The number of the highest digit.
    pub(super) fn top(&self) -> usize {
        self.table.layout.rows() - 1
    }

    /// The term of digit i for each scalar.
    #[inline(never)]
    pub(super) fn of_digit(&mut self, i: usize) -> &[L::Affine] {
        digit_of_all(&self.digits, i, &mut self.indices, &mut self.signs);
        self.law.lookup_all(self.table.row(i), &self.indices, &self.signs, &mut self.terms);
        &self.terms
    }

    /// Adds the term of digit 0 to the sum of each scalar's other terms.
    #[inline(never)]
    pub(super) fn add_last(&mut self, sums: &mut [L::Point]) {
        let law = self.law;
        for (j, term) in self.of_digit(0).iter().enumerate() {
            add_complete(law, &mut sums[j], term);
        }
    }
}

#[inline(never)]
fn digit_of_all(scalars: &[OddDigits], i: usize, indices: &mut [u32], signs: &mut [Mask]) {
    for ((k, index), sign) in scalars.iter().zip(indices).zip(signs) {
        (*index, *sign) = k.get(i);
    }
}

#[inline(never)]
pub(super) fn lift_all<L: SingleLaw + ?Sized>(law: &L, points: &[L::Affine]) -> Wiped<L::Point> {
    let mut lifted = wiped(law.infinity(), points.len());
    for (i, p) in points.iter().enumerate() {
        lifted[i] = law.lift(p);
    }
    lifted
}
