//! What the command repeats of a user's text is neither a secret nor able to steer a terminal.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, SECANT, Sandbox};

const ACTIVE: [char; 11] = [
    '\u{7f}',
    '\u{85}',
    '\u{9b}',
    '\u{61c}',
    '\u{200f}',
    '\u{2028}',
    '\u{2029}',
    '\u{202e}',
    '\u{2066}',
    '\u{feff}',
    '\u{e0041}',
];

impl Sandbox {
    /// Puts `text` in the place of `TEXT`, as one argument.
    fn run_with(&self, arguments: &str, text: &str) -> Outcome {
        let arguments = arguments.split(' ').map(|argument| argument.replace("TEXT", text));
        Outcome::of(self.command(SECANT, "").args(arguments))
    }
}

#[test]
fn a_key_in_place_of_a_name_is_not_repeated() {
    let dir = Sandbox::signed("P-256");
    let forms = [
        "pkcs8",
        "sec1",
        "openssh",
        "jwk",
        "json",
        "bare",
        "pkcs8 --encoding base64",
        "bare --encoding base64",
        "bare --encoding base64url",
    ];
    // A fixed key, as the guess may miss a rare one in base64.
    dir.write("fixed", "c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
    let convert = |form| dir.run(&format!("convert fixed --curve P-256 --to {form}")).text();
    let mut keys = Vec::from(forms.map(|form| convert(form).trim().to_owned()));
    let pairs = Vec::from_iter((0..64).step_by(2).map(|i| &keys[5][i..i + 2])).join(":");
    keys.extend([
        pairs,
        format!("0x{}", keys[5]),
        keys[0].replace('\n', "\\n"),
        keys[0][28..].into(),
    ]);

    for key in &keys {
        for arguments in [
            "sign --key TEXT message",
            "sign --key=TEXT message",
            "sign --key key -- TEXT",
            "sign --key key message TEXT",
            "sign --key key --passphrase-file=TEXT message",
            "sign --key key --hash=TEXT message",
            "sign --key key --signature-format=TEXT message",
            "derive --key key --peer=TEXT",
            "pubkey TEXT",
            "pubkey key --output=missing/TEXT",
            "convert -- TEXT",
            "keygen --curve=TEXT",
            "TEXT",
        ] {
            let outcome = dir.run_with(arguments, key);
            outcome.fails("");
            let error = outcome.stderr();
            let is_shown = |piece: &[u8]| error.contains(str::from_utf8(piece).unwrap());
            assert!(!key.as_bytes().windows(12).any(is_shown), "{arguments}: {error}");
        }
    }
    dir.run_with("sign --key TEXT message", &keys[5]).fails("may be a key): No such file");
}

#[test]
fn an_ordinary_name_is_repeated() {
    let dir = Sandbox::new();
    let digest = format!("{}.pem", "5a".repeat(32));
    for name in ["MyCompanySigningKey.pem", "/home/alice/keys/signing", "ключ", &digest] {
        dir.run_with("pubkey TEXT", name).fails(&format!("secant: {name}: No such file"));
    }
}

#[test]
fn names_in_errors_and_tables_are_escaped() {
    let dir = Sandbox::signed("P-256");
    for character in ACTIVE {
        let name = format!("a{character}b");
        dir.run_with("inspect TEXT", &name).fails(&format!("{}: ", name.escape_default()));
        for arguments in ["TEXT", "pubkey key -o TEXT/new", "pubkey key --format TEXT"] {
            let outcome = dir.run_with(arguments, &name);
            outcome.fails("");
            assert!(!outcome.stderr().contains(character), "{arguments}");
        }
    }
    dir.write_unnamed_curve("a\u{202e}b");
    assert!(dir.run_with("speed TEXT", "a\u{202e}b").text().contains("a\\u{202e}b"));
}

#[test]
fn a_batch_escapes_what_it_repeats_and_keeps_its_value() {
    let dir = Sandbox::new();
    let text = format!("é\\{}", String::from_iter(ACTIVE));
    let id = json!({ &text: [&text] });
    dir.write("lines", json!({ "id": id, &text: 1 }).to_string());
    let outcome = dir.run("verify --batch lines");
    outcome.exits(2);
    let printed = String::from_utf8(outcome.output.stdout.clone()).unwrap();
    assert!(!printed.contains(ACTIVE) && !outcome.stderr().contains(ACTIVE), "{printed}");
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(result["id"], id);
    assert!(result["reason"].as_str().unwrap().contains(&text));
}

#[test]
#[ignore = "needs openssl"]
fn a_subject_is_escaped() {
    let dir = Sandbox::signed("P-256");
    dir.openssl("req -x509 -key key -utf8 -subj /CN=a\u{202e}b\u{2066}c -out certificate").ok();
    for arguments in ["inspect certificate", "inspect certificate --json"] {
        let text = dir.run(arguments).text();
        assert!(text.contains("CN=a") && !text.contains(ACTIVE), "{text}");
    }
}
