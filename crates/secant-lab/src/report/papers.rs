//! The curves, algorithms and windows with which each paper took its timings.

use super::setup::{Lab, Setup, Task, Words};
use crate::multiply::{JointMethod, Method};
use crate::timing::Series;
use crate::workload::{Operation, Step, Work};

pub(crate) type Name = &'static str;

/// A paper, and what it ran on.
pub(crate) struct Paper {
    pub(crate) key: Name,
    pub(crate) citation: &'static str,
    pub(crate) platform: &'static str,
}

#[rustfmt::skip]
pub(crate) const PAPERS: [Paper; 5] = [
    Paper { key: "BHLM01", platform: "a 400 MHz Pentium II, with 32-bit words, in C and assembly",
        citation: "Brown, Hankerson, López, Menezes: Software implementation of the NIST elliptic curves over prime fields" },
    Paper { key: "DMPW98", platform: "a 200 MHz Pentium Pro, with 32-bit words",
        citation: "De Win, Mister, Preneel, Wiener: On the performance of signature schemes based on elliptic curves" },
    Paper { key: "WSS03", platform: "a 1 GHz Pentium III with 32-bit words, and a 900 MHz UltraSPARC III with 32 and 64",
        citation: "Weimerskirch, Stebila, Chang Shantz: Generic GF(2^m) arithmetic in software and its application to ECC" },
    Paper { key: "SKM15", platform: "a Core i3 M350, with 32-bit words and the GMP library",
        citation: "Setiadi, Kistijantoro, Miyaji: Elliptic curve cryptography: algorithms and implementation analysis over coordinate systems" },
    Paper { key: "Lin04", platform: "a 2.8 GHz Pentium",
        citation: "Lin: Implementation of elliptic curve cryptography" },
];

pub(crate) const PRIMES: [Name; 5] = ["P-192", "P-224", "P-256", "P-384", "P-521"];
pub(crate) const RANDOM: [Name; 5] = ["B-163", "B-233", "B-283", "B-409", "B-571"];
pub(crate) const KOBLITZ: [Name; 5] = ["K-163", "K-233", "K-283", "K-409", "K-571"];
pub(crate) const ONB: [Name; 7] =
    ["onb-89", "onb-134", "onb-179", "onb-230", "onb-278", "onb-330", "onb-386"];
/// X9.62's curve modulo x^191 + x^9 + 1, and the same modulo x^191 + x^71 + 1.
pub(crate) const LOW_TRINOMIAL: Name = "c2tnb191v1";
pub(crate) const HIGH_TRINOMIAL: Name = "c2tnb191v1-k71";
/// An irreducible polynomial of degree 163 with 87 terms.
pub(crate) const DENSE: Name = "f=0xdf290978ed47f90a21788e96507779ea59d4e7a75";
/// Degrees 191 and 233, modulo a trinomial and in an optimal normal basis.
pub(crate) const BASES: [(Name, Name); 2] = [(LOW_TRINOMIAL, "m=191,T=2"), ("B-233", "m=233,T=2")];

pub(crate) const AFFINE: Name = "point-affine-prime";
pub(crate) const JACOBIAN: Name = "point-jacobian-add";
pub(crate) const MIXED: Name = "point-jacobian-affine";
pub(crate) const CHUDNOVSKY: Name = "point-jacobian-chudnovsky";
pub(crate) const BINARY_AFFINE: Name = "point-affine-binary";
pub(crate) const BINARY_PROJECTIVE: Name = "point-projective-binary";
pub(crate) const BINARY_JACOBIAN: Name = "point-jacobian-binary";
pub(crate) const LOPEZ_DAHAB: Name = "point-ld-affine";

/// Jacobian coordinates, with a table that is affine and with one that is not.
pub(crate) const PRIME_MIXES: [Name; 2] = [MIXED, CHUDNOVSKY];

pub(crate) const COMB: Name = "f2m-mul-comb";
pub(crate) const KARATSUBA: Name = "f2m-mul-karatsuba-general";

pub(crate) fn binary() -> Method<'static> {
    Method::new("mul-binary-ltr")
}

pub(crate) fn naf() -> Method<'static> {
    Method::new("mul-naf")
}

pub(crate) fn wnaf(w: usize) -> Method<'static> {
    Method::new("mul-wnaf").window(w)
}

/// DMPW98's kP, with its width from 170 to 420 bits.
pub(crate) fn sliding() -> Method<'static> {
    Method::new("mul-sliding-naf").window(5)
}

/// The time of `task` in whichever of these coordinates suit it best.
pub(crate) fn fastest(setup: Setup, systems: &[Name], task: impl Into<Task> + Copy) -> Series {
    Series::least(systems.iter().map(|system| setup.coordinates(system).time(task)))
}

/// The geometric mean of `ratio` over `items`.
pub(crate) fn mean<T: Copy>(items: &[T], ratio: impl Fn(T) -> Series) -> Series {
    Series::mean(items.iter().map(|&item| ratio(item)))
}

pub(crate) mod bhlm {
    use super::*;

    /// A row of Tables 7 and 8: coordinates, method, and window on the three smaller curves.
    pub(crate) type Way = (Name, Name, Option<usize>);

    pub(crate) const NAF_AFFINE: Way = (AFFINE, "mul-naf", None);
    pub(crate) const NAF: Way = (MIXED, "mul-naf", None);
    pub(crate) const WNAF_AFFINE_TABLE: Way = (MIXED, "mul-wnaf", Some(4));
    pub(crate) const WNAF: Way = (CHUDNOVSKY, "mul-wnaf", Some(5));
    pub(crate) const FIXED_WINDOW: Way = (CHUDNOVSKY, "mul-fixed-window", Some(5));
    pub(crate) const FIXED_COMB: Way = (MIXED, "mul-fixed-comb-2", Some(4));

    /// Windows are one wider on the two largest curves of a family.
    fn method(curve: Name, id: Name, window: Option<usize>) -> Method<'static> {
        let is_large = [PRIMES, RANDOM].iter().any(|family| family[3..].contains(&curve));
        Method { window: window.map(|w| w + usize::from(is_large)), ..Method::new(id) }
    }

    pub(crate) fn kp(lab: Lab, curve: Name, (coordinates, id, window): Way) -> Series {
        lab.on(curve).coordinates(coordinates).time(method(curve, id, window))
    }

    /// The methods of Tables 9 and 10: for a fixed base, for any base, and for no spare memory.
    fn best_methods(curve: Name) -> [Method<'static>; 3] {
        let comb = |id| method(curve, id, Some(4));
        if PRIMES.contains(&curve) {
            [comb("mul-fixed-comb-2"), method(curve, "mul-wnaf", Some(5)), naf()]
        } else if RANDOM.contains(&curve) {
            [
                comb("mul-fixed-comb-1"),
                method(curve, "mul-wnaf", Some(4)),
                Method::new("mul-ladder-ld"),
            ]
        } else {
            let fixed = Method::new("mul-fixed-window-tnaf").window(6);
            [fixed, Method::new("mul-wtnaf").window(5), Method::new("mul-tnaf")]
        }
    }

    fn family<'a>(lab: Lab<'a>, curve: Name, has_memory: bool) -> Setup<'a> {
        match PRIMES.contains(&curve) {
            true => lab.on(curve).coordinates(if has_memory { CHUDNOVSKY } else { MIXED }),
            false => lab.binary(curve, COMB),
        }
    }

    /// Table 9.
    pub(crate) fn fixed(lab: Lab, curve: Name, has_memory: bool) -> Series {
        let [fixed, _, frugal] = best_methods(curve);
        family(lab, curve, has_memory).time(if has_memory { fixed } else { frugal })
    }

    /// Table 10.
    pub(crate) fn joint(lab: Lab, curve: Name, has_memory: bool) -> Series {
        let [fixed, variable, frugal] = best_methods(curve);
        let (first, second) = if has_memory { (fixed, variable) } else { (frugal, frugal) };
        family(lab, curve, has_memory).time(Work::Joint(JointMethod::Separate(first, second)))
    }

    pub(crate) fn shamir(lab: Lab, curve: Name) -> Series {
        fastest(lab.on(curve), &PRIME_MIXES, Work::Joint(JointMethod::Shamir { window: 2 }))
    }

    /// Table 12: how often a NAF multiplication on P-192 runs `operation`.
    pub(crate) fn calls(lab: Lab, operation: Operation) -> f64 {
        let tally = lab.on("P-192").coordinates(MIXED).tally(naf());
        match operation {
            Operation::Add | Operation::Twice => tally.add,
            Operation::Sub => tally.sub,
            Operation::Mul | Operation::MulWide => tally.mul,
            Operation::Sqr | Operation::SqrWide => tally.sqr,
            Operation::Reduce => tally.products(),
            Operation::Inv | Operation::Div => tally.inv,
        }
    }

    /// Table 12: the share of that multiplication which those calls take, each at its time alone.
    pub(crate) fn share(lab: Lab, operations: &[Operation]) -> Series {
        let time = |&operation| lab.on("P-192").time(operation) * calls(lab, operation);
        Series::sum(operations.iter().map(time)) / kp(lab, "P-192", NAF)
    }

    pub(crate) const PROFILED: [Operation; 6] = {
        use Operation::*;
        [MulWide, SqrWide, Reduce, Sub, Add, Inv]
    };
}

pub(crate) mod dmpw {
    use super::*;

    /// The paper decides against Montgomery's form, but keeps Kaliski's inverse.
    pub(crate) fn prime(lab: Lab) -> Setup {
        let field = lab.on("P-192").multiplier("fp-mul-schoolbook");
        field.reducer("reduce-barrett").inverter("fp-inv-montgomery")
    }

    pub(crate) fn binary<'a>(lab: Lab<'a>, curve: Name) -> Setup<'a> {
        lab.binary(curve, "f2m-mul-soos").coordinates(BINARY_AFFINE)
    }

    /// kP over GF(p), with an affine or a Jacobian table: the paper has both additions.
    pub(crate) fn jacobian(lab: Lab) -> Series {
        fastest(prime(lab), &[MIXED, JACOBIAN], sliding())
    }

    /// kP over GF(2^191). Carry-less multiply leaves no reason to stay with affine coordinates.
    pub(crate) fn binary_kp(lab: Lab) -> Series {
        let system = if lab.words == Words::Carryless { LOPEZ_DAHAB } else { BINARY_AFFINE };
        binary(lab, HIGH_TRINOMIAL).coordinates(system).time(sliding())
    }

    pub(crate) fn ecdsa(step: Step) -> Work {
        let fixed = Method::new("mul-fixed-window-naf").window(4);
        Work::Ecdsa(step, fixed, JointMethod::Sliding { window: 2 })
    }
}

pub(crate) mod wss {
    use super::*;

    pub(crate) fn karatsuba<'a>(lab: Lab<'a>, curve: Name) -> Setup<'a> {
        lab.binary(curve, KARATSUBA).inverter("f2m-div-shantz")
    }

    /// It has no word product, and so no use for carry-less multiply.
    pub(crate) fn comb<'a>(lab: Lab<'a>, curve: Name) -> Setup<'a> {
        lab.on(curve).multiplier(COMB).inverter("f2m-div-shantz")
    }

    /// The ladder on a random curve, and width-w TNAF on a Koblitz curve.
    pub(crate) fn method(curve: Name) -> Method<'static> {
        match KOBLITZ.iter().position(|&name| name == curve) {
            Some(size) => Method::new("mul-wtnaf").window(if size < 3 { 5 } else { 6 }),
            None => Method::new("mul-ladder-ld"),
        }
    }

    /// GF(2^163) as a run-time field, and with code for that field alone. Only 32-bit words have an
    /// unrolled comb.
    pub(crate) fn generic_and_fixed(lab: Lab) -> [Setup; 2] {
        let [generic, fixed] = match lab.words {
            Words::Narrow => {
                [COMB, "f2m-mul-comb-unrolled"].map(|id| comb(lab, "B-163").multiplier(id))
            }
            _ => [karatsuba(lab, "B-163"); 2],
        };
        [generic, fixed.reducer("reduce-fixed-poly")]
    }
}

pub(crate) mod skm {
    use super::*;

    /// Table I: what an inversion cost, in products.
    pub(crate) const INVERSION: f64 = 8.22;

    /// The paper calls GMP, which makes no use of the shape of p, and doubles for any a.
    pub(crate) fn p256(lab: Lab) -> Setup {
        let field = lab.on("P-256").multiplier("fp-mul-schoolbook");
        field.reducer("reduce-barrett").inverter("fp-inv-euclid").any_a()
    }
}

pub(crate) mod lin {
    use super::*;

    /// An exchange is four multiplications by the binary method: two for keys, two for the secret.
    pub(crate) fn exchange(lab: Lab, curve: Name, coordinates: Name) -> Series {
        lab.on(curve).coordinates(coordinates).time(binary()) * 4.0
    }
}
