//! The curves, recodings, multipliers and protocols, against the reference and the product.

mod curves;
mod products;
mod protocols;
mod recodings;

use num_bigint::BigUint;
use secant_reference as reference;

use crate::curve::Curve;
use crate::field::{self, Choice, Field, Modulus};
use crate::group::{Coordinates, Group};
use crate::load;

type Affine = Option<[BigUint; 2]>;

/// One curve for each family and each special path through the formulas.
const FULL_SIZE: [&str; 8] = [
    "P-192",
    "secp160k1",
    "brainpoolP160r1",
    "B-163",
    "c2tnb191v1-k71",
    "K-163",
    "K-233",
    "onb-89",
];

fn default_field(curve: &Curve) -> Box<dyn Field> {
    field::new(curve.modulus(), &Choice::default()).unwrap()
}

/// Runs `test` on the curve with its default field and coordinates.
fn with_group(curve: &Curve, test: impl for<'g> FnOnce(&'g Group<'g>)) {
    test(&Group::new(curve, &*default_field(curve), Coordinates::default_for(curve)).unwrap());
}

/// The curve in each system of coordinates that applies to it.
fn groups<'f>(curve: &'f Curve, field: &'f dyn Field) -> Vec<Group<'f>> {
    let all = Coordinates::ids().map(|id| Coordinates::named(id).unwrap());
    let groups = Vec::from_iter(all.flat_map(|coordinates| Group::new(curve, field, coordinates)));
    assert!(groups.len() >= if curve.modulus().is_binary() { 6 } else { 9 }, "{curve:?}");
    groups
}

fn affine(point: &reference::Point) -> Affine {
    (*point != reference::Point::Infinity).then(|| point.coordinates().map(BigUint::clone))
}

/// kG as the product computes it.
fn product_mul(curve: &secant::Curve, k: &BigUint) -> Affine {
    let point =
        secant::Point::mul_generator(&secant::Scalar::from_bytes_reduced(curve, &k.to_bytes_be()));
    (!point.is_identity()).then(|| {
        let bytes = point.to_sec1(secant::PointFormat::Uncompressed);
        <[_; 2]>::from(bytes[1..].split_at(bytes.len() / 2)).map(BigUint::from_bytes_be)
    })
}

/// A curve so small that every exceptional case of the formulas comes up.
struct Toy {
    curve: Curve,
    reference: reference::Curve,
    /// O, G, 2G, …, (n − 1)G, by the reference.
    multiples: Vec<reference::Point>,
}

impl Toy {
    /// G is a point of the largest order, or of the largest odd order.
    fn new(modulus: Modulus, a: u8, b: u8, is_odd: bool) -> Self {
        let field = match &modulus {
            Modulus::Prime(p) => reference::Field::Prime(p.clone()),
            Modulus::Polynomial(f) => reference::Field::Binary(f.clone()),
            Modulus::Normal { m, basis_type } => reference::Field::normal(*m, *basis_type),
        };
        let reference = reference::Curve { field, a: a.into(), b: b.into() };
        let cycle = |g: reference::Point| {
            let finite =
                reference.walk(g.clone(), &g).take_while(|p| *p != reference::Point::Infinity);
            Vec::from_iter([reference::Point::Infinity].into_iter().chain(finite))
        };
        let cycles = reference.points_from(BigUint::ZERO).map(cycle);
        let multiples =
            cycles.filter(|c| !is_odd || c.len() % 2 == 1).max_by_key(Vec::len).unwrap();
        let g = affine(&multiples[1]).unwrap();
        let curve = load::from_numbers(&modulus, [a.into(), b.into()], g, None).unwrap();
        assert_eq!(*curve.order(), multiples.len().into());
        Self { curve, reference, multiples }
    }

    fn all() -> [Self; 9] {
        let (prime, polynomial) = (|p: u8| Modulus::Prime(p.into()), Modulus::polynomial);
        [
            Self::new(prime(23), 1, 1, false),
            Self::new(prime(17), 14, 3, false),
            Self::new(polynomial(&[4, 1, 0]), 3, 9, false),
            Self::new(polynomial(&[5, 2, 0]), 1, 7, false),
            Self::new(polynomial(&[5, 2, 0]), 0, 1, true),
            Self::new(polynomial(&[7, 1, 0]), 0, 1, true),
            Self::new(Modulus::Normal { m: 5, basis_type: 2 }, 31, 31, true),
            Self::new(Modulus::Normal { m: 4, basis_type: 1 }, 0, 6, false),
            Self::new(prime(5), 1, 0, false),
        ]
    }

    fn multiple(&self, k: usize) -> Affine {
        affine(&self.multiples[k % self.multiples.len()])
    }
}
