//! Verifying. Keys, digests and signatures are public here, and the time taken depends on them.

use alloc::vec::Vec;

use secant_arith::{PublicUint, Uint};
use secant_group::{Projective, Shared};

use super::{MIN_PREHASH_LEN, prehash_scalar};
use crate::curve::Domain;
use crate::error::Result;
use crate::memory::{references, sorted};
use crate::{Curve, Error, Hash, PublicKey, Signature};

impl PublicKey {
    /// Checks a signature on a message. A wrong one is [`Error::InvalidSignature`].
    #[inline(always)]
    pub fn verify(&self, hash: Hash, message: &[u8], signature: &Signature) -> Result<()> {
        self.verify_prehash(&hash.one_shot()(message)[..hash.digest_len()], signature)
    }

    /// Checks a signature on a digest of 20 to 64 bytes, cut to the bit length of the order.
    ///
    /// Hash the message yourself. Anyone can make a valid signature for a digest that they invent.
    pub fn verify_prehash(&self, prehash: &[u8], signature: &Signature) -> Result<()> {
        self.verify_vartime(prehash, MIN_PREHASH_LEN, signature)
    }

    /// Checks a signature on a value of 1 to 64 bytes that was signed as if it were a digest.
    ///
    /// Some tags sign their 7-byte id this way. ECDSA's security argument needs a hash, so use this
    /// only for protocols that demand it.
    pub fn verify_short_prehash(&self, prehash: &[u8], signature: &Signature) -> Result<()> {
        self.verify_vartime(prehash, 1, signature)
    }

    #[inline(never)]
    fn verify_vartime(&self, prehash: &[u8], least: usize, signature: &Signature) -> Result<()> {
        let curve = self.curve();
        let scalars = &admit_and_divide(curve, prehash, least, signature)?;
        curve.wipe_behind_generator(|| {
            let sum = &match &self.tables {
                Some(tables) => tables.sum_vartime(scalars),
                None => curve.base().sum_vartime(scalars, &self.as_point().coordinates()),
            };
            verdict_vartime(curve.domain(), sum, signature)
        })
    }
}

/// Verifies for keys that share a curve, with one inversion for all the signatures.
pub(crate) fn verify_all_vartime(
    curve: &Curve,
    items: &[&(&PublicKey, &[u8], &Signature)],
) -> Vec<Result<()>> {
    // Refused items are settled at once. The others wait with their index. Plain keys go together, and
    // so do the items of each prepared key.
    let admitted = Vec::from_iter(
        items
            .iter()
            .map(|(_, prehash, signature)| admit(curve, prehash, MIN_PREHASH_LEN, signature)),
    );
    let address =
        |i: usize| items[i].0.tables.as_ref().map_or(0, |tables| Shared::as_ptr(tables).addr());
    let waiting = sorted(
        (0..items.len()).filter(|&i| admitted[i].is_ok()).map(|i| (address(i), i)).collect(),
    );

    let (domain, scalars) = (curve.domain(), &curve.domain().scalars);
    let column =
        |number: &dyn Fn(usize) -> Uint| Vec::from_iter(waiting.iter().map(|&(_, i)| number(i)));
    let mut us = column(&|i| *admitted[i].as_ref().expect("it waits"));
    let (mut vs, mut inverses) =
        (column(&|i| *items[i].2.r.get()), column(&|i| *items[i].2.s.get()));
    scalars.invert_all(&mut inverses);
    let inverses = Vec::from_iter(&inverses);
    scalars.mul_all(&mut us, &inverses);
    scalars.mul_all(&mut vs, &inverses);
    // They follow from the digest and the signature.
    let mut pairs = us.iter().zip(&vs).map(|(u, v)| [u.declassify(), v.declassify()]);

    let mut results = Vec::from_iter(admitted.into_iter().map(|e| e.map(drop)));
    for group in waiting.chunk_by(|a, b| a.0 == b.0) {
        let pairs = Vec::from_iter(pairs.by_ref().take(group.len()));
        let sums = match &items[group[0].1].0.tables {
            Some(tables) => tables.sum_all_vartime(&pairs),
            None => {
                let points =
                    Vec::from_iter(group.iter().map(|&(_, i)| items[i].0.as_point().coordinates()));
                curve.base().sum_all_vartime(&pairs, &references(&points))
            }
        };
        for (&(_, i), sum) in group.iter().zip(sums.iter()) {
            results[i] = verdict_vartime(domain, sum, items[i].2);
        }
    }
    results
}

/// The number e, if the prehash and the range of the signature are in order.
fn admit(curve: &Curve, prehash: &[u8], least: usize, signature: &Signature) -> Result<Uint> {
    let e = prehash_scalar(curve.domain(), prehash, least)?;
    signature.check_range(curve).map(|()| e)
}

/// [e/s, r/s], the scalars of G and Q, after [`admit`]. Its numbers take no stack while the points are
/// added.
#[inline(never)]
fn admit_and_divide(
    curve: &Curve,
    prehash: &[u8],
    least: usize,
    signature: &Signature,
) -> Result<[PublicUint; 2]> {
    let (e, scalars) = (&admit(curve, prehash, least, signature)?, &curve.domain().scalars);
    let s_inverse = &scalars.invert(&signature.s.get());
    // They follow from the digest and the signature.
    Ok([e, &signature.r.get()].map(|numerator| scalars.mul(numerator, s_inverse).declassify()))
}

/// The signature holds if the sum is finite and its x is congruent to r modulo n.
#[inline(never)]
fn verdict_vartime(domain: &Domain, sum: &Projective, signature: &Signature) -> Result<()> {
    let (group, parameters, r) = (&domain.group, &domain.parameters, &signature.r.get());
    // About h values are congruent to r. Trying a few is cheaper than an inversion.
    let holds = if parameters.cofactor.bits_vartime() <= 4 {
        let (n, q) = (domain.order(), parameters.field.size());
        // The verdict is public, and with it which of them it was: that is the signer's own k·G.
        core::iter::successors(Some(*r), |x| Some(x.wrapping_add(n)))
            .take_while(|x| x.cmp_vartime(&q).is_lt())
            .any(|x| group.has_x(sum, &x).declassify())
    } else {
        // The verdict is public. Infinity has x = 0 here, which no r is.
        domain.reduce(&group.normalize(sum).x).equals(r).declassify()
    };
    if holds { Ok(()) } else { Err(Error::InvalidSignature) }
}
