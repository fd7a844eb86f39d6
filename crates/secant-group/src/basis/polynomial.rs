//! Field polynomials as numbers, in which bit i is the coefficient of t^i.

use secant_arith::{Cpu, PublicUint};

use super::field;

/// The polynomial with these exponents, which are at most 1024.
pub const fn polynomial(mut exponents: &[usize]) -> PublicUint {
    let mut f = PublicUint::ZERO;
    while let [exponent, rest @ ..] = exponents {
        (f, exponents) = (f.with_bit(*exponent), rest);
    }
    f
}

/// Whether f, of degree 2 to 1024, has no factor.
pub fn is_irreducible_vartime(f: &PublicUint, cpu: Cpu) -> bool {
    field::modulo(f, cpu).is_field_vartime()
}
