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
/// 6M + 4S for each bit, all in pairs, with no exceptional case.
#[inline]
pub(crate) fn climb<F: BinaryField>(
    f: &F,
    root_b: &F::Elem,
    x: &F::Elem,
    len: usize,
    bit: impl Fn(usize) -> F::Mask,
) -> XOnly<F::Elem> {
    // These are j·P and (j + 1)·P for the bits j read so far, swapped if j is odd.
    let (mut doubled, mut sum) = (XOnly { x: f.one(), z: f.zero() }, XOnly { x: *x, z: f.one() });
    let mut previous = bit(len);
    for i in (0..len).rev() {
        let [u, v] = f.mul_pair([&doubled.x, &sum.z], [&sum.x, &doubled.z]);
        // The sum is symmetric, so only the operand of the doubling has to be chosen.
        let swap = bit(i) ^ core::mem::replace(&mut previous, bit(i));
        let operand = Select::select(swap, &sum, &doubled);
        let [xx, zz] = f.square_pair([&operand.x, &operand.z], 1);
        let [uv, root_b_zz] = f.mul_pair([&u, &v], [root_b, &zz]);
        [sum.z, doubled.x] = f.square_pair([&f.add(&u, &v), &f.add(&xx, &root_b_zz)], 1);
        [sum.x, doubled.z] = f.mul_pair([x, &sum.z], [&xx, &zz]);
        sum.x = f.add(&sum.x, &uv);
    }
    Select::select(previous, &sum, &doubled)
}
