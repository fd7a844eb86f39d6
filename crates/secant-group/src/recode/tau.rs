//! Scalars in base τ, the Frobenius map of a Koblitz curve, which satisfies τ² = μτ − 2.
//!
//! Solinas, "Efficient arithmetic on Koblitz curves". A pair [r₀, r₁] is r₀ + r₁τ, a complex number
//! whose squared size is its norm. It is "odd" if τ does not divide it, which is when r₀ is odd.
//! δ = 1 + τ + … + τ^(m−1) has norm n and sends the whole subgroup to infinity.
//!
//! `tau.md` beside this file is a tutorial.

use secant_arith::{MAX_FIELD_BITS, Mask, PublicUint, Select, Uint, wrapping_mul};
use zeroize::Zeroizing;

use super::lattice::{self, Lattice, Pair, Vector};
use super::naf::{MAX_WIDTH, Naf};
use super::odd::OddDigits;
use crate::Parameters;

/// An element with small coefficients.
type Small = [i64; 2];

/// The powers of τ that a regular digit spans. Its digits are those of a NAF one wider.
pub(crate) const WINDOW: usize = 4;

/// The digits of a NAF of each width from 5 up, each from its offset 2^(width−2).
type DigitTable = [[i8; 2]; 1 << (MAX_WIDTH - 1)];

/// For μ = 1. With μ = −1, τ is the negative, and so is each r₁.
static DIGITS: DigitTable = digit_table();

/// Divisions by τ between updates of a whole number, and the bits in a limb of it. They run on its
/// lowest 64 bits, and each leaves one bit fewer of those right, so 32 remain.
const BATCH: usize = 32;

/// Enough for a coefficient of half the size of the widest field.
const MAX_LIMBS: usize = MAX_FIELD_BITS / 2 / BATCH + 2;

/// The arguments that no addition is exceptional need n > 2^9. Only toy groups are smaller.
const MIN_ORDER_BITS: usize = 10;

pub(crate) struct TauRing {
    mu: i64,
    /// The even root of t² − μt + 2 modulo 2^64. Putting it for τ maps residues modulo τ^w to
    /// residues modulo 2^w.
    root: i64,
    /// The conjugate of τ^`BATCH`, which is 2^`BATCH`/τ^`BATCH`.
    conjugate_power: Small,
    delta: Vector,
    lattice: Lattice,
    order_bits: usize,
}

impl TauRing {
    /// For a Koblitz curve whose cofactor is just its points over GF(2), so that δ has norm n.
    #[inline(never)]
    pub(crate) fn of(curve: &Parameters) -> Option<Self> {
        let mu = match (&curve.a, &curve.cofactor) {
            (a, h) if a.is_vartime(0) && h.is_vartime(4) => -1,
            (a, h) if a.is_vartime(1) && h.is_vartime(2) => 1,
            _ => return None,
        };
        (curve.b.is_vartime(1) && curve.order.bits_vartime() >= MIN_ORDER_BITS)
            .then(|| Self::new(mu, curve.field.element_bits(), &curve.order))
    }

    fn new(mu: i64, m: usize, n: &PublicUint) -> Self {
        let times_tau = |[r0, r1]: Vector| {
            let mu_r1 = if mu < 0 { r1.wrapping_neg() } else { r1 };
            [r1.wrapping_add(&r1).wrapping_neg(), r0.wrapping_add(&mu_r1)]
        };
        let plus_one = |[r0, r1]: Vector| [r0.wrapping_add(&PublicUint::ONE), r1];
        let delta = (0..m).fold([PublicUint::ZERO; 2], |sum, _| plus_one(times_tau(sum)));
        Self {
            mu,
            root: mu * const { root() },
            // The conjugate of τ is μ − τ.
            conjugate_power: (0..BATCH).fold([1, 0], |[r0, r1], _| [mu * r0 + 2 * r1, -r0]),
            delta,
            lattice: Lattice::new([delta, times_tau(delta)], n),
            order_bits: n.bits_vartime(),
        }
    }

    /// The digit for 2i + 1 in a NAF of this width.
    #[inline]
    fn digit(&self, width: usize, i: usize) -> Small {
        let [r0, r1] = DIGITS[(1 << (width - 2)) + i];
        [r0.into(), (r1 * self.mu as i8).into()]
    }

    /// That digit as a sum of powers of τ with the coefficients 0 and ±1, from τ⁰ up: its τNAF.
    pub(crate) fn digit_naf_vartime(&self, width: usize, i: usize) -> impl Iterator<Item = i64> {
        let mut rest = self.digit(width, i);
        core::iter::from_fn(move || {
            // The sign that leaves a rest divisible by τ².
            let sign = if rest[0] & 1 == 0 { 0 } else { 2 - ((rest[0] - 2 * rest[1]) & 3) };
            let next = self.step(rest, [sign, 0]);
            (core::mem::replace(&mut rest, next) != [0, 0]).then_some(sign)
        })
    }

    #[inline]
    fn residue(&self, [r0, r1]: Small) -> i64 {
        r0.wrapping_add(wrapping_mul(r1, self.root))
    }

    /// (r − digit)/τ, for an even difference. It is right in one bit fewer than its input.
    #[inline]
    fn step(&self, r: Small, digit: Small) -> Small {
        let half = r[0].wrapping_sub(digit[0]) >> 1;
        [r[1].wrapping_sub(digit[1]).wrapping_add(wrapping_mul(self.mu, half)), -half]
    }

    /// The matrix of the product by an element.
    #[inline]
    fn matrix(&self, [c0, c1]: Small) -> [Small; 2] {
        [[c0, -2 * c1], [c1, c0 + wrapping_mul(self.mu, c1)]]
    }

    /// (r − digit)/τ^[`WINDOW`], likewise. It is right in so many bits fewer.
    #[inline]
    fn stride(&self, r: Small, digit: Small) -> Small {
        // The conjugate of τ⁴ is 3μτ − 1, and their product 16.
        let rest = [0, 1].map(|j| r[j].wrapping_sub(digit[j]));
        let row = |[a, b]: Small| {
            wrapping_mul(a, rest[0]).wrapping_add(wrapping_mul(b, rest[1])) >> WINDOW
        };
        self.matrix([-1, 3 * self.mu]).map(row)
    }

    /// Takes `len` steps from ρ, one or [`WINDOW`] at a time. At each, `digit` gets the position and the
    /// residue of what is left, right in 32 bits, and returns what to subtract. Constant time if `digit` is.
    #[inline]
    fn expand<const STEPS: usize>(
        &self,
        rho: &Pair,
        len: usize,
        mut digit: impl FnMut(usize, i64) -> Small,
    ) {
        const LIMB_MASK: i64 = (1 << BATCH) - 1;
        // ρ = Σ limbs[i]·2^(32i). Limbs are signed and need not be reduced.
        let mut limbs = Zeroizing::new([[0; 2]; MAX_LIMBS]);
        let limbs = &mut limbs[..self.order_bits / 2 / BATCH + 2];
        let top = limbs.len() - 1;
        for (i, limb) in limbs.iter_mut().enumerate() {
            let bits = rho.each_ref().map(|r| r.bits_at(BATCH * i, BATCH));
            *limb = bits.map(|bits| if i == top { i64::from(bits as i32) } else { bits as i64 });
        }

        let matrix = self.matrix(self.conjugate_power);
        for start in (0..len).step_by(BATCH) {
            let low = [0, 1].map(|j| limbs[0][j].wrapping_add(limbs[1][j] << BATCH));
            let low = (start..len.min(start + BATCH)).step_by(STEPS).fold(low, |low, i| {
                let digit = digit(i, self.residue(low));
                if STEPS == WINDOW { self.stride(low, digit) } else { self.step(low, digit) }
            });
            // What is left is ρ/τ^BATCH, computed here, less the digits over τ^BATCH.
            let mut carry = [0; 2];
            for i in 0..=top {
                let [r0, r1] = limbs[i];
                let row =
                    |j: usize| wrapping_mul(r0, matrix[j][0]) + wrapping_mul(r1, matrix[j][1]);
                let sum = [carry[0] + row(0), carry[1] + row(1)];
                if i > 0 {
                    limbs[i - 1] = sum.map(|sum| sum & LIMB_MASK);
                }
                carry = sum.map(|sum| sum >> BATCH);
            }
            limbs[top] = carry;
            // That difference is small: digits under 25 in size, times √2^−1, √2^−2, …, sum to under
            // 61. So the 32 bits in which `low` is right determine it.
            limbs[0] =
                [0, 1].map(|j| limbs[0][j] + i64::from(low[j].wrapping_sub(limbs[0][j]) as i32));
        }
    }

    /// k as odd digits in base τ⁴, in constant time. Oliveira, Aranha, López and
    /// Rodríguez-Henríquez, "Fast point multiplication algorithms for binary elliptic curves with
    /// and without precomputation".
    ///
    /// The odd ρ ≡ k has |ρ| < 2.01√n. A digit has size under 4.3 and each divides the rest by 4, so
    /// after j digits the rest is odd and under 2.01√n/4^j + 1.44. In the end that is under √7, and
    /// every odd element that small is a digit, as others of its class are at least √32 from it.
    #[inline(never)]
    pub(crate) fn regular_digits(&self, k: &Uint) -> OddDigits {
        const HALF: u64 = 1 << (WINDOW - 1);
        let mut rho = Zeroizing::new(self.lattice.split(k));
        *rho = Select::select(rho[0].bit(0), &rho, &lattice::add(&rho, &self.delta));
        // Each coefficient of each digit in four bits, so that a shift looks it up.
        let table = [0, 1].map(|j| {
            (0..HALF as usize)
                .fold(0, |table, i| table | (self.digit(WINDOW + 1, i)[j] as u32 & 15) << (4 * i))
        });

        let top = (self.order_bits + 2).next_multiple_of(WINDOW);
        let mut words = Zeroizing::new([0; Uint::WORDS]);
        self.expand::<WINDOW>(&rho, top + 1, |position, residue| {
            // The digit (ρ mod 32) − 16 leaves an odd rest. The last digit is the rest itself.
            let bits =
                (residue as u64 >> 1 & (2 * HALF - 1)) ^ if position == top { HALF } else { 0 };
            words[position / 64] |= bits << (position % 64);
            let sign = (!Mask::from_low_bit(bits >> (WINDOW - 1))).word() as i64;
            let shift = 4 * ((bits as i64 ^ !sign) as u32 & (HALF as u32 - 1));
            let digit = table
                .map(|table| (i64::from((table << shift) as i32 >> 28) ^ sign).wrapping_sub(sign));
            // A failed assertion is a bug, and its verdict no secret.
            let is_rest =
                || Mask::is_zero((self.residue(digit) ^ residue) as u64 & 0xffff_ffff).declassify();
            debug_assert!(position < top || is_rest());
            digit
        });
        OddDigits {
            bits: Zeroizing::new(Uint::from_words(&*words)),
            window: WINDOW,
            count: top / WINDOW + 1,
        }
    }

    /// The width-w τNAF of k. The rest is a single digit within `width` + 2 steps after the bits of n.
    #[inline(never)]
    pub(crate) fn naf_vartime(&self, k: &PublicUint, width: usize) -> Naf {
        let mut naf = Naf::new(width);
        self.expand::<1>(
            &self.lattice.split(k),
            self.order_bits + width + 4,
            |position, residue| {
                if residue & 1 == 0 {
                    return [0, 0];
                }
                let u = residue << (64 - width) >> (64 - width);
                naf.push(position, u as i32);
                self.digit(width, u.unsigned_abs() as usize / 2).map(|r| r * u.signum())
            },
        );
        naf
    }
}

/// [`TauRing::root`] for μ = 1. t ↦ t² + 2 gains a bit each round.
const fn root() -> i64 {
    let (mut t, mut rounds) = (0i64, 0);
    while rounds < 64 {
        (t, rounds) = (t.wrapping_mul(t).wrapping_add(2), rounds + 1);
    }
    t
}

/// The digit for an odd u is the element of least norm that is congruent to u modulo τ^width. That
/// norm is at most (4/7)·2^width.
const fn digit_table() -> DigitTable {
    let (mut table, mut least) = ([[0; 2]; _], [i64::MAX; 1 << (MAX_WIDTH - 1)]);
    let (root, mut width) = (root(), WINDOW + 1);
    while width <= MAX_WIDTH {
        let (count, reach) = (1 << (width - 2), 1i64 << width.div_ceil(2));
        let [mut r0, mut r1] = [1 - reach, -reach];
        while r1 <= reach {
            let index = (r0.wrapping_add(r1.wrapping_mul(root)) & ((1 << width) - 1)) as usize / 2;
            let norm = r0 * r0 + r0 * r1 + 2 * r1 * r1;
            if index < count && norm < least[count + index] {
                (least[count + index], table[count + index]) = (norm, [r0 as i8, r1 as i8]);
            }
            [r0, r1] = if r0 + 2 < reach { [r0 + 2, r1] } else { [1 - reach, r1 + 1] };
        }
        width += 1;
    }
    table
}
