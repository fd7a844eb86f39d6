//! The few results that a reader should meet first, in sentences that the run fills in.

use serde::Serialize;

use super::comparisons::coordinates::break_even;
use super::conclusions::Conclusion;
use super::papers::*;
use super::setup::{Lab, Words};
use super::verdict::{Claims, Verdict};
use crate::timing::{Series, rounded};
use crate::workload::Operation::Inv;

#[derive(Serialize)]
pub(crate) struct Finding {
    pub(crate) question: &'static str,
    pub(crate) answer: String,
    /// The conclusions that bear on it.
    pub(crate) conclusions: Vec<usize>,
}

/// Why the papers disagree: which coordinates win depends on what an inversion costs.
#[derive(Serialize)]
pub(crate) struct Crossover {
    pub(crate) systems: [Cost; 3],
    /// The I/M above which mixed and Jacobian coordinates beat affine ones.
    pub(crate) break_even: [f64; 2],
    /// Each paper's I/M.
    pub(crate) papers: [(&'static str, f64); 3],
    /// That of BHLM01's algorithms on P-256.
    pub(crate) here: Option<f64>,
}

/// The mean counts of one kP on P-256, by SKM15's binary method.
#[derive(Serialize)]
pub(crate) struct Cost {
    pub(crate) coordinates: &'static str,
    pub(crate) products: f64,
    pub(crate) inversions: f64,
}

pub(super) fn crossover(lab: Lab) -> Crossover {
    let cost = |(coordinates, id)| {
        let tally = skm::p256(lab).coordinates(id).tally(binary());
        Cost { coordinates, products: tally.products(), inversions: tally.inv }
    };
    Crossover {
        systems: [("affine", AFFINE), ("Jacobian", JACOBIAN), ("mixed", MIXED)].map(cost),
        break_even: [MIXED, JACOBIAN].map(|system| break_even(skm::p256(lab), system)),
        papers: [("SKM15", skm::INVERSION), ("DMPW98", 23.0), ("BHLM01", 80.0)],
        here: lab.on("P-256").in_m(Inv).spread().map(|ratio| ratio.median),
    }
}

/// Completes "A is … B", for the time of B over that of A.
fn versus(ratio: Series) -> String {
    match ratio.spread().map(|ratio| (Claims::Lead.direction(ratio), ratio.median)) {
        Some((Verdict::Holds, ratio)) => format!("{} times as fast as", rounded(ratio)),
        Some((Verdict::Reversed, ratio)) => format!("{} times as slow as", rounded(1.0 / ratio)),
        Some(_) => "level with".into(),
        None => "not timed against".into(),
    }
}

#[rustfmt::skip]
pub(super) fn all(lab: Lab, conclusions: &[Conclusion]) -> Vec<Finding> {
    let finding = |question, conclusions: &[usize], answer| Finding { question, answer, conclusions: conclusions.into() };
    let kp = |way| bhlm::kp(lab, "P-256", way);
    let prime = |lab| versus(dmpw::binary_kp(lab) / dmpw::jacobian(lab));
    let binary_kp = |lab, curve| wss::karatsuba(lab, curve).time(wss::method(curve));
    let koblitz = |lab| versus(binary_kp(lab, "B-283") / binary_kp(lab, "K-283"));
    let carryless = lab.with(Words::Carryless);
    let inversion = crossover(lab).here.map_or("an unknown number of".into(), rounded);
    vec![
        overview(conclusions),
        finding("Is it worth avoiding division?", &[3, 11, 25, 26], format!(
            "Jacobian coordinates trade each inversion in the field for several products. The papers disagree on that trade \
             because an inversion cost them 8, 23 and 80 products. Here it costs {inversion}, and on P-256 a multiplication in \
             mixed coordinates, which are Jacobian with affine operands, is {} one in affine coordinates.", versus(kp(bhlm::NAF_AFFINE) / kp(bhlm::NAF)))),
        finding("Prime or binary curves?", &[7, 10], format!(
            "With 32-bit words, as in the papers, a multiplication on a prime curve of 192 bits is {} one on a binary curve of \
             that size. Today's CPUs have 64-bit words, and a carry-less multiply for binary fields. With those it is {} the binary one.",
            prime(lab), prime(carryless))),
        finding("Do special curves pay?", &[1, 23], format!(
            "A multiplication that uses the shape of P-256's prime is {} one that does not. One on the Koblitz curve K-283, which \
             needs no doublings, is {} one on B-283. With carry-less multiply, K-283 is {} B-283.",
            versus(lab.on("P-256").reducer("reduce-barrett").time(naf()) / lab.on("P-256").time(naf())), koblitz(lab), koblitz(carryless))),
        finding("Does a table of points pay?", &[4, 5], format!(
            "On P-256, a method that first builds a small table for its point is {} one that has none. When the point is known \
             beforehand, as in signing, a comb of 30 stored points is {} that plain method.",
            versus(kp(bhlm::NAF) / kp(bhlm::WNAF)), versus(kp(bhlm::NAF) / kp(bhlm::FIXED_COMB)))),
    ]
}

fn overview(all: &[Conclusion]) -> Finding {
    let having = |verdicts: &[Verdict]| {
        let has = |it: &&Conclusion| it.trial.verdict.is_some_and(|it| verdicts.contains(&it));
        Vec::from_iter(all.iter().filter(has).map(|conclusion| conclusion.number))
    };
    let [hold, close, partly, against] = [
        having(&[Verdict::Holds]),
        having(&[Verdict::TooClose]),
        having(&[Verdict::Partly]),
        having(&[Verdict::Reversed, Verdict::Fails]),
    ];
    let counts = [&hold, &partly, &close, &against].map(Vec::len);
    let answer = format!(
        "With settings as near to the papers' as we can get, {} of the {} conclusions point the same way. \
         Holding in part: {}. Too close to call: {}. Not holding here: {}. With no direction that this run can judge: {}.",
        counts[0],
        all.len(),
        counts[1],
        counts[2],
        counts[3],
        all.len() - counts.iter().sum::<usize>(),
    );
    let mut conclusions = [partly, against].concat();
    conclusions.sort_unstable();
    Finding { question: "Do the papers still hold?", answer, conclusions }
}
