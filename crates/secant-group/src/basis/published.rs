//! The five binary fields of FIPS 186, which gives each in a polynomial and a normal basis.

use secant_arith::PublicUint;

use super::normal::NormalBasis;
use super::polynomial::polynomial;

struct Field {
    /// The polynomial, from t^m down.
    exponents: &'static [usize],
    /// The type of the normal basis.
    t: usize,
    /// The β in the polynomial basis under which the two forms of each NIST curve agree.
    beta: &'static str,
}

static FIELDS: [Field; 5] = [
    Field {
        exponents: &[163, 7, 6, 3, 0],
        t: 4,
        beta: "0715169c109c612e390d347c748342bcd3b02a0bef",
    },
    Field {
        exponents: &[233, 74, 0],
        t: 2,
        beta: "01499e398ac5d79e368559b35ca49bb7305da6c0390bcf9e2300253203c9",
    },
    Field {
        exponents: &[283, 12, 7, 5, 0],
        t: 6,
        beta: "031e0ed791c3282dc5624a720818049d053e8c7ab8663792bc1d792eba9867fc7b317a99",
    },
    Field {
        exponents: &[409, 87, 0],
        t: 4,
        beta: "00dfa06be206aa97b7a41fffb9b0c55f8f048062fbe8381b4248adf92912ccc8e3f91a24\
               e1cfb3950532b988971c23042e85708d",
    },
    Field {
        exponents: &[571, 10, 5, 2, 0],
        t: 10,
        beta: "0452186bbf5840a0bcf8c9f02a54efa04e813b43c3d4149606c4d27b487bf107393c8907\
               f79d9778beb35ee87467d3288274caebda6ce05aeb4ca5cf3c3044bd4372232f2c1a27c4",
    },
];

/// The polynomial of degree m.
pub fn field_polynomial(m: usize) -> Option<PublicUint> {
    FIELDS.iter().find(|field| field.exponents[0] == m).map(|field| polynomial(field.exponents))
}

/// The β modulo f, which has the degree of the basis.
pub fn beta_vartime(basis: NormalBasis, f: &PublicUint) -> Option<PublicUint> {
    let mut fields = FIELDS.iter().filter(|field| field.t == basis.basis_type());
    fields
        .find(|field| polynomial(field.exponents).eq_vartime(f))
        .map(|field| PublicUint::constant(field.beta))
}
