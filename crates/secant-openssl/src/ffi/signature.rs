//! The functions of provider-signature(7). Signing and verifying start and hash alike.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::call::{Context, Object, Owned, change, create, free, need, read, status};
use super::memory::{self, Text};
use super::params::{Params, Requests, declare};
use super::table::{Dispatch, dispatch};
use crate::ecdsa::Ecdsa;
use crate::failure::{Result, require_room};
use crate::key::{Key, Slot};

pub(super) const OPERATION: c_int = 12;

pub(super) const FUNCTIONS: &[Dispatch] = dispatch! {
    1 => new,
    2 => init,
    3 => sign,
    4 => init,
    5 => verify,
    8 => digest_init,
    9 => digest_update,
    10 => digest_sign_final,
    12 => digest_init,
    13 => digest_update,
    14 => digest_verify_final,
    16 => free::<Ecdsa>,
    17 => duplicate,
    18 => get_params,
    19 => gettable_params,
    20 => set_params,
    21 => settable_params,
    22 => get_digest_params,
    23 => gettable_digest_params,
    24 => set_digest_params,
    25 => settable_digest_params,
};

extern "C" fn new(context: Option<&Context>, properties: Text) -> Owned<Ecdsa> {
    create(context, |(), _| Ok(Ecdsa::new(properties.get()?)))
}

extern "C" fn init(
    ecdsa: Option<&mut Object<Ecdsa>>,
    key: Option<&Object<Slot>>,
    params: Params,
) -> c_int {
    status(change(ecdsa, |ecdsa, provider| ecdsa.start(provider, key_in(key)?, params)))
}

/// Without a buffer it gives only the greatest length.
unsafe extern "C" fn sign(
    ecdsa: Option<&Object<Ecdsa>>,
    out: *mut u8,
    len: Option<&mut MaybeUninit<usize>>,
    room: usize,
    digest: *const u8,
    digest_len: usize,
) -> c_int {
    status(read(ecdsa, |ecdsa, provider| {
        let len = need("the length", len)?;
        if out.is_null() {
            len.write(ecdsa.signature_len()?);
            return Ok(());
        }
        // Against the longest signature, so that a short buffer fails every time.
        require_room("the signature", ecdsa.signature_len()?, room)?;
        // SAFETY: `digest` has `digest_len` bytes. They are last used before `out` is touched.
        let signature = ecdsa.sign(provider, unsafe { memory::input(digest, digest_len) }?)?;
        // SAFETY: `out` has `room` bytes.
        unsafe { memory::output(out, room.min(signature.len())) }.copy_from_slice(&signature);
        len.write(signature.len());
        Ok(())
    }))
}

unsafe extern "C" fn verify(
    ecdsa: Option<&Object<Ecdsa>>,
    signature: *const u8,
    signature_len: usize,
    digest: *const u8,
    digest_len: usize,
) -> c_int {
    verdict(read(ecdsa, |ecdsa, provider| {
        // SAFETY: each pointer comes with its length.
        let (digest, signature) = unsafe {
            (memory::input(digest, digest_len)?, memory::input(signature, signature_len)?)
        };
        ecdsa.verify(provider, digest, signature)
    }))
}

extern "C" fn digest_init(
    ecdsa: Option<&mut Object<Ecdsa>>,
    hash: Text,
    key: Option<&Object<Slot>>,
    params: Params,
) -> c_int {
    status(change(ecdsa, |ecdsa, provider| {
        ecdsa.start_message(provider, hash.get()?, key_in(key)?, params)
    }))
}

unsafe extern "C" fn digest_update(
    ecdsa: Option<&mut Object<Ecdsa>>,
    data: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: `data` has `len` bytes.
    status(change(ecdsa, |ecdsa, _| ecdsa.message()?.update(unsafe { memory::input(data, len) }?)))
}

/// Without a buffer it gives only the greatest length, and the message goes on.
unsafe extern "C" fn digest_sign_final(
    mut ecdsa: Option<&mut Object<Ecdsa>>,
    out: *mut u8,
    len: Option<&mut MaybeUninit<usize>>,
    room: usize,
) -> c_int {
    let finish = |ecdsa: &mut Ecdsa, _: &_| {
        if out.is_null() { Ok(Vec::new()) } else { ecdsa.finish_message() }
    };
    let Some(digest) = change(ecdsa.as_deref_mut(), finish) else { return 0 };
    // SAFETY: `out` is null or has `room` bytes, and the digest comes with its length.
    unsafe { sign(ecdsa.as_deref(), out, len, room, digest.as_ptr(), digest.len()) }
}

unsafe extern "C" fn digest_verify_final(
    ecdsa: Option<&mut Object<Ecdsa>>,
    signature: *const u8,
    len: usize,
) -> c_int {
    verdict(change(ecdsa, |ecdsa, provider| {
        let digest = ecdsa.finish_message()?;
        // SAFETY: `signature` has `len` bytes.
        ecdsa.verify(provider, &digest, unsafe { memory::input(signature, len) }?)
    }))
}

extern "C" fn duplicate(ecdsa: Option<&Object<Ecdsa>>) -> Owned<Ecdsa> {
    create(ecdsa, |ecdsa, _| ecdsa.duplicate())
}

extern "C" fn get_params(ecdsa: Option<&Object<Ecdsa>>, requests: Requests) -> c_int {
    status(read(ecdsa, |ecdsa, _| requests.answer(|name| ecdsa.get(name))))
}

extern "C" fn gettable_params(_: *const c_void, _: *const c_void) -> Params<'static> {
    declare!(Ecdsa::GETTABLE)
}

extern "C" fn set_params(ecdsa: Option<&mut Object<Ecdsa>>, params: Params) -> c_int {
    status(change(ecdsa, |ecdsa, provider| ecdsa.set(provider, params)))
}

extern "C" fn settable_params(_: *const c_void, _: *const c_void) -> Params<'static> {
    declare!(Ecdsa::SETTABLE)
}

extern "C" fn get_digest_params(ecdsa: Option<&mut Object<Ecdsa>>, requests: Requests) -> c_int {
    status(change(ecdsa, |ecdsa, _| ecdsa.message()?.get(requests)))
}

extern "C" fn gettable_digest_params(ecdsa: Option<&Object<Ecdsa>>) -> Params<'static> {
    read(ecdsa, |ecdsa, _| Ok(ecdsa.hash()?.gettable())).unwrap_or(Params::NULL)
}

extern "C" fn set_digest_params(ecdsa: Option<&mut Object<Ecdsa>>, params: Params) -> c_int {
    status(change(ecdsa, |ecdsa, _| ecdsa.message()?.set(params)))
}

extern "C" fn settable_digest_params(ecdsa: Option<&Object<Ecdsa>>) -> Params<'static> {
    read(ecdsa, |ecdsa, _| Ok(ecdsa.hash()?.settable())).unwrap_or(Params::NULL)
}

fn key_in(slot: Option<&Object<Slot>>) -> Result<Option<&Key>> {
    slot.map(|slot| slot.state.key()).transpose()
}

/// As in OpenSSL: 1 for a valid signature, 0 for an invalid one, and −1 for an error.
fn verdict(outcome: Option<bool>) -> c_int {
    outcome.map_or(-1, c_int::from)
}
