//! Hands an item to the module of its container: first to be recognised, then to be read.

use der::Decode;
use der::asn1::AnyRef;

use super::item::{Item, Kind, cut_ciphertext, first_sound, is_damage, is_openssh};
use super::stored::{StoredCurve, StoredKey};
use super::{Encoding, Format};
use super::{asn1, bare, certificate, encrypted, json, jwk, openssh, parameters, pem};
use crate::error::{Result, der_error};
use crate::{Curve, Error, SecretBytes};

impl Item {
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

/// Whether the bytes say what they are. Random ones almost never do.
pub(super) fn is_structure(bytes: &[u8]) -> bool {
    asn1::is_surely_der(bytes) || is_openssh(bytes)
}
