//! The caller's memory: arrays, strings and buffers.

use alloc::vec::Vec;
use core::ffi::{CStr, c_char};
use core::hint::black_box;
use core::{ptr, slice};

use secant::Error;

use crate::status::{Failure, Result, SECANT_ERROR_SHORT_BUFFER};

/// Bytes to read. `data` may be NULL if `len` is 0.
#[repr(C)]
pub struct Bytes {
    data: *const u8,
    len: usize,
}

/// Every exponent of a polynomial, in any order.
#[repr(C)]
pub struct Exponents {
    data: *const usize,
    len: usize,
}

/// A string in UTF-8 that ends in a NUL.
#[repr(transparent)]
pub struct Text(*const c_char);

/// Room for `capacity` bytes. `data` may be NULL if `capacity` is 0, and may overlap an input.
///
/// A call sets `len` to the length of its result, also when that does not fit, which is
/// SECANT_ERROR_SHORT_BUFFER. After any other error `len` is 0.
#[repr(C)]
pub struct Buffer {
    data: *mut u8,
    capacity: usize,
    len: usize,
}

/// An empty vector that takes `len` bytes without growing. `Vec::with_capacity` would abort.
pub(crate) fn with_capacity(len: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(bytes)
}

/// Fails unless `len` bytes are to be had now. It goes before allocations that cannot fail softly.
pub(crate) fn require_heap(len: usize) -> Result<(), Error> {
    // The optimiser would take an unused allocation to succeed.
    black_box(with_capacity(len)).map(drop)
}

/// For a call that keeps a copy. There must be room for two, as each setter clones its handle.
pub(crate) fn to_keep<T>(items: &[T]) -> Result<&[T]> {
    require_heap(size_of_val(items).saturating_mul(2))?;
    Ok(items)
}

/// A pointer that a slice of `len` items can have, which is never null.
fn checked<T>(data: *mut T, len: usize) -> Result<*mut T> {
    if len == 0 {
        Ok(ptr::dangling_mut())
    } else if data.is_null() {
        Err(Failure::null("an array with a length above 0"))
    } else if len > isize::MAX.unsigned_abs() / size_of::<T>() {
        Err(Failure::argument(format_args!("no array has the length {len}")))
    } else {
        Ok(data)
    }
}

/// # Safety
///
/// `data` is null or points to `len` items, which nothing else uses during `'a`.
#[cfg(not(target_os = "none"))]
pub(crate) unsafe fn array_mut<'a, T>(data: *mut T, len: usize) -> Result<&'a mut [T]> {
    // SAFETY: `checked` rules out null and impossible lengths, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts_mut(checked(data, len)?, len) })
}

impl Bytes {
    pub(crate) fn get(&self) -> Result<&[u8]> {
        // SAFETY: C made `self` and keeps these bytes valid during the call, which `self` cannot
        // outlive. `checked` rules out null and impossible lengths.
        Ok(unsafe { slice::from_raw_parts(checked(self.data.cast_mut(), self.len)?, self.len) })
    }
}

impl Exponents {
    pub(crate) fn get(&self) -> Result<&[usize]> {
        // SAFETY: as for `Bytes`.
        Ok(unsafe { slice::from_raw_parts(checked(self.data.cast_mut(), self.len)?, self.len) })
    }
}

impl Text {
    pub(crate) fn get(&self) -> Result<&str> {
        if self.0.is_null() {
            return Err(Failure::null("a string"));
        }
        // SAFETY: C made `self`, so this is a string that ends in a NUL and outlives the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|_| Failure::argument("a string is not UTF-8"))
    }
}

impl Buffer {
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// The place for `len` bytes, or the error that asks for that many.
    pub(crate) fn require_room(&mut self, len: usize) -> Result<*mut u8> {
        let data = checked(self.data, self.capacity)?;
        if len > self.capacity {
            self.len = len;
            let message =
                format_args!("the result has {len} bytes, but the buffer {}", self.capacity);
            return Err(Failure::new(SECANT_ERROR_SHORT_BUFFER, message));
        }
        Ok(data)
    }

    pub(crate) fn fill(&mut self, bytes: &[u8]) -> Result<()> {
        let data = self.require_room(bytes.len())?;
        // SAFETY: C made `self`, so `capacity` bytes at `data` can be written, and that is enough.
        unsafe { ptr::copy(bytes.as_ptr(), data, bytes.len()) };
        self.len = bytes.len();
        Ok(())
    }
}
