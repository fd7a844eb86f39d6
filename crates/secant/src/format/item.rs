//! One thing in a file, recognised but not yet decrypted or validated.

use alloc::format;
use alloc::vec::Vec;

use super::text::{self, has_prefix};
use super::{Encoding, Format, pem};
use crate::error::Result;
use crate::{Error, SecretBytes};

/// Each key needs its point checked, so a file cannot hold any number of them.
pub(super) const MAX_OF_A_KIND: usize = 32;

/// The things in a file, with a fault for each one that is of no use. There is at least one.
pub(super) type Items = Vec<Result<Item>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    SecretKey,
    PublicKey,
    Curve,
    Signature,
}

impl Kind {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::SecretKey => "a secret key",
            Self::PublicKey => "a public key",
            Self::Curve => "curve parameters",
            Self::Signature => "a signature",
        }
    }

    pub(super) fn instead_of(self, expected: Self) -> Error {
        Error::WrongKind { expected: expected.in_words(), found: self.in_words() }
    }
}

#[derive(Clone)]
pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) format: Format,
    pub(super) encoding: Option<Encoding>,
    pub(super) is_encrypted: bool,
    pub(super) bytes: SecretBytes,
    pub(super) pem: Option<pem::Encryption>,
    /// What a PEM label says of a key that cannot be looked at without its passphrase.
    pub(super) is_labelled_rsa: bool,
}

impl Item {
    pub(super) fn new(kind: Kind, format: Format, bytes: &[u8]) -> Self {
        let bytes = SecretBytes::new(bytes.to_vec());
        let (encoding, pem) = (None, None);
        Self { kind, format, encoding, is_encrypted: false, bytes, pem, is_labelled_rsa: false }
    }

    pub(super) fn encoded(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    pub(super) fn encrypted(self, is_encrypted: bool) -> Self {
        Self { is_encrypted, ..self }
    }

    pub(super) fn is_certificate(&self) -> bool {
        matches!(self.format, Format::Certificate | Format::CertificateRequest)
    }
}

pub(super) const OPENSSH_MAGIC: &[u8] = b"openssh-key-v1\0";

/// A secret key, or a public one, which starts with the length and the name of its type.
pub(super) fn is_openssh(bytes: &[u8]) -> bool {
    let name = bytes.get(4..).unwrap_or_default();
    let is_named =
        has_prefix(name, b"ecdsa-") | has_prefix(name, b"ssh-") | has_prefix(name, b"sk-");
    // No secret is likely to start this way.
    (has_prefix(bytes, OPENSSH_MAGIC) | (has_prefix(bytes, b"\0\0\0") & is_named)).declassify()
}

pub(super) fn cut_ciphertext() -> Error {
    Error::truncated("the encrypted key is not a whole number of blocks")
}

/// Whether the input is broken, rather than sound and of no use.
pub(super) fn is_damage(error: &Error) -> bool {
    matches!(error, Error::Malformed { .. } | Error::Truncated { .. })
}

pub(super) fn first_damage(items: &Items) -> Option<Error> {
    items.iter().filter_map(|item| item.as_ref().err()).find(|fault| is_damage(fault)).cloned()
}

/// The first attempt that met no damage, else the first.
pub(super) fn first_sound<T>(mut attempts: impl Iterator<Item = Result<T>>) -> Option<Result<T>> {
    let is_sound = |attempt: &Result<T>| !attempt.as_ref().is_err_and(is_damage);
    let first = attempts.next()?;
    Some(if is_sound(&first) { first } else { attempts.find(is_sound).unwrap_or(first) })
}

pub(super) fn several(things: &str) -> Error {
    Error::Ambiguous { detail: format!("the file holds several different {things}") }
}

/// The items that differ, unless there are too many.
pub(super) fn distinct<'a>(
    items: impl Iterator<Item = &'a Item>,
    things: &str,
) -> Result<Vec<&'a Item>> {
    let mut kept = Vec::<&Item>::new();
    for item in items {
        if !kept.iter().any(|other| text::is_same(&other.bytes, &item.bytes)) {
            kept.push(item);
        }
        if kept.len() > MAX_OF_A_KIND {
            return Err(several(things));
        }
    }
    Ok(kept)
}
