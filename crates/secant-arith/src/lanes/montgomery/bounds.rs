//! Shows that no word overflows and no factor passes 52 bits, for any operands and any modulus.
//!
//! The kernels reach their operands only through [`Simd`], which cannot steer a branch. So one run on
//! intervals, in place of values, speaks for all values.

use super::*;

const LIMB: Interval = Interval(0, LIMB_MASK as i128);

/// The least and the greatest value of a word.
#[derive(Clone, Copy, Debug)]
struct Interval(i128, i128);

impl Interval {
    fn of_a_word(least: i128, greatest: i128) -> Self {
        assert!(i128::from(i64::MIN) <= least && greatest <= i64::MAX.into(), "overflow");
        Self(least, greatest)
    }

    fn is_within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    /// Any word with no higher bit than these two have.
    fn as_long_as(a: Self, b: Self) -> Self {
        assert!(a.0 >= 0 && b.0 >= 0);
        Self(0, ((a.1.max(b.1) + 1) as u128).next_power_of_two() as i128 - 1)
    }
}

#[derive(Clone, Copy)]
struct Intervals;

impl Simd for Intervals {
    type Vector = Interval;

    const NAME: &str = "intervals";

    fn load(self, _: &Register) -> Interval {
        LIMB
    }

    fn store(self, a: Interval) -> Register {
        assert!(a.is_within(LIMB), "{a:?} is no limb");
        Register::ZERO
    }

    /// Any word up to this one, so that the largest modulus stands for all.
    fn splat(self, word: u64) -> Interval {
        Interval(0, word.into())
    }

    fn add(self, a: Interval, b: Interval) -> Interval {
        Interval::of_a_word(a.0 + b.0, a.1 + b.1)
    }

    fn sub(self, a: Interval, b: Interval) -> Interval {
        Interval::of_a_word(a.0 - b.1, a.1 - b.0)
    }

    fn and(self, _: Interval, mask: Interval) -> Interval {
        Interval::as_long_as(mask, mask)
    }

    fn or(self, a: Interval, b: Interval) -> Interval {
        Interval::as_long_as(a, b)
    }

    fn xor(self, a: Interval, b: Interval) -> Interval {
        Interval::as_long_as(a, b)
    }

    fn shl(self, a: Interval, count: u32) -> Interval {
        Interval::of_a_word(a.0 << count, a.1 << count)
    }

    fn shr(self, a: Interval, count: u32) -> Interval {
        Interval(a.0 >> count, a.1 >> count)
    }

    fn add_low(self, sum: Interval, a: Interval, b: Interval) -> Interval {
        assert!(a.is_within(LIMB) && b.is_within(LIMB), "a factor has over 52 bits");
        self.add(sum, LIMB)
    }

    fn add_high(self, sum: Interval, a: Interval, b: Interval) -> Interval {
        self.add_low(sum, a, b)
    }

    fn equal(self, _: Interval, _: Interval) -> u8 {
        0
    }

    fn is_negative(self, _: Interval) -> u8 {
        0
    }

    fn select(self, _: u8, a: Interval, b: Interval) -> Interval {
        Interval(a.0.min(b.0), a.1.max(b.1))
    }

    fn permute(self, _: Interval, [a, b]: [Interval; 2]) -> Interval {
        self.select(0, a, b)
    }
}

fn largest_modulus<F: Form<L>, const L: usize>() -> Montgomery<Intervals, F, L> {
    let limbs = [LIMB_MASK; L];
    Montgomery {
        simd: Intervals,
        p: limbs,
        twice_p: limbs,
        negated_inverse: LIMB_MASK,
        form: PhantomData,
    }
}

fn assert_bounds<F: Form<L>, const L: usize>() {
    let (m, a) = (largest_modulus::<F, L>(), [LIMB; L]);
    for result in [m.add(a, a), m.sub(a, a), m.half(a), m.canonical(a), m.mul(a, a), m.square(a)] {
        m.store(result);
    }
    // A circuit's slots hold products whose carries have not run, and any slot may meet any other.
    let loose = m.loose_mul(a, a).map(|limb| Intervals.permute(LIMB, [limb, LIMB]));
    m.store(m.loose_sub(loose, loose));
    m.store(m.settled(loose));
}

#[test]
fn every_kernel_keeps_its_limbs_in_range() {
    macro_rules! check {
        ($($words:pat => $form:ident in $limbs:literal,)*) => {$(assert_bounds::<$form, $limbs>();)*};
    }
    with_each_form!(check);
}

#[test]
#[should_panic(expected = "a factor has over 52 bits")]
fn a_carry_that_was_not_run_is_seen() {
    let m = largest_modulus::<General, 5>();
    m.square(m.loose_mul([LIMB; 5], [LIMB; 5]));
}
