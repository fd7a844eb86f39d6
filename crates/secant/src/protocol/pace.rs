//! The integrated mapping of PACE (ICAO Doc 9303, part 11, section 4.4.3.3.2), which makes a secret
//! base point from two nonces.

mod encoding;
mod expansion;

use crate::error::Result;
use crate::{Curve, wipe};

impl Curve {
    /// The same equation and order, with the base point that PACE's integrated mapping gives for
    /// the chip's nonce s and the terminal's nonce t.
    ///
    /// t is as long as the session's AES key: 16, 24 or 32 bytes. s has 16 bytes with AES-128, and
    /// else 32. For a chip that uses 3DES, see [`Self::with_mapped_generator`].
    ///
    /// The call is constant time in both nonces, and the base point stays secret as after
    /// [`Self::with_generator`]. The mapping needs a prime p ≡ 3 (mod 4) and a curve on which
    /// neither a nor b is zero. Of ICAO's curves that leaves out P-224.
    ///
    /// ```
    /// # use secant::{Curve, SecretKey};
    /// # let (s, t) = ([1; 16], [2; 16]);
    /// let mapped = Curve::named("brainpoolP256r1")?.with_integrated_mapping(&s, &t)?;
    /// let ephemeral = SecretKey::generate(&mapped)?;
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn with_integrated_mapping(
        &self,
        chip_nonce: &[u8],
        terminal_nonce: &[u8],
    ) -> Result<Self> {
        wipe::behind_files(|| {
            let number = expansion::expand(chip_nonce, terminal_nonce, self.field_bits())?;
            self.with_mapped_generator(&number)
        })
    }

    /// The second half of [`Self::with_integrated_mapping`] alone, for a caller who has computed
    /// the standard's R(s, t) with another cipher. Secant has no constant-time 3DES.
    ///
    /// `number` is big-endian and of any length, and is reduced modulo p in constant time. The few
    /// values that map to no base point, such as 0 and ±1, are refused.
    pub fn with_mapped_generator(&self, number: &[u8]) -> Result<Self> {
        wipe::behind_files(|| {
            self.wipe_behind(|| Ok(self.with_generator_at(&encoding::encode(self, number)?)))
        })
    }
}
