//! What is traced: the curves, and the operations on each.

use secant::Curve;
use secant_constant_time::Operation;

/// A prime curve, then binary ones of each width up to nine words and with each kind of reduction.
pub const CURVES: &str = "
    P-192 sect113r1 K-163 B-233 binary-239-dense K-283 c2pnb368w1 B-409 binary-457-sparse K-571";

/// Tracing is slow, so larger fields only add points. That uses the same kernels.
const MAX_MULTIPLIED_BITS: usize = 192;

const ADDING: [&str; 1] = ["point sums"];
const WITHOUT_TABLES: [&str; 2] = ["ecdh", "point * scalar"];
const WITH_TABLES: [&str; 1] = ["keygen"];
const SIGNING: [&str; 2] = ["sign", "sign deterministically"];
/// What the taint check covers only in part. It is the same code on every curve.
const KEY_FILES: [&str; 3] = ["read PEM", "read hex", "read JSON"];

/// The operations to trace, and for each whether the curve has its table by then.
pub fn plan(curve: &Curve) -> Vec<(Operation, bool)> {
    // How many nonces are rejected is public but differs between keys. It is as good as always none
    // if n is just below a power of two.
    let order = curve.order();
    let never_rejects = (u16::from(order[0]) + 1).is_power_of_two() && order[1..4] == [0xff; 3];
    let is_small = curve.field_bits() <= MAX_MULTIPLIED_BITS;
    let groups = [
        (&ADDING[..], false, true),
        (&WITHOUT_TABLES, false, is_small),
        (&WITH_TABLES, true, is_small),
        (&SIGNING, true, is_small && never_rejects),
        (&KEY_FILES, true, curve.name() == Some("secp192r1")),
    ];
    let mut plan = Vec::new();
    for (names, has_tables, _) in groups.into_iter().filter(|&(.., applies)| applies) {
        plan.extend(Operation::named(names).into_iter().map(|operation| (operation, has_tables)));
    }
    plan
}
