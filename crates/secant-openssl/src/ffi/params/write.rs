//! Filling in the caller's parameters, and making an array of the provider's own.

use std::ffi::c_uint;
use std::marker::PhantomData;

use secant::wipe;
use zeroize::Zeroizing;

use super::{
    INTEGER, OCTET_PTR, OCTET_STRING, Param, Params, UNSIGNED_INTEGER, UTF8_PTR, UTF8_STRING,
    swap_native_and_big_endian,
};
use crate::failure::{Result, require_room};
use crate::ffi::memory::{self, Text};
use crate::value::{Named, Value, shortest_vartime};

/// An array like [`Params`], whose parameters and buffers are to be written.
#[repr(transparent)]
pub(in crate::ffi) struct Requests<'a>(*mut Param<'a>, PhantomData<&'a mut Param<'a>>);

impl<'a> Requests<'a> {
    /// What `get` has no value for stays as it is.
    pub(in crate::ffi) fn answer<'v>(
        self,
        get: impl Fn(&str) -> Result<Option<Value<'v>>>,
    ) -> Result {
        let mut next = self.0;
        // SAFETY: it is null or within the array, as it never moves past the end.
        while let Some(param) = unsafe { next.as_mut() }.filter(|param| !param.key.is_null()) {
            if let Some(value) = get(param.name())? {
                param.write(&value)?;
            }
            next = next.wrapping_add(1);
        }
        Ok(())
    }

    /// Whether `ask` gives a size for these octets.
    pub(in crate::ffi) fn has_octets(name: &std::ffi::CStr, ask: impl FnOnce(Requests)) -> bool {
        let unanswered = Param::new(Text::new(name), OCTET_STRING, std::ptr::null_mut(), 0);
        let mut array = [unanswered, Param::END];
        ask(Requests(array.as_mut_ptr(), PhantomData));
        array[0].return_size != unanswered.return_size
    }

    /// Has `ask` fill in one pointer to a string.
    pub(in crate::ffi) fn ask_for_text(
        name: &std::ffi::CStr,
        ask: impl FnOnce(Requests),
    ) -> Text<'a> {
        let mut text = Text::NULL;
        let mut array =
            [Param::new(Text::new(name), UTF8_PTR, (&raw mut text).cast(), 0), Param::END];
        ask(Requests(array.as_mut_ptr(), PhantomData));
        text
    }
}

/// Only [`Requests`] gives out a mutable parameter, so its buffer may be written.
impl Param<'_> {
    fn write(&mut self, value: &Value) -> Result {
        match (self.data_type, value) {
            (INTEGER | UNSIGNED_INTEGER, Value::Int(int)) => self.write_integer(&int.to_be_bytes()),
            (INTEGER | UNSIGNED_INTEGER, Value::Size(size)) => {
                self.write_integer(&size.to_be_bytes())
            }
            (INTEGER | UNSIGNED_INTEGER, Value::Number(number)) => {
                self.write_number(shortest_vartime(number))
            }
            (INTEGER | UNSIGNED_INTEGER, Value::Secret(secret)) => {
                wipe::behind(|| self.write_number(secret))?;
                // As in OpenSSL, whose callers rely on it, the buffer shrinks to the order's width.
                if cfg!(target_endian = "little") && self.data_type == UNSIGNED_INTEGER {
                    self.data_size = self.data_size.min(secret.len());
                    self.return_size = secret.len();
                }
                Ok(())
            }
            (UTF8_STRING, Value::Text(text)) => self.write_string(text.as_bytes(), 1),
            (UTF8_STRING, Value::StaticText(text)) => self.write_string(text.to_bytes(), 1),
            (UTF8_PTR, Value::StaticText(text)) => self.write_pointer(text.to_bytes()),
            (OCTET_STRING, Value::Octets(bytes)) => self.write_string(bytes, 0),
            (OCTET_STRING, Value::Lent(bytes)) => self.write_string(bytes, 0),
            (OCTET_PTR, Value::Lent(bytes)) => self.write_pointer(bytes),
            _ => Err(self.must_be("of the type that the provider declares")),
        }
    }

    /// The provider's integers are never negative. Any buffer that holds the value will do.
    fn write_integer(&mut self, big_endian: &[u8]) -> Result {
        self.write_number(if self.data.is_null() {
            big_endian
        } else {
            shortest_vartime(big_endian)
        })
    }

    fn write_number(&mut self, big_endian: &[u8]) -> Result {
        let needs_sign_byte = self.data_type == INTEGER && big_endian[0] >= 0x80;
        let Some(buffer) =
            self.buffer(big_endian.len() + usize::from(needs_sign_byte), usize::MAX)?
        else {
            return Ok(());
        };
        let start = buffer.len() - big_endian.len();
        buffer[start..].copy_from_slice(big_endian);
        if cfg!(target_endian = "little") {
            buffer.reverse();
        }
        self.return_size = self.data_size;
        Ok(())
    }

    /// The zeros after it are written only if there is room.
    fn write_string(&mut self, bytes: &[u8], zeros: usize) -> Result {
        if let Some(buffer) = self.buffer(bytes.len(), bytes.len() + zeros)? {
            buffer[..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }

    fn write_pointer(&mut self, bytes: &[u8]) -> Result {
        self.return_size = bytes.len();
        if !self.data.is_null() {
            let pointer = if bytes.is_empty() { std::ptr::null() } else { bytes.as_ptr() };
            // SAFETY: the type says that `data` points to a pointer.
            unsafe { self.data.cast::<*const u8>().write_unaligned(pointer) };
        }
        Ok(())
    }

    /// From `least` to `most` zeroed bytes of the buffer, or none if only the size is asked for.
    fn buffer(&mut self, least: usize, most: usize) -> Result<Option<&mut [u8]>> {
        self.return_size = least;
        if self.data.is_null() {
            return Ok(None);
        }
        require_room(self.name(), least, self.data_size)?;
        // SAFETY: for the types that lead here, `data` has `data_size` bytes.
        Ok(Some(unsafe { memory::output(self.data.cast(), self.data_size.min(most)) }))
    }
}

/// Lends `values` to `use_params` as an array.
pub(in crate::ffi) fn with_params<R>(values: &[Named], use_params: impl FnOnce(Params) -> R) -> R {
    let mut stored = Vec::from_iter(values.iter().map(|(_, value)| store(value)));
    let params = values.iter().zip(&mut stored).map(|((key, _), (data_type, bytes))| {
        let size = bytes.len() - usize::from(*data_type == UTF8_STRING);
        Param::new(Text::new(key), *data_type, bytes.as_mut_ptr().cast(), size)
    });
    use_params(Params::new(&Vec::from_iter(params.chain([Param::END]))))
}

/// The type and the bytes of a value. The allocator aligns them for any integer.
fn store(value: &Value) -> (c_uint, Zeroizing<Vec<u8>>) {
    let copy = |bytes: &[u8]| Zeroizing::new(bytes.to_vec());
    match value {
        Value::Int(int) => (INTEGER, copy(&int.to_ne_bytes())),
        Value::Size(size) => (UNSIGNED_INTEGER, copy(&size.to_ne_bytes())),
        Value::Number(number) => {
            (UNSIGNED_INTEGER, swap_native_and_big_endian(shortest_vartime(number)))
        }
        Value::Secret(secret) => {
            (UNSIGNED_INTEGER, wipe::behind(|| swap_native_and_big_endian(secret)))
        }
        Value::Text(text) => (UTF8_STRING, Zeroizing::new([text.as_bytes(), &[0]].concat())),
        Value::StaticText(text) => (UTF8_STRING, copy(text.to_bytes_with_nul())),
        Value::Octets(bytes) => (OCTET_STRING, copy(bytes)),
        Value::Lent(bytes) => (OCTET_STRING, copy(bytes)),
    }
}
