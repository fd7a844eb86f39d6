//! GF(p) for any odd prime.

#[cfg(x86_64_kernels)]
mod adx;
mod arithmetic;
mod divsteps;
#[cfg(not(narrow_words))]
mod kernel;
mod montgomery;
#[cfg_attr(narrow_words, path = "prime/portable_narrow.rs")]
mod portable;
mod sqrt;

use crate::{Cpu, Field, PublicUint, SingleField, Uint, wrapping_mul};
use arithmetic::Fp;
use montgomery::{Montgomery, Portable, Products};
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
    fn modulus(&self) -> PublicUint;

    /// Whether p has a reduction of its own here.
    fn is_special(&self) -> bool;

    /// The value of a·b, for a value a below p. It takes one product, and no conversion.
    fn mul_value(&self, a: &Uint, b: &Self::Elem) -> Uint;

    /// a + b, or else a − b, for values below p. It needs no conversion, as that is linear.
    fn add_values(&self, a: &Uint, b: &Uint, subtracts: bool) -> Uint;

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
    for_width!(p.bits_vartime(), N => with_field_of_width::<N, V>(p, cpu, visitor))
}

/// The same for a p that [`for_width`] gives `N` words. It links no other width.
pub fn with_field_of_width<const N: usize, V: Visitor>(
    p: &PublicUint,
    cpu: Cpu,
    visitor: V,
) -> V::Output {
    #[cfg(x86_64_kernels)]
    return adx::with_field::<N, V>(p, cpu, visitor);
    #[cfg(not(x86_64_kernels))]
    with_products::<N, V>(p, Portable, cpu, visitor)
}

fn with_products<const N: usize, V: Visitor>(
    p: &PublicUint,
    products: impl Products<N>,
    cpu: Cpu,
    visitor: V,
) -> V::Output {
    visitor.visit(Fp::new(p, Montgomery::new(p, products), cpu))
}

fn invert<const N: usize>(a: &[u64; N], p: &[u64; N], cpu: Cpu) -> [u64; N] {
    #[cfg(x86_64_kernels)]
    if let Some(adx) = adx::Adx::new(cpu) {
        return divsteps::invert(a, p, adx);
    }
    let _ = cpu;
    divsteps::invert(a, p, Portable)
}

/// 1/a modulo 2^64, for an odd a.
pub(crate) fn invert_word(a: u64) -> u64 {
    // a is its own inverse modulo 8, and each Newton step doubles the number of right bits.
    let step = |x, _| wrapping_mul(x, 2i64.wrapping_sub(wrapping_mul(a as i64, x)));
    (0..5).fold(a as i64, step) as u64
}
