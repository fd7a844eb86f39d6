//! Batches of distinct keys: against single calls on the same keys, and on two threads against one.

use std::time::Duration;

use nix::time::ClockId;
use rayon::{ThreadPool, ThreadPoolBuilder};
use secant::{Digest, Error, PublicKey, SecretKey, SignOptions, Signature, batch};

use super::{Case, announced};
use crate::Result;
use crate::inputs::{Inputs, Item};
use crate::measure::{self, Operation, Times};
use crate::report::{Figure, Table};
use crate::targets;

const KEYS: usize = 1024;

pub fn against_single_calls(cases: &[Case], budget: Duration) -> Result<Table> {
    let caption = "1024 distinct keys on one thread, in microseconds an item";
    let ways = [Way::new("single calls", false, 1)?, Way::new("batch", true, 1)?];
    let mut table = Table::of_operations("batch", caption, &["curve", "way"]);
    for case in announced(cases) {
        let inputs = Inputs::with_count(&case.curve, KEYS)?;
        let work = Work::new(&inputs)?;
        let times = measure::race_operations(ways.len(), budget, |i, operation| {
            Ok(work.pass(operation, &ways[i])?.elapsed)
        })?;
        push_times(&mut table, case, &ways, &times);
        let ratios = measure::ratios(times[0], times[1]);
        table.push(&[case.name, "ratio"], Figure::ratios(ratios, targets::BATCH));
    }
    Ok(table)
}

/// CPU time is compared, because elapsed time would also measure the machine's other work.
pub fn on_two_threads(cases: &[Case], budget: Duration) -> Result<Table> {
    let caption = "A batch of 1024 distinct keys, in microseconds of CPU time an item";
    let ways = [Way::new("one thread", true, 1)?, Way::new("two threads", true, 2)?];
    let mut table = Table::of_operations("threads", caption, &["curve", "way"]);
    for case in announced(cases) {
        let inputs = Inputs::with_count(&case.curve, KEYS)?;
        let work = Work::new(&inputs)?;
        let mut busy_cores = [Times::default(); 2];
        let times = measure::race_operations(ways.len(), budget, |i, operation| {
            let Cost { elapsed, cpu } = work.pass(operation, &ways[i])?;
            let most = &mut busy_cores[i][operation as usize];
            *most = most.max(cpu / elapsed);
            Ok(cpu)
        })?;
        push_times(&mut table, case, &ways, &times);
        let ratios = measure::ratios(times[1], times[0]);
        table.push(&[case.name, "two over one"], Figure::ratios(ratios, targets::TWO_THREADS_CPU));
        table.push(&[case.name, "busy cores"], Figure::ratios(busy_cores[1], targets::BUSY_CORES));
    }
    Ok(table)
}

fn push_times(table: &mut Table, case: &Case, ways: &[Way], times: &[Times]) {
    for (way, times) in ways.iter().zip(times) {
        table.push(&[case.name, way.name], times.map(Figure::amount));
    }
}

/// Microseconds an item.
pub struct Cost {
    pub elapsed: f64,
    cpu: f64,
}

pub struct Way {
    name: &'static str,
    is_batch: bool,
    pool: ThreadPool,
}

impl Way {
    pub fn new(name: &'static str, is_batch: bool, threads: usize) -> Result<Self> {
        Ok(Self { name, is_batch, pool: ThreadPoolBuilder::new().num_threads(threads).build()? })
    }

    /// The results for all items, and the cost of one.
    fn run<I: Sync, T: Send>(
        &self,
        items: &[I],
        single: impl Fn(&I) -> Outcome<T> + Sync,
        batch: impl Fn(&[I]) -> Vec<Outcome<T>> + Sync,
    ) -> Result<(Vec<T>, Cost)> {
        let work =
            || if self.is_batch { batch(items) } else { items.iter().map(&single).collect() };
        let cpu_before = self.cpu_time()?;
        let (results, elapsed) = self.pool.install(|| measure::timed(work));
        let cpu = (self.cpu_time()? - cpu_before).as_secs_f64() * 1e6;
        if results.len() != items.len() {
            return Err("the batch lost results".into());
        }
        let [elapsed, cpu] = [elapsed, cpu].map(|time| time / items.len() as f64);
        Ok((results.into_iter().collect::<Outcome<_>>()?, Cost { elapsed, cpu }))
    }

    /// Each thread reads its own clock: that of the process lags by a tick for one that is running.
    fn cpu_time(&self) -> Result<Duration> {
        let clocks = self.pool.broadcast(|_| ClockId::CLOCK_THREAD_CPUTIME_ID.now());
        clocks.into_iter().map(|time| Ok(Duration::from(time?))).sum()
    }
}

type Outcome<T> = std::result::Result<T, Error>;

/// The inputs, hashed and parsed as a batch takes them.
pub struct Work<'a> {
    inputs: &'a Inputs,
    digests: Vec<Digest>,
    signatures: Vec<Signature>,
}

impl<'a> Work<'a> {
    pub fn new(inputs: &'a Inputs) -> Result<Self> {
        let signatures = inputs.items.iter().map(|item| Signature::from_der(&item.signature));
        Ok(Self {
            inputs,
            digests: inputs.items.iter().map(|item| inputs.hash.digest(&item.message)).collect(),
            signatures: signatures.collect::<Outcome<_>>()?,
        })
    }

    fn claims<'s>(
        &'s self,
        signatures: &'s [Signature],
    ) -> Vec<(&'s PublicKey, &'s [u8], &'s Signature)> {
        let parts = self.inputs.items.iter().zip(&self.digests).zip(signatures);
        parts
            .map(|((item, digest), signature)| (item.key.public_key(), &**digest, signature))
            .collect()
    }

    /// The cost of an item, if the results were right.
    pub fn pass(&self, operation: Operation, way: &Way) -> Result<Cost> {
        let Inputs { curve, items, .. } = self.inputs;
        let (is_right, cost) = match operation {
            Operation::Generate => {
                let all = |items: &[Item]| match batch::generate(curve, items.len()) {
                    Ok(keys) => keys.into_iter().map(Ok).collect(),
                    Err(error) => vec![Err(error); items.len()],
                };
                let (keys, cost) = way.run(items, |_| SecretKey::generate(curve), all)?;
                let is_pair = |key: &SecretKey| {
                    secant::Point::mul_generator(key.as_scalar()) == *key.public_key().as_point()
                };
                (keys.iter().all(is_pair), cost)
            }
            Operation::Sign => {
                let options = SignOptions::new();
                let (signatures, cost) = way.run(
                    &Vec::from_iter(items.iter().map(|item| &item.key).zip(&self.digests)),
                    |(key, digest)| key.sign_digest(digest, &options),
                    |items| batch::sign_digest(items, &options),
                )?;
                (batch::verify_prehash(&self.claims(&signatures)).iter().all(Outcome::is_ok), cost)
            }
            Operation::Verify => {
                let claims = self.claims(&self.signatures);
                return Ok(way
                    .run(&claims, |c| c.0.verify_prehash(c.1, c.2), batch::verify_prehash)?
                    .1);
            }
            Operation::Agree => {
                let (secrets, cost) = way.run(
                    &Vec::from_iter(items.iter().map(|item| (&item.key, &item.peer))),
                    |(key, peer)| key.diffie_hellman(peer),
                    batch::diffie_hellman,
                )?;
                (
                    secrets.iter().zip(items).all(|(secret, item)| **secret == item.shared_secret),
                    cost,
                )
            }
        };
        is_right
            .then_some(cost)
            .ok_or_else(|| format!("wrong {} on {curve}", operation.name()).into())
    }
}
