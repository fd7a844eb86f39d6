//! Key and curve files.
//!
//! Reading goes one way: bytes become text (`text`), `find` and the containers turn the file into
//! all its items, `choose` picks the one that is meant, and `stored` checks it.

mod absent;
#[cfg(feature = "openssh")]
mod bcrypt;
mod ber;
#[cfg_attr(not(feature = "x509"), allow(dead_code, unreachable_pub))]
mod certificate;
mod chain;
mod choose;
mod container;
mod content;
mod context;
mod der_values;
mod digits;
mod encode;
#[cfg(feature = "encrypted_keys")]
mod encrypted;
mod file;
mod find;
#[cfg(feature = "x509")]
mod issuer;
mod item;
mod load;
mod load_options;
#[cfg(feature = "json")]
mod members;
mod pem;
mod points;
mod signatures;
mod stored;
mod text;

use core::fmt;

#[allow(unused_imports, reason = "it is empty when every feature is on")]
use absent::*;
#[cfg(feature = "x509")]
pub use certificate::Certificate;
pub use container::Format;
pub use content::{Content, Entry, Inspection};
pub use digits::from_hex;
pub use encode::EncodeOptions;
pub use find::decode_text;
pub use load::{inspect, inspect_all};
pub use load_options::LoadOptions;
pub use text::{is_typed, to_utf8};

use crate::names::names;

/// The length of the longest key or curve file that is read: 1 MiB.
pub const MAX_FILE_LEN: usize = 1 << 20;

/// The same for a file that holds only certificates and revocation lists: 8 MiB.
pub const MAX_BUNDLE_LEN: usize = 8 << 20;

/// How the bytes of a [`Format`] are written in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Base64 between `BEGIN` and `END` lines.
    Pem,
    /// DER as it is.
    Der,
    /// Hexadecimal digits.
    Hex,
    /// Base64 on one line. A file in base64url is reported as this too.
    Base64,
    /// Base64url without padding.
    Base64Url,
    /// Bytes as they are, for a format that is not DER.
    Binary,
}

names!(Encoding, "encoding" {
    Pem => "pem",
    Der => "der",
    Hex => "hex",
    Base64 => "base64",
    Base64Url => "base64url",
    Binary => "binary",
});

/// Words for people. Programs use [`Encoding::name`].
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pem => "PEM",
            Self::Der => "DER",
            Self::Hex => "hex",
            Self::Base64 => "base64",
            Self::Base64Url => "base64url",
            Self::Binary => "binary",
        })
    }
}
