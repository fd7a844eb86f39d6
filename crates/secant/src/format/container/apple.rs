//! A secret key as Apple's `SecKeyCopyExternalRepresentation` gives it: 04‖x‖y‖k.

use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;
use crate::format::text;
use crate::{Curve, Format};

pub(super) fn recognise(bytes: &[u8], curve: &Curve) -> Option<Item> {
    let point_len = 1 + 2 * curve.domain().field_len();
    let fits = bytes.len() == point_len + curve.domain().order_len();
    (fits && text::starts_with(bytes, b"\x04")).then(|| {
        Item::new(Kind::SecretKey, Format::Apple, bytes, move |bytes, _| {
            let (point, secret) = bytes.split_at(point_len);
            Ok(StoredKey::default().with_point(point).with_secret(Some(secret)))
        })
    })
}
