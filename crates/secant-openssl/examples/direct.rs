//! What `openssl speed` does, without OpenSSL: the baseline of `tests/benchmark.py`.
//!
//! It takes a curve's name. For each operation named on a line of its input, it repeats that for
//! a while and prints the count.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use secant::{Curve, SecretKey};

/// Just within the second that `openssl speed` takes.
const TURN: Duration = Duration::from_millis(950);

fn main() -> Result<(), Box<dyn Error>> {
    let curve = Curve::named(&std::env::args().nth(1).ok_or("give a curve's name")?)?;
    let (key, peer) = (SecretKey::generate(&curve)?, SecretKey::generate(&curve)?);
    let digest = [0x5a; 20];
    let signature = key.sign_prehash(&digest)?;
    key.public_key().verify_prehash(&digest, &signature)?;
    println!("ready");
    for line in std::io::stdin().lines() {
        let count = match line?.as_str() {
            "sign" => repeat(|| key.sign_prehash(&digest)),
            "verify" => repeat(|| key.public_key().verify_prehash(&digest, &signature)),
            "derive" => repeat(|| key.diffie_hellman(peer.public_key())),
            other => return Err(format!("{other} is not sign, verify or derive").into()),
        }?;
        println!("{count}");
    }
    Ok(())
}

fn repeat<T>(operation: impl Fn() -> Result<T, secant::Error>) -> Result<u64, secant::Error> {
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        black_box(operation()?);
        count += 1;
    }
    Ok(count)
}
