//! How comparisons and conclusions ask for their numbers.

use crate::field::{Backend, Choice};
use crate::group::Tally;
use crate::multiply::Method;
use crate::timing::Series;
use crate::workload::{Operation, Step, Tuned, Work};

/// Where the numbers come from: this machine, or a test.
pub(crate) trait Source {
    /// Nanoseconds in each round.
    fn time(&self, subject: &Subject) -> Series;

    /// Operations counted on the counting field.
    fn tally(&self, subject: &Subject) -> Tally;

    /// The ids of the field's algorithms and of the coordinates that it runs, chosen or not.
    fn algorithms(&self, _: &Subject) -> Vec<&'static str> {
        Vec::new()
    }
}

/// What the algorithms may use of the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Words {
    /// As on the papers' Pentiums.
    Narrow,
    Wide,
    /// 64-bit words and carry-less multiply, which no paper had.
    Carryless,
}

impl Words {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Narrow => "32-bit words",
            Self::Wide => "64-bit words",
            Self::Carryless => "carry-less multiply",
        }
    }
}

/// A source of numbers, with the words that experiments take from it.
#[derive(Clone, Copy)]
pub(crate) struct Lab<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) words: Words,
}

/// One thing to measure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    /// The name of a curve or, for field operations, also a field such as "m=191,T=2".
    pub(crate) on: &'static str,
    pub(crate) task: Task,
    pub(crate) field: Choice<'static>,
    pub(crate) coordinates: Option<&'static str>,
    pub(crate) any_a: bool,
    /// Whether it means nothing unless the product runs assembly on this CPU.
    pub(crate) needs_assembly: bool,
}

impl Subject {
    /// Sorts like tasks on one curve together, so that they are timed moments apart.
    pub(crate) fn key(&self) -> String {
        format!("{self:?}")
    }

    pub(crate) fn field_key(&self) -> String {
        format!("{} {:?}", self.on, self.field)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    Field(Operation),
    Curve(Work),
    Tuned(Tuned),
    Baseline(Baseline),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "baselines"), expect(dead_code, reason = "only the baselines read them"))]
pub(crate) enum Baseline {
    Rsa(Step),
    Dsa(Step),
    Ntl(Operation),
}

impl From<Operation> for Task {
    fn from(operation: Operation) -> Self {
        Self::Field(operation)
    }
}

impl From<Work> for Task {
    fn from(work: Work) -> Self {
        Self::Curve(work)
    }
}

impl From<Method<'static>> for Task {
    fn from(method: Method<'static>) -> Self {
        Self::Curve(Work::Multiple(method))
    }
}

impl From<Tuned> for Task {
    fn from(tuned: Tuned) -> Self {
        Self::Tuned(tuned)
    }
}

impl From<Baseline> for Task {
    fn from(baseline: Baseline) -> Self {
        Self::Baseline(baseline)
    }
}

/// A curve with a choice of algorithms. Whatever is not chosen is the papers' usual one.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    source: &'a dyn Source,
    subject: Subject,
}

impl<'a> Lab<'a> {
    /// With the papers' word size.
    pub(crate) fn new(source: &'a dyn Source) -> Self {
        Self { source, words: Words::Narrow }
    }

    pub(crate) fn with(self, words: Words) -> Self {
        Self { words, ..self }
    }

    pub(crate) fn on(self, on: &'static str) -> Setup<'a> {
        let (task, field) = (Operation::Mul.into(), Choice::default());
        let subject =
            Subject { on, task, field, coordinates: None, any_a: false, needs_assembly: false };
        let bits = if self.words == Words::Narrow { 32 } else { 64 };
        Setup { source: self.source, subject }.words(bits)
    }

    /// A polynomial basis. With carry-less multiply, Karatsuba's method on that instruction takes the
    /// place of `multiplier`.
    pub(crate) fn binary(self, on: &'static str, multiplier: &'static str) -> Setup<'a> {
        match self.words {
            Words::Carryless => self.on(on).backend(Backend::Carryless),
            _ => self.on(on).multiplier(multiplier),
        }
    }
}

impl Setup<'_> {
    pub(crate) fn time(self, task: impl Into<Task>) -> Series {
        self.source.time(&Subject { task: task.into(), ..self.subject })
    }

    pub(crate) fn tally(self, task: impl Into<Task>) -> Tally {
        self.source.tally(&Subject { task: task.into(), ..self.subject })
    }

    /// The time of `task` in field multiplications.
    pub(crate) fn in_m(self, task: impl Into<Task>) -> Series {
        self.time(task) / self.time(Operation::Mul)
    }

    /// Secant's own fields have 64-bit words.
    pub(crate) fn backend(self, backend: Backend) -> Self {
        self.words(64).with(|subject| subject.field.backend = backend)
    }

    /// The product's field, where that is in assembly.
    pub(crate) fn assembly(self) -> Self {
        self.backend(Backend::Tuned).with(|subject| subject.needs_assembly = true)
    }

    pub(crate) fn words(self, bits: usize) -> Self {
        self.with(|subject| subject.field.word_bits = (bits != 64).then_some(bits))
    }

    pub(crate) fn adder(self, id: &'static str) -> Self {
        self.with(|subject| subject.field.add = Some(id))
    }

    pub(crate) fn multiplier(self, id: &'static str) -> Self {
        self.with(|subject| subject.field.mul = Some(id))
    }

    pub(crate) fn squarer(self, id: &'static str) -> Self {
        self.with(|subject| subject.field.sqr = Some(id))
    }

    pub(crate) fn reducer(self, id: &'static str) -> Self {
        self.with(|subject| subject.field.reduce = Some(id))
    }

    pub(crate) fn inverter(self, id: &'static str) -> Self {
        self.with(|subject| subject.field.inv = Some(id))
    }

    pub(crate) fn coordinates(self, id: &'static str) -> Self {
        self.with(|subject| subject.coordinates = Some(id))
    }

    /// Doubles as if a were not −3.
    pub(crate) fn any_a(self) -> Self {
        self.with(|subject| subject.any_a = true)
    }

    fn with(mut self, change: impl FnOnce(&mut Subject)) -> Self {
        change(&mut self.subject);
        self
    }
}
