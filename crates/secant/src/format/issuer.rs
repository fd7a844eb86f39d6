//! Finds a certificate's issuer in a file, and checks one against the other.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use der::DateTime;

use super::file::File;
use super::item::{Item, Kind};
use super::{Certificate, LoadOptions};
use crate::error::Result;
use crate::{Error, PublicKey};

/// The bits of X.509's key usage.
const SIGNS_CERTIFICATES: u8 = 0x04;
const SIGNS_REVOCATION_LISTS: u8 = 0x02;

impl Certificate {
    /// Checks the certificate against the file `issuers`, which is one key or a bundle, and gives
    /// the key that signed it. `time` is in seconds from 1970.
    ///
    /// The signature must hold, and `time` must be within the certificate's dates. An issuer that
    /// is itself a certificate must have the name that this one gives, be a CA whose key usage allows
    /// the signature, and not have expired. Otherwise the error is [`Error::InvalidSignature`] or
    /// [`Error::InvalidCertificate`].
    ///
    /// This is one link and not path validation: every key in `issuers` is trusted, and revocation
    /// and other extensions are not looked at.
    pub fn verify(&self, issuers: &[u8], options: &LoadOptions, time: i64) -> Result<PublicKey> {
        File::with(issuers, options, Kind::PublicKey, |file| {
            let mut signers = self.signers(file)?;
            self.check_dates(time)?;
            // A key beside its certificate is bound by what that says.
            if signers.iter().any(|item| item.certificate.is_some()) {
                signers.retain(|item| item.certificate.is_some());
            }
            let check = |item: &&Item| match &item.certificate {
                Some(issuer) => self.check_issuer(issuer, time),
                None => Ok(()),
            };
            if !signers.iter().any(|item| check(item).is_ok()) {
                check(&signers[0])?;
            }
            file.public_key(signers[0]).cloned()
        })
    }

    /// The key in the file `issuers` that made the signature. Nothing else is checked.
    pub fn find_signer(&self, issuers: &[u8], options: &LoadOptions) -> Result<PublicKey> {
        File::with(issuers, options, Kind::PublicKey, |file| {
            file.public_key(self.signers(file)?[0]).cloned()
        })
    }

    /// The items whose key made the signature, those with the issuer's name first. There is one
    /// at least.
    fn signers<'i>(&self, file: &'i File) -> Result<Vec<&'i Item>> {
        let (options, mut keys) = (file.context.options, file.keys()?);
        if let Some(id) = &options.key_id {
            keys = file.with_id(&keys, id)?;
        }
        let digest = self.digest()?;
        let verify = |item: &Item| {
            let key = file.public_key(item)?;
            options.check_trust(key.curve())?;
            let hash = item.certificate.as_ref().and_then(|issuer| issuer.key_hash);
            let own = hash.filter(|&hash| hash != digest.hash() && self.key_hash.is_some());
            let other = own.map(|hash| hash.digest(&self.seal.signed));
            self.verify_digest(other.as_ref().unwrap_or(&digest), key)?;
            file.refuse_revoked(key)
        };
        let may_be_named = |item: &&Item| {
            item.certificate
                .as_ref()
                .is_none_or(|other| Some(&other.subject) == self.issuer.as_ref())
        };
        let (named, others): (Vec<_>, Vec<_>) = keys.iter().copied().partition(may_be_named);
        let signers = |items: &[&'i Item]| {
            Vec::from_iter(items.iter().copied().filter(|i| verify(i).is_ok()))
        };
        let mut found = signers(&named);
        if found.iter().all(|item| item.certificate.is_none()) {
            found.extend(signers(&others));
        }
        if !found.is_empty() {
            return Ok(found);
        }
        // A key that could not be tried may be the right one, so that is not called invalid.
        let suspects = if keys.len() == 1 { &keys } else { &named };
        let faults = Vec::from_iter(suspects.iter().filter_map(|item| verify(item).err()));
        let untried = faults.iter().find(|&fault| *fault != Error::InvalidSignature);
        Err(untried.or(faults.first()).cloned().unwrap_or_else(|| match &self.issuer {
            Some(name) => invalid(format!("its issuer is not in the file: {name}")),
            None => Error::InvalidSignature,
        }))
    }

    fn check_dates(&self, time: i64) -> Result<()> {
        self.flaw.clone().map_or(Ok(()), Err)?;
        match (self.not_before, self.not_after) {
            (Some(start), _) if time < start => {
                Err(invalid(format!("it is not yet valid, until {}", in_words(start))))
            }
            (_, Some(end)) if time > end => {
                Err(invalid(format!("it expired on {}", in_words(end))))
            }
            _ => Ok(()),
        }
    }

    /// An issuer's first day is not checked, since a CA that renews its certificate moves it.
    fn check_issuer(&self, issuer: &Self, time: i64) -> Result<()> {
        let Some(name) = &self.issuer else { return Ok(()) };
        if *name != issuer.subject {
            let signer = &issuer.subject;
            return Err(invalid(format!("it names the issuer {name}, but {signer} signed it")));
        }
        // A certificate that is trusted as it is need not be a CA's.
        if issuer.seal.signed == self.seal.signed {
            return Ok(());
        }
        issuer.flaw.clone().map_or(Ok(()), Err)?;
        let usage =
            if self.is_revocation_list { SIGNS_REVOCATION_LISTS } else { SIGNS_CERTIFICATES };
        let fault = match issuer.not_after {
            _ if !issuer.is_ca => "is not a CA".into(),
            _ if issuer.key_usage.is_some_and(|bits| bits & usage == 0) => {
                "has a key usage that does not allow this signature".into()
            }
            Some(end) if time > end => format!("expired on {}", in_words(end)),
            _ => return Ok(()),
        };
        Err(invalid(format!("its issuer, {name}, {fault}")))
    }
}

fn invalid(detail: String) -> Error {
    Error::InvalidCertificate { detail }
}

fn in_words(time: i64) -> String {
    let time = u64::try_from(time).ok().map(Duration::from_secs);
    let time = time.and_then(|time| DateTime::from_unix_duration(time).ok());
    time.map_or_else(|| "a day before 1970".into(), |time| time.to_string())
}
