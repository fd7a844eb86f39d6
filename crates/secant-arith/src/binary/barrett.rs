//! A binary field of `N` words with the polynomial as data.

use alloc::vec::Vec;

use super::arch::{Limb, Native};
use super::kernel::{Modulus, Reduction, Vector};
use super::portable::Portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::vpclmulqdq::Vpclmulqdq;
use super::{BinaryField, itoh_tsujii};
use crate::scan::{self, Words};
use crate::{Affine, Cpu, Field, MAX_FIELD_BITS, Mask, Uint};

/// Computes modulo F = f·t^(64N − m), whose degree falls on a word boundary, so that reduction
/// needs no shifts. An element is any polynomial of `N` words, and stands for its residue modulo f.
pub(super) struct Barrett<const N: usize, const L: usize> {
    modulus: Modulus<N, L>,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    paired: Option<Vpclmulqdq>,
    native: Option<Native>,
    degree: usize,
    /// t^(64N − m).
    alignment: [Limb; L],
    /// Bit i is the trace of t^i.
    traces: [u64; N],
    /// The longest runs of squarings in an inversion or a half-trace, longest first.
    runs: Vec<SquaringRun<L>>,
    cpu: Cpu,
}

/// Squaring is linear, so a long run of it is one product by a matrix.
struct SquaringRun<const L: usize> {
    count: usize,
    /// Row i is t^i squared `count` times.
    rows: Vec<[Limb; L]>,
}

/// The share of a curve's tables that these matrices may take.
const MAX_MATRIX_BYTES: usize = 96 << 10;

/// A matrix takes about as long as this many squarings for each word of the field.
const SQUARINGS_PER_WORD: usize = 5;

impl Default for Limb {
    fn default() -> Self {
        Vector::ZERO
    }
}

impl zeroize::DefaultIsZeroes for Limb {}

// SAFETY: on every CPU a limb is two words and nothing else.
unsafe impl Words for Limb {
    const ZERO: Self = Vector::ZERO;

    #[inline(always)]
    fn xor(&self, other: &Self) -> Self {
        Vector::xor(*self, *other)
    }
}

impl<const N: usize, const L: usize> Barrett<N, L> {
    pub(super) fn new(f: &Uint, cpu: Cpu) -> Self {
        const { assert!(L == N.div_ceil(2)) };
        let degree = f.bits_vartime() - 1;
        debug_assert!((2..=64 * N).contains(&degree));
        let lower_terms = f.xor(&Uint::ZERO.with_bit(degree));
        let tail = lower_terms.shl(64 * N - degree);
        // t^(128N)/F = t^(64N)·(1 + lower_terms/f).
        let reciprocal_tail = series_vartime(lower_terms, f, 64 * N)
            .fold(Uint::ZERO, |sum, i| sum.with_bit(64 * N - 1 - i));
        // f′/f = Σ 1/(t − root) = Σ Tr(t^i)/t^(i+1), which is Newton's identities.
        let derivative = Uint::from_words(&f.shr(1).words().map(|word| word & (u64::MAX / 3)));
        let traces = series_vartime(derivative, f, 64 * N).fold(Uint::ZERO, Uint::with_bit);
        let tail_words = tail.bits_vartime().max(reciprocal_tail.bits_vartime()).div_ceil(64);
        let reduction = match (tail_words, tail.words().map(u64::count_ones)) {
            (1, _) => Reduction::OneWord,
            (2, [1, 1, ..]) if tail.eq_vartime(&reciprocal_tail) => {
                Reduction::Trinomial([0, 1].map(|i| tail.words()[i].trailing_zeros()).map(
                    |shift| [shift, 64 - shift].map(|count| Limb::from_words([count.into(); 2])),
                ))
            }
            (2, _) => Reduction::TwoWords,
            _ => Reduction::Dense,
        };
        let mut field = Self {
            modulus: Modulus {
                tail: to_limbs(&tail),
                reciprocal_tail: to_limbs(&reciprocal_tail),
                reduction,
            },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            paired: Vpclmulqdq::new(cpu),
            native: Native::new(cpu),
            degree,
            alignment: to_limbs(&Uint::ZERO.with_bit(64 * N - degree)),
            traces: traces.low_words(),
            runs: Vec::new(),
            cpu,
        };
        let affordable = MAX_MATRIX_BYTES / (64 * N * size_of::<[Limb; L]>());
        let counts = (1..=affordable.min(3)).rev().map(|halvings| (degree - 1) >> halvings & !1);
        for count in counts.filter(|&count| count >= SQUARINGS_PER_WORD * N) {
            let image = field.square_times(&to_limbs(&Uint::from_word(2)), count);
            let rows =
                core::iter::successors(Some(field.one()), |row| Some(field.mul(row, &image)));
            let mut run = SquaringRun { count, rows: Vec::with_capacity(64 * N) };
            run.rows.extend(rows.take(64 * N));
            field.runs.insert(0, run);
        }
        field
    }

    #[inline(never)]
    fn square_by_matrices(&self, a: &[Limb; L], mut count: usize) -> [Limb; L] {
        let mut a = *a;
        for run in &self.runs {
            while count >= run.count {
                a = scan::sum_of_rows(self.cpu, &run.rows, a.map(Limb::words).as_flattened());
                count -= run.count;
            }
        }
        self.square_by_kernel(&a, count)
    }

    #[inline]
    fn square_by_kernel(&self, a: &[Limb; L], count: usize) -> [Limb; L] {
        match self.native {
            Some(native) => self.modulus.square_single(native, a, count),
            None => self.modulus.square_single(Portable, a, count),
        }
    }

    /// (a mod f)·t^(64N − m), which is the same for equal elements.
    #[inline]
    fn aligned(&self, a: &[Limb; L]) -> [[u64; 2]; L] {
        self.mul(a, &self.alignment).map(Limb::words)
    }
}

/// The i below `count` for which t^−(i+1) is a term of numerator/f, by long division.
fn series_vartime(mut numerator: Uint, f: &Uint, count: usize) -> impl Iterator<Item = usize> {
    let degree = f.bits_vartime() - 1;
    (0..count).filter(move |_| {
        numerator = numerator.wrapping_add(&numerator);
        let is_term = numerator.bit_vartime(degree);
        if is_term {
            numerator = numerator.xor(f);
        }
        is_term
    })
}

fn to_limbs<const L: usize>(value: &Uint) -> [Limb; L] {
    core::array::from_fn(|i| Limb::from_words([value.words()[2 * i], value.words()[2 * i + 1]]))
}

impl<const N: usize, const L: usize> Field for Barrett<N, L> {
    type Elem = [Limb; L];

    fn backend(&self) -> &'static str {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self.paired.is_some() {
            return "vpclmulqdq";
        }
        self.native.map_or("portable", |_| Native::NAME)
    }

    #[inline]
    fn zero(&self) -> [Limb; L] {
        Words::ZERO
    }

    #[inline]
    fn one(&self) -> [Limb; L] {
        to_limbs(&Uint::ONE)
    }

    fn element(&self, value: &Uint) -> [Limb; L] {
        debug_assert!(value.shr(self.degree).is_zero().declassify());
        to_limbs(value)
    }

    fn value(&self, a: &[Limb; L]) -> Uint {
        Uint::from_words(self.aligned(a).as_flattened()).shr(64 * N - self.degree)
    }

    #[inline]
    fn write_words(&self, a: &[Limb; L], out: &mut [u64; MAX_FIELD_BITS / 64]) {
        out[..2 * L].copy_from_slice(a.map(Limb::words).as_flattened());
    }

    #[inline]
    fn read_words(&self, words: &[u64; MAX_FIELD_BITS / 64]) -> [Limb; L] {
        core::array::from_fn(|i| Limb::from_words([words[2 * i], words[2 * i + 1]]))
    }

    #[inline]
    fn add(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        a.xor(b)
    }

    #[inline]
    fn sub(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        self.add(a, b)
    }

    #[inline]
    fn mul(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        match self.native {
            Some(native) => self.modulus.mul_single(native, a, b),
            None => self.modulus.mul_single(Portable, a, b),
        }
    }

    #[inline]
    fn square(&self, a: &[Limb; L]) -> [Limb; L] {
        self.square_times(a, 1)
    }

    #[inline]
    fn square_times(&self, a: &[Limb; L], count: usize) -> [Limb; L] {
        if count < SQUARINGS_PER_WORD * N {
            self.square_by_kernel(a, count)
        } else {
            self.square_by_matrices(a, count)
        }
    }

    #[inline]
    fn lookup(&self, table: &[Affine<[Limb; L]>], index: u64) -> Affine<[Limb; L]> {
        scan::lookup(self.cpu, table, index)
    }

    fn lookup_all(
        &self,
        table: &[Affine<[Limb; L]>],
        indices: &[u32],
        out: &mut [Affine<[Limb; L]>],
    ) {
        scan::lookup_all(self.cpu, table, indices, out);
    }

    fn invert(&self, a: &[Limb; L]) -> [Limb; L] {
        itoh_tsujii(self, a)
    }

    fn is_zero(&self, a: &[Limb; L]) -> Mask {
        crate::words::is_zero(self.aligned(a).as_flattened())
    }
}

impl<const N: usize, const L: usize> BinaryField for Barrett<N, L> {
    fn degree(&self) -> usize {
        self.degree
    }

    #[inline]
    fn mul_pair(&self, [a, b]: [&[Limb; L]; 2], [c, d]: [&[Limb; L]; 2]) -> [[Limb; L]; 2] {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(paired) = self.paired {
            return paired.mul(&self.modulus, a, b, c, d);
        }
        [self.mul(a, b), self.mul(c, d)]
    }

    #[inline]
    fn square_pair(&self, [a, b]: [&[Limb; L]; 2], count: usize) -> [[Limb; L]; 2] {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(paired) = self.paired {
            return paired.square(&self.modulus, a, b, count);
        }
        [self.square_times(a, count), self.square_times(b, count)]
    }

    fn trace(&self, a: &[Limb; L]) -> Mask {
        let words = a.iter().flat_map(|limb| limb.words());
        let terms = words.zip(self.traces).fold(0, |sum, (word, traces)| sum ^ (word & traces));
        Mask::from_low_bit(terms.count_ones().into())
    }
}
