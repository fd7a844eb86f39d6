//! `SecretKey`.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use secant::{Digest, EncodeOptions, wipe};

use crate::arguments::{Bytes, Hash, Secret, Text};
use crate::curve::{Curve, CurveOrName};
use crate::error::{compute, refuse_pickle};
use crate::public_key::PublicKey;
use crate::scalar::Scalar;
use crate::{memory, options, stream};

/// A secret scalar d from 1 to n − 1, with its public key d·G. It neither prints nor pickles.
///
/// Never use one scalar on two curves: if their orders have one length, as with P-256 and secp256k1,
/// deterministic signatures can give it away.
#[pyclass(module = "secant", frozen)]
pub(crate) struct SecretKey(pub(crate) secant::SecretKey);

#[pymethods]
impl SecretKey {
    /// A new random key.
    #[staticmethod]
    fn generate(py: Python, curve: CurveOrName) -> PyResult<Self> {
        compute(py, || secant::SecretKey::generate(&curve)).map(Self)
    }

    /// Reads PKCS#8, SEC 1, PKCS#12, OpenSSH, a JSON Web Key or another format, going by the content.
    ///
    /// `data` is the file's content, not its name. `curve` is the curve that the key must be on;
    /// with it, a bare scalar is read too, if it is the whole file and as wide as the order.
    ///
    /// Of several keys `key_id` or `curve` must pick one; `inspect_all` shows their ids.
    #[staticmethod]
    #[pyo3(signature = (data, *, curve=None, passphrase=None, key_id=None))]
    fn load(
        py: Python,
        data: Text,
        curve: Option<CurveOrName>,
        passphrase: Option<Text>,
        key_id: Option<&str>,
    ) -> PyResult<Self> {
        let options = options::load(curve, passphrase, key_id, false)?;
        compute(py, || secant::SecretKey::load_with(&data.0, &options)).map(Self)
    }

    /// Reads PKCS#8 in DER, and nothing else.
    #[staticmethod]
    fn from_pkcs8_der(py: Python, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::SecretKey::from_pkcs8_der(&data)).map(Self)
    }

    /// Reads SEC 1 in DER, and nothing else.
    #[staticmethod]
    fn from_sec1_der(py: Python, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::SecretKey::from_sec1_der(&data)).map(Self)
    }

    /// From a bare big-endian scalar, as wide as the order or at most two bytes less.
    #[staticmethod]
    fn from_bytes(py: Python, curve: CurveOrName, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::SecretKey::from_bytes(&curve, &data)).map(Self)
    }

    /// The key with this scalar, on the scalar's curve. Zero is refused.
    #[staticmethod]
    fn from_scalar(py: Python, scalar: &Scalar) -> PyResult<Self> {
        compute(py, || secant::SecretKey::from_scalar(&scalar.0)).map(Self)
    }

    /// Writes "pkcs8", "sec1", "openssh", "jwk", "json" or "bare". The default is PKCS#8 in PEM.
    ///
    /// A passphrase encrypts the first three. In "sec1" it hardly slows guessing.
    #[pyo3(signature = (
        format=None, encoding=None, *,
        explicit_parameters=false, point_format="uncompressed", passphrase=None
    ))]
    fn encode(
        &self,
        py: Python,
        format: Option<&str>,
        encoding: Option<&str>,
        explicit_parameters: bool,
        point_format: &str,
        passphrase: Option<Text>,
    ) -> PyResult<Secret> {
        let options = options::encode(format, encoding, explicit_parameters, point_format)?;
        let options =
            options::set(options, passphrase.map(|text| text.0), EncodeOptions::passphrase)?;
        compute(py, || self.0.encode(&options)).map(Secret)
    }

    /// The bare scalar: big-endian, as wide as the order.
    fn to_bytes(&self) -> Secret {
        Secret(self.0.to_bytes())
    }

    /// The scalar d.
    fn as_scalar(&self) -> Scalar {
        Scalar(self.0.as_scalar().clone())
    }

    /// The public key d·G.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key().clone())
    }

    /// The curve that it is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    /// Signs a message, and returns DER. `hash` defaults to the curve's `default_hash`.
    ///
    /// The nonce is hedged, or that of RFC 6979 if `deterministic`. `low_s` gives the smaller of s
    /// and n − s. RFC 6979 can give away a scalar that is used on two curves with orders of one length.
    #[pyo3(signature = (message, hash=None, *, deterministic=false, low_s=false))]
    fn sign(
        &self,
        py: Python,
        message: Bytes,
        hash: Option<Hash>,
        deterministic: bool,
        low_s: bool,
    ) -> PyResult<Vec<u8>> {
        let hash = Hash::or_default(hash, self.0.curve());
        let options = options::sign(deterministic, low_s);
        compute(py, || Ok(self.0.sign_digest(&hash.digest(&message), &options)?.to_der()))
    }

    /// As `sign`, for the digest of a message under this hash.
    #[pyo3(signature = (digest, hash, *, deterministic=false, low_s=false))]
    fn sign_digest(
        &self,
        py: Python,
        digest: Bytes,
        hash: Hash,
        deterministic: bool,
        low_s: bool,
    ) -> PyResult<Vec<u8>> {
        let options = options::sign(deterministic, low_s);
        compute(py, || Ok(self.0.sign_digest(&Digest::new(hash.0, &digest)?, &options)?.to_der()))
    }

    /// As `sign_digest`, and returns the DER with the id that `PublicKey.recover` needs.
    #[pyo3(signature = (digest, hash, *, deterministic=false, low_s=false))]
    fn sign_digest_recoverable(
        &self,
        py: Python,
        digest: Bytes,
        hash: Hash,
        deterministic: bool,
        low_s: bool,
    ) -> PyResult<(Vec<u8>, u64)> {
        let options = options::sign(deterministic, low_s);
        compute(py, || {
            let digest = Digest::new(hash.0, &digest)?;
            let (signature, id) = self.0.sign_digest_recoverable(&digest, &options)?;
            Ok((signature.to_der(), id))
        })
    }

    /// Signs a digest of 20 to 64 bytes from any hash, and returns DER.
    fn sign_prehash(&self, py: Python, prehash: Bytes) -> PyResult<Vec<u8>> {
        compute(py, || Ok(self.0.sign_prehash(&prehash)?.to_der()))
    }

    /// Signs 1 to 64 bytes as if they were a digest. Only for protocols that demand it.
    fn sign_short_prehash(&self, py: Python, prehash: Bytes) -> PyResult<Vec<u8>> {
        compute(py, || Ok(self.0.sign_short_prehash(&prehash)?.to_der()))
    }

    /// ECDH: the x of d·Q, or of h·d·Q if `cofactor`, at the field's full width.
    ///
    /// It is not uniform: put it through a function of `secant.kdf` before using it as a key.
    #[pyo3(signature = (peer, *, cofactor=false))]
    fn exchange<'py>(
        &self,
        py: Python<'py>,
        peer: &PublicKey,
        cofactor: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let agree = || match cofactor {
            true => self.0.cofactor_diffie_hellman(&peer.0),
            false => self.0.diffie_hellman(&peer.0),
        };
        wipe::behind(|| memory::bytes(py, &compute(py, agree)?))
    }

    /// Opens what `PublicKey.encrypt` made with the same options, or raises InvalidCiphertext.
    #[pyo3(signature = (ciphertext, *, scheme=None, label=None, iv=None))]
    fn decrypt(
        &self,
        py: Python,
        ciphertext: Bytes,
        scheme: Option<&str>,
        label: Option<Bytes>,
        iv: Option<Bytes>,
    ) -> PyResult<Secret> {
        let options = options::ecies(scheme, label, iv)?;
        compute(py, || self.0.decrypt_with(&ciphertext, &options)).map(Secret)
    }

    /// As `decrypt`, from one binary file object to another.
    ///
    /// No byte is written before its tag is checked. But after an exception `output` may hold the
    /// start of the message.
    #[pyo3(signature = (input, output, *, scheme=None, label=None, iv=None))]
    fn decrypt_stream(
        &self,
        input: Bound<PyAny>,
        output: Bound<PyAny>,
        scheme: Option<&str>,
        label: Option<Bytes>,
        iv: Option<Bytes>,
    ) -> PyResult<()> {
        let options = options::ecies(scheme, label, iv)?;
        stream::transfer(input, output, |from, to| self.0.decrypt_stream(from, to, &options))
    }

    fn __repr__(&self) -> String {
        format!("<secant.SecretKey on {}>", self.0.curve())
    }

    /// It never changes, so a copy can be itself.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("a secret key", "encode() and load()")
    }
}
