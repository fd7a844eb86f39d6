use secant::{Certificate, Digest, Error, LoadOptions, PublicKey};

use crate::batch::{self, Settings};
use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::keys::{self, Known, Trust};
use crate::message::{Message, Replay};
use crate::signature::{Found, SignatureFormat};
use crate::{output, stdio, time};

const EXAMPLES: &str = "\
Exits with 0 if the signature or certificate is valid, 1 if it is not, and 2 if it could not be
checked.

Examples:
  secant verify --key public.pem --signature signature.der message.txt
  secant verify --key point.hex --curve sect163k1 --hash sha1 --signature sig.bin < message.txt
  secant verify --key issuer.pem --certificate certificate.pem
  secant verify --key bundle.pem --certificate list.crl --at 2031-01-02
  secant verify --batch signatures.jsonl > results.jsonl

A line of a batch, where key, curve and hash may come from the options instead:
  {\"id\": 7, \"key\": \"04ab...\", \"curve\": \"P-256\", \"message\": \"text\", \"signature\": \"3045...\"}
Give message_hex in place of message for binary data, or digest with --prehashed.";

/// Check an ECDSA signature, that of a certificate, or a file of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    /// The signer's public key. For --certificate it may be a bundle, in which the issuer is found
    #[arg(long, value_name = "PUBLIC", required_unless_present = "batch")]
    key: Option<Input>,

    /// The signature, in binary, hex or base64
    #[arg(long, value_name = "FILE", required_unless_present_any = ["batch", "certificate"])]
    signature: Option<Input>,

    /// Check this certificate, request or revocation list: its signature, its dates, and its
    /// issuer's name and CA flag. This is not path validation
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["signature", "batch", "file", "hash", "prehashed", "short_prehash"])]
    #[arg(conflicts_with = "signature_format")]
    certificate: Option<Input>,

    /// Check the dates at this time: 2031-01-02, 2031-01-02T03:04:05Z or @SECONDS [default: now]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    #[arg(requires = "certificate", conflicts_with_all = ["signature", "batch"])]
    at: Option<i64>,

    /// Check only the certificate's signature, and no date, name or flag
    #[arg(long, requires = "certificate", conflicts_with_all = ["at", "signature", "batch"])]
    signature_only: bool,

    /// Check each line of a JSON Lines file on all cores, and print a result for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["signature", "file", "short_prehash"])]
    batch: Option<Input>,

    /// DER, or r then s at the width of the curve's order [default: strict DER, else a TPM's, else
    /// raw]
    #[arg(long, value_name = "FORM")]
    signature_format: Option<SignatureFormat>,

    #[command(flatten)]
    trust: Trust,

    #[command(flatten)]
    message: Message,
}

impl Verify {
    pub(super) fn run(&self) -> Result {
        let subject = match (&self.batch, &self.certificate) {
            (Some(lines), _) => ("--batch", Some(lines)),
            (_, Some(certificate)) => ("--certificate", Some(certificate)),
            _ => self.message.input(),
        };
        let inputs =
            [("--key", self.key.as_ref()), ("--signature", self.signature.as_ref()), subject];
        let known = self.trust.open(&inputs)?;
        let load = |file| known.load(file, keys::trusting_own(PublicKey::load_with));
        match (&self.batch, &self.key, &self.signature, &self.certificate) {
            (Some(_), None, ..) if known.key_id.is_some() => {
                Err(Failure::new("--key-id needs --key"))
            }
            (Some(lines), key, ..) => {
                let settings = Settings {
                    key: key.as_ref().map(load).transpose()?,
                    curve: known.curve,
                    options: known.options,
                    hash: self.message.hash()?,
                    allows_digests: self.message.prehashed,
                    signature_format: self.signature_format,
                };
                batch::verify(lines, settings)
            }
            (_, Some(key), Some(signature), _) => self.verify_one(&load(key)?, signature),
            (_, Some(key), _, Some(file)) => self.verify_certificate(&known, key, file),
            _ => unreachable!("clap requires --batch, or --key and something to check"),
        }
    }

    fn verify_one(&self, key: &PublicKey, file: &Input) -> Result {
        let found =
            file.decode(|bytes| Found::read(bytes, self.signature_format, Some(key.curve())))?;
        let signature = found.strict().about(file)?;
        let (verdict, hashed) = match self.message.short_value()? {
            Some(value) => (key.verify_short_prehash(&value, signature), None),
            None => {
                let hashed =
                    self.message.read(found.hash().unwrap_or(key.curve().default_hash()))?;
                (key.verify_prehash(&hashed.0, signature), Some(hashed))
            }
        };
        match verdict {
            Err(error @ Error::InvalidSignature) => {
                let cause = hashed
                    .and_then(|(digest, replay)| self.likely_cause(key, &found, &digest, &replay));
                Err(cause.into_iter().fold(Failure::from(error), Failure::cure)).about(file)?;
            }
            verdict => verdict.about(&self.message.file)?,
        }
        output::print("valid")?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }

    /// The one change under which a signature that failed would hold.
    fn likely_cause(
        &self,
        key: &PublicKey,
        found: &Found,
        digest: &Digest,
        replay: &Replay,
    ) -> Option<String> {
        let holds = |digest: &Digest| key.verify_prehash(digest, found.any()).is_ok();
        let (tried, reversed) = (digest.hash(), found.little_endian(key.curve()));
        if reversed.iter().any(|signature| key.verify_prehash(digest, signature).is_ok()) {
            Some("it would hold if it were little-endian, but r and s must be big-endian".into())
        } else if let Some(change) = replay.other_text(|message| holds(&tried.digest(message))) {
            Some(format!("it would hold for the message {change}"))
        } else if let Some(hash) = replay.other_hash(tried, holds) {
            Some(format!("it would hold under {hash}: give --hash {hash}"))
        } else {
            // Other tools hash with SHA-256 on every curve, so a default is worth naming.
            let is_default = self.message.has_default_hash();
            is_default.then(|| format!("if the signer's hash was not {tried}, give --hash"))
        }
    }

    fn verify_certificate(&self, known: &Known, issuers: &Input, file: &Input) -> Result {
        let certificate = file.decode_bundle(Certificate::load)?;
        let time = self.at.unwrap_or_else(time::now);
        let check = keys::trusting_own(|bytes, options| match self.signature_only {
            true => certificate.find_signer(bytes, options),
            false => certificate.verify(bytes, options, time),
        });
        // An error is about the issuers if they cannot be read, and otherwise about the certificate.
        let verdict = known.load(issuers, |bytes, options| match check(bytes, options) {
            Err(error) if is_about_issuers(&error, bytes, options) => Err(error),
            verdict => Ok(verdict),
        });
        let issuer = verdict?.about(file)?;
        output::print("valid")?;
        stdio::remark(match self.signature_only {
            true => {
                "secant: the key made this signature. This is not path validation: names, dates, \
                 extensions and revocation were not checked"
            }
            false => {
                "secant: the key made this signature. This is not path validation: the issuer was \
                 trusted as given, and revocation was not checked"
            }
        });
        keys::warn_if_weak(issuer.curve());
        Ok(())
    }
}

fn is_about_issuers(error: &Error, issuers: &[u8], options: &LoadOptions) -> bool {
    match error {
        Error::InvalidSignature | Error::InvalidCertificate { .. } => false,
        Error::Malformed { .. } | Error::Truncated { .. } | Error::Unsupported { .. } => {
            PublicKey::load_with(issuers, options).err().as_ref() == Some(error)
        }
        _ => true,
    }
}
