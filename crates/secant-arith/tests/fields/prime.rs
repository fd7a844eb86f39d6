//! What only prime fields have.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use secant_arith::Uint;
use secant_reference::{BigUint, Field, from_hex, number, power_of_two};

use crate::moduli::{prime_fields, special_primes};
use crate::operations::{assert_op, elements};
use crate::subject::{Op, PrimeSubject, prime_subjects, subjects};
use crate::support::{below, for_all};

fn assert_sqrt(field: &Field, subjects: &[Box<dyn PrimeSubject>], a: &BigUint) {
    let expected = field.is_square(a).then(|| a.clone());
    for f in subjects {
        let squared = f.sqrt(a).map(|root| field.square(&root));
        assert_eq!(squared, expected, "{a:x} in {field:x?} on {}", f.backend());
    }
}

#[test]
fn squares_and_only_squares_have_roots() {
    for field in prime_fields() {
        let subjects = prime_subjects(&field);
        for a in [number(0), number(1), field.size() - 1u8] {
            assert_sqrt(&field, &subjects, &a);
        }
        for_all(3, elements(&field), |a| {
            assert_sqrt(&field, &subjects, &a);
            assert_sqrt(&field, &subjects, &field.square(&a));
        });
    }
}

/// Modulo a Fermat prime every order is a power of two, so this takes each path of Tonelli and Shanks.
#[test]
fn every_element_of_small_fields_has_the_right_root() {
    for p in [3, 5, 17, 73, 257, 769, 1009] {
        let field = Field::Prime(number(p));
        let subjects = prime_subjects(&field);
        (0..p).for_each(|a| assert_sqrt(&field, &subjects, &number(a)));
    }
}

#[test]
fn integers_of_any_length_are_reduced() {
    for field in prime_fields() {
        let (subjects, p) = (prime_subjects(&field), field.modulus());
        let check = |words: &[u64]| {
            let value = words.iter().rev().fold(number(0), |high, &word| (high << 64) + word);
            subjects.iter().for_each(|f| assert_eq!(f.reduce(words), &value % p, "{field:x?}"));
        };
        (0..=40).for_each(|len| check(&vec![u64::MAX; len]));
        for value in [p - 1u8, p.clone(), p + 1u8, p * 2u8, p * p - 1u8, p * p] {
            check(&value.to_u64_digits());
        }
        for_all(16, vec(any::<u64>(), 0..40), |words| check(&words));
    }
}

/// Montgomery's quotient follows from a product's low half. These halves give the least and the
/// greatest quotients, and ones whose words are all alike.
#[test]
fn products_with_extreme_quotients_are_right() {
    for field in prime_fields().into_iter().filter(|field| (65..=576).contains(&field.bits())) {
        let (subjects, p) = (subjects(&field), field.modulus());
        let r = power_of_two(field.bits().next_multiple_of(64));
        let r_inverse = field.invert(&(&r % p)).unwrap();
        let every_word = (&r - 1u8) / u64::MAX;
        let quotients =
            [number(1), &r - 1u8, &r >> 1, &every_word * u32::MAX, &every_word << 32, every_word];
        for_all(8, below(p.clone()), |a| {
            let a = a | number(1);
            let a_inverse = a.modinv(&r).unwrap();
            for quotient in &quotients {
                // Now a·b + quotient·p is a multiple of R. Where p fills its words, b is often below it.
                let b = (&r - quotient) * p * &a_inverse % &r;
                let [a, b] = [&a, &b].map(|held| field.mul(&(held % p), &r_inverse));
                assert_op(&field, &subjects, Op::Mul, &a, &b);
            }
        });
    }
}

/// Numbers whose words, or their halves, are next to 0 or to all ones.
fn patterned(bits: usize) -> impl Strategy<Value = BigUint> {
    let half = select(&[0, 1, 2, u32::MAX - 1, u32::MAX]).prop_map(u64::from);
    let halves = [half.clone(), half].prop_map(|[high, low]| high << 32 | low);
    let word = prop_oneof![Just(0), Just(u64::MAX), halves];
    vec(word, bits / 64)
        .prop_map(|words| words.into_iter().fold(number(0), |high, word| (high << 64) + word))
}

/// Checks a property on elements that a kernel holds as patterned words, in either form.
fn for_patterned(field: &Field, cases: u32, property: impl Fn(&BigUint)) {
    let (p, bits) = (field.modulus(), field.bits().next_multiple_of(64));
    let r_inverse = field.invert(&(power_of_two(bits) % p)).unwrap();
    for_all(cases, patterned(bits), |words| {
        let held = words % power_of_two(field.bits()) % p;
        property(&held);
        property(&field.mul(&held, &r_inverse));
    });
}

/// A square has its own copy of a reduction, and no second factor to steer it to the rare carries.
#[test]
fn squares_with_patterned_operands_or_results_are_right() {
    for field in special_primes().into_iter().map(Field::Prime) {
        let (subjects, portable) = (subjects(&field), &prime_subjects(&field)[0]);
        let check = |a: &BigUint| assert_op(&field, &subjects, Op::Square, a, a);
        for_patterned(&field, 4000, check);
        for_patterned(&field, 400, |square| portable.sqrt(square).iter().for_each(check));
        for ones in (1..field.bits()).map(|len| power_of_two(len) - 1u8) {
            portable.sqrt(&ones).iter().for_each(check);
        }
    }
}

/// Z3 found the first twelve. Each sets a carry or borrow of Montgomery's rounds that patterns seldom
/// reach. With the last three, dropping any one carry of the MULX/ADX kernel changes a square.
#[test]
fn squares_that_take_the_rarest_carries_of_p224_are_right() {
    let field = Field::Prime(power_of_two(224) - power_of_two(96) + 1u8);
    let (subjects, r_inverse) = (subjects(&field), field.invert(&power_of_two(256)).unwrap());
    for held in [
        "800000000000000000000000",
        "dfffffffffffffff8000000000000001",
        "900000000000000020000000000000007fffffffffffffff",
        "1000000007fffffff00000000000000010000000000000001",
        "10000000000000000000000007fffffffffffffffffffffff",
        "1dfffffff7fffffffffffffff800000000000000000000001",
        "80000000000000000000000000000000000000000000000000000001",
        "80000000800000000000000000000000000000000000000000000001",
        "80000001000000007ffffffe00000000000000010000000000000001",
        "fffffffd00000001fffffffe7fffffffffffffff0000000100000001",
        "fffffffe000000007fffffff00000000000000010000000000000001",
        "fffffffe800000010000000000000000800000000000000000000001",
        "1ffffffffffffffffffffffff000000000000000000000001",
        "fffffffeffffffffffffffffffffffffffffffffffffffffffffffff",
        "fffffffffffffffffffffffffffffffeffffffffffffffffffffffff",
    ] {
        let a = field.mul(&from_hex(held), &r_inverse);
        assert_op(&field, &subjects, Op::Square, &a, &a);
    }
}

/// The primality test takes powers modulo numbers that may be composite.
#[test]
fn powers_are_right_for_any_odd_modulus() {
    let composites = [number(9), number(561), power_of_two(256) - 1u8, power_of_two(1025) - 1u8];
    for field in prime_fields().into_iter().chain(composites.map(Field::Prime)) {
        let subjects = prime_subjects(&field);
        let exponents = prop_oneof![below(number(40)), below(power_of_two(Uint::BITS))];
        for_all(6, (elements(&field), exponents), |(a, exponent)| {
            let expected = a.modpow(&exponent, field.modulus());
            subjects.iter().for_each(|f| assert_eq!(f.pow(&a, &exponent), expected, "{field:x?}"));
        });
    }
}
