//! Sums and products of 64-bit words, on a CPU whose own have 32 bits.
//!
//! Left to itself, the compiler finds a 64-bit carry with a branch, and on some cores a 64-bit product
//! with a helper that may branch too.

#[inline(always)]
pub(crate) fn split(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

#[inline(always)]
pub(crate) fn join([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// a·b + c + d, which cannot overflow.
#[cfg(not(any(short_multiplier, umaal)))]
#[inline(always)]
pub(crate) fn mul_add_halves(a: u32, b: u32, c: u32, d: u32) -> [u32; 2] {
    a.carrying_mul_add(b, c, d).into()
}

/// a·b + c + d in one instruction. The optimiser would regroup a row of these into more.
#[cfg(umaal)]
#[inline(always)]
pub(crate) fn mul_add_halves(a: u32, b: u32, mut c: u32, mut d: u32) -> [u32; 2] {
    // SAFETY: Armv7E-M has the instruction, and it touches only the listed registers.
    unsafe {
        core::arch::asm!(
            "umaal {}, {}, {}, {}",
            inout(reg) c, inout(reg) d, in(reg) a, in(reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    [c, d]
}

/// a·b + c + d, from four products of 16 bits. Each has room for two more terms, so nothing carries.
#[cfg(short_multiplier)]
#[inline(always)]
pub(crate) fn mul_add_halves(a: u32, b: u32, c: u32, d: u32) -> [u32; 2] {
    let (low, high) = (|x: u32| x & 0xffff, |x: u32| x >> 16);
    let first = low(a) * low(b) + low(c) + low(d);
    let second = high(a) * low(b) + high(first) + high(c);
    let third = low(a) * high(b) + low(second) + high(d);
    [low(first) | third << 16, high(a) * high(b) + high(second) + high(third)]
}

/// The low and the high word of a·b + c + d.
pub(crate) fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let ([a0, a1], [b0, b1], [c0, c1], [d0, d1]) = (split(a), split(b), split(c), split(d));
    let [sum0, carry] = mul_add_halves(a0, b0, c0, d0);
    let [sum1, sum2] = mul_add_halves(a1, b0, c1, carry);
    let [sum1, carry] = mul_add_halves(a0, b1, sum1, d1);
    (join([sum0, sum1]), join(mul_add_halves(a1, b1, sum2, carry)))
}

/// a·b modulo 2^64, in constant time on any CPU.
#[cfg_attr(short_multiplier, inline(never))]
#[cfg_attr(not(short_multiplier), inline)]
pub fn wrapping_mul(a: i64, b: i64) -> i64 {
    if !cfg!(short_multiplier) {
        return a.wrapping_mul(b);
    }
    let ([a0, a1], [b0, b1]) = (split(a as u64), split(b as u64));
    // Without the barrier, the optimiser may see a long product here and call its helper.
    let [low, high] = mul_add_halves(a0, b0, core::hint::black_box(0), 0);
    join([low, high.wrapping_add(a0.wrapping_mul(b1)).wrapping_add(a1.wrapping_mul(b0))]) as i64
}

/// `a + b + carry` and the new carry. Carries are 0 or 1.
#[inline(always)]
pub(crate) fn add_carry(a: u64, b: u64, carry: u8) -> (u64, u8) {
    let ([mut low, mut high], [b_low, b_high]) = (split(a), split(b));
    let mut carry = u32::from(carry);
    #[cfg(target_arch = "arm")]
    // SAFETY: every Arm core has these instructions, and they touch only the flags and the listed
    // registers. The shift moves the carry into its flag and leaves zero.
    unsafe {
        core::arch::asm!(
            "lsrs {carry}, {carry}, #1",
            "adcs {low}, {b_low}",
            "adcs {high}, {b_high}",
            "adcs {carry}, {carry}",
            carry = inout(reg) carry,
            low = inout(reg) low,
            high = inout(reg) high,
            b_low = in(reg) b_low,
            b_high = in(reg) b_high,
            options(pure, nomem, nostack),
        );
    }
    #[cfg(not(target_arch = "arm"))]
    for (sum, term) in [(&mut low, b_low), (&mut high, b_high)] {
        [*sum, carry] = split(u64::from(*sum) + u64::from(term) + u64::from(carry));
    }
    (join([low, high]), carry as u8)
}

/// `a − b − borrow` and the new borrow. Borrows are 0 or 1.
#[inline(always)]
pub(crate) fn sub_borrow(a: u64, b: u64, borrow: u8) -> (u64, u8) {
    let (difference, carry) = add_carry(a, !b, borrow ^ 1);
    (difference, carry ^ 1)
}
