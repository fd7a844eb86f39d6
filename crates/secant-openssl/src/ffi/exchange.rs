//! The functions of provider-keyexch(7).

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::call::{Context, Object, Owned, change, create, free, need, read, status};
use super::memory;
use super::params::{Params, Requests, declare};
use super::table::{Dispatch, dispatch};
use crate::ecdh::Ecdh;
use crate::key::Slot;

pub(super) const OPERATION: c_int = 11;

pub(super) const FUNCTIONS: &[Dispatch] = dispatch! {
    1 => new,
    2 => init,
    3 => derive,
    4 => set_peer,
    5 => free::<Ecdh>,
    6 => duplicate,
    7 => set_params,
    8 => settable_params,
    9 => get_params,
    10 => gettable_params,
};

extern "C" fn new(context: Option<&Context>) -> Owned<Ecdh> {
    create(context, |(), _| Ok(Ecdh::default()))
}

extern "C" fn init(
    ecdh: Option<&mut Object<Ecdh>>,
    key: Option<&Object<Slot>>,
    params: Params,
) -> c_int {
    status(change(ecdh, |ecdh, provider| {
        ecdh.start(provider, need("the key", key)?.state.key()?, params)
    }))
}

/// Without a buffer it gives only the length.
unsafe extern "C" fn derive(
    ecdh: Option<&Object<Ecdh>>,
    secret: *mut u8,
    len: Option<&mut MaybeUninit<usize>>,
    room: usize,
) -> c_int {
    status(read(ecdh, |ecdh, provider| {
        let (len, full_len) = (need("the length", len)?, ecdh.secret_len()?);
        len.write(if secret.is_null() {
            full_len
        } else {
            // SAFETY: `secret` has `room` bytes.
            ecdh.derive(provider, unsafe { memory::output(secret, room.min(full_len)) })?
        });
        Ok(())
    }))
}

extern "C" fn set_peer(ecdh: Option<&mut Object<Ecdh>>, peer: Option<&Object<Slot>>) -> c_int {
    status(change(ecdh, |ecdh, _| ecdh.set_peer(need("the peer", peer)?.state.key()?)))
}

extern "C" fn duplicate(ecdh: Option<&Object<Ecdh>>) -> Owned<Ecdh> {
    create(ecdh, |ecdh, _| Ok(ecdh.clone()))
}

extern "C" fn set_params(ecdh: Option<&mut Object<Ecdh>>, params: Params) -> c_int {
    status(change(ecdh, |ecdh, provider| ecdh.set(provider, params)))
}

extern "C" fn settable_params(_: *const c_void, _: *const c_void) -> Params<'static> {
    declare!(Ecdh::SETTABLE)
}

extern "C" fn get_params(ecdh: Option<&Object<Ecdh>>, requests: Requests) -> c_int {
    status(read(ecdh, |ecdh, _| requests.answer(|name| Ok(ecdh.get(name)))))
}

extern "C" fn gettable_params(_: *const c_void, _: *const c_void) -> Params<'static> {
    declare!(Ecdh::GETTABLE)
}
