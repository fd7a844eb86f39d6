//! Powers and square roots modulo any odd prime.

use core::ops::Range;

use super::SinglePrimeField;
use crate::{IS_BARE_METAL, Mask, PublicUint, Select, Uint};

/// a^exponent, in time that depends on the exponent but not on a.
pub fn pow_vartime<F: SinglePrimeField + ?Sized>(
    f: &F,
    a: &F::Elem,
    exponent: &PublicUint,
) -> F::Elem {
    const WINDOW: usize = if IS_BARE_METAL { 3 } else { 5 };
    let (mut odd_powers, square) = ([*a; 1 << (WINDOW - 1)], f.square(a));
    for i in 1..odd_powers.len() {
        odd_powers[i] = f.mul(&odd_powers[i - 1], &square);
    }
    // A sliding window. `power` is a to the exponent's bits from `done` up.
    let (mut power, mut done) = (f.one(), exponent.bits_vartime());
    while let Some(top) = (0..done).rfind(|&i| exponent.bit_vartime(i)) {
        let bottom = top.saturating_sub(WINDOW - 1);
        let window = exponent.bits_at(bottom, top + 1 - bottom) as usize;
        let zeros = window.trailing_zeros() as usize;
        let shifted = f.square_times(&power, done - bottom - zeros);
        (power, done) = (f.mul(&shifted, &odd_powers[(window >> zeros) / 2]), bottom + zeros);
    }
    f.square_times(&power, done)
}

/// A square root of a, and whether there is one. Tonelli and Shanks' method, in constant time.
///
/// With p − 1 = 2^s·q and q odd, it costs one exponentiation if s = 1, else two and about
/// 2s·log₂ s products.
pub fn sqrt<F: SinglePrimeField + ?Sized>(f: &F, a: &F::Elem) -> (F::Elem, Mask) {
    let p = &f.modulus();
    let s = p.wrapping_sub(&PublicUint::ONE).trailing_zeros_vartime();
    let half_power = pow_vartime(f, a, &p.shr(s + 1));
    let mut root = f.mul(&half_power, a);
    if s > 1 {
        // root² = a·error, where the error is a power of `unity`: an even one if a is a square.
        let error = f.mul(&half_power, &root);
        let unity = pow_vartime(f, &f.element(&non_residue_vartime(p)), &p.shr(s));
        let mut exponent = Uint::ZERO;
        find_cancelling_exponent(f, &error, &unity, &mut exponent, 0..s);
        root = times_power(f, &root, &unity, &exponent, 1..s).0;
    }
    (root, f.equal(&f.square(&root), a))
}

/// Writes to those clear bits of `out` the e with h·g^e = 1, for a g of order 2^`bits.len()` and a
/// power h of it. Pohlig and Hellman's method, taking half of the bits at a time.
fn find_cancelling_exponent<F: SinglePrimeField + ?Sized>(
    f: &F,
    h: &F::Elem,
    g: &F::Elem,
    out: &mut Uint,
    bits: Range<usize>,
) {
    if bits.len() == 1 {
        return out.set_bit_if(!f.equal(h, &f.one()), bits.start);
    }
    let middle = bits.start + bits.len() / 2;
    let raised = |a| f.square_times(a, bits.end - middle);
    find_cancelling_exponent(f, &raised(h), &raised(g), out, bits.start..middle);
    let (h, g) = &times_power(f, h, g, out, bits.start..middle);
    find_cancelling_exponent(f, h, g, out, middle..bits.end);
}

/// h·g^e and g^(2^`bits.len()`), for the secret e that those bits of `number` make.
#[inline(never)]
fn times_power<F: SinglePrimeField + ?Sized>(
    f: &F,
    h: &F::Elem,
    g: &F::Elem,
    number: &Uint,
    bits: Range<usize>,
) -> (F::Elem, F::Elem) {
    let step = |(h, g), i| (Select::select(number.bit(i), &f.mul(&h, &g), &h), f.square(&g));
    bits.fold((*h, *g), step)
}

/// The least non-square modulo a prime p ≡ 1 (mod 4).
///
/// A chosen p can put it in the hundreds, so candidates are tried by reciprocity, not by powers.
fn non_residue_vartime(p: &PublicUint) -> Uint {
    if p.bits_at(0, 3) == 5 {
        return Uint::from_word(2);
    }
    // The least one is a prime z, and z is a square modulo p exactly when p is one modulo z.
    let is_prime = |z: u32| (2..z).all(|divisor| !z.is_multiple_of(divisor));
    let is_square = |z: u32| {
        let residue = p.rem_small_vartime(z);
        (0..z).any(|x| x * x % z == residue)
    };
    let mut z = 3;
    while !is_prime(z) || is_square(z) {
        z += 2;
    }
    Uint::from_word(z.into())
}
