//! PACE's integrated mapping. The Python tests compare each length of AES key with another library.

use super::prelude::*;

/// The steps of ICAO Doc 9303, part 11, appendix B.2. `None` where they give no finite point.
pub(super) fn encode(group: &Group, u: &BigUint) -> Option<textbook::Point> {
    let textbook::Curve { field: f, a, b } = &group.curve;
    let (p, one) = (f.modulus(), number(1));
    let u = &(u % p);
    let alpha = f.neg(&f.square(u));
    let fraction = f.add(&one, &f.invert(&f.add(&alpha, &f.square(&alpha)))?);
    let x2 = f.neg(&f.mul(&f.div(b, a), &fraction));
    let h2 = f.add(&f.add(&f.pow(&x2, &number(3)), &f.mul(a, &x2)), b);
    let big_u = f.mul(&f.pow(u, &number(3)), &h2);
    let big_a = f.pow(&h2, &(p - 1u8 - (p + 1u8) / 4u8));
    let (x, y) = match f.mul(&f.square(&big_a), &h2) == one {
        true => (x2, f.mul(&big_a, &h2)),
        false => (f.mul(&alpha, &x2), f.mul(&big_a, &big_u)),
    };
    let lifted = group.curve.lift(&x)?;
    let point = [group.curve.neg(&lifted), lifted].into_iter().find(|p| *p.coordinates()[1] == y);
    Some(group.curve.mul(&group.h, &point?)).filter(|point| *point != textbook::Point::Infinity)
}

/// Whether the mapping exists.
pub(super) fn is_suitable(group: &Group) -> bool {
    let textbook::Curve { field, a, b } = &group.curve;
    !field.is_binary() && field.modulus() % 4u8 == number(3) && a * b != number(0)
}

/// Appendix H.1, as public implementations transcribe it.
#[test]
fn the_worked_example_of_icao() {
    let [s, t] = ["2923be84e16cd6ae529049f1f1bbe9eb", "5dd4cbfc96f5453b130d890a1cdbae32"].map(hex);
    let mapped = named("brainpoolP256r1").with_integrated_mapping(&s, &t).unwrap();
    let expected = "048e82d31559ed0fde92a4d0498add3c23baba94fb77691e31e90aea77fb17d427\
                    4c1ae14bd0c3dbac0c871b7f3608169364437ca30ac243a089d3f266c1e60fad";
    assert_eq!(sec1(&mapped.generator()), hex(expected));
    assert_eq!(mapped.encode(&EncodeOptions::new()), Err(Error::SecretGenerator));
}

#[test]
fn every_named_curve_maps_as_the_reference_does_or_says_why_not() {
    let mut mapped = 0;
    for curve in distinct_named_curves() {
        let group = group_of(&curve);
        if !is_suitable(&group) {
            assert_fails!(curve.with_mapped_generator(&[2]), Error::Unsupported { .. });
            continue;
        }
        for (seed, len) in [(1, 1), (2, 48), (3, 96), (4, 300)] {
            let mut bytes = vec![0; len];
            Seeded(seed).fill(&mut bytes).unwrap();
            let expected = group.curve.encode(&encode(&group, &big(&bytes)).unwrap());
            let found = curve.with_mapped_generator(&bytes).unwrap().generator();
            assert_eq!(sec1(&found), expected, "{curve}");
        }
        let p = group.curve.field.modulus();
        for u in [Vec::new(), vec![1], (p - 1u8).to_bytes_be(), p.to_bytes_be()] {
            assert_fails!(curve.with_mapped_generator(&u), Error::Malformed { .. });
        }
        mapped += 1;
    }
    assert!(mapped > 25);
}

#[test]
fn nonces_must_fit_an_aes_key() {
    for (s, t) in [(0, 0), (16, 32), (32, 16), (24, 24), (8, 16), (33, 32)] {
        let result = named("P-256").with_integrated_mapping(&vec![1; s], &vec![2; t]);
        assert!(result.unwrap_err().to_string().contains(&format!("have {s} and {t} bytes")));
    }
}
