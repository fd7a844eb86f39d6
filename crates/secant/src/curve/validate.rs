//! The checks that parameters must pass to become a curve. All of them work on public values.

use secant_arith::{Cpu, PublicUint, Uint};

use super::primality::is_odd_prime_vartime;
use super::{Domain, oakley};
use crate::ParameterError;
use secant_group::basis::is_irreducible_vartime;
use secant_group::{FieldSpec, Parameters, Shared};

const MIN_ORDER_BITS: usize = 80;
const MIN_EMBEDDING_DEGREE: u32 = 101;

pub(super) fn require(holds: bool, otherwise: ParameterError) -> Result<(), ParameterError> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Runs the checks that need no base point. The domain is sound once a point of order n is found
/// on it.
pub(super) fn domain_vartime(
    mut parameters: Parameters,
    cpu: Cpu,
) -> Result<Shared<Domain>, ParameterError> {
    require(!oakley::has_domain_vartime(&parameters), ParameterError::OakleyGroup)?;
    check_field_vartime(&parameters.field, cpu)?;
    let (q, n) = (parameters.field.size(), parameters.order);
    let is_element = |value: &PublicUint| value.cmp_vartime(&q).is_lt();
    require(
        is_element(&parameters.a) && is_element(&parameters.b),
        ParameterError::CoefficientOutsideField,
    )?;
    check_order_vartime(&n, &parameters.field, cpu)?;

    // The curve has q + 1 − t points with |t| ≤ 2√q < n/2, so h is the integer nearest (q + 1)/n.
    parameters.cofactor =
        q.wrapping_add(&PublicUint::ONE).wrapping_add(&n.shr(1)).div_rem_vartime(&n).0;
    let domain = Domain::new(parameters, cpu);
    require(!domain.group.is_singular_vartime(), ParameterError::Singular)?;
    require(!n.eq_vartime(&q), ParameterError::Anomalous)?;
    check_embedding_degree_vartime(&domain)?;
    Ok(domain)
}

fn check_field_vartime(field: &FieldSpec, cpu: Cpu) -> Result<(), ParameterError> {
    match field {
        FieldSpec::Prime(p) => require(
            p.bits_vartime() > 2 && is_odd_prime_vartime(p, cpu),
            ParameterError::ModulusNotPrime,
        ),
        FieldSpec::Binary(f) => {
            require(is_irreducible_vartime(f, cpu), ParameterError::PolynomialReducible)
        }
        // Its type admits only a basis that exists.
        FieldSpec::Normal(_) => Ok(()),
    }
}

fn check_order_vartime(n: &PublicUint, field: &FieldSpec, cpu: Cpu) -> Result<(), ParameterError> {
    let bits = n.bits_vartime();
    require(bits >= MIN_ORDER_BITS, ParameterError::OrderTooSmall)?;
    require(bits <= field.element_bits() + 1, ParameterError::OrderTooLarge)?;
    require(is_odd_prime_vartime(n, cpu), ParameterError::OrderNotPrime)?;
    // n² > 16q. A square that overflows is far above any 16q.
    require(
        2 * bits > Uint::BITS || n.wrapping_mul(n).cmp_vartime(&field.size().shl(4)).is_gt(),
        ParameterError::OrderBelowFourRootQ,
    )
}

/// The embedding degree is the order of q modulo n.
fn check_embedding_degree_vartime(domain: &Domain) -> Result<(), ParameterError> {
    let q = domain.scalars.reduce(domain.parameters.field.size().words());
    let mut power = PublicUint::ONE;
    (1..MIN_EMBEDDING_DEGREE).try_for_each(|degree| {
        // q and n are public.
        power = domain.scalars.mul(&power, &q).declassify();
        require(!power.eq_vartime(&PublicUint::ONE), ParameterError::EmbeddingDegree(degree))
    })
}
