//! Intel's Cryptography Primitives: single calls, with parsed public keys.

pub mod eight_way;
mod group;
mod ippcp;
mod mbx;

use std::rc::Rc;

use secant::Signature;

use self::group::{Group, Number, Point};
use super::{Contender, INTEL, Prepared};
use crate::Result;
use crate::inputs::{Inputs, Item};

pub fn contender(inputs: &Inputs) -> Option<Result<Contender<'_>>> {
    let group = Group::new(&inputs.curve)?.map(Rc::new);
    Some(group.and_then(|group| {
        Contender::new(INTEL, inputs, |item| Intel::new(inputs, item, group.clone()))
    }))
}

struct Intel<'a> {
    inputs: &'a Inputs,
    group: Rc<Group>,
    secret: Number,
    public: Point,
    peer: Point,
    /// Room for operands and results, so that no call has to set it up.
    numbers: [Number; 4],
    point: Point,
}

impl<'a> Intel<'a> {
    fn new(inputs: &'a Inputs, item: &Item, group: Rc<Group>) -> Result<Self> {
        Ok(Self {
            inputs,
            secret: Number::new(&item.key.to_bytes())?,
            public: group.point(&item.point)?,
            peer: group.point(&item.peer_point)?,
            numbers: [Number::zero()?, Number::zero()?, Number::zero()?, Number::zero()?],
            point: group.infinity()?,
            group,
        })
    }
}

/// The bytes of a scalar or a coordinate.
fn length(inputs: &Inputs) -> usize {
    inputs.curve.field_bits().div_ceil(8)
}

/// The library leaves hashing, randomness and DER to its caller.
impl Prepared for Intel<'_> {
    fn generate(&mut self) -> Result<Vec<u8>> {
        let length = length(self.inputs);
        let [secret, x, y, _] = &mut self.numbers;
        self.group.draw(secret)?;
        self.group.public_key(secret, &mut self.point)?;
        self.group.coordinates(&self.point, x, y)?;
        Ok([vec![4], x.to_bytes(length)?, y.to_bytes(length)?].concat())
    }

    fn sign(&mut self, message: &[u8]) -> Result<Vec<u8>> {
        let length = length(self.inputs);
        let [digest, nonce, r, s] = &mut self.numbers;
        digest.set(&self.inputs.hash.digest(message))?;
        self.group.draw(nonce)?;
        self.group.sign(digest, &self.secret, nonce, r, s)?;
        Ok(Signature::new(&r.to_bytes(length)?, &s.to_bytes(length)?)?.to_der())
    }

    fn verify(&mut self, message: &[u8], signature: &[u8]) -> Result<bool> {
        let signature = Signature::from_der(signature)?;
        let [digest, r, s, _] = &mut self.numbers;
        digest.set(&self.inputs.hash.digest(message))?;
        r.set(&signature.r())?;
        s.set(&signature.s())?;
        self.group.verify(digest, &self.public, r, s)
    }

    fn agree(&mut self) -> Result<Vec<u8>> {
        self.group.agree(&self.secret, &self.peer, &mut self.numbers[0])?;
        self.numbers[0].to_bytes(length(self.inputs))
    }
}
