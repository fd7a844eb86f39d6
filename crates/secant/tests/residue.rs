//! No copy of a key stays on a stack. These tests have a process of their own, so that no others
//! write over the evidence. The CI steps `stack` and `residue` check far more.

#![cfg(all(target_os = "linux", feature = "getrandom"))]

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

use secant::{Curve, Hash, Point, SecretKey};

const DEPTH: usize = 768 << 10;

/// The caller's frame, and what lies below it.
#[inline(never)]
fn stack() -> Vec<u8> {
    const ABOVE: usize = 2 << 10;
    let (here, mut bytes) = (0u8, vec![0; DEPTH + ABOVE]);
    let bottom = (&raw const here).addr() - DEPTH;
    File::open("/proc/self/mem").unwrap().read_exact_at(&mut bytes, bottom as u64).unwrap();
    bytes
}

/// Whether it holds the lowest word of a big-endian number, in either byte order.
fn holds(stack: &[u8], number: &[u8]) -> bool {
    let word = u64::from_be_bytes(*number.last_chunk().unwrap());
    stack.windows(8).any(|bytes| bytes == word.to_be_bytes() || bytes == word.to_le_bytes())
}

fn curves() -> [Curve; 2] {
    ["P-256", "K-283"].map(|name| Curve::named(name).unwrap())
}

#[test]
fn a_planted_copy_is_found() {
    let key = SecretKey::generate(&curves()[0]).unwrap();
    let copy: [u8; 32] = key.to_bytes()[..].try_into().unwrap();
    black_box(&copy);
    assert!(holds(&stack(), &copy));
}

#[test]
fn neither_operations_nor_moves_leave_a_copy() {
    for curve in curves() {
        let key = black_box(SecretKey::generate(&curve).unwrap());
        let point = black_box((curve.generator() * key.as_scalar().invert().unwrap()).unwrap());
        let (key, point): (SecretKey, Point) = black_box((key.clone(), point.clone()));
        key.sign(Hash::Sha256, b"message").unwrap();
        let shared = black_box(key.diffie_hellman(key.public_key()).unwrap());
        let shared = black_box(shared.clone());

        let stack = stack();
        assert!(!holds(&stack, &shared), "a shared secret on {curve}");
        assert!(!holds(&stack, &key.to_bytes()), "d on {curve}");
        assert!(!holds(&stack, &point.x().unwrap()), "a point on {curve}");
    }
}

#[test]
#[cfg(feature = "rayon")]
fn a_batch_leaves_no_copy_on_other_threads() {
    for curve in curves() {
        let keys = secant::batch::generate(&curve, 4).unwrap();
        let pairs = Vec::from_iter(keys.iter().map(|key| (key, keys[0].public_key())));
        // A single chunk would run on this thread.
        let shared = secant::batch::diffie_hellman(&pairs.repeat(100));

        for stack in rayon::broadcast(|_| stack()) {
            for (key, shared) in keys.iter().zip(&shared) {
                assert!(!holds(&stack, &key.to_bytes()), "d on {curve}");
                assert!(!holds(&stack, shared.as_ref().unwrap()), "a shared secret on {curve}");
            }
        }
    }
}
