use secant::SecretKey;

use crate::ecies::Transfer;
use crate::failure::Result;
use crate::input::Input;
use crate::keys::{self, Reading};
use crate::output::Secrecy;

const EXAMPLES: &str = "\
Give the --scheme, --iv and --label that the sender used: none is guessed. A ciphertext that does
not open gives exit 1 and no output file. A pipe may by then have had the start of the message.

Examples:
  secant decrypt --key key.pem -o message.txt message.enc
  secant decrypt --key key.pem --label backup < photos.enc > photos.tar
  secant decrypt --key secret.hex --curve P-256 --scheme suci-b concealed.bin";

/// Decrypt with a secret key
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Decrypt {
    /// The secret key
    #[arg(long)]
    key: Input,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    transfer: Transfer,
}

impl Decrypt {
    pub(super) fn run(&self) -> Result {
        let known = self
            .reading
            .open(&[("--key", Some(&self.key)), self.transfer.input()])?
            .sparing(self.transfer.output())?;
        let options = self.transfer.options()?;
        let key = known.load(&self.key, SecretKey::load_with)?;
        self.transfer.run(Secrecy::Plaintext, |from, to| key.decrypt_stream(from, to, &options))?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }
}
