//! GF(p) for any odd prime.

#[cfg(target_arch = "x86_64")]
mod adx;
mod arithmetic;
mod divsteps;
mod montgomery;
mod sqrt;

use crate::{Cpu, Field, PublicUint, SingleField, Uint};
use arithmetic::Fp;
use montgomery::{Kernel, Montgomery, NoKernel, Portable};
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
    with_montgomery_field(p, None::<NoKernel>, cpu, visitor)
}

/// One type for each width, which holds its choice of kernel as data.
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
    fn field<const N: usize>(
        p: &PublicUint,
        kernel: Option<impl Kernel<N>>,
        cpu: Cpu,
    ) -> impl SinglePrimeField {
        Fp::new(p, Montgomery::new(p, kernel), cpu)
    }

    match p.bits_vartime().div_ceil(64) {
        ..=2 => visitor.visit(field::<2>(p, kernel, cpu)),
        3 => visitor.visit(field::<3>(p, kernel, cpu)),
        4 => visitor.visit(field::<4>(p, kernel, cpu)),
        5 => visitor.visit(field::<5>(p, kernel, cpu)),
        6 => visitor.visit(field::<6>(p, kernel, cpu)),
        7 => visitor.visit(field::<7>(p, kernel, cpu)),
        8 => visitor.visit(field::<8>(p, kernel, cpu)),
        9 => visitor.visit(field::<9>(p, kernel, cpu)),
        _ => visitor.visit(field::<{ Uint::WORDS }>(p, None::<NoKernel>, cpu)),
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
