//! A file as its items, each of which is read and checked at most once, and only on demand.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::OnceCell;

use super::container::{self, bare};
use super::context::Context;
use super::item::{Item, Kind};
use super::stored::{StoredCurve, StoredKey};
use super::{Content, Encoding, Inspection, LoadOptions, MAX_BUNDLE_LEN, MAX_FILE_LEN, find, text};
use crate::error::{Result, excerpt};
use crate::{Error, Hash, PointFormat, PublicKey, Signature, wipe};

pub(super) struct File<'a> {
    /// In the order of the file. There is at least one.
    pub(super) items: Vec<Item>,
    pub(super) context: Context<'a>,
    /// The different curves that stand in it by themselves.
    stated: OnceCell<Result<Vec<StoredCurve>>>,
}

impl<'a> File<'a> {
    /// Runs `work` on the file. Any file may hold a secret, so the stack is wiped behind it.
    pub(super) fn with<T>(
        bytes: &[u8],
        options: &'a LoadOptions,
        wanted: Kind,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        wipe::behind_files(|| work(&Self::read(bytes, options, wanted)?))
    }

    fn read(bytes: &[u8], options: &'a LoadOptions, wanted: Kind) -> Result<Self> {
        if bytes.len() > MAX_BUNDLE_LEN {
            return Err(Error::TooLarge);
        }
        let context = Context::new(options, wanted);
        let is_bare = options.curve.as_ref().is_some_and(|curve| bare::is_binary(bytes, curve));
        let items = match !is_bare && text::is_text(bytes) {
            true => find::items(bytes, &context),
            false => Ok(container::in_bytes(bytes, Some(Encoding::Binary), &context)),
        };
        let is_bundle = |items: &Vec<Item>| items.iter().all(|item| item.certificate.is_some());
        if bytes.len() > MAX_FILE_LEN && !items.as_ref().is_ok_and(is_bundle) {
            return Err(Error::TooLarge);
        }
        Ok(Self { items: items?, context, stated: OnceCell::new() })
    }

    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    pub(super) fn open<'i>(&self, item: &'i Item) -> Result<&'i Inspection> {
        item.outcome.get_or_init(|| self.check(item).into()).as_ref().as_ref().map_err(Error::clone)
    }

    pub(super) fn public_key<'i>(&self, item: &'i Item) -> Result<&'i PublicKey> {
        self.open(item)?.content.public_key().ok_or_else(|| item.kind.instead_of(Kind::PublicKey))
    }

    fn check(&self, item: &Item) -> Result<Inspection> {
        let expected = self.context.options.curve.as_ref();
        let mut stored = (item.read)(&item.bytes, &self.context)?;
        let content = match item.kind {
            Kind::Signature => Content::Signature(Signature::from_der(&item.bytes)?),
            Kind::Curve => Content::Curve(stored.curve(expected)?),
            _ if item.certificate.is_some() => stored.check(expected)?,
            _ => self.add_stated_curve(&mut stored).and_then(|()| stored.check(expected))?,
        };
        Ok(Inspection::new(content, item, stored.has_explicit_curve()))
    }

    /// `openssl ecparam -genkey` puts the curve in a block before the key, and the two must agree.
    fn add_stated_curve(&self, key: &mut StoredKey) -> Result<()> {
        let stated = self.stated.get_or_init(|| {
            let mut curves = Vec::<StoredCurve>::new();
            for item in self.all(Kind::Curve) {
                let found = (item.read)(&item.bytes, &self.context)?.curves;
                let is_new = |new: &StoredCurve| curves.iter().all(|old| old.curve != new.curve);
                curves.extend(found.into_iter().find(is_new));
            }
            Ok(curves)
        });
        let stated = stated.as_ref().map_err(Error::clone)?;
        let own = key.curves.first().map(|own| &own.curve);
        // If none is the key's own, all are added, and the check then names the difference.
        match stated.iter().find(|stated| Some(&stated.curve) == own) {
            Some(same) => key.curves.push(same.clone()),
            None => key.curves.extend(stated.iter().cloned()),
        }
        Ok(())
    }

    /// The id that the file gives the item, else one made from its key.
    pub(super) fn key_id(&self, item: &Item) -> Option<String> {
        item.ids.first().cloned().or_else(|| self.public_key(item).ok().map(computed_id))
    }

    /// Such as `a public key on secp256r1, the certificate of CN=Example`.
    pub(super) fn describe(&self, item: &Item) -> String {
        let kind = item.kind.in_words();
        let what = match self.open(item).map(|found| found.content.curve()) {
            Ok(Some(curve)) => format!("{kind} on {curve}"),
            Ok(None) => kind.into(),
            Err(Error::OtherAlgorithm { found }) => found,
            Err(Error::WrongKind { found, .. }) => found.into(),
            Err(Error::CurveMismatch { found, .. }) => format!("{kind} on {found}"),
            Err(Error::UnnamedCurve) => format!("{kind} on an unnamed curve"),
            Err(Error::PassphraseRequired | Error::WrongPassphrase) => "an encrypted key".into(),
            Err(Error::Malformed { detail } | Error::Truncated { detail }) => detail,
            Err(other) => other.to_string(),
        };
        match item.certificate.as_ref().filter(|_| item.is_key()) {
            Some(certificate) => format!("{what}, of {}", excerpt(&certificate.subject())),
            None => what,
        }
    }

    /// The first few items in words, for an error.
    pub(super) fn list(&self, items: &[&Item]) -> String {
        const SHOWN: usize = 4;
        let entries = items.iter().take(SHOWN).map(|item| {
            let line = item.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            let id = self.key_id(item).map(|id| format!(" (id {})", excerpt(&id).escape_debug()));
            format!("{line}{}{}", self.describe(item), id.unwrap_or_default())
        });
        let more = (items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN));
        Vec::from_iter(entries.chain(more)).join("; ")
    }
}

/// The SHA-1 of the uncompressed point, which is what most issuers put in a certificate (RFC 5280,
/// section 4.2.1.2).
pub(super) fn computed_id(key: &PublicKey) -> String {
    base16ct::lower::encode_string(&Hash::Sha1.digest(&key.to_sec1(PointFormat::Uncompressed)))
}
