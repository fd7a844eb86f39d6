//! Writes valid inputs to `fuzz/corpus`. The first byte of each chooses its curve.

use std::path::Path;

use secant::{EncodeOptions, Encoding, Format, PointFormat, SecretKey};
use secant_fuzz::{KEYS, MESSAGE, ecies_options, encrypt, modulus, sign};

const POINT_FORMATS: [PointFormat; 3] =
    [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid];

const SCHEMES: [&str; 12] = [
    "secant",
    "secant\n\nlabel",
    "sec1-v1",
    "sec1-v2",
    "suci-b",
    "apple:variable-iv=no",
    "eciesjs:nonce-bytes=12",
    "bc-ecies:info=0102,mac-key-bytes=32\n\nlabel",
    "bc-ecies-sha256-aes-cbc\nsixteen bytes iv",
    "iso18033:kdf=kdf1,hash=sha512,mac=sha3-256,tag-bytes=16,point=hybrid",
    "iso18033:cipher=aes-192-ctr,cofactor=yes,label-length=no\nsixteen bytes iv\nlabel",
    "sec1:cipher=xor,single-hash=no,point=uncompressed",
];

fn main() -> std::io::Result<()> {
    for (index, key) in KEYS.iter().enumerate() {
        let signature = sign(key);
        let mut points = Vec::from(POINT_FORMATS.map(|format| key.public_key().to_sec1(format)));
        points.extend([signature.to_der(), signature.to_raw(key.curve()).unwrap()]);
        let mut files = files(key, POINT_FORMATS[index % POINT_FORMATS.len()]);
        files.push(signature.to_der());
        let (point, secret) = (key.public_key().to_sec1(PointFormat::Uncompressed), key.to_bytes());
        files.extend([tlv(4, &[&point]), [&point, &*secret].concat()]);
        if key.curve().name() == Some("secp256r1") {
            files.extend(fixtures()?);
            files.extend(resaved(key));
            files.extend(containers(key));
        }
        let steps = (0..=u8::MAX).collect();

        let targets = [
            ("files", files),
            ("points", points),
            ("parameters", vec![vec![]]),
            ("ciphertexts", ciphertexts(key)),
            ("batch", claims(key)),
            ("backends", vec![steps]),
        ];
        for (target, seeds) in targets {
            let folder = format!("{}/corpus/{target}", env!("CARGO_MANIFEST_DIR"));
            std::fs::create_dir_all(&folder)?;
            for (number, seed) in seeds.iter().enumerate() {
                let input = [&[index as u8], &seed[..]].concat();
                std::fs::write(format!("{folder}/seed-{index}-{number}"), input)?;
            }
        }
    }
    Ok(())
}

/// The options and then a ciphertext, in each scheme that takes this key.
fn ciphertexts(key: &SecretKey) -> Vec<Vec<u8>> {
    let seed = |text: &&str| {
        let ciphertext = encrypt(key, MESSAGE, &ecies_options(text.as_bytes())?).ok()?;
        Some([text.as_bytes(), b"\0", &ciphertext].concat())
    };
    SCHEMES.iter().filter_map(seed).collect()
}

/// The key, its public key and its curve in each form that can hold them.
fn files(key: &SecretKey, points: PointFormat) -> Vec<Vec<u8>> {
    let base = EncodeOptions::new().point_format(points);
    let forms = [
        base.clone().encoding(Encoding::Pem),
        base.clone().encoding(Encoding::Hex),
        base.clone().encoding(Encoding::Der).explicit_parameters(true),
        base.clone().encoding(Encoding::Der).format(Format::Sec1),
        base.clone().format(Format::Json),
        base.clone().encoding(Encoding::Base64),
        EncodeOptions::new().format(Format::Jwk),
        EncodeOptions::new().format(Format::OpenSsh),
        base.format(Format::Bare),
    ];
    let write = |options| {
        let secret = key.encode(options).map(|bytes| bytes.to_vec());
        [secret, key.public_key().encode(options), key.curve().encode(options)]
    };
    forms.iter().flat_map(write).flatten().collect()
}

/// The tests' files, also without their text, so that a changed byte is one of the structure.
fn fixtures() -> std::io::Result<Vec<Vec<u8>>> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let mut paths =
        vec![crates.join("secant/tests/key_files"), crates.join("secant-cli/tests/cases")];
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(std::fs::read_dir(path)?.flatten().map(|entry| entry.path()));
        } else if !path.ends_with("cases.json") {
            let file = std::fs::read(path)?;
            files.extend(secant::decode_text(&file).map(|bytes| bytes.to_vec()));
            files.push(file);
        }
    }
    Ok(files)
}

/// In BER, whose lengths may be padded.
fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&[tag, 0x82][..], &(content.len() as u16).to_be_bytes(), &content].concat()
}

/// The containers that no fixture has, for a key on P-256.
fn containers(key: &SecretKey) -> Vec<Vec<u8>> {
    let (curve, secret) = (key.curve(), key.to_bytes());
    let point = key.public_key().to_sec1(PointFormat::Uncompressed);
    let spki = key.public_key().encode(&EncodeOptions::new().encoding(Encoding::Der)).unwrap();
    let certificate =
        include_bytes!("../../crates/secant/tests/key_files/public-certificate-v1.der");

    let chip_key = tlv(0x30, &[b"\x06\x09\x04\x00\x7f\x00\x07\x02\x02\x01\x02", &spki, &[2, 1, 1]]);
    let algorithm = b"\x30\x0a\x06\x08\x2a\x86\x48\xce\x3d\x04\x03\x02";
    let date = b"\x17\x0d300101000000Z";
    let list = tlv(0x30, &[&[2, 1, 1], algorithm, &[0x30, 0], date, date]);
    let master_list = tlv(0x30, &[&[2, 1, 0], &tlv(0x31, &[certificate, certificate])]);
    let payload = tlv(0x30, &[b"\x06\x06\x67\x81\x08\x01\x01\x02"]);
    let signed = tlv(0xa0, &[&tlv(0x30, &[&[2, 1, 3, 0x31, 0], &payload])]);
    let cms = tlv(0x30, &[b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02", &signed]);
    let cose =
        [b"\xa5\x01\x02\x20\x01\x21\x58\x20", &point[1..33], b"\x22\xf5\x23\x58\x20", &secret]
            .concat();
    let counts = [1u32, 1, 0, 32, 32, 1, 0].map(u32::to_le_bytes).concat();
    let generator = curve.generator().to_sec1(PointFormat::Uncompressed)[1..].to_vec();
    let numbers =
        [modulus(curve), curve.a(), curve.b(), generator, curve.order(), vec![1]].concat();
    Vec::from([
        tlv(0x6e, &[&tlv(0x31, &[&chip_key, &chip_key])]),
        tlv(0x30, &[&list, algorithm, &tlv(3, &[&[0], &sign(key).to_der()])]),
        master_list,
        tlv(0x77, &[&cms]),
        cms,
        [&[0x82][..], &cose, &cose].concat(),
        [b"ECDV", &counts[..], &numbers, &point[1..], &secret].concat(),
    ])
}

/// Each text as editors and programs leave it, and beside each other one.
fn resaved(key: &SecretKey) -> Vec<Vec<u8>> {
    let texts = files(key, PointFormat::Uncompressed).into_iter().flat_map(String::from_utf8);
    let other = include_str!("../../crates/secant/tests/key_files/public-certificate.pem");
    let resave = |text: String| {
        [
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("# A comment\n/* PORT=80 */\nKEY={text:?}\n").into(),
            format!("@revoked {text}{other}").into(),
            format!("{{\"keys\": [{text}, {text}]}}").into(),
        ]
    };
    texts.flat_map(resave).collect()
}

/// Lines for `verify --batch`.
fn claims(key: &SecretKey) -> Vec<Vec<u8>> {
    let hex = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    let one_line = |file: Vec<u8>| String::from_utf8(file).unwrap().replace('\n', "");
    let json = EncodeOptions::new().format(Format::Json);
    let public = one_line(key.public_key().encode(&json).unwrap());
    let curve = one_line(key.curve().encode(&json).unwrap());
    let point = hex(&key.public_key().to_sec1(PointFormat::Compressed));
    let rest = format!(r#""hash": "sha256", "signature": "{}""#, hex(&sign(key).to_der()));
    let digest = hex(&secant::Hash::Sha256.digest(MESSAGE));
    let raw = sign(key).to_raw(key.curve()).unwrap();
    let (r, s) = raw.split_at(raw.len() / 2);
    let tpm = hex(&[&[0, 0x18, 0, 0x0b, 0, r.len() as u8], r, &[0, s.len() as u8], s].concat());
    let printed = format!(r#""digest": "{digest}  file", "signature": "A(b)= {}1b""#, hex(&raw));
    Vec::from([
        format!(r#"{{"key": {public}, "message": "message", "signature": "{tpm}"}}"#).into(),
        format!(r#"{{"key": {public}, {printed}}}"#).into(),
        format!("\n{{\"id\": [1], \"key\": {public}, \"message\": \"message\", {rest}}}\r\n#")
            .into(),
        format!(r#"{{"key": "{point}", "curve": {curve}, "digest": "{digest}", {rest}}}"#).into(),
        format!(r#"{{"key": {public}, "message_hex": "00", "signature_format": "der", {rest}}}"#)
            .into(),
    ])
}
