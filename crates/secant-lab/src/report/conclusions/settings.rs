//! A paper's settings beside ours, which are read from the timings that a conclusion asks for.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Claim;
use crate::multiply::{JointMethod, Method};
use crate::report::measure::Plan;
use crate::report::setup::{Baseline, Lab, Source, Subject, Task};
use crate::workload::Work;

#[derive(Serialize)]
pub(crate) struct Settings {
    pub(crate) paper: &'static str,
    pub(crate) departure: Option<&'static str>,
    /// The curves and fields of the first trial.
    pub(crate) curves: BTreeSet<&'static str>,
    /// Its multipliers, and whatever else it times that is not a paper's algorithm.
    pub(crate) methods: BTreeSet<String>,
    /// Its coordinates and field algorithms.
    pub(crate) algorithms: BTreeSet<&'static str>,
}

impl Settings {
    pub(super) fn of(claim: &Claim, source: &dyn Source) -> Self {
        let plan = Plan::default();
        (claim.parts)(Lab { source: &plan, words: claim.words[0] });
        let timed = plan.timed();
        Self {
            paper: claim.settings,
            departure: claim.departure,
            curves: timed.iter().map(|subject| subject.on).collect(),
            methods: timed.iter().flat_map(methods).collect(),
            algorithms: timed.iter().flat_map(|subject| source.algorithms(subject)).collect(),
        }
    }
}

fn methods(subject: &Subject) -> Vec<String> {
    let with_width =
        |id: &str, w: Option<usize>| w.map_or(id.into(), |w| format!("{id} (w = {w})"));
    let single = |method: Method| with_width(method.id, method.width());
    let joint = |method| match method {
        JointMethod::Separate(p, q) => vec![single(p), single(q)],
        JointMethod::Shamir { window } | JointMethod::Sliding { window } => {
            vec![with_width(method.id(), Some(window))]
        }
    };
    match subject.task {
        Task::Curve(Work::Multiple(method)) if subject.any_a => {
            vec![single(method), "doubling for any a".into()]
        }
        Task::Curve(Work::Multiple(method) | Work::Ecdsa(_, method, _)) => vec![single(method)],
        Task::Curve(Work::Joint(method)) => joint(method),
        Task::Tuned(_) => vec!["Secant".into()],
        Task::Baseline(Baseline::Ntl(_)) => vec!["NTL".into()],
        Task::Baseline(_) => vec!["OpenSSL".into()],
        Task::Curve(_) | Task::Field(_) => Vec::new(),
    }
}
