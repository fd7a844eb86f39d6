//! `ECPrivateKey` of SEC 1 (RFC 5915), plain or in an encrypted PEM block.

use alloc::format;
use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use der::{Decode, Sequence};

use super::{Found, capitals, in_decrypted, parameters, spki};
use crate::error::{Result, der_error};
use crate::format::ber::{self, INTEGER, OCTETS, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::der_values::to_der;
use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;
use crate::format::{digits, encrypted, text};
use crate::{Error, Format, SecretBytes};

#[derive(Sequence)]
struct EcPrivateKey<'a> {
    version: u8,
    secret: &'a OctetStringRef,
    #[asn1(context_specific = "0", optional = "true")]
    parameters: Option<AnyRef<'a>>,
    #[asn1(context_specific = "1", optional = "true")]
    point: Option<BitStringRef<'a>>,
}

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    match (value.tag, tags) {
        (SEQUENCE, [INTEGER, OCTETS, ..]) => {
            Ok([Item::new(Kind::SecretKey, Format::Sec1, value.whole, read_ber)].into())
        }
        _ => Ok(Vec::new()),
    }
}

/// The key of a block that is encrypted in OpenSSL's old way. `header` is all that follows
/// `DEK-Info:`: a cipher, an IV, and the data.
pub(super) fn in_encrypted_pem(label: &str, header: &[u8]) -> Option<Item> {
    let header = digits::unquoted(header);
    let (cipher, rest) = header.split_at(text::find(&header, b",")?);
    let (cipher, rest) = (capitals(cipher), text::trim(&rest[1..], b" "));
    // The line end after the IV may be lost, so the cipher must say how long it is.
    let most = if cipher.starts_with("DES") { 16 } else { 32 };
    let (iv, data) = rest.split_at(rest.iter().take(most).take_while(|&&c| c != b' ').count());
    let (iv, data) = (digits::from_hex(iv)?, digits::from_base64(data)?);
    // Only the label tells the algorithm of a key that cannot be looked at without its passphrase.
    let is_labelled_rsa = label.starts_with("RSA");
    let item = Item::new(Kind::SecretKey, Format::Sec1, &data, move |data, context| {
        match encrypted::open_pem(&cipher, &iv, data, context.passphrase()?) {
            Err(Error::PassphraseRequired) if is_labelled_rsa => {
                Err(Error::other_algorithm("an RSA key"))
            }
            plain => in_decrypted(&plain?, context),
        }
    });
    Some(item.encrypted(true))
}

pub(super) fn read_ber(bytes: &[u8], context: &Context) -> Result<StoredKey> {
    read(&ber::one(bytes)?.to_der()?, context)
}

pub(in crate::format) fn read(der: &[u8], context: &Context) -> Result<StoredKey> {
    let fields = EcPrivateKey::from_der(der).map_err(der_error("the SEC 1 key"))?;
    if fields.version != 1 {
        return Err(Error::unsupported(format!("a SEC 1 key of version {}", fields.version)));
    }
    let curve = parameters::read(fields.parameters.unwrap_or(AnyRef::NULL), context)?;
    let key = StoredKey::on(curve).with_secret(Some(fields.secret.as_bytes()));
    let point = fields.point.map(spki::point).filter(|point| !point.is_empty());
    Ok(point.into_iter().fold(key, StoredKey::with_point))
}

pub(in crate::format) fn write(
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
