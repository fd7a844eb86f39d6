//! The library's names as the values of options, so that help and completions list them.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use secant::{Encoding, Format, PointFormat};

pub(crate) fn encodings() -> impl TypedValueParser<Value = Encoding> {
    let names = Encoding::ALL.iter().copied().map(Encoding::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub(crate) fn point_formats() -> impl TypedValueParser<Value = PointFormat> {
    let names = PointFormat::ALL.iter().copied().map(PointFormat::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// These formats, and those that hold either kind of key.
pub(crate) fn key_formats(own: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(key_format_names(own)).try_map(|name| format(&name))
}

pub(crate) fn key_format_names(own: &[Format]) -> impl Iterator<Item = PossibleValue> {
    let formats = own.iter().chain(&[Format::OpenSsh, Format::Jwk, Format::Json, Format::Bare]);
    formats.map(|&format| {
        PossibleValue::new(format.name()).aliases((format == Format::Bare).then_some(HEX))
    })
}

/// A bare key is in hex by default, and people ask for it by that name.
const HEX: &str = "hex";

pub(crate) fn format(name: &str) -> Result<Format, secant::Error> {
    if name == HEX { Ok(Format::Bare) } else { name.parse() }
}
