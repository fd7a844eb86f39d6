//! Sums and products of words on a 64-bit CPU.

/// The low and the high word of a·b + c + d.
#[inline(always)]
pub(crate) fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    a.carrying_mul_add(b, c, d)
}

/// a·b modulo 2^64, in constant time on any CPU.
#[inline(always)]
pub fn wrapping_mul(a: i64, b: i64) -> i64 {
    a.wrapping_mul(b)
}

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
