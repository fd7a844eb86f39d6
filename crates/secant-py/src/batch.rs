//! The functions of `secant.batch`.

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};
use secant::{Digest, Error, SignOptions, batch};

use crate::arguments::{Bytes, Hash};
use crate::curve::CurveOrName;
use crate::error::{compute, exception};
use crate::options;
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;
use crate::signature::SignatureOrDer;

/// Any iterable.
pub(crate) struct Items<T>(Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Items<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let items = object.try_iter()?.map(|item| item?.extract().map_err(Into::into));
        items.collect::<PyResult<_>>().map(Self)
    }
}

type ToSign = Items<(Py<SecretKey>, Bytes)>;
type ToVerify = Items<(Py<PublicKey>, SignatureOrDer, Bytes)>;
/// For each item its value or a `Failure`.
type Answers = PyResult<Vec<Py<PyAny>>>;

/// `count` new keys.
#[pyfunction]
pub(crate) fn generate(
    py: Python,
    curve: CurveOrName,
    count: usize,
) -> PyResult<Vec<Py<SecretKey>>> {
    let keys = compute(py, || batch::generate(&curve, count))?;
    // A move would leave a secret behind in freed memory. A clone lets the original be wiped.
    keys.iter().map(|key| Py::new(py, SecretKey(key.clone()))).collect()
}

/// Stands in a batch's results for an item that failed. It is false, and every other result is true.
#[pyclass(module = "secant.batch", frozen)]
pub(crate) struct Failure {
    /// The exception that the call on this item alone would raise.
    #[pyo3(get)]
    error: Py<PyBaseException>,
}

#[pymethods]
impl Failure {
    #[new]
    fn new(error: Py<PyBaseException>) -> Self {
        Self { error }
    }

    /// An exception itself is true, so `all(verify(…))` would pass a forgery.
    fn __bool__(&self) -> bool {
        false
    }

    /// Raising `error` gives it a traceback, whose frames may hold this object and secret keys.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.error)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("secant.batch.Failure({})", self.error.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (&self.error,)).into_pyobject(py)
    }
}

/// `SecretKey.sign` for each (key, message). Equal items get equal signatures.
#[pyfunction]
#[pyo3(signature = (items, hash=None, *, deterministic=false, low_s=false))]
pub(crate) fn sign(
    py: Python,
    items: ToSign,
    hash: Option<Hash>,
    deterministic: bool,
    low_s: bool,
) -> Answers {
    let digest = |curve: &_, message: &_| Ok(Hash::or_default(hash, curve).digest(message));
    sign_all(py, &items, digest, &options::sign(deterministic, low_s))
}

/// `SecretKey.sign_digest` for each (key, digest). Equal items get equal signatures.
#[pyfunction]
#[pyo3(signature = (items, hash, *, deterministic=false, low_s=false))]
pub(crate) fn sign_digest(
    py: Python,
    items: ToSign,
    hash: Hash,
    deterministic: bool,
    low_s: bool,
) -> Answers {
    let digest = |_: &_, digest: &_| Digest::new(hash.0, digest);
    sign_all(py, &items, digest, &options::sign(deterministic, low_s))
}

/// `PublicKey.verify` for each (key, signature, message). A valid item gives True.
#[pyfunction]
#[pyo3(signature = (items, hash=None))]
pub(crate) fn verify(py: Python, items: ToVerify, hash: Option<Hash>) -> Answers {
    let verdicts = py.detach(|| {
        let digests =
            Vec::from_iter(items.0.iter().map(|(key, _, message)| {
                Hash::or_default(hash, key.get().0.curve()).digest(message)
            }));
        verify_all(&items, digests.iter().map(|digest| &**digest))
    });
    answer(py, &verdicts, |()| true)
}

/// As `verify`, for each (key, signature, digest).
#[pyfunction]
pub(crate) fn verify_prehash(py: Python, items: ToVerify) -> Answers {
    let verdicts =
        py.detach(|| verify_all(&items, items.0.iter().map(|(_, _, prehash)| &**prehash)));
    answer(py, &verdicts, |()| true)
}

/// `SecretKey.exchange` for each (key, peer).
#[pyfunction]
#[pyo3(signature = (items, *, cofactor=false))]
pub(crate) fn exchange(
    py: Python,
    items: Items<(Py<SecretKey>, Py<PublicKey>)>,
    cofactor: bool,
) -> Answers {
    let agree = if cofactor { batch::cofactor_diffie_hellman } else { batch::diffie_hellman };
    let pairs = Vec::from_iter(items.0.iter().map(|(key, peer)| (&key.get().0, &peer.get().0)));
    answer(py, &py.detach(|| agree(&pairs)), |secret| PyBytes::new(py, secret))
}

fn sign_all(
    py: Python,
    items: &ToSign,
    digest: impl Fn(&secant::Curve, &[u8]) -> Result<Digest, Error> + Sync,
    options: &SignOptions,
) -> Answers {
    let signatures = py.detach(|| {
        let digests =
            Vec::from_iter(items.0.iter().map(|(key, bytes)| digest(key.get().0.curve(), bytes)));
        let pairs = items.0.iter().zip(&digests);
        let inputs = pairs.map(|((key, _), digest)| Ok((&key.get().0, digest.as_ref()?)));
        on_sound(inputs, |inputs| batch::sign_digest(inputs, options))
    });
    answer(py, &signatures, secant::Signature::to_der)
}

fn verify_all<'a>(
    items: &'a ToVerify,
    prehashes: impl Iterator<Item = &'a [u8]>,
) -> Vec<Result<(), Error>> {
    let claims =
        items.0.iter().zip(prehashes).map(|((key, signature, _), prehash)| {
            Ok((&key.get().0, prehash, signature.0.as_ref()?))
        });
    on_sound(claims, batch::verify_prehash)
}

/// One result for each input: its error, or else what `work` makes of it.
fn on_sound<'a, Input, Output>(
    inputs: impl Iterator<Item = Result<Input, &'a Error>>,
    work: impl FnOnce(&[Input]) -> Vec<Result<Output, Error>>,
) -> Vec<Result<Output, Error>> {
    let mut sound = Vec::new();
    let faults = Vec::from_iter(inputs.map(|input| input.map(|input| sound.push(input)).err()));
    let mut results = work(&sound).into_iter();
    let mut next = || results.next().expect("a batch answers every item");
    faults.into_iter().map(|fault| fault.cloned().map_or_else(&mut next, Err)).collect()
}

fn answer<'py, T, U: IntoPyObject<'py>>(
    py: Python<'py>,
    results: &[Result<T, Error>],
    convert: impl Fn(&T) -> U,
) -> Answers {
    let item = |result: &Result<T, Error>| match result {
        Ok(value) => convert(value).into_py_any(py),
        Err(error) => Failure::new(exception(py, error)?.unbind()).into_py_any(py),
    };
    results.iter().map(item).collect()
}
