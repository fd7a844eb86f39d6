//! Numbers as bytes.

use alloc::vec;
use alloc::vec::Vec;

use secant_arith::{PublicUint, Uint};

use crate::Error;
use crate::error::Result;

/// Has `write` fill the first `len` bytes of `out`, and gives those.
#[inline]
pub(crate) fn fill_start(
    out: &mut [u8],
    len: usize,
    write: impl FnOnce(&mut [u8]),
) -> Result<&[u8]> {
    let found = out.len();
    let Some(start) = out.get_mut(..len) else {
        return Err(Error::ShortBuffer { needed: len, found });
    };
    write(start);
    Ok(start)
}

/// `value` as `len` big-endian bytes.
pub(crate) fn be_bytes(value: &Uint, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    value.write_be_bytes(&mut bytes);
    bytes
}

/// A public `value` without leading zeros. Zero is one byte.
pub(crate) fn shortest_be_bytes_vartime(value: &PublicUint) -> Vec<u8> {
    be_bytes(value, value.bits_vartime().div_ceil(8).max(1))
}

/// The bytes of a constant that the source writes in lower-case hex.
#[cfg(feature = "pace")]
pub(crate) fn constant_bytes(hex: &'static str) -> Vec<u8> {
    base16ct::lower::decode_vec(hex).expect("a constant is pairs of lower-case hex digits")
}
