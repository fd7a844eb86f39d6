//! What prime and binary fields have in common.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use secant_reference::{BigUint, Field, number, power_of_two};

use crate::moduli::{all_fields, extremes};
use crate::subject::{Element, Op, Subject, subjects};
use crate::support::{below, for_all};

pub(crate) fn elements(field: &Field) -> impl Strategy<Value = BigUint> + use<> {
    prop_oneof![2 => below(field.size()), 1 => select(extremes(field))]
}

/// Checks a result through everything that reads one, since each must cope with any internal form.
fn assert_is(f: &dyn Subject, result: &Element, expected: &BigUint, context: &dyn Fn() -> String) {
    let readings = (f.value(result), f.is_zero(result), f.equal(result, &f.element(expected)));
    let expected = (expected.clone(), *expected == number(0), true);
    assert_eq!(readings, expected, "{} on {}", context(), f.backend());
}

pub(crate) fn assert_op(
    field: &Field,
    subjects: &[Box<dyn Subject>],
    op: Op,
    a: &BigUint,
    b: &BigUint,
) {
    let expected = op.by_reference(field, a, b);
    for f in subjects {
        let result = f.apply(op, &f.element(a), &f.element(b));
        assert_is(&**f, &result, &expected, &|| format!("{op:?}({a:x}, {b:x}) in {field:x?}"));
    }
}

#[test]
fn field_laws_hold() {
    for field in all_fields() {
        let subjects = subjects(&field);
        for_all(24, [(); 3].map(|()| elements(&field)), |values| {
            for f in &subjects {
                let [a, b, c] = &values.each_ref().map(|value| f.element(value));
                let [zero, one] = &f.zero_and_one();
                let add = |a: &Element, b: &Element| f.apply(Op::Add, a, b);
                let mul = |a: &Element, b: &Element| f.apply(Op::Mul, a, b);
                let of_a = |op| f.apply(op, a, a);
                let laws = [
                    f.equal(&add(a, b), &add(b, a)),
                    f.equal(&mul(a, b), &mul(b, a)),
                    f.equal(&add(&add(a, b), c), &add(a, &add(b, c))),
                    f.equal(&mul(&mul(a, b), c), &mul(a, &mul(b, c))),
                    f.equal(&mul(a, &add(b, c)), &add(&mul(a, b), &mul(a, c))),
                    f.equal(&add(a, zero), a) && f.equal(&mul(a, one), a),
                    f.is_zero(&add(a, &f.apply(Op::Sub, zero, a))),
                    f.equal(&add(&f.apply(Op::Sub, a, b), b), a),
                    f.equal(&mul(a, &of_a(Op::Invert)), one) != f.is_zero(a),
                    f.equal(&of_a(Op::Square), &mul(a, a)),
                    f.equal(a, b) == (values[0] == values[1]),
                ];
                assert_eq!(laws, [true; 11], "{field:x?} on {}", f.backend());
            }
        });
    }
}

/// Each step replaces one of four registers, so results feed on without leaving their internal form.
#[test]
fn long_chains_of_operations_agree_with_the_reference() {
    for field in all_fields() {
        let subjects = subjects(&field);
        let op = prop_oneof![
            36 => select(Op::of_two(&field)),
            14 => select(Op::of_one(&field)),
            1 => any::<bool>().prop_map(Op::Select),
            1 => Just(Op::Invert),
        ];
        let steps = vec((op, 0..4usize, 1..4usize), 150);
        for_all(6, ([(); 4].map(|()| elements(&field)), steps), |(mut values, steps)| {
            let load = |i: usize| values.each_ref().map(|value| subjects[i].element(value));
            let mut registers: Vec<_> = (0..subjects.len()).map(load).collect();
            for (step, (op, a, offset)) in steps.into_iter().enumerate() {
                let b = (a + offset) % 4;
                values[a] = op.by_reference(&field, &values[a], &values[b]);
                for (f, held) in subjects.iter().zip(&mut registers) {
                    held[a] = f.apply(op, &held[a], &held[b]);
                    assert_is(&**f, &held[a], &values[a], &|| format!("step {step} in {field:x?}"));
                }
            }
        });
    }
}

/// A bound that creeps up under lazy reduction overflows when one operation is repeated.
#[test]
fn repeating_one_operation_never_overflows() {
    for field in all_fields() {
        let (subjects, extremes) = (subjects(&field), extremes(&field));
        let ops = select([Op::of_two(&field), Op::of_one(&field)].concat());
        for_all(16, (ops, any::<[Index; 2]>()), |(op, picks)| {
            let [a, b] = picks.map(|pick| pick.get(&extremes));
            let end = (0..70).fold(a.clone(), |a, _| op.by_reference(&field, &a, b));
            let expected = field.square(&end);
            for f in &subjects {
                let b = f.element(b);
                let end = (0..70).fold(f.element(a), |a, _| f.apply(op, &a, &b));
                let square = f.apply(Op::Mul, &end, &end);
                assert_is(&**f, &square, &expected, &|| format!("{field:x?}"));
            }
        });
    }
}

#[test]
fn carry_heavy_operands_and_results_are_right_on_every_backend() {
    let mut pairs = 0;
    for field in all_fields() {
        let (subjects, extremes) = (subjects(&field), extremes(&field));
        let check = |op, a: &BigUint, b: &BigUint| assert_op(&field, &subjects, op, a, b);
        for (a, other_lane) in extremes.iter().zip(extremes.iter().rev()) {
            for op in Op::of_one(&field).into_iter().chain([Op::Invert]) {
                check(op, a, other_lane);
            }
            let inverse = field.invert(a).unwrap_or_default();
            for b in &extremes {
                for op in Op::of_two(&field) {
                    check(op, a, b);
                }
                // This product is b, so the last reduction is at its edge.
                check(Op::Mul, a, &field.mul(&inverse, b));
                pairs += 1;
            }
        }
    }
    assert_eq!(pairs, 105_011);
}

/// Powers of two and their neighbours are the longest and shortest runs of a binary gcd.
#[test]
fn inverses_near_powers_of_two_are_right() {
    for field in all_fields() {
        let (subjects, q) = (subjects(&field), field.size());
        for power in (0..field.bits()).step_by(field.bits().div_ceil(6)).map(power_of_two) {
            for a in [&q - &power, &power - 1u8, power] {
                assert_op(&field, &subjects, Op::Invert, &a, &a);
            }
        }
    }
}

#[test]
fn a_table_scan_finds_each_entry() {
    for field in all_fields() {
        let subjects = subjects(&field);
        for len in [1, 3, 16, 64] {
            for_all(1, vec([(); 2].map(|()| below(field.size())), len), |table| {
                subjects.iter().for_each(|f| assert_eq!(f.scan(&table), table, "{field:x?}"));
            });
        }
    }
}

/// Each entry is read in each of the eight lanes, and three indices are left over.
#[test]
fn many_indices_at_once_find_their_entries() {
    for field in all_fields() {
        let subjects = subjects(&field);
        for len in [4, 16, 32] {
            let indices = Vec::from_iter((0..8 * len + 3).map(|i| (i / 8 + 5 * i % 8) % len));
            for_all(1, vec([(); 2].map(|()| below(field.size())), len as usize), |table| {
                let expected = Vec::from_iter(indices.iter().map(|&i| table[i as usize].clone()));
                for f in &subjects {
                    assert_eq!(f.scan_all(&table, &indices), expected, "{field:x?}");
                }
            });
        }
    }
}

#[test]
fn tiny_fields_are_right_on_every_pair() {
    let mut pairs = 0;
    for field in all_fields().into_iter().filter(|field| field.bits() <= 8) {
        let (subjects, q) = (subjects(&field), u64::try_from(field.size()).unwrap());
        for (a, b) in (0..q * q).map(|i| (number(i / q), number(i % q))) {
            let mut ops = vec![Op::Add, Op::Sub, Op::Mul];
            if a == b {
                ops.extend(Op::of_one(&field).into_iter().chain([Op::Invert]));
            }
            for op in ops {
                assert_op(&field, &subjects, op, &a, &b);
            }
            pairs += 1;
        }
    }
    assert_eq!(pairs, [3, 5, 7, 13, 17, 73, 4, 8, 16, 128, 256].map(|q| q * q).iter().sum::<i32>());
}
