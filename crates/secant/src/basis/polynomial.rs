//! Field polynomials as numbers, in which bit i is the coefficient of t^i.

use secant_arith::{Cpu, MAX_FIELD_BITS, Uint};

use super::field;
use crate::ParameterError;

/// The polynomial with these exponents, which are at most 1024.
pub(crate) fn polynomial(exponents: &[usize]) -> Uint {
    exponents.iter().copied().fold(Uint::ZERO, Uint::with_bit)
}

/// The same from a caller's exponents. They must differ, and the degree must be 2 to 1024.
pub(crate) fn checked_polynomial(exponents: &[usize]) -> Result<Uint, ParameterError> {
    let mut f = Uint::ZERO;
    for &exponent in exponents {
        if exponent > MAX_FIELD_BITS {
            return Err(ParameterError::FieldTooLarge);
        } else if f.bit_vartime(exponent) {
            return Err(ParameterError::PolynomialMalformed);
        }
        f = f.with_bit(exponent);
    }
    if f.bits_vartime() > 2 { Ok(f) } else { Err(ParameterError::PolynomialMalformed) }
}

pub(crate) fn is_irreducible_vartime(f: &Uint, cpu: Cpu) -> bool {
    field::modulo(f, cpu).is_field_vartime()
}
