//! ECDSA, ECDH and ECIES on any short-Weierstrass curve: prime or binary field, named or given by
//! its parameters. Constant time with secrets. The code has had no outside audit.
//!
//! ```
//! use secant::{Curve, Hash, PointFormat, PublicKey, SecretKey};
//!
//! let curve = Curve::named("brainpoolP256r1")?;
//! let key = SecretKey::generate(&curve)?;
//!
//! let signature = key.sign(Hash::Sha256, b"message")?;
//! key.public_key().verify(Hash::Sha256, b"message", &signature)?;
//!
//! let other = SecretKey::generate(&curve)?;
//! let sent = other.public_key().to_sec1(PointFormat::Compressed);
//! let shared = key.diffie_hellman(&PublicKey::from_sec1(&curve, &sent)?)?;
//! assert_eq!(shared.as_bytes(), other.diffie_hellman(key.public_key())?.as_bytes());
//! # Ok::<(), secant::Error>(())
//! ```
//!
//! - [`Curve`] is a named or validated curve, and [`CurveBuilder`] makes one from numbers.
//!   A function of [`curves`] links just one, for a small program.
//! - [`SecretKey`] and [`PublicKey`] sign, verify and agree. Their `load` reads a key file by its
//!   content, and their `encode` writes one.
//! - [`PublicKey::encrypt`] and [`SecretKey::decrypt`] are ECIES, and [`kdf`] makes keys from a
//!   shared secret.
//! - [`Point`] and [`Scalar`] are the group arithmetic, for other protocols.
//! - [`batch`] and [`PublicKey::prepare`] make many operations cheaper.
//! - [`BasisChange`] rewrites a binary curve and its keys in another polynomial or normal basis.
//!
//! # Features
//!
//! All but `pkcs8_0_11` and `rayon` are on by default. Without them the crate is `no_std` and needs
//! only `alloc`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` | `std::io::Write` for [`Hasher`], and the `SECANT_BACKEND` variable |
//! | `ecies` | encryption and decryption; with `std`, also of streams |
//! | `getrandom` | the calls that use the system's random source; those ending in `_with_rng` always exist |
//! | `json` | curves and keys as JSON, and JSON Web Keys |
//! | `encrypted_keys` | PKCS#8 and SEC 1 keys under a passphrase, and PKCS#12 |
//! | `openssh` | OpenSSH keys under a passphrase |
//! | `pace` | the integrated mapping of PACE |
//! | `x509` | `Certificate` |
//! | `pkcs8_0_11` | the traits of `pkcs8` 0.11 and `spki` 0.8, with which a key signs in `x509-cert`'s builders |
//! | `rand_core_0_10` | generators of `rand_core` 0.10 as a [`RandomSource`] |
//! | `rayon` | all cores for the calls in [`batch`] |
//! | `signature_3` | the traits of `signature` 3, with [`Curve::default_hash`] and DER signatures |
//!
//! For `wasm32-unknown-unknown`, run `cargo add getrandom@0.4 --features wasm_js` in your own crate.

// Functions with numbers in their frames are `#[inline(never)]`. Inlined, those would take stack for as
// long as the caller runs, and a small device has none to spare.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Each room imports only from those above it here. `checks/rooms.py` sees to that.
mod bytes;
mod error;
#[cfg_attr(any(target_os = "none", secant_bare_metal), path = "held_bare_metal.rs")]
mod held;
mod memory;
mod names;
mod random;
mod secret_bytes;
pub mod wipe;

mod hash;

mod curve;

mod key;

mod protocol;

mod format;

mod interop;

#[cfg(all(test, feature = "std", feature = "getrandom", feature = "json"))]
mod tests;

pub use curve::{Curve, CurveBuilder, Field, Warning, curves};
pub use error::{Error, ParameterError, PointError};
#[cfg(feature = "x509")]
pub use format::Certificate;
pub use format::{
    Content, EncodeOptions, Encoding, Entry, Format, Inspection, LoadOptions, MAX_BUNDLE_LEN,
    MAX_FILE_LEN, decode_text, inspect, inspect_all,
};
pub use hash::{Digest, Hash, Hasher, kdf};
#[cfg(feature = "rand_core_0_10")]
pub use interop::rand_core_0_10;
pub use key::{Basis, BasisChange, Point, PointFormat, PublicKey, Scalar, SecretKey};
#[cfg(feature = "ecies")]
pub use protocol::ecies::EciesOptions;
#[cfg(all(feature = "ecies", feature = "std"))]
pub use protocol::ecies::StreamError;
pub use protocol::{SharedSecret, SignOptions, Signature, batch};
pub use random::RandomSource;
pub use secret_bytes::SecretBytes;

/// The library's text layer, so that the command needs none of its own. It is not public API.
#[doc(hidden)]
pub mod text {
    pub use crate::format::{from_hex, is_typed, to_utf8};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
