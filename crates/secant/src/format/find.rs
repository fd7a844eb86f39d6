//! Finds all the items in a text. Each grammar in turn takes what is its own, and blanks it out.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use zeroize::Zeroizing;

use super::container::{self, bare, openssh};
use super::context::Context;
use super::digits::{self, is_digit};
use super::item::{Item, Kind};
use super::text::{self, WHITESPACE, contains, is_one_of, starts_with, trim};
use super::{Encoding, Format, members, pem};
use crate::error::Result;
use crate::{Error, SecretBytes};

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
    let text = text::is_text(file).then(|| without_comments(&text::to_utf8(file)))?;
    if let [(_, block)] = &pem::blocks(&text)[..] {
        return block.as_ref().ok().map(|block| block.bytes.clone());
    }
    let digits = digits::decode(&text);
    let digits =
        digits.filter(|found| found.1 == Encoding::Hex || digits::is_wrapped_evenly(&text));
    digits.map(|(bytes, _)| bytes).or_else(|| match &lists(&text)[..] {
        [(_, bytes)] => Some(bytes.clone()),
        _ => None,
    })
}

/// In the order of the file. There is at least one.
pub(super) fn items(file: &[u8], context: &Context) -> Result<Vec<Item>> {
    let original = text::to_utf8(file);
    let mut scan = Scan { text: without_comments(&original), found: Vec::new() };
    if contains(&scan.text, b"PuTTY-User-Key-File") {
        let cure = "`puttygen FILE -O private-openssh -o NEW` converts it";
        return Err(Error::unsupported(format!("a PuTTY key; {cure}")));
    }
    for (place, block) in pem::blocks(&scan.text) {
        scan.take(place, container::in_pem(block, context));
    }
    if scan.found.is_empty()
        && let Some((bytes, encoding)) = digits::decode(&scan.text)
        && (encoding == Encoding::Hex
            || (bytes.len() >= LEAST_LEN && digits::is_wrapped_evenly(&scan.text))
            || container::is_structure(&bytes))
    {
        return Ok(container::in_bytes(&bytes, Some(encoding), context));
    }
    let (objects, json_fault) = members::objects(&scan.text);
    objects.into_iter().for_each(|(place, item)| scan.take(place, [item]));
    scan.take_lists(context);
    scan.take_words(&json_fault);
    scan.count_other_lines(context);
    if scan.found.is_empty() {
        return Err(json_fault.unwrap_or_else(|| explain_absence(&original, &scan.text)));
    }
    scan.found.sort_by_key(|(at, _)| *at);
    let (mut line, mut counted) = (1, 0);
    let numbered = scan.found.into_iter().map(|(at, item)| {
        let ends_line =
            |&i: &usize| is_one_of(original[i], b"\r\n") && !starts_with(&original[i..], b"\r\n");
        (line, counted) = (line + (counted..at).filter(ends_line).count(), at);
        Item { line: Some(line), ..item }
    });
    Ok(numbered.collect())
}

fn explain_absence(original: &[u8], uncommented: &[u8]) -> Error {
    Error::malformed(match trim(uncommented, WHITESPACE) {
        _ if trim(original, WHITESPACE).is_empty() => "the file is empty",
        [] => "all of the file is commented out",
        text if starts_with(text, b"{\"") => "the JSON is neither a key nor a curve",
        text if digits::from_hex_number(text).is_some() => "the hex has an odd number of digits",
        _ => {
            "the text has no PEM block, JSON key or OpenSSH line, and is not hex or base64 alone; \
             remove any label such as KEY=, other words, escapes and typographic characters"
        }
    })
}

/// A comment starts its line. A file that was appended brings its byte-order mark along.
fn without_comments(original: &[u8]) -> Zeroizing<Vec<u8>> {
    let (mut text, mut from) = (Zeroizing::new(original.to_vec()), 0);
    while let Some(at) = text::find(&text, from, "\u{feff}".as_bytes()) {
        text[at..at + 3].fill(b' ');
        from = at + 3;
    }
    let mut is_in_block = false;
    for (at, line) in text::lines(original) {
        let start = trim(&text[at..at + line.len()], WHITESPACE);
        // A line of base64 may start with slashes too.
        let is_comment = start.first().is_some_and(|&c| is_one_of(c, b"#;"))
            || starts_with(start, b"```")
            || (!start.iter().all(|&c| is_digit(c) || is_one_of(c, b"=\\\"'"))
                && starts_with(start, b"//"));
        is_in_block |= starts_with(start, b"/*");
        let block_end = is_in_block.then(|| text::find(line, 0, b"*/")).flatten();
        if is_comment || is_in_block {
            text[at..at + block_end.map_or(line.len(), |end| end + 2)].fill(b' ');
        }
        is_in_block &= block_end.is_none();
    }
    text
}

/// Each bracketed list of byte values.
fn lists(text: &[u8]) -> Vec<(Range<usize>, SecretBytes)> {
    let parts = text::split(text, |c| is_one_of(c, b"[]{}"));
    let lists = parts.filter_map(|(at, entries)| {
        let (open, close) = (at.checked_sub(1)?, at + entries.len());
        let is_list = matches!([text[open], *text.get(close)?], [b'[', b']'] | [b'{', b'}']);
        let bytes = is_list.then(|| digits::from_list(entries))??;
        (bytes.len() >= LEAST_LEN).then_some((open..close + 1, bytes))
    });
    lists.collect()
}

struct Scan {
    /// What no grammar has taken yet.
    text: Zeroizing<Vec<u8>>,
    /// Each with its offset.
    found: Vec<(usize, Item)>,
}

impl Scan {
    fn take(&mut self, place: Range<usize>, items: impl IntoIterator<Item = Item>) {
        self.found.extend(items.into_iter().map(|item| (place.start, item)));
        self.text[place].fill(b' ');
    }

    /// Source code may stand around a list, unless it is a bare secret, which has no check.
    fn take_lists(&mut self, context: &Context) {
        let lists = lists(&self.text);
        let rest_len = trim(&self.text, &[WHITESPACE, b";\"'"].concat()).len();
        for (place, bytes) in lists {
            let is_alone = self.found.is_empty() && place.len() == rest_len;
            let items = container::in_bytes(&bytes, None, context).into_iter().map(|item| {
                let is_secret = (item.kind, item.format) == (Kind::SecretKey, Some(Format::Bare));
                if is_secret && !is_alone { stray("a list of bytes") } else { item }
            });
            self.take(place, items);
        }
    }

    /// Takes OpenSSH's lines. Any other word that starts a key is not read, but it counts.
    fn take_words(&mut self, json_fault: &Option<Error>) {
        let text = self.text.clone();
        for (line_start, line) in text::lines(&text) {
            let (mut items, mut taken) = (Vec::new(), 0);
            for (at, word) in text::split(line, |c| !is_digit(c)) {
                let start = &word[..word.len().min(128) & !3];
                let start = (start.len() >= 16).then(|| digits::decode(start)).flatten();
                if [&b"kty"[..], b"public_point"].iter().any(|name| text::is_same(word, name)) {
                    let damaged = |fault| Item::refused(Kind::Unknown, fault);
                    items.push(json_fault.clone().map_or_else(|| stray("escaped JSON"), damaged));
                } else if let Some((_, encoding)) = start.filter(|s| container::is_structure(&s.0))
                {
                    let item = openssh::in_line(&line[taken..at], word);
                    items.push(item.unwrap_or_else(|| stray(&format!("a key in {encoding}"))));
                    taken = at + word.len();
                }
            }
            if !items.is_empty() {
                self.take(line_start..line_start + line.len(), items);
            }
        }
    }

    /// Lines of digits or of binary beside other text may be a bare key, so they count as one.
    fn count_other_lines(&mut self, context: &Context) {
        let least = bare::least_len(context.options.curve.as_ref());
        let (mut follows_label, mut run) = (false, 0);
        for (at, line) in text::lines(&self.text) {
            // OpenSSL explains a key or a certificate in indented hex with colons, under a label.
            let has_colon = contains(line, b":");
            let is_dump = follows_label && has_colon && is_one_of(line[0], b" \t");
            let noise = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>();
            let (len, what) = match digits::decode(line) {
                Some((bytes, Encoding::Hex)) if !is_dump => (bytes.len(), "a line of hex"),
                Some((bytes, Encoding::Base64))
                    if digits::is_wrapped_evenly(line) && !trim(line, b"-_= ").is_empty() =>
                {
                    (bytes.len(), "a line of base64")
                }
                _ if 5 * noise >= line.len() => (line.len(), "binary data"),
                _ => (0, ""),
            };
            let before = run;
            run = if len >= LEAST_LEN { run + len } else { 0 };
            if before < least && run >= least {
                self.found.push((at, stray(what)));
            }
            follows_label = has_colon && run == 0;
        }
    }
}

fn stray(what: &str) -> Item {
    let detail = format!("{what} stands among other text, and is read only as the whole file");
    Item::refused(Kind::Unknown, Error::malformed(detail))
}
