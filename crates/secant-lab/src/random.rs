//! Seeded operands, so that every count can be repeated.

pub(crate) use fastrand::Rng;
use num_bigint::BigUint;

/// A uniform number below 2^`bits`.
pub(crate) fn bits(rng: &mut Rng, bits: usize) -> BigUint {
    let words = bits.div_ceil(32);
    BigUint::new((0..words).map(|_| rng.u32(..)).collect()) >> (32 * words - bits)
}

/// A uniform number from 1 to `bound` − 1. The bound is at least 2.
pub(crate) fn nonzero_below(rng: &mut Rng, bound: &BigUint) -> BigUint {
    assert!(bound.bits() >= 2, "no number lies between 0 and {bound}");
    loop {
        let candidate = bits(rng, bound.bits() as usize);
        if candidate != BigUint::ZERO && candidate < *bound {
            return candidate;
        }
    }
}
