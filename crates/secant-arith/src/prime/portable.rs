//! The portable kernel for 64-bit words.

use super::kernel::{Backend, Kernel};
use super::montgomery::Portable;
use crate::words;

impl Backend for Portable {
    const NAME: &str = "portable";
}

/// Adds `a·b` to `sum`, which is as long as `a`, and returns the word that overflows.
#[inline(always)]
fn add_row<const N: usize>(sum: &mut [u64], a: &[u64], b: u64) -> u64 {
    if N > 9 {
        // So wide a row does not fit the registers, and one pass over it is faster.
        return sum.iter_mut().zip(a).fold(0, |mut carry, (sum, a)| {
            (*sum, carry) = a.carrying_mul_add(b, *sum, carry);
            carry
        });
    }
    // A chain of carries for the low halves and one for the high: two additions for each product.
    let (mut highs, mut carry) = ([0; N], 0);
    for ((sum, a), high) in sum.iter_mut().zip(a).zip(&mut highs) {
        let low;
        (low, *high) = a.carrying_mul(b, 0);
        (*sum, carry) = words::add_carry(*sum, low, carry);
    }
    let (top, _) = words::add_carry(highs[a.len() - 1], 0, carry);
    let mut carry = 0;
    for (sum, high) in sum[1..].iter_mut().zip(highs) {
        (*sum, carry) = words::add_carry(*sum, high, carry);
    }
    words::add_carry(top, 0, carry).0
}

impl<const N: usize> Kernel<N> for Portable {
    #[inline(always)]
    fn product(self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        let mut halves = [[0; N]; 2];
        let sum = halves.as_flattened_mut();
        unroll!(i in 0..N => {
            sum[i + N] = add_row::<N>(&mut sum[i..i + N], a, b[i]);
        });
        halves
    }

    #[inline(always)]
    fn square(self, a: &[u64; N]) -> [[u64; N]; 2] {
        let mut halves = [[0; N]; 2];
        let sum = halves.as_flattened_mut();
        // Each aᵢ·aⱼ with i < j once, then all that doubled while the aᵢ² are added.
        unroll!(i in 0..N - 1 => {
            sum[i + N] = add_row::<N>(&mut sum[2 * i + 1..i + N], &a[i + 1..], a[i]);
        });
        let (mut shifted_out, mut carry) = (0, 0);
        unroll!(i in 0..N => {
            let square: [u64; 2] = a[i].carrying_mul(a[i], 0).into();
            for (word, half) in sum[2 * i..].iter_mut().zip(square) {
                let doubled = *word << 1 | core::mem::replace(&mut shifted_out, *word >> 63);
                (*word, carry) = words::add_carry(doubled, half, carry);
            }
        });
        halves
    }

    #[inline(always)]
    fn reduce(self, a: [u64; N], p: &[u64; N], negated_inverse: u64) -> [u64; N] {
        let mut halves = [a, [0; N]];
        let sum = halves.as_flattened_mut();
        // Each round adds the multiple of p that clears one more word.
        unroll!(i in 0..N => {
            let quotient = sum[i].wrapping_mul(negated_inverse);
            sum[i + N] = add_row::<N>(&mut sum[i..i + N], p, quotient);
        });
        halves[1]
    }
}
