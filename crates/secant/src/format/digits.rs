//! The three spellings of bytes: hex, base64 and a list of byte values.

use alloc::vec;
use alloc::vec::Vec;

use base64ct::{Base64Unpadded, Encoding as _};
use secant_arith::Mask;
use zeroize::Zeroizing;

use super::text::{self, WHITESPACE, all, any_of, has_prefix, in_range, is_one_of};
use crate::{Encoding, SecretBytes};

type Buffer = Zeroizing<Vec<u8>>;

/// Whether `c` is a digit of base64 or base64url, and so perhaps of hex.
pub(super) fn is_digit(c: u8) -> bool {
    (in_range(c | 0x20, b'a', b'z') | in_range(c, b'0', b'9') | any_of(c, b"+/-_")).declassify()
}

/// A copy with a space for each quote and whitespace, and with a string's `\n`, `\r` and `\/` undone.
pub(super) fn unquoted(text: &[u8]) -> Buffer {
    let (mut plain, mut rest) = (Zeroizing::new(Vec::with_capacity(text.len())), text);
    while let Some(&c) = rest.split_off_first() {
        // Every digit takes this short way.
        if (!in_range(c, 0, b'\'') & !any_of(c, b"\\")).declassify() {
            plain.push(c);
            continue;
        }
        let is_escape = is_one_of(c, b"\\") && rest.first().is_some_and(|&c| is_one_of(c, b"nr/"));
        let c = match is_escape.then(|| rest.split_off_first()).flatten() {
            Some(b'/') => b'/',
            Some(_) => b' ',
            None if is_one_of(c, WHITESPACE) || is_one_of(c, b"\"'") => b' ',
            None => c,
        };
        plain.push(c);
    }
    plain
}

fn groups<'a>(text: &'a [u8], gaps: &[u8]) -> Vec<&'a [u8]> {
    text::split(text, |c| is_one_of(c, gaps)).map(|(_, group)| group).collect()
}

/// Text that is made of hex digits is hex, and never base64.
pub(super) fn decode(text: &[u8]) -> Option<(SecretBytes, Encoding)> {
    match hex_digits(text) {
        Some(digits) => Some((from_hex_digits(&digits)?, Encoding::Hex)),
        None => Some((from_base64(text)?, Encoding::Base64)),
    }
    .filter(|(bytes, _)| !bytes.is_empty())
}

/// Any sentence is base64, but it is not wrapped as a program wraps its lines.
pub(super) fn is_wrapped_evenly(text: &[u8]) -> bool {
    match &groups(&unquoted(text), b" ")[..] {
        [full @ .., last] if !full.is_empty() => {
            let width = full[0].len();
            let is_even = full.iter().all(|line| line.len() == width) && last.len() <= width;
            is_even && (width >= 16 || full.len() >= 3)
        }
        _ => true,
    }
}

/// The digits, if the text is hex in either case, with whitespace, quotes, colons and `0x`.
pub(super) fn hex_digits(text: &[u8]) -> Option<Buffer> {
    let is_hex = |&c: &u8| in_range(c, b'0', b'9') | in_range(c | 0x20, b'a', b'f');
    let text = unquoted(text);
    // Base64 may hold `0x` too, so it is looked for only in a text that is otherwise hex.
    let may_be_hex = all(text.iter(), |c| is_hex(c) | any_of(*c, b" :xX")).declassify();
    let groups = may_be_hex.then(|| groups(&text, b" :"))?.into_iter().map(after_0x);
    let digits = Zeroizing::new(Vec::from_iter(groups.map(|(_, digits)| digits)).concat());
    all(digits.iter(), is_hex).declassify().then_some(digits)
}

fn after_0x(word: &[u8]) -> (bool, &[u8]) {
    let is_marked = (has_prefix(word, b"0x") | has_prefix(word, b"0X")).declassify();
    (is_marked, &word[2 * usize::from(is_marked)..])
}

/// The bytes that a text spells in hex. They may be none, but half a byte is a mistake.
pub fn from_hex(text: &[u8]) -> Option<SecretBytes> {
    from_hex_digits(&hex_digits(text)?)
}

/// The same for a number, which may have any count of digits but zero.
pub(super) fn from_hex_number(text: &[u8]) -> Option<SecretBytes> {
    let digits = hex_digits(text).filter(|digits| !digits.is_empty())?;
    from_hex_digits(&Zeroizing::new([&b"0"[..digits.len() % 2], &digits].concat()))
}

fn from_hex_digits(digits: &[u8]) -> Option<SecretBytes> {
    let mut bytes = vec![0; digits.len() / 2];
    let is_valid = base16ct::mixed::decode(digits, &mut bytes).is_ok();
    Some(SecretBytes::new(bytes)).filter(|_| is_valid)
}

/// Base64 or base64url, padded or not, with whitespace and quotes.
pub(super) fn from_base64(text: &[u8]) -> Option<SecretBytes> {
    let mut digits = Zeroizing::new(groups(&unquoted(text), b" ").concat());
    let len = digits.len() - digits.iter().rev().take_while(|&&c| is_one_of(c, b"=")).count();
    for c in &mut digits[..len] {
        let swap = |from: u8, to: u8| (from ^ to) & any_of(*c, &[from]).word() as u8;
        *c ^= swap(b'-', b'+') | swap(b'_', b'/');
    }
    let bytes = Base64Unpadded::decode_in_place(&mut digits[..len]).ok()?;
    Some(SecretBytes::new(bytes.to_vec()))
}

/// What stands between the brackets of `{0x04, 0xab}`, `[4, 171]` or Java's `[4, -85]`.
pub(super) fn from_list(entries: &[u8]) -> Option<SecretBytes> {
    let entries = groups(entries, b", \t\r\n()");
    let (mut bytes, mut verdict) = (Vec::with_capacity(entries.len()), Mask::TRUE);
    for entry in entries.into_iter().filter(|entry| !text::is_same(entry, b"byte")) {
        let is_negative = is_one_of(entry[0], b"-");
        let (is_hex, digits) = after_0x(&entry[is_negative.into()..]);
        let mut value = 0i64;
        for &c in digits.iter().take(3) {
            let is_letter = in_range(c | 0x20, b'a', b'f') & Mask::from_low_bit(is_hex.into());
            verdict = verdict & (is_letter | in_range(c, b'0', b'9'));
            let digit = i64::from(c & 0xf) + (9 & is_letter.word()) as i64;
            value = value * if is_hex { 16 } else { 10 } + digit;
        }
        let most = if is_negative { 128 } else { 255 };
        let fits = Mask::from_low_bit((1..=3).contains(&digits.len()).into());
        // C reads `010` as eight, and a person as ten or sixteen.
        let may_be_octal = Mask::from_low_bit((!is_hex && digits.len() > 1).into());
        let is_octal = may_be_octal & has_prefix(digits, b"0");
        verdict = verdict & fits & !is_octal & !Mask::from_sign(most - value);
        bytes.push(if is_negative { -value } else { value } as u8);
    }
    Some(SecretBytes::new(bytes)).filter(|_| verdict.declassify())
}

/// Lower-case hex.
pub(super) fn to_hex(bytes: &[u8]) -> SecretBytes {
    let mut text = vec![0; 2 * bytes.len()];
    base16ct::lower::encode(bytes, &mut text).expect("the buffer has the right length");
    SecretBytes::new(text)
}

pub(super) fn to_base64<Alphabet: base64ct::Encoding>(bytes: &[u8]) -> SecretBytes {
    let mut text = vec![0; Alphabet::encoded_len(bytes)];
    Alphabet::encode(bytes, &mut text).expect("the buffer has the right length");
    SecretBytes::new(text)
}
