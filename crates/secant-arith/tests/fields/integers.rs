//! `Uint`.

use proptest::prelude::*;
use secant_arith::{PublicUint, Uint};
use secant_reference::{BigUint, number, power_of_two, to_bytes};

use crate::subject::big;
use crate::support::{below, for_all, uint};

fn integers() -> impl Strategy<Value = BigUint> {
    (below(power_of_two(Uint::BITS)), prop_oneof![Just(0), 0..=Uint::BITS])
        .prop_map(|(value, shift)| value >> shift)
}

#[test]
fn arithmetic_and_comparisons_agree_with_the_reference() {
    let wrap = power_of_two(Uint::BITS);
    for_all(500, (integers(), integers()), |(a, b)| {
        let (x, y) = (uint(&a), uint(&b));
        assert_eq!(big(&x.wrapping_add(&y)), (&a + &b) % &wrap);
        assert_eq!(big(&x.wrapping_sub(&y)), (&wrap + &a - &b) % &wrap);
        assert_eq!(big(&x.wrapping_mul(&y)), &a * &b % &wrap);
        assert_eq!(x.cmp_vartime(&y), a.cmp(&b));
        assert_eq!([x.is_below(&y), x.is_below(&x)].map(|m| m.declassify()), [a < b, false]);
        assert_eq!([x.equals(&y), x.equals(&x)].map(|m| m.declassify()), [a == b, true]);
        if b != number(0) {
            let (quotient, remainder) = x.div_rem_vartime(&y);
            assert_eq!((big(&quotient), big(&remainder)), (&a / &b, &a % &b));
        }
    });
}

#[test]
fn twos_complement_agrees_with_the_reference() {
    let wrap = power_of_two(Uint::BITS);
    for_all(500, (integers(), any::<i64>(), 1..64usize), |(a, small, count)| {
        let (x, is_negative) = (uint(&a), a.bits() as usize == Uint::BITS);
        let size = number(small.unsigned_abs());
        let factor = if small < 0 { &wrap - size } else { size };
        assert_eq!(big(&x.wrapping_mul(&uint(&factor))), &a * &factor % &wrap);
        assert_eq!(big(&x.wrapping_neg()), (&wrap - &a) % &wrap);
        let low = x.words()[0] as i64;
        assert_eq!(secant_arith::wrapping_mul(low, small), low.wrapping_mul(small));

        let extension = if is_negative { &wrap * u64::MAX } else { number(0) };
        assert_eq!(big(&x.signed_shr(count)), ((extension + &a) >> count) % &wrap);
        let (magnitude, sign) = x.magnitude_vartime();
        assert_eq!(big(&magnitude), if is_negative { &wrap - a } else { a });
        assert_eq!([sign, x.is_negative().declassify()], [is_negative; 2]);
    });
}

#[test]
fn bits_and_bytes_agree_with_the_reference() {
    for_all(500, (integers(), 0..Uint::BITS + 70, 0..64usize), |(a, position, count)| {
        let x = uint(&a);
        assert_eq!(big(&x.shl(position)), (&a << position) % power_of_two(Uint::BITS));
        assert_eq!(big(&x.shr(position)), &a >> position);
        assert_eq!(number(x.bits_at(position, count)), (&a >> position) % power_of_two(count));
        assert_eq!(x.bit(position).declassify(), a.bit(position as u64));
        assert_eq!(x.bits_vartime() as u64, a.bits());

        assert_eq!(big(&PublicUint::constant(format!("{a:x}").leak())), a);

        let mut padded = to_bytes(&a, Uint::BYTES + 1);
        let mut written = vec![0; count];
        x.write_be_bytes(&mut written);
        assert!(padded.ends_with(&written));
        assert_eq!(Uint::from_be_bytes_checked(&padded).as_ref().map(big), Some(a));
        padded[0] = 1;
        assert!(Uint::from_be_bytes_checked(&padded).is_none());
    });
}
