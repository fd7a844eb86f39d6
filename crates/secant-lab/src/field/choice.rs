//! Which algorithms a field runs.

use crate::choose::choose;
use crate::{Error, Result};

/// Algorithms by their ids in the inventory. `None` takes what the papers use for such a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice<'a> {
    /// Whose code runs.
    pub(crate) backend: Backend,
    /// The word size: 8, 16, 32 or 64, which is the default. A normal basis takes the last two.
    pub(crate) word_bits: Option<usize>,
    /// Addition.
    pub(crate) add: Option<&'a str>,
    /// Multiplication.
    pub(crate) mul: Option<&'a str>,
    /// Squaring.
    pub(crate) sqr: Option<&'a str>,
    /// Reduction.
    pub(crate) reduce: Option<&'a str>,
    /// Inversion.
    pub(crate) inv: Option<&'a str>,
}

/// Whose code a field runs. The command's help shows the variants' comments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Backend {
    /// The papers' algorithms in portable Rust.
    #[default]
    Papers,
    /// The same, with the CPU's carry-less multiply as the one-word product of a polynomial basis.
    Carryless,
    /// Secant's constant-time field, with the kernels that it selects on this CPU.
    Tuned,
    /// The same, without assembly or carry-less multiply.
    TunedPortable,
}

impl From<Backend> for Choice<'_> {
    fn from(backend: Backend) -> Self {
        Self { backend, ..Self::default() }
    }
}

impl Choice<'_> {
    /// The ids that are chosen.
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        [self.add, self.mul, self.sqr, self.reduce, self.inv].into_iter().flatten()
    }

    /// Refuses all but these ids and 64-bit words, for a field that has nothing to choose from.
    pub(super) fn allow_only(&self, ids: &[&str], reason: &str) -> Result<()> {
        if let Some(id) = self.ids().find(|id| !ids.contains(id)) {
            return Err(Error::does_not_apply(id, reason));
        }
        match self.word_bits {
            None | Some(64) => Ok(()),
            Some(bits) => Err(wrong_word_size(bits, reason)),
        }
    }
}

pub(super) fn wrong_word_size(bits: usize, reason: &str) -> Error {
    Error::does_not_apply(&format!("a word of {bits} bits"), reason)
}

/// An algorithm that is ready to run, or why it does not apply.
pub(super) type Prepared<T> = std::result::Result<T, String>;

/// An id, and how to prepare its algorithm for a field's parameters `P`.
pub(super) type Recipe<P, T> = (&'static str, fn(P) -> Prepared<T>);

/// Prepares algorithms for one field, and notes their ids.
pub(super) struct Picker<P> {
    pub(super) parameters: P,
    pub(super) ids: Vec<&'static str>,
}

impl<P: Copy> Picker<P> {
    pub(super) fn pick<T>(
        &mut self,
        kind: &'static str,
        id: &str,
        recipes: &[Recipe<P, T>],
    ) -> Result<T> {
        let &(id, prepare) = choose(kind, id, recipes, |recipe| recipe.0)?;
        if !self.ids.contains(&id) {
            self.ids.push(id);
        }
        prepare(self.parameters).map_err(|reason| Error::does_not_apply(id, reason))
    }
}

/// Refuses with `reason` unless the condition holds.
pub(super) fn require(condition: bool, reason: impl Into<String>) -> Prepared<()> {
    if condition { Ok(()) } else { Err(reason.into()) }
}
