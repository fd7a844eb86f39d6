//! The one value that a text spells, for what has no structure to be recognised by.

use super::find::within_limit;
use super::{Encoding, asn1, pem, runs, text, tidy};
use crate::{SecretBytes, wipe};

/// The bytes that a text spells in hex, base64, base64url or one PEM block, or `None` if it is
/// binary or spells none.
///
/// The text may be in any of the states in which [`PublicKey::load`](crate::PublicKey::load) takes
/// a key. This is for signatures, which then go to the decoder of their form.
///
/// ```
/// let der = secant::decode_text(b"\"30:06:02:01:01:02:01:02\"\r\n").unwrap();
/// assert_eq!(secant::Signature::from_der(&der)?.s(), [2]);
/// # Ok::<(), secant::Error>(())
/// ```
pub fn decode_text(file: &[u8]) -> Option<SecretBytes> {
    wipe::behind(|| decode(file))
}

fn decode(file: &[u8]) -> Option<SecretBytes> {
    /// The length of the shortest raw signature.
    const LEAST: usize = 20;
    /// The bytes in the longest wrapped line of base64.
    const LINE: usize = 57;
    // `classify` also takes DER with a line end after it, which the next word may happen to spell.
    let is_der =
        |bytes: &[u8]| asn1::classify(bytes).is_ok_and(|der| der.bytes.len() == bytes.len());
    let file = within_limit(file).ok()?;
    let is_utf16 = text::starts_with(file, b"\xff\xfe") || text::starts_with(file, b"\xfe\xff");
    let ascii = tidy::to_ascii(file);
    let text = tidy::unescape(&ascii);
    // Stray marks may go, but a binary signature that is mostly zeros must not shrink to digits.
    let is_mended = text.len() > LEAST && text::is_text(&text) && !text::contains(&text, b"?");
    if !is_utf16 && !text::is_text(file) && !is_mended {
        return None;
    }
    if let Some(bytes) = text::from_hex(&ascii) {
        return Some(bytes);
    }
    if let [block] = &pem::blocks(&text).ok()?[..] {
        return block.readings().next();
    }
    let text = tidy::without_remarks(&tidy::without_comments(&text));
    if let Some((bytes, _)) = text::with_plus_signs(&text)
        && is_der(&bytes)
    {
        return Some(bytes);
    }
    let runs = runs::find(&text);
    let whole = text::from_digits(&text).filter(|(_, encoding)| {
        *encoding == Encoding::Hex || matches!(&runs[..], [run] if run.is_alone())
    });
    if let Some((bytes, _)) = whole {
        return Some(bytes);
    }
    let mut values = runs.iter().filter_map(|run| {
        let mut readings = run.readings();
        readings.retain(|(bytes, _)| bytes.len() >= LEAST);
        let der = readings.iter().position(|(bytes, _)| is_der(bytes));
        let hex = readings.iter().position(|(_, encoding)| *encoding == Encoding::Hex);
        // A raw signature does not show where it ends, but a line that long was not wrapped.
        let unwrapped = run.words().find(|(bytes, _)| der.or(hex).is_none() && bytes.len() > LINE);
        unwrapped.or_else(|| readings.into_iter().nth(der.or(hex).unwrap_or(0)))
    });
    values.next().filter(|_| values.next().is_none()).map(|(bytes, _)| bytes)
}
