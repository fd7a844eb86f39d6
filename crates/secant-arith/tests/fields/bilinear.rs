//! Settles the products and squares of the catalogue's binary fields, for all operands.
//!
//! `src/binary/degree.rs` shows that a product is bilinear, so its values on pairs of powers of t fix
//! it. A square is quadratic, so its values on one power and on sums of two fix it.

use std::collections::BTreeSet;
use std::iter::successors;

use secant_arith::binary::{self, SingleBinaryField, Visitor};
use secant_arith::{Cpu, FieldWords};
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

#[track_caller]
fn assert_same<F: SingleBinaryField>(f: &F, found: &[F::Elem], expected: &[F::Elem]) {
    let is_right = found.iter().map(|a| f.words(a)).eq(expected.iter().map(|a| f.words(a)));
    assert!(is_right, "wrong at degree {} on {}", f.degree(), f.backend());
}

/// Results that are made together each meet all operands, but never the same ones at once.
impl Visitor for &Powers {
    type Output = &'static str;

    fn visit<F: SingleBinaryField>(self, f: F) -> &'static str {
        let powers: Vec<_> = self.0.iter().map(|power| f.read_words(power)).collect();
        let len = powers.len() / 2;
        for (i, j) in (0..len).flat_map(|i| (0..len).map(move |j| (i, j))) {
            let exponents = [0, 1].map(|k| [(i + k) % len, (j + k) % len]);
            let [first @ [a, b], second] = exponents.map(|pair| pair.map(|k| &powers[k]));
            let products = exponents.map(|[i, j]| powers[i + j]);
            assert_same(&f, &[f.mul(a, b)], &products[..1]);
            assert_same(&f, &f.mul_pair(first, second), &products);
            if j <= i {
                let sums = |times: usize| {
                    exponents.map(|[i, j]| match i == j {
                        true => powers[times * i],
                        false => f.add(&powers[times * i], &powers[times * j]),
                    })
                };
                let ([c, d], squares) = (sums(1), sums(2));
                assert_same(&f, &[f.square(&c)], &squares[..1]);
                assert_same(&f, &f.square_pair([&c, &d], 1), &squares);
            }
        }
        f.backend()
    }
}

/// AVX-512 makes four products at once, and takes a square as one of them.
struct InFours<'a>(&'a Powers);

impl Visitor for InFours<'_> {
    type Output = ();

    fn visit<F: SingleBinaryField>(self, f: F) {
        let powers: Vec<_> = self.0.0.iter().map(|power| f.read_words(power)).collect();
        let len = powers.len() / 2;
        for (i, j) in (0..len).flat_map(|i| (0..len).map(move |j| (i, j))) {
            let exponents = [0, 1, 2, 3].map(|k| [(i + k) % len, (j + k) % len]);
            let products = f.mul_two_pairs(exponents.map(|pair| pair.map(|k| &powers[k])));
            assert_same(&f, products.as_flattened(), &exponents.map(|[i, j]| powers[i + j]));
        }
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
        if Cpu::detect().has_lanes() {
            binary::with_field(&f, Cpu::detect(), InFours(&powers));
        }
    }
}
