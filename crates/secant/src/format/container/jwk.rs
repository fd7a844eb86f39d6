//! JSON Web Keys (RFC 7517, and section 6.2 of RFC 7518).

use alloc::format;
use alloc::string::String;

use base64ct::Base64UrlUnpadded;
use serde::Deserialize;
use serde_json::json;

use crate::error::{Result, excerpt};
use crate::format::digits::{from_base64, to_base64};
use crate::format::item::{Item, Kind};
use crate::format::members::{Masked, Raw, member, must_be, names, parse, present, with_secret};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::{Error, Format, PublicKey, SecretBytes};

/// The registered names, then those that German health systems use. The first for a curve is written.
const NAMES: [(&str, &str); 8] = [
    ("P-256", "secp256r1"),
    ("P-384", "secp384r1"),
    ("P-521", "secp521r1"),
    ("secp256k1", "secp256k1"),
    ("BP-256", "brainpoolP256r1"),
    ("BP-384", "brainpoolP384r1"),
    ("BP-512", "brainpoolP512r1"),
    ("P-256K", "secp256k1"),
];

#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    kty: Raw<'a>,
    kid: Raw<'a>,
    crv: Raw<'a>,
    x: Raw<'a>,
    y: Raw<'a>,
    d: Raw<'a>,
}

pub(super) fn recognise(object: &[u8], is_nested: bool) -> Option<Item> {
    let names = names(object);
    let is_key =
        names.contains_key("kty") || (names.contains_key("crv") && names.contains_key("x"));
    is_key.then(|| {
        item(object, is_nested).unwrap_or_else(|fault| Item::refused(Kind::Unknown, fault))
    })
}

fn item(object: &[u8], is_nested: bool) -> Result<Item> {
    let masked = Masked::new(object);
    let members: Members = parse(&masked.text)?;
    let kind = if members.d.is_some() { Kind::SecretKey } else { Kind::PublicKey };
    let kty = members.kty.map(|raw| name(Some(raw), "kty")).transpose()?;
    let mut item = match kty.map(|kty| kty.to_ascii_uppercase()).as_deref() {
        None | Some("EC" | "EC-HSM") => match curve(&members) {
            // Section 5 of RFC 7517 says to skip such a key in a set.
            Err(unknown @ Error::UnknownCurve { .. }) if is_nested => {
                Item::refused(Kind::Other, unknown)
            }
            _ => Item::new(kind, Format::Jwk, object, |object, _| read(&Masked::new(object))),
        },
        Some("RSA" | "RSA-HSM") => Item::foreign(kind, "an RSA key"),
        Some("OCT") => Item::foreign(Kind::SecretKey, "a symmetric key"),
        Some("OKP") => {
            Item::foreign(kind, format!("an {} key", name(members.crv, "crv")?.escape_debug()))
        }
        Some(other) => Item::foreign(kind, format!("a key of type {other:?}")),
    };
    item.ids.extend(member::<String>(members.kid, "kid", "a string"));
    Ok(item)
}

fn curve(members: &Members) -> Result<StoredCurve> {
    let crv = name(members.crv, "crv")?;
    let known = NAMES.iter().find(|row| row.0.eq_ignore_ascii_case(&crv));
    StoredCurve::named(known.map_or(&crv, |row| row.1))
}

fn read(object: &Masked) -> Result<StoredKey> {
    let members: &Members = &parse(&object.text)?;
    let number = |raw: Raw, name| {
        let digits = object.string(present(raw, name)?).and_then(from_base64);
        digits.ok_or_else(|| must_be(name, "a string of base64url"))
    };
    let secret = members.d.map(|raw| number(Some(raw), "d")).transpose()?;
    let key = StoredKey { secret, ..StoredKey::on([curve(members)?]) };
    if members.x.or(members.y).is_none() && key.secret.is_some() {
        return key.require_full_width();
    }
    Ok(key.with_coordinates(&number(members.x, "x")?, &number(members.y, "y")?))
}

fn name(raw: Raw, name: &str) -> Result<String> {
    Ok(excerpt(member::<String>(raw, name, "a string")?.trim()))
}

pub(in crate::format) fn write(key: &PublicKey, secret: Option<&[u8]>) -> Result<SecretBytes> {
    let Some((crv, _)) = NAMES.iter().find(|row| Some(row.1) == key.curve().name()) else {
        return Err(Error::unsupported(format!(
            "a JSON Web Key on {}; it has names only for P-256, P-384, P-521, secp256k1 and \
             brainpoolP256r1, P384r1 and P512r1",
            key.curve()
        )));
    };
    let [x, y] = [key.as_point().x()?, key.as_point().y()?]
        .map(|n| String::from_utf8_lossy(&to_base64::<Base64UrlUnpadded>(&n)).into_owned());
    let public = json!({ "kty": "EC", "crv": crv, "x": x, "y": y });
    Ok(with_secret(&public, "d", secret.map(to_base64::<Base64UrlUnpadded>)))
}
