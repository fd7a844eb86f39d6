//! Picks the one thing that is meant from those in a file. `docs/formats.md` states each rule.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::file::{File, computed_id};
use super::item::{Item, Kind};
use super::{Format, Inspection, chain, digits, text};
use crate::error::Result;
use crate::{Error, PointFormat, PublicKey};

impl File<'_> {
    /// The key, of whichever kind. With a secret wanted, it is the secret one if the file has both.
    pub(super) fn key(&self) -> Result<&Inspection> {
        let keys = self.keys()?;
        let keys = match &self.context.options.key_id {
            Some(id) => self.with_secret(self.with_id(&keys, id)?, &keys),
            None => self.on_curve(self.without_own_certificates(chain::leaves(keys))),
        };
        let item = self.only(keys)?;
        self.refuse_revoked(self.public_key(item)?)?;
        self.open(item)
    }

    /// All that count as keys. There is at least one.
    pub(super) fn keys(&self) -> Result<Vec<&Item>> {
        let mut revoked = BTreeSet::new();
        revoked.extend(self.all(Kind::Revoked).map(|item| &*item.bytes));
        let is_live =
            |item: &&Item| item.kind != Kind::PublicKey || !revoked.contains(&*item.bytes);
        let keys = Vec::from_iter(self.items.iter().filter(|item| item.is_key()).filter(is_live));
        match keys.is_empty() {
            true if !revoked.is_empty() => Err(is_revoked()),
            true => Err(self.absent(self.context.wanted)),
            false => Ok(keys),
        }
    }

    /// A key is revoked in whichever syntax the file repeats it.
    pub(super) fn refuse_revoked(&self, key: &PublicKey) -> Result<()> {
        let point = key.to_sec1(PointFormat::Uncompressed);
        let holds_it = |item: &Item| item.bytes.windows(point.len()).any(|bytes| bytes == point);
        if self.all(Kind::Revoked).any(holds_it) { Err(is_revoked()) } else { Ok(()) }
    }

    /// The one curve or signature, which the file may repeat.
    pub(super) fn single(&self, kind: Kind) -> Result<&Inspection> {
        let items = Vec::from_iter(self.all(kind));
        let first = self.open(items.first().ok_or_else(|| self.absent(kind))?)?;
        for item in &items {
            if !self.open(item)?.content.is_same(&first.content) {
                let things = if kind == Kind::Curve { "curves" } else { "signatures" };
                return Err(self.several(things, &items));
            }
        }
        // What is damaged may be another of the kind.
        self.all(Kind::Unknown).try_for_each(|item| self.open(item).map(drop))?;
        Ok(first)
    }

    /// Says what is there instead.
    pub(super) fn absent(&self, wanted: Kind) -> Error {
        let item = self.all(Kind::Unknown).next().unwrap_or(&self.items[0]);
        match item.kind {
            Kind::Unknown | Kind::Other => self.open(item).err(),
            _ => None,
        }
        .unwrap_or_else(|| item.kind.instead_of(wanted))
    }

    pub(super) fn several(&self, things: &str, items: &[&Item]) -> Error {
        let detail = format!("the file holds several different {things}: {}", self.list(items));
        Error::Ambiguous { detail }
    }

    /// The id as it is, else as hex in any spelling, else as the one that is made from a key.
    pub(super) fn with_id<'i>(&self, keys: &[&'i Item], id: &str) -> Result<Vec<&'i Item>> {
        let hex = digits::from_hex(id.as_bytes()).map(|id| base16ct::lower::encode_string(&id));
        let is_named = |item: &Item, id: &str| item.ids.iter().any(|own| own == id);
        let computed = |item: &Item| self.public_key(item).ok().map(computed_id);
        let tests: [&dyn Fn(&Item) -> bool; 3] = [
            &|item| is_named(item, id),
            &|item| match item.format {
                Some(Format::Jwk) => false,
                // `keytool` writes an alias in lower case.
                Some(Format::Pkcs12) if is_named(item, &id.to_lowercase()) => true,
                _ => hex.as_ref().is_some_and(|hex: &String| is_named(item, hex)),
            },
            &|item| hex.is_some() && computed(item) == hex,
        ];
        let found =
            tests.map(|test| move || Vec::from_iter(keys.iter().copied().filter(|i| test(i))));
        if let Some(found) = found.iter().map(|find| find()).find(|found| !found.is_empty()) {
            return Ok(found);
        }
        keys.iter().try_for_each(|item| self.require_unlocked(item))?;
        let detail = format!("no key has that id; the file holds {}", self.list(keys));
        Err(Error::NoSuchKey { detail })
    }

    /// The id of a certificate or a public key also names its secret key.
    fn with_secret<'i>(&self, mut picked: Vec<&'i Item>, keys: &[&'i Item]) -> Vec<&'i Item> {
        if self.context.wanted == Kind::SecretKey
            && picked.iter().all(|item| item.kind == Kind::PublicKey)
            && let Ok(key) = self.public_key(picked[0])
        {
            let secrets = || keys.iter().copied().filter(|item| item.kind == Kind::SecretKey);
            let own = secrets().find(|item| self.public_key(item) == Ok(key));
            picked.extend(
                own.or_else(|| secrets().find(|item| self.require_unlocked(item).is_err())),
            );
        }
        picked
    }

    /// Certificates beside a secret key do not count if a leaf is its own. And none is a secret.
    fn without_own_certificates<'i>(&self, mut keys: Vec<&'i Item>) -> Vec<&'i Item> {
        let Some(secret) = keys.iter().find(|item| item.kind == Kind::SecretKey) else {
            return keys;
        };
        let is_own = |item: &&Item| {
            item.certificate.is_some()
                && self.public_key(secret).is_ok_and(|key| self.public_key(item) == Ok(key))
        };
        if self.context.wanted == Kind::SecretKey || keys.iter().any(is_own) {
            keys.retain(|item| item.certificate.is_none());
        }
        keys
    }

    /// Drops the keys that are surely not on the caller's curve, unless that is all of them.
    fn on_curve<'i>(&self, keys: Vec<&'i Item>) -> Vec<&'i Item> {
        if self.context.options.curve.is_none() || keys.len() == 1 {
            return keys;
        }
        let may_fit = |item: &&Item| {
            !matches!(
                self.open(item),
                Err(Error::CurveMismatch { .. }
                    | Error::OtherAlgorithm { .. }
                    | Error::UnknownCurve { .. })
            )
        };
        let fitting = Vec::from_iter(keys.iter().copied().filter(may_fit));
        if fitting.is_empty() { keys } else { fitting }
    }

    /// The item with the key that they all hold.
    fn only<'i>(&self, keys: Vec<&'i Item>) -> Result<&'i Item> {
        let first = *keys.iter().find(|item| item.kind == Kind::SecretKey).unwrap_or(&keys[0]);
        let differs =
            |item: &&Item| item.format.is_none() || !text::is_same(&item.bytes, &first.bytes);
        let others = Vec::from_iter(
            keys.iter().copied().filter(|i| !core::ptr::eq(*i, first)).filter(differs),
        );
        if others.is_empty() {
            return Ok(first);
        }
        // No passphrase is asked for a file that will be refused anyway.
        if first.is_encrypted && others.iter().any(|item| item.is_encrypted) {
            return Err(self.several("keys", &keys));
        }
        keys.iter().try_for_each(|item| self.require_unlocked(item))?;
        let key = self.public_key(first);
        if others.iter().all(|item| self.public_key(item) == key) {
            // Keys that fail alike, such as an RSA key and its certificate, give that one error.
            let is_restricted = |item: &&Item| {
                item.kind == first.kind
                    && self.public_key(item).is_ok_and(PublicKey::is_for_agreement_only)
            };
            return Ok(others.into_iter().find(is_restricted).unwrap_or(first));
        }
        // A secret key and a public key on its curve were most likely meant as a pair.
        match others[..] {
            [public]
                if (first.kind, public.kind) == (Kind::SecretKey, Kind::PublicKey)
                    && public.certificate.is_none()
                    && public.ids.is_empty()
                    && key.is_ok_and(|key| {
                        self.public_key(public).is_ok_and(|it| it.curve() == key.curve())
                    }) =>
            {
                Err(Error::KeyMismatch)
            }
            _ => Err(self.several("keys", &keys)),
        }
    }

    /// Nothing can be said of an item that is still encrypted.
    fn require_unlocked(&self, item: &Item) -> Result<()> {
        match self.open(item) {
            Err(error @ (Error::PassphraseRequired | Error::WrongPassphrase)) => Err(error),
            _ => Ok(()),
        }
    }
}

fn is_revoked() -> Error {
    Error::NoSuchKey { detail: "the file marks the key as revoked".into() }
}
