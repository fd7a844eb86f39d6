//! Lanes, on the twin and on AVX-512, against the field of one lane that the other tests check.

use std::array::from_fn;
use std::sync::Arc;

use secant_arith::binary::{self, SingleBinaryField};
use secant_arith::lanes::{
    self, BinaryLanes, Circuit, InLanes, LANES, PrimeLanes, Round, SLOTS, Slots,
};
use secant_arith::prime::{self, PrimeField, SinglePrimeField};
use secant_arith::{Cpu, Mask, PublicUint, Select, SingleField, Uint, for_width};
use secant_reference::{BigUint, Field, power_of_two as two};
use zeroize::Zeroize;

use crate::moduli::{all_fields, extremes};
use crate::support::{lane_backends, uint};

type Single<E> = dyn SingleField<Elem = E, Mask = Mask, Index = u32>;
type SinglePrime<E> = dyn SinglePrimeField<Elem = E, Mask = Mask, Index = u32>;

trait Element: Select + Zeroize + Send + Sync + 'static {}

impl<E: Select + Zeroize + Send + Sync + 'static> Element for E {}

struct Pair<'a, F, E> {
    wide: F,
    single: &'a Single<E>,
}

impl<F: InLanes, E: Element> Pair<'_, F, E> {
    fn import(&self, elements: &[E; LANES]) -> F::Elem {
        let words = elements.map(|a| self.single.words(&a));
        self.wide.import(&|lane| &words[lane])
    }

    #[track_caller]
    fn assert_lanes(&self, found: &F::Elem, expected: impl Fn(usize) -> E) {
        let mut seen = 0;
        self.wide.export(found, &mut |lane, words| {
            let found =
                self.single.read_words(Uint::from_words(words).words().first_chunk().unwrap());
            assert_eq!(
                self.single.value(&found).words(),
                self.single.value(&expected(lane)).words(),
                "lane {lane}"
            );
            seen += 1;
        });
        assert_eq!(seen, self.wide.lanes());
    }

    /// Each result is the next operand, so that forms other than the least are met too.
    fn check_arithmetic(&self, mut a: [E; LANES], b: [E; LANES]) {
        let (w, f) = (&self.wide, self.single);
        let (mut x, y) = (self.import(&a), self.import(&b));
        for step in 0..4 {
            let results =
                [w.sub(&x, &y), w.mul(&x, &y), w.add(&x, &y), w.square_times(&x, step + 1)];
            let expected = |kind, i: usize| match kind {
                0 => f.sub(&a[i], &b[i]),
                1 => f.mul(&a[i], &b[i]),
                2 => f.add(&a[i], &b[i]),
                _ => f.square_times(&a[i], step + 1),
            };
            (0..4).for_each(|kind| self.assert_lanes(&results[kind], |i| expected(kind, i)));
            let equal = w.equal(&x, &y);
            for i in 0..w.lanes() {
                assert_eq!(equal.lane(i).declassify(), f.equal(&a[i], &b[i]).declassify());
            }
            (x, a) = (results[step], from_fn(|i| expected(step, i)));
        }
    }

    fn check_moves(&self, a: [E; LANES], b: [E; LANES]) {
        let (w, [x, y]) = (&self.wide, [a, b].map(|elements| self.import(&elements)));
        self.assert_lanes(&w.invert(&x), |i| self.single.invert(&a[i]));
        self.assert_lanes(&Select::select(w.mask(0x96a5), &x, &y), |i| [b, a][0x96a5 >> i & 1][i]);
        let [first, second] = w.lookup(&[[x, y], [y, x], [y, y]], from_fn(|i| i as u8 % 3));
        self.assert_lanes(&first, |i| [a, b, b][i % 3][i]);
        self.assert_lanes(&second, |i| [b, a, b][i % 3][i]);
        let (place, lanes, mut out) =
            (|i: usize| (11 * i + 5) % 32, w.lanes() / 4..w.lanes(), [y; 2]);
        w.gather(&mut out, lanes.clone(), &[[x, x], [y, y]], &from_fn(|i| place(i) as u8));
        let source = |i| {
            if place(i) % LANES < w.lanes() {
                [a, b].as_flattened()[place(i)]
            } else {
                self.single.zero()
            }
        };
        for part in &out {
            self.assert_lanes(part, |i| if lanes.contains(&i) { source(i) } else { b[i] });
        }
        w.permute(&mut out[0], &x, &from_fn(|i| (3 * i + 1) as u8 % w.lanes() as u8));
        self.assert_lanes(&out[0], |i| a[(3 * i + 1) % w.lanes()]);
    }
}

/// The real kernels meet every pair of values, and the slow twin some.
fn check<E: Element>(wide: &impl InLanes, single: &Single<E>, values: &[E]) {
    let from =
        |start: usize, stride: usize| from_fn(|i| values[(start + stride * i) % values.len()]);
    for lanes in [1, 4, 8, LANES] {
        Pair { wide: wide.narrowed(lanes), single }.check_moves(from(0, 1), from(lanes, 3));
    }
    let pair = Pair { wide: wide.narrowed(LANES), single };
    let shifts = if wide.backend() == "twin" { 2 } else { values.len() };
    for (start, shift) in (0..values.len())
        .step_by(LANES)
        .flat_map(|start| (0..shifts).map(move |shift| (start, shift)))
    {
        pair.check_arithmetic(from(start, 1), from(start + shift, 1));
    }
}

fn check_circuit<E: Element>(circuit: &dyn Circuit, f: &SinglePrime<E>, values: &[E]) {
    let places: [[usize; 4]; SLOTS] = from_fn(|i| [i, 15 - i, (3 * i + 1) % 16, (5 * i + 8) % 16]);
    for values in values.windows(2 * SLOTS).step_by(5) {
        let [mut state, operands] = [0, SLOTS].map(|start| {
            let (mut raw, mut slots) = (Slots::ZERO, Slots::ZERO);
            (0..SLOTS)
                .for_each(|slot| circuit.set(&mut raw, slot, &f.words(&values[start + slot])));
            circuit.convert(&raw, &mut slots);
            slots
        });
        circuit.run(&mut state, &operands, &[Round::new(places)], 3);
        let mut v = values.to_vec();
        for _ in 0..3 {
            let products =
                places.map(|[a, b, c, d]| f.mul(&f.sub(&v[a], &v[b]), &f.sub(&v[c], &v[d])));
            v[..SLOTS].copy_from_slice(&products);
        }
        circuit
            .get(&state, &mut |slot, words| assert_eq!(words, &f.words(&v[slot])[..words.len()]));
    }
}

/// Single calls make four products at once, from eight different operands.
fn check_fours<F: SingleBinaryField>(f: &F, values: &[F::Elem]) {
    let words = |elements: [[F::Elem; 2]; 2]| elements.map(|pair| pair.map(|a| f.words(&a)));
    for (i, j) in (0..values.len()).flat_map(|i| (0..values.len()).map(move |j| (i, j))) {
        let factors @ [a, b, c, d] =
            from_fn(|k| [i + k, j + 2 * k].map(|at| &values[at % values.len()]));
        let [ab, cd] = [[a, b], [c, d]].map(|pair| pair.map(|[x, y]| f.mul(x, y)));
        assert_eq!(words(f.mul_two_pairs(factors)), words([ab, cd]));
        assert_eq!(words(f.mul_and_square_pairs([a, b], c)), words([ab, c.map(|x| f.square(x))]));
    }
}

struct Case<'a, const N: usize>(&'a Field, Cpu, &'a str);

struct WithSingle<'a, S: ?Sized>(&'a Field, Arc<S>, &'a str);

impl<const N: usize> prime::Visitor for Case<'_, N> {
    type Output = Option<()>;

    fn visit<F: SinglePrimeField>(self, field: F) -> Option<()> {
        let single: Arc<SinglePrime<F::Elem>> = Arc::new(field);
        lanes::with_prime_lanes::<N, _>(single.clone(), self.1, WithSingle(self.0, single, self.2))
    }
}

impl<E: Element> lanes::Visitor for WithSingle<'_, SinglePrime<E>> {
    type Output = ();

    fn visit<const L: usize>(self, wide: PrimeLanes<L>, circuit: Option<Arc<dyn Circuit>>) {
        let (Self(field, f, backend), p) = (&self, self.0.size());
        assert_eq!(wide.backend(), *backend);
        // Elements whose limbs make carries run far in the lanes' own Montgomery form.
        let r_inverse = field.invert(&(two(52 * L) % &p)).unwrap();
        let limbs =
            (1..L).flat_map(|i| [two(52 * i) - 1u8, two(52 * i), &p >> (52 * i) << (52 * i)]);
        let heavy = limbs.chain(extremes(field)).map(|value| field.mul(&(value % &p), &r_inverse));
        let values = Vec::from_iter(
            extremes(field).into_iter().chain(heavy).map(|value: BigUint| f.element(&uint(&value))),
        );
        check(&wide, &**f, &values);
        let pair = Pair { wide, single: &**f };
        for a in values.windows(LANES).step_by(LANES) {
            let negated = pair.wide.neg(&pair.import(a.try_into().unwrap()));
            pair.assert_lanes(&pair.wide.half(&negated), |i| f.half(&f.neg(&a[i])));
        }
        circuit.inspect(|circuit| check_circuit(&**circuit, &**f, &values));
    }
}

impl<const N: usize> binary::Visitor for Case<'_, N> {
    type Output = Option<()>;

    fn visit<F: SingleBinaryField>(self, field: F) -> Option<()> {
        check_fours(
            &field,
            &Vec::from_iter(extremes(self.0).iter().map(|a| field.element(&uint(a)))),
        );
        let (single, f) = (Arc::new(field), uint(self.0.modulus()));
        let any: Arc<Single<F::Elem>> = single.clone();
        lanes::with_binary_lanes::<N, _>(&f, single, self.1, WithSingle(self.0, any, self.2))
    }
}

impl<E: Element> lanes::BinaryVisitor for WithSingle<'_, Single<E>> {
    type Output = ();

    fn visit<const L: usize>(self, wide: BinaryLanes<L>) {
        assert_eq!(wide.backend(), self.2);
        check(
            &wide,
            &*self.1,
            &Vec::from_iter(extremes(self.0).iter().map(|value| self.1.element(&uint(value)))),
        );
    }
}

#[test]
fn each_lane_computes_as_one_does() {
    for (backend, cpu) in lane_backends() {
        let has_lanes = |field: &Field| {
            let modulus: PublicUint = uint(field.modulus());
            for_width!(field.bits(), N => match field.is_binary() {
                true => binary::with_field_of_width::<N, _>(&modulus, cpu, Case::<N>(field, cpu, backend)),
                false => prime::with_field_of_width::<N, _>(&modulus, cpu, Case::<N>(field, cpu, backend)),
            })
            .is_some()
        };
        for field in all_fields() {
            assert_eq!(
                has_lanes(&field),
                field.bits() <= secant_arith::MAX_LANE_BITS,
                "{field:x?}"
            );
        }
    }
}
