//! What a binary field precomputes from its polynomial. `barrett.md` derives it.

use crate::PublicUint;

/// For F = f·t^(64N − m), the multiple of f whose degree falls on a word boundary.
pub(super) struct Constants {
    /// F without its top term.
    pub(super) tail: PublicUint,
    /// ⌊t^(128N)/F⌋ without its top term.
    pub(super) reciprocal_tail: PublicUint,
    /// Bit i is the trace of t^i.
    pub(super) traces: PublicUint,
}

impl Constants {
    /// For an f of degree m, and N = `words`.
    #[inline(never)]
    pub(super) fn new_vartime(f: &PublicUint, words: usize) -> Self {
        let (degree, bits) = (f.bits_vartime() - 1, 64 * words);
        debug_assert!((2..=bits).contains(&degree));
        let lower_terms = f.xor(&PublicUint::ZERO.with_bit(degree));
        let tail = lower_terms.shl(bits - degree);
        // t^(128N)/F = t^(64N)·(1 + lower_terms/f).
        let reciprocal_tail = series_vartime(&lower_terms, f, bits, &|i| bits - 1 - i);
        // f′/f = Σ 1/(t − root) = Σ Tr(t^i)/t^(i+1), which is Newton's identities.
        let mut derivative = *f.shr(1).words();
        derivative.iter_mut().for_each(|word| *word &= u64::MAX / 3);
        let traces = series_vartime(&PublicUint::from_words(&derivative), f, bits, &|i| i);
        Self { tail, reciprocal_tail, traces }
    }
}

/// The first `count` terms of numerator/f, by long division. That of t^−(i+1) goes to bit `place(i)`.
#[inline(never)]
fn series_vartime(
    numerator: &PublicUint,
    f: &PublicUint,
    count: usize,
    place: &dyn Fn(usize) -> usize,
) -> PublicUint {
    let (mut rest, mut series, degree) = (*numerator, PublicUint::ZERO, f.bits_vartime() - 1);
    for i in 0..count {
        rest = rest.wrapping_add(&rest);
        if rest.bit_vartime(degree) {
            rest = rest.xor(f);
            series = series.with_bit(place(i));
        }
    }
    series
}
