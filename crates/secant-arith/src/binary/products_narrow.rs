//! Products modulo F on a 32-bit CPU. A carry-less product takes it many integer ones, so squares and
//! the reduction use none.

use alloc::vec::Vec;

use super::arch::Limb;
use super::constants::Constants;
use crate::words::{join, split};
use crate::{Cpu, PublicUint};

/// A polynomial of `N` words, as digits of 32 bits.
type Digits<const N: usize> = [[u32; 2]; N];

/// Multiplies modulo F = W^N + tail, with W = t^64. It takes any polynomials of `N` words.
pub(super) struct Products<const N: usize, const L: usize> {
    /// The exponents of the tail's terms, and of those of [`Constants::reciprocal_tail`].
    tail: Vec<u16>,
    reciprocal_tail: Vec<u16>,
}

impl<const N: usize, const L: usize> Products<N, L> {
    pub(super) fn new(constants: &Constants, _: Cpu) -> Self {
        let exponents = |tail: &PublicUint| {
            let mut list = Vec::new();
            (0..64 * N).filter(|&i| tail.bit_vartime(i)).for_each(|i| list.push(i as u16));
            list
        };
        Self {
            tail: exponents(&constants.tail),
            reciprocal_tail: exponents(&constants.reciprocal_tail),
        }
    }

    pub(super) fn backend(&self) -> &'static str {
        "portable"
    }

    /// N(N+1)/2 word products, from aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ. Weimerskirch and
    /// Paar, "Generalizations of the Karatsuba algorithm for efficient implementations".
    #[inline(never)]
    pub(super) fn mul(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        let mut halves = [[[0; 2]; N]; 2];
        let (sum, mut diagonal) = (halves.as_flattened_mut(), [[0; 2]; 2]);
        // Column k takes each aᵢbᵢ that has a partner k − i: the first k + 1 of them, or the last ones.
        unroll!(i in 0..N => {
            add_at(&mut diagonal, 0, &clmul_words(word(a, i), word(b, i)));
            add_at(sum, i, &diagonal);
            if i + 1 < N {
                add_at(sum, i + N, &diagonal);
            }
        });
        unroll!(i in 0..N - 1 => {
            add_at(sum, i + N, &diagonal);
        });
        unroll!(i in 0..N => {
            unroll!(j in 0..N => {
                if j < i {
                    add_at(sum, i + j, &clmul_words(word(a, i) ^ word(a, j), word(b, i) ^ word(b, j)));
                }
            });
        });
        self.reduce(&mut halves)
    }

    /// a^(2^count).
    #[inline(never)]
    pub(super) fn square(&self, a: &[Limb; L], count: usize) -> [Limb; L] {
        (0..count).fold(*a, |a, _| {
            let mut halves = [[[0; 2]; N]; 2];
            let squares = halves.as_flattened_mut();
            unroll!(i in 0..N => {
                let [low, high] = split(word(&a, i));
                (squares[2 * i], squares[2 * i + 1]) = (split(spread(low)), split(spread(high)));
            });
            self.reduce(&mut halves)
        })
    }

    #[inline]
    pub(super) fn mul_pair(&self, [a, b, c, d]: [&[Limb; L]; 4]) -> [[Limb; L]; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    #[inline]
    pub(super) fn square_pair(&self, [a, b]: [&[Limb; L]; 2], count: usize) -> [[Limb; L]; 2] {
        [self.square(a, count), self.square(b, count)]
    }

    /// The reduction of `barrett.md`, with one shifted sum for each term of a tail. Those are public.
    #[inline(never)]
    fn reduce(&self, halves: &mut [Digits<N>; 2]) -> [Limb; L] {
        let mut quotient = halves[1];
        let digits = halves.as_flattened_mut().as_flattened_mut();
        for &exponent in &self.reciprocal_tail {
            // What passes W^N comes from the top digits, and lands in the lowest.
            let (skipped, shift) = (usize::from(exponent / 32), u32::from(exponent % 32));
            let (quotient, mut above) = (&mut quotient.as_flattened_mut()[..=skipped], 0);
            for (sum, &digit) in quotient.iter_mut().rev().zip(digits.iter().rev()) {
                *sum ^= digit >> 1 >> (31 - shift) | above << shift;
                above = digit;
            }
        }
        for &exponent in &self.tail {
            // What passes W^N here lands in the upper half, which is dropped.
            let (skipped, shift) = (usize::from(exponent / 32), u32::from(exponent % 32));
            let (sums, mut below) = (&mut digits[skipped..][..2 * N], 0);
            unroll!(i in 0..N => {
                let [low, high] = quotient[i];
                sums[2 * i] ^= low << shift | below >> 1 >> (31 - shift);
                sums[2 * i + 1] ^= high << shift | low >> 1 >> (31 - shift);
                below = high;
            });
        }
        let lower = &halves[0];
        let mut remainder = [Limb::default(); L];
        unroll!(i in 0..L => {
            let high = lower.get(2 * i + 1).map_or(0, |&digits| join(digits));
            remainder[i] = Limb::from_words([join(lower[2 * i]), high]);
        });
        remainder
    }
}

#[inline(always)]
fn word(a: &[Limb], i: usize) -> u64 {
    a[i / 2].words()[i % 2]
}

/// Adds term·W^k.
#[inline(always)]
fn add_at(sum: &mut [[u32; 2]], k: usize, &[[t0, t1], [t2, t3]]: &Digits<2>) {
    sum[k] = [sum[k][0] ^ t0, sum[k][1] ^ t1];
    sum[k + 1] = [sum[k + 1][0] ^ t2, sum[k + 1][1] ^ t3];
}

/// The square of a digit: bit i moves to bit 2i. Each step swaps the middle quarters of some blocks.
#[inline(never)]
fn spread(digit: u32) -> u64 {
    let swap = |bits: u32, shift: u32, mask: u32| {
        let changed = (bits ^ bits >> shift) & mask;
        bits ^ changed ^ changed << shift
    };
    let shuffled =
        swap(swap(swap(swap(digit, 8, 0xff00), 4, 0xf0_00f0), 2, 0x0c0c_0c0c), 1, 0x2222_2222);
    join([shuffled & 0x5555_5555, shuffled >> 1 & 0x5555_5555])
}

/// The carry-less product of two words, by Karatsuba's method.
#[inline(never)]
fn clmul_words(a: u64, b: u64) -> Digits<2> {
    let ([a0, a1], [b0, b1]) = (split(a), split(b));
    let (low, high) = (clmul_digits(a0, b0), clmul_digits(a1, b1));
    let ([l0, l1], [h0, h1]) = (split(low), split(high));
    let [m0, m1] = split(clmul_digits(a0 ^ a1, b0 ^ b1) ^ low ^ high);
    [[l0, l1 ^ m0], [h0 ^ m1, h1]]
}

/// The same for two digits, with no table. Each factor is split into four combs of every fourth bit. An
/// integer product of two combs sums at most 8 ones in a place, so its carries stay in the gaps, which
/// are masked away.
#[cfg(not(short_multiplier))]
#[inline(never)]
fn clmul_digits(a: u32, b: u32) -> u64 {
    const COMB: u64 = 0x1111_1111_1111_1111;
    let comb = |digit: u32, offset: usize| u64::from(digit & (COMB << offset) as u32);
    let mut product = 0;
    unroll!(offset in 0..4 => {
        let mut sum = 0;
        unroll!(i in 0..4 => {
            sum ^= comb(a, i) * comb(b, (offset + 4 - i) % 4);
        });
        product |= sum & COMB << offset;
    });
    product
}

/// The same for two digits, from products of 32 bits.
#[cfg(short_multiplier)]
#[inline(never)]
fn clmul_digits(a: u32, b: u32) -> u64 {
    let (low, high) = (clmul_16(a, b), clmul_16(a >> 16, b >> 16));
    let middle = clmul_16(a ^ a >> 16, b ^ b >> 16) ^ low ^ high;
    join([low ^ middle << 16, high ^ middle >> 16])
}

/// The same for the lowest 16 bits, with no table. Each factor is split into three combs of every
/// third bit. An integer product of two combs sums at most 6 ones in a place, so its carries stay in
/// the gaps, which are masked away.
#[cfg(short_multiplier)]
#[inline(always)]
fn clmul_16(a: u32, b: u32) -> u32 {
    const COMB: u32 = 0x4924_9249;
    let combs = |x: u32| (x & COMB & 0xffff, x & COMB << 1 & 0xffff, x & COMB << 2 & 0xffff);
    let ((a0, a1, a2), (b0, b1, b2)) = (combs(a), combs(b));
    ((a0 * b0) ^ (a1 * b2) ^ (a2 * b1)) & COMB
        | ((a0 * b1) ^ (a1 * b0) ^ (a2 * b2)) & COMB << 1
        | ((a0 * b2) ^ (a1 * b1) ^ (a2 * b0)) & COMB << 2
}
