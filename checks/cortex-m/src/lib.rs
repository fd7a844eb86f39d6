//! What the checks' programs share. `run.py` runs them, and reads what they print.

#![no_std]

extern crate alloc;

pub mod board;
pub mod footprint;
pub mod heap;
pub mod secrets;
