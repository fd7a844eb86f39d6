//! ECDSA (SEC 1, section 4.1).

mod nonce;
mod recover;
mod sign;
mod signature;
mod verify;

use secant_arith::{Select, Uint};

pub use sign::SignOptions;
pub(crate) use sign::{admit, sign_all};
pub use signature::Signature;
pub(crate) use verify::verify_all_vartime;

use crate::Error;
use crate::curve::Domain;
use crate::error::Result;
use crate::hash::MAX_DIGEST_LEN;

/// The shortest prehash that the ordinary calls take: a SHA-1 digest.
const MIN_PREHASH_LEN: usize = 20;

/// The number e that is signed: a prehash of at least `least` bytes, cut to the bits of n.
#[inline(never)]
pub(crate) fn prehash_scalar(domain: &Domain, prehash: &[u8], least: usize) -> Result<Uint> {
    if !(least..=MAX_DIGEST_LEN).contains(&prehash.len()) {
        return Err(Error::DigestLength { found: prehash.len(), least, most: MAX_DIGEST_LEN });
    }
    // As long as n, so below 2n.
    let (e, n) = (domain.leftmost_bits(prehash), domain.order());
    let e = Uint::select(e.is_below(n), &e, &e.wrapping_sub(n));
    // With e = 0, any r = x(v·Q) and s = r/v would verify.
    if domain.is_nonzero_scalar(&e) { Ok(e) } else { Err(Error::ZeroDigest) }
}
