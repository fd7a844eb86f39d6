//! Key and curve files.
//!
//! Reading has three steps. `find` takes a file apart into items, whatever its spelling. `choose`
//! picks the item that is wanted and has its container read into a `StoredKey`, which is then checked.

mod absent;
mod asn1;
mod bare;
#[cfg(feature = "x509")]
mod certificate;
mod choose;
mod container;
mod content;
mod decode_text;
mod der_values;
mod encode;
#[cfg(feature = "encrypted_keys")]
mod encrypted;
mod find;
mod item;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod jwk;
mod load;
mod load_options;
#[cfg(feature = "json")]
mod members;
#[cfg(feature = "openssh")]
mod openssh;
mod parameters;
mod pem;
mod points;
mod runs;
mod stored;
mod text;
mod tidy;

use core::fmt;

#[allow(unused_imports, reason = "it is empty when every feature is on")]
use absent::*;
#[cfg(feature = "x509")]
pub use certificate::Certificate;
pub use content::{Content, Inspection};
pub use decode_text::decode_text;
pub use encode::EncodeOptions;
pub use load::inspect;
pub use load_options::LoadOptions;

use crate::names::names;

/// The length of the longest key or curve file that is read: 1 MiB.
pub const MAX_FILE_LEN: usize = 1 << 20;

/// How a ciphertext in Secant's own format starts: a name and a version.
pub(crate) const CIPHERTEXT_START: &[u8] = b"secant\x01";

/// The structure that holds a key, a curve or a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A secret key in PKCS#8 (RFC 5958): `PRIVATE KEY`.
    Pkcs8,
    /// A secret key in SEC 1 (RFC 5915): `EC PRIVATE KEY`.
    Sec1,
    /// A public key as a SubjectPublicKeyInfo (RFC 5480): `PUBLIC KEY`.
    Spki,
    /// A curve as X9.62 writes it: `EC PARAMETERS`.
    EcParameters,
    /// A key or a curve in Secant's JSON, which can hold every curve.
    Json,
    /// A secret scalar or a SEC 1 point alone, without its curve.
    Bare,
    /// A signature as a DER sequence of r and s.
    DerSignature,
    /// A JSON Web Key (RFC 7517).
    Jwk,
    /// OpenSSH's `OPENSSH PRIVATE KEY`, or its one line for a public key.
    OpenSsh,
    /// An X.509 certificate, whose key is read. It is never written.
    Certificate,
    /// A PKCS#10 certificate request, likewise.
    CertificateRequest,
}

names!(Format, "format" {
    Pkcs8 => "pkcs8",
    Sec1 => "sec1",
    Spki => "spki",
    EcParameters => "ec-parameters",
    Json => "json",
    Bare => "bare",
    DerSignature => "der-signature",
    Jwk => "jwk",
    OpenSsh => "openssh",
    Certificate => "certificate",
    CertificateRequest => "certificate-request",
});

/// Words for people, such as `PKCS#8`. Programs use [`Format::name`].
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pkcs8 => "PKCS#8",
            Self::Sec1 => "SEC 1",
            Self::Spki => "SPKI",
            Self::EcParameters => "EC PARAMETERS",
            Self::Json => "JSON",
            Self::Bare => "bare",
            Self::DerSignature => "DER signature",
            Self::Jwk => "JWK",
            Self::OpenSsh => "OpenSSH",
            Self::Certificate => "X.509 certificate",
            Self::CertificateRequest => "certificate request",
        })
    }
}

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
