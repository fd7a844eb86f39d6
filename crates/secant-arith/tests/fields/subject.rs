//! Any field of the product behind one interface, so that each test is compiled once.

use std::any::Any;

use secant_arith::binary::{self, SingleBinaryField};
use secant_arith::prime::{self, SinglePrimeField};
use secant_arith::{Mask, Select, SingleField, Uint};
use secant_reference::{self as reference, BigUint};

use crate::support::{on_each_backend, uint};

/// An element in the field's internal form, however far that is reduced.
pub(crate) type Element = Box<dyn Any>;

/// An operation on (a, b). Those of one operand ignore b.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Square,
    SquareTimes(usize),
    Invert,
    Select(bool),
    // Prime fields only.
    Neg,
    Half,
    // Binary fields only: one lane of a pair, while the other lane works on something else.
    MulInLane(usize),
    SquareTimesInLane(usize, usize),
}

impl Op {
    /// The field's sums and products of two operands.
    pub(crate) fn of_two(field: &reference::Field) -> Vec<Self> {
        let lanes = [0, 1].map(Self::MulInLane).into_iter().filter(|_| field.is_binary());
        [Self::Add, Self::Sub, Self::Mul].into_iter().chain(lanes).collect()
    }

    /// The field's operations of one operand, but for inversion.
    pub(crate) fn of_one(field: &reference::Field) -> Vec<Self> {
        let own = match field.is_binary() {
            true => [(0, 1), (1, 1), (1, 4)]
                .map(|(lane, count)| Self::SquareTimesInLane(lane, count))
                .to_vec(),
            false => vec![Self::Neg, Self::Half],
        };
        [vec![Self::Square, Self::SquareTimes(0), Self::SquareTimes(3)], own].concat()
    }

    pub(crate) fn by_reference(self, f: &reference::Field, a: &BigUint, b: &BigUint) -> BigUint {
        match self {
            Self::Add => f.add(a, b),
            Self::Sub => f.sub(a, b),
            Self::Mul | Self::MulInLane(_) => f.mul(a, b),
            Self::Square => f.square(a),
            Self::SquareTimes(count) | Self::SquareTimesInLane(_, count) => {
                (0..count).fold(a.clone(), |a, _| f.square(&a))
            }
            Self::Invert => f.invert(a).unwrap_or_default(),
            Self::Neg => f.neg(a),
            Self::Half => f.mul(a, &((f.modulus() + 1u8) >> 1)),
            Self::Select(first) => if first { a } else { b }.clone(),
        }
    }
}

pub(crate) trait Subject {
    fn backend(&self) -> &'static str;
    fn zero_and_one(&self) -> [Element; 2];
    fn element(&self, value: &BigUint) -> Element;
    fn value(&self, a: &Element) -> BigUint;
    fn apply(&self, op: Op, a: &Element, b: &Element) -> Element;
    fn is_zero(&self, a: &Element) -> bool;
    fn equal(&self, a: &Element, b: &Element) -> bool;
    /// Each entry of the table, read through the constant-time scan.
    fn scan(&self, table: &[[BigUint; 2]]) -> Vec<[BigUint; 2]>;
    /// The entries at these indices, read together.
    fn scan_all(&self, table: &[[BigUint; 2]], indices: &[u32]) -> Vec<[BigUint; 2]>;
}

pub(crate) trait PrimeSubject: Subject {
    fn reduce(&self, words: &[u64]) -> BigUint;
    fn pow(&self, a: &BigUint, exponent: &BigUint) -> BigUint;
    fn sqrt(&self, a: &BigUint) -> Option<BigUint>;
}

pub(crate) trait BinarySubject: Subject {
    fn is_field(&self) -> bool;
    fn trace(&self, a: &BigUint) -> bool;
    fn sqrt(&self, a: &BigUint) -> BigUint;
    fn solve_quadratic(&self, c: &BigUint) -> Option<BigUint>;
}

/// The field on each backend.
pub(crate) fn subjects(field: &reference::Field) -> Vec<Box<dyn Subject>> {
    if field.is_binary() {
        binary_subjects(field).into_iter().map(|subject| subject as _).collect()
    } else {
        prime_subjects(field).into_iter().map(|subject| subject as _).collect()
    }
}

pub(crate) fn prime_subjects(field: &reference::Field) -> Vec<Box<dyn PrimeSubject>> {
    on_each_backend(
        field,
        |cpu| prime::with_field(&uint(field.modulus()), cpu, Erase),
        |f| f.backend(),
    )
}

pub(crate) fn binary_subjects(field: &reference::Field) -> Vec<Box<dyn BinarySubject>> {
    on_each_backend(
        field,
        |cpu| binary::with_field(&uint(field.modulus()), cpu, Erase),
        |f| f.backend(),
    )
}

pub(crate) fn big(value: &Uint) -> BigUint {
    BigUint::from_bytes_le(value.words().map(u64::to_le_bytes).as_flattened())
}

struct Erase;

impl prime::Visitor for Erase {
    type Output = Box<dyn PrimeSubject>;

    fn visit<F: SinglePrimeField>(self, field: F) -> Self::Output {
        let apply_own = |f: &F, op, a: &_, _: &_| match op {
            Op::Neg => f.neg(a),
            Op::Half => f.half(a),
            _ => panic!("prime fields have no {op:?}"),
        };
        Box::new(Erased { field, apply_own })
    }
}

impl binary::Visitor for Erase {
    type Output = Box<dyn BinarySubject>;

    fn visit<F: SingleBinaryField>(self, field: F) -> Self::Output {
        let apply_own = |f: &F, op, a: &_, b: &_| match op {
            Op::MulInLane(0) => f.mul_pair([a, b], [b, b])[0],
            Op::MulInLane(1) => f.mul_pair([a, a], [a, b])[1],
            Op::SquareTimesInLane(0, count) => f.square_pair([a, b], count)[0],
            Op::SquareTimesInLane(1, count) => f.square_pair([b, a], count)[1],
            _ => panic!("binary fields have no {op:?}"),
        };
        Box::new(Erased { field, apply_own })
    }
}

type Apply<F, E> = fn(&F, Op, &E, &E) -> E;

struct Erased<F: SingleField> {
    field: F,
    /// The operations of this family alone.
    apply_own: Apply<F, F::Elem>,
}

impl<F: SingleField> Erased<F> {
    fn open(a: &Element) -> &F::Elem {
        a.downcast_ref().expect("the element is this field's")
    }

    fn import(&self, value: &BigUint) -> F::Elem {
        self.field.element(&uint(value))
    }

    fn export(&self, a: &F::Elem) -> BigUint {
        big(&self.field.value(a))
    }

    fn import_points(&self, points: &[[BigUint; 2]]) -> Vec<[F::Elem; 2]> {
        points.iter().map(|[x, y]| [self.import(x), self.import(y)]).collect()
    }

    fn export_points(&self, points: impl Iterator<Item = [F::Elem; 2]>) -> Vec<[BigUint; 2]> {
        points.map(|point| [self.export(&point[0]), self.export(&point[1])]).collect()
    }

    fn export_if(&self, (a, exists): (F::Elem, Mask)) -> Option<BigUint> {
        exists.declassify().then(|| self.export(&a))
    }
}

impl<F: SingleField> Subject for Erased<F> {
    fn backend(&self) -> &'static str {
        self.field.backend()
    }

    fn zero_and_one(&self) -> [Element; 2] {
        [Box::new(self.field.zero()), Box::new(self.field.one())]
    }

    fn element(&self, value: &BigUint) -> Element {
        Box::new(self.import(value))
    }

    fn value(&self, a: &Element) -> BigUint {
        self.export(Self::open(a))
    }

    fn apply(&self, op: Op, a: &Element, b: &Element) -> Element {
        let (f, a, b) = (&self.field, Self::open(a), Self::open(b));
        Box::new(match op {
            Op::Add => f.add(a, b),
            Op::Sub => f.sub(a, b),
            Op::Mul => f.mul(a, b),
            Op::Square => f.square(a),
            Op::SquareTimes(count) => f.square_times(a, count),
            Op::Invert => f.invert(a),

            Op::Select(first) => Select::select(Mask::from_low_bit(first.into()), a, b),
            _ => (self.apply_own)(f, op, a, b),
        })
    }

    fn is_zero(&self, a: &Element) -> bool {
        self.field.is_zero(Self::open(a)).declassify()
    }

    fn equal(&self, a: &Element, b: &Element) -> bool {
        self.field.equal(Self::open(a), Self::open(b)).declassify()
    }

    fn scan(&self, table: &[[BigUint; 2]]) -> Vec<[BigUint; 2]> {
        let table = self.import_points(table);
        self.export_points((0..table.len() as u32).map(|index| self.field.lookup(&table, index)))
    }

    fn scan_all(&self, table: &[[BigUint; 2]], indices: &[u32]) -> Vec<[BigUint; 2]> {
        let mut entries = vec![[self.field.one(); 2]; indices.len()];
        self.field.lookup_all(&self.import_points(table), indices, &mut entries);
        self.export_points(entries.into_iter())
    }
}

impl<F: SinglePrimeField> PrimeSubject for Erased<F> {
    fn reduce(&self, words: &[u64]) -> BigUint {
        self.export(&self.field.reduce(words))
    }

    fn pow(&self, a: &BigUint, exponent: &BigUint) -> BigUint {
        self.export(&prime::pow_vartime(&self.field, &self.import(a), &uint(exponent)))
    }

    fn sqrt(&self, a: &BigUint) -> Option<BigUint> {
        self.export_if(prime::sqrt(&self.field, &self.import(a)))
    }
}

impl<F: SingleBinaryField> BinarySubject for Erased<F> {
    fn is_field(&self) -> bool {
        self.field.is_field_vartime()
    }

    fn trace(&self, a: &BigUint) -> bool {
        self.field.trace(&self.import(a)).declassify()
    }

    fn sqrt(&self, a: &BigUint) -> BigUint {
        self.export(&self.field.sqrt(&self.import(a)))
    }

    fn solve_quadratic(&self, c: &BigUint) -> Option<BigUint> {
        self.export_if(self.field.solve_quadratic(&self.import(c)))
    }
}
