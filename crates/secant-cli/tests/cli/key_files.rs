//! The cases of `tests/cases`: files as people save them.

use std::fs;
use std::path::{Path, PathBuf};

use secant::Curve;
use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

fn folder(set: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(set)
}

fn cases(set: &str) -> Vec<Value> {
    serde_json::from_slice(&fs::read(folder(set).join("cases.json")).unwrap()).unwrap()
}

/// Secant's words for the cause that a case expects.
fn wording(cause: &str) -> &str {
    match cause {
        "truncated PEM (no END line)" => "truncated: a PEM block has no END line",
        "the two keys are on different curves" => "the curves differ",
        same => same,
    }
}

fn run(case: &Value) -> Outcome {
    let dir = Sandbox::copy_of(&folder("key-files").join(case["name"].as_str().unwrap()));
    let [key, public, peer, signature, message] = ["key", "public", "peer", "signature", "message"]
        .map(|role| case["files"][role].as_str().unwrap_or_default());
    let command = match case["kind"].as_str().unwrap() {
        "key" => format!("inspect --json {key} {public}"),
        "verify" => format!("verify --key {public} --signature {signature} {message}"),
        "derive" => format!("derive --key {key} --peer {peer}"),
        other => panic!("a case of kind {other}"),
    };
    let option = |flag, value: &Value| {
        value.as_str().map(|value| format!("{flag} {value}")).unwrap_or_default()
    };
    let options = [
        option("--curve", &case["curve_hint"]),
        option("--hash", &case["hash"]),
        option("--passphrase-file", &case["files"]["passphrase"]),
    ];
    dir.run(&format!("{command} {}", options.join(" ")))
}

fn check(outcome: &Outcome, expected: &Value) {
    if let Some(cause) = expected["error"].as_str() {
        outcome.fails(wording(cause));
    } else if let Some(secret) = expected["secret"].as_str() {
        assert_eq!(outcome.text().trim_end(), secret);
    } else if let Some(is_valid) = expected["valid"].as_bool() {
        outcome.exits(if is_valid { 0 } else { 1 });
    } else {
        let name = expected["curve"].as_str().map(|alias| Curve::named(alias).unwrap().name());
        let found = outcome.json();
        assert_eq!(found["curve"], json!(name));
        assert_eq!(found["public_point"], expected["public_point"]);
    }
}

#[test]
fn each_case_gives_its_right_result() {
    let cases = cases("key-files");
    cases.iter().for_each(|case| check(&run(case), &case["expect"]));
    assert_eq!(cases.len(), 35);
}

#[test]
fn each_file_that_a_user_brought_gives_its_right_result() {
    let cases = cases("user-files");
    for case in &cases {
        let (name, expected) = (case["name"].as_str().unwrap(), &case["expect"]);
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let dir = Sandbox::copy_of(&folder("user-files").join(name));
        let outcome = dir.run(&Vec::from_iter(arguments).join(" "));
        let (stdout, stderr) = (String::from_utf8_lossy(&outcome.output.stdout), outcome.stderr());
        for (check, value) in expected.as_object().unwrap() {
            let words = || value.as_str().unwrap();
            let holds = match &**check {
                "exit" => json!(outcome.output.status.code()) == *value,
                "stdout_contains" => stdout.contains(words()),
                "stderr_contains" => stderr.contains(words()),
                "stderr_lacks" => !stderr.contains(words()),
                other => panic!("a check of kind {other}"),
            };
            assert!(holds, "{name}: {check} {value}: {stdout}{stderr}");
        }
    }
    assert_eq!(cases.len(), 34);
}
