//! Integers modulo an odd number of any width, behind one indirect call.

use alloc::boxed::Box;

use secant_arith::prime::{self, SinglePrimeField, Visitor};
use secant_arith::{Cpu, IS_BARE_METAL, PublicUint, Uint};

use crate::law::jacobian::{AnyField, Element};
use crate::wiped::wiped;

/// Constant-time arithmetic on values below the modulus.
pub trait Residues: Send + Sync {
    /// The residue of an integer of any length, least significant word first.
    fn reduce(&self, words: &[u64]) -> Uint;

    /// a + b.
    fn add(&self, a: &Uint, b: &Uint) -> Uint;

    /// a − b.
    fn sub(&self, a: &Uint, b: &Uint) -> Uint;

    /// a·b.
    fn mul(&self, a: &Uint, b: &Uint) -> Uint;

    /// 1/a modulo a prime, or 0 for 0.
    fn invert(&self, a: &Uint) -> Uint;

    /// Inverts non-zero values, with one inversion for all.
    fn invert_all(&self, values: &mut [Uint]);

    /// a^exponent, in time that depends on the exponent alone.
    fn pow_vartime(&self, a: &Uint, exponent: &PublicUint) -> Uint;
}

/// The residues modulo an odd number of `N` words.
pub(super) fn new<const N: usize>(modulus: &PublicUint, cpu: Cpu) -> Box<dyn Residues> {
    struct Erase;

    impl Visitor for Erase {
        type Output = Box<dyn Residues>;

        #[inline(never)]
        fn visit<F: SinglePrimeField>(self, field: F) -> Box<dyn Residues> {
            Box::new(InField::<F::Elem>(Box::new(field)))
        }
    }

    prime::with_field_of_width::<N, _>(modulus, cpu, Erase)
}

struct InField<E>(Box<AnyField<E>>);

impl<E: Element> Residues for InField<E> {
    fn reduce(&self, words: &[u64]) -> Uint {
        self.0.value(&self.0.reduce(words))
    }

    fn add(&self, a: &Uint, b: &Uint) -> Uint {
        self.0.value(&self.0.add(&self.0.element(a), &self.0.element(b)))
    }

    fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.0.value(&self.0.sub(&self.0.element(a), &self.0.element(b)))
    }

    fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        self.0.mul_value(a, &self.0.element(b))
    }

    fn invert(&self, a: &Uint) -> Uint {
        self.0.value(&self.0.invert(&self.0.element(a)))
    }

    fn invert_all(&self, values: &mut [Uint]) {
        if IS_BARE_METAL {
            return values.iter_mut().for_each(|value| *value = self.invert(value));
        }
        let mut elements = wiped(self.0.zero(), 2 * values.len());
        let (elements, scratch) = elements.split_at_mut(values.len());
        for (i, value) in values.iter().enumerate() {
            elements[i] = self.0.element(value);
        }
        self.0.invert_all(elements, scratch);
        for (i, inverse) in elements.iter().enumerate() {
            values[i] = self.0.value(inverse);
        }
    }

    fn pow_vartime(&self, a: &Uint, exponent: &PublicUint) -> Uint {
        self.0.value(&prime::pow_vartime(&*self.0, &self.0.element(a), exponent))
    }
}
