//! Finite fields, with each algorithm chosen at run time.

mod assembled;
mod basis;
mod choice;
mod counting;
mod element;
mod figures;
mod matrix;
mod modulus;
mod normal;
mod polynomial;
mod primality;
mod prime;
pub(crate) mod rows;
#[cfg(test)]
mod tests;
mod tuned;
mod validate;
mod value;
mod words;

use num_bigint::BigUint;
use secant_arith::Cpu;

use crate::{Error, Result};
pub(crate) use basis::BasisChange;
pub(crate) use choice::{Backend, Choice};
pub(crate) use counting::{Counting, Counts};
pub(crate) use element::{Element, Wide};
pub(crate) use figures::figures;
pub(crate) use modulus::Modulus;
pub(crate) use polynomial::karatsuba::karatsuba_products;
pub(crate) use validate::optimal_normal;
pub(crate) use value::Value;

/// The size of the largest field, in bits.
pub(crate) const MAX_BITS: usize = secant_arith::MAX_FIELD_BITS;

/// A finite field with its algorithms.
pub(crate) trait Field {
    /// Which field this is.
    fn modulus(&self) -> &Modulus;

    /// The ids of the algorithms in use, or the name of the product's backend.
    fn algorithms(&self) -> Vec<&'static str>;

    /// The bytes of the tables that were computed for this field.
    fn table_bytes(&self) -> usize {
        0
    }

    /// The element with this value. Panics unless it is below [`Modulus::size`].
    fn element(&self, value: &BigUint) -> Element;

    /// The value of a: a residue, a polynomial's coefficients or normal-basis coordinates.
    fn value(&self, a: &Element) -> BigUint;

    /// The multiplicative identity.
    fn one(&self) -> Element;

    /// Whether a = 0.
    fn is_zero(&self, a: &Element) -> bool;

    /// a + b.
    fn add(&self, a: &Element, b: &Element) -> Element;

    /// a − b.
    fn sub(&self, a: &Element, b: &Element) -> Element;

    /// a·b.
    fn mul(&self, a: &Element, b: &Element) -> Element;

    /// a².
    fn sqr(&self, a: &Element) -> Element;

    /// 1/a, or 0 for 0.
    fn inv(&self, a: &Element) -> Element;

    /// a/b, or 0 for b = 0.
    fn div(&self, a: &Element, b: &Element) -> Element {
        self.mul(a, &self.inv(b))
    }

    /// −a.
    fn neg(&self, a: &Element) -> Element {
        self.sub(&Element::ZERO, a)
    }

    /// Whether a = b.
    fn equal(&self, a: &Element, b: &Element) -> bool {
        self.is_zero(&self.sub(a, b))
    }

    /// The two halves of a product, where the field computes them apart.
    fn stages(&self) -> Option<&dyn Stages> {
        None
    }
}

/// Multiplication and reduction on their own, as the papers time them.
pub(crate) trait Stages {
    /// Writes a·b, not reduced.
    fn mul_wide(&self, a: &Element, b: &Element, product: &mut Wide);

    /// Writes a², not reduced.
    fn sqr_wide(&self, a: &Element, product: &mut Wide);

    /// The element that a product stands for. It may overwrite the product.
    fn reduce(&self, product: &mut Wide) -> Element;
}

/// The field of `modulus` with the algorithms of `choice`, or the reason why there is none.
pub(crate) fn new(modulus: &Modulus, choice: &Choice) -> Result<Box<dyn Field>> {
    if cfg!(target_endian = "big") {
        // An element is one array, which the algorithms view as words of any size.
        return Err(Error::Invalid("the lab needs a little-endian CPU".into()));
    }
    validate::validate(modulus)?;
    match (choice.backend, modulus) {
        (Backend::Tuned, _) => tuned::new(modulus, choice, Cpu::selected()),
        (Backend::TunedPortable, _) => tuned::new(modulus, choice, Cpu::PORTABLE),
        (_, Modulus::Polynomial(f)) => polynomial::new(f, choice),
        (Backend::Carryless, _) => {
            Err(Error::does_not_apply("carry-less multiply", "it needs a polynomial basis"))
        }
        (Backend::Papers, Modulus::Prime(p)) => prime::new(p, choice),
        (Backend::Papers, &Modulus::Normal { m, basis_type }) => normal::new(m, basis_type, choice),
    }
}
