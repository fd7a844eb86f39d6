//! The backend for x86-64 with AVX-512, its 52-bit multiply-add, and VPCLMULQDQ.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::Register;
use super::simd::Simd;
use crate::{Cpu, cpu};

/// Proof that the CPU has all that `enter` and `call` enable.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(crate) fn new(cpu: Cpu) -> Option<Self> {
        cpu.has(cpu::IFMA).then_some(Self(()))
    }

    /// [`Simd::enter`] for work that returns its result.
    #[inline(always)]
    pub(crate) fn call<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists, so the CPU has the features.
        unsafe { call(work) }
    }
}

#[target_feature(enable = "avx512f,avx512dq,avx512ifma,vpclmulqdq")]
#[inline]
fn enter<T>(out: &mut T, work: impl FnOnce(&mut T)) {
    work(out);
}

#[target_feature(enable = "avx512f,avx512dq,avx512ifma,vpclmulqdq")]
#[inline]
fn call<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f")]
#[inline]
fn opaque(mut a: __m512i) -> __m512i {
    // SAFETY: the template is a comment, so nothing runs.
    unsafe {
        core::arch::asm!("/* {} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags));
    }
    a
}

macro_rules! instructions {
    ($($method:ident($($operand:ident: $type:ty),*) -> $output:ty = $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $($operand: $type),*) -> $output {
            // SAFETY: `self` exists, so the instruction does, and it touches only registers. A register
            // and a vector have one size, and any bits are valid in either.
            unsafe { $intrinsic }
        }
    )*};
}

type V = __m512i;

impl Simd for Avx512 {
    type Vector = V;

    const NAME: &str = "avx512";

    #[inline(always)]
    fn enter<T>(self, out: &mut T, work: impl FnOnce(&mut T)) {
        // SAFETY: `self` exists, so the CPU has the features.
        unsafe { enter(out, work) }
    }

    instructions! {
        load(register: &Register) -> V = transmute::<Register, V>(*register);
        store(a: V) -> Register = transmute::<V, Register>(a);
        splat(word: u64) -> V = _mm512_set1_epi64(word as i64);
        opaque(a: V) -> V = opaque(a);
        add(a: V, b: V) -> V = _mm512_add_epi64(a, b);
        sub(a: V, b: V) -> V = _mm512_sub_epi64(a, b);
        and(a: V, b: V) -> V = _mm512_and_si512(a, b);
        or(a: V, b: V) -> V = _mm512_or_si512(a, b);
        xor(a: V, b: V) -> V = _mm512_xor_si512(a, b);
        shl(a: V, count: u32) -> V = _mm512_sllv_epi64(a, _mm512_set1_epi64(count.into()));
        shr(a: V, count: u32) -> V = _mm512_srav_epi64(a, _mm512_set1_epi64(count.into()));
        add_low(sum: V, a: V, b: V) -> V = _mm512_madd52lo_epu64(sum, a, b);
        add_high(sum: V, a: V, b: V) -> V = _mm512_madd52hi_epu64(sum, a, b);
        wrapping_mul(a: V, b: V) -> V = _mm512_madd52lo_epu64(_mm512_setzero_si512(), a, b);
        equal(a: V, b: V) -> u8 = _mm512_cmpeq_epi64_mask(a, b);
        is_negative(a: V) -> u8 = _mm512_movepi64_mask(a);
        select(mask: u8, if_set: V, if_clear: V) -> V = _mm512_mask_blend_epi64(mask, if_clear, if_set);
        permute(indices: V, words: [V; 2]) -> V = _mm512_permutex2var_epi64(words[0], indices, words[1]);
    }
}
