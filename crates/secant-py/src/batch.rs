//! The functions of `secant.batch`.

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use secant::{Digest, Error, SignOptions, batch, wipe};

use crate::arguments::{Bytes, Hash};
use crate::curve::CurveOrName;
use crate::error::{OrRaise, compute, exception};
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;
use crate::signature::SignatureOrDer;
use crate::{memory, options};

/// Enough items to share inversions, also on a mix of curves.
const CHUNK_LEN: usize = 2048;
/// More than the work on an item takes, and than the tables of a curve do.
const ITEM_BYTES: usize = 8 << 10;
const TABLE_BYTES: usize = 1 << 20;

type ToSign = (Py<SecretKey>, Bytes);
type ToVerify = (Py<PublicKey>, SignatureOrDer, Bytes);
/// For each item its value or a `Failure`.
type Answers<'py> = PyResult<Bound<'py, PyList>>;

/// `count` new keys.
#[pyfunction]
pub(crate) fn generate(py: Python<'_>, curve: CurveOrName, count: usize) -> Answers<'_> {
    // An absurd count fails now, and not when the machine is full.
    memory::require_room(count.saturating_mul(size_of::<SecretKey>()))?;
    let keys = PyList::empty(py);
    for start in (0..count).step_by(CHUNK_LEN) {
        let len = CHUNK_LEN.min(count - start);
        begin_chunk(py, len)?;
        for key in compute(py, || batch::generate(&curve, len))? {
            keys.append(SecretKey(key))?;
        }
    }
    Ok(keys)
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

/// `SecretKey.sign` for each (key, message). Equal items may get equal signatures.
#[pyfunction]
#[pyo3(signature = (items, hash=None, *, deterministic=false, low_s=false))]
pub(crate) fn sign<'py>(
    items: &Bound<'py, PyAny>,
    hash: Option<Hash>,
    deterministic: bool,
    low_s: bool,
) -> Answers<'py> {
    let digest = |curve: &_, message: &_| Ok(Hash::or_default(hash, curve).digest(message));
    sign_all(items, digest, &options::sign(deterministic, low_s))
}

/// `SecretKey.sign_digest` for each (key, digest). Equal items may get equal signatures.
#[pyfunction]
#[pyo3(signature = (items, hash, *, deterministic=false, low_s=false))]
pub(crate) fn sign_digest<'py>(
    items: &Bound<'py, PyAny>,
    hash: Hash,
    deterministic: bool,
    low_s: bool,
) -> Answers<'py> {
    let digest = |_: &_, digest: &_| Digest::new(hash.0, digest);
    sign_all(items, digest, &options::sign(deterministic, low_s))
}

/// `PublicKey.verify` for each (key, signature, message). A valid item gives True.
#[pyfunction]
#[pyo3(signature = (items, hash=None))]
pub(crate) fn verify<'py>(items: &Bound<'py, PyAny>, hash: Option<Hash>) -> Answers<'py> {
    let work = |chunk: &[ToVerify]| {
        let digests =
            Vec::from_iter(chunk.iter().map(|(key, _, message)| {
                Hash::or_default(hash, key.get().0.curve()).digest(message)
            }));
        verify_all(chunk, digests.iter().map(|digest| &**digest))
    };
    in_chunks(items, work, |()| Ok(true))
}

/// As `verify`, for each (key, signature, digest).
#[pyfunction]
pub(crate) fn verify_prehash<'py>(items: &Bound<'py, PyAny>) -> Answers<'py> {
    let work = |chunk: &[ToVerify]| verify_all(chunk, chunk.iter().map(|(.., prehash)| &**prehash));
    in_chunks(items, work, |()| Ok(true))
}

/// `SecretKey.exchange` for each (key, peer).
#[pyfunction]
#[pyo3(signature = (items, *, cofactor=false))]
pub(crate) fn exchange<'py>(items: &Bound<'py, PyAny>, cofactor: bool) -> Answers<'py> {
    let agree = if cofactor { batch::cofactor_diffie_hellman } else { batch::diffie_hellman };
    let work = |chunk: &[(Py<SecretKey>, Py<PublicKey>)]| {
        agree(&Vec::from_iter(chunk.iter().map(|(key, peer)| (&key.get().0, &peer.get().0))))
    };
    wipe::behind(|| in_chunks(items, work, |secret| memory::bytes(items.py(), secret)))
}

fn sign_all<'py>(
    items: &Bound<'py, PyAny>,
    digest: impl Fn(&secant::Curve, &[u8]) -> Result<Digest, Error> + Sync,
    options: &SignOptions,
) -> Answers<'py> {
    let work = |chunk: &[ToSign]| {
        let digests =
            Vec::from_iter(chunk.iter().map(|(key, bytes)| digest(key.get().0.curve(), bytes)));
        let pairs = chunk.iter().zip(&digests);
        let inputs = pairs
            .map(|((key, _), digest)| Ok((&key.get().0, digest.as_ref().map_err(Error::clone)?)));
        batch::merge_errors(inputs, |inputs| batch::sign_digest(inputs, options))
    };
    in_chunks(items, work, |signature| memory::bytes(items.py(), &signature.to_der()))
}

fn verify_all<'a>(
    chunk: &'a [ToVerify],
    prehashes: impl Iterator<Item = &'a [u8]>,
) -> Vec<Result<(), Error>> {
    let claims = chunk.iter().zip(prehashes).map(|((key, signature, _), prehash)| {
        Ok((&key.get().0, prehash, signature.0.as_ref().map_err(Error::clone)?))
    });
    batch::merge_errors(claims, batch::verify_prehash)
}

/// Gives `work` the items of any iterable a chunk at a time, so that only the answers add up.
fn in_chunks<'py, Item: FromPyObjectOwned<'py> + Sync, T: Send, U: IntoPyObject<'py>>(
    items: &Bound<'py, PyAny>,
    work: impl Fn(&[Item]) -> Vec<Result<T, Error>> + Sync,
    convert: impl Fn(&T) -> PyResult<U>,
) -> Answers<'py> {
    let (py, mut items) = (items.py(), items.try_iter()?.fuse());
    let (answers, mut chunk) = (PyList::empty(py), Vec::new());
    loop {
        chunk.clear();
        for item in items.by_ref().take(CHUNK_LEN) {
            chunk.try_reserve(1).map_err(|_| Error::OutOfMemory).or_raise()?;
            chunk.push(item?.extract().map_err(Into::into)?);
        }
        if chunk.is_empty() {
            return Ok(answers);
        }
        begin_chunk(py, chunk.len())?;
        for result in &py.detach(|| work(&chunk)) {
            match result {
                Ok(value) => answers.append(convert(value)?)?,
                Err(error) => answers.append(Failure::new(exception(py, error)?.unbind()))?,
            }
        }
    }
}

/// The place for Ctrl-C and for `MemoryError`.
fn begin_chunk(py: Python, len: usize) -> PyResult<()> {
    py.check_signals().and_then(|()| memory::require_room(len * ITEM_BYTES + TABLE_BYTES))
}
