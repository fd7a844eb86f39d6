//! PEM framing (RFC 7468), with the headers of RFC 1421 and RFC 4716.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use base64ct::Base64;

use super::digits::{self, is_digit};
use super::text::{self, find, is_one_of};
use crate::error::{Result, excerpt};
use crate::{Error, SecretBytes};

pub(super) struct Block {
    /// Labels are often wrong, so this serves only for what cannot be read.
    pub(super) label: String,
    pub(super) cipher: Option<Cipher>,
    pub(super) bytes: SecretBytes,
}

/// The value of `DEK-Info`, in a block that is encrypted in OpenSSL's old way.
pub(super) struct Cipher {
    pub(super) name: String,
    pub(super) iv: SecretBytes,
}

/// Each block, with the place that it takes in the text.
pub(super) fn blocks(text: &[u8]) -> Vec<(Range<usize>, Result<Block>)> {
    let marks = [&b"-----BEGIN"[..], b"---- BEGIN SSH2", b"-----END", b"---- END SSH2"];
    let starts = (0..text.len()).filter(|&at| text::starts_with(&text[at..], b"----"));
    let mark_at =
        |at| Some((at, marks.iter().position(|m| text::starts_with(&text[at..], m))? < 2));
    let (mut boundaries, mut blocks) = (starts.filter_map(mark_at).peekable(), Vec::new());
    while let Some((start, is_begin)) = boundaries.next() {
        let end = boundaries.next_if(|next| is_begin && !next.1).map(|next| next.0);
        let limit = boundaries.peek().map_or(text.len(), |next| next.0);
        let last_line = &text[end.unwrap_or(start)..limit];
        let line_len = find(last_line, 5, b"----").map_or(0, |at| at + 4);
        let line_len = line_len + usize::from(text::starts_with(&last_line[line_len..], b"-"));
        blocks.push(match end {
            Some(end) => (start..end + line_len, block(&text[start..end])),
            None if is_begin => {
                (start..limit, Err(Error::truncated("a PEM block has no END line")))
            }
            None => {
                (start..start + line_len, Err(Error::truncated("a PEM block has no BEGIN line")))
            }
        });
    }
    blocks
}

/// From the `BEGIN` line up to the `END` line.
fn block(text: &[u8]) -> Result<Block> {
    let damaged = || {
        Error::malformed(
            "a PEM block is not valid base64; remove any prefix on its lines, and undo any escapes \
             of a URL, a web page or a log",
        )
    };
    let label_end = find(text, 10, b"----").ok_or_else(damaged)?;
    let (label, body) = (name(&text[10..label_end]), &text[label_end + 4..]);
    let body = &body[text::starts_with(body, b"-").into()..];
    let Some(header) = find(body, 0, b"DEK-Info:") else {
        let bytes = digits::from_base64(after_headers(body)).filter(|bytes| !bytes.is_empty());
        // OpenPGP's checksum line is not base64, and its label says all that is needed.
        let bytes =
            bytes.or_else(|| label.starts_with("PGP").then(|| SecretBytes::new(Vec::new())));
        return Ok(Block { label, cipher: None, bytes: bytes.ok_or_else(damaged)? });
    };
    let body = digits::unquoted(&body[header + b"DEK-Info:".len()..]);
    let comma = find(&body, 0, b",").ok_or_else(damaged)?;
    let (name, rest) = (name(&body[..comma]), text::trim(&body[comma + 1..], b" "));
    // The line end after the IV may be lost, so the cipher must say how long it is.
    let most = if name.starts_with("DES") { 16 } else { 32 };
    let (iv, rest) = rest.split_at(rest.iter().take(most).take_while(|&&c| is_digit(c)).count());
    let (iv, bytes) = digits::from_hex(iv).zip(digits::from_base64(rest)).ok_or_else(damaged)?;
    Ok(Block { label, cipher: Some(Cipher { name, iv }), bytes })
}

/// A header has a colon, and goes on in the next line if it ends in a backslash.
fn after_headers(body: &[u8]) -> &[u8] {
    let mut goes_on = false;
    for (at, line) in text::lines(body) {
        match text::trim(line, text::WHITESPACE) {
            [] => {}
            [.., last] if goes_on || text::contains(line, b":") => {
                goes_on = is_one_of(*last, b"\\")
            }
            _ => return &body[at..],
        }
    }
    &[]
}

/// A label or a cipher's name. It is in capitals, so no key that ran into it can reach an error.
fn name(text: &[u8]) -> String {
    let is_allowed = |c: &&u8| c.is_ascii_uppercase() || c.is_ascii_digit() || b" -#".contains(c);
    excerpt(String::from_utf8_lossy(&text[..text.iter().take_while(is_allowed).count()]).trim())
}

/// `headers` is empty, or ends with a blank line.
pub(super) fn encode(label: &str, headers: &str, bytes: &[u8]) -> SecretBytes {
    let (label, digits) = (label.as_bytes(), digits::to_base64::<Base64>(bytes));
    let mut parts = vec![&b"-----BEGIN "[..], label, b"-----\n", headers.as_bytes()];
    parts.extend(digits.chunks(64).flat_map(|line| [line, b"\n"]));
    parts.extend([b"-----END ", label, b"-----\n"]);
    SecretBytes::new(parts.concat())
}
