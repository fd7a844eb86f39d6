use super::setup::Subject;
use super::verdict::Size::{self, *};
use super::verdict::Verdict::*;
use super::*;
use crate::group::Tally;
use crate::timing::Series;

/// A time is the product of the factors whose words all occur in the subject's key.
type World = &'static [(&'static str, f64)];

/// For each conclusion, a machine on which all its directions hold and one on which none does.
#[rustfmt::skip]
const WORLDS: [[World; 2]; 29] = [
    [&[("barrett", 3.0)], &[("barrett", 0.5)]],
    [&[("karatsuba", 2.0), ("guajardo", 2.0), ("(Sqr)", 0.85)], &[("karatsuba", 0.5), ("guajardo", 0.5), ("(Sqr)", 2.0)]],
    [&[("(Inv)", 80.0), ("affine-prime", 8.0)], &[("(Inv)", 5.0), ("affine-prime", 0.8)]],
    [&[("jacobian-affine", 1.1)], &[("chudnovsky", 1.2)]],
    [&[("fixed-window", 1.2)], &[("fixed-window", 0.8)]],
    [&[("TunedPortable", 2.0)], &[("TunedPortable", 0.8)]],
    [&[("B-", 3.0), ("K-", 1.2)], &[("B-", 0.3), ("K-", 0.6)]],
    [&[("Shamir", 1.3)], &[("Shamir", 0.7)]],
    [&[], &[]],
    [&[("c2tnb191", 2.0)], &[("c2tnb191", 0.5)]],
    [&[("affine-prime", 2.0), ("jacobian-binary", 1.5)], &[("affine-prime", 0.5), ("jacobian-binary", 0.5)]],
    [&[], &[("barrett", 1.5)]],
    [&[("k71", 0.8)], &[("k71", 1.2)]],
    [&[("T=2", 5.0), ("(Sqr)", 0.05)], &[("T=2", 0.5)]],
    [&[("P-192 Addition", 1.33)], &[("Addition", 0.7)]],
    [&[("Rsa(Sign)", 7.0), ("Rsa(Verify)", 0.025)], &[("Rsa(Sign)", 0.5), ("Rsa(Verify)", 2.0)]],
    [&[("Decompression", 0.1), ("multi-double", 1.2)], &[("multi-double", 0.8)]],
    [&[("comb", 1.3)], &[("comb", 0.8)]],
    [&[("(32)", 1.8), ("(32) comb", 0.6)], &[("(32)", 0.8), ("(32) comb", 2.5)]],
    [&[("reduce-window", 0.33)], &[]],
    [&[("fixed-poly", 0.7)], &[("fixed-poly", 1.5), ("(Sqr)", 0.05)]],
    [&[("Ntl", 2.0)], &[("Ntl", 0.5)]],
    [&[("ladder-ld", 2.5)], &[("ladder-ld", 0.5)]],
    [&[("unrolled", 0.8)], &[("unrolled", 1.3)]],
    [&[], &[]],
    [&[("jacobian-add", 1.05), ("jacobian-affine", 0.94)], &[("jacobian-add", 0.5), ("jacobian-affine", 2.0)]],
    [&[("binary-ltr", 1.45), ("(5)", 1.06)], &[("binary-ltr", 0.8), ("(5)", 0.9)]],
    [&[("mul-ladder", 1.51)], &[("mul-ladder", 0.8)]],
    [&[("affine-binary", 2.0), ("projective-binary", 1.3)], &[("affine-binary", 0.5), ("projective-binary", 0.8)]],
];

/// One world for each round.
struct MadeUp(Vec<World>);

impl Source for MadeUp {
    fn time(&self, subject: &Subject) -> Series {
        let key = subject.key();
        let applies = |words: &str| words.split(' ').all(|word| key.contains(word));
        let time = |world: &World| {
            world.iter().filter(|(words, _)| applies(words)).map(|(_, factor)| factor).product()
        };
        self.0.iter().map(time).collect()
    }

    /// Counts go with the time.
    fn tally(&self, subject: &Subject) -> Tally {
        let inv = self.time(subject).spread().map_or(1.0, |time| time.median);
        Tally { mul: 10.0 * inv, sqr: 10.0 * inv, add: 10.0, sub: 10.0, inv, ..Tally::default() }
    }

    fn algorithms(&self, subject: &Subject) -> Vec<&'static str> {
        subject.field.reduce.into_iter().chain(subject.coordinates).collect()
    }
}

fn conclusion(number: usize, rounds: Vec<World>) -> Conclusion {
    conclusions::all(&MadeUp(rounds)).swap_remove(number - 1)
}

fn answers(number: usize, world: World) -> Vec<(Verdict, Option<Size>)> {
    let conclusion = conclusion(number, vec![world]);
    conclusion.trials().map(|trial| (trial.verdict.unwrap(), trial.size)).collect()
}

#[test]
fn made_up_timings_flip_every_direction() {
    assert_eq!(conclusions::all(&MadeUp(vec![])).len(), WORLDS.len());
    for (number, [holds, fails]) in (1..).zip(WORLDS) {
        let against: &[_] = if number == 24 { &[NotHere] } else { &[Reversed, Fails] };
        let noisy = vec![holds, fails, holds, fails];
        let runs = [(vec![holds], &[Holds][..]), (vec![fails], against), (noisy, &[TooClose])];
        // 26 is judged on counts, which have no noise.
        for (rounds, expected) in runs.into_iter().take(if number == 26 { 2 } else { 3 }) {
            let expected = if [9, 25].contains(&number) { &[Unjudged] } else { expected };
            for trial in conclusion(number, rounds).trials() {
                assert!(
                    expected.contains(&trial.verdict.unwrap()),
                    "{number}: {:?}",
                    trial.verdict
                );
                for part in trial.parts.iter().filter(|part| part.verdict != Some(Unjudged)) {
                    assert!(expected.contains(&part.verdict.unwrap()), "{number}: {}", part.ratio);
                }
            }
        }
    }
    assert_eq!(conclusion(3, vec![]).trial.verdict, None);
}

#[test]
fn the_papers_word_size_comes_first_and_the_others_have_their_own_verdicts() {
    for conclusion in conclusions::all(&MadeUp(vec![])) {
        let number = conclusion.number;
        let words = Vec::from_iter(conclusion.trials().map(|trial| trial.words));
        // 19 compares the two sizes, and the others time code that has only one.
        let is_wide = [6, 16, 19, 22].contains(&number);
        assert_eq!(words[0], if is_wide { "64-bit words" } else { "32-bit words" }, "{number}");
        assert!(words.contains(&"64-bit words"), "{number}");
        let is_binary = [7, 10, 11, 14, 18, 19, 20, 21, 22, 23].contains(&number);
        assert_eq!(words.contains(&"carry-less multiply"), is_binary, "{number}");
    }
    let world = &[("c2tnb191", 2.0), ("c2tnb191 (32)", 3.35), ("Carryless", 0.2)];
    assert_eq!(
        answers(10, world),
        [(Holds, Some(Larger)), (Holds, Some(Similar)), (Reversed, None)]
    );
}

#[test]
fn each_experiment_has_its_papers_settings() {
    let all = conclusions::all(&MadeUp(vec![]));
    let settings = |number: usize| &all[number - 1].settings;
    assert!(settings(27).methods.contains("doubling for any a"));
    assert!(settings(7).methods.contains("mul-fixed-comb-1 (w = 4)"));
    for number in [10, 11, 15, 17] {
        let algorithms = &settings(number).algorithms;
        assert!(algorithms.contains("reduce-barrett") && !algorithms.contains("reduce-montgomery"));
    }
    for number in [10, 11] {
        assert_eq!(Vec::from_iter(&settings(number).methods), ["mul-sliding-naf (w = 5)"]);
    }
    // Squares are judged with their reduction.
    let world =
        &[("karatsuba", 2.0), ("(Sqr)", 0.85), ("guajardo (Sqr)", 1.1), ("guajardo SqrWide", 0.8)];
    assert_eq!(answers(2, world)[0], (Holds, Some(Similar)));
    // The comb may win on large fields with 32-bit words, and only with those.
    let world = &[("comb", 1.8), ("(32) comb 409", 0.3), ("(32) comb 571", 0.3)];
    assert_eq!(answers(18, world)[..2], [(Holds, None), (Holds, Some(Similar))]);
    let world =
        &[("binary-ltr", 1.36), ("jacobian-add", 1.07), ("affine-prime", 9.0), ("(5)", 1.06)];
    assert_eq!(answers(27, world)[0], (Holds, Some(Similar)));
}

#[test]
fn the_findings_follow_the_run() {
    #[rustfmt::skip]
    let cases: [(usize, World, &[&str]); 8] = [
        (1, &[("(Inv)", 80.0), ("affine-prime", 8.0)], &["it costs 80.0,", "is 8.00 times as fast as"]),
        (1, &[("affine-prime", 0.5)], &["is 2.00 times as slow as"]),
        (1, &[], &["is level with"]),
        (2, &[("c2tnb191", 4.0), ("Carryless", 0.125)], &["4.00 times as fast as one", "2.00 times as slow as the"]),
        (3, &[("barrett", 1.8)], &["prime is 1.80 times as fast as"]),
        (3, &[("K-283", 0.25), ("K-283 Carryless", 2.0)], &["4.00 times as fast as one on B", "2.00 times as fast as B"]),
        (4, &[("mul-wnaf", 0.8)], &["point is 1.25 times as fast as"]),
        (4, &[("fixed-comb-2", 0.25)], &["points is 4.00 times as fast as"]),
    ];
    for (index, world, phrases) in cases {
        let answer = &findings::all(Lab::new(&MadeUp(vec![world])), &[])[index].answer;
        assert!(phrases.iter().all(|phrase| answer.contains(phrase)), "{answer}");
    }

    let some = [(1, 0), (3, 0), (5, 1), (9, 0)]
        .map(|(n, world)| conclusion(n, vec![WORLDS[n - 1][world]]));
    let overview = findings::all(Lab::new(&MadeUp(vec![])), &some).swap_remove(0);
    for phrase in ["2 of the 4", "in part: 0.", "to call: 0.", "here: 1.", "judge: 1."] {
        assert!(overview.answer.contains(phrase), "{}", overview.answer);
    }
    assert_eq!(overview.conclusions, [5]);
}

#[test]
fn each_timed_table_of_the_papers_stands_beside_their_numbers_and_the_product() {
    let comparisons = comparisons::all(Lab::new(&MadeUp(vec![])));
    let tables = Vec::from_iter(comparisons.iter().flat_map(|comparison| &comparison.tables));
    let timed: [(_, &[_]); 5] = [
        ("BHLM01", &["4", "8", "9", "10", "11", "12"]),
        ("DMPW98", &["1", "2"]),
        ("WSS03", &["2", "3", "4"]),
        ("SKM15", &["I", "III", "IV"]),
        ("Lin04 Figure", &["1"]),
    ];
    for (paper, number) in timed.iter().flat_map(|(paper, all)| all.iter().map(move |n| (paper, n)))
    {
        let cites = |source: &str| {
            source.starts_with(paper) && source.split([' ', ',']).any(|word| word == *number)
        };
        let is_complete = |table: &&table::Table| {
            let has_product = table.rows.iter().any(|row| row.is_product)
                || table.columns.iter().any(|column| column == "Secant");
            table.source.split("; ").any(cites)
                && has_product
                && table.rows.iter().any(|row| row.paper.is_some())
        };
        assert!(tables.iter().any(is_complete), "{paper} {number}");
    }
}

#[test]
fn the_page_shows_every_verdict_and_table_and_loads_nothing() {
    let report = Report::new(&MadeUp(vec![WORLDS[0][0]]), Effort::QUICK);
    let report = Report { cpu: "<cpu>".into(), figures: field::figures(), ..report };
    let page = report.page();
    let tables = report.comparisons.iter().map(|comparison| comparison.tables.len()).sum::<usize>();
    assert_eq!(page.matches("<svg class='dots'").count(), tables);
    assert_eq!(page.matches("<b>Departure:").count(), WORLDS.len());
    assert!(page.contains("with rustc 1.") && page.contains(&report.date));
    for link in page.split("href='#").skip(1) {
        let id = link.split('\'').next().unwrap();
        assert!(page.contains(&format!("id='{id}'")), "{id}");
    }
    for unwanted in ["<cpu>", "NaN", ".md", "http", "src=", "url(", "<link", "<script"] {
        assert!(!page.contains(unwanted), "the page has {unwanted}");
    }
}
