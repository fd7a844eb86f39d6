//! Error codes. A code's number never changes.

use core::fmt::Display;

use secant::Error;

/// SECANT_OK or an error. Later versions may add errors.
pub type Status = i32;

/// Done, or valid.
pub const SECANT_OK: Status = 0;
/// The signature is well formed, and wrong. Nothing else is reported this way.
pub const SECANT_ERROR_INVALID_SIGNATURE: Status = 1;
/// The ciphertext is damaged, or for another key, scheme or label.
pub const SECANT_ERROR_INVALID_CIPHERTEXT: Status = 2;
/// An encryption scheme is unknown, or does not take the options or the key.
pub const SECANT_ERROR_SCHEME: Status = 3;
/// A point is not one of the curve's group.
pub const SECANT_ERROR_INVALID_POINT: Status = 4;
/// Curve parameters failed a check.
pub const SECANT_ERROR_INVALID_PARAMETERS: Status = 5;
/// A scalar is not below the order, or is zero where it may not be.
pub const SECANT_ERROR_SCALAR_OUT_OF_RANGE: Status = 6;
/// The public key stored beside a secret key is not its own.
pub const SECANT_ERROR_KEY_MISMATCH: Status = 7;
/// Two things that must share a curve do not.
pub const SECANT_ERROR_CURVE_MISMATCH: Status = 8;
/// No curve has this name or OID.
pub const SECANT_ERROR_UNKNOWN_CURVE: Status = 9;
/// A public key is on an unnamed curve, and the options do not allow that.
pub const SECANT_ERROR_UNNAMED_CURVE: Status = 10;
/// The key does not name its curve, and the options give none.
pub const SECANT_ERROR_CURVE_REQUIRED: Status = 11;
/// A point is not on the curve that it should be on, but on a named one.
pub const SECANT_ERROR_POINT_ON_OTHER_CURVE: Status = 12;
/// The key is for RSA, Ed25519 or another algorithm.
pub const SECANT_ERROR_OTHER_ALGORITHM: Status = 13;
/// The key is encrypted, and the options have no passphrase.
pub const SECANT_ERROR_PASSPHRASE_REQUIRED: Status = 14;
/// The passphrase is wrong, or the encrypted key is damaged.
pub const SECANT_ERROR_WRONG_PASSPHRASE: Status = 15;
/// The input holds more than one thing of the kind asked for.
pub const SECANT_ERROR_AMBIGUOUS: Status = 16;
/// No hash or other choice has this name.
pub const SECANT_ERROR_UNKNOWN_NAME: Status = 17;
/// A digest has a length that its use does not allow.
pub const SECANT_ERROR_DIGEST_LENGTH: Status = 18;
/// A digest is zero modulo the order.
pub const SECANT_ERROR_ZERO_DIGEST: Status = 19;
/// The input is sound, but is not the kind of thing asked for.
pub const SECANT_ERROR_WRONG_KIND: Status = 20;
/// The input ends early.
pub const SECANT_ERROR_TRUNCATED: Status = 21;
/// The input breaks the rules of its format.
pub const SECANT_ERROR_MALFORMED: Status = 22;
/// The input or the request is outside what Secant does.
pub const SECANT_ERROR_UNSUPPORTED: Status = 23;
/// A key or curve file is longer than 1 MiB, or a bundle of certificates longer than 8 MiB.
pub const SECANT_ERROR_TOO_LARGE: Status = 24;
/// The random source failed.
pub const SECANT_ERROR_RANDOM: Status = 25;
/// Writing the curve or key would show a secret base point. See secant_curve_publish_generator().
pub const SECANT_ERROR_SECRET_GENERATOR: Status = 26;
/// There is no room for a result, or for a copy of an input.
pub const SECANT_ERROR_OUT_OF_MEMORY: Status = 27;
/// A certificate is out of date, or its issuer is missing or may not have issued it.
pub const SECANT_ERROR_INVALID_CERTIFICATE: Status = 28;
/// No key in the file has the id that was asked for, or the file marks the key as revoked.
pub const SECANT_ERROR_NO_SUCH_KEY: Status = 29;
/// A pointer that must not be NULL is.
pub const SECANT_ERROR_NULL_POINTER: Status = 100;
/// The result does not fit. The buffer's `len` says what it needs.
pub const SECANT_ERROR_SHORT_BUFFER: Status = 101;
/// An unknown constant, an impossible length or index, or a string that is not UTF-8.
pub const SECANT_ERROR_INVALID_ARGUMENT: Status = 102;
/// A stream's reader failed.
pub const SECANT_ERROR_READ: Status = 103;
/// A stream's writer failed.
pub const SECANT_ERROR_WRITE: Status = 104;
/// A bug in Secant.
pub const SECANT_ERROR_INTERNAL: Status = 105;

pub(crate) type Result<T, E = Failure> = core::result::Result<T, E>;

/// On bare metal it has no words, which would take flash.
#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    #[cfg(not(target_os = "none"))]
    pub(crate) message: String,
    #[cfg(not(target_os = "none"))]
    pub(crate) failed_check: Option<&'static str>,
}

impl Failure {
    #[cfg(not(target_os = "none"))]
    fn of_check(status: Status, message: impl Display, failed_check: Option<&'static str>) -> Self {
        Self { status, message: message.to_string(), failed_check }
    }

    #[cfg(target_os = "none")]
    fn of_check(status: Status, _: impl Display, _: Option<&'static str>) -> Self {
        Self { status }
    }

    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self::of_check(status, message, None)
    }

    pub(crate) fn null(what: impl Display) -> Self {
        Self::new(SECANT_ERROR_NULL_POINTER, format_args!("{what} is NULL"))
    }

    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(SECANT_ERROR_INVALID_ARGUMENT, message)
    }

    pub(crate) fn wrong_kind(message: &str) -> Self {
        Self::new(SECANT_ERROR_WRONG_KIND, message)
    }

    /// Keeps the words as this thread's latest error.
    pub(crate) fn report(self) -> Status {
        #[cfg(not(target_os = "none"))]
        crate::message::keep(&self.message, self.failed_check);
        self.status
    }
}

// With this lint a new variant cannot go without a code.
#[warn(clippy::wildcard_enum_match_arm)]
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InvalidSignature => SECANT_ERROR_INVALID_SIGNATURE,
            Error::InvalidCiphertext => SECANT_ERROR_INVALID_CIPHERTEXT,
            Error::InvalidCertificate { .. } => SECANT_ERROR_INVALID_CERTIFICATE,
            Error::Scheme { .. } => SECANT_ERROR_SCHEME,
            Error::InvalidPoint(_) => SECANT_ERROR_INVALID_POINT,
            Error::InvalidParameters(_) => SECANT_ERROR_INVALID_PARAMETERS,
            Error::ScalarOutOfRange => SECANT_ERROR_SCALAR_OUT_OF_RANGE,
            Error::KeyMismatch => SECANT_ERROR_KEY_MISMATCH,
            Error::CurveMismatch { .. } => SECANT_ERROR_CURVE_MISMATCH,
            Error::UnknownCurve { .. } => SECANT_ERROR_UNKNOWN_CURVE,
            Error::UnnamedCurve => SECANT_ERROR_UNNAMED_CURVE,
            Error::CurveRequired => SECANT_ERROR_CURVE_REQUIRED,
            Error::PointOnOtherCurve { .. } => SECANT_ERROR_POINT_ON_OTHER_CURVE,
            Error::OtherAlgorithm { .. } => SECANT_ERROR_OTHER_ALGORITHM,
            Error::PassphraseRequired => SECANT_ERROR_PASSPHRASE_REQUIRED,
            Error::WrongPassphrase => SECANT_ERROR_WRONG_PASSPHRASE,
            Error::Ambiguous { .. } => SECANT_ERROR_AMBIGUOUS,
            Error::NoSuchKey { .. } => SECANT_ERROR_NO_SUCH_KEY,
            Error::UnknownName { .. } => SECANT_ERROR_UNKNOWN_NAME,
            Error::DigestLength { .. } => SECANT_ERROR_DIGEST_LENGTH,
            Error::ZeroDigest => SECANT_ERROR_ZERO_DIGEST,
            Error::WrongKind { .. } => SECANT_ERROR_WRONG_KIND,
            Error::Truncated { .. } => SECANT_ERROR_TRUNCATED,
            Error::Malformed { .. } => SECANT_ERROR_MALFORMED,
            Error::Unsupported { .. } => SECANT_ERROR_UNSUPPORTED,
            Error::TooLarge => SECANT_ERROR_TOO_LARGE,
            Error::Random => SECANT_ERROR_RANDOM,
            Error::SecretGenerator => SECANT_ERROR_SECRET_GENERATOR,
            Error::OutOfMemory => SECANT_ERROR_OUT_OF_MEMORY,
            Error::ShortBuffer { .. } => SECANT_ERROR_SHORT_BUFFER,
            _ => SECANT_ERROR_INTERNAL,
        };
        Self::of_check(status, &error, error.failed_check())
    }
}
