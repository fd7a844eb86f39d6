//! Sixteen elements of a field side by side, in 512-bit registers.
//!
//! A register holds one limb of a *group* of elements: a limb of 52 bits of eight prime ones, or 128
//! bits of four binary ones. Each operation goes through two or four groups, whose chains of dependent
//! instructions the CPU overlaps. A field holds its kernel as data, so the formulas above it are the
//! same machine code on AVX-512 and on its portable twin.

/// Evaluates `$body` with `$simd` as the backend's own type.
macro_rules! on_backend {
    ($backend:expr, $simd:ident => $body:expr) => {
        match $backend {
            #[cfg(x86_64_vectors)]
            $crate::lanes::Backend::Avx512($simd) => $body,
            #[cfg(any(feature = "twin", not(x86_64_vectors)))]
            $crate::lanes::Backend::Twin($simd) => $body,
        }
    };
}

#[cfg(x86_64_vectors)]
pub(crate) mod avx512;
mod circuit;
mod field;
pub(crate) mod kernel;
mod limbs;
mod mask;
#[macro_use]
mod montgomery;
mod moves;
mod prime;
pub(crate) mod simd;
#[cfg(any(feature = "twin", not(x86_64_vectors)))]
mod twin;

pub use circuit::{Circuit, Round, SLOTS, Slots};
pub use field::{BinaryLanes, InLanes, LaneField, PrimeLanes};
pub use mask::LaneMask;
pub use prime::{Visitor, with_prime_lanes};
use zeroize::Zeroize;

use crate::Cpu;
pub use crate::binary::lanes::{Visitor as BinaryVisitor, with_lanes as with_binary_lanes};

/// The elements that lie side by side.
pub const LANES: usize = 16;

/// A secret place in a table for each lane.
pub type Indices = [u8; LANES];

/// Eight words in memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Register(pub(crate) [u64; 8]);

impl Register {
    pub(crate) const ZERO: Self = Self([0; 8]);
}

/// [`LANES`] elements, as `G` groups of `L` limbs.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes<const G: usize, const L: usize>(pub(crate) [[Register; L]; G]);

impl<const G: usize, const L: usize> Lanes<G, L> {
    pub(crate) const ZERO: Self = Self([[Register::ZERO; L]; G]);
    /// The words of a register that one lane has.
    const WORDS: usize = 8 * G / LANES;
}

impl<const G: usize, const L: usize> Zeroize for Lanes<G, L> {
    fn zeroize(&mut self) {
        *self = Self::ZERO;
        zeroize::optimization_barrier(self);
    }
}

/// What runs the kernels. A value of it is proof that the CPU can.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(x86_64_vectors)]
    Avx512(avx512::Avx512),
    #[cfg(any(feature = "twin", not(x86_64_vectors)))]
    Twin(twin::Twin),
}

impl Backend {
    fn name(self) -> &'static str {
        fn name_of<S: simd::Simd>(_: S) -> &'static str {
            S::NAME
        }
        on_backend!(self, simd => name_of(simd))
    }

    pub(crate) fn of(cpu: Cpu) -> Option<Self> {
        #[cfg(feature = "twin")]
        if cpu.has(crate::cpu::TWIN) {
            return Some(Self::Twin(twin::Twin));
        }
        #[cfg(x86_64_vectors)]
        return avx512::Avx512::new(cpu).map(Self::Avx512);
        #[cfg(not(x86_64_vectors))]
        cpu.has(crate::cpu::TWIN).then_some(Self::Twin(twin::Twin))
    }
}
