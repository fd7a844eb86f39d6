//! What a certificate, a request or a revocation list says, whichever format it came in.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use der::DateTime;

use crate::error::Result;
use crate::{Error, Hash, PublicKey, Signature};

/// An X.509 or card-verifiable certificate, a certificate request or a revocation list.
///
/// [`PublicKey::load`] reads the key of the same file. Nothing that a certificate says is worth
/// anything until it is [verified](Self::verify).
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(super) seal: Seal,
    pub(super) subject: Name,
    pub(super) issuer: Option<Name>,
    pub(super) serial: Option<Vec<u8>>,
    pub(super) not_before: Option<i64>,
    pub(super) not_after: Option<i64>,
    pub(super) key_id: Option<Vec<u8>>,
    pub(super) issuer_key_id: Option<Vec<u8>>,
    pub(super) is_ca: bool,
    /// The first byte of X.509's key usage, if it has one.
    pub(super) key_usage: Option<u8>,
    pub(super) is_revocation_list: bool,
    /// The hash with which its key signs, which only a card-verifiable certificate says.
    pub(super) key_hash: Option<Hash>,
    /// Why its dates or extensions could not be read. Its key and signature are of use all the same.
    pub(super) flaw: Option<Error>,
}

/// The signature, and the bytes that it covers as they came.
#[derive(Clone, Debug)]
pub(super) struct Seal {
    pub(super) signed: Vec<u8>,
    /// The hash and the form of the signature, or why it cannot be checked.
    pub(super) scheme: Result<(Hash, Form)>,
    pub(super) signature: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Der,
    /// r‖s, which BSI TR-03111 calls plain.
    Raw,
}

/// A name in words. Names that differ only in case and spaces are equal (RFC 5280, section 7.1).
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub(super) words: String,
    pub(super) folded: String,
}

impl Name {
    pub(super) fn new(words: String) -> Self {
        Self { folded: Vec::from_iter(words.split_whitespace()).join(" ").to_lowercase(), words }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

/// Short enough for an error.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.160}", self.words)
    }
}

impl Certificate {
    /// One that says nothing yet.
    pub(super) fn new(seal: Seal) -> Self {
        Self {
            seal,
            subject: Name::default(),
            issuer: None,
            serial: None,
            not_before: None,
            not_after: None,
            key_id: None,
            issuer_key_id: None,
            is_ca: false,
            key_usage: None,
            is_revocation_list: false,
            key_hash: None,
            flaw: None,
        }
    }

    /// Checks only that `issuer` made the signature. A request is signed by its own key.
    ///
    /// A signature of another algorithm than ECDSA is [`Error::Unsupported`].
    pub fn verify_signature(&self, issuer: &PublicKey) -> Result<()> {
        self.verify_digest(&self.digest()?, issuer)
    }

    pub(super) fn digest(&self) -> Result<crate::Digest> {
        Ok(self.seal.scheme.clone()?.0.digest(&self.seal.signed))
    }

    pub(super) fn verify_digest(&self, digest: &[u8], issuer: &PublicKey) -> Result<()> {
        let signature = match self.seal.scheme.clone()?.1 {
            Form::Der => Signature::from_der(&self.seal.signature),
            Form::Raw => Signature::from_raw(issuer.curve(), &self.seal.signature),
        };
        issuer.verify_prehash(digest, &signature?)
    }

    /// The subject's name, such as `C=UT, CN=Example`, with the escapes of RFC 4514 but in the
    /// order of the file. A revocation list has an empty one.
    pub fn subject(&self) -> String {
        self.subject.words.clone()
    }

    /// The issuer's name, likewise. A request has none.
    pub fn issuer(&self) -> Option<String> {
        self.issuer.as_ref().map(|name| name.words.clone())
    }

    /// The serial number of an X.509 certificate, big-endian and without a sign byte. RFC 5280
    /// forbids a negative one, which is given in two's complement, as it stands in the file.
    pub fn serial(&self) -> Option<&[u8]> {
        self.serial.as_deref()
    }

    /// The first second at which it is valid, counted from 1970 in UTC. For a revocation list, the
    /// time of its issue.
    pub fn not_before(&self) -> Option<i64> {
        self.not_before
    }

    /// The last such second. For a revocation list, the time of the next one.
    pub fn not_after(&self) -> Option<i64> {
        self.not_after
    }

    /// The subject key identifier.
    pub fn key_id(&self) -> Option<&[u8]> {
        self.key_id.as_deref()
    }

    /// The authority key identifier.
    pub fn issuer_key_id(&self) -> Option<&[u8]> {
        self.issuer_key_id.as_deref()
    }

    /// Whether it says that its subject may issue certificates.
    pub fn is_ca(&self) -> bool {
        self.is_ca
    }

    /// Whether it names itself as its issuer. A link from an old key to a new one does not.
    pub(super) fn is_root(&self) -> bool {
        let ids = self.key_id.as_ref().zip(self.issuer_key_id.as_ref());
        self.issuer.as_ref() == Some(&self.subject) && ids.is_none_or(|(own, other)| own == other)
    }
}

/// Seconds from 1970, for a year and then the month, day, hour, minute and second.
pub(super) fn timestamp(year: u16, [month, day, hour, minute, second]: [u8; 5]) -> Result<i64> {
    // `DateTime` starts in 1970, and the calendar repeats after 400 years of 146,097 days.
    let cycles = if year < 1970 { 5 } else { 0 };
    let time = DateTime::new(year + 400 * cycles, month, day, hour, minute, second);
    let seconds = time.map_err(|_| unreadable_date())?.unix_duration().as_secs();
    Ok(seconds as i64 - i64::from(cycles) * 146_097 * 86_400)
}

pub(super) fn unreadable_date() -> Error {
    Error::malformed("a date in the certificate cannot be read")
}

/// The escapes of RFC 4514, section 2.4. A name comes from someone else and may end up on a
/// terminal, so whatever does not print as itself is written as the hex of its UTF-8.
pub(super) fn escape(value: &str) -> String {
    let mut text = String::new();
    for (at, c) in value.char_indices() {
        let is_outer_space = c == ' ' && (at == 0 || at + 1 == value.len());
        // After a letter, Rust escapes just what is not printable, and no accent.
        let pair = String::from_iter(['a', c]);
        if "\"+,;<>\\".contains(c) || is_outer_space || (c == '#' && at == 0) {
            text.extend(['\\', c]);
        } else if c == '\'' || pair.escape_debug().count() == 2 {
            text.push(c);
        } else {
            text.extend(pair[1..].bytes().map(|byte| alloc::format!("\\{byte:02X}")));
        }
    }
    text
}
