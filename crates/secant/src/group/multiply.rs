//! k·P for a secret k, and a P that may be secret too.
//!
//! The multipliers write k with odd digits only, so they never add infinity (Joye and Tunstall,
//! "Exponent recoding and regular exponentiation algorithms"). For an odd k with |k| ≤ n and a
//! window of w bits, let kᵢ = (k >> wi) | 1. Then kᵢ = 2^w·kᵢ₊₁ + dᵢ, with dᵢ odd and |dᵢ| < 2^w.
//!
//! Going from the top, step i adds dᵢ to kᵢ − dᵢ, both times the same multiple of P. That is
//! exceptional only if n divides kᵢ₊₁ or kᵢ − 2dᵢ. For i ≥ 1 both are odd and smaller in size than
//! n/2^w + 2^(w+1), which is less than n as w ≤ 6 and n ≥ 131. So only the last step needs the
//! complete addition.

use alloc::vec::Vec;

use secant_arith::{Field, Mask, Select, Uint};
use zeroize::Zeroizing;

use super::formulas::{Affine, Elem, Formulas, Projective};
use super::{Wiped, wiped};

/// The window for a point that is used once.
pub(super) const WINDOW: usize = 5;
pub(super) const WINDOW_ROW: usize = 1 << (WINDOW - 1);

/// Odd digits. The `window` bits from i·`window` up hold (dᵢ + 2^window − 1)/2.
pub(super) struct Digits {
    pub(super) bits: Zeroizing<Uint>,
    pub(super) window: usize,
    pub(super) count: usize,
}

impl Digits {
    /// The digits of an odd k in two's complement, with |k| < 2^len.
    pub(super) fn of_odd(k: &Uint, len: usize, window: usize) -> Self {
        let count = len.div_ceil(window);
        let bits = k.signed_shr(1).wrapping_add(&Uint::ZERO.with_bit(window * count - 1));
        Self { bits: Zeroizing::new(bits), window, count }
    }

    /// The digits of k or of k − n, whichever is odd, for n < 2^len.
    pub(super) fn modulo(k: &Uint, n: &Uint, len: usize, window: usize) -> Self {
        let odd = Zeroizing::new(Uint::select(k.bit(0), k, &k.wrapping_sub(n)));
        Self::of_odd(&odd, len, window)
    }

    /// (|dᵢ| − 1)/2, which is the digit's place in a row, and whether dᵢ is negative.
    #[inline]
    fn get(&self, i: usize) -> (u64, Mask) {
        let bits = self.bits.bits_at(self.window * i, self.window);
        let negative = !Mask::from_low_bit(bits >> (self.window - 1));
        ((bits ^ negative.word()) & ((1 << (self.window - 1)) - 1), negative)
    }

    /// dᵢ·P, from the multiples for the digits 1, 3, 5, ….
    #[inline(never)]
    pub(super) fn pick<C: Formulas>(
        &self,
        curve: &C,
        i: usize,
        row: &[Affine<Elem<C>>],
    ) -> Affine<Elem<C>> {
        let (index, negative) = self.get(i);
        curve.negate_if(negative, &curve.field().lookup(row, index))
    }

    /// Adds up two or more digits from the top. `shift` runs before each addition.
    #[inline]
    pub(super) fn sum<'a, C: Formulas>(
        &self,
        curve: &C,
        row: impl Fn(usize) -> &'a [Affine<Elem<C>>],
        shift: impl Fn(&mut Projective<Elem<C>>),
    ) -> Projective<Elem<C>> {
        let term = |i| self.pick(curve, i, row(i));
        let mut sum = curve.lift(&term(self.count - 1));
        for i in (1..self.count - 1).rev() {
            let term = term(i);
            shift(&mut sum);
            curve.add(&mut sum, &term);
        }
        shift(&mut sum);
        curve.add_complete(&mut sum, &term(0));
        sum
    }
}

/// The multiples of a finite P for digits of [`WINDOW`] bits.
pub(super) fn window_row<C: Formulas>(
    curve: &C,
    p: &Projective<Elem<C>>,
) -> [Affine<Elem<C>>; WINDOW_ROW] {
    let mut row = [curve.blank(); _];
    curve.odd_multiples(p, &mut row);
    row
}

/// k·P from [`window_row`]: a doubling for each bit, and an addition for every five.
pub(super) fn variable_base<C: Formulas>(
    curve: &C,
    row: &[Affine<Elem<C>>],
    k: &Uint,
) -> Projective<Elem<C>> {
    let n = &curve.parameters().order;
    let digits = Digits::modulo(k, n, n.bits_vartime(), WINDOW);
    digits.sum(curve, |_| row, |sum| curve.double(sum, WINDOW))
}

/// The odd multiples of 2^(wi)·G for each digit i, so that k·G needs no doubling.
pub(super) struct FixedBase<C: Formulas> {
    window: usize,
    rows: Wiped<Affine<Elem<C>>>,
}

impl<C: Formulas> FixedBase<C> {
    const MAX_BYTES: usize = 320 << 10;

    pub(super) fn new(curve: &C, g: &Projective<Elem<C>>) -> Self {
        let bits = curve.parameters().order.bits_vartime();
        let len = |window: usize| bits.div_ceil(window) << (window - 1);
        let fits = |&window: &usize| len(window) * size_of::<Affine<Elem<C>>>() <= Self::MAX_BYTES;
        // Only the widest fields need 3, and pass the allowance by a sixth.
        let window = (4..=6).rev().find(fits).unwrap_or(3);

        let (mut rows, mut base) = (wiped((0..len(window)).map(|_| curve.blank())), *g);
        for row in rows.chunks_mut(1 << (window - 1)) {
            curve.odd_multiples(&base, row);
            curve.add(&mut base, &row[row.len() - 1]);
        }
        Self { window, rows }
    }

    fn digits(&self, curve: &C, k: &Uint) -> Digits {
        let n = &curve.parameters().order;
        Digits::modulo(k, n, n.bits_vartime(), self.window)
    }

    fn row(&self, i: usize) -> &[Affine<Elem<C>>] {
        &self.rows[i << (self.window - 1)..(i + 1) << (self.window - 1)]
    }

    pub(super) fn mul(&self, curve: &C, k: &Uint) -> Projective<Elem<C>> {
        self.digits(curve, k).sum(curve, |i| self.row(i), |_| {})
    }

    /// [`Self::mul`] for each scalar, a digit of all at a time.
    pub(super) fn mul_all(&self, curve: &C, scalars: &[Uint]) -> Wiped<Projective<Elem<C>>> {
        let digits = Vec::from_iter(scalars.iter().map(|k| self.digits(curve, k)));
        let mut indices = wiped(scalars.iter().map(|_| 0));
        let count = self.rows.len() >> (self.window - 1);
        let mut i = count;
        let mut next = |terms: &mut [Affine<Elem<C>>]| {
            i -= 1;
            indices.iter_mut().zip(&digits).for_each(|(index, k)| *index = k.get(i).0 as u32);
            curve.field().lookup_all(self.row(i), &indices, terms);
            for (term, k) in terms.iter_mut().zip(&digits) {
                *term = curve.negate_if(k.get(i).1, term);
            }
        };
        let mut sums = curve.sum_all(scalars.len(), count - 1, &mut next);
        let mut last = wiped(scalars.iter().map(|_| curve.blank()));
        next(&mut last);
        sums.iter_mut().zip(last.iter()).for_each(|(sum, term)| curve.add_complete(sum, term));
        sums
    }
}
