//! Writes valid inputs to `fuzz/corpus`. The first byte of each chooses its curve.

use secant::{EncodeOptions, Encoding, Format, PointFormat, SecretKey};
use secant_fuzz::{KEYS, MESSAGE, ecies_options, encrypt, sign};

const POINT_FORMATS: [PointFormat; 3] =
    [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid];

const SCHEMES: [&str; 9] = [
    "secant",
    "secant\n\nlabel",
    "sec1-v1",
    "sec1-v2",
    "suci-b",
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
        if key.curve().name() == Some("secp256r1") {
            files.extend(fixtures()?);
            files.extend(resaved(key));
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

/// Encrypted keys, certificates and OpenSSH's files, also without their PEM, so that a changed byte
/// is one of the structure.
fn fixtures() -> std::io::Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/secant/tests/key_files");
    for entry in std::fs::read_dir(folder)? {
        let file = std::fs::read(entry?.path())?;
        files.extend(secant::decode_text(&file).map(|bytes| bytes.to_vec()));
        files.push(file);
    }
    Ok(files)
}

/// Each text as logs, forms and editors leave it.
fn resaved(key: &SecretKey) -> Vec<Vec<u8>> {
    let texts = files(key, PointFormat::Uncompressed).into_iter().flat_map(String::from_utf8);
    let resave = |text: String| {
        [
            format!("\u{feff}“{text}”").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("# A comment\nPORT=80\nKEY={text:?}\n").into(),
            format!("> {}", text.replace('\n', "\n> ")).into(),
            text.replace('\n', "%0A<br>&#10;\\u000a&nbsp;\x1b[0m").into(),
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
    Vec::from([
        format!("\n{{\"id\": [1], \"key\": {public}, \"message\": \"message\", {rest}}}\r\n#")
            .into(),
        format!(r#"{{"key": "{point}", "curve": {curve}, "digest": "{digest}", {rest}}}"#).into(),
        format!(r#"{{"key": {public}, "message_hex": "00", "signature_format": "der", {rest}}}"#)
            .into(),
    ])
}
