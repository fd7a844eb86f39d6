//! The width-w non-adjacent form of a public scalar.

use secant_arith::Uint;

/// The number of multiples of a point that is used once, for a NAF of width 5.
pub(super) const NARROW_ROW: usize = 8;

/// The width of the NAF that a row of multiples serves. It is at least 5.
pub(super) fn width<T>(row: &[T]) -> usize {
    row.len().ilog2() as usize + 2
}

/// Gives `emit` the position and value of each non-zero digit in the NAF of a two's complement
/// number. They are odd, below 2^(width−1) in size, and `width` or more apart.
pub(super) fn naf_vartime(k: &Uint, width: usize, mut emit: impl FnMut(usize, i16)) {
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
            emit(position, if is_negative { -digit } else { digit });
            position += width;
        }
    }
}
