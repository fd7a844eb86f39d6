//! Curves and keys as JSON. `docs/formats.md` describes both.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use secant_arith::PublicUint;
use serde::Deserialize;
use serde_json::{Value, json};
use zeroize::Zeroizing;

use crate::bytes::shortest_be_bytes_vartime;
use crate::error::Result;
use crate::format::context::Context;
use crate::format::digits::{from_hex, hex_digits, to_hex};
use crate::format::item::{Item, Kind};
use crate::format::members::{Masked, Raw, member, must_be, names, parse, raw_text, with_secret};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::key::Usage;
use crate::{Curve, CurveBuilder, EncodeOptions, Error, Field, Format, PublicKey, SecretBytes};

const KEY_VERSION: usize = 1;
const USAGES: [(Usage, &str); 2] = [(Usage::Ecdh, "ecdh"), (Usage::Ecmqv, "ecmqv")];

/// The members of a key, a curve and a field, which are all different. Others are ignored.
#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    version: Raw<'a>,
    curve: Raw<'a>,
    secret: Raw<'a>,
    public_point: Raw<'a>,
    only_for: Raw<'a>,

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
}

/// Any program's settings may have a `secret` or a `field`, so one member alone makes no key.
pub(super) fn recognise(object: &[u8], is_nested: bool) -> Option<Item> {
    let names = names(object);
    let has = |any: &[&str]| any.iter().any(|&name| names.contains_key(name));
    if has(&["public_point"]) || (has(&["secret"]) && has(&["curve"])) {
        let has_secret = parse::<Members>(&Masked::new(object).text)
            .is_ok_and(|members| members.secret.is_some());
        let kind = if has_secret { Kind::SecretKey } else { Kind::PublicKey };
        return Some(Item::new(kind, Format::Json, object, read_key));
    }
    let (has_field, has_generator) =
        (matches!(names.get("field"), Some(b'{' | b'[')), has(&["gx", "Gx", "GX"]));
    let is_curve = if is_nested { has_field && has_generator } else { has_field || has_generator };
    is_curve.then(|| {
        Item::new(Kind::Curve, Format::Json, object, |object, context| {
            Ok(StoredKey::on([curve(&parse(object)?, context)?]))
        })
    })
}

fn read_key(text: &[u8], context: &Context) -> Result<StoredKey> {
    let object = Masked::new(text);
    let members: Members = parse(&object.text)?;
    let version = whole(members.version, "version")?;
    if version != KEY_VERSION {
        return Err(Error::unsupported(format!("a JSON key of version {version}")));
    }
    let curve = match member::<String>(members.curve, "curve", "a name") {
        Ok(name) => StoredCurve::named(&name)?,
        Err(_) => curve(&inner(members.curve, "curve")?, context)?,
    };
    let point = optional(members.public_point, "public_point")?;
    // Without a point, nothing would show that the last digit was lost.
    let decode = if point.is_some() { from_hex_number } else { from_hex };
    let secret = members.secret.map(|raw| {
        let kind = "a string of hex digits, two for each byte";
        object.string(raw).and_then(decode).ok_or_else(|| must_be("secret", kind))
    });
    let secret = secret.transpose()?;
    let usage = members.only_for.map_or(Ok(Usage::Any), |raw| {
        const WORDS: &str = "\"ecdh\" or \"ecmqv\"";
        let word = word(Some(raw), "only_for", WORDS)?;
        USAGES
            .iter()
            .find(|row| row.1 == word)
            .map(|row| row.0)
            .ok_or_else(|| must_be("only_for", WORDS))
    })?;
    let key = StoredKey { secret, usage, ..StoredKey::on([curve]) };
    point.as_deref().into_iter().fold(key, StoredKey::with_point).require_full_width()
}

fn curve(members: &Members, context: &Context) -> Result<StoredCurve> {
    let field = inner(members.field, "field")?;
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
    context.curve(&[builder])
}

/// Over a prime field people write a = −3. One digit is the same in hex and in decimal.
fn coefficient(raw: Raw, name: &str, field: &Members) -> Result<SecretBytes> {
    let (&[b'-', digit @ b'1'..=b'9'], Some(_)) =
        (raw_text(raw, name)?.trim_matches(['"', ' ']).as_bytes(), field.p)
    else {
        return number(raw, name);
    };
    let p = PublicUint::from_be_bytes(&number(field.p, "p")?).unwrap_or(PublicUint::ZERO);
    let negated = p.wrapping_sub(&PublicUint::from_word((digit - b'0').into()));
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

fn inner<'a>(raw: Raw<'a>, name: &str) -> Result<Members<'a>> {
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
        [b'"', digits @ .., b'"'] => from_hex_number(digits).ok_or_else(|| must_be(name, KIND)),
        _ => Ok(SecretBytes::new(member::<u64>(raw, name, KIND)?.to_be_bytes().to_vec())),
    }
}

/// A number may have any count of digits but zero.
fn from_hex_number(text: &[u8]) -> Option<SecretBytes> {
    let digits = hex_digits(text).filter(|digits| !digits.is_empty())?;
    from_hex(&Zeroizing::new([&b"0"[..digits.len() % 2], &digits].concat()))
}

fn optional(raw: Raw, name: &str) -> Result<Option<SecretBytes>> {
    raw.map(|raw| number(Some(raw), name)).transpose()
}

pub(in crate::format) fn write_curve(curve: &Curve) -> Result<SecretBytes> {
    Ok(SecretBytes::new(format!("{:#}\n", curve_value(curve)?).into_bytes()))
}

pub(in crate::format) fn write_key(
    key: &PublicKey,
    secret: Option<&[u8]>,
    options: &EncodeOptions,
) -> Result<SecretBytes> {
    let curve = match key.curve().name() {
        Some(name) if !options.explicit_parameters => name.into(),
        _ => curve_value(key.curve())?,
    };
    let point = hex(&key.to_sec1(options.point_format));
    let mut public = json!({ "version": KEY_VERSION, "curve": curve, "public_point": point });
    if let Some((_, word)) = USAGES.iter().find(|row| row.0 == key.usage) {
        public["only_for"] = json!(word);
    }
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
