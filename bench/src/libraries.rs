//! The libraries that are timed. To add one, give it a file and a line in [`peers`].

mod aws_lc;
#[cfg(feature = "botan")]
mod botan;
mod crrl;
mod graviola;
#[cfg(feature = "intel")]
mod intel;
mod libsecp256k1;
mod openssl;
mod rust_crypto;
mod secant;

#[cfg(feature = "intel")]
pub use self::intel::eight_way::turn as eight_way;
pub use self::libsecp256k1::NAME as LIBSECP256K1;
pub use self::openssl::{NAME as OPENSSL, reads as openssl_reads};
pub use self::secant::contender as secant;
use crate::Result;
use crate::inputs::{Inputs, Item};

/// Intel's single calls, and its batches.
const INTEL: &str = "Intel";
pub const EIGHT_WAY: &str = "Intel, eight-way";

/// The baseline that is the fastest of some libraries, and their names.
pub const BEST: &str = "best";
pub const RIVALS_FOR_BEST: [&str; 3] = [aws_lc::NAME, graviola::NAME, INTEL];

/// One library's calls on one item. Whatever it can parse or set up beforehand, it has.
pub trait Prepared {
    /// Makes a key, and returns its uncompressed point.
    fn generate(&mut self) -> Result<Vec<u8>>;

    /// Hashes and signs with the library's default nonce, and returns DER.
    fn sign(&mut self, message: &[u8]) -> Result<Vec<u8>>;

    /// Hashes the message and checks a DER signature by the item's key.
    fn verify(&mut self, message: &[u8], signature: &[u8]) -> Result<bool>;

    /// The x coordinate that the item's key shares with its peer.
    fn agree(&mut self) -> Result<Vec<u8>>;
}

/// A library that is ready for each item of its inputs.
pub struct Contender<'a> {
    pub name: String,
    pub inputs: &'a Inputs,
    pub prepared: Vec<Box<dyn Prepared + 'a>>,
}

impl<'a> Contender<'a> {
    fn new<P: Prepared + 'a>(
        name: &str,
        inputs: &'a Inputs,
        prepare: impl Fn(&'a Item) -> Result<P>,
    ) -> Result<Self> {
        let prepared = inputs.items.iter().map(|item| Ok(Box::new(prepare(item)?) as _));
        Ok(Self { name: name.into(), inputs, prepared: prepared.collect::<Result<_>>()? })
    }
}

/// The peers that have this curve.
pub fn peers(inputs: &Inputs) -> Result<Vec<Contender<'_>>> {
    let peers = [
        openssl::contender(inputs),
        aws_lc::contender(inputs),
        graviola::contender(inputs),
        #[cfg(feature = "intel")]
        intel::contender(inputs),
        libsecp256k1::contender(inputs),
        crrl::contender(inputs),
        rust_crypto::contender(inputs),
        #[cfg(feature = "botan")]
        botan::contender(inputs),
    ];
    peers.into_iter().flatten().collect()
}

#[cfg(not(feature = "intel"))]
pub fn eight_way(_: &Inputs) -> Option<Result<crate::measure::Turn<'_>>> {
    None
}

/// For the libraries that leave randomness to their caller.
fn random_bytes() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
