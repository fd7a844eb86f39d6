//! A polynomial basis of any width behind one type, for the work that is not worth specialising.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use secant_arith::binary::{self, SingleBinaryField, Visitor};
use secant_arith::{Cpu, PublicUint};

/// [`SingleBinaryField`] on public values.
pub trait AnyField {
    /// a·b.
    fn product(&self, a: &PublicUint, b: &PublicUint) -> PublicUint;

    /// a, a², a⁴, …, a^(2^(m−1)).
    fn conjugates(&self, a: &PublicUint) -> Vec<PublicUint>;

    /// Whether the polynomial is irreducible.
    fn is_field_vartime(&self) -> bool;
}

impl<F: SingleBinaryField> AnyField for F {
    fn product(&self, a: &PublicUint, b: &PublicUint) -> PublicUint {
        // Both factors are public.
        self.value(&self.mul(&self.element(a), &self.element(b))).declassify()
    }

    fn conjugates(&self, a: &PublicUint) -> Vec<PublicUint> {
        let (mut conjugates, mut power) = (vec![*a; self.degree()], self.element(a));
        for conjugate in &mut conjugates[1..] {
            power = self.square(&power);
            // It is a power of the public a.
            *conjugate = self.value(&power).declassify();
        }
        conjugates
    }

    fn is_field_vartime(&self) -> bool {
        SingleBinaryField::is_field_vartime(self)
    }
}

/// A way from f to the polynomials modulo f.
pub type Modulo<'a> = dyn Fn(&PublicUint) -> Box<dyn AnyField> + 'a;

/// The polynomials modulo f, whose degree is 2 to 1024.
pub fn modulo(f: &PublicUint, cpu: Cpu) -> Box<dyn AnyField> {
    binary::with_field(f, cpu, Erase)
}

/// The same for an f of `N` words. It links no other width.
pub(crate) fn modulo_of_width<const N: usize>(f: &PublicUint, cpu: Cpu) -> Box<dyn AnyField> {
    binary::with_field_of_width::<N, _>(f, cpu, Erase)
}

struct Erase;

impl Visitor for Erase {
    type Output = Box<dyn AnyField>;

    fn visit<F: SingleBinaryField>(self, field: F) -> Self::Output {
        Box::new(field)
    }
}
