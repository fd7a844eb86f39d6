//! The values of OpenSSL's parameters, apart from their layout in C.

use std::ffi::CStr;

use secant::{PointFormat, SecretBytes};

/// The type that a parameter is declared with.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Int,
    Unsigned,
    Size,
    Number,
    Text,
    TextPointer,
    Octets,
    OctetsPointer,
}

/// The parameters that a call takes or gives.
pub(crate) type Declared = [(&'static CStr, Kind)];

/// An answer to OpenSSL.
pub(crate) enum Value<'a> {
    Int(i32),
    Size(usize),
    /// Public and big-endian. It loses its leading zeros.
    Number(Vec<u8>),
    /// Big-endian. It keeps its width, so that its length tells nothing.
    Secret(SecretBytes),
    Text(&'a str),
    StaticText(&'static CStr),
    Octets(Vec<u8>),
    /// Bytes of the object that was asked, which the caller may point to.
    Lent(&'a [u8]),
}

/// A parameter that is handed to OpenSSL. `OSSL_PARAM_dup` copies the value but only points to the
/// name, which must therefore outlast the call.
pub(crate) type Named<'a> = (&'static CStr, Value<'a>);

impl Value<'_> {
    pub(crate) fn flag(is_set: bool) -> Self {
        Self::Int(is_set.into())
    }

    /// A number of bits or bytes, in the `int` that OpenSSL keeps it in.
    pub(crate) fn count(count: usize) -> Self {
        Self::Int(count.try_into().unwrap_or(i32::MAX))
    }
}

/// A setting that is one of a few words.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn value(self) -> Option<Value<'static>> {
        Self::WORDS.iter().find(|(_, choice)| *choice == self).map(|(word, _)| Value::Text(word))
    }
}

impl Choice for PointFormat {
    const WORDS: &[(&str, Self)] = &[
        ("uncompressed", Self::Uncompressed),
        ("compressed", Self::Compressed),
        ("hybrid", Self::Hybrid),
    ];
}

/// A public big-endian number without its leading zeros. Zero is one byte.
pub(crate) fn shortest_vartime(number: &[u8]) -> &[u8] {
    number.iter().position(|&byte| byte != 0).map_or(&[0], |start| &number[start..])
}
