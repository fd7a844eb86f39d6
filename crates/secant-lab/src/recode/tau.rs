//! Scalars in base τ, after Solinas, "Efficient arithmetic on Koblitz curves".
//!
//! On a Koblitz curve the Frobenius map τ(x, y) = (x², y²) satisfies τ² = μτ − 2, where μ is 1 for
//! a = 1 and −1 for a = 0. A pair [g, h] is g + hτ.

use num_bigint::{BigInt, BigUint, Sign};

use super::signed::signed_residue;

/// `Z[τ]` modulo δ = (τ^m − 1)/(τ − 1), which takes every point of odd order to O.
#[derive(Clone, Debug)]
pub(crate) struct Ring {
    mu: i64,
    delta: [BigInt; 2],
}

impl Ring {
    pub(crate) fn new(m: usize, a_is_one: bool) -> Self {
        let mu = if a_is_one { 1 } else { -1 };
        // δ = 1 + τ + … + τ^(m−1), by Horner's rule.
        let delta = (0..m).fold([BigInt::ZERO; 2], |[g, h], _| [1 - 2 * &h, g + mu * h]);
        Self { mu, delta }
    }

    /// The width-w τNAF of k, reduced first: else it would be twice as long. Width 2 is the τNAF.
    pub(crate) fn wtnaf(&self, k: &BigUint, w: usize) -> Vec<i32> {
        let (t, alphas) = (self.tau_modulo(w), self.representatives(w));
        let [mut g, mut h] = self.reduce(k);
        let mut digits = Vec::new();
        while g != BigInt::ZERO || h != BigInt::ZERO {
            let u = if g.bit(0) { signed_residue(low(&g) + low(&h) * t, w) } else { 0 };
            if u != 0 {
                let (alpha, sign) = (alphas[u.unsigned_abs() as usize / 2], i64::from(u.signum()));
                g -= sign * alpha[0];
                h -= sign * alpha[1];
            }
            digits.push(u);
            // (g + hτ)/τ = (h + μg/2) − (g/2)τ.
            g >>= 1u8;
            (g, h) = (if self.mu == 1 { h + &g } else { h - &g }, -g);
        }
        digits
    }

    /// α_1, α_3, …, α_(2^(w−1) − 1): α_u is an element of least norm that is ≡ u modulo τ^w.
    pub(crate) fn representatives(&self, w: usize) -> Vec<[i64; 2]> {
        // The least norm is under 2^w, and a norm is at least 7h²/4.
        let (t, bound) = (self.tau_modulo(w), (1i64 << w).isqrt());
        let alpha = |u: i64| {
            let candidates = (-bound..=bound).map(|h| {
                // For a given h, the norm is least at g = −μh/2.
                let centre = -self.mu * h / 2;
                [centre + i64::from(signed_residue(u - h * t - centre, w)), h]
            });
            candidates.min_by_key(|&[g, h]| (g * g + self.mu * g * h + 2 * h * h, h.abs()))
        };
        (1..1 << (w - 1)).step_by(2).filter_map(alpha).collect()
    }

    /// Writes an odd element other than ±1 as d + τ^j·β, with d = ±1 and β odd, as the τNAF does.
    pub(crate) fn split(&self, [g, h]: [i64; 2]) -> (i32, usize, [i64; 2]) {
        let d = signed_residue(g + 2 * h, 2);
        let (mut beta, mut j) = ([g - i64::from(d), h], 0);
        while beta[0] % 2 == 0 {
            (beta, j) = ([beta[1] + self.mu * beta[0] / 2, -beta[0] / 2], j + 1);
        }
        (d, j, beta)
    }

    /// The integer t_w ≡ τ modulo τ^w: the even root of t² − μt + 2 modulo 2^w.
    fn tau_modulo(&self, w: usize) -> i64 {
        // Each step of t ← μ(t² + 2) fixes one more bit.
        (0..w).fold(0, |t, _| (self.mu * (t * t + 2)).rem_euclid(1 << w))
    }

    /// k − qδ, where q is the corner of the cell around k/δ that leaves the least norm.
    fn reduce(&self, k: &BigUint) -> [BigInt; 2] {
        let ([d0, d1], k) = (&self.delta, BigInt::from(k.clone()));
        let norm = self.norm(&self.delta);
        let floor = |x: BigInt| (if x.sign() == Sign::Minus { x - &norm + 1 } else { x }) / &norm;
        // k/δ is k times the conjugate of δ, over its norm.
        let (q0, q1) = (floor(&k * (d0 + self.mu * d1)), floor(-&k * d1));
        let remainder = |[i, j]: [u8; 2]| {
            let (q0, q1) = (&q0 + i, &q1 + j);
            [&k - &q0 * d0 + 2 * &q1 * d1, -(&q0 * d1 + &q1 * (d0 + self.mu * d1))]
        };
        let corners = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().map(remainder);
        corners.min_by_key(|r| self.norm(r)).expect("there are four")
    }

    fn norm(&self, [g, h]: &[BigInt; 2]) -> BigInt {
        g * (g + self.mu * h) + 2 * h * h
    }
}

/// x modulo 2^32, with the sign of x.
fn low(x: &BigInt) -> i64 {
    let magnitude = i64::from(x.iter_u32_digits().next().unwrap_or(0));
    if x.sign() == Sign::Minus { -magnitude } else { magnitude }
}
