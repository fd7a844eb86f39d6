//! Works out from a file's content which things it holds. `docs/formats.md` lists the steps.

use alloc::vec;
use alloc::vec::Vec;

use super::container::is_structure;
use super::item::{Item, Items, Kind, first_damage, first_sound, is_damage, is_openssh};
use super::runs::{self, Run};
use super::{
    CIPHERTEXT_START, Encoding, Format, MAX_FILE_LEN, asn1, bare, json, jwk, pem, text, tidy,
};
use crate::error::Result;
use crate::{Curve, Error, PublicKey, SecretBytes};

pub(super) fn within_limit(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.len() <= MAX_FILE_LEN { Ok(bytes) } else { Err(Error::TooLarge) }
}

/// The curve and the kind that is wanted matter only to bare keys.
pub(super) fn items(bytes: &[u8], curve: Option<&Curve>, wanted: Kind) -> Result<Items> {
    Search { curve, wanted, is_nested: false }.in_file(within_limit(bytes)?)
}

#[derive(Clone, Copy)]
struct Search<'a> {
    curve: Option<&'a Curve>,
    wanted: Kind,
    /// Whether the file was itself spelled in hex or base64, which may happen once.
    is_nested: bool,
}

impl Search<'_> {
    fn in_file(self, bytes: &[u8]) -> Result<Items> {
        if text::starts_with(bytes, CIPHERTEXT_START) {
            return Err(Error::WrongKind {
                expected: self.wanted.in_words(),
                found: "a ciphertext",
            });
        }
        // This comes early because the layout of text is public, and a binary secret has none.
        if let Some(curve) = self.curve
            && bare::shape(curve, bytes).is_some()
            && !is_structure(bytes)
            && !text::is_text(bytes)
        {
            return Ok(vec![bare::classify(curve, bytes, Encoding::Binary, self.wanted)]);
        }
        if is_openssh(bytes) {
            return Ok(vec![Ok(Item::from_structure(bytes)?.encoded(Encoding::Binary))]);
        }
        if asn1::may_be_der(bytes) {
            return Ok(vec![Ok(Item::from_structure(bytes)?.encoded(Encoding::Der))]);
        }
        // A batch may have a key in plain hex on each line, and needs none of the mending below.
        if let Some(value) = text::from_hex(bytes) {
            let items = self.in_value(&value, Encoding::Hex);
            if items.iter().all(Result::is_ok) {
                return Ok(items);
            }
        }
        match (self.in_text(&tidy::to_ascii(bytes)), self.curve) {
            (Ok(None), Some(curve)) if !text::is_text(bytes) => {
                Ok(vec![bare::classify(curve, bytes, Encoding::Binary, self.wanted)])
            }
            (Ok(None), None) if !text::is_text(bytes) => Err(Error::malformed(
                "the file is neither text nor DER; a bare key in binary needs its curve",
            )),
            (items, _) => items?.ok_or_else(|| {
                Error::malformed("the file is not PEM, DER, JSON, base64 or hex, and holds none")
            }),
        }
    }

    fn in_text(self, ascii: &[u8]) -> Result<Option<Items>> {
        let unescaped = tidy::unescape(ascii);
        let blocks = pem::blocks(&unescaped)?;
        if !blocks.is_empty() {
            return Ok(Some(blocks.iter().map(Item::from_pem).collect()));
        }
        if text::trim(ascii, text::WHITESPACE).is_empty() {
            return Err(Error::malformed("the file is empty"));
        }
        if text::contains(ascii, b"PuTTY-User-Key-File") {
            return Err(Error::unsupported("a PuTTY key; puttygen can export it for OpenSSH"));
        }
        let [data, unescaped] = [ascii, &unescaped].map(tidy::without_comments);
        // JSON has escapes of its own, so it is first read with them.
        let unprefixed = tidy::without_margin(&unescaped);
        let attempts =
            [&data, &unescaped, &unprefixed].into_iter().filter_map(|text| in_json(text));
        if let Some(items) = first_sound(attempts) {
            return items.map(Some);
        }
        let items = self.in_digits(&tidy::without_remarks(&unescaped));
        let found = items.iter().flatten().flatten().next();
        if let Some(item) = self.with_plus_signs(&unescaped, found) {
            return Ok(Some(vec![item]));
        }
        match items {
            None if text::starts_with(text::trim(&data, text::WHITESPACE), b"{") => {
                json::find(&data).map(Some)
            }
            items => Ok(items),
        }
    }

    /// Base64 whose `+` signs a web form turned into spaces. `found` is what the text holds as it is.
    fn with_plus_signs(self, text: &[u8], found: Option<&Item>) -> Option<Result<Item>> {
        let base64 = Some(Encoding::Base64);
        if found.is_some_and(|item| item.format != Format::Bare || item.encoding != base64) {
            return None;
        }
        let (bytes, is_vouched_for) = text::with_plus_signs(text)?;
        if is_structure(&bytes) {
            return Some(Ok(Item::from_structure(&bytes).ok()?.encoded(Encoding::Base64)));
        }
        let curve = self.curve?;
        let is_secret = bare::shape(curve, &bytes)? == Kind::SecretKey;
        let is_point = !is_secret && PublicKey::from_sec1(curve, &bytes).is_ok();
        let has_y = is_point && bytes.len() > 2 * curve.domain().field_len();
        if has_y || (is_vouched_for && (is_secret || is_point)) {
            return Some(bare::classify(curve, &bytes, Encoding::Base64, self.wanted));
        }
        // Without its signs, a secret or a compressed point still has the width of a secret.
        let detail = "the base64 is one key without its spaces, and another if they were + signs";
        (found.is_some() && (is_secret || is_point))
            .then(|| Err(Error::Ambiguous { detail: detail.into() }))
    }

    /// The whole text as one value, else the values among its other words.
    fn in_digits(self, text: &[u8]) -> Option<Items> {
        let runs = runs::find(text);
        // Any sentence is base64, but only one that is laid out like it counts as such.
        let whole = text::from_digits(text).filter(|(bytes, encoding)| {
            *encoding == Encoding::Hex
                || is_structure(bytes)
                || matches!(&runs[..], [run] if run.is_alone())
        });
        let whole = whole.map(|(bytes, encoding)| (self.in_value(&bytes, encoding), encoding));
        if let Some((items, _)) = &whole
            && items.iter().any(|item| !item.as_ref().is_err_and(is_unexplained))
        {
            return whole.map(|(items, _)| items);
        }

        let mut items = Vec::from_iter(runs.iter().flat_map(|run| self.structures_in(run)));
        if !items.iter().flatten().any(|item| item.kind == self.wanted) {
            items.extend(runs.iter().flat_map(|run| self.bare_keys_in(run)));
        }
        match whole {
            // Part of a long number is no key, unless the number is really a list.
            Some((faults, Encoding::Hex)) if items.len() < 2 => Some(faults),
            Some((faults, _)) if !items.iter().any(Result::is_ok) => Some(faults),
            _ => (!items.is_empty()).then_some(items),
        }
    }

    fn in_value(self, bytes: &[u8], encoding: Encoding) -> Items {
        let described = self.self_described(bytes, encoding);
        match (described, self.curve) {
            (Some(items), _) if is_structure(bytes) || items.iter().any(Result::is_ok) => items,
            (_, Some(curve)) if bare::shape(curve, bytes).is_some() => {
                vec![bare::classify(curve, bytes, encoding, self.wanted)]
            }
            (Some(faults), _) => faults,
            (None, _) if asn1::may_be_der(bytes) && asn1::classify(bytes).is_ok() => {
                vec![asn1::classify(bytes).map(|item| item.encoded(encoding))]
            }
            (None, Some(curve)) => vec![bare::classify(curve, bytes, encoding, self.wanted)],
            (None, None) if self.wanted == Kind::Curve => {
                vec![Err(Error::malformed(format_args!("the {encoding} is not EC PARAMETERS")))]
            }
            (None, None) => vec![Err(Error::CurveRequired)],
        }
    }

    /// A structure, or a whole text file, as Kubernetes and CI services store one.
    fn self_described(self, bytes: &[u8], encoding: Encoding) -> Option<Items> {
        if is_structure(bytes) {
            return Some(vec![Item::from_structure(bytes).map(|item| item.encoded(encoding))]);
        }
        if self.is_nested || !text::is_text(bytes) {
            return None;
        }
        let items = Self { is_nested: true, ..self }.in_text(&tidy::to_ascii(bytes));
        items.unwrap_or_else(|error| Some(vec![Err(error)]))
    }

    fn structures_in(self, run: &Run) -> Items {
        let search = Self { curve: None, ..self };
        let read = |(bytes, encoding): (SecretBytes, _)| search.self_described(&bytes, encoding);
        let is_sound = |items: &Items| !items.iter().all(|i| i.as_ref().is_err_and(is_unexplained));
        let mut readings = Vec::from_iter(run.readings().into_iter().filter_map(read));
        let words = Vec::from_iter(run.words().filter_map(read).filter(is_sound));
        match readings.iter().position(is_sound) {
            Some(index) if words.len() < 2 => readings.swap_remove(index),
            _ if !words.is_empty() => words.concat(),
            // Any other fault more likely means that the run is no key at all.
            _ => {
                let faults = readings.into_iter().flatten();
                faults
                    .filter(|fault| matches!(fault, Err(Error::Truncated { .. })))
                    .take(1)
                    .collect()
            }
        }
    }

    /// A secret must be called one, or any hash in a log would be a key.
    fn bare_keys_in(self, run: &Run) -> Items {
        let may_be_secret = self.wanted == Kind::SecretKey && run.is_called_secret();
        let Some(curve) = self.curve else {
            let is_bare =
                |(bytes, _): &(SecretBytes, _)| !is_structure(bytes) && !text::is_text(bytes);
            let needs_curve = may_be_secret && run.readings().iter().all(is_bare);
            return Vec::from_iter(needs_curve.then_some(Err(Error::CurveRequired)));
        };
        let key = |(bytes, encoding): (SecretBytes, _), is_whole: bool| {
            let is_full = bytes.len() == curve.domain().order_len();
            let is_plausible = match bare::shape(curve, &bytes)? {
                Kind::SecretKey if encoding == Encoding::Hex => {
                    let has_all_digits = is_full && run.digit_count().is_multiple_of(2);
                    may_be_secret && is_whole && (has_all_digits || run.is_set_apart())
                }
                Kind::SecretKey => may_be_secret && is_full,
                _ if bytes.len() == 2 * curve.domain().field_len() => encoding == Encoding::Hex,
                _ => text::is_one_of(bytes[0], b"\x02\x03\x04\x06\x07"),
            };
            (is_plausible && !is_structure(&bytes))
                .then(|| bare::classify(curve, &bytes, encoding, self.wanted))
        };
        let mut readings = run.readings();
        // A word of hex at either end is part of the number.
        if let Some(hex) = readings.iter().position(|reading| reading.1 == Encoding::Hex) {
            readings = vec![readings.swap_remove(hex)];
        }
        match first_sound(readings.into_iter().filter_map(|reading| key(reading, true))) {
            Some(item) => vec![item],
            None => run.words().filter_map(|word| key(word, false)).collect(),
        }
    }
}

/// JSON is known by the names of its members, so that text around it does no harm.
fn in_json(text: &[u8]) -> Option<Result<Items>> {
    let start = text.iter().position(|&c| text::is_one_of(c, b"{"))?;
    // Python prints its dictionaries with single quotes.
    let has_quotes = text[start..].iter().any(|&c| text::is_one_of(c, b"\""));
    let text = text::replace(text, b'\'', if has_quotes { b'\'' } else { b'"' });
    let has = |names: &[&str]| names.iter().any(|name| text::contains(&text, name.as_bytes()));
    if has(&["\"kty\"", "\"crv\""]) {
        return Some(
            jwk::find(&text).and_then(|items| first_damage(&items).map_or(Ok(items), Err)),
        );
    }
    // Any program's settings may have a "secret", which is then read like other labelled digits.
    let is_key = has(&["\"secret\""]) && has(&["\"curve\""]);
    (is_key || has(&["\"public_point\"", "\"field\""])).then(|| json::find(&text))
}

/// Whether another reading of the same text might do better.
fn is_unexplained(error: &Error) -> bool {
    is_damage(error) || *error == Error::CurveRequired
}
