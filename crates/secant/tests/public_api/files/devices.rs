//! The formats of tokens, passports, phones and Windows, built from their published layouts.

use secant::{Hash, Signature, batch};

use super::build::*;
use super::*;
use crate::fixtures::random_keys;

fn key_on(curve: &str) -> SecretKey {
    random_keys(&[named(curve)], 1).remove(0)
}

/// In binary and in each spelling. No cut of it gives a key.
#[track_caller]
fn assert_reads(
    bytes: &[u8],
    options: &LoadOptions,
    key: &SecretKey,
    format: Format,
    has_secret: bool,
) {
    let texts = [hex(bytes), Base64::encode_string(bytes), format!("{bytes:?}")];
    for file in texts.map(String::into_bytes).into_iter().chain([bytes.to_vec()]) {
        assert_eq!(secant::inspect(&file, options).map(|found| found.format()), Ok(format));
        assert_public(&file, options, key);
        assert_eq!(SecretKey::load_with(&file, options).is_ok(), has_secret);
    }
    for len in 0..bytes.len() {
        let found = PublicKey::load_with(&bytes[..len], options);
        assert!(
            found.is_err() || (format, found.as_ref()) == (Format::Apple, Ok(key.public_key()))
        );
    }
}

#[test]
fn cose_keys() {
    let plain = LoadOptions::new();
    for (curve, number) in [
        ("P-256", &[1][..]),
        ("P-521", &[3]),
        ("secp256k1", &[8]),
        ("brainpoolP320r1", &[0x19, 1, 1]),
    ] {
        let key = key_on(curve);
        for has_secret in [false, true] {
            assert_reads(&cose(&key, number, has_secret), &plain, &key, Format::Cose, has_secret);
        }
    }
    let (key, other) = (key_on("P-256"), key_on("P-384"));
    let [x, y] = coordinates(&key);
    // With an id and a list of operations, y as one bit, and the type last.
    let start = b"\xa6\x02\x42id\x04\x81\x02\x20\x01\x21\x58\x20";
    let compressed = [&start[..], &x, &[0x22, 0xf4 + (y[31] & 1), 1, 2]].concat();
    assert_reads(&compressed, &plain, &key, Format::Cose, false);
    let set = [vec![0x82], cose(&other, &[2], false), compressed].concat();
    assert_says(PublicKey::load(&set), "several different keys");
    assert_public(&set, &plain.key_id("id"), &key);
    let edwards = [&b"\xa4\x01\x01\x03\x27\x20\x06\x21\x58\x20"[..], &x].concat();
    assert_says(PublicKey::load(&edwards), "Ed25519");
}

#[test]
fn cng_blobs() {
    for (curve, magic, has_secret) in [
        ("P-256", "ECS1", false),
        ("P-256", "ECK2", true),
        ("P-384", "ECK3", false),
        ("P-384", "ECS4", true),
        ("P-521", "ECS5", false),
        ("P-521", "ECS6", true),
    ] {
        let key = key_on(curve);
        assert_reads(
            &cng(&key, magic, has_secret),
            &LoadOptions::new(),
            &key,
            Format::Cng,
            has_secret,
        );
    }
    let (key, options) = (key_on("brainpoolP256r1"), on("brainpoolP256r1"));
    assert_reads(&cng(&key, "ECDV", true), &options, &key, Format::Cng, true);
    assert_eq!(PublicKey::load(&cng(&key, "ECKP", false)), Err(Error::CurveRequired));

    let curve = key.curve();
    let secant::Field::Prime { p, .. } = curve.field() else { panic!() };
    let counts = [1u32, 1, 0, 32, 32, 1, 0].map(u32::to_le_bytes).concat();
    let generator = curve.generator().to_sec1(PointFormat::Uncompressed)[1..].to_vec();
    let numbers = [p, curve.a(), curve.b(), generator, curve.order(), vec![1]].concat();
    let full = [b"ECDV", &counts[..], &numbers, &point(&key)[1..], &key.to_bytes()].concat();
    assert_reads(&full, &LoadOptions::new(), &key, Format::Cng, true);
    assert_says(PublicKey::load(b"RSA1\0\x08\0\0\x03\0\0\0"), "an RSA key");
}

#[test]
fn pkcs11_points_and_apple_keys() {
    for curve in ["P-256", "P-521", "K-163", "B-571", "secp160r1"] {
        let (key, options) = (key_on(curve), on(curve));
        for form in [PointFormat::Uncompressed, PointFormat::Compressed] {
            let wrapped = tlv(4, &[&key.public_key().to_sec1(form)]);
            assert_reads(&wrapped, &options, &key, Format::Pkcs11Point, false);
        }
        let mut apple = [point(&key), key.to_bytes().to_vec()].concat();
        assert_reads(&apple, &options, &key, Format::Apple, true);
        *apple.last_mut().unwrap() ^= 1;
        assert_eq!(SecretKey::load_with(&apple, &options).err(), Some(Error::KeyMismatch));
    }
}

#[test]
fn passport_data_groups() {
    let standardized = |number: u8, key: &SecretKey| {
        let algorithm = sequence(&[&oid("0.4.0.127.0.7.1.2"), &[2, 1, number]]);
        sequence(&[&algorithm, &tlv(3, &[&[0], &point(key)])])
    };
    let plain = LoadOptions::new();
    let names = "P-192 brainpoolP192r1 P-224 brainpoolP224r1 P-256 brainpoolP256r1 brainpoolP320r1 \
                 P-384 brainpoolP384r1 brainpoolP512r1 P-521";
    for (number, key) in (8..).zip(names.split(' ').map(key_on)) {
        assert_public(standardized(number, &key), &plain, &key);
    }
    let [a, b] = ["brainpoolP256r1", "P-384"].map(key_on);
    assert_says(PublicKey::load(&standardized(2, &a)), "a DH key");
    assert_says(PublicKey::load(&standardized(19, &a)), "parameter number 19");
    assert_reads(&tlv(0x6f, &[&spki(&a)]), &plain, &a, Format::DataGroup, false);

    let info = |key: &[u8], id: &[u8]| sequence(&[&oid("0.4.0.127.0.7.2.2.1.2"), key, id]);
    let protocol = sequence(&[&oid("0.4.0.127.0.7.2.2.3.2.2"), &[2, 1, 1]]);
    let group_14 = |infos: &[&[u8]]| tlv(0x6e, &[&tlv(0x31, infos)]);
    let one = group_14(&[&protocol, &info(&standardized(13, &a), &[])]);
    assert_reads(&one, &plain, &a, Format::DataGroup, false);
    assert_public([one, vec![0xff; 9]].concat(), &plain, &a);
    let two = group_14(&[&info(&spki(&a), &[2, 1, 1]), &info(&spki(&b), &[2, 1, 65])]);
    assert_says(PublicKey::load(&two), "(id 65)");
    assert_public(&two, &plain.key_id("65"), &b);
    assert_says(PublicKey::load(&group_14(&[&protocol])), "no key for chip authentication");
}

#[test]
fn pkcs8_in_ber() {
    let key = key_on("K-233");
    let der = key.encode(&form(Format::Pkcs8).encoding(Encoding::Der)).unwrap();
    let fields = Vec::<Any>::from_der(&der).unwrap();
    let [version, algorithm, inner] = [0, 1, 2].map(|i| fields[i].value());
    let endless = |tag, content: &[u8]| [&[tag, 0x80], content, &[0, 0]].concat();
    let padded = |tag, content: &[u8]| [&[tag, 0x82, 0, content.len() as u8], content].concat();
    let inner = endless(0x30, Any::from_der(inner).unwrap().value());
    let pieces = endless(0x24, &[tlv(4, &[&inner[..9]]), padded(4, &inner[9..])].concat());
    let ber = endless(0x30, &[padded(2, version), endless(0x30, algorithm), pieces].concat());
    assert_reads(&ber, &LoadOptions::new(), &key, Format::Pkcs8, true);
    assert!(SecretKey::from_pkcs8_der(&ber).is_err());
    assert_says(
        SecretKey::load(pem("PRIVATE KEY", &[0x30, 0x80].repeat(9999)).as_bytes()),
        "damaged",
    );
}

#[test]
fn a_key_for_agreement_does_not_sign_and_stays_so() {
    let key = key_on("K-233");
    let der = key.encode(&form(Format::Pkcs8).encoding(Encoding::Der)).unwrap();
    for algorithm in ["1.3.132.1.12", "1.3.132.1.13"] {
        let file = edit(&der, &[1, 0], &|_| Some(oid(algorithm)[2..].to_vec()));
        let restricted = SecretKey::load(&file).unwrap();
        assert_eq!(
            *restricted.encode(&form(Format::Pkcs8).encoding(Encoding::Der)).unwrap(),
            *file
        );
        let in_json = SecretKey::load(&restricted.encode(&form(Format::Json)).unwrap()).unwrap();
        let change = secant::BasisChange::new(key.curve(), &secant::Basis::Normal).unwrap();
        let pems = [&key, &restricted].map(|key| key.encode(&EncodeOptions::new()).unwrap());
        let [after, before] = [[0, 1], [1, 0]]
            .map(|order| SecretKey::load(order.map(|i| &*pems[i]).concat().as_slice()).unwrap());
        for key in
            [&restricted, &in_json, &after, &before, &change.secret_key(&restricted).unwrap()]
        {
            let digest = Hash::Sha256.digest(b"");
            assert_says(key.sign(Hash::Sha256, b""), "key agreement only");
            assert_says(key.sign_digest(&digest, &Default::default()), "key agreement only");
            assert_says(
                batch::sign_digest(&[(key, &digest)], &Default::default()).remove(0),
                "agreement",
            );
            assert!(key.diffie_hellman(key.public_key()).is_ok());
            let public = key.public_key().encode(&EncodeOptions::new()).unwrap();
            assert!(PublicKey::load(&public).unwrap().prepare().is_for_agreement_only());
        }
        assert_says(restricted.encode(&form(Format::Sec1)), "key agreement only");
    }
}

#[test]
fn signatures_of_tpms_and_careless_writers() {
    let (r, s) = ([0xd1; 24], [&[0][..], &[0x6d; 23]].concat());
    let strict = Signature::from_raw(&named("P-192"), &[&r[..], &s].concat()).unwrap();
    let loose = sequence(&[&tlv(2, &[&r]), &tlv(2, &[&s])]);
    for bytes in [loose.clone(), [&[0x30, 0x81], &loose[1..], &[0, 0]].concat()] {
        assert_eq!(Signature::from_loose_der(&bytes).as_ref(), Ok(&strict));
        assert_says(Signature::from_der(&bytes), "the DER signature is damaged");
    }
    assert!(Signature::from_loose_der(&[loose, vec![1]].concat()).is_err());

    let tpm = [&[0, 0x18, 0, 0x0c, 0, 24][..], &r, &[0, 24], &s].concat();
    assert_eq!(Signature::from_tpm(&tpm), Ok((strict, Hash::Sha384)));
    (0..tpm.len()).for_each(|len| assert!(Signature::from_tpm(&tpm[..len]).is_err()));
    assert!(Signature::from_tpm(&[tpm, vec![0]].concat()).is_err());
}

#[test]
fn files_that_are_not_read_are_named() {
    let signed = |payload: &str| {
        let data = sequence(&[&[2, 1, 3], &tlv(0x31, &[]), &sequence(&[&oid(payload)])]);
        sequence(&[&oid("1.2.840.113549.1.7.2"), &tlv(0xa0, &[&data])])
    };
    let enveloped = sequence(&[&oid("1.2.840.113549.1.7.3"), &tlv(0xa0, &[&[5, 0]])]);
    for (file, words) in [
        (b"\xfe\xed\xfe\xed\0\0\0\x02\0\0\0\0".to_vec(), "a Java keystore"),
        (b"\xce\xce\xce\xce\0\0\0\x02\0\0\0\0".to_vec(), "a Java keystore"),
        (signed("1.2.840.113549.1.7.1"), "a CMS or PKCS#7 file"),
        (pem("PKCS7", &signed("1.2.840.113549.1.7.1")).into(), "a CMS or PKCS#7 file"),
        (enveloped, "a CMS or PKCS#7 message"),
        (signed("2.23.136.1.1.2"), "a CSCA master list"),
        (tlv(0x77, &[&signed("2.23.136.1.1.1")]), "a passport's security object; `tail -c +3 "),
    ] {
        assert_says(PublicKey::load(&file), words);
        assert_says(Certificate::load(&file), words);
    }
}
