//! Single calls, beside the peers or beside Secant on another curve.

use std::time::Duration;

use super::{Case, announced};
use crate::inputs::Inputs;
use crate::libraries::{self, BEST, RIVALS_FOR_BEST};
use crate::measure::{self, Times};
use crate::report::{Figure, Table};
use crate::{Result, chart, targets};

/// The tables, and each curve's ratios against its stated baseline.
pub fn run(cases: &[Case], budget: Duration) -> Result<(Vec<Table>, Vec<chart::Row>)> {
    let mut times = Table::of_operations("microseconds", "Microseconds", &["curve", "library"]);
    let caption = "The baseline's time over Secant's; higher is better";
    let mut ratios = Table::of_operations("ratios", caption, &["curve", "baseline"]);
    let mut chart = Vec::new();

    for case in announced(cases) {
        let mut others = time(case, budget)?;
        let (_, secant) = others.remove(0);
        let label = format!("Secant, {}", case.curve.backend());
        times.push(&[case.name, &label], secant.map(Figure::amount));
        for (name, other) in &others {
            times.push(&[case.name, name], other.map(Figure::amount));
        }

        others.extend(best(&others).map(|best| (BEST.into(), best)));
        // A curve without targets is drawn against the first of the others.
        let Some((first, _)) = others.first() else { continue };
        let stated = match &case.baseline {
            Some(curve) => targets::against_itself(case.name, curve).map(|aims| (&**first, aims)),
            None => targets::against_peers(&case.curve),
        };
        let (baseline, aims) = stated.unwrap_or((first, [None; _]));
        for (name, other) in &others {
            let ratio = measure::ratios(*other, secant);
            let aims = if name == baseline { aims } else { [None; _] };
            ratios.push(&[case.name, name], Figure::ratios(ratio, aims));
            if name == baseline {
                let baseline = if name == BEST { rivals(&others) } else { name.clone() };
                chart.push(chart::Row { curve: case.name.into(), baseline, ratios: ratio });
            }
        }
    }
    Ok((vec![times, ratios], chart))
}

/// Each contender's name and times. Secant is the first.
fn time(case: &Case, budget: Duration) -> Result<Vec<(String, Times)>> {
    let inputs = Inputs::new(&case.curve)?;
    let baseline_inputs = case.baseline.as_ref().map(Inputs::new).transpose()?;
    let mut contenders = vec![libraries::secant("Secant", &inputs)?];
    match &baseline_inputs {
        Some(other) => {
            contenders.push(libraries::secant(&format!("Secant on {}", other.curve), other)?);
        }
        None => contenders.extend(libraries::peers(&inputs)?),
    }
    let turns = contenders.into_iter().map(measure::single_calls).collect::<Result<_>>()?;
    measure::race_turns(&case.curve, turns, budget)
}

fn rivals_among(peers: &[(String, Times)]) -> impl Iterator<Item = &(String, Times)> {
    peers.iter().filter(|(name, _)| RIVALS_FOR_BEST.contains(&&**name))
}

/// The fastest of the rivals in each operation, if any has the curve.
pub fn best(peers: &[(String, Times)]) -> Option<Times> {
    let times = rivals_among(peers).map(|(_, times)| *times);
    times.reduce(|a, b| std::array::from_fn(|i| a[i].min(b[i])))
}

/// What `best` stands for on this curve.
pub fn rivals(peers: &[(String, Times)]) -> String {
    match &Vec::from_iter(rivals_among(peers).map(|(name, _)| &**name))[..] {
        [only] => (*only).into(),
        names => format!("best of {}", names.join(", ")),
    }
}
