//! DMPW98's counts. Its unit is one addition or doubling.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Bench, gain, long_scalars};
use crate::Result;
use crate::figure::Figure;
use crate::figure::Tolerance::{Absolute, Between, Exact, Percent, Shown};
use crate::multiply::{JointMethod, Method};
use crate::recode::signed::{
    koyama_tsuruoka, miyaji_ono_cohen, naf, naf_3k, radix, radix_naf, slide,
};

/// No step of these inverts. The counts are the same in any coordinates.
const COORDINATES: &str = "point-jacobian-chudnovsky";
const SLIDING: Method = Method::new("mul-sliding-naf");

pub(super) fn figures() -> Result<Vec<Figure>> {
    // The variable-base methods do not reduce k, so a small curve serves for any length.
    let small = Bench::new("secp112r1")?;
    Ok([zero_runs(), tables(&small)?, sliding(&small)?, models(), fixed_base()?, joint(&small)?]
        .concat())
}

fn operations(bench: &Bench, method: Method, ks: &[BigUint]) -> Result<f64> {
    Ok(bench.mul(COORDINATES, method, ks)?.0.operations())
}

/// The operations at the best of these widths.
fn best(bench: &Bench, id: &str, widths: RangeInclusive<usize>, ks: &[BigUint]) -> Result<f64> {
    widths.into_iter().try_fold(f64::INFINITY, |least, w| {
        Ok(operations(bench, Method::new(id).window(w), ks)?.min(least))
    })
}

/// The length at which a wider window starts to win. Its `excess` cost is linear in the length, so
/// that is measured on either side of `near`.
fn crossover(near: usize, excess: impl Fn(usize) -> Result<f64>) -> Result<f64> {
    let (short, long) = (2 * near / 3, 4 * near / 3);
    let (above, below) = (excess(short)?, excess(long)?);
    Ok(short as f64 + (long - short) as f64 * above / (above - below))
}

/// The mean number of zeros between two windows of w places, over N long scalars.
fn zero_run<const N: usize>(recode: fn(&BigUint) -> Vec<i32>, w: usize) -> f64 {
    const BITS: usize = 50_000;
    let ks = long_scalars(BITS, 20 * N);
    let windows = ks.as_chunks::<N>().0.iter().map(|ks| {
        let rows = slide(ks.each_ref().map(recode), w, false);
        (0..rows[0].len()).filter(|&i| rows.iter().any(|row| row[i] != 0)).count()
    });
    (BITS * ks.len() / N) as f64 / windows.sum::<usize>() as f64 - w as f64
}

fn zero_runs() -> Vec<Figure> {
    let run = |source, name: &str, paper: f64, ours| {
        Figure::counted(
            source,
            format!("Zeros between windows: {name}"),
            paper,
            ours,
            Absolute(0.03),
        )
    };
    let (single, joint, why) =
        ("DMPW98 §5.1", "DMPW98 §5.4", "the paper gives the limit for large w");
    let nafs = (3..).zip([1.49, 1.24, 1.37, 1.29, 1.35, 1.33]).map(|(w, corrected)| {
        run(single, &format!("NAF, w = {w}"), 4.0 / 3.0, zero_run::<1>(naf_3k, w))
            .corrected(corrected, why)
    });
    let others = [
        run(single, "bits, w = 4", 1.0, zero_run::<1>(|k| radix(k, 1), 4)),
        Figure {
            tolerance: Shown,
            ..run(single, "Koyama-Tsuruoka, w = 4", 1.5, zero_run::<1>(koyama_tsuruoka, 4))
        },
        run(single, "Miyaji-Ono-Cohen, w = 4", 2.0, zero_run::<1>(|k| miyaji_ono_cohen(k, 4), 4)),
        run(joint, "two NAFs, w = 2", 0.6, zero_run::<2>(naf_3k, 2)).corrected(0.46, why),
        run(joint, "two NAFs, w = 10", 0.6, zero_run::<2>(naf_3k, 10)),
    ];
    nafs.chain(others).collect()
}

fn tables(bench: &Bench) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for (w, (c, h)) in
        (3..).zip([(3.0, 5.0), (5.0, 10.0), (11.0, 21.0), (21.0, 42.0), (43.0, 85.0)])
    {
        let ks = || (0..1u32 << (w + 2)).map(BigUint::from);
        let windows = ks().flat_map(|k| slide([naf(&k)], w, false)).flatten();
        let sizes = BTreeSet::from_iter(windows.filter(|&window| window != 0).map(i32::abs));
        let largest =
            ks().flat_map(|k| radix_naf(&k, w)).fold(0, |most, digit| digit.abs().max(most));
        figures.extend([
            Figure::counted(
                "DMPW98 §5.2",
                format!("Odd windows C({w})"),
                c,
                sizes.len() as f64,
                Exact,
            ),
            Figure::counted(
                "DMPW98 §5.3",
                format!("Largest block h, w = {w}"),
                h,
                largest.into(),
                Exact,
            ),
        ]);
    }
    let (_, stored) = bench.mul(COORDINATES, Method::new("mul-sliding-moc").window(5), &[])?;
    let name = "Points stored beside P, Miyaji-Ono-Cohen, w = 5";
    figures.push(Figure::counted("DMPW98 §5.2", name, 15.0, stored.points as f64 - 1.0, Exact));
    // With k = 0, only the table costs anything.
    for (name, full_width, paper) in [("full-width", true, 7.0), ("odd", false, 5.0)] {
        let ours = operations(bench, Method { full_width, ..SLIDING.window(4) }, &[BigUint::ZERO])?;
        let name = format!("Operations for the {name} table, w = 4");
        figures.push(Figure::counted("DMPW98 §5.2", name, paper, ours, Exact));
    }
    Ok(figures)
}

const SWITCHES: [(usize, usize); 3] = [(5, 170), (6, 420), (7, 1290)];

fn sliding(bench: &Bench) -> Result<Vec<Figure>> {
    let ks = long_scalars(191, 300);
    let plain = operations(bench, Method::new("mul-binary-ltr"), &ks)?;
    let ours = gain(plain, operations(bench, Method::new("mul-naf"), &ks)?);
    let name = "Gain of the NAF over bits, 191 bits, %";
    let mut figures = vec![Figure::counted("DMPW98 §5.1", name, 11.0, ours, Absolute(1.0))];

    for (bits, w, paper) in [(191, 5, 227.8), (256, 5, 303.0), (521, 6, 607.6), (2000, 7, 2276.6)] {
        let ours = operations(bench, SLIDING.window(w), &long_scalars(bits, 20_000 / bits))?;
        let name = format!("Operations at {bits} bits, w = {w}");
        figures.push(Figure::counted("DMPW98 (1)", name, paper, ours, Percent(1.0)));
    }
    // Short scalars need the most runs: there the costs of two widths part most slowly.
    for ((w, paper), runs) in SWITCHES.into_iter().zip([500, 50, 20]) {
        let ours = crossover(paper, |bits| {
            let ks = long_scalars(bits, runs);
            Ok(operations(bench, SLIDING.window(w), &ks)?
                - operations(bench, SLIDING.window(w - 1), &ks)?)
        })?;
        let name = format!("Bits from which w = {w} is best, in runs");
        figures.push(Figure::counted("DMPW98 §5.2", name, paper as f64, ours, Percent(15.0)));
    }
    for (bits, widths, runs, paper) in [(200, 4..=5, 200, 2.6), (2000, 6..=7, 10, 1.3)] {
        let ks = long_scalars(bits, runs);
        let plain = best(bench, "mul-sliding-binary", widths.clone(), &ks)?;
        let ours = gain(plain, best(bench, SLIDING.id, widths, &ks)?);
        let name = format!("Gain of a window on the NAF over one on bits, {bits} bits, %");
        figures.push(Figure::counted("DMPW98 §5.2", name, paper, ours, Absolute(0.6)));
    }
    Ok(figures)
}

/// The paper's formulas for the operations of a sliding window, with λ = ⌊log₂ k⌋.
fn models() -> Vec<Figure> {
    fn window(table: f64, zeros: f64, lambda: f64, w: f64) -> f64 {
        table + lambda + 2.0 - w + (lambda + 1.0 - w / 2.0) / (w + zeros)
    }
    type Formula = fn(f64, f64) -> f64;
    let naf: Formula = |lambda, w| window((w.exp2() / 3.0).round(), 4.0 / 3.0, lambda, w);
    let kt: Formula =
        |lambda, w| lambda + 1.75 - w + (lambda + 1.25) / (w + 1.5) + (w - 1.0).exp2();
    // Formula (1) with a run of two zeros and every odd multiple below 2^w.
    let moc: Formula = |lambda, w| window((w - 1.0).exp2(), 2.0, lambda, w);
    let cost = |formula: Formula, bits: usize, w: usize| formula((bits - 1) as f64, w as f64);
    let least =
        |formula, bits| (2..=9).map(|w| cost(formula, bits, w)).fold(f64::INFINITY, f64::min);

    let source = "DMPW98 §5.2";
    let switches = SWITCHES.map(|(w, paper)| {
        let ours =
            (1..).take_while(|&bits| cost(naf, bits, w) >= cost(naf, bits, w - 1)).count() + 1;
        let name = format!("Bits from which w = {w} is best, by (1)");
        Figure::counted(source, name, paper as f64, ours as f64, Percent(1.0))
    });
    let lengths = 100..=2000;
    let kt_wins = lengths.clone().filter(|&bits| least(kt, bits) <= least(naf, bits)).count();
    let leads = Vec::from_iter(lengths.map(|bits| gain(least(naf, bits), least(moc, bits))));
    let widest = leads.iter().fold(0.0, |most: f64, lead| most.max(lead.abs()));
    let changes = leads.windows(2).filter(|pair| (pair[0] > 0.0) != (pair[1] > 0.0)).count();
    let range = "from 100 to 2000 bits";
    let others = [
        (
            format!("Lengths {range} at which (2) is no worse than (1)"),
            Some(0.0),
            kt_wins as f64,
            Exact,
        ),
        (
            format!("Widest gap between Miyaji-Ono-Cohen and the NAF {range}, %"),
            None,
            widest,
            Between(0.0, 1.0),
        ),
        (
            format!("Changes of lead between those two {range}"),
            None,
            changes as f64,
            Between(2.0, leads.len() as f64),
        ),
    ];
    let others = others
        .map(|(name, paper, ours, within)| Figure::counted(source, name, paper, ours, within));
    switches.into_iter().chain(others).map(Figure::model).collect()
}

fn fixed_base() -> Result<Vec<Figure>> {
    let (bench, ks) = (Bench::new("P-192")?, long_scalars(191, 100));
    let [plain, naf, signed] =
        ["mul-fixed-window", "mul-fixed-window-naf", "mul-fixed-window-signed"]
            .map(|id| best(&bench, id, 3..=5, &ks));
    let (source, naf) = ("DMPW98 §5.3", naf?);
    Ok(vec![
        Figure::counted(
            source,
            "Gain of the NAF, fixed base, 191 bits, %",
            10.0,
            gain(plain?, naf),
            Absolute(2.0),
        ),
        Figure::counted(
            source,
            "Further gain with h = 2^(w−1), %",
            5.0,
            gain(naf, signed?),
            Between(1.0, 6.0),
        ),
    ])
}

fn joint(bench: &Bench) -> Result<Vec<Figure>> {
    let both = |window, ks: &[BigUint]| {
        let [table, run] = bench.mul2(COORDINATES, JointMethod::Sliding { window }, ks)?;
        Ok(table.operations() + run.operations())
    };
    let ks = long_scalars(191, 60);
    let extra = -gain(best(bench, SLIDING.id, 4..=5, &ks)?, both(2, &ks)?);
    let range = crossover(300, |bits| {
        let ks = long_scalars(bits, 60);
        Ok(both(3, &ks)? - both(2, &ks)?)
    })?;
    let source = "DMPW98 §5.4";
    Ok(vec![
        Figure::counted(
            source,
            "kP + lQ over kP, 191 bits, % (paper: 20 to 25)",
            None,
            extra,
            Between(15.0, 30.0),
        ),
        Figure::counted(
            source,
            "Bits up to which w = 2 is best for kP + lQ",
            500.0,
            range,
            Percent(15.0),
        )
        .corrected(290.0, "the paper does not specify its table; ours is reduced by sign"),
    ])
}
