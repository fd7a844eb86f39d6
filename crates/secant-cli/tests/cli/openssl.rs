//! Keys, signatures and shared secrets pass both ways with the `openssl` command.
//!
//! It uses 79 of the 94 named curves by name. It has no normal bases, which rules out 13. It has no
//! name for FRP256v1, which passes as explicit parameters.
//! It takes a key on SM2 for the SM2 schemes and does no ECDSA or ECDH with it, so only
//! keys pass. It also lists the two Oakley groups, which Secant refuses for their even order.

use secant::{Curve, Field};
use secant_reference::data::CUSTOM_CURVES;

use crate::sandbox::{Outcome, Sandbox, hex};

const POINT_FORMATS: [&str; 3] = ["uncompressed", "compressed", "hybrid"];

impl Sandbox {
    pub(crate) fn openssl(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command("openssl", arguments))
    }
}

/// One way to write a file, as each program's options.
struct Form {
    is_explicit: bool,
    secant: String,
    openssl: String,
    inform: &'static str,
}

/// PEM and DER with every point format, for named or explicit parameters.
fn forms(is_explicit: bool) -> impl Iterator<Item = Form> {
    let parameters = if is_explicit { "explicit" } else { "named_curve" };
    POINT_FORMATS.into_iter().flat_map(move |points| {
        [("PEM", ""), ("DER", "--der")].map(|(inform, der)| Form {
            is_explicit,
            secant: format!("{der} --point-format {points}"),
            openssl: format!("-outform {inform} -conv_form {points} -param_enc {parameters}"),
            inform,
        })
    })
}

/// OpenSSL writes the key `theirs` in each structure, and Secant finds the same curve and point.
fn read_their_keys(dir: &Sandbox, curve: &str, form: &Form) {
    let (options, inform) = (&form.openssl, form.inform);
    dir.openssl(&format!("ec -in theirs {options} -out sec1")).ok();
    dir.openssl(&format!("ec -in theirs {options} -pubout -out spki")).ok();
    let convert = format!("-inform {inform} -in sec1 -outform {inform}");
    dir.openssl(&format!("pkcs8 -topk8 -nocrypt {convert} -out pkcs8")).ok();
    // An uncompressed point ends the DER of a public key.
    let reference = hex(&dir.read("theirs.der"));
    for format in ["sec1", "spki", "pkcs8"] {
        let found = dir.run(&format!("inspect {format} --curve {curve} --json")).json();
        assert!(found["format"] == format && found["explicit"] == form.is_explicit, "{found}");
        assert!(reference.ends_with(found["public_point"].as_str().unwrap()), "{curve} {options}");
    }
}

/// Secant writes a key in each structure, and OpenSSL accepts it and finds the same point.
fn write_our_keys(dir: &Sandbox, curve: &str, form: &Form) {
    let options = format!("{} {}", form.secant, if form.is_explicit { "--explicit" } else { "" });
    let reread = |file: &str, flag: &str| {
        let (inform, to) = (form.inform, "-pubout -outform DER -conv_form uncompressed");
        let outcome = dir.openssl(&format!("ec -inform {inform} {flag} -in {file} {to}"));
        let point = dir.run(&format!("pubkey {file} --curve {curve} --format hex")).text();
        assert!(hex(&outcome.ok()).ends_with(point.trim()), "{curve} {options}");
        outcome.stderr()
    };
    for format in ["pkcs8", "sec1"] {
        dir.write(
            "new",
            dir.run(&format!("keygen --curve {curve} --format {format} {options}")).ok(),
        );
        assert!(reread("new", "-check").contains("EC Key valid"), "{curve} {options}");
    }
    dir.write("new.pub", dir.run(&format!("pubkey new {options}")).ok());
    reread("new.pub", "-pubin");
}

/// Each program reads the other's EC PARAMETERS. Secant exports only explicit ones.
fn exchange_parameters(dir: &Sandbox, curve: &str, form: &Form) {
    let Form { secant, openssl, inform, .. } = form;
    let mut source = String::from("-in parameters");
    if form.is_explicit {
        dir.write("exported", dir.run(&format!("curves export {curve} {secant}")).ok());
        dir.openssl(&format!("ecparam -inform {inform} -in exported -out reread")).ok();
        dir.run(&format!("inspect reread --curve {curve}")).ok();
    } else {
        source = format!("-name {}", openssl_name(curve));
    }
    dir.openssl(&format!("ecparam {source} {openssl} -out written")).ok();
    assert_eq!(dir.run(&format!("inspect written --curve {curve} --json")).json()["kind"], "curve");
}

/// `parameters` holds the curve for OpenSSL.
fn exchange_keys(dir: &Sandbox, curve: &str, forms: impl Iterator<Item = Form>) {
    dir.openssl("ecparam -in parameters -genkey -noout -out theirs").ok();
    dir.openssl("pkey -in theirs -pubout -outform DER -out theirs.der").ok();
    for form in forms {
        read_their_keys(dir, curve, &form);
        write_our_keys(dir, curve, &form);
        exchange_parameters(dir, curve, &form);
    }
}

/// Signatures and shared secrets, between the key `theirs` and a new one of ours.
fn sign_and_agree(dir: &Sandbox, curve: &str, options: &str) {
    dir.run(&format!("keygen --curve {curve} {options} -o ours")).ok();
    dir.run(&format!("pubkey ours {options} -o ours.pub")).ok();
    for hash in ["sha1", "sha256", "sha512", "sha3-384"] {
        dir.run(&format!("sign --key ours --hash {hash} -o ours.sig message")).ok();
        dir.openssl(&format!("dgst -{hash} -verify ours.pub -signature ours.sig message")).ok();
        dir.openssl(&format!("dgst -{hash} -sign theirs -out theirs.sig message")).ok();
        let verify = format!("verify --key theirs.der --curve {curve} --hash {hash} message");
        dir.run(&format!("{verify} --signature theirs.sig")).ok();
        dir.run(&format!("{verify} --signature ours.sig")).is_invalid();
    }
    for (mode, flag) in [(0, ""), (1, "--cofactor")] {
        let derive = "pkeyutl -derive -inkey theirs -peerkey ours.pub -pkeyopt ecdh_cofactor_mode";
        let expected = hex(&dir.openssl(&format!("{derive}:{mode}")).ok());
        for keys in ["--key ours --peer theirs.der", "--key theirs --peer ours.pub"] {
            assert_eq!(
                dir.run(&format!("derive {keys} {flag}")).text().trim(),
                expected,
                "{curve}"
            );
        }
    }
}

fn openssl_name(curve: &str) -> &str {
    match curve {
        "secp192r1" => "prime192v1",
        "secp256r1" => "prime256v1",
        "c2pnb176w1" => "c2pnb176v1",
        same => same,
    }
}

fn with_named_curve(curve: &str) -> Sandbox {
    let dir = Sandbox::new();
    dir.openssl(&format!("ecparam -name {} -out parameters", openssl_name(curve))).ok();
    exchange_keys(&dir, curve, forms(false).chain(forms(true)));
    dir
}

fn exchange_by_parameters(dir: &Sandbox, curve: &str) {
    dir.run(&format!("curves export {curve} -o parameters")).ok();
    exchange_keys(dir, curve, forms(true));
    sign_and_agree(dir, curve, "--explicit");
}

#[test]
#[ignore = "needs openssl"]
fn named_curves() {
    let mut count = 0;
    let is_normal = |name| matches!(Curve::named(name).unwrap().field(), Field::Normal { .. });
    for curve in
        Curve::names().filter(|name| !["SM2", "FRP256v1"].contains(name) && !is_normal(name))
    {
        sign_and_agree(&with_named_curve(curve), curve, "");
        count += 1;
    }
    assert_eq!(count, 79);
}

#[test]
#[ignore = "needs openssl"]
fn sm2_keys() {
    with_named_curve("SM2");
}

#[test]
#[ignore = "needs openssl"]
fn frp256v1_by_its_parameters() {
    exchange_by_parameters(&Sandbox::new(), "FRP256v1");
}

#[test]
#[ignore = "needs openssl"]
fn oakley_groups_are_refused() {
    let dir = Sandbox::new();
    for group in ["Oakley-EC2N-3", "Oakley-EC2N-4"] {
        dir.openssl(&format!("ecparam -name {group} -param_enc explicit -out group")).ok();
        dir.run("curves check group").fails("Oakley group");
    }
}

/// X9.62, and so OpenSSL, has no form for a dense polynomial. Those curves travel as JSON.
#[test]
#[ignore = "needs openssl"]
fn unnamed_curves() {
    let (mut exchanged, mut dense) = (0, 0);
    let list: serde_json::Value = serde_json::from_str(CUSTOM_CURVES).unwrap();
    for curve in list["curves"].as_array().unwrap() {
        let (dir, file) = (Sandbox::new(), curve["name"].as_str().unwrap());
        dir.write(file, curve.to_string());
        if curve["field"]["poly"].as_array().is_some_and(|exponents| exponents.len() > 5) {
            dir.run(&format!("curves export {file} --der")).fails("dense polynomial");
            assert_eq!(
                dir.run(&format!("curves export {file}")).json()["field"]["poly"],
                curve["field"]["poly"]
            );
            dir.sign_on(file);
            dir.run(&format!("verify --key public --curve {file} --signature signature message"))
                .ok();
            dense += 1;
        } else {
            exchange_by_parameters(&dir, file);
            exchanged += 1;
        }
    }
    assert_eq!((exchanged, dense), (26, 4));
}
