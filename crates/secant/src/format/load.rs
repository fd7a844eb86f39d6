//! The calls that read keys, curves and certificates.

use super::choose::read;
use super::find::within_limit;
use super::item::Kind;
use super::{Content, Inspection, LoadOptions, asn1};
use crate::error::Result;
use crate::{Curve, PublicKey, SecretKey, wipe};

/// Reads a file that may hold a key, a curve or a DER signature.
///
/// Of several things in one file it takes the secret key, else the public key, else the curve.
pub fn inspect(bytes: &[u8], options: &LoadOptions) -> Result<Inspection> {
    let all = [Kind::SecretKey, Kind::PublicKey, Kind::Curve, Kind::Signature];
    let found = wipe::behind(|| read(bytes, options, &all))?;
    if let Content::PublicKey(key) = &found.content {
        options.check_trust(key.curve())?;
    }
    Ok(found)
}

impl SecretKey {
    /// Reads PKCS#8, SEC 1, an OpenSSH key, a JSON Web Key or Secant's JSON, going by the content.
    /// It may be PEM, DER, base64 or hex, escaped, and among other text.
    ///
    /// The scalar may have lost or gained leading zeros. A public key beside it must be its own.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_with(bytes, &LoadOptions::new())
    }

    /// The same with options. With a passphrase it also reads an encrypted key, and with a curve a
    /// bare scalar.
    pub fn load_with(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        wipe::behind(|| read(bytes, options, &[Kind::SecretKey])?.content.into_secret_key())
    }

    /// Reads PKCS#8 in DER, and nothing else.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self> {
        wipe::behind(|| asn1::read_pkcs8(within_limit(der)?, None)?.check(None)?.into_secret_key())
    }

    /// Reads SEC 1 in DER, and nothing else.
    pub fn from_sec1_der(der: &[u8]) -> Result<Self> {
        wipe::behind(|| asn1::read_sec1(within_limit(der)?, None)?.check(None)?.into_secret_key())
    }
}

impl PublicKey {
    /// Reads SPKI, the key of a certificate or a request, an OpenSSH key, a JSON Web Key or Secant's
    /// JSON, or takes the public half of a secret key file. A certificate is not verified.
    ///
    /// Explicit parameters must be those of a named curve; [`LoadOptions`] can allow others.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_with(bytes, &LoadOptions::new())
    }

    /// The same with options. With a curve it also reads a bare point.
    pub fn load_with(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        wipe::behind(|| {
            read(bytes, options, &[Kind::PublicKey, Kind::SecretKey])?
                .content
                .into_public_key(options)
        })
    }

    /// Reads SPKI in DER on a named curve, and nothing else.
    pub fn from_spki_der(der: &[u8]) -> Result<Self> {
        asn1::read_spki(within_limit(der)?, None)?.check(None)?.into_public_key(&LoadOptions::new())
    }
}

impl Curve {
    /// Reads EC PARAMETERS, as PEM, DER, base64 or hex, or a JSON curve, and validates them as
    /// [`CurveBuilder::build`](crate::CurveBuilder::build) does.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match wipe::behind(|| read(bytes, &LoadOptions::new(), &[Kind::Curve]))?.content {
            Content::Curve(curve) => Ok(curve),
            other => Err(other.instead_of(Kind::Curve)),
        }
    }
}

#[cfg(feature = "x509")]
impl super::Certificate {
    /// Reads the one certificate or request in a file, in any spelling that a key may have.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::from_der(&wipe::behind(|| super::choose::certificate(bytes))?)
    }
}
