//! `Certificate`.

use pyo3::prelude::*;

use crate::arguments::Text;
use crate::curve::CurveOrName;
use crate::error::{compute, refuse_pickle};
use crate::integer::int;
use crate::options;
use crate::public_key::PublicKey;
use crate::time::Time;

/// An X.509 or card-verifiable certificate, a certificate request or a revocation list.
///
/// `PublicKey.load` reads the key of the same file. What it says proves nothing until `verify` passes.
#[pyclass(module = "secant", frozen)]
pub(crate) struct Certificate(pub(crate) secant::Certificate);

#[pymethods]
impl Certificate {
    /// Reads the one certificate, request or revocation list in a file's content, or a chain's leaf.
    #[staticmethod]
    fn load(py: Python, data: Text) -> PyResult<Self> {
        compute(py, || secant::Certificate::load(&data.0)).map(Self)
    }

    /// Checks it against `issuers`, the content of a key file or a bundle, and returns the signer.
    ///
    /// A wrong signature raises InvalidSignature. InvalidCertificate means that `at`, an aware
    /// datetime that defaults to now, is outside its dates, that its issuer is not in the bundle, or
    /// that the issuer's certificate has another name, is no CA's, may not sign this or has expired.
    /// The other options are those of `PublicKey.load`, for `issuers`.
    ///
    /// This is one link and not path validation: every key in `issuers` is trusted, and revocation
    /// and other extensions are not looked at.
    #[pyo3(signature = (
        issuers, *, at=None, curve=None, passphrase=None, key_id=None, allow_unnamed_curve=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn verify(
        &self,
        py: Python,
        issuers: Text,
        at: Option<Time>,
        curve: Option<CurveOrName>,
        passphrase: Option<Text>,
        key_id: Option<&str>,
        allow_unnamed_curve: bool,
    ) -> PyResult<PublicKey> {
        let options = options::load(curve, passphrase, key_id, allow_unnamed_curve)?;
        let time = at.map_or_else(|| Time::now(py), Ok)?;
        compute(py, || self.0.verify(&issuers.0, &options, time.0)).map(PublicKey)
    }

    /// The key in `issuers` that made the signature. Unlike `verify`, it checks nothing else.
    #[pyo3(signature = (
        issuers, *, curve=None, passphrase=None, key_id=None, allow_unnamed_curve=false
    ))]
    fn find_signer(
        &self,
        py: Python,
        issuers: Text,
        curve: Option<CurveOrName>,
        passphrase: Option<Text>,
        key_id: Option<&str>,
        allow_unnamed_curve: bool,
    ) -> PyResult<PublicKey> {
        let options = options::load(curve, passphrase, key_id, allow_unnamed_curve)?;
        compute(py, || self.0.find_signer(&issuers.0, &options)).map(PublicKey)
    }

    /// Raises InvalidSignature unless `issuer` made the signature. It checks nothing else.
    fn verify_signature(&self, py: Python, issuer: &PublicKey) -> PyResult<()> {
        compute(py, || self.0.verify_signature(&issuer.0))
    }

    /// The subject's name, for people to read. A revocation list has an empty one.
    #[getter]
    fn subject(&self) -> String {
        self.0.subject()
    }

    /// The issuer's name, likewise. A request has None.
    #[getter]
    fn issuer(&self) -> Option<String> {
        self.0.issuer()
    }

    /// The serial number of an X.509 certificate, or None.
    #[getter]
    fn serial<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.serial().map(|serial| int(py, serial)).transpose()
    }

    /// The first second at which it is valid, in UTC, or None. For a revocation list, its issue.
    #[getter]
    fn not_before(&self) -> Option<Time> {
        self.0.not_before().map(Time)
    }

    /// The last such second, or None. For a revocation list, the time of the next one.
    #[getter]
    fn not_after(&self) -> Option<Time> {
        self.0.not_after().map(Time)
    }

    /// The subject key identifier, or None. Its `hex()` serves as a `key_id` argument.
    #[getter]
    fn key_id(&self) -> Option<&[u8]> {
        self.0.key_id()
    }

    /// The authority key identifier, or None.
    #[getter]
    fn issuer_key_id(&self) -> Option<&[u8]> {
        self.0.issuer_key_id()
    }

    /// Whether it says that its subject may issue certificates.
    #[getter]
    fn is_ca(&self) -> bool {
        self.0.is_ca()
    }

    fn __repr__(&self) -> String {
        format!("<secant.Certificate of {:?}>", self.0.subject())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("a certificate", "its file's content")
    }
}
