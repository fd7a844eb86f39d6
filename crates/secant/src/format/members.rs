//! Finding JSON objects and handling their members, without a copy of a secret.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use zeroize::Zeroizing;

use super::digits::{self, is_digit};
use super::item::{Item, MAX_ITEMS};
use super::{container, text};
use crate::error::Result;
use crate::{Error, SecretBytes};

/// A value that is still a slice of the input, so that no error from `serde_json` can quote it.
pub(super) type Raw<'a> = Option<&'a RawValue>;

/// JSON with zeros for the digits of its secrets. `serde_json` branches on what it reads.
pub(super) struct Masked<'a> {
    original: &'a [u8],
    pub(super) text: Zeroizing<Vec<u8>>,
}

impl<'a> Masked<'a> {
    pub(super) fn new(original: &'a [u8]) -> Self {
        let mut text = Zeroizing::new(original.to_vec());
        let mut parts = [&[][..]; 2];
        for (at, part) in text::split(original, |c| text::is_one_of(c, b"\"")) {
            let is_secret = text::is_same(parts[0], b"d") || text::is_same(parts[0], b"secret");
            if is_secret && text::is_same(text::trim(parts[1], text::WHITESPACE), b":") {
                let is_escaped = |i: usize| text::is_one_of(original[i - 1], b"\\");
                let digits =
                    (at..at + part.len()).filter(|&i| is_digit(original[i]) && !is_escaped(i));
                digits.for_each(|i| text[i] = b'0');
            }
            parts = [parts[1], part];
        }
        Self { original, text }
    }

    /// The true text of a member that is a string, with its quotes.
    pub(super) fn string(&self, raw: &RawValue) -> Option<&'a [u8]> {
        let start = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        raw.get().starts_with('"').then(|| &self.original[start..start + raw.get().len()])
    }
}

/// The keys and curves among the JSON objects of a text, at any depth, each with its place. Then
/// the first fault in what looked like an object.
pub(super) fn objects(original: &[u8]) -> (Vec<(Range<usize>, Item)>, Option<Error>) {
    // Each level and each fault may cost a pass over the text.
    const MAX_DEPTH: usize = 16;
    const MAX_FAULTS: usize = 8;
    let (mut found, mut faults, mut enclosing_ends) = (Vec::new(), Vec::new(), Vec::new());
    let (text, mut from) = (&Masked::new(original).text, 0);
    while let Some(start) = text::find(&text[from..], b"{").map(|at| from + at)
        && faults.len() < MAX_FAULTS
        && found.len() <= MAX_ITEMS
    {
        from = start + 1;
        enclosing_ends.retain(|&end| end > start);
        let first = text[from..].iter().find(|&&c| !text::is_one_of(c, text::WHITESPACE));
        if first.is_none_or(|&c| !text::is_one_of(c, b"\"")) || enclosing_ends.len() == MAX_DEPTH {
            continue;
        }
        match Deserializer::from_slice(&text[start..]).into_iter::<&RawValue>().next() {
            Some(Ok(object)) => {
                let place = start..start + object.get().len();
                match container::in_object(&original[place.clone()], !enclosing_ends.is_empty()) {
                    Some(item) => {
                        from = place.end;
                        found.push((place, item));
                    }
                    None => enclosing_ends.push(place.end),
                }
            }
            fault => faults.extend(fault.and_then(Result::err).map(|error| (start, error))),
        }
    }
    let lines_before = |start| text[..start].iter().filter(|&&c| text::is_one_of(c, b"\n")).count();
    (found, faults.first().map(|(start, error)| json_error(error, lines_before(*start))))
}

pub(super) fn parse<'a, T: Deserialize<'a>>(object: &'a [u8]) -> Result<T> {
    serde_json::from_slice(object).map_err(|error| json_error(&error, 0))
}

fn json_error(error: &serde_json::Error, lines_before: usize) -> Error {
    if error.is_eof() {
        return Error::truncated("the JSON ends early");
    }
    let words = error.to_string();
    let cause = words.split(" at line ").next().unwrap_or_default();
    Error::malformed(format!("JSON: {cause} at line {}", lines_before + error.line()))
}

/// An object's members, each with the first character of its value. A blank string, such as one
/// that held a PEM block, is no value.
pub(super) fn names(object: &[u8]) -> BTreeMap<String, u8> {
    let object = Masked::new(object);
    let members = parse::<BTreeMap<String, &RawValue>>(&object.text).unwrap_or_default();
    let start = |raw: &RawValue| {
        let is_blank = raw.get().starts_with("\" ")
            && digits::unquoted(raw.get().as_bytes()).trim_ascii().is_empty();
        raw.get().bytes().next().filter(|_| !is_blank)
    };
    members.into_iter().filter_map(|(name, raw)| Some((name, start(raw)?))).collect()
}

pub(super) fn must_be(name: &str, kind: &str) -> Error {
    Error::malformed(format!("the JSON member {name:?} must be {kind}"))
}

pub(super) fn present<'a>(raw: Raw<'a>, name: &str) -> Result<&'a RawValue> {
    raw.ok_or_else(|| Error::malformed(format!("the JSON member {name:?} is missing")))
}

pub(super) fn raw_text<'a>(raw: Raw<'a>, name: &str) -> Result<&'a str> {
    present(raw, name).map(RawValue::get)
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
