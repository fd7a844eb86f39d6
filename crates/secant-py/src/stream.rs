//! Python's binary file objects as Rust's streams.

use std::io::{self, Read, Write};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use secant::StreamError;

use crate::arguments::Bytes;
use crate::error::OrRaise;
use crate::memory;

/// Runs `work` while other Python threads run. An exception of either file passes through.
pub(crate) fn transfer(
    input: Bound<PyAny>,
    output: Bound<PyAny>,
    work: impl FnOnce(&mut dyn Read, &mut dyn Write) -> Result<(), StreamError> + Send,
) -> PyResult<()> {
    let py = input.py();
    let (mut input, mut output) = (File(input.unbind()), File(output.unbind()));
    match py.detach(|| work(&mut input, &mut output)) {
        Ok(()) => Ok(()),
        Err(StreamError::Ecies(error)) => Err(error).or_raise(),
        Err(StreamError::Read(error) | StreamError::Write(error)) => Err(error.into()),
        Err(error) => Err(PyOSError::new_err(error.to_string())),
    }
}

struct File(Py<PyAny>);

impl File {
    /// Each call is also a chance for Ctrl-C to end a long stream.
    fn call<T>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> io::Result<T> {
        Python::attach(|py| py.check_signals().and_then(|()| call(self.0.bind(py))))
            .map_err(io::Error::other)
    }
}

fn within(count: usize, most: usize) -> io::Result<usize> {
    let excess = || io::Error::other("the file object moved more bytes than it was asked to");
    (count <= most).then_some(count).ok_or_else(excess)
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call(|file| {
            let bytes: Bytes = file.call_method1("read", (buffer.len(),))?.extract()?;
            let count = within(bytes.len(), buffer.len())?;
            buffer[..count].copy_from_slice(&bytes);
            Ok(count)
        })
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.call(|file| {
            file.call_method1("write", (memory::bytes(file.py(), bytes)?,))?.extract()
        });
        within(count?, bytes.len())
    }

    /// The caller owns the file, and flushes it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
