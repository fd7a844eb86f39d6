//! The papers' tables and conclusions, measured again on this machine.

mod chart;
pub(crate) mod comparisons;
mod conclusions;
mod findings;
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
use conclusions::{Conclusion, Trial};
use findings::{Crossover, Finding};
use measure::Plan;
use setup::{Lab, Source};
use verdict::Verdict;

#[derive(Serialize)]
pub(crate) struct Report {
    cpu: String,
    date: String,
    compiler: &'static str,
    rounds: usize,
    tries: usize,
    timings: usize,
    pub(crate) warnings: Vec<&'static str>,
    findings: Vec<Finding>,
    crossover: Crossover,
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
        Self::new(&plan, effort);
        let measured = plan.run(effort, progress)?;

        progress("counting the papers' figures");
        Ok(Self {
            timings: measured.timings(),
            warnings: measured.warnings.clone(),
            figures: [field::figures(), multiply::figures()?].concat(),
            ..Self::new(&measured, effort)
        })
    }

    /// All that comes from `source`.
    fn new(source: &dyn Source, effort: Effort) -> Self {
        let (lab, conclusions) = (Lab::new(source), conclusions::all(source));
        Self {
            cpu: cpu(),
            date: jiff::Timestamp::now().strftime("%F").to_string(),
            compiler: env!("SECANT_LAB_COMPILER"),
            rounds: effort.rounds,
            tries: effort.tries,
            timings: 0,
            warnings: Vec::new(),
            findings: findings::all(lab, &conclusions),
            crossover: findings::crossover(lab),
            conclusions,
            comparisons: comparisons::all(lab),
            figures: Vec::new(),
        }
    }

    pub(crate) fn page(&self) -> String {
        page::render(self)
    }

    /// One line for each conclusion.
    pub(crate) fn verdicts(&self) -> String {
        let answers = |Trial { words, verdict, size, .. }: &Trial| {
            let size = size.map(|size| format!(", {}", size.describe())).unwrap_or_default();
            format!("{words}: {}{size}", Verdict::describe(*verdict))
        };
        let line = |conclusion: &Conclusion| {
            let trials = Vec::from_iter(conclusion.trials().map(answers)).join("; ");
            format!("{:>2} {:<7} {trials}", conclusion.number, conclusion.paper)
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
