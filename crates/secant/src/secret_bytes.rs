//! Bytes that are wiped when dropped.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use secant_group::Shared;
use zeroize::Zeroizing;

use crate::wipe;

/// Bytes that hold a secret. Clones share them, the last one wipes them, and `Debug` hides them.
#[derive(Clone)]
pub struct SecretBytes(Shared<Zeroizing<Vec<u8>>>);

impl SecretBytes {
    /// The vector must never have grown, or its old buffer was freed unwiped.
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        Self(Shared::new(Zeroizing::new(bytes)))
    }

    pub(crate) fn copied(bytes: &[u8]) -> Self {
        wipe::behind_words(|| Self::new(bytes.to_vec()))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Deref for SecretBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for SecretBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for SecretBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretBytes").finish_non_exhaustive()
    }
}
