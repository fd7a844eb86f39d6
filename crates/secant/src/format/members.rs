//! Finding JSON objects and handling their members, without a copy of a secret.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::item::{Item, Items, MAX_OF_A_KIND, several};
use super::text;
use crate::error::Result;
use crate::{Error, SecretBytes};

/// A value that is still a slice of the input. So a secret is never copied, and no error from
/// `serde_json` can quote it.
pub(super) type Raw<'a> = Option<&'a RawValue>;

/// Each object that has a member with one of these quoted names. None is searched twice, so the
/// work and the copies stay in proportion to the text.
pub(super) fn objects_with(
    text: &[u8],
    names: &[&str],
    classify: fn(&[u8]) -> Result<Item>,
) -> Result<Items> {
    let is_name =
        |&at: &usize| names.iter().any(|name| text::starts_with(&text[at..], name.as_bytes()));
    let places = Vec::from_iter((0..text.len()).filter(is_name));
    if places.len() > names.len() * MAX_OF_A_KIND {
        return Err(several("keys"));
    }
    let (mut items, mut end) = (Vec::new(), 0);
    for at in places {
        if at >= end {
            let object = object_around(text, at)?;
            end = object.end;
            items.push(classify(&text[object]));
        }
    }
    Ok(items)
}

/// The nearest braces before a member may be in a string, or those of an earlier member.
fn object_around(text: &[u8], at: usize) -> Result<Range<usize>> {
    let mut fault = None;
    for start in (0..at).rev().filter(|&i| text::is_one_of(text[i], b"{")).take(4) {
        match Deserializer::from_slice(&text[start..]).into_iter::<&RawValue>().next() {
            Some(Ok(object)) if start + object.get().len() > at => {
                return Ok(start..start + object.get().len());
            }
            Some(Err(error)) => fault = fault.or(Some(json_error(error))),
            _ => {}
        }
    }
    Err(fault.unwrap_or_else(|| Error::truncated("the JSON key has lost its start")))
}

pub(super) fn parse<'a, T: Deserialize<'a>>(object: &'a [u8]) -> Result<T> {
    serde_json::from_slice(object).map_err(json_error)
}

fn json_error(error: serde_json::Error) -> Error {
    if error.is_eof() {
        Error::truncated("the JSON ends early")
    } else {
        Error::malformed(format!("JSON: {error}"))
    }
}

pub(super) fn must_be(name: &str, kind: &str) -> Error {
    Error::malformed(format!("the JSON member {name:?} must be {kind}"))
}

pub(super) fn raw_text<'a>(raw: Raw<'a>, name: &str) -> Result<&'a str> {
    let missing = || Error::malformed(format!("the JSON member {name:?} is missing"));
    raw.map(RawValue::get).ok_or_else(missing)
}

pub(super) fn member<'a, T: Deserialize<'a>>(raw: Raw<'a>, name: &str, kind: &str) -> Result<T> {
    serde_json::from_str(raw_text(raw, name)?).map_err(|_| must_be(name, kind))
}

/// The serializer would look each digit up in its table of escapes, so a secret is spliced in.
pub(super) fn with_secret(public: &Value, name: &str, digits: Option<SecretBytes>) -> SecretBytes {
    let public = format!("{public:#}\n").into_bytes();
    let Some(digits) = digits else { return SecretBytes::new(public) };
    let start = format!("{{\n  \"{name}\": \"");
    SecretBytes::new([start.as_bytes(), &digits, b"\",", &public[1..]].concat())
}
