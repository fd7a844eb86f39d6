//! A curve from its numbers.

use alloc::vec::Vec;
use core::fmt;

use secant_arith::{Cpu, MAX_FIELD_BITS, Mask, PublicUint};

use super::validate::{self, require};
use super::{Curve, Field, Origin, catalogue, coordinates, field};
use crate::error::Result;
use crate::{ParameterError, SecretBytes};
use secant_group::{Budget, FieldSpec, Parameters};

/// Collects parameters, and validates them in [`CurveBuilder::build`].
///
/// Numbers are big-endian, with any number of leading zeros. In a polynomial basis, bit i of a
/// number is the coefficient of t^i. In a normal basis, bit m − 1 − i is that of β^(2^i).
///
/// ```
/// # use secant::CurveBuilder;
/// # let hex = |text| base16ct::lower::decode_vec(text).unwrap();
/// let curve = CurveBuilder::binary(&[163, 7, 6, 3, 0])
///     .coefficients(&[1], &[1])
///     .generator_sec1(&hex("0302fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"))
///     .order(&hex("04000000000000000000020108a2e0cc0d99f8a5ef"))
///     .build()?;
/// assert_eq!(curve.name(), Some("sect163k1"));
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct CurveBuilder {
    field: Field,
    coefficients: Option<[Vec<u8>; 2]>,
    generator: Option<Generator>,
    order: Option<Vec<u8>>,
    cofactor: Option<Vec<u8>>,
    seed: Option<Vec<u8>>,
}

#[derive(Clone)]
enum Generator {
    Coordinates([SecretBytes; 2]),
    Sec1(SecretBytes),
}

impl CurveBuilder {
    /// Starts the curve y² = x³ + ax + b over GF(p).
    pub fn prime(p: &[u8]) -> Self {
        Self::over(Field::Prime { p: p.to_vec() })
    }

    /// Starts the curve y² + xy = x³ + ax² + b over GF(2^m), given every exponent of the field's
    /// polynomial, in any order.
    pub fn binary(exponents: &[usize]) -> Self {
        Self::over(Field::Binary { exponents: exponents.to_vec() })
    }

    /// Starts that curve over GF(2^m) in its Gaussian normal basis of type T, which is at most 256.
    /// Types 1 and 2 are the optimal normal bases.
    pub fn normal(degree: usize, basis_type: usize) -> Self {
        Self::over(Field::Normal { degree, basis_type })
    }

    /// The same in the basis that X9.62 implies where a file names no type.
    pub(crate) fn standard_normal(degree: usize) -> Result<Self> {
        Ok(Self::normal(degree, field::normal_basis(degree, None)?.basis_type()))
    }

    fn over(field: Field) -> Self {
        Self { field, coefficients: None, generator: None, order: None, cofactor: None, seed: None }
    }

    /// Sets a and b.
    pub fn coefficients(self, a: &[u8], b: &[u8]) -> Self {
        Self { coefficients: Some([a.to_vec(), b.to_vec()]), ..self }
    }

    /// Sets the base point from its coordinates.
    pub fn generator(self, x: &[u8], y: &[u8]) -> Self {
        let coordinates = [x, y].map(|bytes| SecretBytes::new(bytes.to_vec()));
        Self { generator: Some(Generator::Coordinates(coordinates)), ..self }
    }

    /// Sets the base point from its SEC 1 encoding, compressed or not.
    pub fn generator_sec1(self, point: &[u8]) -> Self {
        Self { generator: Some(Generator::Sec1(SecretBytes::new(point.to_vec()))), ..self }
    }

    /// Sets n, the order of the base point.
    pub fn order(self, n: &[u8]) -> Self {
        Self { order: Some(n.to_vec()), ..self }
    }

    /// Sets the cofactor, to be checked. Without this it is computed.
    pub fn cofactor(self, h: &[u8]) -> Self {
        Self { cofactor: Some(h.to_vec()), ..self }
    }

    /// Sets the seed that explicit parameters carry. It is kept, not checked.
    pub fn seed(self, seed: &[u8]) -> Self {
        Self { seed: Some(seed.to_vec()), ..self }
    }

    /// Validates the parameters. If they are those of a named curve, the result is that curve.
    ///
    /// Each check has its own [`ParameterError`]. What is weak but sound is in [`Curve::warnings`].
    pub fn build(&self) -> Result<Curve> {
        self.build_knowing(&[], &|| Ok(()))
    }

    /// The same, but what is equal to a part of a `sound` curve is not validated again. `admit` is
    /// asked before a new domain is validated, which is the costly part.
    pub(crate) fn build_knowing(
        &self,
        sound: &[Curve],
        admit: &dyn Fn() -> Result<()>,
    ) -> Result<Curve> {
        let parameters = self.parameters()?;
        let generator = self.generator.as_ref().ok_or(ParameterError::Missing("the base point"))?;
        let sound = Vec::from_iter(sound.iter().filter(|curve| {
            curve.name().is_none() && curve.domain().parameters.has_same_domain_vartime(&parameters)
        }));
        let named = || catalogue::by_domain(&parameters).next().map(|entry| (entry.curve)());
        let known = sound.first().map(|&curve| curve.clone()).or_else(named);
        let domain = match &known {
            Some(curve) => curve.0.domain.clone(),
            None => {
                admit().and_then(|()| Ok(validate::domain_vartime(parameters, Cpu::selected())?))?
            }
        };

        let generator = match generator {
            Generator::Coordinates([x, y]) => coordinates::from_xy(&domain, x, y),
            Generator::Sec1(bytes) => coordinates::from_sec1(&domain, bytes),
        };
        let generator = generator.map_err(ParameterError::Generator)?;
        // Whether two curves are the same is public.
        let same = sound
            .into_iter()
            .find(|curve| curve.generator_coordinates().equals(&generator).declassify());
        let has_order_n = match known {
            Some(_) if same.is_some() => Mask::TRUE,
            Some(_) => domain.group.is_in_subgroup(&generator),
            None => domain.group.has_order_n(&generator),
        };
        // The verdict on a base point is public.
        require(has_order_n.declassify(), ParameterError::GeneratorOrder)?;

        if let Some(cofactor) = &self.cofactor {
            let cofactor = number(cofactor, ParameterError::Cofactor)?;
            require(cofactor.eq_vartime(&domain.parameters.cofactor), ParameterError::Cofactor)?;
        }
        let origin = Origin::unnamed(&generator, self.seed.as_deref(), false);
        Ok(same.cloned().unwrap_or_else(|| Curve::identify(domain, origin, Budget::Earned)))
    }

    /// The numbers, checked only for size. The cofactor is left for validation to fill in.
    fn parameters(&self) -> Result<Parameters, ParameterError> {
        let field = match &self.field {
            Field::Prime { p } => FieldSpec::Prime(number(p, ParameterError::FieldTooLarge)?),
            Field::Binary { exponents } => FieldSpec::Binary(field::polynomial(exponents)?),
            Field::Normal { degree, basis_type } => {
                FieldSpec::Normal(field::normal_basis(*degree, Some(*basis_type))?)
            }
        };
        require(field.element_bits() <= MAX_FIELD_BITS, ParameterError::FieldTooLarge)?;
        let [a, b] = self.coefficients.as_ref().ok_or(ParameterError::Missing("a and b"))?;
        let order = self.order.as_ref().ok_or(ParameterError::Missing("the order"))?;
        Ok(Parameters {
            field,
            a: number(a, ParameterError::CoefficientOutsideField)?,
            b: number(b, ParameterError::CoefficientOutsideField)?,
            order: number(order, ParameterError::OrderTooLarge)?,
            cofactor: PublicUint::ZERO,
        })
    }
}

fn number(bytes: &[u8], too_large: ParameterError) -> Result<PublicUint, ParameterError> {
    PublicUint::from_be_bytes(bytes).ok_or(too_large)
}

impl fmt::Debug for CurveBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CurveBuilder").field("field", &self.field).finish_non_exhaustive()
    }
}
