use std::hint::black_box;
use std::time::{Duration, Instant};

use secant::{Curve, Error, SecretKey};
use serde_json::json;

use crate::failure::Result;
use crate::input::{Input, require_one_stdin};
use crate::{escape, keys, output, report};

const EXAMPLES: &str = "\
Times are in microseconds, on one thread, with keys already read and tables built.

Examples:
  secant speed
  secant speed P-256 sect283k1 parameters.pem --json
  SECANT_BACKEND=portable secant speed P-256";

const USUAL_CURVES: [&str; 8] =
    ["P-256", "P-384", "P-521", "secp256k1", "brainpoolP256r1", "K-163", "K-283", "B-283"];
const OPERATIONS: [&str; 4] = ["keygen", "sign", "verify", "derive"];
/// Inputs rotate, so that variable-time code cannot train the branch predictor.
const INPUTS: usize = 32;
const TIME_PER_OPERATION: Duration = Duration::from_millis(100);
const LEAST_ROUNDS: usize = 3;

/// Time key generation, signing, verifying and ECDH on this machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Speed {
    /// Curves' names or parameter files
    #[arg(value_name = "CURVE", default_values = USUAL_CURVES)]
    curves: Vec<Input>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Speed {
    pub(super) fn run(&self) -> Result {
        require_one_stdin(&Vec::from_iter(
            self.curves.iter().map(|curve| ("a curve", Some(curve))),
        ))?;
        let curves = self.curves.iter().map(keys::curve).collect::<Result<Vec<_>>>()?;
        if self.json { print_json(&curves) } else { self.print_table(&curves) }
    }

    /// Each row appears as soon as it is measured.
    fn print_table(&self, curves: &[Curve]) -> Result {
        let titles = OPERATIONS.map(|name| format!("{name:>9} us")).concat();
        output::print(format_args!("{:<25}{:<12}{titles}", "curve", "backend"))?;
        for (argument, curve) in self.curves.iter().zip(curves) {
            let name =
                curve.name().map_or_else(|| escape::line(&argument.to_string()), String::from);
            let times = measure(curve)?.map(|time| format!("{time:>12.1}")).concat();
            output::print(format_args!("{name:<24} {:<12}{times}", curve.backend()))?;
        }
        Ok(())
    }
}

fn print_json(curves: &[Curve]) -> Result {
    let entry = |curve: &Curve| {
        let mut json = json!({ "curve": curve.name(), "backend": curve.backend() });
        for (name, time) in OPERATIONS.iter().zip(measure(curve)?) {
            json[format!("{name}_us")] = json!((time * 100.0).round() / 100.0);
        }
        Ok(json)
    };
    report::print_json(&curves.iter().map(entry).collect::<Result<_>>()?)
}

/// Microseconds for each of [`OPERATIONS`].
fn measure(curve: &Curve) -> Result<[f64; 4]> {
    let hash = curve.default_hash();
    let message = |i: usize| i.to_be_bytes();
    let keys = (0..INPUTS).map(|_| SecretKey::generate(curve)).collect::<Result<Vec<_>, _>>()?;
    let sign = |i: usize| keys[i].sign(hash, &message(i));
    let signatures = (0..INPUTS).map(sign).collect::<Result<Vec<_>, _>>()?;
    Ok([
        time(|_| SecretKey::generate(curve))?,
        time(sign)?,
        time(|i| keys[i].public_key().verify(hash, &message(i), &signatures[i]))?,
        time(|i| keys[i].diffie_hellman(keys[(i + 1) % INPUTS].public_key()))?,
    ])
}

/// The fastest round is the one that other programs disturbed least.
fn time<T>(operation: impl Fn(usize) -> Result<T, Error>) -> Result<f64> {
    let (start, mut rounds, mut fastest) = (Instant::now(), 0, Duration::MAX);
    while rounds < LEAST_ROUNDS || start.elapsed() < TIME_PER_OPERATION {
        let round = Instant::now();
        for i in 0..INPUTS {
            black_box(operation(i)?);
        }
        fastest = fastest.min(round.elapsed());
        rounds += 1;
    }
    Ok(fastest.as_secs_f64() * 1e6 / INPUTS as f64)
}
