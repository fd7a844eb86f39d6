//! Integers modulo an odd number of any width, behind one indirect call.

use alloc::boxed::Box;

use secant_arith::prime::{self, SinglePrimeField, Visitor};
use secant_arith::{Cpu, HAS_LANES, IS_BARE_METAL, PublicUint, Uint};

use crate::law::jacobian::{AnyField, Element};
use crate::wiped::wiped;
use crate::{Shareable, Shared};

/// Constant-time arithmetic on values below the modulus.
pub trait Residues: Shareable {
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

    /// Multiplies each value by its factor.
    fn mul_all(&self, values: &mut [Uint], factors: &[&Uint]);

    /// a^exponent, in time that depends on the exponent alone.
    fn pow_vartime(&self, a: &Uint, exponent: &PublicUint) -> Uint;
}

/// The residues modulo an odd number of `N` words.
pub(super) fn new<const N: usize>(modulus: &PublicUint, cpu: Cpu) -> Box<dyn Residues> {
    struct Erase<const N: usize>(Cpu);

    impl<const N: usize> Visitor for Erase<N> {
        type Output = Box<dyn Residues>;

        #[inline(never)]
        fn visit<F: SinglePrimeField>(self, field: F) -> Box<dyn Residues> {
            let (field, Self(_cpu)): (Shared<AnyField<F::Elem>>, _) = (Shared::new(field), self);
            #[cfg(not(target_os = "none"))]
            let lanes = super::lanes::of_residues::<N, _>(&field, _cpu);
            #[cfg(target_os = "none")]
            let lanes = None;
            Box::new(InField(field, lanes))
        }
    }

    prime::with_field_of_width::<N, _>(modulus, cpu, Erase::<N>(cpu))
}

/// The same work in lanes.
pub(super) trait WideResidues: Send + Sync {
    fn invert_all(&self, values: &mut [Uint]);

    fn mul_all(&self, values: &mut [Uint], factors: &[&Uint]);
}

struct InField<E>(Shared<AnyField<E>>, Option<Box<dyn WideResidues>>);

impl<E: Element> InField<E> {
    /// Conversions take most of the time in lanes, so it takes many values to gain.
    #[inline(always)]
    fn lanes_for(&self, values: usize) -> Option<&dyn WideResidues> {
        self.1.as_deref().filter(|_| HAS_LANES && values >= 12)
    }
}

impl<E: Element> Residues for InField<E> {
    fn reduce(&self, words: &[u64]) -> Uint {
        self.0.value(&self.0.reduce(words))
    }

    fn add(&self, a: &Uint, b: &Uint) -> Uint {
        self.0.add_values(a, b, false)
    }

    fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.0.add_values(a, b, true)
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
        } else if let Some(lanes) = self.lanes_for(values.len()) {
            return lanes.invert_all(values);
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

    fn mul_all(&self, values: &mut [Uint], factors: &[&Uint]) {
        match self.lanes_for(values.len()) {
            Some(lanes) => lanes.mul_all(values, factors),
            None => values
                .iter_mut()
                .zip(factors)
                .for_each(|(value, factor)| *value = self.mul(value, factor)),
        }
    }

    fn pow_vartime(&self, a: &Uint, exponent: &PublicUint) -> Uint {
        self.0.value(&prime::pow_vartime(&*self.0, &self.0.element(a), exponent))
    }
}
