//! Everything that can go wrong. No error holds a secret.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use secant_arith::IS_BARE_METAL;

pub(crate) type Result<T, E = Error> = core::result::Result<T, E>;

/// Why an operation failed. The variants are stable; the wording of the messages is not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The signature is well formed, and wrong. Nothing else is reported this way.
    #[error("the signature is not valid")]
    InvalidSignature,

    /// The ciphertext does not open. Every fault in its bytes gives this one error, so that an
    /// attacker cannot tell them apart.
    #[error("the ciphertext is not valid: it is damaged, or for another key, scheme or label")]
    InvalidCiphertext,

    /// A certificate or a revocation list is out of date, or its issuer may not have issued it.
    #[error("the certificate is not valid: {detail}")]
    #[non_exhaustive]
    InvalidCertificate {
        /// Which check failed.
        detail: String,
    },

    /// An encryption scheme is unknown, or does not take the options or the key given.
    #[error("bad encryption scheme: {detail}")]
    #[non_exhaustive]
    Scheme {
        /// What is wrong.
        detail: String,
    },

    /// A point is not one of the curve's group.
    #[error(transparent)]
    InvalidPoint(#[from] PointError),

    /// Curve parameters failed a check.
    #[error("unsound curve parameters: {0}")]
    InvalidParameters(#[from] ParameterError),

    /// A scalar is not below the order, or is zero where it may not be.
    #[error("the scalar is out of range: it must be between 1 and n - 1, for the curve's order n")]
    ScalarOutOfRange,

    /// The public key stored beside a secret key is not its own.
    #[error("the public key in the file does not belong to the secret key beside it")]
    KeyMismatch,

    /// Two things that must share a curve do not.
    #[error("the curves differ: expected {expected}, found {found}")]
    #[non_exhaustive]
    CurveMismatch {
        /// The curve of the caller's own key or options, in words.
        expected: String,
        /// The other curve, in words.
        found: String,
    },

    /// No curve has this name or OID.
    #[error("unknown curve {name:?}{}", did_you_mean(*.suggestion))]
    #[non_exhaustive]
    UnknownCurve {
        /// What was asked for, or `…` if that looks like a key.
        name: String,
        /// The nearest name, if one is near.
        suggestion: Option<&'static str>,
    },

    /// A public key is on an unnamed curve, and [`LoadOptions`](crate::LoadOptions) did not allow
    /// that.
    #[error("the key is on an unnamed curve, whose author could know its secret")]
    UnnamedCurve,

    /// The input does not say which curve it is on, and none was given.
    #[error("the key does not name its curve")]
    CurveRequired,

    /// A point is not on the curve that it should be on, and is on a named one.
    #[error("the point is not on the curve {expected}, but it is on {found}")]
    #[non_exhaustive]
    PointOnOtherCurve {
        /// The curve of the file or of the caller's options, in words.
        expected: String,
        /// The name of the curve that it is on.
        found: String,
    },

    /// The key is for RSA, Ed25519 or another algorithm that Secant does not have.
    #[error("this is {found}, not an elliptic-curve key for ECDSA or ECDH")]
    #[non_exhaustive]
    OtherAlgorithm {
        /// What it is, in words.
        found: String,
    },

    /// The key is encrypted, and [`LoadOptions`](crate::LoadOptions) has no passphrase.
    #[error("the key is encrypted, and its passphrase is missing")]
    PassphraseRequired,

    /// The key does not decrypt. The formats cannot tell this from damage to the encrypted bytes.
    #[error("wrong passphrase, or the encrypted key is damaged")]
    WrongPassphrase,

    /// The input holds more than one thing of the kind asked for.
    #[error("{detail}")]
    #[non_exhaustive]
    Ambiguous {
        /// What they are.
        detail: String,
    },

    /// No key in the input has the id that was asked for, or the input marks the key as revoked.
    #[error("{detail}")]
    #[non_exhaustive]
    NoSuchKey {
        /// Which of the two, and what is there.
        detail: String,
    },

    /// No hash, format, encoding or point format has this name.
    #[error("unknown {kind} {name:?}; the choices are {choices}")]
    #[non_exhaustive]
    UnknownName {
        /// Which of those it should be, in words.
        kind: &'static str,
        /// What was asked for.
        name: String,
        /// The names that there are, in words.
        choices: String,
    },

    /// A digest has a length that its use does not allow.
    #[error("the digest has {found} bytes, but must have {}", range(*.least, *.most))]
    #[non_exhaustive]
    DigestLength {
        /// Its length.
        found: usize,
        /// The least allowed.
        least: usize,
        /// The most allowed.
        most: usize,
    },

    /// A digest is zero modulo the order.
    #[error("the digest is zero modulo the curve's order, so anyone could forge its signature")]
    ZeroDigest,

    /// The input is sound, but is not the kind of thing asked for.
    #[error("expected {expected}, found {found}")]
    #[non_exhaustive]
    WrongKind {
        /// What was asked for, in words.
        expected: &'static str,
        /// What is there, in words.
        found: &'static str,
    },

    /// The input ends early.
    #[error("the input is truncated: {detail}")]
    #[non_exhaustive]
    Truncated {
        /// What is missing.
        detail: String,
    },

    /// The input breaks the rules of its format.
    #[error("malformed input: {detail}")]
    #[non_exhaustive]
    Malformed {
        /// Which rule.
        detail: String,
    },

    /// The input or the request is outside what Secant does.
    #[error("unsupported: {detail}")]
    #[non_exhaustive]
    Unsupported {
        /// What it is.
        detail: String,
    },

    /// A key or curve file is longer than [`MAX_FILE_LEN`](crate::MAX_FILE_LEN), or a bundle of
    /// certificates longer than [`MAX_BUNDLE_LEN`](crate::MAX_BUNDLE_LEN).
    #[error(
        "the file is larger than 1 MiB, the limit for keys and curves (8 MiB for certificates)"
    )]
    TooLarge,

    /// The random source failed, or kept giving values that no working one would.
    #[error("the random source failed")]
    Random,

    /// Writing this curve or key would show the base point given to
    /// [`Curve::with_generator`](crate::Curve::with_generator).
    #[error(
        "the curve's base point is secret; write a bare key, or make the curve public with \
         publish_generator"
    )]
    SecretGenerator,

    /// There is no room for a result, or for a copy of an input.
    #[error("out of memory")]
    OutOfMemory,

    /// The buffer given to a call that starts with `write_` is too short. Nothing was written.
    #[error("the result has {needed} bytes, but the buffer {found}")]
    #[non_exhaustive]
    ShortBuffer {
        /// The length of the result.
        needed: usize,
        /// The length of the buffer.
        found: usize,
    },
}

impl Error {
    /// The variant as a word that never changes, such as `unknown-curve`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidSignature => "invalid-signature",
            Self::InvalidCiphertext => "invalid-ciphertext",
            Self::InvalidCertificate { .. } => "invalid-certificate",
            Self::Scheme { .. } => "scheme",
            Self::InvalidPoint(_) => "invalid-point",
            Self::InvalidParameters(_) => "invalid-parameters",
            Self::ScalarOutOfRange => "scalar-out-of-range",
            Self::KeyMismatch => "key-mismatch",
            Self::CurveMismatch { .. } => "curve-mismatch",
            Self::UnknownCurve { .. } => "unknown-curve",
            Self::UnnamedCurve => "unnamed-curve",
            Self::CurveRequired => "curve-required",
            Self::PointOnOtherCurve { .. } => "point-on-other-curve",
            Self::OtherAlgorithm { .. } => "other-algorithm",
            Self::PassphraseRequired => "passphrase-required",
            Self::WrongPassphrase => "wrong-passphrase",
            Self::Ambiguous { .. } => "ambiguous",
            Self::NoSuchKey { .. } => "no-such-key",
            Self::UnknownName { .. } => "unknown-name",
            Self::DigestLength { .. } => "digest-length",
            Self::ZeroDigest => "zero-digest",
            Self::WrongKind { .. } => "wrong-kind",
            Self::Truncated { .. } => "truncated",
            Self::Malformed { .. } => "malformed",
            Self::Unsupported { .. } => "unsupported",
            Self::TooLarge => "too-large",
            Self::Random => "random",
            Self::SecretGenerator => "secret-generator",
            Self::OutOfMemory => "out-of-memory",
            Self::ShortBuffer { .. } => "short-buffer",
        }
    }

    /// The same for the [`PointError`] or [`ParameterError`] inside, such as `not-on-curve`.
    pub fn failed_check(&self) -> Option<&'static str> {
        match self {
            Self::InvalidPoint(check) => Some(check.code()),
            Self::InvalidParameters(check) => Some(check.code()),
            _ => None,
        }
    }

    pub(crate) fn truncated(detail: impl Display) -> Self {
        Self::Truncated { detail: detail.to_string() }
    }

    pub(crate) fn malformed(detail: impl Display) -> Self {
        Self::Malformed { detail: detail.to_string() }
    }

    /// `what` has the wrong length for a curve. On bare metal the words are fewer, as formatting
    /// them would take 3 KiB of flash.
    #[cold]
    pub(crate) fn length(what: &str, curve: &impl Display, expected: usize, found: usize) -> Self {
        let detail = if IS_BARE_METAL {
            String::from(what) + " has the wrong length for its curve"
        } else {
            format!("{what} on {curve} has {expected} bytes, not {found}")
        };
        Self::Malformed { detail }
    }

    pub(crate) fn other_algorithm(found: impl Display) -> Self {
        Self::OtherAlgorithm { found: found.to_string() }
    }

    pub(crate) fn unsupported(detail: impl Display) -> Self {
        Self::Unsupported { detail: detail.to_string() }
    }
}

/// Translates a DER error met in `what`. The crate's own words are those of ASN.1.
pub(crate) fn der_error(what: &'static str) -> impl Fn(der::Error) -> Error + Copy {
    move |error| match error.kind() {
        der::ErrorKind::Incomplete { .. } => Error::truncated(format!("{what} ends early")),
        _ => Error::malformed(format!("{what} is damaged")),
    }
}

/// The start of a piece of input, short enough for a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(48).collect()
}

fn did_you_mean(suggestion: Option<&str>) -> String {
    suggestion.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
}

fn range(least: usize, most: usize) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// Why a point was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointError {
    /// The encoding has the wrong length for its first byte and curve.
    #[error("the point has {found} bytes, but on this curve it must have {expected}")]
    #[non_exhaustive]
    Length {
        /// The right length.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// The first byte is not one of SEC 1's.
    #[error("the point does not start with 02, 03, 04, 06 or 07")]
    Prefix,
    /// A coordinate is p or more, or has degree m or more.
    #[error("a coordinate of the point is outside the field")]
    OutsideField,
    /// The coordinates do not satisfy the equation, or no point has this x.
    #[error("the point is not on the curve")]
    NotOnCurve,
    /// The point's order is not n.
    #[error("the point is on the curve, but outside the subgroup of the base point")]
    NotInSubgroup,
    /// The first byte of a hybrid encoding contradicts its y.
    #[error("the first byte of the hybrid point contradicts its y coordinate")]
    HybridParity,
    /// The point at infinity cannot be a key or a base point, and has no coordinates.
    #[error("the point is the point at infinity")]
    Infinity,
}

impl PointError {
    fn code(self) -> &'static str {
        match self {
            Self::Length { .. } => "length",
            Self::Prefix => "prefix",
            Self::OutsideField => "outside-field",
            Self::NotOnCurve => "not-on-curve",
            Self::NotInSubgroup => "not-in-subgroup",
            Self::HybridParity => "hybrid-parity",
            Self::Infinity => "infinity",
        }
    }
}

/// Which check curve parameters failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    /// The builder was not given this parameter.
    #[error("{0} must be given")]
    Missing(&'static str),
    /// The field has more than 1024 bits.
    #[error("the field is larger than 1024 bits, the limit")]
    FieldTooLarge,
    /// p is not a prime above 3.
    #[error("the modulus p is not a prime above 3")]
    ModulusNotPrime,
    /// The exponents repeat, or give a degree below 2.
    #[error("the polynomial must have distinct exponents and a degree of 2 or more")]
    PolynomialMalformed,
    /// The polynomial has a factor.
    #[error("the field polynomial is reducible")]
    PolynomialReducible,
    /// GF(2^m) has no Gaussian normal basis of the type asked for, or none at all.
    #[error(
        "the field has no such Gaussian normal basis: type T needs a prime Tm + 1, modulo which \
         2^T has order m, and no type fits if 8 divides m"
    )]
    NoNormalBasis,
    /// The type of a normal basis is above 256.
    #[error("the type of the normal basis is above 256, the limit")]
    NormalBasisTypeTooLarge,
    /// a or b is not an element of the field.
    #[error("a coefficient, a or b, is outside the field")]
    CoefficientOutsideField,
    /// The discriminant is zero.
    #[error("the curve is singular")]
    Singular,
    /// n has fewer than 80 bits.
    #[error("the order n has fewer than 80 bits")]
    OrderTooSmall,
    /// n is more than any curve over this field has points.
    #[error("the order n is larger than Hasse's bound allows")]
    OrderTooLarge,
    /// n has a factor.
    #[error("the order n is not prime")]
    OrderNotPrime,
    /// One of the two Oakley groups of RFC 2409.
    #[error("this is an Oakley group, whose order is even and so not prime")]
    OakleyGroup,
    /// n ≤ 4√q, so it does not determine the cofactor.
    #[error("the order n is not above 4 times the square root of the field's size")]
    OrderBelowFourRootQ,
    /// n = p, where discrete logarithms are easy.
    #[error("the curve is anomalous: its order n equals p")]
    Anomalous,
    /// The base point is not a finite point of the curve.
    #[error("bad base point: {0}")]
    Generator(PointError),
    /// n·G is not the point at infinity.
    #[error("the base point does not have order n")]
    GeneratorOrder,
    /// The cofactor is not the one that Hasse's bound implies.
    #[error("the cofactor is not the one that Hasse's bound implies")]
    Cofactor,
    /// The embedding degree, given here, is 100 or less: a pairing makes logarithms easier.
    #[error("the embedding degree is {0}, but must exceed 100")]
    EmbeddingDegree(u32),
}

impl ParameterError {
    fn code(self) -> &'static str {
        match self {
            Self::Missing(_) => "missing",
            Self::FieldTooLarge => "field-too-large",
            Self::ModulusNotPrime => "modulus-not-prime",
            Self::PolynomialMalformed => "polynomial-malformed",
            Self::PolynomialReducible => "polynomial-reducible",
            Self::NoNormalBasis => "no-normal-basis",
            Self::NormalBasisTypeTooLarge => "normal-basis-type-too-large",
            Self::CoefficientOutsideField => "coefficient-outside-field",
            Self::Singular => "singular",
            Self::OrderTooSmall => "order-too-small",
            Self::OrderTooLarge => "order-too-large",
            Self::OrderNotPrime => "order-not-prime",
            Self::OakleyGroup => "oakley-group",
            Self::OrderBelowFourRootQ => "order-below-four-root-q",
            Self::Anomalous => "anomalous",
            Self::Generator(_) => "generator",
            Self::GeneratorOrder => "generator-order",
            Self::Cofactor => "cofactor",
            Self::EmbeddingDegree(_) => "embedding-degree",
        }
    }
}
