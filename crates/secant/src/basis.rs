//! The bases of GF(2^m), and the maps between them. `docs/normal-bases.md` explains them.
//!
//! Secant multiplies only in polynomial bases. A normal basis is placed in one by finding its
//! generator β there, and elements cross over by a product with a matrix of bits.

pub(crate) mod field;
mod matrix;
mod normal;
mod period;
mod polynomial;
pub(crate) mod published;
pub(crate) mod sparse;

use secant_arith::{BitMatrix, Cpu, Uint};

pub(crate) use normal::NormalBasis;
pub(crate) use polynomial::{checked_polynomial, is_irreducible_vartime, polynomial};

/// An isomorphism between GF(2^m) in a normal basis and in a polynomial basis.
pub(crate) struct Isomorphism {
    pub(crate) to_polynomial: BitMatrix,
    pub(crate) to_normal: BitMatrix,
}

impl Isomorphism {
    /// `f` is irreducible and has the degree of the basis.
    ///
    /// There are m such maps, one for each conjugate of β. Converted keys depend on which is taken,
    /// so that must never change: it is the one that FIPS 186 publishes, else the smallest.
    pub(crate) fn new(basis: NormalBasis, f: &Uint, cpu: Cpu) -> Self {
        let field = field::modulo(f, cpu);
        let beta = published::beta_vartime(basis, f)
            .unwrap_or_else(|| period::smallest_vartime(basis, &*field));
        // The standards put the coefficient of β in the highest bit.
        let mut images = field.conjugates(&beta);
        images.reverse();
        let to_normal = BitMatrix::new(&matrix::invert_vartime(&images), cpu);
        Self { to_polynomial: BitMatrix::new(&images, cpu), to_normal }
    }
}

/// The irreducible polynomial of degree m that has the fewest terms, and of those the smallest.
pub(crate) fn sparse_polynomial(m: usize, cpu: Cpu) -> Uint {
    published::field_polynomial(m).unwrap_or_else(|| sparse::search_vartime(m, cpu))
}
