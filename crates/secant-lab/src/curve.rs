//! A curve as numbers, which may be as small as a textbook's.

use num_bigint::BigUint;
use secant::CurveBuilder;

use crate::field::{Field, Modulus, Value};
use crate::recode::tau::Ring;
use crate::{Error, Result};

/// A non-singular curve with a point G on it and a number n such that nG = O.
///
/// It asks no more than that, so it may be of no use for cryptography. [`crate::load`] makes one.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    name: String,
    modulus: Modulus,
    coefficients: [BigUint; 2],
    generator: [BigUint; 2],
    order: BigUint,
    ring: Option<Ring>,
}

impl Curve {
    /// Checks the equation. G and n are left to the caller, as they need the group.
    pub(crate) fn new(
        field: &dyn Field,
        coefficients: [BigUint; 2],
        generator: [BigUint; 2],
        order: BigUint,
    ) -> Result<Self> {
        let modulus = field.modulus().clone();
        let family = if modulus.is_binary() { "binary" } else { "prime" };
        let name = format!("a {}-bit {family} curve", modulus.bits());
        let mut curve = Self { name, modulus, coefficients, generator, order, ring: None };
        for (name, number) in ["a", "b"].into_iter().zip(&curve.coefficients) {
            curve.require_element(name, number)?;
        }
        let [a, b] = curve.coefficients.each_ref().map(|number| Value::new(field, number));
        let discriminant = match curve.modulus {
            Modulus::Prime(_) => (a.sqr() * a).twice().twice() + b.thrice().sqr().thrice(),
            _ => b,
        };
        if discriminant.is_zero() {
            return Err(Error::Invalid("the curve is singular".into()));
        }

        let one = Value::one(field);
        let is_koblitz = curve.modulus.is_binary() && (a.is_zero() || a == one) && b == one;
        curve.ring =
            (is_koblitz && curve.order.bit(0)).then(|| Ring::new(curve.modulus.bits(), a == one));
        Ok(curve)
    }

    /// The same under this name.
    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The same curve as Secant holds it, or Secant's reason for refusing it.
    pub(crate) fn to_product(&self) -> Result<secant::Curve> {
        let builder = match &self.modulus {
            Modulus::Prime(p) => CurveBuilder::prime(&p.to_bytes_be()),
            Modulus::Polynomial(f) => CurveBuilder::binary(&Vec::from_iter(
                (0..=self.modulus.bits()).filter(|&i| f.bit(i as u64)),
            )),
            Modulus::Normal { m, basis_type } => CurveBuilder::normal(*m, *basis_type),
        };
        let [[a, b], [x, y]] = [&self.coefficients, &self.generator]
            .map(|pair| pair.each_ref().map(BigUint::to_bytes_be));
        let builder = builder.coefficients(&a, &b).generator(&x, &y);
        builder.order(&self.order.to_bytes_be()).build().map_err(Error::refused)
    }

    /// Its name, or a description such as "a 5-bit prime curve".
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The field.
    pub(crate) fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    /// a and b.
    pub(crate) fn coefficients(&self) -> &[BigUint; 2] {
        &self.coefficients
    }

    /// The x and y of G.
    pub(crate) fn generator(&self) -> &[BigUint; 2] {
        &self.generator
    }

    /// n.
    pub(crate) fn order(&self) -> &BigUint {
        &self.order
    }

    /// The ring of τ, if the curve is Koblitz: the field is binary, a is 0 or 1, b is 1 and n is odd.
    pub(crate) fn ring(&self) -> Option<&Ring> {
        self.ring.as_ref()
    }

    pub(crate) fn require_element(&self, name: &str, number: &BigUint) -> Result<()> {
        if *number < self.modulus.size() {
            return Ok(());
        }
        Err(Error::Invalid(format!("{name} is too large for the field")))
    }
}
