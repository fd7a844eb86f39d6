//! Digests, signatures and ciphertexts as other programs write them.

use base64ct::{Base64, Encoding as _};
use secant::Hash;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hex};

const VERIFY: &str = "verify --key public --signature";

impl Sandbox {
    fn raw_signature(&self, options: &str) -> Vec<u8> {
        self.run(&format!("sign --key key --signature-format raw {options} message")).ok()
    }
}

#[test]
fn a_digest_is_read_in_each_spelling() {
    let dir = Sandbox::signed("P-256");
    let digest = Hash::Sha256.digest(&dir.read("message"));
    let digits = hex(&digest);
    let wide = format!("\u{feff}{}\r\n", digits.to_uppercase());
    let texts = [
        Base64::encode_string(&digest),
        format!("{digits}  cafe\n"),
        format!("\\{digits} *a\\nb.bin\r\n"),
        format!("SHA2-256(my  file)= {digits}\n"),
        format!("SHA256 (a) = {digits}\n"),
        format!("{:?}", &*digest),
    ];
    let others = [digest.to_vec(), wide.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for file in texts.map(String::into_bytes).into_iter().chain(others) {
        dir.write("digest", file);
        dir.run(&format!("{VERIFY} signature --prehashed digest")).ok();
    }
}

#[test]
fn text_is_never_signed_as_the_digest() {
    let dir = Sandbox::signed("P-256");
    let two_lines = format!("{0}  a\n{0}  b\n", "ab".repeat(32));
    for text in [
        "thirty-two bytes of plain words.",
        &"ab".repeat(16),
        &"Q".repeat(32),
        "zweiunddreißig Bytes für nichts",
        &two_lines,
    ] {
        dir.write("digest", text);
        dir.run("sign --key key --prehashed digest").fails("give a sha256 digest alone");
    }
    for text in [b"Bitte \xfcberweise 100 Euro an Bob.", b"\x1b[32mthirty-two bytes, green\x1b[0m"]
    {
        dir.write("digest", text);
        dir.run("sign --key key --prehashed digest").fails("give a sha256 digest alone");
    }
}

#[test]
fn a_short_value_needs_its_flag() {
    let dir = Sandbox::signed("secp128r1");
    dir.write("uid", b"\x04\x9a\x3b\x62\xc1\x5e\x80");
    dir.write("uid.hex", "04:9A:3B:62:C1:5E:80\n");
    dir.run("sign --key key --short-prehash -o tag uid").ok();
    dir.run(&format!("{VERIFY} tag --short-prehash uid.hex")).ok();
    dir.run(&format!("{VERIFY} signature --short-prehash uid")).is_invalid();
    dir.run(&format!("{VERIFY} tag --prehashed uid")).fails("the digest has 7 bytes");
    dir.run(&format!("{VERIFY} tag --short-prehash message")).fails("not hex");
}

#[test]
fn a_batch_takes_digests_and_hashes_only_as_the_user_allows() {
    let dir = Sandbox::signed("P-256");
    let signature = |hash| hex(&dir.run(&format!("sign --key key --hash {hash} message")).ok());
    let result = |line: Value, options: &str| {
        dir.write("lines", line.to_string());
        let outcome = dir.run(&format!("verify --batch lines --key public {options}"));
        (outcome.output.status.code().unwrap(), outcome.stderr())
    };
    let digest = hex(&Hash::Sha256.digest(&dir.read("message")));
    let line = json!({ "digest": digest, "signature": signature("sha256") });
    assert!(matches!(result(line.clone(), ""), (2, cause) if cause.contains("--prehashed")));
    assert_eq!(result(line, "--prehashed").0, 0);

    let line =
        json!({ "message": dir.text("message"), "hash": "sha1", "signature": signature("sha1") });
    assert!(
        matches!(result(line.clone(), "--hash sha256"), (2, cause) if cause.contains("sha1 is not"))
    );
    assert_eq!([result(line.clone(), "--hash sha1").0, result(line, "").0], [0, 0]);
}

#[test]
fn signatures_are_read_in_the_forms_of_devices() {
    let dir = Sandbox::signed("P-384");
    let verify = |bytes: Vec<u8>| {
        dir.write("theirs", bytes);
        dir.run(&format!("{VERIFY} theirs message"))
    };
    let tpm =
        |id, raw: Vec<u8>| [&[0, 0x18, 0, id, 0, 48], &raw[..48], &[0, 48], &raw[48..]].concat();
    verify(tpm(0x0b, dir.raw_signature("--hash sha256"))).ok();
    // A signature cannot choose a weak hash by itself.
    assert!(verify(tpm(4, dir.raw_signature("--hash sha1"))).stderr().contains("give --hash sha1"));

    let raw = dir.raw_signature("");
    verify([&raw[..], &[28]].concat()).ok();
    verify([&raw[..], &[99]].concat()).fails("it has 97 bytes");
    verify(format!("ECDSA-SHA2-384(message)= {}\n", hex(&dir.read("signature"))).into()).ok();
    verify(json!({ "Signature": hex(&raw) }).to_string().into()).fails("found JSON");
    verify("not a signature ".repeat(6).into()).fails("found other text");

    verify(dir.read("signature")[..96].to_vec()).fails("cut short");
    verify(dir.run("pubkey key --format bare --encoding binary").ok()[1..].to_vec())
        .fails("found a key");

    let reversed = Vec::from_iter(raw.iter().rev().copied());
    for bytes in [[&reversed[48..], &reversed[..48]].concat(), reversed] {
        let outcome = verify(bytes);
        outcome.is_invalid();
        assert!(outcome.stderr().contains("little-endian"));
    }

    let loose = [&[0x30, 104, 2, 50, 0, 0], &raw[..48], &[2, 50, 0, 0], &raw[48..]].concat();
    verify(loose).fails("`secant convert FILE --to der-signature` writes a strict copy");
    verify(dir.run("convert theirs --to der-signature").ok()).ok();

    // The order is a byte longer than the field on one, and a byte shorter on the other.
    for (curve, order_len, field_len) in [("secp160r1", 21, 20), ("c2pnb176v1", 21, 22)] {
        dir.sign_on(curve);
        let raw = dir.raw_signature("");
        let halves = raw
            .chunks(order_len)
            .map(|half| [&[0], half].concat()[order_len + 1 - field_len..].to_vec());
        verify(halves.flatten().collect()).ok();
    }
}

#[test]
fn a_changed_line_end_is_named() {
    let dir = Sandbox::signed("P-256");
    for (saved, words) in [
        ("a message\n\n", "without its final line"),
        ("a message", "with a final line"),
        ("a message\r\n", "with LF"),
    ] {
        dir.write("saved", saved);
        let outcome = dir.run(&format!("{VERIFY} signature saved"));
        outcome.is_invalid();
        assert!(outcome.stderr().contains(words), "{}", outcome.stderr());
    }
}

#[test]
fn a_ciphertext_may_be_text() {
    let dir = Sandbox::signed("P-256");
    dir.write("long", vec![7; 1 << 20]);
    for (scheme, message) in [("secant", "long"), ("suci-b", "message"), ("bc-ecies", "message")] {
        let bytes = dir.run(&format!("encrypt --to public --scheme {scheme} {message}")).ok();
        for text in [hex(&bytes), Base64::encode_string(&bytes)] {
            let lines = text.as_bytes().chunks(76).flat_map(|line| [line, b"\r\n"].concat());
            dir.write("sealed", Vec::from_iter(lines));
            let opened =
                dir.run_with_stdin(&format!("decrypt --key key --scheme {scheme}"), "sealed");
            assert!(opened.ok() == dir.read(message));
        }
    }
}
