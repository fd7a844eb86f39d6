//! The algorithm and the signature of a certificate, a request or a revocation list.

use alloc::format;
use alloc::string::String;

use crate::error::Result;
use crate::format::ber::Value;
use crate::format::certificate::{Form, Seal};
use crate::{Error, Hash};

/// From RFC 3279, RFC 5758 and NIST, then the plain ones of BSI TR-03111.
const ECDSA: [(&str, Hash, Form); 18] = [
    ("1.2.840.10045.4.1", Hash::Sha1, Form::Der),
    ("1.2.840.10045.4.3.1", Hash::Sha224, Form::Der),
    ("1.2.840.10045.4.3.2", Hash::Sha256, Form::Der),
    ("1.2.840.10045.4.3.3", Hash::Sha384, Form::Der),
    ("1.2.840.10045.4.3.4", Hash::Sha512, Form::Der),
    ("2.16.840.1.101.3.4.3.9", Hash::Sha3_224, Form::Der),
    ("2.16.840.1.101.3.4.3.10", Hash::Sha3_256, Form::Der),
    ("2.16.840.1.101.3.4.3.11", Hash::Sha3_384, Form::Der),
    ("2.16.840.1.101.3.4.3.12", Hash::Sha3_512, Form::Der),
    ("0.4.0.127.0.7.1.1.4.1.1", Hash::Sha1, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.2", Hash::Sha224, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.3", Hash::Sha256, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.4", Hash::Sha384, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.5", Hash::Sha512, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.8", Hash::Sha3_224, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.9", Hash::Sha3_256, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.10", Hash::Sha3_384, Form::Raw),
    ("0.4.0.127.0.7.1.1.4.1.11", Hash::Sha3_512, Form::Raw),
];

/// X9.62's ecdsa-with-Specified, whose parameter names the hash.
const SPECIFIED: &str = "1.2.840.10045.4.3";

/// The starts of the OIDs that cannot be checked.
const OTHERS: [(&str, &str); 11] = [
    ("1.2.840.10045.4.2", "ECDSA under a hash that it does not name"),
    ("0.4.0.127.0.7.1.1.4.1.6", "ECDSA under RIPEMD-160"),
    ("1.3.6.1.5.5.7.6.32", "ECDSA under SHAKE128"),
    ("1.3.6.1.5.5.7.6.33", "ECDSA under SHAKE256"),
    ("1.2.840.113549.1.1.", "RSA, not ECDSA"),
    ("1.3.14.3.2.29", "RSA, not ECDSA"),
    ("1.2.840.10040.4.", "DSA, not ECDSA"),
    ("2.16.840.1.101.3.4.3.2", "DSA, not ECDSA"),
    ("1.3.101.112", "Ed25519, not ECDSA"),
    ("1.3.101.113", "Ed448, not ECDSA"),
    ("1.2.156.10197.1.501", "SM2, not ECDSA"),
];

/// `inner` is the copy of the algorithm that is itself signed.
pub(super) fn read(value: Value, inner: Option<Value>) -> Result<Seal> {
    let [signed, algorithm, signature] = value.first()?;
    let outer = names(algorithm);
    let (scheme, signature) = match signature.content {
        _ if inner.is_some_and(|inner| names(inner) != outer) => {
            (Err(Error::malformed("the certificate names two signature algorithms")), &[][..])
        }
        [0, signature @ ..] => (outer.and_then(|(oid, hash)| scheme(&oid, hash)), signature),
        _ => (Err(Error::malformed("the signature is not whole bytes")), &[][..]),
    };
    Ok(Seal { signed: signed.whole.to_vec(), scheme, signature: signature.to_vec() })
}

/// The OID, and that of the hash if it is specified apart.
fn names(algorithm: Value) -> Result<(String, Option<String>)> {
    let oid = algorithm.first::<1>()?[0].oid()?;
    let hash = (oid == SPECIFIED).then(|| algorithm.first::<2>()?[1].first::<1>()?[0].oid());
    Ok((oid, hash.transpose()?))
}

fn scheme(oid: &str, specified: Option<String>) -> Result<(Hash, Form)> {
    if let Some(&(_, hash, form)) = ECDSA.iter().find(|row| row.0 == oid) {
        return Ok((hash, form));
    }
    let is_row = |start: &str| oid == start || (start.ends_with('.') && oid.starts_with(start));
    let words = match (specified, OTHERS.iter().find(|row| is_row(row.0))) {
        (Some(name), _) => match Hash::with_oid(&name) {
            Some(hash) => return Ok((hash, Form::Der)),
            None => format!("ECDSA under the hash {name}"),
        },
        (None, Some((_, words))) => (*words).into(),
        (None, None) => format!("the algorithm {oid}"),
    };
    Err(Error::unsupported(format!("the certificate is signed with {words}")))
}
