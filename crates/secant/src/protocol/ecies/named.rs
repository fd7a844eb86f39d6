//! The one construction behind the named schemes with HMAC. A [`Scheme`] chooses the bracketed parts.
//!
//! ```text
//! ciphertext = ephemeral point ‖ body ‖ tag
//! keys       = KDF([ephemeral point] ‖ shared x, [info])
//! tag        = HMAC(body ‖ label ‖ [the label's length in bits])
//! ```

use alloc::format;
use alloc::vec::Vec;
use core::mem;

use secant_arith::Mask;
use zeroize::Zeroizing;

use super::cipher::{BLOCK_LEN, Iv};
use super::scheme::Scheme;
use super::{WholeMessage, bad_scheme, ephemeral_key};
use crate::error::Result;
use crate::hash::MAX_DIGEST_LEN;
use crate::{Curve, Error, PublicKey, RandomSource, SecretBytes, SecretKey, kdf, memory};

/// The only tag is at the end, so the whole message has to be in memory.
pub(super) const MAX_MESSAGE_LEN: usize = 64 << 20;

/// A scheme with an IV and a label that it takes.
pub(super) struct Named<'a> {
    scheme: &'a Scheme,
    iv: Iv,
    label: &'a [u8],
}

impl<'a> Named<'a> {
    pub(super) fn new(
        scheme: &'a Scheme,
        curve: &Curve,
        iv: Option<&[u8]>,
        label: &'a [u8],
    ) -> Result<Self> {
        if scheme.is_suci() && curve.name() != Some("secp256r1") {
            return Err(bad_scheme(format!("suci-b needs a key on secp256r1, not on {curve}")));
        }
        if scheme.is_suci() && !label.is_empty() {
            return Err(bad_scheme("suci-b takes no label"));
        }
        let iv = match (iv, scheme.cipher.takes_iv()) {
            (Some(_), false) => return Err(bad_scheme("its cipher takes no IV")),
            (Some(iv), true) => iv.try_into().map_err(|_| {
                bad_scheme(format!("the IV has {} bytes, but must have {BLOCK_LEN}", iv.len()))
            })?,
            (None, true) if scheme.needs_iv => {
                return Err(bad_scheme("it needs an IV, which Bouncy Castle calls the nonce"));
            }
            (None, _) => [0; BLOCK_LEN],
        };
        Ok(Self { scheme, iv, label })
    }

    /// The point, in whichever form its first byte says, the body and the tag.
    fn parts<'c>(&self, curve: &Curve, ciphertext: &'c [u8]) -> Option<[&'c [u8]; 3]> {
        let coordinates = if matches!(ciphertext.first()?, 2 | 3) { 1 } else { 2 };
        let point_len = 1 + coordinates * curve.domain().field_len();
        let (point, rest) = ciphertext.split_at_checked(point_len)?;
        let (body, tag) = rest.split_at(rest.len().checked_sub(self.scheme.tag_len())?);
        Some([point, body, tag])
    }

    /// The keys of the cipher and the MAC. `point` is the ephemeral point as it is sent.
    fn keys(
        &self,
        ours: &SecretKey,
        theirs: &PublicKey,
        point: &[u8],
        body_len: usize,
    ) -> Result<Zeroizing<Vec<u8>>> {
        let scheme = self.scheme;
        let shared = match scheme.uses_cofactor {
            true => ours.cofactor_diffie_hellman(theirs)?,
            false => ours.diffie_hellman(theirs)?,
        };
        let secret = [if scheme.is_single_hash { &[] } else { point }, &shared];
        let info = if scheme.is_suci() { point } else { &scheme.info };
        let mut keys =
            Zeroizing::new(memory::zeros(scheme.cipher.key_len(body_len) + scheme.mac_key_len())?);
        kdf::with_counter(scheme.hash.algorithm(), &secret, scheme.first_counter, info, &mut keys)?;
        Ok(keys)
    }

    fn mac(&self, key: &[u8], body: &[u8]) -> Zeroizing<[u8; MAX_DIGEST_LEN]> {
        let label_bits = (8 * self.label.len() as u64).to_be_bytes();
        let length: &[u8] = if self.scheme.has_label_length { &label_bits } else { &[] };
        Zeroizing::new(self.scheme.mac().hmac(key, &[body, self.label, length]))
    }
}

impl WholeMessage for Named<'_> {
    fn encrypt(
        &self,
        recipient: &PublicKey,
        message: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Vec<u8>> {
        let (cipher, tag_len) = (self.scheme.cipher, self.scheme.tag_len());
        require_at_most(message.len(), MAX_MESSAGE_LEN)?;
        let ephemeral = SecretKey::generate_with_rng(recipient.curve(), rng)?;
        let point = ephemeral.public_key().to_sec1(self.scheme.point_format);
        let body_len = cipher.body_len(message.len());
        let keys = self.keys(&ephemeral, recipient, &point, body_len)?;
        let (cipher_key, mac_key) = cipher.split(&keys, self.scheme.mac_key_len());

        let mut ciphertext = memory::zeros(point.len() + body_len + tag_len)?;
        ciphertext[..point.len()].copy_from_slice(&point);
        let (body, tag) = ciphertext[point.len()..].split_at_mut(body_len);
        body[..message.len()].copy_from_slice(message);
        cipher.encrypt(cipher_key, &self.iv, body, message.len());
        tag.copy_from_slice(&self.mac(mac_key, body)[..tag_len]);
        Ok(ciphertext)
    }

    fn decrypt(&self, key: &SecretKey, ciphertext: &[u8]) -> Result<SecretBytes> {
        let cipher = self.scheme.cipher;
        let [point, body, tag] =
            self.parts(key.curve(), ciphertext).ok_or(Error::InvalidCiphertext)?;
        require_at_most(body.len(), cipher.body_len(MAX_MESSAGE_LEN))?;
        let keys = self.keys(key, &ephemeral_key(key.curve(), point)?, point, body.len())?;
        let (cipher_key, mac_key) = cipher.split(&keys, self.scheme.mac_key_len());

        // Whether the whole tag is right is public. Where it differs is not.
        if !starts_with(&*self.mac(mac_key, body), tag).declassify() {
            return Err(Error::InvalidCiphertext);
        }
        let mut message = Zeroizing::new(memory::with_capacity(body.len())?);
        message.extend_from_slice(body);
        let len = cipher.decrypt(cipher_key, &self.iv, &mut message)?;
        message.truncate(len);
        Ok(SecretBytes::new(mem::take(&mut message)))
    }
}

/// `mac` is at least as long as `tag`.
fn starts_with(mac: &[u8], tag: &[u8]) -> Mask {
    let pairs = mac[..tag.len()].iter().zip(tag);
    pairs.fold(Mask::TRUE, |all, (&a, &b)| all & Mask::equal(a.into(), b.into()))
}

pub(super) fn require_at_most(len: usize, most: usize) -> Result<()> {
    if len > most {
        let detail = "a named scheme takes messages of up to 64 MiB; the default has no limit";
        return Err(Error::unsupported(detail));
    }
    Ok(())
}
