//! Many operations at once.

use std::mem::MaybeUninit;
use std::ptr;

use secant::{
    Curve, Digest, Error, PublicKey, SecretKey, SharedSecret, SignOptions, Signature, batch, wipe,
};

use crate::call::{self, need, or_default};
use crate::codes::{HASHES, HashCode};
use crate::memory::{Buffer, Bytes, array_mut, require_heap};
use crate::status::{Failure, Result, SECANT_OK, Status};

/// Enough items to share inversions, also on a mix of curves.
const CHUNK_LEN: usize = 2048;
/// More than the work on an item takes, and than the tables of a curve do.
const ITEM_BYTES: usize = 8 << 10;
const TABLE_BYTES: usize = 1 << 20;

/// A digest to sign, as for secant_secret_key_sign_digest(). The batch sets the last two fields.
#[repr(C)]
pub struct SignDigestItem<'a> {
    key: Option<&'a SecretKey>,
    hash: HashCode,
    digest: Bytes,
    signature: MaybeUninit<*mut Signature>,
    status: MaybeUninit<Status>,
}

/// A signature to check, as for secant_public_key_verify_prehash(). The batch sets `status`.
#[repr(C)]
pub struct VerifyPrehashItem<'a> {
    key: Option<&'a PublicKey>,
    prehash: Bytes,
    signature: Option<&'a Signature>,
    status: MaybeUninit<Status>,
}

/// A key and its peer. The batch fills `shared` and sets `status`.
#[repr(C)]
pub struct DiffieHellmanItem<'a> {
    key: Option<&'a SecretKey>,
    peer: Option<&'a PublicKey>,
    shared: Buffer,
    status: MaybeUninit<Status>,
}

/// Puts `count` new keys in the array `out`, or after an error that many NULLs.
///
/// # Safety
///
/// `out` has room for `count` pointers.
#[no_mangle]
pub unsafe extern "C" fn secant_batch_generate(
    curve: Option<&Curve>,
    count: usize,
    out: *mut MaybeUninit<*mut SecretKey>,
) -> Status {
    call::run(|| {
        // SAFETY: the caller promises the array.
        let out = unsafe { array_mut(out, count) }?;
        out.fill(MaybeUninit::new(ptr::null_mut()));
        let keys = batch::generate(need(curve)?, count)?;
        // A handle, with the allocator's own record.
        require_heap(count * 2 * size_of::<SecretKey>())?;
        for (place, key) in out.iter_mut().zip(keys) {
            place.write(Box::into_raw(Box::new(key)));
        }
        Ok(())
    })
}

/// Signs each digest with its key. The items may be on any mix of curves.
///
/// As in the other batches, each item gets the result and status that it would get alone, and the
/// call returns the first error among them. So free the signatures also after an error.
///
/// # Safety
///
/// `items` holds `count` items.
#[no_mangle]
pub unsafe extern "C" fn secant_batch_sign_digest(
    items: *mut SignDigestItem,
    count: usize,
    options: Option<&SignOptions>,
) -> Status {
    call::run(|| {
        // SAFETY: the caller promises the array.
        let items = unsafe { array_mut(items, count) }?;
        for item in &mut *items {
            item.signature.write(ptr::null_mut());
        }
        let options = or_default(options);
        in_chunks(items, |item| &mut item.status, |chunk| sign(chunk, &options))
    })
}

fn sign(items: &mut [SignDigestItem], options: &SignOptions) -> Vec<Result<()>> {
    let inputs = items.iter().map(|item| {
        Ok((need(item.key)?, Digest::new(HASHES.value(item.hash)?, item.digest.get()?)?))
    });
    let results = batch::merge_errors(inputs, |inputs| {
        let inputs = Vec::from_iter(inputs.iter().map(|(key, digest)| (*key, digest)));
        batch::sign_digest(&inputs, options)
    });
    let keep = |(item, signature): (&mut SignDigestItem, Result<Signature>)| {
        item.signature.write(Box::into_raw(Box::new(signature?)));
        Ok(())
    };
    items.iter_mut().zip(results).map(keep).collect()
}

/// Checks each signature. SECANT_OK means that all are valid, or that `count` is 0.
///
/// # Safety
///
/// `items` holds `count` items.
#[no_mangle]
#[must_use]
pub unsafe extern "C" fn secant_batch_verify_prehash(
    items: *mut VerifyPrehashItem,
    count: usize,
) -> Status {
    call::run(|| {
        // SAFETY: the caller promises the array.
        let items = unsafe { array_mut(items, count) }?;
        in_chunks(items, |item| &mut item.status, verify)
    })
}

fn verify(items: &mut [VerifyPrehashItem]) -> Vec<Result<()>> {
    let claims =
        items.iter().map(|item| Ok((need(item.key)?, item.prehash.get()?, need(item.signature)?)));
    batch::merge_errors(claims, batch::verify_prehash)
}

/// Plain ECDH for each key and its peer.
///
/// # Safety
///
/// `items` holds `count` items.
#[no_mangle]
pub unsafe extern "C" fn secant_batch_diffie_hellman(
    items: *mut DiffieHellmanItem,
    count: usize,
) -> Status {
    // SAFETY: the caller promises the array.
    call::run(|| agree(unsafe { array_mut(items, count) }?, batch::diffie_hellman))
}

/// Cofactor ECDH for each key and its peer.
///
/// # Safety
///
/// `items` holds `count` items.
#[no_mangle]
pub unsafe extern "C" fn secant_batch_cofactor_diffie_hellman(
    items: *mut DiffieHellmanItem,
    count: usize,
) -> Status {
    // SAFETY: the caller promises the array.
    call::run(|| agree(unsafe { array_mut(items, count) }?, batch::cofactor_diffie_hellman))
}

fn agree(
    items: &mut [DiffieHellmanItem],
    work: impl Fn(&[(&SecretKey, &PublicKey)]) -> Vec<Result<SharedSecret, Error>>,
) -> Result<()> {
    items.iter_mut().for_each(|item| item.shared.clear());
    let agree_all = |chunk: &mut [DiffieHellmanItem]| {
        let pairs = chunk.iter().map(|item| Ok((need(item.key)?, need(item.peer)?)));
        let results = batch::merge_errors(pairs, &work);
        let fill = |(item, result): (&mut DiffieHellmanItem, Result<SharedSecret>)| {
            item.shared.fill(&result?)
        };
        chunk.iter_mut().zip(results).map(fill).collect()
    };
    wipe::behind(|| in_chunks(items, |item| &mut item.status, agree_all))
}

/// Gives `work` a chunk at a time, sets every item's status, and gives the first error.
fn in_chunks<Item>(
    items: &mut [Item],
    status: fn(&mut Item) -> &mut MaybeUninit<Status>,
    work: impl Fn(&mut [Item]) -> Vec<Result<()>>,
) -> Result<()> {
    let mut first = Ok(());
    let mut settle = |index: usize, item: &mut Item, result: &Result<()>| {
        status(item).write(result.as_ref().map_or_else(|failure| failure.status, |()| SECANT_OK));
        if let (Ok(()), Err(failure)) = (&first, result) {
            let message = format!("item {index}: {}", failure.message);
            first = Err(Failure { message, ..*failure });
        }
    };
    for (start, chunk) in (0..).step_by(CHUNK_LEN).zip(items.chunks_mut(CHUNK_LEN)) {
        let results = match require_heap(chunk.len() * ITEM_BYTES + TABLE_BYTES) {
            Ok(()) => work(chunk),
            Err(error) => vec![Err(error.into())],
        };
        // A lack of memory is the result of every item.
        for ((index, item), result) in (start..).zip(chunk).zip(results.iter().cycle()) {
            settle(index, item, result);
        }
    }
    first
}
