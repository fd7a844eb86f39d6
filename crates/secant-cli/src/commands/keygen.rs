use secant::{Format, SecretKey};

use crate::failure::Result;
use crate::input::{Input, require_one_stdin};
use crate::output::Output;
use crate::passphrase::NewPassphrase;
use crate::style::KeyStyle;
use crate::{choices, keys};

const EXAMPLES: &str = "\
A key file gets mode 0600, and replaces no existing file without --force.

Examples:
  secant keygen --curve P-256 -o key.pem
  secant keygen --curve sect283k1 --format sec1 --der --explicit -o key.der
  secant keygen --curve parameters.pem --encrypt -o key.pem";

/// Make a secret key
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Keygen {
    /// A curve's name or a parameter file
    #[arg(long)]
    curve: Input,

    /// The key's structure [default: pkcs8, or json if X9.62 lacks the field]
    #[arg(long, value_parser = choices::key_formats(&[Format::Pkcs8, Format::Sec1]))]
    format: Option<Format>,

    #[command(flatten)]
    style: KeyStyle,

    #[command(flatten)]
    passphrase: NewPassphrase,

    #[command(flatten)]
    output: Output,
}

impl Keygen {
    pub(super) fn run(&self) -> Result {
        require_one_stdin(&[("--curve", Some(&self.curve)), self.passphrase.input()])?;
        self.output
            .spare(keys::curve_file(&self.curve).into_iter().chain(self.passphrase.input().1))?;
        let curve = keys::curve(&self.curve)?;
        let key = SecretKey::generate(&curve)?;
        self.style.write_secret_key(&key, self.format, &self.passphrase, None, &self.output)?;
        keys::warn_if_weak(&curve);
        Ok(())
    }
}
