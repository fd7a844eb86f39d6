//! A record of a multiplication, for a reader to follow by hand.

use std::cell::RefCell;

use num_bigint::BigUint;

use super::{Group, Point};

/// A point's x and y, or `None` for O.
pub(crate) type Shown = Option<[BigUint; 2]>;

pub(crate) enum Step {
    /// What the method has read of the scalar, such as "digit -3".
    Reads(String),
    Operation {
        name: &'static str,
        operands: Vec<Shown>,
        result: Shown,
    },
}

impl<'f> Group<'f> {
    /// The same, keeping a record. That takes inversions, so it is neither counted nor timed.
    pub(crate) fn recording(self) -> Self {
        Self { steps: Some(RefCell::default()), ..self }
    }

    /// The steps since the last call.
    pub(crate) fn take_steps(&self) -> Vec<Step> {
        self.steps.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// Records what a method has read.
    pub(crate) fn reads(&self, text: impl FnOnce() -> String) {
        if let Some(steps) = &self.steps {
            steps.borrow_mut().push(Step::Reads(text()));
        }
    }

    /// Records an operation, unless it is on O alone.
    #[inline]
    pub(super) fn record(&self, name: &'static str, operands: &[&Point<'f>], result: &Point<'f>) {
        if let Some(steps) = &self.steps
            && operands.iter().any(|p| !p.is_infinity())
        {
            let operands = operands.iter().map(|p| self.affine(p)).collect();
            let result = self.affine(result);
            steps.borrow_mut().push(Step::Operation { name, operands, result });
        }
    }
}
