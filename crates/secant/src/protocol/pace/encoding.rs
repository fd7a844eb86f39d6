//! The point encoding of ICAO Doc 9303, part 11, appendix B.2, in constant time. It is the
//! simplified map of Shallue, van de Woestijne and Ulas.
//!
//! Write g(x) = x³ + ax + b. For α = −u² and X₂ = −(b/a)·(1 + 1/(α + α²)), g(αX₂) = α³·g(X₂). As
//! p ≡ 3 (mod 4), α³ is no square, so g is a square at X₂ or at X₃ = αX₂.

use alloc::format;

use secant_arith::{Cpu, PublicUint, Select, Uint};
use secant_group::{Coordinates, FieldSpec, Parameters, Residues, residues_modulo};

use crate::curve::Domain;
use crate::error::Result;
use crate::{Curve, Error};

/// The finite point of the subgroup for a big-endian number. The caller wipes the stack.
pub(super) fn encode(curve: &Curve, number: &[u8]) -> Result<Coordinates> {
    let domain = curve.domain();
    let (p, Parameters { a, b, .. }) = (suitable_prime(curve)?, &*domain.parameters);
    let f = &*residues_modulo(p, Cpu::selected());
    let (one, negate) = (Uint::from_word(1), |x: &Uint| f.sub(&Uint::ZERO, x));

    let u = residue(f, number);
    let u_squared = f.mul(&u, &u);
    let alpha = negate(&u_squared);
    let denominator = f.add(&alpha, &f.mul(&alpha, &alpha));
    let numerator = negate(&f.mul(b, &f.add(&denominator, &one)));
    let x2 = f.mul(&numerator, &f.invert(&f.mul(a, &denominator)));
    let g2 = f.add(&f.mul(&f.add(&f.mul(&x2, &x2), a), &x2), b);

    // The standard's A·h₂ is this power of g₂, whose square is ±g₂. The exponent is public.
    let quarter = p.wrapping_add(&PublicUint::ONE).shr(2);
    let root = f.pow_vartime(&g2, &p.wrapping_sub(&quarter));
    let point = Coordinates::select(
        f.mul(&root, &root).equals(&g2),
        &Coordinates::finite(x2, root),
        &Coordinates::finite(f.mul(&alpha, &x2), f.mul(&f.mul(&u_squared, &u), &root)),
    );

    let point = times_cofactor(domain, &point);
    // The caller learns of a failure. For a random number its chance is about 1/n.
    if (denominator.is_zero() | point.is_infinity).declassify() {
        return Err(Error::malformed("the number is one of the few that map to no base point"));
    }
    Ok(point)
}

/// p, if the map exists on the curve.
fn suitable_prime(curve: &Curve) -> Result<&PublicUint> {
    let Parameters { field, a, b, .. } = &*curve.domain().parameters;
    let needed = match field {
        FieldSpec::Binary(_) | FieldSpec::Normal(_) => "a prime field",
        FieldSpec::Prime(p) if p.bits_at(0, 2) != 3 => "a prime p that is 3 modulo 4",
        _ if [a, b].iter().any(|c| c.eq_vartime(&PublicUint::ZERO)) => "a and b other than 0",
        FieldSpec::Prime(p) => return Ok(p),
    };
    Err(Error::unsupported(format!("the integrated mapping on {curve}: it needs {needed}")))
}

/// Horner's rule, with digits as wide as a `Uint`.
fn residue(f: &dyn Residues, number: &[u8]) -> Uint {
    number.rchunks(Uint::BYTES).rev().fold(Uint::ZERO, |high, digit| {
        f.reduce([*Uint::from_be_bytes(digit).words(), *high.words()].as_flattened())
    })
}

/// h·P for any P on a prime curve. Only the public h steers the loop.
fn times_cofactor(domain: &Domain, point: &Coordinates) -> Coordinates {
    let (group, h) = (&domain.group, &domain.parameters.cofactor);
    let mut product = *point;
    for i in (0..h.bits_vartime() - 1).rev() {
        product = group.add(&product, &product);
        if h.bit_vartime(i) {
            product = group.add(&product, point);
        }
    }
    product
}
