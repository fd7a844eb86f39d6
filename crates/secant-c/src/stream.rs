//! Encryption of streams, through the caller's callbacks.

use std::ffi::c_void;
use std::io::{self, Read, Write};

use secant::{EciesOptions, PublicKey, SecretKey, StreamError};

use crate::call::{self, need, or_default};
use crate::status::{
    Failure, Result, SECANT_ERROR_INTERNAL, SECANT_ERROR_READ, SECANT_ERROR_WRITE, Status,
};

/// A source of bytes. `read` puts up to `capacity` bytes at `data` and their count in `*len`, which
/// is 0 only at the end. It returns false to fail. It must return: no longjmp, and no exception.
#[repr(C)]
pub struct Reader {
    read: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            data: *mut u8,
            capacity: usize,
            len: *mut usize,
        ) -> bool,
    >,
    context: *mut c_void,
}

/// A sink for bytes. `write` takes all `len` bytes, or returns false to fail. It too must return.
#[repr(C)]
pub struct Writer {
    write: Option<unsafe extern "C" fn(context: *mut c_void, data: *const u8, len: usize) -> bool>,
    context: *mut c_void,
}

/// Encrypts all of `input` to `output`, in the format of secant_public_key_encrypt().
#[no_mangle]
pub extern "C" fn secant_public_key_encrypt_stream(
    key: Option<&PublicKey>,
    mut input: Reader,
    mut output: Writer,
    options: Option<&EciesOptions>,
) -> Status {
    call::run(|| {
        require_callbacks(&input, &output)?;
        Ok(need(key)?.encrypt_stream(&mut input, &mut output, &or_default(options))?)
    })
}

/// Decrypts all of `input` to `output`. No byte is written before its tag is checked. But after an
/// error `output` may hold the start of the message, so act on it only after SECANT_OK.
#[no_mangle]
#[must_use]
pub extern "C" fn secant_secret_key_decrypt_stream(
    key: Option<&SecretKey>,
    mut input: Reader,
    mut output: Writer,
    options: Option<&EciesOptions>,
) -> Status {
    call::run(|| {
        require_callbacks(&input, &output)?;
        Ok(need(key)?.decrypt_stream(&mut input, &mut output, &or_default(options))?)
    })
}

fn require_callbacks(input: &Reader, output: &Writer) -> Result<()> {
    input.read.and(output.write).map(drop).ok_or_else(|| Failure::null("a callback"))
}

impl Read for Reader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        let done = self.read.is_some_and(|read| {
            // SAFETY: C made `self`, so the callback suits its context and stays in these bounds.
            unsafe { read(self.context, bytes.as_mut_ptr(), bytes.len(), &mut len) }
        });
        match done {
            true if len <= bytes.len() => Ok(len),
            true => Err(io::Error::other("the reader reports more bytes than it had room for")),
            false => Err(io::Error::other("the reader failed")),
        }
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let done = self.write.is_some_and(|write| {
            // SAFETY: C made `self`, so the callback suits its context and reads only these bytes.
            unsafe { write(self.context, bytes.as_ptr(), bytes.len()) }
        });
        done.then_some(bytes.len()).ok_or_else(|| io::Error::other("the writer failed"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl From<StreamError> for Failure {
    fn from(error: StreamError) -> Self {
        match error {
            StreamError::Ecies(error) => error.into(),
            StreamError::Read(_) => Self::new(SECANT_ERROR_READ, error),
            StreamError::Write(_) => Self::new(SECANT_ERROR_WRITE, error),
            _ => Self::new(SECANT_ERROR_INTERNAL, error),
        }
    }
}
