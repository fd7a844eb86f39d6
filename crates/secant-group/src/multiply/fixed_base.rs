//! k·G for a secret k, from a table with which it needs no doubling.
//!
//! The additions are those of [`window`], and so only the last can be exceptional.

use alloc::vec::Vec;

use secant_arith::{Mask, PublicUint, Uint};

use super::window;
use crate::law::{SingleLaw, add_complete};
use crate::recode::odd::{Digits, OddDigits};
use crate::wiped::{Wiped, wiped};

const MAX_BYTES: usize = 320 << 10;

/// How a table is cut into rows, one for each digit.
#[derive(Clone, Copy)]
struct Layout {
    window: usize,
    order: PublicUint,
}

impl Layout {
    /// The widest window whose table of entries of this size fits.
    fn new(order: &PublicUint, entry_bytes: usize) -> Self {
        let with = |window| Self { window, order: *order };
        let fits = |layout: &Self| layout.rows() * layout.row_len() * entry_bytes <= MAX_BYTES;
        // Only the widest fields need 3, and pass the allowance by a fifth.
        (4..=6).rev().map(with).find(fits).unwrap_or(with(3))
    }

    fn rows(&self) -> usize {
        self.order.bits_vartime().div_ceil(self.window)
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

/// The odd multiples of 2^(wi)·G for each digit i.
pub(crate) struct FixedBase<L: SingleLaw + ?Sized> {
    layout: Layout,
    rows: Wiped<L::Affine>,
}

impl<L: SingleLaw + ?Sized> FixedBase<L> {
    /// For a G of that order.
    #[inline(never)]
    pub(crate) fn new(law: &L, g: &L::Point, order: &PublicUint) -> Self {
        let layout = Layout::new(order, size_of::<L::Affine>());
        let (mut rows, mut base) = (wiped(law.blank(), layout.rows() * layout.row_len()), *g);
        for row in rows.chunks_mut(layout.row_len()) {
            law.odd_multiples(&base, row);
            law.add(&mut base, &row[row.len() - 1]);
        }
        Self { layout, rows }
    }

    fn row(&self, i: usize) -> &[L::Affine] {
        &self.rows[i * self.layout.row_len()..][..self.layout.row_len()]
    }

    pub(crate) fn mul(&self, law: &L, k: &Uint) -> L::Point {
        window::sum(law, &self.layout.digits(k), |i| self.row(i), |_| {})
    }

    /// [`Self::mul`] for each scalar, a digit of all at a time, so that they share each row's scan.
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
