//! What the caller knows or allows when a key is read.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Result;
use crate::{Curve, Error, SecretBytes};

/// What the caller knows or allows when a key is read.
///
/// With the `std` feature, the options and their clones remember the 64 unnamed curves that they
/// met last. So reuse them to read many keys with explicit parameters, and each is validated once.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(super) curve: Option<Curve>,
    pub(super) passphrase: Option<SecretBytes>,
    pub(super) key_id: Option<String>,
    pub(super) allow_unnamed_curve: bool,
    pub(super) validated: Validated,
}

impl LoadOptions {
    /// No curve is given, and public keys on unnamed curves are refused.
    pub fn new() -> Self {
        Self::default()
    }

    /// The curve that the key must be on. A bare key needs this, and of several keys it picks the
    /// one on that curve. It also allows that curve if it has no name.
    pub fn curve(self, curve: &Curve) -> Self {
        Self { curve: Some(curve.clone()), ..self }
    }

    /// The passphrase, in case the key is encrypted. Text is given as UTF-8.
    pub fn passphrase(self, passphrase: &[u8]) -> Self {
        Self { passphrase: Some(SecretBytes::copied(passphrase)), ..self }
    }

    /// Picks a key by its id: a JWK's `kid`, a certificate's key identifier in hex, or another that
    /// [`inspect_all`](crate::inspect_all) shows. A file without that key is an error.
    pub fn key_id(self, key_id: &str) -> Self {
        Self { key_id: Some(key_id.into()), ..self }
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

/// Unnamed curves that were found sound, the latest last. Being here earns a curve no trust.
#[derive(Clone, Debug, Default)]
pub(super) struct Validated(#[cfg(feature = "std")] alloc::sync::Arc<std::sync::Mutex<Vec<Curve>>>);

#[cfg(feature = "std")]
impl Validated {
    /// Each may have its tables.
    const CAPACITY: usize = 64;

    pub(super) fn curves(&self) -> Vec<Curve> {
        self.0.lock().map(|curves| curves.clone()).unwrap_or_default()
    }

    pub(super) fn remember(&self, curve: &Curve) {
        let Ok(mut curves) = self.0.lock() else { return };
        curves.retain(|other| other != curve);
        if curves.len() == Self::CAPACITY {
            curves.remove(0);
        }
        curves.push(curve.clone());
    }
}

#[cfg(not(feature = "std"))]
impl Validated {
    pub(super) fn curves(&self) -> Vec<Curve> {
        Vec::new()
    }

    pub(super) fn remember(&self, _: &Curve) {}
}
