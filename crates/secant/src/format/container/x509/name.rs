//! Distinguished names in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::format::ber::Value;
use crate::format::certificate::{Name, escape};

const ATTRIBUTES: [(&str, &str); 8] = [
    ("2.5.4.3", "CN"),
    ("2.5.4.5", "serialNumber"),
    ("2.5.4.6", "C"),
    ("2.5.4.7", "L"),
    ("2.5.4.8", "ST"),
    ("2.5.4.10", "O"),
    ("2.5.4.11", "OU"),
    ("1.2.840.113549.1.9.1", "emailAddress"),
];

const BMP_STRING: u32 = 0x1e;
/// UTF-8, numeric, printable, Teletex, IA5 and visible strings.
const BYTE_STRINGS: [u32; 6] = [0x0c, 0x12, 0x13, 0x14, 0x16, 0x1a];

/// `C=DE, CN=Example+serialNumber=7`. What is no text is `#` and its hex, as in RFC 4514.
pub(super) fn read(name: Value) -> Name {
    let part = |set: Value| Some(joined(set.fields().ok()?, attribute, "+"));
    Name::new(name.fields().map_or_else(|_| in_hex(name), |sets| joined(sets, part, ", ")))
}

fn joined(values: Vec<Value>, words: fn(Value) -> Option<String>, gap: &str) -> String {
    Vec::from_iter(values.into_iter().map(|value| words(value).unwrap_or_else(|| in_hex(value))))
        .join(gap)
}

fn in_hex(value: Value) -> String {
    format!("#{:x}", base16ct::HexDisplay(value.whole))
}

fn attribute(pair: Value) -> Option<String> {
    let [kind, value] = pair.fields().ok()?[..] else { return None };
    let kind = kind.oid().ok()?;
    let kind = ATTRIBUTES.iter().find(|row| row.0 == kind).map_or(&*kind, |row| row.1);
    let text = match (value.tag, str::from_utf8(value.content)) {
        (BMP_STRING, _) => escape(&bmp_text(value.content)),
        (tag, _) if !BYTE_STRINGS.contains(&tag) => in_hex(value),
        (_, Ok(text)) => escape(text),
        // In practice a Teletex string is Latin-1.
        _ => escape(&String::from_iter(value.content.iter().map(|&c| char::from(c)))),
    };
    Some(format!("{kind}={text}"))
}

pub(in crate::format) fn bmp_text(bytes: &[u8]) -> String {
    let units = bytes.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
    String::from_utf16_lossy(&Vec::from_iter(units))
}
