//! GF(p) and GF(2^m).

use num_bigint::BigUint;

use crate::{NormalBasis, number, polynomial, power_of_two};

const ZERO: BigUint = BigUint::ZERO;

/// A finite field. Its elements are the numbers below [`Field::size`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// The integers modulo this odd prime.
    Prime(BigUint),
    /// The polynomials over GF(2) modulo this one. Bit i is the coefficient of t^i.
    Binary(BigUint),
    /// GF(2^m) in a Gaussian normal basis.
    Normal(NormalBasis),
}

impl Field {
    /// The binary field whose polynomial has these exponents.
    pub fn binary(exponents: &[usize]) -> Self {
        Self::Binary(exponents.iter().copied().map(power_of_two).sum())
    }

    /// GF(2^m) in its normal basis of type T, which exists.
    pub fn normal(m: usize, basis_type: usize) -> Self {
        Self::Normal(NormalBasis::new(m, basis_type).expect("the basis exists"))
    }

    /// p, the polynomial, or the minimal polynomial of β.
    pub fn modulus(&self) -> &BigUint {
        match self {
            Self::Prime(modulus) | Self::Binary(modulus) => modulus,
            Self::Normal(basis) => &basis.polynomial,
        }
    }

    /// Whether the characteristic is 2.
    pub fn is_binary(&self) -> bool {
        !matches!(self, Self::Prime(_))
    }

    /// The bits in p, or m.
    pub fn bits(&self) -> usize {
        self.modulus().bits() as usize - usize::from(self.is_binary())
    }

    /// The bytes in an encoded element.
    pub fn byte_len(&self) -> usize {
        self.bits().div_ceil(8)
    }

    /// The number of elements.
    pub fn size(&self) -> BigUint {
        match self {
            Self::Prime(p) => p.clone(),
            _ => power_of_two(self.bits()),
        }
    }

    /// a + b.
    pub fn add(&self, a: &BigUint, b: &BigUint) -> BigUint {
        match self {
            Self::Prime(p) => (a + b) % p,
            _ => a ^ b,
        }
    }

    /// −a.
    pub fn neg(&self, a: &BigUint) -> BigUint {
        match self {
            Self::Prime(p) => (p - a) % p,
            _ => a.clone(),
        }
    }

    /// a − b.
    pub fn sub(&self, a: &BigUint, b: &BigUint) -> BigUint {
        self.add(a, &self.neg(b))
    }

    /// a·b.
    pub fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        match self {
            Self::Prime(p) => a * b % p,
            Self::Binary(f) => polynomial::mul(f, a, b),
            Self::Normal(n) => {
                n.export(&polynomial::mul(&n.polynomial, &n.import(a), &n.import(b)))
            }
        }
    }

    /// a².
    pub fn square(&self, a: &BigUint) -> BigUint {
        self.mul(a, a)
    }

    /// a^exponent.
    pub fn pow(&self, a: &BigUint, exponent: &BigUint) -> BigUint {
        let one = if let Self::Normal(basis) = self { basis.export(&number(1)) } else { number(1) };
        power(one, a, exponent, |a, b| self.mul(a, b))
    }

    /// 1/a. Zero has no inverse.
    pub fn invert(&self, a: &BigUint) -> Option<BigUint> {
        match self {
            Self::Prime(p) => a.modinv(p),
            Self::Binary(f) => polynomial::invert(f, a),
            Self::Normal(n) => {
                polynomial::invert(&n.polynomial, &n.import(a)).map(|b| n.export(&b))
            }
        }
    }

    /// a/b, for a non-zero b.
    pub fn div(&self, a: &BigUint, b: &BigUint) -> BigUint {
        self.mul(a, &self.invert(b).expect("the divisor is not zero"))
    }

    /// Whether a has a square root, by Euler's criterion.
    pub fn is_square(&self, a: &BigUint) -> bool {
        self.is_binary() || a.modpow(&(self.modulus() >> 1), self.modulus()) <= number(1)
    }

    /// A square root, if there is one. In GF(p) this is Cipolla's algorithm.
    pub fn sqrt(&self, a: &BigUint) -> Option<BigUint> {
        if self.is_binary() || *a == ZERO {
            return Some(self.pow(a, &(self.size() >> 1)));
        }
        self.is_square(a).then(|| {
            let (t, d) = (0..)
                .map(|t| (number(t), self.sub(&number(t * t), a)))
                .find(|(_, d)| !self.is_square(d))
                .expect("about half of all t will do");
            // The root is (t + √d)^((p + 1)/2), computed in GF(p²) on pairs x + y√d.
            let p = self.modulus();
            let mul = |(x, y): &(BigUint, BigUint), (u, v): &(BigUint, BigUint)| {
                ((x * u + y * v * &d) % p, (x * v + y * u) % p)
            };
            power((number(1), ZERO), &(t, number(1)), &((p + 1u8) >> 1), mul).0
        })
    }

    /// Whether a + a² + a⁴ + … + a^(2^(m−1)) is 1, in a binary field.
    pub fn trace(&self, a: &BigUint) -> bool {
        assert!(self.is_binary());
        (0..self.bits()).fold(ZERO, |sum, _| self.square(&sum) ^ a) != ZERO
    }

    /// A root of z² + z = c in a binary field, if there is one, by Gaussian elimination.
    pub fn solve_quadratic(&self, c: &BigUint) -> Option<BigUint> {
        assert!(self.is_binary());
        // The map z ↦ z² + z is linear. `pivots[i]` is an image of i bits, with its z.
        let mut pivots = vec![None; self.bits() + 1];
        let eliminate = |pivots: &[Option<(BigUint, BigUint)>], mut image: BigUint, mut z| {
            while let Some(pivot) = &pivots[image.bits() as usize] {
                image ^= &pivot.0;
                z ^= &pivot.1;
            }
            (image, z)
        };
        // The kernel is {0, 1}, and 1 has bit 0 set, so the other bits have independent images.
        for z in (1..self.bits()).map(power_of_two) {
            let pivot = eliminate(&pivots, self.square(&z) ^ &z, z);
            let bits = pivot.0.bits() as usize;
            pivots[bits] = Some(pivot);
        }
        let (rest, z) = eliminate(&pivots, c.clone(), ZERO);
        (rest == ZERO).then_some(z)
    }
}

/// Square and multiply, in any monoid.
pub(crate) fn power<T>(identity: T, base: &T, exponent: &BigUint, mul: impl Fn(&T, &T) -> T) -> T {
    (0..exponent.bits()).rev().fold(identity, |result, i| {
        let square = mul(&result, &result);
        if exponent.bit(i) { mul(&square, base) } else { square }
    })
}
