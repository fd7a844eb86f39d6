//! `verify --certificate`, and the cures for files that are not read, on what other programs make.

use crate::sandbox::{Outcome, Sandbox};

impl Sandbox {
    fn script(&self, script: &str) {
        Outcome::of(self.command("sh", "-ec").arg(script)).ok();
    }

    /// A CA, a leaf, and a certificate that the leaf signed. Each lasts for 30 days.
    fn with_authority() -> Self {
        let dir = Self::new();
        dir.script(
            "for name in ca leaf below; do openssl ecparam -name prime256v1 -genkey -out $name.key; done
             issue() { name=$1; shift; openssl req -x509 -subj /CN=$name -out $name.pem \"$@\"; }
             issue ca -key ca.key
             issue leaf -key leaf.key -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE
             issue below -key below.key -CA leaf.pem -CAkey leaf.key
             issue alias -key ca.key
             issue rsa -newkey rsa:2048 -nodes -keyout rsa.key -CA ca.pem -CAkey ca.key
             issue ed -newkey ed25519 -nodes -keyout ed.key -CA ca.pem -CAkey ca.key",
        );
        dir
    }

    /// Runs the command that the error about `file` suggests, which must write `NEW` or print.
    fn follow_cure(&self, file: &str, options: &str) {
        let error = self.run(&format!("inspect {file}")).stderr();
        let cure = error.split('`').nth(1).expect(&error).replace("FILE", file);
        let redirection = if cure.contains("NEW") { "" } else { "> NEW" };
        self.script(&format!("rm -f NEW; {cure} {options} {redirection}"));
    }
}

#[track_caller]
fn assert_invalid(outcome: Outcome, cause: &str) {
    outcome.exits(1);
    assert!(outcome.stderr().contains(cause), "{}", outcome.stderr());
}

#[test]
fn a_time_is_read_in_each_form() {
    let dir = Sandbox::with_key_files();
    let verify = |time| {
        dir.run(&format!(
            "verify --key issuer.pem --certificate public-certificate.pem --at {time}"
        ))
    };
    let facts = dir.run("inspect public-certificate.pem --json").json();
    let end = facts["not_after"].as_str().unwrap();
    verify(end.to_owned()).ok();
    assert_invalid(verify(end.replace('Z', "-00:01")), "it expired on");
    for time in ["2001-02-03", "20010203", "@5", "981158400"] {
        assert_invalid(verify(time.into()), "not yet valid");
    }
    for time in ["2031-01-02T03:04:05", "01/02/2031", "2031", "2031-02-30"] {
        verify(time.into()).fails("a time is written like");
    }
}

#[test]
#[ignore = "needs openssl"]
fn dates_names_and_the_ca_flag_are_checked() {
    let dir = Sandbox::with_authority();
    let verify =
        |key: &str, file: &str| dir.run(&format!("verify --key {key} --certificate {file}"));
    dir.join("bundle", &["rsa.pem", "alias.pem", "below.pem", "ca.pem"]);
    dir.join("chain", &["leaf.pem", "ca.pem"]);
    for (key, file) in [
        ("ca.pem", "leaf.pem"),
        ("ca.key", "rsa.pem"),
        ("bundle", "chain"),
        ("leaf.key", "below.pem"),
    ] {
        verify(key, file).ok();
    }
    for (key, file, cause) in [
        (
            "leaf.pem",
            "below.pem",
            "below.pem: the certificate is not valid: its issuer, CN=leaf, is not a CA",
        ),
        ("alias.pem", "leaf.pem", "names the issuer CN=ca, but CN=alias signed it"),
    ] {
        assert_invalid(verify(key, file), cause);
        verify(key, &format!("{file} --signature-only")).ok();
    }
    assert_invalid(verify("ca.pem", "leaf.pem --at 2999-01-01"), "expired");
    assert_invalid(verify("bundle", "below.pem"), "its issuer is not in the file");
    verify("message", "leaf.pem").fails("secant: message: ");

    dir.write("ca.cnf", "[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha384\n");
    dir.script(
        "touch index; ca='openssl ca -config ca.cnf -cert ca.pem -keyfile ca.key'
         $ca -revoke leaf.pem; $ca -gencrl -crldays 9 -out list.crl",
    );
    verify("bundle", "list.crl").ok();
    verify("leaf.pem", "list.crl").is_invalid();
    assert_invalid(verify("ca.pem", "list.crl --at 2999-01-01"), "expired");
    assert_eq!(dir.run("inspect list.crl --json").json()["format"], "crl");
}

#[test]
#[ignore = "needs openssl"]
fn a_leaf_of_another_algorithm_is_named() {
    let dir = Sandbox::with_authority();
    for (leaf, words) in [("rsa.pem", "an RSA key"), ("ed.pem", "an Ed25519 key")] {
        dir.join("fullchain", &[leaf, "ca.pem"]);
        dir.run("encrypt --to fullchain message").fails(words);
    }
    // With all that OpenSSL can print around the blocks.
    dir.script("for name in leaf ca; do openssl x509 -text -in $name.pem; done > explained");
    assert_eq!(dir.run("pubkey explained").ok(), dir.run("pubkey leaf.key").ok());
}

#[test]
#[ignore = "needs openssl, keytool and puttygen"]
fn each_suggested_cure_works() {
    let dir = Sandbox::with_authority();
    let gives = |file: &str, key: &str| {
        assert_eq!(dir.run(&format!("pubkey {file}")).ok(), dir.run(&format!("pubkey {key}")).ok());
    };
    let wrap = |tag: u8, bytes: &[u8]| {
        [&[tag, 0x82][..], &(bytes.len() as u16).to_be_bytes(), bytes].concat()
    };
    dir.script("openssl x509 -in ca.pem -outform DER -out ca.der");
    dir.write("list", wrap(0x30, &[&[2, 1, 0][..], &wrap(0x31, &dir.read("ca.der"))].concat()));
    dir.script(
        "sign() { openssl cms -sign -binary -nodetach -signer leaf.pem -inkey leaf.key -outform DER \
             -in list -econtent_type $1 -out $2; }
         sign 2.23.136.1.1.2 master.ml; sign 2.23.136.1.1.1 signed.der
         openssl crl2pkcs7 -nocrl -certfile leaf.pem -certfile ca.pem -out chain.p7b",
    );
    dir.write("EF.SOD", wrap(0x77, &dir.read("signed.der")));
    for (file, key) in [("master.ml", "ca.key"), ("EF.SOD", "leaf.key"), ("chain.p7b", "leaf.key")]
    {
        dir.follow_cure(file, "");
        gives("NEW", key);
    }

    dir.write("phrase", "throw-away\n");
    dir.script(
        "store='-keystore store.jks -storetype jks -storepass throw-away -keypass throw-away'
         for name in one two; do keytool -genkeypair -keyalg EC -dname CN=$name -alias $name $store; done
         keytool -exportcert -alias two -file two.cer -keystore store.jks -storepass throw-away",
    );
    dir.follow_cure("store.jks", "-srcstorepass throw-away -deststorepass throw-away");
    dir.run("pubkey NEW --passphrase-file phrase").fails("several different keys");
    gives("NEW --passphrase-file phrase --key-id two", "two.cer");
    dir.run("sign --key NEW --passphrase-file phrase --key-id two -o signature message").ok();
    dir.run("verify --key two.cer --signature signature message").ok();

    dir.script(
        "puttygen -t ecdsa --new-passphrase /dev/null -o key.ppk; puttygen key.ppk -L > line",
    );
    dir.follow_cure("key.ppk", "");
    gives("NEW", "line");
}
