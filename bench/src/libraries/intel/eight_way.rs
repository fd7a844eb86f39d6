//! Intel's eight-way calls. They are handed their nonces and, to make keys, the secrets.

use std::ptr::{null, null_mut};

use secant::{SecretKey, Signature};

use super::length;
use super::mbx::{self, Calls, LANES, Status};
use crate::Result;
use crate::inputs::{Inputs, Item};
use crate::measure::{self, Operation, Turn};

/// Each has room for a number of P-521. Shorter ones come first, and zeros follow.
type Words = [u64; 9];
type Bytes = [u8; 66];

pub fn turn(inputs: &Inputs) -> Option<Result<Turn<'_>>> {
    let calls = mbx::calls(&inputs.curve)?;
    Some(EightWay::new(inputs, calls).map(|it| Box::new(move |operation| it.turn(operation)) as _))
}

struct EightWay<'a> {
    inputs: &'a Inputs,
    calls: Calls,
    operands: Vec<Operands>,
}

impl<'a> EightWay<'a> {
    fn new(inputs: &'a Inputs, calls: Calls) -> Result<Self> {
        let operands = inputs.items.iter().map(|item| Operands::new(inputs, item));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        let (groups @ [_, ..], []) = operands.as_chunks() else {
            return Err("the items do not fill eight lanes".into());
        };
        let mut forged = groups[0];
        forged[0].digest[31] ^= 1;
        if run(&calls, Operation::Verify, &forged, &mut [Output::EMPTY; _]) == 0 {
            return Err(format!("Intel accepts a wrong signature on {}", inputs.curve).into());
        }
        Ok(Self { inputs, calls, operands })
    }

    fn turn(&self, operation: Operation) -> Result<f64> {
        let mut outputs = vec![Output::EMPTY; self.operands.len()];
        let time = measure::passes(outputs.len(), || {
            let groups = self.operands.as_chunks().0.iter().zip(outputs.as_chunks_mut().0);
            let statuses = groups.map(|(group, out)| run(&self.calls, operation, group, out));
            match measure::timed(|| statuses.fold(0, |all, status| all | status)) {
                (0, time) => Ok(time / self.operands.len() as f64),
                (status, _) => Err(format!("libcrypto_mb's status {status:#010x}").into()),
            }
        })?;
        for ((item, operands), output) in self.inputs.items.iter().zip(&self.operands).zip(outputs)
        {
            let [first, second] =
                output.bytes.each_ref().map(|bytes| &bytes[..length(self.inputs)]);
            match operation {
                Operation::Generate if output.point != operands.public => {
                    return Err("the public keys differ".into());
                }
                Operation::Generate | Operation::Verify => {}
                Operation::Sign => {
                    operation.check(self.inputs, item, &Signature::new(first, second)?.to_der())?;
                }
                Operation::Agree => operation.check(self.inputs, item, first)?,
            }
        }
        Ok(time)
    }
}

/// An item, as the library takes it.
#[derive(Clone, Copy)]
struct Operands {
    secret: Words,
    nonce: Words,
    public: [Words; 2],
    peer: [Words; 2],
    digest: Bytes,
    signature: [Bytes; 2],
}

impl Operands {
    fn new(inputs: &Inputs, item: &Item) -> Result<Self> {
        let length = length(inputs);
        let point = |point: &[u8]| [&point[1..=length], &point[1 + length..]].map(words);
        let bytes = |number: &[u8]| {
            let mut bytes: Bytes = [0; _];
            bytes[length - number.len()..length].copy_from_slice(number);
            bytes
        };
        let signature = Signature::from_der(&item.signature)?;
        Ok(Self {
            secret: words(&item.key.to_bytes()),
            nonce: words(&SecretKey::generate(&inputs.curve)?.to_bytes()),
            public: point(&item.point),
            peer: point(&item.peer_point),
            digest: bytes(&inputs.hash.digest(&item.message)),
            signature: [bytes(&signature.r()), bytes(&signature.s())],
        })
    }
}

#[derive(Clone, Copy)]
struct Output {
    point: [Words; 2],
    /// A signature, or first a shared secret.
    bytes: [Bytes; 2],
}

impl Output {
    const EMPTY: Self = Self { point: [[0; _]; 2], bytes: [[0; _]; 2] };
}

fn run(
    calls: &Calls,
    operation: Operation,
    operands: &[Operands; LANES],
    outputs: &mut [Output; LANES],
) -> Status {
    let words = |field: fn(&Operands) -> &Words| operands.each_ref().map(|o| field(o).as_ptr());
    let bytes = |field: fn(&Operands) -> &Bytes| operands.each_ref().map(|o| field(o).as_ptr());
    let (secret, digest) = (words(|o| &o.secret), bytes(|o| &o.digest));
    let rooms = outputs.each_mut().map(|Output { point, bytes }| {
        (point.each_mut().map(|x| x.as_mut_ptr()), bytes.each_mut().map(|x| x.as_mut_ptr()))
    });
    let point = |i: usize| rooms.map(|room| room.0[i]);
    let out = |i: usize| rooms.map(|room| room.1[i]);
    // SAFETY: the CPU can run these calls, each pointer is to a live number with room for the
    // largest curve, the outputs are distinct, and `z` and the buffer may be null.
    unsafe {
        match operation {
            Operation::Generate => {
                (calls.public_key)(&point(0), &point(1), null(), &secret, null_mut())
            }
            Operation::Sign => {
                (calls.sign)(&out(0), &out(1), &digest, &words(|o| &o.nonce), &secret, null_mut())
            }
            Operation::Verify => {
                let (r, s) = (bytes(|o| &o.signature[0]), bytes(|o| &o.signature[1]));
                let (x, y) = (words(|o| &o.public[0]), words(|o| &o.public[1]));
                (calls.verify)(&r, &s, &digest, &x, &y, null(), null_mut())
            }
            Operation::Agree => {
                let (x, y) = (words(|o| &o.peer[0]), words(|o| &o.peer[1]));
                (calls.agree)(&out(0), &secret, &x, &y, null(), null_mut())
            }
        }
    }
}

fn words(big_endian: &[u8]) -> Words {
    let mut words = Words::default();
    for (word, bytes) in words.iter_mut().zip(big_endian.rchunks(8)) {
        *word = bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    }
    words
}
