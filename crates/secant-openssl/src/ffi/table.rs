//! The arrays in which a provider lists its algorithms, and an algorithm its functions.

use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use super::memory::Text;

/// `OSSL_DISPATCH`.
#[repr(C)]
pub(super) struct Dispatch {
    pub(super) id: c_int,
    pub(super) function: *const c_void,
}

/// A table of functions by their numbers in `<openssl/core_dispatch.h>`.
macro_rules! dispatch {
    ($($id:expr => $function:expr,)*) => {
        const {
            &[
                $($crate::ffi::table::Dispatch { id: $id, function: $function as *const _ },)*
                $crate::ffi::table::Dispatch { id: 0, function: std::ptr::null() },
            ]
        }
    };
}
pub(super) use dispatch;

/// An array of [`Dispatch`] that ends with the number 0.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Functions<'a>(*const Dispatch, PhantomData<&'a Dispatch>);

impl Functions<'_> {
    pub(super) fn find(self, id: c_int) -> Option<*const c_void> {
        // SAFETY: the search stops at the end of the array.
        let entries = (0..).map(|i| unsafe { &*self.0.add(i) }).take_while(|entry| entry.id != 0);
        entries.filter(|entry| entry.id == id).map(|entry| entry.function).next()
    }
}

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub(super) struct Algorithm<'a> {
    names: Text<'a>,
    properties: Text<'a>,
    functions: *const Dispatch,
    description: Text<'a>,
}

impl<'a> Algorithm<'a> {
    pub(super) const END: Self = Self {
        names: Text::NULL,
        properties: Text::NULL,
        functions: ptr::null(),
        description: Text::NULL,
    };

    /// `functions` comes from [`dispatch`].
    pub(super) const fn new(
        names: &'a CStr,
        properties: &'a CStr,
        functions: &'a [Dispatch],
        description: &'a CStr,
    ) -> Self {
        Self {
            names: Text::new(names),
            properties: Text::new(properties),
            functions: functions.as_ptr(),
            description: Text::new(description),
        }
    }

    /// The functions of the first algorithm with this name, and with this property if one is given.
    ///
    /// # Safety
    ///
    /// `list` is null, or an array that ends with null names and lasts for 'a.
    pub(super) unsafe fn find(
        list: *const Self,
        name: &str,
        property: Option<&str>,
    ) -> Option<Functions<'a>> {
        let has = |words: Text, separator, wanted: &str| {
            let words = words.get().ok().flatten().unwrap_or_default();
            words.split(separator).any(|word| word.eq_ignore_ascii_case(wanted))
        };
        (0..)
            // SAFETY: the search stops at a null list, or at its end.
            .map_while(|i| unsafe { list.wrapping_add(i).as_ref() }.filter(|a| !a.names.is_null()))
            .filter(|algorithm| has(algorithm.names, ':', name))
            .find(|algorithm| property.is_none_or(|wanted| has(algorithm.properties, ',', wanted)))
            .map(|algorithm| Functions(algorithm.functions, PhantomData))
    }
}
