//! Curves to test on, and the bridge between the product and the reference.

use secant_arith::Cpu;

use super::prelude::*;
use crate::protocol::ecdsa::prehash_scalar;

pub(super) fn named(name: &str) -> Curve {
    Curve::named(name).unwrap()
}

/// An unnamed curve from the fixtures.
pub(super) fn unnamed(name: &str) -> Curve {
    builder(&fixture(name)).build().unwrap()
}

/// A small curve of each kind that has, or may get, code of its own.
pub(super) fn families() -> Vec<Curve> {
    let prime = ["secp256r1", "secp256k1", "secp160r1", "brainpoolP160r1", "secp112r2"];
    let binary = ["sect163k1", "sect233k1", "sect113r1", "c2pnb176w1", "K-163-normal"];
    let named = prime.into_iter().chain(binary).map(named);
    named.chain(["p130", "b131-dense"].map(unnamed)).collect()
}

/// The catalogue, without the curves that are others under a second name.
pub(super) fn distinct_named_curves() -> Vec<Curve> {
    let mut curves = Vec::new();
    for curve in Curve::names().map(named) {
        if !curves.contains(&curve) {
            curves.push(curve);
        }
    }
    assert_eq!(curves.len(), 86);
    curves
}

/// An unused copy of the curve for each backend that serves it, the portable one first.
pub(super) fn backends(curve: &Curve) -> Vec<Curve> {
    let mut copies = on_each_backend(&field_of(curve), |cpu| curve.on(cpu), Curve::backend);
    copies.extend(on_lanes(curve, |backend| backend != "twin" || is_twin_selected()));
    copies
}

/// The twin is slow, so most tests take it only if `SECANT_BACKEND` names it.
fn is_twin_selected() -> bool {
    Cpu::selected() == Cpu::selected().with_twin()
}

/// The same for the backends with lanes, always with the twin.
pub(super) fn in_lanes(curve: &Curve) -> Vec<Curve> {
    on_lanes(curve, |_| true)
}

fn on_lanes(curve: &Curve, is_wanted: fn(&str) -> bool) -> Vec<Curve> {
    let mut backends = lane_backends();
    backends.retain(|(backend, _)| {
        is_wanted(backend) && curve.field_bits() <= secant_arith::MAX_LANE_BITS
    });
    let copy = |(backend, cpu)| {
        Some(curve.on(cpu)).filter(|copy| copy.backend() == backend).expect(backend)
    };
    backends.into_iter().map(copy).collect()
}

/// An unused copy of the curve on the fastest backend.
pub(super) fn fastest(curve: &Curve) -> Curve {
    backends(curve).pop().unwrap()
}

/// A copy of the curve that has been used enough to have all its tables.
pub(super) fn with_tables(curve: &Curve) -> Curve {
    let key = secret(&curve.unused(), &number(1));
    let digest = digest_for(&group_of(curve), &number(1));
    for _ in 0..10 {
        let signature = key.sign_prehash_with_rng(&digest, &mut Seeded(0)).unwrap();
        key.public_key().verify_prehash(&digest, &signature).unwrap();
    }
    key.curve().clone()
}

/// The curve on each backend, before and after it has built its tables.
pub(super) struct States(Vec<Curve>);

impl States {
    pub(super) fn of(curve: &Curve) -> Self {
        Self(backends(curve).iter().map(with_tables).collect())
    }

    /// Only the first few operations on a copy are sure to run without tables.
    pub(super) fn each(&self) -> impl Iterator<Item = Curve> {
        self.0.iter().flat_map(|curve| [curve.unused(), curve.clone()])
    }
}

pub(super) fn big(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_be(bytes)
}

fn field_of(curve: &Curve) -> textbook::Field {
    match curve.field() {
        Field::Prime { p } => textbook::Field::Prime(big(&p)),
        Field::Binary { exponents } => textbook::Field::binary(&exponents),
        Field::Normal { degree, basis_type } => textbook::Field::normal(degree, basis_type),
    }
}

/// The curve's parameters, for the reference.
pub(super) fn group_of(curve: &Curve) -> Group {
    let (field, g) = (field_of(curve), sec1(&curve.generator()));
    let (x, y) = g[1..].split_at(field.byte_len());
    Group {
        curve: textbook::Curve { field, a: big(&curve.a()), b: big(&curve.b()) },
        g: textbook::Point::Affine(big(x), big(y)),
        n: big(&curve.order()),
        h: big(&curve.cofactor()),
    }
}

pub(super) fn builder(group: &Group) -> CurveBuilder {
    let textbook::Curve { field, a, b } = &group.curve;
    let builder = match field {
        textbook::Field::Prime(p) => CurveBuilder::prime(&p.to_bytes_be()),
        textbook::Field::Normal(basis) => CurveBuilder::normal(field.bits(), basis.basis_type),
        textbook::Field::Binary(f) => {
            CurveBuilder::binary(&Vec::from_iter((0..=field.bits()).filter(|&i| f.bit(i as u64))))
        }
    };
    let [x, y] = group.g.coordinates().map(BigUint::to_bytes_be);
    builder
        .coefficients(&a.to_bytes_be(), &b.to_bytes_be())
        .generator(&x, &y)
        .order(&group.n.to_bytes_be())
        .cofactor(&group.h.to_bytes_be())
}

pub(super) fn sec1(point: &Point) -> Vec<u8> {
    point.to_sec1(PointFormat::Uncompressed).to_vec()
}

/// A finite point in each format, by the reference.
pub(super) fn encodings(group: &Group, point: &textbook::Point) -> [(PointFormat, Vec<u8>); 3] {
    [
        (PointFormat::Uncompressed, group.curve.encode(point)),
        (PointFormat::Compressed, group.curve.encode_compressed(point)),
        (PointFormat::Hybrid, group.curve.encode_hybrid(point)),
    ]
}

pub(super) fn scalar(curve: &Curve, value: &BigUint) -> Scalar {
    Scalar::from_bytes(curve, &value.to_bytes_be()).unwrap()
}

pub(super) fn secret(curve: &Curve, d: &BigUint) -> SecretKey {
    SecretKey::from_scalar(&scalar(curve, d)).unwrap()
}

pub(super) fn public(curve: &Curve, encoded: &[u8]) -> PublicKey {
    PublicKey::from_sec1(curve, encoded).unwrap()
}

/// The signature (r, s), in range or not.
pub(super) fn signature([r, s]: &[BigUint; 2]) -> Signature {
    let numbers = [r, s].map(BigUint::to_bytes_be);
    let pair = numbers.each_ref().map(|bytes| der::asn1::UintRef::new(bytes).unwrap());
    Signature::from_der(&der::Encode::to_der(&pair).unwrap()).unwrap()
}

pub(super) fn halves(signature: &Signature) -> [BigUint; 2] {
    [big(&signature.r()), big(&signature.s())]
}

/// A digest that ECDSA reads as e, which has at most 512 bits and no more than n.
pub(super) fn digest_for(group: &Group, e: &BigUint) -> Vec<u8> {
    to_bytes(&(e << 512u64.saturating_sub(group.n.bits())), 64)
}

pub(super) fn sign_with_nonce(key: &SecretKey, digest: &[u8], k: &BigUint) -> Option<[BigUint; 2]> {
    let e = prehash_scalar(key.curve().domain(), digest, 1).unwrap();
    key.solve_for_nonce(&e, &key.curve().base().mul(&uint(k)).x, &uint(k)).as_ref().map(halves)
}

/// Random bytes that are the same in every run: SHA-512 of a counter that starts here.
pub(super) struct Seeded(pub(super) u64);

impl Seeded {
    /// A number from 1 to `bound` − 1.
    pub(super) fn nonzero_below(&mut self, bound: &BigUint) -> BigUint {
        let mut bytes = [0; 192];
        self.fill(&mut bytes).unwrap();
        big(&bytes) % (bound - 1u8) + 1u8
    }
}

impl RandomSource for Seeded {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        for chunk in bytes.chunks_mut(64) {
            self.0 += 1;
            chunk.copy_from_slice(&Hash::Sha512.digest(&self.0.to_be_bytes())[..chunk.len()]);
        }
        Ok(())
    }
}

/// A source that repeats one byte.
pub(super) struct Stuck(pub(super) u8);

impl RandomSource for Stuck {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        bytes.fill(self.0);
        Ok(())
    }
}

/// Asserts that a result is an error that matches a pattern.
macro_rules! assert_fails {
    ($result:expr, $pattern:pat $(if $guard:expr)?) => {
        match $result {
            Err($pattern) $(if $guard)? => {}
            other => panic!("expected {}, found {other:?}", stringify!($pattern)),
        }
    };
}

pub(super) use assert_fails;
