//! A primality test that holds against chosen input.

use secant_arith::{Cpu, PublicUint, Uint};
use sha2::{Digest, Sha512};

use secant_group::residues_modulo;

/// Miller and Rabin's test on 64 bases drawn from a hash of the candidate.
///
/// A composite passes a round with probability at most 1/4. Nobody can choose it to suit bases that
/// depend on it, so finding one that passes takes about 2^128 tries.
pub(super) fn is_odd_prime_vartime(n: &PublicUint, cpu: Cpu) -> bool {
    if !n.bit_vartime(0) || n.eq_vartime(&PublicUint::ONE) {
        return false;
    }
    let ring = residues_modulo(n, cpu);
    let minus_one = n.wrapping_sub(&PublicUint::ONE);
    let twos = minus_one.trailing_zeros_vartime();
    (0..64).all(|round| {
        // Every residue here follows from the public n.
        let base = ring.reduce(&base_words(n, round)).declassify();
        let mut power = ring.pow_vartime(&base, &minus_one.shr(twos)).declassify();
        // A zero base says nothing. It occurs only for tiny n.
        base.eq_vartime(&PublicUint::ZERO)
            || power.eq_vartime(&PublicUint::ONE)
            || (0..twos).any(|_| {
                let is_minus_one = power.eq_vartime(&minus_one);
                power = ring.mul(&power, &power).declassify();
                is_minus_one
            })
    })
}

/// 1536 bits, so that the residue is as good as uniform.
fn base_words(n: &PublicUint, round: u8) -> [u64; 24] {
    let mut bytes = [0; Uint::BYTES];
    n.write_be_bytes(&mut bytes);
    let blocks = [0, 1, 2]
        .map(|block| Sha512::new_with_prefix([round, block]).chain_update(bytes).finalize());
    core::array::from_fn(|i| u64::from_le_bytes(blocks[i / 8].as_chunks().0[i % 8]))
}
