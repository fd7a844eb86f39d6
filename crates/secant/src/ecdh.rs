//! Diffie-Hellman key agreement (SEC 1, section 3.3).

use core::fmt;
use core::ops::Deref;

use secant_arith::Uint;
use zeroize::Zeroizing;

use crate::bytes::be_bytes;
use crate::curve::Domain;
use crate::error::Result;
use crate::{PublicKey, SecretBytes, SecretKey, wipe};

/// The x coordinate that both parties reach, at the field's full width.
///
/// It is not uniform: put it through a function of [`kdf`](crate::kdf) before using it as a key.
/// It is wiped when dropped, and `Debug` hides it. It lies on the heap, so a move leaves no copy.
#[derive(Clone)]
pub struct SharedSecret(SecretBytes);

impl SecretKey {
    /// Plain ECDH: the x of d·Q. Fails if the peer's key is on another curve.
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        wipe::behind_group(self.curve(), || self.agree(self.as_scalar().value(), peer))
    }

    /// Cofactor ECDH, as in NIST SP 800-56A: the x of h·d·Q.
    ///
    /// It is no safer here, as every public key is in the subgroup. Use it when the peer does.
    pub fn cofactor_diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        wipe::behind_group(self.curve(), || self.agree(&self.times_cofactor(), peer))
    }

    /// h·d modulo n. It is not zero, as h < n.
    pub(crate) fn times_cofactor(&self) -> Zeroizing<Uint> {
        let domain = self.curve().domain();
        Zeroizing::new(domain.scalars.mul(self.as_scalar().value(), &domain.parameters.cofactor))
    }

    /// `k` is not zero and Q has prime order, so their product is finite.
    fn agree(&self, k: &Uint, peer: &PublicKey) -> Result<SharedSecret> {
        self.curve().require_equal(peer.curve())?;
        let domain = self.curve().domain();
        Ok(SharedSecret::new(
            domain,
            &Zeroizing::new(domain.group.mul_x(peer.as_point().coordinates(), k)),
        ))
    }
}

impl SharedSecret {
    pub(crate) fn new(domain: &Domain, x: &Uint) -> Self {
        Self(SecretBytes::new(be_bytes(x, domain.field_len())))
    }

    /// The bytes, big-endian.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Deref for SharedSecret {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}
