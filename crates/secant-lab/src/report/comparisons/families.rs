//! Comparisons across curve families and signature schemes.

use std::f64::consts::LN_2;

use super::{Column, Lab, Table};
use crate::field::Backend::Tuned as Product;
use crate::report::papers::*;
use crate::report::setup::Baseline::{Dsa, Rsa};
use crate::report::setup::Setup;
use crate::report::setup::Words::Carryless;
use crate::report::table::Grid;
use crate::timing::Series;
use crate::workload::Operation::{Add, Inv, Mul, Sqr};
use crate::workload::Step::{Keygen, Sign, Verify};
use crate::workload::Tuned;
use crate::workload::Work::{Addition, Decompression, Doubling};

const SIZES: [Column<usize>; 5] = [
    Column("192, 163", 0),
    Column("224, 233", 1),
    Column("256, 283", 2),
    Column("384, 409", 3),
    Column("521, 571", 4),
];
const FAMILIES: [(&str, [Name; 5]); 3] =
    [("prime", PRIMES), ("random binary", RANDOM), ("Koblitz", KOBLITZ)];

/// The bits of work that the number field sieve takes, with the constants of FIPS 140-2's
/// implementation guidance.
fn sieve_bits(modulus_bits: usize) -> f64 {
    let log = modulus_bits as f64 * LN_2;
    (1.923 * (log * log.ln().powi(2)).cbrt() - 4.69) / LN_2
}

#[rustfmt::skip]
pub(super) fn security_levels(_: Lab) -> Vec<Table> {
    let rho_bits = |name| secant::Curve::named(name).map_or(f64::NAN, |curve| curve.security_bits() as f64);
    let modulus_bits = |bits: f64| (64..).step_by(64).find(|&size| sieve_bits(size).round() >= bits).unwrap_or_default() as f64;
    let levels = [80.0, 112.0, 128.0, 192.0, 256.0];
    let grid = Grid::new("BHLM01 Table 1; SKM15 §I; DMPW98 §6", "Bits, by the size of the prime and binary field", SIZES)
        .count("symmetric key", |size| levels[size.1]);
    vec![
        FAMILIES.into_iter()
            .fold(grid, |grid, (name, curves)| grid.count(format!("work of Pollard's rho, {name}"), |size| rho_bits(curves[size.1])))
            .count("RSA or DSA modulus as strong as that key", |size| modulus_bits(levels[size.1]))
            .note("A model: rho takes the square root of the order, and a modulus falls to the number field sieve. \
                   NIST gives 1024, 2048, 3072, 7680 and 15360."),
    ]
}

#[rustfmt::skip]
pub(super) fn curves(lab: Lab) -> Vec<Table> {
    type Time = fn(Lab, Name, bool) -> Series;
    let families = |source, title, time: Time, tuned: Tuned| {
        let named = |suffix| FAMILIES.map(|(name, curves)| (format!("{name}{suffix}"), curves));
        let best = |curves: [Name; 5], size: Column<usize>| time(lab, curves[size.1], true);
        Grid::new(source, title, SIZES)
            .times(FAMILIES, |size, curves| best(curves, size))
            .times(named(", no spare memory"), |size, curves| time(lab, curves[size.1], false))
            .times(named(", carry-less").into_iter().skip(1), |size, curves| time(lab.with(Carryless), curves[size.1], true))
            .times_of_product(FAMILIES, |size, curves| lab.on(curves[size.1]).time(tuned))
            .ratio("random binary / prime", |size| best(RANDOM, size) / best(PRIMES, size)).paper("above 1")
            .ratio("random binary / Koblitz", |size| best(RANDOM, size) / best(KOBLITZ, size))
    };
    let fields = dmpw_fields(lab);
    let product = |name| lab.on(name).backend(Product);
    vec![
        families("BHLM01 Table 9", "kP for a fixed base, by the size of the prime and binary field", bhlm::fixed, Tuned::FixedMultiple).paper("1.65 on average")
            .note("By a comb, of one table on binary curves, or a window on τ-adic digits. With no spare memory, by the NAF, the ladder or the TNAF."),
        families("BHLM01 Table 10", "kP + lQ", bhlm::joint, Tuned::Ecdsa(Verify)).paper("above 1")
            .ratio("prime, joint with w = 2 / separate", |size| bhlm::shamir(lab, PRIMES[size.1]) / bhlm::joint(lab, PRIMES[size.1], true)).paper("above 1")
            .note("kP as above, and lQ by a width-w NAF or TNAF. Secant's rows time a whole verification."),
        Grid::new("DMPW98 Table 1", "Field and point operations near 191 bits", fields)
            .times([("addition", Add), ("M", Mul), ("S", Sqr), ("I", Inv)], |c, op| c.1.1.time(op))
            .times([("point addition", Addition), ("point doubling", Doubling), ("decompression", Decompression)], |c, work| c.1.1.time(work))
            .times_of_product([("M", Mul), ("I", Inv)], |c, op| product(c.1.0).time(op))
            .ratio("I / M", |c| c.1.1.in_m(Inv)).paper("23 over GF(p); about 3 over GF(2^191)")
            .ratio("point addition / doubling", |c| c.1.1.time(Addition) / c.1.1.time(Doubling)).paper("1.33; 1")
            .note("Jacobian coordinates over GF(p), and affine ones modulo x^191 + x^k + 1."),
    ]
}

/// The columns of DMPW98's tables, and one with carry-less multiply.
fn dmpw_fields(lab: Lab) -> [Column<(Name, Setup)>; 4] {
    let binary = |lab, curve| (curve, dmpw::binary(lab, curve));
    [
        Column("GF(p)", ("P-192", dmpw::prime(lab))),
        Column("k = 9", binary(lab, LOW_TRINOMIAL)),
        Column("k = 71", binary(lab, HIGH_TRINOMIAL)),
        Column("k = 71, carry-less", binary(lab.with(Carryless), HIGH_TRINOMIAL)),
    ]
}

#[rustfmt::skip]
pub(super) fn signatures(lab: Lab) -> Vec<Table> {
    let steps = [("key generation", Keygen), ("signing", Sign), ("verifying", Verify)];
    let (p, p192) = (dmpw::prime(lab), lab.on("P-192"));
    vec![
        Grid::new("DMPW98 Table 2", "ECDSA near 191 bits", dmpw_fields(lab))
            .times(steps, |c, step| c.1.1.time(dmpw::ecdsa(step)))
            .time("kP", |c| c.1.1.time(sliding())).paper("GF(p) is about twice as fast")
            .times_of_product(steps, |c, step| lab.on(c.1.0).time(Tuned::Ecdsa(step)))
            .note("Jacobian coordinates over GF(p), and affine ones modulo x^191 + x^k + 1. Those make little use of carry-less multiply: see conclusion 10."),
        Grid::new("DMPW98 Table 2", "ECDSA on P-192, RSA-1024 with e = 3, and DSA-1024", steps.map(|(name, step)| Column(name, step)))
            .time("ECDSA, the paper's algorithms", |step| p.time(dmpw::ecdsa(step.1)))
            .product("ECDSA", |step| p192.time(Tuned::Ecdsa(step.1)))
            .time("OpenSSL: RSA", |step| p192.time(Rsa(step.1)))
            .time("OpenSSL: DSA", |step| p192.time(Dsa(step.1)))
            .ratio("RSA / Secant's ECDSA", |step| p192.time(Rsa(step.1)) / p192.time(Tuned::Ecdsa(step.1))).paper("7 to sign; 1/40 to verify")
            .ratio("DSA / Secant's ECDSA", |step| p192.time(Dsa(step.1)) / p192.time(Tuned::Ecdsa(step.1))).paper("about 1")
            .note("OpenSSL is tuned, so the ratios take Secant's tuned ECDSA."),
    ]
}
