//! A signature as a sequence of r and s.

use alloc::vec::Vec;

use secant_arith::Uint;

use super::Found;
use crate::Format;
use crate::format::ber::{INTEGER, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    if (value.tag, tags) != (SEQUENCE, &[INTEGER; 2]) {
        return Ok(Vec::new());
    }
    let item = match value.first()?.map(|number| number.content.len()).into() {
        // A modulus with its small exponent, or numbers that no curve has.
        (64.., ..=4) | (Uint::BYTES.., _) | (_, Uint::BYTES..) => {
            Item::foreign(Kind::PublicKey, "an RSA or DH key")
        }
        _ => Item::new(Kind::Signature, Format::DerSignature, value.whole, |_, _| {
            Ok(StoredKey::default())
        }),
    };
    Ok([item].into())
}
