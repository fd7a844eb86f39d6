//! PKCS#12 (RFC 7292) under a passphrase. Its MAC is checked before anything is decrypted.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Found, pkcs8, x509};
use crate::error::Result;
use crate::format::ber::{self, INTEGER, OID, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::encrypted;
use crate::format::item::{Item, Kind, within_limit};
use crate::{Error, Format, MAX_FILE_LEN, SecretBytes};

const DATA: &str = "1.2.840.113549.1.7.1";
const ENCRYPTED_DATA: &str = "1.2.840.113549.1.7.6";
const KEY_BAG: &str = "1.2.840.113549.1.12.10.1.1";
const ENCRYPTED_KEY_BAG: &str = "1.2.840.113549.1.12.10.1.2";
const CERTIFICATE_BAG: &str = "1.2.840.113549.1.12.10.1.3";
const NESTED_BAG: &str = "1.2.840.113549.1.12.10.1.6";
const FRIENDLY_NAME: &str = "1.2.840.113549.1.9.20";
const LOCAL_KEY_ID: &str = "1.2.840.113549.1.9.21";

pub(super) fn recognise(value: Value, tags: &[u32], context: &Context) -> Found {
    let (SEQUENCE, [INTEGER, SEQUENCE] | [INTEGER, SEQUENCE, SEQUENCE]) = (value.tag, tags) else {
        return Ok(Vec::new());
    };
    let fields = value.fields()?;
    if fields[0].count() != 3 || fields[1].first::<1>()?[0].tag != OID {
        return Ok(Vec::new());
    }
    if value.whole.len() > MAX_FILE_LEN {
        return Err(Error::TooLarge);
    }
    let safes = match typed(fields[1])? {
        (kind, content) if kind == DATA => content.octets()?,
        _ => return Err(Error::unsupported("a PKCS#12 file that is signed with a public key")),
    };
    let passphrase = fields.get(2).map(|&mac| check_mac(mac, &safes, context)).transpose()?;
    let passphrase = passphrase.or(context.options.passphrase.as_deref());

    let mut items = Vec::new();
    for safe in ber::one(&safes)?.fields()? {
        let bags = open_safe(safe, passphrase, context)?;
        for bag in ber::one(&bags)?.fields()? {
            items.extend(in_bag(bag, passphrase, context)?);
            within_limit(items.len())?;
        }
    }
    if items.is_empty() {
        let fault = Error::malformed("the PKCS#12 file holds no key and no certificate");
        items.push(Item::refused(Kind::Other, fault));
    }
    Ok(items)
}

/// An OID, and the value that it explains.
fn typed(value: Value<'_>) -> Result<(String, Value<'_>)> {
    let [kind, content] = value.first()?;
    Ok((kind.oid()?, content.first::<1>()?[0]))
}

/// The passphrase under which the MAC holds. A file that is exported with none has an empty one,
/// which programs spell in two ways.
fn check_mac<'a>(mac: Value, safes: &[u8], context: &'a Context) -> Result<&'a [u8]> {
    let given = context.options.passphrase.as_deref();
    for candidate in given.into_iter().chain([&b""[..], encrypted::NULL_PASSPHRASE]) {
        context.count_derivation()?;
        if encrypted::has_mac(&mac.to_der()?, safes, candidate)? {
            return Ok(candidate);
        }
    }
    Err(if given.is_some() { Error::WrongPassphrase } else { Error::PassphraseRequired })
}

fn open_safe(safe: Value, passphrase: Option<&[u8]>, context: &Context) -> Result<SecretBytes> {
    match typed(safe)? {
        (kind, content) if kind == DATA => content.octets(),
        (kind, content) if kind == ENCRYPTED_DATA => {
            let [_kind, scheme, data] = content.first::<2>()?[1].first()?;
            context.count_derivation()?;
            let bags = encrypted::open(&scheme.to_der()?, &data.octets()?, passphrase)?;
            // Without a MAC, only the structure inside tells a wrong passphrase.
            ber::one(&bags).map(drop).map_err(|_| Error::WrongPassphrase).map(|()| bags)
        }
        _ => Err(Error::unsupported("a PKCS#12 file that is encrypted to a public key")),
    }
}

fn in_bag(bag: Value, passphrase: Option<&[u8]>, context: &Context) -> Found {
    let (kind, content) = typed(bag)?;
    let mut items = match &*kind {
        KEY_BAG => {
            [Item::new(Kind::SecretKey, Format::Pkcs12, content.whole, pkcs8::read_ber)].into()
        }
        ENCRYPTED_KEY_BAG => {
            let passphrase = passphrase.map(|bytes| SecretBytes::new(bytes.to_vec()));
            let read = move |bytes: &[u8], context: &Context| {
                context.count_derivation()?;
                pkcs8::read_encrypted(bytes, passphrase.as_deref(), context)
            };
            [Item::new(Kind::SecretKey, Format::Pkcs12, content.whole, read).encrypted(true)].into()
        }
        CERTIFICATE_BAG => {
            let der = typed(content)?.1.octets()?;
            x509::recognise_certificate(ber::one(&der)?, &x509::SIGNED, context)?
        }
        NESTED_BAG => return Err(Error::unsupported("a PKCS#12 file with bags inside a bag")),
        // Revocation lists and secrets are no keys.
        _ => Vec::new(),
    };
    let names = bag.fields()?.get(2).map(|&attributes| ids(attributes)).transpose()?;
    for item in &mut items {
        item.ids.extend(names.iter().flatten().cloned());
        item.format = Some(Format::Pkcs12);
    }
    Ok(items)
}

/// The alias that `keytool` shows, then the number that ties a key to its certificate.
fn ids(attributes: Value) -> Result<Vec<String>> {
    let [mut alias, mut number] = [None, None];
    for (kind, value) in attributes.fields()?.into_iter().flat_map(typed) {
        match &*kind {
            FRIENDLY_NAME => alias = Some(x509::name::bmp_text(value.content)),
            LOCAL_KEY_ID => number = Some(base16ct::lower::encode_string(value.content)),
            _ => {}
        }
    }
    Ok(alias.into_iter().chain(number).collect())
}
