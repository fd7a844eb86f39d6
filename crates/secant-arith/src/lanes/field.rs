//! A field of [`LANES`] lanes, from a kernel and from the same field in one lane.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::array::{from_fn, from_mut, from_ref};
use core::borrow::Borrow;
use core::ops::Range;

use super::kernel::{Kernel, PrimeKernel};
use super::{Backend, Indices, LANES, LaneMask, Lanes, moves};
use crate::binary::BinaryField;
use crate::prime::PrimeField;
use crate::{Field, FieldWords, Mask, Select, SingleField};

/// What a field in lanes has beyond [`Field`].
///
/// Elements come and go as words in the internal form of the field of one lane: see
/// [`SingleField::write_words`]. Those that come are as many as in [`FieldWords`], or more.
pub trait InLanes: Field<Mask = LaneMask, Index = Indices> + Sized {
    /// The name of the backend.
    fn backend(&self) -> &'static str;

    /// The same field with only its first `lanes` lanes in use, which takes less time. That is a power
    /// of two. The other lanes of a result mean nothing.
    fn narrowed(&self, lanes: usize) -> Self;

    /// How many lanes are in use.
    fn lanes(&self) -> usize;

    /// The mask with bit i for lane i.
    fn mask(&self, bits: u16) -> LaneMask;

    /// The element with `words(lane)` in each lane.
    fn import<'a>(&self, words: &dyn Fn(usize) -> &'a [u64]) -> Self::Elem;

    /// Gives `write` each lane and its words. There may be more words than the field has, and those
    /// are zeros.
    fn export(&self, a: &Self::Elem, write: &mut dyn FnMut(usize, &[u64]));

    /// Sets each lane of `out` to lane `indices[lane]` of a.
    fn permute(&self, out: &mut Self::Elem, a: &Self::Elem, indices: &Indices);

    /// Sets each of these lanes of a pair to lane `indices[lane]` of the sources, which count as one
    /// row. It reads all of that row.
    fn gather(
        &self,
        out: &mut [Self::Elem; 2],
        lanes: Range<usize>,
        sources: &[impl Borrow<[Self::Elem; 2]>],
        indices: &Indices,
    );
}

/// A prime field, in limbs of 52 bits.
pub type PrimeLanes<const L: usize> = LaneField<dyn PrimeKernel<L>, 2, L>;

/// A binary field, in limbs of 128 bits.
pub type BinaryLanes<const L: usize> = LaneField<dyn Kernel<4, L>, 4, L>;

/// A field of either family.
pub struct LaneField<K: ?Sized, const G: usize, const L: usize> {
    /// Behind an `Arc` alone, each call would compute where it lies.
    kernel: Arc<Box<K>>,
    invert_one: Arc<dyn Fn(&FieldWords) -> FieldWords + Send + Sync>,
    one: Arc<Lanes<G, L>>,
    backend: Backend,
    lanes: usize,
    /// The groups that hold those lanes.
    groups: usize,
}

impl<K: Kernel<G, L> + ?Sized, const G: usize, const L: usize> LaneField<K, G, L> {
    #[cold]
    #[inline(never)]
    pub(crate) fn new<F: SingleField + ?Sized>(
        kernel: Box<K>,
        backend: Backend,
        single: Arc<F>,
    ) -> Self {
        let one = single.words(&single.one());
        let invert = move |a: &_| single.words(&single.invert(&single.read_words(a)));
        let one = Arc::new(kernel.import(LANES, &|_| &one));
        Self {
            kernel: Arc::new(kernel),
            invert_one: Arc::new(invert),
            one,
            backend,
            lanes: LANES,
            groups: G,
        }
    }

    /// Each lane's neighbour at this distance.
    #[inline(never)]
    fn swapped(&self, a: &Lanes<G, L>, distance: usize) -> Lanes<G, L> {
        let mut swapped = Lanes::ZERO;
        self.permute(&mut swapped, a, &from_fn(|lane| (lane ^ distance) as u8));
        swapped
    }

    /// The inverse of lane 0, in every lane.
    #[inline(never)]
    fn invert_first(&self, a: &Lanes<G, L>) -> Lanes<G, L> {
        let mut first = [0; _];
        self.kernel.export(1, a, &mut |_, words| first[..words.len()].copy_from_slice(words));
        let inverse = (self.invert_one)(&first);
        self.import(&|_| &inverse)
    }
}

impl<K: Kernel<G, L> + ?Sized, const G: usize, const L: usize> Field for LaneField<K, G, L> {
    type Elem = Lanes<G, L>;
    type Mask = LaneMask;
    type Index = Indices;

    #[inline]
    fn zero(&self) -> Lanes<G, L> {
        Lanes::ZERO
    }

    #[inline]
    fn one(&self) -> Lanes<G, L> {
        *self.one
    }

    #[inline(always)]
    fn add(&self, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L> {
        self.kernel.add(self.groups, a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L> {
        self.kernel.sub(self.groups, a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L> {
        self.kernel.mul(self.groups, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Lanes<G, L>) -> Lanes<G, L> {
        self.square_times(a, 1)
    }

    #[inline(always)]
    fn square_times(&self, a: &Lanes<G, L>, count: usize) -> Lanes<G, L> {
        self.kernel.square(self.groups, a, count)
    }

    /// Montgomery's trick across the lanes. After each exchange a lane has the product of twice as many,
    /// and that of all but its own.
    #[inline(never)]
    fn invert(&self, a: &Lanes<G, L>) -> Lanes<G, L> {
        let is_zero = self.is_zero(a);
        let mut all = Select::select(is_zero, &*self.one, a);
        let mut others = Select::select(is_zero, &Lanes::ZERO, &*self.one);
        for level in 0..self.lanes.ilog2() {
            let neighbours = self.swapped(&all, 1 << level);
            all = self.mul(&all, &neighbours);
            others = self.mul(&others, &neighbours);
        }
        self.mul(&others, &self.invert_first(&all))
    }

    #[inline(never)]
    fn is_zero(&self, a: &Lanes<G, L>) -> LaneMask {
        let canonical = self.kernel.canonical(self.groups, a);
        let words = Lanes::<G, L>::WORDS;
        let bit = |lane: usize| {
            let limbs = canonical.0[lane * G / LANES]
                .iter()
                .map(|limb| &limb.0[lane * words % 8..][..words]);
            Mask::is_zero(limbs.flatten().fold(0, |any, word| any | word)).word() as u16 & 1 << lane
        };
        self.mask((0..LANES).fold(0, |bits, lane| bits | bit(lane)))
    }

    #[inline(always)]
    fn lookup<T: Borrow<[Lanes<G, L>; 2]>>(&self, table: &[T], index: Indices) -> [Lanes<G, L>; 2] {
        let groups = self.groups;
        on_backend!(self.backend, simd => [
            moves::lookup(simd, groups, table, 0, &index),
            moves::lookup(simd, groups, table, 1, &index),
        ])
    }
}

impl<K: Kernel<G, L> + ?Sized, const G: usize, const L: usize> InLanes for LaneField<K, G, L> {
    fn backend(&self) -> &'static str {
        self.backend.name()
    }

    fn narrowed(&self, lanes: usize) -> Self {
        debug_assert!(lanes.is_power_of_two() && lanes <= LANES);
        let (kernel, invert_one, one) =
            (self.kernel.clone(), self.invert_one.clone(), self.one.clone());
        Self {
            kernel,
            invert_one,
            one,
            backend: self.backend,
            lanes,
            groups: (lanes * G).div_ceil(LANES),
        }
    }

    #[inline]
    fn lanes(&self) -> usize {
        self.lanes
    }

    #[inline]
    fn mask(&self, bits: u16) -> LaneMask {
        LaneMask { bits, backend: self.backend }
    }

    #[inline]
    fn import<'a>(&self, words: &dyn Fn(usize) -> &'a [u64]) -> Lanes<G, L> {
        self.kernel.import(self.lanes, words)
    }

    #[inline]
    fn export(&self, a: &Lanes<G, L>, write: &mut dyn FnMut(usize, &[u64])) {
        self.kernel.export(self.lanes, a, write);
    }

    #[inline(never)]
    fn permute(&self, out: &mut Lanes<G, L>, a: &Lanes<G, L>, indices: &Indices) {
        let (out, sources) = (from_mut(out), &[from_ref(a)]);
        on_backend!(self.backend, simd => moves::gather::<_, G, L, 1>(simd, out, 0..self.lanes, sources, indices));
    }

    #[inline(always)]
    fn gather(
        &self,
        out: &mut [Lanes<G, L>; 2],
        lanes: Range<usize>,
        sources: &[impl Borrow<[Lanes<G, L>; 2]>],
        indices: &Indices,
    ) {
        on_backend!(self.backend, simd => moves::gather(simd, out, lanes, sources, indices));
    }
}

impl<const L: usize> PrimeField for PrimeLanes<L> {
    #[inline(always)]
    fn neg(&self, a: &Lanes<2, L>) -> Lanes<2, L> {
        self.sub(const { &Lanes::ZERO }, a)
    }

    #[inline(always)]
    fn half(&self, a: &Lanes<2, L>) -> Lanes<2, L> {
        self.kernel.half(self.groups, a)
    }
}

impl<const L: usize> BinaryField for BinaryLanes<L> {
    #[inline(always)]
    fn mul_pair(&self, [a, b]: [&Lanes<4, L>; 2], [c, d]: [&Lanes<4, L>; 2]) -> [Lanes<4, L>; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    #[inline(always)]
    fn square_pair(&self, [a, b]: [&Lanes<4, L>; 2], count: usize) -> [Lanes<4, L>; 2] {
        [self.square_times(a, count), self.square_times(b, count)]
    }
}
