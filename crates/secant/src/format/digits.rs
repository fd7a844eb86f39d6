//! The three spellings of bytes: hex, base64 and a list of byte values.
//!
//! As in `text.rs`, each `declassify` releases only layout: whether a character is a digit of the
//! spelling at all, a gap or a prefix, and whether the whole is well formed.

use alloc::vec;
use alloc::vec::Vec;

use base64ct::{Base64Unpadded, Encoding as _};
use secant_arith::Mask;
use zeroize::Zeroizing;

use super::text::{self, all, any_of, has_prefix, in_range, is_one_of};
use crate::SecretBytes;

/// Whether `c` is a digit of base64 or base64url, and so perhaps of hex.
pub(super) fn is_digit(c: u8) -> bool {
    (in_range(c | 0x20, b'a', b'z') | in_range(c, b'0', b'9') | any_of(c, b"+/-_")).declassify()
}

/// A copy with a space for each quote, whitespace, `\n` and `\r`, and with a slash for `\/`.
pub(super) fn unquoted(text: &[u8]) -> Zeroizing<Vec<u8>> {
    let (mut plain, mut rest) = (Zeroizing::new(Vec::with_capacity(text.len())), text);
    while let Some(&c) = rest.split_off_first() {
        let escapes = |set| is_one_of(c, b"\\") && rest.first().is_some_and(|&c| is_one_of(c, set));
        let is_gap = in_range(c, 0, b' ') | any_of(c, b"\"'");
        if escapes(b"nr") {
            rest = &rest[1..];
            plain.push(b' ');
        } else if !escapes(b"/") {
            plain.push(if is_gap.declassify() { b' ' } else { c });
        }
    }
    plain
}

pub(super) fn groups(plain: &[u8]) -> Vec<&[u8]> {
    text::split(plain, |c| is_one_of(c, b" ")).map(|(_, group)| group).collect()
}

fn after_0x(word: &[u8]) -> &[u8] {
    &word[2 * usize::from((has_prefix(word, b"0x") | has_prefix(word, b"0X")).declassify())..]
}

/// The digits, if the text is hex in either case, with whitespace, quotes, colons and `0x`.
pub(super) fn hex_digits(text: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let is_hex = |&c: &u8| in_range(c, b'0', b'9') | in_range(c | 0x20, b'a', b'f');
    let text = unquoted(text);
    // Base64 may hold `0x` too, so it is looked for only in a text that is otherwise hex.
    all(text.iter(), |c| is_hex(c) | any_of(*c, b" :xX")).declassify().then_some(())?;
    let groups = text::split(&text, |c| is_one_of(c, b" :")).map(|(_, group)| after_0x(group));
    let digits = Zeroizing::new(Vec::from_iter(groups).concat());
    all(digits.iter(), is_hex).declassify().then_some(digits)
}

/// The bytes that a text spells in hex. They may be none, but half a byte is a mistake.
pub fn from_hex(text: &[u8]) -> Option<SecretBytes> {
    let digits = hex_digits(text)?;
    let mut bytes = vec![0; digits.len() / 2];
    let is_valid = base16ct::mixed::decode(&digits, &mut bytes).is_ok();
    Some(SecretBytes::new(bytes)).filter(|_| is_valid)
}

/// Base64 or base64url, padded or not, with whitespace and quotes.
pub(super) fn from_base64(text: &[u8]) -> Option<SecretBytes> {
    let mut digits = Zeroizing::new(groups(&unquoted(text)).concat());
    let len = digits.len() - digits.iter().rev().take_while(|&&c| is_one_of(c, b"=")).count();
    for c in &mut digits[..len] {
        let swap = |from: u8, to: u8| (from ^ to) & any_of(*c, &[from]).word() as u8;
        *c ^= swap(b'-', b'+') | swap(b'_', b'/');
    }
    let bytes = Base64Unpadded::decode_in_place(&mut digits[..len]).ok()?;
    (!bytes.is_empty()).then(|| SecretBytes::new(bytes.to_vec()))
}

/// What stands between the brackets of `{0x04, 0xab}`, `[4, 171]` or Java's `[4, (byte) -85]`.
pub(super) fn from_list(entries: &[u8]) -> Option<SecretBytes> {
    let (mut bytes, mut is_valid) = (Zeroizing::new(Vec::with_capacity(entries.len())), Mask::TRUE);
    let entries = text::split(entries, |c| is_one_of(c, b", \t\r\n()"));
    for (_, entry) in entries.filter(|(_, entry)| !text::is_same(entry, b"byte")) {
        let (sign, most) = if is_one_of(entry[0], b"-") { (-1, 128) } else { (1, 255) };
        let number = &entry[usize::from(sign < 0)..];
        let digits = Some(after_0x(number)).filter(|digits| (1..=3).contains(&digits.len()))?;
        let (radix, mut value) = (if digits.len() < number.len() { 16 } else { 10 }, 0);
        for &c in digits {
            let is_letter = in_range(c | 0x20, b'a', b'f');
            let digit = i64::from(c & 0xf) + (9 & is_letter.word()) as i64;
            let is_digit = (is_letter | in_range(c, b'0', b'9')) & Mask::from_sign(digit - radix);
            (value, is_valid) = (value * radix + digit, is_valid & is_digit);
        }
        // C reads `010` as eight, and a person as ten or sixteen.
        let is_octal =
            text::any(digits.get(1).filter(|_| radix == 10), |_| any_of(digits[0], b"0"));
        is_valid = is_valid & !is_octal & !Mask::from_sign(most - value);
        bytes.push((sign * value) as u8);
    }
    is_valid.declassify().then(|| SecretBytes::new(bytes.to_vec()))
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
