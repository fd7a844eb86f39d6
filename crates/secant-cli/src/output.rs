//! Where a result goes, and which files it may replace.

#[cfg_attr(unix, path = "output/unix.rs")]
#[cfg_attr(windows, path = "output/windows.rs")]
mod system;

mod draft;
mod guard;
mod links;

use std::fmt::{self, Display};
use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use draft::Draft;

use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::{redact, stdio};

const STDOUT: &str = "standard output";
const USE_FORCE: &str = "choose another name, or add --force";

/// Writes public bytes to standard output.
pub(crate) fn print_bytes(bytes: &[u8]) -> Result {
    stdio::unbuffered(io::stdout()).and_then(|mut stdout| stdout.write_all(bytes)).about(STDOUT)
}

/// Writes public text and a line end to standard output.
pub(crate) fn print(text: impl Display) -> Result {
    print_bytes(format!("{text}\n").as_bytes())
}

/// Writes a secret to standard output, adding no copy of it.
pub(crate) fn print_secret(bytes: &[u8]) -> Result {
    Output::default().write(Payload { bytes, is_secret: true, is_binary: false })
}

/// What is being written.
#[derive(Clone, Copy)]
pub(crate) struct Payload<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) is_secret: bool,
    pub(crate) is_binary: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Secrecy {
    Public,
    /// Only the owner may read the file.
    Plaintext,
    /// The same, and it replaces no file unless forced to.
    Key,
}

enum Destination {
    /// A pipe, a device or an inherited file, which is written in place.
    Stream(File),
    File(PathBuf),
}

#[derive(Default, clap::Args)]
pub(crate) struct Output {
    /// Write to this file rather than standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace the output file even if it is an input or may hold a secret key
    #[arg(long)]
    force: bool,
}

impl Output {
    /// Refuses to write to a file that the command reads, under whatever name, unless forced to.
    pub(crate) fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a Input>) -> Result {
        match self.input_in_its_place(inputs) {
            Some(input) if !self.force => {
                Err(Failure::new("the output would replace this input").cure(USE_FORCE))
                    .about(input)
            }
            _ => Ok(()),
        }
    }

    /// The input that is the same file as the output.
    pub(crate) fn input_in_its_place<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Option<&'a Input> {
        let target = identity(self.path(), stdio::unbuffered(io::stdout()))?;
        inputs.into_iter().find(|input| {
            let path = (!input.is_stdin()).then(|| input.path());
            identity(path, stdio::unbuffered(io::stdin())).is_some_and(|found| found == target)
        })
    }

    pub(crate) fn is_stdout(&self) -> bool {
        self.path().is_none()
    }

    pub(crate) fn write(&self, payload: Payload) -> Result {
        let secrecy = if payload.is_secret { Secrecy::Key } else { Secrecy::Public };
        self.write_with(secrecy, payload.is_binary, |file| {
            file.write_all(payload.bytes).about(self)
        })
    }

    /// Lets `produce` write piece by piece. If it fails, no file appears.
    pub(crate) fn write_with(
        &self,
        secrecy: Secrecy,
        is_binary: bool,
        produce: impl FnOnce(&mut File) -> Result,
    ) -> Result {
        let is_private = secrecy != Secrecy::Public;
        match self.destination().about(self)? {
            Destination::Stream(mut stream) => {
                prepare_stream(&stream, is_private, is_binary).about(self)?;
                produce(&mut stream)
            }
            Destination::File(path) => {
                // Refusing now spares a long input.
                self.replaceable(&path, secrecy).about(self)?;
                let mut draft = Draft::new(&path, is_private).about(self)?;
                produce(draft.file())?;
                self.publish(&draft, &path, secrecy).about(self)
            }
        }
    }

    /// `None` is standard output.
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !links::is_stdout(path))
    }

    fn destination(&self) -> Result<Destination> {
        let target = self.path().map(links::follow).transpose()?;
        let Some(path) = target.filter(|path| !links::is_stdout(path)) else {
            return Ok(Destination::Stream(stdio::unbuffered(io::stdout())?));
        };
        if links::is_descriptor(&path) {
            return Ok(Destination::Stream(OpenOptions::new().append(true).open(path)?));
        }
        match links::examine(&path)? {
            Some(found) if !found.is_file() => links::open_special(&path).map(Destination::Stream),
            _ => Ok(Destination::File(path)),
        }
    }

    /// Of two commands that race for a new name one wins, and the other judges the winner's file.
    fn publish(&self, draft: &Draft, path: &Path, secrecy: Secrecy) -> Result {
        match draft.publish(self.replaceable(path, secrecy)?.as_ref()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Ok(draft.publish(self.replaceable(path, secrecy)?.as_ref())?)
            }
            result => Ok(result?),
        }
    }

    /// The file that has this name now, or the reason why it must stay.
    fn replaceable(&self, path: &Path, secrecy: Secrecy) -> Result<Option<Metadata>> {
        let Some(found) = links::examine(path)? else { return Ok(None) };
        let (cause, cure) = if !found.is_file() {
            ("the name no longer belongs to a plain file", "choose another")
        } else if found.permissions().readonly() || !system::may_write(path) {
            ("the file is read-only", "choose another name, or make it writable")
        } else if !self.force && secrecy == Secrecy::Key {
            ("the file exists", USE_FORCE)
        } else if !self.force && guard::may_hold_secret_key(path, system::is_private(&found)) {
            ("the file exists and may hold a secret key", USE_FORCE)
        } else if !self.force && secrecy != Secrecy::Public && !system::is_own(&found) {
            ("the file is another user's, who would get the secret", USE_FORCE)
        } else {
            return Ok(Some(found));
        };
        Err(Failure::new(cause).cure(cure))
    }
}

impl Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path().map_or(STDOUT.into(), redact::file_name))
    }
}

/// Which regular file is at `path`, or without one behind `stream`.
fn identity(path: Option<&Path>, stream: io::Result<File>) -> Option<Handle> {
    let file = match path {
        // Opening a FIFO would wait for its other end.
        Some(path) => path.is_file().then(|| File::open(path))?.ok()?,
        None => stream.ok()?,
    };
    file.metadata().ok()?.is_file().then(|| Handle::from_file(file))?.ok()
}

fn prepare_stream(stream: &File, is_private: bool, is_binary: bool) -> Result {
    if is_binary && stream.is_terminal() {
        let cause = "binary output is not written to a terminal";
        return Err(Failure::new(cause).cure("use -o FILE or a pipe"));
    }
    if is_private && let Err(error) = system::make_stream_private(stream) {
        let cause = format!("others may read the file, and it cannot be made private: {error}");
        return Err(Failure::new(cause).cure("write to a file of your own, or to a pipe"));
    }
    Ok(())
}
