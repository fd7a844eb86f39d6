//! X.509 certificates and revocation lists (RFC 5280), and requests (RFC 2986).
//!
//! Real certificates break many rules, so only the fields in use are parsed, and the signature is
//! checked over the bytes as they came.

pub(super) mod name;
mod seal;

use alloc::vec::Vec;

use super::{Found, spki};
use crate::error::Result;
use crate::format::ber::{self, BITS, BOOLEAN, INTEGER, SEQUENCE, SET, Value};
use crate::format::certificate::{Certificate, timestamp, unreadable_date};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::points::significant;
use crate::{Error, Format};

/// What is signed, the algorithm and the signature.
pub(super) const SIGNED: [u32; 3] = [SEQUENCE, SEQUENCE, BITS];

const UTC_TIME: u32 = 0x17;
const GENERALIZED_TIME: u32 = 0x18;
const VERSION: u32 = 0xa0;
const EXTENSIONS: u32 = 0xa3;
const LIST_EXTENSIONS: u32 = 0xa0;

/// The fields of what is signed, after any version, if the value is a signed one.
fn signed_fields<'a>(value: Value<'a>, tags: &[u32]) -> Result<Vec<Value<'a>>> {
    if (value.tag, tags) != (SEQUENCE, &SIGNED) {
        return Ok(Vec::new());
    }
    let mut fields = value.first::<1>()?[0].fields()?;
    fields.drain(..usize::from(fields.first().is_some_and(|first| first.tag == VERSION)));
    Ok(fields)
}

fn is_time(value: &Value) -> bool {
    matches!(value.tag, UTC_TIME | GENERALIZED_TIME)
}

pub(super) fn recognise_certificate(value: Value, tags: &[u32], _: &Context) -> Found {
    // The content of a CSCA master list is a version and a set of certificates.
    if (value.tag, tags) == (SEQUENCE, &[INTEGER, SET]) {
        let members = value.first::<2>()?[1].fields()?.into_iter();
        let item = |member| certificate(member, &SIGNED)?.ok_or_else(ber::damaged);
        return members.map(item).collect();
    }
    Ok(Vec::from_iter(certificate(value, tags)?))
}

fn certificate(value: Value, tags: &[u32]) -> Result<Option<Item>> {
    let fields = signed_fields(value, tags)?;
    let [serial, algorithm, issuer, validity, subject, key, ref rest @ ..] = fields[..] else {
        return Ok(None);
    };
    if is_time(&validity) || is_time(&issuer) {
        return Ok(None);
    }
    let mut certificate = Certificate::new(seal::read(value, Some(algorithm))?);
    (certificate.subject, certificate.issuer) = (name::read(subject), Some(name::read(issuer)));
    let magnitude = significant(serial.content);
    certificate.serial = Some(if magnitude.is_empty() { [0].into() } else { magnitude.to_vec() });
    let extensions = rest.iter().find(|field| field.tag == EXTENSIONS);
    let dates =
        validity.first().and_then(|[start, end]| read_dates(start, Some(end), &mut certificate));
    certificate.flaw = dates.and(read_extensions(extensions, &mut certificate)).err();

    let ids = Vec::from_iter(certificate.key_id().map(base16ct::lower::encode_string));
    Ok(Some(Item {
        ids,
        certificate: Some(certificate.into()),
        ..spki::item(key, Format::Certificate)
    }))
}

pub(super) fn recognise_request(value: Value, tags: &[u32], _: &Context) -> Found {
    let fields = signed_fields(value, tags)?;
    let ([version, subject, key] | [version, subject, key, Value { tag: 0xa0, .. }]) = fields[..]
    else {
        return Ok(Vec::new());
    };
    if version.tag != INTEGER {
        return Ok(Vec::new());
    }
    let request =
        Certificate { subject: name::read(subject), ..Certificate::new(seal::read(value, None)?) };
    Ok([Item { certificate: Some(request.into()), ..spki::item(key, Format::CertificateRequest) }]
        .into())
}

pub(super) fn recognise_revocation_list(value: Value, tags: &[u32], _: &Context) -> Found {
    let fields = signed_fields(value, tags)?;
    let has_version = fields.first().is_some_and(|first| first.tag == INTEGER);
    let [algorithm, issuer, issued, ref rest @ ..] = fields[has_version.into()..] else {
        return Ok(Vec::new());
    };
    if !is_time(&issued) {
        return Ok(Vec::new());
    }
    let mut list = Certificate::new(seal::read(value, Some(algorithm))?);
    (list.issuer, list.is_revocation_list) = (Some(name::read(issuer)), true);
    let dates = read_dates(issued, rest.first().copied().filter(is_time), &mut list);
    let extensions = rest.iter().find(|field| field.tag == LIST_EXTENSIONS);
    list.flaw = dates.and(read_extensions(extensions, &mut list)).err();

    let fault = Error::WrongKind { expected: "a key", found: "a revocation list" };
    Ok([Item { certificate: Some(list.into()), ..Item::refused(Kind::Other, fault) }].into())
}

fn read_dates(start: Value, end: Option<Value>, certificate: &mut Certificate) -> Result<()> {
    certificate.not_before = Some(time(start)?);
    certificate.not_after = end.map(time).transpose()?;
    Ok(())
}

/// RFC 5280 allows only whole seconds in UTC.
fn time(value: Value) -> Result<i64> {
    let digits =
        value.content.strip_suffix(b"Z").filter(|digits| digits.iter().all(u8::is_ascii_digit));
    let (pairs, odd) = digits.ok_or_else(unreadable_date)?.as_chunks::<2>();
    let pairs = Vec::from_iter(pairs.iter().map(|[tens, ones]| 10 * (tens - b'0') + (ones - b'0')));
    let (century, rest) = match (value.tag, &pairs[..], odd) {
        (UTC_TIME, rest @ [year, ..], []) => (if *year < 50 { 20 } else { 19 }, rest),
        (GENERALIZED_TIME, [century, rest @ ..], []) => (*century, rest),
        _ => return Err(unreadable_date()),
    };
    let [year, ref rest @ ..] = <[u8; 6]>::try_from(rest).map_err(|_| unreadable_date())?;
    timestamp(100 * u16::from(century) + u16::from(year), *rest)
}

fn read_extensions(extensions: Option<&Value>, certificate: &mut Certificate) -> Result<()> {
    let mut read = |extensions: &Value| {
        for extension in extensions.first::<1>()?[0].fields()? {
            let [id, .., value] = extension.fields()?[..] else { return Err(ber::damaged()) };
            let value = || ber::one(value.content);
            // These are under id-ce, 2.5.29.
            match id.content {
                [0x55, 0x1d, 14] => certificate.key_id = Some(value()?.content.to_vec()),
                [0x55, 0x1d, 15] => {
                    certificate.key_usage = Some(*value()?.content.get(1).unwrap_or(&0))
                }
                [0x55, 0x1d, 19] => {
                    let flag = value()?.field(BOOLEAN)?;
                    certificate.is_ca = flag.is_some_and(|flag| flag.count() != 0);
                }
                [0x55, 0x1d, 35] => {
                    certificate.issuer_key_id = value()?.field(0x80)?.map(|id| id.content.to_vec());
                }
                _ => {}
            }
        }
        Ok(())
    };
    let damaged = |_| Error::malformed("an extension of the certificate is damaged");
    extensions.map_or(Ok(()), &mut read).map_err(damaged)
}
