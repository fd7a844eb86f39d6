//! Field elements with operators, so that a formula looks as it does on paper.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::{Element, Field};

/// An element with its field. Each operator is one counted operation.
#[derive(Clone, Copy)]
pub(crate) struct Value<'f> {
    field: &'f dyn Field,
    element: Element,
}

impl<'f> Value<'f> {
    /// `number` is below the field's size.
    pub(crate) fn new(field: &'f dyn Field, number: &BigUint) -> Self {
        Self { field, element: field.element(number) }
    }

    pub(crate) fn one(field: &'f dyn Field) -> Self {
        Self { field, element: field.one() }
    }

    pub(crate) fn number(&self) -> BigUint {
        self.field.value(&self.element)
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        self.field.is_zero(&self.element)
    }

    #[inline]
    pub(crate) fn sqr(&self) -> Self {
        Self { field: self.field, element: self.field.sqr(&self.element) }
    }

    #[inline]
    pub(crate) fn inv(&self) -> Self {
        Self { field: self.field, element: self.field.inv(&self.element) }
    }

    /// Small multiples are additions, as in the papers' counts.
    #[inline]
    pub(crate) fn twice(&self) -> Self {
        Self { field: self.field, element: self.field.add(&self.element, &self.element) }
    }

    #[inline]
    pub(crate) fn thrice(&self) -> Self {
        self.twice() + *self
    }

    /// The 2^`times`-th power.
    pub(crate) fn sqr_times(&self, times: usize) -> Self {
        (0..times).fold(*self, |power, _| power.sqr())
    }

    pub(crate) fn pow(&self, exponent: &BigUint) -> Self {
        (0..exponent.bits()).rfold(Self::one(self.field), |power, i| {
            if exponent.bit(i) { power.sqr() * *self } else { power.sqr() }
        })
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.field.equal(&self.element, &other.element)
    }
}

impl Neg for Value<'_> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { field: self.field, element: self.field.neg(&self.element) }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Value<'_> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { field: self.field, element: self.field.$method(&self.element, &other.element) }
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);
