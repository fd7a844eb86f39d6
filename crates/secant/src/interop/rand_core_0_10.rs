//! Generators of `rand_core` 0.10 as a [`RandomSource`].

use rand_core::TryCryptoRng;

use crate::{Error, RandomSource};

/// Wraps a generator, or a mutable reference to one, for the calls that end in `_with_rng`.
#[derive(Debug)]
pub struct Rng<R>(pub R);

impl<R: TryCryptoRng> RandomSource for Rng<R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.try_fill_bytes(bytes).map_err(|_| Error::Random)
    }
}
