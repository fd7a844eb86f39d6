//! Points that must be refused, each for its own reason.

use super::prelude::*;

/// Points of the curve outside the subgroup: some of small order, and those plus G.
pub(super) fn outside_subgroup(group: &Group) -> Vec<textbook::Point> {
    let Group { curve: e, g, n, h } = group;
    if *h == number(1) {
        return Vec::new();
    }
    let is_finite = |point: &_| *point != textbook::Point::Infinity;
    let small = e.points_from(number(2)).map(|point| e.mul(n, &point)).filter(is_finite).take(2);
    let multiples = |t| [number(1), number(2), h / 2u8, h / 3u8].map(|k| e.mul(&k, &t));
    let points = Vec::from_iter(small.flat_map(multiples).filter(is_finite));
    assert!(points.len() >= 2);
    points.into_iter().flat_map(|t| [e.add(&t, g), t]).collect()
}

/// Encodings with the reason to refuse each.
fn bad_encodings(group: &Group) -> Vec<(Vec<u8>, PointError)> {
    let (e, len, mut cases) = (&group.curve, group.curve.field.byte_len(), Vec::new());
    let compressed = |x: &BigUint| [2, 3].map(|prefix| [vec![prefix], to_bytes(x, len)].concat());
    for point in outside_subgroup(group) {
        cases.extend(encodings(group, &point).map(|(_, bytes)| (bytes, PointError::NotInSubgroup)));
    }

    let twist = e.twist();
    let on_twist = twist.points_from(number(2)).next().unwrap();
    assert!(twist.contains(&on_twist) && !e.contains(&on_twist));
    let x_of_twist = (2..).map(number).find(|x| e.lift(x).is_none()).unwrap();
    cases.push((e.encode(&on_twist), PointError::NotOnCurve));
    cases.extend(compressed(&x_of_twist).map(|bytes| (bytes, PointError::NotOnCurve)));

    // The least value outside the field and the greatest, if the width has room for them.
    for value in [e.field.size(), power_of_two(8 * len) - 1u8] {
        if value >= e.field.size() && value < power_of_two(8 * len) {
            let [x, y] = group.g.coordinates().map(BigUint::clone);
            let whole = [(value.clone(), y), (x, value.clone())]
                .map(|(x, y)| e.encode(&textbook::Point::Affine(x, y)));
            let all = whole.into_iter().chain(compressed(&value));
            cases.extend(all.map(|bytes| (bytes, PointError::OutsideField)));
        }
    }

    for point in [group.g.clone(), e.neg(&group.g)] {
        let mut hybrid = e.encode_hybrid(&point);
        hybrid[0] ^= 1;
        cases.push((hybrid, PointError::HybridParity));
    }

    cases.push((vec![0], PointError::Infinity));
    // Some libraries write infinity as (0, 0).
    let origin = textbook::Point::Affine(number(0), number(0));
    let reason =
        if e.contains(&origin) { PointError::NotInSubgroup } else { PointError::NotOnCurve };
    cases.push((e.encode(&origin), reason));

    for (_, bytes) in encodings(group, &group.g) {
        let expected = bytes.len();
        for found in [1, expected - 1, expected + 1] {
            let resized = [&bytes[..], &[0]].concat()[..found].to_vec();
            cases.push((resized, PointError::Length { expected, found }));
        }
        cases.extend(
            [0, 1, 5, 8, 0x84]
                .map(|prefix| ([&[prefix], &bytes[1..]].concat(), PointError::Prefix)),
        );
    }
    cases.push((vec![], PointError::Length { expected: 1 + 2 * len, found: 0 }));
    cases
}

/// Adding the modulus leaves a coordinate the same element, so only a range check can refuse it.
fn check_unreduced(curve: &Curve, group: &Group) {
    let (field, [x, y]) = (&group.curve.field, group.g.coordinates());
    let unreduced =
        |c: &BigUint| if field.is_binary() { c ^ field.modulus() } else { c + field.modulus() };
    let decode = |x: &BigUint, y: &BigUint| {
        Point::from_coordinates(curve, &to_bytes(x, 300), &y.to_bytes_be())
    };
    assert_eq!(decode(x, y), Ok(curve.generator()));
    for result in
        [decode(&unreduced(x), y), decode(x, &unreduced(y)), decode(&(x + power_of_two(2000)), y)]
    {
        assert_eq!(result, Err(PointError::OutsideField.into()), "{curve}");
    }
}

/// A point with x = 0 has order 2 on a binary curve, but may be a good key on a prime one. Returns
/// whether it is.
fn check_x_zero(curves: &[Curve], group: &Group) -> bool {
    let (e, compressed) = (&group.curve, [vec![2], vec![0; group.curve.field.byte_len()]].concat());
    let point = e.lift(&number(0));
    let is_key = |p: &_| group.h == number(1) || e.mul(&group.n, p) == textbook::Point::Infinity;
    let Some(key) = point.clone().filter(is_key) else {
        let reason =
            if point.is_some() { PointError::NotInSubgroup } else { PointError::NotOnCurve };
        curves
            .iter()
            .for_each(|curve| assert_eq!(Point::from_sec1(curve, &compressed), Err(reason.into())));
        return false;
    };
    // As the operand of a product, and as its result.
    let (d, seventh) = (number(7), e.mul(&group.scalars().invert(&number(7)).unwrap(), &key));
    for curve in curves {
        for peer in [&key, &seventh] {
            let shared =
                secret(curve, &d).diffie_hellman(&public(curve, &e.encode_compressed(peer)));
            assert_eq!(
                *shared.unwrap(),
                to_bytes(e.mul(&d, peer).x(), e.field.byte_len()),
                "{curve}"
            );
        }
    }
    true
}

/// Returns how many of the curves have a key with x = 0.
fn check_curves(curves: &[Curve]) -> usize {
    let check = |curve: &&Curve| {
        let (group, curves) = (group_of(curve), backends(curve));
        for (bytes, reason) in bad_encodings(&group) {
            for curve in &curves {
                assert_eq!(
                    PublicKey::from_sec1(curve, &bytes),
                    Err(reason.into()),
                    "{bytes:x?} on {curve}"
                );
            }
        }
        check_unreduced(curve, &group);
        assert_eq!(sec1(&Point::identity(curve)), [0]);
        assert_eq!(
            PublicKey::from_point(&Point::identity(curve)),
            Err(PointError::Infinity.into())
        );
        check_x_zero(&curves, &group)
    };
    curves.iter().filter(check).count()
}

#[test]
fn on_each_family() {
    assert_eq!(check_curves(&families()), 3);
}

#[test]
#[ignore = "slow: 86 curves"]
fn on_every_named_curve() {
    assert_eq!(check_curves(&distinct_named_curves()), 13);
}

#[test]
#[ignore = "slow: 30 curves"]
fn on_custom_curves() {
    let entries = json_list(CUSTOM_CURVES, "curves");
    let curves =
        Vec::from_iter(entries.iter().map(|entry| builder(&json_group(entry)).build().unwrap()));
    assert_eq!((curves.len(), check_curves(&curves)), (30, 1));
}
