//! Prints the MULX/ADX kernels, which are checked in.
//!
//! ```text
//! cargo run -p xtask -- kernels > crates/secant-arith/src/prime/adx/kernels.rs
//! ```

mod kernels;

fn main() -> Result<(), &'static str> {
    if !std::env::args().skip(1).eq(["kernels"]) {
        return Err("usage: xtask kernels");
    }
    print!("{}", kernels::generate());
    Ok(())
}
