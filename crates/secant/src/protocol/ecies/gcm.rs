//! The named schemes that use AES-GCM. R is the ephemeral point and S the shared one.
//!
//! ```text
//! apple     R ‖ body ‖ tag            key ‖ [nonce] = X9.63 KDF(x of S, info = R)
//! eciesjs   R ‖ nonce ‖ tag ‖ body    key = HKDF-SHA-256(R ‖ S), and the nonce is random
//! ```

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use aes::cipher::consts::U16;
use aes::{Aes128, Aes256};
use aes_gcm::{AeadInOut, Aes256Gcm, AesGcm, KeyInit};
use zeroize::Zeroizing;

use super::named::{MAX_MESSAGE_LEN, require_at_most};
use super::{WholeMessage, bad_scheme, ephemeral_key};
use crate::error::Result;
use crate::{Curve, Error, Hash, PointFormat, PublicKey, RandomSource};
use crate::{SecretBytes, SecretKey, kdf, memory};

const TAG_LEN: usize = 16;
type Tag = [u8; TAG_LEN];

/// Both schemes prefer it to GCM's usual 12 bytes.
const LONG_NONCE_LEN: usize = 16;

/// `SecKeyCreateEncryptedData`, with the algorithms whose names start with `eciesEncryption`.
#[derive(Clone, Debug)]
pub(super) struct Apple {
    pub(super) hash: Hash,
    /// The KDF gives the nonce, which is otherwise zero.
    pub(super) has_variable_iv: bool,
}

/// The packages `eciesjs` and `eciespy`.
#[derive(Clone, Debug)]
pub(super) struct Eciesjs {
    /// How R is sent.
    pub(super) point_format: PointFormat,
    /// How R and S enter the KDF.
    pub(super) kdf_point_format: PointFormat,
    pub(super) nonce_len: usize,
}

impl Apple {
    pub(super) const DEFAULT: Self = Self { hash: Hash::Sha256, has_variable_iv: true };

    /// All have cofactor 1, so Apple's "standard" and "cofactor" algorithms are the same.
    pub(super) fn check(curve: &Curve) -> Result<()> {
        match curve.name() {
            Some("secp192r1" | "secp224r1" | "secp256r1" | "secp384r1" | "secp521r1") => Ok(()),
            _ => Err(bad_scheme(format!("apple needs a key on P-192 to P-521, not on {curve}"))),
        }
    }

    /// `point` is R as it is sent.
    fn cipher(&self, ours: &SecretKey, theirs: &PublicKey, point: &[u8]) -> Result<Gcm> {
        let key_len = if ours.curve().field_bits() <= 256 { 16 } else { 32 };
        let mut gcm = Gcm::blank(key_len, LONG_NONCE_LEN);
        let len = if self.has_variable_iv { key_len + LONG_NONCE_LEN } else { key_len };
        let shared = ours.diffie_hellman(theirs)?;
        kdf::with_counter(
            self.hash.algorithm(),
            &[&shared],
            1,
            point,
            &mut gcm.key_and_nonce[..len],
        )?;
        Ok(gcm)
    }
}

impl WholeMessage for Apple {
    fn encrypt(
        &self,
        recipient: &PublicKey,
        message: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Vec<u8>> {
        let ephemeral = SecretKey::generate_with_rng(recipient.curve(), rng)?;
        let point = ephemeral.public_key().to_sec1(PointFormat::Uncompressed);
        let gcm = self.cipher(&ephemeral, recipient, &point)?;

        let mut ciphertext = start(&[&point], message)?;
        let tag = gcm.seal(&mut ciphertext[point.len()..]);
        ciphertext.extend_from_slice(&tag);
        Ok(ciphertext)
    }

    fn decrypt(&self, key: &SecretKey, ciphertext: &[u8]) -> Result<SecretBytes> {
        let (ephemeral, point, rest) =
            split_point(key.curve(), PointFormat::Uncompressed, ciphertext)?;
        let (body, tag) = rest.split_last_chunk().ok_or(Error::InvalidCiphertext)?;
        self.cipher(key, &ephemeral, point)?.open(body, tag)
    }
}

impl Eciesjs {
    pub(super) const DEFAULT: Self = Self {
        point_format: PointFormat::Uncompressed,
        kdf_point_format: PointFormat::Uncompressed,
        nonce_len: LONG_NONCE_LEN,
    };

    pub(super) fn check(curve: &Curve) -> Result<()> {
        match curve.name() {
            Some("secp256k1") => Ok(()),
            _ => Err(bad_scheme(format!("eciesjs needs a key on secp256k1, not on {curve}"))),
        }
    }

    fn cipher(
        &self,
        ours: &SecretKey,
        theirs: &PublicKey,
        ephemeral: &PublicKey,
        nonce: &[u8],
    ) -> Result<Gcm> {
        let shared = (theirs.as_point() * ours.as_scalar())?.to_sec1(self.kdf_point_format);
        let secret = Zeroizing::new([&*ephemeral.to_sec1(self.kdf_point_format), &shared].concat());
        let mut gcm = Gcm::blank(32, nonce.len());
        let (key, room) = gcm.key_and_nonce.split_at_mut(gcm.key_len);
        kdf::hkdf(Hash::Sha256, &secret, &[], &[], key)?;
        room.copy_from_slice(nonce);
        Ok(gcm)
    }
}

impl WholeMessage for Eciesjs {
    fn encrypt(
        &self,
        recipient: &PublicKey,
        message: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Vec<u8>> {
        let ephemeral = SecretKey::generate_with_rng(recipient.curve(), rng)?;
        let point = ephemeral.public_key().to_sec1(self.point_format);
        let mut nonce = vec![0; self.nonce_len];
        rng.fill(&mut nonce)?;
        let gcm = self.cipher(&ephemeral, recipient, ephemeral.public_key(), &nonce)?;

        let mut ciphertext = start(&[&point, &nonce, &[0; TAG_LEN]], message)?;
        let (tag, body) = ciphertext[point.len() + nonce.len()..].split_at_mut(TAG_LEN);
        tag.copy_from_slice(&gcm.seal(body));
        Ok(ciphertext)
    }

    fn decrypt(&self, key: &SecretKey, ciphertext: &[u8]) -> Result<SecretBytes> {
        let (ephemeral, _, rest) = split_point(key.curve(), self.point_format, ciphertext)?;
        let (nonce, rest) =
            rest.split_at_checked(self.nonce_len).ok_or(Error::InvalidCiphertext)?;
        let (tag, body) = rest.split_first_chunk().ok_or(Error::InvalidCiphertext)?;
        self.cipher(key, &ephemeral, &ephemeral, nonce)?.open(body, tag)
    }
}

/// The header and the message, with room for a tag. Growing could free a copy of the message.
fn start(header: &[&[u8]], message: &[u8]) -> Result<Vec<u8>> {
    require_at_most(message.len(), MAX_MESSAGE_LEN)?;
    let header = header.concat();
    let mut ciphertext = memory::with_capacity(header.len() + message.len() + TAG_LEN)?;
    ciphertext.extend_from_slice(&header);
    ciphertext.extend_from_slice(message);
    Ok(ciphertext)
}

/// R, its bytes and the rest. R must be in the scheme's form, or one ciphertext would have several.
fn split_point<'a>(
    curve: &Curve,
    format: PointFormat,
    ciphertext: &'a [u8],
) -> Result<(PublicKey, &'a [u8], &'a [u8])> {
    let coordinates = match (format, ciphertext.first()) {
        (PointFormat::Compressed, Some(2 | 3)) => 1,
        (PointFormat::Uncompressed, Some(4)) => 2,
        _ => return Err(Error::InvalidCiphertext),
    };
    let len = 1 + coordinates * curve.domain().field_len();
    let (point, rest) = ciphertext.split_at_checked(len).ok_or(Error::InvalidCiphertext)?;
    Ok((ephemeral_key(curve, point)?, point, rest))
}

/// AES-GCM for one message, with no associated data.
struct Gcm {
    key_and_nonce: Zeroizing<Vec<u8>>,
    key_len: usize,
}

/// Calls a function with the cipher for the lengths of key and nonce. The schemes use three pairs.
macro_rules! with_gcm {
    ($gcm:expr, $function:ident($($argument:expr),*)) => {{
        let (key, nonce) = $gcm.key_and_nonce.split_at($gcm.key_len);
        match (key.len(), nonce.len()) {
            (16, _) => $function::<AesGcm<Aes128, U16>>(key, nonce, $($argument),*),
            (_, LONG_NONCE_LEN) => $function::<AesGcm<Aes256, U16>>(key, nonce, $($argument),*),
            _ => $function::<Aes256Gcm>(key, nonce, $($argument),*),
        }
    }};
}

impl Gcm {
    fn blank(key_len: usize, nonce_len: usize) -> Self {
        Self { key_and_nonce: Zeroizing::new(vec![0; key_len + nonce_len]), key_len }
    }

    /// Encrypts in place.
    fn seal(self, text: &mut [u8]) -> Tag {
        with_gcm!(self, seal(text))
    }

    #[cfg_attr(not(secant_taint), expect(unused_mut))]
    fn open(mut self, body: &[u8], tag: &Tag) -> Result<SecretBytes> {
        require_at_most(body.len(), MAX_MESSAGE_LEN)?;
        // As in `chunked`, `aes-gcm` branches on the public verdict and has no hook to say so.
        #[cfg(secant_taint)]
        secant_arith::taint::declassify(self.key_and_nonce.as_mut_slice());
        let mut message = Zeroizing::new(memory::with_capacity(body.len())?);
        message.extend_from_slice(body);
        with_gcm!(self, open(&mut message, tag))?;
        Ok(SecretBytes::new(mem::take(&mut message)))
    }
}

const FITS: &str = "the lengths of key and nonce chose the cipher";

#[inline(never)]
fn seal<A: AeadInOut<TagSize = U16> + KeyInit>(key: &[u8], nonce: &[u8], text: &mut [u8]) -> Tag {
    let (cipher, nonce) = (A::new_from_slice(key).expect(FITS), nonce.try_into().expect(FITS));
    let tag = cipher.encrypt_inout_detached(nonce, &[], text.into());
    tag.expect("a message is far below GCM's limit").into()
}

/// Checks the tag, and then decrypts in place.
#[inline(never)]
fn open<A: AeadInOut<TagSize = U16> + KeyInit>(
    key: &[u8],
    nonce: &[u8],
    text: &mut [u8],
    tag: &Tag,
) -> Result<()> {
    let (cipher, nonce) = (A::new_from_slice(key).expect(FITS), nonce.try_into().expect(FITS));
    let verdict = cipher.decrypt_inout_detached(nonce, &[], text.into(), tag.into());
    verdict.or(Err(Error::InvalidCiphertext))
}
