//! The checks of a base point and its order.

use num_bigint::BigUint;

use crate::curve::Curve;
use crate::field::{self, Choice, Field, Modulus};
use crate::group::{Coordinates, Group};
use crate::{Error, Result};

/// Up to this size of field, the order of G can be left out.
const COUNTABLE_BITS: usize = 20;

/// Checks the parameters. Without `order`, it is found by counting the multiples of G.
pub(crate) fn from_numbers(
    modulus: &Modulus,
    coefficients: [BigUint; 2],
    generator: [BigUint; 2],
    order: Option<BigUint>,
) -> Result<Curve> {
    let field = field::new(modulus, &Choice::default())?;
    let with_order = |n| Curve::new(&*field, coefficients.clone(), generator.clone(), n);
    let curve = with_order(match order {
        Some(order) => order,
        None => count_multiples(&with_order(BigUint::ZERO)?, &*field)?,
    })?;
    check_order(&curve, &*field)?;
    Ok(curve)
}

fn count_multiples(curve: &Curve, field: &dyn Field) -> Result<BigUint> {
    if curve.modulus().bits() > COUNTABLE_BITS {
        let reason = format!("a field of over {COUNTABLE_BITS} bits needs n, the order of G");
        return Err(Error::Invalid(reason));
    }
    let (group, [x, y]) =
        (Group::new(curve, field, Coordinates::default_for(curve))?, curve.generator());
    let g = group.point_of_any_order(x, y).map_err(about_g)?;
    let multiples = std::iter::successors(Some(group.accumulator(&g)), |p| {
        (!p.is_infinity()).then(|| group.add(p, &g))
    });
    Ok(multiples.count().into())
}

fn check_order(curve: &Curve, field: &dyn Field) -> Result<()> {
    let (q, n, [x, y]) = (curve.modulus().size(), curve.order(), curve.generator());
    if n.bits() < 2 || *n > &q + 1u8 + (4u8 * &q).sqrt() {
        return Err(Error::Invalid("n must lie between 2 and Hasse's bound".into()));
    }
    let group = Group::new(curve, field, Coordinates::default_for(curve))?;
    group.point(x, y).map(drop).map_err(about_g)
}

fn about_g(error: Error) -> Error {
    Error::Invalid(format!("the base point: {error}"))
}
