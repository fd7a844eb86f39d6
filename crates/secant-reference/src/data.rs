//! The data that the tests of several crates read.

use std::path::PathBuf;
use std::{env, fs};

/// The published curves as JSON, with their names, OIDs and seeds.
pub const PUBLISHED_CURVES: &str = include_str!("../data/curves.json");

/// Thirty unnamed curves as JSON, made with PARI/GP.
pub const CUSTOM_CURVES: &str = include_str!("../data/custom-curves.json");

/// A file in the folder that `SECANT_VECTORS` names, with Unix line ends.
pub fn public_vectors(name: &str) -> String {
    const HELP: &str = "SECANT_VECTORS must be the absolute path of the public vectors' folder; \
        docs/testing.md says where to get them";
    let folder = env::var_os("SECANT_VECTORS").unwrap_or_else(|| panic!("{HELP}"));
    let path = PathBuf::from(folder).join(name);
    let text = fs::read_to_string(&path);
    text.unwrap_or_else(|error| panic!("{}: {error}. {HELP}", path.display())).replace('\r', "")
}
