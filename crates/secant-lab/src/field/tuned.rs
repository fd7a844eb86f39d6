//! The product's fields behind the lab's trait.

use num_bigint::BigUint;
use secant_arith::binary::{self, SingleBinaryField};
use secant_arith::prime::{self, SinglePrimeField};
use secant_arith::{Cpu, PublicUint, SingleField, Uint};

use super::{Choice, Element, Field, Modulus};
use crate::{Error, Result};

pub(super) fn new(modulus: &Modulus, choice: &Choice, cpu: Cpu) -> Result<Box<dyn Field>> {
    choice.allow_only(&[], "the product's field picks its own algorithms")?;
    let wrap = Wrap(modulus.clone());
    match modulus {
        Modulus::Prime(p) => Ok(prime::with_field(&to_uint(p), cpu, wrap)),
        Modulus::Polynomial(f) => Ok(binary::with_field(&to_uint(f), cpu, wrap)),
        Modulus::Normal { .. } => Err(Error::does_not_apply(
            "the product's field",
            "it computes in a polynomial basis, not in a normal one",
        )),
    }
}

/// Whether f, of a degree that the product accepts, is irreducible.
pub(super) fn is_irreducible(f: &BigUint) -> bool {
    struct IsField;

    impl binary::Visitor for IsField {
        type Output = bool;

        fn visit<F: SingleBinaryField>(self, field: F) -> bool {
            field.is_field_vartime()
        }
    }

    binary::with_field(&to_uint(f), Cpu::selected(), IsField)
}

fn to_uint(number: &BigUint) -> PublicUint {
    PublicUint::from_words(&number.to_u64_digits())
}

struct Wrap(Modulus);

impl prime::Visitor for Wrap {
    type Output = Box<dyn Field>;

    fn visit<F: SinglePrimeField>(self, field: F) -> Self::Output {
        Box::new(Tuned { modulus: self.0, field })
    }
}

impl binary::Visitor for Wrap {
    type Output = Box<dyn Field>;

    fn visit<F: SingleBinaryField>(self, field: F) -> Self::Output {
        Box::new(Tuned { modulus: self.0, field })
    }
}

struct Tuned<F> {
    modulus: Modulus,
    field: F,
}

impl<F: SingleField> Tuned<F> {
    #[inline]
    fn read(&self, a: &Element) -> F::Elem {
        self.field.read_words(&a.0)
    }

    #[inline]
    fn write(&self, a: F::Elem) -> Element {
        let mut element = Element::ZERO;
        self.field.write_words(&a, &mut element.0);
        element
    }
}

impl<F: SingleField> Field for Tuned<F> {
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    fn algorithms(&self) -> Vec<&'static str> {
        vec![self.field.backend()]
    }

    fn element(&self, value: &BigUint) -> Element {
        let value = Element::below(&self.modulus.size(), value);
        self.write(self.field.element(&Uint::from_words(&value.0)))
    }

    fn value(&self, a: &Element) -> BigUint {
        BigUint::from_slice(bytemuck::must_cast_slice(self.field.value(&self.read(a)).words()))
    }

    fn one(&self) -> Element {
        self.write(self.field.one())
    }

    fn is_zero(&self, a: &Element) -> bool {
        // The lab holds no secrets.
        self.field.is_zero(&self.read(a)).declassify()
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        self.write(self.field.add(&self.read(a), &self.read(b)))
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.write(self.field.sub(&self.read(a), &self.read(b)))
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.write(self.field.mul(&self.read(a), &self.read(b)))
    }

    fn sqr(&self, a: &Element) -> Element {
        self.write(self.field.square(&self.read(a)))
    }

    fn inv(&self, a: &Element) -> Element {
        self.write(self.field.invert(&self.read(a)))
    }
}
