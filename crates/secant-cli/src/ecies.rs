//! What `encrypt` and `decrypt` share: the scheme, the input and the output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Cursor, Read};

use secant::{EciesOptions, Error, StreamError};

use crate::failure::{About, Failure, Result};
use crate::hex::{Hex, text_or_hex};
use crate::input::Input;
use crate::output::{Output, Secrecy};

/// A ciphertext in hex or base64 is read whole.
const MAX_TEXT_LEN: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Transfer {
    /// secant (the default), sec1-v2, sec1-v1, iso18033, bc-ecies, bc-ecies-sha256-aes-cbc, suci-b,
    /// apple or eciesjs; options follow as NAME:OPTION=VALUE,OPTION=VALUE
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,

    /// The 16-byte IV of a named scheme with AES-CBC or AES-CTR
    #[arg(long, value_name = "HEX")]
    iv: Option<Hex>,

    /// Public text that the ciphertext is bound to, and opens only with
    #[arg(long, value_name = "TEXT")]
    label: Option<OsString>,

    /// The same in hex
    #[arg(long, value_name = "HEX", conflicts_with = "label")]
    label_hex: Option<Hex>,

    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: Input,

    #[command(flatten)]
    output: Output,
}

impl Transfer {
    /// This argument, for [`require_one_stdin`](crate::input::require_one_stdin).
    pub(crate) fn input(&self) -> (&str, Option<&Input>) {
        ("the input", Some(&self.file))
    }

    pub(crate) fn output(&self) -> &Output {
        &self.output
    }

    pub(crate) fn options(&self) -> Result<EciesOptions> {
        let options = EciesOptions::new().label(text_or_hex(&self.label, &self.label_hex));
        let options = self.iv.as_deref().into_iter().fold(options, EciesOptions::iv);
        Ok(self.scheme.as_deref().into_iter().try_fold(options, EciesOptions::scheme)?)
    }

    /// Runs `work` from the input to the output, and names the one that an error is about.
    pub(crate) fn run(
        &self,
        secrecy: Secrecy,
        work: impl FnOnce(&mut dyn Read, &mut File) -> Result<(), StreamError>,
    ) -> Result {
        let mut input: Box<dyn Read> = match secrecy {
            Secrecy::Plaintext => ciphertext(self.file.open()?).about(&self.file)?,
            _ => Box::new(self.file.open()?),
        };
        // A plaintext may well be text, which a terminal can show.
        let is_binary = secrecy != Secrecy::Plaintext;
        self.output.write_with(secrecy, is_binary, |output| match work(&mut input, output) {
            Ok(()) => Ok(()),
            Err(StreamError::Write(error)) => Err(error).about(&self.output),
            Err(StreamError::Ecies(error @ (Error::Scheme { .. } | Error::Random))) => {
                Err(error.into())
            }
            Err(StreamError::Ecies(error)) => Err(error).about(&self.file),
            Err(error) => Err(Failure::new(error)).about(&self.file),
        })
    }
}

/// A binary ciphertext starts with a point or with `secant`, as neither hex nor base64 of one does.
fn ciphertext(mut file: File) -> Result<Box<dyn Read>> {
    let mut head = Vec::new();
    (&mut file).take(1).read_to_end(&mut head)?;
    if !matches!(head[..], [] | [..=7 | b's']) {
        (&mut file).take(MAX_TEXT_LEN).read_to_end(&mut head)?;
        if head.len() as u64 <= MAX_TEXT_LEN {
            match secant::decode_text(&head) {
                Some(bytes) => head = bytes.to_vec(),
                None if secant::text::is_typed(&head) => {
                    let cause = "it is text, but not hex or base64 alone";
                    return Err(Failure::from(Error::InvalidCiphertext).cure(cause));
                }
                None => {}
            }
        } else if secant::text::is_typed(&head[..64]) {
            return Err(
                Failure::new("a ciphertext as text may have 64 MiB").cure("decode it first")
            );
        }
    }
    Ok(Box::new(Cursor::new(head).chain(file)))
}
