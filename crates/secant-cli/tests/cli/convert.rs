//! `secant convert`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn formats_convert_and_come_back() {
    let dir = Sandbox::signed("P-256");
    dir.run("curves export P-256 -o curve").ok();
    for (file, options, format) in [
        ("key", "--to sec1 --der", "sec1"),
        ("key", "--to pkcs8 --explicit --point-format compressed", "pkcs8"),
        ("key", "--to json", "json"),
        ("key", "--to bare", "bare"),
        ("public", "--to spki --der", "spki"),
        ("public", "--to json", "json"),
        ("public", "--to hex --point-format hybrid", "bare"),
        ("curve", "--to json", "json"),
        ("curve", "--to ec-parameters --der", "ec-parameters"),
    ] {
        dir.run(&format!("convert {file} {options} -o converted --force")).ok();
        assert_eq!(dir.run("inspect converted --curve P-256 --json").json()["format"], format);
        let explicit = if file == "curve" { "--explicit" } else { "" };
        let back = dir.run_with_stdin(&format!("convert - --curve P-256 {explicit}"), "converted");
        assert_eq!(back.ok(), dir.read(file), "{file} {options}");
    }
}

#[test]
fn keys_change_basis_and_signatures_do_not() {
    let dir = Sandbox::signed("K-233");
    for file in ["key", "public"] {
        dir.run(&format!("convert {file} --basis normal -o normal-{file}")).ok();
        let found = dir.run(&format!("inspect normal-{file} --json")).json();
        assert_eq!((&found["curve"], &found["explicit"]), (&json!("K-233-normal"), &json!(true)));
        let back = dir.run(&format!("convert normal-{file} --basis polynomial"));
        assert_eq!(back.ok(), dir.read(file));
    }
    assert_eq!(dir.run("pubkey normal-key").ok(), dir.read("normal-public"));
    dir.run("verify --key normal-public --signature signature message").is_invalid();
    dir.run("sign --key normal-key -o signature message").ok();
    dir.run("verify --key normal-public --signature signature message").ok();
    dir.run("derive --key key --peer normal-public").fails("the curves differ");
    assert!(dir.run("curves show K-233-normal").text().contains("Gaussian normal, type 2"));
}

#[test]
fn a_basis_can_be_spelled_out() {
    let dir = Sandbox::signed("sect239k1");
    // X9.62 implies type 2 for this degree, so type 8 needs JSON.
    dir.run("convert public --basis normal:8 --der").fails("a normal basis of this type");
    dir.run("convert public --basis normal:8 -o normal").ok();
    let found = dir.run("inspect normal --json").json();
    assert_eq!(found["parameters"]["field"]["T"], 8);

    let back = "convert normal --basis polynomial:239,158,0";
    dir.run(back).fails("--allow-unnamed-curve");
    assert_eq!(dir.run(&format!("{back} --allow-unnamed-curve")).ok(), dir.read("public"));
}

#[test]
fn a_secret_key_is_private_and_replaces_nothing() {
    let dir = Sandbox::signed("K-233");
    let key = dir.read("key");
    dir.run("convert key --basis normal -o key").fails("would replace this input");
    dir.run("convert key --basis normal -o public").fails("the file exists");
    dir.run("convert public -o key").fails("may hold a secret key");
    assert_eq!(dir.read("key"), key);

    dir.run("convert key --to hex -o hex").ok();
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(dir.path("hex").metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn an_encrypted_key_stays_encrypted_unless_told_otherwise() {
    let dir = Sandbox::signed("P-256");
    dir.run("convert key --to sec1 --new-passphrase-file message -o locked").ok();
    let convert =
        |options: &str| dir.run(&format!("convert locked --passphrase-file message {options}"));
    let opened = |passphrase: &str| {
        dir.run("inspect new").fails("the key is encrypted");
        dir.run(&format!("convert new --passphrase-file {passphrase} --no-encrypt")).ok()
    };
    for options in ["", "--der", "--to sec1", "--to openssh"] {
        dir.write("new", convert(options).ok());
        assert_eq!(opened("message"), dir.read("key"), "{options}");
    }
    assert!(convert("--to sec1").stderr().contains("hardly slows guessing"));
    dir.write("other", "another passphrase");
    dir.write("new", convert("--to sec1 --new-passphrase-file other").ok());
    assert_eq!(opened("other"), dir.read("key"));

    for options in ["--to jwk", "--to json", "--to bare", "--to sec1 --der"] {
        convert(&format!("{options} -o clear")).fails("add --no-encrypt");
        assert!(!dir.path("clear").exists());
        let plain = dir.run(&format!("convert key {options}")).ok();
        assert_eq!(convert(&format!("{options} --no-encrypt")).ok(), plain);
    }
    convert("--no-encrypt --encrypt").fails("cannot be used with");
    assert_eq!(convert("--public").ok(), dir.read("public"));
    // A passphrase that was not needed encrypts nothing.
    assert_eq!(dir.run("convert key --passphrase-file message").ok(), dir.read("key"));
}

#[test]
fn what_cannot_convert_says_why_and_writes_nothing() {
    let dir = Sandbox::signed("K-233");
    dir.run("curves export P-256 -o prime").ok();
    for (arguments, cause) in [
        ("signature", "signature: a signature converts only to another form"),
        ("signature --basis normal", "use --to der-signature"),
        ("message", "has no PEM block, JSON key or OpenSSH line"),
        ("brainpol256r1", "did you mean brainpoolP256r1?"),
        ("missing.pem", "missing.pem: "),
        ("key --to jwk", "only for P-256"),
        ("public --to pkcs8", "a public key in the"),
        ("prime --to hex", "a curve in the"),
        ("key --to json --der", "drop --der"),
        ("prime --basis normal", "prime field"),
        ("key --basis normal:1", "no such Gaussian normal basis"),
        ("key --basis normal:1000", "above 256"),
        ("key --basis polynomial:233,1,0", "reducible"),
        ("key --basis polynomial:163,7,6,3,0", "the field's degree, 233"),
        ("key --basis dual", "a basis is written like"),
        ("key --basis normal:", "a basis is written like"),
    ] {
        dir.run(&format!("convert {arguments} -o converted")).fails(cause);
        assert!(!dir.path("converted").exists());
    }
}
