//! The module's entry point, and the functions of provider-base(7).

use std::ffi::{CStr, c_int, c_void};
use std::mem::{MaybeUninit, transmute};
use std::ptr;
use std::sync::Arc;

use super::call::{Context, Object, Owned, free, guarded, read};
use super::default::DefaultProvider;
use super::libcrypto::{Callback, Handle, Libcrypto};
use super::memory::Text;
use super::params::{Params, Requests, declare};
use super::table::{Algorithm, Dispatch, Functions, dispatch};
use super::{decoder, exchange, keymgmt, signature};
use crate::provider::Provider;

const CORE_GET_PARAMS: c_int = 2;
const CORE_GET_LIBCTX: c_int = 4;
type GetParams = unsafe extern "C" fn(Handle, Requests) -> c_int;
type GetLibctx = unsafe extern "C" fn(Handle) -> Handle;

const FUNCTIONS: &[Dispatch] = dispatch! {
    1024 => free::<()>,
    1025 => gettable_params,
    1026 => get_params,
    1027 => query_operation,
    1030 => get_capabilities,
};

/// Where libcrypto's functions cannot be found, the context is null and the provider offers nothing.
/// A failure would also stop the rest of the program's configuration from being applied.
///
/// # Safety
///
/// The arguments are those that OpenSSL loads a provider with.
#[unsafe(no_mangle)]
unsafe extern "C" fn OSSL_provider_init(
    core: Handle,
    core_functions: Functions,
    functions: &mut MaybeUninit<*const Dispatch>,
    context: &mut MaybeUninit<Owned<()>>,
) -> c_int {
    functions.write(FUNCTIONS.as_ptr());
    let context = context.write(None);
    let (Some(get_params), Some(get_libctx)) =
        (core_functions.find(CORE_GET_PARAMS), core_functions.find(CORE_GET_LIBCTX))
    else {
        return 0;
    };
    // SAFETY: that is the type of the function with this number. Its result is an `OSSL_LIB_CTX`
    // only to the library that it is in, which is the one that is searched.
    let libcrypto = guarded(|| unsafe {
        Ok(Libcrypto::containing(
            get_libctx,
            transmute::<*const c_void, GetLibctx>(get_libctx)(core),
        ))
    });
    let Ok(Some(libcrypto)) = libcrypto else { return 1 };
    // SAFETY: that is the type of the function with this number.
    let trace = Requests::ask_for_text(c"trace", |requests| unsafe {
        transmute::<*const c_void, GetParams>(get_params)(core, requests);
    });
    let provider = Arc::new(Provider::new(Arc::new(libcrypto), trace.get().ok().flatten()));
    *context = Some(Box::new(Object { provider, state: () }));
    1
}

extern "C" fn gettable_params(_: Option<&Context>) -> Params<'static> {
    declare!(Provider::GETTABLE)
}

extern "C" fn get_params(context: Option<&Context>, requests: Requests) -> c_int {
    guarded(|| requests.answer(|name| Ok(Provider::get(name, context.is_some())))).is_ok().into()
}

/// A list of one algorithm.
const fn only(
    names: &'static CStr,
    functions: &'static [Dispatch],
    description: &'static CStr,
) -> [Algorithm<'static>; 2] {
    // A query can name `provider` only once, and the system's may do so already.
    let properties = c"provider=secant,secant.curves=yes";
    [Algorithm::new(names, properties, functions, description), Algorithm::END]
}

extern "C" fn query_operation(
    context: Option<&Context>,
    operation: c_int,
    must_not_cache: Option<&mut MaybeUninit<c_int>>,
) -> *const Algorithm<'static> {
    const KEYS: &[Algorithm] = &only(keymgmt::NAMES, keymgmt::FUNCTIONS, keymgmt::DESCRIPTION);
    const ECDH: &[Algorithm] = &only(c"ECDH", exchange::FUNCTIONS, c"Secant ECDH");
    const ECDSA: &[Algorithm] = &only(c"ECDSA", signature::FUNCTIONS, c"Secant ECDSA");
    if let Some(flag) = must_not_cache {
        flag.write(0);
    }
    match (context, operation) {
        (Some(_), keymgmt::OPERATION) => KEYS.as_ptr(),
        (Some(_), exchange::OPERATION) => ECDH.as_ptr(),
        (Some(_), signature::OPERATION) => ECDSA.as_ptr(),
        (Some(_), decoder::OPERATION) => decoder::ALGORITHMS.as_ptr(),
        _ => ptr::null(),
    }
}

/// libssl keeps a group only from the provider whose key manager it gets. So the provider declares
/// the EC groups of the default provider, and TLS offers just what it did before.
unsafe extern "C" fn get_capabilities(
    context: Option<&Context>,
    capability: Text,
    callback: Callback,
    argument: *mut c_void,
) -> c_int {
    let mut pass_on = |group: Params| {
        let algorithm = group.find("tls-group-alg").and_then(|param| param.text().ok());
        // SAFETY: OpenSSL gave the callback with this argument.
        algorithm != Some("EC") || unsafe { callback(group, argument) } != 0
    };
    let declare = |_: &(), provider: &Provider| {
        let is_groups =
            capability.get()?.is_some_and(|name| name.eq_ignore_ascii_case("TLS-GROUP"));
        let mut is_taken = true;
        if is_groups {
            DefaultProvider::with(&provider.libcrypto, &mut |default| {
                is_taken = default.each_tls_group(&mut pass_on);
            });
        }
        Ok(is_taken)
    };
    (context.is_none() || read(context, declare) == Some(true)).into()
}
