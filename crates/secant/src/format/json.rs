//! Curves and keys as JSON. `docs/formats.md` describes both.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use secant_arith::Uint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::item::{Item, Items, Kind, is_damage};
use super::members::{Raw, member, must_be, objects_with, parse, raw_text, with_secret};
use super::stored::{StoredCurve, StoredKey};
use super::text::{self, from_hex, to_hex};
use crate::bytes::shortest_be_bytes_vartime;
use crate::error::Result;
use crate::{Curve, CurveBuilder, Error, Field, Format, SecretBytes};

const KEY_VERSION: usize = 1;

/// The members of a key, a curve and a field, which are all different. Others are ignored.
#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    version: Raw<'a>,
    curve: Raw<'a>,
    secret: Raw<'a>,
    public_point: Raw<'a>,

    field: Raw<'a>,
    #[serde(alias = "A")]
    a: Raw<'a>,
    #[serde(alias = "B")]
    b: Raw<'a>,
    #[serde(alias = "Gx", alias = "GX")]
    gx: Raw<'a>,
    #[serde(alias = "Gy", alias = "GY")]
    gy: Raw<'a>,
    #[serde(alias = "N")]
    n: Raw<'a>,
    #[serde(alias = "H")]
    h: Raw<'a>,
    seed: Raw<'a>,

    r#type: Raw<'a>,
    #[serde(alias = "P")]
    p: Raw<'a>,
    #[serde(alias = "M")]
    m: Raw<'a>,
    basis: Raw<'a>,
    poly: Raw<'a>,
    #[serde(rename = "T")]
    basis_type: Raw<'a>,

    /// Marks a list of curves.
    curves: Raw<'a>,
}

/// The one object between the outermost braces, else each key inside it.
pub(super) fn find(text: &[u8]) -> Result<Items> {
    let start = text.iter().position(|&c| text::is_one_of(c, b"{")).unwrap_or(0);
    // Blank lines before the object stay, so that an error gives the file's line numbers.
    let object =
        if text::trim(&text[..start], text::WHITESPACE).is_empty() { text } else { &text[start..] };
    let end = object.iter().rposition(|&c| text::is_one_of(c, b"}"));
    let whole = classify(end.map_or(object, |end| &object[..=end]));
    whole.map(|item| Vec::from([Ok(item)])).or_else(|error| {
        let keys = objects_with(text, &["\"secret\"", "\"public_point\""], classify);
        let keys =
            keys.or_else(|fault| if is_damage(&fault) { Ok(Vec::new()) } else { Err(fault) })?;
        if !keys.is_empty() && keys.iter().all(Result::is_ok) { Ok(keys) } else { Err(error) }
    })
}

fn classify(text: &[u8]) -> Result<Item> {
    let members: Members = parse(text)?;
    let kind = if members.curves.is_some() {
        return Err(Error::malformed("this is a list of curves; give one entry of it"));
    } else if members.secret.is_some() {
        Kind::SecretKey
    } else if members.public_point.is_some() {
        Kind::PublicKey
    } else if members.field.or(members.gx).is_some() {
        Kind::Curve
    } else {
        return Err(Error::malformed("the JSON is neither a key nor a curve"));
    };
    Ok(Item::new(kind, Format::Json, text))
}

pub(super) fn read_key(text: &[u8], known: Option<&Curve>) -> Result<StoredKey> {
    let members: Members = parse(text)?;
    let version = whole(members.version, "version")?;
    if version != KEY_VERSION {
        return Err(Error::unsupported(format!("a JSON key of version {version}")));
    }
    let curve = match member::<String>(members.curve, "curve", "a name") {
        Ok(name) => StoredCurve::named(&name)?,
        Err(_) => curve(&object(members.curve, "curve")?, known)?,
    };
    let point = optional(members.public_point, "public_point")?;
    Ok(StoredKey {
        curves: Vec::from([curve]),
        secret: optional(members.secret, "secret")?,
        points: Vec::from_iter(point.map(|point| point.to_vec())),
        ..StoredKey::default()
    })
}

pub(super) fn read_curve(text: &[u8], known: Option<&Curve>) -> Result<StoredCurve> {
    curve(&parse(text)?, known)
}

fn curve(members: &Members, known: Option<&Curve>) -> Result<StoredCurve> {
    let field = object(members.field, "field")?;
    let mut builder = read_field(&field)?
        .coefficients(&coefficient(members.a, "a", &field)?, &coefficient(members.b, "b", &field)?)
        .generator(&number(members.gx, "gx")?, &number(members.gy, "gy")?)
        .order(&number(members.n, "n")?);
    if let Some(cofactor) = optional(members.h, "h")? {
        builder = builder.cofactor(&cofactor);
    }
    if let Some(seed) = optional(members.seed, "seed")? {
        builder = builder.seed(&seed);
    }
    Ok(StoredCurve { curve: builder.build_knowing(known)?, is_explicit: true })
}

/// Over a prime field people write a = −3. One digit is the same in hex and in decimal.
fn coefficient(raw: Raw, name: &str, field: &Members) -> Result<SecretBytes> {
    let (&[b'-', digit @ b'1'..=b'9'], Some(_)) =
        (raw_text(raw, name)?.trim_matches(['"', ' ']).as_bytes(), field.p)
    else {
        return number(raw, name);
    };
    let p = Uint::from_be_bytes_checked(&number(field.p, "p")?).unwrap_or(Uint::ZERO);
    let negated = p.wrapping_sub(&Uint::from_be_bytes(&[digit - b'0']));
    Ok(SecretBytes::new(shortest_be_bytes_vartime(&negated)))
}

fn read_field(members: &Members) -> Result<CurveBuilder> {
    const TYPES: &str = "\"prime\" or \"binary\"";
    match word(members.r#type, "type", TYPES)?.as_str() {
        "prime" => Ok(CurveBuilder::prime(&number(members.p, "p")?)),
        "binary" => {
            let basis =
                members.basis.map(|raw| word(Some(raw), "basis", "a string")).transpose()?;
            match basis.as_deref() {
                None | Some("polynomial") => read_polynomial_basis(members),
                Some("normal") => read_normal_basis(members),
                _ => Err(Error::unsupported("a \"basis\" other than \"polynomial\" or \"normal\"")),
            }
        }
        _ => Err(must_be("type", TYPES)),
    }
}

fn read_polynomial_basis(members: &Members) -> Result<CurveBuilder> {
    const LIST: &str = "a list of exponents";
    let exponents = member::<Vec<Raw>>(members.poly, "poly", LIST)?.into_iter();
    let exponents = exponents.map(|raw| whole(raw, "poly").map_err(|_| must_be("poly", LIST)));
    let exponents = exponents.collect::<Result<Vec<_>>>()?;
    if members.m.is_some() && exponents.iter().max() != Some(&whole(members.m, "m")?) {
        return Err(must_be("m", "the highest exponent in \"poly\""));
    }
    Ok(CurveBuilder::binary(&exponents))
}

fn read_normal_basis(members: &Members) -> Result<CurveBuilder> {
    if members.poly.is_some() {
        return Err(must_be("poly", "left out in a normal basis"));
    }
    let degree = whole(members.m, "m")?;
    match members.basis_type {
        None => CurveBuilder::standard_normal(degree),
        given => Ok(CurveBuilder::normal(degree, whole(given, "T")?)),
    }
}

fn object<'a>(raw: Raw<'a>, name: &str) -> Result<Members<'a>> {
    let text = raw_text(raw, name)?;
    if text.starts_with('{') { parse(text.as_bytes()) } else { Err(must_be(name, "an object")) }
}

/// A keyword, in any case.
fn word(raw: Raw, name: &str, kind: &str) -> Result<String> {
    Ok(member::<String>(raw, name, kind)?.trim().to_ascii_lowercase())
}

/// A decimal count, which other programs may write as `163`, `163.0` or `"163"`.
fn whole(raw: Raw, name: &str) -> Result<usize> {
    let digits = raw_text(raw, name)?.trim_matches(['"', ' ']);
    digits.strip_suffix(".0").unwrap_or(digits).parse().map_err(|_| must_be(name, "a whole number"))
}

/// A string of hex, or a small JSON integer.
fn number(raw: Raw, name: &str) -> Result<SecretBytes> {
    const KIND: &str = "a string of hex digits";
    match raw_text(raw, name)?.as_bytes() {
        [b'"', digits @ .., b'"'] => from_hex(digits).ok_or_else(|| must_be(name, KIND)),
        _ => Ok(SecretBytes::new(member::<u64>(raw, name, KIND)?.to_be_bytes().to_vec())),
    }
}

fn optional(raw: Raw, name: &str) -> Result<Option<SecretBytes>> {
    raw.map(|raw| number(Some(raw), name)).transpose()
}

pub(super) fn write_curve(curve: &Curve) -> Result<SecretBytes> {
    Ok(SecretBytes::new(format!("{:#}\n", curve_value(curve)?).into_bytes()))
}

pub(super) fn write_key(
    curve: &Curve,
    is_explicit: bool,
    secret: Option<&[u8]>,
    point: &[u8],
) -> Result<SecretBytes> {
    let curve = match curve.name() {
        Some(name) if !is_explicit => name.into(),
        _ => curve_value(curve)?,
    };
    let public = json!({ "version": KEY_VERSION, "curve": curve, "public_point": hex(point) });
    Ok(with_secret(&public, "secret", secret.map(to_hex)))
}

fn curve_value(curve: &Curve) -> Result<Value> {
    let field = match curve.field() {
        Field::Prime { p } => json!({ "type": "prime", "bits": curve.field_bits(), "p": hex(&p) }),
        Field::Binary { exponents } => {
            json!({ "type": "binary", "m": exponents[0], "basis": "polynomial", "poly": exponents })
        }
        Field::Normal { degree, basis_type } => {
            json!({ "type": "binary", "m": degree, "basis": "normal", "T": basis_type })
        }
    };
    let generator = curve.generator();
    Ok(json!({
        "name": curve.name(),
        "oid": curve.oid(),
        "field": field,
        "a": hex(&curve.a()),
        "b": hex(&curve.b()),
        "gx": hex(&generator.x()?),
        "gy": hex(&generator.y()?),
        "n": hex(&curve.order()),
        "h": hex(&curve.cofactor()),
        "seed": curve.seed().map(hex),
    }))
}

fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}
