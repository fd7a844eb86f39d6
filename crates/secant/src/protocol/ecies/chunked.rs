//! Secant's own format, version 1. Stored files depend on every byte of it.
//!
//! ```text
//! ciphertext = header ‖ chunk 0 ‖ chunk 1 ‖ …
//! header     = "secant" ‖ 01 ‖ ephemeral point
//! key        = HKDF-SHA-256(shared x, salt = header, info = curve ‖ recipient's point ‖ label)
//! chunk i    = AES-256-GCM(key, nonce = i ‖ is it the last, up to 64 KiB of the message)
//! ```
//!
//! The nonces are those of STREAM (Hoang, Reyhanitabar, Rogaway and Vizár, "Online
//! Authenticated-Encryption and its Nonce-Reuse Misuse-Resistance"). The last chunk is the only one
//! that is not full, even if that leaves it empty, so neither side has to read ahead.

use alloc::vec::Vec;
use core::mem;

use aes_gcm::{AeadInOut, Aes256Gcm, KeyInit};
use zeroize::Zeroizing;

use super::ephemeral_key;
use crate::PointFormat::Compressed;
use crate::error::Result;
use crate::protocol::CIPHERTEXT_START;
use crate::{Curve, Error, Hash, PublicKey, RandomSource, SecretBytes, SecretKey, memory};

/// How much of the message a full chunk holds.
pub(super) const TEXT_LEN: usize = 1 << 16;
pub(super) const TAG_LEN: usize = 16;
pub(super) const CHUNK_LEN: usize = TEXT_LEN + TAG_LEN;

pub(super) fn header_len(curve: &Curve) -> usize {
    CIPHERTEXT_START.len() + 1 + curve.domain().field_len()
}

/// Seals or opens the chunks of one message, in order.
pub(super) struct Chunks {
    cipher: Aes256Gcm,
    next: u64,
}

impl Chunks {
    /// Starts a message, and gives its header.
    pub(super) fn for_sender(
        recipient: &PublicKey,
        label: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<(Self, Vec<u8>)> {
        let ephemeral = SecretKey::generate_with_rng(recipient.curve(), rng)?;
        let header = [CIPHERTEXT_START, &ephemeral.public_key().to_sec1(Compressed)].concat();
        let key = message_key(&ephemeral.diffie_hellman(recipient)?, &header, recipient, label);
        Ok((Self::new(&key), header))
    }

    /// `header` has at most [`header_len`] bytes, which leaves room for no other form of point.
    pub(super) fn for_recipient(key: &SecretKey, label: &[u8], header: &[u8]) -> Result<Self> {
        let point = header.strip_prefix(CIPHERTEXT_START).ok_or(Error::InvalidCiphertext)?;
        let shared = key.diffie_hellman(&ephemeral_key(key.curve(), point)?)?;
        let key = message_key(&shared, header, key.public_key(), label);
        // `aes-gcm` branches on whether a tag is right. That is public, but the crate has no hook
        // to say so, and so the taint check follows decryption only as far as this key.
        #[cfg(secant_taint)]
        let key = {
            let mut key = key;
            secant_arith::taint::declassify(&mut *key);
            key
        };
        Ok(Self::new(&key))
    }

    fn new(key: &[u8; 32]) -> Self {
        Self { cipher: Aes256Gcm::new(key.into()), next: 0 }
    }

    /// Encrypts in place. `chunk` is the text and then room for the tag.
    pub(super) fn seal(&mut self, chunk: &mut [u8]) {
        let nonce = self.nonce(chunk);
        let (text, room) = chunk.split_at_mut(chunk.len() - TAG_LEN);
        let tag = self.cipher.encrypt_inout_detached(&nonce.into(), &[], text.into());
        room.copy_from_slice(&tag.expect("a chunk is far below GCM's limit"));
    }

    /// Checks the tag, then decrypts in place and gives the text.
    pub(super) fn open<'a>(&mut self, chunk: &'a mut [u8]) -> Result<&'a [u8]> {
        let nonce = self.nonce(chunk);
        let (text, tag) =
            chunk.split_last_chunk_mut::<TAG_LEN>().ok_or(Error::InvalidCiphertext)?;
        self.cipher
            .decrypt_inout_detached(&nonce.into(), &[], (&mut *text).into(), (&*tag).into())
            .map_err(|_| Error::InvalidCiphertext)?;
        Ok(text)
    }

    fn nonce(&mut self, chunk: &[u8]) -> [u8; 12] {
        let mut nonce = [0; 12];
        nonce[3..11].copy_from_slice(&self.next.to_be_bytes());
        nonce[11] = u8::from(chunk.len() < CHUNK_LEN);
        self.next += 1;
        nonce
    }
}

/// The curve fixes the length of the point after it, so the parts of `info` cannot run together.
fn message_key(
    shared: &[u8],
    header: &[u8],
    recipient: &PublicKey,
    label: &[u8],
) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    let info = [&recipient.curve().fingerprint()[..], &recipient.to_sec1(Compressed), label];
    Hash::Sha256.hkdf()(shared, header, &info, &mut *key).expect("the key is one digest long");
    key
}

pub(super) fn encrypt(
    recipient: &PublicKey,
    label: &[u8],
    message: &[u8],
    rng: &mut dyn RandomSource,
) -> Result<Vec<u8>> {
    let (mut chunks, header) = Chunks::for_sender(recipient, label, rng)?;
    // Growing later could free a buffer with plaintext in it.
    let tags_len = TAG_LEN * (message.len() / TEXT_LEN + 1);
    let mut ciphertext = memory::with_capacity(header.len() + message.len() + tags_len)?;
    ciphertext.extend_from_slice(&header);
    for text in full_then_short(message, TEXT_LEN) {
        let start = ciphertext.len();
        ciphertext.extend_from_slice(text);
        ciphertext.extend_from_slice(&[0; TAG_LEN]);
        chunks.seal(&mut ciphertext[start..]);
    }
    Ok(ciphertext)
}

pub(super) fn decrypt(key: &SecretKey, label: &[u8], ciphertext: &[u8]) -> Result<SecretBytes> {
    let (header, body) =
        ciphertext.split_at_checked(header_len(key.curve())).ok_or(Error::InvalidCiphertext)?;
    let mut chunks = Chunks::for_recipient(key, label, header)?;
    let mut message = Zeroizing::new(memory::with_capacity(body.len())?);
    for chunk in full_then_short(body, CHUNK_LEN) {
        let start = message.len();
        message.extend_from_slice(chunk);
        let text_len = chunks.open(&mut message[start..])?.len();
        message.truncate(start + text_len);
    }
    Ok(SecretBytes::new(mem::take(&mut message)))
}

/// Pieces of `len` bytes, and then the rest, which may be empty.
fn full_then_short(bytes: &[u8], len: usize) -> impl Iterator<Item = &[u8]> {
    let full = bytes.chunks_exact(len);
    let short = full.remainder();
    full.chain([short])
}
