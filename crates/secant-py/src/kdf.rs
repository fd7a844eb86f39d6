//! The functions of `secant.kdf`.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Bytes, Hash};
use crate::error::compute;

/// `length` bytes by HKDF (RFC 5869). For `salt` and `info`, None is the same as no bytes.
#[pyfunction]
#[pyo3(signature = (secret, length, hash, *, salt=None, info=None))]
pub(crate) fn hkdf(
    py: Python<'_>,
    secret: Bytes,
    length: u32,
    hash: Hash,
    salt: Option<Bytes>,
    info: Option<Bytes>,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, length as usize, |key| {
        compute(py, || secant::kdf::hkdf(hash.0, &secret, or_empty(&salt), or_empty(&info), key))
    })
}

/// `length` bytes by the KDF of ANSI X9.63 and SEC 1.
#[pyfunction]
#[pyo3(signature = (secret, length, hash, *, info=None))]
pub(crate) fn x963(
    py: Python<'_>,
    secret: Bytes,
    length: u32,
    hash: Hash,
    info: Option<Bytes>,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, length as usize, |key| {
        compute(py, || secant::kdf::x963(hash.0, &secret, or_empty(&info), key))
    })
}

fn or_empty(bytes: &Option<Bytes>) -> &[u8] {
    bytes.as_deref().unwrap_or_default()
}
