//! Keys under a passphrase: encrypted PKCS#8 (RFC 8018, RFC 7914, RFC 7292), and OpenSSL's older
//! encryption of a PEM block.
//!
//! None of these schemes has a tag. A wrong passphrase shows in the padding or in the structure
//! inside, and damage in a secret that no longer fits its public key.

mod cipher;
mod kdf;
mod mac;

use alloc::format;
use alloc::string::{String, ToString};

use der::asn1::{Any, AnyRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Sequence};
use spki::AlgorithmIdentifierRef as Algorithm;

pub(super) use cipher::Cipher;
#[cfg(feature = "openssh")]
pub(super) use cipher::cut_ciphertext;
pub(super) use kdf::NULL_PASSPHRASE;
#[cfg(feature = "openssh")]
pub(super) use kdf::check_cost;
use kdf::{Kdf, Prf};
pub(super) use mac::has_mac;

use super::der_values::{oid, to_der};
use crate::error::{Result, der_error};
use crate::{Error, RandomSource, SecretBytes};

const PBES2: ObjectIdentifier = oid("1.2.840.113549.1.5.13");
const PBKDF2: ObjectIdentifier = oid("1.2.840.113549.1.5.12");
const SCRYPT: ObjectIdentifier = oid("1.3.6.1.4.1.11591.4.11");
const HMAC_SHA256: ObjectIdentifier = oid("1.2.840.113549.2.9");
const AES_256_CBC: ObjectIdentifier = oid("2.16.840.1.101.3.4.1.42");

/// OWASP's advice for PBKDF2 with HMAC-SHA-256. Valgrind would take minutes over it.
const ITERATIONS: u32 = if cfg!(secant_taint) { 2 } else { 600_000 };

/// Each cipher in CBC mode, with its OID in PBES2 and its name in `DEK-Info`.
const CIPHERS: [(Cipher, ObjectIdentifier, &str); 5] = [
    (Cipher::Aes256, AES_256_CBC, "AES-256-CBC"),
    (Cipher::Aes192, oid("2.16.840.1.101.3.4.1.22"), "AES-192-CBC"),
    (Cipher::Aes128, oid("2.16.840.1.101.3.4.1.2"), "AES-128-CBC"),
    (Cipher::TripleDes, oid("1.2.840.113549.3.7"), "DES-EDE3-CBC"),
    (Cipher::Des, oid("1.3.14.3.2.7"), "DES-CBC"),
];

const PRFS: [(ObjectIdentifier, Prf); 7] = [
    (oid("1.2.840.113549.2.7"), kdf::pbkdf2::<sha1::Sha1>),
    (oid("1.2.840.113549.2.8"), kdf::pbkdf2::<sha2::Sha224>),
    (HMAC_SHA256, kdf::pbkdf2::<sha2::Sha256>),
    (oid("1.2.840.113549.2.10"), kdf::pbkdf2::<sha2::Sha384>),
    (oid("1.2.840.113549.2.11"), kdf::pbkdf2::<sha2::Sha512>),
    (oid("1.2.840.113549.2.12"), kdf::pbkdf2::<sha2::Sha512_224>),
    (oid("1.2.840.113549.2.13"), kdf::pbkdf2::<sha2::Sha512_256>),
];

/// The schemes before PBES2, which derive the IV with the key.
const OLD_SCHEMES: [(ObjectIdentifier, Cipher, Prf); 6] = [
    (oid("1.2.840.113549.1.12.1.3"), Cipher::TripleDes, kdf::pkcs12),
    (oid("1.2.840.113549.1.12.1.4"), Cipher::TwoKeyTripleDes, kdf::pkcs12),
    (oid("1.2.840.113549.1.12.1.5"), Cipher::Rc2With128Bits, kdf::pkcs12),
    (oid("1.2.840.113549.1.12.1.6"), Cipher::Rc2With40Bits, kdf::pkcs12),
    (oid("1.2.840.113549.1.5.3"), Cipher::Des, kdf::pbkdf1::<md5::Md5>),
    (oid("1.2.840.113549.1.5.10"), Cipher::Des, kdf::pbkdf1::<sha1::Sha1>),
];

/// The start of the OIDs of ciphers that OpenSSL writes and Secant does not read.
const OTHER_CIPHERS: [(&str, &str); 6] = [
    ("1.2.392.200011.61.", "Camellia"),
    ("1.2.410.200046.", "ARIA"),
    ("1.2.156.10197.1.104", "SM4"),
    ("2.16.840.1.101.3.4.1.", "AES in another mode than CBC"),
    ("1.2.840.113549.1.12.1.", "RC4"),
    ("1.2.840.113549.3.2", "RC2"),
];

#[derive(Sequence)]
struct EncryptedKey<'a> {
    scheme: Algorithm<'a>,
    data: &'a OctetStringRef,
}

#[derive(Sequence)]
struct Pbes2<'a> {
    kdf: Algorithm<'a>,
    cipher: Algorithm<'a>,
}

/// The old schemes have just the first two fields.
#[derive(Sequence)]
struct Pbkdf<'a> {
    salt: &'a OctetStringRef,
    iterations: UintRef<'a>,
    key_len: Option<u16>,
    prf: Option<Algorithm<'a>>,
}

#[derive(Sequence)]
struct Scrypt<'a> {
    salt: &'a OctetStringRef,
    n: UintRef<'a>,
    r: UintRef<'a>,
    p: UintRef<'a>,
    key_len: Option<u16>,
}

fn unreadable(error: der::Error) -> Error {
    der_error("the encrypted key")(error)
}

fn parameters<'a>(algorithm: &Algorithm<'a>) -> AnyRef<'a> {
    algorithm.parameters.unwrap_or(AnyRef::NULL)
}

fn unknown(oid: ObjectIdentifier) -> Error {
    let oid = oid.to_string();
    let name = OTHER_CIPHERS.iter().find(|row| oid.starts_with(row.0)).map_or(&*oid, |row| row.1);
    Error::unsupported(format!("a key encrypted with {name}"))
}

/// A cost too large for 64 bits is refused like any other that is too large.
fn cost(number: UintRef) -> u64 {
    number.as_bytes().iter().fold(0, |n: u64, &byte| n.saturating_mul(256) | u64::from(byte))
}

pub(super) fn open_pkcs8(der: &[u8], passphrase: Option<&[u8]>) -> Result<SecretBytes> {
    let EncryptedKey { scheme, data } = EncryptedKey::from_der(der).map_err(unreadable)?;
    decrypt(&scheme, data.as_bytes(), passphrase)
}

/// `scheme` is an algorithm identifier in DER.
pub(super) fn open(scheme: &[u8], data: &[u8], passphrase: Option<&[u8]>) -> Result<SecretBytes> {
    decrypt(&Algorithm::from_der(scheme).map_err(unreadable)?, data, passphrase)
}

/// Everything that can be refused without the passphrase is refused before it is needed.
fn decrypt(scheme: &Algorithm, data: &[u8], passphrase: Option<&[u8]>) -> Result<SecretBytes> {
    if scheme.oid != PBES2 {
        let old = OLD_SCHEMES.iter().find(|row| row.0 == scheme.oid);
        let &(_, cipher, prf) = old.ok_or_else(|| unknown(scheme.oid))?;
        let Pbkdf { salt, iterations, .. } = parameters(scheme).decode_as().map_err(unreadable)?;
        let kdf = Kdf::iterated(prf, salt.as_bytes(), cost(iterations))?;
        let material = kdf.derive(passphrase, cipher.key_len() + cipher.block_len())?;
        let (key, iv) = material.split_at(cipher.key_len());
        return cipher.decrypt_padded(key, iv, data);
    }
    let pbes2: Pbes2 = parameters(scheme).decode_as().map_err(unreadable)?;
    let known = CIPHERS.iter().find(|row| row.1 == pbes2.cipher.oid);
    let cipher = known.ok_or_else(|| unknown(pbes2.cipher.oid))?.0;
    let iv: &OctetStringRef = parameters(&pbes2.cipher).decode_as().map_err(unreadable)?;
    let key = read_kdf(&pbes2.kdf)?.derive(passphrase, cipher.key_len())?;
    cipher.decrypt_padded(&key, iv.as_bytes(), data)
}

fn read_kdf<'a>(kdf: &Algorithm<'a>) -> Result<Kdf<'a>> {
    match kdf.oid {
        PBKDF2 => {
            let Pbkdf { salt, iterations, prf, .. } =
                parameters(kdf).decode_as().map_err(unreadable)?;
            let oid = prf.map_or(PRFS[0].0, |prf| prf.oid);
            let prf = PRFS.iter().find(|row| row.0 == oid).ok_or_else(|| unknown(oid))?.1;
            Kdf::iterated(prf, salt.as_bytes(), cost(iterations))
        }
        SCRYPT => {
            let Scrypt { salt, n, r, p, .. } = parameters(kdf).decode_as().map_err(unreadable)?;
            Kdf::scrypt(salt.as_bytes(), [n, r, p].map(cost))
        }
        other => Err(unknown(other)),
    }
}

pub(super) fn open_pem(
    name: &str,
    iv: &[u8],
    data: &[u8],
    passphrase: Option<&[u8]>,
) -> Result<SecretBytes> {
    let known = CIPHERS.iter().find(|row| row.2 == name);
    let cipher =
        known.ok_or_else(|| Error::unsupported(format!("a key encrypted with {name:?}")))?.0;
    if data.is_empty() || !data.len().is_multiple_of(cipher.block_len()) {
        return Err(cipher::cut_ciphertext());
    }
    cipher.decrypt_padded(&pem_key(cipher, iv, passphrase)?, iv, data)
}

/// The IV's first eight bytes are also the salt.
fn pem_key(cipher: Cipher, iv: &[u8], passphrase: Option<&[u8]>) -> Result<SecretBytes> {
    Kdf::iterated(kdf::openssl, &iv[..iv.len().min(8)], 1)?.derive(passphrase, cipher.key_len())
}

/// PBES2 with PBKDF2, HMAC-SHA-256 and AES-256-CBC, which every reader knows.
pub(super) fn seal_pkcs8(
    der: &[u8],
    passphrase: &[u8],
    rng: &mut dyn RandomSource,
) -> Result<SecretBytes> {
    let (mut salt, mut iv, mut key) = ([0; 16], [0; 16], zeroize::Zeroizing::new([0; 32]));
    rng.fill(&mut salt)?;
    rng.fill(&mut iv)?;
    kdf::pbkdf2::<sha2::Sha256>(passphrase, &salt, ITERATIONS, &mut *key);
    let data = cipher::encrypt_aes_256(&*key, &iv, der);

    fn algorithm(oid: ObjectIdentifier, parameters: &Any) -> Algorithm<'_> {
        Algorithm { oid, parameters: Some(parameters.to_ref()) }
    }
    let write = || {
        let kdf = Any::encode_from(&Pbkdf {
            salt: OctetStringRef::new(&salt)?,
            iterations: UintRef::new(&ITERATIONS.to_be_bytes())?,
            key_len: None,
            prf: Some(Algorithm { oid: HMAC_SHA256, parameters: Some(AnyRef::NULL) }),
        })?;
        let iv = Any::new(der::Tag::OctetString, iv)?;
        let (kdf, cipher) = (algorithm(PBKDF2, &kdf), algorithm(AES_256_CBC, &iv));
        let pbes2 = Any::encode_from(&Pbes2 { kdf, cipher })?;
        to_der(&EncryptedKey {
            scheme: algorithm(PBES2, &pbes2),
            data: OctetStringRef::new(&data)?,
        })
    };
    write().map_err(der_error("the output"))
}

/// The headers of the PEM block, and its data.
pub(super) fn seal_pem(
    der: &[u8],
    passphrase: &[u8],
    rng: &mut dyn RandomSource,
) -> Result<(String, SecretBytes)> {
    let ((cipher, _, name), mut iv) = (CIPHERS[0], [0; 16]);
    rng.fill(&mut iv)?;
    let data = cipher::encrypt_aes_256(&pem_key(cipher, &iv, Some(passphrase))?, &iv, der);
    let iv = base16ct::HexDisplay(&iv);
    Ok((format!("Proc-Type: 4,ENCRYPTED\nDEK-Info: {name},{iv:X}\n\n"), data))
}
