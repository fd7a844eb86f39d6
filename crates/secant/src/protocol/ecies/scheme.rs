//! The named schemes as rows of data, and the string that chooses one.

use alloc::format;
use alloc::vec::Vec;

use super::bad_scheme;
use super::cipher::Aes::{Bits128, Bits192, Bits256};
use super::cipher::Cipher;
use crate::error::{Result, excerpt};
use crate::{Hash, PointFormat, names};

/// Everything in which the named schemes differ.
#[derive(Clone, Debug)]
pub(super) struct Scheme {
    /// 0 for KDF1 of ISO 18033-2, and 1 for its KDF2, which is that of X9.63.
    pub(super) first_counter: u32,
    pub(super) hash: Hash,
    /// What follows the KDF's counter.
    pub(super) info: Vec<u8>,
    /// The KDF's secret is the shared x alone, without the ephemeral point before it.
    pub(super) is_single_hash: bool,
    pub(super) uses_cofactor: bool,
    pub(super) point_format: PointFormat,
    pub(super) cipher: Cipher,
    pub(super) needs_iv: bool,
    /// The MAC covers the label's length too.
    pub(super) has_label_length: bool,
    mac: Option<Hash>,
    mac_key_len: Option<usize>,
    tag_len: Option<usize>,
}

/// Secant's own format is no [`Scheme`].
type Preset = Option<fn() -> Scheme>;

const NAMES: [(&str, Preset); 7] = [
    ("secant", None),
    ("sec1-v1", Some(Scheme::sec1_v1)),
    ("sec1-v2", Some(Scheme::sec1_v2)),
    ("iso18033", Some(Scheme::iso_18033)),
    ("bc-ecies", Some(Scheme::bouncy_castle)),
    ("bc-ecies-sha256-aes-cbc", Some(Scheme::bouncy_castle_aes)),
    ("suci-b", Some(Scheme::suci_profile_b)),
];

type Setter = fn(&mut Scheme, &str) -> Result<()>;

const OPTIONS: [(&str, Setter); 11] = [
    ("kdf", |s, value| choose("kdf", value, &KDFS).map(|first| s.first_counter = first)),
    ("hash", |s, value| value.parse().map_err(bad_scheme).map(|hash| s.hash = hash)),
    ("info", |s, value| hex(value).map(|info| s.info = info)),
    ("single-hash", |s, value| switch(value).map(|on| s.is_single_hash = on)),
    ("cofactor", |s, value| switch(value).map(|on| s.uses_cofactor = on)),
    ("point", |s, value| value.parse().map_err(bad_scheme).map(|form| s.point_format = form)),
    ("cipher", |s, value| choose("cipher", value, &CIPHERS).map(|cipher| s.cipher = cipher)),
    ("mac", |s, value| value.parse().map_err(bad_scheme).map(|hash| s.mac = Some(hash))),
    ("mac-key-bytes", |s, value| length(value).map(|len| s.mac_key_len = Some(len))),
    ("tag-bytes", |s, value| length(value).map(|len| s.tag_len = Some(len))),
    ("label-length", |s, value| switch(value).map(|on| s.has_label_length = on)),
];

const KDFS: [(&str, u32); 3] = [("kdf1", 0), ("kdf2", 1), ("x963", 1)];

const CIPHERS: [(&str, Cipher); 8] = [
    ("xor", Cipher::Xor),
    ("xor-legacy", Cipher::LegacyXor),
    ("aes-128-cbc", Cipher::Cbc(Bits128)),
    ("aes-192-cbc", Cipher::Cbc(Bits192)),
    ("aes-256-cbc", Cipher::Cbc(Bits256)),
    ("aes-128-ctr", Cipher::Ctr(Bits128)),
    ("aes-192-ctr", Cipher::Ctr(Bits192)),
    ("aes-256-ctr", Cipher::Ctr(Bits256)),
];

impl Scheme {
    fn iso_18033() -> Self {
        Self {
            first_counter: 1,
            hash: Hash::Sha256,
            info: Vec::new(),
            is_single_hash: false,
            uses_cofactor: false,
            point_format: PointFormat::Uncompressed,
            cipher: Cipher::Cbc(Bits256),
            needs_iv: false,
            has_label_length: true,
            mac: None,
            mac_key_len: None,
            tag_len: None,
        }
    }

    fn sec1_v1() -> Self {
        Self {
            hash: Hash::Sha1,
            is_single_hash: true,
            point_format: PointFormat::Compressed,
            cipher: Cipher::LegacyXor,
            has_label_length: false,
            ..Self::iso_18033()
        }
    }

    /// Version 2 takes the MAC's key before the pad, so that it does not move with the length.
    fn sec1_v2() -> Self {
        Self { cipher: Cipher::Xor, ..Self::sec1_v1() }
    }

    fn bouncy_castle() -> Self {
        Self { hash: Hash::Sha1, cipher: Cipher::Xor, mac_key_len: Some(16), ..Self::iso_18033() }
    }

    fn bouncy_castle_aes() -> Self {
        let cipher = Cipher::Cbc(Bits128);
        Self { hash: Hash::Sha256, cipher, needs_iv: true, ..Self::bouncy_castle() }
    }

    fn suci_profile_b() -> Self {
        Self { hash: Hash::Sha256, cipher: Cipher::Suci, tag_len: Some(8), ..Self::sec1_v1() }
    }

    /// The profile also fixes the curve, has no label, and takes the ephemeral point as `info`.
    pub(super) fn is_suci(&self) -> bool {
        matches!(self.cipher, Cipher::Suci)
    }

    /// The hash of the HMAC.
    pub(super) fn mac(&self) -> Hash {
        self.mac.unwrap_or(self.hash)
    }

    pub(super) fn mac_key_len(&self) -> usize {
        self.mac_key_len.unwrap_or(self.mac().digest_len())
    }

    pub(super) fn tag_len(&self) -> usize {
        self.tag_len.unwrap_or(self.mac().digest_len())
    }

    /// Reads `NAME` or `NAME:OPTION=VALUE,…`. Gives `None` for Secant's own format.
    pub(super) fn parse(text: &str) -> Result<Option<Self>> {
        let (name, options) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        if names::is_same(name, "sec1") {
            return Err(bad_scheme(
                "sec1 needs its version: sec1-v2 has the safe order of keys, and sec1-v1 opens what \
                 was stored as sec1",
            ));
        }
        match (choose("name", name, &NAMES)?.map(|preset| preset()), options) {
            (scheme, None) => Ok(scheme),
            (Some(scheme), Some(options)) if !scheme.is_suci() => scheme.with(options).map(Some),
            _ => Err(bad_scheme(format!("{:?} takes no options", excerpt(name)))),
        }
    }

    fn with(mut self, options: &str) -> Result<Self> {
        let mut seen = Vec::<&str>::new();
        for option in options.split(',') {
            let Some((name, value)) = option.split_once('=') else {
                return Err(bad_scheme(format!("{:?} is not OPTION=VALUE", excerpt(option))));
            };
            choose("option", name, &OPTIONS)?(&mut self, value.trim())?;
            if seen.iter().any(|other| names::is_same(other, name)) {
                return Err(bad_scheme(format!("{:?} is given twice", excerpt(name))));
            }
            seen.push(name);
        }
        let (mac, most) = (self.mac(), self.mac().digest_len());
        if self.tag_len() > most {
            return Err(bad_scheme(format!("a tag made with {mac} has at most {most} bytes")));
        }
        Ok(self)
    }
}

fn choose<T: Copy>(kind: &'static str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    names::choose(kind, word, choices).map_err(bad_scheme)
}

fn switch(value: &str) -> Result<bool> {
    choose("value", value, &[("yes", true), ("no", false)])
}

/// The upper limit also catches most lengths that were given in bits.
fn length(value: &str) -> Result<usize> {
    let len = value.parse().ok().filter(|len| (8..=64).contains(len));
    len.ok_or_else(|| bad_scheme(format!("{:?} is not a length of 8 to 64 bytes", excerpt(value))))
}

fn hex(value: &str) -> Result<Vec<u8>> {
    base16ct::mixed::decode_vec(value)
        .map_err(|_| bad_scheme(format!("{:?} is not bytes in hex", excerpt(value))))
}
