//! A field that counts its operations.

use std::cell::Cell;

use num_bigint::BigUint;

use super::{Element, Field, Modulus};

/// How often each operation ran. Conversions and comparisons are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// M.
    pub(crate) mul: u64,
    /// S.
    pub(crate) sqr: u64,
    /// I. A division counts as I + M, as in the papers' tables.
    pub(crate) inv: u64,
    /// Additions.
    pub(crate) add: u64,
    /// Subtractions and negations.
    pub(crate) sub: u64,
}

/// Counts the operations that it passes on to a field. They share their elements.
pub(crate) struct Counting<'a> {
    field: &'a dyn Field,
    counts: Cell<Counts>,
}

impl<'a> Counting<'a> {
    /// Starts at zero.
    pub(crate) fn new(field: &'a dyn Field) -> Self {
        Self { field, counts: Cell::default() }
    }

    /// The counts so far.
    pub(crate) fn counts(&self) -> Counts {
        self.counts.get()
    }

    /// The counts so far, which start again at zero.
    pub(crate) fn take(&self) -> Counts {
        self.counts.take()
    }

    fn count(&self, change: impl FnOnce(&mut Counts)) -> &dyn Field {
        let mut counts = self.counts.get();
        change(&mut counts);
        self.counts.set(counts);
        self.field
    }
}

impl Field for Counting<'_> {
    fn modulus(&self) -> &Modulus {
        self.field.modulus()
    }

    fn algorithms(&self) -> Vec<&'static str> {
        self.field.algorithms()
    }

    fn table_bytes(&self) -> usize {
        self.field.table_bytes()
    }

    fn element(&self, value: &BigUint) -> Element {
        self.field.element(value)
    }

    fn value(&self, a: &Element) -> BigUint {
        self.field.value(a)
    }

    fn one(&self) -> Element {
        self.field.one()
    }

    fn is_zero(&self, a: &Element) -> bool {
        self.field.is_zero(a)
    }

    fn equal(&self, a: &Element, b: &Element) -> bool {
        self.field.equal(a, b)
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        self.count(|counts| counts.add += 1).add(a, b)
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.count(|counts| counts.sub += 1).sub(a, b)
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.count(|counts| counts.mul += 1).mul(a, b)
    }

    fn sqr(&self, a: &Element) -> Element {
        self.count(|counts| counts.sqr += 1).sqr(a)
    }

    fn inv(&self, a: &Element) -> Element {
        self.count(|counts| counts.inv += 1).inv(a)
    }

    fn div(&self, a: &Element, b: &Element) -> Element {
        self.count(|counts| counts.inv += 1);
        self.count(|counts| counts.mul += 1).div(a, b)
    }
}
