//! GF(2^m) in the basis of any irreducible polynomial.

#[cfg_attr(x86_64_vectors, path = "binary/arch_x86_64.rs")]
#[cfg_attr(aarch64_vectors, path = "binary/arch_aarch64.rs")]
mod arch;
mod barrett;
mod constants;
#[cfg(all(test, not(narrow_words)))]
mod degree;
#[cfg_attr(narrow_words, expect(dead_code, reason = "narrow words use only its traits"))]
mod kernel;
#[cfg(not(target_os = "none"))]
pub(crate) mod lanes;
#[cfg(not(narrow_words))]
mod portable;
#[cfg_attr(narrow_words, path = "binary/products_narrow.rs")]
mod products;
#[cfg(all(x86_64_vectors, not(target_os = "none")))]
mod quad;
#[cfg(x86_64_vectors)]
mod vpclmulqdq;

use crate::{Cpu, Field, Mask, PublicUint, SingleField, Uint};
use barrett::Barrett;

/// The polynomials over GF(2) modulo an f of degree m, in one lane or several.
pub trait BinaryField: Field {
    /// Two independent products. Some backends make both in the time of one.
    fn mul_pair(&self, first: [&Self::Elem; 2], second: [&Self::Elem; 2]) -> [Self::Elem; 2];

    /// Both elements squared `count` times, likewise.
    fn square_pair(&self, pair: [&Self::Elem; 2], count: usize) -> [Self::Elem; 2];

    /// Two pairs of independent products. A backend may make all four in the time of one.
    #[inline(always)]
    fn mul_two_pairs(&self, [a, b, c, d]: [[&Self::Elem; 2]; 4]) -> [[Self::Elem; 2]; 2] {
        [self.mul_pair(a, b), self.mul_pair(c, d)]
    }

    /// A pair of products and a pair of squares, likewise.
    #[inline(always)]
    fn mul_and_square_pairs(
        &self,
        [a, b]: [[&Self::Elem; 2]; 2],
        squared: [&Self::Elem; 2],
    ) -> [[Self::Elem; 2]; 2] {
        [self.mul_pair(a, b), self.square_pair(squared, 1)]
    }
}

/// The same in one lane.
///
/// Sums and products work for any f, and [`Self::is_field_vartime`] says if the rest does.
pub trait SingleBinaryField: BinaryField + SingleField {
    /// m.
    fn degree(&self) -> usize;

    /// Whether a + a² + a⁴ + … + a^(2^(m−1)) is 1 rather than 0.
    fn trace(&self, a: &Self::Elem) -> Mask;

    /// The square root of a. Costs m − 1 squarings.
    fn sqrt(&self, a: &Self::Elem) -> Self::Elem {
        self.square_times(a, self.degree() - 1)
    }

    /// A root z of z² + z = c, and whether there is one. The other is z + 1. IEEE 1363, A.4.7.
    fn solve_quadratic(&self, c: &Self::Elem) -> (Self::Elem, Mask) {
        let m = self.degree();
        let root = if m % 2 == 1 {
            // The half-trace, c + c⁴ + c¹⁶ + …, with m/2 + 1 terms.
            let add_shifted =
                |z: &_, terms: usize, rest: &_| self.add(&self.square_times(z, 2 * terms), rest);
            add_shifted(&doubling_chain(c, m / 2, add_shifted), 1, c)
        } else {
            // The trace is not zero on a whole basis, and which power has it is public.
            let mut powers = (0..m).map(|i| self.element(&Uint::ZERO.with_bit(i)));
            let tau = powers.find(|power| self.trace(power).declassify()).unwrap_or(self.zero());
            let (mut z, mut w) = (self.zero(), *c);
            for _ in 1..m {
                let w_squared = self.square(&w);
                z = self.add(&self.square(&z), &self.mul(&w_squared, &tau));
                w = self.add(&w_squared, c);
            }
            z
        };
        (root, !self.trace(c))
    }

    /// Whether f is irreducible. Rabin, "Probabilistic algorithms in finite fields".
    fn is_field_vartime(&self) -> bool {
        let m = self.degree();
        let t = self.element(&Uint::from_word(2));
        let frobenius_gap = |k| self.add(&self.square_times(&t, k), &t);
        // Once t^(2^m) = t, the ring is a product of subfields of GF(2^m), so inversion by
        // exponentiation finds the inverse of every unit. That stands in for Rabin's gcd.
        // All of this follows from f, which is public.
        let is_unit = |a| self.equal(&self.mul(&a, &self.invert(&a)), &self.one()).declassify();
        self.is_zero(&frobenius_gap(m)).declassify()
            && (1..m).filter(|&k| m.is_multiple_of(k)).all(|k| is_unit(frobenius_gap(k)))
    }
}

/// The CPU's carry-less multiply instruction on its own.
#[derive(Clone, Copy)]
pub struct Carryless(arch::Native);

impl Carryless {
    /// The instruction, if `cpu` has it.
    pub fn new(cpu: Cpu) -> Option<Self> {
        arch::Native::new(cpu).map(Self)
    }

    /// The low and the high word of a·b.
    #[inline(always)]
    pub fn mul(self, a: u64, b: u64) -> [u64; 2] {
        let (a, b) = (arch::Limb::from_words([a, 0]), arch::Limb::from_words([b, 0]));
        kernel::Clmul::clmul(self.0, a, 0, b, 0).words()
    }
}

/// Code that is generic over binary fields.
pub trait Visitor {
    /// What the code returns.
    type Output;

    /// Runs the code.
    fn visit<F: SingleBinaryField>(self, field: F) -> Self::Output;
}

/// Gives `visitor` the polynomials modulo `f`, whose degree is 2 to [`crate::MAX_FIELD_BITS`].
pub fn with_field<V: Visitor>(f: &PublicUint, cpu: Cpu, visitor: V) -> V::Output {
    for_width!(f.bits_vartime() - 1, N => with_field_of_width::<N, V>(f, cpu, visitor))
}

/// The same for a degree that [`for_width`] gives `N` words. It links no other width.
pub fn with_field_of_width<const N: usize, V: Visitor>(
    f: &PublicUint,
    cpu: Cpu,
    visitor: V,
) -> V::Output {
    match N {
        2 => visitor.visit(Barrett::<2, 1>::new(f, cpu)),
        3 => visitor.visit(Barrett::<3, 2>::new(f, cpu)),
        4 => visitor.visit(Barrett::<4, 2>::new(f, cpu)),
        5 => visitor.visit(Barrett::<5, 3>::new(f, cpu)),
        6 => visitor.visit(Barrett::<6, 3>::new(f, cpu)),
        7 => visitor.visit(Barrett::<7, 4>::new(f, cpu)),
        8 => visitor.visit(Barrett::<8, 4>::new(f, cpu)),
        9 => visitor.visit(Barrett::<9, 5>::new(f, cpu)),
        _ => visitor.visit(Barrett::<16, 8>::new(f, cpu)),
    }
}

/// a^(2^m − 2), with m − 1 squarings and under 2·log₂ m products. Itoh and Tsujii, "A fast
/// algorithm for computing multiplicative inverses in GF(2^m) using normal bases".
fn itoh_tsujii<F: SingleBinaryField>(f: &F, a: &F::Elem) -> F::Elem {
    f.square(&doubling_chain(a, f.degree() - 1, |x, terms, y| f.mul(&f.square_times(x, terms), y)))
}

/// Combines `count` successive shifts of `a`, by doubling the number of terms and adding one.
/// `join(x, terms, y)` shifts x past the `terms` terms of y and combines them.
fn doubling_chain<E: Copy>(a: &E, count: usize, join: impl Fn(&E, usize, &E) -> E) -> E {
    (0..count.ilog2()).rev().fold(*a, |sum, shift| {
        let sum = join(&sum, count >> (shift + 1), &sum);
        if count >> shift & 1 == 1 { join(&sum, 1, a) } else { sum }
    })
}
