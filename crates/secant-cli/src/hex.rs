//! Public bytes in hex, as options give them.

use std::ffi::OsString;
use std::ops::Deref;
use std::str::FromStr;

use secant::text;

/// Public bytes, given in hex on the command line.
#[derive(Clone)]
pub(crate) struct Hex(Vec<u8>);

impl FromStr for Hex {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::from_hex(text.as_bytes())
            .map(|bytes| Self(bytes.to_vec()))
            .ok_or("it is not bytes in hex")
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
