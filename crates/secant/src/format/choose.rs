//! Picks the one thing that is wanted from those in a file, and checks it against the others.

use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};

use super::item::{Item, Items, Kind, distinct, is_damage, several};
use super::stored::{StoredCurve, StoredKey};
use super::{Content, Inspection, LoadOptions, find};
use crate::error::Result;
use crate::{Curve, Error, PublicKey, Signature};

/// An unnamed curve costs far more to validate than a point.
const MAX_VALIDATIONS: usize = 4;

/// `wanted` lists the kinds that would do, the best first.
pub(super) fn read(bytes: &[u8], options: &LoadOptions, wanted: &[Kind]) -> Result<Inspection> {
    let mut file = File::new(find::items(bytes, options.curve.as_ref(), wanted[0])?, options);
    for &kind in wanted {
        // A damaged block may be the very thing that is wanted.
        if kind != Kind::SecretKey
            && let Some(damage) = file.faults.iter().find(|fault| is_damage(fault))
        {
            return Err(damage.clone());
        }
        let found = match kind {
            Kind::SecretKey => file.secret_key(wanted[0]),
            Kind::PublicKey => file.public_key(),
            // A key that is of no use is not answered with its curve.
            _ if kind != wanted[0] && !file.faults.is_empty() => break,
            Kind::Curve => file.curve(),
            Kind::Signature => file.signature(),
        };
        match found {
            Ok(Some(found)) => return Ok(found),
            Ok(None) => {}
            Err(foreign @ Error::OtherAlgorithm { .. }) => file.faults.insert(0, foreign),
            Err(error) => return Err(error),
        }
    }
    let other = file.items.last().map(|item| item.kind.instead_of(wanted[0]));
    Err(file.faults.into_iter().chain(other).next().expect("a file holds something"))
}

/// The DER of the one certificate or request.
#[cfg(feature = "x509")]
pub(super) fn certificate(bytes: &[u8]) -> Result<crate::SecretBytes> {
    const THINGS: &str = "certificates";
    let items = find::items(bytes, None, Kind::PublicKey)?;
    if let Some(damage) = super::item::first_damage(&items) {
        return Err(damage);
    }
    let certificates = items.iter().flatten().filter(|item| item.is_certificate());
    match distinct(certificates, THINGS)?[..] {
        [item] => Ok(item.bytes.clone()),
        [] => Err(match items[0].clone() {
            Ok(item) => Error::WrongKind { expected: "a certificate", found: item.kind.in_words() },
            Err(Error::CurveRequired) => Error::malformed("the file is not a certificate"),
            Err(fault) => fault,
        }),
        _ => Err(several(THINGS)),
    }
}

struct File<'a> {
    items: Vec<Item>,
    faults: Vec<Error>,
    options: &'a LoadOptions,
    /// The first unnamed curve that was validated. The other items most likely repeat it.
    validated: OnceCell<Curve>,
    validations: Cell<usize>,
}

impl<'a> File<'a> {
    fn new(found: Items, options: &'a LoadOptions) -> Self {
        let (mut items, mut faults) = (Vec::new(), Vec::new());
        for item in found {
            item.map_or_else(|fault| faults.push(fault), |item| items.push(item));
        }
        Self { items, faults, options, validated: OnceCell::new(), validations: Cell::new(0) }
    }

    /// Calls `read` with a curve that it need not validate again, and counts the others it meets.
    fn stored(&self, read: impl FnOnce(Option<&Curve>) -> Result<StoredKey>) -> Result<StoredKey> {
        if self.validations.get() >= MAX_VALIDATIONS {
            return Err(several("curves"));
        }
        let known = self.options.curve.as_ref().or(self.validated.get());
        let stored = read(known);
        let mut curves = stored.iter().flat_map(|key| &key.curves).map(|stored| &stored.curve);
        let new = curves.find(|&curve| curve.name().is_none() && Some(curve) != known);
        if let Some(curve) = new {
            self.validated.get_or_init(|| curve.clone());
        }
        let was_costly = new.is_some() || matches!(stored, Err(Error::InvalidParameters(_)));
        self.validations.update(|count| count + usize::from(was_costly));
        stored
    }

    fn stored_key(&self, item: &Item, wanted: Kind) -> Result<StoredKey> {
        self.stored(|known| item.key(known, self.options.passphrase.as_deref(), wanted))
    }

    fn all(&self, kind: Kind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    fn secret_key(&self, wanted: Kind) -> Result<Option<Inspection>> {
        const THINGS: &str = "secret keys";
        let secrets = distinct(self.all(Kind::SecretKey), THINGS)?;
        // Each would cost a key derivation.
        if secrets.iter().filter(|item| item.is_encrypted).count() > 1 {
            return Err(several("encrypted keys"));
        }
        if secrets.is_empty() {
            return Ok(None);
        }
        // The blocks of one file describe one key, so all that they state must agree. Certificates
        // are left out, since a chain holds other people's keys.
        let mut beside = self.stated_curve()?;
        let publics = self.all(Kind::PublicKey).filter(|item| !item.is_certificate());
        for item in distinct(publics, "public keys")? {
            match self.stored_key(item, wanted) {
                Err(Error::OtherAlgorithm { .. }) => {}
                key => beside.extend(key?),
            }
        }
        let own = StoredKey { curves: beside.curves.clone(), ..StoredKey::default() };
        let Some(found) = self.only_key(&secrets, &own, wanted, THINGS)? else { return Ok(None) };
        beside.require_points(public_half(&found))?;
        Ok(Some(found))
    }

    fn public_key(&self) -> Result<Option<Inspection>> {
        const THINGS: &str = "public keys";
        let publics = distinct(self.all(Kind::PublicKey), THINGS)?;
        let alone = || self.only_key(&publics, &self.stated_curve()?, Kind::PublicKey, THINGS);
        // No passphrase is needed for a key that the file also has in the clear.
        if self.all(Kind::SecretKey).all(|item| item.is_encrypted) {
            match alone() {
                Err(Error::Ambiguous { .. }) if self.all(Kind::SecretKey).next().is_some() => {}
                found => return found,
            }
        }
        let own = match self.secret_key(Kind::PublicKey) {
            Err(Error::OtherAlgorithm { .. }) if !publics.is_empty() => return alone(),
            own => own?,
        };
        // The secret key says which certificate of a chain is meant.
        let is_own = |item: &&Item| {
            let found = self.key(item, &StoredKey::default(), Kind::PublicKey);
            found.is_ok_and(|found| own.as_ref().map(public_half) == Some(public_half(&found)))
        };
        if publics.is_empty() || publics.iter().any(is_own) {
            Ok(own)
        } else {
            Err(several("keys"))
        }
    }

    /// The key that all the items hold. Keys of other algorithms count only if there is no other.
    fn only_key(
        &self,
        items: &[&Item],
        beside: &StoredKey,
        wanted: Kind,
        things: &str,
    ) -> Result<Option<Inspection>> {
        let mut only = Ok(None);
        for item in items {
            match (self.key(item, beside, wanted), &only) {
                (Err(Error::OtherAlgorithm { .. }), Ok(Some(_)) | Err(_)) => {}
                (Err(foreign @ Error::OtherAlgorithm { .. }), Ok(None)) => only = Err(foreign),
                (Err(error), _) => return Err(error),
                (Ok(next), Ok(Some(first))) if public_half(&next) != public_half(first) => {
                    return Err(several(things));
                }
                (Ok(_), Ok(Some(_))) => {}
                (Ok(first), _) => only = Ok(Some(first)),
            }
        }
        only
    }

    fn key(&self, item: &Item, beside: &StoredKey, wanted: Kind) -> Result<Inspection> {
        let mut key = self.stored_key(item, wanted)?;
        let is_explicit = key.has_explicit_curve() || beside.has_explicit_curve();
        if !item.is_certificate() {
            key.curves.extend(beside.curves.iter().cloned());
        }
        Ok(Inspection::new(key.check(self.options.curve.as_ref())?, item, is_explicit))
    }

    /// `openssl ecparam -genkey` puts the curve in a block before the key.
    fn stated_curve(&self) -> Result<StoredKey> {
        let mut stated = StoredKey::default();
        for item in distinct(self.all(Kind::Curve), "curves")? {
            stated.extend(self.stored(|known| {
                Ok(StoredKey { curves: [item.curve(known)?].into(), ..StoredKey::default() })
            })?);
        }
        Ok(stated)
    }

    fn curve(&self) -> Result<Option<Inspection>> {
        let curves = self.stated_curve()?.curves;
        let first = curves.first().zip(self.all(Kind::Curve).next());
        let Some((StoredCurve { curve, is_explicit }, item)) = first else {
            return Ok(None);
        };
        if curves.iter().any(|other| other.curve != *curve) {
            return Err(several("curves"));
        }
        self.options.curve.iter().try_for_each(|expected| expected.require_equal(curve))?;
        Ok(Some(Inspection::new(Content::Curve(curve.clone()), item, *is_explicit)))
    }

    fn signature(&self) -> Result<Option<Inspection>> {
        match distinct(self.all(Kind::Signature), "signatures")?[..] {
            [] => Ok(None),
            [item] => {
                let content = Content::Signature(Signature::from_der(&item.bytes)?);
                Ok(Some(Inspection::new(content, item, false)))
            }
            _ => Err(several("signatures")),
        }
    }
}

fn public_half(key: &Inspection) -> &PublicKey {
    key.content.public_key().expect("it was read as a key")
}
