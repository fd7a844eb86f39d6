//! A signature's form and spelling, which the library leaves to its caller.

use base64ct::{Base64, Base64UrlUnpadded, Encoding as _};
use clap::ValueEnum;
use secant::{Curve, Encoding, Error, Format, Hash, PublicKey, Signature, text};

use crate::failure::{Failure, Result};
use crate::printed;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

/// A signature, and what its form tells beside.
pub(crate) enum Found {
    Der(Signature),
    /// Not strict DER. Many byte strings then stand for one signature.
    LooseDer(Signature),
    Tpm(Signature, Hash),
    /// With r‖s as they came, and any byte v after them.
    Raw(Signature, Vec<u8>, Option<u8>),
}

impl Found {
    /// Without a form, the bytes are DER, else a TPM's, else raw.
    pub(crate) fn read(
        file: &[u8],
        form: Option<SignatureFormat>,
        curve: Option<&Curve>,
    ) -> Result<Self> {
        let parse = |bytes: &[u8]| Self::parse(bytes, form, curve);
        // Plain hex and plain ASCII come first only because they are quicker, as a batch shows.
        let spelled = || text::from_hex(file).or_else(|| secant::decode_text(file));
        let found = match file.iter().all(u8::is_ascii_graphic) || text::is_typed(file) {
            true => match spelled().or_else(|| printed::value(file)) {
                Some(bytes) => parse(&bytes),
                None => Err(explain_text(file)),
            },
            false => {
                parse(file).or_else(|failure| spelled().map_or(Err(failure), |bytes| parse(&bytes)))
            }
        };
        found.map_err(|failure| match PublicKey::load(file) {
            Ok(_) | Err(Error::PassphraseRequired | Error::UnnamedCurve) => found_key(),
            Err(_) => failure,
        })
    }

    fn parse(bytes: &[u8], form: Option<SignatureFormat>, curve: Option<&Curve>) -> Result<Self> {
        if form != Some(SignatureFormat::Raw) {
            let not_der = match Signature::from_der(bytes) {
                Err(error) if error != Error::InvalidSignature => error,
                result => return Ok(Self::Der(result?)),
            };
            if let Ok(signature) = Signature::from_loose_der(bytes) {
                return Ok(Self::LooseDer(signature));
            }
            if form.is_some() {
                return Err(not_der.into());
            }
            match Signature::from_tpm(bytes) {
                Err(Error::Malformed { .. }) => {}
                result => return Ok(result.map(|(signature, hash)| Self::Tpm(signature, hash))?),
            }
        }
        let curve = required(curve)?;
        // These can have the length of a raw signature, which spells neither by chance.
        if [bytes, &[&[4], bytes].concat()]
            .iter()
            .any(|point| PublicKey::from_sec1(curve, point).is_ok())
        {
            return Err(found_key());
        }
        if let (None, &[0x30, len @ ..0x80, 2, r_len, ref rest @ ..]) = (form, bytes)
            && let Some(s_len) = len.checked_sub(r_len).and_then(|len| len.checked_sub(4))
            && rest.get(usize::from(r_len)..).is_some_and(|s| s.starts_with(&[2, s_len]))
        {
            return Err(Failure::new("the DER signature is cut short, or other data follows it"));
        }
        let (halves, v) = split_v(bytes);
        match from_halves(halves, curve) {
            Some(signature) => Ok(Self::Raw(signature?, halves.to_vec(), v)),
            None => Err(Failure::new(format!(
                "{} a raw signature: it has {} bytes, and a raw one on {curve} has {}",
                if form.is_some() { "not" } else { "neither strict DER nor" },
                bytes.len(),
                2 * curve.order().len(),
            ))),
        }
    }

    /// For converting.
    pub(crate) fn any(&self) -> &Signature {
        let (Self::Der(signature)
        | Self::LooseDer(signature)
        | Self::Tpm(signature, _)
        | Self::Raw(signature, ..)) = self;
        signature
    }

    /// For verifying.
    pub(crate) fn strict(&self) -> Result<&Signature> {
        match self {
            Self::LooseDer(_) => Err(Failure::new(
                "the signature is not strict DER: it has needless zeros, or lacks one",
            )
            .cure("`secant convert FILE --to der-signature` writes a strict copy")),
            _ => Ok(self.any()),
        }
    }

    /// The hash that the signature names. SHA-1 is weak, so only the user may choose it.
    pub(crate) fn hash(&self) -> Option<Hash> {
        match *self {
            Self::Tpm(_, hash) if hash != Hash::Sha1 => Some(hash),
            _ => None,
        }
    }

    /// The recovery id that its v states. Writers disagree on 31 to 34, so those state none.
    pub(crate) fn recovery_id(&self) -> Option<u64> {
        let &Self::Raw(.., Some(v)) = self else { return None };
        match u64::from(v) {
            v @ 0..=3 => Some(v),
            v @ 27..=30 => Some(v - 27),
            // EIP-155 adds 35 and twice the chain's number.
            v @ 35.. => Some((v - 35) % 2),
            _ => None,
        }
    }

    /// What a raw signature would be if its writer put the lowest byte first: of r and of s, or of
    /// the whole.
    pub(crate) fn little_endian(&self, curve: &Curve) -> Vec<Signature> {
        let Self::Raw(_, halves, _) = self else { return Vec::new() };
        let whole = Vec::from_iter(halves.iter().rev().copied());
        let (s, r) = whole.split_at(whole.len() / 2);
        [&[r, s].concat(), &whole]
            .into_iter()
            .filter_map(|bytes| from_halves(bytes, curve)?.ok())
            .collect()
    }
}

/// Ethereum's v follows r‖s: 0 to 3, or from 27 on.
fn split_v(bytes: &[u8]) -> (&[u8], Option<u8>) {
    match bytes {
        [halves @ .., v @ (0..=3 | 27..=38)] if halves.len() % 2 == 0 => (halves, Some(*v)),
        _ => (bytes, None),
    }
}

/// `None` unless r and s are both as wide as the order, or both as wide as the field.
fn from_halves(bytes: &[u8], curve: &Curve) -> Option<Result<Signature, Error>> {
    let (len, order_len) = (bytes.len() / 2, curve.order().len());
    if !bytes.len().is_multiple_of(2) || ![order_len, curve.field_bits().div_ceil(8)].contains(&len)
    {
        return None;
    }
    let mut raw = Vec::new();
    for half in bytes.chunks(len) {
        let (excess, digits) = half.split_at(len.saturating_sub(order_len));
        if excess.iter().any(|&byte| byte != 0) {
            return Some(Err(Error::InvalidSignature));
        }
        raw.extend(std::iter::repeat_n(&0, order_len - digits.len()).chain(digits));
    }
    Some(Signature::from_raw(curve, &raw))
}

fn explain_text(file: &[u8]) -> Failure {
    let found = if text::to_utf8(file).trim_ascii_start().starts_with(b"{") {
        "JSON"
    } else {
        "other text"
    };
    Failure::new(format!("expected a signature, found {found}"))
        .cure("give the signature alone, as DER or as r and then s, in binary, hex or base64")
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
