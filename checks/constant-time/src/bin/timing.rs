//! The timing test: can a clock tell one tiny secret from random ones?
//!
//! `timing SECONDS [CURVE...]` spends that long on each operation. The method is that of Reparaz,
//! Balasch and Verbauwhede, "Dude, is my code constant time?". It needs a quiet machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

use secant::Curve;
use secant_constant_time::{
    Operation, Output, PLANTED_BRANCH, Result, Secrets, curve, curve_names,
};

const CURVES: &str = "P-256 P-384 secp256k1 brainpoolP256r1 K-233 B-283 binary-239-dense";
const OPERATIONS: [&str; 5] = ["keygen", "sign", "ecdh", "point * scalar", "a batch in lanes"];

/// Secrets are made this many at a time and used once, so that where they lie favours no class.
const BATCH: usize = 256;

/// Interrupts give the times a long tail, so the test is repeated on these fastest shares of them.
const SHARES: [f64; 5] = [1.0, 0.99, 0.9, 0.75, 0.5];

/// Chance gives a larger |t| about once in 100,000 tests.
const THRESHOLD: f64 = 4.5;

struct Sample {
    is_tiny: bool,
    nanoseconds: f64,
}

fn main() -> Result<()> {
    let seconds = std::env::args().nth(1).and_then(|seconds| seconds.parse().ok());
    let budget = Duration::from_secs(seconds.ok_or("usage: timing SECONDS [CURVE...]")?);

    println!("| Curve | Backend | Operation | Samples | Largest t |\n|---|---|---|--:|--:|");
    let is_leaky = |name: &str, operation: &Operation| -> Result<bool> {
        let curve = curve(name)?;
        let sample = Secrets::new(&curve, Secrets::tiny_draw(&curve))?;
        if matches!((operation.run)(&sample)?, Output::Skipped) {
            return Ok(false);
        }
        let mut samples = measure(&curve, operation, budget)?;
        let (t, count) = (largest_t(&mut samples), samples.len());
        println!("| {name} | {} | {} | {count} | {t:.1} |", curve.backend(), operation.name);
        Ok(t > THRESHOLD)
    };
    if !is_leaky("P-256", &PLANTED_BRANCH)? {
        return Err("the planted branch was missed".into());
    }
    let mut leaks = 0;
    for name in curve_names(1, CURVES) {
        for operation in Operation::named(&OPERATIONS) {
            leaks += usize::from(is_leaky(&name, &operation)?);
        }
    }
    if leaks == 0 { Ok(()) } else { Err(format!("t is above {THRESHOLD} in {leaks} rows").into()) }
}

fn measure(curve: &Curve, operation: &Operation, budget: Duration) -> Result<Vec<Sample>> {
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.is_empty() || start.elapsed() < budget {
        let mut batch = Vec::with_capacity(BATCH);
        for _ in 0..BATCH {
            // Both classes allocate alike, and the dense draw also tosses the coin.
            let count = samples.len() + batch.len();
            let (mut draw, tiny) = (Secrets::dense_draw(curve, count), Secrets::tiny_draw(curve));
            let is_tiny = draw[1] & 1 == 1;
            if is_tiny {
                draw.copy_from_slice(&tiny);
            }
            // Each message is new, or the tiny key would always reject the same number of nonces.
            let message = count.to_be_bytes();
            batch.push((is_tiny, Secrets { message, ..Secrets::new(curve, draw)? }));
        }
        for (is_tiny, secrets) in &batch {
            let clock = Instant::now();
            black_box((operation.run)(secrets)?);
            let nanoseconds = clock.elapsed().as_nanos() as f64;
            samples.push(Sample { is_tiny: *is_tiny, nanoseconds });
        }
    }
    Ok(samples)
}

fn largest_t(samples: &mut [Sample]) -> f64 {
    samples.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    let t_of_share = |share| welch_t(&samples[..(share * samples.len() as f64) as usize]);
    SHARES.into_iter().map(t_of_share).fold(0.0, f64::max)
}

/// The distance between the means of the two classes, in standard errors.
fn welch_t(samples: &[Sample]) -> f64 {
    let [(tiny, tiny_error), (random, random_error)] = [true, false].map(|class| {
        let times = || samples.iter().filter(|s| s.is_tiny == class).map(|s| s.nanoseconds);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        let variance = times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, variance / count)
    });
    (tiny - random).abs() / (tiny_error + random_error).sqrt()
}
