//! What the operations take from the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use secant::{Curve, PublicKey, SecretKey};

use crate::fixtures::*;

/// Counts for each thread apart, since other tests run meanwhile.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: `System` does all the work. The counters need no allocation and no destructor.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The result, and the KiB that it keeps on the heap.
fn kib_held<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let before = BYTES_HELD.get();
    (work(), (BYTES_HELD.get() - before + 1023) / 1024)
}

fn use_key(key: &SecretKey, public: &PublicKey) {
    let hash = key.curve().default_hash();
    public.verify(hash, b"message", &key.sign(hash, b"message").unwrap()).unwrap();
}

/// A key whose curve has been used often enough to have its tables.
fn busy_key(curve: &Curve) -> SecretKey {
    let key = SecretKey::generate(curve).unwrap();
    (0..10).for_each(|_| use_key(&key, key.public_key()));
    key
}

#[test]
fn tables_are_small_and_then_only_a_shared_secret_is_allocated() {
    let mut count = 0;
    for name in Curve::names() {
        // Other tests share a named curve, and may be building its tables. Its twin with another base
        // point has the same code, and tables that only this thread builds.
        let curve = with_other_generator(&named(name));
        let (key, tables) = kib_held(|| busy_key(&curve));
        let (prepared, key_table) = kib_held(|| key.public_key().prepare());
        assert!((1..=512).contains(&tables), "the tables of {name} take {tables} KiB");
        assert!((1..=400).contains(&key_table), "a prepared key on {name} takes {key_table} KiB");

        let before = ALLOCATIONS.get();
        use_key(&key, key.public_key());
        use_key(&key, &prepared);
        sign(&key, &digest(0));
        assert_eq!(ALLOCATIONS.get() - before, 0, "allocations on {name}");
        // A shared secret is on the heap, so that a move leaves no copy: its bytes, and their count
        // of owners.
        key.diffie_hellman(key.public_key()).unwrap();
        key.cofactor_diffie_hellman(key.public_key()).unwrap();
        assert_eq!(ALLOCATIONS.get() - before, 2 * 2, "allocations on {name}");
        count += 1;
    }
    assert!(count >= 81, "{count} curves");
}
