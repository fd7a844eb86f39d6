//! The state of a signing or a verification.

use std::sync::Arc;

use secant::{Curve, Digest, Error, Hash, SignOptions, Signature};
use spki::der::Encode;
use spki::{AlgorithmIdentifierRef, ObjectIdentifier};

use crate::failure::{Failure, Reason, Result};
use crate::ffi::{Hasher, OpensslHash, Params};
use crate::key::Key;
use crate::provider::Provider;
use crate::value::{Declared, Kind, Value};

/// The hashes that RFC 6979 can use here: OpenSSL's name, and the OID of ECDSA with it.
const HASHES: [(&std::ffi::CStr, Hash, Option<&str>); 11] = [
    (c"SHA2-256", Hash::Sha256, Some("1.2.840.10045.4.3.2")),
    (c"SHA2-384", Hash::Sha384, Some("1.2.840.10045.4.3.3")),
    (c"SHA2-512", Hash::Sha512, Some("1.2.840.10045.4.3.4")),
    (c"SHA2-224", Hash::Sha224, Some("1.2.840.10045.4.3.1")),
    (c"SHA1", Hash::Sha1, Some("1.2.840.10045.4.1")),
    (c"SHA2-512/224", Hash::Sha512_224, None),
    (c"SHA2-512/256", Hash::Sha512_256, None),
    (c"SHA3-224", Hash::Sha3_224, Some("2.16.840.1.101.3.4.3.9")),
    (c"SHA3-256", Hash::Sha3_256, Some("2.16.840.1.101.3.4.3.10")),
    (c"SHA3-384", Hash::Sha3_384, Some("2.16.840.1.101.3.4.3.11")),
    (c"SHA3-512", Hash::Sha3_512, Some("2.16.840.1.101.3.4.3.12")),
];

#[derive(Default)]
pub(crate) struct Ecdsa {
    /// The caller's query for hashes.
    properties: Option<String>,
    key: Option<Key>,
    hash: Option<Arc<OpensslHash>>,
    /// The length that the caller has stated, by itself or by naming a hash.
    digest_len: Option<usize>,
    /// While a message is being hashed, the hash cannot change.
    message: Option<Hasher>,
    is_deterministic: bool,
}

impl Ecdsa {
    pub(crate) const GETTABLE: &Declared = &[
        (c"algorithm-id", Kind::Octets),
        (c"digest", Kind::Text),
        (c"digest-size", Kind::Size),
        (c"nonce-type", Kind::Unsigned),
    ];
    pub(crate) const SETTABLE: &Declared = &[
        (c"digest", Kind::Text),
        (c"properties", Kind::Text),
        (c"digest-size", Kind::Size),
        (c"nonce-type", Kind::Unsigned),
        // It forbids a second nonce where r or s is zero, which no test can bring about here.
        (c"kat", Kind::Unsigned),
    ];

    pub(crate) fn new(properties: Option<&str>) -> Self {
        Self { properties: properties.map(String::from), ..Self::default() }
    }

    pub(crate) fn duplicate(&self) -> Result<Self> {
        Ok(Self {
            properties: self.properties.clone(),
            key: self.key.clone(),
            hash: self.hash.clone(),
            message: self.message.as_ref().map(Hasher::duplicate).transpose()?,
            ..*self
        })
    }

    /// Without a key, the last one is used again.
    pub(crate) fn start(
        &mut self,
        provider: &Provider,
        key: Option<&Key>,
        params: Params,
    ) -> Result {
        self.key = key.cloned().or(self.key.take());
        self.message = None;
        self.key()?;
        self.set(provider, params)
    }

    /// Without a hash, the last one is used again.
    pub(crate) fn start_message(
        &mut self,
        provider: &Provider,
        hash: Option<&str>,
        key: Option<&Key>,
        params: Params,
    ) -> Result {
        self.start(provider, key, params)?;
        if let Some(name) = hash.filter(|name| !name.is_empty()) {
            self.choose_hash(provider, name, None)?;
        }
        self.message = Some(Hasher::new(self.hash()?, params)?);
        Ok(())
    }

    pub(crate) fn message(&mut self) -> Result<&mut Hasher> {
        self.message.as_mut().ok_or_else(|| Reason::InvalidData.because("no message is begun"))
    }

    pub(crate) fn finish_message(&mut self) -> Result<Vec<u8>> {
        let digest = self.message()?.finish();
        self.message = None;
        digest
    }

    pub(crate) fn signature_len(&self) -> Result<usize> {
        Ok(longest_signature(&self.key()?.group.curve))
    }

    pub(crate) fn sign(&self, provider: &Provider, digest: &[u8]) -> Result<Vec<u8>> {
        let key = self.key()?.secret()?;
        let is_len_stated = self.check_len(digest)?;
        let signature = if self.is_deterministic {
            let digest = Digest::new(self.hash_for_nonces()?, digest)?;
            key.sign_digest(&digest, &SignOptions::new().deterministic(true))
        } else if is_len_stated {
            key.sign_short_prehash(digest)
        } else {
            key.sign_prehash(digest)
        }?;
        provider.trace("sign", key.curve());
        Ok(signature.to_der())
    }

    pub(crate) fn verify(&self, provider: &Provider, digest: &[u8], der: &[u8]) -> Result<bool> {
        let key = self.key()?.public()?;
        let is_len_stated = self.check_len(digest)?;
        let verdict = Signature::from_der(der).and_then(|signature| {
            if is_len_stated {
                key.verify_short_prehash(digest, &signature)
            } else {
                key.verify_prehash(digest, &signature)
            }
        });
        let is_valid = match verdict {
            Ok(()) => true,
            Err(Error::InvalidSignature) => false,
            Err(error) => return Err(error.into()),
        };
        provider.trace("verify", key.curve());
        Ok(is_valid)
    }

    pub(crate) fn set(&mut self, provider: &Provider, params: Params) -> Result {
        if let Some(name) = params.find("digest") {
            let properties = params.find("properties").map(|param| param.text()).transpose()?;
            self.choose_hash(provider, name.text()?, properties)?;
        }
        if let Some(param) = params.find("digest-size") {
            let len = Some(param.integer()?).filter(|&len| len != 0);
            if self.message.is_some() && len != self.digest_len {
                return Err(hash_is_fixed());
            }
            self.digest_len = len;
        }
        if let Some(param) = params.find("nonce-type") {
            self.is_deterministic = param.integer_in(0..=1)? == 1;
        }
        Ok(())
    }

    pub(crate) fn get(&self, name: &str) -> Result<Option<Value<'_>>> {
        Ok(Some(match name {
            "algorithm-id" => Value::Octets(self.algorithm_id()?),
            "digest" => Value::Text(self.hash.as_ref().map_or("", |hash| hash.name())),
            "digest-size" => Value::Size(self.digest_len.unwrap_or(0)),
            "nonce-type" => Value::flag(self.is_deterministic),
            _ => return Ok(None),
        }))
    }

    pub(crate) fn hash(&self) -> Result<&Arc<OpensslHash>> {
        self.hash.as_ref().ok_or_else(|| Reason::InvalidDigest.because("no digest is named"))
    }

    fn key(&self) -> Result<&Key> {
        self.key.as_ref().ok_or_else(|| Reason::MissingKey.because("no key is set"))
    }

    fn choose_hash(&mut self, provider: &Provider, name: &str, query: Option<&str>) -> Result {
        let hash =
            OpensslHash::fetch(&provider.libcrypto, name, query.or(self.properties.as_deref()))?;
        if self.message.is_some() {
            return (self.hash()?.name() == hash.name()).then_some(()).ok_or_else(hash_is_fixed);
        }
        self.digest_len = Some(hash.digest_len());
        self.hash = Some(Arc::new(hash));
        Ok(())
    }

    /// Whether the caller has stated the digest's length. Only then may it be under 20 bytes.
    fn check_len(&self, digest: &[u8]) -> Result<bool> {
        match self.digest_len {
            Some(len) if len != digest.len() => Err(Reason::DigestLength
                .because(format!("the digest has {} bytes, but must have {len}", digest.len()))),
            stated => Ok(stated.is_some()),
        }
    }

    fn hash_for_nonces(&self) -> Result<Hash> {
        let hash = self.hash()?;
        let row = HASHES.iter().find(|(name, ..)| hash.is(name));
        row.map(|row| row.1).ok_or_else(|| {
            let name = hash.name();
            Reason::NotSupported
                .because(format!("deterministic nonces need SHA-1, SHA-2 or SHA-3, not {name}"))
        })
    }

    fn algorithm_id(&self) -> Result<Vec<u8>> {
        let hash = self.hash()?;
        let encode = || {
            let oid = HASHES.iter().find(|(name, ..)| hash.is(name))?.2?;
            let oid = ObjectIdentifier::new(oid).ok()?;
            AlgorithmIdentifierRef { oid, parameters: None }.to_der().ok()
        };
        encode().ok_or_else(|| {
            Reason::InvalidDigest.because(format!("ECDSA with {} has no identifier", hash.name()))
        })
    }
}

fn hash_is_fixed() -> Failure {
    Reason::InvalidDigest.because("the digest cannot change in the middle of a message")
}

/// The bytes in the DER of two positive integers as long as the order.
pub(crate) fn longest_signature(curve: &Curve) -> usize {
    let with_header = |len: usize| match len {
        ..0x80 => len + 2,
        0x80..0x100 => len + 3,
        _ => len + 4,
    };
    with_header(2 * with_header(curve.order_bits() / 8 + 1))
}
