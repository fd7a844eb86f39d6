//! PKCS#8 (RFC 5958), plain or encrypted, in DER or BER.

use alloc::vec::Vec;

use ::pkcs8::PrivateKeyInfoRef;
use der::Decode;
use der::asn1::OctetStringRef;

use super::{Found, in_decrypted, sec1, spki};
use crate::error::{Result, der_error};
use crate::format::ber::{self, INTEGER, OCTETS, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::der_values::to_der;
use crate::format::encrypted;
use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;
use crate::key::Usage;
use crate::{Format, SecretBytes};

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    let item = |read: fn(&[u8], &Context) -> _| {
        Item::new(Kind::SecretKey, Format::Pkcs8, value.whole, read)
    };
    match (value.tag, tags) {
        (SEQUENCE, [INTEGER, SEQUENCE, OCTETS, ..]) => Ok([item(read_ber)].into()),
        (SEQUENCE, [SEQUENCE, OCTETS]) => {
            let open = |bytes: &[u8], context: &Context| {
                read_encrypted(bytes, context.passphrase()?, context)
            };
            Ok([item(open).encrypted(true)].into())
        }
        _ => Ok(Vec::new()),
    }
}

pub(super) fn read_ber(bytes: &[u8], context: &Context) -> Result<StoredKey> {
    read(&ber::one(bytes)?.to_der()?, context)
}

pub(super) fn read_encrypted(
    bytes: &[u8],
    passphrase: Option<&[u8]>,
    context: &Context,
) -> Result<StoredKey> {
    in_decrypted(&encrypted::open_pkcs8(&ber::one(bytes)?.to_der()?, passphrase)?, context)
}

pub(in crate::format) fn read(der: &[u8], context: &Context) -> Result<StoredKey> {
    let info = PrivateKeyInfoRef::from_der(der).map_err(der_error("the PKCS#8 key"))?;
    let key = spki::read_algorithm(&info.algorithm, context)?;
    let mut key = info.public_key.map(spki::point).into_iter().fold(key, StoredKey::with_point);
    let mut inner = sec1::read_ber(info.private_key.as_bytes(), context)?;
    key.secret = inner.secret.take();
    key.extend(inner);
    Ok(key)
}

pub(in crate::format) fn write(
    parameters: &[u8],
    usage: Usage,
    secret: &[u8],
    point: &[u8],
) -> der::Result<SecretBytes> {
    let inner = sec1::write(None, secret, point)?;
    to_der(&PrivateKeyInfoRef::new(
        spki::algorithm(parameters, usage)?,
        OctetStringRef::new(&inner)?,
    ))
}
