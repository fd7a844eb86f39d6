//! The five operations modulo a prime that is known to the generator.
//!
//! Every operation needs and yields values below p.

use super::function::{ADD, Function, SUB, in_memory, op, words};
use super::{mersenne, product};

pub(super) const ONES: u64 = u64::MAX;

pub(super) struct Prime {
    pub(super) name: &'static str,
    pub(super) words: &'static [u64],
    pub(super) form: Form,
}

/// How elements are held, and what reduces the words of a product.
pub(super) enum Form {
    Montgomery(Reduction),
    Plain(Reduction),
    /// Plain, with all five operations from `mersenne`.
    Mersenne,
}

type Reduction = fn(&mut Function, &Prime, &[String]) -> Vec<String>;

impl Prime {
    pub(super) fn mul(&self, f: &mut Function) -> Vec<String> {
        let (Form::Montgomery(reduce) | Form::Plain(reduce)) = self.form else {
            return mersenne::mul(f);
        };
        let t = product::multiply(f, self.words.len());
        reduce(f, self, &t)
    }

    pub(super) fn square(&self, f: &mut Function) -> Vec<String> {
        let (Form::Montgomery(reduce) | Form::Plain(reduce)) = self.form else {
            return mersenne::square(f);
        };
        let n = self.words.len();
        let bits = 64 * n - self.words[n - 1].leading_zeros() as usize;
        let t = product::square(f, n, (2 * bits).div_ceil(64));
        reduce(f, self, &t)
    }

    pub(super) fn add(&self, f: &mut Function) -> Vec<String> {
        let a = self.in_registers(f, "a");
        if let Form::Mersenne = self.form {
            return mersenne::add(f, &a, &in_memory("b", 0..a.len()));
        }
        let b = self.in_registers(f, "b");
        f.block();
        f.chain(ADD, &a, &b);
        op!(f, "sbb $mask, $mask");
        let reduced = words("d", a.len());
        f.block();
        reduced.iter().zip(self.gap()).for_each(|(d, word)| op!(f, "mov {d}, {word:#x}"));
        f.chain(ADD, &reduced, &a);
        // The sum is p or more if either addition carried.
        op!(f, "sbb $mask, 0");
        f.chain(["cmovnz"; 2], &a, &reduced);
        a
    }

    pub(super) fn sub(&self, f: &mut Function) -> Vec<String> {
        let a = self.in_registers(f, "a");
        if let Form::Mersenne = self.form {
            return mersenne::sub(f, &a, &in_memory("b", 0..a.len()));
        }
        let b = self.in_registers(f, "b");
        f.block();
        f.chain(SUB, &a, &b);
        op!(f, "sbb $mask, $mask");
        self.add_masked(f, &a);
        a
    }

    /// a/2: add p if a is odd, then shift with the carry on top.
    pub(super) fn half(&self, f: &mut Function) -> Vec<String> {
        let a = self.in_registers(f, "a");
        if let Form::Mersenne = self.form {
            return mersenne::half(f, &a);
        }
        f.block();
        op!(f, "bt {}, 0", a[0]);
        op!(f, "sbb $mask, $mask");
        self.add_masked(f, &a);
        a.iter().rev().for_each(|word| op!(f, "rcr {word}, 1"));
        a
    }

    fn in_registers(&self, f: &mut Function, argument: &str) -> Vec<String> {
        let words = words(argument, self.words.len());
        f.unpack(&format!("*{argument}"), &words);
        words
    }

    /// The words of 2^(64N) − p. As p is odd, negating it carries out of no word.
    pub(super) fn gap(&self) -> impl Iterator<Item = u64> {
        self.words.iter().enumerate().map(|(i, word)| !word + u64::from(i == 0))
    }

    /// A sum below 2p modulo p, if a or b has the gap added: then a carry means p or more.
    pub(super) fn add_words_less_p(
        &self,
        f: &mut Function,
        a: &[String],
        b: &[String],
    ) -> Vec<String> {
        f.block();
        f.chain(ADD, a, b);
        op!(f, "mov $mask, -1");
        op!(f, "adc $mask, 0");
        self.add_masked(f, a);
        a.to_vec()
    }

    /// Adds p & mask, and leaves the block open with the carry in CF.
    fn add_masked(&self, f: &mut Function, a: &[String]) {
        f.block();
        let masked = self.words.iter().enumerate().map(|(i, &word)| match word {
            0 => "0".to_owned(),
            ONES => "$mask".to_owned(),
            0xffff_ffff => {
                op!(f, "mov $m{i}:e, $mask:e");
                format!("$m{i}")
            }
            _ => {
                op!(f, "mov $m{i}, {word:#x}");
                op!(f, "and $m{i}, $mask");
                format!("$m{i}")
            }
        });
        let masked: Vec<_> = masked.collect();
        f.chain(ADD, a, &masked);
    }
}
