//! `SubjectPublicKeyInfo` (RFC 5480), and the algorithm identifier that PKCS#8 shares with it.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use ::spki::{AlgorithmIdentifierRef as Algorithm, SubjectPublicKeyInfoRef};
use der::Decode;
use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier};

use super::{Found, parameters};
use crate::error::{Result, der_error};
use crate::format::ber::{self, BITS, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::der_values::{oid, to_der};
use crate::format::item::{Item, Kind};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::key::Usage;
use crate::{Error, Format, SecretBytes};

const ALGORITHMS: [(ObjectIdentifier, Usage); 3] = [
    (oid("1.2.840.10045.2.1"), Usage::Any),
    (oid("1.3.132.1.12"), Usage::Ecdh),
    (oid("1.3.132.1.13"), Usage::Ecmqv),
];

/// BSI TR-03110's `standardizedDomainParameters`, whose parameter is a number.
const STANDARDIZED: ObjectIdentifier = oid("0.4.0.127.0.7.1.2");

/// Its curves, from number 8 on. Those below are DH groups.
const STANDARDIZED_CURVES: [&str; 11] = [
    "secp192r1",
    "brainpoolP192r1",
    "secp224r1",
    "brainpoolP224r1",
    "secp256r1",
    "brainpoolP256r1",
    "brainpoolP320r1",
    "secp384r1",
    "brainpoolP384r1",
    "brainpoolP512r1",
    "secp521r1",
];

/// Keys that people bring by mistake.
const OTHER_ALGORITHMS: [(&str, &str); 9] = [
    ("1.2.840.113549.1.1.1", "an RSA"),
    ("1.2.840.113549.1.1.10", "an RSA-PSS"),
    ("1.2.840.10040.4.1", "a DSA"),
    ("1.2.840.113549.1.3.1", "a DH"),
    ("1.2.840.10046.2.1", "a DH"),
    ("1.3.101.110", "an X25519"),
    ("1.3.101.111", "an X448"),
    ("1.3.101.112", "an Ed25519"),
    ("1.3.101.113", "an Ed448"),
];

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    match (value.tag, tags) {
        (SEQUENCE, [SEQUENCE, BITS]) => Ok([item(value, Format::Spki)].into()),
        _ => Ok(Vec::new()),
    }
}

/// `format` is that of the container around it.
pub(super) fn item(value: Value, format: Format) -> Item {
    Item::new(Kind::PublicKey, format, value.whole, |bytes, context| {
        read(&ber::one(bytes)?.to_der()?, context)
    })
}

pub(in crate::format) fn read(der: &[u8], context: &Context) -> Result<StoredKey> {
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(der_error("the public key"))?;
    Ok(read_algorithm(&info.algorithm, context)?.with_point(point(info.subject_public_key)))
}

pub(super) fn read_algorithm(algorithm: &Algorithm, context: &Context) -> Result<StoredKey> {
    let parameters = algorithm.parameters.unwrap_or(AnyRef::NULL);
    if algorithm.oid == STANDARDIZED {
        let number: usize = parameters.decode_as::<u8>().map_err(der_error("the key"))?.into();
        return match number.checked_sub(8).map(|index| STANDARDIZED_CURVES.get(index)) {
            Some(Some(name)) => Ok(StoredKey::on([StoredCurve::named(name)?])),
            Some(None) => Err(Error::unsupported(format!("BSI's parameter number {number}"))),
            None => Err(Error::other_algorithm("a DH key")),
        };
    }
    let Some(&(_, usage)) = ALGORITHMS.iter().find(|row| row.0 == algorithm.oid) else {
        let oid = algorithm.oid.to_string();
        return Err(match OTHER_ALGORITHMS.iter().find(|row| row.0 == oid) {
            Some((_, kind)) => Error::other_algorithm(format!("{kind} key")),
            None => Error::other_algorithm(format!("a key of algorithm {oid}")),
        });
    };
    Ok(StoredKey { usage, ..StoredKey::on(parameters::read(parameters, context)?) })
}

/// Old writers counted the zero bits at the end of a point as unused.
pub(super) fn point(bits: BitStringRef<'_>) -> &[u8] {
    bits.raw_bytes()
}

pub(in crate::format) fn write(
    parameters: &[u8],
    usage: Usage,
    point: &[u8],
) -> der::Result<SecretBytes> {
    let (algorithm, subject_public_key) =
        (algorithm(parameters, usage)?, BitStringRef::from_bytes(point)?);
    to_der(&SubjectPublicKeyInfoRef { algorithm, subject_public_key })
}

pub(super) fn algorithm(parameters: &[u8], usage: Usage) -> der::Result<Algorithm<'_>> {
    let oid = ALGORITHMS.iter().find(|row| row.1 == usage).expect("each usage has a row").0;
    Ok(Algorithm { oid, parameters: Some(AnyRef::from_der(parameters)?) })
}
