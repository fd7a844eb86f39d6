//! What can be read off a curve.

use alloc::vec::Vec;
use core::fmt;

use secant_arith::PublicUint;

use super::Curve;
use crate::Hash;
use crate::bytes::{be_bytes, shortest_be_bytes_vartime};
use secant_group::FieldSpec;

/// The field that a curve is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// GF(p), with the equation y² = x³ + ax + b.
    #[non_exhaustive]
    Prime {
        /// The prime, big-endian.
        p: Vec<u8>,
    },
    /// GF(2^m) in a polynomial basis, with the equation y² + xy = x³ + ax² + b.
    #[non_exhaustive]
    Binary {
        /// Every exponent of the polynomial, from m down to 0.
        exponents: Vec<usize>,
    },
    /// GF(2^m) in a Gaussian normal basis, with that equation. Bit m − 1 − i of an element is the
    /// coefficient of β^(2^i).
    #[non_exhaustive]
    Normal {
        /// m.
        degree: usize,
        /// T. Types 1 and 2 are the optimal normal bases.
        basis_type: usize,
    },
}

/// A weakness that does not stop a curve from working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// [`Curve::security_bits`] is under 112.
    LowSecurity,
    /// The cofactor is above 8.
    LargeCofactor,
    /// The degree m of a binary field is not prime, which can allow Weil descent.
    CompositeDegree,
}

impl Warning {
    /// A word that never changes, such as `low-security`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LowSecurity => "low-security",
            Self::LargeCofactor => "large-cofactor",
            Self::CompositeDegree => "composite-degree",
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LowSecurity => "the curve gives less than 112 bits of security",
            Self::LargeCofactor => {
                "the cofactor is large, so the curve is weaker than its field suggests"
            }
            Self::CompositeDegree => {
                "the field's degree is composite, which can allow Weil descent"
            }
        })
    }
}

impl Curve {
    /// The field.
    pub fn field(&self) -> Field {
        match &self.domain().parameters.field {
            FieldSpec::Prime(p) => Field::Prime { p: shortest_be_bytes_vartime(p) },
            FieldSpec::Binary(f) => {
                let exponents = (0..=self.field_bits()).rev().filter(|&i| f.bit_vartime(i));
                Field::Binary { exponents: exponents.collect() }
            }
            FieldSpec::Normal(basis) => {
                Field::Normal { degree: basis.degree(), basis_type: basis.basis_type() }
            }
        }
    }

    /// The coefficient a, big-endian, at the field's width.
    pub fn a(&self) -> Vec<u8> {
        be_bytes(&self.domain().parameters.a, self.domain().field_len())
    }

    /// The coefficient b, big-endian, at the field's width.
    pub fn b(&self) -> Vec<u8> {
        be_bytes(&self.domain().parameters.b, self.domain().field_len())
    }

    /// The order n of the base point, big-endian.
    pub fn order(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(self.domain().order())
    }

    /// The number of points on the curve divided by n, big-endian.
    pub fn cofactor(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(&self.domain().parameters.cofactor)
    }

    /// The bits in p, or the degree m.
    pub fn field_bits(&self) -> usize {
        self.domain().field_bits
    }

    /// The bits in n.
    pub fn order_bits(&self) -> usize {
        self.domain().order_bits
    }

    /// Half the bits in n: the work of a generic attack, as a power of two.
    pub fn security_bits(&self) -> usize {
        self.order_bits() / 2
    }

    /// SHA-256 for orders of up to 256 bits, SHA-384 up to 384, and SHA-512 above.
    pub fn default_hash(&self) -> Hash {
        match self.order_bits() {
            ..=256 => Hash::Sha256,
            257..=384 => Hash::Sha384,
            _ => Hash::Sha512,
        }
    }

    /// The curve's weaknesses.
    pub fn warnings(&self) -> Vec<Warning> {
        let (parameters, m) = (&self.domain().parameters, self.field_bits());
        let is_composite = (2..m).any(|divisor| m.is_multiple_of(divisor));
        [
            (Warning::LowSecurity, self.security_bits() < 112),
            (
                Warning::LargeCofactor,
                parameters.cofactor.cmp_vartime(&PublicUint::from_word(8)).is_gt(),
            ),
            (Warning::CompositeDegree, parameters.field.is_binary() && is_composite),
        ]
        .into_iter()
        .filter_map(|(warning, applies)| applies.then_some(warning))
        .collect()
    }

    /// The code that multiplies in this curve's field, such as `"avx512"`, `"adx"`, `"pclmulqdq"` or
    /// `"portable"`.
    ///
    /// It is chosen from what the CPU has. The variable `SECANT_BACKEND`, a comma-separated list of
    /// these names, narrows the choice.
    pub fn backend(&self) -> &'static str {
        self.domain().group.backend()
    }
}
