//! GF(p) on arrays of t words. BHLM01, §3; DMPW98, §3.

mod invert;
mod multiply;
mod reduce;
mod solinas;

use std::marker::PhantomData;

use num_bigint::BigUint;

use super::assembled::{Assembled, Binary, Inverter, Multiplier, Reducer, Squarer};
use super::assembled::{in_place, multiplier, squarer};
use super::choice::{Picker, Prepared, Recipe, require, wrong_word_size};
use super::words::{self, Word};
use super::{Choice, Element, Field, Modulus, Wide};
use crate::Result;

/// The reductions for the NIST primes, in their order.
const SOLINAS: [&str; 5] =
    ["reduce-p192", "reduce-p224", "reduce-p256", "reduce-p384", "reduce-p521"];

/// A prime of t words.
#[derive(Clone, Copy)]
pub(super) struct Prime<W> {
    p: Wide,
    pub(super) t: usize,
    word: PhantomData<W>,
}

pub(super) fn new(p: &BigUint, choice: &Choice) -> Result<Box<dyn Field>> {
    match choice.word_bits.unwrap_or(64) {
        8 => Prime::<u8>::new(p).assemble(choice),
        16 => Prime::<u16>::new(p).assemble(choice),
        32 => Prime::<u32>::new(p).assemble(choice),
        64 => Prime::<u64>::new(p).assemble(choice),
        bits => Err(wrong_word_size(bits, "a prime field has words of 8, 16, 32 or 64 bits")),
    }
}

impl<W: Word> Prime<W> {
    const ADD: &[Recipe<Self, Binary>] =
        &[("fp-add", |p| Ok(in_place(p.t, move |c, b| add(c, b, p.words()))))];

    const MUL: &[Recipe<Self, Multiplier>] = &[
        ("fp-mul-comba", |p| Ok(multiplier::<W>(p.t, 0, |a, b, c, _| multiply::comba(a, b, c)))),
        ("fp-mul-schoolbook", |p| {
            Ok(multiplier::<W>(p.t, 0, |a, b, c, _| multiply::schoolbook(a, b, c)))
        }),
        ("fp-mul-karatsuba", |p| {
            Ok(multiplier::<W>(p.t, 4 * p.t + 8, |a, b, c, scratch| {
                multiply::karatsuba(2, a, b, c, scratch);
            }))
        }),
    ];

    const SQR: &[Recipe<Self, Squarer>] = &[
        ("fp-sqr-comba", |p| Ok(squarer::<W>(p.t, multiply::comba_square))),
        ("fp-sqr-guajardo-paar", |p| Ok(squarer::<W>(p.t, multiply::guajardo_paar_square))),
    ];

    const REDUCE: &[Recipe<Self, Reducer>] = &[
        ("reduce-barrett", |p| Ok(reduce::barrett(p))),
        ("reduce-montgomery", |p| Ok(reduce::montgomery(p))),
        (SOLINAS[0], |p| p.solinas(0, solinas::p192)),
        (SOLINAS[1], |p| p.solinas(1, solinas::p224)),
        (SOLINAS[2], |p| p.solinas(2, solinas::p256)),
        (SOLINAS[3], |p| p.solinas(3, solinas::p384)),
        (SOLINAS[4], |p| p.solinas(4, solinas::p521)),
    ];

    const INV: &[Recipe<Self, Inverter>] = &[
        ("fp-inv-binary", |p| p.inverter(invert::binary)),
        ("fp-inv-euclid", |p| p.inverter(invert::euclid)),
        ("fp-inv-montgomery", |p| p.inverter(invert::kaliski)),
    ];

    pub(super) fn new(p: &BigUint) -> Self {
        Self {
            p: Wide::from_number(p),
            t: (p.bits() as usize).div_ceil(W::BITS),
            word: PhantomData,
        }
    }

    fn assemble(self, choice: &Choice) -> Result<Box<dyn Field>> {
        let modulus = Modulus::Prime(self.number());
        let nist = Modulus::nist_primes().iter().position(|nist| *nist == modulus);
        let reduce = choice.reduce.unwrap_or(nist.map_or("reduce-barrett", |i| SOLINAS[i]));
        let mut picker = Picker { parameters: self, ids: Vec::new() };
        let (add, inv) = (choice.add.unwrap_or("fp-add"), choice.inv.unwrap_or("fp-inv-binary"));
        let (mul, sqr) =
            (choice.mul.unwrap_or("fp-mul-comba"), choice.sqr.unwrap_or("fp-sqr-comba"));
        Ok(Box::new(Assembled {
            modulus,
            add: picker.pick("prime-field addition", add, Self::ADD)?,
            sub: in_place(self.t, move |c, b| sub(c, b, self.words())),
            mul: picker.pick("prime-field multiplication", mul, Self::MUL)?,
            sqr: picker.pick("prime-field squaring", sqr, Self::SQR)?,
            reducer: picker.pick("prime-field reduction", reduce, Self::REDUCE)?,
            inverter: picker.pick("prime-field inversion", inv, Self::INV)?,
            ids: picker.ids,
        }))
    }

    fn solinas(self, index: usize, reduce: fn(&Wide, &Self) -> Element) -> Prepared<Reducer> {
        let nist = &Modulus::nist_primes()[index];
        require(nist.size() == self.number(), format!("it needs the prime of P-{}", nist.bits()))?;
        Ok(Reducer::plain(move |c| reduce(c, &self)))
    }

    fn inverter(self, invert: fn(&Element, &Self) -> Element) -> Prepared<Inverter> {
        Ok(Inverter::Inverse(Box::new(move |a| invert(a, &self))))
    }

    fn words(&self) -> &[W] {
        &self.p.words()[..self.t]
    }

    /// p in t + 1 words.
    fn padded(&self) -> &[W] {
        &self.p.words()[..=self.t]
    }

    fn number(&self) -> BigUint {
        Element::from_words(self.words()).to_number()
    }
}

/// c = c + b mod p. BHLM01, Algorithm 1.
#[inline]
fn add<W: Word>(c: &mut [W], b: &[W], p: &[W]) {
    if words::add(c, b) || !words::is_below(c, p) {
        words::sub(c, p);
    }
}

/// c = c − b mod p. BHLM01, Algorithm 2.
#[inline]
fn sub<W: Word>(c: &mut [W], b: &[W], p: &[W]) {
    if words::sub(c, b) {
        words::add(c, p);
    }
}

/// Subtracts p until c is below it. Both have one length.
#[inline]
fn subtract_while_above<W: Word>(c: &mut [W], p: &[W]) {
    while !words::is_below(c, p) {
        words::sub(c, p);
    }
}
