//! A meter signs a reading and agrees on a key with its gateway. Both run here.

#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use embedded_alloc::LlffHeap;
use secant::{Error, Hash, PointFormat, PublicKey, RandomSource, SecretKey, Signature, kdf};

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// Stands in for the chip's random number generator, which QEMU's board lacks. Its keys are no secret.
struct NotRandom(u8);

impl RandomSource for NotRandom {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0 += 1;
        bytes.fill(self.0);
        Ok(())
    }
}

fn run(rng: &mut dyn RandomSource) -> Result<(), Error> {
    // This allocates, and nothing after it does.
    let curve = secant::curves::brainpoolp256r1();
    let meter = SecretKey::generate_with_rng(&curve, rng)?;
    let gateway = SecretKey::generate_with_rng(&curve, rng)?;

    let (reading, mut key_bytes, mut signature_bytes) = (b"4211 kWh", [0; 33], [0; 64]);
    meter.public_key().write_sec1(PointFormat::Compressed, &mut key_bytes)?;
    meter.sign_with_rng(Hash::Sha256, reading, rng)?.write_raw(&curve, &mut signature_bytes)?;

    let sender = PublicKey::from_sec1(&curve, &key_bytes)?;
    sender.verify(Hash::Sha256, reading, &Signature::from_raw(&curve, &signature_bytes)?)?;
    hprintln!("the signature is valid");

    let (mut ours, mut theirs) = ([0; 16], [0; 16]);
    kdf::x963(Hash::Sha256, &gateway.diffie_hellman(&sender)?, b"session", &mut ours)?;
    kdf::x963(Hash::Sha256, &meter.diffie_hellman(gateway.public_key())?, b"session", &mut theirs)?;
    hprintln!("both sides have the same key: {}", ours == theirs);
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this runs once, before anything allocates.
    unsafe {
        embedded_alloc::init!(HEAP, 1536);
    }
    if let Err(error) = run(&mut NotRandom(0)) {
        panic!("{}", error.code());
    }
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!("QEMU has ended")
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    hprintln!("{}", info);
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}
