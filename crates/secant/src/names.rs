//! The words that stand for choices, as in `sha256` or `pkcs8`.

use alloc::vec::Vec;

use crate::error::{Error, Result, excerpt};

/// Gives an enum its `ALL`, its `name` and its `FromStr`.
macro_rules! names {
    ($type:ident, $kind:literal { $($variant:ident => $name:literal,)* }) => {
        impl $type {
            #[doc = concat!("Every ", $kind, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The lower-case name, which never changes. `parse` reads it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        /// Reads the name in any case, with or without `-`, `_`, `.` and `/`.
        impl core::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                crate::names::choose($kind, name, &[$(($name, Self::$variant)),*])
            }
        }
    };
}

pub(crate) use names;

/// Whether two words differ only in case and punctuation.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    fn plain(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|c| !b"-_./".contains(c)).map(|c| c.to_ascii_lowercase())
    }
    plain(a.trim()).eq(plain(b.trim()))
}

pub(crate) fn choose<T: Copy>(kind: &'static str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    // The Python package looks a hash up in each call, so the usual spelling goes first.
    let exact = choices.iter().find(|(name, _)| *name == word);
    let found = exact.or_else(|| choices.iter().find(|(name, _)| is_same(name, word)));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let choices = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        Error::UnknownName { kind, name: excerpt(word), choices }
    })
}
