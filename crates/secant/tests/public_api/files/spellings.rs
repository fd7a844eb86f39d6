//! Each kind of text, in each state that an editor, a shell, a web form or a log leaves it.

use secant::Hash;

use super::*;

type Change = fn(&str) -> Vec<u8>;

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> Vec<u8> {
    String::from_iter(text.lines().enumerate().map(|(i, line)| change(i, line) + "\n")).into()
}

fn escaped(text: &str, escape: impl Fn(u8) -> String) -> String {
    let keep = |c: u8| c.is_ascii_alphanumeric() || b"-_.".contains(&c);
    text.bytes().map(|c| if keep(c) { char::from(c).into() } else { escape(c) }).collect()
}

fn percent(text: &str) -> String {
    escaped(text, |c| format!("%{c:02X}"))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// What may happen to any text.
const CHANGES: &[Change] = &[
    |t| t.into(),
    |t| t.trim_end().into(),
    |t| t.replace('\n', "\r").into(),
    |t| t.replace('\n', "\r\r\n").into(),
    |t| t.replace('\n', " ").into(),
    |t| t.replace('\n', "").into(),
    |t| t.replace('\n', "\n\n").into(),
    |t| format!("\u{feff}{}", t.replace('\n', "\r\n")).into(),
    |t| utf16(&format!("\u{feff}{}", t.replace('\n', "\r\n")), u16::to_le_bytes),
    |t| utf16(&format!("\u{feff}# Schlüssel\n{t}"), u16::to_be_bytes),
    |t| [b"# Schl\xfcssel\n", t.as_bytes()].concat(),
    |t| each_line(t, |_, line| format!("\t  {line} ")),
    |t| format!("'{}'\n", t.trim_end()).into(),
    |t| format!("```\n{t}\n```\n").into(),
    |t| format!("; The meter\n//of 2031 or so\n{t}\n# in use\n").into(),
    |t| format!("{} # in use\n", t.trim_end()).into(),
    |t| format!("{t}\x1a").into(),
    |t| format!("{t}\0\0").into(),
];

/// What may also happen to PEM and to digits.
const STRING_CHANGES: &[Change] =
    &[|t| format!("{t:?}").into(), |t| format!("{t:?}").replace('/', "\\/").into()];

/// Text around what has its own start and end.
const SURROUNDINGS: &[Change] = &[
    |t| format!("HOST=example\nPORT=80\nSIGNING_KEY='{}'\nDEBUG=1\n", t.trim_end()).into(),
    |t| format!("name: meter\nkey: {}\nport: 80\n", t.trim_end().replace('\n', "\n  ")).into(),
    |t| {
        format!("Hello,\n\nhere is the key:\n-------------------------\n{t}\nThanks again\n").into()
    },
    |t| [b"Der Schl\xfcssel von M\xfcller:\n", t.as_bytes()].concat(),
    |t| format!("2031-01-02 03:04:05 INFO loaded key={}\n", t.trim_end()).into(),
    |t| format!("DJANGO_SECRET={t}").into(),
    |t| format!("monkey: {t}").into(),
    |t| format!("The key\n\n{t}").into(),
];

/// What may also happen to PEM.
const PEM_CHANGES: &[Change] = &[
    |t| {
        format!("ProductionSigningKey\n/etc/letsencrypt/live/my-example-domain/fullchain\n{t}")
            .into()
    },
    |t| {
        format!(
            "550e8400-e29b-41d4-a716-446655440000\n\n{}\n\n{}\n{t}",
            "ab".repeat(20),
            "+".repeat(60)
        )
        .into()
    },
    |t| [&[0xea, 0xeb, 0xfe, 0xf7, b' '].repeat(9)[..], b"\n", t.as_bytes()].concat(),
    |t| utf16(&format!("\u{feff}钥匙\n{t}Конец"), u16::to_le_bytes),
    |t| {
        format!(r#"{{"field": "a", "days": [1,2,3,4,5,6,7,8], "curve": "a", "secret": {t:?}}}"#)
            .into()
    },
    |t| format!("export KEY={:?}\n", t.trim_end()).into(),
    |t| format!("{{\"id\": 7, \"key\": {:?}}}", t.trim_end()).replace('/', "\\/").into(),
    |t| each_line(t, |_, line| format!("    \"{line}\\n\"")),
    |t| t.replace([' ', '\n'], "").into(),
    |t| t.replace("PRIVATE KEY", "CERTIFICATE").replace("PUBLIC KEY", "RSA PRIVATE KEY").into(),
    |t| format!("-----BEGIN NOTE-----\nAQAB\n-----END NOTE-----\n{t}-- END OF MAIL --").into(),
];

/// Damage that only a guess could undo.
const DAMAGE: &[Change] = &[
    |t| utf16(t, u16::to_le_bytes),
    |t| utf16(t, u16::to_be_bytes),
    |t| each_line(t, |_, line| format!("\u{a0}\u{a0}{line}\u{200b}")),
    |t| percent(t).into(),
    |t| format!("<p>{}</p>", t.replace('\n', "<br />")).into(),
    |t| escaped(t, |c| format!("&#{c};")).into(),
    |t| each_line(t, |_, line| format!("> {line}")),
    |t| each_line(t, |i, line| format!("Jan  2 03:04:{i:02} host app[77]: {line}")),
    |t| each_line(t, |_, line| format!("\x1b[32m{line}\x1b[0m")),
    |t| t.replace('\n', "#012").into(),
    |t| Base64::encode_string(t.as_bytes()).into(),
];

fn string(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

/// Lists every text that fails, so that one run shows the whole kind.
#[track_caller]
fn assert_all(
    texts: &[String],
    changes: &[Change],
    is_right: impl Fn(&[u8]) -> Result<bool, Error>,
) {
    let files = texts.iter().flat_map(|text| changes.iter().map(move |change| change(text)));
    let wrong = Vec::from_iter(files.filter_map(|file| {
        let verdict = is_right(&file);
        (verdict != Ok(true)).then(|| format!("{verdict:?}: {}", file.escape_ascii()))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn secret_keys_survive() {
    let key = key();
    let is_right = |options: LoadOptions| {
        let d = key.as_scalar();
        move |file: &[u8]| Ok(SecretKey::load_with(file, &options)?.as_scalar() == d)
    };
    let write = |options| string(&key.encode(&options).unwrap());
    let pem = ["secret-pkcs8.pem", "secret-openssh", "locked-scrypt.pem", "locked-pem-aes128.pem"];
    let changes = [CHANGES, STRING_CHANGES, SURROUNDINGS, PEM_CHANGES].concat();
    assert_all(&pem.map(text), &changes, is_right(unlocking()));

    let json = [Format::Jwk, Format::Json].map(|format| write(form(format)));
    assert_all(&json, &[CHANGES, SURROUNDINGS].concat(), is_right(LoadOptions::new()));

    let digits = [Encoding::Hex, Encoding::Base64, Encoding::Base64Url];
    let mut texts = Vec::from(digits.map(|encoding| write(form(Format::Sec1).encoding(encoding))));
    for pem in &pem[..3] {
        texts.push(text(pem).split_inclusive('\n').filter(|line| !line.starts_with('-')).collect());
    }
    texts.extend(digits.map(|encoding| write(form(Format::Bare).encoding(encoding))));
    texts.push(format!("0x{}\n", hex(&key.to_bytes()).to_uppercase()));
    let options = unlocking().curve(key.curve());
    assert_all(&texts, &[CHANGES, STRING_CHANGES].concat(), is_right(options.clone()));

    let list = [format!("{:?}\n", &*key.to_bytes())];
    assert_all(&list, CHANGES, is_right(options.clone()));
    let is_refused = |file: &[u8]| {
        Ok(matches!(
            SecretKey::load_with(file, &options),
            Err(Error::Malformed { .. } | Error::Truncated { .. } | Error::Ambiguous { .. })
        ))
    };
    assert_all(&[&texts[..], &list].concat(), SURROUNDINGS, is_refused);
    assert_all(&[&texts[..], &pem.map(text)].concat(), DAMAGE, is_refused);
}

#[test]
fn public_keys_survive() {
    let key = key().public_key().clone();
    let is_right = |options: LoadOptions| {
        let key = &key;
        move |file: &[u8]| Ok(PublicKey::load_with(file, &options)? == *key)
    };
    let write = |options| string(&key.encode(&options).unwrap());
    let pem = ["public-spki.pem", "public-certificate.pem", "public-request.pem"].map(text);
    let changes = [CHANGES, STRING_CHANGES, SURROUNDINGS, PEM_CHANGES].concat();
    assert_all(&pem, &changes, is_right(LoadOptions::new()));

    let (line, jwk) = (text("public-openssh.pub"), write(form(Format::Jwk)));
    let der = key.encode(&form(Format::Spki).encoding(Encoding::Der)).unwrap();
    let list = |entry: fn(&u8) -> String| Vec::from_iter(der.iter().map(entry)).join(", ");
    let texts = [
        format!(
            "command=\"uptime\",no-pty {} a-rather-long-comment-of-one-word\n",
            line.trim_end()
        ),
        format!("host.example,192.0.2.1 {line}"),
        format!(r#"{{"keys": [{{"kty": "EC", "crv": "P-999"}}, {jwk}]}}"#),
        jwk.replace('{', r#"{"kid": "{7}", "key_ops": ["verify"],"#),
        format!("const uint8_t key[91] = {{\n{},\n}};\n", list(|byte| format!("{byte:#04x}"))),
        format!("byte[] key = {{{}}};\n", list(|byte| format!("(byte) {byte:#X}"))),
        format!("[{}]\n", list(|&byte| (byte as i8).to_string())),
        format!("Uint8Array(91) [\n{}\n]\n", list(u8::to_string)),
        jwk,
    ];
    assert_all(&texts, &[CHANGES, SURROUNDINGS].concat(), is_right(LoadOptions::new()));
    let continued = text("public-rfc4716.pub").replace("test key\"", "\\\nlong\\\nkey\"\nx-tag: 1");
    assert_public(continued, &LoadOptions::new(), &super::key());

    let point = key.to_sec1(PointFormat::Uncompressed);
    let list = |separator, prefix| {
        Vec::from_iter(point.iter().map(|byte| format!("{prefix}{byte:02X}"))).join(separator)
    };
    let texts = [
        hex(&point),
        hex(&point[1..]),
        hex(&key.to_sec1(PointFormat::Compressed)),
        list(":", ""),
        list(" ", ""),
        list(" ", "0x"),
        write(form(Format::Bare).encoding(Encoding::Base64Url)),
    ];
    assert_all(&texts, &[CHANGES, STRING_CHANGES].concat(), is_right(on("P-256")));
    assert_public(&point[1..], &on("P-256"), &super::key());
}

#[test]
fn what_is_found_instead_is_named() {
    let (pem, key) = (text("public-spki.pem"), key());
    let digits = hex(&key.to_bytes());
    for (file, words) in [
        (pem.replacen("\nM", "\n!", 1), "not valid base64"),
        (percent(&pem), "escapes of a URL"),
        (Base64::encode_string(pem.as_bytes()), "spells a text"),
        (format!("KEY={digits}"), "remove any label such as KEY="),
        (format!("KEY={}", pem.lines().nth(1).unwrap()), "a key in base64 stands among other text"),
        (digits[1..].into(), "odd number of digits"),
        (digits[2..].into(), "has 31 bytes"),
        (format!(r#"{{"secret": "{digits}"}}"#), "neither a key nor a curve"),
        (format!("{:?}", string(&key.encode(&form(Format::Jwk)).unwrap())), "escaped JSON"),
        (format!("{:?}", &*key.to_bytes()).replace('[', "[010, "), "no PEM block"),
        (string(&utf16(&pem, u16::to_le_bytes)), "UTF-16 without a byte-order mark"),
    ] {
        assert_says(SecretKey::load_with(file.as_bytes(), &on("P-256")), words);
    }
}

#[test]
fn signatures_survive() {
    let key = key();
    let signature = crate::fixtures::sign(&key, &Hash::Sha256.digest(b""));
    for bytes in [signature.to_der(), signature.to_raw(key.curve()).unwrap()] {
        assert!(secant::decode_text(&bytes).is_none());
        assert!(secant::decode_text(format!("{}  file\n", "ab".repeat(32)).as_bytes()).is_none());
        let (base64, url) =
            (Base64::encode_string(&bytes), Base64UrlUnpadded::encode_string(&bytes));
        let texts =
            [hex(&bytes), base64, url, format!("{bytes:?}"), build::pem("SIGNATURE", &bytes)];
        assert_all(&texts.map(|text| text + "\n"), CHANGES, |file| {
            Ok(secant::decode_text(file).is_some_and(|found| *found == *bytes))
        });
    }
}

#[test]
fn stray_text_never_becomes_a_secret() {
    let digest = hex(&Hash::Sha256.digest(b""));
    for file in [
        "thirty-two bytes of plain words.".into(),
        "zweiunddreißig Bytes für nichts".into(),
        "these ten words have forty three letters in them all".into(),
        format!("{digest}  message.txt\n"),
        format!("sha256: {digest}\n"),
        format!("PUBLIC_KEY={digest}\n"),
        format!("KEY_ID={digest}\n"),
        format!("key fingerprint: {digest}\n"),
        format!(r#"{{"key": "meter", "etag": "{digest}"}}"#),
        format!("KEY={digest}\nOTHER_KEY={}\n", "ab".repeat(32)),
        format!("key:\n{digest}\n{}\n", &digest[..20]),
        format!("{digest}\n{}\n", &digest[..20]),
        format!("00{digest}"),
        digest[6..].into(),
    ] {
        assert!(SecretKey::load_with(file.as_bytes(), &on("P-256")).is_err(), "{file}");
    }
    let wide = utf16("\u{feff}fifteen letters", u16::to_le_bytes);
    assert!(wide.len() == 32 && SecretKey::load_with(&wide, &on("P-256")).is_err());
}
