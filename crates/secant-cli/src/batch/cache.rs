//! Remembers what some text decoded to, because validating parameters costs many verifications.

use std::sync::{Arc, Mutex, OnceLock};

use secant::{Hash, Hasher};

/// An entry may hold an unnamed curve, with its tables.
const CAPACITY: usize = 64;

type Slot<T> = Arc<OnceLock<T>>;

/// Digests with their slots. The one that was used last comes last.
pub(super) struct Cache<T>(Mutex<Vec<(Vec<u8>, Slot<T>)>>);

impl<T: Clone> Cache<T> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    /// The value for these texts. Of the threads that want it at once, just one decodes it.
    pub(super) fn get(&self, texts: &[&str], decode: impl FnOnce() -> T) -> T {
        // A digest stands for the texts, which may be long.
        let mut hasher = Hasher::new(Hash::Sha256);
        for text in texts {
            hasher.update(&text.len().to_le_bytes());
            hasher.update(text.as_bytes());
        }
        self.slot(hasher.finish().to_vec()).get_or_init(decode).clone()
    }

    fn slot(&self, digest: Vec<u8>) -> Slot<T> {
        let mut slots = self.0.lock().expect("nothing panics under this lock");
        let slot = match slots.iter().rposition(|(known, _)| *known == digest) {
            Some(index) => slots.remove(index).1,
            None => Slot::default(),
        };
        if slots.len() == CAPACITY {
            // Any of the older half. Of keys that take turns, the very oldest is the next one needed.
            slots.remove(usize::from(digest[0]) % (CAPACITY / 2));
        }
        slots.push((digest, slot.clone()));
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_once_and_stays_bounded() {
        let cache = Cache::new();
        assert_eq!(cache.get(&["a", "b"], || 1), 1);
        assert_eq!(cache.get(&["a", "b"], || 2), 1);
        assert_eq!(cache.get(&["ab", ""], || 3), 3);
        for i in 0..3 * CAPACITY {
            assert_eq!(cache.get(&[&i.to_string()], || i), i);
            assert!(cache.0.lock().unwrap().len() <= CAPACITY);
        }
    }

    /// How many of these keys had to be decoded.
    fn misses(keys: impl Iterator<Item = usize>) -> usize {
        let (cache, mut count) = (Cache::new(), 0);
        keys.for_each(|key| cache.get(&[&key.to_string()], || count += 1));
        count
    }

    #[test]
    fn a_key_in_use_outlasts_any_number_of_others() {
        assert_eq!(misses((1..=1000).flat_map(|other| [0, other])), 1001);
    }

    #[test]
    fn one_key_too_many_costs_little() {
        let count = misses((0..=CAPACITY).cycle().take(10_000));
        assert!(count < 1000, "{count}");
    }
}
