//! A batch on one thread, beside Intel's eight-way calls or the single calls of a peer.

use std::time::Duration;

use super::batch::{Way, Work};
use super::peers::{best, rivals};
use super::{Case, announced};
use crate::inputs::Inputs;
use crate::libraries::{self, BEST, EIGHT_WAY, OPENSSL, RIVALS_FOR_BEST};
use crate::measure::{self, Times, Turn};
use crate::report::{Figure, Table};
use crate::{Result, chart, targets};

const KEYS: usize = 256;

/// The tables, and each curve's ratios.
pub fn run(cases: &[Case], budget: Duration) -> Result<(Vec<Table>, Vec<chart::Row>)> {
    let caption = "256 distinct keys on one thread, in microseconds an item";
    let mut times = Table::of_operations("lanes", caption, &["curve", "library"]);
    let caption = "The baseline's time over that of Secant's batch; higher is better";
    let mut ratios = Table::of_operations("lanes_ratios", caption, &["curve", "baseline"]);
    let mut chart = Vec::new();

    let way = Way::new("batch", true, 1)?;
    for case in announced(cases) {
        let mut others = time(case, &way, budget)?;
        let (_, secant) = others.remove(0);
        let label = format!("Secant's batch, {}", case.curve.backend());
        times.push(&[case.name, &label], secant.map(Figure::fine_amount));
        for (name, other) in &others {
            times.push(&[case.name, name], other.map(Figure::fine_amount));
        }

        let (name, baseline, other) = match (best(&others), others.first()) {
            (Some(best), _) => (BEST, rivals(&others), best),
            (None, Some((name, other))) => (&**name, name.clone(), *other),
            (None, None) => continue,
        };
        let ratio = measure::ratios(other, secant);
        ratios
            .push(&[case.name, name], Figure::ratios(ratio, targets::in_lanes(&case.curve, name)));
        chart.push(chart::Row { curve: format!("{}, batch", case.name), baseline, ratios: ratio });
    }
    Ok((vec![times, ratios], chart))
}

/// Each contender's name and times. Secant is the first.
fn time(case: &Case, way: &Way, budget: Duration) -> Result<Vec<(String, Times)>> {
    let inputs = Inputs::with_count(&case.curve, KEYS)?;
    let work = Work::new(&inputs)?;
    let batch = |operation| measure::passes(KEYS, || Ok(work.pass(operation, way)?.elapsed));
    let mut turns: Vec<(String, Turn)> = vec![("Secant".into(), Box::new(batch))];
    turns.extend(baselines(&inputs)?);
    measure::race_turns(&case.curve, turns, budget)
}

/// The eight-way calls if they are at hand, or else the baseline of the curve's single calls.
fn baselines(inputs: &Inputs) -> Result<Vec<(String, Turn<'_>)>> {
    if let Some(turn) = libraries::eight_way(inputs) {
        return Ok(vec![(EIGHT_WAY.into(), turn?)]);
    }
    let stated = targets::against_peers(&inputs.curve).map_or(OPENSSL, |(baseline, _)| baseline);
    let names = if stated == BEST { &RIVALS_FOR_BEST[..] } else { &[stated] };
    let peers = libraries::peers(inputs)?.into_iter();
    peers.filter(|peer| names.contains(&&*peer.name)).map(measure::single_calls).collect()
}
