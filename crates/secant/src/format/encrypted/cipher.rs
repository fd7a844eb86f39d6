//! The block ciphers of key files, in CBC mode.

use alloc::vec::Vec;

use cbc::cipher::block_padding::{NoPadding, Pkcs7};
use cbc::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use cbc::{Decryptor, Encryptor};
use secant_arith::declassify;

use crate::error::Result;
use crate::format::text;
use crate::{Error, SecretBytes};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Cipher {
    Aes128,
    Aes192,
    Aes256,
    Des,
    TwoKeyTripleDes,
    TripleDes,
    /// Only for the certificates of old PKCS#12 files, like the next.
    Rc2With40Bits,
    Rc2With128Bits,
}

pub(in crate::format) fn cut_ciphertext() -> Error {
    Error::truncated("the encrypted key is not a whole number of blocks")
}

impl Cipher {
    pub(in crate::format) fn key_len(self) -> usize {
        match self {
            Self::Rc2With40Bits => 5,
            Self::Des => 8,
            Self::Aes128 | Self::TwoKeyTripleDes | Self::Rc2With128Bits => 16,
            Self::Aes192 | Self::TripleDes => 24,
            Self::Aes256 => 32,
        }
    }

    pub(in crate::format) fn block_len(self) -> usize {
        if matches!(self, Self::Aes128 | Self::Aes192 | Self::Aes256) { 16 } else { 8 }
    }

    pub(in crate::format) fn decrypt_cbc(
        self,
        key: &[u8],
        iv: &[u8],
        data: &[u8],
    ) -> Result<SecretBytes> {
        fn run<D: KeyIvInit + BlockModeDecrypt>(
            key: &[u8],
            iv: &[u8],
            data: &mut [u8],
        ) -> Result<()> {
            let wrong_iv = |_| Error::malformed("the IV of the encrypted key has the wrong length");
            let decryptor = D::new_from_slices(key, iv).map_err(wrong_iv)?;
            decryptor.decrypt_padded::<NoPadding>(data).map(drop).map_err(|_| cut_ciphertext())
        }
        let run = match self {
            Self::Aes128 => run::<Decryptor<aes::Aes128>>,
            Self::Aes192 => run::<Decryptor<aes::Aes192>>,
            Self::Aes256 => run::<Decryptor<aes::Aes256>>,
            Self::Des => run::<Decryptor<des::Des>>,
            Self::TwoKeyTripleDes => run::<Decryptor<des::TdesEde2>>,
            Self::TripleDes => run::<Decryptor<des::TdesEde3>>,
            Self::Rc2With40Bits | Self::Rc2With128Bits => run::<Decryptor<rc2::Rc2>>,
        };
        let mut data = data.to_vec();
        run(key, iv, &mut data).map(|()| SecretBytes::new(data))
    }

    /// The same, less the padding of PKCS#7, whose length is as public as the key's.
    pub(super) fn decrypt_padded(self, key: &[u8], iv: &[u8], data: &[u8]) -> Result<SecretBytes> {
        let plain = self.decrypt_cbc(key, iv, data)?;
        let [count] = declassify([*plain.last().ok_or_else(cut_ciphertext)?]);
        let is_padding = |len: &usize| text::is_same(&plain[*len..], &[count; 255][..count.into()]);
        let len = plain.len().checked_sub(count.into()).filter(is_padding);
        Ok(SecretBytes::new(plain[..len.ok_or(Error::WrongPassphrase)?].to_vec()))
    }
}

pub(super) fn encrypt_aes_256(key: &[u8], iv: &[u8], plain: &[u8]) -> SecretBytes {
    let mut data = Vec::from_iter(core::iter::repeat_n(0, (plain.len() + 1).next_multiple_of(16)));
    let encryptor = Encryptor::<aes::Aes256>::new_from_slices(key, iv);
    let encryptor = encryptor.expect("the lengths are the cipher's");
    encryptor.encrypt_padded_b2b::<Pkcs7>(plain, &mut data).expect("the padding fits");
    SecretBytes::new(data)
}
