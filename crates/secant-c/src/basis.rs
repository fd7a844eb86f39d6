//! Changing the basis of a binary field.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{Basis, BasisChange, Curve, PublicKey, SecretKey};

use crate::call::{self, need};
use crate::memory::{Buffer, Bytes, Exponents, to_keep};
use crate::status::Status;

/// Prepares the change to a polynomial basis. No exponents mean the smallest irreducible trinomial,
/// else pentanomial.
#[no_mangle]
pub extern "C" fn secant_basis_change_polynomial(
    curve: Option<&Curve>,
    exponents: Exponents,
    out: Option<&mut MaybeUninit<*mut BasisChange>>,
) -> Status {
    call::handle(out, || {
        let basis = match to_keep(exponents.get()?)? {
            [] => Basis::Polynomial,
            exponents => Basis::PolynomialWith(exponents.to_vec()),
        };
        Ok(BasisChange::new(need(curve)?, &basis)?)
    })
}

/// Prepares the change to a Gaussian normal basis. Type 0 means the one that X9.62 implies.
#[no_mangle]
pub extern "C" fn secant_basis_change_normal(
    curve: Option<&Curve>,
    basis_type: usize,
    out: Option<&mut MaybeUninit<*mut BasisChange>>,
) -> Status {
    call::handle(out, || {
        let basis = if basis_type == 0 { Basis::Normal } else { Basis::NormalOfType(basis_type) };
        Ok(BasisChange::new(need(curve)?, &basis)?)
    })
}

/// Frees a change of basis.
#[no_mangle]
pub extern "C" fn secant_basis_change_free(change: Option<Box<BasisChange>>) {
    drop(change);
}

/// The curve in the new basis.
#[no_mangle]
pub extern "C" fn secant_basis_change_curve(
    change: Option<&BasisChange>,
    out: Option<&mut MaybeUninit<*mut Curve>>,
) -> Status {
    call::handle(out, || Ok(need(change)?.curve().clone()))
}

/// Converts a field element, such as a coordinate or an ECDH secret.
#[no_mangle]
pub extern "C" fn secant_basis_change_element(
    change: Option<&BasisChange>,
    element: Bytes,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(change)?.element(element.get()?)?))
}

/// Converts a public key. Signatures do not convert.
#[no_mangle]
pub extern "C" fn secant_basis_change_public_key(
    change: Option<&BasisChange>,
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    call::handle(out, || Ok(need(change)?.public_key(need(key)?)?))
}

/// Converts a secret key.
#[no_mangle]
pub extern "C" fn secant_basis_change_secret_key(
    change: Option<&BasisChange>,
    key: Option<&SecretKey>,
    out: Option<&mut MaybeUninit<*mut SecretKey>>,
) -> Status {
    call::handle(out, || Ok(need(change)?.secret_key(need(key)?)?))
}
