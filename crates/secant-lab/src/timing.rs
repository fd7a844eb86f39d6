//! Timing. Candidates take turns, round after round, so that a busy moment slows them all alike.

use std::fmt;
use std::hint::black_box;
use std::ops::{Add, Div, Mul, Range, Sub};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::Result;

/// How many inputs a job rotates through, so that variable-time code cannot train the branch
/// predictor on one.
pub(crate) const INPUTS: usize = 64;

/// How long a command may measure without showing progress.
const PATIENCE: Duration = Duration::from_secs(2);

/// Something to time. It runs once for each index, which picks its input, and says how long it took.
pub(crate) type Job<'a> = Box<dyn FnMut(Range<usize>) -> Result<Duration> + 'a>;

/// Times `operation`, which gets an index below [`INPUTS`].
pub(crate) fn job<'a, T>(mut operation: impl FnMut(usize) -> T + 'a) -> Job<'a> {
    Box::new(move |indices| {
        let start = Instant::now();
        for index in indices {
            black_box(&operation(black_box(index % INPUTS)));
        }
        Ok(start.elapsed())
    })
}

/// How long to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) rounds: usize,
    /// A round is run this often, far apart, and each job keeps its fastest time. A neighbour on a
    /// shared core can halve the speed for seconds.
    pub(crate) tries: usize,
    /// What each job gets in a round, unless one run takes longer.
    pub(crate) slice: Duration,
}

impl Effort {
    pub(crate) const FULL: Self = Self { rounds: 15, tries: 4, slice: Duration::from_millis(1) };
    pub(crate) const QUICK: Self = Self { rounds: 5, tries: 2, slice: Duration::from_micros(500) };

    /// One run in each round.
    pub(crate) fn single_runs(rounds: usize) -> Self {
        Self { rounds, tries: 1, slice: Duration::ZERO }
    }

    /// Fewer tries and then fewer rounds, down to three, if the jobs would keep the user waiting.
    fn shortened_for(self, jobs: &mut [Job]) -> Result<Self> {
        let pass = jobs.iter_mut().map(|job| job(0..1)).sum::<Result<Duration>>()?;
        let passes = PATIENCE.div_duration_f64(pass) as usize;
        let rounds = passes.max(3).min(self.rounds);
        Ok(Self { rounds, tries: (passes / rounds).clamp(1, self.tries), ..self })
    }

    /// How often each job gets its turn.
    pub(crate) fn passes(self) -> usize {
        self.rounds * self.tries
    }
}

/// Nanoseconds for one run of each job, in each round. `progress` hears of each pass that starts.
pub(crate) fn interleave(
    jobs: &mut [Job],
    effort: Effort,
    mut progress: impl FnMut(usize),
) -> Result<Vec<Series>> {
    let runs = jobs.iter_mut().map(|job| runs_in(effort.slice, job)).collect::<Result<Vec<_>>>()?;
    let mut all = vec![Series(vec![f64::INFINITY; effort.rounds]); jobs.len()];
    for pass in 0..effort.passes() {
        progress(pass);
        let round = pass % effort.rounds;
        for ((job, &runs), series) in jobs.iter_mut().zip(&runs).zip(&mut all) {
            // The other jobs have emptied the caches, which matters only to a short run.
            if runs > 1 {
                job(round..round + 1)?;
            }
            let elapsed = deeper(pass, &mut || job(round + 1..round + 1 + runs))?;
            series.0[round] = series.0[round].min(elapsed.as_secs_f64() * 1e9 / runs as f64);
        }
    }
    Ok(all)
}

/// Runs `work` this many small frames down. Where in a page the stack lies can double a short
/// operation's time, and the system picks that place once for a process. So each pass takes another.
#[inline(never)]
fn deeper(frames: usize, work: &mut dyn FnMut() -> Result<Duration>) -> Result<Duration> {
    let mut padding = [0u8; 64];
    let result = if frames == 0 { work() } else { deeper(frames - 1, work) };
    black_box(&mut padding);
    result
}

/// The nanoseconds that one run of each job takes.
pub(crate) fn times(jobs: &mut [Job], effort: Effort) -> Result<Vec<Spread>> {
    Ok(interleave(jobs, effort, |_| ())?.iter().filter_map(Series::spread).collect())
}

/// The same for a command that shows no progress.
pub(crate) fn prompt_times(jobs: &mut [Job]) -> Result<Vec<Spread>> {
    let effort = Effort::FULL.shortened_for(jobs)?;
    times(jobs, effort)
}

/// How many runs of `job` fill `slice`.
fn runs_in(slice: Duration, job: &mut Job) -> Result<usize> {
    let mut runs = 1;
    while !slice.is_zero() {
        let elapsed = job(0..runs)?;
        // The first run may have built tables, so only a very slow one is trusted.
        if elapsed >= if runs == 1 { 4 * slice } else { slice / 4 } {
            return Ok((runs as f64 * slice.div_duration_f64(elapsed)).ceil() as usize);
        }
        runs *= 4;
    }
    Ok(runs)
}

/// One value for each round, or none for what cannot be measured here. Arithmetic pairs the rounds,
/// so a ratio has a spread of its own.
#[derive(Clone, Default)]
pub(crate) struct Series(Vec<f64>);

impl Series {
    pub(crate) fn spread(&self) -> Option<Spread> {
        let last = self.0.len().checked_sub(1)?;
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let quantile = |share: f64| {
            let place = share * last as f64;
            let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
            below + (above - below) * place.fract()
        };
        Some(Spread { low: quantile(0.25), median: quantile(0.5), high: quantile(0.75) })
    }

    /// The geometric mean, in which every ratio weighs the same.
    pub(crate) fn mean(all: impl IntoIterator<Item = Self>) -> Self {
        let all = Vec::from_iter(all);
        let root = 1.0 / all.len() as f64;
        Self::fold(all, f64::mul).map(|product| product.powf(root))
    }

    pub(crate) fn least(all: impl IntoIterator<Item = Self>) -> Self {
        Self::fold(all, f64::min)
    }

    pub(crate) fn sum(all: impl IntoIterator<Item = Self>) -> Self {
        Self::fold(all, f64::add)
    }

    fn map(self, f: impl Fn(f64) -> f64) -> Self {
        self.0.into_iter().map(f).collect()
    }

    fn fold(all: impl IntoIterator<Item = Self>, f: fn(f64, f64) -> f64) -> Self {
        all.into_iter().reduce(|a, b| a.zip(b, f)).unwrap_or_default()
    }

    fn zip(self, other: Self, f: fn(f64, f64) -> f64) -> Self {
        self.0.into_iter().zip(other.0).map(|(a, b)| f(a, b)).collect()
    }
}

impl FromIterator<f64> for Series {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(Vec::from_iter(values))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Series {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.zip(other, f64::$method)
            }
        }

        impl $operator<f64> for Series {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.map(|value| value.$method(other))
            }
        }
    )*};
}
operators!(Add::add, Sub::sub, Mul::mul, Div::div);

/// A median between its quartiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Spread {
    pub(crate) low: f64,
    pub(crate) median: f64,
    pub(crate) high: f64,
}

impl Spread {
    #[cfg(test)]
    pub(crate) fn exact(value: f64) -> Self {
        Self { low: value, median: value, high: value }
    }

    /// Half the distance between the quartiles, as a percentage of the median.
    pub(crate) fn percent(&self) -> f64 {
        50.0 * (self.high - self.low) / self.median.abs()
    }
}

impl fmt::Display for Spread {
    /// As a time.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} ±{:.1}%", duration(self.median), self.percent()))
    }
}

/// Three significant digits, or all those before the point.
pub(crate) fn rounded(value: f64) -> String {
    // 0.9996 rounds up to 1.00.
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - (1.0005 * value.abs()).log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 6.0) as usize)
}

/// A time in the unit that suits it.
pub(crate) fn duration(nanoseconds: f64) -> String {
    let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
        .into_iter()
        .find(|&(scale, _)| nanoseconds >= scale)
        .unwrap_or((1.0, "ns"));
    format!("{} {unit}", rounded(nanoseconds / scale))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    #[test]
    fn an_outlier_moves_neither_median_nor_quartiles() {
        let series = Series::from_iter([4.0, 1000.0, 1.0, 3.0, 2.0]);
        assert_eq!(series.spread(), Some(Spread { low: 2.0, median: 3.0, high: 4.0 }));
    }

    #[test]
    fn a_slow_round_cancels_in_a_ratio() {
        let ratio = Series::from_iter([6.0, 60.0, 9.0]) / Series::from_iter([2.0, 20.0, 3.0]);
        assert_eq!(ratio.spread(), Some(Spread::exact(3.0)));
    }

    #[test]
    fn jobs_take_turns_and_report_one_run() {
        let turns = Rc::new(RefCell::new(Vec::new()));
        let mut jobs = [100, 700_000].map(|nanoseconds| -> Job {
            let turns = turns.clone();
            Box::new(move |indices| {
                turns.borrow_mut().push(nanoseconds);
                Ok(Duration::from_nanos(nanoseconds * indices.len() as u64))
            })
        });
        let times = interleave(&mut jobs, Effort::QUICK, |_| ()).unwrap();
        let medians =
            Vec::from_iter(times.iter().map(|time| time.spread().unwrap().median.round()));
        assert_eq!(medians, [100.0, 700_000.0]);
        turns.borrow_mut().dedup();
        assert_eq!(*turns.borrow(), [100, 700_000].repeat(1 + Effort::QUICK.passes()));
    }

    #[test]
    fn a_slow_spell_that_spares_one_try_leaves_no_trace() {
        let (effort, mut calls) = (Effort { tries: 2, ..Effort::single_runs(3) }, 0);
        let job: Job = Box::new(move |_| {
            calls += 1;
            Ok(Duration::from_secs(if (2..=4).contains(&calls) { 9 } else { 1 }))
        });
        assert_eq!(times(&mut [job], effort).unwrap(), [Spread::exact(1e9)]);
    }

    #[test]
    fn each_pass_has_its_own_place_on_the_stack() {
        let mut places = std::collections::BTreeSet::new();
        let note = job(|index| places.insert(black_box(&raw const index).addr()));
        times(&mut [note], Effort { tries: 2, ..Effort::single_runs(3) }).unwrap();
        assert_eq!(places.len(), 6);
    }

    #[test]
    fn a_slow_job_gets_fewer_passes() {
        let passes = |milliseconds| {
            let job: Job = Box::new(move |_| Ok(Duration::from_millis(milliseconds)));
            Effort::FULL.shortened_for(&mut [job]).unwrap().passes()
        };
        assert_eq!([0, 1, 60, 190, 5000].map(passes), [60, 60, 30, 10, 3]);
    }

    #[test]
    fn times_have_three_digits_and_a_unit() {
        assert_eq!(
            [0.5, 12.34, 1234.0, 5e8].map(duration),
            ["0.500 ns", "12.3 ns", "1.23 µs", "500 ms"]
        );
    }
}
