use std::collections::BTreeMap;

use serde_json::json;

use super::options::{CURVE, FieldOptions};
use super::output::{json_text, print, remark, warn_unless_optimised};
use crate::group::{Coordinates, Group};
use crate::multiply::Method;
use crate::recode::MAX_WINDOW;
use crate::timing::{self, Effort, Spread};
use crate::workload::Work;
use crate::{Error, Result, load};

const EXAMPLES: &str = "\
Times every multiplier, coordinate system and window that fits, and then the leaders again. The memory
is that of the stored points, P included, and of the field's tables. For any base, the time includes
building the table. All these methods leak the scalar through their timing.

Examples:
  secant-lab advise --curve P-256 --memory 2048
  secant-lab advise --curve K-283 --memory 65536 --backend carryless --json";

const SHOWN: usize = 3;
/// A table that is built for each scalar does not pay beyond this width, even at 1024 bits.
const WIDEST_FOR_ANY_BASE: usize = 8;

/// Find the fastest ways to compute kP within a memory limit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Advise {
    #[arg(long, help = CURVE)]
    curve: String,

    /// The memory for tables
    #[arg(long, value_name = "BYTES")]
    memory: usize,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    algorithms: FieldOptions,
}

#[derive(Clone, Copy)]
struct Candidate<'g> {
    group: &'g Group<'g>,
    method: Method<'static>,
    bytes: usize,
}

impl Advise {
    pub(super) fn run(&self) -> Result<()> {
        let curve = load::open(&self.curve)?;
        let field = self.algorithms.field(curve.modulus())?;
        // The id of a doubling only repeats the coordinates of an addition.
        let systems =
            Coordinates::ids().filter(|id| !id.contains("-double")).flat_map(Coordinates::named);
        let groups = Vec::from_iter(
            systems.flat_map(|coordinates| Group::new(&curve, &*field, coordinates)),
        );
        // This one only repeats the wNAF.
        let methods = || Method::ids().filter(|&id| id != "mul-sliding-moc").map(Method::new);
        let pairs = groups.iter().flat_map(|group| methods().map(move |method| (group, method)));
        let mut all = Vec::from_iter(pairs.flat_map(|(group, method)| self.windows(group, method)));

        let least = all.iter().map(|candidate| candidate.bytes).min().unwrap_or_default();
        all.retain(|candidate| candidate.bytes <= self.memory);
        if all.is_empty() {
            return Err(Error::Invalid(format!(
                "no method fits in {} bytes: the least needs {least}",
                self.memory
            )));
        }
        warn_unless_optimised();
        let first = race(all, Effort::single_runs(1))?;
        let second = race(leaders(&first, 4).collect(), Effort::single_runs(5))?;
        let last = |is_allowed: fn(&Candidate) -> bool| {
            let finalists = leaders(&second, 1).filter(is_allowed).take(2 * SHOWN).collect();
            let results = race(finalists, Effort { rounds: 5, ..Effort::FULL });
            results.map(|results| Vec::from_iter(results.into_iter().take(SHOWN)))
        };
        // A method for any base serves a fixed one too, where no table fits.
        let (any_base, fixed_base) =
            (last(|candidate| !candidate.method.is_fixed_base())?, last(|_| true)?);
        print(if self.json {
            let (any_base, fixed_base) = (entries(&any_base), entries(&fixed_base));
            json_text(
                &json!({ "curve": curve.name(), "field": field.algorithms(), "any_base": any_base, "fixed_base": fixed_base }),
            )?
        } else {
            format!("Any base{}\n\nA fixed base{}", lines(&any_base), lines(&fixed_base))
        })
    }

    /// The method at each width that applies, up to one whose table has grown past the limit.
    fn windows<'g>(&self, group: &'g Group<'g>, method: Method<'static>) -> Vec<Candidate<'g>> {
        let widest = if method.is_fixed_base() { MAX_WINDOW } else { WIDEST_FOR_ANY_BASE };
        let methods = if method.takes_window() {
            (2..=widest).map(|w| method.window(w)).collect()
        } else {
            vec![method]
        };
        let mut candidates: Vec<Candidate> = Vec::new();
        for method in methods {
            let Ok(table) = method.prepare(group, &group.generator()) else { continue };
            let bytes = table.storage().bytes + group.field().table_bytes();
            if bytes > self.memory && candidates.last().is_some_and(|last| last.bytes < bytes) {
                break;
            }
            candidates.push(Candidate { group, method, bytes });
        }
        candidates
    }
}

/// The first `count` candidates of each multiplier.
fn leaders<'g>(
    results: &[(Candidate<'g>, Spread)],
    count: usize,
) -> impl Iterator<Item = Candidate<'g>> {
    let mut seen = BTreeMap::new();
    let candidates = results.iter().map(|(candidate, _)| *candidate);
    candidates.filter(move |candidate| {
        *seen.entry(candidate.method.id).and_modify(|n| *n += 1).or_insert(1) <= count
    })
}

/// The candidates with their times, fastest first.
fn race(candidates: Vec<Candidate>, effort: Effort) -> Result<Vec<(Candidate, Spread)>> {
    remark(&format!("timing {} combinations", candidates.len()));
    let jobs =
        candidates.iter().map(|candidate| Work::Multiple(candidate.method).job(candidate.group));
    let times = timing::times(&mut jobs.collect::<Result<Vec<_>>>()?, effort)?;
    let mut results = Vec::from_iter(candidates.into_iter().zip(times));
    results.sort_by(|a, b| a.1.median.total_cmp(&b.1.median));
    Ok(results)
}

fn lines(results: &[(Candidate, Spread)]) -> String {
    results.iter().fold(String::new(), |text, (Candidate { group, method, bytes }, time)| {
        let window = method.window.map(|w| format!(" --window {w}")).unwrap_or_default();
        let (coordinates, id) = (group.coordinates().id(), method.id);
        format!(
            "{text}\n{time:>17} {bytes:>8} bytes   --coords {coordinates} --method {id}{window}"
        )
    })
}

fn entries(results: &[(Candidate, Spread)]) -> Vec<serde_json::Value> {
    let entry = |(Candidate { group, method, bytes }, time): &(Candidate, Spread)| json!({ "coordinates": group.coordinates().id(), "method": method.id, "window": method.window, "bytes": bytes, "time_ns": time });
    results.iter().map(entry).collect()
}
