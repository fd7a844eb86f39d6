//! PEM framing (RFC 7468), with the headers of RFC 1421 and RFC 4716.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use base64ct::Base64;

use super::text::{self, WHITESPACE, find, is_one_of, starts_with};
use super::{digits, item::MAX_ITEMS};
use crate::error::Result;
use crate::{Error, SecretBytes};

pub(super) struct Block<'a> {
    /// Labels are often wrong, so this serves only for what cannot be read.
    pub(super) label: &'a [u8],
    /// With its headers.
    pub(super) body: &'a [u8],
}

/// Each block, with the place that it takes in the text.
pub(super) fn blocks(text: &[u8]) -> Vec<(Range<usize>, Result<Block<'_>>)> {
    let marks = [&b"-----BEGIN"[..], b"---- BEGIN SSH2", b"-----END", b"---- END SSH2"];
    let boundary = |at: usize| {
        let rest = Some(&text[at..text.len().min(at + 128)]).filter(|r| starts_with(r, b"----"))?;
        let mark = marks.iter().position(|mark| starts_with(rest, mark))?;
        let label_end = find(&rest[8..], b"----").map_or(8, |len| 8 + len);
        let dashes = rest[label_end..].iter().take(5).take_while(|&&c| is_one_of(c, b"-")).count();
        Some((mark < 2, at..at + label_end + dashes, &rest[label_end.min(10)..label_end]))
    };
    let (mut boundaries, mut blocks) =
        ((0..text.len()).filter_map(boundary).peekable(), Vec::new());
    while let Some((is_begin, line, label)) = boundaries.next()
        && blocks.len() <= MAX_ITEMS
    {
        let lacks = |word| Err(Error::truncated(format_args!("a PEM block has no {word} line")));
        blocks.push(match boundaries.next_if(|next| is_begin && !next.0) {
            Some((_, end, _)) => {
                let body = text.get(line.end..end.start).unwrap_or_default();
                (line.start..end.end, Ok(Block { label, body }))
            }
            None if is_begin => (
                line.start..boundaries.peek().map_or(text.len(), |next| next.1.start),
                lacks("END"),
            ),
            None => (line, lacks("BEGIN")),
        });
    }
    blocks
}

impl Block<'_> {
    /// A header has a colon, and goes on in the next line if it ends in a backslash.
    pub(super) fn bytes(&self) -> Option<SecretBytes> {
        let mut goes_on = false;
        let (start, _) = text::lines(self.body).find(|(_, line)| {
            let Some(&last) = text::trim(line, WHITESPACE).last() else { return false };
            let is_header = goes_on || find(line, b":").is_some();
            goes_on = is_one_of(last, b"\\");
            !is_header
        })?;
        digits::from_base64(&self.body[start..])
    }
}

/// `headers` is empty, or ends with a blank line.
pub(super) fn encode(label: &str, headers: &str, bytes: &[u8]) -> SecretBytes {
    let (label, digits) = (label.as_bytes(), digits::to_base64::<Base64>(bytes));
    let mut parts = vec![&b"-----BEGIN "[..], label, b"-----\n", headers.as_bytes()];
    parts.extend(digits.chunks(64).flat_map(|line| [line, b"\n"]));
    parts.extend([b"-----END ", label, b"-----\n"]);
    SecretBytes::new(parts.concat())
}
