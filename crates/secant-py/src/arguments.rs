//! Bytes and hashes as they cross the boundary.

use std::ops::Deref;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};
use secant::wipe;
use zeroize::Zeroizing;

use crate::error::OrRaise;
use crate::memory;

/// Any bytes-like object. All but `bytes` are copied, as another thread could change them.
pub(crate) enum Bytes {
    Shared(PyBackedBytes),
    /// A caller who keeps a secret in a `bytearray` means to wipe it.
    Wiped(Zeroizing<Vec<u8>>),
}

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            Ok(Self::Shared(bytes.to_owned().into()))
        } else if let Ok(array) = object.cast::<PyByteArray>() {
            memory::require_room(array.len())?;
            Ok(Self::Wiped(wipe::behind(|| array.to_vec()).into()))
        } else {
            PyMemoryView::from(&object)?.call_method0("tobytes")?.extract()
        }
    }
}

impl Bytes {
    /// For a call that keeps a copy.
    pub(crate) fn to_keep(&self) -> PyResult<&[u8]> {
        memory::require_room(self.len()).map(|()| &**self)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Shared(bytes) => bytes,
            Self::Wiped(bytes) => bytes,
        }
    }
}

/// A file's content or a passphrase, which may also be a `str`.
pub(crate) struct Text(pub(crate) Bytes);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast::<PyString>() {
            Ok(text) => Bytes::Shared(text.encode_utf8()?.into()),
            Err(_) => object.extract()?,
        }))
    }
}

/// A secret result, which becomes `bytes` without a copy that is not wiped on the way.
pub(crate) struct Secret(pub(crate) secant::SecretBytes);

impl<'py> IntoPyObject<'py> for Secret {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        wipe::behind(|| memory::bytes(py, &self.0))
    }
}

/// Every exponent of a polynomial, as a sequence.
pub(crate) struct Exponents(pub(crate) Vec<usize>);

impl FromPyObject<'_, '_> for Exponents {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        // A `range` has any length for free. The library makes one more copy.
        memory::require_room(object.len()?.saturating_mul(2 * size_of::<usize>()))?;
        object.extract().map(Self)
    }
}

/// A hash, by name.
#[derive(Clone, Copy)]
pub(crate) struct Hash(pub(crate) secant::Hash);

impl Hash {
    pub(crate) fn or_default(hash: Option<Self>, curve: &secant::Curve) -> secant::Hash {
        hash.map_or_else(|| curve.default_hash(), |hash| hash.0)
    }
}

impl FromPyObject<'_, '_> for Hash {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        object.extract::<&str>()?.parse().map(Self).or_raise()
    }
}
