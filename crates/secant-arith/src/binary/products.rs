//! Products modulo F on a 64-bit CPU, by the best backend that it has.

use super::arch::{Limb, Native};
use super::barrett::to_limbs;
use super::constants::Constants;
use super::kernel::{Reducer, Reduction};
use super::portable::Portable;
#[cfg(x86_64_vectors)]
use super::vpclmulqdq::Vpclmulqdq;
use crate::Cpu;
#[cfg(all(x86_64_vectors, not(target_os = "none")))]
use crate::lanes::avx512::Avx512;

pub(super) struct Products<const N: usize, const L: usize> {
    pub(super) reducer: Reducer<N, L>,
    #[cfg(x86_64_vectors)]
    paired: Option<Vpclmulqdq>,
    #[cfg(all(x86_64_vectors, not(target_os = "none")))]
    pub(super) wide: Option<Avx512>,
    native: Option<Native>,
}

impl<const N: usize, const L: usize> Products<N, L> {
    pub(super) fn new(constants: &Constants, cpu: Cpu) -> Self {
        Self {
            reducer: Reducer {
                tail: to_limbs(&constants.tail),
                reciprocal_tail: to_limbs(&constants.reciprocal_tail),
                reduction: reduction_vartime(constants),
            },
            #[cfg(x86_64_vectors)]
            paired: Vpclmulqdq::new(cpu),
            #[cfg(all(x86_64_vectors, not(target_os = "none")))]
            wide: Avx512::new(cpu),
            native: Native::new(cpu),
        }
    }

    pub(super) fn backend(&self) -> &'static str {
        #[cfg(x86_64_vectors)]
        if self.paired.is_some() {
            return "vpclmulqdq";
        }
        self.native.map_or("portable", |_| Native::NAME)
    }

    #[inline(always)]
    pub(super) fn mul(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        match self.native {
            Some(native) => self.reducer.mul_single(native, a, b),
            None => self.reducer.mul_single(Portable, a, b),
        }
    }

    /// a^(2^count).
    #[inline(always)]
    pub(super) fn square(&self, a: &[Limb; L], count: usize) -> [Limb; L] {
        match self.native {
            Some(native) => self.reducer.square_single(native, a, count),
            None => self.reducer.square_single(Portable, a, count),
        }
    }

    #[inline(always)]
    pub(super) fn mul_pair(&self, [a, b, c, d]: [&[Limb; L]; 4]) -> [[Limb; L]; 2] {
        #[cfg(x86_64_vectors)]
        if let Some(paired) = self.paired {
            return paired.mul(&self.reducer, a, b, c, d);
        }
        [self.mul(a, b), self.mul(c, d)]
    }

    #[inline(always)]
    pub(super) fn square_pair(&self, [a, b]: [&[Limb; L]; 2], count: usize) -> [[Limb; L]; 2] {
        #[cfg(x86_64_vectors)]
        if let Some(paired) = self.paired {
            return paired.square(&self.reducer, a, b, count);
        }
        [self.square(a, count), self.square(b, count)]
    }
}

fn reduction_vartime(Constants { tail, reciprocal_tail, .. }: &Constants) -> Reduction {
    let tail_words = tail.bits_vartime().max(reciprocal_tail.bits_vartime()).div_ceil(64);
    match (tail_words, tail.words().map(u64::count_ones)) {
        (1, _) => Reduction::OneWord,
        (2, [1, 1, ..]) if tail.eq_vartime(reciprocal_tail) => {
            let shifts = [0, 1].map(|i| tail.words()[i].trailing_zeros());
            let counts = |shift: u32| [shift, 64 - shift].map(|n| Limb::from_words([n.into(); 2]));
            Reduction::Trinomial(shifts.map(counts))
        }
        (2, _) => Reduction::TwoWords,
        _ => Reduction::Dense,
    }
}
