//! One thing in a file, recognised but not yet decrypted or validated.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::fmt::Display;

use secant_group::Shared;

use super::certificate::Certificate;
use super::context::Context;
use super::stored::StoredKey;
use super::{Encoding, Format, Inspection};
use crate::error::Result;
use crate::{Error, SecretBytes};

/// An item takes more memory than its bytes. The largest bundle has fewer certificates than this.
pub(super) const MAX_ITEMS: usize = 1 << 15;

pub(super) fn within_limit(count: usize) -> Result<()> {
    match count <= MAX_ITEMS {
        true => Ok(()),
        false => Err(Error::unsupported(format_args!("a file with more than {MAX_ITEMS} items"))),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Of any algorithm, as is the next.
    SecretKey,
    PublicKey,
    /// What cannot be read and may be a key, and so counts as one.
    Unknown,
    /// A key that the file itself says not to use.
    Revoked,
    Curve,
    Signature,
    /// Surely no key.
    Other,
}

impl Kind {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::SecretKey => "a secret key",
            Self::PublicKey => "a public key",
            Self::Revoked => "a revoked key",
            Self::Curve => "curve parameters",
            Self::Signature => "a signature",
            Self::Unknown | Self::Other => "something else",
        }
    }

    pub(super) fn instead_of(self, expected: Self) -> Error {
        Error::WrongKind { expected: expected.in_words(), found: self.in_words() }
    }
}

type Read = dyn Fn(&[u8], &Context) -> Result<StoredKey>;

pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) format: Option<Format>,
    pub(super) encoding: Option<Encoding>,
    pub(super) is_encrypted: bool,
    /// Where it starts, in a text with more than one value.
    pub(super) line: Option<usize>,
    /// The names that the file gives it. Binary ones are in lower-case hex.
    pub(super) ids: Vec<String>,
    pub(super) certificate: Option<Shared<Certificate>>,
    pub(super) bytes: SecretBytes,
    /// Its container's reader, for those bytes.
    pub(super) read: Box<Read>,
    /// What came of reading and checking it.
    pub(super) outcome: OnceCell<Box<Result<Inspection>>>,
}

impl Item {
    pub(super) fn new(
        kind: Kind,
        format: Format,
        bytes: &[u8],
        read: impl Fn(&[u8], &Context) -> Result<StoredKey> + 'static,
    ) -> Self {
        Self {
            kind,
            format: Some(format),
            encoding: None,
            is_encrypted: false,
            line: None,
            ids: Vec::new(),
            certificate: None,
            bytes: SecretBytes::new(bytes.to_vec()),
            read: Box::new(read),
            outcome: OnceCell::new(),
        }
    }

    /// An item that gives this error to whoever wants it.
    pub(super) fn refused(kind: Kind, error: Error) -> Self {
        Self { format: None, ..Self::new(kind, Format::Bare, &[], move |_, _| Err(error.clone())) }
    }

    /// A key of another algorithm, in words such as "an RSA key".
    pub(super) fn foreign(kind: Kind, words: impl Display) -> Self {
        Self::refused(kind, Error::other_algorithm(words))
    }

    pub(super) fn encrypted(self, is_encrypted: bool) -> Self {
        Self { is_encrypted, ..self }
    }

    pub(super) fn is_key(&self) -> bool {
        matches!(self.kind, Kind::SecretKey | Kind::PublicKey | Kind::Unknown)
    }
}
