//! The words that stand for choices and errors. Programs depend on them.

use std::fmt::Debug;
use std::str::FromStr;

use secant::{CurveBuilder, Encoding, Error, Format, Hash, Point, PointFormat};

use crate::fixtures::named;

fn check<T>(all: &[T], name: fn(T) -> &'static str, expected: &str)
where
    T: Copy + Debug + PartialEq + FromStr<Err = Error>,
{
    assert_eq!(Vec::from_iter(all.iter().copied().map(name)).join(", "), expected);
    for &value in all {
        assert_eq!(name(value).parse(), Ok(value));
        assert_eq!(
            format!(" {}\n", name(value).to_uppercase().replace('-', "_")).parse(),
            Ok(value)
        );
    }
    for wrong in [String::new(), format!("{}x", name(all[0]))] {
        let error = wrong.parse::<T>().unwrap_err();
        assert_eq!(error.code(), "unknown-name");
        assert!(error.to_string().ends_with(&format!("{wrong:?}; the choices are {expected}")));
    }
}

#[test]
fn choices_parse_from_their_names() {
    check(PointFormat::ALL, PointFormat::name, "uncompressed, compressed, hybrid");
    check(Encoding::ALL, Encoding::name, "pem, der, hex, base64, base64url, binary");
    check(
        Format::ALL,
        Format::name,
        "pkcs8, sec1, spki, ec-parameters, json, bare, der-signature, jwk, openssh, certificate, \
         certificate-request, crl, pkcs12, cose, cng, pkcs11-point, apple, data-group, \
         cv-certificate",
    );
    check(
        Hash::ALL,
        Hash::name,
        "sha1, sha224, sha256, sha384, sha512, sha512-224, sha512-256, sha3-224, sha3-256, \
         sha3-384, sha3-512",
    );
}

#[test]
fn errors_name_their_kind_and_their_check() {
    let curve = named("K-163");
    for (error, code, failed_check) in [
        (Error::InvalidSignature, "invalid-signature", None),
        (
            Point::from_coordinates(&curve, &[1], &[5]).unwrap_err(),
            "invalid-point",
            Some("not-on-curve"),
        ),
        (Point::identity(&curve).x().unwrap_err(), "invalid-point", Some("infinity")),
        (CurveBuilder::prime(&[7]).build().unwrap_err(), "invalid-parameters", Some("missing")),
    ] {
        assert_eq!((error.code(), error.failed_check()), (code, failed_check));
    }
}
