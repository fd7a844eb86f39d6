//! Changes between any two bases of a binary field, polynomial or normal. DMPW98, §4.4.

use std::iter::successors;

use num_bigint::BigUint;

use super::matrix::{Matrix, powers};
use super::modulus::power_of_two;
use super::{Backend, Choice, Element, Field, Modulus};
use crate::{Error, Result, random};

/// An isomorphism from one representation of GF(2^m) to another.
///
/// It sends x or β to a root of its minimal polynomial, and keeps the powers of that root as a
/// matrix. Any of the m roots would do, so a pair of bases always takes the same one, and the change
/// the other way undoes this one.
pub(crate) struct BasisChange(Matrix);

impl BasisChange {
    /// Finds the root.
    pub(crate) fn new(from: &Modulus, to: &Modulus) -> Result<Self> {
        if !from.is_binary() || !to.is_binary() || from.bits() != to.bits() {
            let reason = "it needs two binary fields of one degree";
            return Err(Error::does_not_apply("a change of basis", reason));
        }
        if from > to {
            return Ok(Self(Self::new(to, from)?.0.inverse().expect("it is an isomorphism")));
        }
        let (is_same, from, to) = (from == to, PowerBasis::new(from)?, PowerBasis::new(to)?);
        let (m, target) = (to.field.modulus().bits(), &*to.field);
        let root =
            if is_same { target.element(&power_of_two(1)) } else { find_root(&from, target) };
        let substitute = Matrix::from_elements(target, powers(target, &root, m - 1));
        Ok(Self(from.import.then(&substitute).then(&to.export)))
    }

    /// The value in the new basis. Panics if it has more than m bits.
    pub(crate) fn apply(&self, value: &BigUint) -> BigUint {
        self.0.apply(value)
    }
}

/// The basis 1, g, g², … of a field, where g is its x or its β.
struct PowerBasis {
    minimal_polynomial: BigUint,
    /// The field modulo that polynomial.
    field: Box<dyn Field>,
    import: Matrix,
    export: Matrix,
}

impl PowerBasis {
    fn new(modulus: &Modulus) -> Result<Self> {
        let (original, m) = (super::new(modulus, &Choice::default())?, modulus.bits());
        let bit = if matches!(modulus, Modulus::Normal { .. }) { m - 1 } else { 1 };
        let powers = powers(&*original, &original.element(&power_of_two(bit)), m);
        let export = Matrix::from_elements(&*original, powers[..m].iter().copied());
        let import = export.inverse().expect("x and β have degree m");
        let minimal_polynomial = power_of_two(m) | import.apply(&original.value(&powers[m]));
        // The search for a root takes some m² products, and is no part of what is measured.
        let field =
            super::new(&Modulus::Polynomial(minimal_polynomial.clone()), &Backend::Tuned.into())?;
        Ok(Self { minimal_polynomial, field, import, export })
    }
}

/// A root in `target` of the minimal polynomial f of `source`, by Berlekamp's trace algorithm.
fn find_root(source: &PowerBasis, target: &dyn Field) -> Element {
    let (f, m) = (&source.minimal_polynomial, target.modulus().bits());
    let x = source.field.element(&power_of_two(1));
    let x_squared_often =
        Vec::from_iter(conjugates(&*source.field, x).map(|x| source.field.value(&x)));
    let coefficient = |j| if f.bit(j as u64) { target.one() } else { Element::ZERO };
    let mut factor = Vec::from_iter((0..=m).map(coefficient));
    let mut rng = random::Rng::with_seed(0);
    while factor.len() > 2 {
        // Tr(u·X) mod f is 0 at about half of the roots, and 1 at the others.
        let u = target.element(&random::bits(&mut rng, m));
        let mut trace = vec![Element::ZERO; m];
        for (u, power) in conjugates(target, u).zip(&x_squared_often) {
            for j in (0..m).filter(|&j| power.bit(j as u64)) {
                trace[j] = target.add(&trace[j], &u);
            }
        }
        let common = gcd(target, trace, factor.clone());
        if common.len() > 1 {
            factor = common;
        }
    }
    target.div(&factor[0], &factor[1])
}

/// Euclid's algorithm on lists of coefficients, the lowest first. The last of b is not zero.
fn gcd(field: &dyn Field, mut a: Vec<Element>, mut b: Vec<Element>) -> Vec<Element> {
    while let Some((leading, lower)) = b.split_last() {
        let inverse = field.inv(leading);
        while let Some(top) =
            a.last().copied().filter(|top| a.len() >= b.len() || field.is_zero(top))
        {
            a.pop();
            let quotient = field.mul(&top, &inverse);
            for (a, b) in a.iter_mut().rev().zip(lower.iter().rev()) {
                *a = field.sub(a, &field.mul(&quotient, b));
            }
        }
        (a, b) = (b, a);
    }
    a
}

/// a, a², a⁴, …, a^(2^(m−1)).
fn conjugates(field: &dyn Field, a: Element) -> impl Iterator<Item = Element> {
    successors(Some(a), |a| Some(field.sqr(a))).take(field.modulus().bits())
}
