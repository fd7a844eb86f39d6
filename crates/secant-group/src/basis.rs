//! The bases of GF(2^m), and the maps between them. `docs/normal-bases.md` explains them.
//!
//! Secant multiplies only in polynomial bases. A normal basis is placed in one by finding its
//! generator β there, and elements cross over by a product with a matrix of bits.

pub mod field;
mod matrix;
mod normal;
mod period;
mod polynomial;
pub mod published;
pub mod sparse;

use secant_arith::{BitMatrix, Cpu, PublicUint};

use field::{AnyField, Modulo};
pub use normal::{NormalBasis, NormalBasisError};
pub use polynomial::{is_irreducible_vartime, polynomial};

/// An isomorphism between GF(2^m) in a normal basis and in a polynomial basis.
pub struct Isomorphism {
    /// The map from the normal basis.
    pub to_polynomial: BitMatrix,
    /// Its inverse.
    pub to_normal: BitMatrix,
}

impl Isomorphism {
    /// `f` is irreducible and has the degree of the basis.
    ///
    /// There are m such maps, one for each conjugate of β. Converted points depend on which is taken,
    /// so that must never change: it is the one that FIPS 186 publishes, else the smallest.
    pub fn new(basis: NormalBasis, f: &PublicUint, cpu: Cpu) -> Self {
        Self::by(basis, f, &*field::modulo(f, cpu), cpu)
    }

    /// The same, given the field modulo f.
    pub(crate) fn by(basis: NormalBasis, f: &PublicUint, field: &dyn AnyField, cpu: Cpu) -> Self {
        let beta = published::beta_vartime(basis, f)
            .unwrap_or_else(|| period::smallest_vartime(basis, field));
        // The standards put the coefficient of β in the highest bit.
        let mut images = field.conjugates(&beta);
        images.reverse();
        let to_normal = BitMatrix::new(&matrix::invert_vartime(&images), cpu);
        Self { to_polynomial: BitMatrix::new(&images, cpu), to_normal }
    }
}

/// The irreducible polynomial of degree m that has the fewest terms, and of those the smallest.
pub fn sparse_polynomial(m: usize, cpu: Cpu) -> PublicUint {
    sparse_polynomial_by(m, &|f| field::modulo(f, cpu))
}

/// The same, given the way to a field of that degree.
pub(crate) fn sparse_polynomial_by(m: usize, modulo: &Modulo) -> PublicUint {
    published::field_polynomial(m).unwrap_or_else(|| sparse::search_vartime(m, modulo))
}
