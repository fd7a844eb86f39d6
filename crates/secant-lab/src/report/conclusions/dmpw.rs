//! Conclusions 10 to 17, on P-192 and at degree 191.

use super::{ABOVE_1, AND_CARRYLESS, BOTH_SIZES, Claim, NEGLIGIBLE, Words, part};
use crate::multiply::Method;
use crate::report::papers::dmpw::{binary, binary_kp, ecdsa, jacobian, prime};
use crate::report::papers::{
    AFFINE, BASES, BINARY_JACOBIAN, HIGH_TRINOMIAL, LOW_TRINOMIAL, mean, sliding, wnaf,
};
use crate::report::setup::Baseline::{Dsa, Rsa};
use crate::report::setup::Setup;
use crate::report::verdict::{Claims::*, Gives::*};
use crate::workload::Operation::*;
use crate::workload::Step::{Sign, Verify};
use crate::workload::Tuned::Ecdsa;
use crate::workload::Work::{Addition, Decompression, Doubling};

#[rustfmt::skip]
pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        text: "GF(p) is about twice as fast as GF(2^n) near 191 bits.",
        settings: "Table 2: kP by a sliding window on the NAF with w = 5. Barrett's reduction and Jacobian coordinates on P-192, \
                   and affine coordinates modulo a trinomial of degree 191.",
        departure: Some("The paper only cites its binary product. Ours goes bit by bit, and theirs may well have been faster. The table \
                         over GF(p) is affine or Jacobian, whichever is faster. The carry-less column takes López-Dahab coordinates."),
        words: AND_CARRYLESS,
        parts: |lab| vec![part("kP over GF(2^191) / over GF(p)", Lead, About(2.0), binary_kp(lab) / jacobian(lab))],
    },
    Claim {
        text: "Projective coordinates pay over GF(p), where I = 23M, but not over GF(2^n), where I ≈ 3M.",
        settings: "§3.4 and §4.3: Kaliski's inverse and Barrett's reduction over GF(p), and the almost-inverse algorithm over GF(2^191).",
        departure: Some("The paper argues from I/M, and the lab times whole multiplications, in Jacobian coordinates. \
                         The paper does not disclose how it speeds up Kaliski's inverse. Our binary product goes bit by bit, \
                         and with a faster one, such as the comb, affine coordinates lose there too."),
        words: AND_CARRYLESS,
        parts: |lab| {
            let (p, f) = (prime(lab), binary(lab, HIGH_TRINOMIAL));
            vec![
                part("I / M over GF(p)", Value, About(23.0), p.in_m(Inv)),
                part("affine / Jacobian kP over GF(p)", Lead, ABOVE_1, p.coordinates(AFFINE).time(sliding()) / jacobian(lab)),
                part("I / M over GF(2^191)", Value, About(3.0), f.in_m(Inv)),
                part("Jacobian / affine kP over GF(2^191)", Lead, ABOVE_1, f.coordinates(BINARY_JACOBIAN).time(sliding()) / f.time(sliding())),
            ]
        },
    },
    Claim {
        text: "Montgomery's and Barrett's reductions are level.",
        settings: "§3.1, with the textbook product at 192 bits.",
        departure: Some("Our Barrett reduction is BHLM01's Algorithm 6."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("M with Barrett / with Montgomery", Level, About(1.0), prime(lab).time(Mul) / prime(lab).reducer("reduce-montgomery").time(Mul)),
        ],
    },
    Claim {
        text: "A low middle term slows the almost-inverse algorithm by up to 30%.",
        settings: "Table 1: X9.62's trinomial of degree 191, and one whose middle term is at least a word from the end.",
        departure: Some("The paper does not name the second. Ours is x^191 + x^71 + 1."),
        words: BOTH_SIZES,
        parts: |lab| vec![
            part("I modulo x^191 + x^9 + 1 / x^191 + x^71 + 1", Lead, About(1.26), binary(lab, LOW_TRINOMIAL).time(Inv) / binary(lab, HIGH_TRINOMIAL).time(Inv)),
        ],
    },
    Claim {
        text: "Polynomial bases beat normal bases in software, and binary squaring is negligible.",
        settings: "§4.1, and Table 1 for the square.",
        departure: Some("The paper times no normal basis. Ours are Lin04's, and our polynomial product goes bit by bit. \
                         We take negligible to mean under a tenth of M."),
        words: AND_CARRYLESS,
        parts: |lab| vec![
            part("M in a normal / polynomial basis, degrees 191 and 233", Lead, ABOVE_1,
                mean(&BASES, |(curve, normal)| lab.on(normal).time(Mul) / binary(lab, curve).time(Mul))),
            part("S / M, degree 191", Below(NEGLIGIBLE), Only("negligible"), binary(lab, HIGH_TRINOMIAL).in_m(Sqr)),
        ],
    },
    Claim {
        text: "A projective doubling over GF(p) is 25% cheaper than an addition. Affine ones over GF(2^n) are level.",
        settings: "Table 1, with Barrett's reduction.",
        departure: Some("We infer from the paper's counts that it doubled for a = −3 and added an affine point. \
                         Our binary product goes bit by bit."),
        words: BOTH_SIZES,
        parts: |lab| {
            let add_over_double = |setup: Setup| setup.time(Addition) / setup.time(Doubling);
            vec![
                part("addition / doubling over GF(p)", Lead, About(1.33), add_over_double(prime(lab))),
                part("addition / doubling over GF(2^191)", Level, About(1.0), add_over_double(binary(lab, HIGH_TRINOMIAL))),
            ]
        },
    },
    Claim {
        text: "ECDSA over GF(p) is comparable to DSA. It signs 7× faster than RSA-1024, and verifies 40× slower.",
        settings: "Table 2: ECDSA on P-192, RSA-1024 with e = 3, and DSA-1024 with no precomputation.",
        departure: Some("RSA and DSA are OpenSSL's assembly, so ECDSA is Secant's own, with 64-bit words and larger tables than \
                         the paper's. Comparable has no direction, so only its size is judged."),
        words: &[Words::Wide],
        parts: |lab| {
            let p = lab.on("P-192");
            vec![
                part("ECDSA / DSA, signing and verifying", Value, About(1.0),
                    (p.time(Ecdsa(Sign)) + p.time(Ecdsa(Verify))) / (p.time(Dsa(Sign)) + p.time(Dsa(Verify)))),
                part("RSA / ECDSA, signing", Lead, About(7.0), p.time(Rsa(Sign)) / p.time(Ecdsa(Sign))),
                part("ECDSA / RSA, verifying", Lead, About(40.0), p.time(Ecdsa(Verify)) / p.time(Rsa(Verify))),
            ]
        },
    },
    Claim {
        text: "Decompression is cheap beside signing. Direct repeated doubling does not pay when inversion is fast.",
        settings: "§2 and §7, in the fields of Table 1. Signing takes a fixed-base window on the NAF, and kP has w = 5.",
        departure: Some("The paper times neither. We take cheap to mean under half. Direct doubling is only a remark among its \
                         further work, and rests here on our bit-by-bit product, so it is shown and not judged."),
        words: BOTH_SIZES,
        parts: |lab| {
            let decompression = |setup: Setup| setup.time(Decompression) / setup.time(ecdsa(Sign));
            let f = binary(lab, HIGH_TRINOMIAL);
            vec![
                part("decompression / signing over GF(p)", Below(0.5), Only("small"), decompression(prime(lab))),
                part("decompression / signing over GF(2^191)", Below(0.5), Only("small"), decompression(f)),
                part("kP by direct / single doublings over GF(2^191)", Nothing, ABOVE_1, f.time(Method::new("mul-multi-double").window(5)) / f.time(wnaf(5))),
            ]
        },
    },
];
