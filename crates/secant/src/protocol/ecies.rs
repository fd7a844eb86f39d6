//! Encryption to a public key. `docs/encryption.md` gives every format byte by byte.

mod chunked;
mod cipher;
mod gcm;
mod named;
mod scheme;
#[cfg(feature = "std")]
mod stream;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Display;

use gcm::{Apple, Eciesjs};
use named::Named;
use scheme::Choice;
#[cfg(feature = "std")]
pub use stream::StreamError;

use secant_group::Shared;

use crate::error::Result;
use crate::{Curve, Error, PublicKey, RandomSource, SecretBytes, SecretKey, wipe};

/// How to encrypt. Decryption needs the same options, as no ciphertext holds them.
///
/// ```
/// # use secant::{Curve, EciesOptions, Error, SecretKey};
/// let key = SecretKey::generate(&Curve::named("sect283k1")?)?;
/// let options = EciesOptions::new().scheme("iso18033:cipher=aes-128-cbc")?.label(b"invoice 7");
///
/// let ciphertext = key.public_key().encrypt_with(b"message", &options)?;
/// assert_eq!(key.decrypt_with(&ciphertext, &options)?.as_bytes(), b"message");
/// assert_eq!(key.decrypt(&ciphertext).unwrap_err(), Error::InvalidCiphertext);
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EciesOptions {
    scheme: Choice,
    iv: Option<Shared<[u8]>>,
    label: Shared<[u8]>,
}

impl EciesOptions {
    /// Secant's own format, with an empty label.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the scheme, as `NAME` or `NAME:OPTION=VALUE,OPTION=VALUE`, in any case.
    ///
    /// | Name | Scheme |
    /// |---|---|
    /// | `secant` | the default: HKDF, and AES-256-GCM in chunks |
    /// | `sec1-v2` | SEC 1 version 2 |
    /// | `sec1-v1` | SEC 1 version 1, which can leak the message: only to open what was stored |
    /// | `iso18033` | ECIES-KEM with DEM1, of ISO 18033-2 |
    /// | `bc-ecies` | Bouncy Castle's `ECIES` |
    /// | `bc-ecies-sha256-aes-cbc` | Bouncy Castle's `ECIESwithSHA256andAES-CBC` |
    /// | `suci-b` | profile B of 3GPP TS 33.501, on P-256 |
    /// | `apple` | Apple's `SecKeyCreateEncryptedData`, on P-192 to P-521 |
    /// | `eciesjs` | the packages `eciesjs` and `eciespy`, on secp256k1 |
    ///
    /// All but the default are for talking to other programs, and take messages of up to 64 MiB.
    /// `docs/encryption.md` in the repository has their options and their weaknesses.
    pub fn scheme(self, scheme: &str) -> Result<Self> {
        Ok(Self { scheme: Choice::parse(scheme)?, ..self })
    }

    /// Public bytes that the ciphertext is bound to, and opens only with. `suci-b`, `apple` and
    /// `eciesjs` take none.
    pub fn label(self, label: &[u8]) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The 16-byte IV of a named scheme that uses AES-CBC or AES-CTR. It is zero if not given,
    /// except that `bc-ecies-sha256-aes-cbc` needs one.
    ///
    /// No scheme authenticates its IV: a wrong one can garble the plaintext without an error.
    pub fn iv(self, iv: &[u8]) -> Self {
        Self { iv: Some(iv.into()), ..self }
    }

    /// The named scheme, if one was chosen. Fails if the options do not fit it or the curve.
    fn named(&self, curve: &Curve) -> Result<Option<Box<dyn WholeMessage + '_>>> {
        Ok(Some(match (&self.scheme, self.iv.as_deref()) {
            (Choice::Own, None) => return Ok(None),
            (Choice::Own, Some(_)) => return Err(bad_scheme("the default format takes no IV")),
            (Choice::Hmac(scheme), iv) => Box::new(Named::new(scheme, curve, iv, &self.label)?),
            (Choice::Apple(scheme), _) => {
                Apple::check(curve).and(self.require_no_iv_or_label("apple"))?;
                Box::new(scheme.clone())
            }
            (Choice::Eciesjs(scheme), _) => {
                Eciesjs::check(curve).and(self.require_no_iv_or_label("eciesjs"))?;
                Box::new(scheme.clone())
            }
        }))
    }

    fn require_no_iv_or_label(&self, name: &str) -> Result<()> {
        match (&self.iv, &*self.label) {
            (None, []) => Ok(()),
            (None, _) => Err(bad_scheme(format!("{name} takes no label"))),
            (Some(_), _) => Err(bad_scheme(format!("{name} takes no IV"))),
        }
    }
}

/// A named scheme. Each has one tag, and so works on a whole message. The caller wipes the stack.
trait WholeMessage {
    fn encrypt(
        &self,
        recipient: &PublicKey,
        message: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Vec<u8>>;

    fn decrypt(&self, key: &SecretKey, ciphertext: &[u8]) -> Result<SecretBytes>;
}

impl PublicKey {
    /// Encrypts in Secant's own format, which every later version will open.
    ///
    /// Anyone can encrypt to a key, so a ciphertext does not show who made it. It does show the
    /// message's length.
    ///
    /// ```
    /// # use secant::{Curve, SecretKey};
    /// let key = SecretKey::generate(&Curve::named("brainpoolP256r1")?)?;
    /// let ciphertext = key.public_key().encrypt(b"message")?;
    /// assert_eq!(key.decrypt(&ciphertext)?.as_bytes(), b"message");
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn encrypt(&self, message: &[u8]) -> Result<Vec<u8>> {
        self.encrypt_with(message, &EciesOptions::new())
    }

    /// Encrypts with a label, or in another scheme.
    #[cfg(feature = "getrandom")]
    pub fn encrypt_with(&self, message: &[u8], options: &EciesOptions) -> Result<Vec<u8>> {
        self.encrypt_with_rng(message, options, &mut crate::random::System)
    }

    /// The same with the given source, on which the message's secrecy rests.
    pub fn encrypt_with_rng(
        &self,
        message: &[u8],
        options: &EciesOptions,
        rng: &mut dyn RandomSource,
    ) -> Result<Vec<u8>> {
        wipe::behind_files(|| match options.named(self.curve())? {
            Some(scheme) => scheme.encrypt(self, message, rng),
            None => chunked::encrypt(self, &options.label, message, rng),
        })
    }
}

impl SecretKey {
    /// Opens what [`PublicKey::encrypt`] made, or fails with [`Error::InvalidCiphertext`].
    pub fn decrypt(&self, ciphertext: &[u8]) -> Result<SecretBytes> {
        self.decrypt_with(ciphertext, &EciesOptions::new())
    }

    /// Decrypts with a label, or in another scheme. The scheme is never guessed.
    pub fn decrypt_with(&self, ciphertext: &[u8], options: &EciesOptions) -> Result<SecretBytes> {
        wipe::behind_files(|| match options.named(self.curve())? {
            Some(scheme) => scheme.decrypt(self, ciphertext),
            None => chunked::decrypt(self, &options.label, ciphertext),
        })
    }
}

/// The sender's point, which must be in the subgroup like any other public key.
fn ephemeral_key(curve: &Curve, point: &[u8]) -> Result<PublicKey> {
    PublicKey::from_sec1(curve, point).map_err(|_| Error::InvalidCiphertext)
}

fn bad_scheme(detail: impl Display) -> Error {
    Error::Scheme { detail: detail.to_string() }
}
