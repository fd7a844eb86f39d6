//! One thing in a file, recognised but not yet decrypted or validated.

use der::Decode;
use der::asn1::AnyRef;

use super::stored::{StoredCurve, StoredKey};
use super::{Encoding, Format};
use super::{asn1, bare, certificate, encrypted, json, jwk, openssh, parameters, pem};
use crate::error::{Result, der_error};
use crate::{Curve, Error, SecretBytes};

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
    pem: Option<pem::Encryption>,
    /// What a PEM label says of a key that cannot be looked at without its passphrase.
    is_labelled_rsa: bool,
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

    /// DER, or one of OpenSSH's structures.
    pub(super) fn from_structure(bytes: &[u8]) -> Result<Self> {
        if is_openssh(bytes) { openssh::classify(bytes) } else { asn1::classify(bytes) }
    }

    pub(super) fn from_pem(block: &pem::Block) -> Result<Self> {
        let read = |bytes: SecretBytes| match &block.encryption {
            None => Self::from_structure(&bytes),
            Some(_) if !bytes.len().is_multiple_of(8) => Err(cut_ciphertext()),
            Some(encryption) => Ok(Self {
                pem: Some(encryption.clone()),
                is_labelled_rsa: block.label.starts_with("RSA"),
                ..Self::new(Kind::SecretKey, Format::Sec1, &bytes).encrypted(true)
            }),
        };
        // What a wrong guess at the mending spells is noise, whose faults would explain nothing.
        let is_plain = block.is_base64();
        let attempts = block.readings().filter_map(|bytes| {
            let is_meant = is_plain || block.encryption.is_some() || is_structure(&bytes);
            Some(read(bytes)).filter(|item| is_meant || !item.as_ref().is_err_and(is_damage))
        });
        let item = first_sound(attempts);
        let item = item.unwrap_or_else(|| Err(Error::malformed("a PEM block is not valid base64")));
        let has = |word| block.label.contains(word);
        let may_be_ours = ["KEY", "CERT", "EC PARAM"].into_iter().any(has) && !has("PGP");
        match item {
            Err(error) if is_damage(&error) && !may_be_ours => {
                Err(Error::unsupported(format_args!("a PEM block labelled {:?}", block.label)))
            }
            item => Ok(item?.encoded(Encoding::Pem)),
        }
    }

    pub(super) fn is_certificate(&self) -> bool {
        matches!(self.format, Format::Certificate | Format::CertificateRequest)
    }

    /// If only the public key is wanted, the secret may be left out. `known` is a curve that need
    /// not be validated again.
    pub(super) fn key(
        &self,
        known: Option<&Curve>,
        passphrase: Option<&[u8]>,
        wanted: Kind,
    ) -> Result<StoredKey> {
        let bytes = &*self.bytes;
        if self.is_encrypted && self.format != Format::OpenSsh {
            let plain = match &self.pem {
                Some(_) if self.is_labelled_rsa && passphrase.is_none() => {
                    return Err(Error::other_algorithm("an RSA key"));
                }
                Some(encryption) => encrypted::open_pem(encryption, bytes, passphrase)?,
                None => encrypted::open_pkcs8(bytes, passphrase)?,
            };
            // One wrong passphrase in 256 leaves good padding.
            return match asn1::classify(&plain) {
                Ok(item) if item.kind == Kind::SecretKey && !item.is_encrypted => {
                    item.key(known, passphrase, wanted)
                }
                Err(error @ Error::OtherAlgorithm { .. }) => Err(error),
                _ => Err(Error::WrongPassphrase),
            };
        }
        match self.format {
            Format::Pkcs8 => asn1::read_pkcs8(bytes, known),
            Format::Sec1 => asn1::read_sec1(bytes, known),
            Format::Certificate | Format::CertificateRequest => {
                asn1::read_spki(certificate::spki(bytes)?, known)
            }
            Format::Json => json::read_key(bytes, known),
            Format::Jwk => jwk::read(bytes),
            Format::OpenSsh => openssh::read(bytes, passphrase, wanted),
            Format::Bare => Ok(bare::read(self.kind, bytes)),
            _ => asn1::read_spki(bytes, known),
        }
    }

    pub(super) fn curve(&self, known: Option<&Curve>) -> Result<StoredCurve> {
        if self.format == Format::Json {
            return json::read_curve(&self.bytes, known);
        }
        let der = AnyRef::from_der(&self.bytes).map_err(der_error("the curve parameters"))?;
        parameters::read(der, known)?.ok_or(Error::CurveRequired)
    }
}

pub(super) const OPENSSH_MAGIC: &[u8] = b"openssh-key-v1\0";

/// A secret key, or a public one, which starts with the length and the name of its type.
pub(super) fn is_openssh(bytes: &[u8]) -> bool {
    use super::text::has_prefix;
    let name = bytes.get(4..).unwrap_or_default();
    let is_named =
        has_prefix(name, b"ecdsa-") | has_prefix(name, b"ssh-") | has_prefix(name, b"sk-");
    // No secret is likely to start this way.
    (has_prefix(bytes, OPENSSH_MAGIC) | (has_prefix(bytes, b"\0\0\0") & is_named)).declassify()
}

/// Whether the bytes say what they are. Random ones almost never do.
pub(super) fn is_structure(bytes: &[u8]) -> bool {
    asn1::is_surely_der(bytes) || is_openssh(bytes)
}

pub(super) fn cut_ciphertext() -> Error {
    Error::truncated("the encrypted key is not a whole number of blocks")
}

/// Whether the input is broken, rather than sound and of no use.
pub(super) fn is_damage(error: &Error) -> bool {
    matches!(error, Error::Malformed { .. } | Error::Truncated { .. })
}

/// The first attempt that met no damage, else the first.
pub(super) fn first_sound<T>(mut attempts: impl Iterator<Item = Result<T>>) -> Option<Result<T>> {
    let is_sound = |attempt: &Result<T>| !attempt.as_ref().is_err_and(is_damage);
    let first = attempts.next()?;
    Some(if is_sound(&first) { first } else { attempts.find(is_sound).unwrap_or(first) })
}
