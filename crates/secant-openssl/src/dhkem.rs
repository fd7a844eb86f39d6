//! HPKE's DeriveKeyPair (RFC 9180, section 7.1.3), which OpenSSL asks of the key manager.

use secant::{Curve, Error, Hash, SecretKey, kdf, wipe};
use zeroize::Zeroizing;

use crate::failure::{Reason, Result};

pub(crate) fn derive_key(curve: &Curve, material: &[u8]) -> Result<SecretKey> {
    let (kem_id, hash, first_byte_mask) = match curve.name() {
        Some("secp256r1") => (0x10, Hash::Sha256, 0xff),
        Some("secp384r1") => (0x11, Hash::Sha384, 0xff),
        Some("secp521r1") => (0x12, Hash::Sha512, 0x01),
        _ => return Err(Reason::NotSupported.because("dhkem-ikm needs P-256, P-384 or P-521")),
    };
    let len = curve.order_bits().div_ceil(8);
    if material.len() < len {
        return Err(Reason::BadParameter.because(format!("dhkem-ikm needs {len} bytes or more")));
    }
    let suite = [&b"HPKE-v1KEM"[..], &[0, kem_id]].concat();
    wipe::behind(|| {
        let labeled = Zeroizing::new([&suite, &b"dkp_prk"[..], material].concat());
        let mut candidate = Zeroizing::new(vec![0; len]);
        for counter in 0..=u8::MAX {
            let info = [&[0, len as u8][..], &suite, b"candidate", &[counter]].concat();
            kdf::hkdf(hash, &labeled, b"", &info, &mut candidate)?;
            candidate[0] &= first_byte_mask;
            // A rejected candidate tells nothing about the next.
            match SecretKey::from_bytes(curve, &candidate) {
                Err(Error::ScalarOutOfRange) => {}
                key => return Ok(key?),
            }
        }
        Err(Error::ScalarOutOfRange.into())
    })
}
