//! Public scalars in width-w non-adjacent form, merged into one list of additions.

use secant_arith::{PublicUint, Uint};

/// The number of multiples of a point that is used once, for a NAF of width 5.
pub(crate) const NARROW_ROW: usize = 8;

/// The width of the NAF that a row of so many multiples serves. It is at least 5.
pub(crate) fn width(row_len: usize) -> usize {
    row_len.ilog2() as usize + 2
}

/// The non-zero digits of several NAFs, to be added up on one chain.
pub(crate) struct Schedule {
    /// From the top: a position in 16 bits, the number of a term in 6, and 512 + digit in 10.
    entries: [u32; 2 * (Uint::BITS / 5)],
    len: usize,
}

/// One addition: ±(2·`index` + 1) times the point of that term, and the radix to the `position`.
pub(crate) struct Step {
    pub(crate) position: usize,
    pub(crate) term: usize,
    pub(crate) index: usize,
    /// Its sign is the addition's.
    pub(crate) digit: i64,
}

impl Schedule {
    pub(crate) fn new() -> Self {
        Self { entries: [0; _], len: 0 }
    }

    pub(super) fn push(&mut self, position: usize, term: usize, digit: i16) {
        self.entries[self.len] = (position << 16 | term << 10) as u32 | (512 + digit) as u32;
        self.len += 1;
    }

    /// Adds the NAF of a two's complement number. Its digits are odd, below 2^(width−1) in size, and
    /// `width` or more apart.
    #[inline(never)]
    pub(crate) fn push_naf_vartime(&mut self, term: usize, k: &PublicUint, width: usize) {
        let (k, is_negative) = k.magnitude_vartime();
        let (mut position, mut carry, len) = (0, 0, k.bits_vartime());
        while position <= len {
            let ahead = k.bits_at(position, 48) + carry;
            let zeros = ahead.trailing_zeros().min(32) as usize;
            position += zeros;
            if zeros < 32 {
                let window = ahead >> zeros & ((1 << width) - 1);
                carry = window >> (width - 1);
                let digit = window as i16 - (carry << width) as i16;
                self.push(position, term, if is_negative { -digit } else { digit });
                position += width;
            }
        }
    }

    /// The additions, from the highest position down.
    #[inline(never)]
    pub(crate) fn steps_vartime(&mut self) -> impl Iterator<Item = Step> {
        let entries = &mut self.entries[..self.len];
        entries.sort_unstable();
        entries.iter().rev().map(|&entry| {
            let digit = i64::from(entry & 1023) - 512;
            let (position, term) = ((entry >> 16) as usize, (entry >> 10 & 63) as usize);
            Step { position, term, index: digit.unsigned_abs() as usize / 2, digit }
        })
    }
}
