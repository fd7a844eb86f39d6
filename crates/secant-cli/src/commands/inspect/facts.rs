//! What is known of one item of a file, as rows and as JSON.

use base16ct::lower::encode_string as hex;
use secant::{Certificate, Content, Curve, Encoding, Entry, Error, Format, Inspection};
use secant::{PointFormat, PublicKey, Signature};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::report::{self, Rows};
use crate::signature::SignatureFormat;
use crate::time;

#[derive(Default)]
pub(super) struct Facts {
    /// One whose form the user gave.
    signature: Option<Box<Content>>,
    /// The format's name, and words for people.
    format: Option<(&'static str, String)>,
    /// Such a signature has none.
    pub(super) entry: Option<Entry>,
}

impl Facts {
    pub(super) fn of_entry(entry: Entry) -> Self {
        let mut facts = Self { entry: Some(entry), ..Self::default() };
        let list = facts.is_revocation_list().then_some(Format::RevocationList);
        let format = facts.found().map(Inspection::format).or(list);
        facts.format = format.map(|format| (format.name(), format.to_string()));
        facts
    }

    pub(super) fn of_signature(signature: Signature, form: SignatureFormat) -> Self {
        let words = match form {
            SignatureFormat::Der => Format::DerSignature.to_string(),
            SignatureFormat::Raw => "raw signature".into(),
        };
        Self {
            signature: Some(Content::Signature(signature).into()),
            format: Some((form.name(), words)),
            entry: None,
        }
    }

    /// `None` if the item cannot be used.
    pub(super) fn content(&self) -> Option<&Content> {
        self.signature.as_deref().or(self.found().map(Inspection::content))
    }

    fn found(&self) -> Option<&Inspection> {
        self.entry.as_ref()?.inspection().ok()
    }

    fn certificate(&self) -> Option<&Certificate> {
        self.entry.as_ref()?.certificate()
    }

    pub(super) fn is_revocation_list(&self) -> bool {
        let fault = self.entry.as_ref().and_then(|entry| entry.inspection().err());
        self.certificate().is_some() && matches!(fault, Some(Error::WrongKind { .. }))
    }

    pub(super) fn is(&self, other: &Inspection) -> bool {
        let (own, content) = (self.found().map(Inspection::format), other.content());
        let is_alike =
            |own: &Content| kind(own) == kind(content) && own.public_key() == content.public_key();
        own == Some(other.format()) && self.content().is_some_and(is_alike)
    }

    fn public_key(&self) -> Option<&PublicKey> {
        self.content()?.public_key()
    }

    fn public_point(&self) -> Option<String> {
        self.public_key().map(|key| hex(&key.to_sec1(PointFormat::Uncompressed)))
    }

    fn curve(&self) -> Option<&Curve> {
        match self.content()? {
            Content::Curve(curve) => Some(curve),
            content => content.public_key().map(PublicKey::curve),
        }
    }

    /// Each with its key in JSON. A row's label has spaces for the underscores.
    fn details(&self) -> Vec<(&'static str, Value)> {
        let mut details = Vec::new();
        if let Some(entry) = self.entry.as_ref().filter(|entry| entry.key_id().is_some()) {
            details.push(("key_id", json!(entry.key_id())));
        }
        if self.public_key().is_some_and(PublicKey::is_for_agreement_only) {
            details.push(("only_for", json!("key agreement")));
        }
        if let Some(certificate) = self.certificate() {
            details.extend([
                ("issuer_key_id", json!(certificate.issuer_key_id().map(hex))),
                ("serial", json!(certificate.serial().map(hex))),
                ("not_before", json!(certificate.not_before().map(time::in_words))),
                ("not_after", json!(certificate.not_after().map(time::in_words))),
                ("ca", json!(certificate.is_ca())),
            ]);
        }
        if let Some(Content::Signature(signature)) = self.content() {
            details.extend([("r", json!(hex(&signature.r()))), ("s", json!(hex(&signature.s())))]);
        }
        details
    }

    pub(super) fn json(&self) -> Result<Value> {
        let mut json = json!({
            "kind": self.content().map(kind).or(self.entry.as_ref().map(|_| "other")),
            "description": self.entry.as_ref().map(Entry::description),
            "line": self.entry.as_ref().and_then(Entry::line),
            "format": self.format.as_ref().map(|format| format.0),
            "encoding": self.found().and_then(Inspection::encoding).map(Encoding::name),
            "encrypted": self.found().is_some_and(Inspection::is_encrypted),
            "curve": self.curve().and_then(Curve::name),
            "public_point": self.public_point(),
        });
        if let Some(curve) = self.curve() {
            json["explicit"] = json!(self.found().is_some_and(Inspection::has_explicit_parameters));
            json["parameters"] = report::curve_json(curve)?;
        }
        if let Some(certificate) = self.certificate() {
            json["subject"] = json!(certificate.subject());
            json["issuer"] = json!(certificate.issuer());
        }
        self.details().into_iter().for_each(|(key, value)| json[key] = value);
        Ok(json)
    }

    pub(super) fn add_rows(&self, rows: &mut Rows) -> Result {
        match (self.content(), &self.entry) {
            (Some(content), _) => rows.add("kind", kind(content).replace('-', " ")),
            (None, entry) => entry.iter().for_each(|entry| rows.add("kind", entry.description())),
        }
        if let (Some(_), Some((_, words))) = (self.content(), &self.format) {
            let has = |property: fn(&Inspection) -> bool| self.found().is_some_and(property);
            let mut format = vec![words.clone()];
            format.extend(self.found().and_then(Inspection::encoding).map(|e| e.to_string()));
            format.extend(has(Inspection::is_encrypted).then(|| "encrypted".into()));
            format.extend(
                has(Inspection::has_explicit_parameters).then(|| "explicit parameters".into()),
            );
            rows.add("format", format.join(", "));
        }
        if let Some(certificate) = self.certificate() {
            if !self.is_revocation_list() {
                rows.add("subject", certificate.subject());
            }
            certificate.issuer().into_iter().for_each(|issuer| rows.add("issuer", issuer));
        }
        if let Some(curve) = self.curve() {
            rows.add_summary(curve);
            // A name says it all. Without one, only the numbers tell which curve this is.
            if curve.name().is_none() {
                rows.add_parameters(curve)?;
            }
        }
        self.public_point().into_iter().for_each(|point| rows.add("public point", point));
        for (key, value) in self.details() {
            let words = value.as_str().or((value == true).then_some("yes"));
            words.into_iter().for_each(|words| rows.add(&key.replace('_', " "), words));
        }
        Ok(())
    }
}

fn kind(content: &Content) -> &'static str {
    match content {
        Content::SecretKey(_) => "secret-key",
        Content::PublicKey(_) => "public-key",
        Content::Curve(_) => "curve",
        Content::Signature(_) => "signature",
        _ => "other",
    }
}
