//! Secant, through its public API.

use std::borrow::Cow;

use secant::{Error, Hash, PointFormat, PublicKey, SecretKey, Signature};

use super::{Contender, Prepared};
use crate::Result;
use crate::inputs::{Inputs, Item};

pub fn contender<'a>(name: &str, inputs: &'a Inputs) -> Result<Contender<'a>> {
    // Graviola builds a table while it parses a point, so it is timed from the encoded point. On
    // the curves where the baseline is the best of it and its rivals, Secant is too.
    let parses = matches!(inputs.curve.name(), Some("secp256r1" | "secp384r1" | "secp521r1"));
    Contender::new(name, inputs, |item| Ok(Secant { item, hash: inputs.hash, parses }))
}

struct Secant<'a> {
    item: &'a Item,
    hash: Hash,
    parses: bool,
}

impl Secant<'_> {
    fn public_key<'k>(&self, parsed: &'k PublicKey, point: &[u8]) -> Result<Cow<'k, PublicKey>> {
        Ok(match self.parses {
            true => Cow::Owned(PublicKey::from_sec1(parsed.curve(), point)?),
            false => Cow::Borrowed(parsed),
        })
    }
}

impl Prepared for Secant<'_> {
    fn generate(&mut self) -> Result<Vec<u8>> {
        let key = SecretKey::generate(self.item.key.curve())?;
        Ok(key.public_key().to_sec1(PointFormat::Uncompressed))
    }

    fn sign(&mut self, message: &[u8]) -> Result<Vec<u8>> {
        Ok(self.item.key.sign(self.hash, message)?.to_der())
    }

    fn verify(&mut self, message: &[u8], signature: &[u8]) -> Result<bool> {
        let key = self.public_key(self.item.key.public_key(), &self.item.point)?;
        match key.verify(self.hash, message, &Signature::from_der(signature)?) {
            Err(Error::InvalidSignature) => Ok(false),
            result => Ok(result.map(|()| true)?),
        }
    }

    fn agree(&mut self) -> Result<Vec<u8>> {
        let peer = self.public_key(&self.item.peer, &self.item.peer_point)?;
        Ok(self.item.key.diffie_hellman(&peer)?.to_vec())
    }
}
