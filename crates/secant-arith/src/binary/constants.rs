//! What a binary field precomputes from its polynomial. `barrett.md` derives it.

use super::arch::Limb;
use super::kernel::Reduction;
use crate::PublicUint;

/// For F = f·t^(64N − m), the multiple of f whose degree falls on a word boundary.
pub(super) struct Constants {
    /// F without its top term.
    pub(super) tail: PublicUint,
    /// ⌊t^(128N)/F⌋ without its top term.
    pub(super) reciprocal_tail: PublicUint,
    /// Bit i is the trace of t^i.
    pub(super) traces: PublicUint,
    pub(super) reduction: Reduction,
}

impl Constants {
    /// For an f of degree m, and N = `words`.
    pub(super) fn new_vartime(f: &PublicUint, words: usize) -> Self {
        let (degree, bits) = (f.bits_vartime() - 1, 64 * words);
        debug_assert!((2..=bits).contains(&degree));
        let lower_terms = f.xor(&PublicUint::ZERO.with_bit(degree));
        let tail = lower_terms.shl(bits - degree);
        // t^(128N)/F = t^(64N)·(1 + lower_terms/f).
        let reciprocal_tail = series_vartime(lower_terms, f, bits)
            .fold(PublicUint::ZERO, |sum, i| sum.with_bit(bits - 1 - i));
        // f′/f = Σ 1/(t − root) = Σ Tr(t^i)/t^(i+1), which is Newton's identities.
        let derivative =
            PublicUint::from_words(&f.shr(1).words().map(|word| word & (u64::MAX / 3)));
        let traces =
            series_vartime(derivative, f, bits).fold(PublicUint::ZERO, |sum, i| sum.with_bit(i));
        let tail_words = tail.bits_vartime().max(reciprocal_tail.bits_vartime()).div_ceil(64);
        let reduction = match (tail_words, tail.words().map(u64::count_ones)) {
            (1, _) => Reduction::OneWord,
            (2, [1, 1, ..]) if tail.eq_vartime(&reciprocal_tail) => {
                Reduction::Trinomial([0, 1].map(|i| tail.words()[i].trailing_zeros()).map(
                    |shift| [shift, 64 - shift].map(|count| Limb::from_words([count.into(); 2])),
                ))
            }
            (2, _) => Reduction::TwoWords,
            _ => Reduction::Dense,
        };
        Self { tail, reciprocal_tail, traces, reduction }
    }
}

/// The i below `count` for which t^−(i+1) is a term of numerator/f, by long division.
fn series_vartime(
    mut numerator: PublicUint,
    f: &PublicUint,
    count: usize,
) -> impl Iterator<Item = usize> {
    let degree = f.bits_vartime() - 1;
    (0..count).filter(move |_| {
        numerator = numerator.wrapping_add(&numerator);
        let is_term = numerator.bit_vartime(degree);
        if is_term {
            numerator = numerator.xor(f);
        }
        is_term
    })
}
