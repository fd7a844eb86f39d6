//! The unauthenticated ciphers of the named schemes.

use aes::cipher::block_padding::Pkcs7;
use aes::cipher::consts::U16;
use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt};
use aes::cipher::{KeyInit, KeyIvInit, StreamCipher};
use aes::{Aes128, Aes192, Aes256};

use crate::Error;
use crate::error::Result;

pub(super) const BLOCK_LEN: usize = 16;
pub(super) type Iv = [u8; BLOCK_LEN];

#[derive(Clone, Copy, Debug)]
pub(super) enum Cipher {
    /// The KDF gives the MAC's key, and then a pad as long as the message.
    Xor,
    /// The pad comes first. So whoever knows the message knows the MAC's key for a shorter one,
    /// and a recipient who accepts or rejects such forgeries gives away the rest of the pad.
    LegacyXor,
    /// With PKCS #7 padding.
    Cbc(Aes),
    Ctr(Aes),
    /// AES-128 in CTR mode. The KDF gives the first counter block too, and only its last 32 bits count.
    Suci,
}

/// Each with the length of its key.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aes {
    Bits128 = 16,
    Bits192 = 24,
    Bits256 = 32,
}

macro_rules! with_aes {
    ($aes:expr, $function:ident($($argument:expr),*)) => {
        match $aes {
            Aes::Bits128 => $function::<Aes128>($($argument),*),
            Aes::Bits192 => $function::<Aes192>($($argument),*),
            Aes::Bits256 => $function::<Aes256>($($argument),*),
        }
    };
}

impl Cipher {
    pub(super) fn takes_iv(self) -> bool {
        matches!(self, Self::Cbc(_) | Self::Ctr(_))
    }

    /// How long a message is once it is encrypted.
    pub(super) fn body_len(self, message_len: usize) -> usize {
        match self {
            Self::Cbc(_) => (message_len + 1).next_multiple_of(BLOCK_LEN),
            _ => message_len,
        }
    }

    /// How many bytes it takes from the KDF.
    pub(super) fn key_len(self, body_len: usize) -> usize {
        match self {
            Self::Xor | Self::LegacyXor => body_len,
            Self::Cbc(aes) | Self::Ctr(aes) => aes as usize,
            Self::Suci => Aes::Bits128 as usize + BLOCK_LEN,
        }
    }

    /// Parts the KDF's output into this cipher's key and the MAC's.
    pub(super) fn split(self, keys: &[u8], mac_key_len: usize) -> (&[u8], &[u8]) {
        match self {
            Self::Xor => (&keys[mac_key_len..], &keys[..mac_key_len]),
            _ => keys.split_at(keys.len() - mac_key_len),
        }
    }

    /// Encrypts in place. `body` has [`Self::body_len`] bytes, and starts with the message.
    pub(super) fn encrypt(self, key: &[u8], iv: &Iv, body: &mut [u8], message_len: usize) {
        match self {
            Self::Xor | Self::LegacyXor => body.iter_mut().zip(key).for_each(|(b, k)| *b ^= k),
            Self::Cbc(aes) => with_aes!(aes, cbc_encrypt(key, iv, body, message_len)),
            Self::Ctr(aes) => with_aes!(aes, ctr(key, iv, body)),
            Self::Suci => {
                let (key, counter) = key.split_at(Aes::Bits128 as usize);
                keyed::<ctr::Ctr32BE<Aes128>>(key, counter).apply_keystream(body);
            }
        }
    }

    /// Decrypts in place, and gives the message's length. The tag must have been checked, or a
    /// fault in the padding would be an oracle.
    pub(super) fn decrypt(self, key: &[u8], iv: &Iv, body: &mut [u8]) -> Result<usize> {
        if let Self::Cbc(aes) = self {
            return with_aes!(aes, cbc_decrypt(key, iv, body));
        }
        // The others are their own inverses.
        self.encrypt(key, iv, body, body.len());
        Ok(body.len())
    }
}

fn keyed<Mode: KeyIvInit>(key: &[u8], iv: &[u8]) -> Mode {
    Mode::new_from_slices(key, iv).expect("the key has the length that the cipher asked for")
}

fn ctr<C: BlockCipherEncrypt<BlockSize = U16> + KeyInit>(key: &[u8], iv: &Iv, body: &mut [u8]) {
    keyed::<ctr::Ctr128BE<C>>(key, iv).apply_keystream(body);
}

fn cbc_encrypt<C: BlockCipherEncrypt + KeyInit>(key: &[u8], iv: &Iv, body: &mut [u8], len: usize) {
    let mode = keyed::<cbc::Encryptor<C>>(key, iv);
    mode.encrypt_padded::<Pkcs7>(body, len).expect("the body has room for the padding");
}

fn cbc_decrypt<C: BlockCipherDecrypt + KeyInit>(
    key: &[u8],
    iv: &Iv,
    body: &mut [u8],
) -> Result<usize> {
    let message = keyed::<cbc::Decryptor<C>>(key, iv).decrypt_padded::<Pkcs7>(body);
    message.map(<[u8]>::len).map_err(|_| Error::InvalidCiphertext)
}
