//! The compiled part of the Python package. Doc comments on what it exports are the docstrings.

mod arguments;
mod basis;
mod batch;
mod certificate;
mod curve;
mod error;
mod inspect;
mod integer;
mod kdf;
mod memory;
mod options;
mod point;
mod public_key;
mod scalar;
mod secret_key;
mod signature;
mod stream;
mod time;

/// Private. Import everything from `secant`.
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        basis::BasisChange,
        batch::{Failure, exchange, generate, sign, sign_digest, verify, verify_prehash},
        certificate::Certificate,
        curve::Curve,
        inspect::{Entry, Inspection, decode_text, inspect, inspect_all},
        kdf::{hkdf, x963},
        point::Point,
        public_key::PublicKey,
        scalar::Scalar,
        secret_key::SecretKey,
        signature::Signature,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit code.
    #[pyfunction]
    fn run(py: Python, args: Vec<OsString>) -> u8 {
        // As in a native program. An exception would exit with 1, which means "not valid".
        const PANICKED: u8 = 101;
        py.detach(|| std::panic::catch_unwind(|| secant_cli::run(args)).unwrap_or(PANICKED))
    }
}
