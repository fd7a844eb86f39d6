//! Every field algorithm against the reference.

use std::collections::BTreeSet;

use secant_reference::{self as reference, number, power_of_two};

use super::*;
use crate::random::{self, Rng};

/// Irreducible, and too dense at the top for WSS03's own window tables.
const CROWDED: &[usize] = &[163, 160, 157, 156, 0];

fn reference_for(modulus: &Modulus) -> reference::Field {
    match modulus {
        Modulus::Prime(p) => reference::Field::Prime(p.clone()),
        Modulus::Polynomial(f) => reference::Field::Binary(f.clone()),
        &Modulus::Normal { m, basis_type } => reference::Field::normal(m, basis_type),
    }
}

/// Operands, and what the reference makes of each pair.
struct Cases {
    modulus: Modulus,
    /// a, b, a + b, a − b, a·b, a², 1/a, a/b.
    rows: Vec<[BigUint; 8]>,
    /// A random element and its inverse.
    unit: [BigUint; 2],
}

impl Cases {
    fn new(modulus: Modulus) -> Self {
        let (field, size, bits) = (reference_for(&modulus), modulus.size(), modulus.bits());
        let mut rng = Rng::with_seed(bits as u64);
        let mut values = vec![number(0), number(1), number(2), &size - 1u8, power_of_two(bits - 1)];
        for _ in 0..3 {
            values.push(random::nonzero_below(&mut rng, &size));
            values.push(carry_heavy(&mut rng, bits) % &size);
        }
        let inverses = values.iter().map(|a| field.invert(a).unwrap_or_default());
        let values = Vec::from_iter(values.iter().zip(inverses));
        let mut rows = Vec::new();
        for (i, (a, inverse)) in values.iter().enumerate() {
            for (b, reciprocal) in [0, 3].map(|step| &values[(i + step) % values.len()]) {
                let [product, square, quotient] = [*b, *a, reciprocal].map(|x| field.mul(a, x));
                let (sum, difference) = (field.add(a, b), field.sub(a, b));
                let (a, b) = ((*a).clone(), (*b).clone());
                rows.push([a, b, sum, difference, product, square, inverse.clone(), quotient]);
            }
        }
        let k = random::nonzero_below(&mut rng, &size);
        Self { modulus, rows, unit: [field.invert(&k).unwrap(), k] }
    }

    fn check(&self, field: &dyn Field, with_inverses: bool) {
        let context = format!("{:?} on {:x?}", field.algorithms(), self.modulus);
        for [a, b, sum, difference, product, square, inverse, quotient] in &self.rows {
            // The operands come out of products, so that some fields leave them partly reduced.
            let [k, k_inverse] = self.unit.each_ref().map(|value| field.element(value));
            let [x, y] =
                [a, b].map(|value| field.mul(&field.mul(&field.element(value), &k), &k_inverse));
            let expect = |name: &str, ours: Element, value: &BigUint| {
                assert_eq!(field.value(&ours), *value, "{name} of {a:x} and {b:x}: {context}");
                assert!(field.equal(&ours, &field.element(value)), "{name}: {context}");
                assert_eq!(field.is_zero(&ours), *value == BigUint::ZERO, "{name}: {context}");
            };
            expect("sum", field.add(&x, &y), sum);
            expect("difference", field.sub(&x, &y), difference);
            expect("negation", field.add(&x, &field.neg(&y)), difference);
            expect("product", field.mul(&x, &y), product);
            expect("square", field.sqr(&x), square);
            if with_inverses {
                expect("inverse", field.inv(&x), inverse);
                expect("quotient", field.div(&x, &y), quotient);
            }
        }
    }
}

/// A number whose 32-bit chunks are mostly 0 or all ones.
fn carry_heavy(rng: &mut Rng, bits: usize) -> BigUint {
    let chunk = |_| [0, u32::MAX, u32::MAX, 1, rng.u32(..)][rng.usize(..5)];
    BigUint::new((0..bits.div_ceil(32)).map(chunk).collect()) % power_of_two(bits)
}

/// Each algorithm in turn beside the usual ones, as the refusal of an unknown id lists them.
fn variations(modulus: &Modulus, base: Choice<'static>) -> Vec<Choice<'static>> {
    let slots: [fn(Choice<'static>, Option<&'static str>) -> Choice<'static>; 5] = [
        |base, add| Choice { add, ..base },
        |base, mul| Choice { mul, ..base },
        |base, sqr| Choice { sqr, ..base },
        |base, reduce| Choice { reduce, ..base },
        |base, inv| Choice { inv, ..base },
    ];
    let of_slot = |with: &fn(_, _) -> _| match new(modulus, &with(base, Some("?"))) {
        Err(Error::Unknown { known, .. }) => {
            Vec::from_iter(known.iter().map(|&id| with(base, Some(id))))
        }
        _ => panic!("an unknown id is not refused"),
    };
    slots.iter().flat_map(of_slot).collect()
}

/// Checks every variation that applies, and returns the ids that did.
fn check_all(
    moduli: impl IntoIterator<Item = Modulus>,
    bases: &[Choice<'static>],
) -> BTreeSet<String> {
    let mut ran = BTreeSet::new();
    for cases in moduli.into_iter().map(Cases::new) {
        let modulus = &cases.modulus;
        for choice in bases.iter().flat_map(|&base| variations(modulus, base)) {
            match new(modulus, &choice) {
                Ok(field) => {
                    let is_special = choice.inv.is_some() || field.stages().is_none();
                    cases.check(&*field, is_special);
                    ran.extend(choice.ids().map(String::from));
                }
                Err(error) => assert!(matches!(error, Error::DoesNotApply { .. }), "{error}"),
            }
        }
        for backend in [Backend::Tuned, Backend::TunedPortable] {
            cases.check(&*new(modulus, &backend.into()).unwrap(), true);
        }
    }
    ran
}

/// The rows that did not run.
fn left_out(rows: &[crate::row::Row], ran: &BTreeSet<String>) -> Vec<&'static str> {
    rows.iter().map(|row| row.id).filter(|&id| !ran.contains(id)).collect()
}

fn with_words(bits: usize) -> Choice<'static> {
    Choice { word_bits: Some(bits), ..Choice::default() }
}

/// The first irreducible polynomial of degree m among seeded random ones.
fn dense(m: usize) -> Modulus {
    let mut rng = Rng::with_seed(1);
    let candidates = std::iter::repeat_with(|| random::bits(&mut rng, m) | power_of_two(m));
    candidates.map(Modulus::Polynomial).find(|f| validate::validate(f).is_ok()).unwrap()
}

#[test]
fn prime_fields_agree_with_the_reference() {
    let small = [3, 23, 65_537, 0xffff_fffb, 0x1_0000_000f, u64::MAX - 58].map(number);
    let large = [(64, 13), (127, -1), (160, -47), (255, -19), (1024, -105)]
        .map(|(bits, offset)| power_of_two(bits) + 200u8 - (200 - offset) as u32);
    let moduli = small.into_iter().chain(large).map(Modulus::Prime).chain(Modulus::nist_primes());
    let ran = check_all(moduli, &[8, 16, 32, 64].map(with_words));
    assert_eq!(left_out(rows::PRIME, &ran), ["fp-words", "fp-sub"]);
}

#[test]
fn polynomial_bases_agree_with_the_reference() {
    // Textbook sizes, degrees that fill their words or leave under 3 bits, and composite ones.
    let sparse: [&[usize]; 11] = [
        &[2, 1, 0],
        &[4, 1, 0],
        &[7, 6, 0],
        &[8, 4, 3, 1, 0],
        &[64, 4, 3, 1, 0],
        &[127, 126, 0],
        &[155, 62, 0],
        &[176, 43, 2, 1, 0],
        &[191, 9, 0],
        &[191, 71, 0],
        CROWDED,
    ];
    let moduli = sparse.map(Modulus::polynomial).into_iter().chain([dense(61), dense(96)]);
    let mut bases = [8, 16, 32, 64].map(with_words).to_vec();
    if secant_arith::binary::Carryless::new(Cpu::selected()).is_some() {
        bases.extend(
            [32, 64].map(|bits| Choice { backend: Backend::Carryless, ..with_words(bits) }),
        );
    }
    let mut ran = check_all(moduli, &bases);
    let largest = Modulus::polynomial(&[1024, 19, 6, 1, 0]);
    ran.extend(check_all(Modulus::nist_polynomials().into_iter().chain([largest]), &bases[2..]));
    let not_choices = ["f2m-poly-basis", "f2m-dispatch", "basis-convert-poly"];
    assert_eq!(left_out(rows::POLYNOMIAL, &ran), not_choices);
}

#[test]
fn every_algorithm_works_on_montgomery_and_partial_residues() {
    let reduce = |id, bits| Choice { reduce: Some(id), ..with_words(bits) };
    let primes = [Modulus::Prime(number(23)), Modulus::nist_primes()[2].clone()];
    check_all(primes, &[8, 32, 64].map(|bits| reduce("reduce-montgomery", bits)));
    let polynomials = [Modulus::polynomial(CROWDED), Modulus::polynomial(&[64, 4, 3, 1, 0])];
    let ids = ["reduce-partial", "f2m-mul-montgomery"];
    check_all(
        polynomials,
        ids.map(|id| [reduce(id, 8), reduce(id, 32), reduce(id, 64)]).as_flattened(),
    );
}

#[test]
fn the_jump_table_enters_at_every_length() {
    for s in 1..=42 {
        let f = power_of_two(8 * s) + 3u8;
        let choice = Choice { add: Some("f2m-add-unrolled"), ..with_words(8) };
        // Sums and products need no irreducible polynomial.
        let ring =
            polynomial::new(&f, &Choice { reduce: Some("reduce-any-poly"), ..choice }).unwrap();
        let [a, b] = [1, 2].map(|seed| random::bits(&mut Rng::with_seed(seed), 8 * s));
        let (x, y) = (ring.element(&a), ring.element(&b));
        assert_eq!(ring.value(&ring.add(&x, &y)), &a ^ &b);
        assert_eq!(ring.value(&ring.mul(&x, &y)), reference::Field::Binary(f).mul(&a, &b));
    }
}

/// Random products seldom need the last corrections of a Solinas sum.
#[test]
fn reductions_of_extreme_products_are_right() {
    let mut rng = Rng::with_seed(5);
    for modulus in Modulus::nist_primes() {
        let (p, solinas) = (modulus.size(), format!("reduce-p{}", modulus.bits()));
        for (id, bits) in [&*solinas, "reduce-barrett"]
            .into_iter()
            .flat_map(|id| [8, 16, 32, 64].map(|bits| (id, bits)))
        {
            let field = new(&modulus, &Choice { reduce: Some(id), ..with_words(bits) }).unwrap();
            let extremes = (0..2000).map(|_| carry_heavy(&mut rng, 2 * modulus.bits()) % (&p * &p));
            for c in extremes.chain([p.clone(), &p * (&p - 1u8), &p * &p - 1u8]) {
                let reduced = field.stages().unwrap().reduce(&mut Wide::from_number(&c));
                assert_eq!(field.value(&reduced), &c % &p, "{id} of {c:x}, W = {bits}");
            }
        }
    }
}

#[test]
fn normal_bases_agree_with_the_reference() {
    let optimal = [(2, 1), (2, 2), (4, 1), (5, 2), (89, 2), (134, 2), (178, 1), (179, 2), (233, 2)];
    for (m, basis_type) in optimal.into_iter().chain([(4, 3), (7, 4), (163, 4), (283, 6)]) {
        let cases = Cases::new(Modulus::Normal { m, basis_type });
        for bits in [32, 64] {
            cases.check(&*new(&cases.modulus, &with_words(bits)).unwrap(), true);
        }
    }
}

#[test]
fn optimal_normal_bases_follow_lins_rules() {
    let is_prime = |p: usize| (2..p).all(|d| !p.is_multiple_of(d));
    for n in 2..200 {
        let twos =
            |p: usize| Vec::from_iter(std::iter::successors(Some(1), |x| Some(2 * x % p)).take(p));
        let order = |p| BTreeSet::from_iter(twos(p)).len();
        let p = 2 * n + 1;
        let type_1 = is_prime(n + 1) && order(n + 1) == n;
        let type_2 = is_prime(p) && (order(p) == 2 * n || p % 4 == 3 && order(p) == n);
        assert_eq!([1, 2].map(|basis_type| normal::exists(n, basis_type)), [type_1, type_2], "{n}");

        let check = |basis_type, is_one: &dyn Fn(usize, usize) -> bool| {
            let twos = twos(basis_type * n + 1);
            let row = |i: usize| Vec::from_iter((0..n).filter(|&j| is_one(twos[i], twos[j])));
            assert_eq!(normal::lambda(n, basis_type), Vec::from_iter((0..n).map(row)), "{n}");
        };
        if type_1 {
            check(1, &|x, y| (x + y) % (n + 1) <= 1);
        }
        if type_2 {
            check(2, &|x, y| [x + y, x + p - y].iter().any(|sum| [1, p - 1].contains(&(sum % p))));
        }
    }
    // 2 generates the units modulo 27, but 27 is not prime.
    assert!(optimal_normal(13).is_err());
    assert_eq!(optimal_normal(178), Ok(Modulus::Normal { m: 178, basis_type: 1 }));
    assert_eq!(normal::lambda(163, 4).concat().len(), 645);
}

#[test]
fn a_change_of_basis_is_an_isomorphism_that_the_change_back_undoes() {
    let (polynomial, normal) =
        (Modulus::polynomial, |m, basis_type| Modulus::Normal { m, basis_type });
    for (from, to) in [
        (polynomial(&[2, 1, 0]), normal(2, 1)),
        (normal(4, 1), normal(4, 3)),
        (polynomial(&[8, 4, 3, 1, 0]), polynomial(&[8, 4, 3, 1, 0])),
        (polynomial(&[191, 9, 0]), polynomial(&[191, 71, 0])),
        (polynomial(CROWDED), normal(163, 4)),
        (normal(89, 2), polynomial(&[89, 38, 0])),
    ] {
        let change = BasisChange::new(&from, &to).unwrap();
        let (back, target) = (BasisChange::new(&to, &from).unwrap(), reference_for(&to));
        for [a, b, sum, _, product, ..] in Cases::new(from).rows {
            let (x, y) = (change.apply(&a), change.apply(&b));
            assert_eq!(change.apply(&sum), target.add(&x, &y));
            assert_eq!(change.apply(&product), target.mul(&x, &y));
            assert_eq!(back.apply(&x), a);
        }
    }
    assert!(BasisChange::new(&normal(4, 1), &normal(5, 2)).is_err());
}

#[test]
fn refusals_give_the_reason() {
    let usual = Choice::default();
    let (mul, reduce) =
        (|id| Choice { mul: Some(id), ..usual }, |id| Choice { reduce: Some(id), ..usual });
    let (prime, normal) =
        (|p| Modulus::Prime(number(p)), |m, basis_type| Modulus::Normal { m, basis_type });
    let [f163, f233, .., f571] = Modulus::nist_polynomials();
    for (modulus, choice, reason) in [
        (prime(0), usual, "2 to 1024 bits, not 0"),
        (prime(2), usual, "not an odd prime"),
        (prime(3_215_031_751), usual, "not an odd prime"),
        (Modulus::Prime(power_of_two(1279) - 1u8), usual, "not 1279"),
        (Modulus::polynomial(&[]), usual, "not 0"),
        // WSS03 gives this one as an example of a field.
        (Modulus::polynomial(&[163, 7, 6, 1, 0]), usual, "is reducible"),
        (normal(13, 2), usual, "no normal basis of type 2"),
        (normal(5, 0), usual, "no normal basis of type 0"),
        (normal(5, usize::MAX), usual, "at most 256"),
        (normal(5, 2), mul("f2m-mul-comb"), "one algorithm for each operation"),
        (normal(5, 2), Backend::Tuned.into(), "not in a normal one"),
        (prime(23), reduce("reduce-p256"), "needs the prime of P-256"),
        (prime(23), mul("f2m-mul-comb"), "not a prime-field multiplication"),
        (prime(23), with_words(12), "8, 16, 32 or 64 bits"),
        (normal(5, 2), with_words(8), "words of 32 or 64 bits"),
        (prime(23), Backend::Carryless.into(), "needs a polynomial basis"),
        (prime(23), Choice { backend: Backend::Tuned, ..mul("fp-mul-comba") }, "picks its own"),
        (f163.clone(), reduce("reduce-trinomial"), "3 terms, not 5"),
        (f163.clone(), mul("f2m-subfield"), "163 has no proper factor"),
        (f163.clone(), mul("f2m-mul-comb-unrolled"), "6 words"),
        (
            f163,
            Choice { reduce: Some("reduce-window"), ..mul("f2m-mul-montgomery") },
            "own reduction",
        ),
        (f233, mul("f2m-mul-karatsuba-3"), "power of 3 words, not 4"),
        (f571, mul("f2m-mul-karatsuba-small"), "at most 8 words, not 9"),
    ] {
        let error = new(&modulus, &choice).err().expect(reason).to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn counting_tells_the_operations_apart() {
    let plain = new(&Modulus::Prime(number(23)), &Choice::default()).unwrap();
    let field = Counting::new(&*plain);
    let (a, b) = (field.element(&number(5)), field.element(&number(7)));
    let sum = field.add(&field.sqr(&field.inv(&a)), &field.neg(&field.div(&a, &b)));
    let result = field.mul(&field.mul(&sum, &field.one()), &b);
    assert!(!field.equal(&result, &a));
    assert_eq!(field.value(&result), number(10));
    assert_eq!(field.take(), Counts { mul: 3, sqr: 1, inv: 2, add: 1, sub: 1 });
    assert_eq!(field.counts(), Counts::default());
}

#[test]
fn the_figures_are_within_their_tolerances() {
    let figures = figures();
    let missed = Vec::from_iter(figures.iter().filter(|figure| figure.holds() == Some(false)));
    assert!(missed.is_empty(), "{missed:#?}");
    assert_eq!(figures.iter().filter(|figure| figure.holds().is_some()).count(), 68);
}
