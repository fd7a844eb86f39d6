//! Constant-time inversion modulo any odd number.
//!
//! Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", with δ starting
//! at 1/2. A divstep maps (δ, f, g), with f odd, to
//!
//! - (1 − δ, g, (g − f)/2) if δ > 0 and g is odd,
//! - (1 + δ, f, (g + (g mod 2)·f)/2) otherwise.
//!
//! From (1/2, p, a) it reaches g = 0 and f = ±gcd(p, a). Sixty steps depend only on the lowest
//! sixty bits of f and g, so they run on one word and are then applied to the whole as a matrix.

use super::invert_word;
use super::montgomery::Portable;
use crate::{Mask, PublicUint, Uint};

/// Steps in a batch, and bits in a limb.
const BATCH: usize = 60;
const LIMB_MASK: i64 = (1 << BATCH) - 1;

/// A signed integer in base 2^60. The last limb in use carries the sign; the others are unsigned.
type Limbs = [i64; Uint::BITS / BATCH + 1];

/// `[[u, v], [q, r]]` takes (f, g) to (u·f + v·g, q·f + r·g), which is 2^steps times the new pair.
/// The magnitudes in a row add up to at most 2^steps.
type Matrix = [[i64; 2]; 2];

/// One divstep on words.
pub(super) trait Divstep: Copy {
    /// Maps [ζ, f, g], where ζ = −δ − 1/2, so that its sign bit says δ > 0.
    fn divstep(self, state: [i64; 3]) -> [i64; 3];
}

impl Divstep for Portable {
    #[inline(always)]
    fn divstep(self, [zeta, f, g]: [i64; 3]) -> [i64; 3] {
        let positive = Mask::from_sign(zeta).word() as i64;
        let odd = Mask::from_low_bit(g as u64).word() as i64;
        let swap = positive & odd;
        [(zeta ^ swap) - 1, f ^ ((f ^ g) & swap), (g + (((f ^ positive) - positive) & odd)) >> 1]
    }
}

/// 1/a mod p, for a < p coprime to p; 0 for 0.
pub(super) fn invert(a: &Uint, p: &PublicUint, stepper: impl Divstep) -> Uint {
    let bits = p.bits_vartime();
    // Enough for 0 ≤ a ≤ p ≤ 2^bits, by HOL Light's theorem DIVSTEP_ENDTOEND_BITS_SIMPLE.
    let steps = (9437 * bits + 1).div_ceil(4096);
    let len = bits / BATCH + 1;
    let p_inverse = invert_word(p.words()[0]) as i64;
    let p = &to_limbs(p)[..len];

    // Invariants: d·a ≡ f and e·a ≡ g (mod p), and −2p < d, e < p.
    let mut limbs = [Limbs::default(), to_limbs(a), Limbs::default(), to_limbs(&Uint::ONE)];
    let [f, g, d, e] = limbs.each_mut().map(|number| &mut number[..len]);
    f.copy_from_slice(p);
    let mut zeta = -1;
    for _ in 0..steps.div_ceil(BATCH) {
        let matrix = batch(stepper, &mut zeta, f[0], g[0]);
        let multiples = matrix.map(|[u, v]| {
            // Count a negative d or e as if p had been added, then subtract the multiple of p below
            // 2^60·p that makes the division exact. That keeps the range.
            let raised = (u & sign(d)) + (v & sign(e));
            let low = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0]));
            raised - (low.wrapping_mul(p_inverse).wrapping_add(raised) & LIMB_MASK)
        });
        transform(&matrix, d, e, multiples, p);
        transform(&matrix, f, g, [0, 0], p);
    }
    debug_assert!(g.iter().all(|&limb| limb == 0));

    // f = ±1, so the inverse is ±d.
    add_if_negative_then_negate(d, p, sign(f));
    add_if_negative_then_negate(d, p, 0);
    from_limbs(d)
}

/// Sixty divsteps.
#[inline]
fn batch(stepper: impl Divstep, zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    // Over fifteen steps, the bits of a value that matter and its row of the matrix fit one word,
    // in fields of 20 bits. The rows start at 2^15, so that they can be halved with the value.
    const STEPS: usize = BATCH / 4;
    let mut matrix = [[1, 0], [0, 1]];
    for _ in 0..BATCH / STEPS {
        let pack =
            |value: i64, field: usize| (value & ((1 << STEPS) - 1)) + (1 << (20 * field + STEPS));
        let (mut f_word, mut g_word) = (pack(f, 1), pack(g, 2));
        for _ in 0..STEPS {
            [*zeta, f_word, g_word] = stepper.divstep([*zeta, f_word, g_word]);
        }
        let step = [f_word, g_word].map(|word| {
            let row = (word + (1 << 19) + (1 << 39)) >> 20;
            [(row & 0xf_ffff) - (1 << 19), row >> 20]
        });
        [f, g] = step.map(|[x, y]| x.wrapping_mul(f).wrapping_add(y.wrapping_mul(g)) >> STEPS);
        let [[u, v], [q, r]] = matrix;
        matrix = step.map(|[x, y]| [x * u + y * q, x * v + y * r]);
    }
    matrix
}

/// Sets (x, y) to (matrix·(x, y) + multiples·p)/2^60. The division is exact.
#[inline(always)]
fn transform(matrix: &Matrix, x: &mut [i64], y: &mut [i64], multiples: [i64; 2], p: &[i64]) {
    let wide = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let mut sums = [0i128; 2];
    for i in 0..p.len() {
        for ((sum, [u, v]), multiple) in sums.iter_mut().zip(matrix).zip(multiples) {
            *sum = (*sum >> BATCH) + wide(*u, x[i]) + wide(*v, y[i]) + wide(multiple, p[i]);
        }
        if i > 0 {
            [x[i - 1], y[i - 1]] = sums.map(|sum| sum as i64 & LIMB_MASK);
        }
    }
    [x[p.len() - 1], y[p.len() - 1]] = sums.map(|sum| (sum >> BATCH) as i64);
}

/// Adds p to a negative x, then negates it if `negate` is all ones.
fn add_if_negative_then_negate(x: &mut [i64], p: &[i64], negate: i64) {
    let (negative, last) = (sign(x), x.len() - 1);
    let mut carry = 0;
    for (i, (limb, p)) in x.iter_mut().zip(p).enumerate() {
        carry = (carry >> BATCH) + (((*limb + (p & negative)) ^ negate) - negate);
        *limb = if i == last { carry } else { carry & LIMB_MASK };
    }
}

/// All ones if x is negative.
#[inline]
fn sign(x: &[i64]) -> i64 {
    Mask::from_sign(x[x.len() - 1]).word() as i64
}

fn to_limbs(value: &Uint) -> Limbs {
    core::array::from_fn(|i| value.bits_at(BATCH * i, BATCH) as i64)
}

fn from_limbs(limbs: &[i64]) -> Uint {
    let mut words = [0; Uint::WORDS + 1];
    for (i, &limb) in limbs.iter().enumerate() {
        let (index, shifted) = (BATCH * i / 64, (limb as u128) << (BATCH * i % 64));
        words[index] |= shifted as u64;
        words[index + 1] |= (shifted >> 64) as u64;
    }
    Uint::from_words(&words[..Uint::WORDS])
}
