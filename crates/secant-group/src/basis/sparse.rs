//! The search for the field polynomial that X9.62 and FIPS 186 prescribe for a degree.

use alloc::vec;
use alloc::vec::Vec;

use secant_arith::PublicUint;

use super::field::Modulo;
use super::polynomial::polynomial;

/// The smallest irreducible trinomial of degree m, else the smallest pentanomial.
pub fn search_vartime(m: usize, modulo: &Modulo) -> PublicUint {
    // Reversing a polynomial keeps it irreducible, so half of the trinomials are enough.
    let trinomials = (1..=m / 2).map(|k| vec![m, k, 0]);
    let pentanomials =
        (3..m).flat_map(|a| (2..a).flat_map(move |b| (1..b).map(move |c| vec![m, a, b, c, 0])));
    (trinomials.chain(pentanomials))
        .filter(|exponents| splits_in_field(exponents))
        .map(|exponents| polynomial(&exponents))
        .find(|f| modulo(f).is_field_vartime())
        .expect("every degree up to 1024 has one or the other")
}

/// Whether t^(2^m) = t modulo the polynomial, whose exponents descend from m.
///
/// That rules out nearly all of up to thousands of candidates. Shifts do it quickly on any CPU,
/// where the field's own squaring would take seconds without a carry-less multiplier.
fn splits_in_field(exponents: &[usize]) -> bool {
    let m = exponents[0];
    // A chunk no longer than the gap below t^m folds wholly onto lower bits.
    let chunk_bits = (m - exponents[1]).min(64);
    let mut t = vec![0; m / 32 + 2];
    t[0] = 2;
    let mut power: Vec<u64> = t.clone();
    for _ in 0..m {
        for i in (0..power.len()).rev() {
            power[i] = spread((power[i / 2] >> (32 * (i % 2))) as u32);
        }
        for offset in (0..m.div_ceil(chunk_bits)).rev().map(|i| i * chunk_bits) {
            let chunk = word_at(&power, m + offset);
            exponents.iter().for_each(|exponent| add_at(&mut power, exponent + offset, chunk));
        }
    }
    power == t
}

/// The square of a polynomial: bit i moves to bit 2i.
fn spread(half: u32) -> u64 {
    let step = |word: u64, shift: u32| (word | word << shift) & (u64::MAX / ((1 << shift) + 1));
    step(step(step(step(step(half.into(), 16), 8), 4), 2), 1)
}

fn word_at(words: &[u64], position: usize) -> u64 {
    let (i, shift) = (position / 64, position % 64);
    words[i] >> shift | words[i + 1] << 1 << (63 - shift)
}

fn add_at(words: &mut [u64], position: usize, word: u64) {
    let (i, shift) = (position / 64, position % 64);
    words[i] ^= word << shift;
    words[i + 1] ^= word >> 1 >> (63 - shift);
}
