//! The instructions that the kernels are written in.

use super::Register;

/// The bits of a prime field's limb, which are those that a multiply-add reads.
pub(crate) const LIMB_BITS: u32 = 52;
pub(crate) const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;

/// Operations on eight words at once, in constant time. A mask has a bit for each word.
pub(crate) trait Simd: Copy + Send + Sync + 'static {
    type Vector: Copy;

    const NAME: &str;
    const IS_TWIN: bool = false;

    /// Runs `work` on `out` where the instructions are enabled. All that it calls must be inlined into it.
    fn enter<T>(self, out: &mut T, work: impl FnOnce(&mut T)) {
        work(out);
    }

    fn load(self, register: &Register) -> Self::Vector;

    fn store(self, a: Self::Vector) -> Register;

    fn splat(self, word: u64) -> Self::Vector;

    /// Hides a vector from the optimiser, which could otherwise load it under a secret mask.
    fn opaque(self, a: Self::Vector) -> Self::Vector {
        a
    }

    /// The twin's debug build asserts that each word has at most so many bits.
    #[inline(always)]
    fn check_bits(self, _: Self::Vector, _bits: u32) {}

    /// On signed words, which must not overflow.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Likewise.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn shl(self, a: Self::Vector, count: u32) -> Self::Vector;

    /// Keeps the sign.
    fn shr(self, a: Self::Vector, count: u32) -> Self::Vector;

    /// `sum` plus the low limb of a·b, for factors of one limb.
    fn add_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `sum` plus the high limb of a·b, likewise.
    fn add_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The low limb of a·b, for any a.
    #[inline(always)]
    fn wrapping_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.add_low(self.splat(0), self.and(a, self.splat(LIMB_MASK)), b)
    }

    fn equal(self, a: Self::Vector, b: Self::Vector) -> u8;

    fn is_negative(self, a: Self::Vector) -> u8;

    fn select(self, mask: u8, if_set: Self::Vector, if_clear: Self::Vector) -> Self::Vector;

    /// For each index, that word of the sixteen. It reads the lowest four bits of an index.
    fn permute(self, indices: Self::Vector, words: [Self::Vector; 2]) -> Self::Vector;
}
