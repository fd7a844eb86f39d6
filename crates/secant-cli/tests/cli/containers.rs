//! Encrypted keys, certificates, JSON Web Keys, OpenSSH keys and the forms of signatures.

use std::time::Instant;

use serde_json::json;

use crate::sandbox::{Outcome, SECANT, Sandbox, repository};

impl Sandbox {
    /// The library's fixtures. All but `other-*` and `issuer.pem` hold one key.
    pub(crate) fn with_key_files() -> Self {
        Self::copy_of(&repository().join("crates/secant/tests/key_files"))
    }

    fn point(&self, arguments: &str) -> String {
        self.run(&format!("pubkey {arguments} --format hex")).text()
    }
}

#[test]
fn every_command_takes_a_passphrase_file() {
    let dir = Sandbox::with_key_files();
    for command in [
        "sign --key KEY -o signature message",
        "verify --key KEY --signature signature message",
        "derive --key KEY --peer public-certificate.pem",
        "pubkey KEY",
        "inspect KEY",
        "convert KEY",
    ] {
        let command = command.replace("KEY", "locked-scrypt.pem");
        dir.run(&command).fails("its passphrase is missing; give it with --passphrase-file");
        dir.run(&format!("{command} --passphrase-file message")).fails("wrong passphrase");
        dir.run(&format!("{command} --passphrase-file passphrase")).ok();
    }
    dir.run("sign --key secret-openssh --passphrase-file -").fails("cannot both");
    assert_eq!(dir.point("locked-openssh-aes256-ctr"), dir.point("public-spki.pem"));

    let phrase = dir.text("passphrase").trim_end().to_owned();
    let windows = format!("\u{feff}{phrase}\r\nthe next line\r\n");
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [phrase.into_bytes(), wide, windows.into_bytes()] {
        dir.write("saved", file);
        dir.run_with_stdin("inspect locked-pkcs12-3des.pem --passphrase-file -", "saved").ok();
    }
}

#[test]
#[ignore = "needs script, of util-linux"]
fn a_terminal_is_asked_for_passphrases() {
    let dir = Sandbox::with_key_files();
    let type_in = |keys: String, arguments: &str| {
        dir.write("typed", keys);
        let mut script = dir.command("script", "--quiet --return /dev/null --command");
        let typed = std::fs::File::open(dir.path("typed")).unwrap();
        Outcome::of(script.arg(format!("{SECANT} {arguments}")).stdin(typed))
    };
    let convert = "convert locked-aes256.pem --to sec1 --encrypt -o new";
    type_in(dir.text("passphrase") + "one\ntwo\n", convert).exits(2);
    let shown = type_in(dir.text("passphrase") + "a message\na message\n", convert).text();
    assert!(shown.contains("Passphrase for locked-aes256.pem: "), "{shown}");
    assert_eq!(dir.point("new --passphrase-file message"), dir.point("public-spki.pem"));

    // A typed passphrase is kept too, and the prompt names the file in plain text.
    dir.write("a\u{202e}b", dir.read("new"));
    let shown = type_in(dir.text("message"), "convert a\u{202e}b -o kept").text();
    assert!(shown.contains("Passphrase for a\\u{202e}b: "), "{shown}");
    dir.run("inspect kept").fails("the key is encrypted");
    assert_eq!(dir.point("kept --passphrase-file message"), dir.point("public-spki.pem"));
}

#[test]
fn keys_convert_between_all_containers() {
    let dir = Sandbox::with_key_files();
    let expected = dir.run("convert secret-pkcs8.pem").ok();
    for (options, format, encrypted) in [
        ("--to jwk", "jwk", false),
        ("--to openssh", "openssh", false),
        ("--to sec1 --encoding base64", "sec1", false),
        ("--to bare --encoding binary", "bare", false),
        ("--to sec1 --new-passphrase-file message", "sec1", true),
    ] {
        dir.run(&format!("convert secret-openssh {options} -o new --force")).ok();
        let reading = "new --curve P-256 --passphrase-file message";
        let found = dir.run(&format!("inspect {reading} --json")).json();
        assert_eq!(json!([found["format"], found["encrypted"]]), json!([format, encrypted]));
        assert_eq!(dir.run(&format!("convert {reading} --no-encrypt")).ok(), expected);
        dir.run("pubkey public-spki.pem -o new").fails("may hold a secret key");
    }
    for file in ["secret-openssh", "public-certificate.pem", "public-rfc4716.pub"] {
        assert_eq!(dir.run(&format!("convert {file} --to spki")).ok(), dir.read("public-spki.pem"));
        let line = dir.run(&format!("convert {file} --public --to openssh")).text();
        assert_eq!(line.trim_end(), dir.text("public-openssh.pub").trim_end());
    }
    assert_eq!(dir.run("convert K-233 --explicit").ok(), dir.run("curves export K-233").ok());
    dir.run("convert public-spki.pem --encrypt").fails("only a secret key");
    dir.run("convert secret-openssh --encrypt").fails("use --new-passphrase-file");
    dir.run("keygen --curve P-256 --format jwk --new-passphrase-file message").fails("encrypted");
}

#[test]
fn signatures_convert_between_all_forms() {
    let dir = Sandbox::signed("P-521");
    for form in ["der", "raw"] {
        for encoding in ["binary", "hex", "base64", "base64url"] {
            let to = format!("--to {form}-signature --encoding {encoding}");
            dir.run(&format!("convert signature {to} --curve P-521 -o new --force")).ok();
            dir.run("verify --key public --signature new message").ok();
            let back = dir.run("convert new --to der-signature --curve P-521");
            assert_eq!(back.ok(), dir.read("signature"));
            let found =
                dir.run(&format!("inspect new --curve P-521 --signature-format {form} --json"));
            assert_eq!(found.json()["s"], dir.run("inspect signature --json").json()["s"]);
        }
    }
    dir.run("convert signature --to raw-signature").fails("give it with --curve");
    dir.run("convert signature --to raw-signature --curve P-256").fails("out of range");
    dir.write("xy", &dir.point("public")[2..]);
    dir.run("convert xy --to der-signature --curve P-521").fails("found a key");
}

#[test]
fn a_certificate_is_checked_and_explained() {
    let dir = Sandbox::with_key_files();
    let verify =
        |key, file| dir.run(&format!("verify --key {key} --certificate {file} --signature-only"));
    let outcome = verify("issuer.pem", "public-certificate.pem");
    assert_eq!(outcome.text(), "valid\n");
    assert!(outcome.stderr().contains("not path validation"));
    verify("public-spki.pem", "public-certificate.pem").is_invalid();
    verify("issuer.pem", "public-certificate-by-rsa.pem").fails("signed with RSA");
    verify("issuer.pem", "issuer.pem --hash sha1").fails("cannot be used with");

    let found = dir.run("inspect public-certificate.pem --json").json();
    let facts = ["kind", "format", "issuer"].map(|key| &found[key]);
    assert_eq!(json!(facts), json!(["public-key", "certificate", "C=UT, CN=Test CA"]));
}

/// Each file is as large as one may be, and made of what the loader looks at longest. Work that
/// grew with the square of that size would take many minutes.
#[test]
#[ignore = "slow"]
fn no_file_keeps_the_loader_busy() {
    let dir = Sandbox::with_key_files();
    let point = dir.point("public-spki.pem");
    let pieces = [
        "-- BEGIN ",
        "{",
        "{\"kty\"",
        "{\"secret\":[",
        "ab ",
        "%25",
        "<",
        "MIL//wIBAQQgAAAAAAAA ",
        &point,
    ];
    let blocks = ["issuer.pem", "locked-scrypt.pem"].map(|name| dir.text(name));
    for piece in pieces.into_iter().chain(blocks.iter().map(String::as_str)) {
        dir.write("large", piece.repeat(secant::MAX_FILE_LEN / piece.len()));
        let start = Instant::now();
        let outcome = dir.run("inspect large --curve P-256 --passphrase-file passphrase");
        assert!(matches!(outcome.output.status.code(), Some(0 | 2)), "{piece}");
        assert!(start.elapsed().as_secs() < 60, "{piece}");
    }
}

#[test]
fn a_secret_is_shown_on_request() {
    let dir = Sandbox::signed("P-256");
    let secret = dir.run("convert key --to hex").text();
    assert_eq!(dir.run("inspect key --show-secret --json").json()["secret"], secret.trim_end());
    assert!(
        dir.run("inspect key --show-secret").text().ends_with(&format!("\nsecret        {secret}"))
    );
    assert_eq!(dir.run("inspect public --show-secret").ok(), dir.run("inspect public").ok());
}

#[test]
fn the_hash_that_would_hold_is_named() {
    let dir = Sandbox::signed("P-384");
    // The long one is too long to keep, so it is read again.
    dir.write("long", vec![7; 5 << 20]);
    for (message, hash) in [("message", "sha3-256"), ("long", "sha1")] {
        dir.run(&format!("sign --key key --hash {hash} -o signature {message}")).ok();
        let outcome = dir.run_with_stdin("verify --key public --signature signature", message);
        outcome.is_invalid();
        assert!(outcome.stderr().contains(&format!("give --hash {hash}")));
    }
    dir.run("sign --key key --hash sha256 -o signature message").ok();
    let signature = dir.run("convert signature --to der-signature --encoding base64").text();
    let line = json!({ "message": dir.text("message"), "signature": signature });
    let wide =
        Vec::from_iter(format!("\u{feff}{line}\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    dir.write("lines", wide);
    let outcome = dir.run("verify --batch lines --key public");
    outcome.exits(1);
    assert!(outcome.stderr().contains("it would hold under sha256"));
    dir.run("verify --batch lines --key public --hash sha256").ok();
}

#[test]
#[ignore = "needs openssl"]
fn encrypted_keys_and_certificates_pass_both_ways_with_openssl() {
    let dir = Sandbox::new();
    let openssl = |arguments: &str| Outcome::of(&mut dir.command("openssl", arguments));
    for (curve, style) in [("secp521r1", ""), ("sect283k1", "--explicit --point-format compressed")]
    {
        dir.sign_on(curve);
        for (to, inform) in [("pkcs8", "PEM"), ("pkcs8 --der", "DER"), ("sec1", "PEM")] {
            let locked = "--new-passphrase-file message -o locked --force";
            dir.run(&format!("convert key --to {to} {style} {locked}")).ok();
            let read = format!("pkey -inform {inform} -in locked -check -out opened -passin");
            openssl(&format!("{read} pass:wrong")).exits(1);
            openssl(&format!("{read} file:message")).ok();
            assert_eq!(dir.run("convert opened").ok(), dir.read("key"));
        }
        for command in
            ["pkcs8 -topk8", "pkcs8 -topk8 -scrypt", "pkcs8 -topk8 -v1 PBE-SHA1-3DES", "ec -aes192"]
        {
            openssl(&format!("{command} -in key -passout file:message -out theirs")).ok();
            assert_eq!(
                dir.run("convert theirs --passphrase-file message --no-encrypt").ok(),
                dir.read("key")
            );
        }
        for hash in ["sha1", "sha224", "sha256", "sha384", "sha512", "sha3-256"] {
            openssl(&format!("req -x509 -key key -subj /CN=Test -{hash} -out certificate")).ok();
            dir.run("verify --key certificate --certificate certificate").ok();
        }
    }
}

#[test]
#[ignore = "needs ssh-keygen"]
fn keys_pass_both_ways_with_openssh() {
    let dir = Sandbox::new();
    dir.write("phrase", "throw-away\n");
    let ssh =
        |arguments: &str, last: &str| Outcome::of(dir.command("ssh-keygen", arguments).arg(last));
    let key_of = |line: String| Vec::from_iter(line.split_whitespace().take(2)).join(" ");
    for bits in [256, 384, 521] {
        for (phrase, lock) in [("", ""), ("throw-away", "--new-passphrase-file phrase")] {
            let (ours, theirs) =
                (format!("ours-{bits}-{phrase}"), format!("theirs-{bits}-{phrase}"));
            dir.run(&format!("keygen --curve P-{bits} --format openssh {lock} -o {ours}")).ok();
            let line = dir.run(&format!("pubkey {ours} --format openssh")).text();
            assert_eq!(
                key_of(ssh(&format!("-y -f {ours} -P"), phrase).text()),
                key_of(line.clone())
            );
            // Rewriting the key shows that OpenSSH got the scalar too, and not just the point.
            ssh(&format!("-p -m PKCS8 -f {ours} -N unlocked -P"), phrase).ok();
            dir.write("unlocked", "unlocked");
            let again =
                dir.run(&format!("pubkey {ours} --passphrase-file unlocked --format openssh"));
            assert_eq!(again.text(), line);
            dir.write("line", line);
            assert_eq!(dir.run("pubkey line").ok(), ssh("-e -m PKCS8 -f", "line").ok());

            ssh(&format!("-t ecdsa -b {bits} -f {theirs} -N"), phrase).ok();
            dir.run(&format!("sign --key {theirs} --passphrase-file phrase -o signature message"))
                .ok();
            dir.run(&format!("verify --key {theirs}.pub --signature signature message")).ok();
        }
    }
    // A scalar with leading zeros, which Secant writes at full width.
    dir.write("small", format!("0000{}", "5a".repeat(30)));
    dir.run("convert small --curve P-256 --to openssh -o small-ssh").ok();
    ssh("-p -m PKCS8 -f small-ssh -N", "").ok();
    assert_eq!(dir.run("convert small-ssh --to hex").text().trim_end(), dir.text("small"));
}

#[test]
fn a_passphrase_or_a_certificate_is_not_replaced_by_what_it_gave() {
    let dir = Sandbox::with_key_files();
    let before = ["passphrase", "issuer.pem"].map(|name| dir.read(name));
    for command in ["sign --key", "decrypt --key", "encrypt --to", "pubkey", "convert --public"] {
        dir.run(&format!("{command} locked-scrypt.pem --passphrase-file passphrase -o passphrase"))
            .fails("passphrase: the output would replace this input");
    }
    for command in ["pubkey", "convert"] {
        dir.run(&format!("{command} issuer.pem -o issuer.pem")).fails("would replace this input");
        dir.run(&format!("{command} public-spki.pem -o public-spki.pem --force")).ok();
    }
    assert_eq!(["passphrase", "issuer.pem"].map(|name| dir.read(name)), before);
}

#[test]
fn a_certificate_beside_a_secret_key_is_not_lost_even_by_force() {
    let dir = Sandbox::with_key_files();
    let leaf = dir.text("secret-pkcs8.pem") + &dir.text("public-certificate.pem");
    for bundle in [leaf.clone(), leaf + &dir.text("issuer.pem")] {
        dir.write("bundle", &bundle);
        dir.run("convert bundle --to sec1 -o bundle --force")
            .fails("certificate or other key beside the key");
        dir.run_with_stdin("convert - -o bundle --force", "bundle")
            .fails("certificate or other key beside");
        assert_eq!(dir.text("bundle"), bundle);
        dir.run("convert bundle --to sec1 -o alone --force").ok();
        dir.run("convert alone -o alone --force").ok();
    }
}

#[test]
fn a_key_in_place_of_a_signature_is_named() {
    let dir = Sandbox::with_key_files();
    for file in ["public-spki.pem", "locked-scrypt.pem"] {
        dir.run(&format!("verify --key issuer.pem --signature {file} message"))
            .fails("expected a signature, found a key");
    }
}
