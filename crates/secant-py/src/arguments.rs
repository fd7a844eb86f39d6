//! Bytes and hashes as they cross the boundary.

use std::convert::Infallible;
use std::ops::Deref;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};
use zeroize::Zeroizing;

use crate::error::OrRaise;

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
            Ok(Self::Wiped(array.to_vec().into()))
        } else {
            PyMemoryView::from(&object)?.call_method0("tobytes")?.extract()
        }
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
pub(crate) struct Secret<T = secant::SecretBytes>(pub(crate) T);

impl<'py, T: AsRef<[u8]>> IntoPyObject<'py> for Secret<T> {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(PyBytes::new(py, self.0.as_ref()))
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
