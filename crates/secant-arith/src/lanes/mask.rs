//! A secret boolean for each lane.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Backend, LANES, Lanes, moves};
use crate::{Logic, Mask, Select};

/// A [`Mask`] for each lane.
#[derive(Clone, Copy)]
pub struct LaneMask {
    pub(super) bits: u16,
    /// A selection has no field to ask for it.
    pub(super) backend: Backend,
}

impl LaneMask {
    /// The mask of one lane.
    pub fn lane(self, lane: usize) -> Mask {
        debug_assert!(lane < LANES);
        Mask::from_low_bit(u64::from(self.bits) >> lane)
    }
}

macro_rules! bitwise_operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for LaneMask {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { bits: self.bits.$method(other.bits), ..self }
            }
        }
    )*};
}
bitwise_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for LaneMask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { bits: !self.bits, ..self }
    }
}

impl Logic for LaneMask {}

impl<const G: usize, const L: usize> Select<LaneMask> for Lanes<G, L> {
    #[inline(always)]
    fn select(mask: LaneMask, if_set: &Self, if_clear: &Self) -> Self {
        on_backend!(mask.backend, simd => moves::select(simd, G, mask.bits, if_set, if_clear))
    }
}
