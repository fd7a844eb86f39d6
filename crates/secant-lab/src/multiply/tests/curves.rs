use std::collections::BTreeSet;

use num_bigint::BigUint;
use secant_reference::data::CUSTOM_CURVES;

use super::{Toy, affine, default_field, product_mul, with_group};
use crate::curve::Curve;
use crate::field::Modulus;
use crate::group::{Coordinates, Group};
use crate::load;
use crate::load::ONB_DEGREES;
use crate::multiply::Method;
use crate::recode::Recoding;
use crate::row::{Row, Status};

/// (n − 2)G, in the lab and in the product.
fn agrees_with_the_product(curve: &Curve) {
    let (product, k) = (curve.to_product().unwrap(), curve.order() - 2u8);
    with_group(curve, |g| {
        let table = Method::new("mul-wnaf").prepare(g, &g.generator()).unwrap();
        assert_eq!(g.affine(&table.mul(&k)), product_mul(&product, &k), "{}", curve.name());
    });
}

#[test]
fn the_papers_named_curves_are_the_products() {
    let prime = [192, 224, 256, 384, 521].map(|bits| format!("P-{bits}"));
    let binary = [163, 233, 283, 409, 571].map(|m| [format!("B-{m}"), format!("K-{m}")]);
    for name in prime.iter().chain(binary.as_flattened()).map(String::as_str).chain(["c2tnb191v1"])
    {
        let curve = load::open(name).unwrap();
        assert_eq!(curve.to_product().unwrap(), secant::Curve::named(name).unwrap());
        assert_eq!(curve.ring().is_some(), name.starts_with('K'));
        agrees_with_the_product(&curve);
    }
    let faster = load::named("c2tnb191v1-k71").unwrap();
    assert_eq!(*faster.modulus(), Modulus::polynomial(&[191, 71, 0]));
    assert_eq!(faster.order(), load::named("c2tnb191v1").unwrap().order());
}

#[test]
fn the_product_accepts_the_curves_in_normal_bases() {
    for m in ONB_DEGREES {
        let curve = load::named(&format!("onb-{m}")).unwrap();
        assert_eq!(*curve.modulus(), Modulus::Normal { m, basis_type: 2 });
        agrees_with_the_product(&curve);
    }
    let koblitz = load::named("K-233-normal").unwrap();
    let (product, k) = (koblitz.to_product().unwrap(), koblitz.order() / 7u8);
    with_group(&koblitz, |g| {
        let table = Method::new("mul-wtnaf").prepare(g, &g.generator()).unwrap();
        assert_eq!(g.affine(&table.mul(&k)), product_mul(&product, &k));
    });
}

#[test]
fn the_custom_curves_agree_with_the_product() {
    let list: serde_json::Value = serde_json::from_str(CUSTOM_CURVES).unwrap();
    let entries = list["curves"].as_array().unwrap();
    assert_eq!(entries.len(), 30);
    for entry in entries {
        agrees_with_the_product(&load::decode(entry.to_string().as_bytes()).unwrap());
    }
}

#[test]
fn textbook_curves_open_from_text() {
    let texts = ["p=23,a=1,b=1,gx=3,gy=10", "p = 0x17, a=-22, b=1, gx=3, gy=-13, n=28"];
    for curve in texts.map(load::open).map(Result::unwrap) {
        assert_eq!(*curve.order(), 28u8.into());
        assert!(curve.to_product().is_err());
        with_group(&curve, |g| {
            assert_eq!(g.affine(&g.double(&g.generator())), Some([7u8.into(), 12u8.into()]));
        });
    }
    assert_eq!(*load::open("f=0x13,a=8,b=9,gx=8,gy=1").unwrap().order(), 11u8.into());
    let normal = load::open("m=5,a=0,b=31,gx=0,gy=31").unwrap();
    assert_eq!(*normal.modulus(), Modulus::Normal { m: 5, basis_type: 2 });
}

#[test]
fn a_toy_curve_in_a_file_is_refused_with_the_way_to_give_it() {
    let json =
        r#"{"field": {"type": "prime", "p": 23}, "a": 1, "b": 1, "gx": 3, "gy": 10, "n": 28}"#;
    let error = load::decode(json.as_bytes()).unwrap_err().to_string();
    let (reason, example) = error.split_once("such as ").unwrap();
    assert!(reason.starts_with("unsound curve parameters"), "{error}");
    assert_eq!(*load::open(example).unwrap().order(), 28u8.into());
}

#[test]
fn a_parameter_file_opens_and_an_error_names_it() {
    let product = secant::Curve::named("brainpoolP160r1").unwrap();
    let file = product.encode(&secant::EncodeOptions::new().explicit_parameters(true)).unwrap();
    assert_eq!(load::decode(&file).unwrap().to_product().unwrap(), product);
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    assert!(load::open(manifest).unwrap_err().to_string().starts_with(manifest));
}

#[test]
fn bad_parameters_are_refused_with_the_reason() {
    for (text, reason) in [
        ("p=23,a=-3,b=2,gx=1,gy=0", "singular"),
        ("f=0x13,a=1,b=0,gx=0,gy=0", "singular"),
        ("p=21,a=1,b=1,gx=0,gy=1", "prime"),
        ("p=0,a=-1,b=1,gx=0,gy=1", "2 to 1024 bits"),
        ("f=0x15,a=1,b=1,gx=0,gy=1", "reducible"),
        ("p=23,a=23,b=1,gx=3,gy=10", "a is too large"),
        ("p=23,a=1,b=1,gx=26,gy=10", "x is too large"),
        ("p=23,a=1,b=1,gx=3,gy=11", "not on the curve"),
        ("p=23,a=1,b=1,gx=3,gy=10,n=27", "is not O"),
        ("p=23,a=1,b=1,gx=3,gy=10,n=0", "Hasse"),
        ("p=23,a=1,b=1,gx=3,gy=10,n=56", "Hasse"),
        ("p=0x7fffffff,a=1,b=1,gx=0,gy=1", "needs n"),
        ("p=23,a=1,b=1,gx=3", "gy must be given"),
        ("p=23,a=1,a=2", "given once"),
        ("p=23,a=x", "a must be a decimal number"),
        ("p=-23", "without a sign"),
        ("p=23,f=0x13", "give one field"),
        ("q=23", "is not a curve parameter"),
        ("onb-90", "the degrees are"),
        ("P-255", "unknown curve"),
    ] {
        let error = load::open(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
    let (curve, other) = (load::named("P-192").unwrap(), load::named("P-224").unwrap());
    assert!(Group::new(&curve, &*default_field(&other), Coordinates::default_for(&curve)).is_err());
}

#[test]
fn every_toy_point_compresses_as_in_the_reference() {
    for toy in Toy::all() {
        with_group(&toy.curve, |g| {
            let size = u8::try_from(toy.curve.modulus().size()).unwrap();
            for (x, bit) in
                (0..size).map(BigUint::from).flat_map(|x| [(x.clone(), false), (x, true)])
            {
                let lifts =
                    toy.reference.lift(&x).into_iter().flat_map(|p| [toy.reference.neg(&p), p]);
                let expected =
                    { lifts }.find(|p| (toy.reference.encode_compressed(p)[0] == 3) == bit);
                assert_eq!(g.decompress(&x, bit).ok(), expected.as_ref().and_then(affine));
                if let Ok([x, y]) = g.decompress(&x, bit) {
                    assert_eq!(g.compress(&g.point_of_any_order(&x, &y).unwrap()), Some((x, bit)));
                }
            }
            assert_eq!(g.compress(&g.infinity()), None);
            assert!(g.decompress(&size.into(), false).is_err());
        });
    }
}

/// P-224 has 2^96 | p − 1, and two of the degrees are even.
#[test]
fn base_points_compress_as_in_the_product() {
    for name in ["P-192", "P-224", "B-163", "c2pnb176v1", "onb-89", "onb-134"] {
        let curve = load::named(name).unwrap();
        let bytes =
            curve.to_product().unwrap().generator().to_sec1(secant::PointFormat::Compressed);
        let (x, bit) = (BigUint::from_bytes_be(&bytes[1..]), bytes[0] == 3);
        with_group(&curve, |g| {
            assert_eq!(g.decompress(&x, bit).unwrap(), *curve.generator(), "{name}");
            assert_eq!(g.decompress(&x, !bit).ok(), g.affine(&g.negate(&g.generator())), "{name}");
            assert_eq!(g.compress(&g.generator()), Some((x, bit)), "{name}");
        });
    }
}

#[test]
fn the_built_rows_are_what_can_be_chosen() {
    let built = |rows: &[Row], prefix: &str| {
        let rows = rows.iter().filter(|row| matches!(row.status, Status::Built { .. }));
        BTreeSet::from_iter(rows.map(|row| row.id).filter(|id| id.starts_with(prefix)))
    };
    assert_eq!(built(crate::multiply::rows::MULTIPLIERS, "mul-"), Method::ids().collect());
    assert_eq!(built(crate::recode::rows::RECODINGS, ""), Recoding::ALL.map(Recoding::id).into());
    let operations = ["point-compress", "point-multi-double-binary", "point-multi-double-prime"];
    assert_eq!(
        built(crate::group::rows::CURVES, "point-"),
        Coordinates::ids().chain(operations).collect()
    );
}
