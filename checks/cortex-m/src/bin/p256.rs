//! The footprint program, with RustCrypto's `p256`. Its signatures are deterministic.

#![no_std]
#![no_main]

use core::hint::black_box;

use p256::ecdh::diffie_hellman;
use p256::ecdsa::signature::{Signer, Verifier};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
use secant_cortex_m::board::traced;
use secant_cortex_m::footprint::{MESSAGE, Xorshift, finish};

fn generate(rng: &mut Xorshift) -> Option<SigningKey> {
    let mut bytes = [0; 32];
    rng.fill_bytes(&mut bytes);
    SigningKey::from_slice(&bytes).ok()
}

fn operations() -> Option<bool> {
    let rng = &mut Xorshift(1);
    let key = traced(|| generate(rng))?;
    let public =
        VerifyingKey::from_sec1_bytes(key.verifying_key().to_sec1_point(false).as_bytes()).ok()?;

    let signature: Signature = traced(|| key.try_sign(black_box(MESSAGE))).ok()?;
    let signature = Signature::from_bytes(&signature.to_bytes()).ok()?;
    traced(|| public.verify(black_box(MESSAGE), &signature)).ok()?;

    let other = generate(rng)?;
    let shared = traced(|| diffie_hellman(other.as_nonzero_scalar(), public.as_affine()));
    let again = diffie_hellman(key.as_nonzero_scalar(), other.verifying_key().as_affine());
    Some(shared.raw_secret_bytes() == again.raw_secret_bytes())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    finish(operations() == Some(true), 0)
}
