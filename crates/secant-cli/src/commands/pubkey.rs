use secant::Format;

use crate::choices;
use crate::failure::Result;
use crate::input::Input;
use crate::keys::{self, Trust};
use crate::output::Output;
use crate::style::KeyStyle;

const EXAMPLES: &str = "\
Examples:
  secant pubkey key.pem -o public.pem
  secant pubkey key.pem --format bare --point-format compressed
  secant pubkey point.hex --curve sect163k1 -o public.pem";

/// Write the public half of a key
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Pubkey {
    /// A secret key, a certificate, or a public key to write in another form
    key: Input,

    #[command(flatten)]
    trust: Trust,

    /// The key's structure [default: spki, or json if X9.62 lacks the field]
    #[arg(long, value_parser = choices::key_formats(&[Format::Spki]))]
    format: Option<Format>,

    #[command(flatten)]
    style: KeyStyle,

    #[command(flatten)]
    output: Output,
}

impl Pubkey {
    pub(super) fn run(&self) -> Result {
        let known = self.trust.open(&[("the key", Some(&self.key))])?.sparing(&self.output)?;
        let writing = self.style.options(self.format)?;
        let key = known.load(&self.key, keys::public_half)?;
        self.output.write(self.style.payload(&key.encode(&writing)?))?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }
}
