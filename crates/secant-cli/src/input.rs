//! Reading files and standard input.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use secant::{MAX_BUNDLE_LEN, MAX_FILE_LEN};
use zeroize::Zeroizing;

use crate::failure::{About, Failure, Result};
use crate::{redact, stdio};

const STDIN_NAMES: [&str; 4] = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/// A file named on the command line, or standard input.
#[derive(Clone)]
pub(crate) struct Input(PathBuf);

impl Input {
    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn is_stdin(&self) -> bool {
        STDIN_NAMES.iter().any(|name| self.0 == Path::new(name))
    }

    pub(crate) fn open(&self) -> Result<File> {
        let file =
            if self.is_stdin() { stdio::unbuffered(io::stdin()) } else { File::open(&self.0) };
        file.map_err(|error| match redact::file_name(&self.0) == redact::HIDDEN {
            true => Failure::new(error).cure("give the name of a file, or - for standard input"),
            false => error.into(),
        })
        .about(self)
    }

    /// Reads a curve, a signature, a digest or a passphrase, and names the file in any error of `decode`.
    pub(crate) fn decode<T, E: Into<Failure>>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T> {
        let bytes = read_head(self.open()?, MAX_FILE_LEN).about(self)?;
        if bytes.len() > MAX_FILE_LEN {
            let cause = "larger than 1 MiB, the limit for keys, curves, signatures and digests";
            return Err(Failure::new(cause)).about(self);
        }
        decode(&bytes).about(self)
    }

    /// The same for keys and certificates, whose limit the library knows.
    pub(crate) fn decode_bundle<T, E: Into<Failure>>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T> {
        decode(&read_head(self.open()?, MAX_BUNDLE_LEN).about(self)?).about(self)
    }
}

impl From<OsString> for Input {
    fn from(name: OsString) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_stdin() {
            true => f.write_str("standard input"),
            false => f.write_str(&redact::file_name(&self.0)),
        }
    }
}

/// Refuses to share standard input: the second reader would silently get nothing.
pub(crate) fn require_one_stdin(inputs: &[(&str, Option<&Input>)]) -> Result {
    let mut readers = inputs.iter().filter(|(_, input)| input.is_some_and(Input::is_stdin));
    match (readers.next(), readers.next()) {
        (Some((first, _)), Some((second, _))) => {
            let cause = format!("{first} and {second} cannot both come from standard input");
            Err(Failure::new(cause).cure("name a file for one of them"))
        }
        _ => Ok(()),
    }
}

/// Reads to the end, or to one byte past the limit.
///
/// `read_to_end` would free the buffers that it outgrows without wiping them.
pub(crate) fn read_head(mut file: File, limit: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    let (mut buffer, mut len) = (Zeroizing::new(vec![0; 4096]), 0);
    while len <= limit {
        if len == buffer.len() {
            let mut larger = Zeroizing::new(vec![0; (limit + 1).min(16 * len)]);
            larger[..len].copy_from_slice(&buffer);
            buffer = larger;
        }
        match file.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    buffer.truncate(len);
    Ok(buffer)
}
