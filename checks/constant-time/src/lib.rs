//! What the checkers share: the curves, and everything that the public API does with a secret.

mod containers;
mod operations;
mod secrets;

use secant::Curve;

pub use operations::{OPERATIONS, Operation, Output, PLANTED_BRANCH, PLANTED_INDEX};
pub use secrets::Secrets;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A named curve, or a file of `checks/curves` without its ending.
pub fn curve(name: &str) -> Result<Curve> {
    match std::fs::read(format!("{}/../curves/{name}.json", env!("CARGO_MANIFEST_DIR"))) {
        Ok(parameters) => Ok(Curve::decode(&parameters)?),
        Err(_) => Ok(Curve::named(name)?),
    }
}

/// The curves on the command line, after `skip` other arguments, or else `default`.
pub fn curve_names(skip: usize, default: &str) -> Vec<String> {
    let given: Vec<String> = std::env::args().skip(1 + skip).collect();
    if given.is_empty() { default.split_whitespace().map(String::from).collect() } else { given }
}
