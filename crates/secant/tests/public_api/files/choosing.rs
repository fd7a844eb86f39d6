//! A file gives the key that its owner meant, or an error.

use std::time::Instant;

use super::build::*;
use super::*;
use crate::fixtures::random_keys;

fn keys<const N: usize>(curves: [&str; N]) -> [SecretKey; N] {
    random_keys(&curves.map(named), N).try_into().unwrap()
}

fn written(key: &SecretKey, options: EncodeOptions) -> String {
    String::from_utf8(key.encode(&options).unwrap().to_vec()).unwrap()
}

fn public(key: &SecretKey, format: Format) -> String {
    String::from_utf8(key.public_key().encode(&form(format)).unwrap()).unwrap()
}

fn with_id(id: &str) -> LoadOptions {
    LoadOptions::new().key_id(id)
}

#[track_caller]
fn assert_ambiguous(file: impl AsRef<[u8]>, options: &LoadOptions) {
    assert_says(PublicKey::load_with(file.as_ref(), options), "several different keys");
}

#[test]
fn a_chain_gives_its_leaf_in_any_order() {
    let [leaf, middle, root] = keys(["P-256", "P-384", "P-384"]);
    let chain = [
        Draft::new("leaf", "MIDDLE", spki(&leaf)).pem(&middle),
        Draft::new("middle", "root", spki(&middle)).ca().ids(b"m", b"r").pem(&root),
        Draft::new("root", "root", spki(&root)).ca().ids(b"r", b"r").pem(&root),
    ];
    for order in [[0, 1, 2], [2, 1, 0], [1, 0, 2], [0, 0, 1]] {
        let file = order.map(|i| &*chain[i]).concat();
        assert_public(&file, &LoadOptions::new(), &leaf);
        assert_eq!(Certificate::load(file.as_bytes()).unwrap().subject(), "CN=leaf");
        // A curve never turns the leaf into its issuer. An id does.
        assert_says(PublicKey::load_with(file.as_bytes(), &on("P-384")), "the curves differ");
        assert_public(&file, &with_id("6D"), &middle);
    }
    assert_ambiguous([&*chain[0], &chain[2]].concat(), &LoadOptions::new());
}

#[test]
fn a_leaf_of_another_algorithm_is_not_passed_over() {
    let [issuer] = keys(["P-256"]);
    let root = Draft::new("root", "root", spki(&issuer)).ca().pem(&issuer);
    for (algorithm, words) in
        [("1.2.840.113549.1.1.1", "an RSA key"), ("1.3.101.112", "an Ed25519 key")]
    {
        let file = Draft::new("leaf", "root", foreign_spki(algorithm)).pem(&issuer) + &root;
        for options in [LoadOptions::new(), on("P-256")] {
            let found = PublicKey::load_with(file.as_bytes(), &options);
            assert!(matches!(found, Err(Error::OtherAlgorithm { .. })));
            assert_says(found, words);
        }
    }
}

#[test]
fn a_name_alone_makes_no_issuer_of_another_key() {
    let [a, b, c] = keys(["P-256"; 3]);
    let own = |key, id| Draft::new("CA", "CA", spki(key)).ca().ids(id, id).pem(key);
    assert_ambiguous(own(&a, b"a") + &own(&b, b"b"), &LoadOptions::new());
    let leaf = Draft::new("leaf", "CA", spki(&c)).ids(b"c", b"a").pem(&a);
    assert_ambiguous(leaf.clone() + &own(&b, b"b"), &LoadOptions::new());
    // Two that issue each other are above no leaf.
    let ring = Draft::new("x", "y", spki(&a)).pem(&b) + &Draft::new("y", "x", spki(&b)).pem(&a);
    assert_ambiguous(&ring, &LoadOptions::new());
    assert_ambiguous(ring + &leaf, &LoadOptions::new());
}

#[test]
fn an_encrypted_key_is_not_passed_over_for_a_certificate() {
    for locked in ["locked-aes256.pem", "locked-pem-des3.pem"] {
        for certificate in ["issuer.pem", "public-certificate.pem"] {
            let found = PublicKey::load((text(locked) + &text(certificate)).as_bytes());
            assert_eq!(found, Err(Error::PassphraseRequired));
        }
        let file = text(locked) + &text("issuer.pem");
        assert_ambiguous(&file, &unlocking());
        assert_secret(&file, &unlocking(), &key());
    }
}

#[test]
fn what_is_commented_out_is_no_key() {
    let [old, live] = keys(["P-256"; 2]);
    let hex = || form(Format::Bare);
    let forms =
        [EncodeOptions::new(), form(Format::Jwk), form(Format::Json), form(Format::OpenSsh), hex()];
    for (first, second) in forms.iter().flat_map(|a| forms.iter().map(move |b| (a, b))) {
        let (old, text) = (written(&old, first.clone()), written(&live, second.clone()));
        let each_line = |mark| String::from_iter(old.lines().map(|line| format!("{mark}{line}\n")));
        let comments = ["#", "# ", "  // ", "; "].map(each_line);
        for comment in
            comments.into_iter().chain([format!("/*\n{old}*/\n"), format!("# KEY={old:?}\n")])
        {
            assert_secret(comment.clone() + &text, &on("P-256"), &live);
            assert_says(SecretKey::load_with(comment.as_bytes(), &on("P-256")), "commented out");
        }
    }
}

#[test]
fn a_revoked_key_is_no_key() {
    let [revoked, live] = keys(["P-256"; 2]);
    let line = public(&revoked, Format::OpenSsh);
    for rest in [String::new(), format!("host {line}"), public(&revoked, Format::Spki)] {
        assert_says(PublicKey::load(format!("@revoked * {line}{rest}").as_bytes()), "revoked");
    }
    let file = format!("host {line}@revoked * {line}host {}", public(&live, Format::OpenSsh));
    assert_public(file, &LoadOptions::new(), &live);
}

#[test]
fn a_secret_that_lost_digits_is_not_another_key() {
    for key in keys(["P-256", "P-521", "K-163", "secp112r1"]) {
        let (curve, options) = (key.curve(), LoadOptions::new().curve(key.curve()));
        let (hex, base64) =
            (hex(&key.to_bytes()), Base64UrlUnpadded::encode_string(&key.to_bytes()));
        let json =
            |digits: &str| format!(r#"{{"version": 1, "curve": "{curve}", "secret": "{digits}"}}"#);
        let jwk = |digits: &str| format!(r#"{{"kty": "EC", "crv": "{curve}", "d": "{digits}"}}"#);
        let files = |lost: usize| {
            let (hex, base64) = (&hex[..hex.len() - lost], &base64[..base64.len() - lost]);
            let binary = key.to_bytes()[..hex.len() / 2].to_vec();
            [hex.into(), base64.into(), json(hex).into(), jwk(base64).into(), binary]
        };
        files(0).into_iter().for_each(|file| assert_secret(file, &options, &key));
        for file in (1..=6).flat_map(files).chain([json("01020304").into()]) {
            let found = SecretKey::load_with(&file, &options);
            assert!(matches!(found, Err(Error::Malformed { .. })), "{}", file.escape_ascii());
        }
    }
}

#[test]
fn an_id_or_a_curve_picks_a_key() {
    let [a, b, c] = keys(["P-256", "P-256", "P-384"]);
    let jwk =
        |key, id| written(key, form(Format::Jwk)).replace('{', &format!(r#"{{"kid": "{id}","#));
    let rsa = r#"{"kty": "RSA", "kid": "rsa", "n": "AQAB", "e": "AQAB"}"#;
    let set =
        format!(r#"{{"keys": [{}, {}, {}, {rsa}]}}"#, jwk(&a, "AB"), jwk(&b, "ab"), jwk(&c, "c"));
    assert_says(PublicKey::load(set.as_bytes()), "a secret key on secp384r1 (id c); line");
    assert_says(PublicKey::load(set.as_bytes()), "an RSA key (id rsa)");
    assert_ambiguous(&set, &on("P-256"));
    assert_secret(&set, &on("P-384"), &c);
    assert_secret(&set, &with_id("AB"), &a);
    assert_public(&set, &with_id("ab"), &b);
    assert_says(PublicKey::load_with(set.as_bytes(), &with_id("rsa")), "an RSA key");
    for file in [set, jwk(&a, "AB")] {
        let found = PublicKey::load_with(file.as_bytes(), &with_id("nobody"));
        assert!(matches!(found, Err(Error::NoSuchKey { .. })));
    }

    // A certificate's id names its secret key too, and any key has one that is made from its point.
    let pem = |key| written(key, EncodeOptions::new());
    let file = pem(&a) + &pem(&b) + &Draft::new("b", "CA", spki(&b)).ids(b"\x0b\xad", b"").pem(&c);
    assert_secret(&file, &with_id("0B:AD"), &b);
    assert_secret(&file, &with_id(&hex(&secant::Hash::Sha1.digest(&point(&a)))), &a);
    let entries = secant::inspect_all(file.as_bytes(), &LoadOptions::new()).unwrap();
    let listed =
        Vec::from_iter(entries.iter().map(|entry| (entry.line().unwrap(), entry.description())));
    let secret = "a secret key on secp256r1";
    assert_eq!(listed, [(1, secret), (6, secret), (11, "a public key on secp256r1, of CN=b")]);
}

#[test]
fn a_bundle_is_read_in_linear_time() {
    let keys = random_keys(&[named("P-256")], 8);
    let (leaf_key, last) = (&keys[0], small_key(&named("K-163"), 9));
    // Each is as large as one with an RSA key, and all have one name, which is the worst case.
    let root = |i: u32, key| {
        let draft = Draft::new("CA", "CA", spki(key)).ca().ids(&i.to_be_bytes(), &i.to_be_bytes());
        draft.with(99, &[0; 600]).pem(key)
    };
    let leaf = Certificate::load(&Draft::new("leaf", "CA", spki(leaf_key)).der(&last)).unwrap();
    let seconds = [250, 1000].map(|count| {
        let mut bundle = String::from_iter((1..count).map(|i| root(i, &keys[i as usize % 8])));
        bundle += &root(0, &last);
        assert_eq!(bundle.len() > secant::MAX_FILE_LEN, count == 1000);
        let start = Instant::now();
        assert_says(PublicKey::load(bundle.as_bytes()), &format!("and {} more", count - 4));
        assert_public(&bundle, &with_id("00000000"), &last);
        assert_public(&bundle, &on("K-163"), &last);
        assert_eq!(
            leaf.verify(bundle.as_bytes(), &LoadOptions::new(), NOW).as_ref(),
            Ok(last.public_key())
        );
        assert_eq!(
            secant::inspect_all(bundle.as_bytes(), &LoadOptions::new()).unwrap().len(),
            count as usize
        );
        start.elapsed().as_secs_f64()
    });
    println!("{seconds:?} s for 250 and 1000 certificates");
}

/// Each way to write a P-256 key, and whether it holds the secret.
fn syntaxes(key: &SecretKey) -> Vec<(Vec<u8>, bool)> {
    let encodings =
        [Encoding::Pem, Encoding::Binary, Encoding::Hex, Encoding::Base64, Encoding::Base64Url];
    let with_encodings = |formats: &[Format]| {
        let all = formats.iter().flat_map(|&format| encodings.map(|e| form(format).encoding(e)));
        Vec::from_iter(all.chain([Format::Jwk, Format::Json, Format::OpenSsh].map(form)))
    };
    let secret_forms = with_encodings(&[Format::Pkcs8, Format::Sec1, Format::Bare]);
    let mut secrets =
        Vec::from_iter(secret_forms.iter().flat_map(|o| key.encode(o)).map(|f| f.to_vec()));
    let public_forms = with_encodings(&[Format::Spki, Format::Bare]);
    let mut publics = Vec::from_iter(public_forms.iter().flat_map(|o| key.public_key().encode(o)));

    let spellings = |bytes: Vec<u8>| {
        let colons = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
        let lines =
            String::from_iter(colons.chunks(15).map(|line| format!("    {}:\n", line.join(":"))));
        let texts =
            [format!("{bytes:?}\n"), format!("\"{}\"\n", Base64::encode_string(&bytes)), lines];
        texts.map(String::into_bytes).into_iter().chain([bytes])
    };
    let apple = [point(key), key.to_bytes().to_vec()].concat();
    let blobs = [apple, cose(key, &[1], true), cng(key, "ECS2", true), key.to_bytes().to_vec()];
    secrets.extend(blobs.into_iter().flat_map(spellings));
    secrets.push(format!("KEY={:?}\n", written(key, EncodeOptions::new())).into());
    secrets.push(
        key.encode_with_rng(&form(Format::Sec1).passphrase(b"x"), &mut Source::new())
            .unwrap()
            .to_vec(),
    );

    let certificate = Draft::new("same", "same", spki(key)).ca();
    let blobs = [
        certificate.der(key),
        cv_certificate(key, ["same"; 2], [3, 3], key),
        tlv(0x6f, &[&spki(key)]),
        tlv(4, &[&point(key)]),
        cose(key, &[1], false),
        cng(key, "ECS1", false),
        key.public_key().to_sec1(PointFormat::Compressed),
    ];
    publics.extend(blobs.into_iter().flat_map(spellings));
    publics.push(certificate.pem(key).into());
    let wide = format!("\u{feff}{}", public(key, Format::Spki));
    publics.push(wide.encode_utf16().flat_map(u16::to_le_bytes).collect());
    secrets
        .into_iter()
        .map(|file| (file, true))
        .chain(publics.into_iter().map(|file| (file, false)))
        .collect()
}

#[test]
fn two_keys_in_any_two_syntaxes_give_neither_unasked() {
    let keys = random_keys(&[named("P-256")], 6);
    let knowing = on("P-256").passphrase(b"x");
    let (mut wrong, mut count) = (Vec::new(), 0);
    for (pair, gap) in keys.chunks(2).zip(["", "\n", "\r\n\r\n"]) {
        let [first, second] = [&pair[0], &pair[1]].map(syntaxes);
        first.iter().for_each(|(file, _)| drop(secant::inspect(file, &knowing).unwrap()));
        for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let file = [&a.0, gap.as_bytes(), &b.0].concat();
            // The one stated rule: certificates do not count against the only secret key.
            let is_certificate = |(file, _): &(Vec<u8>, _)| Certificate::load(file).is_ok();
            let may_give_secret = (a.1 && is_certificate(b)) || (b.1 && is_certificate(a));
            for options in [&knowing, &LoadOptions::new()] {
                let secret = SecretKey::load_with(&file, options).is_ok();
                if PublicKey::load_with(&file, options).is_ok() || (secret && !may_give_secret) {
                    wrong.push(file.escape_ascii().to_string());
                }
                count += 1;
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} of {count}:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(5)].join("\n")
    );
    assert_eq!(count, 3 * 2 * 77 * 77);
}

#[test]
fn the_certificate_that_is_checked_has_the_key_that_is_used() {
    let [ca, leaf, forger] = keys(["P-256"; 3]);
    let real = Draft::new("leaf", "CA", spki(&leaf));
    let forged = Draft::new("CA", "CA", spki(&forger)).pem(&forger);
    let with_list = forged.clone() + &pem("X509 CRL", &real.revocation_list(&ca));
    assert_says(Certificate::load(with_list.as_bytes()), "several different certificates");
    let with_secret = written(&forger, EncodeOptions::new()) + &forged + &real.pem(&ca);
    assert_ambiguous(with_secret, &LoadOptions::new());
}

#[test]
fn a_comment_ends_where_its_grammar_says() {
    let [a, b] = keys(["P-256"; 2]);
    let (first, line) = (public(&a, Format::Spki), public(&b, Format::OpenSsh));
    let broken =
        format!(r#"{{"version": 1, "curve": "P-256", "secret": "{}",}}"#, hex(&b.to_bytes()));
    let list = format!("{:?}", spki(&b)).replacen(',', ", // the tag\n", 1);
    for rest in [
        format!("/* is never closed\n{line}"),
        format!("```{}```", line.trim_end()),
        format!("{{\"note\": \"a # b\", \"key\": {line:?}}}"),
        format!("0x{}  # current\n", hex(&b.to_bytes())),
        broken,
        list,
    ] {
        assert_ambiguous(first.clone() + &rest, &on("P-256"));
    }
    for rest in [format!("key = none # was {line}"), format!("int x; /* old\n{line}*/")] {
        assert_public(first.clone() + &rest, &LoadOptions::new(), &a);
    }
}

#[test]
fn a_file_of_countless_items_is_refused() {
    for piece in ["kty, ", "-----END\n", "{\"kty\":1}"] {
        let file = piece.repeat(secant::MAX_FILE_LEN / piece.len());
        assert_says(PublicKey::load(file.as_bytes()), "more than 32768 items");
    }
}
