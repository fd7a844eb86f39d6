//! The line in which `sha256sum` or `openssl dgst` prints a digest or a signature.

use secant::{SecretBytes, text};

/// The value of `HEX  FILE`, `HEX *FILE`, `NAME(FILE)= HEX` or `NAME (FILE) = HEX`.
pub(crate) fn value(file: &[u8]) -> Option<SecretBytes> {
    let file = text::to_utf8(file);
    let file = String::from_utf8_lossy(&file);
    let line = Some(file.trim()).filter(|line| !line.contains(['\r', '\n']))?;
    // A backslash says that the file's name has escapes.
    let line = line.strip_prefix('\\').unwrap_or(line);
    let leading = line.split_once(' ').filter(|(_, name)| name.starts_with([' ', '*']));
    let trailing = line.rsplit_once("= ").filter(|(name, _)| name.trim_end().ends_with(')'));
    let digits =
        leading.map(|(digits, _)| digits).into_iter().chain(trailing.map(|(_, digits)| digits));
    digits.filter_map(|digits| text::from_hex(digits.as_bytes())).next()
}
