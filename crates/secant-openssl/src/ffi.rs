//! The boundary with OpenSSL, and all the crate's `unsafe`.
//!
//! Soundness rests on the contract of provider(7). Under it `Option<&T>`, `Option<&mut T>` and
//! `Option<Box<T>>` are the C pointers to the provider's own objects, so those need no `unsafe`:
//! OpenSSL passes back only what it was given, frees it once, and changes an object only while no
//! other thread uses it. Its own arrays and strings have types here whose fields are private, so
//! that only C can make one.

mod call;
mod decoder;
mod default;
mod exchange;
mod hash;
mod keymgmt;
mod libcrypto;
mod memory;
mod params;
mod provider;
mod signature;
mod table;

pub(crate) use hash::{Hasher, OpensslHash};
pub(crate) use libcrypto::Libcrypto;
pub(crate) use params::Params;
