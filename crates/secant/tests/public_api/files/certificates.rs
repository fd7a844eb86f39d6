//! What a certificate says, and checking it against its issuer.

use secant::Hash;

use super::build::*;
use super::*;

fn keys() -> [SecretKey; 3] {
    [-2, -3, -4].map(|d| small_key(&named("brainpoolP256r1"), d))
}

fn verify(certificate: &[u8], issuers: impl AsRef<[u8]>, time: i64) -> Result<PublicKey, Error> {
    Certificate::load(certificate)?.verify(issuers.as_ref(), &LoadOptions::new(), time)
}

#[track_caller]
fn assert_invalid(result: Result<PublicKey, Error>, words: &str) {
    assert!(matches!(result, Err(Error::InvalidCertificate { .. })), "{result:?}");
    assert_says(result, words);
}

#[test]
fn its_facts_are_read() {
    let [leaf, ca, _] = keys();
    let draft =
        Draft { dates: ["500101000000Z", "99991231235959Z"], ..Draft::new("a", "b", spki(&leaf)) };
    let found = Certificate::load(&draft.ids(b"own", b"other").der(&ca)).unwrap();
    assert_eq!(
        (found.not_before(), found.not_after()),
        (Some(-631_152_000), Some(253_402_300_799))
    );
    assert_eq!(found.serial(), Some(&[0x80, 7][..]));
    assert_eq!((found.key_id(), found.issuer_key_id()), (Some(&b"own"[..]), Some(&b"other"[..])));
    assert!(!found.is_ca() && Certificate::load(&file("issuer.pem")).unwrap().is_ca());
    let request = Certificate::load(&file("public-request.pem")).unwrap();
    assert_eq!((request.serial(), request.not_after(), request.issuer()), (None, None, None));
}

#[test]
fn a_name_stays_one_name() {
    let [key, ..] = keys();
    let subject =
        |name| Certificate::load(&Draft::new(name, "", spki(&key)).der(&key)).unwrap().subject();
    assert_eq!(subject("a, O=Bank"), r"CN=a\, O=Bank");
    assert_eq!(subject("#a+b;\"<c>\\ "), r#"CN=\#a\+b\;\"\<c\>\\\ "#);
    assert_eq!(subject("a\u{202e}\u{9b}\u{2028}\n"), r"CN=a\E2\80\AE\C2\9B\E2\80\A8\0A");
    assert_eq!(subject("O'Neil Zu\u{308}rich 東京"), "CN=O'Neil Zu\u{308}rich 東京");
}

#[test]
fn dates_names_and_the_ca_flag_are_checked() {
    let [leaf, ca, _] = keys();
    let issuer = Draft::new("CA", "CA", spki(&ca));
    let (draft, trusted) = (Draft::new("leaf", "ca", spki(&leaf)), issuer.clone().ca().pem(&ca));
    let good = draft.der(&ca);
    let (first, last) = (1_577_836_800, 2_840_140_800);
    for time in [first, NOW, last] {
        assert_eq!(verify(&good, &trusted, time).as_ref(), Ok(ca.public_key()));
    }
    // A bare key has no name and no flag, but the dates still count.
    assert!(verify(&good, spki(&ca), NOW).is_ok());
    for issuers in [trusted.clone().into(), spki(&ca)] {
        assert_invalid(verify(&good, &issuers, first - 1), "not yet valid");
        assert_invalid(verify(&good, &issuers, last + 1), "expired on 2060-01-01T00:00:00Z");
    }
    let misnamed = Draft::new("leaf", "Bank", spki(&leaf)).der(&ca);
    assert_invalid(verify(&misnamed, &trusted, NOW), "names the issuer CN=Bank, but CN=CA signed");
    assert_invalid(verify(&good, issuer.pem(&ca), NOW), "is not a CA");
    assert_invalid(
        verify(&good, issuer.pem(&ca) + &pem("PUBLIC KEY", &spki(&ca)), NOW),
        "is not a CA",
    );
    let only_lists = issuer.clone().ca().with(15, &[3, 2, 1, 2]).pem(&ca);
    assert_invalid(verify(&good, &only_lists, NOW), "key usage");
    let expired =
        Draft { dates: ["100101000000Z", "110101000000Z"], ..issuer.clone().ca() }.pem(&ca);
    assert_invalid(verify(&good, &expired, NOW), "CN=ca, expired on 2011");
    assert!(verify(&good, expired + &trusted, NOW).is_ok());
    assert!(verify(&issuer.der(&ca), issuer.pem(&ca), NOW).is_ok());
    let no_day = Draft { dates: ["200230000000Z", "400101000000Z"], ..draft.clone() }.der(&ca);
    assert_says(verify(&no_day, &trusted, NOW), "a date in the certificate cannot be read");

    let signer = Certificate::load(&misnamed)
        .unwrap()
        .find_signer(issuer.pem(&ca).as_bytes(), &LoadOptions::new());
    assert_eq!(signer.as_ref(), Ok(ca.public_key()));

    let list = draft.revocation_list(&ca);
    assert!(verify(pem("X509 CRL", &list).as_bytes(), &only_lists, NOW).is_ok());
    assert_invalid(verify(&list, &trusted, last + 1), "expired");
    assert_eq!(verify(&draft.revocation_list(&leaf), &trusted, NOW), Err(Error::InvalidSignature));
    assert_says(PublicKey::load(&list), "found a revocation list");
}

#[test]
fn the_issuer_is_found_in_a_bundle() {
    let [leaf, ca, other] = keys();
    let root = |name, key| Draft::new(name, name, spki(key)).ca().der(key);
    let rsa = Draft::new("RSA", "RSA", foreign_spki("1.2.840.113549.1.1.1")).ca().der(&other);
    let certificate = Draft::new("leaf", "CA", spki(&leaf)).der(&ca);
    let members = [rsa.clone(), root("CA", &other), root("CA", &ca), root("other", &other)];
    let master_list = sequence(&[&[2, 1, 0], &tlv(0x31, &[&members.concat()])]);
    let in_pem = String::from_iter(members.iter().map(|der| pem("CERTIFICATE", der)));
    for bundle in [members.concat(), master_list, in_pem.into()] {
        assert_eq!(verify(&certificate, bundle, NOW).as_ref(), Ok(ca.public_key()));
    }
    assert_eq!(verify(&certificate, members[..2].concat(), NOW), Err(Error::InvalidSignature));
    let strangers = [rsa, root("other", &other)].concat();
    assert_invalid(verify(&certificate, strangers, NOW), "its issuer is not in the file: CN=CA");
}

#[test]
fn every_ecdsa_algorithm_verifies_or_is_called_ecdsa() {
    let [leaf, ca, _] = keys();
    let check = |algorithm: &[&[u8]], hash, is_raw| {
        let draft = Draft {
            algorithm: sequence(algorithm),
            hash,
            is_raw,
            ..Draft::new("a", "b", spki(&leaf))
        };
        Certificate::load(&draft.der(&ca))?.verify_signature(ca.public_key())
    };
    let sha3 = [Hash::Sha3_224, Hash::Sha3_256, Hash::Sha3_384, Hash::Sha3_512];
    let specified =
        |hash: &str| [oid("1.2.840.10045.4.3"), sequence(&[&oid(hash), &[5, 0]])].concat();
    for (i, hash) in sha3.into_iter().enumerate() {
        assert_eq!(check(&[&oid(&format!("0.4.0.127.0.7.1.1.4.1.{}", 8 + i))], hash, true), Ok(()));
        assert_eq!(
            check(&[&specified(&format!("2.16.840.1.101.3.4.2.{}", 7 + i))], hash, false),
            Ok(())
        );
    }
    assert_eq!(check(&[&specified("1.3.14.3.2.26")], Hash::Sha1, false), Ok(()));
    assert_eq!(check(&[&specified("2.16.840.1.101.3.4.2.2")], Hash::Sha384, false), Ok(()));
    let others = ["0.4.0.127.0.7.1.1.4.1.6", "1.2.840.10045.4.2", "1.3.6.1.5.5.7.6.32"].map(oid);
    for algorithm in others.into_iter().chain([specified("1.2.840.113549.2.5")]) {
        assert_says(check(&[&algorithm], Hash::Sha1, false), "signed with ECDSA under");
    }
}

#[test]
fn card_verifiable_certificates_chain_and_verify() {
    let [terminal, root, verifier] = keys();
    let chain = [
        cv_certificate(&root, ["UTCVCA00001"; 2], [3, 3], &root),
        cv_certificate(&verifier, ["UTDV00001", "UTCVCA00001"], [2, 3], &root),
        cv_certificate(&terminal, ["UTIS00001", "UTDV00001"], [0, 3], &verifier),
    ];
    assert_public(&chain[0], &LoadOptions::new(), &root);
    assert_public(tlv(0x67, &[&chain[0]]), &LoadOptions::new(), &root);
    assert_eq!(PublicKey::load(&chain[1]), Err(Error::CurveRequired));
    assert_public(chain.concat(), &on("brainpoolP256r1"), &terminal);

    let last_second = NOW + 365 * 86_400 - 1;
    assert!(verify(&chain[1], &chain[0], last_second).is_ok());
    assert_invalid(verify(&chain[1], &chain[0], last_second + 1), "expired");
    let forged =
        Certificate::load(&cv_certificate(&root, ["X", "UTIS00001"], [0, 3], &terminal)).unwrap();
    assert_invalid(forged.verify(&chain[2], &on("brainpoolP256r1"), NOW), "is not a CA");
}

#[test]
fn a_link_certificate_is_signed_with_the_hash_of_its_issuer() {
    let [new, root, _] = keys();
    let issuer = cv_certificate(&root, ["UTCVCA00001"; 2], [3, 3], &root);
    let link = cv_certificate(&new, ["UTCVCA00002", "UTCVCA00001"], [3, 4], &root);
    assert_eq!(verify(&link, issuer, NOW).as_ref(), Ok(root.public_key()));
}
