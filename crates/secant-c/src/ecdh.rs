//! Key agreement and key derivation.

use alloc::vec::Vec;

use secant::{Error, PublicKey, SecretKey, kdf, wipe};
use zeroize::Zeroizing;

use crate::call::{self, need};
use crate::codes::{HASHES, HashCode};
use crate::memory::{self, Buffer, Bytes};
use crate::status::{Result, Status};

/// Plain ECDH: the x of dQ, at the field's full width. Put it through a KDF before using it as a
/// key.
#[no_mangle]
pub extern "C" fn secant_secret_key_diffie_hellman(
    key: Option<&SecretKey>,
    peer: Option<&PublicKey>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(key)?.diffie_hellman(need(peer)?)?))
}

/// Cofactor ECDH, as in NIST SP 800-56A: the x of hdQ.
#[no_mangle]
pub extern "C" fn secant_secret_key_cofactor_diffie_hellman(
    key: Option<&SecretKey>,
    peer: Option<&PublicKey>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(key)?.cofactor_diffie_hellman(need(peer)?)?))
}

/// A key of `len` bytes by HKDF (RFC 5869). An empty salt is the same as none.
#[no_mangle]
pub extern "C" fn secant_kdf_hkdf(
    hash: HashCode,
    secret: Bytes,
    salt: Bytes,
    info: Bytes,
    len: usize,
    out: Option<&mut Buffer>,
) -> Status {
    call::buffer(out, |out| {
        let (hash, secret) = (HASHES.value(hash)?, secret.get()?);
        let (salt, info) = (salt.get()?, info.get()?);
        let key = derive(len, out, |key| kdf::hkdf(hash, secret, salt, info, key))?;
        wipe::behind(|| out.fill(&key))
    })
}

/// A key of `len` bytes by the KDF of ANSI X9.63 and SEC 1.
#[no_mangle]
pub extern "C" fn secant_kdf_x963(
    hash: HashCode,
    secret: Bytes,
    info: Bytes,
    len: usize,
    out: Option<&mut Buffer>,
) -> Status {
    call::buffer(out, |out| {
        let (hash, secret, info) = (HASHES.value(hash)?, secret.get()?, info.get()?);
        let key = derive(len, out, |key| kdf::x963(hash, secret, info, key))?;
        wipe::behind(|| out.fill(&key))
    })
}

/// The room is checked first, so that a wrong `len` is an error and not a huge allocation. The
/// caller fills `out`: it may overlap the inputs, which `work` borrows until this returns.
fn derive(
    len: usize,
    out: &mut Buffer,
    work: impl FnOnce(&mut [u8]) -> Result<(), Error>,
) -> Result<Zeroizing<Vec<u8>>> {
    out.require_room(len)?;
    let mut key = Zeroizing::new(memory::with_capacity(len)?);
    key.resize(len, 0);
    work(&mut key)?;
    Ok(key)
}
