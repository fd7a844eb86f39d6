//! Passphrases come from a file or a terminal. An argument would show in the list of processes.

use std::io::{self, IsTerminal};

use rpassword::ConfigBuilder;
use secant::text;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::input::Input;

pub(crate) type Passphrase = Zeroizing<Vec<u8>>;

/// The first line of the text, without its line end.
pub(crate) fn read(file: &Input) -> Result<Passphrase> {
    file.decode(|bytes| Ok::<_, Failure>(first_line(&text::to_utf8(bytes), b"\r\n")))
}

/// The same, and then what OpenSSL makes of the file if that differs: it keeps a byte-order mark and
/// a carriage return, and stops at a zero.
pub(crate) fn readings(file: &Input) -> Result<Vec<Passphrase>> {
    file.decode(|bytes| {
        let mut readings =
            vec![first_line(&text::to_utf8(bytes), b"\r\n"), first_line(bytes, b"\n\0")];
        readings.dedup();
        Ok::<_, Failure>(readings)
    })
}

fn first_line(text: &[u8], ends: &[u8]) -> Passphrase {
    Zeroizing::new(text[..text.iter().take_while(|c| !ends.contains(c)).count()].to_vec())
}

/// `None` if nobody is there to ask.
pub(crate) fn ask(prompt: &str) -> Option<Passphrase> {
    let config = ConfigBuilder::new().output_writer(io::stderr());
    let config = match (io::stdin().is_terminal(), io::stderr().is_terminal()) {
        (true, true) if cfg!(unix) => config.input_file_path("/dev/stdin"),
        (false, false) => return None,
        // The prompt and the answer take the process's own terminal.
        _ => ConfigBuilder::new(),
    };
    let answer = rpassword::prompt_password_with_config(prompt, config.build()).ok()?;
    Some(Zeroizing::new(answer.into_bytes()))
}

/// Whether and how a secret key that is written gets encrypted.
#[derive(clap::Args)]
pub(crate) struct NewPassphrase {
    /// Encrypt the secret key, and ask for the new passphrase on the terminal
    #[arg(long)]
    encrypt: bool,

    /// Encrypt the secret key with the passphrase on the first line of this file
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<Input>,
}

impl NewPassphrase {
    /// This option, for [`require_one_stdin`](crate::input::require_one_stdin).
    pub(crate) fn input(&self) -> (&str, Option<&Input>) {
        ("--new-passphrase-file", self.new_passphrase_file.as_ref())
    }

    pub(crate) fn is_wanted(&self) -> bool {
        self.encrypt || self.new_passphrase_file.is_some()
    }

    pub(crate) fn get(&self) -> Result<Option<Passphrase>> {
        if self.new_passphrase_file.is_some() || !self.encrypt {
            return self.new_passphrase_file.as_ref().map(read).transpose();
        }
        let absent =
            || Failure::new("no terminal gave a passphrase").cure("use --new-passphrase-file");
        let first = ask("New passphrase: ").ok_or_else(absent)?;
        match ask("The same again: ").ok_or_else(absent)? == first {
            true => Ok(Some(first)),
            false => Err(Failure::new("the two passphrases differ")),
        }
    }
}
