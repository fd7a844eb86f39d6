//! Finds all the items in a text. Each grammar in turn takes what is its own, and blanks it out.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use zeroize::Zeroizing;

use super::container::{self, bare, openssh, unread};
use super::digits::{self, is_digit};
use super::item::{Item, Kind, MAX_ITEMS, within_limit};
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
    wipe::behind_files(|| {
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
        let room = (MAX_ITEMS + 1).saturating_sub(found.len());
        found.extend(items.into_iter().take(room).map(|item| (place.start, item)));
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
    let least = bare::least_len(context.options.curve.as_ref());
    for (place, bytes) in lists(&rest) {
        if bytes.len() < least && place.len() != whole_len && !container::is_structure(&bytes) {
            continue;
        }
        let mut items = container::in_bytes(&bytes, None, context);
        let is_secret = (items[0].kind, items[0].format) == (Kind::SecretKey, Some(Format::Bare));
        if is_secret && place.len() != whole_len {
            items[0] = stray("a list of bytes");
        }
        take(&mut rest, place, items);
    }
    found.extend(in_lines(&rest, &json_fault, least));
    within_limit(found.len())?;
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

/// Also without the byte-order mark that an appended file brings along.
fn without_comments(original: &[u8]) -> Zeroizing<Vec<u8>> {
    let last_close = (0..original.len()).rfind(|&at| starts_with(&original[at..], b"*/"));
    let (mut text, mut at) = (Zeroizing::new(original.to_vec()), 0);
    let (mut is_first, mut is_quoted) = (true, false);
    while let rest @ [c, ..] = &original[at..] {
        let is = |marks: &[&str]| marks.iter().any(|mark| starts_with(rest, mark.as_bytes()));
        let line = || rest.split(|&c| is_one_of(c, b"\r\n")).next().unwrap_or_default();
        // A line of base64 may start with slashes too, and a key may follow a fence.
        let is_base64 = || trim(line(), b" \t=\\\"'").iter().all(|&c| is_digit(c));
        let starts_line = || {
            is(&["#", ";"]) || (!is_base64() && is(&["//"])) || (is(&["```"]) && line().len() < 20)
        };
        let len = match is_one_of(*c, WHITESPACE) {
            _ if is(&["\u{feff}"]) => 3,
            _ if !is_quoted && is(&["/* ", "/**", "/*\r", "/*\n"]) && last_close > Some(at + 1) => {
                4 + find(&rest[2..], b"*/").unwrap_or(0)
            }
            true if !is_quoted && is(&[" # ", " // "]) => line().len(),
            false if is_first && starts_line() => line().len(),
            is_space => {
                let ends_line = is_one_of(*c, b"\r\n");
                is_first = ends_line || (is_first && is_space);
                is_quoted = !ends_line && is_quoted != is_one_of(*c, b"\"");
                0
            }
        };
        text[at..at + len].iter_mut().filter(|c| !is_one_of(**c, b"\r\n")).for_each(|c| *c = b' ');
        at += len.max(1);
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
    let is_checksum = matches!(first, [sum] if width >= 32 && digits::hex_digits(sum).is_some());
    let is_wrapped = is_even && !is_checksum && (!matches!(first.len(), 1 | 2) || width >= 16);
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
    lists.take(MAX_ITEMS + 1).collect()
}

/// OpenSSH's keys, and what is not read but may be a key and so counts as one: the start of a
/// structure or of a JSON key, or `least` bytes in lines of digits or of binary.
fn in_lines(text: &[u8], json_fault: &Option<Error>, least: usize) -> Vec<(usize, Item)> {
    let (mut found, mut follows_label, mut run) = (Vec::new(), false, 0);
    for (start, line) in text::lines(text) {
        let (mut items, mut taken) = (Vec::new(), 0);
        for (at, word) in text::split(line, |c| !is_digit(c)) {
            let is = |name: &[u8]| text::is_same(word, name);
            if found.len() + items.len() > MAX_ITEMS {
                break;
            } else if is(b"kty") || is(b"public_point") || (is(b"secret") && json_fault.is_some()) {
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
        // Which kinds of letter a whole line has says next to nothing of a secret that it spells.
        let has = |low, high| text::any(line, |&c| text::in_range(c, low, high)).declassify();
        let len = match value(line) {
            _ if is_dump || !items.is_empty() => 0,
            Some((bytes, Encoding::Hex)) => bytes.len(),
            Some((bytes, _)) if has(b'a', b'z') && has(b'A', b'Z') => bytes.len(),
            // A one-byte code page has its letters above these.
            _ => line.len() * usize::from(5 * noise >= line.len() && has(0x80, 0xbf)),
        };
        let was_counted = run >= least;
        run = if len >= LEAST_LEN || (run > 0 && len > 0) { run + len } else { 0 };
        items.extend((run >= least && !was_counted).then(|| stray("a line of digits or binary")));
        found.extend(items.into_iter().map(|item| (start, item)));
        follows_label = has_colon && run == 0;
    }
    found
}

fn stray(what: &str) -> Item {
    let detail = format!(
        "{what} stands among other text, and may be a key; give it alone, remove it, or put # before it"
    );
    Item::refused(Kind::Unknown, Error::malformed(detail))
}
