//! The taint check: under Valgrind, no branch and no address may depend on a secret.
//!
//! `SECANT_BACKEND=LIST valgrind taint [CURVE...]`, built as in `.ci/steps/taint.sh`.

use secant::{Curve, Field};
use secant_arith::taint;
use secant_constant_time::{OPERATIONS, Operation, Output, PLANTED_BRANCH, PLANTED_INDEX};
use secant_constant_time::{Result, Secrets, curve, curve_names};

/// First the curves that may have code of their own. The rest reach each width of each run-time
/// field, each shape of equation, odd and even degrees, and each kind of subgroup check.
const CURVES: &str = "
    P-192 P-224 P-256 P-384 P-521 secp256k1
    K-163 K-233 K-283 K-409 K-571 B-163 B-233 B-283 B-409 B-571
    brainpoolP160r1 brainpoolP192r1 brainpoolP224r1 brainpoolP256r1 brainpoolP320r1
    brainpoolP384r1 brainpoolP512r1

    secp112r1 secp128r2 secp160k1 prime-256-minus3 prime-256-general prime-448-zero
    prime-544-general prime-640-minus3

    sect113r1 c2tnb191v1 c2pnb208w1 c2tnb239v1 c2pnb304w1 c2tnb359v1 c2tnb431r1 binary-457-sparse
    binary-577-sparse binary-128-dense binary-239-dense binary-521-dense
    wap-wsg-idm-ecid-wtls1 sect239k1 koblitz-311-dense koblitz-359-sparse koblitz-701-sparse

    K-163-normal c2onb191v4";

/// Hashes, ciphers and containers are the same code on every curve, so one curve stands for all.
const ONCE: [&str; 9] = [
    "nonces from each hash",
    "named schemes",
    "schemes with AES-GCM",
    "key derivation",
    "JWK",
    "OpenSSH",
    "encrypted OpenSSH",
    "encrypted keys",
    "other containers",
];

const WITH_TABLES: [&str; 4] =
    ["keygen", "sign", "sign deterministically", "keygen on a secret base point"];

/// Portable carry-less products are so slow under Valgrind that larger fields run only these, which
/// use every kernel. The rest of the list reaches those fields on the fast backend.
const MAX_PORTABLE_BINARY_BITS: usize = 240;
const MULTIPLIERS: [&str; 3] = ["sign", "ecdh", "point * scalar"];

/// The twin is slower still. These are all that it changes, beside those with tables.
const IN_LANES: [&str; 4] = ["ecdh", "batches", "a batch in lanes", "small batches"];

/// Prime fields above this size have only portable code.
const MAX_ADX_BITS: usize = 576;

fn main() -> Result<()> {
    let backends = std::env::var("SECANT_BACKEND").map_err(|_| "set SECANT_BACKEND")?;
    let (mut passed, mut failed) = (0, 0);
    for (index, name) in curve_names(0, CURVES).iter().enumerate() {
        let curve = curve(name)?;
        require_backend(&curve, &backends)?;
        let verdicts = check(&curve, index == 0).map_err(|error| format!("{name}: {error}"))?;
        println!("{name}, {}: {} operations", curve.backend(), verdicts.len());
        for (operation, is_clean) in verdicts {
            *(if is_clean { &mut passed } else { &mut failed }) += 1;
            if !is_clean {
                println!("LEAK on {name} in {operation}");
            }
        }
    }

    eprintln!("Valgrind must now report the two planted leaks.");
    let secrets = marked_secrets(&curve("secp112r1")?)?;
    for leak in [PLANTED_BRANCH, PLANTED_INDEX] {
        if is_clean(|| run(&leak, &secrets))? {
            return Err(format!("the {} was missed; is this under Valgrind?", leak.name).into());
        }
    }
    println!("taint: {passed} passed, {failed} failed");
    if failed == 0 { Ok(()) } else { Err("a secret reaches a branch or an address".into()) }
}

/// Valgrind hides CPU features, so a check that did not ask could pass on the wrong code.
fn require_backend(curve: &Curve, backends: &str) -> Result<()> {
    let fast = match curve.field() {
        _ if backends.ends_with("twin") => "twin",
        Field::Prime { .. } if curve.field_bits() > MAX_ADX_BITS => "portable",
        Field::Prime { .. } => "adx",
        _ => "pclmulqdq",
    };
    let expected = backends.split(',').find(|&name| name == fast).unwrap_or("portable");
    match curve.backend() {
        found if found == expected => Ok(()),
        found => Err(format!("{curve} runs on {found}, not {expected}").into()),
    }
}

/// Each operation's name, and whether it was clean.
fn check(curve: &Curve, is_first: bool) -> Result<Vec<(String, bool)>> {
    let before = taint::reports();
    let secrets = marked_secrets(curve)?;
    let mut verdicts = vec![("making the secrets".into(), taint::reports() == before)];
    let verdict = |operation: &Operation, stage: &str| -> Result<_> {
        Ok((format!("{}{stage}", operation.name), is_clean(|| run(operation, &secrets))?))
    };

    let is_slow = matches!(curve.field(), Field::Binary { .. })
        && curve.backend() == "portable"
        && curve.field_bits() > MAX_PORTABLE_BINARY_BITS;
    let is_due = |operation: &&Operation| match operation.name {
        name if curve.backend() == "twin" => IN_LANES.contains(&name),
        name if is_slow => MULTIPLIERS.contains(&name),
        name => is_first || !ONCE.contains(&name),
    };
    // The list starts with the operations that have a second path, so they come before any table.
    for operation in OPERATIONS.iter().filter(is_due) {
        verdicts.push(verdict(operation, "")?);
    }
    if !is_slow {
        let build = || secrets.build_table(curve).and(secrets.build_table(&secrets.mapped_curve));
        verdicts.push(("building tables".into(), is_clean(build)?));
        for operation in Operation::named(&WITH_TABLES) {
            verdicts.push(verdict(&operation, " with tables")?);
        }
    }
    Ok(verdicts)
}

fn marked_secrets(curve: &Curve) -> Result<Secrets> {
    let mut draw = Secrets::dense_draw(curve, 0);
    taint::classify(draw.as_mut_slice());
    Secrets::new(curve, draw)
}

fn is_clean(work: impl FnOnce() -> Result<()>) -> Result<bool> {
    let before = taint::reports();
    work()?;
    Ok(taint::reports() == before)
}

fn run(operation: &Operation, secrets: &Secrets) -> Result<()> {
    match (operation.run)(secrets)? {
        Output::Secret(bytes) if !bytes.iter().any(taint::is_secret) => {
            Err(format!("{} released its secret, or this is not Valgrind", operation.name).into())
        }
        _ => Ok(()),
    }
}
