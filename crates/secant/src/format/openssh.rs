//! OpenSSH's keys: public ones as in RFC 5656, and secret ones as in its `PROTOCOL.key`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use aes::cipher::{KeyIvInit, StreamCipher};
use aes::{Aes128, Aes192, Aes256};
use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes128Gcm, Aes256Gcm};
use ctr::Ctr128BE;
use zeroize::Zeroizing;

use super::encrypted::{Cipher, check_cost};
use super::item::{Item, Kind, OPENSSH_MAGIC, cut_ciphertext};
use super::stored::{StoredCurve, StoredKey};
use super::{pem, text};
use crate::error::{Result, excerpt};
use crate::{Error, Format, PointFormat, PublicKey, RandomSource, SecretBytes};

const MAX_ROUNDS: u64 = if cfg!(fuzzing) { 1 } else { 1024 };
/// What `ssh-keygen` has used since version 9.4.
const ROUNDS: u32 = 24;
const GCM_TAG_LEN: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Ctr,
    Cbc,
    Gcm,
}

const CIPHERS: [(&str, Cipher, Mode); 9] = [
    ("aes256-ctr", Cipher::Aes256, Mode::Ctr),
    ("aes192-ctr", Cipher::Aes192, Mode::Ctr),
    ("aes128-ctr", Cipher::Aes128, Mode::Ctr),
    ("aes256-cbc", Cipher::Aes256, Mode::Cbc),
    ("aes192-cbc", Cipher::Aes192, Mode::Cbc),
    ("aes128-cbc", Cipher::Aes128, Mode::Cbc),
    ("3des-cbc", Cipher::TripleDes, Mode::Cbc),
    ("aes256-gcm@openssh.com", Cipher::Aes256, Mode::Gcm),
    ("aes128-gcm@openssh.com", Cipher::Aes128, Mode::Gcm),
];

/// The part of a structure that is still to be read. Its lengths are public.
struct Wire<'a>(&'a [u8]);

impl<'a> Wire<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| Error::truncated("the OpenSSH key ends early"))
    }

    fn number(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(self.take(4)?.try_into().expect("it has four bytes")))
    }

    fn string(&mut self) -> Result<&'a [u8]> {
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
        let (curves, points) = ([StoredCurve::named(&curve)?].into(), [point.to_vec()].into());
        Ok(StoredKey { curves, points, ..StoredKey::default() })
    }
}

struct Envelope<'a> {
    cipher: String,
    kdf: String,
    kdf_options: &'a [u8],
    public: &'a [u8],
    private: &'a [u8],
    tag: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// `None` for a public key.
    fn read(bytes: &'a [u8]) -> Result<Option<Self>> {
        let Some(mut wire) = bytes.strip_prefix(OPENSSH_MAGIC).map(Wire) else { return Ok(None) };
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

    fn open(&self, passphrase: Option<&[u8]>) -> Result<SecretBytes> {
        if !self.is_encrypted() {
            return Ok(SecretBytes::new(self.private.to_vec()));
        }
        let known = CIPHERS.iter().find(|row| row.0 == self.cipher && self.kdf == "bcrypt");
        let &(_, cipher, mode) = known.ok_or_else(|| {
            Error::unsupported(format!("a key encrypted with {:?} and {:?}", self.cipher, self.kdf))
        })?;
        let mut options = Wire(self.kdf_options);
        let (salt, rounds) = (options.string()?, options.number()?);
        check_cost("bcrypt rounds", rounds.into(), MAX_ROUNDS)?;
        if mode == Mode::Gcm && self.tag.len() != GCM_TAG_LEN {
            return Err(cut_ciphertext());
        }

        let passphrase = passphrase.ok_or(Error::PassphraseRequired)?;
        let iv_len = if mode == Mode::Gcm { 12 } else { cipher.block_len() };
        let material = derive(passphrase, salt, rounds, cipher.key_len() + iv_len)?;
        let (key, iv) = material.split_at(cipher.key_len());
        match mode {
            Mode::Cbc => cipher.decrypt_cbc(key, iv, self.private),
            Mode::Ctr => Ok(apply_ctr(cipher, key, iv, self.private)),
            Mode::Gcm if cipher == Cipher::Aes128 => self.open_gcm::<Aes128Gcm>(key, iv),
            Mode::Gcm => self.open_gcm::<Aes256Gcm>(key, iv),
        }
    }

    fn open_gcm<A: AeadInOut + KeyInit>(&self, key: &[u8], iv: &[u8]) -> Result<SecretBytes> {
        const FITS: &str = "the lengths are the cipher's";
        let mut data = Zeroizing::new(self.private.to_vec());
        let (nonce, tag) = (iv.try_into().expect(FITS), self.tag.try_into().expect(FITS));
        let aead = A::new_from_slice(key).expect(FITS);
        let verdict = aead.decrypt_inout_detached(nonce, b"", data.as_mut_slice().into(), tag);
        verdict.map(|()| SecretBytes::new(data.to_vec())).map_err(|_| Error::WrongPassphrase)
    }
}

fn derive(passphrase: &[u8], salt: &[u8], rounds: u32, len: usize) -> Result<SecretBytes> {
    let (mut material, mut memory) = (Zeroizing::new([0; 48]), Zeroizing::new([0; 64]));
    let material = &mut material[..len];
    // It refuses an empty passphrase, with which OpenSSH never encrypts.
    bcrypt_pbkdf::bcrypt_pbkdf_with_memory(passphrase, salt, rounds, material, &mut *memory)
        .map_err(|_| Error::WrongPassphrase)?;
    Ok(SecretBytes::new(material.to_vec()))
}

fn apply_ctr(cipher: Cipher, key: &[u8], iv: &[u8], data: &[u8]) -> SecretBytes {
    fn apply<C: KeyIvInit + StreamCipher>(key: &[u8], iv: &[u8], data: &mut [u8]) {
        C::new_from_slices(key, iv).expect("the lengths are the cipher's").apply_keystream(data);
    }
    let mut data = data.to_vec();
    match cipher {
        Cipher::Aes128 => apply::<Ctr128BE<Aes128>>(key, iv, &mut data),
        Cipher::Aes192 => apply::<Ctr128BE<Aes192>>(key, iv, &mut data),
        _ => apply::<Ctr128BE<Aes256>>(key, iv, &mut data),
    }
    SecretBytes::new(data)
}

pub(super) fn classify(bytes: &[u8]) -> Result<Item> {
    let envelope = Envelope::read(bytes)?;
    let mut public = Wire(envelope.as_ref().map_or(bytes, |envelope| envelope.public));
    let (kind, ..) = public.public_key()?;
    // Certificates and the keys of security tokens have more fields.
    if !public.0.is_empty() && !kind.ends_with("@openssh.com") {
        return Err(Error::malformed("other data follows the OpenSSH key"));
    }
    Ok(match envelope {
        Some(envelope) => {
            Item::new(Kind::SecretKey, Format::OpenSsh, bytes).encrypted(envelope.is_encrypted())
        }
        None => Item::new(Kind::PublicKey, Format::OpenSsh, bytes),
    })
}

pub(super) fn read(bytes: &[u8], passphrase: Option<&[u8]>, wanted: Kind) -> Result<StoredKey> {
    let Some(envelope) = Envelope::read(bytes)? else { return Wire(bytes).stored_key() };
    let mut key = Wire(envelope.public).stored_key()?;
    let is_in_token = Wire(envelope.public).name()?.starts_with("sk-");
    if wanted == Kind::PublicKey && (envelope.is_encrypted() || is_in_token) {
        return Ok(key);
    }
    if is_in_token {
        return Err(Error::unsupported("the secret of this OpenSSH key stays in a security token"));
    }
    let private = envelope.open(passphrase)?;
    let mut wire = Wire(&private);
    if !text::is_same(wire.take(4)?, wire.take(4)?) {
        return Err(match envelope.is_encrypted() {
            true => Error::WrongPassphrase,
            false => Error::malformed("the check numbers of the OpenSSH key differ"),
        });
    }
    key.extend(wire.stored_key()?);
    key.secret = Some(SecretBytes::new(wire.string()?.to_vec()));
    Ok(key)
}

/// Each part with its length before it.
fn strings(parts: &[&[u8]]) -> SecretBytes {
    let mut bytes = Vec::with_capacity(parts.iter().map(|part| 4 + part.len()).sum());
    for part in parts {
        bytes.extend((part.len() as u32).to_be_bytes().iter().chain(*part));
    }
    SecretBytes::new(bytes)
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

pub(super) fn write_public(key: &PublicKey) -> Result<SecretBytes> {
    let (kind, structure) = public_structure(key)?;
    Ok(SecretBytes::new([kind.as_bytes(), b" ", &text::to_base64(&structure), b"\n"].concat()))
}

pub(super) fn write_secret(
    key: &PublicKey,
    secret: &[u8],
    passphrase: Option<&[u8]>,
    rng: &mut dyn RandomSource,
) -> Result<SecretBytes> {
    let (_, public) = public_structure(key)?;
    // The number is signed. The shortest form would show its top bits, so the width is fixed.
    let sign = &[0][..key.curve().order_bits().is_multiple_of(8).into()];
    let tail = strings(&[&Zeroizing::new([sign, secret].concat()), b""]);
    // The two check numbers need only be equal.
    let (checks, len) = ([0; 8], 8 + public.len() + tail.len());
    let block_len = if passphrase.is_some() { 16 } else { 8 };
    let padding = Vec::from_iter((1..).take(len.next_multiple_of(block_len) - len));
    let mut private = SecretBytes::new([&checks, &*public, &*tail, &padding].concat());

    let mut header = strings(&[b"none", b"none", b""]);
    if let Some(passphrase) = passphrase {
        let ((name, cipher, _), mut salt) = (CIPHERS[0], [0; 16]);
        rng.fill(&mut salt)?;
        let material = derive(passphrase, &salt, ROUNDS, cipher.key_len() + cipher.block_len())?;
        let (key, iv) = material.split_at(cipher.key_len());
        private = apply_ctr(cipher, key, iv, &private);
        let options = [&*strings(&[&salt]), &ROUNDS.to_be_bytes()].concat();
        header = strings(&[name.as_bytes(), b"bcrypt", &options]);
    }
    let (count, keys) = (1u32.to_be_bytes(), strings(&[&public, &private]));
    let file = Zeroizing::new([OPENSSH_MAGIC, &header, &count, &keys].concat());
    Ok(pem::encode("OPENSSH PRIVATE KEY", "", &file))
}
