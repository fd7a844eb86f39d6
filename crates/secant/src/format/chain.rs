//! Which certificates of a file are there only as the issuers of others.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::certificate::Certificate;
use super::item::Item;

/// The items less the issuers above each leaf. Certificates that only issue each other all stay.
///
/// It goes by names and key identifiers: an issuer may use an algorithm that Secant lacks.
pub(super) fn leaves(items: Vec<&Item>) -> Vec<&Item> {
    let is_issuer = ancestors(&items, (0..items.len()).collect());
    let is_above = ancestors(&items, (0..items.len()).filter(|&i| !is_issuer[i]).collect());
    items
        .into_iter()
        .zip(is_above)
        .filter(|(_, is_above)| !is_above)
        .map(|(item, _)| item)
        .collect()
}

/// Marks all that are above the `pending` ones. Each leaves the index once, so the work is linear.
fn ancestors(items: &[&Item], mut pending: Vec<usize>) -> Vec<bool> {
    let mut index = BTreeMap::<_, BTreeMap<_, Vec<usize>>>::new();
    for (i, item) in items.iter().enumerate() {
        if let Some(certificate) = item.certificate.as_ref().filter(|c| c.issuer.is_some()) {
            let same_name = index.entry(&certificate.subject.folded).or_default();
            same_name.entry(certificate.key_id.as_deref()).or_default().push(i);
        }
    }
    // Anyone can put a real revocation list beside a forged certificate of its issuer.
    let has_issuer = |c: &Certificate| !c.is_root() && !c.is_revocation_list;
    let mut is_marked = vec![false; items.len()];
    while let Some(i) = pending.pop() {
        let Some(certificate) = items[i].certificate.as_ref().filter(|c| has_issuer(c)) else {
            continue;
        };
        let Some(same_name) =
            certificate.issuer.as_ref().and_then(|name| index.get_mut(&name.folded))
        else {
            continue;
        };
        let issuers: Vec<_> = match certificate.issuer_key_id.as_deref() {
            Some(id) => [Some(id), None].iter().filter_map(|id| same_name.remove(id)).collect(),
            None => core::mem::take(same_name).into_values().collect(),
        };
        for issuer in issuers.into_iter().flatten() {
            is_marked[issuer] = true;
            pending.push(issuer);
        }
    }
    is_marked
}
