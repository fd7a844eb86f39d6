//! The named curves as rows of data, and the ways to look one up.

mod entries;
mod spelling;

use alloc::vec::Vec;

use super::oakley;
use crate::bytes::constant_bytes;
use crate::error::{Result, excerpt};
use crate::{Error, ParameterError};
use entries::ENTRIES;
use secant_arith::PublicUint;
use secant_group::basis::{NormalBasis, polynomial};
use secant_group::{Coordinates, FieldSpec, Parameters};

pub(super) const LEN: usize = ENTRIES.len();

/// A named curve. Numbers are pairs of lower-case hex digits. The tests validate every row, so
/// building one does not.
pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) oid: Option<&'static str>,
    field: FieldRow,
    a: &'static str,
    b: &'static str,
    gx: &'static str,
    gy: &'static str,
    n: &'static str,
    h: &'static str,
    seed: Option<&'static str>,
}

/// A field as a row writes it.
enum FieldRow {
    Prime(&'static str),
    /// The exponents of the polynomial.
    Binary(&'static [usize]),
    /// The degree and the type.
    Normal {
        m: usize,
        t: usize,
    },
}

impl Entry {
    /// Its place, which is below [`LEN`].
    pub(super) fn index(&self) -> usize {
        ENTRIES.element_offset(self).expect("every row is in the catalogue")
    }

    pub(super) fn field(&self) -> FieldSpec {
        match self.field {
            FieldRow::Prime(p) => FieldSpec::Prime(PublicUint::constant(p)),
            FieldRow::Binary(exponents) => FieldSpec::Binary(polynomial(exponents)),
            FieldRow::Normal { m, t } => {
                FieldSpec::Normal(NormalBasis::new(m, t).expect("the catalogue's bases exist"))
            }
        }
    }

    pub(super) fn parameters(&self) -> Parameters {
        let [a, b, order, cofactor] = [self.a, self.b, self.n, self.h].map(PublicUint::constant);
        Parameters { field: self.field(), a, b, order, cofactor }
    }

    pub(super) fn generator(&self) -> Coordinates {
        Coordinates::finite(*PublicUint::constant(self.gx), *PublicUint::constant(self.gy))
    }

    pub(super) fn seed(&self) -> Option<Vec<u8>> {
        self.seed.map(constant_bytes)
    }

    fn has_domain_vartime(&self, other: &Parameters) -> bool {
        // The last digits of n rule out nearly every row without parsing it.
        let low_digits = u64::from_str_radix(&self.n[self.n.len() - 8..], 16);
        low_digits == Ok(other.order.bits_at(0, 32))
            && self.parameters().has_same_domain_vartime(other)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    fn answers_to(&self, name: &str) -> bool {
        self.oid == Some(name) || self.names().any(|own| own.eq_ignore_ascii_case(name))
    }
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter()
}

/// The rows with this field, equation and order, the preferred name first.
pub(super) fn by_domain(parameters: &Parameters) -> impl Iterator<Item = &'static Entry> {
    entries().filter(|entry| entry.has_domain_vartime(parameters))
}

pub(super) fn by_name(name: &str) -> Result<&'static Entry> {
    let name = name.trim();
    if oakley::has_name(name) {
        return Err(ParameterError::OakleyGroup.into());
    }
    entries().find(|entry| entry.answers_to(name)).ok_or_else(|| {
        let name = if may_be_secret(name) { "…".into() } else { excerpt(name) };
        let suggestion = spelling::nearest(&name, entries().flat_map(Entry::names));
        Error::UnknownCurve { name, suggestion }
    })
}

/// Calls take a key beside its curve, and the two get swapped. Every name breaks before 20
/// characters, the hex digits of the smallest key.
fn may_be_secret(name: &str) -> bool {
    name.split(['-', '.', ' ']).any(|word| word.len() >= 20)
}
