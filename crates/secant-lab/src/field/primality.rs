//! Whether a number is prime.

use num_bigint::BigUint;

use crate::random;

/// Whether n passes Miller and Rabin's test to 24 fixed bases. That catches mistakes, not attacks.
pub(super) fn is_prime(n: &BigUint) -> bool {
    if n.bits() <= 2 || !n.bit(0) {
        return n.bits() == 2;
    }
    let (one, minus_one) = (BigUint::from(1u8), n - 1u8);
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let mut rng = random::Rng::with_seed(0);
    (0..24).all(|_| {
        let power = random::nonzero_below(&mut rng, n).modpow(&(&minus_one >> twos), n);
        let squares = std::iter::successors(Some(power.clone()), |x| Some(x * x % n));
        power == one || squares.take(twos as usize).any(|x| x == minus_one)
    })
}
