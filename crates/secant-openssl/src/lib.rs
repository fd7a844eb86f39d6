//! Secant as an OpenSSL provider: EC keys, ECDSA and ECDH. `docs/openssl.md` is the manual.
//!
//! `ffi` is the only module with `unsafe`. It holds the C types, the functions that OpenSSL calls,
//! and the few of libcrypto's that the provider calls back. The other modules give OpenSSL's
//! parameters their meaning.

#![cfg(unix)]
#![deny(unsafe_code)]

mod curves;
mod dhkem;
mod ecdh;
mod ecdsa;
mod failure;
#[allow(unsafe_code)]
mod ffi;
mod generate;
mod group;
mod key;
mod provider;
mod value;
