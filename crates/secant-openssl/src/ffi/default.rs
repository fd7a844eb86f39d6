//! What the provider borrows from OpenSSL's default provider: its TLS groups, and its parsers.

use std::ffi::{c_int, c_void};
use std::mem::transmute;
use std::ptr;

use super::libcrypto::{Callback, Handle, Libcrypto};
use super::memory::Text;
use super::params::{Params, Requests};
use super::table::{Algorithm, Functions};
use super::{decoder, keymgmt};
use crate::key::Selection;

type Visit<'a> = &'a mut dyn FnMut(Params) -> bool;
/// Takes a key's parameters, and whether its curve has a seed. They tell that only if it is unnamed.
type VisitKey<'a> = &'a mut dyn FnMut(Params, bool);
type Free = unsafe extern "C" fn(Handle);

/// An `OSSL_PROVIDER` that is active.
pub(super) struct DefaultProvider<'a> {
    libcrypto: &'a Libcrypto,
    handle: Handle,
}

impl DefaultProvider<'_> {
    /// Runs `work` if the program has the default provider, and does not load it otherwise.
    pub(super) fn with(libcrypto: &Libcrypto, work: &mut dyn FnMut(DefaultProvider)) {
        type Search<'a> = (&'a Libcrypto, &'a mut dyn FnMut(DefaultProvider));

        unsafe extern "C" fn on_provider(handle: Handle, search: *mut c_void) -> c_int {
            // SAFETY: `search` is the pointer that is made below.
            let (libcrypto, work) = unsafe { &mut *search.cast::<Search>() };
            // SAFETY: OpenSSL holds the provider, and so its name, during this call.
            let name = unsafe { (libcrypto.functions.OSSL_PROVIDER_get0_name)(handle) };
            if matches!(name.get(), Ok(Some("default"))) {
                work(DefaultProvider { libcrypto, handle });
            }
            1
        }

        let mut search: Search = (libcrypto, work);
        let do_all = libcrypto.functions.OSSL_PROVIDER_do_all;
        // SAFETY: the callback runs only during this call, while `search` lives.
        unsafe { do_all(libcrypto.context, on_provider, (&raw mut search).cast()) };
    }

    /// Shows `visit` each TLS group, for as long as it returns true.
    pub(super) fn each_tls_group(&self, mut visit: Visit) -> bool {
        let get = self.libcrypto.functions.OSSL_PROVIDER_get_capabilities;
        let name = Text::new(c"TLS-GROUP");
        // SAFETY: the callback runs only during this call, while `visit` lives.
        unsafe { get(self.handle, name, call_visitor, (&raw mut visit).cast()) == 1 }
    }

    /// Shows `visit` the parameters of the EC key in `input`, if it holds one in that structure.
    ///
    /// # Safety
    ///
    /// `input` is an `OSSL_CORE_BIO`.
    pub(super) unsafe fn decode(
        &self,
        structure: &str,
        input: Handle,
        selection: Selection,
        visit: VisitKey,
    ) -> Option<()> {
        type New = unsafe extern "C" fn(Handle) -> Handle;
        type Reads = unsafe extern "C" fn(Handle, Selection) -> c_int;
        type Decode = unsafe extern "C" fn(
            Handle,
            Handle,
            Selection,
            Callback,
            Handle,
            Option<Callback>,
            Handle,
        ) -> c_int;

        let functions = self.ec_functions(decoder::OPERATION, Some(structure))?;
        // SAFETY: the object comes from this provider's decoder, below.
        let mut on_object: Visit = &mut |object| unsafe { self.export(object, visit) }.is_some();
        // SAFETY: these are the types of the functions with these numbers. The decoder is freed
        // once, its callback runs only while `on_object` lives, and DER needs no passphrase.
        unsafe {
            let new = transmute::<*const c_void, New>(functions.find(decoder::NEW)?);
            let free = transmute::<*const c_void, Free>(functions.find(decoder::FREE)?);
            let reads = transmute::<*const c_void, Reads>(functions.find(decoder::DOES_SELECTION)?);
            let decode = transmute::<*const c_void, Decode>(functions.find(decoder::DECODE)?);
            let context = (self.libcrypto.functions.OSSL_PROVIDER_get0_provider_ctx)(self.handle);
            (reads(context, selection) != 0).then_some(())?;
            let decoder = Some(new(context)).filter(|decoder| !decoder.is_null())?;
            let argument = (&raw mut on_object).cast();
            decode(decoder, input, selection, call_visitor, argument, None, ptr::null_mut());
            free(decoder);
        }
        Some(())
    }

    /// # Safety
    ///
    /// One of this provider's decoders is passing `object` to its callback.
    unsafe fn export(&self, object: Params, visit: VisitKey) -> Option<()> {
        type Load = unsafe extern "C" fn(*mut c_void, usize) -> Handle;
        type Get = unsafe extern "C" fn(Handle, Requests) -> c_int;
        type Export = unsafe extern "C" fn(Handle, Selection, Callback, Handle) -> c_int;

        let functions = self.ec_functions(keymgmt::OPERATION, None)?;
        let (reference, len) = object.find("reference")?.data();
        // SAFETY: these are the types of the functions with these numbers. A key manager loads the
        // references of its own provider's decoders, and the key that it gives is freed once.
        unsafe {
            let load = transmute::<*const c_void, Load>(functions.find(keymgmt::LOAD)?);
            let get = transmute::<*const c_void, Get>(functions.find(keymgmt::GET_PARAMS)?);
            let export = transmute::<*const c_void, Export>(functions.find(keymgmt::EXPORT)?);
            let free = transmute::<*const c_void, Free>(functions.find(keymgmt::FREE)?);
            let key = Some(load(reference, len)).filter(|key| !key.is_null())?;
            let has_seed = Requests::has_octets(c"seed", |requests| _ = get(key, requests));
            let mut on_params: Visit = &mut |params| {
                visit(params, has_seed);
                true
            };
            export(key, Selection::ALL, call_visitor, (&raw mut on_params).cast());
            free(key);
        }
        Some(())
    }

    fn ec_functions(&self, operation: c_int, property: Option<&str>) -> Option<Functions<'_>> {
        let query = self.libcrypto.functions.OSSL_PROVIDER_query_operation;
        // SAFETY: the default provider's lists are constants, so none has to be handed back.
        unsafe { Algorithm::find(query(self.handle, operation, &mut 0), "EC", property) }
    }
}

/// # Safety
///
/// `visit` points to a [`Visit`].
unsafe extern "C" fn call_visitor(params: Params, visit: *mut c_void) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { (*visit.cast::<Visit>())(params) }.into()
}
