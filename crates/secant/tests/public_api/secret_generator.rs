//! The base point given to `with_generator` stays out of files until the caller publishes it.

use secant::{Basis, BasisChange, Curve, EncodeOptions, Error, Format, LoadOptions};
use secant::{PublicKey, SecretKey};

use crate::fixtures::*;

fn mapped(name: &str) -> Curve {
    let curve = named(name);
    curve.with_generator(small_key(&curve, 7).public_key().as_point()).unwrap()
}

#[track_caller]
fn assert_secret(curve: &Curve) {
    let key = small_key(curve, 3);
    let formats = Format::ALL.iter().filter(|&&format| format != Format::Bare);
    let chosen = formats.map(|&format| EncodeOptions::new().format(format));
    for options in chosen.chain([EncodeOptions::new(), EncodeOptions::new().passphrase(b"x")]) {
        assert_eq!(curve.encode(&options), Err(Error::SecretGenerator));
        assert_eq!(key.public_key().encode(&options), Err(Error::SecretGenerator));
        assert_eq!(key.encode(&options).unwrap_err(), Error::SecretGenerator);
    }
}

#[test]
fn only_bare_keys_are_written() {
    for curve in ["brainpoolP256r1", "K-163"].map(mapped) {
        assert_secret(&curve);
        let (key, bare) = (small_key(&curve, 3), EncodeOptions::new().format(Format::Bare));
        let options = LoadOptions::new().curve(&curve);
        let secret = SecretKey::load_with(&key.encode(&bare).unwrap(), &options).unwrap();
        let public = PublicKey::load_with(&key.public_key().encode(&bare).unwrap(), &options);
        assert_eq!(secret.public_key(), &public.unwrap());
        assert_secret(secret.curve());
    }
}

#[test]
fn a_change_of_basis_keeps_the_secret() {
    let curve = mapped("K-163");
    assert_secret(BasisChange::new(&curve, &Basis::Normal).unwrap().curve());
    let public = BasisChange::new(&curve.publish_generator(), &Basis::Normal).unwrap();
    assert!(public.curve().encode(&EncodeOptions::new()).is_ok());
}

#[test]
fn publishing_gives_an_equal_curve_and_leaves_the_first_secret() {
    let (curve, options) = (mapped("P-256"), EncodeOptions::new());
    let public = curve.publish_generator();
    let stored = Curve::decode(&public.encode(&options).unwrap()).unwrap();
    assert_eq!((&public, &stored), (&curve, &curve));
    assert_eq!(stored.encode(&options), public.encode(&options));
    assert_secret(&curve);
    assert_secret(&public.with_generator(&public.generator()).unwrap());
}

#[test]
fn a_named_curves_own_base_point_is_no_secret() {
    let (curve, options) = (named("P-256"), EncodeOptions::new());
    let same = curve.with_generator(&curve.generator()).unwrap();
    assert_eq!(same.encode(&options).unwrap(), curve.encode(&options).unwrap());
}
