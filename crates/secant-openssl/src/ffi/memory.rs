//! The caller's strings and buffers.

use std::ffi::{CStr, CString, c_char};
use std::marker::PhantomData;
use std::slice;

use crate::failure::{Reason, Result};

/// A C string, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Text<'a>(*const c_char, PhantomData<&'a CStr>);

impl<'a> Text<'a> {
    pub(super) const NULL: Self = Self(std::ptr::null(), PhantomData);

    pub(super) const fn new(text: &'a CStr) -> Self {
        Self(text.as_ptr(), PhantomData)
    }

    pub(super) fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub(super) fn get(self) -> Result<Option<&'a str>> {
        // SAFETY: it is not null, and came from a `CStr` or from C as a string that lasts for 'a.
        (!self.is_null()).then(|| utf8(unsafe { CStr::from_ptr(self.0) }.to_bytes())).transpose()
    }
}

pub(super) fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Reason::BadParameter.because("a string is not UTF-8"))
}

pub(super) fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Reason::BadParameter.because("a string holds a NUL"))
}

/// # Safety
///
/// Unless it is null, `data` points to `len` bytes that nothing changes during 'a.
pub(super) unsafe fn input<'a>(data: *const u8, len: usize) -> Result<&'a [u8]> {
    match (data.is_null(), len) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(Reason::InvalidData.because("an input is null")),
        // SAFETY: the caller's promise.
        (false, _) => Ok(unsafe { slice::from_raw_parts(data, len) }),
    }
}

/// The first `len` bytes of a buffer, zeroed, as they may never have been written.
///
/// # Safety
///
/// `data` points to `len` bytes or more that nothing else uses during 'a.
pub(super) unsafe fn output<'a>(data: *mut u8, len: usize) -> &'a mut [u8] {
    // SAFETY: the caller's promise.
    unsafe {
        data.write_bytes(0, len);
        slice::from_raw_parts_mut(data, len)
    }
}
