//! Links Intel's static libraries, for the feature `intel`.

use std::env;
use std::path::Path;

const HELP: &str = "the feature `intel` needs INTEL_CRYPTO=DIR, an absolute path, after \
    `pip install --prefix DIR ipp-crypto-static ipp-crypto-include`";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_INTEL").is_some()
        && let Err(problem) = link()
    {
        println!("cargo::error={problem}: {HELP}");
    }
}

fn link() -> Result<(), String> {
    println!("cargo::rerun-if-env-changed=INTEL_CRYPTO");
    let prefix = env::var_os("INTEL_CRYPTO").ok_or("INTEL_CRYPTO is not set")?;
    let directory = Path::new(&prefix).join("lib");
    println!("cargo::rustc-link-search=native={}", directory.display());
    for name in ["ippcp", "crypto_mb"] {
        let file = directory.join(format!("lib{name}.a"));
        if !file.is_file() {
            return Err(format!("{} is missing", file.display()));
        }
        println!("cargo::rerun-if-changed={}", file.display());
        println!("cargo::rustc-link-lib=static={name}");
    }
    Ok(())
}
