//! The constants that stand for Rust's enums. A constant's number never changes.
//!
//! They are plain integers, because C can put any number in an enum.

use secant::{Encoding, Format, Hash, PointFormat, Warning};

use crate::status::{Failure, Result, SECANT_ERROR_INTERNAL};

/// A hash function: SECANT_HASH_*.
pub type HashCode = u32;

/// SHA-1. It has known collisions: use it only where a device demands it.
pub const SECANT_HASH_SHA1: HashCode = 1;
/// SHA-224.
pub const SECANT_HASH_SHA224: HashCode = 2;
/// SHA-256.
pub const SECANT_HASH_SHA256: HashCode = 3;
/// SHA-384.
pub const SECANT_HASH_SHA384: HashCode = 4;
/// SHA-512.
pub const SECANT_HASH_SHA512: HashCode = 5;
/// SHA-512/224.
pub const SECANT_HASH_SHA512_224: HashCode = 6;
/// SHA-512/256.
pub const SECANT_HASH_SHA512_256: HashCode = 7;
/// SHA3-224.
pub const SECANT_HASH_SHA3_224: HashCode = 8;
/// SHA3-256.
pub const SECANT_HASH_SHA3_256: HashCode = 9;
/// SHA3-384.
pub const SECANT_HASH_SHA3_384: HashCode = 10;
/// SHA3-512.
pub const SECANT_HASH_SHA3_512: HashCode = 11;

pub(crate) static HASHES: Codes<Hash> = Codes {
    kind: "hash",
    pairs: &[
        (SECANT_HASH_SHA1, Hash::Sha1),
        (SECANT_HASH_SHA224, Hash::Sha224),
        (SECANT_HASH_SHA256, Hash::Sha256),
        (SECANT_HASH_SHA384, Hash::Sha384),
        (SECANT_HASH_SHA512, Hash::Sha512),
        (SECANT_HASH_SHA512_224, Hash::Sha512_224),
        (SECANT_HASH_SHA512_256, Hash::Sha512_256),
        (SECANT_HASH_SHA3_224, Hash::Sha3_224),
        (SECANT_HASH_SHA3_256, Hash::Sha3_256),
        (SECANT_HASH_SHA3_384, Hash::Sha3_384),
        (SECANT_HASH_SHA3_512, Hash::Sha3_512),
    ],
};

/// How a point is written: SECANT_POINT_FORMAT_*.
pub type PointFormatCode = u32;

/// 04, then x and y.
pub const SECANT_POINT_FORMAT_UNCOMPRESSED: PointFormatCode = 1;
/// 02 or 03 for one bit of y, then x.
pub const SECANT_POINT_FORMAT_COMPRESSED: PointFormatCode = 2;
/// 06 or 07 for that bit, then x and y.
pub const SECANT_POINT_FORMAT_HYBRID: PointFormatCode = 3;

pub(crate) static POINT_FORMATS: Codes<PointFormat> = Codes {
    kind: "point format",
    pairs: &[
        (SECANT_POINT_FORMAT_UNCOMPRESSED, PointFormat::Uncompressed),
        (SECANT_POINT_FORMAT_COMPRESSED, PointFormat::Compressed),
        (SECANT_POINT_FORMAT_HYBRID, PointFormat::Hybrid),
    ],
};

/// The structure that holds a key, a curve or a signature: SECANT_FORMAT_*.
pub type FormatCode = u32;

/// A secret key in PKCS#8: PRIVATE KEY.
pub const SECANT_FORMAT_PKCS8: FormatCode = 1;
/// A secret key in SEC 1: EC PRIVATE KEY.
pub const SECANT_FORMAT_SEC1: FormatCode = 2;
/// A public key as a SubjectPublicKeyInfo: PUBLIC KEY.
pub const SECANT_FORMAT_SPKI: FormatCode = 3;
/// A curve as X9.62 writes it: EC PARAMETERS.
pub const SECANT_FORMAT_EC_PARAMETERS: FormatCode = 4;
/// A key or a curve in Secant's JSON, which can hold every curve.
pub const SECANT_FORMAT_JSON: FormatCode = 5;
/// A secret scalar or a SEC 1 point alone.
pub const SECANT_FORMAT_BARE: FormatCode = 6;
/// A signature as a DER sequence of r and s.
pub const SECANT_FORMAT_DER_SIGNATURE: FormatCode = 7;
/// A JSON Web Key.
pub const SECANT_FORMAT_JWK: FormatCode = 8;
/// An OpenSSH key.
pub const SECANT_FORMAT_OPENSSH: FormatCode = 9;
/// An X.509 certificate. It is never written.
pub const SECANT_FORMAT_CERTIFICATE: FormatCode = 10;
/// A PKCS#10 certificate request. It is never written.
pub const SECANT_FORMAT_CERTIFICATE_REQUEST: FormatCode = 11;
/// An X.509 revocation list. It is never written.
pub const SECANT_FORMAT_CRL: FormatCode = 12;
/// Keys and certificates in PKCS#12. It is never written.
pub const SECANT_FORMAT_PKCS12: FormatCode = 13;
/// A COSE key. It is never written.
pub const SECANT_FORMAT_COSE: FormatCode = 14;
/// A key blob of Windows' CNG. It is never written.
pub const SECANT_FORMAT_CNG: FormatCode = 15;
/// A point as PKCS#11's CKA_EC_POINT. It is never written.
pub const SECANT_FORMAT_PKCS11_POINT: FormatCode = 16;
/// A secret key as Apple exports it: its point, then its scalar. It is never written.
pub const SECANT_FORMAT_APPLE: FormatCode = 17;
/// A passport's data group 14 or 15. It is never written.
pub const SECANT_FORMAT_DATA_GROUP: FormatCode = 18;
/// A card-verifiable certificate. It is never written.
pub const SECANT_FORMAT_CV_CERTIFICATE: FormatCode = 19;

pub(crate) static FORMATS: Codes<Format> = Codes {
    kind: "format",
    pairs: &[
        (SECANT_FORMAT_PKCS8, Format::Pkcs8),
        (SECANT_FORMAT_SEC1, Format::Sec1),
        (SECANT_FORMAT_SPKI, Format::Spki),
        (SECANT_FORMAT_EC_PARAMETERS, Format::EcParameters),
        (SECANT_FORMAT_JSON, Format::Json),
        (SECANT_FORMAT_BARE, Format::Bare),
        (SECANT_FORMAT_DER_SIGNATURE, Format::DerSignature),
        (SECANT_FORMAT_JWK, Format::Jwk),
        (SECANT_FORMAT_OPENSSH, Format::OpenSsh),
        (SECANT_FORMAT_CERTIFICATE, Format::Certificate),
        (SECANT_FORMAT_CERTIFICATE_REQUEST, Format::CertificateRequest),
        (SECANT_FORMAT_CRL, Format::RevocationList),
        (SECANT_FORMAT_PKCS12, Format::Pkcs12),
        (SECANT_FORMAT_COSE, Format::Cose),
        (SECANT_FORMAT_CNG, Format::Cng),
        (SECANT_FORMAT_PKCS11_POINT, Format::Pkcs11Point),
        (SECANT_FORMAT_APPLE, Format::Apple),
        (SECANT_FORMAT_DATA_GROUP, Format::DataGroup),
        (SECANT_FORMAT_CV_CERTIFICATE, Format::CvCertificate),
    ],
};

/// How the bytes of a format are written: SECANT_ENCODING_*.
pub type EncodingCode = u32;

/// Base64 between BEGIN and END lines.
pub const SECANT_ENCODING_PEM: EncodingCode = 1;
/// DER as it is.
pub const SECANT_ENCODING_DER: EncodingCode = 2;
/// Hexadecimal digits.
pub const SECANT_ENCODING_HEX: EncodingCode = 3;
/// Base64 on one line.
pub const SECANT_ENCODING_BASE64: EncodingCode = 4;
/// Base64url without padding.
pub const SECANT_ENCODING_BASE64URL: EncodingCode = 5;
/// Bytes as they are, for a format that is not DER.
pub const SECANT_ENCODING_BINARY: EncodingCode = 6;

pub(crate) static ENCODINGS: Codes<Encoding> = Codes {
    kind: "encoding",
    pairs: &[
        (SECANT_ENCODING_PEM, Encoding::Pem),
        (SECANT_ENCODING_DER, Encoding::Der),
        (SECANT_ENCODING_HEX, Encoding::Hex),
        (SECANT_ENCODING_BASE64, Encoding::Base64),
        (SECANT_ENCODING_BASE64URL, Encoding::Base64Url),
        (SECANT_ENCODING_BINARY, Encoding::Binary),
    ],
};

/// A kind of field: SECANT_FIELD_*.
pub type FieldCode = u32;

/// GF(p).
pub const SECANT_FIELD_PRIME: FieldCode = 1;
/// GF(2^m) in a polynomial basis.
pub const SECANT_FIELD_BINARY: FieldCode = 2;
/// GF(2^m) in a Gaussian normal basis.
pub const SECANT_FIELD_NORMAL: FieldCode = 3;

/// Weaknesses that do not stop a curve from working: any of the bits SECANT_WARNING_*.
pub type Warnings = u32;

/// Under 112 bits of security.
pub const SECANT_WARNING_LOW_SECURITY: Warnings = 1;
/// A cofactor above 8.
pub const SECANT_WARNING_LARGE_COFACTOR: Warnings = 2;
/// A binary field whose degree is not prime.
pub const SECANT_WARNING_COMPOSITE_DEGREE: Warnings = 4;

pub(crate) static WARNINGS: Codes<Warning> = Codes {
    kind: "warning",
    pairs: &[
        (SECANT_WARNING_LOW_SECURITY, Warning::LowSecurity),
        (SECANT_WARNING_LARGE_COFACTOR, Warning::LargeCofactor),
        (SECANT_WARNING_COMPOSITE_DEGREE, Warning::CompositeDegree),
    ],
};

pub(crate) struct Codes<T: 'static> {
    kind: &'static str,
    pairs: &'static [(u32, T)],
}

impl<T: Copy + PartialEq> Codes<T> {
    pub(crate) fn value(&self, code: u32) -> Result<T> {
        let pair = self.pairs.iter().find(|pair| pair.0 == code);
        let unknown = || Failure::argument(format_args!("no {} has the number {code}", self.kind));
        pair.map(|pair| pair.1).ok_or_else(unknown)
    }

    pub(crate) fn code(&self, value: T) -> Result<u32> {
        let pair = self.pairs.iter().find(|pair| pair.1 == value);
        pair.map(|pair| pair.0).ok_or_else(|| missing_constant(self.kind))
    }
}

/// Rust's enums can grow, and this file must then follow.
pub(crate) fn missing_constant(kind: &str) -> Failure {
    Failure::new(SECANT_ERROR_INTERNAL, format_args!("this {kind} has no constant in C"))
}
