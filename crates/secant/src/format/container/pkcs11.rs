//! PKCS#11's `CKA_EC_POINT`: a SEC 1 point inside a DER octet string.

use super::bare;
use crate::format::item::Item;
use crate::format::text;
use crate::{Curve, Format};

pub(super) fn recognise(bytes: &[u8], curve: &Curve) -> Option<Item> {
    let len = curve.domain().field_len();
    [1 + len, 1 + 2 * len].into_iter().find_map(|point_len| {
        let [high, low] = (point_len as u16).to_be_bytes();
        let header = match point_len {
            ..0x80 => &[4, low][..],
            0x80..0x100 => &[4, 0x81, low],
            _ => &[4, 0x82, high, low],
        };
        // No secret has this width.
        let fits = bytes.len() == header.len() + point_len && text::starts_with(bytes, header);
        let point =
            fits.then(|| &bytes[header.len()..]).filter(|point| bare::is_point(point, curve));
        point.map(|point| bare::point(point, Format::Pkcs11Point))
    })
}
