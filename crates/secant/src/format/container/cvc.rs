//! Card-verifiable certificates and their requests (BSI TR-03110, part 3, appendices C and D).
//!
//! Only a root's certificate spells out its curve. The others need it from the caller.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Found;
use crate::error::Result;
use crate::format::ber::{self, OID, Value};
use crate::format::certificate::{
    Certificate, Form, Name, Seal, escape, timestamp, unreadable_date,
};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;
use crate::{CurveBuilder, Error, Format, Hash};

const AUTHENTICATED_REQUEST: u32 = 0x67;
const CERTIFICATE: u32 = 0x7f21;
const BODY: u32 = 0x7f4e;
const SIGNATURE: u32 = 0x5f37;
const ISSUER: u32 = 0x42;
const KEY: u32 = 0x7f49;
const HOLDER: u32 = 0x5f20;
const AUTHORIZATION: u32 = 0x7f4c;
const RIGHTS: u32 = 0x53;
const FIRST_DAY: u32 = 0x5f25;
const LAST_DAY: u32 = 0x5f24;

const RSA: &str = "0.4.0.127.0.7.2.2.2.1.";
/// Its arcs 1 to 5 name these hashes.
const ECDSA: &str = "0.4.0.127.0.7.2.2.2.2.";
const HASHES: [Hash; 5] = [Hash::Sha1, Hash::Sha224, Hash::Sha256, Hash::Sha384, Hash::Sha512];

pub(super) fn recognise(value: Value, _: &[u32], _: &Context) -> Found {
    let value = match value.tag {
        CERTIFICATE => value,
        AUTHENTICATED_REQUEST => field(value, CERTIFICATE)?,
        _ => return Ok(Vec::new()),
    };
    let body = field(value, BODY)?;
    let key = field(body, KEY)?;
    let algorithm = field(key, OID)?.oid()?;
    let item = match algorithm.starts_with(RSA) {
        true => Item::foreign(Kind::PublicKey, "an RSA key"),
        false => Item::new(Kind::PublicKey, Format::CvCertificate, key.whole, read),
    };
    // The signature's hash is that of the issuer's key. Only a link certificate has another itself.
    let arc = algorithm.strip_prefix(ECDSA).and_then(|arc| arc.parse::<usize>().ok());
    let hash = arc.and_then(|arc| HASHES.get(arc.checked_sub(1)?));
    let unknown = || Error::unsupported(format!("a certificate of the algorithm {algorithm}"));
    let seal = Seal {
        signed: body.whole.to_vec(),
        scheme: hash.map(|&hash| (hash, Form::Raw)).ok_or_else(unknown),
        signature: field(value, SIGNATURE)?.content.to_vec(),
    };
    let certificate =
        certificate(body, Certificate { key_hash: hash.copied(), ..Certificate::new(seal) })?;
    Ok([Item {
        ids: [certificate.subject()].into(),
        certificate: Some(certificate.into()),
        ..item
    }]
    .into())
}

fn field(value: Value<'_>, tag: u32) -> Result<Value<'_>> {
    value.field(tag)?.ok_or_else(|| Error::malformed("the card-verifiable certificate is damaged"))
}

fn certificate(body: Value, mut certificate: Certificate) -> Result<Certificate> {
    let name = |latin1: Value| {
        Name::new(escape(&String::from_iter(latin1.content.iter().map(|&c| char::from(c)))))
    };
    certificate.subject = name(field(body, HOLDER)?);
    // A request has no rights and no dates, and its own key signs it.
    let Some(authorization) = body.field(AUTHORIZATION)? else { return Ok(certificate) };
    certificate.issuer = Some(name(field(body, ISSUER)?));
    // The top two bits are the role, and only a terminal's are zero.
    certificate.is_ca = field(authorization, RIGHTS)?.content.first().is_some_and(|&c| c >> 6 != 0);
    match (day(field(body, FIRST_DAY)?), day(field(body, LAST_DAY)?)) {
        (Ok(first), Ok(last)) => {
            (certificate.not_before, certificate.not_after) = (Some(first), Some(last + 86_399));
        }
        _ => certificate.flaw = Some(unreadable_date()),
    }
    Ok(certificate)
}

/// YYMMDD, with one digit in each byte.
fn day(date: Value) -> Result<i64> {
    let digits = <[u8; 6]>::try_from(date.content).ok().filter(|all| all.iter().all(|&d| d < 10));
    let digits = digits.ok_or_else(unreadable_date)?;
    let [year, month, day] = [0, 2, 4].map(|at| 10 * digits[at] + digits[at + 1]);
    timestamp(2000 + u16::from(year), [month, day, 0, 0, 0])
}

fn read(key: &[u8], context: &Context) -> Result<StoredKey> {
    let key = ber::one(key)?;
    let number = |tag| field(key, tag).map(|field| field.content);
    let curve = key.field(0x81)?.map(|p| {
        let builder = CurveBuilder::prime(p.content)
            .coefficients(number(0x82)?, number(0x83)?)
            .generator_sec1(number(0x84)?)
            .order(number(0x85)?);
        context.curve(&[number(0x87).into_iter().fold(builder, CurveBuilder::cofactor)])
    });
    Ok(StoredKey::on(curve.transpose()?).with_point(number(0x86)?))
}
