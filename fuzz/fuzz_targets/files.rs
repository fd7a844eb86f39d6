//! Every reader of files. Whatever is read must survive being written and read again.
//!
//! Under `cfg(fuzzing)` the library allows only cheap key derivations, so encrypted keys stay fast.

#![no_main]

use secant::{
    Certificate, Content, Curve, EncodeOptions, Format, LoadOptions, PublicKey, SecretKey,
    Signature,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&selector, file)) = input.split_first() else { return };
    let curve = secant_fuzz::choose(selector).curve();
    let trusting = LoadOptions::new().allow_unnamed_curve(true).passphrase(secant_fuzz::PASSPHRASE);
    let writing = EncodeOptions::new().explicit_parameters(file.len() % 2 == 1);

    for options in [&trusting, &LoadOptions::new().curve(curve)] {
        match secant::inspect(file, options) {
            Ok(inspection) => round_trip(inspection.content(), &writing, &trusting),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }

    // A key that is given unasked is the file's only one, but for certificates.
    if let Ok(key) = PublicKey::load_with(file, &trusting) {
        let entries = secant::inspect_all(file, &trusting).unwrap();
        for entry in entries.iter().filter(|entry| entry.certificate().is_none()) {
            let other = entry.inspection().ok().and_then(|found| found.content().public_key());
            assert!(other.is_none_or(|other| *other == key), "another key was passed over");
        }
    }
    for entry in secant::inspect_all(file, &trusting).iter().flatten().take(2) {
        let picking = entry.key_id().into_iter().fold(trusting.clone(), LoadOptions::key_id);
        if let (Ok(found), Ok(key)) = (entry.inspection(), PublicKey::load_with(file, &picking)) {
            assert!(found.content().public_key().is_none_or(|listed| *listed == key));
        }
    }
    if let Ok(key) = PublicKey::load(file).or_else(|_| PublicKey::from_spki_der(file)) {
        assert!(key.curve().name().is_some(), "an unnamed curve was trusted unasked");
    }
    if let Ok(key) = SecretKey::from_pkcs8_der(file).or_else(|_| SecretKey::from_sec1_der(file)) {
        round_trip(&Content::SecretKey(key), &writing, &trusting);
    }
    if let Ok(key) = SecretKey::load_with(file, &LoadOptions::new().curve(curve)) {
        assert_eq!(key.curve(), curve);
    }
    if let Ok(curve) = Curve::decode(file) {
        round_trip(&Content::Curve(curve), &writing, &trusting);
    }
    if let Ok(certificate) = Certificate::load(file) {
        let names = [certificate.subject(), certificate.issuer().unwrap_or_default()].concat();
        assert!(!names.contains(char::is_control));
        // No seed was signed by these keys.
        assert!(certificate.verify_signature(secant_fuzz::choose(selector).public_key()).is_err());
        if certificate.verify(file, &trusting, 1_900_000_000).is_ok() {
            assert!(certificate.find_signer(file, &trusting).is_ok());
        }
    }
    let signatures =
        [Signature::from_loose_der(file), Signature::from_tpm(file).map(|found| found.0)];
    for signature in signatures.into_iter().flatten() {
        round_trip(&Content::Signature(signature), &writing, &trusting);
    }
    if let Some(bytes) = secant::decode_text(file) {
        assert!(bytes.len() <= file.len());
    }
});

fn round_trip(content: &Content, writing: &EncodeOptions, reading: &LoadOptions) {
    match content {
        Content::SecretKey(key) => {
            let again = SecretKey::load(&key.encode(writing).unwrap()).unwrap();
            assert_eq!(again.as_scalar(), key.as_scalar());
            let is_restricted = |key: &SecretKey| key.public_key().is_for_agreement_only();
            assert_eq!(is_restricted(&again), is_restricted(key));
            // These hold only a few curves.
            let files =
                [Format::Jwk, Format::OpenSsh].map(|f| key.encode(&EncodeOptions::new().format(f)));
            for file in files.into_iter().flatten() {
                assert_eq!(SecretKey::load(&file).unwrap().as_scalar(), key.as_scalar());
            }
        }
        Content::PublicKey(key) => {
            assert_eq!(PublicKey::load_with(&key.encode(writing).unwrap(), reading).unwrap(), *key);
        }
        Content::Curve(curve) => {
            assert_eq!(Curve::decode(&curve.encode(writing).unwrap()).unwrap(), *curve);
        }
        Content::Signature(signature) => {
            assert_eq!(Signature::from_der(&signature.to_der()).unwrap(), *signature);
        }
        other => panic!("this target does not know {other:?}"),
    }
}
