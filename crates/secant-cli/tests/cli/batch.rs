//! `verify --batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use secant::{Curve, EncodeOptions, Format, Hash, PointFormat, SecretKey};
use serde_json::{Value, json};

use crate::sandbox::{Outcome, SECANT, Sandbox, hex};

fn key_on(curve: &str) -> SecretKey {
    SecretKey::generate(&Curve::named(curve).unwrap()).unwrap()
}

fn public_file(key: &SecretKey, options: EncodeOptions) -> String {
    String::from_utf8(key.public_key().encode(&options).unwrap()).unwrap()
}

fn point(key: &SecretKey) -> String {
    hex(&key.public_key().to_sec1(PointFormat::Compressed))
}

/// A valid line, with `changes` made to it. Null stands for an absent member.
fn claim(key: &SecretKey, changes: Value) -> String {
    let mut line = json!({
        "key": public_file(key, EncodeOptions::new()),
        "message": "é\n",
        "signature": hex(&key.sign(key.curve().default_hash(), "é\n".as_bytes()).unwrap().to_der()),
    });
    line.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    line.to_string()
}

#[track_caller]
fn results(outcome: &Outcome, code: i32) -> Vec<Value> {
    outcome.exits(code);
    outcome.output.stdout.lines().map(|line| line.unwrap().parse().unwrap()).collect()
}

/// Each line must be `valid`, `invalid`, or an error whose reason holds the given words.
/// Returns standard error.
#[track_caller]
fn check(dir: &Sandbox, options: &str, code: i32, cases: &[(String, &str)]) -> String {
    dir.write("lines", Vec::from_iter(cases.iter().map(|case| &*case.0)).join("\n"));
    let outcome = dir.run(&format!("verify --batch lines {options}"));
    let results = results(&outcome, code);
    assert_eq!(results.len(), cases.len());
    for (i, (result, &(_, expected))) in results.iter().zip(cases).enumerate() {
        assert_eq!(result["line"], i + 1);
        if matches!(expected, "valid" | "invalid") {
            assert_eq!(result["result"], expected, "{result}");
        } else {
            assert_eq!(result["result"], "error", "{result}");
            assert!(result["reason"].as_str().unwrap().contains(expected), "{result}");
        }
    }
    outcome.stderr()
}

#[test]
fn every_spelling_of_a_claim_is_read() {
    let (dir, key) = (Sandbox::new(), key_on("K-233"));
    let signature = key.sign(Hash::Sha512, b"").unwrap();
    let (der, raw) = (hex(&signature.to_der()), hex(&signature.to_raw(key.curve()).unwrap()));
    let json_key = public_file(&key, EncodeOptions::new().format(Format::Json));
    let changes = [
        json!({}),
        json!({ "key": point(&key), "curve": " k-233 " }),
        json!({ "key": point(&key), "curve": dir.run("curves export K-233 --json").json() }),
        json!({ "key": public_file(&key, EncodeOptions::new().explicit_parameters(true)) }),
        json!({ "key": json_key.parse::<Value>().unwrap() }),
        json!({ "key": json_key }),
        json!({ "message": null, "message_hex": "0xC3:A9 0A" }),
        json!({ "message": null, "digest": hex(&Hash::Sha256.digest("é\n".as_bytes())) }),
        json!({ "message": "", "hash": "SHA-512", "signature": format!("0x{der}").to_uppercase() }),
        json!({ "message": null, "message_hex": "", "hash": "sha512", "signature": raw }),
        json!({ "message": "", "hash": "sha512", "signature": raw, "signature_format": "RAW" }),
    ];
    let stderr =
        check(&dir, "--prehashed", 0, &changes.map(|changes| (claim(&key, changes), "valid")));
    assert_eq!(stderr, "secant: 11 valid, 0 invalid, 0 not checked\n");
}

#[test]
fn each_bad_line_is_named_and_hides_no_other() {
    let key = key_on("P-256");
    let with = |changes| claim(&key, changes);
    let good = with(json!({}));
    let digest = |digest: String| with(json!({ "message": null, "digest": digest }));
    let cases = [
        (with(json!({ "message": "other" })), "invalid"),
        (with(json!({ "signature": "00".repeat(64) })), "invalid"),
        (with(json!({ "hash": "sha384" })), "invalid"),
        (good[..40].into(), "JSON: EOF"),
        (format!("{good}{good}"), "trailing characters at column"),
        (format!("[{good}]"), "not a JSON object"),
        (good.replacen('{', r#"{"message":"","#, 1), "duplicate field `message`"),
        (with(json!({ "Hash": "sha256" })), "unknown field `Hash`"),
        (with(json!({ "key": null })), "no key"),
        (with(json!({ "key": point(&key) })), "key: the key does not name its curve"),
        (with(json!({ "key": "04".repeat(65), "curve": "P-256" })), "not on the curve"),
        (with(json!({ "curve": "P-384" })), "the curves differ"),
        (with(json!({ "curve": "lines" })), "unknown curve"),
        (with(json!({ "hash": "md5" })), "unknown hash"),
        (with(json!({ "message": 7 })), "message: it is not a string"),
        (with(json!({ "message": null })), "exactly one of"),
        (with(json!({ "message_hex": "00" })), "exactly one of"),
        (with(json!({ "message": null, "message_hex": "abc" })), "message_hex: it is not"),
        (digest("ab".repeat(20)), "has 20 bytes, but must have 32"),
        (digest("00".repeat(32)), "the digest is zero"),
        (with(json!({ "signature": null })), "no signature"),
        (with(json!({ "signature": "3000" })), "neither strict DER"),
        (with(json!({ "signature_format": "raw" })), "a raw signature"),
        (with(json!({ "signature_format": "p1363" })), "der or raw"),
        (with(json!({ "message": "x".repeat(1 << 20) })), "longer than 1 MiB"),
    ];
    let cases = cases.into_iter().flat_map(|case| [case, (good.clone(), "valid")]);
    let stderr = check(&Sandbox::new(), "--prehashed", 2, &Vec::from_iter(cases));
    assert!(stderr.starts_with("secant: lines: line 7: JSON"), "{stderr}");
    assert!(stderr.ends_with("; in all 25 valid, 3 invalid, 22 not checked\n"), "{stderr}");
}

#[test]
fn a_long_file_keeps_its_order() {
    let (dir, keys) = (Sandbox::new(), ["P-256", "K-233", "secp256k1"].map(key_on));
    dir.write("public", public_file(&keys[0], EncodeOptions::new()));
    // The second run passes the line from which the key is prepared.
    for (options, keys) in [("", &keys[..]), ("--key public", &keys[..1])] {
        let case = |(i, key)| match i % 97 {
            96 => (claim(key, json!({ "message": "other" })), "invalid"),
            _ => (claim(key, json!({})), "valid"),
        };
        let cases = Vec::from_iter((0..1000).zip(keys.iter().cycle()).map(case));
        let stderr = check(&dir, options, 1, &cases);
        assert!(stderr.contains("line 97: ") && stderr.contains("990 valid, 10 invalid"));
    }
}

#[test]
fn options_fill_in_and_bind() {
    let (dir, key, other) = (Sandbox::new(), key_on("P-256"), key_on("P-256"));
    dir.write("public", public_file(&key, EncodeOptions::new()));
    let raw = hex(&key.sign(Hash::Sha1, b"").unwrap().to_raw(key.curve()).unwrap());
    let der = hex(&key.sign(Hash::Sha1, b"").unwrap().to_der());
    let own = json!({ "message": "", "hash": "sha1", "signature_format": "der", "signature": der });
    let cases = [
        (json!({ "message": "", "signature": raw }).to_string(), "valid"),
        (claim(&key, own.clone()), "valid"),
        (claim(&key, json!({})), "a raw signature"),
        (claim(&key, json!({ "hash": "sha256", "signature": raw })), "not the one given, sha1"),
        (claim(&other, own), "not the one in --key"),
        (claim(&key, json!({ "key": null, "curve": "P-384" })), "not the one given"),
    ];
    check(&dir, "--key public --hash sha1 --signature-format raw", 2, &cases);

    let cases = [
        (claim(&other, json!({ "key": point(&other) })), "valid"),
        (claim(&key_on("P-384"), json!({})), "the curves differ"),
    ];
    check(&dir, "--curve P-256", 2, &cases);
}

#[test]
fn a_line_cannot_vouch_for_its_own_curve() {
    let dir = Sandbox::new();
    dir.write_unnamed_curve("curve");
    dir.write_unnamed_curve("other");
    let curve: Value = dir.text("curve").parse().unwrap();
    let key = SecretKey::generate(&Curve::decode(&dir.read("curve")).unwrap()).unwrap();
    let secret = String::from_utf8(key.encode(&EncodeOptions::new()).unwrap().to_vec()).unwrap();
    let lines = [
        json!({}),
        json!({ "curve": curve }),
        json!({ "curve": curve, "key": point(&key) }),
        json!({ "key": secret }),
    ];
    for (options, code, expected) in [
        ("", 2, "--allow-unnamed-curve"),
        ("--curve other --allow-unnamed-curve", 2, "an unnamed 256-bit prime curve"),
        ("--curve curve", 0, "valid"),
        ("--allow-unnamed-curve", 0, "valid"),
    ] {
        check(&dir, options, code, &lines.clone().map(|line| (claim(&key, line), expected)));
    }
}

#[test]
fn ids_and_numbers_survive_saved_text() {
    let (dir, key) = (Sandbox::new(), key_on("K-163"));
    let line = claim(&key, json!({ "id": "a" }));
    dir.write("lines", format!("\u{feff}{line}\r\n\r\n \t\n\u{feff} {line} \r\n\n"));
    let outcome = dir.run_with_stdin("verify --batch -", "lines");
    let valid = |line| json!({ "line": line, "id": "a", "result": "valid" });
    assert_eq!(results(&outcome, 0), [valid(1), valid(4)]);
    assert!(outcome.stderr().contains("warning: sect163k1"));

    dir.write("lines", format!("{line}\r\r# A comment\r\n{line}\r```"));
    assert_eq!(results(&dir.run("verify --batch lines"), 0), [valid(1), valid(4)]);

    dir.write("lines", b"{\"id\":[123456789012345678901234567890,\r1],\"other\":0}\n{\"\xff\"}");
    let outcome = dir.run("verify --batch lines");
    assert_eq!(
        results(&outcome, 2)[1]["reason"],
        "the line is not UTF-8, nor UTF-16 with a byte-order mark"
    );
    let start = br#"{"line":1,"id":[123456789012345678901234567890,1],"result":"error""#;
    assert!(outcome.output.stdout.starts_with(start));
}

/// A claim that hid in a comment would go unchecked, and the command would still exit with 0.
#[test]
fn a_carriage_return_ends_a_comment() {
    let (dir, key) = (Sandbox::new(), key_on("P-256"));
    let (good, bad) = (claim(&key, json!({})), claim(&key, json!({ "message": "other" })));
    let expected =
        [json!({ "line": 2, "result": "invalid" }), json!({ "line": 3, "result": "valid" })];
    for filler in ["# A comment", "\u{feff}// {", "```json", ""] {
        for end in ["\r", " \r", "\n", "\r\n"] {
            dir.write("lines", format!("{filler}\r{bad}{end}{good}{end}"));
            assert_eq!(results(&dir.run("verify --batch lines"), 1), expected);
        }
    }
}

#[test]
fn unusable_input_is_one_error() {
    let dir = Sandbox::signed("P-256");
    for text in ["", "\n \r\n"] {
        dir.write("lines", text);
        dir.run("verify --batch lines").fails("no line to check");
    }
    check(&dir, "", 2, &[("{\0}\0".into(), "nor UTF-16 with a byte-order mark")]);
    dir.run("verify --batch missing").fails("missing: ");
    dir.run("verify --batch .").fails(".: ");
    dir.run("verify --batch - --key -").fails("both come from standard input");
    dir.run("verify --batch lines --hash md5").fails("unknown hash");
    for option in ["--signature signature", "--short-prehash", "message"] {
        dir.run(&format!("verify --batch lines {option}")).fails("cannot be used with");
    }
}

#[test]
fn answers_come_at_once_and_a_closed_pipe_ends_the_run() {
    let (dir, line) = (Sandbox::new(), claim(&key_on("P-256"), json!({})) + "\n");
    let mut command = dir.command(SECANT, "verify --batch -");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 1..=3 {
        questions.write_all(line.as_bytes()).unwrap();
        let expected = format!(r#"{{"line":{number},"result":"valid"}}"#);
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    drop(answers);
    // A process that another test is starting may hold the pipe open for a moment.
    while questions.write_all(line.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"secant: standard output: "));
}
