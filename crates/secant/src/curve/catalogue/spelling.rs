//! What a mistyped name may have meant.
//!
//! One changed character often names another curve, as in P-256 and K-256, or secp256r1 and
//! secp256k1. So a name is suggested only for slips that change none.

use alloc::vec::Vec;

use super::{Entry, entries};

/// The name that differs only in punctuation, else that of the one curve which a slip explains.
pub(super) fn suggestion(typed: &str) -> Option<&'static str> {
    let typed = plain(typed);
    if let Some(name) = entries().flat_map(Entry::names).find(|name| plain(name) == typed) {
        return Some(name);
    }
    let is_slip = |name: &[u8]| lacks_some(&typed, name) || swaps_letters(&typed, name);
    let mut names = entries().filter_map(|entry| entry.names().find(|name| is_slip(&plain(name))));
    let name = names.next()?;
    let lacks_little = plain(name).len() <= typed.len() + 2;
    (lacks_little && names.next().is_none()).then_some(name)
}

/// Without case and punctuation.
fn plain(name: &str) -> Vec<u8> {
    name.bytes().filter(|c| !b"-_. ".contains(c)).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether `typed` is `name` with characters left out.
fn lacks_some(typed: &[u8], name: &[u8]) -> bool {
    let mut rest = name.iter();
    typed.iter().all(|c| rest.any(|other| other == c))
}

/// Whether `typed` is `name` with two neighbouring letters exchanged.
fn swaps_letters(typed: &[u8], name: &[u8]) -> bool {
    let same = typed.iter().zip(name).take_while(|(a, b)| a == b).count();
    match (&typed[same..], &name[same..]) {
        ([a, b, rest @ ..], [c, d, end @ ..]) => {
            a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && (a, b, rest) == (d, c, end)
        }
        _ => false,
    }
}
