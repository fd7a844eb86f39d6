use std::collections::BTreeSet;

use num_bigint::BigUint;
use secant_reference::from_hex;

use super::{FULL_SIZE, Toy, default_field, groups, product_mul, with_group};
use crate::curve::Curve;
use crate::field::{self, Backend, Choice, Counting};
use crate::group::{Coordinates, Group, Meter, Point};
use crate::load;
use crate::multiply::{JointMethod, Method, Storage};
use crate::random::{self, Rng};
use crate::recode::{MAX_WINDOW, Recoding};

/// The methods that apply in a group, from the lists of those that do not.
fn expected_methods(group: &Group) -> BTreeSet<&'static str> {
    let (curve, coordinates) = (group.curve(), group.coordinates().id());
    let adds_two_sums = [
        "mul-binary-rtl",
        "mul-ladder",
        "mul-fixed-window",
        "mul-fixed-window-naf",
        "mul-fixed-window-signed",
    ];
    let only_mixed = ["point-projective-binary", "point-jacobian-binary"].contains(&coordinates);
    let applies = |id: &&str| match *id {
        "mul-multi-double" => coordinates.starts_with("point-affine"),
        "mul-ladder-ld" => curve.modulus().is_binary(),
        _ if id.ends_with("tnaf") => curve.ring().is_some(),
        _ => !(only_mixed && adds_two_sums.contains(id)),
    };
    Method::ids().filter(applies).collect()
}

/// Every multiplier with every recoding and table, at several widths. Most do not apply.
fn combinations() -> Vec<Method<'static>> {
    let mut methods = Vec::new();
    for (id, recoding) in Method::ids().flat_map(|id| Recoding::ALL.map(|r| (id, Some(r.id())))) {
        for window in [None, Some(1), Some(2), Some(3)] {
            methods.extend([false, true].map(|full_width| Method {
                id,
                recoding,
                window,
                full_width,
            }));
        }
    }
    methods
}

fn toy_point<'g>(toy: &Toy, group: &Group<'g>, k: usize) -> Point<'g> {
    toy.multiple(k).map_or(group.infinity(), |[x, y]| group.point(&x, &y).unwrap())
}

/// 0, 1, n − 1, n, a run of ones as long as n, and a random scalar.
fn scalars(curve: &Curve) -> [BigUint; 6] {
    let (n, one) = (curve.order(), BigUint::from(1u8));
    let random = random::nonzero_below(&mut Rng::with_seed(1), n);
    [BigUint::ZERO, one.clone(), n - 1u8, n.clone(), (one << (n.bits() - 1)) - 1u8, random]
}

#[test]
fn every_formula_is_right_on_every_pair_of_toy_points() {
    for toy in Toy::all() {
        let (field, n) = (default_field(&toy.curve), toy.multiples.len());
        for g in &groups(&toy.curve, &*field) {
            // Reaching a point by a sum gives it a Z other than 1.
            let base = g.generator();
            let moved = |p| g.add(&g.add(&p, &base), &g.negate(&base));
            let points = Vec::from_iter((0..n).map(|k| toy_point(&toy, g, k)));
            let sums = Vec::from_iter(points.iter().map(|p| moved(g.accumulator(p))));
            let operands = Vec::from_iter(points.iter().map(|p| moved(g.operand(p))));
            let context = (toy.curve.modulus(), g.coordinates().id());
            for (i, p) in sums.iter().enumerate() {
                assert_eq!(g.affine(&g.double(p)), toy.multiple(2 * i), "{context:?}");
                assert_eq!(g.affine(&g.negate(p)), toy.multiple(n - i), "{context:?}");
                for times in 0..5 {
                    assert_eq!(g.affine(&g.double_directly(p, times)), toy.multiple(i << times));
                }
                for (j, q) in operands.iter().enumerate().chain(sums.iter().enumerate()) {
                    assert_eq!(g.affine(&g.add(p, q)), toy.multiple(i + j), "{context:?}");
                }
            }
        }
    }
}

#[test]
fn every_combination_is_right_on_toy_curves() {
    let methods = combinations();
    for toy in Toy::all() {
        let (field, n) = (default_field(&toy.curve), toy.multiples.len());
        for g in &groups(&toy.curve, &*field) {
            let mut applied = BTreeSet::new();
            // The multiple n/2 has order 2 if n is even.
            let others = [0, n / 2].map(|i| (i, toy_point(&toy, g, i)));
            for method in &methods {
                let Ok(table) = method.prepare(g, &g.generator()) else { continue };
                applied.insert(method.id);
                let context = (toy.curve.modulus(), g.coordinates().id(), method);
                for k in (0..=n + 1).chain([0xb5d7]) {
                    assert_eq!(
                        g.affine(&table.mul(&k.into())),
                        toy.multiple(k),
                        "{k}, {context:?}"
                    );
                }
                for (i, p) in &others {
                    let table = method.prepare(g, p).unwrap();
                    for k in [6, 7] {
                        assert_eq!(
                            g.affine(&table.mul(&k.into())),
                            toy.multiple(i * k),
                            "{context:?}"
                        );
                    }
                }
            }
            assert_eq!(applied, expected_methods(g));
        }
    }
}

#[test]
fn every_method_and_every_system_agrees_with_the_product() {
    for name in FULL_SIZE {
        let curve = load::named(name).unwrap();
        let (field, product) = (default_field(&curve), curve.to_product().unwrap());
        let cases = scalars(&curve).map(|k| (product_mul(&product, &k), k));
        for g in &groups(&curve, &*field) {
            let ids = match g.coordinates() {
                usual if usual == Coordinates::default_for(&curve) => expected_methods(g),
                other if other.id().starts_with("point-affine") => {
                    ["mul-naf", "mul-multi-double"].into()
                }
                _ => ["mul-wnaf"].into(),
            };
            let full_width = Method { full_width: true, ..Method::new("mul-sliding-naf") };
            let extra = (ids.len() > 2).then_some(full_width);
            for method in ids.into_iter().map(Method::new).chain(extra) {
                let table = method.prepare(g, &g.generator()).unwrap();
                for (expected, k) in &cases {
                    assert_eq!(
                        g.affine(&table.mul(k)),
                        *expected,
                        "{name}, {:?}, {method:?}",
                        g.coordinates()
                    );
                }
            }
        }
    }
}

#[test]
fn the_widest_windows_agree_with_the_product() {
    for name in ["K-163", "K-233"] {
        let curve = load::named(name).unwrap();
        let [.., k] = scalars(&curve);
        let expected = product_mul(&curve.to_product().unwrap(), &k);
        // The tables in base τ differ with a, and with every width.
        let tau = (2..=MAX_WINDOW).map(|w| Method::new("mul-wtnaf").window(w));
        let all = Method::ids().map(|id| Method::new(id).window(MAX_WINDOW));
        let others = all.filter(|method| method.takes_window() && name == "K-163");
        let field = default_field(&curve);
        let g = Group::new(&curve, &*field, Coordinates::named("point-ld-add").unwrap()).unwrap();
        for method in tau.chain(others).filter(|method| expected_methods(&g).contains(method.id)) {
            let table = method.prepare(&g, &g.generator()).unwrap();
            assert_eq!(g.affine(&table.mul(&k)), expected, "{name}, {method:?}");
        }
    }
}

fn joint_methods(curve: &Curve) -> Vec<JointMethod<'static>> {
    let mut pairs = vec![["mul-fixed-comb-2", "mul-wnaf"], ["mul-naf", "mul-naf"]];
    if curve.modulus().is_binary() {
        pairs.extend([["mul-ladder-ld"; 2], ["mul-ladder-ld", "mul-naf"]]);
    }
    if curve.ring().is_some() {
        pairs.extend([["mul-fixed-window-tnaf", "mul-wtnaf"], ["mul-tnaf"; 2]]);
    }
    let separate =
        pairs.into_iter().map(|[p, q]| JointMethod::Separate(Method::new(p), Method::new(q)));
    let joint = (1..=4)
        .flat_map(|window| [JointMethod::Shamir { window }, JointMethod::Sliding { window }]);
    separate.chain(joint).collect()
}

#[test]
fn double_multiplications_are_right_on_toy_curves() {
    for toy in Toy::all() {
        let (field, n) = (default_field(&toy.curve), toy.multiples.len());
        for g in &groups(&toy.curve, &*field) {
            for method in joint_methods(&toy.curve) {
                let joint = method.prepare(g, &g.generator()).unwrap();
                for d in [0, 1, 3, n - 1] {
                    let pair = joint.with(&toy_point(&toy, g, d)).unwrap();
                    for (k, l) in
                        [(0, 0), (0, 1), (1, 0), (1, 1), (n - 1, 1), (0xb5d7, 0x6e3), (27, 0x9abc)]
                    {
                        let sum = g.affine(&pair.mul(&k.into(), &l.into()));
                        assert_eq!(
                            sum,
                            toy.multiple(k + l * d),
                            "{:?}, {method:?}",
                            g.coordinates()
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn double_multiplications_agree_with_the_product() {
    for name in ["P-192", "B-163", "K-163", "onb-89"] {
        let curve = load::named(name).unwrap();
        let (product, [zero, one, last, _, ones, d]) =
            (curve.to_product().unwrap(), scalars(&curve));
        with_group(&curve, |g| {
            let [x, y] = product_mul(&product, &d).unwrap();
            let q = g.point(&x, &y).unwrap();
            for method in joint_methods(&curve) {
                let joint = method.prepare(g, &g.generator()).unwrap();
                let pair = joint.with(&q).unwrap();
                for (k, l) in [(&zero, &one), (&d, &last), (&ones, &d)] {
                    let expected = product_mul(&product, &(k + l * &d));
                    assert_eq!(g.affine(&pair.mul(k, l)), expected, "{name}, {method:?}");
                }
            }
        });
    }
}

/// BHLM01 Algorithm 18 as printed gets most scalars wrong at these settings of its own.
#[test]
fn the_comb_is_right_with_an_odd_number_of_columns() {
    for name in ["P-384", "P-521"] {
        let (curve, mut rng) = (load::named(name).unwrap(), Rng::with_seed(1));
        let product = curve.to_product().unwrap();
        with_group(&curve, |g| {
            let table =
                Method::new("mul-fixed-comb-2").window(5).prepare(g, &g.generator()).unwrap();
            for k in (0..5).map(|_| random::nonzero_below(&mut rng, curve.order())) {
                assert_eq!(g.affine(&table.mul(&k)), product_mul(&product, &k));
            }
        });
    }
}

#[test]
fn the_vector_of_skm15_comes_out_on_any_field() {
    let curve = load::named("P-256").unwrap();
    let expected = [
        "339150844EC15234807FE862A86BE77977DBFB3AE3D96F4C22795513AEAAB82F",
        "B1C14DDFDC8EC1B2583F51E85A5EB3A155840F2034730E9B5ADA38B674336A21",
    ];
    let montgomery =
        Choice { reduce: Some("reduce-montgomery"), word_bits: Some(32), ..Choice::default() };
    for choice in [Choice::default(), montgomery, Backend::Tuned.into()] {
        let field = field::new(curve.modulus(), &choice).unwrap();
        for g in &groups(&curve, &*field) {
            let table = Method::new("mul-wnaf").prepare(g, &g.generator()).unwrap();
            assert_eq!(
                g.affine(&table.mul(&112233445566778899u64.into())),
                Some(expected.map(from_hex))
            );
        }
    }
}

/// SKM15 counts the operations on O too.
#[test]
fn thirty_times_a_point_costs_what_it_should() {
    let curve = load::named("P-256").unwrap();
    let field = default_field(&curve);
    let counting = Counting::new(&*field);
    let meter = Meter::new(&curve, &counting, Coordinates::default_for(&curve)).unwrap();
    let table =
        Method::new("mul-binary-ltr").prepare(meter.group(), &meter.group().generator()).unwrap();
    let (_, cost) = meter.count(|| table.mul(&30u8.into()));
    assert_eq!((cost.points.doublings, cost.points.additions), (4, 3));
    assert_eq!(
        (cost.field.mul, cost.field.sqr, cost.field.inv),
        (4 * 4 + 3 * 8 + 3, 4 * 4 + 3 * 3 + 1, 1)
    );
    assert_eq!(table.storage(), Storage { points: 1, elements: 2, bytes: 64 });
}

#[test]
fn a_combination_that_does_not_apply_is_refused_with_the_reason() {
    let refusal = |name, coordinates, method: Method| {
        let curve = load::named(name)?;
        let field = default_field(&curve);
        let g = Group::new(&curve, &*field, Coordinates::named(coordinates)?)?;
        method.prepare(&g, &g.generator()).map(drop)
    };
    let (new, jacobian, ld) = (Method::new, "point-jacobian-affine", "point-ld-affine");
    let naf = new("mul-naf");
    for (name, coordinates, method, reason) in [
        ("P-192", ld, naf, "point-ld-affine does not apply: it needs a binary curve"),
        ("B-163", jacobian, naf, "needs a prime curve"),
        ("secp160k1", "point-jacobian-double-a3", naf, "needs a = -3"),
        ("P-192", "point-compress", naf, "is not a coordinate system"),
        ("B-163", ld, new("mul-tnaf"), "mul-tnaf does not apply: it needs a Koblitz curve"),
        ("P-192", jacobian, new("mul-ladder-ld"), "needs a binary curve"),
        ("P-192", jacobian, new("mul-multi-double"), "needs affine coordinates"),
        ("B-163", "point-projective-binary", new("mul-ladder"), "adds only affine points"),
        ("P-192", jacobian, naf.window(4), "has no window"),
        ("P-192", jacobian, new("mul-wnaf").window(1), "must be 2 to 12"),
        ("P-192", jacobian, new("mul-fixed-comb-1").window(usize::MAX), "must be 1 to 12"),
        ("P-192", jacobian, Method { recoding: Some("recode-wnaf"), ..naf }, "not recode-wnaf"),
        ("P-192", jacobian, Method { full_width: true, ..naf }, "only mul-sliding-naf"),
        ("P-192", jacobian, new("mul-fixed-moc"), "is not built: DMPW98 says only"),
        ("P-192", jacobian, new("mul-fast"), "is not a multiplier"),
    ] {
        let error = crate::inventory::explain(refusal(name, coordinates, method).unwrap_err());
        assert!(error.to_string().contains(reason), "{error}");
    }
}
