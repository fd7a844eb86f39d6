//! The heap check: the blocks that a batch frees, its results among them, hold nothing that depends on
//! the secret but its signatures. The unused bytes of an error or a `Result` can carry stale stack there.
//!
//! `heap [CURVE...]`

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::Mutex;

use secant::{Curve, Digest, Hash, PublicKey, SignOptions, Signature, batch};
use secant_constant_time::{Result, Secrets, curve, curve_names};

const CURVES: &str = "P-256 secp256k1 brainpoolP384r1 P-521 K-233 B-571 K-233-normal";

/// Below the width of the lanes, and above it. Both fit in one chunk, so one thread frees all.
const BATCH_LENS: [usize; 2] = [3, 27];

/// A row gives the signatures that it made.
type Batch = fn(&Secrets, usize) -> Result<Vec<Signature>>;

/// In each, every third item is bad.
const BATCHES: [(&str, Batch); 3] = [
    ("ecdh", |s, len| agree(s, len, false)),
    ("cofactor ecdh", |s, len| agree(s, len, true)),
    ("sign", sign),
];

const PLANTED_COPY: Batch = |s, _| {
    black_box(s.draw.clone());
    Ok(Vec::new())
};

#[global_allocator]
static HEAP: Recorder = Recorder;

/// The whole words of each freed block, while there is room for them.
static FREED: Mutex<Vec<u64>> = Mutex::new(Vec::new());

struct Recorder;

// SAFETY: it passes each call on to a sound allocator.
unsafe impl GlobalAlloc for Recorder {
    /// Zeroed, so that a block holds only what its present owner wrote.
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Ok(mut freed) = FREED.try_lock() {
            let words = (layout.size() / 8).min(freed.capacity() - freed.len());
            // SAFETY: this is within the block, and a volatile read takes padding as it lies.
            let word = |i| unsafe { block.cast::<[u8; 8]>().add(i).read_volatile() };
            freed.extend((0..words).map(|i| u64::from_ne_bytes(word(i))));
        }
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

fn main() -> Result<()> {
    if residue(PLANTED_COPY, &curve("P-256")?, 1)? == 0 {
        return Err("the planted copy was missed".into());
    }
    let mut failed = 0;
    for name in curve_names(0, CURVES) {
        let curve = curve(&name)?;
        for (operation, batch) in BATCHES {
            for len in BATCH_LENS {
                let words = residue(batch, &curve, len)?;
                if words > 0 {
                    println!("RESIDUE on {name} in {operation} of {len} items: {words} words");
                    failed += 1;
                }
            }
        }
    }
    if failed == 0 { Ok(()) } else { Err("a secret stays on the heap".into()) }
}

/// How many freed words differ after two secrets.
fn residue(batch: Batch, curve: &Curve, len: usize) -> Result<usize> {
    let [one, other] = [0, 1].map(|seed| freed_by(batch, curve, len, seed));
    let (one, other) = (one?, other?);
    if one.len() != other.len() {
        return Err("the two secrets free different blocks".into());
    }
    // The heap gives other addresses each time.
    let is_address = |word: &u64| word >> 47 == 0;
    Ok(one.iter().zip(&other).filter(|(a, b)| a != b && !(is_address(a) && is_address(b))).count())
}

/// With zeros for the words of signatures.
fn freed_by(batch: Batch, curve: &Curve, len: usize, seed: usize) -> Result<Vec<u64>> {
    const ROOM: usize = 1 << 20;
    let secrets = Secrets::new(curve, Secrets::dense_draw(curve, seed))?;
    secrets.build_table(curve)?;
    // The first runs may build more tables.
    (0..8).try_for_each(|_| batch(&secrets, len).map(drop))?;
    let swap = |log| std::mem::replace(&mut *FREED.lock().expect("no panic holds it"), log);
    swap(Vec::with_capacity(ROOM));
    let signatures = batch(&secrets, len);
    let freed = swap(Vec::new());
    if freed.is_empty() || freed.len() == ROOM {
        return Err("the log of freed blocks is empty or full".into());
    }
    let numbers = Vec::from_iter(signatures?.iter().flat_map(|each| [each.r(), each.s()]));
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let public = Vec::from_iter(numbers.iter().flat_map(|number| number.rchunks(8).map(word)));
    Ok(freed.into_iter().map(|word| if public.contains(&word) { 0 } else { word }).collect())
}

fn is_bad(index: usize) -> bool {
    index % 3 == 1
}

fn require_bad_items<T>(results: &[std::result::Result<T, secant::Error>]) -> Result<()> {
    let as_expected = results.iter().enumerate().all(|(i, result)| result.is_err() == is_bad(i));
    if as_expected { Ok(()) } else { Err("the wrong items failed".into()) }
}

fn agree(s: &Secrets, len: usize, with_cofactor: bool) -> Result<Vec<Signature>> {
    let foreign = PublicKey::from_point(&Curve::named("P-192")?.generator())?;
    let pair = |i| (&s.key, if is_bad(i) { &foreign } else { &s.peer });
    let agree = if with_cofactor { batch::cofactor_diffie_hellman } else { batch::diffie_hellman };
    require_bad_items(&agree(&Vec::from_iter((0..len).map(pair))))?;
    Ok(Vec::new())
}

fn sign(s: &Secrets, len: usize) -> Result<Vec<Signature>> {
    let (digest, zero) = (Hash::Sha256.digest(&s.message), Digest::new(Hash::Sha256, &[0; 32])?);
    let items = Vec::from_iter((0..len).map(|i| (&s.key, if is_bad(i) { &zero } else { &digest })));
    let results = batch::sign_digest_with_rng(&items, &SignOptions::new(), &mut s.public_source());
    require_bad_items(&results)?;
    Ok(results.into_iter().flatten().collect())
}
