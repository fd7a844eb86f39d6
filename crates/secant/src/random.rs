//! Where randomness comes from.

#[cfg(feature = "getrandom")]
use zeroize::Zeroizing;

use crate::Error;
use crate::error::Result;

/// A cryptographically secure source of random bytes, for the calls that end in `_with_rng`.
pub trait RandomSource {
    /// Fills all of `bytes`, or returns [`Error::Random`].
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error>;
}

/// The operating system's source.
#[cfg(feature = "getrandom")]
pub(crate) struct System;

#[cfg(feature = "getrandom")]
impl RandomSource for System {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).map_err(|_| Error::Random)
    }
}

/// The same for many short draws, as a system call costs more than its bytes.
#[cfg(feature = "getrandom")]
pub(crate) struct BufferedSystem {
    buffer: Zeroizing<[u8; Self::LEN]>,
    unread: usize,
}

#[cfg(feature = "getrandom")]
impl BufferedSystem {
    const LEN: usize = 2048;

    pub(crate) fn new() -> Self {
        Self { buffer: Zeroizing::new([0; _]), unread: 0 }
    }
}

#[cfg(feature = "getrandom")]
impl RandomSource for BufferedSystem {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        for chunk in bytes.chunks_mut(Self::LEN) {
            if self.unread < chunk.len() {
                System.fill(&mut *self.buffer)?;
                self.unread = Self::LEN;
            }
            self.unread -= chunk.len();
            chunk.copy_from_slice(&self.buffer[self.unread..][..chunk.len()]);
        }
        Ok(())
    }
}
