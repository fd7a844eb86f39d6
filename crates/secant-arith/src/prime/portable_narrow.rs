//! The portable Montgomery product for 32-bit words.
//!
//! Koç, Acar and Kaliski, "Analyzing and comparing Montgomery multiplication algorithms": the finely
//! integrated operand scanning method. It has 2s² + s products for s words, and keeps only s + 1.

use super::montgomery::{Modulus, Portable, Products};
use crate::words::{join, mul_add_halves, split};

impl<const N: usize> Products<N> for Portable {
    fn backend(&self) -> &'static str {
        "portable"
    }

    #[inline(never)]
    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        // Each round adds b times a digit of a, and the multiple of p that clears the lowest digit,
        // which it drops. So the sum stays below b + p, and `top` is 0 or 1.
        let (mut sum, mut top) = ([[0; 2]; N], 0);
        let mut digits = [[0; 2]; N];
        unroll!(j in 0..N => {
            digits[j] = split(a[j]);
        });
        for &digit in digits.as_flattened() {
            let (mut quotient, mut b_carry, mut p_carry) = (0, 0, 0);
            unroll!(j in 0..N => {
                let (b, p, [mut low, mut high]) = (split(b[j]), split(modulus.p[j]), sum[j]);
                [low, b_carry] = mul_add_halves(b[0], digit, low, b_carry);
                if j == 0 {
                    quotient = low.wrapping_mul(modulus.negated_inverse as u32);
                }
                [low, p_carry] = mul_add_halves(p[0], quotient, low, p_carry);
                if let Some(below) = j.checked_sub(1) {
                    sum[below][1] = low;
                }
                [high, b_carry] = mul_add_halves(b[1], digit, high, b_carry);
                [sum[j][0], p_carry] = mul_add_halves(p[1], quotient, high, p_carry);
            });
            [sum[N - 1][1], top] = mul_add_halves(top, 1, b_carry, p_carry);
        }
        let mut words = [0; N];
        unroll!(j in 0..N => {
            words[j] = join(sum[j]);
        });
        modulus.reduce_once(&words, top as u8)
    }

    /// A square of its own would save a fifth of the products, and take as much flash again.
    #[inline(always)]
    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
        self.mul(modulus, a, a)
    }
}
