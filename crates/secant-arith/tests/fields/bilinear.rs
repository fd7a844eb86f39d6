//! Settles the products and squares of the catalogue's binary fields, for all operands.
//!
//! `src/binary/degree.rs` shows that a product is bilinear, so its values on pairs of powers of t fix
//! it. A square is quadratic, so its values on one power and on sums of two fix it.

use std::collections::BTreeSet;
use std::iter::successors;

use secant_arith::FieldWords;
use secant_arith::binary::{self, SingleBinaryField, Visitor};
use secant_reference::data::PUBLISHED_CURVES;
use secant_reference::{BigUint, Field, number};
use serde_json::Value;

use crate::support::{on_each_backend, uint};

/// Holds t^k modulo F = f·t^(64N − m), for each k below 128N.
struct Powers(Vec<FieldWords>);

impl Powers {
    fn new(field: &Field) -> Self {
        let bits = field.bits().next_multiple_of(64);
        let ring = Field::Binary(field.modulus() << (bits - field.bits()));
        let words = |power: BigUint| *uint(&power).words().first_chunk().unwrap();
        let powers = successors(Some(number(1)), |power| Some(ring.mul(power, &number(2))));
        Self(powers.take(2 * bits).map(words).collect())
    }
}

impl Visitor for &Powers {
    type Output = &'static str;

    fn visit<F: SingleBinaryField>(self, f: F) -> &'static str {
        let powers: Vec<_> = self.0.iter().map(|power| f.read_words(power)).collect();
        let words = |a: F::Elem| {
            let mut words = FieldWords::default();
            f.write_words(&a, &mut words);
            words
        };
        let assert_all = |single, [first, second]: [F::Elem; 2], expected, case: &str| {
            let is_right = [single, first, second].map(words) == [words(expected); 3];
            assert!(is_right, "{case} is wrong at degree {} on {}", f.degree(), f.backend());
        };
        let basis = &powers[..powers.len() / 2];
        for (i, a) in basis.iter().enumerate() {
            for (j, b) in basis.iter().enumerate() {
                assert_all(f.mul(a, b), f.mul_pair([a, b], [a, b]), powers[i + j], "a product");
            }
            let sums = (0..i).map(|j| (f.add(a, &basis[j]), f.add(&powers[2 * i], &powers[2 * j])));
            for (c, expected) in sums.chain([(*a, powers[2 * i])]) {
                assert_all(f.square(&c), f.square_pair([&c, &c], 1), expected, "a square");
            }
        }
        f.backend()
    }
}

#[test]
#[ignore = "slow"]
fn catalogue_fields_are_right_on_a_basis() {
    let published: Value = serde_json::from_str(PUBLISHED_CURVES).unwrap();
    let polynomials: BTreeSet<Vec<usize>> = (published["curves"].as_array().unwrap().iter())
        .filter(|curve| curve["field"]["basis"] == "polynomial")
        .map(|curve| serde_json::from_value(curve["field"]["poly"].clone()).unwrap())
        .collect();
    assert_eq!(polynomials.len(), 21);
    for field in polynomials.iter().map(|exponents| Field::binary(exponents)) {
        let (f, powers) = (uint(field.modulus()), Powers::new(&field));
        on_each_backend(&field, |cpu| binary::with_field(&f, cpu, &powers), |backend| *backend);
    }
}
