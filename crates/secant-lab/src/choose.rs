//! Finds an algorithm by its id.

use crate::{Error, Result};

/// The choice with this id, or an error that lists them all.
pub(crate) fn choose<'a, T>(
    kind: &'static str,
    id: &str,
    choices: &'a [T],
    id_of: fn(&T) -> &'static str,
) -> Result<&'a T> {
    let unknown =
        || Error::Unknown { kind, id: id.into(), known: choices.iter().map(id_of).collect() };
    choices.iter().find(|choice| id_of(choice) == id).ok_or_else(unknown)
}
