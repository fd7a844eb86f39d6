//! A binary field of `N` words with the polynomial as data. `barrett.md` is a tutorial on its reduction.

use alloc::vec::Vec;
use core::borrow::{Borrow, BorrowMut};

use super::arch::Limb;
use super::constants::Constants;
use super::kernel::Vector;
use super::products::Products;
use super::{BinaryField, SingleBinaryField, itoh_tsujii};
use crate::scan::{self, Aligned, Words};
use crate::{Cpu, Field, FieldWords, IS_BARE_METAL, Mask, PublicUint, Select, SingleField, Uint};

/// Computes modulo F = f·t^(64N − m), whose degree falls on a word boundary, so that reduction
/// needs no shifts. An element is any polynomial of `N` words, and stands for its residue modulo f.
/// If `N` is odd, the spare word of its last limb is zero.
pub(super) struct Barrett<const N: usize, const L: usize> {
    products: Products<N, L>,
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
    rows: Vec<Aligned<[Limb; L]>>,
}

/// What these matrices may take, where there is an operating system.
const MAX_MATRIX_BYTES: usize = 112 << 10;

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
    fn add_if(&mut self, mask: Mask, other: &Self) {
        *self = self.xor(Select::select(mask, other, &Vector::ZERO));
    }
}

impl<const N: usize, const L: usize> Barrett<N, L> {
    #[inline(never)]
    pub(super) fn new(f: &PublicUint, cpu: Cpu) -> Self {
        const { assert!(L == N.div_ceil(2)) };
        let degree = f.bits_vartime() - 1;
        let constants = Constants::new_vartime(f, N);
        let mut field = Self {
            products: Products::new(&constants, cpu),
            degree,
            alignment: to_limbs(&Uint::ZERO.with_bit(64 * N - degree)),
            traces: constants.traces.low_words(),
            runs: Vec::new(),
            cpu,
        };
        if IS_BARE_METAL {
            return field;
        }
        let affordable = MAX_MATRIX_BYTES / (64 * N * size_of::<Aligned<[Limb; L]>>());
        let counts = (1..=affordable.min(3)).rev().map(|halvings| (degree - 1) >> halvings & !1);
        for count in counts.filter(|&count| count >= SQUARINGS_PER_WORD * N) {
            let image = field.square_times(&to_limbs(&Uint::from_word(2)), count);
            let rows =
                core::iter::successors(Some(field.one()), |row| Some(field.mul(row, &image)));
            let mut run = SquaringRun { count, rows: Vec::with_capacity(64 * N) };
            run.rows.extend(rows.take(64 * N).map(Aligned));
            field.runs.insert(0, run);
        }
        field
    }

    /// An operand, which debug builds check to have `N` words.
    #[inline(always)]
    fn in_range(a: &[Limb; L]) -> &[Limb; L] {
        // A failed assertion is a bug, and its verdict no secret.
        debug_assert!(N == 2 * L || Mask::is_zero(a[L - 1].words()[1]).declassify());
        a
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
        self.products.square(Self::in_range(&a), count)
    }

    /// (a mod f)·t^(64N − m), which is the same for equal elements.
    #[inline]
    fn aligned(&self, a: &[Limb; L]) -> [[u64; 2]; L] {
        self.mul(a, &self.alignment).map(Limb::words)
    }
}

pub(super) fn to_limbs<const L: usize>(value: &Uint) -> [Limb; L] {
    core::array::from_fn(|i| Limb::from_words([value.words()[2 * i], value.words()[2 * i + 1]]))
}

impl<const N: usize, const L: usize> Field for Barrett<N, L> {
    type Elem = [Limb; L];
    type Mask = Mask;
    type Index = u32;

    #[inline]
    fn zero(&self) -> [Limb; L] {
        Words::ZERO
    }

    #[inline]
    fn one(&self) -> [Limb; L] {
        to_limbs(&Uint::ONE)
    }

    #[cfg_attr(narrow_words, inline(never))]
    #[cfg_attr(not(narrow_words), inline)]
    fn add(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        core::array::from_fn(|i| a[i].xor(b[i]))
    }

    #[inline]
    fn sub(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        self.add(a, b)
    }

    #[inline]
    fn mul(&self, a: &[Limb; L], b: &[Limb; L]) -> [Limb; L] {
        self.products.mul(Self::in_range(a), Self::in_range(b))
    }

    #[inline]
    fn square(&self, a: &[Limb; L]) -> [Limb; L] {
        self.square_times(a, 1)
    }

    #[inline]
    fn square_times(&self, a: &[Limb; L], count: usize) -> [Limb; L] {
        if IS_BARE_METAL || count < SQUARINGS_PER_WORD * N {
            self.products.square(Self::in_range(a), count)
        } else {
            self.square_by_matrices(a, count)
        }
    }

    #[inline]
    fn lookup<T: Borrow<[[Limb; L]; 2]>>(&self, table: &[T], index: u32) -> [[Limb; L]; 2] {
        scan::lookup(self.cpu, table, index)
    }

    fn lookup_all<T: BorrowMut<[[Limb; L]; 2]>>(
        &self,
        table: &[T],
        indices: &[u32],
        out: &mut [T],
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
    #[inline]
    fn mul_pair(&self, [a, b]: [&[Limb; L]; 2], [c, d]: [&[Limb; L]; 2]) -> [[Limb; L]; 2] {
        let check = Self::in_range;
        self.products.mul_pair([check(a), check(b), check(c), check(d)])
    }

    #[inline]
    fn square_pair(&self, [a, b]: [&[Limb; L]; 2], count: usize) -> [[Limb; L]; 2] {
        self.products.square_pair([Self::in_range(a), Self::in_range(b)], count)
    }

    #[cfg(all(x86_64_vectors, not(target_os = "none")))]
    #[inline(always)]
    fn mul_two_pairs(&self, factors @ [a, b, c, d]: [[&[Limb; L]; 2]; 4]) -> [[[Limb; L]; 2]; 2] {
        if const { super::quad::pays(N) }
            && let Some(simd) = self.products.wide
        {
            return super::quad::mul_four(simd, &self.products.reducer, factors);
        }
        [self.mul_pair(a, b), self.mul_pair(c, d)]
    }

    #[cfg(all(x86_64_vectors, not(target_os = "none")))]
    #[inline(always)]
    fn mul_and_square_pairs(
        &self,
        [a, b]: [[&[Limb; L]; 2]; 2],
        [c, d]: [&[Limb; L]; 2],
    ) -> [[[Limb; L]; 2]; 2] {
        if const { super::quad::pays(N) }
            && let Some(simd) = self.products.wide
        {
            return super::quad::mul_four(simd, &self.products.reducer, [a, b, [c, c], [d, d]]);
        }
        [self.mul_pair(a, b), self.square_pair([c, d], 1)]
    }
}

impl<const N: usize, const L: usize> SingleField for Barrett<N, L> {
    fn backend(&self) -> &'static str {
        self.products.backend()
    }

    fn element(&self, value: &Uint) -> [Limb; L] {
        // A failed assertion is a bug, and its verdict no secret.
        debug_assert!(value.shr(self.degree).is_zero().declassify());
        to_limbs(value)
    }

    fn value(&self, a: &[Limb; L]) -> Uint {
        Uint::from_words(self.aligned(a).as_flattened()).shr(64 * N - self.degree)
    }

    #[inline]
    fn write_words(&self, a: &[Limb; L], out: &mut FieldWords) {
        out[..2 * L].copy_from_slice(a.map(Limb::words).as_flattened());
    }

    #[inline]
    fn read_words(&self, words: &FieldWords) -> [Limb; L] {
        core::array::from_fn(|i| Limb::from_words([words[2 * i], words[2 * i + 1]]))
    }
}

impl<const N: usize, const L: usize> SingleBinaryField for Barrett<N, L> {
    fn degree(&self) -> usize {
        self.degree
    }

    fn trace(&self, a: &[Limb; L]) -> Mask {
        let words = a.iter().flat_map(|limb| limb.words());
        let terms = words.zip(self.traces).fold(0, |sum, (word, traces)| sum ^ (word & traces));
        // `count_ones` may be a table or a long product on a small core.
        Mask::from_low_bit([32, 16, 8, 4, 2, 1].iter().fold(terms, |sum, shift| sum ^ sum >> shift))
    }
}
