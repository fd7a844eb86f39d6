//! Whether a file that is about to be replaced may hold a secret key.
//!
//! The loader alone cannot be the judge: a key that it refuses is lost all the same.

use std::fs::File;
use std::path::Path;

use secant::{Error, MAX_FILE_LEN, SecretKey, text};
use zeroize::Zeroizing;

use crate::{input, redact};

/// Errs towards yes. A key that is encrypted, damaged, bare or of another algorithm counts too.
pub(super) fn may_hold_secret_key(path: &Path, is_private: bool) -> bool {
    let head = File::open(path).and_then(|file| input::read_head(file, MAX_FILE_LEN));
    let Ok(bytes) = head else { return true };
    // Without its zeros, UTF-16 is text even if it has no mark.
    let mut text = Zeroizing::new(String::with_capacity(2 * bytes.len()));
    text.extend(bytes.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)));
    let is_framed =
        ["PRIVATE KEY", "PRIVATE%20KEY", "Private-Key"].iter().any(|mark| text.contains(mark));
    match SecretKey::load(&bytes) {
        Err(Error::WrongKind { .. }) => is_framed,
        Err(Error::Malformed { .. } | Error::Truncated { .. } | Error::TooLarge) => {
            is_framed || is_bare(&bytes, is_private) || has_digits_of_key(&text)
        }
        _ => true,
    }
}

/// Nothing marks a bare key in binary but its width, and the mode that a secret is written with.
fn is_bare(bytes: &[u8], is_private: bool) -> bool {
    let fits = match bytes.len() {
        32 | 48 | 66 => true,
        10..=72 | 97 | 145 | 199 => is_private,
        _ => false,
    };
    fits && !text::is_typed(bytes)
}

/// Whether a line of digits is called a key, or such lines are most of the text.
fn has_digits_of_key(text: &str) -> bool {
    let with_digits = || text.lines().filter(|line| redact::holds_digits(line));
    let is_called_key = |line: &str| {
        let line = Zeroizing::new(line.to_ascii_lowercase());
        ["key", "priv", "secret", "\"d\""].iter().any(|label| line.contains(label))
    };
    let is_text = !text.contains(|c: char| c.is_ascii_control() && !"\t\r\n\x1b".contains(c));
    is_text
        && (with_digits().any(is_called_key)
            || 2 * with_digits().map(str::len).sum::<usize>() > text.len())
}
