//! The papers' machine-independent figures for field arithmetic.

use super::modulus::{NIST_EXPONENTS, from_exponents};
use super::normal::{Normal, lambda};
use super::polynomial::Polynomial;
use super::polynomial::karatsuba::{Plan, karatsuba_products};
use super::polynomial::window::Table;
use super::prime::Prime;
use super::{Counting, Field, Modulus, words};
use crate::figure::Figure;
use crate::figure::Tolerance::{Absolute, Exact, Percent, Shown};
use crate::random;

/// The figures of BHLM01, WSS03 and Lin04 that concern fields alone.
pub(crate) fn figures() -> Vec<Figure> {
    [words_per_element(), karatsuba(), one_word_product(), window_reduction(), normal_bases()]
        .concat()
}

fn words_per_element() -> Vec<Figure> {
    let figure = |(p, paper): (Modulus, f64)| {
        let name = format!("32-bit words per element, P-{}", p.bits());
        Figure::counted("BHLM01 §3.1", name, paper, Prime::<u32>::new(&p.size()).t as f64, Exact)
    };
    Modulus::nist_primes().into_iter().zip([6.0, 7.0, 8.0, 12.0, 17.0]).map(figure).collect()
}

fn products(plan: Plan) -> f64 {
    plan.count_products() as f64
}

fn karatsuba() -> Vec<Figure> {
    const SOURCE: &str = "WSS03 §3.1";
    let general = |source, s: usize, paper| {
        let name = format!("One-word products, {s} words");
        Figure::counted(source, name, paper, products(Plan::general(s)), Exact)
    };
    let table_1 = (1..).zip([1, 3, 6, 9, 15, 18, 24, 27]);
    let mut figures =
        Vec::from_iter(table_1.map(|(s, n)| general("WSS03 Table 1", s, Some(n.into()))));
    for (s, expected) in (9..).zip([36, 45, 51, 54, 66, 72, 90, 81, 99, 108]) {
        let why = "the paper gives no count; this follows from Algorithm 3 and Table 1";
        figures.push(general("WSS03 Alg 3", s, None).corrected(expected.into(), why));
    }

    let fifteen = |factors, paper, plan| {
        let name = format!("One-word products, 15 words, factors {factors}");
        Figure::counted(SOURCE, name, paper, products(plan), Exact)
    };
    let total = |count: fn(usize) -> u64| (5..=40).map(count).sum::<u64>() as f64;
    let gain = |factors, paper, before: f64, after: f64| {
        let name = format!("Products saved by {factors}, 5 to 40 words, %");
        Figure::counted(SOURCE, name, paper, 100.0 * (1.0 - after / before), Absolute(1.0))
    };
    figures.extend([
        fifteen("2 and 3", 90.0, Plan::general(15)),
        fifteen("2, above the dedicated routines", 78.0, Plan::two_way_above_dedicated(15)),
        fifteen("2 alone", 78.0, Plan::two_way(15)).corrected(79.0, "78 needs the 3-word routine"),
        gain(
            "the factor 3",
            8.0,
            total(|s| Plan::two_way(s).count_products()),
            total(|s| Plan::general(s).count_products()),
        ),
        gain(
            "the factors 5, 7 and 11",
            0.0,
            total(|s| karatsuba_products(s, &[2, 3])),
            total(|s| karatsuba_products(s, &[2, 3, 5, 7, 11])),
        ),
    ]);
    figures
}

fn one_word_product() -> Vec<Figure> {
    let cost = |bits: f64, w: i32| 3.0 * bits / f64::from(w) + 2f64.powi(w) - 4.0;
    // Of two windows that tie, this takes the smaller.
    let best =
        |bits| (2..=8).fold(1, |best, w| if cost(bits, w) < cost(bits, best) { w } else { best });
    let window = |bits: f64, paper| {
        let name = format!("Best window of the one-word product, W = {bits}");
        Figure::counted("WSS03 §3.1", name, paper, best(bits).into(), Exact).model()
    };
    let growth = cost(64.0, best(64.0)) / cost(32.0, best(32.0));
    let gain = products(Plan::general(6)) / products(Plan::general(3)) / growth;
    let wider =
        |name, paper, ours| Figure::counted("WSS03 §4", name, paper, ours, Percent(3.0)).model();
    vec![
        window(8.0, 2.0),
        window(16.0, 2.0)
            .corrected(3.0, "the paper's own formula gives 20 at w = 3 and 24 at w = 2"),
        window(32.0, 3.0),
        window(64.0, 4.0),
        wider("Extra cost of the one-word product at 64 bits, %", 65.0, 100.0 * (growth - 1.0)),
        wider("Gain of Karatsuba from 64-bit words", 1.82, gain),
    ]
}

fn window_reduction() -> Vec<Figure> {
    fn sizes<const BITS: usize>(f: &Polynomial, paper: f64, unrounded: f64) -> [Figure; 2] {
        let table = Table::<u32, BITS>::above(f);
        // The paper keeps no entry for a window of zero, and its entries are a word longer.
        let kept = table.entries().filter(|entry| !words::is_zero(entry));
        let bytes: usize = kept.map(|entry| size_of_val(entry) + size_of::<u32>()).sum();
        let figure = |layout, bytes: usize, tolerance| {
            let name = format!("Bytes of the reduction table, m = 163, w = {BITS}, {layout}");
            Figure::counted("WSS03 note 4", name, paper, bytes as f64, tolerance)
        };
        [
            figure("in the paper's layout", bytes, Exact).corrected(unrounded, "the paper rounds"),
            figure("with reduced entries", table.bytes(), Shown),
        ]
    }

    let f = Polynomial::new::<u32>(&from_exponents(NIST_EXPONENTS[0]));
    // Word operations. The reduction adds an entry for each byte of s words. The comb makes its
    // table with 11 sums and 3 shifts, adds an entry for each 4 bits, and shifts 2s words 7 times.
    let (s, word_bits) = (f.s as f64, 32.0);
    let reduction = s * word_bits / 8.0 * (s + 1.0);
    let comb_sums = (11.0 + s * word_bits / 4.0) * s;
    let comb_shifts = 3.0 * s + (word_bits / 4.0 - 1.0) * 2.0 * s;
    let share = |counting, paper, comb: f64| {
        let name = format!("Window reduction over a comb product, m = 163, {counting}");
        Figure::counted("WSS03 §3.1", name, paper, reduction / comb, Absolute(0.05)).model()
    };
    [
        sizes::<8>(&f, 28.0 * 1024.0, 28_560.0),
        sizes::<16>(&f, 3.5 * 1024.0 * 1024.0, 3_669_960.0),
        [
            share("XORs only", 0.5, comb_sums),
            share("with shifts", 1.0 / 3.0, comb_sums + comb_shifts),
        ],
    ]
    .concat()
}

fn normal_bases() -> Vec<Figure> {
    let mut rng = random::Rng::with_seed(0);
    let mut figures = Vec::new();
    // The field of Lin04's Table 1, the seven of its Figure 1, and those of the other papers.
    let type_2 = [89, 134, 179, 230, 278, 330, 386, 191, 233].map(|n| (n, 2));
    let optimal = [(4, 1), (178, 1)].into_iter().chain(type_2).map(|(n, t)| (n, t, None));
    let gaussian = [(163, 4, 645), (283, 6, 1677), (409, 4, 1629), (571, 10, 5637)];
    for (n, basis_type, terms) in optimal.chain(gaussian.map(|(n, t, terms)| (n, t, Some(terms)))) {
        let figure = |source, name, paper: usize, ours: usize| {
            Figure::counted(source, format!("{name}, n = {n}"), paper as f64, ours as f64, Exact)
        };
        let ones = lambda(n, basis_type).concat().len();
        let least = figure("Lin04 §3.1", "Terms in λ⁽⁰⁾", 2 * n - 1, ones);
        figures.push(match terms {
            Some(terms) => least.corrected(terms.into(), "this degree has no optimal normal basis"),
            None => least,
        });

        let field = Normal::<u64>::new(n, basis_type);
        let counting = Counting::new(&field);
        field.itoh_tsujii(&counting, &field.element(&random::bits(&mut rng, n)));
        let paper = ((n - 1).ilog2() + (n - 1).count_ones() - 1) as usize;
        figures.push(figure(
            "Lin04 §3.2",
            "Products in an inversion",
            paper,
            counting.counts().mul as usize,
        ));
    }
    figures
}
