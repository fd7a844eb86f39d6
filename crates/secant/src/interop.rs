//! Other crates' traits, each behind a feature that names its version.

#[cfg(feature = "rand_core_0_10")]
pub mod rand_core_0_10;
#[cfg(feature = "signature_3")]
mod signature_3;
