//! The algorithms of five papers on implementing elliptic curves, to be counted and timed.
//!
//! Everything here takes time that depends on its inputs. Never give it a secret.
//!
//! A [`field`] and a [`curve`] make a [`group`], in which a method of [`multiply`] runs. The
//! [`protocol`]s take any of those. The crate is only a command, so no Rust item is public.
//!
//! | Key | Paper |
//! |---|---|
//! | BHLM01 | Brown, Hankerson, López, Menezes, "Software implementation of the NIST elliptic curves over prime fields" |
//! | DMPW98 | De Win, Mister, Preneel, Wiener, "On the performance of signature schemes based on elliptic curves" |
//! | WSS03 | Weimerskirch, Stebila, Chang Shantz, "Generic GF(2^m) arithmetic in software and its application to ECC" |
//! | SKM15 | Setiadi, Kistijantoro, Miyaji, "Elliptic curve cryptography: algorithms and implementation analysis over coordinate systems" |
//! | Lin04 | Lin, "Implementation of elliptic curve cryptography" |

#![forbid(unsafe_code)]

mod baselines;
mod choose;
mod cli;
mod curve;
mod error;
mod field;
mod figure;
mod group;
mod inventory;
mod load;
mod multiply;
mod protocol;
mod random;
mod recode;
mod report;
mod row;
mod timing;
mod workload;

use num_bigint::BigUint;

use error::{Error, Result};

/// Textbook numbers in decimal, and others in hex.
fn shown(number: &BigUint) -> String {
    if number.bits() <= 32 { number.to_string() } else { format!("{number:#x}") }
}

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
