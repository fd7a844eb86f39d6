//! A signature's form and spelling, which the library leaves to its caller.

use base64ct::{Base64, Base64UrlUnpadded, Encoding as _};
use clap::ValueEnum;
use secant::{Curve, Encoding, Error, Format, PublicKey, Signature};

use crate::failure::{Failure, Result};
use crate::hex::from_hex;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SignatureFormat {
    Der,
    Raw,
}

impl SignatureFormat {
    /// Its name beside the formats of keys.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Der => Format::DerSignature.name(),
            Self::Raw => "raw-signature",
        }
    }
}

/// Reads binary, hex or base64. Without a form, the bytes are strict DER, else raw.
pub(crate) fn read(
    file: &[u8],
    form: Option<SignatureFormat>,
    curve: Option<&Curve>,
) -> Result<Signature> {
    // Plain hex comes first only because it is quicker, which shows in a batch.
    let decoded = from_hex(file).or_else(|| secant::decode_text(file).map(|bytes| bytes.to_vec()));
    let bytes = decoded.as_deref().unwrap_or(file);
    let raw = || Ok::<_, Failure>(Signature::from_raw(required(curve)?, bytes)?);
    match form {
        Some(SignatureFormat::Der) => Ok(Signature::from_der(bytes)?),
        Some(SignatureFormat::Raw) => raw(),
        None => match Signature::from_der(bytes) {
            Err(not_der) if not_der != Error::InvalidSignature => {
                raw().map_err(|not_raw| match PublicKey::load(file) {
                    Ok(_) | Err(Error::PassphraseRequired | Error::UnnamedCurve) => found_key(),
                    _ => {
                        Failure::new(format!("neither strict DER ({not_der}) nor raw ({not_raw})"))
                    }
                })
            }
            result => Ok(result?),
        },
    }
}

pub(crate) fn write(
    signature: &Signature,
    form: SignatureFormat,
    curve: Option<&Curve>,
    encoding: Encoding,
) -> Result<Vec<u8>> {
    let bytes = match form {
        SignatureFormat::Der => signature.to_der(),
        SignatureFormat::Raw => {
            let curve = required(curve)?;
            let too_large = |_| Failure::new(format!("r or s is out of range on {curve}"));
            signature.to_raw(curve).map_err(too_large)?
        }
    };
    let digits = match (encoding, form) {
        (Encoding::Binary, _) | (Encoding::Der, SignatureFormat::Der) => return Ok(bytes),
        (Encoding::Hex, _) => base16ct::lower::encode_string(&bytes),
        (Encoding::Base64, _) => Base64::encode_string(&bytes),
        (Encoding::Base64Url, _) => Base64UrlUnpadded::encode_string(&bytes),
        _ => {
            let failure = Failure::new(format!("this signature has no {encoding} form"));
            return Err(failure.cure("choose --encoding binary, hex, base64 or base64url"));
        }
    };
    Ok(format!("{digits}\n").into_bytes())
}

pub(crate) fn found_key() -> Failure {
    Failure::new("expected a signature, found a key")
}

fn required(curve: Option<&Curve>) -> Result<&Curve> {
    curve
        .ok_or_else(|| Failure::new("a raw signature needs its curve").cure("give it with --curve"))
}
