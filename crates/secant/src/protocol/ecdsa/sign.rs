//! Signing.

use alloc::vec;
use alloc::vec::Vec;

use secant_arith::Uint;
use secant_group::Coordinates;
use zeroize::Zeroizing;

use super::nonce::{Hedged, Nonces};
use super::{MIN_PREHASH_LEN, prehash_scalar};
use crate::curve::Domain;
use crate::error::Result;
use crate::memory::references;
#[cfg(feature = "getrandom")]
use crate::random::System;
use crate::{Curve, Digest, Error, Hash, RandomSource, SecretKey, Signature};

/// Choices for [`SecretKey::sign_digest_with_rng`] and its twin that uses the system's source.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SignOptions {
    deterministic: bool,
    low_s: bool,
}

impl SignOptions {
    /// A hedged nonce, and s as it comes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the nonce from RFC 6979 with the digest's hash, and uses no randomness.
    ///
    /// On an unnamed curve a hash of the parameters is the RFC's additional data, so the signature
    /// is repeatable but differs from other libraries'. On named curves, one scalar that is used on
    /// two curves with orders of one length can be given away: see [`SecretKey`].
    pub fn deterministic(self, deterministic: bool) -> Self {
        Self { deterministic, ..self }
    }

    /// Gives the smaller of s and n − s, which some protocols demand.
    pub fn low_s(self, low_s: bool) -> Self {
        Self { low_s, ..self }
    }

    /// The randomness to hedge nonces with, unless they are deterministic.
    pub(crate) fn hedge(&self, rng: &mut dyn RandomSource) -> Result<Option<Zeroizing<[u8; 32]>>> {
        (!self.deterministic).then(|| fresh_bytes(rng)).transpose()
    }

    pub(super) fn finish(&self, key: &SecretKey, signature: Signature) -> Result<Signature> {
        if self.low_s { signature.to_low_s(key.curve()) } else { Ok(signature) }
    }
}

/// Nonces are hedged unless [`SignOptions`] says otherwise: they depend on the key, the digest, the
/// curve and fresh randomness.
impl SecretKey {
    /// Signs a message.
    #[cfg(feature = "getrandom")]
    #[inline(always)]
    pub fn sign(&self, hash: Hash, message: &[u8]) -> Result<Signature> {
        self.sign_with_rng(hash, message, &mut System)
    }

    /// Signs a message, with the given random source.
    #[inline(always)]
    pub fn sign_with_rng(
        &self,
        hash: Hash,
        message: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Signature> {
        self.sign_prehash_with_rng(&hash.one_shot()(message)[..hash.digest_len()], rng)
    }

    /// Signs a digest of 20 to 64 bytes, cut to the bit length of the order.
    #[cfg(feature = "getrandom")]
    pub fn sign_prehash(&self, prehash: &[u8]) -> Result<Signature> {
        self.sign_prehash_with_rng(prehash, &mut System)
    }

    /// Signs a digest of 20 to 64 bytes, with the given random source.
    pub fn sign_prehash_with_rng(
        &self,
        prehash: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Signature> {
        self.sign_hedged(prehash, MIN_PREHASH_LEN, rng)
    }

    /// Signs a value of 1 to 64 bytes as if it were a digest. Only for protocols that demand it:
    /// see [`PublicKey::verify_short_prehash`](crate::PublicKey::verify_short_prehash).
    #[cfg(feature = "getrandom")]
    pub fn sign_short_prehash(&self, prehash: &[u8]) -> Result<Signature> {
        self.sign_short_prehash_with_rng(prehash, &mut System)
    }

    /// Signs a value of 1 to 64 bytes as if it were a digest, with the given random source.
    pub fn sign_short_prehash_with_rng(
        &self,
        prehash: &[u8],
        rng: &mut dyn RandomSource,
    ) -> Result<Signature> {
        self.sign_hedged(prehash, 1, rng)
    }

    /// Signs a digest that names its hash, with options.
    ///
    /// ```
    /// # use secant::{Curve, Hash, SecretKey, SignOptions};
    /// # let key = SecretKey::generate(&Curve::named("secp256k1")?)?;
    /// let digest = Hash::Sha256.digest(b"message");
    /// let options = SignOptions::new().deterministic(true).low_s(true);
    /// assert_eq!(key.sign_digest(&digest, &options)?, key.sign_digest(&digest, &options)?);
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn sign_digest(&self, digest: &Digest, options: &SignOptions) -> Result<Signature> {
        self.sign_digest_with_rng(digest, options, &mut System)
    }

    /// Signs a digest that names its hash, with options and the given random source. A
    /// deterministic signature does not call the source.
    pub fn sign_digest_with_rng(
        &self,
        digest: &Digest,
        options: &SignOptions,
        rng: &mut dyn RandomSource,
    ) -> Result<Signature> {
        let sign =
            || options.finish(self, self.sign_and_show_point(digest, options, rng, &mut |_| {})?);
        // The HMACs of RFC 6979 go deeper than a table's sums.
        if options.deterministic {
            self.curve().wipe_behind(sign)
        } else {
            self.curve().wipe_behind_base(sign)
        }
    }

    /// The signature with s as it comes. `see_point` gets its k·G last. The caller wipes the stack.
    pub(super) fn sign_and_show_point(
        &self,
        digest: &Digest,
        options: &SignOptions,
        rng: &mut dyn RandomSource,
        see_point: &mut dyn FnMut(&Coordinates),
    ) -> Result<Signature> {
        let e = &self.admit(digest, MIN_PREHASH_LEN)?;
        let hedge = options.hedge(rng)?;
        self.sign_scalar(
            e,
            &mut Nonces::new(self, e, digest.algorithm, hedge.as_deref()),
            see_point,
        )
    }

    fn sign_hedged(
        &self,
        prehash: &[u8],
        least: usize,
        rng: &mut dyn RandomSource,
    ) -> Result<Signature> {
        self.curve().wipe_behind_base(|| {
            let e = &self.admit(prehash, least)?;
            self.sign_scalar(e, &mut Hedged::new(self, e, &*fresh_bytes(rng)?), &mut |_| {})
        })
    }

    /// The number e, if the key may sign and the prehash is in order.
    fn admit(&self, prehash: &[u8], least: usize) -> Result<Uint> {
        if self.public_key().is_for_agreement_only() {
            let found = "a key that its file marks for key agreement only";
            return Err(Error::WrongKind { expected: "a key that may sign", found });
        }
        prehash_scalar(self.curve().domain(), prehash, least)
    }

    #[inline(never)]
    fn sign_scalar(
        &self,
        e: &Uint,
        nonces: &mut dyn RandomSource,
        see_point: &mut dyn FnMut(&Coordinates),
    ) -> Result<Signature> {
        loop {
            let k = &self.curve().domain().random_scalar(nonces)?;
            let point = &self.curve().base().mul(k);
            see_point(point);
            if let Some(signature) = self.solve_for_nonce(e, &point.x, k) {
                return Ok(signature);
            }
        }
    }

    /// The signature for a nonce k, from the x of k·G. Its numbers take no stack while that is found.
    #[inline(never)]
    pub(crate) fn solve_for_nonce(&self, e: &Uint, x: &Uint, k: &Uint) -> Option<Signature> {
        let (domain, d) = (self.curve().domain(), &self.as_scalar().value());
        let (scalars, r) = (&domain.scalars, &domain.reduce(x));
        release(domain, r, &scalars.mul(&scalars.invert(k), &scalars.add(e, &scalars.mul(r, d))))
    }
}

/// `None` if r or s has come out zero, which happens for about two nonces in n.
#[inline(never)]
fn release(domain: &Domain, r: &Uint, s: &Uint) -> Option<Signature> {
    // r and s are the signature, and so public.
    let (r, s) = (&r.declassify(), &s.declassify());
    (domain.is_nonzero_scalar(r) && domain.is_nonzero_scalar(s)).then(|| Signature::of(r, s))
}

type Item<'a> = (&'a SecretKey, &'a Digest);

pub(crate) fn admit((key, digest): &Item) -> Result<()> {
    key.admit(digest, MIN_PREHASH_LEN).map(drop)
}

/// Signs admitted items whose keys share a curve, with one inversion for all the nonces. `hedge` is
/// from [`SignOptions::hedge`].
pub(crate) fn sign_all(
    curve: &Curve,
    items: &[&Item],
    options: &SignOptions,
    hedge: Option<&[u8; 32]>,
) -> Vec<Result<Signature>> {
    let (domain, scalars) = (curve.domain(), &curve.domain().scalars);
    let (mut es, mut nonces) =
        (Vec::with_capacity(items.len()), Zeroizing::new(Vec::with_capacity(items.len())));
    let started = items.iter().try_for_each(|&&(key, digest)| {
        let e = prehash_scalar(domain, digest, MIN_PREHASH_LEN)?;
        nonces.push(domain.random_scalar(&mut Nonces::new(key, &e, digest.algorithm, hedge))?);
        es.push(e);
        Ok(())
    });
    // An admitted item finds no nonce with a chance of about 2^−256.
    if let Err(error) = started {
        return vec![Err(error); items.len()];
    }
    let secrets = Vec::from_iter(items.iter().map(|(key, _)| key.as_scalar().value()));

    // s = (e + r·d)/k, a step for all at a time.
    let rs =
        Vec::from_iter(curve.base().mul_all(&nonces).iter().map(|point| domain.reduce(&point.x)));
    let mut ss = Zeroizing::new(rs.clone());
    scalars.mul_all(&mut ss, &references(&secrets));
    ss.iter_mut().zip(&es).for_each(|(s, e)| *s = scalars.add(s, e));
    scalars.invert_all(&mut nonces);
    scalars.mul_all(&mut ss, &Vec::from_iter(nonces.iter()));

    let finish = |(i, &&(key, digest)): (usize, &&Item)| {
        let e = &es[i];
        let signature = match release(domain, &rs[i], &ss[i]) {
            Some(signature) => signature,
            None => {
                key.sign_scalar(e, &mut Nonces::new(key, e, digest.algorithm, hedge), &mut |_| {})?
            }
        };
        options.finish(key, signature)
    };
    items.iter().enumerate().map(finish).collect()
}

fn fresh_bytes(rng: &mut dyn RandomSource) -> Result<Zeroizing<[u8; 32]>> {
    let mut bytes = Zeroizing::new([0; 32]);
    rng.fill(&mut *bytes)?;
    Ok(bytes)
}
