//! Four field products at once, one in each quarter of the 512-bit registers.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::arch::Limb;
use super::kernel::{Clmul, Reducer, Vector};
use crate::lanes::avx512::Avx512;
use crate::lanes::kernel::{each_group, each_limb};
use crate::lanes::simd::Simd;
use crate::lanes::{Lanes, Register};

/// Runs intrinsics that work on registers.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: `Quad` and `Quads` are private, and only functions with an `Avx512` use them.
        Quad(unsafe { $intrinsics })
    };
}

#[inline(always)]
pub(super) fn mul<const N: usize, const L: usize>(
    simd: Avx512,
    reducer: &Reducer<N, L>,
    groups: usize,
    a: &Lanes<4, L>,
    b: &Lanes<4, L>,
) -> Lanes<4, L> {
    each_group!(simd; g in 0..groups => store(simd, reducer.mul(Quads, &load(simd, &a.0[g]), &load(simd, &b.0[g]))))
}

#[inline(always)]
pub(super) fn square<const N: usize, const L: usize>(
    simd: Avx512,
    reducer: &Reducer<N, L>,
    groups: usize,
    a: &Lanes<4, L>,
    count: usize,
) -> Lanes<4, L> {
    each_group!(simd; g in 0..groups => store(simd, reducer.square(Quads, load(simd, &a.0[g]), count)))
}

/// Whether [`mul_four`] is faster than two pairs, on so many words.
pub(super) const fn pays(words: usize) -> bool {
    matches!(words, 5..=9)
}

/// Four products of elements of one lane.
#[inline(always)]
pub(super) fn mul_four<const N: usize, const L: usize>(
    simd: Avx512,
    reducer: &Reducer<N, L>,
    factors: [[&[Limb; L]; 2]; 4],
) -> [[[Limb; L]; 2]; 2] {
    simd.call(
        #[inline(always)]
        move || {
            let limbs = reducer.mul(Quads, &zip(&factors, 0), &zip(&factors, 1));
            let mut products = [[[Limb::ZERO; L]; 2]; 2];
            unroll!(j in 0..L => {
                // SAFETY: both types are 64 bytes, and any bits are valid in either.
                let [a, b, c, d] = unsafe { transmute::<__m512i, [Limb; 4]>(limbs[j].0) };
                [products[0][0][j], products[0][1][j], products[1][0][j], products[1][1][j]] = [a, b, c, d];
            });
            products
        },
    )
}

#[inline(always)]
fn zip<const L: usize>([a, b, c, d]: &[[&[Limb; L]; 2]; 4], side: usize) -> [Quad; L] {
    each_limb!(Quad::ZERO; j in 0..L => avx512!(_mm512_inserti64x4::<1>(
        _mm512_castsi256_si512(_mm256_set_m128i(b[side][j].load_alone(), a[side][j].load_alone())),
        _mm256_set_m128i(d[side][j].load_alone(), c[side][j].load_alone()),
    )))
}

#[inline(always)]
fn load<const L: usize>(simd: Avx512, group: &[Register; L]) -> [Quad; L] {
    each_limb!(Quad::ZERO; j in 0..L => Quad(simd.load(&group[j])))
}

#[inline(always)]
fn store<const L: usize>(simd: Avx512, limbs: [Quad; L]) -> [Register; L] {
    each_limb!(Register::ZERO; j in 0..L => simd.store(limbs[j].0))
}

/// The same limb of four polynomials.
#[derive(Clone, Copy)]
struct Quad(__m512i);

impl Vector for Quad {
    // SAFETY: both types are 64 bytes, and any bits are valid in either.
    const ZERO: Self = Self(unsafe { transmute::<[u64; 8], __m512i>([0; 8]) });

    #[inline(always)]
    fn broadcast(limb: Limb) -> Self {
        avx512!(_mm512_broadcast_i32x4(limb.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        avx512!(_mm512_xor_si512(self.0, other.0))
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        avx512!(_mm512_castpd_si512(_mm512_shuffle_pd::<0x55>(
            _mm512_castsi512_pd(self.0),
            _mm512_castsi512_pd(next.0)
        )))
    }

    #[inline(always)]
    fn shl(self, count: Limb) -> Self {
        avx512!(_mm512_sllv_epi64(self.0, _mm512_broadcast_i32x4(count.0)))
    }

    #[inline(always)]
    fn shr(self, count: Limb) -> Self {
        avx512!(_mm512_srlv_epi64(self.0, _mm512_broadcast_i32x4(count.0)))
    }
}

#[derive(Clone, Copy)]
struct Quads;

impl Clmul for Quads {
    type Vector = Quad;

    #[inline(always)]
    fn clmul(self, a: Quad, i: usize, b: Quad, j: usize) -> Quad {
        match (i % 2, j % 2) {
            (0, 0) => avx512!(_mm512_clmulepi64_epi128::<0x00>(a.0, b.0)),
            (1, 0) => avx512!(_mm512_clmulepi64_epi128::<0x01>(a.0, b.0)),
            (0, _) => avx512!(_mm512_clmulepi64_epi128::<0x10>(a.0, b.0)),
            _ => avx512!(_mm512_clmulepi64_epi128::<0x11>(a.0, b.0)),
        }
    }
}
