//! Secant for C. `docs/c.md` is the manual, and the doc comments here become the header's.
//!
//! A function converts its arguments, calls the Rust item of the same name, and hands the result
//! to one of the wrappers in `call`. Handles are the Rust types, boxed.
//!
//! Soundness rests on the rules at the top of the header. Under them `Option<&T>`, `Option<&mut T>`
//! and `Option<Box<T>>` are the C pointers, so handles need no `unsafe`. Arrays and callbacks have
//! types in `memory` and `stream` whose fields are private, so that only C can make one.

#![cfg_attr(target_os = "none", no_std)]
#![deny(unsafe_op_in_unsafe_fn)]

extern crate alloc;

mod call;

// The header keeps this order.
pub mod status;

#[cfg(not(target_os = "none"))]
pub mod message;

#[cfg(target_os = "none")]
mod firmware;

pub mod memory;

pub mod codes;

pub mod curve;
pub mod curve_builder;

pub mod key;

pub mod load;

pub mod entry;

pub mod encode;

pub mod certificate;
pub mod hash;

pub mod ecdsa;

pub mod ecdh;
pub mod ecies;
#[cfg(not(target_os = "none"))]
pub mod stream;

#[cfg(not(target_os = "none"))]
pub mod batch;
pub mod point;
pub mod scalar;

pub mod basis;

/// The library's version, such as "0.1.0". Do not free it.
#[no_mangle]
pub extern "C" fn secant_version() -> *const core::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
