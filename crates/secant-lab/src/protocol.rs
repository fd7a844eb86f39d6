//! The papers' protocols, on any field, coordinates and multiplier.
//!
//! Their scalars are plain numbers, and leak through timing. Nothing here takes a
//! [`secant::SecretKey`]: real keys belong in [`secant`], which also has the full ECIES.

pub(crate) mod rows;
pub(crate) mod unsafe_ecies;

use num_bigint::BigUint;

use crate::curve::Curve;
use crate::field::{self, Choice, Field, Modulus, Value};
use crate::group::{Group, Point};
use crate::multiply::{Joint, Method, Table};
use crate::random::{self, Rng};
use crate::{Error, Result};

/// DMPW98 §5.3: a number d from 1 to n − 1, and dG from a table for G.
pub(crate) fn key_pair<'g>(base: &Table<'g>, rng: &mut Rng) -> (BigUint, Point<'g>) {
    let d = random::nonzero_below(rng, base.group().curve().order());
    let q = base.mul(&d);
    (d, q)
}

/// SKM15 Algorithm 1: the x of d times the peer's point, which [`Group::point`] has validated.
pub(crate) fn ecdh<'g>(
    group: &'g Group<'g>,
    method: &Method,
    d: &BigUint,
    peer: &Point<'g>,
) -> Result<BigUint> {
    x_of(group, &method.prepare(group, peer)?.mul(d))
        .ok_or_else(|| Error::Invalid("the shared point is O".into()))
}

/// The key that SKM15 would rather take from [`ecdh`]: a hash of x, at the field's width.
pub(crate) fn hash_shared(curve: &Curve, x: &BigUint) -> secant::Digest {
    let mut bytes = x.to_bytes_le();
    bytes.resize(bytes.len().max(curve.modulus().bits().div_ceil(8)), 0);
    bytes.reverse();
    secant::Hash::Sha256.digest(&bytes)
}

/// ECDSA as in X9.62, with the arithmetic modulo n of one curve.
pub(crate) struct Ecdsa {
    n: BigUint,
    scalars: Box<dyn Field>,
}

impl Ecdsa {
    /// Fails unless n is an odd prime.
    pub(crate) fn new(curve: &Curve) -> Result<Self> {
        let n = curve.order().clone();
        let scalars = field::new(&Modulus::Prime(n.clone()), &Choice::default());
        let scalars =
            scalars.map_err(|_| Error::does_not_apply("ecdsa-sign", "n must be an odd prime"))?;
        Ok(Self { n, scalars })
    }

    /// [r, s] for the [truncated](Self::truncate) digest e, from a table for G, or `None` if this nonce makes either zero.
    pub(crate) fn sign(
        &self,
        base: &Table,
        d: &BigUint,
        e: &BigUint,
        nonce: &BigUint,
    ) -> Option<[BigUint; 2]> {
        let r = self.scalar(&x_of(base.group(), &base.mul(nonce))?);
        let s = (self.scalar(e) + r * self.scalar(d)) / self.scalar(nonce);
        (!r.is_zero() && !s.is_zero()).then(|| [r.number(), s.number()])
    }

    /// Whether [r, s] signs e under the key q. `base` is prepared for G.
    pub(crate) fn verify<'g>(
        &self,
        base: &Joint<'_, 'g>,
        q: &Point<'g>,
        e: &BigUint,
        [r, s]: &[BigUint; 2],
    ) -> Result<bool> {
        if q.is_infinity() {
            return Err(Error::Invalid("the public key is O".into()));
        }
        if [r, s].into_iter().any(|half| *half == BigUint::ZERO || *half >= self.n) {
            return Ok(false);
        }
        let w = self.scalar(s).inv();
        let (u1, u2) = (self.scalar(e) * w, self.scalar(r) * w);
        let sum = base.with(q)?.mul(&u1.number(), &u2.number());
        Ok(x_of(base.group(), &sum).is_some_and(|x| x % &self.n == *r))
    }

    fn scalar(&self, number: &BigUint) -> Value<'_> {
        Value::new(&*self.scalars, &(number % &self.n))
    }

    /// The leftmost bits of a digest, as many as n has.
    pub(crate) fn truncate(&self, digest: &[u8]) -> BigUint {
        BigUint::from_bytes_be(digest) >> (8 * digest.len() as u64).saturating_sub(self.n.bits())
    }
}

fn x_of<'g>(group: &Group<'g>, p: &Point<'g>) -> Option<BigUint> {
    group.affine(p).map(|[x, _]| x)
}
