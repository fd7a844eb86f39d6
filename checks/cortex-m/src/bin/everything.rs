//! Links every curve and the loaders. Each line of the input is a command, with files in hex.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::string::ToString;
use alloc::vec::Vec;

use secant::{Curve, Error, Hash, LoadOptions, PointFormat, PublicKey, SecretKey};
use secant::{SignOptions, Signature};
use secant_cortex_m::board;
use secant_cortex_m::footprint::Xorshift;
use secant_cortex_m::secrets::Secrets;

fn bytes(hex: &str) -> Vec<u8> {
    base16ct::mixed::decode_vec(hex).expect("hex")
}

fn answer(result: &[u8]) {
    board::print(base16ct::lower::encode_string(result).as_bytes());
    board::print(b"\n");
}

fn curve(name_or_file: &str) -> Result<Curve, Error> {
    Curve::named(name_or_file).or_else(|_| Curve::decode(&bytes(name_or_file)))
}

fn run(words: &[&str]) -> Result<(), Error> {
    // A command starts with the curve, the budget for its tables, and a key.
    let [command, name, budget, key, rest @ ..] = words else { panic!("too few words") };
    let curve = curve(name)?.with_table_budget(budget.parse().expect("a number"));
    let options = LoadOptions::new().curve(&curve);
    let secret = || SecretKey::load_with(&bytes(key), &options);
    match (*command, rest) {
        ("public", []) => answer(&secret()?.public_key().to_sec1(PointFormat::Uncompressed)),
        ("sign", [hash, message]) => {
            let digest = hash.parse::<Hash>()?.digest(&bytes(message));
            let options = SignOptions::new().deterministic(true);
            let signature = secret()?.sign_digest_with_rng(&digest, &options, &mut Xorshift(1))?;
            answer(signature.write_der(&mut [0; 300])?);
        }
        ("verify", [hash, message, signature]) => {
            let key = PublicKey::load_with(&bytes(key), &options)?;
            let signature = Signature::from_der(&bytes(signature))?;
            match key.verify(hash.parse()?, &bytes(message), &signature) {
                Err(Error::InvalidSignature) => answer(&[0]),
                verdict => verdict.map(|()| answer(&[1]))?,
            }
        }
        ("agree", [peer]) => {
            answer(&secret()?.diffie_hellman(&PublicKey::load_with(&bytes(peer), &options)?)?);
        }
        ("observe", planted) => {
            let secrets = Secrets::new(curve, key)?;
            secrets.watch_heap()?;
            if let [order] = planted {
                secrets.planted_free(*order == "little-endian");
            }
            secrets.sign_and_agree()?;
            secrets.points_and_tables()?;
            secrets.scalars_and_hashes()?;
            secrets.files_and_ciphers()?;
        }
        _ => panic!("no such command"),
    }
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    for line in board::input().lines() {
        if let Err(error) = run(&Vec::from_iter(line.split(' '))) {
            board::print(error.to_string().as_bytes());
            board::exit(false);
        }
    }
    board::exit(true)
}
