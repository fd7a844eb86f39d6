//! Allocations whose size the input decides. They fail with an error, where `Vec` would abort.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Deref;

use crate::Error;
use crate::error::Result;

/// An empty vector that takes `len` items without growing.
pub(crate) fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(vector)
}

/// `len` zero bytes.
#[cfg(feature = "ecies")]
pub(crate) fn zeros(len: usize) -> Result<Vec<u8>> {
    let mut bytes = with_capacity(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Fails unless `len` bytes are to be had now. It goes before allocations that cannot fail softly.
pub(crate) fn require_room(len: usize) -> Result<()> {
    // The optimiser would take an unused allocation to succeed.
    black_box(with_capacity::<u8>(len)).map(drop)
}

/// What each item stands for, as a batch of the group takes it.
pub(crate) fn references<T: Deref>(items: &[T]) -> Vec<&T::Target> {
    items.iter().map(Deref::deref).collect()
}

/// Not generic, so that all kinds of batch share one copy of the sort.
pub(crate) fn sorted(mut pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    pairs.sort_unstable();
    pairs
}
