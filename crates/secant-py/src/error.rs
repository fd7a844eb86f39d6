//! The library's errors as the exceptions that `secant/__init__.py` defines.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{import_exception, intern};

import_exception!(secant, Error);
import_exception!(secant, InvalidCiphertext);
import_exception!(secant, InvalidInput);
import_exception!(secant, InvalidSignature);
import_exception!(secant, PassphraseRequired);
import_exception!(secant, Unsupported);
import_exception!(secant, WrongPassphrase);

pub(crate) fn exception(py: Python, error: &secant::Error) -> PyErr {
    let cure = match error {
        secant::Error::CurveRequired => "; give it with curve=",
        secant::Error::PassphraseRequired => "; give it with passphrase=",
        secant::Error::UnnamedCurve => {
            "; give the curve that you expect with curve=, or set allow_unnamed_curve=True"
        }
        _ => "",
    };
    let message = format!("{error}{cure}");
    let exception = match error {
        secant::Error::InvalidSignature => InvalidSignature::new_err(message),
        secant::Error::InvalidCiphertext => InvalidCiphertext::new_err(message),
        secant::Error::PassphraseRequired => PassphraseRequired::new_err(message),
        secant::Error::WrongPassphrase => WrongPassphrase::new_err(message),
        secant::Error::Unsupported { .. } => Unsupported::new_err(message),
        secant::Error::Random => Error::new_err(message),
        _ => InvalidInput::new_err(message),
    };
    let value = exception.value(py);
    let described = value.setattr(intern!(py, "code"), error.code()).and_then(|()| {
        error
            .failed_check()
            .map_or(Ok(()), |check| value.setattr(intern!(py, "failed_check"), check))
    });
    described.err().unwrap_or(exception)
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, secant::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| Python::attach(|py| exception(py, &error)))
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
