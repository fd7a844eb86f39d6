//! OpenSSL's hashes, and its KDF of X9.63.

use std::ffi::{CStr, c_int};
use std::sync::Arc;

use super::libcrypto::{Functions, Handle, Libcrypto};
use super::memory::{Text, c_string};
use super::params::{Params, Requests, with_params};
use crate::failure::{Reason, Result};
use crate::value::Value;

/// `EVP_MAX_MD_SIZE`.
const MAX_DIGEST_LEN: usize = 64;

/// An `EVP_MD`.
pub(crate) struct OpensslHash {
    libcrypto: Arc<Libcrypto>,
    handle: Handle,
}

// SAFETY: an `EVP_MD` never changes, and counts its references atomically.
unsafe impl Send for OpensslHash {}
// SAFETY: as above.
unsafe impl Sync for OpensslHash {}

impl OpensslHash {
    pub(crate) fn fetch(
        libcrypto: &Arc<Libcrypto>,
        name: &str,
        query: Option<&str>,
    ) -> Result<Self> {
        let (c_name, query) = (c_string(name)?, query.map(c_string).transpose()?);
        let query = query.as_deref().map_or(Text::NULL, Text::new);
        // SAFETY: the context is live, and the strings last for the call.
        let handle = unsafe {
            (libcrypto.functions.EVP_MD_fetch)(libcrypto.context, Text::new(&c_name), query)
        };
        if handle.is_null() {
            return Err(Reason::InvalidDigest.because(format!("OpenSSL has no digest {name}")));
        }
        let hash = Self { libcrypto: libcrypto.clone(), handle };
        if !(1..=MAX_DIGEST_LEN).contains(&hash.digest_len()) {
            let text = format!("the digest {name} has no fixed length of 1 to 64 bytes");
            return Err(Reason::InvalidDigest.because(text));
        }
        Ok(hash)
    }

    pub(crate) fn name(&self) -> &str {
        // SAFETY: the handle is live, and owns its name.
        let name = unsafe { (self.functions().EVP_MD_get0_name)(self.handle) };
        name.get().ok().flatten().unwrap_or_default()
    }

    pub(crate) fn is(&self, name: &CStr) -> bool {
        // SAFETY: the handle is live.
        unsafe { (self.functions().EVP_MD_is_a)(self.handle, Text::new(name)) == 1 }
    }

    pub(crate) fn digest_len(&self) -> usize {
        // SAFETY: the handle is live.
        unsafe { (self.functions().EVP_MD_get_size)(self.handle) }.try_into().unwrap_or(0)
    }

    pub(super) fn gettable(&self) -> Params<'static> {
        // SAFETY: the handle is live.
        unsafe { (self.functions().EVP_MD_gettable_ctx_params)(self.handle) }
    }

    pub(super) fn settable(&self) -> Params<'static> {
        // SAFETY: the handle is live.
        unsafe { (self.functions().EVP_MD_settable_ctx_params)(self.handle) }
    }

    pub(crate) fn x963_kdf(&self, secret: &[u8], info: &[u8], key: &mut [u8]) -> Result {
        let functions = self.functions();
        let values = [
            (c"digest", Value::Text(self.name())),
            (c"key", Value::Lent(secret)),
            (c"info", Value::Lent(info)),
        ];
        // SAFETY: each of these functions takes null, which the one before gives if it fails. Both
        // objects are freed once, and `key` has the length that is given.
        let derive = |params: Params| unsafe {
            let kdf = (functions.EVP_KDF_fetch)(
                self.libcrypto.context,
                Text::new(c"X963KDF"),
                Text::NULL,
            );
            let context = (functions.EVP_KDF_CTX_new)(kdf);
            let status = (functions.EVP_KDF_derive)(context, key.as_mut_ptr(), key.len(), params);
            (functions.EVP_KDF_CTX_free)(context);
            (functions.EVP_KDF_free)(kdf);
            status
        };
        check("KDF", with_params(&values, derive))
    }

    fn functions(&self) -> &Functions {
        &self.libcrypto.functions
    }
}

impl Drop for OpensslHash {
    fn drop(&mut self) {
        // SAFETY: this is the reference that `fetch` took.
        unsafe { (self.functions().EVP_MD_free)(self.handle) }
    }
}

/// An `EVP_MD_CTX`.
pub(crate) struct Hasher {
    hash: Arc<OpensslHash>,
    handle: Handle,
}

impl Hasher {
    pub(crate) fn new(hash: &Arc<OpensslHash>, params: Params) -> Result<Self> {
        require_short_digest(params)?;
        let new = Self::blank(hash)?;
        // SAFETY: both handles are live.
        check("digest", unsafe {
            (hash.functions().EVP_DigestInit_ex2)(new.handle, hash.handle, params)
        })?;
        Ok(new)
    }

    pub(crate) fn duplicate(&self) -> Result<Self> {
        let new = Self::blank(&self.hash)?;
        // SAFETY: both handles are live.
        check("digest", unsafe {
            (self.hash.functions().EVP_MD_CTX_copy_ex)(new.handle, self.handle)
        })?;
        Ok(new)
    }

    pub(super) fn update(&mut self, bytes: &[u8]) -> Result {
        let update = self.hash.functions().EVP_DigestUpdate;
        // SAFETY: the handle is live, and the length is the slice's.
        check("digest", unsafe { update(self.handle, bytes.as_ptr(), bytes.len()) })
    }

    pub(crate) fn finish(&mut self) -> Result<Vec<u8>> {
        let finish = self.hash.functions().EVP_DigestFinal_ex;
        let (mut digest, mut len) = (vec![0; MAX_DIGEST_LEN], 0);
        // SAFETY: the handle is live, and `fetch` and `require_short_digest` bound the length.
        check("digest", unsafe { finish(self.handle, digest.as_mut_ptr(), &raw mut len) })?;
        digest.truncate(len as usize);
        Ok(digest)
    }

    pub(super) fn get(&mut self, requests: Requests) -> Result {
        // SAFETY: the handle is live.
        check("digest", unsafe {
            (self.hash.functions().EVP_MD_CTX_get_params)(self.handle, requests)
        })
    }

    pub(super) fn set(&mut self, params: Params) -> Result {
        require_short_digest(params)?;
        // SAFETY: the handle is live.
        check("digest", unsafe {
            (self.hash.functions().EVP_MD_CTX_set_params)(self.handle, params)
        })
    }

    fn blank(hash: &Arc<OpensslHash>) -> Result<Self> {
        // SAFETY: it has no conditions.
        let handle = unsafe { (hash.functions().EVP_MD_CTX_new)() };
        check("digest", (!handle.is_null()).into())?;
        Ok(Self { hash: hash.clone(), handle })
    }
}

impl Drop for Hasher {
    fn drop(&mut self) {
        // SAFETY: this is the context that `blank` made.
        unsafe { (self.hash.functions().EVP_MD_CTX_free)(self.handle) }
    }
}

/// Some versions of OpenSSL would write a SHAKE of any such length into a digest's buffer.
fn require_short_digest(params: Params) -> Result {
    let mut lens = params.into_iter().filter(|param| matches!(param.name(), "xoflen" | "size"));
    lens.try_for_each(|len| len.integer_in(1..=MAX_DIGEST_LEN as i32).map(drop))
}

fn check(what: &str, status: c_int) -> Result {
    let failure = || Reason::InvalidDigest.because(format!("OpenSSL's {what} failed"));
    (status == 1).then_some(()).ok_or_else(failure)
}
