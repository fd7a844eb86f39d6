//! `OSSL_PARAM`, and reading an array of them.

mod write;

use std::ffi::{CStr, c_uint, c_void};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::ptr;

use zeroize::Zeroizing;

use super::memory::{self, Text, utf8};
use crate::failure::{Failure, Reason, Result};
use crate::value::{Choice, Declared, Kind, shortest_vartime};
pub(super) use write::{Requests, with_params};

const INTEGER: c_uint = 1;
const UNSIGNED_INTEGER: c_uint = 2;
const UTF8_STRING: c_uint = 4;
const OCTET_STRING: c_uint = 5;
const UTF8_PTR: c_uint = 6;
const OCTET_PTR: c_uint = 7;

/// Far above any number of a curve, and low enough to bound the work on one.
const LONGEST_NUMBER: usize = 4096;

/// Unless `data` is null, it points to what `data_type` and `data_size` say, for 'a.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Param<'a> {
    key: Text<'a>,
    data_type: c_uint,
    data: *mut c_void,
    data_size: usize,
    return_size: usize,
}

/// An array that ends with a null key, or null. It iterates over its parameters.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Params<'a>(*const Param<'a>, PhantomData<&'a Param<'a>>);

/// The array that declares a constant [`Declared`].
macro_rules! declare {
    ($list:expr) => {{
        use $crate::ffi::params::{Param, Params};
        const ARRAY: &[Param; $list.len() + 1] = &Param::declare($list);
        Params::new(ARRAY)
    }};
}
pub(super) use declare;

impl<'a> Params<'a> {
    pub(super) const NULL: Self = Self(ptr::null(), PhantomData);

    pub(super) fn new(array: &'a [Param<'a>]) -> Self {
        let has_end = array.last().is_some_and(|last| last.key.is_null());
        if has_end { Self(array.as_ptr(), PhantomData) } else { Self::NULL }
    }

    /// The first with this name.
    pub(crate) fn find(self, name: &str) -> Option<&'a Param<'a>> {
        self.into_iter().find(|param| param.name() == name)
    }
}

pub(crate) struct Iter<'a>(Params<'a>);

impl<'a> IntoIterator for Params<'a> {
    type Item = &'a Param<'a>;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        Iter(self)
    }
}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a Param<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self(Params(next, _)) = self;
        // SAFETY: it is null or within the array, as it never moves past the end.
        let param = unsafe { next.as_ref() }.filter(|param| !param.key.is_null())?;
        *next = next.wrapping_add(1);
        Some(param)
    }
}

impl<'a> Param<'a> {
    const END: Self = Self::new(Text::NULL, 0, ptr::null_mut(), 0);

    const fn new(key: Text<'a>, data_type: c_uint, data: *mut c_void, data_size: usize) -> Self {
        // `OSSL_PARAM_UNMODIFIED`.
        Self { key, data_type, data, data_size, return_size: usize::MAX }
    }

    pub(super) const fn declare<const LEN: usize>(list: &Declared) -> [Self; LEN] {
        let (mut array, mut i) = ([Self::END; LEN], 0);
        while i < list.len() {
            let (data_type, size) = match list[i].1 {
                Kind::Int => (INTEGER, size_of::<i32>()),
                Kind::Unsigned => (UNSIGNED_INTEGER, size_of::<u32>()),
                Kind::Size => (UNSIGNED_INTEGER, size_of::<usize>()),
                Kind::Number => (UNSIGNED_INTEGER, 0),
                Kind::Text => (UTF8_STRING, 0),
                Kind::TextPointer => (UTF8_PTR, 0),
                Kind::Octets => (OCTET_STRING, 0),
                Kind::OctetsPointer => (OCTET_PTR, 0),
            };
            array[i] = Self::new(Text::new(list[i].0), data_type, ptr::null_mut(), size);
            i += 1;
        }
        array
    }

    /// One that is not UTF-8 is none that the provider knows.
    pub(crate) fn name(&self) -> &'a str {
        self.key.get().ok().flatten().unwrap_or_default()
    }

    pub(crate) fn octets(&self) -> Result<&'a [u8]> {
        match self.data_type {
            OCTET_STRING => self.bytes(),
            _ => Err(self.must_be("an octet string")),
        }
    }

    /// The address and the size, for whoever knows their meaning.
    pub(super) fn data(&self) -> (*mut c_void, usize) {
        (self.data, self.data_size)
    }

    pub(crate) fn text(&self) -> Result<&'a str> {
        let text = match self.data_type {
            _ if self.data.is_null() => None,
            // Programs often give no size, and OpenSSL then reads up to the NUL.
            UTF8_STRING if self.data_size == 0 => {
                // SAFETY: the type says that it is a string.
                Some(utf8(unsafe { CStr::from_ptr(self.data.cast()) }.to_bytes())?)
            }
            UTF8_STRING => {
                // SAFETY: `strnlen` stays within the size, and the string within that length.
                let bytes = unsafe {
                    let len = libc::strnlen(self.data.cast(), self.data_size);
                    memory::input(self.data.cast(), len)
                };
                Some(utf8(bytes?)?)
            }
            // SAFETY: the type says that it points to a pointer to a string.
            UTF8_PTR => unsafe { self.data.cast::<Text<'a>>().read_unaligned() }.get()?,
            _ => None,
        };
        text.ok_or_else(|| self.must_be("a string"))
    }

    pub(crate) fn choice<T: Choice>(&self) -> Result<T> {
        let text = self.text()?;
        let found = T::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let words = Vec::from_iter(T::WORDS.iter().map(|(word, _)| word));
            self.must_be(&format!("one of {words:?}"))
        })
    }

    pub(crate) fn integer<T: TryFrom<i128>>(&self) -> Result<T> {
        let bytes = match (self.data_type, self.data_size) {
            (INTEGER | UNSIGNED_INTEGER, 1..=8) => swap_native_and_big_endian(self.bytes()?),
            _ => return Err(self.must_be("an integer")),
        };
        let sign = if self.data_type == INTEGER && bytes[0] >= 0x80 { -1 } else { 0 };
        let value = bytes.iter().fold(sign, |high, &byte| high << 8 | i128::from(byte));
        T::try_from(value).map_err(|_| self.must_be("in range"))
    }

    pub(crate) fn integer_in(&self, range: RangeInclusive<i32>) -> Result<i32> {
        let value = Some(self.integer()?).filter(|value| range.contains(value));
        value.ok_or_else(|| self.must_be(&format!("from {} to {}", range.start(), range.end())))
    }

    /// Big-endian, as wide as it was given.
    pub(crate) fn secret_number(&self) -> Result<Zeroizing<Vec<u8>>> {
        let bytes = match (self.data_type, self.data_size) {
            (INTEGER | UNSIGNED_INTEGER, ..=LONGEST_NUMBER) => self.bytes()?,
            _ => return Err(self.must_be("a number of at most 4096 bytes")),
        };
        let number = secant::wipe::behind(|| swap_native_and_big_endian(bytes));
        // The sign of a valid secret is no secret.
        if self.data_type == INTEGER && number.first().is_some_and(|&top| top >= 0x80) {
            return Err(self.must_be("positive"));
        }
        Ok(number)
    }

    /// Big-endian, without leading zeros.
    pub(crate) fn number_vartime(&self) -> Result<Vec<u8>> {
        Ok(shortest_vartime(&self.secret_number()?).to_vec())
    }

    fn bytes(&self) -> Result<&'a [u8]> {
        // SAFETY: for the types that lead here, `data` has `data_size` bytes.
        unsafe { memory::input(self.data.cast(), self.data_size) }
    }

    fn must_be(&self, what: &str) -> Failure {
        Reason::BadParameter.because(format!("the parameter {} must be {what}", self.name()))
    }
}

/// OpenSSL's numbers are in the CPU's byte order.
fn swap_native_and_big_endian(number: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut bytes = Zeroizing::new(number.to_vec());
    if cfg!(target_endian = "little") {
        bytes.reverse();
    }
    bytes
}
