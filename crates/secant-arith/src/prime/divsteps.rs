//! Constant-time inversion modulo any odd number.
//!
//! Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", with δ starting
//! at 1/2. A divstep maps (δ, f, g), with f odd, to
//!
//! - (1 − δ, g, (g − f)/2) if δ > 0 and g is odd,
//! - (1 + δ, f, (g + (g mod 2)·f)/2) otherwise.
//!
//! From (1/2, p, a) it reaches g = 0 and f = ±gcd(p, a). Sixty steps depend only on the lowest
//! sixty bits of f and g, so they run on one word and are then applied to the whole as a matrix. A
//! 32-bit CPU takes thirty at a time.

use super::invert_word;
use super::montgomery::Portable;
use crate::{Mask, words};
use sizes::{Limb, Wide, product};

#[cfg(not(narrow_words))]
mod sizes {
    pub(super) type Limb = i64;
    pub(super) type Wide = i128;

    #[inline(always)]
    pub(super) fn product(a: Limb, b: Limb) -> Wide {
        Wide::from(a) * Wide::from(b)
    }
}

#[cfg(narrow_words)]
mod sizes {
    pub(super) type Limb = i32;
    pub(super) type Wide = i64;

    #[inline(always)]
    pub(super) fn product(a: Limb, b: Limb) -> Wide {
        crate::wrapping_mul(a.into(), b.into())
    }
}

/// Steps in a batch, and bits in a limb. A signed integer is held in base 2^`BATCH`. Its last limb
/// carries the sign, and the others are unsigned.
const BATCH: usize = Limb::BITS as usize / 16 * 15;
const LIMB_MASK: Limb = (1 << BATCH) - 1;

/// Enough limbs for each word of a number of two or more.
const LIMBS_PER_WORD: usize = 64 / BATCH + 1;

/// `[[u, v], [q, r]]` takes (f, g) to (u·f + v·g, q·f + r·g), which is 2^steps times the new pair.
/// The magnitudes in a row add up to at most 2^steps.
type Matrix = [[Limb; 2]; 2];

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
#[inline]
pub(super) fn invert<const N: usize>(
    a: &[u64; N],
    p: &[u64; N],
    stepper: impl Divstep,
) -> [u64; N] {
    let (mut inverse, mut scratch) = ([0; N], [[0; 5 * LIMBS_PER_WORD]; N]);
    invert_words(a, p, &mut inverse, scratch.as_flattened_mut(), stepper);
    inverse
}

/// All widths share this. `inverse` and `scratch` are zeros.
#[inline(never)]
fn invert_words(
    a: &[u64],
    modulus: &[u64],
    inverse: &mut [u64],
    scratch: &mut [Limb],
    stepper: impl Divstep,
) {
    let bits = words::bits_vartime(modulus);
    // Enough for 0 ≤ a ≤ p ≤ 2^bits, by HOL Light's theorem DIVSTEP_ENDTOEND_BITS_SIMPLE.
    let steps = (9437 * bits + 1).div_ceil(4096);
    let len = bits / BATCH + 1;
    let p_inverse = invert_word(modulus[0]) as Limb;

    // Invariants: d·a ≡ f and e·a ≡ g (mod p), and −2p < d, e < p.
    let (p, rest) = scratch[..5 * len].split_at_mut(len);
    let (fg, de) = rest.split_at_mut(2 * len);
    let ((f, g), (d, e)) = (fg.split_at_mut(len), de.split_at_mut(len));
    to_limbs(modulus, p);
    f.copy_from_slice(p);
    to_limbs(a, g);
    e[0] = 1;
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
    from_limbs(d, inverse);
}

/// [`BATCH`] divsteps.
#[inline]
fn batch(stepper: impl Divstep, zeta: &mut i64, mut f: Limb, mut g: Limb) -> Matrix {
    // Over fifteen steps, the bits of a value that matter and its row of the matrix fit one word,
    // in fields of 20 bits. The rows start at 2^15, so that they can be halved with the value.
    const STEPS: usize = 15;
    let mut matrix = [[1, 0], [0, 1]];
    for _ in 0..BATCH / STEPS {
        let pack = |value: Limb, field: usize| {
            i64::from(value as u16 & 0x7fff) + (1 << (20 * field + STEPS))
        };
        let (mut f_word, mut g_word) = (pack(f, 1), pack(g, 2));
        for _ in 0..STEPS {
            [*zeta, f_word, g_word] = stepper.divstep([*zeta, f_word, g_word]);
        }
        let step = [f_word, g_word].map(|word| {
            let row = (word + (1 << 19) + (1 << 39)) >> 20;
            [(row as Limb & 0xf_ffff) - (1 << 19), (row >> 20) as Limb]
        });
        [f, g] = step.map(|[x, y]| x.wrapping_mul(f).wrapping_add(y.wrapping_mul(g)) >> STEPS);
        let [[u, v], [q, r]] = matrix;
        matrix = step.map(|[x, y]| [x * u + y * q, x * v + y * r]);
    }
    matrix
}

/// Sets (x, y) to (matrix·(x, y) + multiples·p)/2^`BATCH`. The division is exact.
#[cfg_attr(not(narrow_words), inline(always))]
fn transform(matrix: &Matrix, x: &mut [Limb], y: &mut [Limb], multiples: [Limb; 2], p: &[Limb]) {
    let (x, y) = (&mut x[..p.len()], &mut y[..p.len()]);
    let mut sums: [Wide; 2] = [0; 2];
    for i in 0..p.len() {
        for ((sum, [u, v]), multiple) in sums.iter_mut().zip(matrix).zip(multiples) {
            *sum =
                (*sum >> BATCH) + product(*u, x[i]) + product(*v, y[i]) + product(multiple, p[i]);
        }
        if i > 0 {
            (x[i - 1], y[i - 1]) = (sums[0] as Limb & LIMB_MASK, sums[1] as Limb & LIMB_MASK);
        }
    }
    (x[p.len() - 1], y[p.len() - 1]) = ((sums[0] >> BATCH) as Limb, (sums[1] >> BATCH) as Limb);
}

/// Adds p to a negative x, then negates it if `negate` is all ones.
fn add_if_negative_then_negate(x: &mut [Limb], p: &[Limb], negate: Limb) {
    let (negative, last) = (sign(x), x.len() - 1);
    let mut carry = 0;
    for (i, (limb, p)) in x.iter_mut().zip(p).enumerate() {
        carry = (carry >> BATCH) + (((*limb + (p & negative)) ^ negate) - negate);
        *limb = if i == last { carry } else { carry & LIMB_MASK };
    }
}

/// All ones if x is negative.
#[inline]
fn sign(x: &[Limb]) -> Limb {
    Mask::from_low_bit((x[x.len() - 1] >> (Limb::BITS - 1)) as u64).word() as Limb
}

fn to_limbs(words: &[u64], limbs: &mut [Limb]) {
    for (i, limb) in limbs.iter_mut().enumerate() {
        *limb = words::word_at(words, BATCH * i) as Limb & LIMB_MASK;
    }
}

/// The value is not negative, and fits the words, which are zeros.
fn from_limbs(limbs: &[Limb], words: &mut [u64]) {
    for (i, &limb) in limbs.iter().enumerate() {
        let (index, shift) = (BATCH * i / 64, BATCH * i % 64);
        let parts = [(limb as u64) << shift, limb as u64 >> 1 >> (63 - shift)];
        words.iter_mut().skip(index).zip(parts).for_each(|(word, part)| *word |= part);
    }
}
