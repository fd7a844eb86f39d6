//! What the traits write, OpenSSL reads, and the other way round.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use pkcs8::spki::{Error::KeyMalformed, Error::OidUnknown, SubjectPublicKeyInfoOwned};
use pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding};
use secant::{Certificate, Curve, LoadOptions, PublicKey, SecretKey, Signature};
use x509_cert::builder::{Builder, CertificateBuilder, profile::cabf::Root};
use x509_cert::der::{Encode, EncodePem, asn1::BitString};
use x509_cert::request::RequestBuilder;
use x509_cert::time::Validity;

/// Both output streams of a call that must succeed.
fn openssl(arguments: &str, input: &str) -> String {
    let mut command = Command::new("openssl");
    command.args(arguments.split(' ')).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

fn generate(curve: &str) -> SecretKey {
    SecretKey::generate(&Curve::named(curve).unwrap()).unwrap()
}

#[test]
fn openssl_verifies_a_request_under_each_default_hash() {
    for (curve, hash) in [("P-256", "SHA256"), ("sect283k1", "SHA384"), ("BP-512", "SHA512")] {
        let key = generate(curve);
        let builder = RequestBuilder::new("CN=meter".parse().unwrap()).unwrap();
        let request = builder.build::<_, Signature>(&key).unwrap();
        let text = openssl("req -verify -noout -text", &request.to_pem(LineEnding::LF).unwrap());
        assert!(
            text.contains("verify OK") && text.contains(&format!("ecdsa-with-{hash}")),
            "{text}"
        );

        let signature = Signature::try_from(&request.signature).unwrap();
        let signed = request.info.to_der().unwrap();
        key.public_key().verify(key.curve().default_hash(), &signed, &signature).unwrap();
    }
    assert_eq!(
        Signature::try_from(&BitString::new(1, [0]).unwrap()).unwrap_err().code(),
        "malformed"
    );
}

#[test]
fn a_key_signs_its_own_certificate() {
    let key = generate("sect283k1");
    let profile = Root::new(false, "CN=Root,O=Secant,C=UT".parse().unwrap()).unwrap();
    let validity = Validity::from_now(Duration::from_secs(60)).unwrap();
    let subject = SubjectPublicKeyInfoOwned::from_key(key.public_key()).unwrap();
    let builder = CertificateBuilder::new(profile, 1u32.into(), validity, subject).unwrap();
    let der = builder.build::<_, Signature>(&key).unwrap().to_der().unwrap();
    let signer = Certificate::load(&der).unwrap().find_signer(&der, &LoadOptions::new());
    assert_eq!(signer.as_ref(), Ok(key.public_key()));
}

#[test]
fn keys_are_written_as_openssl_writes_them() {
    for curve in ["prime256v1", "sect283k1"] {
        let secret = openssl(&format!("genpkey -algorithm EC -pkeyopt group:{curve}"), "");
        let public = openssl("pkey -pubout", &secret);
        let key = SecretKey::from_pkcs8_pem(&secret).unwrap();
        assert_eq!(PublicKey::from_public_key_pem(&public).as_ref(), Ok(key.public_key()));
        assert_eq!(key.public_key().to_public_key_pem(LineEnding::LF).unwrap(), public);
        assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), secret);
    }
}

#[test]
fn the_traits_keep_the_safety_rules() {
    let secret = openssl("genpkey -algorithm ed25519", "");
    let unknown = OidUnknown { oid: "1.3.101.112".parse().unwrap() };
    assert_eq!(PublicKey::from_public_key_pem(&openssl("pkey -pubout", &secret)), Err(unknown));
    assert_eq!(SecretKey::from_pkcs8_pem(&secret).unwrap_err(), unknown.into());

    let mut off_curve = generate("P-256").public_key().to_public_key_der().unwrap().into_vec();
    *off_curve.last_mut().unwrap() ^= 1;
    assert_eq!(PublicKey::from_public_key_der(&off_curve), Err(KeyMalformed));

    let curve = Curve::named("P-256").unwrap();
    let mapped = curve.with_generator(&-curve.generator()).unwrap();
    let hidden = SecretKey::generate(&mapped).unwrap();
    assert!(hidden.to_pkcs8_der().is_err() && hidden.public_key().to_public_key_der().is_err());
    let unnamed = SecretKey::generate(&mapped.publish_generator()).unwrap();
    let der = unnamed.public_key().to_public_key_der().unwrap();
    assert_eq!(PublicKey::from_public_key_der(der.as_bytes()), Err(KeyMalformed));
}
