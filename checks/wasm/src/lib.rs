//! What `check.js` calls. Keys are PEM, and signatures DER under SHA-256.

use secant::{Curve, EncodeOptions, Hash, PublicKey, SecretKey, Signature};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn generate(curve: &str) -> Result<Vec<u8>, JsError> {
    Ok(SecretKey::generate(&Curve::named(curve)?)?.encode(&EncodeOptions::new())?.to_vec())
}

#[wasm_bindgen]
pub fn sign(key: &[u8], message: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(SecretKey::load(key)?.sign(Hash::Sha256, message)?.to_der())
}

#[wasm_bindgen]
pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), JsError> {
    Ok(PublicKey::load(key)?.verify(Hash::Sha256, message, &Signature::from_der(signature)?)?)
}
