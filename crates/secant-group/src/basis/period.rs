//! Finds the Gauss period β in a polynomial basis, with about m·log₂ m products.
//!
//! Berlekamp's trace algorithm splits X^p − 1 with idempotents. Those that K leaves unchanged are
//! the sums of U(x)·X^x with U(ax) = U(x) for a in K and U(2x) = U(x)². Requiring a root at X = 1
//! also fixes U(0), so such an idempotent is known from the one field element u = U(1), and every
//! u gives one. They multiply like subsets of the m conjugates of β: u = 0 is the empty set, u = 1
//! the full one, and a conjugate of β a single member. So intersect sets until one member is left.

use alloc::vec::Vec;

use secant_arith::PublicUint;

use super::NormalBasis;
use super::field::AnyField;

/// The conjugate of β that is smallest as an integer. The field has the degree of the basis.
pub(super) fn smallest_vartime(basis: NormalBasis, field: &dyn AnyField) -> PublicUint {
    let ring = Idempotents { basis, field, products: basis.products() };
    let mut set = ring.expand(&PublicUint::ONE);
    // The powers of t span the field, so they separate any two members. Each keeps about half.
    for exponent in 1..basis.degree() {
        let u = ring.intersect(&set, &ring.expand(&PublicUint::ZERO.with_bit(exponent)));
        if !u.eq_vartime(&PublicUint::ZERO) {
            set = ring.expand(&u);
            if ring.is_period(&set) {
                break;
            }
        }
    }
    set.into_iter().take(basis.degree()).min_by(PublicUint::cmp_vartime).expect("m is not zero")
}

struct Idempotents<'a> {
    basis: NormalBasis,
    field: &'a dyn AnyField,
    products: Vec<Vec<usize>>,
}

impl Idempotents<'_> {
    /// U(2^i) for each i, and then U(0) = T·Tr(u): the order of the terms in `products`.
    fn expand(&self, u: &PublicUint) -> Vec<PublicUint> {
        let mut values = self.field.conjugates(u);
        let is_odd = self.basis.basis_type() % 2 == 1;
        values.push(if is_odd { sum(values.iter().copied()) } else { PublicUint::ZERO });
        values
    }

    /// For each i, the sum of U(1 + x) over x in 2^i·K.
    fn row_sums(&self, u: &[PublicUint]) -> impl Iterator<Item = PublicUint> {
        self.products.iter().map(|row| sum(row.iter().map(|&term| u[term])))
    }

    /// The coefficient of X in the product, which is the sum of U(−x)·V(1 + x) over all x.
    fn intersect(&self, u: &[PublicUint], v: &[PublicUint]) -> PublicUint {
        let m = self.basis.degree();
        // −1 is in K if T is even, and else in 2^(m/2)·K.
        let negation = self.basis.basis_type() % 2 * m / 2;
        let term = |(i, row)| self.field.product(&u[(i + negation) % m], &row);
        sum(self.row_sums(v).enumerate().map(term)).xor(&self.field.product(&u[m], &v[0]))
    }

    /// Whether a non-zero u and its conjugates multiply as the basis does.
    fn is_period(&self, u: &[PublicUint]) -> bool {
        let mut rows = self.row_sums(u).zip(u);
        rows.all(|(row, conjugate)| self.field.product(&u[0], conjugate).eq_vartime(&row))
    }
}

fn sum(terms: impl Iterator<Item = PublicUint>) -> PublicUint {
    terms.fold(PublicUint::ZERO, |sum, term| sum.xor(&term))
}
