//! Files whose kind or spelling is not known beforehand.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use secant::{Content, Encoding};

use crate::arguments::{Secret, Text};
use crate::certificate::Certificate;
use crate::curve::{Curve, CurveOrName};
use crate::error::{compute, exception, refuse_pickle};
use crate::options;
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;
use crate::signature::Signature;

/// Reads a file's content that may be a key, a curve or a DER signature.
///
/// It gives the key that `SecretKey.load` or else `PublicKey.load` would, with the same options. A
/// curve or a signature is given only if the file has no key.
#[pyfunction]
#[pyo3(signature = (data, *, curve=None, passphrase=None, key_id=None, allow_unnamed_curve=false))]
pub(crate) fn inspect(
    py: Python,
    data: Text,
    curve: Option<CurveOrName>,
    passphrase: Option<Text>,
    key_id: Option<&str>,
    allow_unnamed_curve: bool,
) -> PyResult<Inspection> {
    let options = options::load(curve, passphrase, key_id, allow_unnamed_curve)?;
    compute(py, || secant::inspect(&data.0, &options)).map(Inspection)
}

/// Lists everything in a file's content, in its order, and chooses nothing.
///
/// The options are those of `PublicKey.load`. What cannot be used is an Entry with an `error`.
#[pyfunction]
#[pyo3(signature = (data, *, curve=None, passphrase=None, allow_unnamed_curve=false))]
pub(crate) fn inspect_all(
    py: Python,
    data: Text,
    curve: Option<CurveOrName>,
    passphrase: Option<Text>,
    allow_unnamed_curve: bool,
) -> PyResult<Vec<Entry>> {
    let options = options::load(curve, passphrase, None, allow_unnamed_curve)?;
    let entries = compute(py, || secant::inspect_all(&data.0, &options))?;
    Ok(entries.into_iter().map(Entry).collect())
}

/// The bytes that a text spells in hex, base64, a list of byte values or one PEM block, or None if
/// it is binary or spells none. This is for signatures and digests.
#[pyfunction]
pub(crate) fn decode_text(py: Python, data: Text) -> Option<Secret> {
    py.detach(|| secant::decode_text(&data.0)).map(Secret)
}

/// What a file holds and how it is written.
#[pyclass(module = "secant", frozen)]
pub(crate) struct Inspection(secant::Inspection);

#[pymethods]
impl Inspection {
    /// A SecretKey, a PublicKey, a Curve or a Signature.
    #[getter]
    fn content(&self, py: Python) -> PyResult<Py<PyAny>> {
        match self.0.content().clone() {
            Content::SecretKey(key) => SecretKey(key).into_py_any(py),
            Content::PublicKey(key) => PublicKey(key).into_py_any(py),
            Content::Curve(curve) => Curve(curve).into_py_any(py),
            Content::Signature(signature) => Signature(signature).into_py_any(py),
            _ => unreachable!("the package is built with the library of its own version"),
        }
    }

    /// The structure, such as "pkcs8" or "certificate".
    #[getter]
    fn format(&self) -> &'static str {
        self.0.format().name()
    }

    /// The encoding, such as "pem". JSON and a list of byte values have None.
    #[getter]
    fn encoding(&self) -> Option<&'static str> {
        self.0.encoding().map(Encoding::name)
    }

    /// Whether the key is under a passphrase.
    #[getter]
    fn is_encrypted(&self) -> bool {
        self.0.is_encrypted()
    }

    /// Whether the file spells out the curve's parameters rather than naming it.
    #[getter]
    fn has_explicit_parameters(&self) -> bool {
        self.0.has_explicit_parameters()
    }

    fn __repr__(&self) -> String {
        format!("<secant.Inspection: {}>", self.0.format())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("an inspection, which may hold a secret key", "its properties")
    }
}

/// One of the things in a file, as `inspect_all` lists them.
#[pyclass(module = "secant", frozen)]
pub(crate) struct Entry(secant::Entry);

#[pymethods]
impl Entry {
    /// The line that it starts on, from 1. It is None in binary, or if the whole file spells it.
    #[getter]
    fn line(&self) -> Option<usize> {
        self.0.line()
    }

    /// What it is, in words that may change, such as "an RSA key".
    #[getter]
    fn description(&self) -> &str {
        self.0.description()
    }

    /// The `key_id` that picks it: the id in the file, else the SHA-1 of its point in hex, else None.
    #[getter]
    fn key_id(&self) -> Option<&str> {
        self.0.key_id()
    }

    /// What it holds, or None if that cannot be used.
    #[getter]
    fn inspection(&self) -> Option<Inspection> {
        self.0.inspection().ok().cloned().map(Inspection)
    }

    /// The exception that says why there is no `inspection`, or None.
    #[getter]
    fn error<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBaseException>>> {
        self.0.inspection().err().map(|error| exception(py, error)).transpose()
    }

    /// The Certificate that it is, whatever the algorithm of its key, or None.
    #[getter]
    fn certificate(&self) -> Option<Certificate> {
        self.0.certificate().cloned().map(Certificate)
    }

    fn __repr__(&self) -> String {
        format!("<secant.Entry: {}>", self.0.description())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("an entry, which may hold a secret key", "its properties")
    }
}
