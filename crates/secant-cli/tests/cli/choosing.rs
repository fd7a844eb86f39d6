//! The command uses the key that was meant, or none.

use serde_json::json;

use crate::sandbox::Sandbox;

impl Sandbox {
    pub(crate) fn join(&self, name: &str, parts: &[&str]) {
        self.write(name, Vec::from_iter(parts.iter().flat_map(|part| self.read(part))));
    }
}

#[test]
fn nothing_is_encrypted_to_an_issuer() {
    let dir = Sandbox::with_key_files();
    dir.join("own", &["locked-aes256.pem", "issuer.pem"]);
    dir.run("encrypt --to own message").fails("its passphrase is missing");
    dir.run("encrypt --to own --passphrase-file passphrase message")
        .fails("several different keys");

    dir.join("chain", &["public-certificate.pem", "issuer.pem"]);
    dir.run("encrypt --to chain -o sealed message").ok();
    assert_eq!(dir.run("decrypt --key secret-pkcs8.pem sealed").ok(), dir.read("message"));
    // The issuer is on this curve, and the leaf is not.
    dir.run("keygen --curve brainpoolP384r1 -o mine").ok();
    dir.run("derive --key mine --peer chain").fails("the curves differ");
}

#[test]
fn only_the_user_picks_one_of_several_keys() {
    let dir = Sandbox::signed("P-256");
    dir.run("keygen --curve P-384 --format jwk -o other").ok();
    dir.write("other", dir.text("other").replacen('{', r#"{"kid": "-next","#, 1));
    dir.join("both", &["public", "other"]);
    for command in [
        "pubkey",
        "convert",
        "encrypt message --to",
        "derive --key key --peer",
        "verify --signature signature message --key",
    ] {
        dir.run(&format!("{command} both")).fails("(id -next); pick one with --key-id or --curve");
    }
    dir.run("verify --key both --curve P-256 --signature signature message").ok();
    dir.run("verify --key both --key-id -next --hash sha256 --signature signature message")
        .is_invalid();
    dir.run("pubkey both --key-id nobody").fails("no key has that id");

    let listing = dir.run("inspect both --json").json();
    let facts =
        |index: usize| ["kind", "curve", "line"].map(|key| listing["items"][index][key].clone());
    assert_eq!(
        json!([facts(0), facts(1)]),
        json!([["public-key", "secp256r1", 1], ["secret-key", "secp384r1", 5]])
    );
    assert!(listing["kind"].is_null());
    let id = listing["items"][0]["key_id"].as_str().unwrap();
    let shared = dir.run(&format!("derive --key key --peer both --key-id {id}")).ok();
    assert_eq!(shared, dir.run("derive --key key --peer public").ok());
    assert!(
        dir.run("inspect both --key-id -next").text().contains("2, line 5, the one that is used")
    );
}

#[test]
fn inspect_lists_what_it_cannot_use() {
    let dir = Sandbox::with_key_files();
    dir.join("all", &["locked-aes256.pem", "other-rsa-certificate.pem", "public-certificate.pem"]);
    let listing = dir.run("inspect all").text();
    for row in [
        "an encrypted key",
        "an RSA key",
        "subject       CN=RSA",
        "serial        01",
        "not after     20",
    ] {
        assert!(listing.contains(row), "{listing}");
    }
    let store = dir.run("inspect locked-aes.p12 --passphrase-file passphrase --json").json();
    assert_eq!(
        json!([store["kind"], store["format"], store["key_id"]]),
        json!(["secret-key", "pkcs12", "device"])
    );
    assert_eq!(store["items"].as_array().unwrap().len(), 3);
}

#[test]
fn a_key_that_is_commented_out_or_revoked_is_not_used() {
    let dir = Sandbox::signed("P-256");
    let old = dir.run("keygen --curve P-256").text();
    dir.write(
        "rotated",
        String::from_iter(old.lines().map(|line| format!("# {line}\n"))) + &dir.text("key"),
    );
    assert_eq!(dir.run("pubkey rotated").ok(), dir.read("public"));
    dir.write("hosts", format!("@revoked * {}", dir.run("pubkey key --format openssh").text()));
    dir.run("verify --key hosts --signature signature message").fails("revoked");
}

#[test]
fn a_cut_or_labelled_secret_signs_nothing_and_is_not_replaced() {
    let dir = Sandbox::signed("P-256");
    let hex = dir.run("convert key --to hex").text();
    let json = r#"{"version": 1, "curve": "P-256", "secret": "01020304"}"#;
    let labelled = ["DJANGO_SECRET=", "monkey: "].map(|label| format!("{label}{hex}"));
    for file in (59..64).map(|len| hex[..len].into()).chain(labelled).chain([json.into()]) {
        dir.write("secret", file);
        dir.run("sign --key secret --curve P-256 message").fails("malformed input");
        assert!(
            dir.text("secret") == json
                || dir.run("pubkey key -o secret").stderr().contains("may hold")
        );
    }
}

#[test]
fn a_passphrase_file_opens_what_openssl_made_of_it() {
    let dir = Sandbox::signed("P-256");
    let key = secant::SecretKey::load(&dir.read("key")).unwrap();
    let files = [
        (&b"pw\r\n"[..], &b"pw\r"[..]),
        (b"\xef\xbb\xbfpw\n", b"\xef\xbb\xbfpw"),
        (b"p\xe4ss\n", b"p\xe4ss"),
    ];
    for (file, passphrase) in files {
        let options =
            secant::EncodeOptions::new().format(secant::Format::Sec1).passphrase(passphrase);
        dir.write("locked", key.encode(&options).unwrap());
        dir.write("phrase", file);
        assert_eq!(dir.run("pubkey locked --passphrase-file phrase").ok(), dir.read("public"));
    }
}

#[test]
fn an_id_picks_the_own_key_of_an_agreement_if_that_needs_it() {
    let dir = Sandbox::signed("P-256");
    dir.run("keygen --curve P-256 -o other").ok();
    dir.join("both", &["other", "key"]);
    let id = dir.run("inspect key --json").json()["key_id"].clone();
    let shared =
        dir.run(&format!("derive --key both --key-id {} --peer other", id.as_str().unwrap()));
    assert_eq!(shared.ok(), dir.run("derive --key key --peer other").ok());
}
