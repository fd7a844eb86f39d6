//! The library's errors as the exceptions that `secant/__init__.py` defines.

use pyo3::exceptions::{PyBaseException, PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::{import_exception, intern};

import_exception!(secant, Error);
import_exception!(secant, InvalidCertificate);
import_exception!(secant, InvalidCiphertext);
import_exception!(secant, InvalidInput);
import_exception!(secant, InvalidSignature);
import_exception!(secant, PassphraseRequired);
import_exception!(secant, Unsupported);
import_exception!(secant, WrongPassphrase);

/// Calls the class itself: to get at the object in a lazy `PyErr`, PyO3 gives up the GIL.
pub(crate) fn exception<'py>(
    py: Python<'py>,
    error: &secant::Error,
) -> PyResult<Bound<'py, PyBaseException>> {
    let cure = match error {
        // Several curves, signatures or certificates are ambiguous too, and no option picks those.
        secant::Error::Ambiguous { detail, .. }
            if detail.starts_with("the file holds several different keys") =>
        {
            "; pick one with key_id= or curve="
        }
        secant::Error::CurveRequired => "; give it with curve=",
        secant::Error::PassphraseRequired => "; give it with passphrase=",
        secant::Error::UnnamedCurve => {
            "; give the curve that you expect with curve=, or set allow_unnamed_curve=True"
        }
        _ => "",
    };
    let message = format!("{error}{cure}");
    let (class, has_own_code) = match error {
        secant::Error::InvalidSignature => (py.get_type::<InvalidSignature>(), true),
        secant::Error::InvalidCiphertext => (py.get_type::<InvalidCiphertext>(), true),
        secant::Error::InvalidCertificate { .. } => (py.get_type::<InvalidCertificate>(), true),
        secant::Error::PassphraseRequired => (py.get_type::<PassphraseRequired>(), true),
        secant::Error::WrongPassphrase => (py.get_type::<WrongPassphrase>(), true),
        secant::Error::Unsupported { .. } => (py.get_type::<Unsupported>(), true),
        secant::Error::OutOfMemory => (py.get_type::<PyMemoryError>(), false),
        secant::Error::Random => (py.get_type::<Error>(), false),
        _ => (py.get_type::<InvalidInput>(), false),
    };
    let exception = class.call1((message,))?;
    if !has_own_code {
        exception.setattr(intern!(py, "code"), error.code())?;
    }
    if let Some(check) = error.failed_check() {
        exception.setattr(intern!(py, "failed_check"), check)?;
    }
    Ok(exception.cast_into()?)
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, secant::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.or_else(|error| {
            Python::attach(|py| Err(PyErr::from_value(exception(py, &error)?.into_any())))
        })
    }
}

/// Runs `work` while other Python threads run.
pub(crate) fn compute<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, secant::Error> + Send,
) -> PyResult<T> {
    py.detach(work).or_raise()
}

/// For `__reduce__`. Without one, the oldest protocols would write a pickle that does not load.
pub(crate) fn refuse_pickle(what: &str, instead: &str) -> PyResult<()> {
    Err(PyTypeError::new_err(format!("cannot pickle {what}; use {instead}")))
}
