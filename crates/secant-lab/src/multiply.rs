//! kP by a method chosen at run time, with its precomputation apart from its evaluation.

mod figures;
mod fixed;
mod joint;
mod koblitz;
pub(crate) mod rows;
#[cfg(test)]
mod tests;
mod variable;

use num_bigint::BigUint;

pub(crate) use figures::figures;
pub(crate) use joint::{Joint, JointMethod};

use crate::choose::choose;
use crate::group::{Group, Point, System};
use crate::recode::Recoding::{self, *};
use crate::recode::{MAX_WINDOW, Recoder, width};
use crate::{Error, Result};

/// A multiplier by its id in the inventory, with its settings. `None` takes the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Method<'a> {
    /// The multiplier.
    pub(crate) id: &'a str,
    /// The recoding of k.
    pub(crate) recoding: Option<&'a str>,
    /// The width w.
    pub(crate) window: Option<usize>,
    /// For `mul-sliding-naf`: every window is w digits wide, and the table holds their values.
    pub(crate) full_width: bool,
}

impl<'a> Method<'a> {
    /// The multiplier with this id, as its paper sets it.
    pub(crate) const fn new(id: &'a str) -> Self {
        Self { id, recoding: None, window: None, full_width: false }
    }

    /// The same with the width w.
    pub(crate) const fn window(self, w: usize) -> Self {
        Self { window: Some(w), ..self }
    }

    /// The ids of the multipliers.
    pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
        MULTIPLIERS.iter().map(|multiplier| multiplier.id)
    }

    /// Whether the table is meant to be built once for many scalars, and left out of the cost.
    pub(crate) fn is_fixed_base(&self) -> bool {
        self.multiplier().is_ok_and(|multiplier| multiplier.is_fixed_base)
    }

    /// Whether it has a width.
    pub(crate) fn takes_window(&self) -> bool {
        self.multiplier().is_ok_and(|multiplier| multiplier.window.is_some())
    }

    /// The width that it runs with, if it has one.
    pub(crate) fn width(&self) -> Option<usize> {
        self.window.or(self.multiplier().ok()?.window)
    }

    /// Does the work that depends on p alone, or says why the method does not apply.
    pub(crate) fn prepare<'g>(&self, group: &'g Group<'g>, p: &Point<'g>) -> Result<Table<'g>> {
        let settings = self.settings(group)?;
        Ok((self.multiplier()?.prepare)(group, settings, &group.normalize(p)))
    }

    fn multiplier(&self) -> Result<&'static Multiplier> {
        choose("multiplier", self.id, MULTIPLIERS, |multiplier| multiplier.id)
    }

    fn settings<'g>(&self, group: &Group<'g>) -> Result<Settings<'g>> {
        let multiplier = self.multiplier()?;
        let refuse = |reason: &str| Err(Error::does_not_apply(self.id, reason));
        let recoding = self.recoding.map_or(Ok(multiplier.recodings[0]), Recoding::named)?;
        if !multiplier.recodings.contains(&recoding) {
            let ids = Vec::from_iter(multiplier.recodings.iter().map(|recoding| recoding.id()));
            return refuse(&format!("it takes {}, not {}", ids.join(" or "), recoding.id()));
        }
        if self.full_width && self.id != "mul-sliding-naf" {
            return refuse("only mul-sliding-naf has a full-width table");
        }
        let w = match (self.window, multiplier.window) {
            (Some(_), None) => return refuse("it has no window"),
            (given, usual) => width(self.id, given.or(usual).unwrap_or(1), 1..=MAX_WINDOW)?,
        };
        let recoder_width = if multiplier.reads_single_digits { 1 } else { w };
        let recoder_width = recoding.takes_window().then_some(recoder_width);
        let recoder = Recoder::new(recoding, recoder_width, group.curve().ring()).map_err(
            |error| match error {
                Error::DoesNotApply { reason, .. } => Error::does_not_apply(self.id, reason),
                other => other,
            },
        )?;

        let coordinates = group.coordinates();
        let (id, sum) = (coordinates.id(), coordinates.accumulator);
        match multiplier.needs {
            Needs::GeneralAddition if !coordinates.adds(sum, sum) => refuse(&format!(
                "it adds two running sums, and {id} adds only affine points to one"
            )),
            Needs::Affine if sum != System::Affine => refuse("it needs affine coordinates"),
            Needs::Binary if !group.curve().modulus().is_binary() => {
                refuse("it needs a binary curve")
            }
            _ => Ok(Settings { recoder, w, full_width: self.full_width }),
        }
    }
}

/// What a table keeps, P included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Storage {
    /// Points.
    pub(crate) points: usize,
    /// Their field elements.
    pub(crate) elements: usize,
    /// Those elements, packed in bytes.
    pub(crate) bytes: usize,
}

impl Storage {
    fn of<'a, 'g: 'a>(group: &Group, points: impl IntoIterator<Item = &'a Point<'g>>) -> Self {
        let element_bytes = group.curve().modulus().bits().div_ceil(8);
        points.into_iter().fold(Self::default(), |total, p| {
            let elements = p.system().elements();
            total + Self { points: 1, elements, bytes: elements * element_bytes }
        })
    }
}

impl std::ops::Add for Storage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            points: self.points + other.points,
            elements: self.elements + other.elements,
            bytes: self.bytes + other.bytes,
        }
    }
}

/// A point prepared for one method.
pub(crate) struct Table<'g> {
    group: &'g Group<'g>,
    points: Vec<Point<'g>>,
    evaluate: Box<Evaluate<'g>>,
}

/// kP from the stored points, in whatever system it ends in.
type Evaluate<'g> = dyn Fn(&[Point<'g>], &BigUint) -> Point<'g> + 'g;

impl<'g> Table<'g> {
    fn new(
        group: &'g Group<'g>,
        points: Vec<Point<'g>>,
        evaluate: impl Fn(&[Point<'g>], &BigUint) -> Point<'g> + 'g,
    ) -> Self {
        Self { group, points, evaluate: Box::new(evaluate) }
    }

    /// kP in affine coordinates, for any k.
    pub(crate) fn mul(&self, k: &BigUint) -> Point<'g> {
        self.group.normalize(&self.evaluate(k))
    }

    /// What it keeps.
    pub(crate) fn storage(&self) -> Storage {
        Storage::of(self.group, &self.points)
    }

    /// The group that it computes in.
    pub(crate) fn group(&self) -> &'g Group<'g> {
        self.group
    }

    fn evaluate(&self, k: &BigUint) -> Point<'g> {
        (self.evaluate)(&self.points, k)
    }
}

/// A [`Method`] that has been checked against a group.
#[derive(Clone, Copy)]
struct Settings<'g> {
    recoder: Recoder<'g>,
    w: usize,
    full_width: bool,
}

/// Takes an affine point.
type Prepare = for<'g> fn(&'g Group<'g>, Settings<'g>, &Point<'g>) -> Table<'g>;

struct Multiplier {
    id: &'static str,
    prepare: Prepare,
    /// The first is the paper's.
    recodings: &'static [Recoding],
    /// The paper's width, if it has one.
    window: Option<usize>,
    /// Whether the window is the multiplier's own, rather than the recoding's.
    reads_single_digits: bool,
    is_fixed_base: bool,
    needs: Needs,
}

enum Needs {
    Nothing,
    GeneralAddition,
    Affine,
    Binary,
}

impl Multiplier {
    const fn new(id: &'static str, prepare: Prepare, recodings: &'static [Recoding]) -> Self {
        let needs = Needs::Nothing;
        Self {
            id,
            prepare,
            recodings,
            window: None,
            reads_single_digits: true,
            is_fixed_base: false,
            needs,
        }
    }

    /// It groups single digits into windows.
    const fn own_window(self, w: usize) -> Self {
        Self { window: Some(w), ..self }
    }

    /// Its width is that of its recoding.
    const fn digit_width(self, w: usize) -> Self {
        Self { window: Some(w), reads_single_digits: false, ..self }
    }

    const fn fixed_base(self) -> Self {
        Self { is_fixed_base: true, ..self }
    }

    const fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    const fn buckets(id: &'static str, recodings: &'static [Recoding], w: usize) -> Self {
        Self::new(id, fixed::window, recodings)
            .digit_width(w)
            .fixed_base()
            .needs(Needs::GeneralAddition)
    }
}

const BITS: &[Recoding] = &[Radix];
const NAFS: &[Recoding] = &[Naf, Naf3k, MorainOlivos];
const SIGNED_BITS: &[Recoding] = &[Naf, Naf3k, MorainOlivos, KoyamaTsuruoka];
const ANY_BITS: &[Recoding] = &[Radix, Naf, Naf3k, MorainOlivos, KoyamaTsuruoka];

const MULTIPLIERS: &[Multiplier] = &[
    Multiplier::new("mul-binary-ltr", variable::left_to_right, ANY_BITS),
    Multiplier::new("mul-binary-rtl", variable::right_to_left, ANY_BITS)
        .needs(Needs::GeneralAddition),
    Multiplier::new("mul-naf", variable::left_to_right, SIGNED_BITS),
    Multiplier::new("mul-wnaf", variable::left_to_right, &[Wnaf]).digit_width(4),
    Multiplier::new("mul-sliding-binary", variable::sliding, BITS).own_window(4),
    Multiplier::new("mul-sliding-naf", variable::sliding, NAFS).own_window(4),
    Multiplier::new("mul-sliding-kt", variable::sliding, &[KoyamaTsuruoka]).own_window(4),
    Multiplier::new("mul-sliding-moc", variable::left_to_right, &[MiyajiOnoCohen]).digit_width(4),
    Multiplier::new("mul-multi-double", variable::multi_double, &[Wnaf])
        .digit_width(4)
        .needs(Needs::Affine),
    Multiplier::new("mul-ladder", variable::ladder, BITS).needs(Needs::GeneralAddition),
    Multiplier::new("mul-ladder-ld", variable::x_only_ladder, BITS).needs(Needs::Binary),
    Multiplier::new("mul-tnaf", koblitz::frobenius_and_add, &[Tnaf]),
    Multiplier::new("mul-wtnaf", koblitz::frobenius_and_add, &[Wtnaf]).digit_width(5),
    Multiplier::new("mul-fixed-doubles", fixed::doubles, ANY_BITS).fixed_base(),
    Multiplier::buckets("mul-fixed-window", &[Radix, RadixNaf, RadixSigned], 5),
    Multiplier::buckets("mul-fixed-window-naf", &[RadixNaf], 4),
    Multiplier::buckets("mul-fixed-window-signed", &[RadixSigned], 5),
    Multiplier::new("mul-fixed-comb-2", fixed::comb_of_two_tables, BITS).own_window(4).fixed_base(),
    Multiplier::new("mul-fixed-comb-1", fixed::comb_of_one_table, BITS).own_window(4).fixed_base(),
    Multiplier::new("mul-fixed-window-tnaf", koblitz::fixed_window, &[Wtnaf])
        .digit_width(6)
        .fixed_base(),
];
