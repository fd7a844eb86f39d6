//! The lanes of a binary field. An element has the same form as in one lane.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::SingleBinaryField;
use super::arch::Limb;
use super::barrett::to_limbs;
use super::constants::Constants;
use super::products::Products;
#[cfg(x86_64_vectors)]
use super::quad;
use crate::lanes::kernel::{Kernel, each_group, each_limb};
use crate::lanes::simd::Simd;
use crate::lanes::{Backend, BinaryLanes, LaneField, Lanes, Register};
use crate::{Cpu, HAS_LANES, PublicUint, Uint};

/// Code that is generic over the lanes of binary fields.
pub trait Visitor {
    /// What the code returns.
    type Output;

    /// Runs the code.
    fn visit<const L: usize>(self, field: BinaryLanes<L>) -> Self::Output;
}

/// Gives `visitor` the lanes of the field modulo `f`, if its `N` words are at most nine and `cpu` has
/// lanes.
pub fn with_lanes<const N: usize, V: Visitor>(
    f: &PublicUint,
    single: Arc<impl SingleBinaryField + ?Sized>,
    cpu: Cpu,
    visitor: V,
) -> Option<V::Output> {
    macro_rules! visit {
        ($($words:literal in $limbs:literal),*) => {$(
            if const { HAS_LANES && N == $words } && let Some(backend) = Backend::of(cpu) {
                let kernel: Box<dyn Kernel<4, $limbs>> = Box::new(Binary::<$words, $limbs>::new(f, backend, cpu));
                return Some(visitor.visit(LaneField::new(kernel, backend, single)));
            }
        )*};
    }
    visit!(2 in 1, 3 in 2, 4 in 2, 5 in 3, 6 in 3, 7 in 4, 8 in 4, 9 in 5);
    None
}

struct Binary<const N: usize, const L: usize> {
    products: Products<N, L>,
    /// t^(64N − m) in each lane.
    alignment: Lanes<4, L>,
    backend: Backend,
}

fn lane<const L: usize>(group: &[Register; L], lane: usize) -> [[u64; 2]; L] {
    group.each_ref().map(|register| register.0.as_chunks().0[lane % 4])
}

fn set_lane<const L: usize>(group: &mut [Register; L], lane: usize, limbs: &[[u64; 2]]) {
    for (register, limb) in group.iter_mut().zip(&limbs[..L]) {
        register.0.as_chunks_mut().0[lane % 4] = *limb;
    }
}

/// The group with `element(lane)` in each lane.
fn group_of<const L: usize>(element: impl Fn(usize) -> [Limb; L]) -> [Register; L] {
    let mut group = [Register::ZERO; L];
    (0..4).for_each(|i| set_lane(&mut group, i, &element(i).map(Limb::words)));
    group
}

impl<const N: usize, const L: usize> Binary<N, L> {
    fn new(f: &PublicUint, backend: Backend, cpu: Cpu) -> Self {
        let alignment = to_limbs(&Uint::ZERO.with_bit(64 * N + 1 - f.bits_vartime()));
        let products = Products::new(&Constants::new_vartime(f, N), cpu);
        Self { products, alignment: Lanes([group_of(|_| alignment); 4]), backend }
    }
}

/// The twin takes each lane in turn through the same kernel, at the width of one limb.
impl<const N: usize, const L: usize> Kernel<4, L> for Binary<N, L> {
    fn add(&self, groups: usize, a: &Lanes<4, L>, b: &Lanes<4, L>) -> Lanes<4, L> {
        on_backend!(self.backend, s => each_group!(s; g in 0..groups => {
            each_limb!(Register::ZERO; j in 0..L => s.store(s.xor(s.load(&a.0[g][j]), s.load(&b.0[g][j]))))
        }))
    }

    fn sub(&self, groups: usize, a: &Lanes<4, L>, b: &Lanes<4, L>) -> Lanes<4, L> {
        self.add(groups, a, b)
    }

    #[inline(never)]
    fn mul(&self, groups: usize, a: &Lanes<4, L>, b: &Lanes<4, L>) -> Lanes<4, L> {
        match self.backend {
            #[cfg(x86_64_vectors)]
            Backend::Avx512(simd) => quad::mul(simd, &self.products.reducer, groups, a, b),
            #[cfg(any(feature = "twin", not(x86_64_vectors)))]
            Backend::Twin(simd) => each_group!(simd; g in 0..groups => group_of(|i| {
                let [a, b] = [a, b].map(|lanes| lane(&lanes.0[g], i).map(Limb::from_words));
                self.products.mul(&a, &b)
            })),
        }
    }

    fn square(&self, groups: usize, a: &Lanes<4, L>, count: usize) -> Lanes<4, L> {
        match self.backend {
            #[cfg(x86_64_vectors)]
            Backend::Avx512(simd) => quad::square(simd, &self.products.reducer, groups, a, count),
            #[cfg(any(feature = "twin", not(x86_64_vectors)))]
            Backend::Twin(simd) => each_group!(simd; g in 0..groups => group_of(|i| {
                self.products.square(&lane(&a.0[g], i).map(Limb::from_words), count)
            })),
        }
    }

    fn canonical(&self, groups: usize, a: &Lanes<4, L>) -> Lanes<4, L> {
        self.mul(groups, a, &self.alignment)
    }

    fn import<'a>(&self, count: usize, words: &dyn Fn(usize) -> &'a [u64]) -> Lanes<4, L> {
        let mut lanes = Lanes::ZERO;
        (0..count).for_each(|i| set_lane(&mut lanes.0[i / 4], i, words(i).as_chunks().0));
        lanes
    }

    fn export(&self, count: usize, a: &Lanes<4, L>, write: &mut dyn FnMut(usize, &[u64])) {
        (0..count).for_each(|i| write(i, lane(&a.0[i / 4], i).as_flattened()));
    }
}
