//! A binary field from a caller's numbers.

use secant_arith::{MAX_FIELD_BITS, PublicUint};
use secant_group::basis::{NormalBasis, NormalBasisError};

use crate::ParameterError;

/// The polynomial with these exponents. They must differ, and the degree must be 2 to 1024.
pub(crate) fn polynomial(exponents: &[usize]) -> Result<PublicUint, ParameterError> {
    let mut f = PublicUint::ZERO;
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

/// The normal basis of GF(2^m) with that type, or else the one that X9.62 implies.
pub(crate) fn normal_basis(m: usize, t: Option<usize>) -> Result<NormalBasis, ParameterError> {
    let basis = t.map_or_else(|| NormalBasis::standard(m), |t| NormalBasis::new(m, t));
    basis.map_err(|error| match error {
        NormalBasisError::FieldTooLarge => ParameterError::FieldTooLarge,
        NormalBasisError::TypeTooLarge => ParameterError::NormalBasisTypeTooLarge,
        NormalBasisError::DoesNotExist => ParameterError::NoNormalBasis,
    })
}
