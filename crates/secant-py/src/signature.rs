//! `Signature`.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::arguments::Bytes;
use crate::curve::CurveOrName;
use crate::error::OrRaise;
use crate::integer::{Int, Natural, int};

/// An ECDSA signature (r, s), for converting between its forms.
///
/// Signing gives DER bytes. Verifying takes those or a Signature.
#[pyclass(module = "secant", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Signature(pub(crate) secant::Signature);

#[pymethods]
impl Signature {
    #[new]
    fn new(r: Natural, s: Natural) -> PyResult<Self> {
        secant::Signature::new(&r.0, &s.0).map(Self).or_raise()
    }

    /// Reads strict DER.
    #[staticmethod]
    fn from_der(data: Bytes) -> PyResult<Self> {
        secant::Signature::from_der(&data).map(Self).or_raise()
    }

    /// Reads r‖s, where each half is as wide as the curve's order (IEEE 1363).
    #[staticmethod]
    fn from_raw(curve: CurveOrName, data: Bytes) -> PyResult<Self> {
        secant::Signature::from_raw(&curve, &data).map(Self).or_raise()
    }

    /// Reads DER whose numbers lack their sign byte or have needless zeros.
    ///
    /// Many byte strings then stand for one signature. Use this to convert it, not to verify it.
    #[staticmethod]
    fn from_loose_der(data: Bytes) -> PyResult<Self> {
        secant::Signature::from_loose_der(&data).map(Self).or_raise()
    }

    /// Reads a TPM's TPMT_SIGNATURE, and also returns the hash that it names. That is not signed.
    #[staticmethod]
    fn from_tpm(data: Bytes) -> PyResult<(Self, &'static str)> {
        let (signature, hash) = secant::Signature::from_tpm(&data).or_raise()?;
        Ok((Self(signature), hash.name()))
    }

    /// Writes DER.
    fn to_der(&self) -> Vec<u8> {
        self.0.to_der()
    }

    /// Writes r‖s. Raises InvalidSignature if r or s is out of range for the curve.
    fn to_raw(&self, curve: CurveOrName) -> PyResult<Vec<u8>> {
        self.0.to_raw(&curve).or_raise()
    }

    /// The equally valid signature whose s is at most n/2.
    fn to_low_s(&self, curve: CurveOrName) -> PyResult<Self> {
        self.0.to_low_s(&curve).map(Self).or_raise()
    }

    /// r.
    #[getter]
    fn r<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.r())
    }

    /// s.
    #[getter]
    fn s<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.s())
    }

    fn __repr__(&self) -> String {
        format!("<secant.{:?}>", self.0)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyBytes::new(py, &self.to_der()).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("from_der")?, (self.to_der(),)).into_pyobject(py)
    }
}

/// An argument that is a `Signature` or DER. The error waits, as a batch reports it for each item.
pub(crate) struct SignatureOrDer(pub(crate) Result<secant::Signature, secant::Error>);

impl FromPyObject<'_, '_> for SignatureOrDer {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast_exact::<Signature>() {
            Ok(signature) => Ok(signature.get().0.clone()),
            Err(_) => secant::Signature::from_der(&object.extract::<Bytes>()?),
        }))
    }
}
