//! The inventory's rows for protocols.

use crate::row::Row;

pub(crate) const PROTOCOLS: &[Row] = &[
    Row::built(
        "ecdsa-keygen",
        "A key pair by fixed-base multiplication",
        "DMPW98 §5.3",
        "protocol::key_pair",
    ),
    Row::built("ecdsa-sign", "ECDSA signing", "DMPW98 §5.3; BHLM01 §6", "protocol::Ecdsa::sign"),
    Row::built(
        "ecdsa-verify",
        "ECDSA verification",
        "DMPW98 §5.4; BHLM01 §6",
        "protocol::Ecdsa::verify",
    ),
    Row::built(
        "ecdh",
        "Diffie-Hellman: the shared x, or its hash",
        "SKM15 Alg 1; Lin04 §5",
        "protocol::ecdh",
    ),
    Row::built(
        "ecies-simplified",
        "UNSAFE and malleable: the message times the shared x",
        "SKM15 Alg 2, 3",
        "protocol::unsafe_ecies::encrypt",
    ),
    Row::built(
        "ecies",
        "The full scheme, with a cipher and a MAC, which is Secant's own",
        "SKM15 §III.B",
        "secant::PublicKey::encrypt, secant::SecretKey::decrypt",
    ),
];
