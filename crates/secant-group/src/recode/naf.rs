//! Public scalars in width-w non-adjacent form.

use secant_arith::{PublicUint, Uint};

/// The number of multiples of a point that is used once, for a NAF of width 5.
pub(crate) const NARROW_ROW: usize = 8;

/// The widest NAF, for a point that is used often.
pub(crate) const MAX_WIDTH: usize = 10;

/// The width of the NAF that a row of so many multiples serves. It is at least 5.
pub(crate) fn width(row_len: usize) -> usize {
    row_len.ilog2() as usize + 2
}

/// Odd digits that are below 2^(width−1) in size, and `width` or more positions apart.
///
/// So each fits the `width` bits from its position up: a set bit on top, then its sign, then
/// (|digit| − 1)/2. The whole takes no more room than a number.
pub(crate) struct Naf {
    bits: [u32; 2 * Uint::WORDS + 1],
    width: usize,
    /// One more than the position of the highest digit, or 0 if there is none.
    len: usize,
}

impl Naf {
    /// The NAF of zero.
    pub(super) fn new(width: usize) -> Self {
        Self { bits: [0; _], width, len: 0 }
    }

    /// The NAF of a two's complement number.
    #[inline(never)]
    pub(crate) fn of_vartime(k: &PublicUint, width: usize) -> Self {
        let (k, is_negative) = k.magnitude_vartime();
        let (mut naf, mut position, mut carry, len) = (Self::new(width), 0, 0, k.bits_vartime());
        while position <= len {
            let ahead = k.bits_at(position, 30) as u32 + carry;
            let zeros = (ahead | 1 << 20).trailing_zeros() as usize;
            position += zeros;
            if zeros < 20 {
                let window = ahead >> zeros & ((1 << width) - 1);
                carry = window >> (width - 1);
                let digit = window as i32 - (carry << width) as i32;
                naf.push(position, if is_negative { -digit } else { digit });
                position += width;
            }
        }
        naf
    }

    /// Adds a digit above the others.
    pub(super) fn push(&mut self, position: usize, digit: i32) {
        let field = (2 | u32::from(digit < 0)) << (self.width - 2) | digit.unsigned_abs() >> 1;
        let (index, shift) = (position / 32, position % 32);
        self.bits[index] |= field << shift;
        self.bits[index + 1] |= field >> 1 >> (31 - shift);
        self.len = position + 1;
    }

    /// One more than the position of the highest digit, or 0 if there is none.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Takes the highest digit away. Gives (|digit| − 1)/2, and 1 if it is negative or else 0.
    #[inline]
    pub(crate) fn pop_vartime(&mut self) -> (usize, u32) {
        let (mut index, shift) = ((self.len - 1) / 32, (self.len - 1) % 32);
        let field = self.bits[index] >> shift | self.bits[index + 1] << 1 << (31 - shift);
        let mut below = self.bits[index] & ((1 << shift) - 1);
        while below == 0 && index > 0 {
            index -= 1;
            below = self.bits[index];
        }
        self.len =
            below.checked_ilog2().map_or(0, |top| 32 * index + top as usize + 2 - self.width);
        (field as usize & ((1 << (self.width - 2)) - 1), field >> (self.width - 2) & 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_are_apart_and_sum_to_the_number() {
        let ones = PublicUint::from_be_bytes(&[0xff; 128]).unwrap();
        let mixed =
            PublicUint::constant("5a00000000ffffffff0123456789abcdef0000008000000000000001");
        let small = (0..2100).map(PublicUint::from_word);
        for k in small.chain([ones, mixed]).flat_map(|k| [k, k.wrapping_neg()]) {
            for width in 5..=MAX_WIDTH {
                let mut naf = Naf::of_vartime(&k, width);
                let (mut sum, mut above) = (PublicUint::from_word(0), usize::MAX);
                while naf.len() > 0 {
                    let position = naf.len() - 1;
                    assert!(position + width <= above);
                    let (index, is_negative) = naf.pop_vartime();
                    let term = PublicUint::from_word(2 * index as u64 + 1).shl(position);
                    let term = if is_negative == 1 { term.wrapping_neg() } else { term };
                    (sum, above) = (sum.wrapping_add(&term), position);
                }
                assert!(sum.eq_vartime(&k), "at width {width}");
            }
        }
    }
}
