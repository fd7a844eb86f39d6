//! Key and curve files: what is written is read back, and what is wrong is named.

use super::prelude::*;

fn der(format: Format) -> EncodeOptions {
    EncodeOptions::new().format(format).encoding(Encoding::Der)
}

fn key_on(curve: &Curve) -> SecretKey {
    SecretKey::generate_with_rng(curve, &mut Seeded(0)).unwrap()
}

/// Writes a key, its public half and its curve by default and as JSON, and reads them back.
pub(super) fn assert_round_trips(curve: &Curve) {
    let (key, trusting) = (key_on(curve), LoadOptions::new().curve(curve));
    let compressed = EncodeOptions::new().point_format(PointFormat::Compressed);
    for options in [compressed.explicit_parameters(true), EncodeOptions::new().format(Format::Json)]
    {
        let loaded = SecretKey::load(&key.encode(&options).unwrap()).unwrap();
        assert_eq!((loaded.as_scalar(), loaded.curve().name()), (key.as_scalar(), curve.name()));
        let file = key.public_key().encode(&options).unwrap();
        assert_eq!(PublicKey::load_with(&file, &trusting).as_ref(), Ok(key.public_key()));
        assert_eq!(Curve::decode(&curve.encode(&options).unwrap()).as_ref(), Ok(curve));
    }
}

#[test]
fn every_named_curve_and_family_round_trips() {
    distinct_named_curves().iter().chain(&families()).for_each(assert_round_trips);
}

#[test]
fn every_format_and_encoding_is_recognised() {
    let mut count = 0;
    for key in ["secp160r1", "sect113r1"].map(|name| key_on(&named(name))) {
        for format in [Format::Pkcs8, Format::Sec1, Format::Spki, Format::EcParameters] {
            let encodings = [Encoding::Pem, Encoding::Der, Encoding::Hex];
            for (encoding, is_explicit) in
                encodings.into_iter().flat_map(|e| [(e, false), (e, true)])
            {
                let options = der(format).encoding(encoding).explicit_parameters(is_explicit);
                let options = options.point_format(PointFormat::Hybrid);
                let file = match format {
                    Format::Spki => key.public_key().encode(&options),
                    Format::EcParameters => key.curve().encode(&options),
                    _ => key.encode(&options).map(|file| file.to_vec()),
                };
                let found = inspect(&file.unwrap(), &LoadOptions::new()).unwrap();
                let form = (found.format(), found.encoding(), found.has_explicit_parameters());
                assert_eq!(form, (format, Some(encoding), is_explicit));
                match found.content() {
                    Content::SecretKey(found) => assert_eq!(found.as_scalar(), key.as_scalar()),
                    Content::PublicKey(found) => assert_eq!(found, key.public_key()),
                    Content::Curve(found) => assert_eq!(found, key.curve()),
                    other => panic!("{other:?}"),
                }
                count += 1;
            }
        }
    }
    assert_eq!(count, 48);
}

#[test]
fn bare_hex_has_a_fixed_width_and_needs_its_curve() {
    let (curve, bare) = (named("secp160r1"), EncodeOptions::new().format(Format::Bare));
    let (key, options) = (secret(&curve, &number(0xab)), LoadOptions::new().curve(&curve));
    let (d, q) = (key.encode(&bare).unwrap(), key.public_key().encode(&bare).unwrap());
    assert_eq!(*d, *format!("{:042x}\n", 0xab).as_bytes());
    assert_eq!(SecretKey::load_with(&d, &options).unwrap().as_scalar(), key.as_scalar());
    assert_fails!(SecretKey::load(&d), Error::CurveRequired);
    for point in [&q[..], &q[2..], &q.to_ascii_uppercase()] {
        assert_eq!(PublicKey::load_with(point, &options).as_ref(), Ok(key.public_key()));
    }
    assert_fails!(PublicKey::load(&q), Error::CurveRequired);

    assert_fails!(SecretKey::load_with(&d[2..], &options), Error::Malformed { .. });
    assert_fails!(SecretKey::load_with(b"decade", &options), Error::Malformed { .. });
}

#[test]
fn single_format_parsers_take_nothing_else() {
    let key = key_on(&named("P-256"));
    let files = [
        key.encode(&der(Format::Pkcs8)).unwrap().to_vec(),
        key.encode(&der(Format::Sec1)).unwrap().to_vec(),
        key.public_key().encode(&der(Format::Spki)).unwrap(),
        key.encode(&EncodeOptions::new()).unwrap().to_vec(),
        key.public_key().encode(&EncodeOptions::new()).unwrap(),
    ];
    let parse = |file: &[u8]| {
        let [pkcs8, sec1] = [SecretKey::from_pkcs8_der(file), SecretKey::from_sec1_der(file)]
            .map(|key| key.map(|key| key.public_key().clone()));
        [pkcs8, sec1, PublicKey::from_spki_der(file)].map(Result::ok)
    };
    for (i, file) in files.iter().enumerate() {
        assert_eq!(parse(file), [0, 1, 2].map(|j| (i == j).then(|| key.public_key().clone())));
        assert_eq!(parse(&[file, &[0][..]].concat()), [None, None, None]);
    }
}

#[test]
fn a_public_key_on_an_unnamed_curve_is_opt_in() {
    for curve in ["p130", "b131-dense"].map(unnamed) {
        let (key, options) = (key_on(&curve), EncodeOptions::new());
        let secret_file = key.encode(&options).unwrap().to_vec();
        assert_eq!(SecretKey::load(&secret_file).unwrap().curve(), &curve);
        for file in [key.public_key().encode(&options).unwrap(), secret_file] {
            assert_fails!(PublicKey::load(&file), Error::UnnamedCurve);
            let load = |options| PublicKey::load_with(&file, &options);
            for options in
                [LoadOptions::new().curve(&curve), LoadOptions::new().allow_unnamed_curve(true)]
            {
                assert_eq!(load(options).as_ref(), Ok(key.public_key()));
            }
            assert_fails!(
                load(LoadOptions::new().curve(&named("P-256"))),
                Error::CurveMismatch { .. }
            );
        }
    }
    let file = key_on(&unnamed("p130")).public_key().encode(&der(Format::Spki)).unwrap();
    assert_fails!(PublicKey::from_spki_der(&file), Error::UnnamedCurve);
}

#[test]
fn every_truncation_is_refused() {
    let key = key_on(&named("secp112r1"));
    let json = EncodeOptions::new().format(Format::Json);
    let binary = [der(Format::Pkcs8), der(Format::Sec1).explicit_parameters(true)];
    for options in binary.into_iter().chain([json]) {
        let file = key.encode(&options).unwrap();
        let end = file.len() - usize::from(file.ends_with(b"}\n"));
        for len in 0..end {
            assert_fails!(
                SecretKey::load(&file[..len]),
                Error::Truncated { .. } | Error::Malformed { .. } | Error::CurveRequired
            );
        }
        assert_fails!(SecretKey::load(&file[..end - 9]), Error::Truncated { .. });
    }
    let pem = key.encode(&EncodeOptions::new()).unwrap();
    assert_fails!(SecretKey::load(&pem[..pem.len() / 2]), Error::Truncated { .. });
}

/// The public half is stored beside the secret, so damage cannot yield another key.
#[test]
fn no_flipped_bit_gives_another_key() {
    for key in ["secp112r1", "sect113r1"].map(|name| key_on(&named(name))) {
        let file = key.encode(&der(Format::Pkcs8).explicit_parameters(true)).unwrap();
        for bit in 0..8 * file.len() {
            let mut damaged = file.to_vec();
            damaged[bit / 8] ^= 1 << (bit % 8);
            match SecretKey::load(&damaged) {
                Ok(loaded) => assert_eq!(loaded.as_scalar(), key.as_scalar(), "bit {bit}"),
                Err(error) => assert_ne!(error, Error::InvalidSignature),
            }
        }
    }
}

#[test]
fn each_fault_in_a_file_has_its_error() {
    let (curve, pem) = (named("P-256"), EncodeOptions::new());
    let key = key_on(&curve);
    let file = key.encode(&der(Format::Sec1)).unwrap();
    let with_scalar = |d: &[u8]| SecretKey::load(&[&file[..7], d, &file[39..]].concat());
    assert_eq!(with_scalar(&key.to_bytes()).unwrap().as_scalar(), key.as_scalar());
    assert_fails!(with_scalar(&[1; 32]), Error::KeyMismatch);
    assert_fails!(with_scalar(&[0; 32]), Error::ScalarOutOfRange);
    assert_fails!(with_scalar(&curve.order()), Error::ScalarOutOfRange);

    let public_file = key.public_key().encode(&pem).unwrap();
    assert_fails!(SecretKey::load(&public_file), Error::WrongKind { .. });
    assert_fails!(Curve::decode(&public_file), Error::WrongKind { .. });
    assert_fails!(PublicKey::load(&curve.encode(&pem).unwrap()), Error::WrongKind { .. });
    let other = key_on(&named("P-192")).public_key().encode(&pem).unwrap();
    assert_fails!(PublicKey::load(&[&public_file[..], &other].concat()), Error::Ambiguous { .. });
    for garbage in [&b""[..], b" \n", b"not a key", b"{\"a\": 1}", &[0xff; 40]] {
        assert_fails!(PublicKey::load(garbage), Error::Malformed { .. });
    }

    let mut padded = public_file;
    padded.resize(MAX_FILE_LEN, b'\n');
    assert_eq!(PublicKey::load(&padded).as_ref(), Ok(key.public_key()));
    padded.push(b'\n');
    assert_fails!(PublicKey::load(&padded), Error::TooLarge);
    assert_fails!(SecretKey::from_pkcs8_der(&padded), Error::TooLarge);
}

#[test]
fn a_format_that_cannot_hold_the_key_is_unsupported() {
    let key = key_on(&named("P-256"));
    assert_fails!(key.encode(&der(Format::Spki)), Error::Unsupported { .. });
    assert_fails!(key.encode(&der(Format::Bare)), Error::Unsupported { .. });
    assert_fails!(key.public_key().encode(&der(Format::Pkcs8)), Error::Unsupported { .. });
    let dense = key_on(&unnamed("b131-dense"));
    assert_fails!(dense.encode(&der(Format::Pkcs8)), Error::Unsupported { .. });
    assert!(dense.encode(&EncodeOptions::new()).unwrap().starts_with(b"{"));
}

#[test]
fn the_blocks_of_one_file_must_agree() {
    let (p256, k256) = (named("P-256"), named("secp256k1"));
    let pem = EncodeOptions::new();
    let (own, other) = (secret(&p256, &5u8.into()), secret(&p256, &6u8.into()));
    let beside = |key: &SecretKey| {
        [own.encode(&pem).unwrap().to_vec(), key.public_key().encode(&pem).unwrap()].concat()
    };
    assert_eq!(&PublicKey::load(&beside(&own)).unwrap(), own.public_key());
    assert_eq!(PublicKey::load(&beside(&other)), Err(Error::KeyMismatch));
    assert_eq!(SecretKey::load(&beside(&other)).unwrap_err(), Error::KeyMismatch);

    // The scalar 5 in SEC 1, with neither curve nor point.
    let bare = b"-----BEGIN EC PRIVATE KEY-----\nMAYCAQEEAQU=\n-----END EC PRIVATE KEY-----\n";
    let file = [&p256.encode(&pem).unwrap(), &bare[..]].concat();
    assert_eq!(SecretKey::load(&file).unwrap().public_key(), own.public_key());
    let overridden = SecretKey::load_with(&file, &LoadOptions::new().curve(&k256));
    assert!(matches!(overridden, Err(Error::CurveMismatch { .. })));
    let two_curves = [&k256.encode(&pem).unwrap(), &*own.encode(&pem).unwrap()].concat();
    assert!(matches!(SecretKey::load(&two_curves), Err(Error::CurveMismatch { .. })));
}

#[test]
fn an_rsa_public_key_is_not_taken_for_a_signature() {
    for len in [128, 200] {
        let modulus = [&[0x02, 0x81, len][..], &vec![0x55; len.into()]].concat();
        let der = [&[0x30, 0x81, len + 8][..], &modulus, &[0x02, 3, 1, 0, 1]].concat();
        let error = crate::inspect(&der, &LoadOptions::new()).unwrap_err();
        assert!(
            matches!(&error, Error::OtherAlgorithm { found } if found.contains("RSA")),
            "{error}"
        );
    }
}

#[test]
fn options_validate_a_curve_once_for_all_their_files() {
    let curve = unnamed("p130");
    let file =
        |d: u8| secret(&curve, &d.into()).public_key().encode(&EncodeOptions::new()).unwrap();
    let trusting = || LoadOptions::new().allow_unnamed_curve(true);
    let options = trusting();
    let [first, second, apart] = [(2, options.clone()), (3, options.clone()), (3, trusting())]
        .map(|(d, options)| PublicKey::load_with(&file(d), &options).unwrap());
    assert_eq!(first.curve().address(), second.curve().address());
    assert_ne!(first.curve().address(), apart.curve().address());
    // Having been validated earns it no trust.
    let strict = options.allow_unnamed_curve(false);
    assert_fails!(PublicKey::load_with(&file(2), &strict), Error::UnnamedCurve);
}
