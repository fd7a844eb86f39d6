//! The state of a key agreement.

use std::sync::Arc;

use secant::{PublicKey, SecretKey};
use zeroize::Zeroizing;

use crate::failure::{Reason, Result, require_room};
use crate::ffi::{OpensslHash, Params};
use crate::key::Key;
use crate::provider::Provider;
use crate::value::{Choice, Declared, Kind, Value};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kdf {
    #[default]
    None,
    X963,
}

impl Choice for Kdf {
    const WORDS: &[(&str, Self)] = &[("", Self::None), ("X963KDF", Self::X963)];
}

#[derive(Clone, Default)]
pub(crate) struct Ecdh {
    key: Option<Key>,
    peer: Option<PublicKey>,
    /// It overrides the key's own flag.
    uses_cofactor: Option<bool>,
    kdf: Kdf,
    kdf_hash: Option<Arc<OpensslHash>>,
    kdf_len: usize,
    kdf_info: Zeroizing<Vec<u8>>,
}

impl Ecdh {
    pub(crate) const GETTABLE: &Declared = &[
        (c"ecdh-cofactor-mode", Kind::Int),
        (c"kdf-type", Kind::Text),
        (c"kdf-digest", Kind::Text),
        (c"kdf-outlen", Kind::Size),
        (c"kdf-ukm", Kind::OctetsPointer),
    ];
    pub(crate) const SETTABLE: &Declared = &[
        (c"ecdh-cofactor-mode", Kind::Int),
        (c"kdf-type", Kind::Text),
        (c"kdf-digest", Kind::Text),
        (c"kdf-digest-props", Kind::Text),
        (c"kdf-outlen", Kind::Size),
        (c"kdf-ukm", Kind::Octets),
    ];

    pub(crate) fn start(&mut self, provider: &Provider, key: &Key, params: Params) -> Result {
        (self.key, self.uses_cofactor, self.kdf) = (Some(key.clone()), None, Kdf::None);
        self.set(provider, params)
    }

    pub(crate) fn set_peer(&mut self, peer: &Key) -> Result {
        let (ours, theirs) = (&self.key()?.group.curve, &peer.group.curve);
        if ours != theirs {
            let text = format!("the key is on {ours}, and the peer's on another curve: {theirs}");
            return Err(Reason::CurveMismatch.because(text));
        }
        self.peer = Some(peer.public()?.clone());
        Ok(())
    }

    pub(crate) fn secret_len(&self) -> Result<usize> {
        Ok(match self.kdf {
            Kdf::None => self.key()?.group.curve.field_bits().div_ceil(8),
            Kdf::X963 => self.kdf_len,
        })
    }

    /// Gives the number of bytes written. As in OpenSSL, a short buffer cuts a plain secret.
    pub(crate) fn derive(&self, provider: &Provider, out: &mut [u8]) -> Result<usize> {
        let key = self.key()?.secret()?;
        let peer =
            self.peer.as_ref().ok_or_else(|| Reason::MissingKey.because("no peer is set"))?;
        let agree = if self.uses_cofactor() {
            SecretKey::cofactor_diffie_hellman
        } else {
            SecretKey::diffie_hellman
        };
        let shared = agree(key, peer)?;
        let len = self.secret_len()?.min(out.len());
        match (self.kdf, &self.kdf_hash) {
            (Kdf::None, _) => secant::wipe::behind(|| out[..len].copy_from_slice(&shared[..len])),
            (Kdf::X963, None) => return Err(Reason::InvalidDigest.because("kdf-digest is not set")),
            (Kdf::X963, Some(hash)) => {
                require_room("the derived key", self.kdf_len, out.len())?;
                secant::wipe::behind(|| hash.x963_kdf(&shared, &self.kdf_info, &mut out[..len]))?;
            }
        }
        provider.trace("derive", key.curve());
        Ok(len)
    }

    pub(crate) fn set(&mut self, provider: &Provider, params: Params) -> Result {
        for param in params {
            match param.name() {
                "ecdh-cofactor-mode" => {
                    let mode = param.integer_in(-1..=1)?;
                    self.uses_cofactor = (mode != -1).then_some(mode == 1);
                }
                "kdf-type" => self.kdf = param.choice()?,
                "kdf-digest" => {
                    let query = params.find("kdf-digest-props").map(|p| p.text()).transpose()?;
                    let hash = OpensslHash::fetch(&provider.libcrypto, param.text()?, query)?;
                    self.kdf_hash = Some(Arc::new(hash));
                }
                "kdf-outlen" => self.kdf_len = param.integer()?,
                "kdf-ukm" => self.kdf_info = Zeroizing::new(param.octets()?.to_vec()),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn get(&self, name: &str) -> Option<Value<'_>> {
        Some(match name {
            "ecdh-cofactor-mode" => Value::flag(self.uses_cofactor()),
            "kdf-type" => self.kdf.value()?,
            "kdf-digest" => Value::Text(self.kdf_hash.as_ref().map_or("", |hash| hash.name())),
            "kdf-outlen" => Value::Size(self.kdf_len),
            "kdf-ukm" => Value::Lent(&self.kdf_info),
            _ => return None,
        })
    }

    fn key(&self) -> Result<&Key> {
        self.key.as_ref().ok_or_else(|| Reason::MissingKey.because("no key is set"))
    }

    fn uses_cofactor(&self) -> bool {
        self.uses_cofactor.unwrap_or_else(|| self.key.as_ref().is_some_and(Key::uses_cofactor))
    }
}
