//! Polynomials over GF(2) modulo f. Bit i is the coefficient of t^i.

use num_bigint::BigUint;

use crate::number;

pub(crate) fn mul(f: &BigUint, a: &BigUint, b: &BigUint) -> BigUint {
    // Horner's rule over the bits of b.
    let mut product = BigUint::ZERO;
    for i in (0..b.bits()).rev() {
        product <<= 1u8;
        if product.bits() == f.bits() {
            product ^= f;
        }
        if b.bit(i) {
            product ^= a;
        }
    }
    product
}

/// By Euclid's algorithm.
pub(crate) fn invert(f: &BigUint, a: &BigUint) -> Option<BigUint> {
    // In each pair (r, s), r = s·a modulo f.
    let (mut this, mut other) = ((a.clone(), number(1)), (f.clone(), BigUint::ZERO));
    while this.0.bits() > 1 {
        if this.0.bits() < other.0.bits() {
            std::mem::swap(&mut this, &mut other);
        }
        let shift = this.0.bits() - other.0.bits();
        this.0 ^= &other.0 << shift;
        this.1 ^= &other.1 << shift;
    }
    (this.0 != BigUint::ZERO).then_some(this.1)
}
