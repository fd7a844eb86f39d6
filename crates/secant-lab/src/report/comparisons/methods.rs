//! Comparisons of multipliers and recodings.

use super::{Column, Lab, Numbered, Table, numbered};
use crate::multiply::Method;
use crate::report::papers::bhlm::{self, Way};
use crate::report::papers::*;
use crate::report::table::Grid;
use crate::workload::Operation::Mul;
use crate::workload::Tuned;

/// The rows of BHLM01's Tables 7 and 8, with their cost on P-192 in the former.
const WAYS: [(&str, Way, u32); 8] = [
    ("binary, affine", (AFFINE, "mul-binary-ltr", None), 23940),
    ("binary, J+A", (MIXED, "mul-binary-ltr", None), 2510),
    ("NAF, affine", bhlm::NAF_AFFINE, 21289),
    ("NAF, J+A", bhlm::NAF, 2172),
    ("wNAF, J+A", bhlm::WNAF_AFFINE_TABLE, 2164),
    ("wNAF, J+C", bhlm::WNAF, 2029),
    ("fixed-base window", bhlm::FIXED_WINDOW, 876),
    ("fixed-base comb", bhlm::FIXED_COMB, 725),
];

#[rustfmt::skip]
pub(super) fn multipliers(lab: Lab) -> Vec<Table> {
    let timed = Grid::new("BHLM01 Table 8", "Timed", PRIMES)
        .times(WAYS.map(|(name, way, _)| (name, way)), |c, way| bhlm::kp(lab, c, way))
        .times_of_product([("kP", Tuned::Multiple), ("fixed base", Tuned::FixedMultiple)], |c, work| lab.on(c).time(work))
        .ratio("NAF, affine / J+A", |c| bhlm::kp(lab, c, bhlm::NAF_AFFINE) / bhlm::kp(lab, c, bhlm::NAF)).paper("8")
        .note("In the last four methods w is 4, 5, 5 and 4, and one more on P-384 and P-521.");

    let counted = |(coordinates, id, window): Way| lab.on("P-192").coordinates(coordinates).tally(Method { window, ..Method::new(id) });
    let grid = Grid::new("BHLM01 Table 7", "Modelled and timed on P-192, in multiplications", [Column("counted", false), Column("timed", true)]);
    let modelled = WAYS.into_iter().fold(grid, |grid, (name, way, paper)| {
        grid.ratio(name, |is_timed| match is_timed.1 {
            true => bhlm::kp(lab, "P-192", way) / lab.on("P-192").time(Mul),
            false => [counted(way).cost()].into_iter().collect(),
        }).paper(paper)
    }).note("Counts are weighted as in the paper: S = 0.85M, I = 80M, and additions are free.");

    let systems = [Column("affine", AFFINE), Column("Jacobian", JACOBIAN), Column("mixed", MIXED)];
    let kp = |system: Column<Name>, method: Method<'static>| skm::p256(lab).coordinates(system.1).time(method);
    let (right_to_left, ladder) = (Method::new("mul-binary-rtl"), Method::new("mul-ladder"));
    let methods = [("binary", binary()), ("binary, right to left", right_to_left), ("ladder", ladder),
        ("wNAF, w = 4", wnaf(4)), ("wNAF, w = 5", wnaf(5))];
    let skm = Grid::new("SKM15 Table IV", "Methods and coordinates on P-256", systems)
        .times(methods, kp)
        .product("kP", |_| lab.on("P-256").time(Tuned::Multiple))
        .ratio("affine / this system, binary", |c| kp(systems[0], binary()) / kp(c, binary())).paper("1; 1 or less; 1.056")
        .ratio("binary / w = 4", |c| kp(c, binary()) / kp(c, wnaf(4))).paper("1.36 if mixed")
        .ratio("binary / mixed w = 4", |c| kp(c, binary()) / kp(systems[2], wnaf(4))).paper("1.44 to 1.46, and 1.36 if mixed")
        .ratio("w = 5 / w = 4", |c| kp(c, wnaf(5)) / kp(c, wnaf(4))).paper("1.059 if mixed")
        .ratio("ladder / binary", |c| kp(c, ladder) / kp(c, binary())).paper("1.51")
        .note("Every pair of method and coordinates. The paper times seven.");
    vec![timed, modelled, skm]
}

#[rustfmt::skip]
pub(super) fn fixed_base(lab: Lab) -> Vec<Table> {
    let p = lab.on("P-192").coordinates(CHUDNOVSKY);
    let (window, comb) = ("mul-fixed-window", "mul-fixed-comb-2");
    let methods = [("window", window), ("window on the NAF", "mul-fixed-window-naf"),
        ("window, signed digits", "mul-fixed-window-signed"), ("comb, one table", "mul-fixed-comb-1"), ("comb, two tables", comb)];
    let tally = |w: Numbered, id| p.tally(Method::new(id).window(w.1));
    vec![
        Grid::new("BHLM01 Table 6; DMPW98 §5.3", "P-192", numbered("w", 2..=8))
            .times(methods, |w, id| p.time(Method::new(id).window(w.1)))
            .count("window: points", |w| tally(w, window).stored_points).paper("95, 63, 47, 38, 31, 27, 23 and P")
            .count("window: cost in M", |w| tally(w, window).cost().round()).paper("860, 745, 737, 876, 1246, 2073, 3767")
            .count("two-table comb: points", |w| tally(w, comb).stored_points).paper("6, 14, 30, 62, 126, 254, 510")
            .count("two-table comb: cost in M", |w| tally(w, comb).cost().round()).paper("1188, 900, 725, 632, 529, 472, 415")
            .note("Tables are built beforehand. A cost takes S = 0.85M and I = 80M."),
    ]
}

#[rustfmt::skip]
pub(super) fn recodings(lab: Lab) -> Vec<Table> {
    let table = |source, curve, coordinates, methods: &[(&str, Name, &str)]| {
        let setup = lab.on(curve).coordinates(coordinates);
        let grid = Grid::new(source, format!("kP on {curve}"), numbered("w", 3..=7))
            .times(methods.iter().map(|&(name, id, _)| (name, id)), |w, id| setup.time(Method::new(id).window(w.1)));
        methods.iter().fold(grid, |grid, &(name, id, paper)| grid.count(format!("{name}: A + D"), |w| {
            setup.tally(Method::new(id).window(w.1)).operations()
        }).paper(paper)).note("Times and counts include building the table.")
    };
    vec![
        table("DMPW98 §5.2; BHLM01 §5.1", "P-192", CHUDNOVSKY, &[
            ("window on bits", "mul-sliding-binary", "2.6% above the NAF"),
            ("window on the NAF", "mul-sliding-naf", "least at w = 5: 228"),
            ("window on Koyama-Tsuruoka", "mul-sliding-kt", "above the NAF"),
            ("window on Miyaji-Ono-Cohen", "mul-sliding-moc", "within 1% of the NAF"),
            ("wNAF", "mul-wnaf", "least at w = 5: 231"),
        ]),
        table("WSS03 §3.2", "K-163", LOPEZ_DAHAB, &[("width-w TNAF", "mul-wtnaf", "least at w = 5")]),
    ]
}
