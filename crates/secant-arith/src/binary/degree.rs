//! Shows that the kernels are bilinear, so that `tests/fields/bilinear.rs` can settle them on a basis.
//!
//! They reach their operands only through [`Vector`] and [`Clmul`], which cannot steer a branch. So
//! one run on degrees, in place of values, speaks for all values.

use super::arch::Limb;
use super::kernel::{Clmul, Reducer, Reduction, Vector};

/// Each bit is a homogeneous polynomial over GF(2), with these degrees in the bits of a and of b.
/// Zero has every degree, and is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Degrees(Option<[u8; 2]>);

impl Vector for Degrees {
    const ZERO: Self = Self(None);

    fn broadcast(_: Limb) -> Self {
        Self(Some([0, 0]))
    }

    fn xor(self, other: Self) -> Self {
        assert!(self == other || self.0.and(other.0).is_none(), "{self:?} meets {other:?}");
        Self(self.0.or(other.0))
    }

    fn straddle(self, next: Self) -> Self {
        self.xor(next)
    }

    fn shl(self, _: Limb) -> Self {
        self
    }

    fn shr(self, _: Limb) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
struct AddDegrees;

impl Clmul for AddDegrees {
    type Vector = Degrees;

    fn clmul(self, a: Degrees, _: usize, b: Degrees, _: usize) -> Degrees {
        Degrees(a.0.zip(b.0).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]))
    }
}

fn assert_degrees<const N: usize, const L: usize>() {
    let [a, b, bilinear, quadratic] =
        [[1, 0], [0, 1], [1, 1], [2, 0]].map(|degrees| [Degrees(Some(degrees)); L]);
    let trinomial = Reduction::Trinomial([[Limb::ZERO; 2]; 2]);
    for reduction in [Reduction::OneWord, trinomial, Reduction::TwoWords, Reduction::Dense] {
        let tail = [Limb::ZERO; L];
        let reducer = Reducer::<N, L> { tail, reciprocal_tail: tail, reduction };
        assert_eq!(reducer.mul(AddDegrees, &a, &b), bilinear);
        assert_eq!(reducer.square(AddDegrees, a, 1), quadratic);
    }
}

#[test]
fn products_are_bilinear_and_squares_quadratic() {
    assert_degrees::<2, 1>();
    assert_degrees::<3, 2>();
    assert_degrees::<4, 2>();
    assert_degrees::<5, 3>();
    assert_degrees::<6, 3>();
    assert_degrees::<7, 4>();
    assert_degrees::<8, 4>();
    assert_degrees::<9, 5>();
}
