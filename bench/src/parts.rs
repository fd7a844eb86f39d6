//! The parts of the benchmark. Each times one case at a time, and gives tables.

pub mod batch;
pub mod command;
pub mod decoding;
pub mod lanes;
pub mod peers;
pub mod prepared;

use std::path::Path;

use secant::Curve;

use crate::Result;

/// A curve, with the name that it was given by. Beside a baseline, Secant is timed on both.
pub struct Case<'a> {
    pub name: &'a str,
    pub curve: Curve,
    pub baseline: Option<Curve>,
}

impl<'a> Case<'a> {
    pub fn new(argument: &'a str) -> Result<Self> {
        let (name, baseline) = argument.split_once(':').unzip();
        let name = name.unwrap_or(argument);
        Ok(Self { name, curve: find_curve(name)?, baseline: baseline.map(find_curve).transpose()? })
    }
}

/// The cases, each announced as its turn comes.
fn announced<'a>(cases: &'a [Case<'a>]) -> impl Iterator<Item = &'a Case<'a>> {
    cases.iter().inspect(|case| eprintln!("timing {}", case.name))
}

fn find_curve(name: &str) -> Result<Curve> {
    let fixture = format!("{}/../checks/curves/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let Some(path) = [name, &fixture].into_iter().find(|path| Path::new(path).is_file()) else {
        return Ok(Curve::named(name)?);
    };
    Ok(Curve::decode(&std::fs::read(path)?).map_err(|error| format!("{name}: {error}"))?)
}
