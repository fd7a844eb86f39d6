//! GF(2^m) as polynomials of degree below n over GF(2^r), where m = nr. DMPW98, §4.1; WSS03, §2.
//!
//! A reconstruction after De Win, Bosselaers, Vandenberghe, De Gersem and Vandewalle, "A fast
//! software implementation for arithmetic operations in GF(2^n)": the coefficients multiply by
//! tables of logarithms. Values stay those of the polynomial basis, so the extension is defined by
//! the minimal polynomial of x, which is dense where theirs is sparse.

use std::iter::successors;
use std::mem::swap;

use num_bigint::BigUint;

use crate::field::matrix::{Matrix, powers};
use crate::field::modulus::power_of_two;
use crate::field::words::{self, Word};
use crate::field::{Backend, Choice, Element, Field, Modulus, Wide};
use crate::{Error, Result};

pub(super) const ID: &str = "f2m-subfield";

/// The largest r, for tables of 16-bit entries.
const MAX_GROUND_BITS: usize = 16;

pub(super) fn new(f: &BigUint, choice: &Choice) -> Result<Box<dyn Field>> {
    choice.allow_only(&[ID], "f2m-subfield has its own arithmetic")?;
    if choice.backend == Backend::Carryless {
        return Err(Error::does_not_apply(ID, "it multiplies by tables of logarithms"));
    }
    let flat = super::new(f, &Choice::default())?;
    let m = flat.modulus().bits();
    let r = (2..m.min(MAX_GROUND_BITS + 1)).rfind(|r| m % r == 0).ok_or_else(|| {
        Error::does_not_apply(ID, format!("{m} has no proper factor from 2 to {MAX_GROUND_BITS}"))
    })?;
    // The norm maps onto the subfield, so the search meets one of its generators.
    let mut candidates = successors(Some(power_of_two(1)), |z| Some(z + 1u8));
    let tower = candidates.find_map(|z| Tower::new(&*flat, r, &flat.element(&z)));
    Ok(Box::new(tower.expect("the candidates never end")))
}

/// GF(2^r) by logarithms to the base γ.
struct Ground {
    log: Vec<u16>,
    /// Two periods, so that a sum of logarithms needs no reduction.
    exp: Vec<u16>,
}

impl Ground {
    /// The field in which γ^r has the coordinates `tail`, if γ generates it.
    fn new(r: usize, tail: usize) -> Option<Self> {
        let order = (1 << r) - 1;
        let times_gamma = |&a: &usize| Some((a << 1 & order) ^ ((a >> (r - 1)) * tail));
        let exp =
            Vec::from_iter(successors(Some(1), times_gamma).take(2 * order).map(|a| a as u16));
        let mut log = vec![0; order + 1];
        for (i, &power) in exp[..order].iter().enumerate() {
            log[usize::from(power)] = i as u16;
        }
        (!exp[1..order].contains(&1)).then_some(Self { log, exp })
    }

    fn log(&self, a: u16) -> usize {
        self.log[usize::from(a)].into()
    }

    /// a/b, where neither is zero.
    fn div(&self, a: u16, b: u16) -> u16 {
        self.exp[self.log(a) + self.exp.len() / 2 - self.log(b)]
    }

    /// c += factor·a, as far as both reach.
    fn add_multiple(&self, c: &mut [u16], a: &[u16], factor: u16) {
        if factor != 0 {
            let exp = &self.exp[self.log(factor)..];
            for (c, &a) in c.iter_mut().zip(a).filter(|(_, a)| **a != 0) {
                *c ^= exp[self.log(a)];
            }
        }
    }
}

/// Bit r·j + i of an element is its coordinate at γ^i·x^j.
struct Tower {
    modulus: Modulus,
    r: usize,
    n: usize,
    ground: Ground,
    /// The minimal polynomial of x over the ground field, with its leading 1.
    extension: Vec<u16>,
    import: Matrix,
    export: Matrix,
}

impl Tower {
    /// The tower whose γ is the norm of z, if that generates the subfield.
    fn new(flat: &dyn Field, r: usize, z: &Element) -> Option<Self> {
        let (modulus, n) = (flat.modulus().clone(), flat.modulus().bits() / r);
        let conjugates = successors(Some(*z), |z| Some(flat.sqr(z))).step_by(r).take(n);
        let gamma = conjugates.fold(flat.one(), |norm, z| flat.mul(&norm, &z));
        let (gammas, xs) =
            (powers(flat, &gamma, r), powers(flat, &flat.element(&power_of_two(1)), n));
        let basis = xs[..n].iter().flat_map(|x| gammas[..r].iter().map(|gamma| flat.mul(gamma, x)));
        let export = Matrix::from_elements(flat, basis);
        let import = export.inverse()?;
        let coordinates = |a| unpack(&Element::from_number(&import.apply(&flat.value(a))), r, n);
        let ground = Ground::new(r, coordinates(&gammas[r])[0].into())?;
        let extension = [coordinates(&xs[n]), vec![1]].concat();
        Some(Self { modulus, r, n, ground, extension, import, export })
    }

    fn unpack(&self, a: &Element) -> Vec<u16> {
        unpack(a, self.r, self.n)
    }

    fn pack(&self, coefficients: &[u16]) -> Element {
        let mut a = Element::ZERO;
        for (j, &coefficient) in coefficients[..self.n].iter().enumerate() {
            words::xor_at(a.words_mut(), &[coefficient], self.r * j);
        }
        a
    }

    fn reduce(&self, mut c: Vec<u16>) -> Element {
        for j in (self.n..c.len()).rev() {
            let leading = c[j];
            self.ground.add_multiple(&mut c[j - self.n..], &self.extension, leading);
        }
        self.pack(&c)
    }
}

fn unpack(a: &Element, r: usize, n: usize) -> Vec<u16> {
    let a = Wide::from_words(&a.0);
    (0..n).map(|j| words::word_at::<u16>(a.words(), r * j) & u16::mask(r)).collect()
}

fn degree(a: &[u16]) -> usize {
    a.iter().rposition(|&coefficient| coefficient != 0).unwrap_or(0)
}

impl Field for Tower {
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    fn algorithms(&self) -> Vec<&'static str> {
        vec![ID]
    }

    fn table_bytes(&self) -> usize {
        size_of::<u16>() * (self.ground.log.len() + self.ground.exp.len())
    }

    fn element(&self, value: &BigUint) -> Element {
        let value = Element::below(&self.modulus.size(), value).to_number();
        Element::from_number(&self.import.apply(&value))
    }

    fn value(&self, a: &Element) -> BigUint {
        self.export.apply(&a.to_number())
    }

    fn one(&self) -> Element {
        Element::from_words(&[1u64])
    }

    fn is_zero(&self, a: &Element) -> bool {
        a.is_zero(self.r * self.n)
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        a.xor(b, self.r * self.n)
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.add(a, b)
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        let (a, mut c) = (self.unpack(a), vec![0; 2 * self.n - 1]);
        for (j, factor) in self.unpack(b).into_iter().enumerate() {
            self.ground.add_multiple(&mut c[j..], &a, factor);
        }
        self.reduce(c)
    }

    fn sqr(&self, a: &Element) -> Element {
        let mut c = vec![0; 2 * self.n - 1];
        for (j, coefficient) in self.unpack(a).into_iter().enumerate() {
            self.ground.add_multiple(&mut c[2 * j..], &[coefficient], coefficient);
        }
        self.reduce(c)
    }

    /// Euclid's algorithm over the ground field, with a·b = u and a·c = v.
    fn inv(&self, a: &Element) -> Element {
        if self.is_zero(a) {
            return Element::ZERO;
        }
        let (mut u, mut v) = (self.unpack(a), self.extension.clone());
        let (mut b, mut c) = (self.unpack(&self.one()), vec![0; self.n]);
        while degree(&u) > 0 {
            if degree(&u) < degree(&v) {
                swap(&mut u, &mut v);
                swap(&mut b, &mut c);
            }
            let (high, low) = (degree(&u), degree(&v));
            let factor = self.ground.div(u[high], v[low]);
            self.ground.add_multiple(&mut u[high - low..], &v, factor);
            self.ground.add_multiple(&mut b[high - low..], &c, factor);
        }
        let mut inverse = vec![0; self.n];
        self.ground.add_multiple(&mut inverse, &b, self.ground.div(1, u[0]));
        self.pack(&inverse)
    }
}
