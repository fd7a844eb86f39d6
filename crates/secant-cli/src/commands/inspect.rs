use base16ct::lower::encode_string as hex;
use secant::{Certificate, Content, Curve, EncodeOptions, Encoding, Error, Format, Inspection};
use secant::{LoadOptions, PointFormat, PublicKey, Signature};
use serde_json::{Value, json};
use zeroize::Zeroizing;

use crate::failure::Result;
use crate::input::Input;
use crate::keys::{self, Reading};
use crate::output;
use crate::report::{self, Rows};
use crate::signature::{self, SignatureFormat};

const EXAMPLES: &str = "\
It reads keys on unnamed curves too, and shows a secret only with --show-secret.

Examples:
  secant inspect key.pem
  secant inspect certificate.cer
  secant inspect point.hex --curve secp160r1 --json
  secant inspect signature.txt --curve P-256 --signature-format raw";

/// Explain a key, certificate, curve or signature file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Inspect {
    /// The file; - is standard input
    file: Input,

    #[command(flatten)]
    reading: Reading,

    /// The file is a signature in this form. A raw one is never guessed, since x and y look the same
    #[arg(long, value_name = "FORM")]
    signature_format: Option<SignatureFormat>,

    /// Also print the scalar of a secret key
    #[arg(long)]
    show_secret: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(&self) -> Result {
        let known = self.reading.open(&[("the file", Some(&self.file))])?;
        if let Some(form) = self.signature_format {
            let read = |bytes: &[u8]| signature::read(bytes, Some(form), known.curve.as_ref());
            return self.print(&Facts::of_signature(self.file.decode(read)?, form));
        }
        self.print(&keys::load(&self.file, &known.options.allow_unnamed_curve(true), Facts::read)?)
    }

    /// A secret is spliced in, since the formatters would leave copies of it.
    fn print(&self, facts: &Facts) -> Result {
        let public =
            if self.json { report::json_text(&facts.json()?) } else { facts.rows()?.text() };
        let (Content::SecretKey(key), true) = (&facts.content, self.show_secret) else {
            return output::print(public);
        };
        let line = key.encode(&EncodeOptions::new().format(Format::Bare))?;
        let (public, digits) = (public.as_bytes(), &line[..line.len() - 1]);
        output::print_secret(&Zeroizing::new(match self.json {
            true => [b"{\n  \"secret\": \"", digits, b"\",", &public[1..], b"\n"].concat(),
            false => [public, format!("\n{}", Rows::label("secret")).as_bytes(), &line].concat(),
        }))
    }
}

struct Facts {
    content: Content,
    /// The format's name, and words for people.
    format: (&'static str, String),
    /// A signature whose form the user gave has none.
    found: Option<Inspection>,
    certificate: Option<Certificate>,
}

impl Facts {
    fn read(bytes: &[u8], options: &LoadOptions) -> Result<Self, Error> {
        let found = secant::inspect(bytes, options)?;
        let format = found.format();
        let is_certificate = matches!(format, Format::Certificate | Format::CertificateRequest);
        Ok(Self {
            content: found.content().clone(),
            format: (format.name(), format.to_string()),
            // Several certificates of one key have no one name.
            certificate: is_certificate.then(|| Certificate::load(bytes).ok()).flatten(),
            found: Some(found),
        })
    }

    fn of_signature(signature: Signature, form: SignatureFormat) -> Self {
        let words = match form {
            SignatureFormat::Der => Format::DerSignature.to_string(),
            SignatureFormat::Raw => "raw signature".into(),
        };
        let format = (form.name(), words);
        Self { content: Content::Signature(signature), format, found: None, certificate: None }
    }

    fn kind(&self) -> &'static str {
        match self.content {
            Content::SecretKey(_) => "secret-key",
            Content::PublicKey(_) => "public-key",
            Content::Curve(_) => "curve",
            Content::Signature(_) => "signature",
            _ => "other",
        }
    }

    fn has(&self, property: fn(&Inspection) -> bool) -> bool {
        self.found.as_ref().is_some_and(property)
    }

    fn public_point(&self) -> Option<String> {
        self.content.public_key().map(|key| hex(&key.to_sec1(PointFormat::Uncompressed)))
    }

    fn curve(&self) -> Option<&Curve> {
        match &self.content {
            Content::Curve(curve) => Some(curve),
            content => content.public_key().map(PublicKey::curve),
        }
    }

    fn json(&self) -> Result<Value> {
        let mut json = json!({
            "kind": self.kind(),
            "format": self.format.0,
            "encoding": self.found.as_ref().and_then(Inspection::encoding).map(Encoding::name),
            "encrypted": self.has(Inspection::is_encrypted),
            "curve": self.curve().and_then(Curve::name),
            "public_point": self.public_point(),
        });
        if let Some(curve) = self.curve() {
            json["explicit"] = json!(self.has(Inspection::has_explicit_parameters));
            json["parameters"] = report::curve_json(curve)?;
        }
        if let Some(certificate) = &self.certificate {
            json["subject"] = json!(certificate.subject());
            json["issuer"] = json!(certificate.issuer());
        }
        if let Content::Signature(signature) = &self.content {
            json["r"] = json!(hex(&signature.r()));
            json["s"] = json!(hex(&signature.s()));
        }
        Ok(json)
    }

    fn rows(&self) -> Result<Rows> {
        let (mut rows, mut format) = (Rows::default(), vec![self.format.1.clone()]);
        rows.add("kind", self.kind().replace('-', " "));
        format.extend(self.found.as_ref().and_then(Inspection::encoding).map(|e| e.to_string()));
        format.extend(self.has(Inspection::is_encrypted).then(|| "encrypted".into()));
        let is_explicit = self.has(Inspection::has_explicit_parameters);
        format.extend(is_explicit.then(|| "explicit parameters".into()));
        rows.add("format", format.join(", "));
        if let Some(certificate) = &self.certificate {
            rows.add("subject", certificate.subject());
            certificate.issuer().into_iter().for_each(|issuer| rows.add("issuer", issuer));
        }
        if let Some(curve) = self.curve() {
            rows.add_summary(curve);
            // A name says it all. Without one, only the numbers tell which curve this is.
            if curve.name().is_none() {
                rows.add_parameters(curve)?;
            }
        }
        if let Some(point) = self.public_point() {
            rows.add("public point", point);
        }
        if let Content::Signature(signature) = &self.content {
            rows.add("r", hex(&signature.r()));
            rows.add("s", hex(&signature.s()));
        }
        Ok(rows)
    }
}
