//! Limbs on a CPU for which there is no backend.

use super::kernel::{Clmul, Vector};
use crate::{Cpu, Mask, Select};

/// 128 coefficients.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Limb([u64; 2]);

impl Limb {
    #[inline(always)]
    pub(super) const fn from_words(words: [u64; 2]) -> Self {
        Self(words)
    }

    #[inline(always)]
    pub(super) fn words(self) -> [u64; 2] {
        self.0
    }
}

impl Vector for Limb {
    const ZERO: Self = Self([0; 2]);

    #[inline(always)]
    fn broadcast(limb: Limb) -> Self {
        limb
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        Self([self.0[1], next.0[0]])
    }

    #[inline(always)]
    fn shl(self, count: Limb) -> Self {
        Self(self.0.map(|word| word.unbounded_shl(count.0[0] as u32)))
    }

    #[inline(always)]
    fn shr(self, count: Limb) -> Self {
        Self(self.0.map(|word| word.unbounded_shr(count.0[0] as u32)))
    }
}

impl Select for Limb {
    #[inline(always)]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self(Select::select(mask, &if_set.0, &if_clear.0))
    }
}

/// There is no carry-less multiply instruction, so no value of this type.
#[derive(Clone, Copy)]
pub(super) enum Native {}

impl Native {
    #[cfg(not(narrow_words))]
    pub(super) const NAME: &str = "portable";

    pub(super) fn new(_: Cpu) -> Option<Self> {
        None
    }
}

impl Clmul for Native {
    type Vector = Limb;

    fn clmul(self, _: Limb, _: usize, _: Limb, _: usize) -> Limb {
        match self {}
    }
}
