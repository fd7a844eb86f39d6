//! Keeps a key that was given in place of a name out of errors, and so out of logs.
//!
//! The loader cannot be the judge: a key that it refuses, or half of one, is a secret all the same.

use std::borrow::Cow;
use std::path::Path;

pub(crate) const HIDDEN: &str = "(not shown, as it may be a key)";

/// The length of the shortest scalar, 14 bytes.
const LEAST_HEX: usize = 28;
const LEAST_BASE64: usize = 19;

/// A file's name as an error may give it.
pub(crate) fn file_name(path: &Path) -> Cow<'_, str> {
    let name = path.to_string_lossy();
    // Base64 may well start with a slash, so the root does not count.
    let is_in_folder =
        path.ancestors().skip(1).any(|folder| folder.parent().is_some() && folder.is_dir());
    if may_be_key(&name) && !path.exists() && !is_in_folder { HIDDEN.into() } else { name }
}

/// Errs towards yes, which costs only a less helpful error.
pub(crate) fn may_be_key(text: &str) -> bool {
    let is_framed = ["-----", "PRIVATE KEY", "{\"", "\":"].iter().any(|mark| text.contains(mark));
    let is_binary = text.matches(char::REPLACEMENT_CHARACTER).count() > 2;
    is_framed || (!has_extension(text) && (is_binary || holds_digits(text)))
}

/// Whether there are enough digits in a row for a key.
pub(crate) fn holds_digits(text: &str) -> bool {
    holds_hex(text) || holds_base64(text)
}

fn has_extension(text: &str) -> bool {
    let is_short_word =
        |end: &str| (1..=5).contains(&end.len()) && end.bytes().all(|c| c.is_ascii_alphanumeric());
    !text.contains('\n') && text.rsplit_once('.').is_some_and(|(_, end)| is_short_word(end))
}

/// One long number, or many of a byte each, in hex or in decimal.
fn holds_hex(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let (mut run, mut width) = (0, 0);
    words.map(|word| word.rsplit(['x', 'X']).next().unwrap_or(word)).any(|digits| {
        let is_hex = digits.bytes().all(|c| c.is_ascii_hexdigit());
        // The groups of a UUID differ in width.
        let goes_on = digits.len() == width || digits.len().max(width) <= 3;
        let before = if goes_on { run } else { 0 };
        (run, width) = if is_hex { (before + digits.len().max(2), digits.len()) } else { (0, 0) };
        run >= LEAST_HEX
    }) || text.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= LEAST_HEX)
}

/// Two fifths of random base64 are capitals, and as many are small letters. Words are less even.
fn holds_base64(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/-_".contains(c)).any(|run| {
        let capitals = run.bytes().filter(u8::is_ascii_uppercase).count();
        let small = run.bytes().filter(u8::is_ascii_lowercase).count();
        run.len() >= LEAST_BASE64 && capitals.min(small) >= run.len() / 12
    })
}
