use secant::{Encoding, Error, SecretKey, SignOptions};

use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::keys::{self, Reading};
use crate::message::Message;
use crate::output::{self, Output, Payload};
use crate::signature::{self, SignatureFormat};

const EXAMPLES: &str = "\
Examples:
  secant sign --key key.pem -o signature.der message.txt
  secant sign --key key.pem --deterministic --low-s --signature-format raw < message.txt > sig.bin
  secant sign --key secret.hex --curve P-384 --hash sha256 --prehashed -o signature.der digest.hex";

/// Sign a message with ECDSA
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Sign {
    /// The secret key
    #[arg(long)]
    key: Input,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    message: Message,

    /// Take the nonce from RFC 6979 and use no randomness. This can give away a scalar that is used
    /// on two curves with orders of one length
    #[arg(long, conflicts_with = "short_prehash")]
    deterministic: bool,

    /// Give the smaller of s and n - s
    #[arg(long)]
    low_s: bool,

    /// Print the number that `secant recover` needs. The signature must then go to a file
    #[arg(long, conflicts_with = "short_prehash")]
    print_recovery_id: bool,

    /// DER, or r then s at the width of the curve's order
    #[arg(long, value_name = "FORM", default_value = "der")]
    signature_format: SignatureFormat,

    #[command(flatten)]
    output: Output,
}

impl Sign {
    pub(super) fn run(&self) -> Result {
        if self.print_recovery_id && self.output.is_stdout() {
            let failure = Failure::new("the recovery id takes standard output");
            return Err(failure.cure("write the signature to a file with -o"));
        }
        let known = self
            .reading
            .open(&[("--key", Some(&self.key)), self.message.input()])?
            .sparing(&self.output)?;
        let key = known.load(&self.key, SecretKey::load_with)?;
        let mut recovery_id = None;
        let signature = match self.message.short_value()? {
            Some(value) => key.sign_short_prehash(&value).and_then(|signature| match self.low_s {
                true => signature.to_low_s(key.curve()),
                false => Ok(signature),
            }),
            None => {
                let (digest, _) = self.message.read(key.curve().default_hash())?;
                let options =
                    SignOptions::new().deterministic(self.deterministic).low_s(self.low_s);
                match self.print_recovery_id {
                    true => {
                        key.sign_digest_recoverable(&digest, &options).map(|(signature, id)| {
                            recovery_id = Some(id);
                            signature
                        })
                    }
                    false => key.sign_digest(&digest, &options),
                }
            }
        };
        let signature = match signature {
            Err(error @ (Error::ZeroDigest | Error::DigestLength { .. })) => {
                Err(error).about(&self.message.file)?
            }
            Err(error @ Error::WrongKind { .. }) => Err(error).about(&self.key)?,
            result => result?,
        };
        let bytes = signature::write(
            &signature,
            self.signature_format,
            Some(key.curve()),
            Encoding::Binary,
        )?;
        self.output.write(Payload { bytes: &bytes, is_secret: false, is_binary: true })?;
        recovery_id.map_or(Ok(()), output::print)?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }
}
