//! What a key file says, before it is checked. Every container is read into this form.

use alloc::format;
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
    /// A curve alone, or the start of a key.
    pub(super) fn on(curve: impl IntoIterator<Item = StoredCurve>) -> Self {
        Self { curves: Vec::from_iter(curve), ..Self::default() }
    }

    pub(super) fn with_point(mut self, point: impl Into<Vec<u8>>) -> Self {
        self.points.push(point.into());
        self
    }

    pub(super) fn with_secret(self, secret: Option<&[u8]>) -> Self {
        Self { secret: secret.map(|secret| SecretBytes::new(secret.to_vec())), ..self }
    }

    /// Adds x and y, which may have lost leading zeros or gained one.
    pub(super) fn with_coordinates(self, x: &[u8], y: &[u8]) -> Self {
        let len = self.curves.first().map(|stored| stored.curve.domain().field_len());
        let point = len.and_then(|len| points::uncompressed(x, y, len));
        self.with_point(point.unwrap_or_else(|| [&[4], x, y].concat()))
    }

    /// In a text nothing confirms a secret's length, so without a point it must have its full width.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub(super) fn require_full_width(self) -> Result<Self> {
        let (Some(secret), [], [stored, ..]) = (&self.secret, &*self.points, &*self.curves) else {
            return Ok(self);
        };
        match (secret.len(), stored.curve.domain().order_len()) {
            (found, expected) if found == expected => Ok(self),
            (found, expected) => Err(Error::malformed(format!(
                "the secret has {found} bytes and no public point to confirm it; on {} it must \
                 have {expected}",
                stored.curve
            ))),
        }
    }

    pub(super) fn has_explicit_curve(&self) -> bool {
        self.curves.iter().any(|stored| stored.is_explicit)
    }

    /// Adds what a public key states.
    pub(super) fn extend(&mut self, other: Self) {
        self.curves.extend(other.curves);
        self.points.extend(other.points);
    }

    /// The curve on which the file and the caller agree.
    pub(super) fn curve(&self, expected: Option<&Curve>) -> Result<Curve> {
        let curves = || self.curves.iter().map(|stored| &stored.curve);
        let expected = expected.or(curves().next()).ok_or(Error::CurveRequired)?;
        curves().try_for_each(|curve| expected.require_equal(curve))?;
        // Equal curves may have different OIDs. An OID in the file stays, and else the caller's
        // curve does, with its tables.
        let by_name = self.curves.iter().find(|stored| !stored.is_explicit);
        let other = by_name.filter(|stored| stored.curve.name() != expected.name());
        Ok(other.map_or_else(|| expected.clone(), |stored| stored.curve.made_from(expected)))
    }

    /// Checks that everything stated agrees, with itself and with the caller's curve.
    pub(super) fn check(&self, expected: Option<&Curve>) -> Result<Content> {
        let curve = &self.curve(expected)?;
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
    fn require_points(&self, key: &PublicKey) -> Result<()> {
        for point in &self.points {
            if points::read(key.curve(), point)? != *key {
                return Err(Error::KeyMismatch);
            }
        }
        Ok(())
    }
}
