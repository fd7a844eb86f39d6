//! The method: contenders take short turns, each keeps its fastest, and the latest result for each
//! input is checked once the clock has stopped.

use std::time::{Duration, Instant};

use secant::{Curve, PublicKey, Signature};

use crate::Result;
use crate::inputs::{Inputs, Item};
use crate::libraries::{Contender, Prepared};

/// The same for all: a shorter turn would more often escape the machine's other work.
const TURN: Duration = Duration::from_millis(10);
const MIN_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub enum Operation {
    Generate,
    Sign,
    Verify,
    Agree,
}

/// Microseconds for each of [`Operation::ALL`].
pub type Times = [f64; Operation::ALL.len()];

/// Gives a contender one turn, checks its results, and returns the microseconds of an item.
pub type Turn<'a> = Box<dyn FnMut(Operation) -> Result<f64> + 'a>;

impl Operation {
    pub const ALL: [Self; 4] = [Self::Generate, Self::Sign, Self::Verify, Self::Agree];

    pub fn name(self) -> &'static str {
        match self {
            Self::Generate => "keygen",
            Self::Sign => "sign",
            Self::Verify => "verify",
            Self::Agree => "ecdh",
        }
    }

    fn run(self, library: &mut dyn Prepared, item: &Item) -> Result<Vec<u8>> {
        match self {
            Self::Generate => library.generate(),
            Self::Sign => library.sign(&item.message),
            Self::Verify => match library.verify(&item.message, &item.signature)? {
                true => Ok(Vec::new()),
                false => Err("a valid signature was refused".into()),
            },
            Self::Agree => library.agree(),
        }
    }

    pub fn check(self, inputs: &Inputs, item: &Item, output: &[u8]) -> Result<()> {
        match self {
            Self::Generate => drop(PublicKey::from_sec1(&inputs.curve, output)?),
            Self::Sign => {
                let signature = Signature::from_der(output)?;
                item.key.public_key().verify(inputs.hash, &item.message, &signature)?;
            }
            Self::Agree if output != item.shared_secret => return Err("the secrets differ".into()),
            Self::Verify | Self::Agree => {}
        }
        Ok(())
    }
}

/// The name and the turn of a library that takes one item at a time.
pub fn single_calls(mut contender: Contender<'_>) -> Result<(String, Turn<'_>)> {
    let Contender { name, inputs, prepared } = &mut contender;
    if prepared[0].verify(b"another message", &inputs.items[0].signature)? {
        return Err(format!("{name} accepts a wrong signature on {}", inputs.curve).into());
    }
    let mut calls = 0;
    Ok((name.clone(), Box::new(move |operation| turn(&mut contender, operation, &mut calls))))
}

/// Repeats a pass over `count` items for the length of a turn. Both return microseconds an item.
pub fn passes(count: usize, mut pass: impl FnMut() -> Result<f64>) -> Result<f64> {
    let (mut sum, mut passes) = (0.0, 0.0);
    while sum * (count as f64) < TURN.as_secs_f64() * 1e6 {
        sum += pass()?;
        passes += 1.0;
    }
    Ok(sum / passes)
}

/// The name and the times of each contender. Each operation takes about `budget`.
pub fn race_turns(
    curve: &Curve,
    mut turns: Vec<(String, Turn)>,
    budget: Duration,
) -> Result<Vec<(String, Times)>> {
    let times = race_operations(turns.len(), budget, |i, operation| {
        let (name, turn) = &mut turns[i];
        turn(operation)
            .map_err(|error| format!("{name}, {} on {curve}: {error}", operation.name()).into())
    })?;
    Ok(turns.into_iter().map(|(name, _)| name).zip(times).collect())
}

/// A [`race`] in each operation.
pub fn race_operations(
    count: usize,
    budget: Duration,
    mut turn: impl FnMut(usize, Operation) -> Result<f64>,
) -> Result<Vec<Times>> {
    let mut all = vec![Times::default(); count];
    for operation in Operation::ALL {
        for (times, time) in all.iter_mut().zip(race(count, budget, |i| turn(i, operation))?) {
            times[operation as usize] = time;
        }
    }
    Ok(all)
}

/// Gives `count` contenders turns for about `budget`, and returns the least time of each.
pub fn race(
    count: usize,
    budget: Duration,
    mut turn: impl FnMut(usize) -> Result<f64>,
) -> Result<Vec<f64>> {
    let (start, mut fastest) = (Instant::now(), vec![f64::INFINITY; count]);
    for _ in (0..).take_while(|&round| round < MIN_ROUNDS || start.elapsed() < budget) {
        for (i, least) in fastest.iter_mut().enumerate() {
            *least = turn(i)?.min(*least);
        }
    }
    Ok(fastest)
}

/// The result, and the microseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64() * 1e6)
}

pub fn ratios(baseline: Times, own: Times) -> Times {
    std::array::from_fn(|i| baseline[i] / own[i])
}

/// The mean microseconds of a call. `calls` counts them, so that the inputs rotate across turns.
fn turn(contender: &mut Contender, operation: Operation, calls: &mut usize) -> Result<f64> {
    let (inputs, earlier) = (contender.inputs, *calls);
    let mut outputs = vec![None; inputs.items.len()];
    let start = Instant::now();
    while *calls == earlier || start.elapsed() < TURN {
        let i = *calls % inputs.items.len();
        outputs[i] = Some(operation.run(&mut *contender.prepared[i], &inputs.items[i])?);
        *calls += 1;
    }
    let microseconds = start.elapsed().as_secs_f64() * 1e6;
    for (item, output) in inputs.items.iter().zip(outputs) {
        output.map_or(Ok(()), |output| operation.check(inputs, item, &output))?;
    }
    Ok(microseconds / (*calls - earlier) as f64)
}
