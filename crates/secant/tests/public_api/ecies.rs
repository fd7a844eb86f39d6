//! Encryption and key derivation, and what their tests share.

mod bouncy_castle;
mod default_format;
mod forgeries;
mod gcm_schemes;
mod named_schemes;
mod stored;
mod streams;
mod vectors;

use secant::{Curve, EciesOptions, Error, RandomSource, Scalar, SecretKey, StreamError};

use crate::fixtures::*;

/// How much of the message a full chunk of the default format holds.
const TEXT: usize = 65536;
const TAG: usize = 16;

fn hex(digits: &str) -> Vec<u8> {
    base16ct::mixed::decode_vec(digits).unwrap()
}

fn to_hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

/// Bytes whose period does not divide a chunk, so that no two chunks are alike.
fn message(len: usize) -> Vec<u8> {
    (0..251).cycle().take(len).collect()
}

fn scheme(text: &str) -> EciesOptions {
    EciesOptions::new().scheme(text).unwrap()
}

fn key_on(curve: &str) -> SecretKey {
    SecretKey::generate_with_rng(&named(curve), &mut Source::new()).unwrap()
}

fn key_from(curve: &Curve, scalar: &[u8]) -> SecretKey {
    SecretKey::from_scalar(&Scalar::from_bytes(curve, scalar).unwrap()).unwrap()
}

/// A random source from which a given key is drawn.
struct Ephemeral<'a>(&'a SecretKey);

impl RandomSource for Ephemeral<'_> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        // A scalar is the leftmost bits of a draw.
        let excess = 8 * bytes.len() - self.0.curve().order_bits();
        let draw = secant_reference::BigUint::from_bytes_be(&self.0.to_bytes()) << excess;
        bytes.copy_from_slice(&secant_reference::to_bytes(&draw, bytes.len()));
        Ok(())
    }
}

/// Both the slice and the stream give `expected`.
#[track_caller]
fn assert_opens(key: &SecretKey, ciphertext: &[u8], options: &EciesOptions, expected: &[u8]) {
    let mut streamed = Vec::new();
    key.decrypt_stream(&mut { ciphertext }, &mut streamed, options).unwrap();
    let whole = key.decrypt_with(ciphertext, options).unwrap();
    assert!(*whole == *expected && streamed == expected, "{key:?} {options:?}");
}

/// Both the slice and the stream give the one error. Returns what the stream wrote before it.
#[track_caller]
fn refused(key: &SecretKey, ciphertext: &[u8], options: &EciesOptions) -> Vec<u8> {
    let error = key.decrypt_with(ciphertext, options).err();
    assert_eq!(error, Some(Error::InvalidCiphertext), "{key:?} {options:?}");
    let mut released = Vec::new();
    let result = key.decrypt_stream(&mut { ciphertext }, &mut released, options);
    assert!(matches!(result, Err(StreamError::Ecies(Error::InvalidCiphertext))), "{result:?}");
    released
}

fn flipped(bytes: &[u8], index: usize, bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[index] ^= 1 << bit;
    bytes
}
