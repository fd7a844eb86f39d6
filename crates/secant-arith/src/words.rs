//! Carry chains over little-endian arrays of words.

use crate::Mask;

/// `a + b + carry` and the new carry. Carries are 0 or 1.
#[inline(always)]
pub(crate) fn add_carry(a: u64, b: u64, carry: u8) -> (u64, u8) {
    // Only the intrinsics dependably compile to one ADC or SBB per word.
    #[cfg(target_arch = "x86_64")]
    {
        let mut sum = 0;
        let carry = core::arch::x86_64::_addcarry_u64(carry, a, b, &mut sum);
        (sum, carry)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let (sum, carry) = a.carrying_add(b, carry != 0);
        (sum, carry.into())
    }
}

/// `a − b − borrow` and the new borrow. Borrows are 0 or 1.
#[inline(always)]
pub(crate) fn sub_borrow(a: u64, b: u64, borrow: u8) -> (u64, u8) {
    #[cfg(target_arch = "x86_64")]
    {
        let mut difference = 0;
        let borrow = core::arch::x86_64::_subborrow_u64(borrow, a, b, &mut difference);
        (difference, borrow)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        // AArch64 gets a chain of carries from this, but four instructions a word from a borrow.
        let (difference, carry) = add_carry(a, !b, borrow ^ 1);
        (difference, carry ^ 1)
    }
}

/// `a + b` modulo 2^(64N), and the carry.
#[inline(always)]
pub(crate) fn add<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], u8) {
    let (mut sum, mut carry) = ([0; N], 0);
    for i in 0..N {
        (sum[i], carry) = add_carry(a[i], b[i], carry);
    }
    (sum, carry)
}

/// `a − b` modulo 2^(64N), and the borrow.
#[inline(always)]
pub(crate) fn sub<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], u8) {
    let (mut difference, mut borrow) = ([0; N], 0);
    for i in 0..N {
        (difference[i], borrow) = sub_borrow(a[i], b[i], borrow);
    }
    (difference, borrow)
}

/// Whether `a < b`, for assertions. It is constant time, as debug builds hold secrets too.
#[inline(never)]
pub(crate) fn is_below<const N: usize>(a: &[u64; N], b: &[u64; N]) -> bool {
    // A failed assertion is a bug, and its verdict no secret.
    Mask::from_low_bit(sub(a, b).1.into()).declassify()
}

#[inline(always)]
pub(crate) fn is_zero(words: &[u64]) -> Mask {
    Mask::is_zero(words.iter().fold(0, |any, word| any | word))
}
