//! BHLM01's costs of kP. The curve is P-192 unless a figure names another.

use super::{Bench, Tally, long_scalars};
use crate::Result;
use crate::figure::Figure;
use crate::figure::Tolerance::{self, Absolute, Exact, Percent, Shown};
use crate::multiply::{JointMethod, Method};
use crate::recode::signed::wnaf;
use crate::recode::weight;

const AFFINE: &str = "point-affine-prime";
const J_A: &str = "point-jacobian-affine";
const J_C: &str = "point-jacobian-chudnovsky";

pub(super) fn figures() -> Result<Vec<Figure>> {
    let bench = Bench::new("P-192")?;
    Ok([without_tables(&bench)?, with_tables(&bench)?, table_6(&bench)?, widths()?].concat())
}

fn row(source: &'static str, name: &str, cells: &[(&str, f64, f64, Tolerance)]) -> Vec<Figure> {
    let figure = |&(unit, paper, ours, tolerance): &(&str, f64, f64, Tolerance)| {
        Figure::counted(source, format!("{name}: {unit}"), paper, ours, tolerance)
    };
    cells.iter().map(figure).collect()
}

const TABLE_7: &str = "BHLM01 Table 7";
const NEAR: Tolerance = Percent(2.0);

fn steps(name: &str, [a, d]: [f64; 2], cost: &Tally, within: f64) -> Vec<Figure> {
    let within = Absolute(within);
    row(TABLE_7, name, &[("A", a, cost.additions, within), ("D", d, cost.doublings, within)])
}

fn field_cost(name: &str, [m, i, sum]: [f64; 3], cost: &Tally) -> Vec<Figure> {
    let cells = [
        ("M", m, cost.weighted_products(), NEAR),
        ("I", i, cost.inv, NEAR),
        ("total", sum, cost.cost(), NEAR),
    ];
    row(TABLE_7, name, &cells)
}

fn without_tables(bench: &Bench) -> Result<Vec<Figure>> {
    // The weight of a scalar varies by 7, so its mean needs many runs. Affine ones are slow.
    let ks = bench.scalars(1500);
    let runs = |coordinates| if coordinates == AFFINE { &ks[..300] } else { &ks };
    let run = |coordinates, id| Ok(bench.mul(coordinates, Method::new(id), runs(coordinates))?.0);
    let (binary_affine, binary) = (run(AFFINE, "mul-binary-ltr")?, run(J_A, "mul-binary-ltr")?);
    let (naf_affine, naf) = (run(AFFINE, "mul-naf")?, run(J_A, "mul-naf")?);
    let per_bit = |unit, paper, count: f64| (unit, paper, count / 192.0, NEAR);
    let profile = |unit, paper, corrected, ours| {
        Figure::counted("BHLM01 Table 12", format!("NAF, J + A: {unit}"), paper, ours, Percent(1.0))
            .corrected(corrected, "the paper's counts fit 56 additions, and a NAF needs 63.5")
    };
    let (Tally { mul: m, sqr: s, inv: i, .. }, source) = (binary_affine, "BHLM01 §5.1");
    Ok([
        row(
            source,
            "Binary, affine, per bit",
            &[per_bit("I", 1.5, i), per_bit("M", 3.0, m), per_bit("S", 2.5, s)],
        ),
        row(
            source,
            "Binary, J + A, per bit",
            &[per_bit("M", 8.0, binary.mul), per_bit("S", 5.5, binary.sqr)],
        ),
        steps("Binary", [96.0, 191.0], &binary, 2.0),
        field_cost("Binary, affine", [980.0, 287.0, 23940.0], &binary_affine),
        field_cost("Binary, J + A", [2430.0, 1.0, 2510.0], &binary),
        steps("NAF", [64.0, 191.0], &naf, 2.0),
        field_cost("NAF, affine", [889.0, 255.0, 21289.0], &naf_affine),
        field_cost("NAF, J + A", [2092.0, 1.0, 2172.0], &naf),
        vec![
            profile("M", 1213.0, 1273.0, naf.mul),
            profile("S", 934.0, 954.0, naf.sqr),
            profile("reductions, one for each M and S", 2147.0, 2227.0, naf.products()),
        ],
        row(
            "BHLM01 Table 12",
            "NAF, J + A",
            &[
                ("I", 1.0, naf.inv, Percent(1.0)),
                ("field additions", 1137.0, naf.add, Shown),
                ("field subtractions", 1385.0, naf.sub, Shown),
            ],
        ),
    ]
    .concat())
}

fn with_tables(bench: &Bench) -> Result<Vec<Figure>> {
    let ks = bench.scalars(200);
    let run = |coordinates, id, w| bench.mul(coordinates, Method::new(id).window(w), &ks);
    let (affine, affine_table) = run(J_A, "mul-wnaf", 4)?;
    let (chudnovsky, chudnovsky_table) = run(J_C, "mul-wnaf", 5)?;
    let (window, comb) = (run(J_C, "mul-fixed-window", 5)?.0, run(J_A, "mul-fixed-comb-2", 4)?.0);
    let [_, shamir] = bench.mul2(J_A, JointMethod::Shamir { window: 2 }, &ks)?;
    let (four, five) = ("Width-4 NAF, J + A", "Width-5 NAF, J + C");
    let stored = |paper, points: usize| ("points besides P", paper, points as f64 - 1.0, Exact);
    Ok([
        steps(four, [42.0, 192.0], &affine, 2.0),
        row(
            TABLE_7,
            four,
            &[stored(3.0, affine_table.points), ("M", 1844.0, affine.weighted_products(), NEAR)],
        ),
        vec![
            Figure::counted(TABLE_7, format!("{four}: I"), 4.0, affine.inv, Exact)
                .corrected(5.0, "the table takes four, and the result one more"),
        ],
        steps(five, [39.0, 192.0], &chudnovsky, 2.0),
        row(TABLE_7, five, &[stored(7.0, chudnovsky_table.points)]),
        field_cost(five, [1949.0, 1.0, 2029.0], &chudnovsky),
        row(
            TABLE_7,
            "Fixed window, w = 5",
            &[
                ("J + C", 30.0, window.additions - window.mixed_additions, Absolute(1.0)),
                ("C + A", 37.0, window.mixed_additions, Absolute(1.0)),
                ("total", 876.0, window.cost(), NEAR),
            ],
        ),
        steps("Comb, w = 4", [45.0, 23.0], &comb, 1.5),
        row(TABLE_7, "Comb, w = 4", &[("total", 725.0, comb.cost(), NEAR)]),
        row(
            "BHLM01 §6",
            "Algorithm 20, w = 2",
            &[("A in the loop", 89.06, shamir.additions, Percent(1.0))],
        ),
    ]
    .concat())
}

/// The paper counts P among the comb's points, and not among the window's.
fn table_6(bench: &Bench) -> Result<Vec<Figure>> {
    let window: [[u16; 7]; 2] =
        [[95, 63, 47, 38, 31, 27, 23], [860, 745, 737, 876, 1246, 2073, 3767]];
    let comb = [[6, 14, 30, 62, 126, 254, 510], [1188, 900, 725, 632, 529, 472, 415]];
    let methods = [
        ("Fixed window", "mul-fixed-window", J_C, 1, window),
        ("Comb", "mul-fixed-comb-2", J_A, 0, comb),
    ];
    let (ks, mut figures) = (bench.scalars(100), Vec::new());
    for (name, id, coordinates, uncounted, [points, costs]) in methods {
        for (i, w) in (2..=8).enumerate() {
            let (cost, storage) = bench.mul(coordinates, Method::new(id).window(w), &ks)?;
            let cells = [
                ("points", points[i].into(), (storage.points - uncounted) as f64, Exact),
                ("total", costs[i].into(), cost.cost(), Percent(5.0)),
            ];
            figures.extend(row("BHLM01 Table 6", &format!("{name}, w = {w}"), &cells));
        }
    }
    Ok(figures)
}

fn widths() -> Result<Vec<Figure>> {
    let (ks, mut figures) = (long_scalars(2000, 50), Vec::new());
    for w in 2..=6 {
        let digits = Vec::from_iter(ks.iter().flat_map(|k| wnaf(k, w)));
        let (name, ours) =
            (format!("Density of the width-{w} NAF"), weight(&digits) as f64 / digits.len() as f64);
        figures.push(Figure::counted(
            "BHLM01 §5.1",
            name,
            1.0 / (w + 1) as f64,
            ours,
            Absolute(0.005),
        ));
    }
    for (name, paper) in
        [("P-192", 5.0), ("P-224", 5.0), ("P-256", 5.0), ("P-384", 6.0), ("P-521", 6.0)]
    {
        let bench = Bench::new(name)?;
        let (ks, mut best) = (bench.scalars(30), (f64::INFINITY, 0));
        for w in 4..=7 {
            let cost = bench.mul(J_C, Method::new("mul-wnaf").window(w), &ks)?.0.cost();
            best = if cost < best.0 { (cost, w) } else { best };
        }
        let name = format!("Best width from 4 to 7 for the NAF, J + C, {name}");
        figures.push(Figure::counted("BHLM01 §5.1", name, paper, best.1 as f64, Exact));
    }
    Ok(figures)
}
