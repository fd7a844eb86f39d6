//! What is traced: the curves, and the operations on each.

use secant::Curve;
use secant_constant_time::Operation;

/// Each width of each family up to nine words, each special prime, and each kind of reduction.
pub const CURVES: &str = "
    secp112r1 P-192 P-224 P-256 secp256k1 brainpoolP256r1 brainpoolP320r1 P-384 brainpoolP384r1
    prime-448-zero brainpoolP512r1 P-521 prime-544-general
    sect113r1 K-163 B-233 binary-239-dense K-283 B-283 c2pnb368w1 B-409 binary-457-sparse
    K-571";

const WITHOUT_TABLES: [&str; 3] = ["point sums", "ecdh", "point * scalar"];
const WITH_TABLES: [&str; 1] = ["keygen"];
const IN_LANES: [&str; 1] = ["a batch in lanes"];
/// It signs too, with the scalars in lanes. That code is the same at every width but for its kernel.
const BATCHES: [&str; 1] = ["batches"];
const SIGNING: [&str; 2] = ["sign", "sign deterministically"];
/// What the taint check covers only in part. It is the same code on every curve.
const KEY_FILES: [&str; 3] = ["read PEM", "read hex", "read JSON"];

/// The operations to trace, and for each whether the curve has its table by then.
pub fn plan(curve: &Curve) -> Vec<(Operation, bool)> {
    // How many nonces are rejected is public but differs between keys. It is as good as always none
    // if n is just below a power of two.
    let order = curve.order();
    let never_rejects = (u16::from(order[0]) + 1).is_power_of_two() && order[1..4] == [0xff; 3];
    let is_first = curve.name() == Some("secp192r1");
    let groups = [
        (&WITHOUT_TABLES[..], false, true),
        (&WITH_TABLES, true, true),
        (&IN_LANES, true, curve.backend() == "avx512"),
        (&SIGNING, true, never_rejects),
        (&BATCHES, true, is_first),
        (&KEY_FILES, true, is_first),
    ];
    let mut plan = Vec::new();
    for (names, has_tables, _) in groups.into_iter().filter(|&(.., applies)| applies) {
        plan.extend(Operation::named(names).into_iter().map(|operation| (operation, has_tables)));
    }
    plan
}
