//! From bytes to text, and looking at text without looking at its digits.
//!
//! A text may spell a secret. Its layout is public: where the digits are, not which they are. So
//! each test here runs in constant time, and each `declassify` releases only a verdict that digits
//! do not change.

use alloc::vec;

use secant_arith::Mask;

use crate::SecretBytes;

pub(super) const WHITESPACE: &[u8] = b" \t\r\n\x0c\0\x1a";

/// The text of a file, without its byte-order mark. With no mark it is taken as UTF-8.
pub fn to_utf8(file: &[u8]) -> SecretBytes {
    let marked = file.first().is_some_and(|&c| is_one_of(c, b"\xef\xfe\xff")).then_some(file);
    let Some((encoding, _)) = marked.and_then(encoding_rs::Encoding::for_bom) else {
        return SecretBytes::new(file.to_vec());
    };
    // No byte becomes more than the three of U+FFFD, so the buffer never grows.
    let mut text = vec![0; 3 * file.len() + 3];
    let (_, _, len, _) = encoding.new_decoder().decode_to_utf8(file, &mut text, true);
    text.truncate(len);
    SecretBytes::new(text)
}

/// Whether a file is text rather than a binary structure, each of which has a control character.
pub(super) fn is_text(file: &[u8]) -> bool {
    let (is_little, is_big) = (has_prefix(file, b"\xff\xfe"), has_prefix(file, b"\xfe\xff"));
    if (is_little | is_big).declassify() {
        // Other bytes that were appended to UTF-16 would pass for Chinese.
        let high = |unit: &[u8]| unit[usize::from(is_little.declassify())];
        let is_below = |count, most| {
            all(file.rchunks_exact(2).take(count), |unit| in_range(high(unit), 0, most))
        };
        let ends_in_alphabet = (is_below(1, 0) | is_below(4, 0x0f)).declassify();
        let has_line = any(file.windows(16), |run| all(run, |&c| in_range(c, b' ', b'~')));
        return file.len().is_multiple_of(2) && ends_in_alphabet && !has_line.declassify();
    }
    let is_control = |&c: &u8| in_range(c, 0, 0x1f) & !any_of(c, b"\t\n\x0c\r\x1a\x1b");
    !any(trim(file, WHITESPACE), is_control).declassify()
}

/// Whether bytes that have the width of a key or a digest are text all the same. Short random
/// strings are UTF-8 too often, so below 20 bytes only ASCII counts. From 24 on, Latin-1 does.
pub fn is_typed(bytes: &[u8]) -> bool {
    let is_ascii = |i: usize| in_range(bytes[i], b' ', b'~') | any_of(bytes[i], b"\t\r\n\x1b");
    let is_utf8 = |i: usize| {
        let follows = |back, lead| any(i.checked_sub(back), |at| in_range(bytes[at], lead, 0xff));
        let must_continue = follows(1, 0xc0) | follows(2, 0xe0) | follows(3, 0xf0);
        let is_allowed = is_ascii(i) | in_range(bytes[i], 0x80, 0xf4);
        is_allowed & !(must_continue ^ in_range(bytes[i], 0x80, 0xbf))
    };
    let others: i64 = (0..bytes.len()).map(|i| (!is_ascii(i)).word() as i64 & 1).sum();
    let is_latin = all(0..bytes.len(), |i| is_ascii(i) | in_range(bytes[i], 0xa0, 0xff))
        & Mask::from_sign(others - 1 - bytes.len().saturating_sub(16) as i64 / 8);
    let is_narrow = is_latin
        | any((bytes.len() >= 20).then_some(0..bytes.len()), |all_at| all(all_at, is_utf8));
    // ASCII in UTF-16 of either order, after any mark.
    let fits = |i: usize, low| if i % 2 == low { is_ascii(i) } else { any_of(bytes[i], b"\0") };
    let is_wide = any([0, 1], |low| all(2..bytes.len(), |i| fits(i, low)));
    if bytes.len() < 8 { is_narrow } else { is_narrow | is_wide }.declassify()
}

pub(super) fn any<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> Mask) -> Mask {
    items.into_iter().fold(Mask::FALSE, |any, item| any | test(item))
}

pub(super) fn all<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> Mask) -> Mask {
    !any(items, |item| !test(item))
}

/// A `match` could compile to a search or a table, and so tell one digit from another.
pub(super) fn any_of(byte: u8, set: &[u8]) -> Mask {
    any(set, |&c| Mask::equal(byte.into(), c.into()))
}

/// `set` holds only layout characters.
pub(super) fn is_one_of(byte: u8, set: &[u8]) -> bool {
    any_of(byte, set).declassify()
}

pub(super) fn in_range(byte: u8, low: u8, high: u8) -> Mask {
    let [byte, low, high] = [byte, low, high].map(i64::from);
    !Mask::from_sign(byte.wrapping_sub(low) | high.wrapping_sub(byte))
}

pub(super) fn has_prefix(text: &[u8], marker: &[u8]) -> Mask {
    let difference = text.iter().zip(marker).fold(0, |any, (a, b)| any | u64::from(a ^ b));
    if text.len() >= marker.len() { Mask::is_zero(difference) } else { Mask::FALSE }
}

/// A secret's digits spell `marker` too seldom to matter.
pub(super) fn starts_with(text: &[u8], marker: &[u8]) -> bool {
    has_prefix(text, marker).declassify()
}

/// Whether two strings are the same, and nothing about where they differ.
pub(super) fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && starts_with(a, b)
}

pub(super) fn find(text: &[u8], marker: &[u8]) -> Option<usize> {
    (0..text.len()).find(|&at| starts_with(&text[at..], marker))
}

pub(super) fn trim<'a>(text: &'a [u8], set: &[u8]) -> &'a [u8] {
    let text = &text[text.iter().take_while(|&&c| is_one_of(c, set)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|&&c| is_one_of(c, set)).count()]
}

/// The parts between the gaps, each with its offset. None is empty.
pub(super) fn split(text: &[u8], gaps: fn(u8) -> bool) -> impl Iterator<Item = (usize, &[u8])> {
    let parts = text.split(move |&c| gaps(c)).filter(|part| !part.is_empty());
    parts.map(|part| (part.as_ptr().addr() - text.as_ptr().addr(), part))
}

pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    split(text, |c| is_one_of(c, b"\r\n"))
}
