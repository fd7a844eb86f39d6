//! The named curves and their names.

use std::collections::BTreeSet;

use secant_arith::Cpu;
use serde_json::Value;

use super::prelude::*;
use crate::bytes::be_bytes;
use secant_group::basis::{NormalBasis, published};

/// The rows of `curves.json`, by whether their order is prime.
fn rows(has_prime_order: bool) -> Vec<Value> {
    let mut rows = json_list(PUBLISHED_CURVES, "curves");
    rows.retain(|row| row["n_prime"] == has_prime_order);
    rows
}

#[test]
fn the_catalogue_holds_the_published_curves() {
    let rows = rows(true);
    assert_eq!(rows.len(), 94);
    for row in &rows {
        let name = json_text(row, "name");
        let curve = named(name);
        assert_eq!(group_of(&curve), json_group(row), "{name}");
        assert_eq!(curve.oid(), row["oid"].as_str());
        assert_eq!(curve.seed(), row["seed"].as_str().map(hex).as_deref());
        let aliases = row["aliases"].as_object().unwrap().values().filter(|alias| *alias != name);
        let aliases = BTreeSet::from_iter(aliases.map(|alias| alias.as_str().unwrap()));
        assert_eq!((curve.name(), curve.aliases()), (Some(name), &*Vec::from_iter(aliases)));
        assert_eq!(Curve::decode(row.to_string().as_bytes()), Ok(curve));
    }
}

#[test]
fn each_function_is_named_for_its_curve() {
    macro_rules! check {
        ($($function:ident)*) => {
            let functions = [$((stringify!($function), curves::$function())),*];
            assert_eq!(functions.len(), Curve::names().count());
            for ((function, curve), name) in functions.into_iter().zip(Curve::names()) {
                assert_eq!(function, name.to_lowercase().replace('-', "_"));
                assert_eq!((curve.name(), &curve), (Some(name), &named(name)));
            }
        };
    }
    with_curve_functions!(check);
}

#[test]
fn the_nist_fields_have_the_published_polynomials_and_betas() {
    let mut rows = rows(true);
    rows.retain(|row| row["polynomial_form"].is_string());
    assert_eq!(rows.len(), 10);
    for row in &rows {
        let [m, t] = ["m", "T"].map(|key| row["field"][key].as_u64().unwrap() as usize);
        let f = named(json_text(row, "polynomial_form")).domain().parameters.field.value();
        assert!(published::field_polynomial(m).unwrap().eq_vartime(&f), "{m}");
        let beta = published::beta_vartime(NormalBasis::new(m, t).unwrap(), &f).unwrap();
        let expected = hex(json_text(&row["field"], "beta_in_polynomial_basis"));
        assert_eq!(be_bytes(&beta, m.div_ceil(8)), expected);
    }
}

#[test]
fn every_name_alias_and_oid_reaches_its_curve_in_any_case() {
    assert_eq!(Curve::names().count(), 94);
    for name in Curve::names() {
        let curve = named(name);
        for alias in [name].iter().chain(&curve.oid()).chain(curve.aliases()) {
            for typed in [alias.to_string(), alias.to_uppercase(), alias.to_lowercase()] {
                assert_eq!(named(&typed).name(), Some(name));
            }
        }
    }
}

#[test]
fn every_curve_passes_full_validation_and_implies_its_cofactor() {
    for curve in distinct_named_curves() {
        let validated = curve.validated(Cpu::detect());
        assert_eq!(validated.map(|curve| curve.cofactor()), Ok(curve.cofactor()), "{curve}");
    }
}

#[test]
fn parameters_get_their_name() {
    for curve in distinct_named_curves() {
        assert_eq!(builder(&group_of(&curve)).build().unwrap().name(), curve.name());
    }
}

#[test]
fn twins_are_equal_keep_their_oids_and_yield_their_name_to_sec() {
    let twins = [
        (3, "sect163k1"),
        (4, "sect113r1"),
        (5, "c2pnb163v1"),
        (6, "secp112r1"),
        // Disputed: this is OpenSSL's reading.
        (7, "secp160r2"),
        (10, "sect233k1"),
        (11, "sect233r1"),
        (12, "secp224r1"),
    ];
    for (arc, name) in twins {
        let (twin, oid) =
            (named(&format!("wap-wsg-idm-ecid-wtls{arc}")), format!("2.23.43.1.4.{arc}"));
        assert_eq!(twin, named(name));
        assert_eq!(builder(&group_of(&twin)).build().unwrap().name(), Some(name));

        let file = secret(&twin, &number(5)).encode(&EncodeOptions::new()).unwrap();
        for options in [LoadOptions::new(), LoadOptions::new().curve(&named(name))] {
            assert_eq!(SecretKey::load_with(&file, &options).unwrap().curve().oid(), Some(&*oid));
        }
    }
    assert_ne!(named("wap-wsg-idm-ecid-wtls7"), named("secp160r1"));
}

#[test]
fn oakley_groups_are_refused_by_name() {
    for name in ["Oakley-EC2N-3", "oakley-ec2n-4"] {
        assert_eq!(Curve::named(name), Err(ParameterError::OakleyGroup.into()));
    }
}

#[test]
fn oakley_groups_are_refused_by_parameters() {
    let refusals = Vec::from_iter(rows(false).iter().map(|row| builder(&json_group(row)).build()));
    assert_eq!(refusals, vec![Err(ParameterError::OakleyGroup.into()); 2]);
}

#[test]
fn an_unknown_name_gets_a_suggestion_only_if_one_is_near() {
    let cases = [
        ("p256", Some("P-256")),
        ("brainpol256r1", Some("brainpoolP256r1")),
        ("scep256k1", Some("secp256k1")),
        // Each of these is one edit from a curve that may not be the one meant.
        ("K-256", None),
        ("BN-256", None),
        ("BP-521", None),
        ("P-512", None),
        ("secp256r2", None),
        ("secp2561", None),
        ("brainpoolP256", None),
        ("SECT283K", Some("sect283k1")),
        ("ed25519", None),
        ("", None),
        ("кривая", None),
    ];
    for (typed, nearest) in cases {
        assert_fails!(Curve::named(typed), Error::UnknownCurve { suggestion, .. } if suggestion == nearest);
    }
    let message = |typed: &str| Curve::named(typed).unwrap_err().to_string();
    assert!(message("p256").ends_with("did you mean P-256?"));
    assert!(message(&"x-".repeat(50_000)).len() < 100);
}

#[test]
fn other_libraries_names_find_their_curves() {
    for (theirs, ours) in [
        ("BP-256", "brainpoolP256r1"),
        ("bp512", "brainpoolP512r1"),
        ("BP384R1", "brainpoolP384r1"),
        ("BP256T1", "brainpoolP256t1"),
        ("brainpool160r1", "brainpoolP160r1"),
        ("brainpool320t1", "brainpoolP320t1"),
        ("NIST192p", "secp192r1"),
        ("NIST P-521", "secp521r1"),
        ("nistp224", "secp224r1"),
        ("nistk163", "sect163k1"),
        ("NIST B-163", "sect163r2"),
        ("P-256K", "secp256k1"),
    ] {
        assert_eq!(named(theirs).name(), Some(ours));
    }
    for name in ["BP-255", "BP256R2", "BP2560", "NIST163p", "nistk256", "BP", "BP25é", "é256"] {
        assert_fails!(Curve::named(name), Error::UnknownCurve { .. });
    }
}

#[test]
fn a_key_given_as_a_name_is_not_repeated() {
    let message = |typed: &str| Curve::named(typed).unwrap_err().to_string();
    for key in ["0123456789abcdef0123", "0x01:23:45:67:89:ab:cd:ef", "AbC+dEf/GhI0jKl1MnO2pQ=="] {
        assert_eq!(message(key), "unknown curve \"…\"");
    }
    for name in Curve::names() {
        assert!(message(&format!("{name}x")).contains(name));
    }
}
