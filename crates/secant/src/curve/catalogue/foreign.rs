//! Other libraries' names for whole families of curves.

use alloc::format;
use alloc::string::String;

use crate::names;

/// What stands before and after the number of bits: in their name, and in the catalogue's.
const FAMILIES: [([&str; 2], [&str; 2]); 10] = [
    (["BP", ""], ["brainpoolP", "r1"]),   // JSON Web Keys: BP-256
    (["BP", "R1"], ["brainpoolP", "r1"]), // Mbed TLS: BP256R1
    (["BP", "T1"], ["brainpoolP", "t1"]), // its twisted twin
    (["brainpool", "r1"], ["brainpoolP", "r1"]), // Botan: brainpool256r1
    (["brainpool", "t1"], ["brainpoolP", "t1"]), // its twisted twin
    (["NIST", "p"], ["P-", ""]),          // python-ecdsa: NIST192p
    (["NISTP", ""], ["P-", ""]),          // SSH: nistp224, and libgcrypt: NIST P-224
    (["NISTK", ""], ["K-", ""]),          // SSH: nistk163
    (["NISTB", ""], ["B-", ""]),          // SSH: nistb233
    (["P", "K"], ["secp", "k1"]),         // early JSON Web Keys: P-256K
];

/// The name in the catalogue's spelling, if it is of one of the families. The curve may not exist.
pub(super) fn translate(name: &str) -> Option<String> {
    let (before, rest) = name.split_at(name.bytes().take(16).position(|c| c.is_ascii_digit())?);
    let (bits, after) = rest.split_at_checked(3)?;
    let before = before.replacen(' ', "", 1);
    let is_family = |[b, a]: &[&str; 2]| names::is_same(b, &before) && names::is_same(a, after);
    let (_, [before, after]) = FAMILIES.iter().find(|(theirs, _)| is_family(theirs))?;
    Some(format!("{before}{bits}{after}"))
}
