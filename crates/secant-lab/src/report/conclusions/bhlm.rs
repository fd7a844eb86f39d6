//! Conclusions 1 to 9. A ratio that names no curve is the mean over the five primes.

use super::{ABOVE_1, AND_CARRYLESS, BOTH_SIZES, Claim, Lab, Series, Words, part};
use crate::field::Backend::TunedPortable;
use crate::report::papers::bhlm::*;
use crate::report::papers::{KOBLITZ, Name, PRIMES, RANDOM, mean, naf};
use crate::report::verdict::{Claims::*, Gives::*};
use crate::workload::Operation::*;

fn ways(lab: Lab, slow: Way, fast: Way) -> Series {
    mean(&PRIMES, |c| kp(lab, c, slow) / kp(lab, c, fast))
}

#[rustfmt::skip]
pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        text: "Solinas reduction beats Barrett's by over 2.5×, and Barrett's makes kP about 1.8× slower.",
        settings: "Table 4 on the five NIST primes. Table 11: kP on P-192 by the NAF, in Jacobian coordinates.",
        departure: None,
        words: BOTH_SIZES,
        parts: |lab| {
            let barrett = |curve| lab.on(curve).reducer("reduce-barrett");
            vec![
                part("Barrett / Solinas reduction", Lead, Between(3.0, 10.8), mean(&PRIMES, |c| barrett(c).time(Reduce) / lab.on(c).time(Reduce))),
                part("kP with Barrett / with Solinas, P-192", Lead, About(1.8), barrett("P-192").time(naf()) / lab.on("P-192").time(naf())),
            ]
        },
    },
    Claim {
        text: "Karatsuba loses to the classical product up to 256 bits, Algorithm 5 loses to Algorithm 4, and S ≈ 0.85M.",
        settings: "Table 4: products and squares with their Solinas reduction. Karatsuba is two levels deep.",
        departure: Some("The paper's field is in assembly. Here both squares are compiled loops, and the compiler handles the carries."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("M by Karatsuba / classical, to 256 bits", Lead, ABOVE_1,
                mean(&PRIMES[..3], |c| lab.on(c).multiplier("fp-mul-karatsuba").time(Mul) / lab.on(c).time(Mul))),
            part("S by Algorithm 5 / Algorithm 4", Lead, ABOVE_1,
                mean(&PRIMES, |c| lab.on(c).squarer("fp-sqr-guajardo-paar").time(Sqr) / lab.on(c).time(Sqr))),
            part("M / S", Lead, About(1.18), mean(&PRIMES, |c| lab.on(c).time(Mul) / lab.on(c).time(Sqr))),
        ],
    },
    Claim {
        text: "I ≈ 80M, so Jacobian coordinates beat affine ones by about 8×.",
        settings: "Table 4: inversion by the binary GCD. Table 8: kP by the NAF, on the five primes.",
        departure: None,
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("I / M", Value, Between(74.0, 89.0), mean(&PRIMES, |c| lab.on(c).in_m(Inv))),
            part("affine / Jacobian kP", Lead, About(8.0), ways(lab, NAF_AFFINE, NAF)),
        ],
    },
    Claim {
        text: "A Chudnovsky wNAF table narrowly beats an affine one, and plain NAF is close behind.",
        settings: "Table 8: w = 4 for the affine table and 5 for the Chudnovsky one, which has 6 on P-384 and P-521.",
        departure: Some("We widen the affine table by one on those two curves as well."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("affine / Chudnovsky table", Lead, Counted(1.07), ways(lab, WNAF_AFFINE_TABLE, WNAF)),
            part("NAF / wNAF", Lead, Counted(1.07), ways(lab, NAF, WNAF)),
        ],
    },
    Claim {
        text: "The comb narrowly beats the fixed window at similar storage.",
        settings: "Table 8: a window with w = 5 and a comb of two tables with w = 4, which has 5 on P-384 and P-521.",
        departure: Some("We widen the window by one on those two curves as well."),
        words: BOTH_SIZES,
        parts: |lab| vec![part("fixed window / comb", Lead, Counted(1.21), ways(lab, FIXED_WINDOW, FIXED_COMB))],
    },
    Claim {
        text: "Assembly about halves the time of kP.",
        settings: "Table 11: kP on P-192 by the NAF, with the same field algorithms in C and in assembly.",
        departure: Some("The lab has no assembly, so it runs that kP on Secant's two fields. They have 64-bit words and \
                         Montgomery's form, and the one in assembly also uses the shape of p."),
        words: &[Words::Wide],
        parts: |lab| vec![
            part("kP on a portable / assembly field, P-192", Lead, About(2.0),
                lab.on("P-192").backend(TunedPortable).time(naf()) / lab.on("P-192").assembly().time(naf())),
        ],
    },
    Claim {
        text: "For a fixed base, prime and Koblitz curves are far ahead of random binary ones. \
               For kP + lQ on the smaller fields prime is a little ahead of Koblitz, and both lead random binary.",
        settings: "Tables 9 and 10, on 15 curves. A fixed base takes a comb of two tables on prime curves and of one on random \
                   binary ones, and a τ-adic window with w = 6 on Koblitz curves. lQ takes a wNAF or a width-w TNAF.",
        departure: Some("The paper only cites its binary arithmetic. Ours is the comb of López and Dahab. The widths \
                         of the comb and the wNAF on binary curves, and of the TNAF for lQ, are our choice."),
        words: AND_CARRYLESS,
        parts: |lab| {
            let kg = |family: &[Name]| mean(family, |c| fixed(lab, c, true));
            let both = |family: &[Name]| mean(&family[..3], |c| joint(lab, c, true));
            vec![
                part("random binary / prime, fixed base", Lead, Only("far above 1"), kg(&RANDOM) / kg(&PRIMES)),
                part("random binary / Koblitz, fixed base", Lead, About(1.65), kg(&RANDOM) / kg(&KOBLITZ)),
                part("Koblitz / prime, kP + lQ", Lead, NarrowLead, both(&KOBLITZ) / both(&PRIMES)),
                part("random binary / Koblitz, kP + lQ", Lead, ABOVE_1, both(&RANDOM) / both(&KOBLITZ)),
            ]
        },
    },
    Claim {
        text: "On prime curves, a comb and a wNAF beat the joint method with w = 2.",
        settings: "Table 10 against Algorithm 20, on the five primes.",
        departure: Some("The joint table is affine or Chudnovsky, whichever is faster."),
        words: BOTH_SIZES,
        parts: |lab| vec![part("joint / separate kP + lQ", Lead, ABOVE_1, mean(&PRIMES, |c| shamir(lab, c) / joint(lab, c, true)))],
    },
    Claim {
        text: "Field operations take 95.4% of kP, most of it in products and squares, and little in the inversion.",
        settings: "Table 12: a profile of kP on P-192 by the NAF, in code for that one field.",
        departure: Some("The lab makes indirect calls and copies elements that are sized for 1024 bits. That cost is a large part \
                         of each share and of the rest, so these are shown and not judged."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("field operations / kP", Nothing, About(0.954), share(lab, &PROFILED)),
            part("products and squares / kP", Nothing, About(0.665), share(lab, &[MulWide, SqrWide])),
            part("inversion / kP", Nothing, About(0.009), share(lab, &[Inv])),
        ],
    },
];
