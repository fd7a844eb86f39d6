//! The stack check: an operation leaves nothing below its caller that depends on the secret, and
//! it runs on a small thread.
//!
//! `stack [CURVE...]`

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;
use std::thread;

use secant::Curve;
use secant_constant_time::{OPERATIONS, Operation, Output, Result, Secrets, curve, curve_names};

/// The widest field of each depth in `wipe.rs`, with each kind of multiplier.
const CURVES: &str = "
    P-256 secp256k1 brainpoolP256r1 prime-256-general K-233 B-233 binary-239-dense K-233-normal
    P-384 c2pnb368w1 koblitz-311-dense K-283-normal
    P-521 prime-544-general K-571 B-571 binary-521-dense K-571-normal
    prime-1024-general koblitz-701-sparse binary-577-sparse";

/// These run until they have built the table of the base point, and used it.
const REPEATED: [&str; 5] =
    ["keygen", "sign", "sign deterministically", "sign with a recovery id", "encrypt"];
const REPEATS: usize = 10;

/// These run the same code whatever the curve, and the last is slow.
const ONCE: [&str; 6] = [
    "schemes with AES-GCM",
    "JWK",
    "OpenSSH",
    "other containers",
    "encrypted OpenSSH",
    "encrypted keys",
];

/// The frames of the rows of [`OPERATIONS`], which hold signatures and copies of results.
const CALLERS_FRAMES: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };

/// What `docs/security.md` promises to be enough.
const SMALL_STACK: usize = if cfg!(debug_assertions) { 640 << 10 } else { 80 << 10 };

const WATCHED_WORDS: usize = 128 << 10;
const PAINT: u64 = 0xa5a5_a5a5_a5a5_a5a5;

const PLANTED_COPY: Operation = Operation {
    name: "planted copy",
    run: |s| {
        let mut frame = [0; 2 * CALLERS_FRAMES];
        frame[..s.draw.len()].copy_from_slice(&s.draw);
        black_box(&frame);
        Ok(Output::Public)
    },
};

fn main() -> Result<()> {
    if residue(&PLANTED_COPY, &curve("P-256")?)?.0 == 0 {
        return Err("the planted copy was missed".into());
    }
    let mut failed = 0;
    for (index, name) in curve_names(0, CURVES).iter().enumerate() {
        let (curve, mut deepest) = (curve(name)?, 0);
        let is_due = |operation: &&Operation| index == 0 || !ONCE.contains(&operation.name);
        let operations = Vec::from_iter(OPERATIONS.iter().filter(is_due));
        for operation in &operations {
            let (words, depth) = residue(operation, &curve)?;
            deepest = deepest.max(depth);
            if words > 0 {
                println!(
                    "RESIDUE on {name} in {}: {words} words, within {depth} bytes",
                    operation.name
                );
                failed += 1;
            }
        }
        println!("{name}: at most {} KiB of stack", deepest.div_ceil(1024));
        if !cfg!(debug_assertions) && curve.field_bits() <= 576 && deepest >= 64 << 10 {
            return Err("the stack is deeper than 64 KiB".into());
        }
        run_on_small_stack(operations, &curve)?;
    }
    if failed == 0 { Ok(()) } else { Err("a secret stays on the stack".into()) }
}

/// How many words differ after two secrets, and how many bytes of stack were used.
fn residue(operation: &Operation, curve: &Curve) -> Result<(usize, usize)> {
    let [one, other] = [0, 1].map(|seed| stack_after(operation, &secrets(curve, seed)?));
    let (one, other) = (one?, other?);
    // The heap gives other addresses each time.
    let is_address = |word: &u64| word >> 47 == 0;
    let pairs = one.iter().zip(&other).skip(CALLERS_FRAMES / 8);
    let differing = pairs.filter(|(a, b)| a != b && !(is_address(a) && is_address(b)));
    Ok((differing.count(), 8 * one.iter().rposition(|&word| word != PAINT).unwrap_or(0)))
}

/// On a twin of the curve that has no tables yet.
fn secrets(curve: &Curve, seed: usize) -> Result<Secrets> {
    let twin = curve.with_generator(&-curve.generator())?.publish_generator();
    Secrets::new(&twin, Secrets::dense_draw(curve, seed))
}

/// The words below this frame, from the top.
#[inline(never)]
fn stack_after(operation: &Operation, secrets: &Secrets) -> Result<Vec<u64>> {
    let (memory, mut bytes) = (File::open("/proc/self/mem")?, vec![0; 8 * WATCHED_WORDS]);
    let bottom = paint();
    run(operation, secrets)?;
    memory.read_exact_at(&mut bytes, bottom)?;
    Ok(bytes.as_chunks().0.iter().rev().map(|&word| u64::from_ne_bytes(word)).collect())
}

/// Gives the lowest painted address.
#[inline(never)]
fn paint() -> u64 {
    let frame = [PAINT; WATCHED_WORDS];
    black_box(&frame).as_ptr().addr() as u64
}

#[inline(never)]
fn run(operation: &Operation, secrets: &Secrets) -> Result<()> {
    let count = if REPEATED.contains(&operation.name) { REPEATS } else { 1 };
    (0..count).try_for_each(|_| (operation.run)(secrets).map(drop))
}

/// An overflow ends the process.
fn run_on_small_stack(operations: Vec<&'static Operation>, curve: &Curve) -> Result<()> {
    let secrets = secrets(curve, 0)?;
    let all = move || operations.iter().all(|operation| run(operation, &secrets).is_ok());
    match thread::Builder::new().stack_size(SMALL_STACK).spawn(all)?.join() {
        Ok(true) => Ok(()),
        _ => Err("an operation failed on a small stack".into()),
    }
}
