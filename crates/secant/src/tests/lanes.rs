//! Lanes are independent: whatever lies in one, each gets the result that it gets alone, without lanes.

use secant_arith::Cpu;

use super::prelude::*;

const LANES: usize = 16;

/// Each width of each family, each special prime, and each shape of equation.
const CURVES: &str = "
    secp112r2 secp160k1 P-192 P-224 P-256 secp256k1 brainpoolP256r1 brainpoolP320r1 P-384 brainpoolP384r1
    brainpoolP512r1 P-521 sect113r1 K-163 c2pnb176w1 K-233-normal B-283 c2pnb368w1 K-409 K-571";

/// A key's secret, a digest and a signature, for which a verifier finds u·G + v·Q = `sum`·G. They are
/// valid unless that is infinity. `factor` is v if `is_v`, and else u.
fn claim(
    plain: &Curve,
    sum: &BigUint,
    factor: &BigUint,
    is_v: bool,
) -> (BigUint, Vec<u8>, Signature) {
    let group = group_of(plain);
    let scalars = group.scalars();
    let over = |a: &BigUint, b: &BigUint| scalars.mul(a, &scalars.invert(b).unwrap());
    let x = Point::mul_generator(&scalar(plain, sum)).x();
    // A digest has at most 512 bits, so e is chosen and the key follows.
    let (e, r) = (number(7), x.map_or(number(1), |x| big(&x) % &group.n));
    let s = over(if is_v { &r } else { &e }, factor);
    let d = over(&scalars.sub(&scalars.mul(sum, &s), &e), &r);
    (d, digest_for(&group, &e), signature(&[r, s]))
}

/// Runs sixteen items of which most are special, turned by one lane so many times.
fn assert_independent(curve: &Curve, turns: usize) {
    let (plain, rng) =
        (curve.on(Cpu::detect().narrowed_to("adx,vpclmulqdq,pmull")), &mut Seeded(0));
    let n = big(&curve.order());
    // With some of these the last addition is a doubling, at either window.
    let low = |bits: usize| 2u8 * (&n % power_of_two(bits));
    let mut edges = vec![
        number(1),
        number(2),
        &n - 1u8,
        &n - 2u8,
        &n >> 1,
        power_of_two(n.bits() as usize - 1),
    ];
    edges.extend(
        [5, 6].into_iter().flat_map(|w| [low(w), power_of_two(w + 1) - low(w), &n - low(w)]),
    );
    edges.resize_with(LANES, || rng.nonzero_below(&n));
    let ds = edges;

    let expected_keys = Vec::from_iter(ds.iter().map(|d| secret(&plain, d)));
    let keys = Vec::from_iter(ds.iter().map(|d| secret(curve, d)));
    // Equal points, opposite points, a sum that is not special, and another key's signature.
    let claims = Vec::from_iter((0..LANES).map(|i| {
        let (factor, other) = (&ds[i], &ds[(i + 5) % LANES]);
        let sum = [2u8 * factor % &n, number(0), other.clone(), other.clone()];
        let (d, digest, signature) = claim(&plain, &sum[i % 4], factor, i % 4 >= 2);
        let owner = secret(&plain, if i % 4 == 3 { factor } else { &d });
        let public = owner.public_key().to_sec1(PointFormat::Uncompressed);
        (PublicKey::from_sec1(curve, &public).unwrap(), digest, signature)
    }));
    let verdict =
        |i: usize| if i.is_multiple_of(2) { Ok(()) } else { Err(Error::InvalidSignature) };
    let peer = |i: usize| (7 * i + 2) % LANES;
    let shared =
        Vec::from_iter((0..LANES).map(|i| {
            expected_keys[i].diffie_hellman(expected_keys[peer(i)].public_key()).unwrap()
        }));

    for i in 0..LANES.min(4 * turns) {
        assert_eq!(claims[i].0.verify_prehash(&claims[i].1, &claims[i].2), verdict(i));
        assert_eq!(*keys[i].diffie_hellman(keys[peer(i)].public_key()).unwrap(), *shared[i]);
    }
    for turn in 0..turns {
        let order = Vec::from_iter((0..LANES).map(|lane| (lane + turn) % LANES));
        let scalars = Vec::from_iter(order.iter().map(|&i| keys[i].as_scalar().clone()));
        let made = SecretKey::from_scalars(curve, &scalars);
        let checked = batch::verify_prehash(&Vec::from_iter(
            order.iter().map(|&i| (&claims[i].0, &*claims[i].1, &claims[i].2)),
        ));
        let agreed = batch::diffie_hellman(&Vec::from_iter(
            order.iter().map(|&i| (&keys[i], keys[peer(i)].public_key())),
        ));
        for (lane, &i) in order.iter().enumerate() {
            let context = (curve, curve.backend(), lane, i);
            assert_eq!(
                [made[lane].public_key(), keys[i].public_key()],
                [expected_keys[i].public_key(); 2],
                "{context:?}"
            );
            assert_eq!(checked[lane], verdict(i), "{context:?}");
            assert_eq!(**agreed[lane].as_ref().unwrap(), *shared[i], "{context:?}");
        }
    }
}

#[test]
fn each_item_in_each_lane_on_small_curves() {
    for curve in ["secp112r2", "sect113r1"].map(named).iter().flat_map(in_lanes) {
        assert_independent(&curve, LANES);
    }
}

#[test]
#[ignore = "slow: every width on the twin"]
fn each_item_at_each_width() {
    let unnamed = ["prime-256-general", "prime-448-zero", "prime-544-general", "binary-457-sparse"];
    let file = |name| {
        std::fs::read(format!("{}/../../checks/curves/{name}.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let curves = CURVES
        .split_whitespace()
        .map(named)
        .chain(unnamed.map(|name| Curve::decode(&file(name)).unwrap()));
    for curve in curves.flat_map(|curve| in_lanes(&curve)) {
        assert_independent(&curve, if curve.backend() == "twin" { 1 } else { LANES });
    }
}

/// Each length has another ragged end. The long batch earns the prepared key its table in lanes.
#[test]
fn batches_of_each_length_with_prepared_keys_among_them() {
    for curve in ["secp112r1", "wap-wsg-idm-ecid-wtls1"].map(named).iter().flat_map(in_lanes) {
        let keys = batch::generate_with_rng(&curve, 3, &mut Seeded(0)).unwrap();
        let publics = [
            keys[0].public_key().prepare(),
            keys[1].public_key().prepare(),
            keys[2].public_key().clone(),
        ];
        let digests = Vec::from_iter((0..200u8).map(|i| Hash::Sha256.digest(&[i])));
        for len in [200].into_iter().chain((0..60).step_by(3)) {
            let items = Vec::from_iter((0..len).map(|i| (&keys[i % 3], &digests[i])));
            let signatures =
                batch::sign_digest_with_rng(&items, &SignOptions::new(), &mut Seeded(0));
            let signer = |i: usize| (i + usize::from(i % 7 == 2)) % 3;
            let claims = Vec::from_iter(
                (0..len)
                    .map(|i| (&publics[signer(i)], &*digests[i], signatures[i].as_ref().unwrap())),
            );
            let valid = Vec::from_iter(batch::verify_prehash(&claims).iter().map(Result::is_ok));
            assert_eq!(valid, Vec::from_iter((0..len).map(|i| i % 7 != 2)), "{len} on {curve}");
        }
    }
}
