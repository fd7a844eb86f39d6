//! The manual's examples run as this crate's doc tests.
#![doc = include_str!("../../../docs/rust.md")]
