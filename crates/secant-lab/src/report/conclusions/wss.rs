//! Conclusions 18 to 24. A ratio that names no degree is the mean over the five NIST fields.

use super::{ABOVE_1, AND_CARRYLESS, BOTH_SIZES, Claim, NEGLIGIBLE, Words, part};
use crate::report::papers::wss::{comb, generic_and_fixed, karatsuba, method};
use crate::report::papers::{DENSE, KOBLITZ, Name, RANDOM, mean};
use crate::report::setup::Baseline::Ntl;
use crate::report::setup::Setup;
use crate::report::verdict::{Claims::*, Gives::*};
use crate::timing::Series;
use crate::workload::Operation::*;

#[rustfmt::skip]
pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        text: "Karatsuba beats the comb, except at 409 and 571 bits on the 32-bit Pentium III. The comb varies more with the platform.",
        settings: "Table 2: products without their reduction. The comb has w = 4.",
        departure: Some("With 32-bit words the paper has both outcomes on the large fields, so neither goes against it. \
                         Its 1.8 is for 64-bit words. One machine cannot show how the comb varies."),
        words: AND_CARRYLESS,
        parts: |lab| {
            let ratio = |fields: &[Name]| mean(fields, |c| comb(lab, c).time(MulWide) / karatsuba(lab, c).time(MulWide));
            let (claims, paper) = if lab.words == Words::Narrow { (Nothing, Only("either side of 1")) } else { (Lead, About(1.8)) };
            vec![
                part("comb / Karatsuba, 163 to 283 bits", Lead, ABOVE_1, ratio(&RANDOM[..3])),
                part("comb / Karatsuba, 409 and 571 bits", claims, paper, ratio(&RANDOM[3..])),
            ]
        },
    },
    Claim {
        text: "64-bit words nearly double Karatsuba's speed, and barely help the comb.",
        settings: "Table 2: one UltraSPARC III with both word sizes.",
        departure: Some("We take barely to mean under 1.35, which is half of Karatsuba's gain on a logarithmic scale."),
        words: &[Words::Wide, Words::Carryless],
        parts: |lab| {
            let gain = |setup: Setup| setup.words(32).time(MulWide) / setup.time(MulWide);
            vec![
                part("Karatsuba with 32-bit / 64-bit words", Lead, About(1.82), mean(&RANDOM, |c| gain(karatsuba(lab, c)))),
                part("comb with 32-bit / 64-bit words", Below(1.35), About(1.0), mean(&RANDOM, |c| gain(comb(lab, c)))),
            ]
        },
    },
    Claim {
        text: "Window reduction costs about a third of a comb product, and under half.",
        settings: "§3.1: an estimate for degree 163, with 32-bit words and windows of a byte.",
        departure: Some("The paper does not time it. Our table holds reduced entries, as the paper's fails on most dense \
                         polynomials. The carry-less column divides by that product."),
        words: AND_CARRYLESS,
        parts: |lab| vec![
            part("window reduction / product", Below(0.5), About(0.33),
                lab.on(DENSE).reducer("reduce-window").time(Reduce) / lab.binary("B-163", "f2m-mul-comb").time(MulWide)),
        ],
    },
    Claim {
        text: "With run-time fields squaring is no longer negligible, and code for a fixed field is still faster.",
        settings: "Table 2 for the square. §4: a comb that is unrolled for six words, and a reduction for one polynomial.",
        departure: Some("We take negligible to mean under a tenth of M. With 64-bit words only the reduction is fixed."),
        words: AND_CARRYLESS,
        parts: |lab| {
            let [generic, fixed] = generic_and_fixed(lab);
            vec![
                part("S / M", Above(NEGLIGIBLE), Only("not negligible"), mean(&RANDOM, |c| karatsuba(lab, c).in_m(Sqr))),
                part("M in a run-time / fixed field, degree 163", Lead, ABOVE_1, generic.time(Mul) / fixed.time(Mul)),
            ]
        },
    },
    Claim {
        text: "Multiplication is about twice as fast as NTL's.",
        settings: "Table 3: NTL 5.3 on the Pentium III, with 32-bit words on both sides.",
        departure: Some("NTL is this machine's, which is far newer and has 64-bit words, so ours have too. \
                         It uses carry-less multiply only if it was built to."),
        words: &[Words::Wide, Words::Carryless],
        parts: |lab| vec![
            part("NTL / the faster of comb and Karatsuba", Lead, About(2.0),
                mean(&RANDOM, |c| lab.on(c).time(Ntl(Mul)) / Series::least([comb(lab, c).time(Mul), karatsuba(lab, c).time(Mul)]))),
        ],
    },
    Claim {
        text: "kP on a Koblitz curve is 2 to 3× faster than the ladder on a random one.",
        settings: "Table 4: the x-only ladder, and the width-w TNAF with w = 5 to 283 bits and 6 above, in López-Dahab coordinates.",
        departure: None,
        words: AND_CARRYLESS,
        parts: |lab| {
            let kp = |family: &[Name]| mean(family, |c| karatsuba(lab, c).time(method(c)));
            vec![part("ladder / width-w TNAF", Lead, Between(2.0, 3.0), kp(&RANDOM) / kp(&KOBLITZ))]
        },
    },
    Claim {
        text: "Unrolling by a jump table helps on some platforms.",
        settings: "Algorithm 1: a switch that falls through up to 40 steps.",
        departure: Some("Today's compiler may unroll or vectorise the plain loop by itself."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("looped / unrolled addition", LeadSomewhere, Only("above 1 on some"),
                mean(&RANDOM, |c| lab.on(c).time(Add) / lab.on(c).adder("f2m-add-unrolled").time(Add))),
        ],
    },
];
