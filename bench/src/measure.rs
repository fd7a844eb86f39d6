//! The method: contenders take short turns, each keeps its fastest, and the latest result for each
//! input is checked once the clock has stopped.

use std::time::{Duration, Instant};

use secant::{PublicKey, Signature};

use crate::Result;
use crate::inputs::{COUNT, Inputs, Item};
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

    fn check(self, inputs: &Inputs, item: &Item, output: &[u8]) -> Result<()> {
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

/// The times of each contender. Each operation takes about `budget`.
pub fn all_operations(contenders: &mut [Contender], budget: Duration) -> Result<Vec<Times>> {
    for Contender { name, inputs, prepared } in &mut *contenders {
        if prepared[0].verify(b"another message", &inputs.items[0].signature)? {
            return Err(format!("{name} accepts a wrong signature on {}", inputs.curve).into());
        }
    }

    let mut calls = vec![0; contenders.len()];
    race_operations(contenders.len(), budget, |i, operation| {
        let contender = &mut contenders[i];
        turn(contender, operation, &mut calls[i]).map_err(|error| {
            let (name, curve) = (&contender.name, &contender.inputs.curve);
            format!("{name}, {} on {curve}: {error}", operation.name()).into()
        })
    })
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
    let mut outputs = vec![None; COUNT];
    let start = Instant::now();
    while *calls == earlier || start.elapsed() < TURN {
        let i = *calls % COUNT;
        outputs[i] = Some(operation.run(&mut *contender.prepared[i], &inputs.items[i])?);
        *calls += 1;
    }
    let microseconds = start.elapsed().as_secs_f64() * 1e6;
    for (item, output) in inputs.items.iter().zip(outputs) {
        output.map_or(Ok(()), |output| operation.check(inputs, item, &output))?;
    }
    Ok(microseconds / (*calls - earlier) as f64)
}
