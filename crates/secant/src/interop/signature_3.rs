//! The traits of the `signature` crate, version 3.
//!
//! Messages are hashed with the curve's default hash, and a signature's bytes are its DER.

use alloc::vec::Vec;

use signature::hazmat::PrehashVerifier;
use signature::{KeypairRef, SignatureEncoding, Verifier};

use crate::{Error, PublicKey, SecretKey, Signature};

type Result<T> = core::result::Result<T, signature::Error>;

fn with_source(error: Error) -> signature::Error {
    signature::Error::from_source(error)
}

#[cfg(feature = "getrandom")]
impl signature::Signer<Signature> for SecretKey {
    fn try_sign(&self, message: &[u8]) -> Result<Signature> {
        self.sign(self.curve().default_hash(), message).map_err(with_source)
    }
}

#[cfg(feature = "getrandom")]
impl signature::hazmat::PrehashSigner<Signature> for SecretKey {
    fn sign_prehash(&self, prehash: &[u8]) -> Result<Signature> {
        Self::sign_prehash(self, prehash).map_err(with_source)
    }
}

#[cfg(feature = "rand_core_0_10")]
mod randomized {
    use rand_core::TryCryptoRng;
    use signature::RandomizedSigner;
    use signature::hazmat::RandomizedPrehashSigner;

    use super::{Result, SecretKey, Signature, with_source};
    use crate::rand_core_0_10::Rng;

    impl RandomizedSigner<Signature> for SecretKey {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[u8],
        ) -> Result<Signature> {
            let hash = self.curve().default_hash();
            Self::sign_with_rng(self, hash, message, &mut Rng(rng)).map_err(with_source)
        }
    }

    impl RandomizedPrehashSigner<Signature> for SecretKey {
        fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            prehash: &[u8],
        ) -> Result<Signature> {
            Self::sign_prehash_with_rng(self, prehash, &mut Rng(rng)).map_err(with_source)
        }
    }
}

impl Verifier<Signature> for PublicKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        Self::verify(self, self.curve().default_hash(), message, signature).map_err(with_source)
    }
}

impl PrehashVerifier<Signature> for PublicKey {
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature) -> Result<()> {
        Self::verify_prehash(self, prehash, signature).map_err(with_source)
    }
}

impl AsRef<PublicKey> for SecretKey {
    fn as_ref(&self) -> &PublicKey {
        self.public_key()
    }
}

impl KeypairRef for SecretKey {
    type VerifyingKey = PublicKey;
}

impl SignatureEncoding for Signature {
    type Repr = Vec<u8>;
}

/// Reads strict DER.
impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    fn try_from(der: &[u8]) -> core::result::Result<Self, Error> {
        Self::from_der(der)
    }
}

/// Writes DER.
impl From<Signature> for Vec<u8> {
    fn from(signature: Signature) -> Self {
        signature.to_der()
    }
}
