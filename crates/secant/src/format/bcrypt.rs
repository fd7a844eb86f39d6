//! The encryption of OpenSSH's secret keys, under a key from bcrypt.

use alloc::format;

use aes::cipher::{KeyIvInit, StreamCipher};
use aes::{Aes128, Aes192, Aes256};
use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes128Gcm, Aes256Gcm};
use ctr::Ctr128BE;
use zeroize::Zeroizing;

use super::container::openssh::{Envelope, Wire, strings};
use super::encrypted::{Cipher, check_cost, cut_ciphertext};
use crate::error::Result;
use crate::{Error, RandomSource, SecretBytes};

const MAX_ROUNDS: u64 = if cfg!(fuzzing) { 1 } else { 1024 };
/// What `ssh-keygen` has used since version 9.4.
const ROUNDS: u32 = if cfg!(secant_taint) { 1 } else { 24 };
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

/// The private part.
pub(super) fn open(key: &Envelope, passphrase: Option<&[u8]>) -> Result<SecretBytes> {
    let known = CIPHERS.iter().find(|row| row.0 == key.cipher && key.kdf == "bcrypt");
    let &(_, cipher, mode) = known.ok_or_else(|| {
        Error::unsupported(format!("a key encrypted with {:?} and {:?}", key.cipher, key.kdf))
    })?;
    let mut options = Wire(key.kdf_options);
    let (salt, rounds) = (options.string()?, options.number()?);
    check_cost("bcrypt rounds", rounds.into(), MAX_ROUNDS)?;
    if mode == Mode::Gcm && key.tag.len() != GCM_TAG_LEN {
        return Err(cut_ciphertext());
    }

    let passphrase = passphrase.ok_or(Error::PassphraseRequired)?;
    let iv_len = if mode == Mode::Gcm { 12 } else { cipher.block_len() };
    let material = derive(passphrase, salt, rounds, cipher.key_len() + iv_len)?;
    let (cipher_key, iv) = material.split_at(cipher.key_len());
    match mode {
        Mode::Cbc => cipher.decrypt_cbc(cipher_key, iv, key.private),
        Mode::Ctr => Ok(apply_ctr(cipher, cipher_key, iv, key.private)),
        Mode::Gcm if cipher == Cipher::Aes128 => open_gcm::<Aes128Gcm>(key, cipher_key, iv),
        Mode::Gcm => open_gcm::<Aes256Gcm>(key, cipher_key, iv),
    }
}

fn open_gcm<A: AeadInOut + KeyInit>(
    envelope: &Envelope,
    key: &[u8],
    iv: &[u8],
) -> Result<SecretBytes> {
    const FITS: &str = "the lengths are the cipher's";
    let mut data = Zeroizing::new(envelope.private.to_vec());
    let (nonce, tag) = (iv.try_into().expect(FITS), envelope.tag.try_into().expect(FITS));
    let aead = A::new_from_slice(key).expect(FITS);
    let verdict = aead.decrypt_inout_detached(nonce, b"", data.as_mut_slice().into(), tag);
    verdict.map(|()| SecretBytes::new(data.to_vec())).map_err(|_| Error::WrongPassphrase)
}

/// The names of the cipher and the KDF with its options, and then the encrypted private part.
pub(super) fn seal(
    private: &[u8],
    passphrase: &[u8],
    rng: &mut dyn RandomSource,
) -> Result<(SecretBytes, SecretBytes)> {
    let ((name, cipher, _), mut salt) = (CIPHERS[0], [0; 16]);
    rng.fill(&mut salt)?;
    let material = derive(passphrase, &salt, ROUNDS, cipher.key_len() + cipher.block_len())?;
    let (key, iv) = material.split_at(cipher.key_len());
    let options = [&*strings(&[&salt]), &ROUNDS.to_be_bytes()].concat();
    Ok((strings(&[name.as_bytes(), b"bcrypt", &options]), apply_ctr(cipher, key, iv, private)))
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
