//! Conclusions 25 to 28, on P-256, and conclusion 29.

use super::{ABOVE_1, BOTH_SIZES, Claim, Lab, Series, part};
use crate::multiply::Method;
use crate::report::papers::lin::exchange;
use crate::report::papers::skm::p256;
use crate::report::papers::*;
use crate::report::verdict::{Claims::*, Gives::*};
use crate::workload::Operation::*;

fn kp(lab: Lab, system: Name, method: Method<'static>) -> Series {
    p256(lab).coordinates(system).time(method)
}

/// The counted cost of the binary method, with S = M and the paper's I.
fn cost(lab: Lab, system: Name) -> f64 {
    let tally = p256(lab).coordinates(system).tally(binary());
    tally.products() + skm::INVERSION * tally.inv
}

const NO_GMP: Option<&str> = Some(
    "The textbook product, Barrett's reduction and Euclid's inversion stand in for GMP, \
     whose inversion is far cheaper beside its product.",
);

#[rustfmt::skip]
pub(super) const SKM: &[Claim] = &[
    Claim {
        text: "I = 8.22M, an addition is 0.514M, and S ≈ M.",
        settings: "Table I: GMP's functions at 256 bits.",
        departure: NO_GMP,
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("I / M", Value, About(skm::INVERSION), p256(lab).in_m(Inv)),
            part("addition / M", Value, About(0.514), p256(lab).in_m(Add)),
            part("S / M", Value, About(1.0), p256(lab).in_m(Sqr)),
        ],
    },
    Claim {
        text: "Where I = 8.22M, Jacobian coordinates are no faster than affine ones, and mixed ones are 5.6% faster.",
        settings: "Table IV: the binary method on P-256, doubling for any a.",
        departure: Some("Without GMP an inversion is far dearer here. So the verdict is on our counts of products and \
                         inversions at the paper's price, and our times are only shown."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("Jacobian / affine kP, counted", Level, Only("1 or more"), Series::from_iter([cost(lab, JACOBIAN) / cost(lab, AFFINE)])),
            part("affine / mixed kP, counted", Lead, About(1.056), Series::from_iter([cost(lab, AFFINE) / cost(lab, MIXED)])),
            part("Jacobian / affine kP, timed", Nothing, Only("1 or more"), kp(lab, JACOBIAN, binary()) / kp(lab, AFFINE, binary())),
            part("affine / mixed kP, timed", Nothing, About(1.056), kp(lab, AFFINE, binary()) / kp(lab, MIXED, binary())),
        ],
    },
    Claim {
        text: "wNAF with w = 4 is about 45% faster than the binary method, and 5.9% faster than w = 5.",
        settings: "Table IV: the wNAF in mixed coordinates, against the binary method in Jacobian or affine ones. Like for like, its figure is 1.36. \
                   Its own model of the costs favours w = 5, by 1.7%.",
        departure: Some("Without GMP each point of the wNAF's table costs a far dearer inversion. That alone makes w = 5 lose here, \
                         so the widths are not judged. The affine ratio would only repeat conclusion 26."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("Jacobian binary / mixed w = 4", Lead, Between(1.44, 1.46), kp(lab, JACOBIAN, binary()) / kp(lab, MIXED, wnaf(4))),
            part("mixed binary / mixed w = 4", Lead, About(1.36), kp(lab, MIXED, binary()) / kp(lab, MIXED, wnaf(4))),
            part("mixed w = 5 / w = 4", Nothing, About(1.059), kp(lab, MIXED, wnaf(5)) / kp(lab, MIXED, wnaf(4))),
        ],
    },
    Claim {
        text: "The ladder is 51% slower than the binary method.",
        settings: "Table IV: the ladder on whole points of P-256, doubling for any a.",
        departure: Some("There is no GMP. Both methods take Jacobian coordinates, as the ladder adds no affine point."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("ladder / binary", Lead, About(1.51), kp(lab, JACOBIAN, Method::new("mul-ladder")) / kp(lab, JACOBIAN, binary())),
        ],
    },
];

#[rustfmt::skip]
pub(super) const LIN: &[Claim] = &[
    Claim {
        text: "In an optimal normal basis, López-Dahab coordinates beat projective ones, which beat affine ones.",
        settings: "Figure 1: the four multiplications of an exchange by the binary method, in seven fields of 89 to 386 bits.",
        departure: Some("The paper gives no curves, so these are ours. We take its Pentium to have had 32-bit words."),
        words: BOTH_SIZES,
        parts: |lab| {
            let ecdh = |system| mean(&ONB, |curve| exchange(lab, curve, system));
            vec![
                part("projective / López-Dahab", Lead, ABOVE_1, ecdh(BINARY_PROJECTIVE) / ecdh(LOPEZ_DAHAB)),
                part("affine / projective", Lead, ABOVE_1, ecdh(BINARY_AFFINE) / ecdh(BINARY_PROJECTIVE)),
            ]
        },
    },
];
