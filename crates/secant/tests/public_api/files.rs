//! Each container of keys, on files that OpenSSL and OpenSSH made, and what is said of wrong ones.

#![cfg(all(feature = "json", feature = "openssh", feature = "x509"))]

mod build;
mod certificates;
mod choosing;
mod devices;
mod released;
mod spellings;

use std::fs;

use base64ct::{Base64, Base64UrlUnpadded, Encoding as _};
use der::{Decode, Encode, Tag, asn1::Any};
use secant::{Certificate, Curve, EncodeOptions, Encoding, Error, Format, LoadOptions};
use secant::{PointFormat, PublicKey, SecretKey};

use crate::fixtures::{Source, named, small_key};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/key_files");

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(file(name)).unwrap()
}

fn names(prefix: &str) -> Vec<String> {
    let names = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with(prefix)).collect()
}

/// The key of the fixtures.
fn key() -> SecretKey {
    SecretKey::load(&file("secret-pkcs8.pem")).unwrap()
}

fn unlocking() -> LoadOptions {
    LoadOptions::new().passphrase(file("passphrase").trim_ascii_end())
}

fn on(curve: &str) -> LoadOptions {
    LoadOptions::new().curve(&named(curve))
}

fn form(format: Format) -> EncodeOptions {
    EncodeOptions::new().format(format)
}

fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

#[track_caller]
fn assert_secret(file: impl AsRef<[u8]>, options: &LoadOptions, expected: &SecretKey) {
    let found = SecretKey::load_with(file.as_ref(), options);
    let found = found.as_ref().map(SecretKey::as_scalar);
    assert_eq!(found, Ok(expected.as_scalar()), "{}", file.as_ref().escape_ascii());
}

#[track_caller]
fn assert_public(file: impl AsRef<[u8]>, options: &LoadOptions, expected: &SecretKey) {
    let found = PublicKey::load_with(file.as_ref(), options);
    assert_eq!(found.as_ref(), Ok(expected.public_key()), "{}", file.as_ref().escape_ascii());
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.expect_err(words).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

/// `der` with the content of one value changed. `path` has its index in each sequence on the way.
fn edit(der: &[u8], path: &[usize], change: &dyn Fn(&[u8]) -> Option<Vec<u8>>) -> Vec<u8> {
    let value = Any::from_der(der).unwrap();
    let Some((&index, path)) = path.split_first() else {
        let changed = change(value.value()).map(|new| Any::new(der::Tagged::tag(&value), new));
        return changed.map(|value| value.unwrap().to_der().unwrap()).unwrap_or_default();
    };
    let fields = Vec::<Any>::from_der(der).unwrap();
    let mut fields = Vec::from_iter(fields.iter().map(|field| field.to_der().unwrap()));
    fields[index] = edit(&fields[index], path, change);
    Any::new(Tag::Sequence, fields.concat()).unwrap().to_der().unwrap()
}

fn der_of(name: &str) -> Vec<u8> {
    secant::decode_text(&file(name)).unwrap().to_vec()
}

#[test]
fn every_container_gives_the_same_key() {
    let (key, plain) = (key(), LoadOptions::new());
    // OpenSSL printed the numbers, so they do not come from the loader.
    let printed = text("text-alone.txt").replace([':', ' ', '\n'], "");
    assert!(printed.contains(&hex(&key.to_bytes())));
    assert!(printed.contains(&hex(&key.public_key().to_sec1(PointFormat::Uncompressed))));

    let [secret, locked, public] = ["secret-", "locked-", "public-"].map(names);
    assert_eq!([secret.len(), locked.len(), public.len()], [5, 17, 9]);
    for file in secret.iter().chain(&locked).map(|name| file(name)) {
        assert_secret(&file, &unlocking(), &key);
        assert_public(&file, &unlocking(), &key);
    }
    for file in public.iter().map(|name| file(name)) {
        assert_public(&file, &plain, &key);
        assert_says(SecretKey::load(&file), "expected a secret key, found a public key");
    }
    assert_says(SecretKey::load_with(&file("text-alone.txt"), &on("P-256")), "no PEM block");
}

#[test]
fn a_missing_or_wrong_passphrase_is_named() {
    for name in names("locked-") {
        assert_eq!(SecretKey::load(&file(&name)).err(), Some(Error::PassphraseRequired), "{name}");
        // Enough to meet good padding by chance, where a try is cheap.
        for guess in 0..if name.contains("openssh") { 2 } else { 600 } {
            let options = LoadOptions::new().passphrase("x".repeat(guess).as_bytes());
            let found = SecretKey::load_with(&file(&name), &options);
            assert_eq!(found.err(), Some(Error::WrongPassphrase), "{name}");
        }
    }
    assert_public(file("locked-openssh-aes256-ctr"), &LoadOptions::new(), &key());
}

#[test]
fn absurd_costs_are_refused_before_the_passphrase_is_needed() {
    let refuse = |name, path: &[usize], cost: &[u8], words| {
        assert_says(SecretKey::load(&edit(&der_of(name), path, &|_| Some(cost.into()))), words);
    };
    for cost in [&[0x7f; 4][..], &[0x40, 0, 0, 0, 0, 0, 0, 0, 0, 0]] {
        refuse("locked-aes256.pem", &[0, 1, 0, 1, 1], cost, "too costly");
        refuse("locked-pkcs12-3des.pem", &[0, 1, 1], cost, "too costly");
        (1..=3).for_each(|i| refuse("locked-scrypt.pem", &[0, 1, 0, 1, i], cost, "too costly"));
    }
    refuse("locked-aes256.pem", &[0, 1, 0, 1, 1], &[0], "no iterations");
    refuse("locked-scrypt.pem", &[0, 1, 0, 1, 1], &[3], "power of two");

    let mut openssh = der_of("locked-openssh-aes256-ctr");
    assert_eq!(openssh[63..67], [0, 0, 0, 1]);
    openssh[63] = 1;
    assert_says(SecretKey::load(&openssh), "too costly");
}

#[test]
fn what_is_not_read_is_named() {
    for (name, words) in [
        ("other-ed25519-openssh", "an Ed25519 key"),
        ("other-ed25519-openssh.pub", "an Ed25519 key"),
        ("other-ed25519.der", "an Ed25519 key"),
        ("other-rsa-certificate.pem", "an RSA key"),
        ("other-rsa-locked.pem", "an RSA key"),
        ("other-rsa-pkcs1.pem", "an RSA key"),
        ("unread-camellia.pem", "Camellia"),
    ] {
        // The Ed25519 key in DER is as wide as a bare secret on P-384.
        for options in [unlocking(), on("P-384")] {
            assert_says(secant::inspect(&file(name), &options), words);
        }
    }
    for (file, words) in [
        (r#"{"kty":"RSA","n":"AQAB","e":"AQAB"}"#, "an RSA key"),
        (r#"{"kty":"OKP","crv":"Ed25519","x":"AQAB"}"#, "an Ed25519 key"),
        (r#"{"kty":"oct","k":"AQAB"}"#, "a symmetric key"),
        (r#"{"kty":"EC","crv":"P-256","d":"AQAB"}"#, "no public point to confirm it"),
        ("PuTTY-User-Key-File-3: ecdsa-sha2-nistp256", "PuTTY"),
        ("-----BEGIN PGP MESSAGE-----\n\nAQAB\n=AQAB\n-----END PGP MESSAGE-----", "PGP MESSAGE"),
    ] {
        assert_says(secant::inspect(file.as_bytes(), &LoadOptions::new()), words);
    }
}

/// A cut file must not pass for a bare key either.
#[test]
fn no_truncation_gives_a_key() {
    let (key, options) = (key(), unlocking().curve(&named("P-256")));
    let mut files = Vec::from(
        ["secret-pkcs8.pem", "secret-openssh", "locked-aes256.pem", "public-spki.pem"].map(der_of),
    );
    files.push(file("public-certificate-v1.der"));
    files.push(key.encode(&form(Format::Sec1).encoding(Encoding::Der)).unwrap().to_vec());
    for whole in files {
        for cut in (24..whole.len()).map(|len| &whole[..len]) {
            for file in [cut.to_vec(), hex(cut).into(), Base64::encode_string(cut).into()] {
                assert_says(secant::inspect(&file, &options), "truncated");
            }
        }
    }
    let jwk = key.encode(&form(Format::Jwk)).unwrap();
    (60..jwk.len() - 2).for_each(|len| assert!(secant::inspect(&jwk[..len], &options).is_err()));
    assert_says(SecretKey::load(&jwk[..jwk.len() - 9]), "truncated");
}

#[test]
fn a_file_of_several_things_gives_the_one_that_is_wanted() {
    let (key, plain) = (key(), LoadOptions::new());
    let join = |names: &[&str]| String::from_iter(names.iter().map(|name| text(name)));
    for secret in ["secret-pkcs8.pem", "locked-pem-des3.pem", "locked-aes256.pem"] {
        for file in [
            join(&[secret, "public-certificate.pem"]),
            join(&["issuer.pem", "public-certificate.pem", secret]),
            join(&[secret, "secret-openssh", "public-spki.pem", "public-openssh.pub"]),
        ] {
            assert_secret(&file, &unlocking(), &key);
            assert_public(&file, &unlocking(), &key);
        }
    }
    for names in [
        &["issuer.pem", "public-certificate.pem"][..],
        &["public-certificate-by-rsa.pem", "other-rsa-certificate.pem", "public-request.pem"],
    ] {
        assert_public(join(names), &plain, &key);
    }
    let parameters =
        build::pem("DH PARAMETERS", &build::sequence(&[&build::tlv(2, &[&[7; 256]]), &[2, 1, 2]]));
    assert_secret(text("secret-pkcs8.pem") + &parameters, &plain, &key);
    for names in [
        ["other-ed25519-openssh.pub", "public-openssh.pub"],
        ["other-rsa-pkcs1.pem", "secret-pkcs8.pem"],
    ] {
        assert_says(PublicKey::load(join(&names).as_bytes()), "several different keys");
        assert_public(join(&names), &on("P-256"), &key);
    }
    assert_says(PublicKey::load(join(&["issuer.pem", "secret-pkcs8.pem"]).as_bytes()), "several");
    let locked = join(&["locked-aes256.pem", "locked-scrypt.pem"]);
    assert_says(SecretKey::load_with(locked.as_bytes(), &unlocking()), "several");

    let keys = [key, small_key(&named("P-256"), -7)];
    let plain_forms = [Format::Jwk, Format::OpenSsh].map(form);
    for options in [EncodeOptions::new()].iter().chain(&plain_forms) {
        let secrets = keys.each_ref().map(|key| key.encode(options).unwrap().to_vec());
        assert_says(SecretKey::load(&secrets.concat()), "several different keys");
        let publics = keys.each_ref().map(|key| key.public_key().encode(options).unwrap());
        assert_says(PublicKey::load(&publics.concat()), "several different keys");
        assert_public(publics[0].repeat(2), &plain, &keys[0]);
    }
}

#[test]
fn numbers_may_lose_leading_zeros_or_gain_one() {
    let shorten = |n: &[u8]| Some(n.iter().copied().skip_while(|&byte| byte == 0).collect());
    let lengthen = |n: &[u8]| Some([&[0], n].concat());
    let (plain, mut short_points) = (LoadOptions::new(), 0);
    for (curve, d) in
        ["P-521", "secp256k1", "K-233"].map(named).iter().flat_map(|c| [(c, 2), (c, 3)])
    {
        let key = small_key(curve, d);
        let sec1 =
            key.encode(&form(Format::Sec1).encoding(Encoding::Der).explicit_parameters(true));
        let spki = form(Format::Spki).encoding(Encoding::Der).explicit_parameters(true);
        let spki = key.public_key().encode(&spki).unwrap();
        let point = key.public_key().to_sec1(PointFormat::Uncompressed);
        let (x, y) = point[1..].split_at(point.len() / 2);
        short_points += usize::from(x[0] == 0 || y[0] == 0);

        for change in [&shorten as &dyn Fn(&[u8]) -> _, &lengthen] {
            assert_secret(edit(sec1.as_ref().unwrap(), &[1], change), &plain, &key);
            // a, b and n.
            for path in [&[0, 1, 2, 0][..], &[0, 1, 2, 1], &[0, 1, 4]] {
                assert_public(edit(&spki, path, change), &plain, &key);
            }
            let coordinates = |point: &[u8]| {
                let (x, y) = point[1..].split_at(point.len() / 2);
                Some([vec![4], change(x)?, change(y)?].concat())
            };
            assert_public(edit(&spki, &[0, 1, 3], &coordinates), &plain, &key);
            assert_public(
                edit(&spki, &[1], &|bits| lengthen(&coordinates(&bits[1..])?)),
                &plain,
                &key,
            );

            let [x, y, d] = [x, y, &key.to_bytes()].map(|n| change(n).unwrap());
            let [x, y, d] = [x, y, d].map(|n| Base64UrlUnpadded::encode_string(&n));
            let jwk = format!(r#"{{"kty":"EC","crv":"{curve}","x":"{x}","y":"{y}","d":"{d}"}}"#);
            assert_secret(jwk, &plain, &key);
        }
        for cofactor in [None, Some(vec![0])] {
            assert_public(edit(&spki, &[0, 1, 5], &|_| cofactor.clone()), &plain, &key);
        }
    }
    assert!(short_points > 0);
}

#[test]
fn a_point_on_another_curve_is_placed() {
    let key = small_key(&named("brainpoolP256r1"), 5);
    let point = key.public_key().to_sec1(PointFormat::Uncompressed);
    let spki = edit(&der_of("public-spki.pem"), &[1], &|_| Some([&[0], &point[..]].concat()));
    let words = |curve| format!("not on the curve {curve}, but it is on brainpoolP256r1");
    assert_says(PublicKey::load(&spki), &words("secp256r1"));
    // On P-521 it has the width of a secret.
    for curve in ["secp256k1", "secp384r1", "secp521r1"] {
        for file in [hex(&point), hex(&point[1..]), Base64::encode_string(&point)] {
            assert_says(secant::inspect(file.as_bytes(), &on(curve)), &words(curve));
        }
    }
}

#[test]
fn what_is_written_is_read_back() {
    let key = small_key(&named("P-521"), -2);
    let options = on("P-521").passphrase(b"phrase");
    let (mut forms, all) = (Vec::new(), [Encoding::Hex, Encoding::Base64, Encoding::Base64Url]);
    for format in [Format::Pkcs8, Format::Sec1, Format::Bare] {
        forms.extend(
            all.iter().chain(&[Encoding::Binary]).map(|&e| (format, form(format).encoding(e))),
        );
    }
    forms.extend([Format::Jwk, Format::OpenSsh].map(|format| (format, form(format))));
    let plain_count = forms.len();
    for format in [Format::Pkcs8, Format::Sec1, Format::OpenSsh] {
        forms.push((format, form(format).passphrase(b"phrase")));
    }
    for (index, (format, form)) in forms.iter().enumerate() {
        let file = key.encode_with_rng(form, &mut Source::new()).unwrap();
        let found = secant::inspect(&file, &options).unwrap();
        assert_eq!((found.format(), found.is_encrypted()), (*format, index >= plain_count));
        assert_eq!(found.content().public_key(), Some(key.public_key()));
    }

    for format in [Format::Json, Format::Jwk, Format::Bare] {
        assert_says(key.encode(&form(format).passphrase(b"phrase")), "encrypted");
    }
    assert_says(key.public_key().encode(&EncodeOptions::new().passphrase(b"phrase")), "encrypted");
    assert_says(key.encode(&EncodeOptions::new().passphrase(b"")), "empty");
    let failing = key.encode_with_rng(&forms[plain_count].1, &mut Source::failing_after(0));
    assert_eq!(failing.err(), Some(Error::Random));
    for format in [Format::Jwk, Format::OpenSsh] {
        assert_says(small_key(&named("K-163"), 2).encode(&form(format)), "only");
        assert_says(key.encode(&form(format).explicit_parameters(true)), "only named curves");
    }
}

#[test]
fn a_certificate_is_checked_against_its_issuer() {
    let issuer = PublicKey::load(&file("issuer.pem")).unwrap();
    let check = |file: &[u8], key| Certificate::load(file)?.verify_signature(key);
    let subject = key();
    for name in ["issuer.pem", "public-certificate-trusted.pem", "public-certificate-v1.der"] {
        assert_eq!(check(&file(name), &issuer), Ok(()));
        assert_eq!(check(&file(name), subject.public_key()), Err(Error::InvalidSignature));
    }
    assert_eq!(check(&file("public-request.pem"), subject.public_key()), Ok(()));
    assert_says(check(&file("public-certificate-by-rsa.pem"), &issuer), "signed with RSA");
    assert_says(check(&file("public-spki.pem"), &issuer), "expected a certificate");
    let unrelated = [file("issuer.pem"), file("other-rsa-certificate.pem")].concat();
    assert_says(check(&unrelated, &issuer), "several different certificates");

    let der = der_of("public-certificate.pem");
    let other_serial = edit(&der, &[0, 1], &|_| Some(vec![2]));
    assert_eq!(check(&other_serial, &issuer), Err(Error::InvalidSignature));
    let other_hash = edit(&der, &[1, 0], &|oid| Some([&oid[..7], &[2]].concat()));
    assert_says(check(&other_hash, &issuer), "two signature algorithms");

    let unused_bit = edit(&der, &[2], &|bits| Some([&[1], &bits[1..]].concat()));
    assert_says(check(&unused_bit, &issuer), "not whole bytes");

    let certificate = Certificate::load(&der).unwrap();
    assert_eq!(certificate.subject(), "O=Zürich, CN=Test");
    assert_eq!(certificate.issuer().unwrap(), "C=UT, CN=Test CA");
}

#[test]
fn a_file_cannot_ask_for_many_validations() {
    let curve = crate::fixtures::with_other_generator(&named("P-256"));
    let on_base = |k| curve.with_generator(small_key(&curve, k).public_key().as_point()).unwrap();
    let pem = |curve: Curve| curve.publish_generator().encode(&EncodeOptions::new()).unwrap();
    // The last block is unsound, and is never reached.
    let der = curve.encode(&EncodeOptions::new().encoding(Encoding::Der)).unwrap();
    let block = |der: Vec<u8>| {
        let digits = Base64::encode_string(&der);
        format!("-----BEGIN EC PARAMETERS-----\n{digits}\n-----END EC PARAMETERS-----\n")
            .into_bytes()
    };
    let mut blocks = Vec::from_iter((2..6).map(|k| pem(on_base(k))));
    blocks.push(block(edit(&der, &[5], &|_| Some(vec![2]))));
    assert_says(Curve::decode(&blocks.concat()), "several different curves");

    let padded = |zeros| edit(&der, &[5], &|h| Some([&vec![0; zeros], h].concat()));
    let one_curve = Vec::from_iter((0..8).flat_map(|zeros| block(padded(zeros))));
    assert_eq!(Curve::decode(&one_curve), Ok(curve));
}

#[test]
fn a_ciphertext_is_named() {
    let ciphertext = key().public_key().encrypt(b"message").unwrap();
    assert_says(SecretKey::load(&ciphertext), "expected a key, found a ciphertext");
}

#[test]
fn parameters_equal_to_the_given_curve_give_that_curve() {
    let curve = crate::fixtures::with_other_generator(&named("P-256"));
    let file =
        small_key(&curve, 2).public_key().encode(&form(Format::Spki).encoding(Encoding::Der));
    let options = LoadOptions::new().curve(&curve);
    assert_public(file.as_ref().unwrap(), &options, &small_key(&curve, 2));
    // What differs is still checked.
    let cofactor = edit(&file.unwrap(), &[0, 1, 5], &|_| Some(vec![2]));
    assert_says(PublicKey::load_with(&cofactor, &options), "cofactor");

    let json = String::from_utf8(named("P-256").encode(&form(Format::Json)).unwrap()).unwrap();
    let typed = json.replace(&format!("\"{}\"", hex(&curve.a())), "-3").replace("\"gx\"", "\"Gx\"");
    assert!(typed.contains("-3"));
    assert_eq!(Curve::decode(format!("The curve:\n\n{typed}").as_bytes()), Ok(named("P-256")));
}

#[test]
fn a_curve_that_would_be_refused_is_not_validated() {
    let key = small_key(&named("P-256"), 2);
    let options = form(Format::Spki).encoding(Encoding::Der).explicit_parameters(true);
    // With another b the order is wrong, which only validation would show.
    let file = edit(&key.public_key().encode(&options).unwrap(), &[0, 1, 2, 1], &|_| Some(vec![7]));
    let parameters =
        Vec::<Any>::from_der(&Vec::<Any>::from_der(&file).unwrap()[0].to_der().unwrap());
    let parameters = parameters.unwrap()[1].to_der().unwrap();
    let codes = |options: LoadOptions| {
        let errors = [
            PublicKey::load_with(&file, &options).err(),
            Curve::decode_with(&parameters, &options).err(),
        ];
        errors.map(|error| error.unwrap().code())
    };
    assert_eq!(codes(LoadOptions::new()), ["unnamed-curve"; 2]);
    assert_eq!(codes(on("P-384").allow_unnamed_curve(true)), ["curve-mismatch"; 2]);
    assert_eq!(codes(LoadOptions::new().allow_unnamed_curve(true)), ["invalid-parameters"; 2]);
}
