//! The program whose flash, RAM and instructions are measured. Each peer has a twin of it.

use core::hint::black_box;

use secant::{Curve, Error, Hash, PointFormat, PublicKey, RandomSource, SecretKey, Signature};

use crate::board::{self, traced};
use crate::heap;

pub const MESSAGE: &[u8] = b"meter 17 reads 4211";

/// Marsaglia's xorshift. It is no source for real keys.
pub struct Xorshift(pub u32);

impl Xorshift {
    pub fn fill_bytes(&mut self, bytes: &mut [u8]) {
        for byte in bytes {
            self.0 ^= self.0 << 13;
            self.0 ^= self.0 >> 17;
            self.0 ^= self.0 << 5;
            *byte = black_box(self.0 as u8);
        }
    }
}

impl RandomSource for Xorshift {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

/// Makes two keys, signs, verifies and agrees both ways. A key and a signature travel as bytes.
#[inline(always)]
pub fn run(curve: impl FnOnce() -> Curve) -> ! {
    let curve = curve();
    let before = heap::allocations();
    let works = matches!(operations(&curve), Ok(true));
    finish(works, heap::allocations() - before)
}

#[inline(always)]
fn operations(curve: &Curve) -> Result<bool, Error> {
    let (rng, mut wire) = (&mut Xorshift(1), [0; 65]);
    let key = traced(|| SecretKey::generate_with_rng(curve, rng))?;
    let public = PublicKey::from_sec1(
        curve,
        key.public_key().write_sec1(PointFormat::Uncompressed, &mut wire)?,
    )?;

    let signature = traced(|| key.sign_with_rng(Hash::Sha256, black_box(MESSAGE), rng))?;
    let signature = Signature::from_raw(curve, signature.write_raw(curve, &mut wire)?)?;
    traced(|| public.verify(Hash::Sha256, black_box(MESSAGE), &signature))?;

    let other = SecretKey::generate_with_rng(curve, rng)?;
    let shared = traced(|| other.diffie_hellman(&public))?;
    Ok(*shared == *key.diffie_hellman(other.public_key())?)
}

/// Prints the bytes of stack and of heap, and the allocations of the operations, as 32-bit words.
pub fn finish(works: bool, allocations: usize) -> ! {
    let words = [board::stack_peak(), heap::peak(), allocations];
    board::print(words.map(usize::to_le_bytes).as_flattened());
    board::exit(works)
}
