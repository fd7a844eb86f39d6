//! What keys are for. Each protocol has its single calls and its batch, and `batch` shares out the work.

pub mod batch;
mod ecdh;
pub(crate) mod ecdsa;
#[cfg(feature = "ecies")]
pub(crate) mod ecies;

pub use ecdh::SharedSecret;
pub use ecdsa::{SignOptions, Signature};

/// How a ciphertext in Secant's own format starts: a name and a version. The loader names such a
/// file even where `ecies` is not built.
pub(crate) const CIPHERTEXT_START: &[u8] = b"secant\x01";
