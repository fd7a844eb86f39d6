//! The papers' tables and conclusions, measured again on this machine.

mod chart;
pub(crate) mod comparisons;
mod conclusions;
mod html;
mod measure;
mod page;
mod papers;
mod setup;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::figure::Figure;
use crate::timing::Effort;
use crate::{Result, field, multiply};
use comparisons::Comparison;
use conclusions::Conclusion;
use measure::Plan;
use verdict::Verdict;

#[derive(Serialize)]
pub(crate) struct Report {
    cpu: String,
    rounds: usize,
    tries: usize,
    timings: usize,
    pub(crate) warnings: Vec<&'static str>,
    conclusions: Vec<Conclusion>,
    comparisons: Vec<Comparison>,
    #[serde(serialize_with = "figures_as_json")]
    figures: Vec<Figure>,
}

impl Report {
    /// `progress` hears what is being done.
    pub(crate) fn measure(effort: Effort, progress: &dyn Fn(&str)) -> Result<Self> {
        // A dry run finds what they ask for, so that all of it can be timed in the same rounds.
        let plan = Plan::default();
        conclusions::all(&plan);
        comparisons::all(&plan);
        let measured = plan.run(effort, progress)?;

        progress("counting the papers' figures");
        Ok(Self {
            cpu: cpu(),
            rounds: effort.rounds,
            tries: effort.tries,
            timings: measured.timings(),
            conclusions: conclusions::all(&measured),
            comparisons: comparisons::all(&measured),
            warnings: measured.warnings,
            figures: [field::figures(), multiply::figures()?].concat(),
        })
    }

    pub(crate) fn page(&self) -> String {
        page::render(self)
    }

    /// One line for each conclusion.
    pub(crate) fn verdicts(&self) -> String {
        let line = |conclusion: &Conclusion| {
            let mut verdicts = conclusion.trials().map(|trial| Verdict::describe(trial.verdict));
            let (plain, carryless) = (verdicts.next().unwrap_or_default(), verdicts.next());
            let carryless = carryless.map(|verdict| format!("with carry-less multiply: {verdict}"));
            let Conclusion { number, paper, .. } = conclusion;
            format!("{number:>2} {paper:<7} {plain:<18} {}", carryless.unwrap_or_default())
                .trim_end()
                .to_owned()
        };
        Vec::from_iter(self.conclusions.iter().map(line)).join("\n")
    }
}

fn figures_as_json<S: Serializer>(
    figures: &[Figure],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(figures.iter().map(|figure| {
        json!({
            "source": figure.source, "name": figure.name, "paper": figure.paper, "ours": figure.ours,
            "corrected": figure.corrected.map(|(value, why)| json!({ "value": value, "why": why })),
            "tolerance": page::tolerance(figure.tolerance), "is_model": figure.is_model, "holds": figure.holds(),
        })
    }))
}

fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or_else(
        || format!("an {} CPU", std::env::consts::ARCH),
        |(_, name)| name.trim().into(),
    )
}
