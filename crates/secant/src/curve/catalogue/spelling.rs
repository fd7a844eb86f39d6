//! What a mistyped name may have meant.

use alloc::vec::Vec;

/// The name that the fewest edits reach, if they change at most half of the typed one.
pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let candidates = names.map(|name| (edit_distance(typed, name), name));
    let (distance, name) = candidates.min_by_key(|&(distance, _)| distance)?;
    (2 * distance <= typed.len()).then_some(name)
}

/// Levenshtein's distance, ignoring case.
fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.bytes().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.bytes().enumerate() {
            let substituted = diagonal + usize::from(!x.eq_ignore_ascii_case(&y));
            diagonal = row[j + 1];
            row[j + 1] = substituted.min(row[j] + 1).min(diagonal + 1);
        }
    }
    row[b.len()]
}
