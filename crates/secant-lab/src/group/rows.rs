//! The inventory's rows for curves and point formulas.

use crate::row::Row;

pub(crate) const CURVES: &[Row] = &[
    Row::built(
        "curves-nist-prime",
        "P-192, P-224, P-256, P-384 and P-521",
        "BHLM01 Table 2; SKM15 §V",
        "load::named",
    ),
    Row::built(
        "curves-nist-binary",
        "B-163, B-233, B-283, B-409 and B-571",
        "BHLM01 Table 3; WSS03 §4",
        "load::named",
    ),
    Row::built(
        "curves-nist-koblitz",
        "K-163, K-233, K-283, K-409 and K-571",
        "BHLM01 Table 3; WSS03 §4",
        "load::named",
    ),
    Row::built(
        "curves-x962",
        "prime192v1, c2tnb191v1, and c2tnb191v1-k71 on a faster trinomial",
        "DMPW98 §6",
        "load::named",
    )
    .reconstruction(),
    Row::built(
        "curves-custom",
        "Any field and non-singular curve, from a file or from text",
        "WSS03 §1; DMPW98 §2; SKM15 §II",
        "curve::Curve::new",
    ),
    Row::built(
        "curves-onb",
        "onb-89 to onb-386, over optimal normal bases",
        "Lin04 §5",
        "load::named",
    )
    .reconstruction(),
    Row::built(
        "point-affine-prime",
        "Chord and tangent over GF(p)",
        "BHLM01 (1); DMPW98 §2; SKM15 §II",
        "group::prime::affine_add",
    ),
    Row::built(
        "point-projective-prime",
        "(X/Z, Y/Z) over GF(p)",
        "BHLM01 §4, Table 5; SKM15 §II.D",
        "group::prime::projective_add",
    )
    .reconstruction(),
    Row::built(
        "point-jacobian-add",
        "(X/Z², Y/Z³), general addition",
        "BHLM01 Table 5; DMPW98 §3.4; SKM15 Table II",
        "group::prime::jacobian_add",
    ),
    Row::built(
        "point-jacobian-double",
        "Jacobian doubling for any a",
        "DMPW98 §3.4; SKM15 Table II",
        "group::prime::Law::jacobian_double",
    )
    .reconstruction(),
    Row::built(
        "point-jacobian-double-a3",
        "Jacobian doubling for a = −3",
        "BHLM01 (2); DMPW98 §3.4",
        "group::prime::Law::jacobian_double",
    ),
    Row::built(
        "point-jacobian-affine",
        "Jacobian plus affine",
        "BHLM01 (3); SKM15 (4); DMPW98 §3.4",
        "group::prime::jacobian_affine",
    ),
    Row::built(
        "point-chudnovsky",
        "(X, Y, Z, Z², Z³)",
        "BHLM01 §4, Table 5; SKM15 §II.D",
        "group::prime::chudnovsky",
    ),
    Row::built(
        "point-jacobian-chudnovsky",
        "Jacobian plus Chudnovsky",
        "BHLM01 (4)",
        "group::prime::jacobian_chudnovsky",
    ),
    Row::built(
        "point-chudnovsky-affine",
        "Chudnovsky plus affine",
        "BHLM01 Table 5",
        "group::prime::jacobian_affine",
    ),
    Row::built(
        "point-modified-jacobian",
        "(X, Y, Z, aZ⁴)",
        "SKM15 §II.D; BHLM01 §4",
        "group::prime::modified_double",
    )
    .reconstruction(),
    Row::built(
        "point-affine-binary",
        "Chord and tangent over GF(2^m)",
        "DMPW98 §2; Lin04 §2; WSS03 §3.2",
        "group::binary::Law::affine_add",
    ),
    Row::built(
        "point-projective-binary",
        "(X/Z, Y/Z) over GF(2^m), with affine operands",
        "Lin04 §4.1",
        "group::binary::Law::projective_mixed",
    ),
    Row::built(
        "point-jacobian-binary",
        "(X/Z², Y/Z³) over GF(2^m), with affine operands",
        "Lin04 Table 2",
        "group::binary::Law::jacobian_mixed",
    )
    .reconstruction(),
    Row::built(
        "point-ld-add",
        "López-Dahab (X/Z, Y/Z²), general addition",
        "Lin04 §4.2",
        "group::binary::Law::ld_add",
    ),
    Row::built(
        "point-ld-affine",
        "López-Dahab plus affine",
        "Lin04 §4.2; WSS03 §3.2",
        "group::binary::Law::ld_mixed",
    ),
    Row::built(
        "point-ld-double",
        "López-Dahab doubling",
        "Lin04 §4.2",
        "group::binary::Law::ld_double",
    ),
    Row::built(
        "point-compress",
        "x and one bit, with y from a quadratic",
        "DMPW98 §2",
        "group::compress::Group::decompress",
    )
    .reconstruction(),
    Row::built(
        "point-multi-double-binary",
        "2^k·P with one inversion, after Guajardo and Paar",
        "DMPW98 §7",
        "group::binary::Law::double_directly",
    )
    .reconstruction(),
    Row::built(
        "point-multi-double-prime",
        "2^k·P with one inversion over GF(p)",
        "DMPW98 §7",
        "group::Group::double_directly",
    )
    .reconstruction(),
];
