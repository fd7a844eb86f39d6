//! GF(2^m) in a Gaussian normal basis, from the definition and without finding any root.
//!
//! β is a sum of powers of x in GF(2)[x]/(x^p − 1). Its powers there give its minimal polynomial,
//! and the arithmetic is that of the polynomial basis 1, β, β², ….

use std::iter::successors;

use num_bigint::BigUint;

use crate::{number, power_of_two};

/// The basis β, β², β⁴, …, with the coefficient of β in the highest bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NormalBasis {
    /// T.
    pub basis_type: usize,
    /// The minimal polynomial of β.
    pub(crate) polynomial: BigUint,
    /// β^i in the normal basis.
    powers: Vec<BigUint>,
    /// Bit i of the normal basis in the polynomial one.
    bits: Vec<BigUint>,
}

impl NormalBasis {
    /// The basis of type T, if p = Tm + 1 is prime and the first m powers of β are independent.
    pub fn new(m: usize, basis_type: usize) -> Option<Self> {
        let p = m * basis_type + 1;
        let powers_of = |x: usize| successors(Some(1), move |y| Some(y * x % p));
        if (2..p).any(|divisor| p.is_multiple_of(divisor)) {
            return None;
        }
        let exponents = Vec::from_iter((1..p).filter(|&x| powers_of(x).nth(basis_type) == Some(1)));
        let times_beta = |a: &BigUint| {
            let product = exponents.iter().fold(number(0), |sum, &e| sum ^ (a << e));
            Some((&product >> p) ^ (product % power_of_two(p)))
        };
        // β^(2^i) alone has the term x^(2^i), and 1 is the sum of them all.
        let coordinates = |a: BigUint| {
            let bits = powers_of(2).take(m).map(|e| a.bit(e as u64) != a.bit(0));
            bits.fold(number(0), |high, bit| 2u8 * high + u8::from(bit))
        };
        let mut powers =
            Vec::from_iter(successors(Some(number(1)), times_beta).take(m + 1).map(coordinates));
        let last = powers.pop()?;
        let bits = invert(&powers)?;
        let polynomial = power_of_two(m) + combine(&bits, &last);
        Some(Self { basis_type, polynomial, powers, bits })
    }

    pub(crate) fn import(&self, a: &BigUint) -> BigUint {
        combine(&self.bits, a)
    }

    pub(crate) fn export(&self, a: &BigUint) -> BigUint {
        combine(&self.powers, a)
    }
}

/// The sum of the vectors that the bits of `a` pick.
fn combine(vectors: &[BigUint], a: &BigUint) -> BigUint {
    (0..a.bits()).filter(|&i| a.bit(i)).fold(number(0), |sum, i| sum ^ &vectors[i as usize])
}

/// For each unit vector, which of the vectors add up to it, if they are a basis.
fn invert(vectors: &[BigUint]) -> Option<Vec<BigUint>> {
    let m = vectors.len();
    // Below each sum of vectors are m bits that say which they are. `pivots[i]` has top bit m + i.
    let mut pivots = vec![None; m];
    let eliminate = |pivots: &[Option<BigUint>], mut row: BigUint| {
        while let Some(pivot) =
            (row.bits() as usize).checked_sub(m + 1).and_then(|i| pivots[i].as_ref())
        {
            row ^= pivot;
        }
        row
    };
    for (i, vector) in vectors.iter().enumerate() {
        let row = eliminate(&pivots, (vector << m) + power_of_two(i));
        let top = (row.bits() as usize).checked_sub(m + 1)?;
        pivots[top] = Some(row);
    }
    Some((0..m).map(|i| eliminate(&pivots, power_of_two(m + i))).collect())
}
