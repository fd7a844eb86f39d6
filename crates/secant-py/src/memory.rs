//! Allocations whose size the caller decides. They raise `MemoryError`, where Rust would abort.

use std::hint::black_box;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Fails unless `len` bytes are to be had now. It goes before allocations that cannot fail softly.
pub(crate) fn require_room(len: usize) -> PyResult<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(len).map_err(|_| PyMemoryError::new_err(()))?;
    // The optimiser would take an unused allocation to succeed.
    black_box(room);
    Ok(())
}

/// A new `bytes`. `PyBytes::new` would panic.
pub(crate) fn bytes<'py>(py: Python<'py>, content: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, content.len(), |bytes| {
        bytes.copy_from_slice(content);
        Ok(())
    })
}
