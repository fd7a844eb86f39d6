//! Which Gaussian normal bases exist, and how their elements multiply.
//!
//! Let p = Tm + 1 be prime, ζ a p-th root of unity, and K the subgroup of order T modulo p. The
//! Gauss period η(x) is the sum of ζ^(ax) over a in K. If the cosets K, 2K, …, 2^(m−1)·K are all
//! different, then β = η(1) and its conjugates η(2^i) are a basis of GF(2^m).

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use secant_arith::MAX_FIELD_BITS;

/// Finding β takes time in proportion to T. No degree up to 1024 needs a type above 49.
const MAX_TYPE: usize = 256;

/// Why there is no such [`NormalBasis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NormalBasisError {
    /// m is above 1024.
    FieldTooLarge,
    /// T is above 256.
    TypeTooLarge,
    /// The Gauss period of this type does not give a basis.
    DoesNotExist,
}

/// A Gaussian normal basis that exists. Types 1 and 2 are the optimal ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NormalBasis {
    m: usize,
    t: usize,
}

impl NormalBasis {
    /// The basis of GF(2^m) that has type t.
    pub fn new(m: usize, t: usize) -> Result<Self, NormalBasisError> {
        let basis = Self { m, t };
        if m > MAX_FIELD_BITS {
            Err(NormalBasisError::FieldTooLarge)
        } else if t > MAX_TYPE {
            Err(NormalBasisError::TypeTooLarge)
        } else if m >= 2 && t >= 1 && basis.exists() {
            Ok(basis)
        } else {
            Err(NormalBasisError::DoesNotExist)
        }
    }

    /// The same for a constant, which a test has shown [`Self::new`] to accept.
    pub const fn constant(m: usize, t: usize) -> Self {
        Self { m, t }
    }

    /// The basis that X9.62 means by `gnBasis`: type 2, else type 1, else the smallest type.
    pub fn standard(m: usize) -> Result<Self, NormalBasisError> {
        let mut attempts = [2, 1].into_iter().chain(3..=MAX_TYPE).map(|t| Self::new(m, t));
        let none = Err(NormalBasisError::DoesNotExist);
        attempts.find(|attempt| *attempt != none).unwrap_or(none)
    }

    /// m.
    pub const fn degree(self) -> usize {
        self.m
    }

    /// T.
    pub fn basis_type(self) -> usize {
        self.t
    }

    fn p(self) -> usize {
        self.t * self.m + 1
    }

    /// x, x², x³, … modulo p.
    fn powers(self, x: usize) -> impl Iterator<Item = usize> {
        let times_x = move |&power: &usize| (power as u64 * x as u64 % self.p() as u64) as usize;
        successors(Some(x), move |power| Some(times_x(power)))
    }

    fn power(self, x: usize, exponent: usize) -> usize {
        self.powers(x).take(exponent).last().unwrap_or(1)
    }

    /// K is the kernel of x ↦ x^T, so the cosets differ when 2^T has order m.
    fn exists(self) -> bool {
        let p = self.p();
        (2..=p.isqrt()).all(|divisor| !p.is_multiple_of(divisor))
            && self.powers(self.power(2, self.t)).position(|x| x == 1) == Some(self.m - 1)
    }

    /// K, which is the m-th powers.
    fn subgroup(self) -> BTreeSet<usize> {
        let generated = |x| self.powers(self.power(x, self.m)).take(self.t).collect();
        let mut subgroups = (2..self.p()).map(generated);
        subgroups.find(|k: &BTreeSet<_>| k.len() == self.t).expect("K is cyclic")
    }

    /// The multiplication table, from η(1)·η(x) = Σ η(1 + ax) over a in K.
    ///
    /// Row i lists the T terms of β·β^(2^i). A term j is β^(2^j), and m is η(0) = T.
    pub(super) fn products(self) -> Vec<Vec<usize>> {
        let p = self.p();
        let doubled = |coset: &Vec<usize>| Some(coset.iter().map(|x| 2 * x % p).collect());
        let mut rows: Vec<_> =
            successors(Some(Vec::from_iter(self.subgroup())), doubled).take(self.m).collect();
        let mut term = vec![self.m; p];
        for (j, coset) in rows.iter().enumerate() {
            coset.iter().for_each(|&x| term[x] = j);
        }
        rows.iter_mut().flatten().for_each(|x| *x = term[(1 + *x) % p]);
        rows
    }
}
