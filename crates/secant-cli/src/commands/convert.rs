use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use secant::{Basis, BasisChange, Content, Encoding, Entry, Format, Inspection, PublicKey};

use crate::choices;
use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::keys::{self, Known, Trust};
use crate::output::{Output, Payload};
use crate::passphrase::{NewPassphrase, Passphrase};
use crate::signature::{self, Found, SignatureFormat};
use crate::style::KeyStyle;

const EXAMPLES: &str = "\
A secret key file gets mode 0600, and replaces no existing file without --force.
An encrypted key stays encrypted under the same passphrase, unless you give another or --no-encrypt.

Examples:
  secant convert key.pem --to sec1 --der -o key.der
  secant convert id_ecdsa --to pkcs8 --encrypt -o key.pem
  secant convert encrypted.pem --to jwk --no-encrypt -o key.jwk
  secant convert certificate.pem --to jwk
  secant convert signature.der --to raw-signature --curve P-256 --encoding base64url
  secant convert public.pem --basis polynomial --to bare
  secant convert K-233 --basis normal:2 -o curve.pem";

#[derive(Clone, Copy)]
enum Target {
    KeyOrCurve(Format),
    Signature(SignatureFormat),
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let signatures = SignatureFormat::value_variants();
    let keys = choices::key_format_names(&[Format::Pkcs8, Format::Sec1, Format::Spki]);
    let others = signatures.iter().map(|form| form.name()).chain([Format::EcParameters.name()]);
    PossibleValuesParser::new(keys.chain(others.map(Into::into))).try_map(|name| {
        match signatures.iter().find(|form| form.name() == name) {
            Some(&form) => Ok(Target::Signature(form)),
            None => choices::format(&name).map(Target::KeyOrCurve),
        }
    })
}

/// Write a key, a curve or a signature in another format, or in another basis of a binary field
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// A key, a certificate, a curve or its name, or a signature; - is standard input
    file: Input,

    #[command(flatten)]
    trust: Trust,

    /// The structure [default: pkcs8, spki or ec-parameters, or json if X9.62 lacks the field]
    #[arg(long, value_name = "FORMAT", value_parser = targets())]
    to: Option<Target>,

    /// Write only the public half of a secret key, as --to spki does
    #[arg(long)]
    public: bool,

    /// The form of the signature that is read [default: DER, else a TPM's, else raw]
    #[arg(long, value_name = "FORM")]
    signature_format: Option<SignatureFormat>,

    /// The new basis: polynomial, normal, polynomial:EXPONENT,EXPONENT,... or normal:TYPE
    #[arg(long, value_parser = parse_basis)]
    basis: Option<Basis>,

    #[command(flatten)]
    style: KeyStyle,

    #[command(flatten)]
    passphrase: NewPassphrase,

    /// Write an encrypted key in the clear [default: keep its passphrase]
    #[arg(long, conflicts_with_all = ["encrypt", "new_passphrase_file"])]
    no_encrypt: bool,

    #[command(flatten)]
    output: Output,
}

fn parse_basis(text: &str) -> Result<Basis, &'static str> {
    const FORMS: &str =
        "a basis is written like polynomial, normal, polynomial:233,74,0 or normal:2";
    let number = |digits: &str| digits.trim().parse().map_err(|_| FORMS);
    match text.split_once(':') {
        None if text == "polynomial" => Ok(Basis::Polynomial),
        None if text == "normal" => Ok(Basis::Normal),
        Some(("polynomial", exponents)) => {
            exponents.split(',').map(number).collect::<Result<_, _>>().map(Basis::PolynomialWith)
        }
        Some(("normal", basis_type)) => number(basis_type).map(Basis::NormalOfType),
        _ => Err(FORMS),
    }
}

impl Convert {
    pub(super) fn run(&self) -> Result {
        let known = self
            .trust
            .open(&[("the file", Some(&self.file)), self.passphrase.input()])?
            .sparing(&self.output)?;
        let format = match self.to {
            Some(Target::Signature(form)) => return self.convert_signature(form, &known),
            _ if self.signature_format.is_some() => return Err(signature_needs_form()),
            Some(Target::KeyOrCurve(format)) => Some(format),
            None => None,
        };
        let wants_public = self.public || format == Some(Format::Spki);
        let (content, passphrase) = self.read(&known, wants_public)?;
        let content = self.in_new_basis(&content).about(format!("--basis for {}", self.file))?;
        self.write(&content, format, passphrase.as_ref().filter(|_| !self.no_encrypt))
    }

    /// With the passphrase, if it is a secret key that was encrypted.
    fn read(&self, known: &Known, wants_public: bool) -> Result<(Content, Option<Passphrase>)> {
        if !self.file.is_stdin() && !self.file.path().exists() {
            // This tells a missing file from a misspelled name.
            return Ok((Content::Curve(keys::curve(&self.file)?), None));
        }
        if wants_public {
            let key = known.load(&self.file, keys::public_half)?;
            return Ok((Content::PublicKey(key), None));
        }
        let read = |bytes: &[u8], options: &_| {
            let found = secant::inspect(bytes, options)?;
            // The key's own public half and curve can be had again.
            let is_other = |entry: &Entry| match entry.inspection().map(Inspection::content) {
                Ok(Content::Curve(_)) => false,
                Ok(other) => {
                    entry.certificate().is_some()
                        || other.public_key() != found.content().public_key()
                }
                Err(_) => true,
            };
            let is_in_place = self.output.input_in_its_place([&self.file]).is_some();
            let loses_others =
                is_in_place && secant::inspect_all(bytes, options)?.iter().any(is_other);
            Ok((found, loses_others))
        };
        let ((found, loses_others), passphrase) = known.load_and_tell(&self.file, read)?;
        // A secret key replaces no file without --force, so that is no consent to this loss.
        if loses_others && matches!(found.content(), Content::SecretKey(_)) {
            let failure = Failure::new("the certificate or other key beside the key would be lost");
            return Err(failure.cure("write to another file")).about(&self.file);
        }
        Ok((found.content().clone(), passphrase.filter(|_| found.is_encrypted())))
    }

    fn in_new_basis(&self, content: &Content) -> Result<Content> {
        let Some(basis) = &self.basis else { return Ok(content.clone()) };
        let change = |curve| BasisChange::new(curve, basis);
        Ok(match content {
            Content::SecretKey(key) => Content::SecretKey(change(key.curve())?.secret_key(key)?),
            Content::PublicKey(key) => Content::PublicKey(change(key.curve())?.public_key(key)?),
            Content::Curve(curve) => Content::Curve(change(curve)?.curve().clone()),
            other => other.clone(),
        })
    }

    fn write(
        &self,
        content: &Content,
        format: Option<Format>,
        kept: Option<&Passphrase>,
    ) -> Result {
        let options = self.style.options(format)?;
        let write = |bytes: Result<Vec<u8>, _>| {
            self.output.write(self.style.payload(&bytes.about(&self.file)?))
        };
        let curve = match content {
            Content::SecretKey(key) => {
                self.style.write_secret_key(key, format, &self.passphrase, kept, &self.output)?;
                key.curve()
            }
            _ if self.passphrase.is_wanted() => {
                return Err(Failure::new("only a secret key can be encrypted")).about(&self.file);
            }
            Content::PublicKey(key) => write(key.encode(&options)).map(|()| key.curve())?,
            Content::Curve(curve) => write(curve.encode(&options)).map(|()| curve)?,
            _ => return Err(signature_needs_form()).about(&self.file),
        };
        keys::warn_if_weak(curve);
        Ok(())
    }

    fn convert_signature(&self, form: SignatureFormat, known: &Known) -> Result {
        if self.basis.is_some() || self.public || self.passphrase.is_wanted() {
            return Err(Failure::new(
                "--basis, --public and encryption are for keys, not signatures",
            ));
        }
        let (curve, encoding) = (known.curve.as_ref(), self.style.encoding());
        let bytes = self.file.decode(|bytes| {
            // A point as x and y has the width of a raw signature.
            if PublicKey::load_with(bytes, &known.options).is_ok() {
                return Err(signature::found_key());
            }
            let found = Found::read(bytes, self.signature_format, curve)?;
            signature::write(found.any(), form, curve, encoding.unwrap_or(Encoding::Binary))
        })?;
        let payload = self.style.payload(&bytes);
        self.output.write(Payload { is_binary: payload.is_binary || encoding.is_none(), ..payload })
    }
}

fn signature_needs_form() -> Failure {
    Failure::new("a signature converts only to another form of itself")
        .cure("use --to der-signature or --to raw-signature")
}
