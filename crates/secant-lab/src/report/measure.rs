//! Takes the measurements that the report asks for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::time::Instant;

use super::setup::{Source, Subject, Task};
use crate::curve::Curve;
use crate::field::{self, Backend, Field, Modulus};
use crate::group::Tally;
use crate::group::{Coordinates, Group};
use crate::timing::{self, Effort, Job, Series};
use crate::{Error, Result, load};

type Subjects = BTreeMap<String, Subject>;

/// A source that only notes what it is asked.
#[derive(Default)]
pub(super) struct Plan {
    timed: RefCell<Subjects>,
    counted: RefCell<Subjects>,
}

impl Source for Plan {
    fn time(&self, subject: &Subject) -> Series {
        self.timed.borrow_mut().insert(subject.key(), *subject);
        Series::default()
    }

    fn tally(&self, subject: &Subject) -> Tally {
        self.counted.borrow_mut().insert(subject.key(), *subject);
        Tally::default()
    }
}

/// A source that has the answers to a [`Plan`].
pub(super) struct Measured {
    times: BTreeMap<String, Series>,
    tallies: BTreeMap<String, Tally>,
    algorithms: BTreeMap<String, Vec<&'static str>>,
    pub(super) warnings: Vec<&'static str>,
}

impl Measured {
    pub(super) fn timings(&self) -> usize {
        self.times.len()
    }
}

impl Source for Measured {
    fn time(&self, subject: &Subject) -> Series {
        self.times.get(&subject.key()).cloned().unwrap_or_default()
    }

    fn tally(&self, subject: &Subject) -> Tally {
        self.tallies[&subject.key()]
    }

    fn algorithms(&self, subject: &Subject) -> Vec<&'static str> {
        self.algorithms.get(&subject.key()).cloned().unwrap_or_default()
    }
}

impl Plan {
    pub(super) fn timed(self) -> Vec<Subject> {
        self.timed.into_inner().into_values().collect()
    }

    pub(super) fn run(self, effort: Effort, progress: &dyn Fn(&str)) -> Result<Measured> {
        let (mut timed, counted) = (self.timed.into_inner(), self.counted.into_inner());
        let mut warnings = Vec::new();
        if cfg!(debug_assertions) {
            warnings.push("This is not a release build, so its times and verdicts mean little.");
        }
        for (is_missing, needs_it, warning) in gaps() {
            if is_missing {
                timed.retain(|_, subject| !needs_it(subject));
                warnings.push(warning);
            }
        }

        progress(&format!("preparing {} timings", timed.len()));
        let stock = Stock::for_all(timed.values().chain(counted.values()))?;
        let groups = each(&timed, |subject| stock.group(subject))?;
        let mut groups = groups.iter();
        let mut jobs =
            each(&timed, |subject| stock.job(subject, groups.next().and_then(Option::as_ref)))?;

        let mut start = None;
        let times = timing::interleave(&mut jobs, effort, |pass| {
            let (elapsed, passes) =
                (start.get_or_insert_with(Instant::now).elapsed(), effort.passes());
            let left = elapsed.checked_div(pass as u32).map(|each| each * (passes - pass) as u32);
            let left = left.map(|left| format!(", {} s left", left.as_secs())).unwrap_or_default();
            progress(&format!("pass {} of {passes}{left}", pass + 1));
        })?;

        let tallies = each(&counted, |subject| stock.tally(subject))?;
        let algorithms = each(&timed, |subject| stock.algorithms(subject))?;
        Ok(Measured {
            algorithms: timed.keys().cloned().zip(algorithms).collect(),
            times: timed.into_keys().zip(times).collect(),
            tallies: counted.into_keys().zip(tallies).collect(),
            warnings,
        })
    }
}

/// Whether this build or CPU lacks something, which subjects need it, and what to tell the reader.
type Gap = (bool, fn(&Subject) -> bool, &'static str);

fn gaps() -> [Gap; 3] {
    let has_carryless =
        field::new(&Modulus::nist_polynomials()[0], &Backend::Carryless.into()).is_ok();
    let has_assembly =
        secant::Curve::named("P-192").is_ok_and(|curve| curve.backend() != "portable");
    [
        (
            !cfg!(feature = "baselines"),
            |subject| matches!(subject.task, Task::Baseline(_)),
            "RSA, DSA and NTL are not measured: build with --features baselines.",
        ),
        (
            !has_carryless,
            |subject| subject.field.backend == Backend::Carryless,
            "Carry-less multiply is not measured: the CPU lacks it, or SECANT_BACKEND rules it out.",
        ),
        (
            !has_assembly,
            |subject| subject.needs_assembly,
            "Assembly is not measured: Secant has none for this CPU, or SECANT_BACKEND rules it out.",
        ),
    ]
}

fn each<T>(subjects: &Subjects, mut make: impl FnMut(&Subject) -> Result<T>) -> Result<Vec<T>> {
    let about = |subject: &Subject, error| {
        Error::Invalid(format!("{:?} on {}: {error}", subject.task, subject.on))
    };
    subjects.values().map(|subject| make(subject).map_err(|error| about(subject, error))).collect()
}

/// What the jobs share. Each curve and field is validated once.
struct Stock {
    curves: BTreeMap<&'static str, Curve>,
    fields: BTreeMap<String, Box<dyn Field>>,
    #[cfg(feature = "baselines")]
    ntl: crate::baselines::Ntl,
}

impl Stock {
    fn for_all<'a>(subjects: impl Iterator<Item = &'a Subject>) -> Result<Self> {
        let (mut curves, mut fields) = (BTreeMap::new(), BTreeMap::new());
        for subject in subjects {
            let modulus = match curves.entry(subject.on) {
                _ if subject.on.contains('=') => load::parse_field(subject.on)?,
                Entry::Vacant(entry) => entry.insert(load::named(subject.on)?).modulus().clone(),
                Entry::Occupied(entry) => entry.get().modulus().clone(),
            };
            if let Entry::Vacant(entry) = fields.entry(subject.field_key()) {
                entry.insert(field::new(&modulus, &subject.field)?);
            }
        }
        Ok(Self {
            curves,
            fields,
            #[cfg(feature = "baselines")]
            ntl: crate::baselines::Ntl::build()?,
        })
    }

    fn field(&self, subject: &Subject) -> &dyn Field {
        &*self.fields[&subject.field_key()]
    }

    fn coordinates(&self, subject: &Subject) -> Result<Coordinates> {
        let usual = Coordinates::default_for(&self.curves[subject.on]);
        let coordinates = subject.coordinates.map_or(Ok(usual), Coordinates::named)?;
        Ok(if subject.any_a { coordinates.any_a() } else { coordinates })
    }

    fn algorithms(&self, subject: &Subject) -> Result<Vec<&'static str>> {
        let field = self.field(subject).algorithms();
        Ok(match subject.task {
            Task::Field(operation) => field.into_iter().filter(|id| operation.runs(id)).collect(),
            Task::Curve(_) => [field, vec![self.coordinates(subject)?.id()]].concat(),
            Task::Tuned(_) | Task::Baseline(_) => Vec::new(),
        })
    }

    fn group(&self, subject: &Subject) -> Result<Option<Group<'_>>> {
        let Task::Curve(_) = subject.task else { return Ok(None) };
        Group::new(&self.curves[subject.on], self.field(subject), self.coordinates(subject)?)
            .map(Some)
    }

    fn job<'a>(&'a self, subject: &Subject, group: Option<&'a Group<'a>>) -> Result<Job<'a>> {
        match (subject.task, group) {
            (Task::Field(operation), _) => operation.job(self.field(subject)),
            (Task::Curve(work), Some(group)) => work.job(group),
            (Task::Tuned(tuned), _) => tuned.job(&self.curves[subject.on]),
            #[cfg(feature = "baselines")]
            (Task::Baseline(baseline), _) => match baseline {
                super::setup::Baseline::Rsa(step) => crate::baselines::rsa(step),
                super::setup::Baseline::Dsa(step) => crate::baselines::dsa(step),
                super::setup::Baseline::Ntl(operation) => {
                    self.ntl.job(self.field(subject).modulus(), operation)
                }
            },
            _ => Err(Error::Invalid("it cannot be timed".into())),
        }
    }

    fn tally(&self, subject: &Subject) -> Result<Tally> {
        let Task::Curve(work) = subject.task else {
            return Err(Error::Invalid("it cannot be counted".into()));
        };
        work.tally(&self.curves[subject.on], self.field(subject), self.coordinates(subject)?)
    }
}
