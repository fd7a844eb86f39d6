//! GF(p) for any odd prime.

#[cfg(target_arch = "x86_64")]
mod adx;
mod arithmetic;
mod divsteps;
mod montgomery;
mod sqrt;

use crate::{Cpu, Field, PublicUint, SingleField, Uint};
use arithmetic::Fp;
use montgomery::{AnyKernel, Kernel, Montgomery, Portable, Products};
pub use sqrt::{pow_vartime, sqrt};

/// The integers modulo an odd p, in one lane or several.
pub trait PrimeField: Field {
    /// −a.
    #[inline(always)]
    fn neg(&self, a: &Self::Elem) -> Self::Elem {
        self.sub(&self.zero(), a)
    }

    /// a/2.
    fn half(&self, a: &Self::Elem) -> Self::Elem;
}

/// The same in one lane.
///
/// Only inversion and square roots need p to be prime, so a primality test can use the rest.
pub trait SinglePrimeField: PrimeField + SingleField {
    /// p.
    fn modulus(&self) -> &PublicUint;

    /// The value of a·b, for a value a below p. It takes one product, and no conversion.
    fn mul_value(&self, a: &Uint, b: &Self::Elem) -> Uint;

    /// The residue of an integer of any length, given as words with the least significant first.
    fn reduce(&self, words: &[u64]) -> Self::Elem;
}

/// Code that is generic over prime fields.
pub trait Visitor {
    /// What the code returns.
    type Output;

    /// Runs the code.
    fn visit<F: SinglePrimeField>(self, field: F) -> Self::Output;
}

/// Gives `visitor` the integers modulo `p`, which is odd, above 1 and has a clear top bit.
pub fn with_field<V: Visitor>(p: &PublicUint, cpu: Cpu, visitor: V) -> V::Output {
    #[cfg(target_arch = "x86_64")]
    return adx::with_field(p, cpu, visitor);
    #[cfg(not(target_arch = "x86_64"))]
    with_montgomery_field(p, None::<Portable>, cpu, visitor)
}

/// Above four words a field holds its kernel as data, so that the formulas are compiled once for both
/// kernels. A narrower product is too short to hide the indirect call, which would cost it 4%.
fn with_montgomery_field<V: Visitor, K>(
    p: &PublicUint,
    kernel: Option<K>,
    cpu: Cpu,
    visitor: V,
) -> V::Output
where
    K: Kernel<2>
        + Kernel<3>
        + Kernel<4>
        + Kernel<5>
        + Kernel<6>
        + Kernel<7>
        + Kernel<8>
        + Kernel<9>,
{
    fn visit<const N: usize, V: Visitor>(
        p: &PublicUint,
        products: impl Products<N>,
        cpu: Cpu,
        visitor: V,
    ) -> V::Output {
        visitor.visit(Fp::new(p, Montgomery::new(p, products), cpu))
    }

    match (p.bits_vartime().div_ceil(64), kernel) {
        (..=2, Some(kernel)) => visit::<2, V>(p, kernel, cpu, visitor),
        (..=2, None) => visit::<2, V>(p, Portable, cpu, visitor),
        (3, Some(kernel)) => visit::<3, V>(p, kernel, cpu, visitor),
        (3, None) => visit::<3, V>(p, Portable, cpu, visitor),
        (4, Some(kernel)) => visit::<4, V>(p, kernel, cpu, visitor),
        (4, None) => visit::<4, V>(p, Portable, cpu, visitor),
        (5, _) => visit(p, AnyKernel::<5>::new(kernel), cpu, visitor),
        (6, _) => visit(p, AnyKernel::<6>::new(kernel), cpu, visitor),
        (7, _) => visit(p, AnyKernel::<7>::new(kernel), cpu, visitor),
        (8, _) => visit(p, AnyKernel::<8>::new(kernel), cpu, visitor),
        (9, _) => visit(p, AnyKernel::<9>::new(kernel), cpu, visitor),
        _ => visit::<{ Uint::WORDS }, V>(p, Portable, cpu, visitor),
    }
}

fn invert(a: &Uint, p: &PublicUint, cpu: Cpu) -> Uint {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = adx::Adx::new(cpu) {
        return divsteps::invert(a, p, adx);
    }
    let _ = cpu;
    divsteps::invert(a, p, Portable)
}

/// 1/a modulo 2^64, for an odd a.
fn invert_word(a: u64) -> u64 {
    // a is its own inverse modulo 8, and each Newton step doubles the number of right bits.
    (0..5).fold(a, |x, _| x.wrapping_mul(2u64.wrapping_sub(a.wrapping_mul(x))))
}
