use secant::{Error, Format, PublicKey};

use crate::failure::{About, Failure, Result};
use crate::input::{Input, require_one_stdin};
use crate::message::Message;
use crate::output::Output;
use crate::signature::{Found, SignatureFormat};
use crate::style::KeyStyle;
use crate::{choices, keys};

const EXAMPLES: &str = "\
This verifies nothing by itself: with another message the same signature gives another key. Compare
the key with one that you trust. If no key fits, the exit code is 1.

Examples:
  secant recover --curve secp256k1 --signature signature.der --recovery-id 1 message.txt
  secant recover --curve secp256k1 --signature sig.hex --recovery-id 0 --prehashed --format bare digest.hex";

/// Write the public key that a signature and its message imply
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("short_prehash", |flag| flag.hide(true)))]
pub(crate) struct Recover {
    /// A name or a parameter file
    #[arg(long)]
    curve: Input,

    /// The signature: DER or raw, in binary, hex or base64
    #[arg(long, value_name = "FILE")]
    signature: Input,

    /// DER, or r then s at the width of the curve's order [default: go by the bytes]
    #[arg(long, value_name = "FORM")]
    signature_format: Option<SignatureFormat>,

    /// What `secant sign --print-recovery-id` printed [default: from the v of a raw signature]
    #[arg(long, value_name = "NUMBER")]
    recovery_id: Option<u64>,

    #[command(flatten)]
    message: Message,

    /// The key's structure [default: spki, or json if X9.62 lacks the field]
    #[arg(long, value_parser = choices::key_formats(&[Format::Spki]))]
    format: Option<Format>,

    #[command(flatten)]
    style: KeyStyle,

    #[command(flatten)]
    output: Output,
}

impl Recover {
    pub(super) fn run(&self) -> Result {
        let inputs = [
            ("--curve", keys::curve_file(&self.curve)),
            ("--signature", Some(&self.signature)),
            self.message.input(),
        ];
        require_one_stdin(&inputs)?;
        self.output.spare(inputs.iter().filter_map(|&(_, input)| input))?;
        if self.message.short_prehash {
            return Err(
                Failure::new("a key is recovered from a digest").cure("drop --short-prehash")
            );
        }
        let (curve, writing) = (keys::curve(&self.curve)?, self.style.options(self.format)?);
        let found = self
            .signature
            .decode(|bytes| Found::read(bytes, self.signature_format, Some(&curve)))?;
        let signature = found.strict().about(&self.signature)?;
        let id = self.recovery_id(&found).about(&self.signature)?;
        let (digest, _) = self.message.read(found.hash().unwrap_or(curve.default_hash()))?;
        let key = match PublicKey::recover(&curve, &digest, signature, id) {
            Err(error @ Error::InvalidSignature) => Err(error).about(&self.signature)?,
            Err(error @ Error::ZeroDigest) => Err(error).about(&self.message.file)?,
            result => result?,
        };
        self.output.write(self.style.payload(&key.encode(&writing)?))?;
        keys::warn_if_weak(&curve);
        Ok(())
    }

    /// Any other id would give another key, so the flag and the file must agree.
    fn recovery_id(&self, found: &Found) -> Result<u64> {
        match (self.recovery_id, found.recovery_id()) {
            (Some(given), Some(stated)) if given != stated => Err(Failure::new(format!(
                "the signature's last byte states the recovery id {stated}, not {given}"
            ))
            .cure("drop --recovery-id")),
            (given, stated) => given.or(stated).ok_or_else(|| {
                Failure::new("the signature states no recovery id")
                    .cure("give it with --recovery-id")
            }),
        }
    }
}
