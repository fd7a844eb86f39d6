//! Every standard format that Secant writes, read by a program that forgives less than Secant does.
//!
//! Encodings go wrong at a number's first byte, so the keys are chosen by theirs.

use secant::{Curve, EncodeOptions, Format, PointFormat, SecretKey};

use crate::sandbox::{Outcome, Sandbox, hex};

const SSH_CURVES: [&str; 3] = ["P-256", "P-384", "P-521"];

/// Scalars that start with zeros, or with either top bit, and points whose x or y starts with zero.
fn scalars(curve: &str) -> Vec<String> {
    let curve = Curve::named(curve).unwrap();
    let bare = EncodeOptions::new().format(Format::Bare);
    let scalar =
        |key: SecretKey| str::from_utf8(&key.encode(&bare).unwrap()).unwrap().trim().into();
    let random = || std::iter::repeat_with(|| SecretKey::generate(&curve).unwrap());
    let mut scalars: Vec<String> = random().take(8).map(scalar).collect();
    for coordinate in 0..2 {
        let starts_with_zero = |key: &SecretKey| {
            let point = key.public_key().to_sec1(PointFormat::Uncompressed);
            point[1 + coordinate * (point.len() / 2)] == 0
        };
        scalars.extend(random().find(starts_with_zero).map(scalar));
    }
    let model = scalars[0].clone();
    for start in ["007f", "0080", "00007f", "000080"] {
        scalars.push(format!("{start}{}", &model[start.len()..]));
    }
    scalars
}

/// Calls `check` with each key in the file `key`, and with its curve and its scalar in hex.
fn for_each_key(curves: &[&str], check: impl Fn(&Sandbox, &str, &str)) {
    for curve in curves {
        for scalar in scalars(curve) {
            let dir = Sandbox::new();
            dir.write("scalar", &scalar);
            dir.run(&format!("convert scalar --curve {curve} -o key")).ok();
            check(&dir, curve, &scalar);
        }
    }
}

/// Writes `key` to `ssh`, in the clear and then under the passphrase in `message`.
fn for_each_openssh_key(check: impl Fn(&Sandbox, &str)) {
    for_each_key(&SSH_CURVES, |dir, _, scalar| {
        dir.run("convert key --to openssh -o ssh").ok();
        check(dir, "");
        // Encrypting is slow, and does not depend on the key.
        if scalar.starts_with("000080") {
            dir.run("convert key --to openssh --new-passphrase-file message -o ssh --force").ok();
            check(dir, "a message");
        }
    });
}

#[test]
#[ignore = "needs puttygen"]
fn putty_reads_openssh_keys() {
    for_each_openssh_key(|dir, passphrase| {
        let putty = |arguments: &str| Outcome::of(&mut dir.command("puttygen", arguments));
        dir.write("old", format!("{passphrase}\n"));
        dir.write("none", "\n");
        putty("ssh --old-passphrase old -P --new-passphrase none -O private-openssh -o back").ok();
        assert_eq!(dir.run("convert back").ok(), dir.read("key"));
        dir.run("pubkey key --format openssh -o line").ok();
        assert_eq!(putty("line -O public-openssh").text().trim(), dir.text("line").trim());
    });
}

#[test]
#[ignore = "needs ssh-keygen"]
fn openssh_reads_its_keys() {
    for_each_openssh_key(|dir, passphrase| {
        let mut rewrite = dir.command("ssh-keygen", "-p -m PKCS8 -f ssh");
        Outcome::of(rewrite.args(["-N", "", "-P", passphrase])).ok();
        assert_eq!(dir.run("convert ssh").ok(), dir.read("key"));
        dir.write("line", dir.run("pubkey key --format openssh").ok());
        let public = Outcome::of(&mut dir.command("ssh-keygen", "-e -m PKCS8 -f line"));
        assert_eq!(public.ok(), dir.run("pubkey key").ok());
    });
}

/// OpenSSL reads BER, but writes DER: so what it writes back must be the same, byte for byte.
#[test]
#[ignore = "needs openssl"]
fn openssl_writes_the_same_der_and_pem() {
    for_each_key(&["P-256", "P-521", "secp160r1", "sect283k1"], |dir, curve, scalar| {
        let same = |ours: &str, theirs: &str| {
            for (der, form) in [("", "PEM"), ("--der", "DER")] {
                dir.write("ours", dir.run(&format!("{ours} {der}")).ok());
                let back =
                    dir.openssl(&format!("{theirs} -inform {form} -in ours -outform {form}"));
                assert_eq!(hex(&back.ok()), hex(&dir.read("ours")), "{curve} {scalar}: {ours}");
            }
        };
        same("convert key", "pkcs8 -topk8 -nocrypt");
        same("convert key --to sec1", "ec");
        same("pubkey key", "pkey -pubin");
        // The rest does not depend on the key.
        if scalar.starts_with("000080") {
            same("convert key --explicit", "pkcs8 -topk8 -nocrypt");
            same(
                "convert key --to sec1 --explicit --point-format compressed",
                "ec -conv_form compressed",
            );
            same("pubkey key --point-format compressed", "pkey -pubin");
            same(&format!("curves export {curve}"), "ecparam");
            for format in ["pkcs8", "sec1"] {
                let lock = format!("convert key --to {format} --new-passphrase-file message");
                dir.write("locked", dir.run(&lock).ok());
                let opened = dir.openssl("pkey -in locked -passin file:message");
                assert_eq!(opened.ok(), dir.read("key"));
            }
        }
        // OpenSSL refuses a signature that is not strict DER.
        dir.run("sign --key key --hash sha256 -o signature message").ok();
        dir.openssl("dgst -sha256 -prverify key -signature signature message").ok();
    });
}

/// Node pads a short number, but writes RFC 7518's form: so it must give the same members back.
#[test]
#[ignore = "needs node"]
fn node_writes_the_same_jwk_and_takes_a_raw_signature() {
    const SCRIPT: &str = "
        const [assert, crypto, fs] = ['assert', 'crypto', 'fs'].map(name => require(name));
        const [secret, open] = ['secret', 'public'].map(name => JSON.parse(fs.readFileSync(name)));
        const format = 'jwk', key = crypto.createPublicKey({ key: open, format });
        assert.deepStrictEqual(open, key.export({ format }));
        assert.deepStrictEqual(secret, crypto.createPrivateKey({ key: secret, format }).export({ format }));
        assert.deepStrictEqual(secret, crypto.createPrivateKey(fs.readFileSync('key')).export({ format }));
        const [message, raw] = ['message', 'raw'].map(name => fs.readFileSync(name));
        assert(crypto.verify('sha256', message, { key, dsaEncoding: 'ieee-p1363' }, raw));";
    for_each_key(&["P-256", "P-384", "P-521", "secp256k1"], |dir, _, _| {
        dir.run("convert key --to jwk -o secret").ok();
        dir.run("pubkey key --format jwk -o public").ok();
        dir.run("sign --key key --hash sha256 --signature-format raw -o raw message").ok();
        Outcome::of(dir.command("node", "--eval").arg(SCRIPT)).ok();
    });
}
