//! Limbs in SSE2 registers, and the PCLMULQDQ backend. The twin of `arch.rs`.

use core::arch::x86_64::{
    __m128i, _mm_and_si128, _mm_castpd_si128, _mm_castsi128_pd, _mm_shuffle_pd, _mm_sll_epi64,
    _mm_srl_epi64, _mm_xor_si128,
};
use core::mem::transmute;

use super::kernel::{Clmul, Vector};
use crate::{Cpu, Mask, Select, cpu};

/// Runs SSE2 intrinsics that work on registers.
macro_rules! sse2 {
    ($intrinsics:expr) => {
        // SAFETY: this file is compiled only where SSE2 is part of the target.
        Limb(unsafe { $intrinsics })
    };
}

/// 128 coefficients.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Limb(pub(super) __m128i);

impl Limb {
    #[inline(always)]
    pub(super) const fn from_words(words: [u64; 2]) -> Self {
        // SAFETY: both types are 16 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u64; 2], __m128i>(words) })
    }

    #[inline(always)]
    pub(super) fn words(self) -> [u64; 2] {
        // SAFETY: both types are 16 bytes, and any bits are valid in either.
        unsafe { transmute::<__m128i, [u64; 2]>(self.0) }
    }

    /// The optimiser would load its neighbour with it, and a load stalls if it spans two recent stores.
    #[inline(always)]
    pub(super) fn load_alone(&self) -> __m128i {
        // SAFETY: a reference is valid and aligned.
        unsafe { (&raw const self.0).read_volatile() }
    }
}

impl Vector for Limb {
    const ZERO: Self = Self::from_words([0; 2]);

    #[inline(always)]
    fn broadcast(limb: Limb) -> Self {
        limb
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        sse2!(_mm_xor_si128(self.0, other.0))
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        sse2!(_mm_castpd_si128(_mm_shuffle_pd::<1>(
            _mm_castsi128_pd(self.0),
            _mm_castsi128_pd(next.0)
        )))
    }

    #[inline(always)]
    fn shl(self, count: Limb) -> Self {
        sse2!(_mm_sll_epi64(self.0, count.0))
    }

    #[inline(always)]
    fn shr(self, count: Limb) -> Self {
        sse2!(_mm_srl_epi64(self.0, count.0))
    }
}

impl Select for Limb {
    #[inline(always)]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        let (mask, difference) = (Self::from_words([mask.word(); 2]), if_set.xor(*if_clear));
        if_clear.xor(sse2!(_mm_and_si128(mask.0, difference.0)))
    }
}

/// Proof that the CPU has PCLMULQDQ.
#[derive(Clone, Copy)]
pub(super) struct Native(());

impl Native {
    pub(super) const NAME: &str = "pclmulqdq";

    pub(super) fn new(cpu: Cpu) -> Option<Self> {
        cpu.has(cpu::PCLMULQDQ).then_some(Self(()))
    }

    /// Assembly inlines into any caller, where the intrinsic would become a call.
    #[inline(always)]
    fn instruction<const WORDS: u8>(self, mut a: Limb, b: Limb) -> Limb {
        // SAFETY: `self` exists, so the instruction does. It touches only its two registers.
        unsafe {
            core::arch::asm!(
                "pclmulqdq {a}, {b}, {words}",
                a = inout(xmm_reg) a.0,
                b = in(xmm_reg) b.0,
                words = const WORDS,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        a
    }
}

impl Clmul for Native {
    type Vector = Limb;

    #[inline(always)]
    fn clmul(self, a: Limb, i: usize, b: Limb, j: usize) -> Limb {
        match (i % 2, j % 2) {
            (0, 0) => self.instruction::<0x00>(a, b),
            (1, 0) => self.instruction::<0x01>(a, b),
            (0, _) => self.instruction::<0x10>(a, b),
            _ => self.instruction::<0x11>(a, b),
        }
    }
}
