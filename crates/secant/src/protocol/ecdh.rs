//! Diffie-Hellman key agreement (SEC 1, section 3.3).

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use secant_arith::Uint;
use zeroize::Zeroizing;

use crate::curve::Domain;
use crate::error::Result;
use crate::held::HeldBytes;
use crate::memory::references;
use crate::{Curve, PublicKey, SecretKey};

/// The x coordinate that both parties reach, at the field's full width.
///
/// It is not uniform: put it through a function of [`kdf`](crate::kdf) before using it as a key.
/// It is wiped when dropped, and `Debug` hides it. Except on bare metal it lies on the heap, so a move
/// leaves no copy.
#[derive(Clone)]
pub struct SharedSecret(HeldBytes);

impl SecretKey {
    /// Plain ECDH: the x of d·Q. Fails if the peer's key is on another curve.
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        self.curve().wipe_behind(|| self.agree(&self.as_scalar().value(), peer))
    }

    /// Cofactor ECDH, as in NIST SP 800-56A: the x of h·d·Q.
    ///
    /// It is no safer here, as every public key is in the subgroup. Use it when the peer does.
    pub fn cofactor_diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        self.curve().wipe_behind(|| self.agree(&self.times_cofactor(), peer))
    }

    /// h·d modulo n. It is not zero, as h < n.
    pub(crate) fn times_cofactor(&self) -> Zeroizing<Uint> {
        let domain = self.curve().domain();
        Zeroizing::new(domain.scalars.mul(&self.as_scalar().value(), &domain.parameters.cofactor))
    }

    /// `k` is not zero and Q has prime order, so their product is finite.
    fn agree(&self, k: &Uint, peer: &PublicKey) -> Result<SharedSecret> {
        self.curve().require_equal(peer.curve())?;
        let domain = self.curve().domain();
        Ok(SharedSecret::new(
            domain,
            &Zeroizing::new(domain.group.mul_x(&peer.as_point().coordinates(), k)),
        ))
    }
}

type Pair<'a> = (&'a SecretKey, &'a PublicKey);

pub(super) fn admit((key, peer): &Pair) -> Result<()> {
    key.curve().require_equal(peer.curve())
}

/// [`SecretKey::diffie_hellman`] for admitted pairs that share a curve. The caller wipes the stack.
pub(super) fn agree_all(curve: &Curve, pairs: &[&Pair]) -> Vec<SharedSecret> {
    let scalars = Vec::from_iter(pairs.iter().map(|(key, _)| key.as_scalar().value()));
    multiply_peers(curve, pairs, &references(&scalars))
}

/// [`SecretKey::cofactor_diffie_hellman`], likewise.
pub(super) fn cofactor_agree_all(curve: &Curve, pairs: &[&Pair]) -> Vec<SharedSecret> {
    let scalars = Vec::from_iter(pairs.iter().map(|(key, _)| key.times_cofactor()));
    multiply_peers(curve, pairs, &references(&scalars))
}

fn multiply_peers(curve: &Curve, pairs: &[&Pair], scalars: &[&Uint]) -> Vec<SharedSecret> {
    let points = Vec::from_iter(pairs.iter().map(|(_, peer)| peer.as_point().coordinates()));
    let xs = curve.domain().group.mul_x_all(&references(&points), scalars);
    xs.iter().map(|x| SharedSecret::new(curve.domain(), x)).collect()
}

impl SharedSecret {
    fn new(domain: &Domain, x: &Uint) -> Self {
        Self(HeldBytes::new(x, domain.field_len()))
    }

    /// The bytes, big-endian.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.get()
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
