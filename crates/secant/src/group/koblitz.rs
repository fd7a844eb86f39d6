//! Multiplication without doublings on y² + xy = x³ + ax² + 1, with a = 0 or 1.
//!
//! There the Frobenius map τ(x, y) = (x², y²) is an endomorphism, and `tau` writes scalars in it.

use secant_arith::Uint;
use secant_arith::binary::BinaryField;

use super::formulas::{Affine, Formulas, Projective};
use super::tau::{TauRing, WINDOW};
use super::{Parameters, lambda, naf};

/// The arguments below that no addition is exceptional need n > 2^9. Only toy groups are smaller.
const MIN_ORDER_BITS: usize = 10;

pub(super) struct Koblitz {
    pub(super) ring: TauRing,
}

impl Koblitz {
    /// For a Koblitz curve whose cofactor is just its points over GF(2), so that δ has norm n.
    pub(super) fn of(curve: &Parameters) -> Option<Self> {
        let is = |value: &Uint, word| value.eq_vartime(&Uint::from_word(word));
        let mu = match (&curve.a, &curve.cofactor) {
            (a, h) if is(a, 0) && is(h, 4) => -1,
            (a, h) if is(a, 1) && is(h, 2) => 1,
            _ => return None,
        };
        (is(&curve.b, 1) && curve.order.bits_vartime() >= MIN_ORDER_BITS)
            .then(|| Self { ring: TauRing::new(mu, curve.modulus.element_bits(), &curve.order) })
    }

    /// k·P for a finite P, in constant time.
    ///
    /// An addition is exceptional only if δ divides the sum so far plus or minus the digit. That is
    /// odd, so not zero, and before the last digit its size is under 2.01√n/4 + 10.1 < √n = |δ|.
    pub(super) fn mul<F: BinaryField>(
        &self,
        curve: &impl Formulas<Field = F>,
        p: &Projective<F::Elem>,
        k: &Uint,
    ) -> Projective<F::Elem> {
        let mut row = [curve.blank(); 1 << (WINDOW - 1)];
        self.digit_rows(curve, core::slice::from_ref(p), &mut row);
        self.ring.regular_digits(k).sum(
            curve,
            |_| &row,
            |sum| frobenius(curve.field(), sum, WINDOW),
        )
    }

    /// Fills a row for each P with P times each digit of that width, by adding up the digit's τNAF.
    ///
    /// The partial sums are odd with norms under 2^(width+4), which is at most n, so no addition is
    /// exceptional. The digits are public.
    pub(super) fn digit_rows<F: BinaryField>(
        &self,
        curve: &impl Formulas<Field = F>,
        points: &[Projective<F::Elem>],
        rows: &mut [Affine<F::Elem>],
    ) {
        let (f, width) = (curve.field(), naf::width(&rows[..rows.len() / points.len()]));
        let (mut powers, mut known) = ([curve.infinity(); 14], 0);
        lambda::fill_rows(f, points, rows, |p, i| {
            if i == 0 {
                (powers[0], known) = (*p, 1);
            }
            let (mut rest, mut position, mut sum) = (self.ring.digit(width, i), 0, *p);
            while rest != [0, 0] {
                if position == known {
                    powers[position] = powers[position - 1];
                    frobenius(f, &mut powers[position], 1);
                    known += 1;
                }
                // The sign that leaves a rest divisible by τ².
                let sign = if rest[0] & 1 == 0 { 0 } else { 2 - ((rest[0] - 2 * rest[1]) & 3) };
                if sign != 0 {
                    let mut term = powers[position];
                    if sign < 0 {
                        term.y = f.add(&term.y, &term.z);
                    }
                    if position == 0 {
                        sum = term
                    } else {
                        lambda::add_projective(f, &mut sum, &term)
                    }
                }
                (rest, position) = (self.ring.step(rest, [sign, 0]), position + 1);
            }
            sum
        });
    }
}

/// Applies τ^count. These curves have no shear, so it squares every coordinate.
pub(super) fn frobenius<F: BinaryField>(f: &F, p: &mut Projective<F::Elem>, count: usize) {
    p.z = f.square_times(&p.z, count);
    [p.x, p.y] = f.square_pair([&p.x, &p.y], count);
}
