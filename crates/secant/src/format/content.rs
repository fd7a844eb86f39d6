//! What a file turns out to hold.

use alloc::string::String;

use secant_group::Shared;

use super::certificate::Certificate;
use super::item::{Item, Kind};
use super::{Encoding, Format, LoadOptions};
use crate::error::Result;
use crate::{Curve, Error, PublicKey, SecretKey, Signature};

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box would change what callers match")]
pub enum Content {
    /// A secret key.
    SecretKey(SecretKey),
    /// A public key.
    PublicKey(PublicKey),
    /// A curve.
    Curve(Curve),
    /// A signature.
    Signature(Signature),
}

impl Content {
    /// The public key, or the public half of the secret key.
    pub fn public_key(&self) -> Option<&PublicKey> {
        match self {
            Self::SecretKey(key) => Some(key.public_key()),
            Self::PublicKey(key) => Some(key),
            _ => None,
        }
    }

    pub(super) fn curve(&self) -> Option<&Curve> {
        match self {
            Self::Curve(curve) => Some(curve),
            key => key.public_key().map(PublicKey::curve),
        }
    }

    /// For curves and signatures.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Signature(a), Self::Signature(b)) => a == b,
            _ => self.curve() == other.curve(),
        }
    }

    /// A secret key or a curve is the caller's own, but a public key is someone else's.
    pub(super) fn check_trust(&self, options: &LoadOptions) -> Result<()> {
        match self {
            Self::PublicKey(key) => options.check_trust(key.curve()),
            _ => Ok(()),
        }
    }

    /// The content is a key.
    pub(super) fn into_secret_key(self) -> Result<SecretKey> {
        match self {
            Self::SecretKey(key) => Ok(key),
            _ => Err(Kind::PublicKey.instead_of(Kind::SecretKey)),
        }
    }

    pub(super) fn into_public_key(self) -> Result<PublicKey> {
        self.public_key().cloned().ok_or_else(|| Kind::Other.instead_of(Kind::PublicKey))
    }
}

/// What a file holds and how it is written.
#[derive(Clone, Debug)]
pub struct Inspection {
    pub(super) content: Content,
    format: Format,
    encoding: Option<Encoding>,
    is_encrypted: bool,
    has_explicit_parameters: bool,
}

impl Inspection {
    pub(super) fn new(content: Content, item: &Item, has_explicit_parameters: bool) -> Self {
        let Item { format, encoding, is_encrypted, .. } = *item;
        let format = format.expect("only an item that is refused has no format");
        Self { content, format, encoding, is_encrypted, has_explicit_parameters }
    }

    /// What the file holds.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Its structure.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its encoding. JSON and a list of byte values have none.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// Whether the key is under a passphrase.
    pub fn is_encrypted(&self) -> bool {
        self.is_encrypted
    }

    /// Whether the file spells out the curve's parameters rather than naming it.
    pub fn has_explicit_parameters(&self) -> bool {
        self.has_explicit_parameters
    }
}

/// One of the things in a file, as [`inspect_all`](crate::inspect_all) lists them.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) line: Option<usize>,
    pub(super) description: String,
    pub(super) key_id: Option<String>,
    #[cfg_attr(not(feature = "x509"), expect(dead_code))]
    pub(super) certificate: Option<Shared<Certificate>>,
    pub(super) found: Result<Shared<Inspection>>,
}

impl Entry {
    /// The line that it starts on, from 1. It has none in binary, or if the whole file spells it.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What it is, in words that may change, such as `an RSA key`.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What [`LoadOptions::key_id`] picks it by: the id in the file, else the SHA-1 of its
    /// uncompressed point in hex.
    pub fn key_id(&self) -> Option<&str> {
        self.key_id.as_deref()
    }

    /// What it holds, or why that cannot be used.
    pub fn inspection(&self) -> Result<&Inspection, &Error> {
        self.found.as_deref()
    }

    /// The certificate, request or revocation list that it is, whatever the algorithm of its key.
    #[cfg(feature = "x509")]
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_deref()
    }
}
