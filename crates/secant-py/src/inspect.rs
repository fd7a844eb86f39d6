//! Files whose kind or spelling is not known beforehand.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use secant::{Content, Encoding};

use crate::arguments::{Secret, Text};
use crate::curve::{Curve, CurveOrName};
use crate::error::{compute, refuse_pickle};
use crate::options;
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;
use crate::signature::Signature;

/// Reads a file's content that may be a key, a curve or a DER signature.
///
/// Of several things in one file it takes the secret key, else the public key, else the curve. The
/// options are those of `PublicKey.load`.
#[pyfunction]
#[pyo3(signature = (data, *, curve=None, passphrase=None, allow_unnamed_curve=false))]
pub(crate) fn inspect(
    py: Python,
    data: Text,
    curve: Option<CurveOrName>,
    passphrase: Option<Text>,
    allow_unnamed_curve: bool,
) -> PyResult<Inspection> {
    let options =
        options::load(curve.as_deref(), passphrase)?.allow_unnamed_curve(allow_unnamed_curve);
    compute(py, || secant::inspect(&data.0, &options)).map(Inspection)
}

/// The bytes that a text spells in hex, base64, base64url or one PEM block, or None if it is binary
/// or spells none. This is for signatures.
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

    /// The encoding, such as "pem". JSON has None.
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
