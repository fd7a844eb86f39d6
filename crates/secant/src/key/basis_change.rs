//! Rewriting a binary curve, its elements and its keys in another basis.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use secant_arith::{BitMatrix, Cpu, PublicUint, Uint};
use zeroize::Zeroizing;

use crate::bytes::be_bytes;
use crate::curve::field;
use crate::error::Result;
use crate::{Curve, Error, ParameterError, Point, PublicKey, Scalar, SecretBytes, SecretKey, wipe};
use secant_group::FieldSpec;
use secant_group::basis::{self, Isomorphism};

/// A basis of a curve's field GF(2^m), to convert to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// That of the smallest irreducible trinomial, else pentanomial, as the NIST curves have.
    Polynomial,
    /// That of the polynomial with these exponents, in any order.
    PolynomialWith(Vec<usize>),
    /// The Gaussian normal basis of X9.62: type 2, else type 1, else the smallest type.
    Normal,
    /// The Gaussian normal basis of this type.
    NormalOfType(usize),
}

/// Carries a binary curve, its field elements and its keys into another basis.
///
/// The map is an isomorphism of fields, and is constant time. Converting back, directly or through
/// other bases, restores the original. Signatures do not convert: r is made from the bits of a
/// coordinate, and the signed equation binds it.
///
/// ```
/// # use secant::{Basis, BasisChange, Curve, SecretKey};
/// let key = SecretKey::generate(&Curve::named("K-233")?)?;
/// let change = BasisChange::new(key.curve(), &Basis::Normal)?;
/// assert_eq!(change.curve().name(), Some("K-233-normal"));
/// assert_eq!(change.secret_key(&key)?.public_key(), &change.public_key(key.public_key())?);
/// # Ok::<(), secant::Error>(())
/// ```
pub struct BasisChange {
    source: Curve,
    target: Curve,
    steps: Vec<BitMatrix>,
}

impl BasisChange {
    /// Prepares the change from the curve's basis to `basis`.
    ///
    /// Fails on a prime curve, and if the field has no such basis. A degree that 8 divides has no
    /// Gaussian normal basis, and Secant cannot change its polynomial either.
    pub fn new(curve: &Curve, basis: &Basis) -> Result<Self> {
        let (from, m, cpu) = (curve.domain().parameters.field, curve.field_bits(), Cpu::selected());
        if !from.is_binary() {
            return Err(Error::unsupported(format!(
                "{curve} has a prime field, with no other basis"
            )));
        }
        let sparse = basis::sparse_polynomial(m, cpu);
        let to = match basis {
            Basis::Polynomial => FieldSpec::Binary(sparse),
            Basis::PolynomialWith(exponents) => {
                FieldSpec::Binary(field_polynomial(exponents, m, cpu)?)
            }
            Basis::Normal => FieldSpec::Normal(field::normal_basis(m, None)?),
            Basis::NormalOfType(t) => FieldSpec::Normal(field::normal_basis(m, Some(*t))?),
        };
        if to.eq_vartime(&from) {
            return Ok(Self { source: curve.clone(), target: curve.clone(), steps: Vec::new() });
        }
        // Every change goes through the sparse basis, so all routes between two bases agree.
        let inward = route(&from, &sparse, cpu)?.into_iter().map(|[inward, _]| inward);
        let outward = route(&to, &sparse, cpu)?.into_iter().map(|[_, outward]| outward);
        let steps: Vec<_> = inward.chain(outward.rev()).collect();
        let target =
            curve.wipe_behind_generator(|| curve.image(to, |element| apply(&steps, element)));
        Ok(Self { source: curve.clone(), target, steps })
    }

    /// The curve in the new basis. It has a name only if the result is exactly a named curve.
    pub fn curve(&self) -> &Curve {
        &self.target
    }

    /// Converts a big-endian field element, such as a coordinate or an ECDH secret. The result has
    /// the field's full width.
    pub fn element(&self, bytes: &[u8]) -> Result<SecretBytes> {
        wipe::behind_words(|| {
            let domain = self.source.domain();
            let value = Uint::from_be_bytes_checked(bytes).map(Zeroizing::new);
            // A value outside the field is refused, so that much about it is public.
            let value = value.filter(|v| domain.parameters.field.contains(v).declassify());
            let too_long =
                || format!("an element of this field has at most {} bits", domain.field_bits);
            let value = value.ok_or_else(|| Error::malformed(too_long()))?;
            let image = Zeroizing::new(apply(&self.steps, &value));
            Ok(SecretBytes::new(be_bytes(&image, domain.field_len())))
        })
    }

    /// Converts a key, which must be on the curve that this change was made for.
    pub fn public_key(&self, key: &PublicKey) -> Result<PublicKey> {
        self.source.require_equal(key.curve())?;
        let image = key.as_point().coordinates().map(|element| apply(&self.steps, element));
        Ok(PublicKey::from_point(&Point::new(&self.target, &image))?.with_usage(key.usage))
    }

    /// The same for a secret key. The scalar stays, and its base point is the image of the old one.
    pub fn secret_key(&self, key: &SecretKey) -> Result<SecretKey> {
        self.source.require_equal(key.curve())?;
        wipe::behind_words(|| {
            let scalar = Scalar::new(&self.target, &key.as_scalar().value());
            Ok(SecretKey::from_scalar(&scalar)?.with_usage(key.public_key().usage))
        })
    }
}

fn field_polynomial(exponents: &[usize], m: usize, cpu: Cpu) -> Result<PublicUint> {
    let f = field::polynomial(exponents)?;
    if f.bits_vartime() != m + 1 {
        return Err(Error::malformed(format!("the polynomial must have the field's degree, {m}")));
    }
    if basis::is_irreducible_vartime(&f, cpu) {
        Ok(f)
    } else {
        Err(ParameterError::PolynomialReducible.into())
    }
}

/// The steps from a basis to the sparse one, each with its inverse.
fn route(from: &FieldSpec, sparse: &PublicUint, cpu: Cpu) -> Result<Vec<[BitMatrix; 2]>> {
    let mut steps = Vec::new();
    let normal = match from {
        FieldSpec::Normal(basis) => *basis,
        _ if from.value().eq_vartime(sparse) => return Ok(steps),
        _ => {
            // A normal basis can be found in any polynomial basis, so it serves as a bridge.
            let basis = field::normal_basis(from.element_bits(), None).map_err(|_| {
                Error::unsupported("a change of polynomial in a field whose degree 8 divides")
            })?;
            let bridge = Isomorphism::new(basis, &from.value(), cpu);
            steps.push([bridge.to_normal, bridge.to_polynomial]);
            basis
        }
    };
    let last = Isomorphism::new(normal, sparse, cpu);
    steps.push([last.to_polynomial, last.to_normal]);
    Ok(steps)
}

fn apply(steps: &[BitMatrix], element: &Uint) -> Uint {
    steps.iter().fold(*element, |element, step| step.apply(&element))
}

impl fmt::Debug for BasisChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BasisChange({} to {})", self.source, self.target)
    }
}
