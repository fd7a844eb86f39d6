//! Signatures in forms that are read but never written.

use alloc::format;
use alloc::vec::Vec;

use super::ber::{self, INTEGER, SEQUENCE};
use crate::error::Result;
use crate::{Error, Hash, Signature};

/// `TPM_ALG_ECDSA`.
const TPM_ECDSA: [u8; 2] = [0, 0x18];

const TPM_HASHES: [(u16, Hash); 7] = [
    (0x04, Hash::Sha1),
    (0x0b, Hash::Sha256),
    (0x0c, Hash::Sha384),
    (0x0d, Hash::Sha512),
    (0x27, Hash::Sha3_256),
    (0x28, Hash::Sha3_384),
    (0x29, Hash::Sha3_512),
];

impl Signature {
    /// Reads DER as careless writers make it: r and s may lack their sign byte or have needless
    /// zeros, lengths may be padded, and zeros may follow.
    ///
    /// Many byte strings then stand for one signature. Use this to convert it, not to verify it.
    pub fn from_loose_der(mut bytes: &[u8]) -> Result<Self> {
        let pair = ber::next(&mut bytes)?;
        let is_whole = pair.tag == SEQUENCE && bytes.iter().all(|&byte| byte == 0);
        match pair.fields()?[..] {
            [r, s] if is_whole && [r.tag, s.tag] == [INTEGER; 2] => {
                Signature::from_halves(r.content, s.content)
            }
            _ => Err(Error::malformed("the bytes are not a pair of numbers in DER")),
        }
    }

    /// Reads a TPM's `TPMT_SIGNATURE`, and gives the hash that it names. That name is not signed.
    pub fn from_tpm(bytes: &[u8]) -> Result<(Self, Hash)> {
        let malformed = || Error::malformed("the bytes are not a TPM's ECDSA signature");
        let (hash, mut rest) = bytes
            .strip_prefix(&TPM_ECDSA)
            .and_then(<[u8]>::split_first_chunk)
            .ok_or_else(malformed)?;
        let mut sized = || {
            let len = rest.split_off(..2)?;
            rest.split_off(..usize::from(u16::from_be_bytes([len[0], len[1]])))
        };
        let halves = Vec::from_iter([sized(), sized()].into_iter().flatten());
        let (&[r, s], []) = (&halves[..], rest) else { return Err(malformed()) };
        let id = u16::from_be_bytes(*hash);
        let hash = TPM_HASHES.iter().find(|row| row.0 == id).map(|row| row.1);
        let unknown = || Error::unsupported(format!("a TPM signature with the hash {id:#06x}"));
        Ok((Signature::from_halves(r, s)?, hash.ok_or_else(unknown)?))
    }
}
