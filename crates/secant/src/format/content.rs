//! What a file turns out to hold.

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

    pub(super) fn instead_of(&self, expected: Kind) -> Error {
        let found = match self {
            Self::SecretKey(_) => Kind::SecretKey,
            Self::PublicKey(_) => Kind::PublicKey,
            Self::Curve(_) => Kind::Curve,
            Self::Signature(_) => Kind::Signature,
        };
        found.instead_of(expected)
    }

    pub(super) fn into_secret_key(self) -> Result<SecretKey> {
        match self {
            Self::SecretKey(key) => Ok(key),
            other => Err(other.instead_of(Kind::SecretKey)),
        }
    }

    /// Anyone can send a secret key file, so it earns its curve no trust.
    pub(super) fn into_public_key(self, options: &LoadOptions) -> Result<PublicKey> {
        let key = self.public_key().ok_or_else(|| self.instead_of(Kind::PublicKey))?;
        options.check_trust(key.curve()).map(|()| key.clone())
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

    /// Its encoding. JSON has none.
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
