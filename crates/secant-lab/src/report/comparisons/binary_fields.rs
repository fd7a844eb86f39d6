//! Comparisons within GF(2^m).

use super::{Column, Lab, Numbered, Table, numbered};
use crate::field::Backend::Tuned as Product;
use crate::field::karatsuba_products;
use crate::report::papers::wss::{self, comb, karatsuba, method};
use crate::report::papers::{
    BASES, COMB, DENSE, HIGH_TRINOMIAL, KARATSUBA, KOBLITZ, LOW_TRINOMIAL, Name, RANDOM, dmpw,
    sliding,
};
use crate::report::setup::Baseline::Ntl;
use crate::report::setup::Task;
use crate::report::setup::Words::{Carryless, Narrow, Wide};
use crate::report::table::Grid;
use crate::timing::Series;
use crate::workload::Operation::{self, *};
use crate::workload::Tuned;

const M_S_I: [(&str, Operation); 3] = [("M", Mul), ("S", Sqr), ("I", Inv)];

#[rustfmt::skip]
pub(super) fn trinomials(lab: Lab) -> Vec<Table> {
    let columns = [Column("x^191 + x^9 + 1", LOW_TRINOMIAL), Column("x^191 + x^71 + 1", HIGH_TRINOMIAL)];
    let f = |c| dmpw::binary(lab, c);
    vec![
        Grid::new("DMPW98 §4.3, Tables 1 and 2", "One curve modulo two trinomials", columns)
            .times(M_S_I, |c, op| f(c.1).time(op))
            .time("kP, affine", |c| f(c.1).time(sliding()))
            .product("I", |c| lab.on(c.1).backend(Product).time(Inv))
            .ratio("I, against the second", |c| f(c.1).time(Inv) / f(HIGH_TRINOMIAL).time(Inv)).paper("1.26; 1")
            .ratio("I / M", |c| f(c.1).in_m(Inv)).paper("about 3")
            .note("The paper names neither trinomial. The first is X9.62's, and the second has the lowest middle term that is a word from the end."),
    ]
}

#[rustfmt::skip]
pub(super) fn comb_and_karatsuba(lab: Lab) -> Vec<Table> {
    let (split, carryless) = (|c| karatsuba(lab, c), |c| karatsuba(lab.with(Carryless), c));
    let fields = Grid::new("WSS03 Table 2", "Field operations", RANDOM)
        .time("comb product", |c| comb(lab, c).time(MulWide))
        .time("Karatsuba product", |c| split(c).time(MulWide))
        .time("Karatsuba product, carry-less", |c| carryless(c).time(MulWide))
        .times([("reduction", Reduce), ("S, with its reduction", Sqr), ("division", Div)], |c, op| split(c).time(op))
        .times_of_product(M_S_I, |c, op| lab.on(c).backend(Product).time(op))
        .ratio("comb / Karatsuba", |c| comb(lab, c).time(MulWide) / split(c).time(MulWide))
        .paper("above 1, but below at 409 and 571 bits on the Pentium III")
        .ratio("S / M", |c| split(c).in_m(Sqr)).paper("not negligible")
        .ratio("S / M, carry-less", |c| carryless(c).in_m(Sqr))
        .note("A product is not yet reduced. Secant's M is.");
    let curves = |title, family| Grid::new("WSS03 Table 4", title, family)
        .time("comb", |c| comb(lab, c).time(method(c)))
        .time("Karatsuba", |c| split(c).time(method(c)))
        .time("Karatsuba, carry-less", |c| carryless(c).time(method(c)))
        .product("kP", |c| lab.on(c).time(Tuned::Multiple));
    let ladder = |koblitz| {
        let twin = KOBLITZ.into_iter().zip(RANDOM).find(|pair| pair.0 == koblitz);
        twin.map(|(_, c)| split(c).time(method(c))).unwrap_or_default()
    };
    let composite = [Column("degree 155", "f=0x800000000000000000000004000000000000001"), Column("degree 176", "c2pnb176v1")];
    let others = [("comb", COMB), ("comb on half-words", "f2m-mul-comb-narrow"), ("Karatsuba", KARATSUBA),
        ("the faster, by autotuning", "f2m-autotune"), ("Koç-Acar", "f2m-mul-montgomery")];
    vec![
        fields,
        curves("kP on the random curves", RANDOM).note("By the ladder of López and Dahab."),
        curves("kP on the Koblitz curves", KOBLITZ)
            .ratio("random / Koblitz, Karatsuba", |c| ladder(c) / split(c).time(method(c))).paper("2 to 3")
            .note("By the width-w TNAF, with w = 5 to 283 bits and w = 6 above."),
        Grid::new("WSS03 §2, §3.1 and §4; DMPW98 §4.1", "M by the methods that the papers only discuss", composite)
            .times(others, |m, id| lab.on(m.1).multiplier(id).time(Mul))
            .time("over a subfield", |m| lab.with(Wide).on(m.1).multiplier("f2m-subfield").time(Mul))
            .note("The subfields are GF(2^5) and GF(2^16), and multiply by tables of logarithms whatever the word size."),
    ]
}

#[rustfmt::skip]
pub(super) fn karatsuba_factors(_: Lab) -> Vec<Table> {
    let products = |factors: &'static [usize]| move |s: Numbered| karatsuba_products(s.1, factors) as f64;
    vec![
        Grid::new("WSS03 §3.1", "One-word products for s words", numbered("s", [3, 5, 7, 9, 15, 18, 33]))
            .count("splits in 2", products(&[2])).paper("78 at s = 15, with its 3-word routine")
            .count("splits in 2 or 3", products(&[2, 3])).paper("8% fewer on average; 90 at s = 15, splitting greedily")
            .count("splits in 2, 3, 5, 7 or 11", products(&[2, 3, 5, 7, 11])).paper("no further gain")
            .note("Counted in real products, each with the best splits that its factors allow."),
    ]
}

#[rustfmt::skip]
pub(super) fn window_reduction(lab: Lab) -> Vec<Table> {
    let columns = [Column("87 terms", DENSE), Column("NIST pentanomial", "B-163")];
    let reducers = [("byte window", "reduce-window"), ("byte window, partial", "reduce-partial"),
        ("term by term", "reduce-any-poly"), ("long division", "reduce-poly-division")];
    let product = || comb(lab, "B-163").time(MulWide);
    vec![
        Grid::new("WSS03 §3.1", "Degree 163", columns)
            .times(reducers, |f, id| lab.on(f.1).reducer(id).time(Reduce))
            .time("comb product, not reduced", |_| product())
            .product("M", |f| lab.on(f.1).backend(Product).time(Mul))
            .ratio("byte window / comb product", |f| lab.on(f.1).reducer("reduce-window").time(Reduce) / product())
            .paper("about 1/3, estimated")
            .note("The window's table holds reduced entries, because the paper's fails on nearly every dense polynomial."),
    ]
}

#[rustfmt::skip]
pub(super) fn word_sizes(lab: Lab) -> Vec<Table> {
    let (narrow, wide) = (lab.with(Narrow), lab.with(Wide));
    let table = |source, title, family, task: fn(Name) -> Task| Grid::new(source, title, family)
        .time("comb", |c| comb(wide, c).time(task(c)))
        .time("Karatsuba", |c| karatsuba(wide, c).time(task(c)))
        .ratio("comb, 32 / 64 bits", |c| comb(narrow, c).time(task(c)) / comb(wide, c).time(task(c))).paper("about 1")
        .ratio("Karatsuba, 32 / 64 bits", |c| karatsuba(narrow, c).time(task(c)) / karatsuba(wide, c).time(task(c)));
    let curves = |title, family| table("WSS03 Table 4", title, family, |c| method(c).into()).paper("nearly 2")
        .note("The comparison of the comb with Karatsuba has the times with 32-bit words.");
    vec![
        table("WSS03 Table 2", "Products with 64-bit words", RANDOM, |_| MulWide.into()).paper("1.82")
            .times([("reduction", Reduce), ("S, with its reduction", Sqr)], |c, op| karatsuba(wide, c).time(op))
            .ratio("comb / Karatsuba", |c| comb(wide, c).time(MulWide) / karatsuba(wide, c).time(MulWide)).paper("about 1.8")
            .note("The CPU is the same: only the width of a word changes."),
        curves("kP on the random curves with 64-bit words", RANDOM),
        curves("kP on the Koblitz curves with 64-bit words", KOBLITZ),
    ]
}

#[rustfmt::skip]
pub(super) fn ntl(lab: Lab) -> Vec<Table> {
    let lab = lab.with(Wide);
    let ours = |c| Series::least([comb(lab, c).time(Mul), karatsuba(lab, c).time(Mul)]);
    vec![
        Grid::new("WSS03 Table 3", "Field operations with 64-bit words", RANDOM)
            .time("M, the faster of comb and Karatsuba", ours)
            .time("M, carry-less", |c| karatsuba(lab.with(Carryless), c).time(Mul))
            .times([("S", Sqr), ("I", Inv)], |c, op| karatsuba(lab, c).time(op))
            .times([("NTL: M", Mul), ("NTL: S", Sqr), ("NTL: I", Inv)], |c, op| lab.on(c).time(Ntl(op)))
            .times_of_product(M_S_I, |c, op| lab.on(c).backend(Product).time(op))
            .ratio("NTL / the paper's M", |c| lab.on(c).time(Ntl(Mul)) / ours(c)).paper("2, with NTL 5.3")
            .note("NTL is this machine's, and uses carry-less multiply only if it was built to."),
    ]
}

#[rustfmt::skip]
pub(super) fn generic_and_fixed(lab: Lab) -> Vec<Table> {
    let columns = [Column("comb", Narrow), Column("carry-less", Carryless)];
    let [generic, fixed] = [0, 1].map(|i| move |words| wss::generic_and_fixed(lab.with(words))[i]);
    let additions = [("looped", "f2m-add"), ("unrolled", "f2m-add-unrolled")];
    let add = |c, id| lab.on(c).adder(id).time(Add);
    vec![
        Grid::new("WSS03 §4", "GF(2^163)", columns)
            .time("M, run-time field", |c| generic(c.1).time(Mul))
            .time("M, fixed field", |c| fixed(c.1).time(Mul))
            .time("kP, run-time field", |c| generic(c.1).time(method("B-163")))
            .time("kP, fixed field", |c| fixed(c.1).time(method("B-163")))
            .ratio("run-time / fixed, M", |c| generic(c.1).time(Mul) / fixed(c.1).time(Mul)).paper("above 1")
            .note("The fixed field has a reduction for its one polynomial, and a comb unrolled for six words."),
        Grid::new("WSS03 Algorithm 1", "Addition", RANDOM)
            .times(additions, add)
            .ratio("looped / unrolled", |c| add(c, additions[0].1) / add(c, additions[1].1)).paper("above 1 on some platforms")
            .note("The compiler may unroll or vectorise the loop."),
    ]
}

#[rustfmt::skip]
pub(super) fn bases(lab: Lab) -> Vec<Table> {
    let columns = [Column("degree 191", BASES[0]), Column("degree 233", BASES[1])];
    let named = |basis| M_S_I.map(|(name, op)| (format!("{name}, {basis}"), op));
    let polynomial = |(curve, _), words| dmpw::binary(lab.with(words), curve);
    vec![
        Grid::new("DMPW98 §4.1", "A trinomial basis and a type II optimal normal basis", columns)
            .times(named("polynomial"), |m, op| polynomial(m.1, Narrow).time(op))
            .time("M, polynomial, carry-less", |m| polynomial(m.1, Carryless).time(Mul))
            .times(named("normal"), |m, op| lab.on(m.1.1).time(op))
            .product("M", |m| lab.on(m.1.0).backend(Product).time(Mul))
            .ratio("normal / polynomial, M", |m| lab.on(m.1.1).time(Mul) / polynomial(m.1, Narrow).time(Mul)).paper("above 1")
            .note("Secant computes in a polynomial basis even when a curve is given in a normal one."),
    ]
}
