//! From a measured ratio to two answers: whether its direction holds, and how its size compares.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::timing::Spread;

/// Code alignment alone moves a time by this factor, and no number of rounds shows it.
const MARGIN: f64 = 1.03;

/// Two times within this factor are level.
const LEVEL: f64 = 1.15;

/// A figure, or a lead, within this factor of the paper's is similar to it.
const SIMILAR: f64 = 1.5;

/// The most that we take a paper to mean by "a little ahead".
const NARROW: f64 = 1.25;

/// What a paper claims of a ratio.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Claims {
    /// It is above 1: the second of two candidates wins.
    Lead,
    /// The same on some platforms, which one platform cannot refute.
    LeadSomewhere,
    Level,
    Below(f64),
    Above(f64),
    /// Its value, which has no direction.
    Value,
    /// Nothing that this lab can judge.
    Nothing,
}

/// What a paper gives for a ratio.
#[derive(Clone, Copy)]
pub(crate) enum Gives {
    Only(&'static str),
    NarrowLead,
    About(f64),
    Between(f64, f64),
    /// From its counts of operations, not from its times.
    Counted(f64),
}

impl fmt::Display for Gives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Only(words) => f.write_str(words),
            Self::NarrowLead => f.write_str("just above 1"),
            Self::About(value) => write!(f, "{value}"),
            Self::Between(low, high) => write!(f, "{low} to {high}"),
            Self::Counted(value) => write!(f, "{value}, counted"),
        }
    }
}

/// Whether a claim's direction holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Holds,
    TooClose,
    /// The other candidate wins.
    Reversed,
    /// The ratio is outside its bounds.
    Fails,
    /// Of a conclusion: some of its ratios hold, and some go against it.
    Partly,
    NotHere,
    Unjudged,
}

impl Verdict {
    /// A conclusion's, from those of its ratios. It has none if one was not measured.
    pub(crate) fn of_all(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
        let first = |of: &[Self]| of.iter().copied().find(|verdict| parts.contains(verdict));
        Some(match first(&[Self::Fails, Self::Reversed]) {
            Some(_) if parts.contains(&Self::Holds) => Self::Partly,
            Some(against) => against,
            None => first(&[Self::TooClose, Self::Holds, Self::NotHere]).unwrap_or(Self::Unjudged),
        })
    }

    pub(crate) fn describe(verdict: Option<Self>) -> &'static str {
        match verdict {
            Some(Self::Holds) => "holds",
            Some(Self::TooClose) => "too close to call",
            Some(Self::Reversed) => "reversed",
            Some(Self::Fails) => "does not hold",
            Some(Self::Partly) => "holds in part",
            Some(Self::NotHere) => "not on this platform",
            Some(Self::Unjudged) => "not judged",
            None => "not measured",
        }
    }
}

/// How a ratio here compares with the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Similar,
    Larger,
    Smaller,
    /// Of a conclusion: some of its ratios are larger, and some smaller.
    Mixed,
}

impl Size {
    pub(crate) fn of_all(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().reduce(|a, b| match (a, b) {
            (Self::Similar, other) | (other, Self::Similar) => other,
            _ if a == b => a,
            _ => Self::Mixed,
        })
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Similar => "similar size",
            Self::Larger => "larger",
            Self::Smaller => "smaller",
            Self::Mixed => "larger and smaller",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(Self::describe(Some(*self)))
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.describe())
    }
}

/// Where a ratio must lie for its direction to hold, and where for it not to.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Threshold {
    holds_from: Option<f64>,
    holds_to: Option<f64>,
    reversed_below: Option<f64>,
    reversed_above: Option<f64>,
}

impl Claims {
    pub(crate) fn threshold(self) -> Threshold {
        let (from, to) = match self {
            Self::Lead | Self::LeadSomewhere => (Some(1.0), None),
            Self::Level => (Some(1.0 / LEVEL), Some(LEVEL)),
            Self::Below(bound) => (None, Some(bound)),
            Self::Above(bound) => (Some(bound), None),
            Self::Value | Self::Nothing => (None, None),
        };
        Threshold {
            holds_from: from.map(|bound| bound * MARGIN),
            holds_to: to.map(|bound| bound / MARGIN),
            reversed_below: from.map(|bound| bound / MARGIN),
            reversed_above: to.map(|bound| bound * MARGIN),
        }
    }

    /// Both quartiles must agree, or it is too close to call.
    pub(crate) fn direction(self, ratio: Spread) -> Verdict {
        let Threshold { holds_from, holds_to, reversed_below, reversed_above } = self.threshold();
        let holds = holds_from.is_none_or(|bound| ratio.low >= bound)
            && holds_to.is_none_or(|bound| ratio.high <= bound);
        let fails = reversed_below.is_some_and(|bound| ratio.high < bound)
            || reversed_above.is_some_and(|bound| ratio.low > bound);
        match self {
            Self::Value | Self::Nothing => Verdict::Unjudged,
            _ if holds => Verdict::Holds,
            _ if !fails => Verdict::TooClose,
            Self::Lead => Verdict::Reversed,
            Self::LeadSomewhere => Verdict::NotHere,
            _ => Verdict::Fails,
        }
    }

    /// A lead is the ratio less 1, so that 1.5 is not similar to 1.06. One that is reversed has no size.
    pub(crate) fn size(self, paper: Gives, ratio: Spread) -> Option<Size> {
        let (low, high) = match paper {
            Gives::Only(_) => return None,
            Gives::NarrowLead => (1.0, NARROW),
            Gives::About(value) | Gives::Counted(value) => (value, value),
            Gives::Between(low, high) => (low, high),
        };
        let origin = match self {
            Self::Level | Self::Nothing => return None,
            Self::Lead if self.direction(ratio) == Verdict::Reversed => return None,
            Self::Lead | Self::LeadSomewhere => 1.0,
            Self::Below(_) | Self::Above(_) | Self::Value => 0.0,
        };
        Some(match ratio.median - origin {
            ours if ours < (low - origin) / SIMILAR => Size::Smaller,
            ours if ours > (high - origin) * SIMILAR => Size::Larger,
            _ => Size::Similar,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Claims::*;
    use super::Gives::*;
    use super::Size::*;
    use super::Verdict::*;
    use super::*;

    #[test]
    fn a_lead_holds_whatever_its_size() {
        let judge = |paper, low, median, high| {
            let ratio = Spread { low, median, high };
            (Lead.direction(ratio), Lead.size(paper, ratio))
        };
        assert_eq!(judge(About(8.0), 13.5, 13.5, 13.5), (Holds, Some(Larger)));
        assert_eq!(judge(About(2.0), 6.7, 6.7, 6.7), (Holds, Some(Larger)));
        assert_eq!(judge(Between(2.0, 3.0), 1.85, 1.95, 2.05), (Holds, Some(Similar)));
        assert_eq!(judge(About(1.06), 1.5, 1.5, 1.5), (Holds, Some(Larger)));
        assert_eq!(judge(NarrowLead, 1.1, 1.1, 1.1), (Holds, Some(Similar)));
        assert_eq!(judge(NarrowLead, 1.6, 1.6, 1.6), (Holds, Some(Larger)));
        assert_eq!(judge(About(4.0), 1.2, 1.2, 1.2), (Holds, Some(Smaller)));
        assert_eq!(judge(About(4.0), 0.9, 0.9, 0.9), (Reversed, None));
        assert_eq!(judge(Only("above 1"), 1.0, 1.5, 1.6), (TooClose, None));
        assert_eq!(judge(Only("above 1"), 0.5, 0.6, 1.0), (TooClose, None));
    }

    #[test]
    fn only_a_lead_can_be_reversed() {
        let claims = [LeadSomewhere, Level, Above(1.0), Below(0.1), Value, Nothing];
        let verdicts = claims.map(|claim| claim.direction(Spread::exact(0.5)));
        assert_eq!(verdicts, [NotHere, Fails, Fails, Fails, Unjudged, Unjudged]);
        let sizes = [5.0, 80.0, 130.0].map(|ratio| Value.size(About(80.0), Spread::exact(ratio)));
        assert_eq!(sizes, [Smaller, Similar, Larger].map(Some));
    }

    #[test]
    fn a_conclusion_sums_up_its_ratios() {
        let of = |parts: [Verdict; 2]| Verdict::of_all(parts.map(Some)).unwrap();
        let parts = [[Holds, Unjudged], [Holds, TooClose], [Holds, Reversed], [TooClose, Reversed]];
        assert_eq!(parts.map(of), [Holds, TooClose, Partly, Reversed]);
        assert_eq!(Verdict::of_all([Some(Holds), None]), None);
        assert_eq!(Size::of_all([Similar, Larger]), Some(Larger));
        assert_eq!(Size::of_all([Smaller, Similar, Larger]), Some(Mixed));
    }
}
