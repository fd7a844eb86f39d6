//! The commands. Each has its arguments, its examples and its work in one file.

mod completions;
mod convert;
mod curves;
mod decrypt;
mod derive;
mod encrypt;
mod inspect;
mod keygen;
mod man;
mod pubkey;
mod recover;
mod sign;
mod speed;
mod verify;

use crate::failure::Result;

const AFTER_HELP: &str = "\
Examples:
  secant keygen --curve brainpoolP256r1 -o key.pem
  secant pubkey key.pem -o public.pem
  secant sign --key key.pem -o signature.der message.txt
  secant verify --key public.pem --signature signature.der message.txt

Exit codes: 0 for done or valid, 1 for a signature or ciphertext that is not valid, else 2.";

/// ECDSA, ECDH and ECIES on any Weierstrass curve: prime or binary field, named or given by parameters
#[derive(clap::Parser)]
#[command(name = "secant", bin_name = "secant", version, after_help = AFTER_HELP)]
pub(crate) enum Command {
    Keygen(keygen::Keygen),
    Pubkey(pubkey::Pubkey),
    Sign(sign::Sign),
    Verify(verify::Verify),
    Recover(recover::Recover),
    Derive(derive::Derive),
    Encrypt(encrypt::Encrypt),
    Decrypt(decrypt::Decrypt),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    Curves(curves::Curves),
    Speed(speed::Speed),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub(crate) fn run(&self) -> Result {
        match self {
            Self::Keygen(command) => command.run(),
            Self::Pubkey(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Recover(command) => command.run(),
            Self::Derive(command) => command.run(),
            Self::Encrypt(command) => command.run(),
            Self::Decrypt(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Curves(command) => command.run(),
            Self::Speed(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
