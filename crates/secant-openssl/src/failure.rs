//! What goes on OpenSSL's error stack.

use std::ffi::c_int;
use std::fmt::Display;

use secant::{Error, ParameterError, PointError};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// The codes of `<openssl/proverr.h>`, for which OpenSSL has texts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    BadParameter = 103,
    BufferTooSmall = 106,
    InvalidData = 115,
    InvalidDigest = 122,
    MissingKey = 128,
    NotSupported = 136,
    InvalidKey = 158,
    DigestLength = 166,
    InvalidCurve = 176,
    NoCurve = 177,
    CurveMismatch = 203,
    /// `ERR_R_INTERNAL_ERROR`.
    Internal = 259 | 3 << 18,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    reason: Reason,
    text: String,
    is_stricter_than_openssl: bool,
}

impl Reason {
    pub(crate) fn because(self, text: impl Display) -> Failure {
        Failure { reason: self, text: text.to_string(), is_stricter_than_openssl: false }
    }
}

impl Failure {
    pub(crate) fn code(&self) -> c_int {
        self.reason as c_int
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Whether OpenSSL's own code may import the key that failed so.
    pub(crate) fn is_stricter_than_openssl(&self) -> bool {
        self.is_stricter_than_openssl
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let reason = match error {
            Error::InvalidPoint(_) | Error::ScalarOutOfRange | Error::KeyMismatch => {
                Reason::InvalidKey
            }
            Error::InvalidParameters(_) | Error::UnknownCurve { .. } => Reason::InvalidCurve,
            Error::CurveMismatch { .. } => Reason::CurveMismatch,
            Error::DigestLength { .. } => Reason::DigestLength,
            Error::ZeroDigest => Reason::InvalidDigest,
            Error::Unsupported { .. } => Reason::NotSupported,
            Error::Random | Error::OutOfMemory => Reason::Internal,
            _ => Reason::InvalidData,
        };
        let is_stricter_than_openssl = match error {
            Error::InvalidPoint(check) => {
                matches!(check, PointError::NotInSubgroup | PointError::Infinity)
            }
            Error::InvalidParameters(ParameterError::FieldTooLarge) => false,
            Error::InvalidParameters(_) | Error::ScalarOutOfRange | Error::KeyMismatch => true,
            _ => false,
        };
        let text = match error {
            Error::KeyMismatch => "the public key does not belong to the private key".into(),
            _ => error.to_string(),
        };
        Self { reason, text, is_stricter_than_openssl }
    }
}

/// Fails unless the caller's buffer has room for `needed` bytes of `what`.
pub(crate) fn require_room(what: &str, needed: usize, room: usize) -> Result {
    if room < needed {
        let text = format!("{what} needs {needed} bytes, but its buffer has {room}");
        return Err(Reason::BufferTooSmall.because(text));
    }
    Ok(())
}
