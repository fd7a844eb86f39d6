//! Integers modulo a curve's order.

use core::fmt;
use core::ops::Deref;

use secant_arith::Uint;

use crate::bytes::be_bytes;
use crate::error::Result;
use crate::held::HeldUint;
use crate::{Curve, Error, RandomSource, SecretBytes, wipe};

/// An integer modulo the order n of a curve.
///
/// It may be secret: all arithmetic is constant time, it is wiped when dropped, and `Debug` hides
/// it. `+`, `-` and `*` return a `Result`, as operands on different curves are an error.
#[derive(Clone)]
pub struct Scalar {
    curve: Curve,
    value: HeldUint,
}

impl Scalar {
    /// The value is below n. The caller wipes the stack.
    pub(crate) fn new(curve: &Curve, value: &Uint) -> Self {
        Self { curve: curve.clone(), value: HeldUint::new(value, curve.order_bits()) }
    }

    /// A small number.
    pub fn from_u64(curve: &Curve, value: u64) -> Self {
        wipe::behind_words(|| Self::new(curve, &curve.domain().scalars.reduce(&[value])))
    }

    /// A big-endian number below n, with any number of leading zeros.
    pub fn from_bytes(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        wipe::behind_words(|| {
            let value = Uint::from_be_bytes_checked(bytes);
            // A value that is out of range is refused, so that much about it is public.
            let value = value.filter(|value| value.is_below(curve.domain().order()).declassify());
            Ok(Self::new(curve, &value.ok_or(Error::ScalarOutOfRange)?))
        })
    }

    /// A big-endian number of any size, reduced modulo n.
    ///
    /// For a result without measurable bias, give 16 random bytes more than n has.
    pub fn from_bytes_reduced(curve: &Curve, bytes: &[u8]) -> Self {
        wipe::behind_words(|| {
            // Horner's rule, with digits as wide as a `Uint`.
            let step = |high: Uint, digit: &[u8]| {
                let words = [*Uint::from_be_bytes(digit).words(), *high.words()];
                curve.domain().scalars.reduce(words.as_flattened())
            };
            Self::new(curve, &bytes.rchunks(Uint::BYTES).rev().fold(Uint::ZERO, step))
        })
    }

    /// A uniform number from 1 to n − 1.
    #[cfg(feature = "getrandom")]
    pub fn random(curve: &Curve) -> Result<Self> {
        Self::random_with_rng(curve, &mut crate::random::System)
    }

    /// A uniform number from 1 to n − 1, from the given source.
    pub fn random_with_rng(curve: &Curve, rng: &mut dyn RandomSource) -> Result<Self> {
        wipe::behind_words(|| Ok(Self::new(curve, &curve.domain().random_scalar(rng)?)))
    }

    /// Big-endian, as wide as n.
    pub fn to_bytes(&self) -> SecretBytes {
        wipe::behind_words(|| {
            SecretBytes::new(be_bytes(&self.value(), self.curve.domain().order_len()))
        })
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        wipe::behind_words(|| {
            // The caller asks for this bit.
            self.value().is_zero().declassify()
        })
    }

    /// The inverse modulo n. Zero has none, and gives [`Error::ScalarOutOfRange`].
    pub fn invert(&self) -> Result<Self> {
        wipe::behind_words(|| {
            if self.is_zero() {
                return Err(Error::ScalarOutOfRange);
            }
            Ok(Self::new(&self.curve, &self.curve.domain().scalars.invert(&self.value())))
        })
    }

    /// The curve that it belongs to.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    pub(crate) fn value(&self) -> impl Deref<Target = Uint> {
        self.value.get()
    }
}

/// Constant time. Scalars of different curves are not equal.
impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        wipe::behind_words(|| {
            // The caller asks for this bit.
            self.curve == other.curve && self.value().equals(&other.value()).declassify()
        })
    }
}

impl Eq for Scalar {}

impl fmt::Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scalar").field("curve", &self.curve).finish_non_exhaustive()
    }
}
