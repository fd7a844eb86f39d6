//! Many operations at once, for less than the price of each alone.
//!
//! The items may be on any mix of curves. Those on one curve share their inversions, and with the
//! `rayon` feature all cores share the work. Each item gets what the key's method of the same name
//! would give it, in the same order: a bad item never hides or spoils another.
//!
//! ```
//! # use secant::{Curve, Error, Hash, SignOptions, batch};
//! let keys = batch::generate(&Curve::named("P-256")?, 100)?;
//! let (digest, other) = (Hash::Sha256.digest(b"message"), Hash::Sha256.digest(b"other"));
//!
//! let items: Vec<_> = keys.iter().map(|key| (key, &digest)).collect();
//! let signatures = batch::sign_digest(&items, &SignOptions::new());
//!
//! let (key, signature) = (keys[7].public_key(), signatures[7].clone()?);
//! let verdicts = batch::verify_prehash(&[(key, &other, &signature), (key, &digest, &signature)]);
//! assert_eq!(verdicts, [Err(Error::InvalidSignature), Ok(())]);
//! # Ok::<(), Error>(())
//! ```

mod merge;

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

pub use self::merge::merge_errors;
use super::{ecdh, ecdsa};
use crate::error::Result;
#[cfg(feature = "getrandom")]
use crate::random::{BufferedSystem, System};
use crate::{
    Curve, Digest, Error, PublicKey, RandomSource, Scalar, SecretKey, SharedSecret, SignOptions,
    Signature, memory, wipe,
};

/// `count` new keys. It fails as a whole, if the random source does or there is no room.
#[cfg(feature = "getrandom")]
pub fn generate(curve: &Curve, count: usize) -> Result<Vec<SecretKey>> {
    wipe::behind_files(|| generate_with_rng(curve, count, &mut BufferedSystem::new()))
}

/// `count` new keys, from the given source.
pub fn generate_with_rng(
    curve: &Curve,
    count: usize,
    rng: &mut dyn RandomSource,
) -> Result<Vec<SecretKey>> {
    // A key with its scalar, its point and the allocator's own records.
    const KEY_BYTES: usize = 768;
    memory::require_room(count.saturating_mul(KEY_BYTES))?;
    let mut scalars = memory::with_capacity(count)?;
    let draw = |_| curve.domain().random_scalar(rng).map(|d| scalars.push(Scalar::new(curve, &d)));
    wipe::behind_words(|| (0..count).try_for_each(draw))?;
    let chunks = Vec::from_iter(scalars.chunks(chunk_len(count)));
    let keys = on_all_cores(&chunks, |scalars| {
        curve.wipe_behind_batch(|| SecretKey::from_scalars(curve, scalars))
    });
    // As in `by_curve`, a clone lets the original be wiped.
    let mut all = memory::with_capacity(count)?;
    wipe::behind_words(|| all.extend(keys.iter().flatten().cloned()));
    Ok(all)
}

/// Signs each digest with its key.
#[cfg(feature = "getrandom")]
pub fn sign_digest(
    items: &[(&SecretKey, &Digest)],
    options: &SignOptions,
) -> Vec<Result<Signature>> {
    sign_digest_with_rng(items, options, &mut System)
}

/// Signs each digest with its key, with the given random source.
///
/// One draw hedges the whole batch, so equal items in it get equal signatures.
pub fn sign_digest_with_rng(
    items: &[(&SecretKey, &Digest)],
    options: &SignOptions,
    rng: &mut dyn RandomSource,
) -> Vec<Result<Signature>> {
    wipe::behind_words(|| match options.hedge(rng) {
        Ok(hedge) => flatten(by_curve(
            items,
            |item| item.0.curve(),
            ecdsa::admit,
            |curve, items| ecdsa::sign_all(curve, items, options, hedge.as_deref()),
        )),
        Err(error) => vec![Err(error); items.len()],
    })
}

/// Checks each signature on its digest.
pub fn verify_prehash(items: &[(&PublicKey, &[u8], &Signature)]) -> Vec<Result<()>> {
    flatten(by_curve(items, |item| item.0.curve(), |_| Ok(()), ecdsa::verify_all_vartime))
}

/// Plain ECDH for each key and its peer.
pub fn diffie_hellman(items: &[(&SecretKey, &PublicKey)]) -> Vec<Result<SharedSecret>> {
    by_curve(items, |item| item.0.curve(), ecdh::admit, ecdh::agree_all)
}

/// Cofactor ECDH for each key and its peer.
pub fn cofactor_diffie_hellman(items: &[(&SecretKey, &PublicKey)]) -> Vec<Result<SharedSecret>> {
    by_curve(items, |item| item.0.curve(), ecdh::admit, ecdh::cofactor_agree_all)
}

/// What `rayon` needs. Without it there is no bound, as some CPUs have no keys that threads can share.
#[cfg(feature = "rayon")]
trait ForThreads: Send + Sync {}
#[cfg(feature = "rayon")]
impl<T: Send + Sync> ForThreads for T {}
#[cfg(not(feature = "rayon"))]
trait ForThreads {}
#[cfg(not(feature = "rayon"))]
impl<T> ForThreads for T {}

/// Gives `work` the admitted items of one curve, a few hundred at a time, and puts its results in order.
fn by_curve<I: ForThreads, T: Clone + ForThreads>(
    items: &[I],
    curve: fn(&I) -> &Curve,
    admit: fn(&I) -> Result<()>,
    work: impl Fn(&Curve, &[&I]) -> Vec<T> + ForThreads,
) -> Vec<Result<T>> {
    // Errors are stored before any secret is read: their unused bytes take stale stack to the heap.
    // The first one only holds an item's place.
    let mut results = vec![Err(Error::InvalidSignature); items.len()];
    let mut order = Vec::with_capacity(items.len());
    for (i, item) in items.iter().enumerate() {
        match admit(item) {
            Ok(()) => order.push((curve(item).address(), i)),
            Err(error) => results[i] = Err(error),
        }
    }
    let order = memory::sorted(order);
    let groups = order.chunk_by(|a, b| a.0 == b.0);
    let chunks = Vec::from_iter(groups.flat_map(|group| group.chunks(chunk_len(order.len()))));

    let values = on_all_cores(&chunks, |chunk| {
        let items = Vec::from_iter(chunk.iter().map(|&(_, i)| &items[i]));
        let curve = curve(items[0]);
        curve.wipe_behind_batch(|| work(curve, &items))
    });
    // A move would leave a secret behind in freed memory. A clone lets the original be wiped.
    wipe::behind_words(|| {
        for (&(_, i), value) in order.iter().zip(values.iter().flatten()) {
            results[i] = Ok(value.clone());
        }
    });
    results
}

fn flatten<T>(results: Vec<Result<Result<T>>>) -> Vec<Result<T>> {
    results.into_iter().map(Result::flatten).collect()
}

/// The result of `work` for each chunk, in order. Without `rayon`, one core does it all. `work` may
/// run on another thread, so it wipes behind itself.
fn on_all_cores<I: ForThreads, T: ForThreads>(
    chunks: &[&[I]],
    work: impl Fn(&[I]) -> T + ForThreads,
) -> Vec<T> {
    #[cfg(feature = "rayon")]
    let chunks = chunks.par_iter();
    #[cfg(not(feature = "rayon"))]
    let chunks = chunks.iter();
    chunks.map(|chunk| work(chunk)).collect()
}

/// Long enough that a shared inversion costs little, and short enough to occupy every core.
fn chunk_len(items: usize) -> usize {
    #[cfg(feature = "rayon")]
    let items = items.div_ceil(rayon::current_num_threads());
    items.clamp(32, 256)
}
