//! The footprint program, with micro-ecc and the same SHA-256.

#![no_std]
#![no_main]

use core::ffi::{c_int, c_uint, c_void};
use core::hint::black_box;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use secant_cortex_m::board::traced;
use secant_cortex_m::footprint::{MESSAGE, Xorshift, finish};
use sha2::{Digest, Sha256};

type Curve = *const c_void;
type Pair = [u8; 64];
type Number = [u8; 32];

#[link(name = "uecc", kind = "static")]
unsafe extern "C" {
    fn uECC_set_rng(fill: unsafe extern "C" fn(*mut u8, c_uint) -> c_int);
    fn uECC_secp256r1() -> Curve;
    fn uECC_make_key(public: &mut Pair, secret: &mut Number, on: Curve) -> c_int;
    fn uECC_valid_public_key(public: &Pair, on: Curve) -> c_int;
    fn uECC_sign(secret: &Number, digest: &Number, len: c_uint, out: &mut Pair, on: Curve)
    -> c_int;
    fn uECC_verify(public: &Pair, digest: &Number, len: c_uint, pair: &Pair, on: Curve) -> c_int;
    fn uECC_shared_secret(public: &Pair, secret: &Number, out: &mut Number, on: Curve) -> c_int;
}

unsafe extern "C" fn fill(bytes: *mut u8, len: c_uint) -> c_int {
    static STATE: AtomicU32 = AtomicU32::new(1);
    let mut rng = Xorshift(STATE.load(Relaxed));
    // SAFETY: micro-ecc passes a buffer of that length.
    rng.fill_bytes(unsafe { core::slice::from_raw_parts_mut(bytes, len as usize) });
    STATE.store(rng.0, Relaxed);
    1
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let [mut public, mut other_public, mut signature] = [[0; 64]; 3];
    let [mut key, mut other, mut shared, mut again] = [[0; 32]; 4];
    let digest = || Number::from(Sha256::digest(black_box(MESSAGE)));
    // SAFETY: the declarations above are those of `uECC.h`, with the lengths that P-256 needs.
    let results = unsafe {
        uECC_set_rng(fill);
        let curve = uECC_secp256r1();
        [
            traced(|| uECC_make_key(&mut public, &mut key, curve)),
            uECC_valid_public_key(&public, curve),
            traced(|| uECC_sign(&key, &digest(), 32, &mut signature, curve)),
            traced(|| uECC_verify(&public, &digest(), 32, &signature, curve)),
            uECC_make_key(&mut other_public, &mut other, curve),
            traced(|| uECC_shared_secret(&public, &other, &mut shared, curve)),
            uECC_shared_secret(&other_public, &key, &mut again, curve),
        ]
    };
    finish(results == [1; 7] && shared == again, 0)
}
