//! Secret booleans, and selection without branches.

use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A boolean that may be secret: a word of all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// The set mask.
    pub const TRUE: Self = Self(u64::MAX);
    /// The clear mask.
    pub const FALSE: Self = Self(0);

    /// Set if the lowest bit of `word` is.
    #[inline(always)]
    pub fn from_low_bit(word: u64) -> Self {
        Self(opaque((word & 1).wrapping_neg()))
    }

    /// Set if `word` is negative.
    #[inline(always)]
    pub fn from_sign(word: i64) -> Self {
        Self(opaque((word >> 63) as u64))
    }

    /// Set if `word` is zero.
    #[inline(always)]
    pub fn is_zero(word: u64) -> Self {
        // Unless hidden, this is seen to be a comparison, for which a 32-bit CPU may branch.
        let below = word.wrapping_sub(1);
        Self::from_sign((!word & if cfg!(narrow_words) { opaque(below) } else { below }) as i64)
    }

    /// Set if `a == b`.
    #[inline(always)]
    pub fn equal(a: u64, b: u64) -> Self {
        Self::is_zero(a ^ b)
    }

    /// All ones or all zeros.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// Releases the bit for branching. Each caller says why it may be public.
    #[inline(always)]
    pub fn declassify(self) -> bool {
        #[cfg(secant_taint)]
        return crate::taint::declassified(self.0) != 0;
        #[cfg(not(secant_taint))]
        (self.0 != 0)
    }
}

/// Releases bytes that lay among secret ones, such as a length. Each caller says why they are public.
#[inline(always)]
pub fn declassify<T: AsMut<[u8]>>(mut bytes: T) -> T {
    let _bytes = bytes.as_mut();
    #[cfg(secant_taint)]
    crate::taint::declassify(_bytes);
    bytes
}

/// Hides a value from the optimiser, which would otherwise turn masking back into a branch.
#[inline(always)]
fn opaque(word: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut word = word;
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    {
        let [mut low, mut high] = crate::words::split(word);
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            core::arch::asm!("/* {} {} */", inout(reg) low, inout(reg) high, options(pure, nomem, nostack, preserves_flags));
        }
        crate::words::join([low, high])
    }
    #[cfg(not(any(
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_arch = "arm",
        target_arch = "riscv32"
    )))]
    core::hint::black_box(word)
}

macro_rules! bitwise_operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
bitwise_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The operators of a [`Mask`], or of several side by side.
pub trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl Logic for Mask {}

/// A value that a mask can choose in constant time.
pub trait Select<M = Mask>: Copy {
    /// `if_set` where `mask` is set, else `if_clear`.
    fn select(mask: M, if_set: &Self, if_clear: &Self) -> Self;
}

impl Select for u64 {
    #[inline(always)]
    fn select(mask: Mask, if_set: &Self, if_clear: &Self) -> Self {
        if_clear ^ (mask.0 & (if_set ^ if_clear))
    }
}

impl<M: Copy, T: Select<M>, const N: usize> Select<M> for [T; N] {
    #[cfg_attr(narrow_words, inline(never))]
    #[cfg_attr(not(narrow_words), inline(always))]
    fn select(mask: M, if_set: &Self, if_clear: &Self) -> Self {
        let mut chosen = *if_clear;
        for i in 0..N {
            chosen[i] = T::select(mask, &if_set[i], &if_clear[i]);
        }
        chosen
    }
}
