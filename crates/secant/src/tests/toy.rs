//! Groups so small that every case can be tried, through the code that serves real ones.

use std::collections::{HashMap, HashSet};

use super::prelude::*;
use secant_group::{Coordinates, FieldSpec, Parameters};

/// p, a, b, n, h.
const PRIME: [[u64; 5]; 7] = [
    [113, 110, 4, 131, 1],   // a = −3, and n > p
    [151, 148, 6, 149, 1],   // a = −3, and n < p
    [139, 0, 2, 163, 1],     // a = 0
    [257, 5, 45, 131, 2],    // p − 1 is a power of two
    [379, 0, 4, 139, 3],     // (0, ±2) have order 3
    [503, 2, 30, 137, 4],    // cyclic
    [503, 500, 264, 131, 4], // three points of order 2
];

/// The polynomial, a, b, n, h.
const BINARY: [[u64; 5]; 5] = [
    [0x11b, 32, 2, 137, 2],  // m = 8
    [0x203, 1, 2, 241, 2],   // m = 9, a = 1
    [0x203, 0, 15, 131, 4],  // m = 9, a = 0
    [0x373, 3, 39, 131, 4],  // m = 9, dense
    [0x409, 128, 7, 167, 6], // m = 10
];

/// The smallest Koblitz curves of each kind with a large enough n: m = 11 and m = 13.
const KOBLITZ: [[u64; 5]; 2] = [[0x805, 1, 1, 991, 2], [0x201b, 0, 1, 2003, 4]];

pub(super) struct Toy {
    pub(super) curve: Curve,
    group: Group,
    n: usize,
    /// i·G for each i below n, by the reference.
    multiples: Vec<textbook::Point>,
}

pub(super) fn toys() -> impl Iterator<Item = Toy> {
    let binary = BINARY.into_iter().chain(KOBLITZ).map(|row| Toy::new(true, row));
    PRIME.into_iter().map(|row| Toy::new(false, row)).chain(binary)
}

impl Toy {
    fn new(is_binary: bool, row: [u64; 5]) -> Self {
        let [modulus, a, b, n, h] = row.map(number);
        let (field, own_field) = match is_binary {
            true => (textbook::Field::Binary(modulus.clone()), FieldSpec::Binary(uint(&modulus))),
            false => (textbook::Field::Prime(modulus.clone()), FieldSpec::Prime(uint(&modulus))),
        };
        let parameters = Parameters {
            field: own_field,
            a: uint(&a),
            b: uint(&b),
            order: uint(&n),
            cofactor: uint(&h),
        };
        let e = textbook::Curve { field, a, b };
        let is_finite = |point: &_| *point != textbook::Point::Infinity;
        let g = e.points_from(number(0)).map(|point| e.mul(&h, &point)).find(is_finite).unwrap();
        assert!(!is_finite(&e.mul(&n, &g)));
        let [x, y] = g.coordinates().map(uint);
        Self {
            curve: Curve::unchecked(parameters, &Coordinates::finite(*x, *y)),
            n: row[3] as usize,
            multiples: e.walk(textbook::Point::Infinity, &g).take(row[3] as usize).collect(),
            group: Group { curve: e, g, n, h },
        }
    }

    fn encoded(&self, i: usize) -> Vec<u8> {
        self.group.curve.encode(&self.multiples[i % self.n])
    }

    /// Every i if n is below the limit. Only Koblitz curves may exceed it: they give one i from each
    /// set that negation and Frobenius permute.
    fn logarithms(&self, limit: usize) -> Vec<usize> {
        if self.n < limit {
            return (1..self.n).collect();
        }
        let (field, mut seen) = (&self.group.curve.field, HashSet::new());
        let is_new = |&i: &usize| {
            let x = self.multiples[i].x().clone();
            let orbit = core::iter::successors(Some(x), |x| Some(field.square(x)));
            seen.insert(orbit.take(field.bits()).min())
        };
        (1..self.n).filter(is_new).collect()
    }

    /// For P = i·G and every k: k·P by each multiplier, and P + k·G. Returns the number of pairs.
    fn check_products(&self, curves: Vec<Curve>, logarithms: &[usize]) -> usize {
        let (n, h) = (self.n, usize::try_from(&self.group.h).unwrap());
        let expected = Vec::from_iter((0..n).map(|i| self.encoded(i)));
        let x_of = |i: usize| &expected[i % n][1..][..self.group.curve.field.byte_len()];
        for curve in curves {
            let keys = Vec::from_iter((1..n).map(|k| secret(&curve, &k.into())));
            for &i in logarithms {
                let peer = public(&curve, &expected[i]);
                let (p, context) = (peer.as_point(), (&self.group, curve.backend(), i));
                let based_on_p = with_tables(&curve.with_generator(p).unwrap());
                let times = |curve: &Curve, k: usize| Scalar::from_u64(curve, k as u64);
                for k in 0..n {
                    let products = [
                        (p * times(&curve, k)).unwrap(),
                        Point::mul_generator(&times(&based_on_p, k)),
                        Point::mul_generator(&times(&based_on_p.unused(), k)),
                    ];
                    let expected = [&expected[i * k % n]; 3];
                    assert_eq!(products.map(|p| sec1(&p)).each_ref(), expected, "{k} {context:?}");
                }
                for (k, key) in (1..).zip(&keys) {
                    assert_eq!(
                        *key.diffie_hellman(&peer).unwrap(),
                        *x_of(i * k),
                        "{k} {context:?}"
                    );
                    let sum = (p + key.public_key().as_point()).unwrap();
                    assert_eq!(sec1(&sum), expected[(i + k) % n], "{k} {context:?}");
                }
                assert_eq!(*keys[2].cofactor_diffie_hellman(&peer).unwrap(), *x_of(3 * h * i));
            }
        }
        logarithms.len() * n
    }

    /// Digests and signatures under Q = d·G, with their verdicts. For every v, u·G + v·Q is a
    /// doubling, infinity, and a sum with a u that sweeps the group, offered its own r and another.
    fn claims(&self, d: usize) -> Vec<(Vec<u8>, Signature, Result<(), Error>)> {
        let (n, scalars, mut claims) = (self.n, self.group.scalars(), Vec::new());
        let residue = |i: usize| {
            (!i.is_multiple_of(n)).then(|| usize::try_from(self.multiples[i % n].x()).unwrap() % n)
        };
        for v in 1..n {
            let (same, other) = (d * v % n, (d + 3 * v) % (n - 1) + 1);
            let v_inverse = scalars.invert(&v.into()).unwrap();
            for (u, offset) in [(same, 0), (n - same, 0), (other, 0), (other, v)] {
                // For infinity, offer the x that an incomplete formula might find.
                let x = residue(u + d * v);
                let r = (x.or(residue(2 * u)).unwrap() + offset) % n;
                if r != 0 {
                    let s = scalars.mul(&r.into(), &v_inverse);
                    let digest = digest_for(&self.group, &scalars.mul(&u.into(), &s));
                    let verdict = if x == Some(r) { Ok(()) } else { Err(Error::InvalidSignature) };
                    claims.push((digest, signature(&[r.into(), s]), verdict));
                }
            }
        }
        claims
    }

    /// Verifies without tables, with them, under a prepared key and in a batch. Returns the number of
    /// pairs (d, v).
    fn check_verification(&self, curves: Vec<Curve>, logarithms: &[usize]) -> usize {
        let curves = Vec::from_iter(curves.iter().map(with_tables));
        for &d in logarithms {
            let claims = self.claims(d);
            for curve in &curves {
                let (key, context) =
                    (public(curve, &self.encoded(d)), (&self.group, curve.backend(), d));
                let prepared = key.prepare();
                let items = Vec::from_iter(claims.iter().map(|claim| (&key, &*claim.0, &claim.1)));
                for (i, in_batch) in batch::verify_prehash(&items).into_iter().enumerate() {
                    let (digest, signature, expected) = &claims[i];
                    // Neighbours take turns, out of step with the four kinds of claim.
                    let alone = match (d + i) % 3 {
                        0 => &public(&curve.unused(), &self.encoded(d)),
                        1 => &key,
                        _ => &prepared,
                    };
                    let verdicts = [&alone.verify_prehash(digest, signature), &in_batch];
                    assert_eq!(verdicts, [expected; 2], "{i} {context:?}");
                }
            }
        }
        logarithms.len() * (self.n - 1)
    }

    /// What decoding gives for each encoding of each point of the curve.
    fn verdicts(&self) -> HashMap<Vec<u8>, Result<Vec<u8>, PointError>> {
        let e = &self.group.curve;
        let points: HashSet<_> = e.points_from(number(0)).flat_map(|p| [e.neg(&p), p]).collect();
        assert_eq!(BigUint::from(points.len() + 1), &self.group.n * &self.group.h);
        let subgroup: HashSet<_> = self.multiples.iter().collect();
        let mut verdicts = HashMap::new();
        for point in &points {
            let verdict = subgroup.contains(point).then(|| e.encode(point));
            for (_, bytes) in encodings(&self.group, point) {
                verdicts.insert(bytes, verdict.clone().ok_or(PointError::NotInSubgroup));
            }
            let mut hybrid = e.encode_hybrid(point);
            hybrid[0] ^= 1;
            verdicts.insert(hybrid, Err(PointError::HybridParity));
        }
        verdicts
    }
}

#[test]
fn every_scalar_times_one_point_on_each_backend() {
    let check = |toy: Toy| toy.check_products(backends(&toy.curve), &[toy.n / 3]);
    assert_eq!(toys().map(check).sum::<usize>(), 4782);
}

/// The twin also has the circuit of the wide curves.
#[test]
fn every_scalar_and_verification_in_lanes() {
    for toy in toys() {
        let (n, d) = (toy.n, toy.n / 3);
        for curve in in_lanes(&toy.curve) {
            let scalars = Vec::from_iter((1..n).map(|k| Scalar::from_u64(&curve, k as u64)));
            let (keys, peer) =
                (SecretKey::from_scalars(&curve, &scalars), public(&curve, &toy.encoded(d)));
            let secrets =
                batch::diffie_hellman(&Vec::from_iter(keys.iter().map(|key| (key, &peer))));
            for (k, (key, shared)) in (1..).zip(keys.iter().zip(secrets)) {
                let products =
                    [key.public_key().as_point(), &Point::mul_generator(key.as_scalar())];
                assert_eq!(products.map(sec1).each_ref(), [&toy.encoded(k); 2]);
                assert_eq!(sec1(&(peer.as_point() * key.as_scalar()).unwrap()), toy.encoded(k * d));
                assert_eq!(big(&shared.unwrap()), *toy.multiples[k * d % n].x());
            }
            let claims = toy.claims(d);
            let expected = Vec::from_iter(claims.iter().map(|claim| claim.2.clone()));
            for key in [&peer, &peer.prepare()] {
                let items = Vec::from_iter(claims.iter().map(|claim| (key, &*claim.0, &claim.1)));
                assert_eq!(batch::verify_prehash(&items), expected, "{:?}", toy.group);
            }
            assert!(
                claims.iter().all(|(e, pair, verdict)| peer.verify_prehash(e, pair) == *verdict)
            );
        }
    }
}

#[test]
#[ignore = "slow: every scalar times every point"]
fn every_scalar_times_every_point() {
    let check = |toy: Toy| toy.check_products(vec![fastest(&toy.curve)], &toy.logarithms(1000));
    assert_eq!(toys().map(check).sum::<usize>(), 1_410_937);
}

/// Small tables are gone through several times, and in a toy group the sums on the way often collide.
#[test]
fn every_scalar_and_verification_with_each_budget() {
    for toy in toys() {
        let (d, fast) = (toy.n / 3, fastest(&toy.curve));
        let claims = toy.claims(d);
        for budget in (0..4096).step_by(256) {
            let (curve, context) = (fast.with_table_budget(budget), (&toy.group, budget));
            for k in 0..toy.n {
                let product = Point::mul_generator(&Scalar::from_u64(&curve, k as u64));
                assert_eq!(sec1(&product), toy.encoded(k), "{k} {context:?}");
            }
            let key = public(&curve, &toy.encoded(d)).prepare();
            for (digest, signature, verdict) in claims.iter().take(400) {
                assert_eq!(key.verify_prehash(digest, signature), *verdict, "{context:?}");
            }
        }
    }
}

#[test]
fn every_verification_under_one_key_on_each_backend() {
    let check = |toy: Toy| toy.check_verification(backends(&toy.curve), &[toy.n / 3]);
    assert_eq!(toys().map(check).sum::<usize>(), 4768);
}

#[test]
#[ignore = "slow: every scalar under every key"]
fn every_verification_under_every_key() {
    let check = |toy: Toy| toy.check_verification(vec![fastest(&toy.curve)], &toy.logarithms(900));
    assert_eq!(toys().map(check).sum::<usize>(), 472_544);
}

#[test]
fn every_point_of_the_curve_is_decoded_or_refused() {
    let mut count = 0;
    for toy in toys() {
        let (verdicts, field) = (toy.verdicts(), &toy.group.curve.field);
        let (q, len) = (field.size(), field.byte_len());
        // Also each point's neighbour in y, and every x up to a little past the field.
        let neighbours = verdicts
            .keys()
            .filter(|bytes| bytes[0] == 4)
            .map(|bytes| [&bytes[..2 * len], &[bytes[2 * len] ^ 2]].concat());
        let xs = 0..(u64::try_from(&q).unwrap() + 8).min(1 << (8 * len));
        let compressed = xs
            .flat_map(|x| [2, 3].map(|prefix| [vec![prefix], to_bytes(&number(x), len)].concat()));
        let inputs: HashSet<_> =
            verdicts.keys().cloned().chain(neighbours).chain(compressed).collect();

        for curve in backends(&toy.curve) {
            for bytes in &inputs {
                let found = Point::from_sec1(&curve, bytes).map(|point| sec1(&point));
                let expected = match verdicts.get(bytes) {
                    Some(verdict) => verdict.clone(),
                    None if bytes[1..].chunks(len).any(|c| big(c) >= q) => {
                        Err(PointError::OutsideField)
                    }
                    // A point of order 2 has no 03 form. Either refusal is true of it.
                    None if bytes[0] == 3
                        && verdicts.contains_key(&[&[2], &bytes[1..]].concat()) =>
                    {
                        assert_fails!(
                            found,
                            Error::InvalidPoint(PointError::NotOnCurve | PointError::NotInSubgroup)
                        );
                        continue;
                    }
                    None => Err(PointError::NotOnCurve),
                };
                assert_eq!(found, expected.map_err(Error::from), "{bytes:x?} on {:?}", toy.group);
            }
        }
        count += inputs.len();
    }
    assert_eq!(count, 90_324);
}

/// Only in a toy group does signing ever meet r = 0 or s = 0, and have to try again.
#[test]
fn every_nonce_and_key_signs_as_the_reference_does() {
    let (mut zero_r, mut zero_s) = (0, 0);
    for Toy { curve, group, n, multiples } in toys().filter(|toy| toy.n < 900) {
        let key = secret(&curve, &number(1));
        let r = multiples[1..].iter().map(|point| point.x() % n).find(|r| *r != number(0)).unwrap();
        let digest = Digest::new(Hash::Sha512, &digest_for(&group, &(n - r))).unwrap();
        for (k, point) in multiples.iter().enumerate().skip(1) {
            let expected = group.sign(&number(1), &digest, &k.into());
            assert_eq!(sign_with_nonce(&key, &digest, &k.into()), expected);
            let count = if point.x() % n == number(0) { &mut zero_r } else { &mut zero_s };
            *count += usize::from(expected.is_none());

            let signature = secret(&curve, &k.into())
                .sign_digest(&digest, &SignOptions::new().deterministic(true));
            assert!(group.verifies(point, &digest, &halves(&signature.unwrap())));
        }
    }
    assert!(zero_r > 0 && zero_s > 0);
}

/// For each r and each id, the key that the reference's point gives, or none.
#[test]
fn recovery_finds_exactly_the_points_of_the_subgroup() {
    for Toy { curve, group, n, multiples } in toys().filter(|toy| toy.n < 1000) {
        let place = |k: usize| {
            let r = usize::try_from(multiples[k].x()).unwrap() % n;
            ((r, super::recovery::id_of(&group, &multiples[k])), k)
        };
        let logarithms: HashMap<_, _> = (1..n).map(place).collect();
        let (e, s, ids) = (5, 3, 2 * u64::try_from(&group.h).unwrap() + 2);
        assert!(logarithms.keys().all(|&(_, id)| id < ids));
        let digest = digest_for(&group, &e.into());
        for (r, id) in (1..n).flat_map(|r| (0..ids).map(move |id| (r, id))) {
            let d = logarithms
                .get(&(r, id))
                .and_then(|k| (1..n).find(|d| (e + r * d) % n == s * k % n));
            let found = PublicKey::recover(&curve, &digest, &signature(&[r.into(), s.into()]), id);
            let expected =
                d.map(|d| group.curve.encode(&multiples[d])).ok_or(Error::InvalidSignature);
            assert_eq!(found.map(|key| sec1(key.as_point())), expected, "{r} {id} {group:?}");
        }
    }
}

#[cfg(feature = "pace")]
#[test]
fn every_element_maps_as_in_the_reference() {
    let suitable = Vec::from_iter(toys().filter(|toy| super::pace::is_suitable(&toy.group)));
    assert_eq!(suitable.len(), 3);
    for Toy { curve, group, .. } in suitable {
        for u in 0..u64::try_from(group.curve.field.modulus()).unwrap() {
            let found = curve.with_mapped_generator(&u.to_be_bytes()).ok();
            let expected = super::pace::encode(&group, &number(u)).map(|g| group.curve.encode(&g));
            assert_eq!(found.map(|curve| sec1(&curve.generator())), expected, "{u} {group:?}");
        }
    }
}
