//! The MAC of a PKCS#12 file: that of RFC 7292, or PBMAC1 (RFC 9579).

use alloc::format;
use alloc::string::ToString;

use der::asn1::{ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Sequence};
use spki::AlgorithmIdentifierRef as Algorithm;

use super::kdf::{Kdf, Prf, pkcs12_for};
use super::{PRFS, Pbes2, Pbkdf, cost, parameters, read_kdf};
use crate::error::{Result, der_error};
use crate::format::der_values::oid;
use crate::format::text;
use crate::{Error, Hash};

const PBMAC1: ObjectIdentifier = oid("1.2.840.113549.1.5.14");

/// In the order of [`PRFS`], which has the OID of each one's HMAC.
const HASHES: [(Hash, Prf); 7] = [
    (Hash::Sha1, pkcs12_for::<sha1::Sha1, 3>),
    (Hash::Sha224, pkcs12_for::<sha2::Sha224, 3>),
    (Hash::Sha256, pkcs12_for::<sha2::Sha256, 3>),
    (Hash::Sha384, pkcs12_for::<sha2::Sha384, 3>),
    (Hash::Sha512, pkcs12_for::<sha2::Sha512, 3>),
    (Hash::Sha512_224, pkcs12_for::<sha2::Sha512_224, 3>),
    (Hash::Sha512_256, pkcs12_for::<sha2::Sha512_256, 3>),
];

#[derive(Sequence)]
struct MacData<'a> {
    mac: DigestInfo<'a>,
    salt: &'a OctetStringRef,
    iterations: Option<UintRef<'a>>,
}

#[derive(Sequence)]
struct DigestInfo<'a> {
    algorithm: Algorithm<'a>,
    tag: &'a OctetStringRef,
}

/// Whether the `MacData` in `der` holds for the message.
pub(in crate::format) fn has_mac(der: &[u8], message: &[u8], passphrase: &[u8]) -> Result<bool> {
    let unreadable = der_error("the MAC of the PKCS#12 file");
    let unknown = |oid| Error::unsupported(format!("a PKCS#12 file with the MAC {oid}"));
    let MacData { mac, salt, iterations } = MacData::from_der(der).map_err(unreadable)?;
    let (hash, kdf, key_len) = if mac.algorithm.oid == PBMAC1 {
        // Its parameters are laid out as those of PBES2.
        let Pbes2 { kdf, cipher: hmac } =
            parameters(&mac.algorithm).decode_as().map_err(unreadable)?;
        let Pbkdf { key_len, .. } = parameters(&kdf).decode_as().map_err(unreadable)?;
        let key_len =
            key_len.filter(|len| (20..=128).contains(len)).ok_or_else(|| unknown(kdf.oid))?;
        let row = PRFS.iter().position(|row| row.0 == hmac.oid).ok_or_else(|| unknown(hmac.oid))?;
        (HASHES[row].0, read_kdf(&kdf)?, key_len.into())
    } else {
        let hash = Hash::with_oid(&mac.algorithm.oid.to_string());
        let row = HASHES.iter().find(|row| Some(row.0) == hash);
        let &(hash, prf) = row.ok_or_else(|| unknown(mac.algorithm.oid))?;
        (hash, Kdf::iterated(prf, salt.as_bytes(), iterations.map_or(1, cost))?, hash.digest_len())
    };
    let tag = hash.hmac(&kdf.derive(Some(passphrase), key_len)?, &[message]);
    // Whether the passphrase is right is public.
    Ok(text::is_same(&tag[..hash.digest_len()], mac.tag.as_bytes()))
}
