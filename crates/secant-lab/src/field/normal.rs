//! GF(2^m) in a Gaussian normal basis, of which types I and II are the optimal ones. Lin04, §3.
//!
//! The coordinate at β^(2^i) is bit m − 1 − i, so 1 is all ones and squaring rotates to the right.

use std::cell::RefCell;
use std::iter::successors;

use num_bigint::BigUint;

use super::choice::wrong_word_size;
use super::primality::is_prime;
use super::words::{self, Word};
use super::{Choice, Element, Field, Modulus, Wide};
use crate::Result;

pub(super) const MAX_TYPE: usize = 256;

const IDS: [&str; 4] = ["nb-basis", "nb-mul", "nb-sqr", "nb-inv-itoh-tsujii"];

pub(super) fn new(m: usize, basis_type: usize, choice: &Choice) -> Result<Box<dyn Field>> {
    let algorithms = Choice { word_bits: None, ..*choice };
    algorithms.allow_only(&IDS, "a normal basis has one algorithm for each operation")?;
    match choice.word_bits.unwrap_or(64) {
        32 => Ok(Box::new(Normal::<u32>::new(m, basis_type))),
        64 => Ok(Box::new(Normal::<u64>::new(m, basis_type))),
        bits => Err(wrong_word_size(bits, "a normal basis has words of 32 or 64 bits")),
    }
}

/// Whether the basis of type T exists: p = Tm + 1 is prime, and 2^T has order m modulo p.
///
/// For T = 1 that is Lin04 §3.1.2: 2 generates the units. For T = 2 it is §3.1.3: 2 generates the
/// units, or p ≡ 3 mod 4 and 2 generates the squares. The paper leaves out that p must be prime
/// in the first of these too.
pub(super) fn exists(m: usize, basis_type: usize) -> bool {
    let p = basis_type * m + 1;
    is_prime(&p.into()) && order(power(2, basis_type, p), p) == Some(m)
}

fn powers(x: usize, p: usize) -> impl Iterator<Item = usize> {
    successors(Some(1), move |power| Some(power * x % p))
}

fn power(x: usize, exponent: usize, p: usize) -> usize {
    (0..exponent).fold(1, |power, _| power * x % p)
}

fn order(x: usize, p: usize) -> Option<usize> {
    powers(x, p).take(p).skip(1).position(|power| power == 1).map(|i| i + 1)
}

/// For each i, the j at which λ⁽⁰⁾ has a one: where β^(2^i)·β^(2^j) has the term β.
///
/// β^(2^i) is the sum of ζ^x over the x in 2^i·H, where ζ^p = 1 and H is the subgroup of order T.
/// A product has β for each x + y = 1, and for each x + y = 0, since 1 is the sum of the basis.
/// So for type I the rule is 2^i + 2^j ≡ 0 or 1, and for type II it is 2^i ± 2^j ≡ ±1.
pub(super) fn lambda(m: usize, basis_type: usize) -> Vec<Vec<usize>> {
    let p = basis_type * m + 1;
    let mut coset = vec![0; p];
    for h in (1..p).filter(|&h| power(h, basis_type, p) == 1) {
        for (i, x) in powers(2, p).take(m).enumerate() {
            coset[h * x % p] = i;
        }
    }
    let mut ones = vec![vec![false; m]; m];
    for x in 1..p {
        for y in [p - x, p + 1 - x].into_iter().filter(|&y| y != p) {
            ones[coset[x]][coset[y]] ^= true;
        }
    }
    ones.iter().map(|row| (0..m).filter(|&j| row[j]).collect()).collect()
}

pub(super) struct Normal<W> {
    modulus: Modulus,
    m: usize,
    lambda: Vec<Vec<usize>>,
    /// Room for the m rotations of a factor.
    rotations: RefCell<Vec<W>>,
}

impl<W: Word> Normal<W> {
    pub(super) fn new(m: usize, basis_type: usize) -> Self {
        let (modulus, lambda) = (Modulus::Normal { m, basis_type }, lambda(m, basis_type));
        Self { modulus, m, lambda, rotations: RefCell::new(vec![W::ZERO; m * m.div_ceil(W::BITS)]) }
    }

    /// Two copies of a end to end, in which each run of m bits is a rotation.
    fn repeated(&self, a: &Element) -> Wide {
        let a = &a.words::<W>()[..self.m.div_ceil(W::BITS)];
        let mut twice = Wide::from_words(a);
        words::xor_at(twice.words_mut(), a, self.m);
        twice
    }

    /// a^(2^k), for k up to m, by one rotation. Lin04, §3.1.
    fn frobenius(&self, a: &Element, k: usize) -> Element {
        let mut power = Element::ZERO;
        let out = &mut power.words_mut::<W>()[..self.m.div_ceil(W::BITS)];
        rotate_right(out, &self.repeated(a), k);
        words::keep_bits(out, self.m);
        power
    }

    /// c_k = Σ λ⁽⁰⁾_ij·a_(i+k)·b_(j+k), for all k at once. Lin04, formulas (3) to (5).
    fn multiply(&self, a: &Element, b: &Element) -> Element {
        let (m, s) = (self.m, self.m.div_ceil(W::BITS));
        let (a, b, mut rotations) =
            (self.repeated(a), self.repeated(b), self.rotations.borrow_mut());
        for (j, rotation) in rotations.chunks_exact_mut(s).enumerate() {
            rotate_right(rotation, &b, m - j);
        }
        let mut c = Element::ZERO;
        for (i, row) in self.lambda.iter().enumerate() {
            for (k, c) in c.words_mut::<W>()[..s].iter_mut().enumerate() {
                let sum = row.iter().fold(W::ZERO, |sum, j| sum ^ rotations[j * s + k]);
                *c ^= words::word_at::<W>(a.words(), m - i + W::BITS * k) & sum;
            }
        }
        words::keep_bits(&mut c.words_mut::<W>()[..s], m);
        c
    }

    /// a^(2^m − 2), in ⌊log₂(m − 1)⌋ + weight(m − 1) − 1 products. Lin04, §3.2.
    ///
    /// `field` makes the products: it is this field, or one that counts for it.
    pub(super) fn itoh_tsujii(&self, field: &dyn Field, a: &Element) -> Element {
        let n = self.m - 1;
        // Here b = a^(2^k − 1), where k is the bits of n above `shift`.
        let mut b = *a;
        for shift in (0..n.ilog2()).rev() {
            b = field.mul(&self.frobenius(&b, n >> (shift + 1)), &b);
            if n >> shift & 1 == 1 {
                b = field.mul(&self.frobenius(&b, 1), a);
            }
        }
        self.frobenius(&b, 1)
    }
}

/// Writes a rotation from two copies end to end. The bits above m are left unspecified.
#[inline]
fn rotate_right<W: Word>(out: &mut [W], repeated: &Wide, count: usize) {
    for (k, word) in out.iter_mut().enumerate() {
        *word = words::word_at(repeated.words(), count + W::BITS * k);
    }
}

impl<W: Word> Field for Normal<W> {
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    fn algorithms(&self) -> Vec<&'static str> {
        IDS.to_vec()
    }

    fn table_bytes(&self) -> usize {
        self.lambda.iter().map(|row| size_of_val(&row[..])).sum()
    }

    fn element(&self, value: &BigUint) -> Element {
        Element::below(&self.modulus.size(), value)
    }

    fn value(&self, a: &Element) -> BigUint {
        a.to_number()
    }

    fn one(&self) -> Element {
        let mut one = Element::ZERO;
        let ones = &mut one.0[..self.m.div_ceil(64)];
        ones.fill(u64::MAX);
        words::keep_bits(ones, self.m);
        one
    }

    fn is_zero(&self, a: &Element) -> bool {
        a.is_zero(self.m)
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        a.xor(b, self.m)
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.add(a, b)
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.multiply(a, b)
    }

    fn sqr(&self, a: &Element) -> Element {
        self.frobenius(a, 1)
    }

    fn inv(&self, a: &Element) -> Element {
        self.itoh_tsujii(self, a)
    }
}
