//! OpenSSH's keys: public ones as in RFC 5656, and secret ones as in its `PROTOCOL.key`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use base64ct::Base64;
use secant_arith::{Mask, declassify};
use zeroize::Zeroizing;

use super::Found;
use crate::error::{Result, excerpt};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::format::text::{self, any, has_prefix};
use crate::format::{bcrypt, digits, pem};
use crate::{Error, Format, PointFormat, PublicKey, RandomSource, SecretBytes};

const MAGIC: &[u8] = b"openssh-key-v1\0";

/// The part of a structure that is still to be read. Its lengths are public.
pub(in crate::format) struct Wire<'a>(pub(in crate::format) &'a [u8]);

impl<'a> Wire<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| Error::truncated("the OpenSSH key ends early"))
    }

    /// Lengths and counts are the layout, which is public even if it was decrypted.
    pub(in crate::format) fn number(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(declassify(self.take(4)?.try_into().expect("it has four bytes"))))
    }

    pub(in crate::format) fn string(&mut self) -> Result<&'a [u8]> {
        let len = self.number()?;
        self.take(len as usize)
    }

    fn name(&mut self) -> Result<String> {
        Ok(excerpt(&String::from_utf8_lossy(self.string()?)))
    }

    /// The name of the key's type, that of its curve, and its point.
    fn public_key(&mut self) -> Result<(String, String, &'a [u8])> {
        let kind = self.name()?;
        if !kind.trim_start_matches("sk-").starts_with("ecdsa-sha2-") {
            let known =
                [("rsa", "an RSA key"), ("ed25519", "an Ed25519 key"), ("dss", "a DSA key")];
            return Err(match known.iter().find(|row| kind.contains(row.0)) {
                Some((_, found)) => Error::other_algorithm(found),
                None => Error::other_algorithm(format!("a key of type {kind:?}")),
            });
        }
        if kind.contains("-cert-") {
            let _nonce = self.string()?;
        }
        let (curve, point) = (self.name()?, self.string()?);
        match kind.contains(&curve) {
            true => Ok((kind, curve, point)),
            false => Err(Error::malformed("the OpenSSH key names two curves")),
        }
    }

    fn stored_key(&mut self) -> Result<StoredKey> {
        let (_, curve, point) = self.public_key()?;
        Ok(StoredKey::on([StoredCurve::named(&curve)?]).with_point(point))
    }
}

#[cfg_attr(not(feature = "openssh"), expect(dead_code))]
pub(in crate::format) struct Envelope<'a> {
    pub(in crate::format) cipher: String,
    pub(in crate::format) kdf: String,
    pub(in crate::format) kdf_options: &'a [u8],
    public: &'a [u8],
    pub(in crate::format) private: &'a [u8],
    pub(in crate::format) tag: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// `None` for a public key.
    fn read(bytes: &'a [u8]) -> Result<Option<Self>> {
        let Some(mut wire) = bytes.strip_prefix(MAGIC).map(Wire) else { return Ok(None) };
        let (cipher, kdf, kdf_options) = (wire.name()?, wire.name()?, wire.string()?);
        if wire.number()? != 1 {
            return Err(Error::malformed("an OpenSSH file must hold exactly one key"));
        }
        let (public, private) = (wire.string()?, wire.string()?);
        if !wire.0.is_empty() && !cipher.ends_with("@openssh.com") {
            return Err(Error::malformed("other data follows the OpenSSH key"));
        }
        Ok(Some(Self { cipher, kdf, kdf_options, public, private, tag: wire.0 }))
    }

    fn is_encrypted(&self) -> bool {
        self.cipher != "none"
    }
}

/// A secret key, or a public one, which starts with the length and the name of its type.
pub(super) fn is_marked(bytes: &[u8]) -> Mask {
    let name = bytes.get(4..).unwrap_or_default();
    let is_named = any([&b"ecdsa-"[..], b"ssh-", b"sk-"], |start| has_prefix(name, start));
    has_prefix(bytes, MAGIC) | (has_prefix(bytes, b"\0\0\0") & is_named)
}

pub(super) fn recognise(bytes: &[u8]) -> Found {
    let envelope = Envelope::read(bytes)?;
    let mut public = Wire(envelope.as_ref().map_or(bytes, |envelope| envelope.public));
    // Certificates and the keys of security tokens have more fields.
    match public.public_key() {
        Ok((kind, ..)) if !public.0.is_empty() && !kind.ends_with("@openssh.com") => {
            return Err(Error::malformed("other data follows the OpenSSH key"));
        }
        Ok(_) | Err(Error::OtherAlgorithm { .. }) => {}
        Err(damage) => return Err(damage),
    }
    let kind = if envelope.is_some() { Kind::SecretKey } else { Kind::PublicKey };
    let is_encrypted = envelope.is_some_and(|envelope| envelope.is_encrypted());
    Ok([Item::new(kind, Format::OpenSsh, bytes, read).encrypted(is_encrypted)].into())
}

/// The key in a line of `authorized_keys` or `known_hosts`, if `word` is one. Its type stands right
/// before it, and a marker, hosts or options before that.
pub(in crate::format) fn in_line(before: &[u8], word: &[u8]) -> Option<Item> {
    let bytes = digits::from_base64(word).filter(|bytes| text::starts_with(bytes, b"\0\0\0"))?;
    text::trim(before, b" \t").ends_with(Wire(&bytes).string().ok()?).then_some(())?;
    let mut item = match recognise(&bytes) {
        Ok(mut items) => items.pop()?,
        Err(damage) => return Some(Item::refused(Kind::Unknown, damage)),
    };
    if text::find(before, b"@revoked").is_some() {
        item.kind = Kind::Revoked;
    }
    Some(Item { encoding: Some(crate::Encoding::Base64), ..item })
}

fn read(bytes: &[u8], context: &Context) -> Result<StoredKey> {
    let Some(envelope) = Envelope::read(bytes)? else { return Wire(bytes).stored_key() };
    let mut key = Wire(envelope.public).stored_key()?;
    let is_in_token = Wire(envelope.public).name()?.starts_with("sk-");
    if context.wanted == Kind::PublicKey && (envelope.is_encrypted() || is_in_token) {
        return Ok(key);
    }
    if is_in_token {
        return Err(Error::unsupported("the secret of this OpenSSH key stays in a security token"));
    }
    let private = match envelope.is_encrypted() {
        true => bcrypt::open(&envelope, context.passphrase()?)?,
        false => SecretBytes::new(envelope.private.to_vec()),
    };
    let mut wire = Wire(&private);
    if !text::is_same(wire.take(4)?, wire.take(4)?) {
        return Err(match envelope.is_encrypted() {
            true => Error::WrongPassphrase,
            false => Error::malformed("the check numbers of the OpenSSH key differ"),
        });
    }
    key.extend(wire.stored_key()?);
    // Stored keys may have needless zeros before the number.
    Ok(key.with_secret(Some(wire.string()?)))
}

/// Each part with its length before it.
pub(in crate::format) fn strings(parts: &[&[u8]]) -> SecretBytes {
    let mut bytes = Vec::with_capacity(parts.iter().map(|part| 4 + part.len()).sum());
    for part in parts {
        bytes.extend((part.len() as u32).to_be_bytes().iter().chain(*part));
    }
    SecretBytes::new(bytes)
}

/// A positive number in the shortest signed form, which is the only one that RFC 4251 allows.
fn mpint(number: &[u8]) -> SecretBytes {
    let signed = Zeroizing::new([&[0], number].concat());
    let is_needless = |pair: &&[u8]| {
        // The format shows this much of the top bits in its length.
        (text::any_of(pair[0], b"\0") & text::in_range(pair[1], 0, 0x7f)).declassify()
    };
    SecretBytes::new(signed[signed.windows(2).take_while(is_needless).count()..].to_vec())
}

/// The name of the key's type, and its structure.
fn public_structure(key: &PublicKey) -> Result<(String, SecretBytes)> {
    let curve = key.curve();
    let name =
        curve.aliases().iter().find(|alias| alias.starts_with("nistp")).ok_or_else(|| {
            Error::unsupported(format!(
                "an OpenSSH key on {curve}; it has only P-256, P-384 and P-521"
            ))
        })?;
    let (kind, point) = (format!("ecdsa-sha2-{name}"), key.to_sec1(PointFormat::Uncompressed));
    let structure = strings(&[kind.as_bytes(), name.as_bytes(), &point]);
    Ok((kind, structure))
}

pub(in crate::format) fn write_public(key: &PublicKey) -> Result<SecretBytes> {
    let (kind, structure) = public_structure(key)?;
    Ok(SecretBytes::new(
        [kind.as_bytes(), b" ", &digits::to_base64::<Base64>(&structure), b"\n"].concat(),
    ))
}

pub(in crate::format) fn write_secret(
    key: &PublicKey,
    secret: &[u8],
    passphrase: Option<&[u8]>,
    rng: &mut dyn RandomSource,
) -> Result<SecretBytes> {
    let (_, public) = public_structure(key)?;
    let tail = strings(&[&mpint(secret), b""]);
    // The two check numbers need only be equal.
    let (checks, len) = ([0; 8], 8 + public.len() + tail.len());
    let block_len = if passphrase.is_some() { 16 } else { 8 };
    let padding = Vec::from_iter((1..).take(len.next_multiple_of(block_len) - len));
    let private = SecretBytes::new([&checks, &*public, &*tail, &padding].concat());
    let (header, private) = match passphrase {
        Some(passphrase) => bcrypt::seal(&private, passphrase, rng)?,
        None => (strings(&[b"none", b"none", b""]), private),
    };
    let (count, keys) = (1u32.to_be_bytes(), strings(&[&public, &private]));
    let file = Zeroizing::new([MAGIC, &header, &count, &keys].concat());
    Ok(pem::encode("OPENSSH PRIVATE KEY", "", &file))
}
