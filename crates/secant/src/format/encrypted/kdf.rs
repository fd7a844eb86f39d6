//! From a passphrase to a key, at a cost that a file cannot raise without bound.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use digest::Digest;
use hmac::EagerHash;
use sha1::Sha1;
use zeroize::Zeroizing;

use crate::error::Result;
use crate::{Error, SecretBytes, memory};

// Each limit costs some seconds. A fuzzer gets lower ones, or it would spend all its time here.
const MAX_ITERATIONS: u64 = if cfg!(fuzzing) { 1 << 6 } else { 10_000_000 };
/// N·r, in blocks of 128 bytes: 256 MiB.
const MAX_SCRYPT_MEMORY: u64 = 1 << 21;
/// N·r·p.
const MAX_SCRYPT_WORK: u64 = if cfg!(fuzzing) { 1 << 8 } else { 1 << 24 };
/// r·p, which sizes a second buffer.
const MAX_SCRYPT_WIDTH: u64 = 1 << 12;

/// Fills its last argument from a passphrase, a salt and a number of iterations.
pub(super) type Prf = fn(&[u8], &[u8], u32, &mut [u8]);

pub(super) enum Kdf<'a> {
    Iterated { prf: Prf, salt: &'a [u8], iterations: u32 },
    Scrypt { salt: &'a [u8], parameters: scrypt::Params },
}

pub(in crate::format) fn check_cost(what: &str, cost: u64, most: u64) -> Result<()> {
    match cost {
        0 => Err(Error::malformed(format!("the encrypted key asks for no {what}"))),
        _ if cost <= most => Ok(()),
        _ => Err(Error::unsupported(format!(
            "the key derivation is too costly: it asks for {cost} {what}, and the limit is {most}"
        ))),
    }
}

impl<'a> Kdf<'a> {
    pub(super) fn iterated(prf: Prf, salt: &'a [u8], iterations: u64) -> Result<Self> {
        check_cost("iterations", iterations, MAX_ITERATIONS)?;
        Ok(Self::Iterated { prf, salt, iterations: iterations as u32 })
    }

    pub(super) fn scrypt(salt: &'a [u8], [n, r, p]: [u64; 3]) -> Result<Self> {
        let memory = n.saturating_mul(r);
        check_cost("blocks of scrypt memory (N·r)", memory, MAX_SCRYPT_MEMORY)?;
        check_cost("blocks of scrypt work (N·r·p)", memory.saturating_mul(p), MAX_SCRYPT_WORK)?;
        check_cost("blocks of scrypt input (r·p)", r * p, MAX_SCRYPT_WIDTH)?;
        let parameters = scrypt::Params::new(n.ilog2() as u8, r as u32, p as u32).ok();
        let parameters = parameters.filter(|_| n > 1 && n.is_power_of_two());
        let parameters =
            parameters.ok_or_else(|| Error::malformed("scrypt's N is no power of two"));
        Ok(Self::Scrypt { salt, parameters: parameters? })
    }

    pub(super) fn derive(&self, passphrase: Option<&[u8]>, len: usize) -> Result<SecretBytes> {
        let (passphrase, mut key) = (passphrase.ok_or(Error::PassphraseRequired)?, vec![0; len]);
        match self {
            Self::Iterated { prf, salt, iterations } => {
                prf(passphrase, salt, *iterations, &mut key)
            }
            Self::Scrypt { salt, parameters } => {
                let blocks =
                    (parameters.n() + u64::from(parameters.p()) + 1) * u64::from(parameters.r());
                memory::require_room(128 * blocks as usize)?;
                scrypt::scrypt(passphrase, salt, parameters, &mut key).expect("a key is not empty");
            }
        }
        Ok(SecretBytes::new(key))
    }
}

pub(super) fn pbkdf2<H: EagerHash>(passphrase: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]) {
    pbkdf2::pbkdf2_hmac::<H>(passphrase, salt, rounds, key);
}

/// The hash of the parts, hashed again until it has been hashed `rounds` times.
fn iterate<H: Digest>(parts: &[&[u8]], rounds: u32) -> Zeroizing<Vec<u8>> {
    let first = parts.iter().fold(H::new(), |hasher, part| hasher.chain_update(part)).finalize();
    Zeroizing::new((1..rounds).fold(first, |digest, _| H::digest(digest)).to_vec())
}

/// Section 5.1 of RFC 8018. It gives at most one digest.
pub(super) fn pbkdf1<H: Digest>(passphrase: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]) {
    key.copy_from_slice(&iterate::<H>(&[passphrase, salt], rounds)[..key.len()]);
}

/// OpenSSL's `EVP_BytesToKey` with MD5.
pub(super) fn openssl(passphrase: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]) {
    let mut digest = Zeroizing::new(Vec::new());
    for part in key.chunks_mut(16) {
        digest = iterate::<md5::Md5>(&[&digest, passphrase, salt], rounds);
        part.copy_from_slice(&digest[..part.len()]);
    }
}

/// The key and then the IV, of eight bytes, of a PKCS#12 scheme.
pub(super) fn pkcs12(passphrase: &[u8], salt: &[u8], rounds: u32, material: &mut [u8]) {
    let (key, iv) = material.split_at_mut(material.len() - 8);
    pkcs12_for::<Sha1, 1>(passphrase, salt, rounds, key);
    pkcs12_for::<Sha1, 2>(passphrase, salt, rounds, iv);
}

/// Appendix B.2 of RFC 7292. The purpose is 1 for a key, 2 for an IV and 3 for a MAC's key.
pub(super) fn pkcs12_for<H: EagerHash, const PURPOSE: u8>(
    passphrase: &[u8],
    salt: &[u8],
    rounds: u32,
    output: &mut [u8],
) {
    let hash = (H::block_size(), <H as Digest>::output_size(), iterate::<H> as Iterate);
    pkcs12_with(hash, PURPOSE, passphrase, salt, rounds, output);
}

type Iterate = fn(&[&[u8]], u32) -> Zeroizing<Vec<u8>>;

/// The same with the hash as data.
#[inline(never)]
fn pkcs12_with(
    (block_len, digest_len, iterate): (usize, usize, Iterate),
    purpose: u8,
    passphrase: &[u8],
    salt: &[u8],
    rounds: u32,
    output: &mut [u8],
) {
    let passphrase = bmp_string(passphrase);
    let mut input =
        Zeroizing::new(Vec::with_capacity(salt.len() + passphrase.len() + 2 * block_len));
    for bytes in [salt, &passphrase] {
        input.extend(bytes.iter().cycle().take(bytes.len().next_multiple_of(block_len)));
    }
    for part in output.chunks_mut(digest_len) {
        let digest = iterate(&[&vec![purpose; block_len], &input], rounds);
        part.copy_from_slice(&digest[..part.len()]);
        // Each block, as a big-endian number, gains the repeated digest plus one.
        for block in input.chunks_mut(block_len) {
            let mut carry = 1;
            for (i, byte) in block.iter_mut().enumerate().rev() {
                let sum = u16::from(*byte) + u16::from(digest[i % digest.len()]) + carry;
                (*byte, carry) = (sum as u8, sum >> 8);
            }
        }
    }
}

/// Stands for the passphrase of no bytes at all, which Windows uses for none, where the empty one
/// still has its final zero. HMAC pads its key with zeros, so in PBKDF2 the two are the same.
pub(in crate::format) const NULL_PASSPHRASE: &[u8] = b"\0";

/// UTF-16, big-endian, with a final zero. Bytes that are not UTF-8 are taken as Latin-1.
fn bmp_string(passphrase: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(2 * passphrase.len() + 2));
    match str::from_utf8(passphrase) {
        _ if passphrase == NULL_PASSPHRASE => return bytes,
        Ok(text) => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        Err(_) => bytes.extend(passphrase.iter().flat_map(|&byte| [0, byte])),
    }
    bytes.extend([0, 0]);
    bytes
}
