//! Lists that may hold secrets.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A list that is wiped when dropped. It cannot grow, and so leaves no copy behind.
pub struct Wiped<T: Copy>(Vec<T>);

/// `len` copies of a value, to be overwritten.
#[inline(never)]
pub(crate) fn wiped<T: Copy>(value: T, len: usize) -> Wiped<T> {
    Wiped([value].repeat(len))
}

/// `item(i)` for each i below `len`. Through `dyn`, all callers with one type share the code.
#[inline(never)]
pub(crate) fn wiped_from_fn<T: Copy>(len: usize, item: &dyn Fn(usize) -> T) -> Wiped<T> {
    // An iterator of exact length is collected without growing.
    Wiped((0..len).map(item).collect())
}

impl<T: Copy> Deref for Wiped<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy> Drop for Wiped<T> {
    /// One `memset`, where `Zeroize` would compile a volatile store for each word of each type.
    #[inline(never)]
    fn drop(&mut self) {
        self.0.clear();
        let memory = self.0.spare_capacity_mut();
        memory.fill(MaybeUninit::zeroed());
        zeroize::optimization_barrier(memory);
    }
}
