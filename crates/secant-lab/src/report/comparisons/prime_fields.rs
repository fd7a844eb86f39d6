//! Comparisons within GF(p).

use super::{Column, Lab, Table};
use crate::field::Backend::{Tuned as Product, TunedPortable};
use crate::report::papers::{PRIMES, bhlm, dmpw, naf, skm};
use crate::report::table::Grid;
use crate::timing::Series;
use crate::workload::Operation::{self, *};
use crate::workload::Tuned;

#[rustfmt::skip]
pub(super) fn operations(lab: Lab) -> Vec<Table> {
    let with_words = |bits: usize| {
        let f = |c| lab.on(c).words(bits);
        let karatsuba = |c| match PRIMES[..3].contains(&c) {
            true => f(c).multiplier("fp-mul-karatsuba").time(Mul),
            false => Series::default(),
        };
        Grid::new("BHLM01 Table 4", format!("The NIST primes with {bits}-bit words"), PRIMES)
            .times([("addition", Add), ("subtraction", Sub), ("Solinas reduction", Reduce)], |c, op| f(c).time(op))
            .time("Barrett reduction", |c| f(c).reducer("reduce-barrett").time(Reduce))
            .time("M, product scanning (Algorithm 3)", |c| f(c).time(Mul))
            .time("M, operand scanning", |c| f(c).multiplier("fp-mul-schoolbook").time(Mul))
            .time("M, Karatsuba", karatsuba)
            .time("S, Algorithm 4", |c| f(c).time(Sqr))
            .time("S, Algorithm 5", |c| f(c).squarer("fp-sqr-guajardo-paar").time(Sqr))
            .time("I, binary GCD", |c| f(c).time(Inv))
            .time("I, Euclid", |c| f(c).inverter("fp-inv-euclid").time(Inv))
            .time("I, Kaliski", |c| f(c).inverter("fp-inv-montgomery").time(Inv))
            .times_of_product([("M", Mul), ("S", Sqr), ("I", Inv)], |c, op| lab.on(c).backend(Product).time(op))
            .ratio("S / M", |c| f(c).in_m(Sqr)).paper("0.85")
            .ratio("I / M", |c| f(c).in_m(Inv)).paper("74 to 89")
            .note("M and S include the Solinas reduction. The paper has 32-bit words.")
    };
    let fields = [
        Column("BHLM01", lab.on("P-256")),
        Column("DMPW98", dmpw::prime(lab)),
        Column("SKM15", skm::p256(lab)),
        Column("Secant", lab.on("P-256").backend(Product)),
    ];
    let by_paper = Grid::new("SKM15 Table I; DMPW98 Table 1", "Each paper's own field algorithms", fields)
        .times([("addition", Add), ("shift, as a + a", Twice), ("M", Mul), ("S", Sqr), ("I", Inv)], |f, op| f.1.time(op))
        .ratio("addition / M", |f| f.1.in_m(Add)).paper("SKM15 0.514")
        .ratio("S / M", |f| f.1.in_m(Sqr)).paper("BHLM01 0.85; SKM15 1")
        .ratio("I / M", |f| f.1.in_m(Inv)).paper("80; 23; 8.22")
        .note("DMPW98 is P-192 with Barrett's reduction, and the others are P-256. SKM15 calls GMP; \
               Barrett's reduction and Euclid's inversion stand in for it.");
    vec![with_words(32), with_words(64), by_paper]
}

#[rustfmt::skip]
pub(super) fn reductions(lab: Lab) -> Vec<Table> {
    let (barrett, montgomery) = (Some("reduce-barrett"), Some("reduce-montgomery"));
    let kinds = |what| [("Solinas", None), ("Barrett", barrett), ("Montgomery", montgomery)]
        .map(|(name, id)| (format!("{what}, {name}"), id));
    let f = |c, id: Option<_>| id.map_or(lab.on(c), |id| lab.on(c).reducer(id));
    vec![
        Grid::new("BHLM01 Tables 4 and 11; DMPW98 §3.1", "Alone and within kP", PRIMES)
            .times(kinds("reduction"), |c, id| f(c, id).time(Reduce))
            .times(kinds("kP"), |c, id| f(c, id).time(naf()))
            .product("kP", |c| lab.on(c).time(Tuned::Multiple))
            .ratio("Barrett / Solinas, reduction", |c| f(c, barrett).time(Reduce) / f(c, None).time(Reduce)).paper("3.0 to 10.8")
            .ratio("Barrett / Solinas, kP", |c| f(c, barrett).time(naf()) / f(c, None).time(naf())).paper("1.8 on P-192")
            .ratio("Barrett / Montgomery, kP", |c| f(c, barrett).time(naf()) / f(c, montgomery).time(naf())).paper("about 1")
            .note("kP is by the NAF, in Jacobian coordinates."),
    ]
}

#[rustfmt::skip]
pub(super) fn assembly(lab: Lab) -> Vec<Table> {
    let (portable, assembly) = (|c| lab.on(c).backend(TunedPortable), |c| lab.on(c).assembly());
    vec![
        Grid::new("BHLM01 Tables 4, 8 and 11", "One method on three fields", PRIMES)
            .time("M, the paper's algorithms", |c| lab.on(c).time(Mul))
            .product("M, portable", |c| portable(c).time(Mul))
            .product("M, assembly", |c| assembly(c).time(Mul))
            .time("kP, the paper's algorithms", |c| lab.on(c).time(naf()))
            .time("kP on Secant's portable field", |c| portable(c).time(naf()))
            .time("kP on Secant's assembly field", |c| assembly(c).time(naf()))
            .product("kP", |c| lab.on(c).time(Tuned::Multiple))
            .ratio("portable / assembly, M", |c| portable(c).time(Mul) / assembly(c).time(Mul))
            .ratio("portable / assembly, kP", |c| portable(c).time(naf()) / assembly(c).time(naf())).paper("2 on P-192")
            .note("kP is by the NAF. Secant's portable field is Montgomery's for any prime, and its assembly also uses the shape of p."),
    ]
}

#[rustfmt::skip]
pub(super) fn profile(lab: Lab) -> Vec<Table> {
    let names = ["product", "square", "reduction", "subtraction", "addition", "inversion"];
    let columns = names.into_iter().zip(bhlm::PROFILED).map(|(name, op)| Column::<Operation>(name, op));
    vec![
        Grid::new("BHLM01 Table 12", "A NAF multiplication on P-192", columns)
            .share("share of the time", |op| bhlm::share(lab, &[op.1])).paper("38.3, 28.2, 14.8, 7.4, 5.8, 0.9")
            .count("calls", |op| bhlm::calls(lab, op.1)).paper("1213, 934, 2147, 1385, 1137, 1")
            .time("one call", |op| lab.on("P-192").time(op.1))
            .time("the whole kP", |_| bhlm::kp(lab, "P-192", bhlm::NAF))
            .product("kP", |_| lab.on("P-192").time(Tuned::Multiple))
            .note("A share is the counted calls at the time that each takes alone, so the shares need not add up to 100%."),
    ]
}
