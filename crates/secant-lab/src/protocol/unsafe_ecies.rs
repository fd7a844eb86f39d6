//! The simplified ECIES of SKM15 Algorithms 2 and 3. **It is unsafe**, and here for study only.
//!
//! - It is malleable: (c·e, C) decrypts to c·m, and (e, −C) to m.
//! - A guess at m can be tested without the key, as e/m must be the x of a point.
//! - A known plaintext gives away the shared x.
//!
//! The paper also leaves C unchecked, which leaks the key. Here [`Group::point`] checks it.

use num_bigint::BigUint;

use super::ecdh;
use crate::field::{Modulus, Value};
use crate::group::{Group, Point};
use crate::multiply::{Method, Table};
use crate::{Error, Result};

/// A ciphertext that anyone can alter.
#[derive(Clone)]
pub(crate) struct Ciphertext<'g> {
    /// The message times the shared x, modulo p.
    pub(crate) e: BigUint,
    /// rG.
    pub(crate) c: Point<'g>,
}

/// Algorithm 2: encrypts a number from 1 to p − 1 to the key q, with the nonce r and a table for G.
pub(crate) fn encrypt<'g>(
    base: &Table<'g>,
    method: &Method,
    q: &Point<'g>,
    message: &BigUint,
    r: &BigUint,
) -> Result<Ciphertext<'g>> {
    let group = base.group();
    let e = unit(group, "the message", message)? * mask(group, method, r, q)?;
    Ok(Ciphertext { e: e.number(), c: base.mul(r) })
}

/// Algorithm 3: decrypts with the key d. It cannot tell whether the ciphertext was altered.
pub(crate) fn decrypt<'g>(
    group: &'g Group<'g>,
    method: &Method,
    d: &BigUint,
    ciphertext: &Ciphertext<'g>,
) -> Result<BigUint> {
    Ok((unit(group, "e", &ciphertext.e)? / mask(group, method, d, &ciphertext.c)?).number())
}

/// The paper overlooks that the shared x can be zero.
fn mask<'g>(g: &'g Group<'g>, method: &Method, k: &BigUint, p: &Point<'g>) -> Result<Value<'g>> {
    unit(g, "the shared x", &ecdh(g, method, k, p)?)
}

fn unit<'g>(group: &Group<'g>, name: &str, number: &BigUint) -> Result<Value<'g>> {
    let Modulus::Prime(p) = group.curve().modulus() else {
        return Err(Error::does_not_apply("ecies-simplified", "it needs a prime curve"));
    };
    if *number == BigUint::ZERO || number >= p {
        return Err(Error::Invalid(format!("{name} must lie between 1 and p - 1")));
    }
    Ok(Value::new(group.field(), number))
}
