//! Where numbers lie on bare metal. `held.rs` has the same types.
//!
//! An operation must not allocate, and its caller has little stack for the copies that a compiler makes
//! of each result. So a number of up to 384 bits lies in its owner, in just that much room, and only a
//! longer one on the heap. Each owner wipes its own. Whoever makes or reads a secret wipes the stack.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Deref;

use secant_arith::{Mask, PublicUint, Uint};
use secant_group::Coordinates;
use zeroize::Zeroizing;

const SHORT_LEN: usize = 48;

/// A number as big-endian bytes.
#[derive(Clone)]
pub(crate) enum HeldBytes {
    Short([u8; SHORT_LEN], u8),
    /// The zeros leave no room for stale stack, which would travel with the value.
    Long(Box<[u8]>, #[expect(dead_code)] [u8; SHORT_LEN - size_of::<Box<[u8]>>()]),
}

impl HeldBytes {
    #[inline(never)]
    pub(crate) fn new(value: &Uint, len: usize) -> Self {
        let mut held = match len {
            ..=SHORT_LEN => Self::Short([0; _], len as u8),
            _ => Self::Long(vec![0; len].into(), [0; _]),
        };
        value.write_be_bytes(held.get_mut());
        held
    }

    pub(crate) fn get(&self) -> &[u8] {
        match self {
            Self::Short(bytes, len) => &bytes[..usize::from(*len)],
            Self::Long(bytes, _) => bytes,
        }
    }

    fn get_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Short(bytes, len) => &mut bytes[..usize::from(*len)],
            Self::Long(bytes, _) => bytes,
        }
    }

    #[inline(never)]
    fn number(&self) -> Uint {
        Uint::from_be_bytes(self.get())
    }
}

impl Drop for HeldBytes {
    #[inline(never)]
    fn drop(&mut self) {
        zeroize::Zeroize::zeroize(self.get_mut());
    }
}

#[derive(Clone)]
pub(crate) struct HeldUint(HeldBytes);

impl HeldUint {
    /// `bits` is a public bound on the length.
    pub(crate) fn new(value: &Uint, bits: usize) -> Self {
        Self(HeldBytes::new(value, bits.div_ceil(8)))
    }

    #[inline(never)]
    pub(crate) fn get(&self) -> impl Deref<Target = Uint> {
        Zeroizing::new(self.0.number())
    }
}

#[derive(Clone)]
pub(crate) struct HeldCoordinates {
    x: HeldUint,
    y: HeldUint,
    is_infinity: u8,
}

impl HeldCoordinates {
    #[inline(never)]
    pub(crate) fn new(point: &Coordinates, bits: usize) -> Self {
        let (x, y) = (HeldUint::new(&point.x, bits), HeldUint::new(&point.y, bits));
        Self { x, y, is_infinity: point.is_infinity.word() as u8 }
    }

    #[inline(never)]
    pub(crate) fn get(&self) -> impl Deref<Target = Coordinates> {
        let (x, y) = (self.x.0.number(), self.y.0.number());
        Zeroizing::new(Coordinates { x, y, is_infinity: self.is_infinity() })
    }

    pub(crate) fn is_infinity(&self) -> Mask {
        Mask::from_low_bit(self.is_infinity.into())
    }
}

#[derive(Clone)]
pub(crate) struct HeldPublic(HeldUint);

impl HeldPublic {
    #[inline(never)]
    pub(crate) fn new(value: &PublicUint) -> Self {
        // Counting its bits would branch, and so tell one short signature's trace from another's.
        let is_short = value.words()[SHORT_LEN / 8..].iter().all(|&word| word == 0);
        Self(HeldUint::new(value, if is_short { 8 * SHORT_LEN } else { Uint::BITS }))
    }

    pub(crate) fn get(&self) -> PublicUint {
        // It was public when it was stored.
        self.0.0.number().declassify()
    }
}
