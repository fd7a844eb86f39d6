//! The laws and the multipliers for secrets serve a field of several lanes as they are.
//!
//! The tests of `secant` compare one lane with the reference, on every curve.

use alloc::vec::Vec;
use core::array::from_fn;
use core::borrow::Borrow;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use secant_arith::binary::{self, BinaryField, SingleBinaryField};
use secant_arith::prime::{self, PrimeField, SinglePrimeField};
use secant_arith::{Cpu, Field, Logic, Mask, PublicUint, Select, SingleField, Uint};
use zeroize::Zeroize;

use super::window;
use crate::Shared;
use crate::law::jacobian::Element;
use crate::law::jacobian::{Affine, JacobianLaw, Shape};
use crate::law::lambda::{Coefficient, LambdaAffine, LambdaLaw};
use crate::law::{Law, add_complete};
use crate::recode::odd::{Digits, OddDigits};

const LANES: usize = 3;

/// One value for each lane.
#[derive(Clone, Copy)]
struct Lanes<T>([T; LANES]);

impl<T> Lanes<T> {
    fn of(lane: impl FnMut(usize) -> T) -> Self {
        Self(from_fn(lane))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Lanes<Mask> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::of(|i| self.0[i].$method(other.0[i]))
            }
        }
    )*};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Lanes<Mask> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Logic for Lanes<Mask> {}

impl<E: Select> Select<Lanes<Mask>> for Lanes<E> {
    fn select(mask: Lanes<Mask>, if_set: &Self, if_clear: &Self) -> Self {
        Self::of(|i| E::select(mask.0[i], &if_set.0[i], &if_clear.0[i]))
    }
}

impl<E: Zeroize> Zeroize for Lanes<E> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl Digits for Lanes<&OddDigits> {
    type Index = Lanes<u32>;
    type Mask = Lanes<Mask>;

    fn count(&self) -> usize {
        self.0[0].count()
    }

    fn get(&self, position: usize) -> (Lanes<u32>, Lanes<Mask>) {
        (Lanes::of(|i| self.0[i].get(position).0), Lanes::of(|i| self.0[i].get(position).1))
    }
}

type AnyField<E> = Shared<dyn SingleField<Elem = E, Mask = Mask, Index = u32>>;

/// The same field in each lane.
struct Wide<E>(AnyField<E>);

macro_rules! in_each_lane {
    ($($method:ident($($operand:ident),*) -> $output:ident;)*) => {$(
        fn $method(&self, $($operand: &Self::Elem),*) -> Self::$output {
            Lanes::of(|_i| self.0.$method($(&$operand.0[_i]),*))
        }
    )*};
}

impl<E: Element> Field for Wide<E> {
    type Elem = Lanes<E>;
    type Mask = Lanes<Mask>;
    type Index = Lanes<u32>;

    in_each_lane! {
        zero() -> Elem;
        one() -> Elem;
        add(a, b) -> Elem;
        sub(a, b) -> Elem;
        mul(a, b) -> Elem;
        square(a) -> Elem;
        invert(a) -> Elem;
        is_zero(a) -> Mask;
    }

    fn lookup<T: Borrow<[Lanes<E>; 2]>>(&self, table: &[T], index: Lanes<u32>) -> [Lanes<E>; 2] {
        from_fn(|j| Lanes::of(|i| table[index.0[i] as usize].borrow()[j].0[i]))
    }
}

impl<E: Element> PrimeField for Wide<E> {
    fn half(&self, a: &Lanes<E>) -> Lanes<E> {
        self.mul(a, &self.invert(&self.add(&self.one(), &self.one())))
    }
}

impl<E: Element> BinaryField for Wide<E> {
    fn mul_pair(&self, [a, b]: [&Lanes<E>; 2], [c, d]: [&Lanes<E>; 2]) -> [Lanes<E>; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    fn square_pair(&self, pair: [&Lanes<E>; 2], count: usize) -> [Lanes<E>; 2] {
        pair.map(|a| self.square_times(a, count))
    }
}

/// Gives each lane a different scalar, so that each in turn meets infinity and a doubling in the last
/// addition. `values` reads a lane of a point. The expected ones come from adding G over and over.
fn check_every_scalar<L: Law<Mask = Lanes<Mask>, Index = Lanes<u32>>>(
    law: &L,
    g: &L::Affine,
    n: u64,
    values: impl Fn(&L::Affine, usize) -> [u64; 2],
) {
    let mut multiple = law.infinity();
    let expected = Vec::from_iter((0..n).map(|_| {
        let point = values(&law.normalize(&multiple), 0);
        add_complete(law, &mut multiple, g);
        point
    }));
    assert!(law.is_infinity(&multiple).0[0].declassify() && expected[1] != expected[2]);

    let (mut row, order) = ([law.blank(); window::ROW], PublicUint::from_word(n));
    law.odd_multiples(&law.lift(g), &mut row);
    for k in 0..n {
        let scalars: [_; LANES] = from_fn(|i| (k * (i as u64 + 1) + i as u64) % n);
        let digits = scalars.map(|k| window::digits(&Uint::from_word(k), &order));
        let product = law.normalize(&window::mul(law, &row, &Lanes(digits.each_ref())));
        assert_eq!(from_fn(|i| values(&product, i)), scalars.map(|k| expected[k as usize]));
    }
}

struct Toy;

/// y² = x³ − 3x + 4 modulo 113 has 131 points.
impl prime::Visitor for Toy {
    type Output = ();

    fn visit<F: SinglePrimeField>(self, field: F) {
        check_prime(Shared::new(field));
    }
}

fn check_prime<E: Element>(f: AnyField<E>) {
    let law = JacobianLaw { field: Shared::new(Wide(f.clone())), shape: Shape::MinusThree };
    let g = Affine([0, 2].map(|value| Lanes([f.element(&Uint::from_word(value)); _])));
    check_every_scalar(&law, &g, 131, |p, i| p.0.map(|lanes| f.value(&lanes.0[i]).words()[0]));
}

/// y² + xy = x³ + x² + t over GF(2^9) has 2·241 points.
impl binary::Visitor for Toy {
    type Output = ();

    fn visit<F: SingleBinaryField>(self, f: F) {
        // λ² + λ = x² + a + b/x², and the points with Tr(x) = Tr(a) are the subgroup.
        let point = |x| {
            let (x, b) = (f.element(&Uint::from_word(x)), f.element(&Uint::from_word(2)));
            let xx = f.square(&x);
            let (l, exists) =
                f.solve_quadratic(&f.add(&f.add(&xx, &f.one()), &f.mul(&b, &f.invert(&xx))));
            (exists & f.trace(&x)).declassify().then_some([x, l])
        };
        let g = (1..512).find_map(point).unwrap();
        check_binary(Shared::new(f), g);
    }
}

fn check_binary<E: Element>(f: AnyField<E>, g: [E; 2]) {
    let law = LambdaLaw { field: Shared::new(Wide(f.clone())), a: Coefficient::One };
    let g = LambdaAffine(g.map(|element| Lanes([element; _])));
    check_every_scalar(&law, &g, 241, |p, i| p.0.map(|lanes| f.value(&lanes.0[i]).words()[0]));
}

#[test]
fn lanes_of_a_prime_field_multiply_independently() {
    prime::with_field(&PublicUint::from_word(113), Cpu::PORTABLE, Toy);
}

#[test]
fn lanes_of_a_binary_field_multiply_independently() {
    binary::with_field(&PublicUint::from_word(0x203), Cpu::PORTABLE, Toy);
}
