//! What the caller knows or allows when a key is read.

use crate::error::Result;
use crate::{Curve, Error, SecretBytes};

/// What the caller knows or allows when a key is read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(super) curve: Option<Curve>,
    pub(super) passphrase: Option<SecretBytes>,
    allow_unnamed_curve: bool,
}

impl LoadOptions {
    /// No curve is given, and public keys on unnamed curves are refused.
    pub fn new() -> Self {
        Self::default()
    }

    /// The curve that the key must be on. A bare key needs this. It also allows that curve if it has
    /// no name.
    pub fn curve(self, curve: &Curve) -> Self {
        Self { curve: Some(curve.clone()), ..self }
    }

    /// The passphrase, in case the key is encrypted. Text is given as UTF-8.
    pub fn passphrase(self, passphrase: &[u8]) -> Self {
        Self { passphrase: Some(SecretBytes::copied(passphrase)), ..self }
    }

    /// Accepts a public key on any sound curve.
    ///
    /// Whoever picks the base point can know the secret of any public point. So with this option,
    /// never recognise a key by its point alone: compare whole [`PublicKey`](crate::PublicKey)s.
    pub fn allow_unnamed_curve(self, allow_unnamed_curve: bool) -> Self {
        Self { allow_unnamed_curve, ..self }
    }

    /// Refuses a public key's curve if it is unnamed and the caller did not ask for it.
    pub(super) fn check_trust(&self, curve: &Curve) -> Result<()> {
        let is_allowed = self.allow_unnamed_curve || self.curve.as_ref() == Some(curve);
        if is_allowed || curve.name().is_some() { Ok(()) } else { Err(Error::UnnamedCurve) }
    }
}
