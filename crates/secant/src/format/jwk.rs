//! JSON Web Keys (RFC 7517, and section 6.2 of RFC 7518).

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;
use serde_json::json;

use super::item::{Item, Items, Kind};
use super::members::{Raw, member, must_be, objects_with, parse, raw_text, with_secret};
use super::stored::{StoredCurve, StoredKey};
use super::{points, text, tidy};
use crate::error::{Result, excerpt};
use crate::{Error, Format, PublicKey, SecretBytes, SecretKey};

/// The registered names, with the catalogue's.
const REGISTERED: [(&str, &str); 4] = [
    ("P-256", "secp256r1"),
    ("P-384", "secp384r1"),
    ("P-521", "secp521r1"),
    ("secp256k1", "secp256k1"),
];

/// Names in use that are neither registered nor in the catalogue.
const UNREGISTERED: [(&str, &str); 4] = [
    ("P-256K", "secp256k1"),
    ("BP-256", "brainpoolP256r1"),
    ("BP-384", "brainpoolP384r1"),
    ("BP-512", "brainpoolP512r1"),
];

#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    kty: Raw<'a>,
    crv: Raw<'a>,
    x: Raw<'a>,
    y: Raw<'a>,
    d: Raw<'a>,
}

/// Each key in the text, whether alone, in a set or deep in another document.
pub(super) fn find(text: &[u8]) -> Result<Items> {
    objects_with(text, &["\"kty\"", "\"crv\""], classify)
}

fn classify(object: &[u8]) -> Result<Item> {
    let members: Members = parse(object)?;
    let kty = members.kty.map(|raw| name(Some(raw), "kty")).transpose()?;
    match kty.map(|kty| kty.to_ascii_uppercase()).as_deref() {
        None | Some("EC" | "EC-HSM") => {
            let kind = if members.d.is_some() { Kind::SecretKey } else { Kind::PublicKey };
            Ok(Item::new(kind, Format::Jwk, object))
        }
        Some("RSA" | "RSA-HSM") => Err(Error::other_algorithm("an RSA key")),
        Some("OCT") => Err(Error::other_algorithm("a symmetric key")),
        Some("OKP") => {
            let curve = name(members.crv, "crv")?;
            Err(Error::other_algorithm(format!("an {} key", curve.escape_debug())))
        }
        Some(other) => Err(Error::other_algorithm(format!("a key of type {other:?}"))),
    }
}

pub(super) fn read(object: &[u8]) -> Result<StoredKey> {
    let members: Members = parse(object)?;
    let crv = name(members.crv, "crv")?;
    let alias = UNREGISTERED.iter().find(|row| row.0.eq_ignore_ascii_case(&crv));
    let stored = StoredCurve::named(alias.map_or(&crv, |row| row.1))?;
    let secret = members.d.map(|raw| number(Some(raw), "d")).transpose()?;

    // Without a point to check it against, a secret must have its width.
    let stands_alone = |d: &SecretBytes| SecretKey::has_bare_width(&stored.curve, d);
    let mut points = Vec::new();
    if members.x.or(members.y).is_some() || !secret.as_ref().is_some_and(stands_alone) {
        let (x, y) = (number(members.x, "x")?, number(members.y, "y")?);
        let point = points::uncompressed(&x, &y, stored.curve.domain().field_len());
        points.push(point.unwrap_or_else(|| [&[4], &*x, &*y].concat()));
    }
    Ok(StoredKey { curves: Vec::from([stored]), secret, points, ..StoredKey::default() })
}

fn name(raw: Raw, name: &str) -> Result<String> {
    Ok(excerpt(member::<String>(raw, name, "a string")?.trim()))
}

fn number(raw: Raw, name: &str) -> Result<SecretBytes> {
    let digits = Some(raw_text(raw, name)?.as_bytes()).filter(|raw| text::starts_with(raw, b"\""));
    let number = digits.and_then(|digits| text::from_base64(&tidy::unescape(digits)));
    number.ok_or_else(|| must_be(name, "a string of base64url"))
}

pub(super) fn write(key: &PublicKey, secret: Option<&[u8]>) -> Result<SecretBytes> {
    let Some((crv, _)) = REGISTERED.iter().find(|row| Some(row.1) == key.curve().name()) else {
        return Err(Error::unsupported(format!(
            "a JSON Web Key on {}; it has names only for P-256, P-384, P-521 and secp256k1",
            key.curve()
        )));
    };
    let [x, y] = [key.as_point().x()?, key.as_point().y()?]
        .map(|n| String::from_utf8_lossy(&text::to_base64url(&n)).into_owned());
    let public = json!({ "kty": "EC", "crv": crv, "x": x, "y": y });
    Ok(with_secret(&public, "d", secret.map(text::to_base64url)))
}
