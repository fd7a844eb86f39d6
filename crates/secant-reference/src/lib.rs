//! Slow textbook curve arithmetic on big integers, for Secant's tests to compare with.
//!
//! It shares no code with Secant, and where there is a choice it takes another algorithm. Nothing
//! here is constant time, and misuse panics.

#![forbid(unsafe_code)]

mod curve;
pub mod data;
mod field;
mod group;
mod normal;
mod polynomial;

pub use curve::{Curve, Point};
pub use field::Field;
pub use group::Group;
pub use normal::NormalBasis;
pub use num_bigint::BigUint;

/// A small number.
pub fn number(value: u64) -> BigUint {
    value.into()
}

/// 2^exponent, which is also the polynomial t^exponent.
pub fn power_of_two(exponent: usize) -> BigUint {
    number(1) << exponent
}

/// The number with these hex digits.
pub fn from_hex(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).unwrap_or_else(|| panic!("{digits:?} is not hex"))
}

/// `value` as exactly `len` big-endian bytes.
pub fn to_bytes(value: &BigUint, len: usize) -> Vec<u8> {
    let bytes = value.to_bytes_be();
    assert!(bytes.len() <= len, "{value:x} does not fit {len} bytes");
    [vec![0; len - bytes.len()], bytes].concat()
}
