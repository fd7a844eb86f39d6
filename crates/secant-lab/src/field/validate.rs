//! Which parameters define a field.

use super::primality::is_prime;
use super::{MAX_BITS, Modulus, normal, tuned};
use crate::{Error, Result};

/// Refuses parameters that define no field.
pub(super) fn validate(modulus: &Modulus) -> Result<()> {
    check_size(modulus.bits())?;
    Err(Error::Invalid(match modulus {
        Modulus::Prime(p) if !p.bit(0) || !is_prime(p) => format!("{p} is not an odd prime"),
        Modulus::Polynomial(f) if !tuned::is_irreducible(f) => {
            format!("the polynomial {f:#x} is reducible")
        }
        Modulus::Normal { basis_type, .. } if *basis_type > normal::MAX_TYPE => {
            format!("the type of a normal basis is at most {}", normal::MAX_TYPE)
        }
        Modulus::Normal { m, basis_type } if !normal::exists(*m, *basis_type) => {
            format!("GF(2^{m}) has no normal basis of type {basis_type}")
        }
        _ => return Ok(()),
    }))
}

/// The optimal normal basis of degree m: type II if that exists, else type I.
pub(crate) fn optimal_normal(m: usize) -> Result<Modulus> {
    check_size(m)?;
    let basis_type = [2, 1].into_iter().find(|&basis_type| normal::exists(m, basis_type));
    let missing = || Error::Invalid(format!("GF(2^{m}) has no optimal normal basis"));
    Ok(Modulus::Normal { m, basis_type: basis_type.ok_or_else(missing)? })
}

fn check_size(bits: usize) -> Result<()> {
    if (2..=MAX_BITS).contains(&bits) {
        return Ok(());
    }
    Err(Error::Invalid(format!("a field has 2 to {MAX_BITS} bits, not {bits}")))
}
