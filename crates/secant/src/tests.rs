//! The crate's tests, in one binary because some need private items. `docs/testing.md` is the map.

mod data;
#[path = "../../secant-arith/tests/fields/support.rs"]
mod shared;
mod support;

mod api;
mod basis_change;
mod batches;
mod catalogue;
mod cavp;
mod examples;
mod files;
mod lanes;
mod laws;
mod nonces;
mod normal;
#[cfg(feature = "pace")]
mod pace;
mod parameters;
mod points;
mod recovery;
mod reference;
mod scalars;
mod signatures;
mod toy;

/// What nearly every test file uses. The crate is `no_std`, so that includes the usual prelude.
mod prelude {
    pub(super) use std::string::{String, ToString};
    pub(super) use std::vec::Vec;
    pub(super) use std::{format, vec};

    pub(super) use secant_reference::{
        self as textbook, BigUint, Group, from_hex, number, power_of_two, to_bytes,
    };

    pub(super) use super::data::*;
    pub(super) use super::shared::*;
    pub(super) use super::support::*;
    pub(super) use crate::*;
}
