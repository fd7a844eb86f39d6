//! What the operations take from the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use secant::{Curve, EncodeOptions, Error, LoadOptions, PointFormat, PublicKey, SecretKey};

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

/// The result, and the bytes that it keeps on the heap.
fn bytes_held<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let before = BYTES_HELD.get();
    (work(), BYTES_HELD.get() - before)
}

fn kib_held<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let (result, bytes) = bytes_held(work);
    (result, (bytes + 1023) / 1024)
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
        // A shared secret is on the heap, so that a move leaves no copy.
        key.diffie_hellman(key.public_key()).unwrap();
        key.cofactor_diffie_hellman(key.public_key()).unwrap();
        assert_eq!(ALLOCATIONS.get() - before, 2, "allocations on {name}");
        count += 1;
    }
    assert!(count >= 81, "{count} curves");
}

/// With lanes, long batches earn a prepared key a second table.
#[test]
fn a_prepared_key_stays_small_after_batches() {
    for name in ["P-256", "brainpoolP512r1", "P-521", "B-571"] {
        let key = busy_key(&with_other_generator(&named(name)));
        let (digest, signature) = (digest(0), sign(&key, &digest(0)));
        let (_prepared, held) = kib_held(|| {
            let prepared = key.public_key().prepare();
            // So short a batch is not split among threads, whose memory would not be counted.
            let claims = [(&prepared, &*digest, &signature); 32];
            (0..3).for_each(|_| {
                assert!(secant::batch::verify_prehash(&claims).iter().all(Result::is_ok))
            });
            prepared
        });
        let most = if matches!(key.curve().backend(), "avx512" | "twin") { 640 } else { 320 };
        assert!(held <= most + 4, "a prepared key on {name} takes {held} KiB");
    }
}

#[test]
fn tables_keep_to_their_budget_and_are_never_built_later() {
    for name in ["secp112r1", "P-256", "secp256k1", "P-521", "K-163", "B-283", "K-163-normal"] {
        let curve = named(name);
        let reference = SecretKey::generate(&curve).unwrap();
        let without_tables = bytes_held(|| curve.with_table_budget(0)).1;
        for budget in [0, 100, 1000, 3000, 10_000, 50_000, usize::MAX] {
            let (limited, held) = bytes_held(|| curve.with_table_budget(budget));
            let tables = (held - without_tables).unsigned_abs();
            assert!(tables <= budget, "{tables} bytes on {name}, for {budget}");
            assert!(budget < 3000 || tables > budget.min(50_000) / 10, "{tables} of {budget}");

            let key = SecretKey::from_bytes(&limited, &reference.to_bytes()).unwrap();
            assert_eq!(key.public_key(), reference.public_key(), "{name} in {budget}");
            let (prepared, held) = bytes_held(|| key.public_key().prepare());
            assert!(held.unsigned_abs() <= budget, "{held} prepared on {name}, for {budget}");

            let before = ALLOCATIONS.get();
            (0..10).for_each(|_| use_key(&key, key.public_key()));
            use_key(&key, &prepared);
            assert_eq!(ALLOCATIONS.get() - before, 0, "allocations on {name} in {budget}");
        }
    }
}

#[test]
fn a_budget_holds_for_loaded_keys_and_other_base_points() {
    let limited = named("brainpoolP192r1").with_table_budget(0);
    let file = SecretKey::generate(&limited).unwrap().encode(&EncodeOptions::new()).unwrap();
    let loaded = SecretKey::load_with(&file, &LoadOptions::new().curve(&limited)).unwrap();
    let mapped = SecretKey::generate(&with_other_generator(&limited)).unwrap();
    // An equal curve under another name.
    let file = SecretKey::generate(&named("wap-wsg-idm-ecid-wtls4"))
        .unwrap()
        .encode(&EncodeOptions::new())
        .unwrap();
    let options = LoadOptions::new().curve(&named("sect113r1").with_table_budget(0));
    for key in [loaded, mapped, SecretKey::load_with(&file, &options).unwrap()] {
        let held = bytes_held(|| (0..20).for_each(|_| use_key(&key, key.public_key()))).1;
        assert_eq!(held, 0, "{}", key.curve());
    }
}

#[test]
fn writing_to_a_buffer_gives_the_same_bytes_and_allocates_nothing() {
    type Write<'a> = &'a dyn Fn(&mut [u8]) -> Result<&[u8], Error>;
    for name in ["secp160r1", "P-521", "K-163"] {
        let key = SecretKey::generate(&named(name)).unwrap();
        let (curve, public) = (key.curve(), key.public_key());
        let signature = sign(&key, &digest(0));
        let (short, long) = (PointFormat::Compressed, PointFormat::Hybrid);
        let cases: [(Vec<u8>, Write); 5] = [
            (key.to_bytes().to_vec(), &|out| key.write_bytes(out)),
            (public.to_sec1(short), &|out| public.write_sec1(short, out)),
            (public.to_sec1(long), &|out| public.write_sec1(long, out)),
            (signature.to_der(), &|out| signature.write_der(out)),
            (signature.to_raw(curve).unwrap(), &|out| signature.write_raw(curve, out)),
        ];
        for (expected, write) in cases {
            let (len, mut room, before) = (expected.len(), [0x5a; 200], ALLOCATIONS.get());
            let error = write(&mut room[..len - 1]).unwrap_err();
            assert!(matches!(error, Error::ShortBuffer { needed, .. } if needed == len));
            assert_eq!(room, [0x5a; 200]);
            assert_eq!(write(&mut room), Ok(&expected[..]));
            assert_eq!(write(&mut room[..len]), Ok(&expected[..]));
            assert_eq!((room[len], ALLOCATIONS.get()), (0x5a, before));
        }
    }
}
