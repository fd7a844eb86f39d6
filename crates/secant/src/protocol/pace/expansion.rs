//! The pseudo-random function R(s, t) of ICAO Doc 9303, part 11, with AES.
//!
//! ```text
//! k₀ = E(t, s)     kᵢ₊₁ = E(kᵢ, c₀)     xᵢ = E(kᵢ, c₁)     R = x₀ ‖ x₁ ‖ …
//! ```
//!
//! E is CBC with a zero IV, and takes as much of kᵢ as a key needs.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use aes::cipher::{Array, BlockCipherEncrypt, BlockModeEncrypt, KeyInit, KeyIvInit};
use aes::{Aes128, Aes192, Aes256};
use zeroize::Zeroizing;

use crate::Error;
use crate::bytes::constant_bytes;
use crate::error::Result;

/// c₀ and c₁ for an s of 16 bytes, and of 32.
const SHORT: [&str; 2] = ["a668892a7c41e3ca739f40b057d85904", "a4e136ac725f738b01c1f60217c188ad"];
const LONG: [&str; 2] = [
    "d463d65234124ef7897054986dca0a174e28df758cbaa03f240616414d5a1676",
    "54bd7255f0aaf831bec3423fcf39d69b6cbf066677d0faae5aadd99df8e53517",
];

/// R has this many bits more than p, so that its residue is nearly uniform.
const SPARE_BITS: usize = 64;

type Encrypt = fn(key: &[u8], data: &[u8], output: &mut [u8]);

pub(super) fn expand(s: &[u8], t: &[u8], field_bits: usize) -> Result<Zeroizing<Vec<u8>>> {
    let (encrypt, constants): (Encrypt, _) = match (s.len(), t.len()) {
        (16, 16) => (encrypt::<Aes128>, SHORT),
        (32, 24) => (encrypt::<Aes192>, LONG),
        (32, 32) => (encrypt::<Aes256>, LONG),
        (s, t) => {
            return Err(Error::malformed(format!(
                "the nonces of chip and terminal have {s} and {t} bytes, but must have 16 and 16, \
                 32 and 24, or 32 and 32"
            )));
        }
    };
    let [c0, c1] = constants.map(constant_bytes);
    let zeros = |len| Zeroizing::new(vec![0; len]);
    let mut number = zeros((field_bits + SPARE_BITS).div_ceil(8).next_multiple_of(s.len()));

    let mut k = zeros(s.len());
    encrypt(t, s, &mut k);
    for x in number.chunks_mut(s.len()) {
        let key = Zeroizing::new(k[..t.len()].to_vec());
        encrypt(&key, &c1, x);
        encrypt(&key, &c0, &mut k);
    }
    Ok(number)
}

/// `data` is whole blocks, and as long as `output`.
fn encrypt<C: BlockCipherEncrypt + KeyInit>(key: &[u8], data: &[u8], output: &mut [u8]) {
    output.copy_from_slice(data);
    cbc::Encryptor::<C>::new_from_slices(key, &[0; 16])
        .expect("the key's length chose the cipher")
        .encrypt_blocks(Array::slice_as_chunks_mut(output).0);
}
