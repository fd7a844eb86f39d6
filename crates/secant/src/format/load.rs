//! The calls that read keys, curves and certificates.

use alloc::vec::Vec;

use super::container::{pkcs8, sec1, spki};
use super::context::Context;
use super::file::File;
use super::item::{Item, Kind};
use super::stored::StoredKey;
use super::{Content, Entry, Inspection, LoadOptions, MAX_FILE_LEN};
use crate::error::Result;
use crate::{Curve, Error, PublicKey, SecretKey, wipe};

/// Reads a file that may hold a key, a curve or a DER signature.
///
/// It gives the key that [`SecretKey::load_with`] or else [`PublicKey::load_with`] would. A curve or
/// a signature is given only if the file has no key.
pub fn inspect(bytes: &[u8], options: &LoadOptions) -> Result<Inspection> {
    File::with(bytes, options, Kind::SecretKey, |file| {
        let has = |kind| file.all(kind).next().is_some();
        let found = match file.items.iter().any(Item::is_key) {
            false if has(Kind::Curve) => file.single(Kind::Curve),
            false if has(Kind::Signature) => file.single(Kind::Signature),
            _ => file.key(),
        }?;
        found.content.check_trust(options).map(|()| found.clone())
    })
}

/// Lists everything in a file, in its order, and chooses nothing.
///
/// ```
/// # use secant::{Curve, EncodeOptions, LoadOptions, SecretKey};
/// let mut file = Vec::new();
/// for name in ["P-256", "K-233"] {
///     file.extend(SecretKey::generate(&Curve::named(name)?)?.encode(&EncodeOptions::new())?.iter());
/// }
/// assert!(SecretKey::load(&file).is_err());
///
/// let entries = secant::inspect_all(&file, &LoadOptions::new())?;
/// assert_eq!(entries[1].description(), "a secret key on sect233k1");
/// let second = LoadOptions::new().key_id(entries[1].key_id().unwrap());
/// assert_eq!(SecretKey::load_with(&file, &second)?.curve().name(), Some("sect233k1"));
/// # Ok::<(), secant::Error>(())
/// ```
pub fn inspect_all(bytes: &[u8], options: &LoadOptions) -> Result<Vec<Entry>> {
    File::with(bytes, options, Kind::SecretKey, |file| {
        let entry = |item: &Item| {
            let found = file.open(item).and_then(|found| match item.kind {
                Kind::Revoked => Err(item.kind.instead_of(Kind::PublicKey)),
                _ => found.content.check_trust(options).map(|()| found.clone().into()),
            });
            let (description, key_id) = (file.describe(item), file.key_id(item));
            Entry {
                line: item.line,
                description,
                key_id,
                certificate: item.certificate.clone(),
                found,
            }
        };
        Ok(file.items.iter().map(entry).collect())
    })
}

/// One structure in strict DER.
fn strict<T>(
    der: &[u8],
    wanted: Kind,
    read: fn(&[u8], &Context) -> Result<StoredKey>,
    pick: fn(Content) -> Result<T>,
) -> Result<T> {
    if der.len() > MAX_FILE_LEN {
        return Err(Error::TooLarge);
    }
    let options = LoadOptions::new();
    wipe::behind_files(|| {
        let content = read(der, &Context::new(&options, wanted))?.check(None)?;
        content.check_trust(&options).and_then(|()| pick(content))
    })
}

impl SecretKey {
    /// Reads the secret key of a file in any [`Format`](crate::Format) that has one, going by its content. The
    /// file may be binary, PEM, JSON, hex, base64 or a list of byte values.
    ///
    /// A file with several keys is an error, and a public key beside the secret must be its own.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_with(bytes, &LoadOptions::new())
    }

    /// The same with options. With a passphrase it also reads an encrypted key, and with a curve a
    /// bare scalar, which must be the whole file and as wide as the order.
    pub fn load_with(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        File::with(bytes, options, Kind::SecretKey, |file| {
            file.key()?.content.clone().into_secret_key()
        })
    }

    /// Reads PKCS#8 in DER, and nothing else.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self> {
        strict(der, Kind::SecretKey, pkcs8::read, Content::into_secret_key)
    }

    /// Reads SEC 1 in DER, and nothing else.
    pub fn from_sec1_der(der: &[u8]) -> Result<Self> {
        strict(der, Kind::SecretKey, sec1::read, Content::into_secret_key)
    }
}

impl PublicKey {
    /// Reads the public key of a file in any [`Format`](crate::Format), or the public half of its secret key. A
    /// chain of certificates gives the key of its leaf, and nothing in it is verified.
    ///
    /// Explicit parameters must be those of a named curve; [`LoadOptions`] can allow others.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_with(bytes, &LoadOptions::new())
    }

    /// The same with options. With a curve it also reads a bare point.
    pub fn load_with(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        File::with(bytes, options, Kind::PublicKey, |file| {
            // Anyone can send a secret key file, so it earns its curve no trust.
            let key = file.key()?.content.clone().into_public_key()?;
            options.check_trust(key.curve()).map(|()| key)
        })
    }

    /// Reads SPKI in DER on a named curve, and nothing else.
    pub fn from_spki_der(der: &[u8]) -> Result<Self> {
        strict(der, Kind::PublicKey, spki::read, Content::into_public_key)
    }
}

impl Curve {
    /// Reads EC PARAMETERS or a JSON curve, and validates them as
    /// [`CurveBuilder::build`](crate::CurveBuilder::build) does.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_with(bytes, &LoadOptions::new().allow_unnamed_curve(true))
    }

    /// The same for someone else's parameters. As for a public key, an unnamed curve must be the one
    /// in the options or be allowed by them, and is otherwise refused before it is validated.
    pub fn decode_with(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        File::with(bytes, options, Kind::Curve, |file| {
            let curve = file.single(Kind::Curve)?.content.curve().expect("it was read as a curve");
            options.check_trust(curve).map(|()| curve.clone())
        })
    }
}

#[cfg(feature = "x509")]
impl super::Certificate {
    /// Reads the one certificate, request or revocation list in a file, or the leaf of its chain.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let options = LoadOptions::new();
        File::with(bytes, &options, Kind::PublicKey, |file| {
            // What is damaged may be the leaf.
            for item in file.all(Kind::Unknown) {
                file.open(item).map_err(|fault| match fault {
                    Error::CurveRequired => Error::malformed("the file is not a certificate"),
                    fault => fault,
                })?;
            }
            let signed =
                Vec::from_iter(file.items.iter().filter(|item| item.certificate.is_some()));
            let leaves = super::chain::leaves(signed);
            let mut certificates = leaves.iter().filter_map(|item| item.certificate.as_deref());
            let found = file.items[0].kind.in_words();
            let first =
                certificates.next().ok_or(Error::WrongKind { expected: "a certificate", found })?;
            match certificates.all(|other| other.seal.signed == first.seal.signed) {
                true => Ok(first.clone()),
                false => Err(file.several("certificates", &leaves)),
            }
        })
    }
}
