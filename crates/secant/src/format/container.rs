//! The table of formats. Each has a file that recognises it, reads it and, if it can, writes it.
//!
//! Recognising is cheap: it yields items, and decrypts and validates nothing that it need not.

mod apple;
pub(super) mod bare;
mod cng;
mod cose;
mod cvc;
mod der_signature;
#[cfg(feature = "json")]
pub(super) mod json;
#[cfg(feature = "json")]
pub(super) mod jwk;
pub(super) mod openssh;
pub(super) mod parameters;
mod passport;
mod pkcs11;
#[cfg(feature = "encrypted_keys")]
mod pkcs12;
pub(super) mod pkcs8;
pub(super) mod sec1;
pub(super) mod spki;
pub(super) mod unread;
mod x509;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use secant_arith::Mask;

#[allow(unused_imports, reason = "it is empty when every feature is on")]
pub(super) use super::absent::containers::*;
use super::ber::{self, Value};
use super::context::Context;
use super::item::{Item, Kind, within_limit};
use super::stored::StoredKey;
use super::{Encoding, pem, text};
use crate::error::{Result, excerpt};
use crate::names::names;
use crate::{Curve, Error};
use Recogniser::{Bare, Ber, Binary, Object};

/// Empty if the bytes are not in the format.
type Found = Result<Vec<Item>>;

enum Recogniser {
    /// A BER value, with the tags of its fields.
    Ber(fn(Value, &[u32], &Context) -> Found),
    /// Bytes that pass a constant-time test of their start, which random bytes do not.
    Binary(fn(&[u8]) -> Mask, fn(&[u8]) -> Found),
    /// Bytes that only their width on the caller's curve tells apart.
    Bare(fn(&[u8], &Curve) -> Option<Item>),
    /// A JSON object, and whether it is inside another.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    Object(fn(&[u8], bool) -> Option<Item>),
}

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident, $name:literal, $words:literal, $recogniser:expr;)*) => {
        /// The structure that holds a key, a curve or a signature.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        names!(Format, "format" { $($variant => $name,)* });

        /// Words for people, such as `PKCS#8`. Programs use [`Format::name`].
        impl fmt::Display for Format {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $words,)*
                })
            }
        }

        const RECOGNISERS: &[Recogniser] =
            &[$($recogniser,)* Ber(unread::in_ber), Binary(unread::is_marked, unread::in_binary)];
    };
}

formats! {
    /// A secret key in PKCS#8 (RFC 5958): `PRIVATE KEY`.
    Pkcs8, "pkcs8", "PKCS#8", Ber(pkcs8::recognise);
    /// A secret key in SEC 1 (RFC 5915): `EC PRIVATE KEY`.
    Sec1, "sec1", "SEC 1", Ber(sec1::recognise);
    /// A public key as a SubjectPublicKeyInfo (RFC 5480): `PUBLIC KEY`.
    Spki, "spki", "SPKI", Ber(spki::recognise);
    /// A curve as X9.62 writes it: `EC PARAMETERS`.
    EcParameters, "ec-parameters", "EC PARAMETERS", Ber(parameters::recognise);
    /// A key or a curve in Secant's JSON, which can hold every curve.
    Json, "json", "JSON", Object(json::recognise);
    /// A secret scalar or a SEC 1 point alone, without its curve.
    Bare, "bare", "bare", Bare(bare::recognise);
    /// A signature as a DER sequence of r and s.
    DerSignature, "der-signature", "DER signature", Ber(der_signature::recognise);
    /// A JSON Web Key (RFC 7517).
    Jwk, "jwk", "JWK", Object(jwk::recognise);
    /// OpenSSH's `OPENSSH PRIVATE KEY`, or its one line for a public key.
    OpenSsh, "openssh", "OpenSSH", Binary(openssh::is_marked, openssh::recognise);
    /// An X.509 certificate. Like all that follow, it is read but never written.
    Certificate, "certificate", "X.509 certificate", Ber(x509::recognise_certificate);
    /// A PKCS#10 certificate request.
    CertificateRequest, "certificate-request", "certificate request", Ber(x509::recognise_request);
    /// An X.509 revocation list, which has a signature but no key.
    RevocationList, "crl", "revocation list", Ber(x509::recognise_revocation_list);
    /// Keys and certificates in PKCS#12 (RFC 7292).
    Pkcs12, "pkcs12", "PKCS#12", Ber(pkcs12::recognise);
    /// A COSE key (RFC 9053), as a passkey has.
    Cose, "cose", "COSE key", Binary(cose::is_marked, cose::recognise);
    /// A key blob of Windows' CNG.
    Cng, "cng", "CNG blob", Binary(cng::is_marked, cng::recognise);
    /// A point as PKCS#11's `CKA_EC_POINT`.
    Pkcs11Point, "pkcs11-point", "PKCS#11 point", Bare(pkcs11::recognise);
    /// A secret key as Apple exports it: its point, then its scalar.
    Apple, "apple", "Apple key", Bare(apple::recognise);
    /// A passport's data group 14 or 15 (ICAO Doc 9303).
    DataGroup, "data-group", "passport data group", Ber(passport::recognise);
    /// A card-verifiable certificate (BSI TR-03110).
    CvCertificate, "cv-certificate", "card-verifiable certificate", Ber(cvc::recognise);
}

/// Whether the bytes say what they are. Random ones almost never do, so this releases nothing of a
/// bare secret.
pub(super) fn is_structure(bytes: &[u8]) -> bool {
    let is_marked = |recogniser: &Recogniser| match recogniser {
        Binary(is_marked, _) => is_marked(bytes),
        _ => Mask::FALSE,
    };
    (ber::is_marked(bytes) | text::any(RECOGNISERS, is_marked)).declassify()
}

/// The items of a binary file, or of the bytes that digits spell. There is at least one.
pub(super) fn in_bytes(bytes: &[u8], encoding: Option<Encoding>, context: &Context) -> Vec<Item> {
    let is_structure = is_structure(bytes);
    let is_text = encoding == Some(Encoding::Binary) && text::is_typed(bytes);
    let curve = context.options.curve.as_ref().filter(|_| !is_structure && !is_text);
    let bare = RECOGNISERS.iter().find_map(|recogniser| match recogniser {
        Bare(recognise) => recognise(bytes, curve?),
        _ => None,
    });
    let found = match bare {
        Some(item) => Ok([item].into()),
        // This verdict is on bytes that are no key on the caller's curve.
        None if is_structure || ber::is_framed(bytes).declassify() => in_structure(bytes, context),
        None => Err(bare::explain_misfit(bytes, encoding, context)),
    };
    let items = found.unwrap_or_else(|fault| [Item::refused(Kind::Unknown, fault)].into());
    let spelled = |item: Item| match (encoding, item.encoding) {
        (Some(Encoding::Binary), Some(Encoding::Der)) => item,
        _ => Item { encoding, ..item },
    };
    items.into_iter().map(spelled).collect()
}

pub(super) fn in_pem(block: Result<pem::Block>, context: &Context) -> Vec<Item> {
    const DAMAGED: &str = "a PEM block is not valid base64; remove any prefix on its lines, and undo \
                           any escapes of a URL, a web page or a log";
    let items = block.and_then(|block| {
        let label = capitals(block.label);
        let has = |words: &[&str]| words.iter().any(|word| label.contains(word));
        let no_key = || {
            let fault = Error::unsupported(format!("a PEM block labelled {label:?}"));
            Ok([Item::refused(Kind::Other, fault)].into())
        };
        if let Some(at) = text::find(block.body, b"DEK-Info:") {
            let item = sec1::in_encrypted_pem(&label, &block.body[at + b"DEK-Info:".len()..]);
            return Ok([item.ok_or_else(|| Error::malformed(DAMAGED))?].into());
        }
        match block.bytes() {
            _ if has(&["PGP PUBLIC", "PGP PRIVATE"]) => Err(Error::unsupported("an OpenPGP key")),
            // Such parameters look like an RSA key.
            _ if has(&["PGP", "DH PARAMETERS", "DSA PARAMETERS"]) => no_key(),
            None => Err(Error::malformed(DAMAGED)),
            Some(bytes) => in_structure(&bytes, context).or_else(|fault| {
                let may_be_key = is_structure(&bytes) || has(&["KEY", "CERT", "PARAM", "PKCS"]);
                if may_be_key { Err(fault) } else { no_key() }
            }),
        }
    });
    let items = items.unwrap_or_else(|fault| [Item::refused(Kind::Unknown, fault)].into());
    items.into_iter().map(|item| Item { encoding: Some(Encoding::Pem), ..item }).collect()
}

/// A label or a cipher's name. It is in capitals, so no key that ran into it can reach an error.
fn capitals(text: &[u8]) -> String {
    let is_allowed = |c: &&u8| c.is_ascii_uppercase() || c.is_ascii_digit() || b" -#".contains(c);
    excerpt(String::from_utf8_lossy(&text[..text.iter().take_while(is_allowed).count()]).trim())
}

#[cfg(feature = "json")]
pub(super) fn in_object(object: &[u8], is_nested: bool) -> Option<Item> {
    RECOGNISERS.iter().find_map(|recogniser| match recogniser {
        Object(recognise) => recognise(object, is_nested),
        _ => None,
    })
}

/// The secret key that came out of a cipher. One wrong passphrase in 256 leaves good padding.
fn in_decrypted(plain: &[u8], context: &Context) -> Result<StoredKey> {
    let items = ber::one(plain).and_then(|value| in_ber(value, context)).unwrap_or_default();
    match &items[..] {
        [key] if key.kind == Kind::SecretKey && !key.is_encrypted => {
            (key.read)(&key.bytes, context)
        }
        _ => Err(Error::WrongPassphrase),
    }
}

/// BER values may follow each other, as in certificates that were joined.
fn in_structure(mut bytes: &[u8], context: &Context) -> Found {
    for recogniser in RECOGNISERS {
        // A format's mark is layout, and the bytes are known to be a structure.
        if let Binary(is_marked, recognise) = recogniser
            && is_marked(bytes).declassify()
        {
            return recognise(bytes);
        }
    }
    let mut items = in_ber(ber::next(&mut bytes)?, context)?;
    // A file may have gained a line end, and a smart card pads its files.
    while !bytes.iter().all(|&c| text::is_one_of(c, b"\0\xff \r\n")) {
        within_limit(items.len())?;
        let follows_certificate = items.last().is_some_and(|item| item.certificate.is_some());
        // What follows may be a bare secret, so it gets only the constant-time tests at first.
        if ber::is_marked(&bytes[..bytes.len().min(64)]).declassify() {
            items.extend(in_ber(ber::next(&mut bytes)?, context)?);
        } else if follows_certificate && ber::is_framed(bytes).declassify() {
            // OpenSSL's trust settings, if they are no key.
            items.extend(in_ber(ber::next(&mut bytes)?, context).into_iter().flatten());
        } else {
            return Err(Error::malformed("other data follows the binary structure"));
        }
    }
    Ok(items)
}

fn in_ber(value: Value, context: &Context) -> Found {
    let tags = Vec::from_iter(value.fields()?.iter().map(|field| match field.tag {
        ber::OCTETS_IN_PIECES => ber::OCTETS,
        tag => tag,
    }));
    for recogniser in RECOGNISERS {
        if let Ber(recognise) = recogniser
            && let items = recognise(value, &tags, context)?
            && !items.is_empty()
        {
            let in_der = |item| Item { encoding: Some(Encoding::Der), ..item };
            return Ok(items.into_iter().map(in_der).collect());
        }
    }
    Err(Error::malformed("the binary structure is not a key, a curve or a signature"))
}
