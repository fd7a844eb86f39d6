//! The named curves as rows of data, and the ways to look one up.

mod entries;
mod foreign;
mod row;
mod spelling;

use super::oakley;
use crate::error::{Result, excerpt};
use crate::{Error, ParameterError};
use entries::ENTRIES;
pub use entries::curves;
pub(super) use row::Entry;
use secant_group::Parameters;

impl Entry {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    fn answers_to(&self, name: &str) -> bool {
        self.oid == Some(name) || self.names().any(|own| own.eq_ignore_ascii_case(name))
    }
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().copied()
}

/// The rows with this field, equation and order, the preferred name first.
pub(super) fn by_domain(parameters: &Parameters) -> impl Iterator<Item = &'static Entry> {
    entries().filter(|entry| entry.parameters.has_same_domain_vartime(parameters))
}

pub(super) fn by_name(name: &str) -> Result<&'static Entry> {
    let name = name.trim();
    if oakley::has_name(name) {
        return Err(ParameterError::OakleyGroup.into());
    }
    let find = |name: &str| entries().find(|entry| entry.answers_to(name));
    find(name).or_else(|| find(&foreign::translate(name)?)).ok_or_else(|| {
        let name = if may_be_secret(name) { "…".into() } else { excerpt(name) };
        let suggestion = spelling::suggestion(&name);
        Error::UnknownCurve { name, suggestion }
    })
}

/// Calls take a key beside its curve, and the two get swapped. Every name breaks before 20
/// characters, the hex digits of the smallest key.
fn may_be_secret(name: &str) -> bool {
    name.split(['-', '.', ' ']).any(|word| word.len() >= 20)
}
