//! Verifying. Keys, digests and signatures are public here, and the time taken depends on them.

use alloc::vec::Vec;

use secant_arith::Uint;

use super::{MIN_PREHASH_LEN, prehash_scalar};
use crate::error::Result;
use crate::{Curve, Error, Hash, PublicKey, Signature, wipe};

impl PublicKey {
    /// Checks a signature on a message. A wrong one is [`Error::InvalidSignature`].
    pub fn verify(&self, hash: Hash, message: &[u8], signature: &Signature) -> Result<()> {
        self.verify_prehash(&hash.digest(message), signature)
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

    fn verify_vartime(&self, prehash: &[u8], least: usize, signature: &Signature) -> Result<()> {
        let curve = self.curve();
        let e = admit(curve, prehash, least, signature)?;
        let [u, v, r] =
            &scalars(curve, &e, signature, &curve.domain().scalars.invert(&signature.s));
        verdict(wipe::behind_generator(curve, || match &self.tables {
            Some(tables) => tables.sum_has_x_vartime(u, v, r),
            None => curve.base().sum_has_x_vartime(u, v, self.as_point().coordinates(), r),
        }))
    }
}

/// Verifies for keys that share a curve, with one inversion for all the signatures.
pub(crate) fn verify_all_vartime(
    curve: &Curve,
    items: &[&(&PublicKey, &[u8], &Signature)],
) -> Vec<Result<()>> {
    // Refused items and prepared keys are settled at once. The others wait with their index.
    let (mut results, mut waiting) = (Vec::with_capacity(items.len()), Vec::new());
    for (i, (key, prehash, signature)) in items.iter().enumerate() {
        results.push(match key.tables {
            Some(_) => key.verify_prehash(prehash, signature),
            None => admit(curve, prehash, MIN_PREHASH_LEN, signature).map(|e| waiting.push((i, e))),
        });
    }
    if waiting.is_empty() {
        return results;
    }
    let mut inverses = Vec::from_iter(waiting.iter().map(|&(i, _)| items[i].2.s));
    curve.domain().scalars.invert_all(&mut inverses);
    let claims = waiting.iter().zip(&inverses).map(|((i, e), s_inverse)| {
        let (key, _, signature) = items[*i];
        (key.as_point().coordinates(), scalars(curve, e, signature, s_inverse))
    });
    for ((i, _), holds) in
        waiting.iter().zip(curve.base().sums_have_x_vartime(&Vec::from_iter(claims)))
    {
        results[*i] = verdict(holds);
    }
    results
}

/// The number e, if the prehash and the range of the signature are in order.
fn admit(curve: &Curve, prehash: &[u8], least: usize, signature: &Signature) -> Result<Uint> {
    let e = prehash_scalar(curve.domain(), prehash, least)?;
    signature.check_range(curve).map(|()| e)
}

/// [u, v, r], where the signature holds if u·G + v·Q has an x congruent to r.
fn scalars(curve: &Curve, e: &Uint, signature: &Signature, s_inverse: &Uint) -> [Uint; 3] {
    let scalars = &curve.domain().scalars;
    [scalars.mul(e, s_inverse), scalars.mul(&signature.r, s_inverse), signature.r]
}

fn verdict(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidSignature) }
}
