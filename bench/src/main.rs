//! Times Secant beside its peers, in one run on one machine.

mod chart;
mod inputs;
mod libraries;
mod measure;
mod parts;
mod report;
mod targets;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use secant::Curve;

use parts::{Case, batch, command, decoding, lanes, peers, prepared};
use report::Table;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const DEFAULT_CASES: &str = "
    K-163 K-233 K-283 K-409 K-571 B-163 B-233 B-283 B-409 B-571 c2tnb191v1 c2tnb239v1 c2pnb304w1
    P-192 P-224 P-256 P-384 P-521 secp256k1 brainpoolP256r1 brainpoolP384r1 brainpoolP512r1
    prime-256-minus3:brainpoolP256r1 prime-256-general:brainpoolP256r1 binary-239-dense:c2tnb239v1
    K-163-normal:K-163 K-233-normal:K-233 K-283-normal:K-283 K-409-normal:K-409 K-571-normal:K-571
    B-163-normal:B-163 B-233-normal:B-233 B-283-normal:B-283 B-409-normal:B-409 B-571-normal:B-571";

const NIST_BINARY: &str = "K-163 K-233 K-283 K-409 K-571 B-163 B-233 B-283 B-409 B-571";

/// One curve for each kind of arithmetic.
const FAMILIES: &str = "P-256 P-384 secp256k1 brainpoolP256r1 K-233 B-283";

/// Those whose batches have targets with AVX-512.
const IN_LANES: &str = "
    P-256 P-384 P-521 secp256k1 brainpoolP256r1 brainpoolP384r1 brainpoolP512r1
    K-163 K-233 K-283 K-571 B-233 B-283 B-571";

/// The smallest and the largest curves, and those that OpenSSL is fastest on.
const SPREAD: &str = "
    secp112r1 P-224 P-256 P-384 P-521 secp256k1 brainpoolP256r1 brainpoolP512r1
    K-163 K-283 K-571 B-571 c2tnb431r1";

/// Times key generation, signing, verifying and ECDH, and holds the results against their targets.
#[derive(Parser)]
struct Arguments {
    /// A curve to time beside the peers, or CURVE:BASELINE to time Secant on both. A curve is a
    /// name, a file of checks/curves without its ending, or a parameter file. Each part has its
    /// own default.
    #[arg(value_name = "CURVE")]
    cases: Vec<String>,

    /// Time every named curve.
    #[arg(long, conflicts_with = "cases")]
    every_curve: bool,

    /// What to measure.
    #[arg(long, value_delimiter = ',', default_value = "peers")]
    parts: Vec<Part>,

    /// A release build of the command, for the parts that run it.
    #[arg(long, value_name = "FILE")]
    secant: Option<PathBuf>,

    /// The lengths of the files for the part `stream`.
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000")]
    lines: Vec<usize>,

    /// Draw the ratios of the part `peers`, and of `lanes` if that runs too.
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,

    /// Print JSON instead of Markdown tables.
    #[arg(long)]
    json: bool,

    /// How long to time each operation on each curve.
    #[arg(long, default_value_t = 600)]
    milliseconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Single calls beside other libraries.
    Peers,
    /// Decoding a public key against an ECDH.
    Decoding,
    /// A prepared public key against a plain one.
    Prepared,
    /// A batch of 1024 keys against single calls, on one thread.
    Batch,
    /// The CPU time of that batch on two threads against one, and how many cores it keeps busy.
    Threads,
    /// A batch of 256 keys on one thread, beside Intel's eight-way calls or a peer's single calls.
    Lanes,
    /// One process of the command against `openssl dgst`.
    Process,
    /// The command's peak memory while it signs 4 GiB. Needs GNU time.
    Memory,
    /// The time and peak memory of `verify --batch`. Needs GNU time.
    Stream,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("secant-bench: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    // Mistakes show before the minutes of timing.
    if arguments.chart.is_some() && !arguments.parts.contains(&Part::Peers) {
        return Err("--chart needs the part `peers`".into());
    }
    if arguments
        .parts
        .iter()
        .any(|part| matches!(part, Part::Process | Part::Memory | Part::Stream))
    {
        arguments.secant()?;
    }
    let (mut tables, mut rows) = (Vec::new(), Vec::new());
    for &part in &arguments.parts {
        let (more_tables, more_rows) = arguments.measure(part)?;
        tables.extend(more_tables);
        rows.extend(more_rows);
    }
    if let Some(path) = &arguments.chart {
        std::fs::write(path, chart::svg(&rows, &report::cpu()))
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let report = if arguments.json { report::json(&tables) } else { report::markdown(&tables) };
    Ok(writeln!(std::io::stdout(), "{report}")?)
}

impl Arguments {
    /// The tables of a part, and its rows of the chart.
    fn measure(&self, part: Part) -> Result<(Vec<Table>, Vec<chart::Row>)> {
        let budget = Duration::from_millis(self.milliseconds);
        let table = match part {
            Part::Peers => return peers::run(&self.cases(DEFAULT_CASES)?, budget),
            Part::Lanes => return lanes::run(&self.cases(IN_LANES)?, budget),
            Part::Decoding => decoding::run(&self.cases(NIST_BINARY)?, budget)?,
            Part::Prepared => prepared::run(&self.cases(FAMILIES)?, budget)?,
            Part::Batch => batch::against_single_calls(&self.cases(FAMILIES)?, budget)?,
            Part::Threads => batch::on_two_threads(&self.cases(FAMILIES)?, budget)?,
            Part::Process => {
                command::against_openssl(self.secant()?, &self.cases(SPREAD)?, budget)?
            }
            Part::Memory => command::long_message(self.secant()?, &self.cases("P-256")?)?,
            Part::Stream => command::stream(self.secant()?, &self.cases("P-256")?, &self.lines)?,
        };
        Ok((vec![table], Vec::new()))
    }

    fn cases(&self, default: &'static str) -> Result<Vec<Case<'_>>> {
        match (self.every_curve, self.cases.is_empty()) {
            (true, _) => Curve::names().map(Case::new).collect(),
            (false, true) => default.split_whitespace().map(Case::new).collect(),
            (false, false) => self.cases.iter().map(|case| Case::new(case)).collect(),
        }
    }

    fn secant(&self) -> Result<&Path> {
        let path = self.secant.as_deref().filter(|path| path.is_file());
        Ok(path.ok_or("give the path of the command's release build with --secant")?)
    }
}
