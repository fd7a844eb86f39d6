//! The DER containers of keys: PKCS#8, SEC 1 and SPKI.

use alloc::format;
use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Reader, Sequence, SliceReader, Tag, Tagged};
use pkcs8::PrivateKeyInfoRef;
use secant_arith::{Mask, Uint};
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

use super::der_values::{oid, to_der};
use super::item::{Item, Kind};
use super::stored::{StoredCurve, StoredKey};
use super::{parameters, text};
use crate::error::{Result, der_error};
use crate::key::Usage;
use crate::{Curve, Error, Format, SecretBytes};

const EC_PUBLIC_KEY: ObjectIdentifier = oid("1.2.840.10045.2.1");

/// The same keys, marked for ECDH or ECMQV alone (RFC 5480).
const RESTRICTED_KEYS: [(ObjectIdentifier, Usage); 2] =
    [(oid("1.3.132.1.12"), Usage::Ecdh), (oid("1.3.132.1.13"), Usage::Ecmqv)];

/// Keys that people bring by mistake.
const OTHER_ALGORITHMS: [(ObjectIdentifier, &str); 8] = [
    (oid("1.2.840.113549.1.1.1"), "an RSA"),
    (oid("1.2.840.113549.1.1.10"), "an RSA-PSS"),
    (oid("1.2.840.10040.4.1"), "a DSA"),
    (oid("1.2.840.113549.1.3.1"), "a DH"),
    (oid("1.3.101.110"), "an X25519"),
    (oid("1.3.101.111"), "an X448"),
    (oid("1.3.101.112"), "an Ed25519"),
    (oid("1.3.101.113"), "an Ed448"),
];

/// RFC 5915.
#[derive(Sequence)]
struct EcPrivateKey<'a> {
    version: u8,
    secret: &'a OctetStringRef,
    #[asn1(context_specific = "0", optional = "true")]
    parameters: Option<AnyRef<'a>>,
    #[asn1(context_specific = "1", optional = "true")]
    point: Option<BitStringRef<'a>>,
}

/// Whether a file is DER rather than text. Each structure here has a tag that is a control
/// character among its first bytes, before any secret.
pub(super) fn may_be_der(bytes: &[u8]) -> bool {
    let start = |len| &bytes[..bytes.len().min(len)];
    // The bytes may be a secret, so only the verdict is released.
    (text::any_of(start(1), b"\x30\x06") & text::any_of(start(16), b"\x02\x06")).declassify()
}

/// Whether the bytes are DER, whole or cut short, rather than a bare key. One random string in 2^24
/// passes for a signature, and far fewer for a key, so the verdict says next to nothing of a secret.
pub(super) fn is_surely_der(bytes: &[u8]) -> bool {
    /// The version of SEC 1, PKCS#8 and parameters, and the start of common OIDs.
    const MARKS: [&[u8]; 8] = [
        b"\x02\x01\x01\x04",
        b"\x02\x01\x00\x30",
        b"\x02\x01\x01\x30",
        b"\x02\x01\x00\x02",
        b"\x2a\x86\x48\xce",
        b"\x2a\x86\x48\x86",
        b"\x06\x03\x2b\x65",
        b"\x06\x05\x2b\x81",
    ];
    let places = (0..bytes.len().min(48)).map(|at| &bytes[at..]);
    let marks = places.flat_map(|place| MARKS.map(|mark| text::has_prefix(place, mark)));
    let is_marked = marks.fold(Mask::FALSE, |any, found| any | found);
    let len = bytes.len().wrapping_sub(2) as u8;
    let is_signature = text::has_prefix(bytes, &[0x30, len, 0x02]);
    ((text::has_prefix(bytes, b"\x30") & is_marked) | is_signature).declassify()
}

/// Tells the structures apart by the tags of their first fields.
pub(super) fn classify(bytes: &[u8]) -> Result<Item> {
    use Tag::{BitString, Integer, ObjectIdentifier as Oid, OctetString, Sequence};
    const PKCS7: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07";

    let unreadable = der_error("the DER data");
    let der = SliceReader::new(bytes).and_then(|mut reader| reader.tlv_bytes());
    let der = der.map_err(unreadable)?;
    let outer = AnyRef::from_der(der).map_err(unreadable)?;
    let fields = first_fields(outer).map_err(unreadable)?;
    let item = |kind, format| Item::new(kind, format, der);
    let found = match Vec::from_iter(fields.iter().map(Tagged::tag))[..] {
        [] if outer.tag() == Oid => Ok(item(Kind::Curve, Format::EcParameters)),
        [Integer, Sequence, ..] if text::starts_with(fields[1].value(), PKCS7) => {
            Err(Error::unsupported("a PKCS#12 file; `openssl pkcs12` can take the key out"))
        }
        [Oid, ..] if text::starts_with(outer.value(), PKCS7) => {
            Err(Error::unsupported("a PKCS#7 file; `openssl pkcs7 -print_certs` can unpack it"))
        }
        [Integer, Sequence, OctetString, ..] => Ok(item(Kind::SecretKey, Format::Pkcs8)),
        [Sequence, OctetString] => Ok(item(Kind::SecretKey, Format::Pkcs8).encrypted(true)),
        [Integer, OctetString, ..] => Ok(item(Kind::SecretKey, Format::Sec1)),
        [Sequence, BitString] => Ok(item(Kind::PublicKey, Format::Spki)),
        [Integer, Sequence, Sequence, ..] => Ok(item(Kind::Curve, Format::EcParameters)),
        [Integer, Integer] => match (fields[0].value().len(), fields[1].value().len()) {
            // A modulus with its small exponent, or numbers that no curve has.
            (64.., ..=4) | (Uint::BYTES.., _) | (_, Uint::BYTES..) => {
                Err(Error::other_algorithm("an RSA or DH key"))
            }
            _ => Ok(item(Kind::Signature, Format::DerSignature)),
        },
        [Integer, Integer, Integer, Integer, Integer, Integer, Integer] => {
            Err(Error::other_algorithm("an RSA key"))
        }
        [Integer, Integer, Integer, ..] => Err(Error::other_algorithm("a DSA or DH key")),
        // OpenSSL's trust settings may follow a certificate.
        [Sequence, Sequence, BitString] => {
            return Ok(item(Kind::PublicKey, classify_signed(fields[0])?));
        }
        _ => Err(Error::malformed("the DER data is not a key, a curve or a signature")),
    };
    // A file may have gained a line end, and a smart card pads its files.
    if !text::trim(text::trim(&bytes[der.len()..], text::WHITESPACE), b"\xff").is_empty() {
        return Err(Error::malformed("other data follows the DER structure"));
    }
    found
}

fn classify_signed(signed: AnyRef) -> Result<Format> {
    let fields = first_fields(signed).map_err(der_error("the certificate"))?;
    let is_time = |field: &AnyRef| matches!(field.tag(), Tag::UtcTime | Tag::GeneralizedTime);
    match fields.len() {
        _ if fields.iter().any(is_time) => Err(Error::unsupported("a revocation list has no key")),
        0..6 => Ok(Format::CertificateRequest),
        _ => Ok(Format::Certificate),
    }
}

fn first_fields(value: AnyRef<'_>) -> der::Result<Vec<AnyRef<'_>>> {
    let (mut reader, mut fields) = (SliceReader::new(value.value())?, Vec::new());
    while value.tag() == Tag::Sequence && !reader.is_finished() && fields.len() < 7 {
        fields.push(reader.decode()?);
    }
    Ok(fields)
}

/// `known` is a curve that need not be validated again.
pub(super) fn read_pkcs8(der: &[u8], known: Option<&Curve>) -> Result<StoredKey> {
    let info = PrivateKeyInfoRef::from_der(der).map_err(der_error("the PKCS#8 key"))?;
    let mut key = read_algorithm(&info.algorithm, known)?;
    key.points.extend(info.public_key.map(point));
    let known = key.curves.first().map(|stored| &stored.curve).or(known);
    let mut inner = read_sec1(info.private_key.as_bytes(), known)?;
    key.secret = inner.secret.take();
    key.extend(inner);
    Ok(key)
}

pub(super) fn read_sec1(der: &[u8], known: Option<&Curve>) -> Result<StoredKey> {
    let fields = EcPrivateKey::from_der(der).map_err(der_error("the SEC 1 key"))?;
    if fields.version != 1 {
        return Err(Error::unsupported(format!("a SEC 1 key of version {}", fields.version)));
    }
    Ok(StoredKey {
        curves: read_curve(fields.parameters, known)?,
        secret: Some(SecretBytes::new(fields.secret.as_bytes().to_vec())),
        points: Vec::from_iter(fields.point.map(point).filter(|point| !point.is_empty())),
        usage: Usage::Any,
    })
}

pub(super) fn read_spki(der: &[u8], known: Option<&Curve>) -> Result<StoredKey> {
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(der_error("the public key"))?;
    let mut key = read_algorithm(&info.algorithm, known)?;
    key.points.push(point(info.subject_public_key));
    Ok(key)
}

fn read_algorithm(algorithm: &AlgorithmIdentifierRef, known: Option<&Curve>) -> Result<StoredKey> {
    let usage = RESTRICTED_KEYS.iter().find(|row| row.0 == algorithm.oid).map(|row| row.1);
    if algorithm.oid != EC_PUBLIC_KEY && usage.is_none() {
        return Err(match OTHER_ALGORITHMS.iter().find(|(oid, _)| *oid == algorithm.oid) {
            Some((_, kind)) => Error::other_algorithm(format!("{kind} key")),
            None => Error::other_algorithm(format!("a key of algorithm {}", algorithm.oid)),
        });
    }
    let (curves, usage) = (read_curve(algorithm.parameters, known)?, usage.unwrap_or_default());
    Ok(StoredKey { curves, usage, ..StoredKey::default() })
}

fn read_curve(parameters: Option<AnyRef>, known: Option<&Curve>) -> Result<Vec<StoredCurve>> {
    let curve = parameters.map(|parameters| parameters::read(parameters, known)).transpose()?;
    Ok(Vec::from_iter(curve.flatten()))
}

/// Old writers counted the zero bits at the end of a point as unused.
fn point(bits: BitStringRef) -> Vec<u8> {
    bits.raw_bytes().to_vec()
}

pub(super) fn write_pkcs8(
    parameters: &[u8],
    secret: &[u8],
    point: &[u8],
) -> der::Result<SecretBytes> {
    let inner = write_sec1(None, secret, point)?;
    to_der(&PrivateKeyInfoRef::new(algorithm(parameters)?, OctetStringRef::new(&inner)?))
}

pub(super) fn write_sec1(
    parameters: Option<&[u8]>,
    secret: &[u8],
    point: &[u8],
) -> der::Result<SecretBytes> {
    to_der(&EcPrivateKey {
        version: 1,
        secret: OctetStringRef::new(secret)?,
        parameters: parameters.map(AnyRef::from_der).transpose()?,
        point: Some(BitStringRef::from_bytes(point)?),
    })
}

pub(super) fn write_spki(parameters: &[u8], point: &[u8]) -> der::Result<SecretBytes> {
    let subject_public_key = BitStringRef::from_bytes(point)?;
    to_der(&SubjectPublicKeyInfoRef { algorithm: algorithm(parameters)?, subject_public_key })
}

fn algorithm(parameters: &[u8]) -> der::Result<AlgorithmIdentifierRef<'_>> {
    Ok(AlgorithmIdentifierRef {
        oid: EC_PUBLIC_KEY,
        parameters: Some(AnyRef::from_der(parameters)?),
    })
}
