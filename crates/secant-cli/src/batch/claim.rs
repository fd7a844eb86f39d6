//! The format of a line: a claim that a key signed a message. `docs/cli.md` describes it.

use std::sync::OnceLock;

use clap::ValueEnum;
use secant::{Curve, Digest, Error, Hash, LoadOptions, PublicKey, Signature, text};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::cache::Cache;
use super::lines::Line;
use crate::failure::{About, Failure, Result};
use crate::message::{COMMON_HASHES, read_digest};
use crate::signature::{Found, SignatureFormat};

/// A key's table costs some tens of verifications, so a short file does without.
const LINES_BEFORE_TABLE: u64 = 128;

/// What the command line says about every line.
pub(crate) struct Settings {
    pub(crate) key: Option<PublicKey>,
    pub(crate) curve: Option<Curve>,
    /// One for all lines, since it remembers the parameters that it has validated.
    pub(crate) options: LoadOptions,
    pub(crate) hash: Option<Hash>,
    pub(crate) allows_digests: bool,
    pub(crate) signature_format: Option<SignatureFormat>,
}

pub(super) struct Claim {
    pub(super) key: PublicKey,
    pub(super) digest: Digest,
    pub(super) signature: Signature,
}

/// A value that is still a slice of the line, so that no error from `serde_json` can quote it.
type Raw<'a> = Option<&'a RawValue>;

/// Unknown members are refused: with one misspelled, something else would be checked than was meant.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Members<'a> {
    #[serde(borrow, rename = "id")]
    _id: Raw<'a>,
    key: Raw<'a>,
    curve: Raw<'a>,
    hash: Raw<'a>,
    message: Raw<'a>,
    message_hex: Raw<'a>,
    digest: Raw<'a>,
    signature: Raw<'a>,
    signature_format: Raw<'a>,
}

/// The line's id as JSON. It is read apart, so that a line keeps it whatever its other members are.
pub(super) fn id(line: &Line) -> Option<String> {
    #[derive(Deserialize)]
    struct Id<'a> {
        #[serde(borrow)]
        id: Raw<'a>,
    }
    // JSON allows a carriage return between tokens, but some readers would end the result there.
    Some(parse::<Id>(line).ok()?.id?.get().replace('\r', ""))
}

pub(super) struct Reader {
    settings: Settings,
    prepared_key: OnceLock<PublicKey>,
    curves: Cache<Result<Curve, Error>>,
    keys: Cache<Result<PublicKey>>,
}

impl Reader {
    pub(super) fn new(settings: Settings) -> Self {
        Self { settings, prepared_key: OnceLock::new(), curves: Cache::new(), keys: Cache::new() }
    }

    pub(super) fn read(&self, line: &Line) -> Result<Claim> {
        let members: Members = parse(line)?;
        let key = self.key(&members, line.number)?;
        let found = self.signature(&members, key.curve())?;
        let digest = self.digest(&members, found.hash().unwrap_or(key.curve().default_hash()))?;
        let signature = found.strict().about("signature")?.clone();
        Ok(Claim { key, digest, signature })
    }

    /// A common hash under which a claim that failed would hold.
    pub(super) fn other_hash(line: &Line, claim: &Claim) -> Option<Hash> {
        let members: Members = parse(line).ok()?;
        let message = match members.message {
            Some(text) => string(text).ok()?.into_bytes(),
            None => hex(members.message_hex?).ok()?,
        };
        let holds = |&hash: &Hash| claim.key.verify(hash, &message, &claim.signature).is_ok();
        COMMON_HASHES.into_iter().filter(|&hash| hash != claim.digest.hash()).find(holds)
    }

    fn key(&self, members: &Members, number: u64) -> Result<PublicKey> {
        let curve = members.curve.map(|curve| self.curve(curve)).transpose().about("curve")?;
        let load = |key: &RawValue| {
            let texts = [key.get(), members.curve.map_or("", RawValue::get)];
            self.keys.get(&texts, || self.load_key(key, curve.as_ref()))
        };
        match (members.key.map(load).transpose().about("key")?, &self.settings.key) {
            (None, None) => Err(Failure::new("the line has no key").cure("add one, or give --key")),
            (Some(own), None) => Ok(own),
            // Else exit 0 would not mean that the user's key signed every line.
            (Some(own), Some(given)) if own != *given => {
                Err(Failure::new("key: it is not the one in --key"))
            }
            (_, Some(given)) if number <= LINES_BEFORE_TABLE => Ok(given.clone()),
            (_, Some(given)) => Ok(self.prepared_key.get_or_init(|| given.prepare()).clone()),
        }
    }

    /// The curve that the user chose, with `--curve` or `--key`.
    fn given_curve(&self) -> Option<&Curve> {
        self.settings.curve.as_ref().or(self.settings.key.as_ref().map(PublicKey::curve))
    }

    /// A line comes from someone else, so its own word earns an unnamed curve no trust.
    fn curve(&self, value: &RawValue) -> Result<Curve> {
        let curve = match object(value) {
            Some(json) => self
                .curves
                .get(&[json], || Curve::decode_with(json.as_bytes(), &self.options(None)))?,
            None => Curve::named(string(value)?.trim())?,
        };
        match self.given_curve() {
            Some(given) if *given == curve => Ok(given.clone()),
            Some(given) => Err(Failure::new(format!("{curve} is not the one given, {given}"))),
            None => Ok(curve),
        }
    }

    fn options(&self, curve: Option<&Curve>) -> LoadOptions {
        curve
            .or(self.given_curve())
            .into_iter()
            .fold(self.settings.options.clone(), LoadOptions::curve)
    }

    fn load_key(&self, value: &RawValue, curve: Option<&Curve>) -> Result<PublicKey> {
        let text = object(value).map_or_else(|| string(value), |json| Ok(json.into()))?;
        // A point in hex skips the loader, which would add a tenth to the line's time.
        let point = curve.or(self.given_curve()).zip(secant::text::from_hex(text.as_bytes()));
        match point.map(|(curve, point)| PublicKey::from_sec1(curve, &point)) {
            Some(Ok(key)) => Ok(key),
            _ => Ok(PublicKey::load_with(text.as_bytes(), &self.options(curve))?),
        }
    }

    fn digest(&self, members: &Members, default_hash: Hash) -> Result<Digest> {
        let own =
            members.hash.map(|name| Ok::<Hash, Failure>(string(name).about("hash")?.parse()?));
        let hash = match (own.transpose()?, self.settings.hash) {
            (Some(own), Some(given)) if own != given => {
                return Err(Failure::new(format!("hash: {own} is not the one given, {given}")));
            }
            (own, given) => given.or(own).unwrap_or(default_hash),
        };
        match (members.message, members.message_hex, members.digest) {
            (Some(text), None, None) => Ok(hash.digest(string(text).about("message")?.as_bytes())),
            (None, Some(bytes), None) => Ok(hash.digest(&hex(bytes).about("message_hex")?)),
            (None, None, Some(digest)) if self.settings.allows_digests => {
                string(digest).and_then(|text| read_digest(text.as_bytes(), hash)).about("digest")
            }
            (None, None, Some(_)) => {
                let failure = Failure::new("anyone can make a digest and a signature for a key");
                Err(failure.cure("give the message, or add --prehashed if you made the digests"))
            }
            _ => Err(Failure::new("the line needs exactly one of message, message_hex and digest")),
        }
    }

    fn signature(&self, members: &Members, curve: &Curve) -> Result<Found> {
        let form = |name| {
            SignatureFormat::from_str(string(name)?.trim(), true)
                .map_err(|_| Failure::new("it must be der or raw"))
        };
        let form = members.signature_format.map(form).transpose().about("signature_format")?;
        let value = members.signature.ok_or_else(|| Failure::new("the line has no signature"))?;
        let form = form.or(self.settings.signature_format);
        let read = |text: String| Found::read(text.as_bytes(), form, Some(curve));
        string(value).and_then(read).about("signature")
    }
}

fn parse<'a, T: Deserialize<'a>>(line: &'a Line) -> Result<T> {
    let text = str::from_utf8(line.text()?).ok().filter(|text| !text.contains('\0'));
    let text = text
        .ok_or_else(|| Failure::new("the line is not UTF-8, nor UTF-16 with a byte-order mark"))?;
    // `serde` would also fill the members from an array.
    if !text.trim_start().starts_with('{') {
        return Err(Failure::new("the line is not a JSON object").cure("write one on each line"));
    }
    serde_json::from_str(text).map_err(|error| {
        Failure::new(format!("JSON: {error}").replace(" at line 1 column ", " at column "))
    })
}

fn object(value: &RawValue) -> Option<&str> {
    Some(value.get()).filter(|json| json.starts_with('{'))
}

fn string(value: &RawValue) -> Result<String> {
    serde_json::from_str(value.get())
        .map_err(|_| Failure::new("it is not a string of Unicode text"))
}

fn hex(value: &RawValue) -> Result<Vec<u8>> {
    text::from_hex(string(value)?.as_bytes())
        .map(|bytes| bytes.to_vec())
        .ok_or_else(|| Failure::new("it is not an even number of hex digits"))
}
