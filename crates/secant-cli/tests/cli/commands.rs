//! What each command does with good input.

use secant::{Curve, Hash};
use serde_json::{Value, json};

use crate::sandbox::{Outcome, SECANT, Sandbox, hex, repository};

const VERIFY: &str = "verify --key public --signature signature";

#[test]
fn the_sample_verifies() {
    let dir = Sandbox::copy_of(&repository().join("samples"));
    let verify = "verify --key public.pem --signature signature.der";
    assert_eq!(dir.run(&format!("{verify} message.txt")).text(), "valid\n");
    dir.run(&format!("{verify} message")).is_invalid();
    let found = dir.run("inspect public.pem --json").json();
    assert_eq!((&found["curve"], &found["explicit"]), (&json!("brainpoolP256r1"), &json!(true)));
}

#[test]
fn every_help_has_examples() {
    let dir = Sandbox::new();
    let commands = ",keygen,pubkey,sign,verify,derive,encrypt,decrypt,inspect,convert,speed,curves,\
                    curves list,curves show,curves export,curves check,recover,completions,man";
    for command in commands.split(',') {
        let help = dir.run(&format!("{command} --help")).text();
        assert!(help.contains(&format!("Examples:\n  secant {command}")), "{help}");
    }
    assert_eq!(dir.run("--version").text(), format!("secant {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn keys_are_written_in_the_form_asked_for() {
    let dir = Sandbox::new();
    let check = |file: &str, kind: &str, (format, encoding, explicit): (&str, Value, bool)| {
        let found = dir.run(&format!("inspect {file} --curve K-233 --json")).json();
        let keys = ["kind", "curve", "format", "encoding", "explicit"].map(|key| &found[key]);
        assert_eq!(json!(keys), json!([kind, "sect233k1", format, encoding, explicit]));
        found["public_point"].as_str().unwrap().to_owned()
    };
    for (secret, public, formats, encoding, explicit) in [
        ("", "", ["pkcs8", "spki"], json!("pem"), false),
        ("--der --explicit", "--der --explicit", ["pkcs8", "spki"], json!("der"), true),
        ("--format sec1", "--format spki", ["sec1", "spki"], json!("pem"), false),
        ("--format json", "--format json", ["json", "json"], json!(null), false),
        ("--format hex", "--format hex", ["bare", "bare"], json!("hex"), false),
    ] {
        dir.write("key", dir.run(&format!("keygen --curve k-233 {secret}")).ok());
        dir.write("public", dir.run(&format!("pubkey key --curve K-233 {public}")).ok());
        let point = check("key", "secret-key", (formats[0], encoding.clone(), explicit));
        assert_eq!(check("public", "public-key", (formats[1], encoding, explicit)), point);
    }
    for (form, prefixes, len) in
        [("uncompressed", "4", 61), ("compressed", "23", 31), ("hybrid", "67", 61)]
    {
        let command = format!("pubkey public --curve K-233 --format hex --point-format {form}");
        let point = dir.run(&command).text();
        assert!(prefixes.contains(&point[1..2]) && point.trim().len() == 2 * len, "{point}");
    }
}

#[test]
fn the_default_hash_follows_the_order() {
    for (curve, hash) in [("P-256", "sha256"), ("K-283", "SHA-384"), ("P-521", "sha512")] {
        let dir = Sandbox::signed(curve);
        dir.run(&format!("{VERIFY} --hash {hash} message")).ok();
        dir.run(&format!("{VERIFY} --hash sha3-256 message")).is_invalid();
    }
}

#[test]
fn any_one_input_can_be_standard_input() {
    let dir = Sandbox::signed("P-256");
    dir.run_with_stdin(VERIFY, "message").ok();
    dir.run_with_stdin(&format!("{VERIFY} -"), "message").ok();
    dir.run_with_stdin("verify --key - --signature signature message", "public").ok();
    dir.run_with_stdin("verify --key public --signature - message", "signature").ok();
    assert_eq!(dir.run_with_stdin("pubkey -", "key").ok(), dir.read("public"));
}

#[test]
fn a_digest_signs_as_its_message_does() {
    let dir = Sandbox::signed("P-256");
    let sign = |rest: &str| dir.run(&format!("sign --key key {rest}")).ok();
    assert_ne!(sign("message"), sign("message"), "nonces are hedged");

    let digest = Hash::Sha256.digest(&dir.read("message"));
    for file in [digest.to_vec(), format!("{}\r\n", hex(&digest).to_uppercase()).into_bytes()] {
        dir.write("digest", file);
        assert_eq!(sign("--deterministic --prehashed digest"), sign("--deterministic message"));
        dir.run(&format!("{VERIFY} --prehashed digest")).ok();
    }
}

#[test]
fn raw_and_hex_signatures_verify() {
    // The order of secp160r1 is a byte wider than its field.
    let dir = Sandbox::signed("secp160r1");
    let (der, raw) =
        (dir.read("signature"), dir.run("sign --key key --signature-format raw message").ok());
    assert_eq!(raw.len(), 42);
    for (bytes, form, other) in [(der, "der", "raw"), (raw, "raw", "der")] {
        for file in [format!("0x{}\n", hex(&bytes)).into_bytes(), bytes] {
            dir.write("signature", file);
            dir.run(&format!("{VERIFY} message")).ok();
            dir.run(&format!("{VERIFY} --signature-format {form} message")).ok();
            dir.run(&format!("{VERIFY} --signature-format {other} message")).fails("signature: ");
        }
    }
}

#[test]
fn low_s_clears_the_top_bit() {
    let dir = Sandbox::signed("secp256k1");
    for _ in 0..24 {
        let raw = dir.run("sign --key key --low-s --signature-format raw message").ok();
        assert!(raw[32] < 0x80);
        dir.write("signature", raw);
    }
    dir.run(&format!("{VERIFY} message")).ok();
}

#[test]
fn both_parties_derive_one_secret() {
    let dir = Sandbox::signed("K-283");
    dir.run("keygen --curve K-283 -o other").ok();
    dir.run("pubkey other --format hex --point-format compressed -o other.hex").ok();
    let [plain, cofactor] = ["", "--cofactor"].map(|mode| {
        let secret = dir.run(&format!("derive --key key --peer other.hex {mode}")).text();
        assert_eq!(secret, dir.run(&format!("derive --key other --peer public {mode}")).text());
        secret
    });
    assert_ne!(plain, cofactor);
    assert_eq!(base16ct::lower::decode_vec(plain.strip_suffix('\n').unwrap()).unwrap().len(), 36);
}

#[test]
fn an_unnamed_curve_is_opt_in_for_public_keys_only() {
    let dir = Sandbox::new();
    dir.write_unnamed_curve("curve");
    dir.sign_on("curve");
    for command in [&format!("{VERIFY} message"), "pubkey public"] {
        dir.run(command).fails("add --allow-unnamed-curve");
        dir.run(&format!("{command} --allow-unnamed-curve")).ok();
        dir.run(&format!("{command} --curve curve")).ok();
        dir.run(&format!("{command} --curve P-256 --allow-unnamed-curve")).fails("curves differ");
    }
    dir.run("verify --key key --signature signature message").ok();
    dir.run("derive --key key --peer public").ok();
    dir.run("derive --key base --peer public --allow-unnamed-curve").fails("curves differ");
    assert_eq!(dir.run("inspect public --json").json()["curve"], Value::Null);
    assert!(dir.run("inspect public").text().contains("an unnamed 256-bit prime curve"));

    // A secret key vouches for its own curve only.
    dir.write("bundle", [dir.read("base"), dir.read("public")].concat());
    dir.run("verify --key bundle --signature signature message").fails("several different keys");
}

#[test]
fn inspect_shows_no_secret() {
    let dir = Sandbox::new();
    let key = dir.run("keygen --curve P-256 --format json").json();
    dir.write("key", key.to_string());
    for command in ["inspect key", "inspect key --json"] {
        let shown = dir.run(command).text().to_lowercase();
        assert!(shown.contains(key["public_point"].as_str().unwrap()));
        assert!(!shown.contains(&key["secret"].as_str().unwrap()[8..24]));
    }
}

#[test]
fn inspect_explains_curves_and_signatures() {
    let dir = Sandbox::signed("P-256");
    dir.run("curves export B-163 -o curve").ok();
    let curve = dir.run("inspect curve --json").json();
    assert_eq!(json!([curve["kind"], curve["format"]]), json!(["curve", "ec-parameters"]));
    assert_eq!(curve["parameters"], dir.run("curves show B-163 --json").json());

    let found = dir.run("inspect signature --json").json();
    assert_eq!(json!([found["kind"], found["format"]]), json!(["signature", "der-signature"]));
    let [r, s] = ["r", "s"].map(|half| found[half].as_str().unwrap());
    dir.write("signature", format!("{r:0>64}{s:0>64}"));
    dir.run(&format!("{VERIFY} message")).ok();
}

#[test]
fn only_weak_curves_warn() {
    let commands = [
        "pubkey key",
        "sign --key key message",
        "verify --key public --signature signature message",
        "derive --key key --peer public",
    ];
    for (curve, is_weak) in [("P-192", true), ("P-224", false)] {
        let dir = Sandbox::signed(curve);
        for command in commands.into_iter().chain([&*format!("keygen --curve {curve}")]) {
            let outcome = dir.run(command);
            outcome.ok();
            let warning =
                "secant: warning: secp192r1 gives about 96 bits of security, less than 112\n";
            assert_eq!(outcome.stderr(), if is_weak { warning } else { "" });
        }
    }
}

#[test]
fn curves_are_listed_shown_and_exported() {
    let dir = Sandbox::new();
    let list = dir.run("curves --json").json();
    let names = list.as_array().unwrap().iter().map(|curve| curve["name"].as_str().unwrap());
    assert!(names.eq(Curve::names()));
    assert_eq!(dir.run("curves").text(), dir.run("curves list").text());
    assert_eq!(dir.run("curves").text().lines().count(), 1 + Curve::names().count());

    let shown = dir.run("curves show 1.3.132.0.1").text();
    assert!(shown.contains("sect163k1") && shown.contains("163,7,6,3,0"), "{shown}");
    for form in ["", "--der", "--json", "--point-format compressed"] {
        dir.run(&format!("curves export K-163 {form} -o curve")).ok();
        assert_eq!(dir.run("inspect curve --json").json()["explicit"], true);
        assert_eq!(dir.run("curves show curve").text(), shown);
    }
}

#[test]
fn check_gives_the_strength_or_the_failed_check() {
    let dir = Sandbox::new();
    let warnings = ["low-security", "large-cofactor", "composite-degree"];
    assert_eq!(
        dir.run("curves check c2pnb176w1 --json").json(),
        json!({ "valid": true, "curve": "c2pnb176w1", "security_bits": 80, "warnings": warnings })
    );
    assert!(dir.run("curves check c2pnb176w1").text().contains("degree is composite"));

    for (curve, member, value, check, reason) in [
        ("P-256", "/field/p", json!("ff".repeat(32)), "modulus-not-prime", "p is not a prime"),
        ("P-256", "/n", json!("ff".repeat(32)), "order-not-prime", "n is not prime"),
        ("P-256", "/n", json!("07"), "order-too-small", "fewer than 80 bits"),
        ("P-256", "/h", json!("02"), "cofactor", "the cofactor is not"),
        ("P-256", "/gx", json!("02"), "generator", "bad base point"),
        ("K-163", "/b", json!("00"), "singular", "singular"),
        ("K-163", "/field/poly", json!([163, 0]), "polynomial-reducible", "reducible"),
    ] {
        let mut json = dir.run(&format!("curves export {curve} --json")).json();
        *json.pointer_mut(member).unwrap() = value;
        dir.write("curve", json.to_string());
        dir.run("curves check curve").fails(reason);

        let outcome = dir.run("curves check curve --json");
        outcome.exits(2);
        let verdict: Value = serde_json::from_slice(&outcome.output.stdout).unwrap();
        assert_eq!(json!([verdict["valid"], verdict["failed_check"]]), json!([false, check]));
        assert!(verdict["reason"].as_str().unwrap().contains(reason));
    }
}

#[test]
fn speed_reports_times_and_the_backend() {
    let dir = Sandbox::new();
    let mut command = dir.command(SECANT, "speed secp112r1 sect113r1 --json");
    let report = Outcome::of(command.env("SECANT_BACKEND", "portable")).json();
    for (i, curve) in ["secp112r1", "sect113r1"].into_iter().enumerate() {
        assert_eq!(json!([report[i]["curve"], report[i]["backend"]]), json!([curve, "portable"]));
        for key in ["keygen_us", "sign_us", "verify_us", "derive_us"] {
            assert!(report[i][key].as_f64().unwrap() > 0.0);
        }
    }
    let backend = Curve::named("secp112r1").unwrap().backend();
    assert!(dir.run("speed secp112r1").text().contains(backend));
}

#[test]
fn a_signature_does_not_replace_its_message() {
    let dir = Sandbox::signed("P-256");
    let message = dir.read("message");
    dir.run("sign --key key -o ./message message").fails("would replace this input");
    assert_eq!(dir.read("message"), message);
}
