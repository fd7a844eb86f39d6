mod facts;

use std::cell::RefCell;

use facts::Facts;
use secant::{Content, EncodeOptions, Entry, Error, Format, LoadOptions};
use serde_json::Value;
use zeroize::Zeroizing;

use crate::failure::Result;
use crate::input::Input;
use crate::keys::Reading;
use crate::output;
use crate::report::{self, Rows};
use crate::signature::{Found, SignatureFormat};

const EXAMPLES: &str = "\
It lists everything in the file, also keys on unnamed curves, and shows a secret only with
--show-secret.

Examples:
  secant inspect key.pem
  secant inspect fullchain.pem
  secant inspect point.hex --curve secp160r1 --json
  secant inspect signature.txt --curve P-256 --signature-format raw";

/// Explain a file of keys, certificates, curves or a signature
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

    /// Also print the scalar of the secret key
    #[arg(long)]
    show_secret: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(&self) -> Result {
        let mut known = self.reading.open(&[("the file", Some(&self.file))])?;
        if let Some(form) = self.signature_format {
            let found =
                self.file.decode(|bytes| Found::read(bytes, Some(form), known.curve.as_ref()))?;
            let items = vec![Facts::of_signature(found.strict()?.clone(), form)];
            return self.print(&Listing { items, chosen: Some(0) });
        }
        known.options = known.options.allow_unnamed_curve(true);
        // If nobody gives the passphrase, what stands beside the encrypted key can still be listed.
        let locked = RefCell::new(None);
        let listing =
            known.load(&self.file, |bytes, options| Listing::read(bytes, options, &locked));
        self.print(&listing.or_else(|failure| match failure.error() {
            Some(Error::PassphraseRequired) if !self.show_secret => locked.take().ok_or(failure),
            _ => Err(failure),
        })?)
    }

    /// A secret is spliced in, since the formatters would leave copies of it.
    fn print(&self, listing: &Listing) -> Result {
        let public =
            if self.json { report::json_text(&listing.json()?) } else { listing.text()? };
        let chosen = listing.chosen.and_then(|index| listing.items[index].content());
        let (Some(Content::SecretKey(key)), true) = (chosen, self.show_secret) else {
            return output::print(public);
        };
        let line = key.encode(&EncodeOptions::new().format(Format::Bare))?;
        let (public, digits) = (public.as_bytes(), &line[..line.len() - 1]);
        let gap = if listing.items.len() == 1 { "\n" } else { "\n\n" };
        output::print_secret(&Zeroizing::new(match self.json {
            true => [b"{\n  \"secret\": \"", digits, b"\",", &public[1..], b"\n"].concat(),
            false => [public, format!("{gap}{}", Rows::label("secret")).as_bytes(), &line].concat(),
        }))
    }
}

struct Listing {
    items: Vec<Facts>,
    /// The one that the other commands would take.
    chosen: Option<usize>,
}

impl Listing {
    fn read(
        bytes: &[u8],
        options: &LoadOptions,
        locked: &RefCell<Option<Self>>,
    ) -> Result<Self, Error> {
        let entries = secant::inspect_all(bytes, options)?;
        let is_known = |entry: &Entry| {
            entry.certificate().is_some()
                || matches!(entry.inspection(), Ok(_) | Err(Error::OtherAlgorithm { .. }))
        };
        let is_list = entries.len() > 1 && entries.iter().any(is_known);
        let items = Vec::from_iter(entries.into_iter().map(Facts::of_entry));
        match secant::inspect(bytes, options) {
            Ok(found) => {
                let chosen = items.iter().position(|item| item.is(&found));
                Ok(Self { items, chosen })
            }
            Err(error @ Error::PassphraseRequired) => {
                locked.replace(is_list.then_some(Self { items, chosen: None }));
                Err(error)
            }
            Err(error @ (Error::WrongPassphrase | Error::NoSuchKey { .. })) => Err(error),
            Err(_) if is_list => Ok(Self { items, chosen: None }),
            Err(_) if items[0].is_revocation_list() => Ok(Self { items, chosen: Some(0) }),
            Err(error) => Err(error),
        }
    }

    fn json(&self) -> Result<Value> {
        let items = self.items.iter().map(Facts::json).collect::<Result<Vec<_>>>()?;
        let mut json = match self.chosen {
            Some(index) => items[index].clone(),
            None => Facts::default().json()?,
        };
        json["items"] = items.into();
        Ok(json)
    }

    fn text(&self) -> Result<String> {
        let block = |(index, item): (usize, &Facts)| {
            let mut rows = Rows::default();
            if self.items.len() > 1 {
                let line =
                    item.entry.as_ref().and_then(Entry::line).map(|line| format!(", line {line}"));
                let mark = if self.chosen == Some(index) { ", the one that is used" } else { "" };
                rows.add("item", format_args!("{}{}{mark}", index + 1, line.unwrap_or_default()));
            }
            item.add_rows(&mut rows).map(|()| rows.text())
        };
        Ok(self.items.iter().enumerate().map(block).collect::<Result<Vec<_>>>()?.join("\n\n"))
    }
}
