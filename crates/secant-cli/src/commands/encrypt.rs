use secant::PublicKey;

use crate::ecies::Transfer;
use crate::failure::Result;
use crate::input::Input;
use crate::keys::{self, Trust};
use crate::output::Secrecy;

const EXAMPLES: &str = "\
The default format streams an input of any size. The other schemes are for talking to other
programs, and take up to 64 MiB. A ciphertext does not show who made it.

Examples:
  secant encrypt --to public.pem -o message.enc message.txt
  tar c photos | secant encrypt --to public.pem --label backup > photos.enc
  secant encrypt --to public.pem --scheme iso18033:hash=sha512,cipher=aes-128-cbc -o out message.txt";

/// Encrypt to a public key with ECIES
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Encrypt {
    /// The recipient's public key
    #[arg(long, value_name = "PUBLIC")]
    to: Input,

    #[command(flatten)]
    trust: Trust,

    #[command(flatten)]
    transfer: Transfer,
}

impl Encrypt {
    pub(super) fn run(&self) -> Result {
        let known = self
            .trust
            .open(&[("--to", Some(&self.to)), self.transfer.input()])?
            .sparing(self.transfer.output())?;
        let options = self.transfer.options()?;
        let key = known.load(&self.to, PublicKey::load_with)?;
        self.transfer.run(Secrecy::Public, |from, to| key.encrypt_stream(from, to, &options))?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }
}
