//! The lines of `mul --steps`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::output::{Facts, point_json, point_text};
use crate::group::{Group, Point, Shown, Step};

/// The most multiples of P that are listed in order to name points.
const MAX_NAMED: usize = 1 << 16;

/// Which multiple of P each point is.
pub(super) struct Names(BTreeMap<Shown, usize>);

impl Names {
    /// On a large curve there are none.
    pub(super) fn new<'g>(group: &Group<'g>, p: &Point<'g>) -> Self {
        let is_small = *group.curve().order() <= MAX_NAMED.into();
        let multiples = std::iter::successors(is_small.then_some(*p), |q| Some(group.add(q, p)));
        Self(
            multiples.take_while(|q| !q.is_infinity()).map(|q| group.affine(&q)).zip(1..).collect(),
        )
    }

    /// Adds the steps to `facts`, if there are any.
    pub(super) fn list(&self, facts: &mut Facts, key: &str, steps: &[Step]) {
        if !steps.is_empty() {
            let text = Vec::from_iter(steps.iter().map(|step| self.line(step))).join("\n");
            facts.add(key, text, steps.iter().map(as_json).collect());
        }
    }

    fn line(&self, step: &Step) -> String {
        let named = |point| match self.0.get(point) {
            Some(1) => format!("P {}", point_text(point)),
            Some(j) => format!("{j}P {}", point_text(point)),
            None => point_text(point),
        };
        match step {
            Step::Reads(text) => text.clone(),
            Step::Operation { name, operands, result } => {
                let joint = if *name == "subtract" { " - " } else { " + " };
                let operands = Vec::from_iter(operands.iter().map(named)).join(joint);
                format!("  {name:<10}{operands} -> {}", named(result))
            }
        }
    }
}

fn as_json(step: &Step) -> Value {
    match step {
        Step::Reads(text) => json!({ "reads": text }),
        Step::Operation { name, operands, result } => {
            let operands = Vec::from_iter(operands.iter().map(point_json));
            json!({ "operation": name, "operands": operands, "result": point_json(result) })
        }
    }
}
