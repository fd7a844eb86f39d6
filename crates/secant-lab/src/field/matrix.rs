//! Linear maps between ways of writing a binary field.

use std::iter::successors;

use num_bigint::BigUint;

use super::modulus::power_of_two;
use super::{Element, Field};

/// A linear map on m bits, as the image of each bit.
pub(super) struct Matrix(Vec<BigUint>);

impl Matrix {
    pub(super) fn from_elements(
        field: &dyn Field,
        images: impl IntoIterator<Item = Element>,
    ) -> Self {
        Self(images.into_iter().map(|image| field.value(&image)).collect())
    }

    pub(super) fn apply(&self, vector: &BigUint) -> BigUint {
        let set_bits = (0..vector.bits()).filter(|&i| vector.bit(i));
        set_bits.fold(BigUint::ZERO, |sum, i| sum ^ &self.0[i as usize])
    }

    pub(super) fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|image| next.apply(image)).collect())
    }

    /// Gauss-Jordan elimination, with the identity in the m bits above each row.
    pub(super) fn inverse(&self) -> Option<Self> {
        let m = self.0.len();
        let mut rows = Vec::from_iter((0..m).map(|i| power_of_two(m + i) | &self.0[i]));
        for column in 0..m {
            let has_bit = |row: &BigUint| row.bit(column as u64);
            let pivot = rows.remove(column + rows[column..].iter().position(has_bit)?);
            rows.iter_mut().filter(|row| has_bit(row)).for_each(|row| *row ^= &pivot);
            rows.insert(column, pivot);
        }
        Some(Self(rows.into_iter().map(|row| row >> m).collect()))
    }
}

/// 1, a, …, a^last, which are the images when x goes to a.
pub(super) fn powers(field: &dyn Field, a: &Element, last: usize) -> Vec<Element> {
    successors(Some(field.one()), |power| Some(field.mul(power, a))).take(last + 1).collect()
}
