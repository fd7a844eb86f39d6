//! Runs the operations on secrets. The input is a curve and a draw.

#![no_std]
#![no_main]

use secant::{Error, curves};
use secant_cortex_m::board;
use secant_cortex_m::secrets::Secrets;

fn run(name: &str, draw: &str) -> Result<(), Error> {
    let curve = match name {
        "secp256r1" => curves::secp256r1(),
        "brainpoolP256r1" => curves::brainpoolp256r1(),
        "secp224k1" => curves::secp224k1(),
        "sect163k1" => curves::sect163k1(),
        "c2pnb176w1" => curves::c2pnb176w1(),
        _ => panic!("no such curve"),
    };
    let secrets = Secrets::new(curve, draw)?;
    secrets.sign_and_agree()?;
    secrets.points_and_tables()?;
    if name == "secp256r1" {
        secrets.scalars_and_hashes()?;
        secrets.planted_leaks();
    }
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let (name, draw) = board::input().split_once(' ').expect("two words");
    board::exit(run(name, draw).is_ok())
}
