//! Reading test data: the project's own fixtures, and the public vectors.

pub(super) use secant_reference::data::{CUSTOM_CURVES, PUBLISHED_CURVES, public_vectors};
use serde_json::Value;

use super::prelude::*;

/// Bytes from hex digits. An odd number of them gains a leading zero.
pub(super) fn hex(digits: &str) -> Vec<u8> {
    let padding = if digits.len().is_multiple_of(2) { "" } else { "0" };
    base16ct::mixed::decode_vec(format!("{padding}{digits}")).unwrap()
}

/// A paragraph of `name = value` lines.
pub(super) struct Record<'a>(pub(super) &'a str);

impl<'a> Record<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        let mut pairs = self.0.lines().filter_map(|line| line.split_once('='));
        pairs.find(|pair| pair.0.trim() == name).map(|pair| pair.1.trim())
    }

    pub(super) fn text(&self, name: &str) -> &'a str {
        self.get(name).unwrap_or_else(|| panic!("no {name} in {}", self.0))
    }

    pub(super) fn bytes(&self, name: &str) -> Vec<u8> {
        hex(self.text(name))
    }

    pub(super) fn number(&self, name: &str) -> BigUint {
        from_hex(self.text(name))
    }
}

/// The records that have a value under `name`.
pub(super) fn records<'a>(text: &'a str, name: &str) -> impl Iterator<Item = Record<'a>> {
    text.split("\n\n").map(Record).filter(move |record| record.get(name).is_some())
}

/// Runs `check` on each backend, for each record that has `name` under a `[CURVE]` or
/// `[CURVE,HASH]` heading. Returns the number of records.
///
/// Each heading starts an unused curve, so its first records run without tables and the rest with.
pub(super) fn check_records(
    text: &str,
    name: &str,
    check: impl Fn(&Curve, Hash, &Record),
) -> usize {
    let mut count = 0;
    for section in text.split("\n[").skip(1) {
        let (heading, body) = section.split_once(']').unwrap();
        let (curve, hash) = heading.split_once(',').unwrap_or((heading, "SHA-1"));
        let curves = backends(&named(curve));
        for record in records(body, name) {
            curves.iter().for_each(|curve| check(curve, hash.parse().unwrap(), &record));
            count += 1;
        }
    }
    count
}

/// The list under `name` in a JSON document.
pub(super) fn json_list(document: &str, name: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(document).unwrap()[name].as_array().unwrap().clone()
}

pub(super) fn json_text<'a>(object: &'a Value, name: &str) -> &'a str {
    object[name].as_str().unwrap_or_else(|| panic!("no {name} in {object}"))
}

/// A curve in JSON, read without the product.
pub(super) fn json_group(entry: &Value) -> Group {
    let [a, b, x, y, n, h] =
        ["a", "b", "gx", "gy", "n", "h"].map(|name| from_hex(json_text(entry, name)));
    let count = |name| entry["field"][name].as_u64().unwrap() as usize;
    let field = match serde_json::from_value::<Vec<usize>>(entry["field"]["poly"].clone()) {
        Ok(exponents) => textbook::Field::binary(&exponents),
        Err(_) if entry["field"]["basis"] == "normal" => {
            textbook::Field::normal(count("m"), count("T"))
        }
        Err(_) => textbook::Field::Prime(from_hex(json_text(&entry["field"], "p"))),
    };
    Group { curve: textbook::Curve { field, a, b }, g: textbook::Point::Affine(x, y), n, h }
}

/// One of the curves in `fixtures/curves.json`, sound or not.
pub(super) fn fixture(name: &str) -> Group {
    let lists =
        ["curves", "unsound"].map(|list| json_list(include_str!("fixtures/curves.json"), list));
    json_group(lists.iter().flatten().find(|entry| entry["name"] == name).unwrap())
}
