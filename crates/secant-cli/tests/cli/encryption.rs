//! `encrypt`, `decrypt`, and the key derivations of `derive`.

use crate::sandbox::{Outcome, Sandbox, hex};

/// Two full chunks of the default format, and a short one.
const LONG: usize = 2 * 65536 + 1000;
const IV: &str = "000102030405060708090a0bfffffffe";

impl Sandbox {
    /// With `key`, `public`, and `long` encrypted as `long.enc`.
    pub(crate) fn encrypted(curve: &str) -> Self {
        let dir = Self::signed(curve);
        dir.write("long", Vec::from_iter((0..251).cycle().take(LONG)));
        dir.run("encrypt --to public -o long.enc long").ok();
        dir
    }
}

/// Exit 1, and the one line that every bad ciphertext gets. Returns standard output.
#[track_caller]
pub(crate) fn not_opened(outcome: Outcome) -> Vec<u8> {
    outcome.exits(1);
    let cause = "the ciphertext is not valid: it is damaged, or for another key, scheme or label";
    assert_eq!(outcome.stderr(), format!("secant: bad: {cause}\n"));
    outcome.output.stdout
}

#[test]
fn files_and_pipes_come_back() {
    for curve in ["P-256", "K-283"] {
        let dir = Sandbox::encrypted(curve);
        dir.run("decrypt --key key -o opened long.enc").ok();
        assert!(dir.read("opened") == dir.read("long"));
        dir.write("empty", "");
        for file in ["empty", "message", "long"] {
            dir.write("piped", dir.run_with_stdin("encrypt --to public", file).ok());
            assert!(dir.run_with_stdin("decrypt --key key -", "piped").ok() == dir.read(file));
            dir.run("decrypt --key key -o opened piped").ok();
            assert!(dir.read("opened") == dir.read(file));
        }
    }
}

#[test]
fn a_ciphertext_opens_only_with_its_own_options() {
    let dir = Sandbox::signed("P-256");
    let bouncy = format!("--scheme bc-ecies-sha256-aes-cbc --iv {IV}");
    let choices = [
        "",
        "--label a",
        "--scheme sec1-v1",
        "--scheme sec1-v1 --label a",
        "--scheme iso18033:hash=sha512,cipher=aes-128-ctr",
        "--scheme bc-ecies",
        "--scheme suci-b",
        "--scheme apple",
        &bouncy,
    ];
    for (index, options) in choices.iter().enumerate() {
        dir.run(&format!("encrypt --to public {options} -o bad message")).ok();
        assert_eq!(dir.run(&format!("decrypt --key key {options} bad")).text(), "a message\n");
        let other = choices[(index + 1) % choices.len()];
        assert_eq!(not_opened(dir.run(&format!("decrypt --key key {other} bad"))), b"");
    }
    dir.run("encrypt --to public --label é -o sealed message").ok();
    dir.run("decrypt --key key --scheme secant --label-hex 0xC3A9 sealed").ok();
}

#[test]
fn damage_gives_exit_1_no_file_and_at_most_an_authentic_start() {
    let dir = Sandbox::encrypted("P-256");
    let (sound, text, header, chunk) = (dir.read("long.enc"), dir.read("long"), 40, 65536 + 16);
    let changed = |index: usize| [&sound[..index], &[!sound[index]], &sound[index + 1..]].concat();
    let [first, second, rest] = [0, 1, 2].map(|index| &sound[header + index * chunk..]);
    for (bad, chunks) in [
        (Vec::new(), 0),
        (changed(0), 0),
        (changed(6), 0),
        (changed(20), 0),
        (sound[..header].to_vec(), 0),
        ([&sound[..header], &second[..chunk], &first[..chunk], rest].concat(), 0),
        (changed(header + chunk), 1),
        (sound[..header + 2 * chunk].to_vec(), 2),
        ([&sound[..], b"\n"].concat(), 2),
    ] {
        dir.write("bad", bad);
        assert!(not_opened(dir.run("decrypt --key key bad")) == text[..chunks * 65536]);
        not_opened(dir.run("decrypt --key key -o opened bad"));
        assert!(!dir.path("opened").exists());
        not_opened(dir.run("decrypt --key key -o message bad"));
        assert_eq!(dir.text("message"), "a message\n");
    }
    dir.write("bad", sound);
    dir.sign_on("P-256");
    assert_eq!(not_opened(dir.run("decrypt --key key bad")), b"");
}

#[test]
fn an_unnamed_curve_needs_the_senders_trust() {
    let dir = Sandbox::new();
    dir.write_unnamed_curve("curve.json");
    dir.sign_on("curve.json");
    dir.run("encrypt --to public message").fails("--allow-unnamed-curve");
    for trust in ["--curve curve.json", "--allow-unnamed-curve"] {
        dir.run(&format!("encrypt --to public {trust} -o sealed message")).ok();
        assert_eq!(dir.run("decrypt --key key sealed").text(), "a message\n");
    }
}

#[test]
fn other_faults_give_exit_2_and_their_cause() {
    let dir = Sandbox::encrypted("P-384");
    for (arguments, cause) in [
        ("encrypt --to - ", "--to and the input cannot both"),
        ("decrypt --key -", "--key and the input cannot both"),
        ("encrypt --to public missing", "missing: No such file"),
        ("encrypt --to public .", "secant: .: "),
        ("decrypt --key key .", "secant: .: "),
        ("decrypt --key public long.enc", "secant: public: "),
        ("decrypt --key key -o nowhere/opened long.enc", "secant: nowhere/opened: "),
        ("encrypt --to public -o long long", "long: the output would replace this input"),
        ("decrypt --key key -o key long.enc", "key: the output would replace this input"),
        ("encrypt --to public --scheme rot13 long", "unknown name \"rot13\"; the choices are"),
        ("decrypt --key key --scheme suci-b long.enc", "needs a key on secp256r1"),
        ("decrypt --key key --iv 00 long.enc", "secant: bad encryption scheme: the default"),
        ("encrypt --to public --scheme iso18033 --iv xyz long", "not bytes in hex"),
        ("encrypt --to public --label a --label-hex 61 long", "cannot be used with"),
        ("derive --key key --peer public --length 16", "--kdf"),
        ("derive --key key --peer public --kdf hkdf --length 0", "--length"),
        ("derive --key key --peer public --kdf hkdf --length 8161", "at most 8160 bytes"),
        ("derive --key key --peer public --kdf hkdf --hash md5", "unknown hash"),
        ("derive --key key --peer public --kdf x963 --salt 00", "takes no salt"),
    ] {
        dir.run(arguments).fails(cause);
    }
    dir.run("decrypt --key key --force -o long.enc long.enc").ok();
    assert!(dir.read("long.enc") == dir.read("long"));
}

#[test]
fn derived_keys_are_those_of_the_library() {
    let dir = Sandbox::signed("K-233");
    let derive = |options| dir.run(&format!("derive --key key --peer public {options}")).text();
    let secret = base16ct::lower::decode_vec(derive("").trim()).unwrap();
    let (mut short, mut long) = ([0; 32], [0; 100]);
    secant::kdf::hkdf(secant::Hash::Sha256, &secret, &[1, 2], b"a", &mut short).unwrap();
    assert_eq!(derive("--kdf hkdf --salt 0102 --info a"), hex(&short) + "\n");
    secant::kdf::x963(secant::Hash::Sha1, &secret, &[0, 255], &mut long).unwrap();
    assert_eq!(derive("--kdf x963 --hash sha1 --length 100 --info-hex 00ff"), hex(&long) + "\n");
}

#[test]
#[ignore = "needs openssl"]
fn openssl_derives_the_same_keys() {
    let dir = Sandbox::signed("K-233");
    let derive =
        |options: &str| dir.run(&format!("derive --key key --peer public {options}")).text();
    let secret = derive("");
    for hash in secant::Hash::ALL {
        for (ours, theirs) in [
            ("x963", format!("-kdfopt hexsecret:{secret} X963KDF")),
            ("hkdf", format!("-kdfopt hexkey:{secret} HKDF")),
            ("hkdf --salt 01", format!("-kdfopt hexkey:{secret} -kdfopt hexsalt:01 HKDF")),
        ] {
            let common = format!("-binary -keylen 150 -kdfopt digest:{hash} -kdfopt info:a");
            let expected = hex(&dir.openssl(&format!("kdf {common} {theirs}")).ok());
            let key = derive(&format!("--kdf {ours} --hash {hash} --length 150 --info a"));
            assert_eq!(key.trim(), expected);
        }
    }
}

/// The IV is near the end of its last 32 bits, so that a counter must carry out of them.
#[test]
#[ignore = "needs openssl"]
fn openssl_decrypts_the_body_under_each_aes() {
    let dir = Sandbox::encrypted("P-256");
    for bits in [128, 192, 256] {
        for cipher in ["cbc", "ctr"].map(|mode| format!("aes-{bits}-{mode}")) {
            let options = format!("--scheme sec1-v1:cipher={cipher} --iv {IV}");
            let ciphertext = dir.run(&format!("encrypt --to public {options} long")).ok();
            dir.write("point", hex(&ciphertext[..33]));
            dir.write("body", &ciphertext[33..ciphertext.len() - 20]);
            let kdf = format!("--kdf x963 --hash sha1 --length {}", bits / 8);
            let key = dir.run(&format!("derive --key key --peer point {kdf}")).text();
            let opened = dir.openssl(&format!("enc -d -{cipher} -K {key} -iv {IV} -in body")).ok();
            assert!(opened == dir.read("long"), "{cipher}");
        }
    }
}
