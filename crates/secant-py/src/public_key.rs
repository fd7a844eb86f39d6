//! `PublicKey`.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use secant::{EncodeOptions, Format, PointFormat};

use crate::arguments::{Bytes, Hash, Text};
use crate::curve::{Curve, CurveOrName};
use crate::error::{OrRaise, compute};
use crate::point::Point;
use crate::signature::SignatureOrDer;
use crate::{memory, options, stream};

/// A point of the curve's subgroup other than the identity. An invalid one cannot exist.
///
/// Keys are equal only on equal curves.
#[pyclass(module = "secant", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct PublicKey(pub(crate) secant::PublicKey);

#[pymethods]
impl PublicKey {
    /// Reads a public key, or that of a certificate, a request or a secret key, going by the content.
    ///
    /// `data` is the file's content, not its name. `curve` is the curve that the key must be on;
    /// with it, a bare point is read too. Any other unnamed curve needs `allow_unnamed_curve`,
    /// because whoever picks a base point can know the secret of any public point.
    ///
    /// A chain of certificates gives the key of its leaf, and nothing in it is verified. Of several
    /// keys `key_id` or `curve` must pick one; `inspect_all` shows their ids.
    #[staticmethod]
    #[pyo3(signature = (data, *, curve=None, passphrase=None, key_id=None, allow_unnamed_curve=false))]
    fn load(
        py: Python,
        data: Text,
        curve: Option<CurveOrName>,
        passphrase: Option<Text>,
        key_id: Option<&str>,
        allow_unnamed_curve: bool,
    ) -> PyResult<Self> {
        let options = options::load(curve, passphrase, key_id, allow_unnamed_curve)?;
        compute(py, || secant::PublicKey::load_with(&data.0, &options)).map(Self)
    }

    /// Reads SPKI in DER on a named curve, and nothing else.
    #[staticmethod]
    fn from_spki_der(py: Python, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::PublicKey::from_spki_der(&data)).map(Self)
    }

    /// Decodes a SEC 1 point, and checks that it is in the subgroup.
    #[staticmethod]
    fn from_sec1(py: Python, curve: CurveOrName, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::PublicKey::from_sec1(&curve, &data)).map(Self)
    }

    /// The key with this point, which thereby becomes public. The identity is refused.
    #[staticmethod]
    fn from_point(point: &Point) -> PyResult<Self> {
        secant::PublicKey::from_point(&point.0).map(Self).or_raise()
    }

    /// The key under which the signature is valid for a digest of 20 to 64 bytes.
    ///
    /// This verifies nothing by itself: hash the message yourself, and compare the key with one that
    /// you trust. Raises InvalidSignature if no key fits. A v of 27 or 28 is the id plus 27.
    #[staticmethod]
    fn recover(
        py: Python,
        curve: CurveOrName,
        digest: Bytes,
        signature: SignatureOrDer,
        recovery_id: u64,
    ) -> PyResult<Self> {
        compute(py, || secant::PublicKey::recover(&curve, &digest, &signature.0?, recovery_id))
            .map(Self)
    }

    /// Writes "spki", "openssh", "jwk", "json" or "bare". The default is SPKI in PEM.
    #[pyo3(signature = (
        format=None, encoding=None, *, explicit_parameters=false, point_format="uncompressed"
    ))]
    fn encode(
        &self,
        py: Python,
        format: Option<&str>,
        encoding: Option<&str>,
        explicit_parameters: bool,
        point_format: &str,
    ) -> PyResult<Vec<u8>> {
        let options = options::encode(format, encoding, explicit_parameters, point_format)?;
        compute(py, || self.0.encode(&options))
    }

    /// Encodes the point as "uncompressed", "compressed" or "hybrid".
    #[pyo3(signature = (point_format="uncompressed"))]
    fn to_sec1(&self, py: Python, point_format: &str) -> PyResult<Vec<u8>> {
        let format = point_format.parse().or_raise()?;
        Ok(py.detach(|| self.0.to_sec1(format)))
    }

    /// The point.
    fn as_point(&self) -> Point {
        Point(self.0.as_point().clone())
    }

    /// The same key with a table of its multiples, which verifies faster. A pickle drops the table.
    ///
    /// The table takes up to 320 KiB and some tens of verifications to build. With AVX-512, long batches
    /// build a second one.
    fn prepare(&self, py: Python) -> Self {
        Self(py.detach(|| self.0.prepare()))
    }

    /// The curve that it is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    /// Whether its file marked the key for key agreement alone, as id-ecDH does.
    ///
    /// Its secret key then does not sign. The mark stays when the key is written or pickled.
    #[getter]
    fn is_for_agreement_only(&self) -> bool {
        self.0.is_for_agreement_only()
    }

    /// Checks a signature on a message. `hash` defaults to the curve's `default_hash`.
    ///
    /// Raises InvalidSignature if it is wrong, and InvalidInput if its bytes are not strict DER.
    #[pyo3(signature = (signature, message, hash=None))]
    fn verify(
        &self,
        py: Python,
        signature: SignatureOrDer,
        message: Bytes,
        hash: Option<Hash>,
    ) -> PyResult<()> {
        let hash = Hash::or_default(hash, self.0.curve());
        compute(py, || self.0.verify(hash, &message, &signature.0?))
    }

    /// As `verify`, for a digest of 20 to 64 bytes.
    ///
    /// Hash the message yourself. Anyone can make a valid signature for a digest that they invent.
    fn verify_prehash(
        &self,
        py: Python,
        signature: SignatureOrDer,
        prehash: Bytes,
    ) -> PyResult<()> {
        compute(py, || self.0.verify_prehash(&prehash, &signature.0?))
    }

    /// As `verify`, for 1 to 64 bytes signed as if they were a digest. Only where a protocol does.
    fn verify_short_prehash(
        &self,
        py: Python,
        signature: SignatureOrDer,
        prehash: Bytes,
    ) -> PyResult<()> {
        compute(py, || self.0.verify_short_prehash(&prehash, &signature.0?))
    }

    /// Encrypts by ECIES, in Secant's own format unless `scheme` names another program's.
    ///
    /// The ciphertext opens only with the same public `label`. `iv` is for named schemes with AES.
    #[pyo3(signature = (message, *, scheme=None, label=None, iv=None))]
    fn encrypt<'py>(
        &self,
        py: Python<'py>,
        message: Bytes,
        scheme: Option<&str>,
        label: Option<Bytes>,
        iv: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let options = options::ecies(scheme, label, iv)?;
        memory::bytes(py, &compute(py, || self.0.encrypt_with(&message, &options))?)
    }

    /// As `encrypt`, from one binary file object to another. The default scheme holds 64 KiB.
    #[pyo3(signature = (input, output, *, scheme=None, label=None, iv=None))]
    fn encrypt_stream(
        &self,
        input: Bound<PyAny>,
        output: Bound<PyAny>,
        scheme: Option<&str>,
        label: Option<Bytes>,
        iv: Option<Bytes>,
    ) -> PyResult<()> {
        let options = options::ecies(scheme, label, iv)?;
        stream::transfer(input, output, |from, to| self.0.encrypt_stream(from, to, &options))
    }

    fn __repr__(&self) -> String {
        format!("<secant.PublicKey on {}>", self.0.curve())
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyBytes::new(py, &self.0.to_sec1(PointFormat::Uncompressed)).hash()
    }

    /// It never changes, so a copy can be itself, and keeps a prepared table.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if self.0.is_for_agreement_only() {
            // A point has no place for the mark, and JSON has one on every curve.
            let json = self.0.encode(&EncodeOptions::new().format(Format::Json)).or_raise()?;
            let unpickle = py.import("secant")?.getattr("_unpickle_public_key")?;
            return (unpickle, (self.curve(), json)).into_pyobject(py);
        }
        let arguments = (self.curve(), self.0.to_sec1(PointFormat::Uncompressed));
        (py.get_type::<Self>().getattr("from_sec1")?, arguments).into_pyobject(py)
    }
}
