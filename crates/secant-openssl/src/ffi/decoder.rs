//! The functions of provider-decoder(7). OpenSSL parses the key, and the provider keeps it.
//!
//! A key must belong to the provider that uses it. OpenSSL gives any other provider a copy, and
//! goes on using that first copy after the key has changed: each peer whose point a program sets
//! in one key would get the first peer's secret.

use std::ffi::{CStr, c_int, c_void};
use std::ptr;

use super::call::{Context, Owned, create, free, guarded, read};
use super::default::DefaultProvider;
use super::keymgmt;
use super::libcrypto::{Callback, Handle};
use super::params::{Params, with_params};
use super::table::{Algorithm, Dispatch, dispatch};
use crate::key::{Key, Selection, Slot};
use crate::value::Value;

pub(super) const OPERATION: c_int = 21;

pub(super) const NEW: c_int = 1;
pub(super) const FREE: c_int = 2;
pub(super) const DOES_SELECTION: c_int = 10;
pub(super) const DECODE: c_int = 11;
const EXPORT_OBJECT: c_int = 20;

/// `OSSL_OBJECT_PKEY`.
const A_KEY: i32 = 2;

/// One decoder for each DER structure that can hold an EC key.
const PROPERTIES: [&CStr; 4] = [
    c"provider=secant,secant.curves=yes,input=der,structure=PrivateKeyInfo",
    c"provider=secant,secant.curves=yes,input=der,structure=SubjectPublicKeyInfo",
    c"provider=secant,secant.curves=yes,input=der,structure=type-specific",
    c"provider=secant,secant.curves=yes,input=der,structure=EC",
];

pub(super) const ALGORITHMS: &[Algorithm] =
    &[algorithm::<0>(), algorithm::<1>(), algorithm::<2>(), algorithm::<3>(), Algorithm::END];

const fn algorithm<const STRUCTURE: usize>() -> Algorithm<'static> {
    let functions: &[Dispatch] = dispatch! {
        NEW => new,
        FREE => free::<()>,
        DECODE => decode::<STRUCTURE>,
        EXPORT_OBJECT => export_object,
    };
    Algorithm::new(keymgmt::NAMES, PROPERTIES[STRUCTURE], functions, c"Secant EC key files")
}

extern "C" fn new(context: Option<&Context>) -> Owned<()> {
    create(context, |(), _| Ok(()))
}

/// What the provider does not take, such as an unsound key, goes on to OpenSSL's next decoder.
unsafe extern "C" fn decode<const STRUCTURE: usize>(
    context: Option<&Context>,
    input: Handle,
    selection: Selection,
    callback: Callback,
    argument: *mut c_void,
    _: Handle,
    _: Handle,
) -> c_int {
    let parsed = read(context, |(), provider| {
        let properties = PROPERTIES[STRUCTURE].to_string_lossy();
        let structure = properties.rsplit(',').next().unwrap_or_default();
        let mut key = None;
        let mut import = |params: Params, has_seed| {
            key = guarded(|| Key::decoded(provider, params, has_seed)).ok();
        };
        if provider.libcrypto.prefers_key_manager(keymgmt::DESCRIPTION) {
            DefaultProvider::with(&provider.libcrypto, &mut |default| {
                // SAFETY: OpenSSL gave the input.
                unsafe { default.decode(structure, input, selection, &mut import) };
            });
        }
        Ok(key)
    });
    let Some(key) = parsed.flatten() else { return 1 };
    let mut object = create(context, |(), _| Ok(Slot::Filled(key)));
    let values = [
        (c"type", Value::Int(A_KEY)),
        (c"data-type", Value::Text("EC")),
        (c"reference", Value::Octets((&raw mut object).expose_provenance().to_ne_bytes().into())),
    ];
    // SAFETY: OpenSSL gave the callback with this argument, and uses the reference only within it.
    with_params(&values, |params| unsafe { callback(params, argument) })
}

/// # Safety
///
/// `reference` holds the bytes that [`decode`] gave under that name, and its callback still runs.
pub(super) unsafe fn referred<'a>(reference: *const c_void) -> &'a mut Owned<Slot> {
    // SAFETY: the caller's promise.
    unsafe { &mut *ptr::with_exposed_provenance_mut(reference.cast::<usize>().read_unaligned()) }
}

unsafe extern "C" fn export_object(
    _: Option<&Context>,
    reference: *const c_void,
    _: usize,
    callback: Callback,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: OpenSSL passes on the reference from `decode`, and gave the callback.
    unsafe { keymgmt::export(referred(reference).as_deref(), Selection::ALL, callback, argument) }
}
