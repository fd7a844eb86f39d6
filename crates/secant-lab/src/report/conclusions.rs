//! The papers' 29 conclusions, each as ratios of times.

mod bhlm;
mod dmpw;
mod settings;
mod skm_and_lin;
mod wss;

use serde::Serialize;

use super::papers::PAPERS;
use super::setup::{Lab, Source, Words};
use super::verdict::{Claims, Gives, Size, Threshold, Verdict};
use crate::timing::{Series, Spread};
pub(crate) use settings::Settings;

#[derive(Serialize)]
pub(crate) struct Conclusion {
    pub(crate) number: usize,
    pub(crate) paper: &'static str,
    pub(crate) claim: &'static str,
    pub(crate) settings: Settings,
    /// The one that is nearest to the paper's.
    #[serde(flatten)]
    pub(crate) trial: Trial,
    with_64_bit_words: Option<Trial>,
    with_carryless: Option<Trial>,
}

#[derive(Serialize)]
pub(crate) struct Trial {
    pub(crate) words: &'static str,
    /// On the direction.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) size: Option<Size>,
    pub(crate) parts: Vec<Part>,
}

#[derive(Serialize)]
pub(crate) struct Part {
    pub(crate) ratio: &'static str,
    /// What the paper has for it.
    pub(crate) paper: String,
    pub(crate) measured: Option<Spread>,
    threshold: Threshold,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) size: Option<Size>,
}

impl Conclusion {
    pub(crate) fn trials(&self) -> impl Iterator<Item = &Trial> {
        [&self.trial].into_iter().chain(&self.with_64_bit_words).chain(&self.with_carryless)
    }
}

pub(super) fn all(source: &dyn Source) -> Vec<Conclusion> {
    let claims = [bhlm::CLAIMS, dmpw::CLAIMS, wss::CLAIMS, skm_and_lin::SKM, skm_and_lin::LIN];
    let claims = PAPERS.iter().zip(claims);
    let claims = claims.flat_map(|(paper, claims)| claims.iter().map(|claim| (paper.key, claim)));
    let conclusion = |((paper, claim), number): ((_, &Claim), _)| {
        let trial = |words| claim.trial(Lab { source, words });
        let further = |words| claim.words[1..].contains(&words).then(|| trial(words));
        Conclusion {
            number,
            paper,
            claim: claim.text,
            settings: Settings::of(claim, source),
            trial: trial(claim.words[0]),
            with_64_bit_words: further(Words::Wide),
            with_carryless: further(Words::Carryless),
        }
    };
    claims.zip(1..).map(conclusion).collect()
}

/// A conclusion, and the experiment behind it.
struct Claim {
    text: &'static str,
    /// The paper's.
    settings: &'static str,
    /// Where ours differ, beyond the CPU and the language.
    departure: Option<&'static str>,
    /// One trial for each, with the nearest to the paper's first.
    words: &'static [Words],
    /// The same ratios, whatever the words.
    parts: fn(Lab) -> Vec<Part>,
}

const BOTH_SIZES: &[Words] = &[Words::Narrow, Words::Wide];
const AND_CARRYLESS: &[Words] = &[Words::Narrow, Words::Wide, Words::Carryless];

impl Claim {
    fn trial(&self, lab: Lab) -> Trial {
        let parts = (self.parts)(lab);
        let verdict = Verdict::of_all(parts.iter().map(|part| part.verdict));
        let size = verdict.and(Size::of_all(parts.iter().filter_map(|part| part.size)));
        Trial { words: lab.words.name(), verdict, size, parts }
    }
}

fn part(ratio: &'static str, claims: Claims, paper: Gives, series: Series) -> Part {
    let measured = series.spread();
    Part {
        ratio,
        paper: paper.to_string(),
        measured,
        threshold: claims.threshold(),
        verdict: measured.map(|spread| claims.direction(spread)),
        size: measured.and_then(|spread| claims.size(paper, spread)),
    }
}

const ABOVE_1: Gives = Gives::Only("above 1");

/// The share of a multiplication below which a squaring is "negligible".
const NEGLIGIBLE: f64 = 0.1;
