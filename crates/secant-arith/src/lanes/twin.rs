//! The same instructions on plain words, for the tests and for Valgrind. It is slow.
//!
//! A debug build also asserts what the real instructions would get wrong in silence: a factor of more
//! than one limb, or a sum that overflows.

use core::array::from_fn;

use super::Register;
use super::simd::{LIMB_BITS, LIMB_MASK, Simd};
use crate::{Mask, Select};

#[derive(Clone, Copy)]
pub(crate) struct Twin;

type V = [u64; 8];

/// Whether no word has any of these bits. A failed assertion is a bug, and its verdict no secret.
fn lacks(bits: u64, a: V) -> bool {
    Mask::is_zero(a.iter().fold(0, |any, word| any | word) & bits).declassify()
}

fn mask_of(bit: impl Fn(usize) -> Mask) -> u8 {
    (0..8).fold(0, |mask, i| mask | (bit(i).word() as u8 & 1 << i))
}

fn product_shifted(a: V, b: V, shift: u32) -> V {
    debug_assert!(lacks(!LIMB_MASK, a) && lacks(!LIMB_MASK, b), "a factor has over 52 bits");
    from_fn(|i| (u128::from(a[i]).wrapping_mul(b[i].into()) >> shift) as u64 & LIMB_MASK)
}

/// A kernel has hundreds of these. Inlined, they would take minutes to compile.
macro_rules! instructions {
    ($($method:ident($self:ident, $($operand:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(never)]
        fn $method($self, $($operand: $type),*) -> $output {
            $body
        }
    )*};
}

impl Simd for Twin {
    type Vector = V;

    const NAME: &str = "twin";
    const IS_TWIN: bool = true;

    fn check_bits(self, a: V, bits: u32) {
        debug_assert!(lacks(u64::MAX << bits, a), "a value is out of range");
    }

    instructions! {
        load(self, register: &Register) -> V = register.0;
        store(self, a: V) -> Register = Register(a);
        splat(self, word: u64) -> V = [word; 8];
        add(self, a: V, b: V) -> V = {
            let sum = from_fn(|i| a[i].wrapping_add(b[i]));
            debug_assert!(lacks(1 << 63, from_fn(|i| (a[i] ^ sum[i]) & (b[i] ^ sum[i]))), "overflow");
            sum
        };
        sub(self, a: V, b: V) -> V = self.add(a, from_fn(|i| b[i].wrapping_neg()));
        and(self, a: V, b: V) -> V = from_fn(|i| a[i] & b[i]);
        or(self, a: V, b: V) -> V = from_fn(|i| a[i] | b[i]);
        xor(self, a: V, b: V) -> V = from_fn(|i| a[i] ^ b[i]);
        shl(self, a: V, count: u32) -> V = from_fn(|i| a[i] << count);
        shr(self, a: V, count: u32) -> V = from_fn(|i| (a[i] as i64 >> count) as u64);
        add_low(self, sum: V, a: V, b: V) -> V = self.add(sum, product_shifted(a, b, 0));
        add_high(self, sum: V, a: V, b: V) -> V = self.add(sum, product_shifted(a, b, LIMB_BITS));
        equal(self, a: V, b: V) -> u8 = mask_of(|i| Mask::equal(a[i], b[i]));
        is_negative(self, a: V) -> u8 = mask_of(|i| Mask::from_sign(a[i] as i64));
        select(self, mask: u8, if_set: V, if_clear: V) -> V = from_fn(|i| {
            u64::select(Mask::from_low_bit(u64::from(mask) >> i), &if_set[i], &if_clear[i])
        });
        permute(self, indices: V, words: [V; 2]) -> V = from_fn(|i| {
            let word = |(j, word): (u64, &u64)| word & Mask::equal(indices[i] % 16, j).word();
            (0..).zip(words.as_flattened()).map(word).fold(0, |any, word| any | word)
        });
    }
}
