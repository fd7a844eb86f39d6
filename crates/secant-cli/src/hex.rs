//! Public bytes in hex, as options, digests and batches give them.

use std::ffi::OsString;
use std::ops::Deref;
use std::str::FromStr;

use crate::input::BYTE_ORDER_MARK;

/// The bytes that a digest stands for: text that is valid hex is hex.
pub(crate) fn binary_or_hex(bytes: &[u8]) -> Vec<u8> {
    from_hex(bytes).unwrap_or_else(|| bytes.to_vec())
}

/// Unlike a key, these bytes are no number: they may be none, and an odd digit is a mistake.
pub(crate) fn from_hex(text: &[u8]) -> Option<Vec<u8>> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii();
    let text = text.strip_prefix(b"0x").or(text.strip_prefix(b"0X")).unwrap_or(text);
    let digits = text.iter().copied().filter(|&c| !c.is_ascii_whitespace() && c != b':');
    base16ct::mixed::decode_vec(Vec::from_iter(digits)).ok()
}

/// Public bytes, given in hex on the command line.
#[derive(Clone)]
pub(crate) struct Hex(Vec<u8>);

impl FromStr for Hex {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text.as_bytes()).map(Self).ok_or("it is not bytes in hex")
    }
}

impl Deref for Hex {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// The bytes of an option that has a twin in hex. They are empty if neither is given.
pub(crate) fn text_or_hex<'a>(text: &'a Option<OsString>, hex: &'a Option<Hex>) -> &'a [u8] {
    text.as_ref().map(|text| text.as_encoded_bytes()).or(hex.as_deref()).unwrap_or_default()
}
