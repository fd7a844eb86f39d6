//! Runs an operation twice and finds where the traces part.

use std::fmt;

use secant::Curve;
use secant_constant_time::{Operation, Result, Secrets};

use crate::child::Child;
use crate::event::Event;
use crate::maps;

/// The most instructions between two stops. Decoding a stretch is quadratic in its length.
const STRIDE: usize = 256;

pub enum Verdict {
    Same { instructions: u64, data: u64 },
    Failed { fault: Fault, instructions: u64, place: u64 },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Branch,
    Address,
    Refused,
}

/// Under a tiny secret and a dense one.
pub fn compare_secrets(curve: &Curve, operation: &Operation, has_tables: bool) -> Result<Verdict> {
    let draws = [Secrets::tiny_draw(curve), Secrets::dense_draw(curve, 0)];
    compare(draws.each_ref().map(|draw| Child::start(curve, draw, operation, has_tables, STRIDE)))
}

/// Tests the tracer: what it predicts for a stretch must be what it sees when it stops at each step.
pub fn compare_strides(curve: &Curve, operation: &Operation, has_tables: bool) -> Result<Verdict> {
    let draw = Secrets::dense_draw(curve, 0);
    compare([1, STRIDE].map(|stride| Child::start(curve, &draw, operation, has_tables, stride)))
}

fn compare([one, other]: [Result<Child>; 2]) -> Result<Verdict> {
    let children = [one?, other?];
    let verdict = walk(children.each_ref().map(Child::events))?;
    if let Verdict::Same { .. } = verdict {
        children.into_iter().try_for_each(Child::wait)?;
    }
    Ok(verdict)
}

fn walk([mut one, mut other]: [impl FnMut() -> Result<Event>; 2]) -> Result<Verdict> {
    use Event::*;
    let (mut instructions, mut data, mut last) = (0, 0, 0);
    let (fault, place) = loop {
        match (one()?, other()?) {
            (Instruction(a), Instruction(b)) if a == b => {
                (instructions, last) = (instructions + 1, a)
            }
            (Data(a), Data(b)) if a == b => data += 1,
            (End, End) => return Ok(Verdict::Same { instructions, data }),
            (Refused(a), Refused(b)) if a == b => break (Fault::Refused, a),
            (Data(_), _) | (_, Data(_)) => break (Fault::Address, last),
            _ => break (Fault::Branch, last),
        }
    };
    Ok(Verdict::Failed { fault, instructions, place })
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Same { instructions, data } => {
                write!(f, "the same {instructions} instructions and {data} data addresses")
            }
            Self::Failed { fault, instructions, place } => {
                let what = match fault {
                    Fault::Branch => "LEAK: a branch differs",
                    Fault::Address => "LEAK: a data address, mask or count differs",
                    Fault::Refused => {
                        "REFUSED: a gather, scatter, vector-masked move or unknown instruction"
                    }
                };
                let (file, offset) = maps::locate(place).unwrap_or(("PROGRAM".into(), place));
                write!(f, "{what} after {instructions} instructions; ")?;
                write!(f, "`addr2line -ie {file} {offset:#x}` names it")
            }
        }
    }
}
