//! Key derivation functions, which make uniform keys from a [`SharedSecret`](crate::SharedSecret).
//!
//! ```
//! use secant::{Curve, Hash, SecretKey, kdf};
//!
//! let curve = Curve::named("sect283k1")?;
//! let (ours, theirs) = (SecretKey::generate(&curve)?, SecretKey::generate(&curve)?);
//! let shared = ours.diffie_hellman(theirs.public_key())?;
//!
//! let mut key = [0; 32];
//! kdf::hkdf(Hash::Sha256, &shared, b"salt", b"what the key is for", &mut key)?;
//! # Ok::<(), secant::Error>(())
//! ```

use alloc::format;

use super::Algorithm;
use crate::error::Result;
use crate::{Error, Hash, wipe};

/// Fills `key` by the KDF of ANSI X9.63 and SEC 1, which is KDF2 of ISO 18033-2.
///
/// Fails if `key` is longer than 2³² − 1 digests.
#[inline(always)]
pub fn x963(hash: Hash, secret: &[u8], info: &[u8], key: &mut [u8]) -> Result<()> {
    let algorithm = hash.algorithm();
    wipe::behind(|| with_counter(algorithm, &[secret], 1, info, key))
}

/// Fills `key` by HKDF (RFC 5869). An empty salt is the same as none.
///
/// Fails if `key` is longer than 255 digests.
#[inline(always)]
pub fn hkdf(hash: Hash, secret: &[u8], salt: &[u8], info: &[u8], key: &mut [u8]) -> Result<()> {
    let hkdf = hash.hkdf();
    wipe::behind(|| hkdf(secret, salt, &[info], key).map_err(|_| too_long("HKDF", hash, 255)))
}

/// Fills `key` with the digests of secret ‖ counter ‖ info, for a counter that starts at `first`.
pub(crate) fn with_counter(
    algorithm: &'static Algorithm,
    secret: &[&[u8]],
    first: u32,
    info: &[u8],
    key: &mut [u8],
) -> Result<()> {
    let hash = algorithm.hash;
    let blocks = key.chunks_mut(hash.digest_len());
    if u32::try_from(blocks.len()).is_err() {
        return Err(too_long("the X9.63 KDF", hash, u32::MAX));
    }
    let mut keyed = algorithm.hasher();
    secret.iter().for_each(|part| keyed.update(part));
    for (block, counter) in blocks.zip(first..=u32::MAX) {
        let mut hasher = keyed.clone();
        hasher.update(&counter.to_be_bytes());
        hasher.update(info);
        block.copy_from_slice(&hasher.finish_secret()[..block.len()]);
    }
    Ok(())
}

fn too_long(name: &str, hash: Hash, most_digests: u32) -> Error {
    let most = u64::from(most_digests) * hash.digest_len() as u64;
    Error::unsupported(format!("{name} with {hash} gives at most {most} bytes"))
}
