//! The two curves of RFC 2409, whose order is even. They are listed so that a refusal can say so.

use secant_arith::PublicUint;

use secant_group::basis::polynomial;
use secant_group::{FieldSpec, Parameters};

/// The name, the polynomial, b and the order. a is 0.
static GROUPS: [(&str, [usize; 3], &str, &str); 2] = [
    ("Oakley-EC2N-3", [155, 62, 0], "07338f", "02aaaaaaaaaaaaaaaaaac7f3c7881bd0868fa86c"),
    ("Oakley-EC2N-4", [185, 69, 0], "1ee9", "ffffffffffffffffffffffedf97c44db9f2420bafca75e"),
];

pub(super) fn has_name(name: &str) -> bool {
    GROUPS.iter().any(|(own, ..)| own.eq_ignore_ascii_case(name))
}

pub(super) fn has_domain_vartime(parameters: &Parameters) -> bool {
    GROUPS.iter().any(|(_, exponents, b, order)| {
        let field = FieldSpec::Binary(polynomial(exponents));
        let (a, b, order) =
            (PublicUint::ZERO, PublicUint::constant(b), PublicUint::constant(order));
        parameters.has_same_domain_vartime(&Parameters { field, a, b, order, ..*parameters })
    })
}
