//! The traits of `pkcs8` 0.11 and of its `spki` 0.8, which the builders of `x509-cert` need.
//!
//! Their errors have no room for a cause. Secant's own `load` and `encode` name it.

use der::asn1::{BitString, ObjectIdentifier};
use der::{Document, Encode, SecretDocument};
use pkcs8::{EncodePrivateKey, KeyError, PrivateKeyInfoRef};
use spki::{AlgorithmIdentifierOwned, DynSignatureAlgorithmIdentifier, EncodePublicKey};
use spki::{SignatureBitStringEncoding, SubjectPublicKeyInfoRef};

use crate::{EncodeOptions, Encoding, Error, Format, Hash, PublicKey, SecretKey, Signature, wipe};

fn as_der(format: Format) -> EncodeOptions {
    EncodeOptions::new().format(format).encoding(Encoding::Der)
}

/// Another algorithm or an unknown curve is told by its OID, and all else is a malformed key.
fn reading_error(error: &Error, algorithm: &spki::AlgorithmIdentifierRef) -> spki::Error {
    match (error, algorithm.parameters_oid()) {
        (Error::OtherAlgorithm { .. }, _) => spki::Error::OidUnknown { oid: algorithm.oid },
        (Error::UnknownCurve { .. }, Ok(oid)) => spki::Error::OidUnknown { oid },
        _ => spki::Error::KeyMalformed,
    }
}

impl EncodePublicKey for PublicKey {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let der = self.encode(&as_der(Format::Spki)).or(Err(spki::Error::KeyMalformed))?;
        Ok(der.try_into()?)
    }
}

/// As [`PublicKey::from_spki_der`], so an unnamed curve is refused. This gives `DecodePublicKey`.
impl TryFrom<SubjectPublicKeyInfoRef<'_>> for PublicKey {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        Self::from_spki_der(&info.to_der()?).map_err(|error| reading_error(&error, &info.algorithm))
    }
}

impl EncodePrivateKey for SecretKey {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        wipe::behind_files(|| {
            let der = self.encode(&as_der(Format::Pkcs8)).or(Err(KeyError::Invalid))?;
            Ok(der.as_bytes().try_into()?)
        })
    }
}

/// As [`SecretKey::from_pkcs8_der`]. This gives `DecodePrivateKey`.
impl TryFrom<PrivateKeyInfoRef<'_>> for SecretKey {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        wipe::behind_files(|| {
            let der = SecretDocument::encode_msg(&info)?;
            Self::from_pkcs8_der(der.as_bytes()).map_err(|error| {
                match reading_error(&error, &info.algorithm) {
                    spki::Error::KeyMalformed => KeyError::Invalid.into(),
                    unknown => unknown.into(),
                }
            })
        })
    }
}

/// ECDSA with the curve's default hash, which `Signer` uses (RFC 5758, section 3.2).
impl DynSignatureAlgorithmIdentifier for PublicKey {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        let oid = match self.curve().default_hash() {
            Hash::Sha256 => const { ObjectIdentifier::new_unwrap("1.2.840.10045.4.3.2") },
            Hash::Sha384 => const { ObjectIdentifier::new_unwrap("1.2.840.10045.4.3.3") },
            Hash::Sha512 => const { ObjectIdentifier::new_unwrap("1.2.840.10045.4.3.4") },
            _ => unreachable!("there are three default hashes"),
        };
        Ok(AlgorithmIdentifierOwned { oid, parameters: None })
    }
}

/// That of its public key.
impl DynSignatureAlgorithmIdentifier for SecretKey {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        self.public_key().signature_algorithm_identifier()
    }
}

impl SignatureBitStringEncoding for Signature {
    fn to_bitstring(&self) -> der::Result<BitString> {
        BitString::new(0, self.to_der())
    }
}

/// Reads the signature of a certificate or a request, which is strict DER.
impl TryFrom<&BitString> for Signature {
    type Error = Error;

    fn try_from(bits: &BitString) -> Result<Self, Error> {
        let bytes = bits.as_bytes();
        Self::from_der(bytes.ok_or_else(|| Error::malformed("the signature is not whole bytes"))?)
    }
}
