//! What a key file says, before it is checked. Every container is read into this form.

use alloc::vec::Vec;

use super::points;
use crate::error::Result;
use crate::key::Usage;
use crate::{Content, Curve, Error, PublicKey, Scalar, SecretBytes, SecretKey};

/// A curve as a file gives it.
#[derive(Clone)]
pub(super) struct StoredCurve {
    pub(super) curve: Curve,
    /// Whether the file spells out the parameters.
    pub(super) is_explicit: bool,
}

impl StoredCurve {
    pub(super) fn named(name: &str) -> Result<Self> {
        Ok(Self { curve: Curve::named(name)?, is_explicit: false })
    }
}

/// A key as a file gives it. A file may state its curve or its point more than once.
#[derive(Default)]
pub(super) struct StoredKey {
    pub(super) curves: Vec<StoredCurve>,
    pub(super) secret: Option<SecretBytes>,
    pub(super) points: Vec<Vec<u8>>,
    pub(super) usage: Usage,
}

impl StoredKey {
    pub(super) fn has_explicit_curve(&self) -> bool {
        self.curves.iter().any(|stored| stored.is_explicit)
    }

    /// Adds what a public key states.
    pub(super) fn extend(&mut self, other: Self) {
        self.curves.extend(other.curves);
        self.points.extend(other.points);
    }

    /// Checks that everything stated agrees, with itself and with the caller's curve.
    pub(super) fn check(&self, expected: Option<&Curve>) -> Result<Content> {
        let curves = || self.curves.iter().map(|stored| &stored.curve);
        let expected = expected.or(curves().next()).ok_or(Error::CurveRequired)?;
        curves().try_for_each(|curve| expected.require_equal(curve))?;
        // Equal curves may have different OIDs. An OID in the file stays.
        let by_name = self.curves.iter().find(|stored| !stored.is_explicit);
        let curve = by_name.map_or(expected, |stored| &stored.curve);

        let Some(secret) = &self.secret else {
            let point =
                self.points.first().ok_or_else(|| Error::malformed("the file holds no key"));
            return points::read(curve, point?)
                .map(|key| Content::PublicKey(key.with_usage(self.usage)));
        };
        let key = SecretKey::from_scalar(&Scalar::from_bytes(curve, secret)?)?;
        self.require_points(key.public_key())?;
        Ok(Content::SecretKey(key.with_usage(self.usage)))
    }

    /// Checks that each point stated is this key's.
    pub(super) fn require_points(&self, key: &PublicKey) -> Result<()> {
        for point in &self.points {
            if points::read(key.curve(), point)? != *key {
                return Err(Error::KeyMismatch);
            }
        }
        Ok(())
    }
}
