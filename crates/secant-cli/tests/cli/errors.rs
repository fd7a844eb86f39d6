//! Bad input: the exit code, and one line with the file, the cause and the cure.

use crate::sandbox::{Outcome, SECANT, Sandbox};

#[test]
fn wrong_arguments_are_named() {
    let dir = Sandbox::signed("P-256");
    for (command, cause) in [
        ("sing", "a similar subcommand exists: 'sign'"),
        ("sign message", "--key"),
        (
            "keygen --curve P-256 --format spki",
            "possible values: pkcs8, sec1, openssh, jwk, json, bare",
        ),
        ("keygen --curve P-256 --format hex --der", "drop --der"),
        ("pubkey key --format hex --explicit", "drop --explicit"),
        ("keygen --curve brainpol256r1", "did you mean brainpoolP256r1?"),
        ("keygen --curve 1.2.3", "`secant curves` lists the names"),
        ("keygen --curve Oakley-EC2N-3", "order is even"),
        ("keygen --curve missing.pem", "secant: missing.pem: "),
        ("keygen --curve P-256 -o missing/key", "secant: missing/key: "),
        ("speed P-256 P-255", "unknown curve \"P-255\""),
        ("sign --key key --hash md5 message", "the choices are sha1, "),
        ("sign --key key missing", "secant: missing: "),
        ("sign --key key .", "secant: .: "),
        ("sign --key -", "--key and the message cannot both come from standard input"),
        ("verify --key public --signature /dev/stdin", "--signature and the message cannot both"),
        ("derive --key - --peer -", "--key and --peer cannot both"),
        ("pubkey - --curve -", "the key and --curve cannot both"),
    ] {
        dir.run(command).fails(cause);
    }
    dir.run("").exits(2);
    Outcome::of(dir.command(SECANT, "inspect").arg("two\nlines")).fails("two\\nlines: ");
}

#[test]
fn wrong_keys_are_named() {
    let dir = Sandbox::signed("P-256");
    dir.run("keygen --curve secp256k1 -o other").ok();
    dir.run("keygen --curve P-256 --format hex -o secret.hex").ok();
    dir.run("curves export P-256 -o curve").ok();
    dir.write_unnamed_curve("unnamed");
    dir.write("own", dir.run("keygen --curve unnamed").ok());
    dir.run("pubkey own --format json -o public.json").ok();
    dir.write("cut", &dir.read("key")[..100]);
    dir.write("empty", "");
    dir.write("large.hex", "ff".repeat(32));
    dir.write("word.hex", "decade");
    dir.write("off.hex", format!("04{}", "01".repeat(64)));
    dir.write("order-two.hex", format!("04{:042}{:042}", 0, 1));
    for (command, cause) in [
        ("sign --key public message", "public: expected a secret key, found a public key"),
        ("sign --key public.json message", "expected a secret key, found a public key"),
        ("pubkey curve", "curve: expected a public key, found curve parameters"),
        ("keygen --curve key", "key: expected curve parameters, found a secret key"),
        ("pubkey cut", "cut: the input is truncated"),
        ("pubkey empty", "empty: malformed input: the file is empty"),
        (
            "pubkey message",
            "message: malformed input: the text has no PEM block, JSON key or OpenSSH line",
        ),
        ("pubkey secret.hex", "secret.hex: the key does not name its curve; give it with --curve"),
        ("pubkey key --curve P-384", "key: the curves differ: expected secp384r1, found secp256r1"),
        ("pubkey large.hex --curve P-256", "large.hex: the scalar is out of range"),
        ("pubkey word.hex --curve P-256", "word.hex: malformed input: the hex has 3 bytes"),
        ("pubkey order-two.hex --curve K-163", "outside the subgroup"),
        ("derive --key key --peer other", "other: the curves differ"),
        ("derive --key key --peer off.hex", "off.hex: the point is not on the curve"),
        ("derive --key key --peer secret.hex", "is not a public key"),
        ("verify --key secret.hex --curve P-256 --signature signature", "is not a public key"),
    ] {
        dir.run(command).fails(cause);
    }
}

#[test]
fn a_malformed_signature_is_not_called_invalid() {
    let dir = Sandbox::signed("P-256");
    let verify = |signature: &[u8]| {
        dir.write("candidate", signature);
        dir.run("verify --key public --signature candidate message")
    };
    let good = dir.read("signature");
    let (negative, padded) =
        (b"\x30\x06\x02\x01\x81\x02\x01\x01", b"\x30\x07\x02\x02\0\x01\x02\x01\x01");
    verify(&[&good[..], b"\n"].concat()).fails("other data follows it");
    for malformed in [&[][..], &good[..20]] {
        verify(malformed).fails("candidate: neither strict DER");
    }
    for loose in [&negative[..], padded] {
        verify(loose).fails("candidate: the signature is not strict DER");
    }
    let huge = [b"\x30\x82\x01\x07\x02\x82\x01\x00", &[1; 256][..], b"\x02\x01\x01"].concat();
    let (ones, zeros) = (b"\x30\x06\x02\x01\x01\x02\x01\x01", b"\x30\x06\x02\x01\0\x02\x01\0");
    for well_formed in [&ones[..], zeros, &huge, &[0; 64], &[0xff; 64]] {
        verify(well_formed).is_invalid();
    }
    assert!(verify(ones).stderr().contains("if the signer's hash was not sha256, give --hash"));
}

#[test]
fn a_prehash_has_exactly_the_length_of_its_hash() {
    let dir = Sandbox::signed("P-256");
    for (digest, cause) in [
        (vec![1; 31], "digest: the digest has 31 bytes, but must have 32"),
        (vec![1; 48], "name its hash with --hash"),
        // Text that is valid hex is hex, even at the length of a binary digest.
        (vec![b'a'; 32], "digest: the digest has 16 bytes"),
        (vec![0; 32], "digest: the digest is zero"),
    ] {
        dir.write("digest", digest);
        dir.run("sign --key key --prehashed digest").fails(cause);
        dir.run("verify --key public --signature signature --prehashed digest").fails(cause);
    }
}
