//! Montgomery arithmetic on eight elements, in `L` limbs of 52 bits. R is 2^(52L), and at least 16p.
//!
//! But for the two that are called loose, every operation takes and yields limbs below 2^52 with a value
//! below 2p. So no formula can pile up carries, and `bounds.rs` need only follow each kernel once.

use core::marker::PhantomData;

use super::kernel::each_limb;
use super::simd::{LIMB_BITS, LIMB_MASK, Simd};
use super::{Register, limbs};
use crate::PublicUint;
use crate::prime::invert_word;

/// Runs `$body` for each limb, unrolled.
macro_rules! unroll_limbs {
    ($index:ident in 0..$count:expr => $body:block) => {
        unroll!(@copies $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11)
    };
}

/// How p is written for the reduction, which takes two multiply-adds for each limb that is not zero.
pub(super) trait Form<const L: usize>: Send + Sync + 'static {
    /// The signed limbs of a special prime, or `None` if p is data.
    const DIGITS: Option<[i64; L]>;

    fn serves(p: &PublicUint) -> bool {
        Self::DIGITS.is_none_or(|digits| {
            let add = |sum: PublicUint, digit: &i64| {
                let size = PublicUint::from_word(digit.unsigned_abs());
                sum.shl(LIMB_BITS as usize).wrapping_add(&if *digit < 0 {
                    size.wrapping_neg()
                } else {
                    size
                })
            };
            digits.iter().rev().fold(PublicUint::ZERO, add).eq_vartime(p)
        })
    }
}

pub(super) struct General;

impl<const L: usize> Form<L> for General {
    const DIGITS: Option<[i64; L]> = None;
}

macro_rules! special_primes {
    ($($name:ident: $limbs:literal = $digits:expr;)*) => {$(
        pub(super) struct $name;

        impl Form<$limbs> for $name {
            const DIGITS: Option<[i64; $limbs]> = Some($digits);
        }
    )*};
}

special_primes! {
    P256: 5 = [-1, 1 << 44, 0, 1 << 36, (1 << 48) - (1 << 16)];
    Secp256k1: 5 = [-(1 << 32) - 977, 0, 0, 0, 1 << 48];
    P384: 8 = [(1 << 32) - 1, -(1 << 44), -(1 << 24), 0, 0, 0, 0, 1 << 20];
    P521: 11 = [-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2];
}

/// Gives a macro the forms for each number of words, the special ones first, with their limbs.
macro_rules! with_each_form {
    ($macro:ident) => {
        $macro! {
            4 => P256 in 5,
            4 => Secp256k1 in 5,
            6 => P384 in 8,
            9 => P521 in 11,
            2 | 3 => General in 4,
            4 => General in 5,
            5 => General in 7,
            6 => General in 8,
            7 | 8 => General in 10,
            9 => General in 12,
        }
    };
}

#[cfg(test)]
mod bounds;

pub(super) type Limbs<S, const L: usize> = [<S as Simd>::Vector; L];

pub(super) struct Montgomery<S, F, const L: usize> {
    pub(super) simd: S,
    p: [u64; L],
    twice_p: [u64; L],
    /// −1/p modulo 2^52.
    negated_inverse: u64,
    form: PhantomData<F>,
}

impl<S: Simd, F: Form<L>, const L: usize> Montgomery<S, F, L> {
    pub(super) fn new(simd: S, p: &PublicUint) -> Self {
        debug_assert!(F::serves(p) && p.bits_vartime() + 4 <= L * LIMB_BITS as usize);
        Self {
            simd,
            p: limbs::split(p.words()),
            twice_p: limbs::split(p.shl(1).words()),
            negated_inverse: invert_word(p.words()[0]).wrapping_neg() & LIMB_MASK,
            form: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn load(&self, group: &[Register; L]) -> Limbs<S, L> {
        each_limb!(self.simd.splat(0); j in 0..L => self.simd.load(&group[j]))
    }

    #[inline(always)]
    pub(super) fn store(&self, a: Limbs<S, L>) -> [Register; L] {
        each_limb!(Register::ZERO; j in 0..L => self.simd.store(a[j]))
    }

    #[inline(always)]
    pub(super) fn splat(&self, limbs: &[u64; L]) -> Limbs<S, L> {
        each_limb!(self.simd.splat(0); j in 0..L => self.simd.splat(limbs[j]))
    }

    #[inline(always)]
    fn plus(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        each_limb!(a[0]; j in 0..L => self.simd.add(a[j], b[j]))
    }

    #[inline(always)]
    fn minus(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        each_limb!(a[0]; j in 0..L => self.simd.sub(a[j], b[j]))
    }

    /// Adds each limb's signed carry to the next, and leaves it in place as well.
    #[inline(always)]
    fn carried(&self, mut a: Limbs<S, L>) -> Limbs<S, L> {
        for j in 1..L {
            a[j] = self.simd.add(a[j], self.simd.shr(a[j - 1], LIMB_BITS));
        }
        a
    }

    #[inline(always)]
    fn trimmed(&self, a: Limbs<S, L>) -> Limbs<S, L> {
        // The mask would hide a value that is negative, or past 4p ≤ R/4.
        self.simd.check_bits(a[L - 1], LIMB_BITS - 2);
        each_limb!(a[0]; j in 0..L => self.simd.and(a[j], self.simd.splat(LIMB_MASK)))
    }

    /// The same value in limbs of 52 bits, if it is from 0 to R − 1.
    #[inline(always)]
    pub(super) fn settled(&self, a: Limbs<S, L>) -> Limbs<S, L> {
        self.trimmed(self.carried(a))
    }

    /// `lower`, or `upper` where that is negative. Their carries run side by side.
    #[inline(always)]
    fn not_negative(&self, lower: Limbs<S, L>, upper: Limbs<S, L>) -> Limbs<S, L> {
        let (lower, upper) = (self.carried(lower), self.carried(upper));
        let mask = self.simd.is_negative(lower[L - 1]);
        self.trimmed(each_limb!(lower[0]; j in 0..L => self.simd.select(mask, upper[j], lower[j])))
    }

    #[inline(always)]
    pub(super) fn add(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        let sum = self.plus(a, b);
        self.not_negative(self.minus(sum, self.splat(&self.twice_p)), sum)
    }

    #[inline(always)]
    pub(super) fn sub(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        let difference = self.minus(a, b);
        self.not_negative(difference, self.plus(difference, self.splat(&self.twice_p)))
    }

    /// a − b + 2p, which is below 4p and so serves only as a factor.
    #[inline(always)]
    pub(super) fn loose_sub(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        self.settled(self.plus(self.minus(a, b), self.splat(&self.twice_p)))
    }

    /// The value below p.
    #[inline(always)]
    pub(super) fn canonical(&self, a: Limbs<S, L>) -> Limbs<S, L> {
        self.not_negative(self.minus(a, self.splat(&self.p)), a)
    }

    #[inline(always)]
    pub(super) fn half(&self, a: Limbs<S, L>) -> Limbs<S, L> {
        let (s, one) = (self.simd, self.simd.splat(1));
        let (is_odd, raised) = (s.equal(s.and(a[0], one), one), self.plus(a, self.splat(&self.p)));
        let even =
            each_limb!(one; j in 0..L => s.select(is_odd, s.opaque(raised[j]), s.opaque(a[j])));
        let even = self.settled(even);
        each_limb!(one; j in 0..L => {
            let above = if j + 1 < L { s.and(even[j + 1], one) } else { s.splat(0) };
            s.or(s.shr(even[j], 1), s.shl(above, LIMB_BITS - 1))
        })
    }

    #[inline(always)]
    pub(super) fn mul(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        self.settled(self.loose_mul(a, b))
    }

    /// a·b/R, with its carries still to run.
    ///
    /// Factors below 4p give less than 16p²/R + p ≤ 2p. 2L² multiply-adds, and the reduction.
    #[inline(always)]
    pub(super) fn loose_mul(&self, a: Limbs<S, L>, b: Limbs<S, L>) -> Limbs<S, L> {
        let (s, mut halves) = (self.simd, [[self.simd.splat(0); L]; 2]);
        let t = halves.as_flattened_mut();
        unroll_limbs!(i in 0..L => {
            for j in 0..L {
                t[i + j] = s.add_low(t[i + j], a[j], b[i]);
                t[i + j + 1] = s.add_high(t[i + j + 1], a[j], b[i]);
            }
            self.clear_limb(t, i);
        });
        halves[1]
    }

    /// a²/R, with L(L + 1) multiply-adds.
    #[inline(always)]
    pub(super) fn square(&self, a: Limbs<S, L>) -> Limbs<S, L> {
        let (s, mut halves) = (self.simd, [[self.simd.splat(0); L]; 2]);
        let t = halves.as_flattened_mut();
        // Each aᵢ·aⱼ with i < j once. Two more columns are then whole: they are doubled, and take aᵢ².
        unroll_limbs!(i in 0..L => {
            for j in i + 1..L {
                t[i + j] = s.add_low(t[i + j], a[j], a[i]);
                t[i + j + 1] = s.add_high(t[i + j + 1], a[j], a[i]);
            }
            t[2 * i] = s.add_low(s.add(t[2 * i], t[2 * i]), a[i], a[i]);
            t[2 * i + 1] = s.add_high(s.add(t[2 * i + 1], t[2 * i + 1]), a[i], a[i]);
        });
        unroll_limbs!(i in 0..L => {
            self.clear_limb(t, i);
        });
        self.settled(halves[1])
    }

    /// Adds the multiple q of p that makes limb i a multiple of 2^52, and carries that limb away.
    #[inline(always)]
    fn clear_limb(&self, t: &mut [S::Vector], i: usize) {
        let (s, zero, limb_mask) = (self.simd, self.simd.splat(0), self.simd.splat(LIMB_MASK));
        let lowest = F::DIGITS.map_or(1, |digits| digits[0]);
        let q = match lowest {
            -1 => s.and(t[i], limb_mask),
            _ => s.wrapping_mul(t[i], s.splat(self.negated_inverse)),
        };
        // The low limb of q·p₀ only rounds limb i, up if it is added and down if it is subtracted. So
        // this carry need not wait for q.
        let mut carry = s.shr(if lowest > 0 { s.add(t[i], limb_mask) } else { t[i] }, LIMB_BITS);
        unroll_limbs!(j in 0..L => {
            let digit = F::DIGITS.map_or(1, |digits| digits[j]);
            let size = s.splat(if F::DIGITS.is_some() { digit.unsigned_abs() } else { self.p[j] });
            match (j, digit) {
                (0, -1) | (_, 0) => {}
                (0, 1..) => carry = s.add_high(carry, q, size),
                (0, _) => carry = s.sub(carry, s.add_high(zero, q, size)),
                // So small a multiple fits one word.
                (_, 2) => t[i + j] = s.add(t[i + j], s.add(q, q)),
                (_, 1..) => {
                    t[i + j] = s.add_low(t[i + j], q, size);
                    t[i + j + 1] = s.add_high(t[i + j + 1], q, size);
                }
                _ => {
                    t[i + j] = s.sub(t[i + j], s.add_low(zero, q, size));
                    t[i + j + 1] = s.sub(t[i + j + 1], s.add_high(zero, q, size));
                }
            }
        });
        t[i + 1] = s.add(t[i + 1], carry);
    }
}
