//! The parameters that define a field.

use num_bigint::BigUint;

/// The exponents of the five NIST field polynomials. BHLM01, Table 3.
pub(super) const NIST_EXPONENTS: [&[usize]; 5] =
    [&[163, 7, 6, 3, 0], &[233, 74, 0], &[283, 12, 7, 5, 0], &[409, 87, 0], &[571, 10, 5, 2, 0]];

/// A field and the way its elements are written as numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Modulus {
    /// The integers modulo an odd prime.
    Prime(BigUint),
    /// The polynomials over GF(2) modulo an irreducible one. Bit i is the coefficient of x^i.
    Polynomial(BigUint),
    /// GF(2^m) in a Gaussian normal basis, with the coefficient of β in the highest bit.
    Normal {
        /// The degree.
        m: usize,
        /// The type. Types 1 and 2 are the optimal normal bases.
        basis_type: usize,
    },
}

impl Modulus {
    /// The polynomial with these exponents.
    pub(crate) fn polynomial(exponents: &[usize]) -> Self {
        Self::Polynomial(from_exponents(exponents))
    }

    /// The fields of P-192, P-224, P-256, P-384 and P-521. BHLM01, Table 2.
    pub(crate) fn nist_primes() -> [Self; 5] {
        let two = power_of_two;
        [
            two(192) - two(64) - 1u8,
            two(224) - two(96) + 1u8,
            two(256) - two(224) + two(192) + two(96) - 1u8,
            two(384) - two(128) - two(96) + two(32) - 1u8,
            two(521) - 1u8,
        ]
        .map(Self::Prime)
    }

    /// The NIST fields of degree 163, 233, 283, 409 and 571.
    pub(crate) fn nist_polynomials() -> [Self; 5] {
        NIST_EXPONENTS.map(Self::polynomial)
    }

    /// Whether the characteristic is 2.
    pub(crate) fn is_binary(&self) -> bool {
        !matches!(self, Self::Prime(_))
    }

    /// The bits of an element: those of p, or the degree m.
    pub(crate) fn bits(&self) -> usize {
        match self {
            Self::Prime(p) => p.bits() as usize,
            Self::Polynomial(f) => (f.bits() as usize).saturating_sub(1),
            Self::Normal { m, .. } => *m,
        }
    }

    /// The number of elements. Their values are the numbers below it.
    pub(crate) fn size(&self) -> BigUint {
        match self {
            Self::Prime(p) => p.clone(),
            _ => power_of_two(self.bits()),
        }
    }
}

pub(super) fn from_exponents(exponents: &[usize]) -> BigUint {
    exponents.iter().fold(BigUint::ZERO, |f, &e| f | power_of_two(e))
}

/// 2^exponent, which is also the polynomial x^exponent.
pub(super) fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}
