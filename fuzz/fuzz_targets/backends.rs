//! Runs one program of field operations on the portable kernels and on the CPU's, and compares.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use secant_arith::binary::{self, SingleBinaryField};
use secant_arith::prime::{self, SinglePrimeField};
use secant_arith::{Cpu, MAX_FIELD_BITS, PublicUint, SingleField, Uint};

#[derive(Arbitrary, Debug)]
struct Input {
    curve: u8,
    /// Replaces that curve's prime or polynomial. It need not give a field.
    modulus: Option<Vec<Word>>,
    steps: Vec<Step>,
}

/// Carries go wrong at the extremes, which random words never reach.
#[derive(Arbitrary, Debug)]
enum Word {
    Zeros,
    Ones,
    TopBit,
    Any(u64),
}

/// Works on two registers, and leaves its result in the first.
#[derive(Arbitrary, Debug)]
enum Step {
    Load(Vec<Word>),
    Swap,
    Add,
    Subtract,
    Multiply,
    Square,
    Invert,
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let curve = secant_fuzz::choose(input.curve).curve();
    let is_binary = match curve.field() {
        secant::Field::Prime { .. } => false,
        secant::Field::Binary { .. } => true,
        // A normal basis has no kernels: it computes in a polynomial one.
        _ => return,
    };
    let modulus = secant_fuzz::modulus(curve);
    let modulus =
        input.modulus.as_deref().map_or(PublicUint::from_be_bytes(&modulus).unwrap(), number).with_bit(0);
    if modulus.bits_vartime() < 3 {
        return;
    }
    let [portable, native] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| match is_binary {
        true => binary::with_field(&modulus, cpu, &input),
        false => prime::with_field(&modulus, cpu, &input),
    });
    assert_eq!(portable, native);
});

fn number(words: &[Word]) -> PublicUint {
    let words = words.iter().take(MAX_FIELD_BITS / 64).map(|word| match *word {
        Word::Zeros => 0,
        Word::Ones => u64::MAX,
        Word::TopBit => 1 << 63,
        Word::Any(word) => word,
    });
    PublicUint::from_words(&Vec::from_iter(words))
}

/// The value after each step.
type Values = Vec<[u64; Uint::WORDS]>;

impl prime::Visitor for &Input {
    type Output = Values;

    fn visit<F: SinglePrimeField>(self, field: F) -> Values {
        self.run(&field, |value| field.reduce(value.words()))
    }
}

impl binary::Visitor for &Input {
    type Output = Values;

    fn visit<F: SingleBinaryField>(self, field: F) -> Values {
        let excess = Uint::BITS - field.degree();
        self.run(&field, |value| field.element(&value.shl(excess).shr(excess)))
    }
}

impl Input {
    fn run<F: SingleField>(&self, f: &F, load: impl Fn(PublicUint) -> F::Elem) -> Values {
        let (mut a, mut b) = (f.zero(), f.one());
        let run_step = |step: &Step| {
            a = match step {
                Step::Load(words) => load(number(words)),
                Step::Swap => std::mem::replace(&mut b, a),
                Step::Add => f.add(&a, &b),
                Step::Subtract => f.sub(&a, &b),
                Step::Multiply => f.mul(&a, &b),
                Step::Square => f.square(&a),
                Step::Invert if self.modulus.is_some() => a,
                Step::Invert => {
                    let inverse = f.invert(&a);
                    assert!((f.equal(&f.mul(&a, &inverse), &f.one()) | f.is_zero(&a)).declassify());
                    inverse
                }
            };
            // The backends share their reduction, so a law has to check that.
            let (left, right) = (f.mul(&f.add(&a, &b), &a), f.add(&f.square(&a), &f.mul(&b, &a)));
            assert!(f.equal(&left, &right).declassify());
            *f.value(&a).words()
        };
        self.steps.iter().take(64).map(run_step).collect()
    }
}
