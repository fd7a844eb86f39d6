//! Normal bases: which exist, how they multiply, and curves and files in them.

use secant_arith::Cpu;
use serde_json::{Value, json};

use super::files::assert_round_trips;
use super::prelude::*;
use super::reference::assert_agrees;
use secant_group::basis::{self, Isomorphism, NormalBasis};

/// Unnamed curves of types 1, 3 and 2.
pub(super) fn normal_fixtures() -> Vec<Value> {
    let entries = json_list(include_str!("fixtures/normal.json"), "curves");
    assert_eq!(entries.len(), 3);
    entries
}

pub(super) fn decode(entry: &Value) -> Result<Curve, Error> {
    Curve::decode(entry.to_string().as_bytes())
}

/// The map into the sparse basis must turn the reference's product into the product there.
fn assert_multiplies(m: usize, t: usize, cpu: Cpu) {
    let (field, mut rng) = (textbook::Field::normal(m, t), Seeded(0));
    let f = basis::sparse_polynomial(m, cpu);
    let map = Isomorphism::new(NormalBasis::new(m, t).unwrap(), &f, cpu);
    for _ in 0..4 {
        let [a, b] = [(); 2].map(|()| rng.nonzero_below(&field.size()));
        let [x, y] = [&a, &b].map(|element| map.to_polynomial.apply(&uint(element)).declassify());
        let product = map.to_normal.apply(&basis::field::modulo(&f, cpu).product(&x, &y));
        assert!(product.declassify().eq_vartime(&uint(&field.mul(&a, &b))), "m = {m}, T = {t}");
        // Squaring rotates to the right.
        assert_eq!(field.square(&a), (&a >> 1) + ((&a % 2u8) << (m - 1)));
    }
}

#[test]
fn small_bases_exist_and_multiply_as_in_the_reference() {
    let mut count = 0;
    for (m, t) in (2..=40).flat_map(|m| (1..=12).map(move |t| (m, t))) {
        let exists = textbook::NormalBasis::new(m, t).is_some();
        assert_eq!(NormalBasis::new(m, t).is_ok(), exists, "m = {m}, T = {t}");
        if exists {
            assert_multiplies(m, t, Cpu::PORTABLE);
            count += 1;
        }
    }
    assert_eq!(count, 93);
}

#[test]
fn wide_bases_and_large_types_multiply_as_in_the_reference() {
    for (m, t) in [(163, 256), (92, 245), (571, 10), (1018, 1), (1019, 2), (1020, 9)] {
        assert_multiplies(m, t, Cpu::detect());
    }
}

#[test]
fn x9_62_implies_type_2_then_1_then_the_smallest() {
    let implied = |m| NormalBasis::standard(m).map(NormalBasis::basis_type);
    // 210 has types 1 and 2, and 100 only type 1.
    assert!(NormalBasis::new(210, 1).is_ok());
    for (m, t) in [(210, 2), (100, 1), (163, 4), (233, 2), (283, 6), (409, 4), (571, 10)] {
        assert_eq!(implied(m), Ok(t));
    }
    for m in 2..=1024 {
        assert_eq!(implied(m).is_ok_and(|t| t <= 49), m % 8 != 0, "{m}");
    }
}

#[test]
fn the_search_finds_the_polynomials_of_the_standards() {
    let search = |m| basis::sparse::search_vartime(m, &|f| basis::field::modulo(f, Cpu::detect()));
    for m in [163, 233, 283, 409, 571] {
        assert!(search(m).eq_vartime(&basis::published::field_polynomial(m).unwrap()), "{m}");
    }
    for name in ["sect113r1", "sect131r1", "c2tnb191v1", "sect193r1", "c2tnb239v1", "c2tnb359v1"] {
        let curve = named(name);
        assert!(search(curve.field_bits()).eq_vartime(&curve.domain().parameters.field.value()));
    }
}

#[test]
#[ignore = "slow: a search for each degree"]
fn every_degree_has_a_sparse_polynomial() {
    for m in 2..=1024 {
        assert_eq!(basis::sparse_polynomial(m, Cpu::detect()).bits_vartime(), m + 1);
    }
}

#[test]
fn unnamed_curves_agree_with_the_reference() {
    for entry in normal_fixtures() {
        let (curve, group) = (decode(&entry).unwrap(), json_group(&entry));
        assert_eq!((curve.name(), &group_of(&curve)), (None, &group));
        assert_eq!(builder(&group).build().as_ref(), Ok(&curve));
        assert_agrees(&curve, &group);
        assert_round_trips(&curve);
    }
}

#[test]
fn batches_and_prepared_keys_work() {
    let (curve, digest) = (named("K-163-normal"), Hash::Sha256.digest(b"message"));
    let (group, keys) = (group_of(&curve), batch::generate(&curve, 20).unwrap());
    let items = Vec::from_iter(keys.iter().map(|key| (key, &digest)));
    let signatures =
        Vec::from_iter(batch::sign_digest(&items, &SignOptions::new()).into_iter().flatten());
    let (first, q) = (keys[0].public_key(), group.mul_generator(&big(&keys[0].to_bytes())));
    assert_eq!(sec1(first.as_point()), group.curve.encode(&q));
    assert!(group.verifies(&q, &digest, &halves(&signatures[0])));

    let mut expected = vec![Err(Error::InvalidSignature); keys.len()];
    expected[0] = Ok(());
    for key in [first, &first.prepare()] {
        let claims = Vec::from_iter(signatures.iter().map(|s| (key, &digest[..], s)));
        assert_eq!(batch::verify_prehash(&claims), expected);
    }
    let pairs = Vec::from_iter(keys.iter().map(|key| (key, first)));
    for (key, shared) in keys.iter().zip(batch::diffie_hellman(&pairs)) {
        assert_eq!(*shared.unwrap(), *keys[0].diffie_hellman(key.public_key()).unwrap());
    }
}

#[test]
fn der_holds_gn_basis_and_no_type() {
    let der = EncodeOptions::new().encoding(Encoding::Der);
    let file = named("K-163-normal").encode(&der).unwrap();
    // m = 163, the OID of gnBasis, and NULL.
    let field = hex("020200a306092a8648ce3d010203010500");
    let start = file.windows(field.len()).position(|window| window == field).unwrap();
    assert_eq!(Curve::decode(&file).unwrap().name(), Some("K-163-normal"));
    assert_eq!(named("c2onb191v4").encode(&der), Ok(hex("06082a8648ce3d030008")));

    let with = |offset: usize, byte| {
        let mut file = file.clone();
        file[start + offset] = byte;
        Curve::decode(&file)
    };
    assert_eq!(with(3, 168), Err(ParameterError::NoNormalBasis.into()));
    assert_eq!(with(2, 0x7f), Err(ParameterError::FieldTooLarge.into()));
    assert_fails!(with(field.len() - 2, 4), Error::Malformed { .. });
}

#[test]
fn another_type_than_the_implied_one_needs_json() {
    let change = BasisChange::new(&named("K-163"), &Basis::NormalOfType(16)).unwrap();
    let (curve, options) = (change.curve(), EncodeOptions::new());
    assert!(curve.encode(&options).unwrap().starts_with(b"{"));
    assert_fails!(curve.encode(&options.encoding(Encoding::Pem)), Error::Unsupported { .. });
    assert_agrees(curve, &group_of(curve));
    assert_round_trips(curve);
}

#[test]
fn a_bad_field_is_refused_for_its_own_reason() {
    use ParameterError::{FieldTooLarge, Generator, NoNormalBasis, NormalBasisTypeTooLarge};

    let entry = &normal_fixtures()[0];
    let with = |member: &str, value: Value| {
        let mut entry = entry.clone();
        entry["field"][member] = value;
        decode(&entry)
    };
    assert_eq!(with("T", Value::Null), Ok(decode(entry).unwrap()));
    for (member, value, reason) in [
        ("T", 0, NoNormalBasis),
        // 201 is composite, and modulo the prime 401 the order of 2^4 is only 50.
        ("T", 2, NoNormalBasis),
        ("T", 4, NoNormalBasis),
        ("T", 7, Generator(PointError::NotOnCurve)),
        ("T", 257, NormalBasisTypeTooLarge),
        ("T", usize::MAX, NormalBasisTypeTooLarge),
        ("m", 0, NoNormalBasis),
        ("m", 1, NoNormalBasis),
        ("m", 2, ParameterError::CoefficientOutsideField),
        ("m", 1025, FieldTooLarge),
        ("m", usize::MAX, FieldTooLarge),
    ] {
        assert_eq!(with(member, json!(value)), Err(reason.into()), "{member} = {value}");
    }
    for (member, value) in [("m", Value::Null), ("T", json!(-1)), ("poly", json!([100, 15, 0]))] {
        assert_fails!(with(member, value), Error::Malformed { .. });
    }
}

#[test]
fn published_compressed_points_decode_and_c2onb239v5_is_refused() {
    let mut rows = json_list(PUBLISHED_CURVES, "curves");
    rows.retain(|row| row["field"]["basis"] == "normal" && row["g_compressed"].is_string());
    assert_eq!(rows.len(), 3);
    for row in &rows {
        let curve = named(json_text(row, "name"));
        assert_eq!(
            Point::from_sec1(&curve, &hex(json_text(row, "g_compressed"))),
            Ok(curve.generator())
        );
    }
    let unverified = &json_list(PUBLISHED_CURVES, "unverified")[0];
    assert_eq!(decode(unverified), Err(ParameterError::GeneratorOrder.into()));
}
