//! The functions of the libcrypto that loaded the provider.
//!
//! They are looked up at run time, in that very library. Linking would tie the module to one major
//! version, and could bring a second OpenSSL into the process.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use super::memory::{Text, c_string};
use super::params::{Params, Requests, with_params};
use super::table::Algorithm;
use crate::failure::Failure;
use crate::value::Named;

/// Any of OpenSSL's own objects.
pub(super) type Handle = *mut c_void;
/// `OSSL_CALLBACK`.
pub(super) type Callback = unsafe extern "C" fn(Params, *mut c_void) -> c_int;

const ERR_LIB_PROV: c_int = 57;

macro_rules! functions {
    ($($name:ident: $type:ty;)*) => {
        #[allow(non_snake_case)]
        pub(super) struct Functions {
            $(pub(super) $name: $type,)*
        }

        impl Functions {
            fn find(symbol: impl Fn(&CStr) -> Option<NonNull<c_void>>) -> Option<Self> {
                Some(Self {$(
                    $name: {
                        let address = symbol(&c_string(stringify!($name)).ok()?)?;
                        // SAFETY: this is the function's type in OpenSSL 3.0 and later.
                        unsafe { std::mem::transmute::<NonNull<c_void>, $type>(address) }
                    },
                )*})
            }
        }
    };
}

functions! {
    ASYNC_get_current_job: unsafe extern "C" fn() -> Handle;
    EC_GROUP_new_from_params: unsafe extern "C" fn(Params, Handle, Text) -> Handle;
    EC_GROUP_free: unsafe extern "C" fn(Handle);
    ERR_new: unsafe extern "C" fn();
    ERR_set_debug: unsafe extern "C" fn(Text, c_int, Text);
    ERR_set_error: unsafe extern "C" fn(c_int, c_int, *const c_char, ...);
    EVP_MD_fetch: unsafe extern "C" fn(Handle, Text, Text) -> Handle;
    EVP_MD_free: unsafe extern "C" fn(Handle);
    EVP_MD_get0_name: unsafe extern "C" fn(Handle) -> Text<'static>;
    EVP_MD_get_size: unsafe extern "C" fn(Handle) -> c_int;
    EVP_MD_is_a: unsafe extern "C" fn(Handle, Text) -> c_int;
    EVP_MD_gettable_ctx_params: unsafe extern "C" fn(Handle) -> Params<'static>;
    EVP_MD_settable_ctx_params: unsafe extern "C" fn(Handle) -> Params<'static>;
    EVP_MD_CTX_new: unsafe extern "C" fn() -> Handle;
    EVP_MD_CTX_free: unsafe extern "C" fn(Handle);
    EVP_MD_CTX_copy_ex: unsafe extern "C" fn(Handle, Handle) -> c_int;
    EVP_MD_CTX_get_params: unsafe extern "C" fn(Handle, Requests) -> c_int;
    EVP_MD_CTX_set_params: unsafe extern "C" fn(Handle, Params) -> c_int;
    EVP_DigestInit_ex2: unsafe extern "C" fn(Handle, Handle, Params) -> c_int;
    EVP_DigestUpdate: unsafe extern "C" fn(Handle, *const u8, usize) -> c_int;
    EVP_DigestFinal_ex: unsafe extern "C" fn(Handle, *mut u8, *mut c_uint) -> c_int;
    EVP_KDF_fetch: unsafe extern "C" fn(Handle, Text, Text) -> Handle;
    EVP_KDF_free: unsafe extern "C" fn(Handle);
    EVP_KDF_CTX_new: unsafe extern "C" fn(Handle) -> Handle;
    EVP_KDF_CTX_free: unsafe extern "C" fn(Handle);
    EVP_KDF_derive: unsafe extern "C" fn(Handle, *mut u8, usize, Params) -> c_int;
    EVP_KEYMGMT_fetch: unsafe extern "C" fn(Handle, Text, Text) -> Handle;
    EVP_KEYMGMT_free: unsafe extern "C" fn(Handle);
    EVP_KEYMGMT_get0_description: unsafe extern "C" fn(Handle) -> Text<'static>;
    OSSL_PROVIDER_do_all:
        unsafe extern "C" fn(Handle, unsafe extern "C" fn(Handle, *mut c_void) -> c_int, *mut c_void) -> c_int;
    OSSL_PROVIDER_get0_name: unsafe extern "C" fn(Handle) -> Text<'static>;
    OSSL_PROVIDER_get0_provider_ctx: unsafe extern "C" fn(Handle) -> Handle;
    OSSL_PROVIDER_get_capabilities: unsafe extern "C" fn(Handle, Text, Callback, *mut c_void) -> c_int;
    OSSL_PROVIDER_query_operation: unsafe extern "C" fn(Handle, c_int, &mut c_int) -> *const Algorithm<'static>;
}

pub(crate) struct Libcrypto {
    pub(super) functions: Functions,
    /// The `OSSL_LIB_CTX` that loaded the provider, and outlives it.
    pub(super) context: Handle,
}

// SAFETY: a library context may be used by any number of threads.
unsafe impl Send for Libcrypto {}
// SAFETY: as above.
unsafe impl Sync for Libcrypto {}

impl Libcrypto {
    /// `None` if the program has OpenSSL linked into it, with its symbols hidden.
    ///
    /// # Safety
    ///
    /// `function` is in the library that made `context`, and both outlive the result.
    pub(super) unsafe fn containing(function: *const c_void, context: Handle) -> Option<Self> {
        let file = file_containing(function)?;
        // The file is a shared library, or else the program itself.
        let functions = [file.dli_fname, ptr::null()].into_iter().find_map(|name| {
            // SAFETY: the name is null or the loader's own, and no new code is loaded.
            let library =
                NonNull::new(unsafe { libc::dlopen(name, libc::RTLD_LAZY | libc::RTLD_NOLOAD) })?;
            // SAFETY: the library is open.
            let symbol =
                |name: &CStr| NonNull::new(unsafe { libc::dlsym(library.as_ptr(), name.as_ptr()) });
            let functions = Functions::find(symbol);
            // SAFETY: it is closed once, and stays loaded for whoever opened it first.
            unsafe { libc::dlclose(library.as_ptr()) };
            // A search also covers the file's dependencies, where another OpenSSL could be.
            functions.filter(|functions| {
                file_containing(functions.EVP_MD_fetch as *const c_void)
                    .is_some_and(|found| found.dli_fbase == file.dli_fbase)
            })
        })?;
        Some(Self { functions, context })
    }

    pub(super) fn raise(&self, failure: &Failure) {
        let text = c_string(failure.text()).unwrap_or_default();
        // SAFETY: the format takes one string, and OpenSSL copies all the strings.
        unsafe {
            (self.functions.ERR_new)();
            (self.functions.ERR_set_debug)(Text::new(c""), 0, Text::new(c"secant"));
            (self.functions.ERR_set_error)(
                ERR_LIB_PROV,
                failure.code(),
                c"%s".as_ptr(),
                text.as_ptr(),
            );
        }
    }

    pub(super) fn is_in_async_job(&self) -> bool {
        // SAFETY: it has no conditions.
        !unsafe { (self.functions.ASYNC_get_current_job)() }.is_null()
    }

    /// Whether the program's default properties choose the EC key manager with this description.
    pub(super) fn prefers_key_manager(&self, description: &CStr) -> bool {
        let functions = &self.functions;
        // SAFETY: the manager is freed once, after the last use of its description.
        unsafe {
            let manager = (functions.EVP_KEYMGMT_fetch)(self.context, Text::new(c"EC"), Text::NULL);
            let is_preferred = !manager.is_null()
                && (functions.EVP_KEYMGMT_get0_description)(manager).get().ok().flatten()
                    == description.to_str().ok();
            (functions.EVP_KEYMGMT_free)(manager);
            is_preferred
        }
    }

    /// Whether OpenSSL's own code can make this group. If not, it puts its reason on the stack.
    pub(crate) fn takes_group(&self, group: &[Named]) -> bool {
        // SAFETY: the parameters outlive the call, and its result is null or freed once.
        with_params(group, |params| unsafe {
            let made = (self.functions.EC_GROUP_new_from_params)(params, self.context, Text::NULL);
            (self.functions.EC_GROUP_free)(made);
            !made.is_null()
        })
    }
}

fn file_containing(address: *const c_void) -> Option<libc::Dl_info> {
    let mut file = MaybeUninit::uninit();
    // SAFETY: `dladdr` takes any address, and fills in `file` unless it returns zero.
    unsafe { (libc::dladdr(address, file.as_mut_ptr()) != 0).then(|| file.assume_init()) }
}
