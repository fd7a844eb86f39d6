//! X.509 certificates (RFC 5280) and requests (RFC 2986): their key, names and signature.
//!
//! Real certificates break many rules, so only the fields in use are parsed, and the signature is
//! checked over the bytes as they came.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier};
use der::{Decode, Reader, SliceReader, Tag, Tagged};
use spki::AlgorithmIdentifierRef;

use crate::error::{Result, der_error};
use crate::{Error, Hash, PublicKey, Signature};

/// ECDSA with a DER signature, from RFC 3279, RFC 5758 and NIST.
const ECDSA: [(&str, Hash); 9] = [
    ("1.2.840.10045.4.1", Hash::Sha1),
    ("1.2.840.10045.4.3.1", Hash::Sha224),
    ("1.2.840.10045.4.3.2", Hash::Sha256),
    ("1.2.840.10045.4.3.3", Hash::Sha384),
    ("1.2.840.10045.4.3.4", Hash::Sha512),
    ("2.16.840.1.101.3.4.3.9", Hash::Sha3_224),
    ("2.16.840.1.101.3.4.3.10", Hash::Sha3_256),
    ("2.16.840.1.101.3.4.3.11", Hash::Sha3_384),
    ("2.16.840.1.101.3.4.3.12", Hash::Sha3_512),
];

/// ECDSA with a raw signature, from BSI TR-03111.
const PLAIN_ECDSA: [(&str, Hash); 5] = [
    ("0.4.0.127.0.7.1.1.4.1.1", Hash::Sha1),
    ("0.4.0.127.0.7.1.1.4.1.2", Hash::Sha224),
    ("0.4.0.127.0.7.1.1.4.1.3", Hash::Sha256),
    ("0.4.0.127.0.7.1.1.4.1.4", Hash::Sha384),
    ("0.4.0.127.0.7.1.1.4.1.5", Hash::Sha512),
];

const OTHER_SIGNATURES: [(&str, &str); 4] = [
    ("1.2.840.113549.1.1.", "RSA"),
    ("1.3.101.112", "Ed25519"),
    ("1.3.101.113", "Ed448"),
    ("1.2.156.10197.1.501", "SM2"),
];

const ATTRIBUTES: [(&str, &str); 8] = [
    ("2.5.4.3", "CN"),
    ("2.5.4.5", "serialNumber"),
    ("2.5.4.6", "C"),
    ("2.5.4.7", "L"),
    ("2.5.4.8", "ST"),
    ("2.5.4.10", "O"),
    ("2.5.4.11", "OU"),
    ("1.2.840.113549.1.9.1", "emailAddress"),
];

/// An X.509 certificate or certificate request, whose signature can be checked.
///
/// [`PublicKey::load`] reads the key of the same file.
#[derive(Clone, Debug)]
pub struct Certificate {
    der: Vec<u8>,
}

impl Certificate {
    pub(super) fn from_der(der: &[u8]) -> Result<Self> {
        Fields::read(der).map(|_| Self { der: der.to_vec() })
    }

    /// Checks that `issuer` made the signature. A request is signed by its own key.
    ///
    /// This is not path validation: names, dates, extensions and revocation are not looked at.
    /// A signature of another algorithm than ECDSA is [`Error::Unsupported`].
    pub fn verify_signature(&self, issuer: &PublicKey) -> Result<()> {
        let fields = Fields::read(&self.der)?;
        let oid = algorithm(fields.algorithm)?;
        if fields.signed_algorithm.map(algorithm).transpose()?.is_some_and(|inner| inner != oid) {
            return Err(Error::malformed("the certificate names two signature algorithms"));
        }
        let bits = BitStringRef::from_der(fields.signature).map_err(unreadable)?.as_bytes();
        let bits = bits.ok_or_else(|| Error::malformed("the signature is not whole bytes"))?;
        if let Some(hash) = lookup(&ECDSA, &oid) {
            issuer.verify(hash, fields.signed, &Signature::from_der(bits)?)
        } else if let Some(hash) = lookup(&PLAIN_ECDSA, &oid) {
            issuer.verify(hash, fields.signed, &Signature::from_raw(issuer.curve(), bits)?)
        } else {
            let known = OTHER_SIGNATURES.iter().find(|(start, _)| oid.starts_with(start));
            let name = known.map_or(&*oid, |(_, name)| name);
            Err(Error::unsupported(format!("the certificate is signed with {name}, not ECDSA")))
        }
    }

    /// The subject's name, for people to read. It proves nothing.
    pub fn subject(&self) -> String {
        Fields::read(&self.der).map(|fields| name(fields.subject)).unwrap_or_default()
    }

    /// The issuer's name, likewise. A request has none.
    pub fn issuer(&self) -> Option<String> {
        Fields::read(&self.der).ok()?.issuer.map(name)
    }
}

pub(super) fn spki(der: &[u8]) -> Result<&[u8]> {
    Ok(Fields::read(der)?.spki)
}

/// Each is a whole DER value.
struct Fields<'a> {
    signed: &'a [u8],
    signed_algorithm: Option<&'a [u8]>,
    issuer: Option<&'a [u8]>,
    subject: &'a [u8],
    spki: &'a [u8],
    algorithm: &'a [u8],
    signature: &'a [u8],
}

impl<'a> Fields<'a> {
    fn read(der: &'a [u8]) -> Result<Self> {
        const VERSION: u8 = 0xa0;
        let missing = || Error::malformed("the certificate does not have the fields of one");
        let [signed, algorithm, signature] = children(der).map_err(unreadable)?[..] else {
            return Err(missing());
        };
        let inner = children(signed).map_err(unreadable)?;
        let has_version = inner.first().is_some_and(|field| field[0] == VERSION);
        let (signed_algorithm, issuer, subject, spki) = match inner[has_version.into()..] {
            [_serial, algorithm, issuer, _validity, subject, spki, ..] => {
                (Some(algorithm), Some(issuer), subject, spki)
            }
            [_version, subject, spki, ..] if !has_version => (None, None, subject, spki),
            _ => return Err(missing()),
        };
        Ok(Self { signed, signed_algorithm, issuer, subject, spki, algorithm, signature })
    }
}

fn unreadable(error: der::Error) -> Error {
    der_error("the certificate")(error)
}

fn children(der: &[u8]) -> der::Result<Vec<&[u8]>> {
    let (mut reader, mut values) = (SliceReader::new(AnyRef::from_der(der)?.value())?, Vec::new());
    while !reader.is_finished() {
        values.push(reader.tlv_bytes()?);
    }
    Ok(values)
}

fn algorithm(der: &[u8]) -> Result<String> {
    Ok(AlgorithmIdentifierRef::from_der(der).map_err(unreadable)?.oid.to_string())
}

fn lookup<T: Copy>(table: &[(&str, T)], oid: &str) -> Option<T> {
    table.iter().find(|row| row.0 == oid).map(|row| row.1)
}

/// `C=DE, CN=Example`, with `?` for a part that cannot be read.
fn name(der: &[u8]) -> String {
    let sets = children(der).unwrap_or_default();
    let pairs = sets.into_iter().flat_map(|set| children(set).unwrap_or_default());
    Vec::from_iter(pairs.map(|pair| attribute(pair).unwrap_or_else(|| "?".into()))).join(", ")
}

fn attribute(der: &[u8]) -> Option<String> {
    let [oid, value] = children(der).ok()?[..] else { return None };
    let oid = <ObjectIdentifier>::from_der(oid).ok()?.to_string();
    let value = AnyRef::from_der(value).ok()?;
    let text = match (value.tag(), str::from_utf8(value.value())) {
        (Tag::BmpString, _) => {
            let units = value.value().as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
            String::from_utf16_lossy(&Vec::from_iter(units))
        }
        (_, Ok(text)) => text.into(),
        _ => value.value().iter().map(|&latin1| char::from(latin1)).collect(),
    };
    // A name comes from someone else, and may end up on a terminal.
    let text = text.replace(char::is_control, "?");
    Some(format!("{}={text}", lookup(&ATTRIBUTES, &oid).unwrap_or(&oid)))
}
