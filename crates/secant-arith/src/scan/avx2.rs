//! The same reads, 32 bytes at a time.

use core::arch::x86_64::{
    __m256, __m256i, _mm256_and_si256, _mm256_blendv_ps, _mm256_castsi256_ps, _mm256_cmpeq_epi64,
    _mm256_permutevar8x32_ps, _mm256_set1_epi64x, _mm256_setzero_si256, _mm256_slli_epi32,
    _mm256_srli_epi64, _mm256_xor_si256,
};
use core::borrow::{Borrow, BorrowMut};
use core::mem::transmute;

use super::Words;
use crate::{Cpu, Uint, cpu};

const LANE: usize = size_of::<__m256i>();
/// Enough for a point of the widest field.
const MAX_LANES: usize = (2 * Uint::BYTES).div_ceil(LANE);

/// `None` if the CPU lacks AVX2 or a row is narrower than a register.
#[inline]
pub(super) fn sum_of_rows<T: Words>(cpu: Cpu, rows: &[impl Borrow<T>], bits: &[u64]) -> Option<T> {
    // SAFETY: the CPU has AVX2, and a row is wide enough.
    (size_of::<T>() >= LANE && cpu.has(cpu::AVX2)).then(|| unsafe { sum(rows, bits) })
}

/// # Safety
///
/// `T` has at least [`LANE`] bytes.
#[target_feature(enable = "avx2")]
unsafe fn sum<T: Words>(rows: &[impl Borrow<T>], bits: &[u64]) -> T {
    const { assert!(size_of::<T>() <= MAX_LANES * LANE) };
    // The last lane overlaps the one before it if the size is not a multiple.
    let offset = |lane: usize| (LANE * lane).min(size_of::<T>() - LANE);
    let (one, mut lanes) = (_mm256_set1_epi64x(1), [_mm256_setzero_si256(); MAX_LANES]);
    for (rows, &word) in rows.chunks(64).zip(bits) {
        let mut word = _mm256_set1_epi64x(word as i64);
        let mut add = |row: &T| {
            let mask = opaque(_mm256_cmpeq_epi64(_mm256_and_si256(word, one), one));
            word = _mm256_srli_epi64::<1>(word);
            unroll!(i in 0..size_of::<T>().div_ceil(LANE) => {
                // SAFETY: the lane lies inside the row, all of whose bytes are initialised.
                let lane = unsafe { (&raw const *row).byte_add(offset(i)).cast::<__m256i>().read_unaligned() };
                lanes[i] = _mm256_xor_si256(lanes[i], _mm256_and_si256(lane, mask));
            });
        };
        // A loop over one narrow row is so short that its place in the code would decide its speed.
        let (fours, rest) =
            if const { size_of::<T>() <= 2 * LANE } { rows.as_chunks() } else { (&[][..], rows) };
        for [a, b, c, d] in fours {
            add(a.borrow());
            add(b.borrow());
            add(c.borrow());
            add(d.borrow());
        }
        for row in rest {
            add(row.borrow());
        }
    }
    let mut sum = T::ZERO;
    unroll!(i in 0..size_of::<T>().div_ceil(LANE) => {
        // SAFETY: the lane lies inside `sum`, for which any bits are valid.
        unsafe { (&raw mut sum).byte_add(offset(i)).cast::<__m256i>().write_unaligned(lanes[i]) };
    });
    sum
}

/// Looks up as many whole eights of indices as there are, or none without AVX2, and returns how many
/// indices that was.
pub(super) fn lookup_in_eights<T: Words, R: BorrowMut<T>>(
    cpu: Cpu,
    table: &[R],
    indices: &[u32],
    out: &mut [R],
) -> usize {
    let (indices, out) = (indices.as_chunks().0, out.as_chunks_mut().0);
    if indices.is_empty() || !cpu.has(cpu::AVX2) {
        return 0;
    }
    // SAFETY: the CPU has AVX2.
    unsafe { permute(table, indices, out) };
    8 * indices.len()
}

/// The same 32 bits of all entries fill four registers. A permutation of each and three blends then
/// serve eight indices, which never leave the registers.
#[target_feature(enable = "avx2")]
fn permute<T: Words, R: BorrowMut<T>>(table: &[R], indices: &[[u32; 8]], out: &mut [[R; 8]]) {
    for part in 0..size_of::<T>() / 4 {
        let mut column = [0u32; 32];
        for (bits, entry) in column.iter_mut().zip(table) {
            let entry: &T = entry.borrow();
            // SAFETY: the part lies inside the entry, which is all words.
            *bits = unsafe { (&raw const *entry).cast::<u32>().add(part).read() };
        }
        // SAFETY: the sizes agree, and any bits are valid in either type.
        let [a, b, c, d] = unsafe { transmute::<[u32; 32], [__m256; 4]>(column) };
        for (indices, out) in indices.iter().zip(&mut *out) {
            // SAFETY: as above.
            let indices = opaque(unsafe { transmute::<[u32; 8], __m256i>(*indices) });
            // A blend reads the sign bits.
            let bit_3 = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(indices));
            let bit_4 = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(indices));
            let pick = |eight| _mm256_permutevar8x32_ps(eight, indices);
            let lower = _mm256_blendv_ps(pick(a), pick(b), bit_3);
            let upper = _mm256_blendv_ps(pick(c), pick(d), bit_3);
            let picked = _mm256_blendv_ps(lower, upper, bit_4);
            // SAFETY: as above.
            for (out, bits) in out.iter_mut().zip(unsafe { transmute::<__m256, [u32; 8]>(picked) })
            {
                let out: &mut T = out.borrow_mut();
                // SAFETY: the part lies inside `out`, for which any bits are valid.
                unsafe { (&raw mut *out).cast::<u32>().add(part).write(bits) };
            }
        }
    }
}

/// Hides a mask or indices from the optimiser, so that it cannot skip, mask or index the loads.
#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut mask: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so nothing runs.
    unsafe {
        core::arch::asm!("/* {} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    mask
}
