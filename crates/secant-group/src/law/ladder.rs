//! y² + xy = x³ + ax² + b over GF(2^m), by x alone.
//!
//! López and Dahab, "Fast multiplication on elliptic curves over GF(2^m) without precomputation".

use secant_arith::Select;
use secant_arith::binary::BinaryField;

projective_point! {
    /// The two points whose x is x/z, or infinity if z = 0.
    XOnly { x, z }
}

/// k·P, from the x of any P on the curve where that is not 0, and the bits of a k below 2^len.
///
/// 6M + 4S for each bit, with no exceptional case. The double is ((x + ⁴√b·z)⁴ : (xz)²), so that a step
/// waits for only two products and a square.
#[inline]
pub(crate) fn climb<F: BinaryField>(
    f: &F,
    fourth_root_b: &F::Elem,
    x: &F::Elem,
    len: usize,
    bit: impl Fn(usize) -> F::Mask,
) -> XOnly<F::Elem> {
    // These are j·P and (j + 1)·P for the bits j read so far, swapped if j is odd.
    let (mut doubled, mut sum) = (XOnly { x: f.one(), z: f.zero() }, XOnly { x: *x, z: f.one() });
    let mut previous = bit(len);
    for i in (0..len).rev() {
        // The sum is symmetric, so only the operand of the doubling has to be chosen.
        let swap = bit(i) ^ core::mem::replace(&mut previous, bit(i));
        let operand = &Select::select(swap, &sum, &doubled);
        let [[u, v], [xz, scaled_z]] = &f.mul_two_pairs([
            [&doubled.x, &sum.z],
            [&sum.x, &doubled.z],
            [&operand.x, &operand.z],
            [fourth_root_b, &operand.z],
        ]);
        let [z, t] = &f.square_pair([&f.add(u, v), &f.add(&operand.x, scaled_z)], 1);
        let [[x_z, uv], [tt, xz_squared]] = &f.mul_and_square_pairs([[x, z], [u, v]], [t, xz]);
        (sum, doubled) = (XOnly { x: f.add(x_z, uv), z: *z }, XOnly { x: *tt, z: *xz_squared });
    }
    Select::select(previous, &sum, &doubled)
}
