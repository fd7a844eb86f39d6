//! What went wrong, as one line: the file, the cause and the cure.

use std::fmt::{self, Display};
use std::io;

use secant::Error;

use crate::{escape, redact, stdio};

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Clone)]
pub(crate) struct Failure {
    line: String,
    error: Option<Error>,
}

impl Failure {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: cause.to_string(), error: None }
    }

    pub(crate) fn cure(self, cure: impl Display) -> Self {
        Self { line: format!("{}; {cure}", self.line), ..self }
    }

    /// The library's error, if that is the cause.
    pub(crate) fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Whether the input was sound and the signature wrong.
    pub(crate) fn is_invalid_signature(&self) -> bool {
        self.error == Some(Error::InvalidSignature)
    }

    /// Tells the user, and returns the exit code.
    pub(crate) fn report(&self) -> u8 {
        stdio::remark(&format!("secant: {}", escape::line(&self.line)));
        match self.error {
            Some(
                Error::InvalidSignature
                | Error::InvalidCiphertext
                | Error::InvalidCertificate { .. },
            ) => 1,
            _ => 2,
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cure = match error {
            Error::CurveRequired => "; give it with --curve",
            Error::PassphraseRequired => "; give it with --passphrase-file, or use a terminal",
            Error::UnnamedCurve => {
                "; give the parameters that you expect with --curve, or add --allow-unnamed-curve"
            }
            Error::Ambiguous { ref detail, .. } if detail.contains("different keys") => {
                "; pick one with --key-id or --curve"
            }
            Error::Ambiguous { .. } => "; keep only the one that is meant",
            Error::KeyMismatch => "; `secant inspect` lists what the file holds",
            Error::UnknownCurve { suggestion: None, .. } => "; `secant curves` lists the names",
            _ => "",
        };
        let mut line = format!("{error}{cure}");
        if let Error::UnknownCurve { name, .. } | Error::UnknownName { name, .. } = &error
            && redact::may_be_key(name)
        {
            line = line.replace(&format!("{name:?}"), redact::HIDDEN);
        }
        Self { line, error: Some(error) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

/// Names the file that an error is about.
pub(crate) trait About<T> {
    fn about(self, file: impl Display) -> Result<T>;
}

impl<T, E: Into<Failure>> About<T> for Result<T, E> {
    fn about(self, file: impl Display) -> Result<T> {
        self.map_err(|error| {
            let failure = error.into();
            Failure { line: format!("{file}: {}", failure.line), ..failure }
        })
    }
}
