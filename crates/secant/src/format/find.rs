//! Finds all the items in a text. Each grammar in turn takes what is its own, and blanks it out.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use zeroize::Zeroizing;

use super::container::{self, bare, openssh, unread};
use super::digits::{self, is_digit};
use super::item::{Item, Kind};
use super::text::{self, WHITESPACE, find, is_one_of, starts_with, trim};
use super::{Encoding, Format, context::Context, members, pem};
use crate::{Error, SecretBytes, error::Result, wipe};

/// Fewer bytes than this are a word or a list of numbers, and no key or signature.
const LEAST_LEN: usize = 8;

/// The bytes that a whole text spells in hex, base64, a list of byte values or one PEM block, or
/// `None` if it is binary or spells none.
///
/// This is for signatures and other values that have no structure to be recognised by.
///
/// ```
/// let der = secant::decode_text(b"\"30:06:02:01:01:02:01:02\"\r\n").unwrap();
/// assert_eq!(secant::Signature::from_der(&der)?.s(), [2]);
/// # Ok::<(), secant::Error>(())
/// ```
pub fn decode_text(file: &[u8]) -> Option<SecretBytes> {
    wipe::behind(|| {
        let text = text::is_text(file).then(|| without_comments(&text::to_utf8(file)))?;
        match (&pem::blocks(&text)[..], &lists(&text)[..]) {
            ([(_, block)], []) => block.as_ref().ok()?.bytes(),
            ([], [(_, bytes)]) => Some(bytes.clone()),
            _ => value(&text).map(|(bytes, _)| bytes),
        }
    })
}

/// In the order of the file. There is at least one.
pub(super) fn items(file: &[u8], context: &Context) -> Result<Vec<Item>> {
    let whole = without_comments(&text::to_utf8(file));
    unread::refuse_putty(&whole)?;
    let (mut rest, mut found) = (whole.clone(), Vec::new());
    let mut take = |rest: &mut [u8], place: Range<usize>, items: Vec<Item>| {
        found.extend(items.into_iter().map(|item| (place.start, item)));
        rest[place].fill(b' ');
    };
    let blocks = pem::blocks(&whole);
    if let Some((bytes, encoding)) = blocks.is_empty().then(|| value(&whole)).flatten() {
        return Ok(container::in_bytes(&bytes, Some(encoding), context));
    }
    for (place, block) in blocks {
        take(&mut rest, place, container::in_pem(block, context));
    }
    let (objects, json_fault) = members::objects(&rest);
    objects.into_iter().for_each(|(place, item)| take(&mut rest, place, [item].into()));
    // Source code may stand around a list, unless it is a bare secret, which has no check.
    let whole_len = trim(&whole, &[WHITESPACE, b";\"'"].concat()).len();
    for (place, bytes) in lists(&rest) {
        let mut items = container::in_bytes(&bytes, None, context);
        let is_secret = (items[0].kind, items[0].format) == (Kind::SecretKey, Some(Format::Bare));
        if is_secret && place.len() != whole_len {
            items[0] = stray("a list of bytes");
        }
        take(&mut rest, place, items);
    }
    found.extend(in_lines(&rest, &json_fault, bare::least_len(context.options.curve.as_ref())));
    if found.is_empty() {
        return Err(json_fault.unwrap_or_else(|| explain_absence(trim(&whole, WHITESPACE))));
    }
    found.sort_by_key(|(at, _)| *at);
    let ends_line = |&i: &usize| is_one_of(whole[i], b"\r\n") && !starts_with(&whole[i..], b"\r\n");
    let numbered = found.into_iter().scan((1, 0), |(line, counted), (at, item)| {
        (*line, *counted) = (*line + (*counted..at).filter(ends_line).count(), at);
        Some(Item { line: Some(*line), ..item })
    });
    Ok(numbered.collect())
}

fn explain_absence(text: &[u8]) -> Error {
    Error::malformed(match text {
        [] => "the file is empty, or all of it is commented out",
        _ if starts_with(text, b"{\"") => "the JSON is neither a key nor a curve",
        _ if digits::hex_digits(text).is_some() => "the hex has an odd number of digits",
        _ => {
            "the text has no PEM block, JSON key or OpenSSH line, and is not hex or base64 alone; \
              remove any label such as KEY=, other words, escapes and typographic characters"
        }
    })
}

/// A comment starts its line. So does the byte-order mark of a file that was appended.
fn without_comments(original: &[u8]) -> Zeroizing<Vec<u8>> {
    let (mut text, mut is_in_block) = (Zeroizing::new(original.to_vec()), false);
    for (at, line) in text::lines(original) {
        let mark = if starts_with(line, "\u{feff}".as_bytes()) { 3 } else { 0 };
        let start = trim(&line[mark..], WHITESPACE);
        // A line of base64 may start with slashes too.
        let is_base64 = start.iter().all(|&c| is_digit(c) || is_one_of(c, b"=\\\"'"));
        is_in_block |= starts_with(start, b"/*");
        let is_comment =
            [&b"#"[..], b";", b"```", b"//"].iter().any(|m| !is_base64 && starts_with(start, m));
        let block_end = is_in_block.then(|| find(line, b"*/")).flatten().map(|end| end + 2);
        let len = if is_comment || is_in_block { block_end.unwrap_or(line.len()) } else { mark };
        text[at..at + len].fill(b' ');
        is_in_block &= block_end.is_none();
    }
    text
}

/// The bytes of a text that is hex or base64 alone. Text that is made of hex digits is never base64.
fn value(text: &[u8]) -> Option<(SecretBytes, Encoding)> {
    if digits::hex_digits(text).is_some() {
        return Some((digits::from_hex(text).filter(|bytes| !bytes.is_empty())?, Encoding::Hex));
    }
    // Any sentence is base64, but it is not wrapped as a program wraps lines.
    let (bytes, plain) = (digits::from_base64(text)?, digits::unquoted(text));
    let [first @ .., last] = &digits::groups(&plain)[..] else { return None };
    let width = first.first().unwrap_or(last).len();
    let is_even = first.iter().all(|line| line.len() == width) && last.len() <= width;
    let is_wrapped = is_even && (first.is_empty() || first.len() >= 3 || width >= 16);
    let is_value = (is_wrapped && bytes.len() >= LEAST_LEN) || container::is_structure(&bytes);
    is_value.then_some((bytes, Encoding::Base64))
}

/// Each bracketed list of byte values.
fn lists(text: &[u8]) -> Vec<(Range<usize>, SecretBytes)> {
    let lists = text::split(text, |c| is_one_of(c, b"[]{}")).filter_map(|(at, entries)| {
        let (open, close) = (at.checked_sub(1)?, at + entries.len());
        let is_list = matches!([text[open], *text.get(close)?], [b'[', b']'] | [b'{', b'}']);
        let bytes = is_list.then(|| digits::from_list(entries))??;
        (bytes.len() >= LEAST_LEN).then_some((open..close + 1, bytes))
    });
    lists.collect()
}

/// OpenSSH's keys, and what is not read but may be a key and so counts as one: the start of a
/// structure or of a JSON key, or `least` bytes in lines of digits or of binary.
fn in_lines(text: &[u8], json_fault: &Option<Error>, least: usize) -> Vec<(usize, Item)> {
    let (mut found, mut follows_label, mut run) = (Vec::new(), false, 0);
    for (start, line) in text::lines(text) {
        let (mut items, mut taken) = (Vec::new(), 0);
        for (at, word) in text::split(line, |c| !is_digit(c)) {
            if text::is_same(word, b"kty") || text::is_same(word, b"public_point") {
                let damaged = json_fault.clone().map(|fault| Item::refused(Kind::Unknown, fault));
                items.push(damaged.unwrap_or_else(|| stray("escaped JSON")));
            } else if let Some((bytes, encoding)) = value(&word[..word.len().min(128) & !3])
                && container::is_structure(&bytes)
            {
                let item = openssh::in_line(&line[taken..at], word);
                items.push(item.unwrap_or_else(|| stray(&format!("a key in {encoding}"))));
                taken = at + word.len();
            }
        }
        // OpenSSL explains a key or a certificate in indented hex with colons, under a label.
        let has_colon = items.is_empty() && find(line, b":").is_some();
        let is_dump = follows_label && has_colon && is_one_of(line[0], b" \t");
        let noise = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>();
        let len = match value(line) {
            _ if is_dump || !items.is_empty() || trim(line, b"-_= ").is_empty() => 0,
            Some((bytes, _)) => bytes.len(),
            None => line.len() * usize::from(5 * noise >= line.len()),
        };
        let was_counted = run >= least;
        run = if len >= LEAST_LEN { run + len } else { 0 };
        items.extend((run >= least && !was_counted).then(|| stray("a line of digits or binary")));
        found.extend(items.into_iter().map(|item| (start, item)));
        follows_label = has_colon && run == 0;
    }
    found
}

fn stray(what: &str) -> Item {
    let detail = format!("{what} stands among other text, and is read only as the whole file");
    Item::refused(Kind::Unknown, Error::malformed(detail))
}
