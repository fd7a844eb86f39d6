//! Scalars and points without a container, which only their width and prefix tell apart.

use alloc::format;
use alloc::string::ToString;

use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::stored::StoredKey;
use crate::format::{points, text};
use crate::{Curve, Encoding, Error, Format};

/// The fewest bytes that count as a key among other text. Without a curve that is a secret on P-224,
/// so that a fingerprint or a long word does not.
pub(in crate::format) fn least_len(curve: Option<&Curve>) -> usize {
    curve.map_or(28, |curve| curve.domain().order_len())
}

/// Whether a file is a secret or x‖y in binary. These need no control character, and must not be
/// taken apart as text, whose layout is public.
pub(in crate::format) fn is_binary(file: &[u8], curve: &Curve) -> bool {
    let widths = [curve.domain().order_len(), 2 * curve.domain().field_len()];
    widths.contains(&file.len()) && !text::is_typed(file)
}

/// Whether the bytes have the width and the prefix of a SEC 1 point, or the width of x‖y.
pub(super) fn is_point(bytes: &[u8], curve: &Curve) -> bool {
    let len = curve.domain().field_len();
    // The widths meet only where n is a byte longer than the field. A secret then starts with 00 or
    // 01, so the prefix settles it.
    let is_compressed = bytes.len() == 1 + len && text::is_one_of(bytes[0], b"\x02\x03");
    is_compressed || matches!(bytes.len().checked_sub(2 * len), Some(0 | 1))
}

pub(super) fn point(bytes: &[u8], format: Format) -> Item {
    Item::new(Kind::PublicKey, format, bytes, |point, _| Ok(StoredKey::default().with_point(point)))
}

pub(super) fn recognise(bytes: &[u8], curve: &Curve) -> Option<Item> {
    // The hex of a secret, once more in base64, is as wide as a point.
    if is_point(bytes, curve) && !text::is_typed(bytes) {
        return Some(point(bytes, Format::Bare));
    }
    let secret = Item::new(Kind::SecretKey, Format::Bare, bytes, |secret, context| {
        match context.wanted {
            // A lone x coordinate is as wide as a secret, so a secret is never read as a point.
            Kind::PublicKey => Err(explain_misfit(secret, None, context)),
            _ => Ok(StoredKey::default().with_secret(Some(secret))),
        }
    });
    Some(secret).filter(|_| bytes.len() == curve.domain().order_len())
}

/// The error for bytes that are in no format.
pub(super) fn explain_misfit(bytes: &[u8], encoding: Option<Encoding>, context: &Context) -> Error {
    let what = encoding.map_or_else(|| "value".into(), |encoding| encoding.to_string());
    let is_binary = encoding == Some(Encoding::Binary);
    let Some(curve) = context.options.curve.as_ref() else {
        return match context.wanted {
            _ if is_binary => Error::malformed(
                "the file is not one text in UTF-8 or marked UTF-16, nor a known binary format; a bare \
                 key in binary needs its curve",
            ),
            _ if text::is_typed(bytes) && bytes.len() > 66 => nested(&what),
            Kind::Curve => Error::malformed(format!("the {what} is not EC PARAMETERS")),
            _ => Error::CurveRequired,
        };
    };
    let (found, secret, len) =
        (bytes.len(), curve.domain().order_len(), curve.domain().field_len());
    if text::is_typed(bytes) && (is_binary || found > secret) {
        let unmarked = "the file is UTF-16 without a byte-order mark; save it as UTF-8";
        return if is_binary { Error::malformed(unmarked) } else { nested(&what) };
    }
    if let Err(other_curve) = points::refuse_if_on_other_curve(curve, bytes) {
        return other_curve;
    }
    let cure = match secret.checked_sub(found) {
        _ if context.wanted != Kind::SecretKey => "",
        Some(1..=3) => "; it may be cut short, and any leading zeros must be written",
        None if found == secret + 1 && text::starts_with(bytes, b"\0") => {
            "; if this is a secret key, drop its leading zero byte"
        }
        _ => "",
    };
    Error::malformed(format!(
        "the {what} has {found} bytes and is not {}; on {curve} a secret key has {secret}, and a \
         point has {} (from 02 or 03) or {} (from 04){cure}",
        context.wanted.in_words(),
        1 + len,
        1 + 2 * len,
    ))
}

fn nested(what: &str) -> Error {
    Error::malformed(format!("the {what} spells a text and not a key; decode it first"))
}
