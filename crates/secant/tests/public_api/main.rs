//! Key files, batches, prepared keys, encryption, names and memory, through the public API alone.

#![cfg(feature = "getrandom")]

mod batch;
#[cfg(all(feature = "ecies", feature = "json", feature = "std"))]
mod ecies;
mod files;
mod fixtures;
mod memory;
mod names;
mod prepared;
mod secret_generator;
