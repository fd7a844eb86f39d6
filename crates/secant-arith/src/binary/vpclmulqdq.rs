//! Two field products at once, one in each half of the 256-bit registers.

use core::arch::x86_64::{
    __m256i, _mm256_alignr_epi8, _mm256_broadcastsi128_si256, _mm256_castsi256_si128,
    _mm256_clmulepi64_epi128, _mm256_extracti128_si256, _mm256_set_m128i, _mm256_sllv_epi64,
    _mm256_srlv_epi64, _mm256_xor_si256,
};

use super::arch::Limb;
use super::kernel::{Clmul, Reducer, Vector};
use crate::{Cpu, cpu};

/// Proof that the CPU has AVX2 and VPCLMULQDQ.
#[derive(Clone, Copy)]
pub(super) struct Vpclmulqdq(());

impl Vpclmulqdq {
    pub(super) fn new(cpu: Cpu) -> Option<Self> {
        cpu.has(cpu::VPCLMULQDQ).then_some(Self(()))
    }

    /// a·b and c·d.
    #[inline(always)]
    pub(super) fn mul<const N: usize, const L: usize>(
        self,
        reducer: &Reducer<N, L>,
        a: &[Limb; L],
        b: &[Limb; L],
        c: &[Limb; L],
        d: &[Limb; L],
    ) -> [[Limb; L]; 2] {
        // SAFETY: `self` exists, so the CPU has the features.
        unsafe { mul(reducer, a, b, c, d) }
    }

    /// a and b, each squared `count` times.
    #[inline(always)]
    pub(super) fn square<const N: usize, const L: usize>(
        self,
        reducer: &Reducer<N, L>,
        a: &[Limb; L],
        b: &[Limb; L],
        count: usize,
    ) -> [[Limb; L]; 2] {
        // SAFETY: `self` exists, so the CPU has the features.
        unsafe { square(reducer, a, b, count) }
    }
}

// The whole kernel inlines into these two. Anywhere else its intrinsics would become calls.

#[target_feature(enable = "avx2,vpclmulqdq")]
#[inline(never)]
fn mul<const N: usize, const L: usize>(
    reducer: &Reducer<N, L>,
    a: &[Limb; L],
    b: &[Limb; L],
    c: &[Limb; L],
    d: &[Limb; L],
) -> [[Limb; L]; 2] {
    unzip(reducer.mul(Paired, &zip(a, c), &zip(b, d)))
}

#[target_feature(enable = "avx2,vpclmulqdq")]
#[inline(never)]
fn square<const N: usize, const L: usize>(
    reducer: &Reducer<N, L>,
    a: &[Limb; L],
    b: &[Limb; L],
    count: usize,
) -> [[Limb; L]; 2] {
    unzip(reducer.square(Paired, zip(a, b), count))
}

/// Runs intrinsics that work on registers.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Pair` and `Paired` are private, and only `mul` and `square` above use them.
        unsafe { $intrinsics }
    };
}

/// The same limb of two polynomials.
#[derive(Clone, Copy)]
struct Pair(__m256i);

#[inline(always)]
fn zip<const L: usize>(a: &[Limb; L], b: &[Limb; L]) -> [Pair; L] {
    let mut pairs = [Pair::ZERO; L];
    unroll!(i in 0..L => {
        pairs[i] = Pair(avx2!(_mm256_set_m128i(b[i].load_alone(), a[i].load_alone())));
    });
    pairs
}

#[inline(always)]
fn unzip<const L: usize>(pairs: [Pair; L]) -> [[Limb; L]; 2] {
    let mut limbs = [[Limb::ZERO; L]; 2];
    unroll!(i in 0..L => {
        limbs[0][i] = Limb(avx2!(_mm256_castsi256_si128(pairs[i].0)));
        limbs[1][i] = Limb(avx2!(_mm256_extracti128_si256::<1>(pairs[i].0)));
    });
    limbs
}

impl Vector for Pair {
    // SAFETY: both types are 32 bytes, and any bits are valid in either.
    const ZERO: Self = Self(unsafe { core::mem::transmute::<[u64; 4], __m256i>([0; 4]) });

    #[inline(always)]
    fn broadcast(limb: Limb) -> Self {
        Self(avx2!(_mm256_broadcastsi128_si256(limb.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        Self(avx2!(_mm256_alignr_epi8::<8>(next.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, count: Limb) -> Self {
        let count = Self::broadcast(count);
        Self(avx2!(_mm256_sllv_epi64(self.0, count.0)))
    }

    #[inline(always)]
    fn shr(self, count: Limb) -> Self {
        let count = Self::broadcast(count);
        Self(avx2!(_mm256_srlv_epi64(self.0, count.0)))
    }
}

#[derive(Clone, Copy)]
struct Paired;

impl Clmul for Paired {
    type Vector = Pair;

    #[inline(always)]
    fn clmul(self, a: Pair, i: usize, b: Pair, j: usize) -> Pair {
        Pair(match (i % 2, j % 2) {
            (0, 0) => avx2!(_mm256_clmulepi64_epi128::<0x00>(a.0, b.0)),
            (1, 0) => avx2!(_mm256_clmulepi64_epi128::<0x01>(a.0, b.0)),
            (0, _) => avx2!(_mm256_clmulepi64_epi128::<0x10>(a.0, b.0)),
            _ => avx2!(_mm256_clmulepi64_epi128::<0x11>(a.0, b.0)),
        })
    }
}
