//! Comparisons of coordinate systems.

use super::{Column, Lab, Table, numbered};
use crate::field::Backend::Tuned as Product;
use crate::group::Tally;
use crate::multiply::Method;
use crate::report::papers::*;
use crate::report::setup::Setup;
use crate::report::setup::Words::Carryless;
use crate::report::table::Grid;
use crate::timing::Series;
use crate::workload::Operation::{Add, Inv, Mul, Sqr, Sub};
use crate::workload::Tuned;
use crate::workload::Work::{self, *};

const PRIME_SYSTEMS: [Column<Name>; 7] = [
    Column("A+A", AFFINE),
    Column("P+P", "point-projective-prime"),
    Column("J+J", JACOBIAN),
    Column("J+A", MIXED),
    Column("J+C", CHUDNOVSKY),
    Column("C+C", "point-chudnovsky"),
    Column("C+A", "point-chudnovsky-affine"),
];

const BINARY_SYSTEMS: [Column<Name>; 5] = [
    Column("affine", BINARY_AFFINE),
    Column("projective", BINARY_PROJECTIVE),
    Column("Jacobian", BINARY_JACOBIAN),
    Column("López-Dahab", LOPEZ_DAHAB),
    Column("López-Dahab, general", "point-ld-add"),
];

/// Adds the rows that count M, S and I in `work`, each with the paper's numbers.
fn counts(
    grid: Grid<Column<Name>>,
    setup: Setup,
    name: &str,
    work: Work,
    paper: [&str; 3],
) -> Grid<Column<Name>> {
    let tally = |system: Column<Name>| setup.coordinates(system.1).tally(work);
    let grid = grid.count(format!("{name}: M"), |c| tally(c).mul).paper(paper[0]);
    let grid = grid.count(format!("{name}: S"), |c| tally(c).sqr).paper(paper[1]);
    grid.count(format!("{name}: I"), |c| tally(c).inv).paper(paper[2])
}

/// The I/M above which `system` beats affine coordinates in the binary method, taking S = M.
pub(in crate::report) fn break_even(setup: Setup, system: Name) -> f64 {
    let per_bit = |system, count: fn(Tally) -> f64| {
        let tally = |work| count(setup.coordinates(system).tally(work));
        tally(Doubling) + tally(Addition) / 2.0
    };
    let products = |system| per_bit(system, |tally| tally.products());
    (products(system) - products(AFFINE)) / per_bit(AFFINE, |tally| tally.inv)
}

/// The time of `work` if it were only its counted field operations, each at its time alone.
fn predicted(setup: Setup, work: Work) -> Series {
    let Tally { mul, sqr, inv, add, sub, .. } = setup.tally(work);
    let terms = [(Mul, mul), (Sqr, sqr), (Inv, inv), (Add, add), (Sub, sub)];
    Series::sum(terms.map(|(operation, count)| setup.time(operation) * count))
}

#[rustfmt::skip]
pub(super) fn prime(lab: Lab) -> Vec<Table> {
    let (p, skm) = (lab.on("P-256"), skm::p256(lab));
    let both = [("doubling", Doubling), ("addition", Addition)];
    let grid = Grid::new("BHLM01 Table 5; DMPW98 §3.4", "Point operations on P-256", PRIME_SYSTEMS)
        .times(both, |c, work| p.coordinates(c.1).time(work));
    let grid = counts(grid, p, "doubling", Doubling, ["2, 7, 4, 4, 4, 5, 5", "2, 3, 4, 4, 4, 4, 4", "1 if affine"]);
    let grid = counts(grid, p, "addition", Addition, ["2, 12, 12, 8, 11, 11, 8", "1, 2, 4, 3, 3, 3, 3", "1 if affine"]);
    let systems = [PRIME_SYSTEMS[0], PRIME_SYSTEMS[2], PRIME_SYSTEMS[3]];
    vec![
        grid.count("I/M that breaks even with affine", |c| break_even(p, c.1))
            .note("A is affine, P projective, J Jacobian and C Chudnovsky. The first letter is the point that is doubled. \
                   The paper's figures for the first five additions are rebuilt from the formulas."),
        Grid::new("SKM15 Tables II and III", "Predicted and measured, doubling for any a", systems)
            .times(both.map(|(name, work)| (format!("{name}, predicted"), work)), |c, work| predicted(skm.coordinates(c.1), work))
            .times(both.map(|(name, work)| (format!("{name}, measured"), work)), |c, work| skm.coordinates(c.1).time(work))
            .times_of_product(both.map(|(name, work)| (format!("{name} on its field"), work)),
                |c, work| p.backend(Product).any_a().coordinates(c.1).time(work))
            .count("doubling: M + S", |c| skm.coordinates(c.1).tally(Doubling).products()).paper("4, 10, 10")
            .count("addition: M + S", |c| skm.coordinates(c.1).tally(Addition).products()).paper("3, 16, 11")
            .count("I/M that breaks even with affine", |c| break_even(skm, c.1)).paper("0, 8.33, 6.66")
            .note("A prediction is the counted field operations at the time that each takes alone."),
    ]
}

#[rustfmt::skip]
pub(super) fn binary(lab: Lab) -> Vec<Table> {
    let f = lab.on("B-233");
    let grid = Grid::new("Lin04 Table 2; DMPW98 §4.3", "B-233", BINARY_SYSTEMS)
        .times([("doubling", Doubling), ("addition", Addition)], |c, work| f.coordinates(c.1).time(work))
        .time("kP", |c| f.coordinates(c.1).time(naf()))
        .time("kP, carry-less", |c| lab.with(Carryless).binary("B-233", COMB).coordinates(c.1).time(naf()))
        .product("kP", |_| f.time(Tuned::Multiple));
    let grid = counts(grid, f, "doubling", Doubling, ["–, 7, 5, 4, 4", "–, 5, 5, 5, 5", "1 if affine"]);
    let grid = counts(grid, f, "addition", Addition, ["–, 12, 10, 9, 13", "–, 1, 4, 4, 6", "1 if affine"]);
    vec![grid.note("kP is by the NAF. The added point is affine, except in the last column.")]
}

#[rustfmt::skip]
pub(super) fn normal_basis_exchange(lab: Lab) -> Vec<Table> {
    let exchange = |c, system| lin::exchange(lab, c, system);
    let systems = [("affine", BINARY_AFFINE), ("projective", BINARY_PROJECTIVE), ("López-Dahab", LOPEZ_DAHAB)];
    vec![
        Grid::new("Lin04 Figure 1", "A whole exchange", ONB)
            .times(systems, exchange)
            .product("four kP", |c| lab.on(c).time(Tuned::Multiple) * 4.0)
            .ratio("affine / projective", |c| exchange(c, BINARY_AFFINE) / exchange(c, BINARY_PROJECTIVE)).paper("above 1")
            .ratio("projective / López-Dahab", |c| exchange(c, BINARY_PROJECTIVE) / exchange(c, LOPEZ_DAHAB)).paper("above 1")
            .note("Four times one multiplication by the binary method. The paper gives no curves, so these are ours."),
    ]
}

#[rustfmt::skip]
pub(super) fn direct_doubling(lab: Lab) -> Vec<Table> {
    let (p, f) = (dmpw::prime(lab), dmpw::binary(lab, HIGH_TRINOMIAL));
    let fields = [
        Column("GF(p)", (p.coordinates(AFFINE), MIXED)),
        Column("GF(2^191)", (f, LOPEZ_DAHAB)),
        Column("GF(2^191), carry-less", (dmpw::binary(lab.with(Carryless), HIGH_TRINOMIAL), LOPEZ_DAHAB)),
    ];
    let direct = Method::new("mul-multi-double").window(5);
    vec![
        Grid::new("DMPW98 §7", "2^k·P from affine to affine over GF(2^191)", numbered("k", 2..=5))
            .time("k affine doublings", |k| f.time(Doublings(k.1)))
            .time("one direct formula", |k| f.time(DirectDoublings(k.1)))
            .time("k López-Dahab doublings", |k| f.coordinates(LOPEZ_DAHAB).time(Doublings(k.1)))
            .note("The direct formula trades k − 1 inversions for products."),
        Grid::new("DMPW98 §7", "kP by the wNAF with w = 5", fields)
            .time("affine", |c| c.1.0.time(wnaf(5)))
            .time("affine, with direct doublings", |c| c.1.0.time(direct))
            .time("Jacobian or López-Dahab", |c| c.1.0.coordinates(c.1.1).time(wnaf(5)))
            .ratio("direct / plain affine", |c| c.1.0.time(direct) / c.1.0.time(wnaf(5))).paper("above 1 if inversion is fast")
            .ratio("I / M", |c| c.1.0.in_m(Inv)).paper("23; about 3")
            .note("The paper proposes this comparison and does not make it."),
    ]
}

#[rustfmt::skip]
pub(super) fn mixes(lab: Lab) -> Vec<Table> {
    let table = |title, curves: &[Name], systems: &[Column<Name>], note| {
        Grid::new("SKM15 §V", title, curves.iter().copied())
            .times(systems.iter().map(|system| (system.0, system.1)), |c, system| lab.on(c).coordinates(system).time(wnaf(5)))
            .product("kP", |c| lab.on(c).time(Tuned::Multiple))
            .note(note)
    };
    let prime = [&PRIME_SYSTEMS[..], &[Column("modified Jacobian", "point-modified-jacobian")]].concat();
    vec![
        table("kP on prime curves, wNAF with w = 5", &["P-256", "secp256k1", "brainpoolP256r1"], &prime,
            "Their a is −3, 0 and random. The paper proposes this comparison and does not make it."),
        table("kP on binary curves, wNAF with w = 5", &["B-233", "K-233", LOW_TRINOMIAL], &BINARY_SYSTEMS,
            "Their a is 1, 0 and random."),
    ]
}
