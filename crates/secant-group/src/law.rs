//! The group law: formulas that add and double, in each coordinate system.
//!
//! A law knows no scalar, and serves a field of any number of lanes. It is constant time.

/// Defines a point with a denominator, as field elements that are selected and wiped together.
macro_rules! projective_point {
    ($(#[$doc:meta])* $name:ident { $($coordinate:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name<E> {
            $(pub(crate) $coordinate: E,)*
        }

        impl<M: Copy, E: Select<M>> Select<M> for $name<E> {
            #[inline]
            fn select(mask: M, if_set: &Self, if_clear: &Self) -> Self {
                Self { $($coordinate: E::select(mask, &if_set.$coordinate, &if_clear.$coordinate),)* }
            }
        }

        impl<E: zeroize::Zeroize> zeroize::Zeroize for $name<E> {
            fn zeroize(&mut self) {
                $(self.$coordinate.zeroize();)*
            }
        }
    };
}

/// Defines a finite point as a pair of field elements, which is what a field's table scan reads.
/// It is aligned so that none of the scan's loads crosses a cache line.
macro_rules! affine_point {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[cfg_attr(target_pointer_width = "64", repr(align(32)))]
        pub(crate) struct $name<E>(pub(crate) [E; 2]);

        impl<E> core::borrow::Borrow<[E; 2]> for $name<E> {
            #[inline(always)]
            fn borrow(&self) -> &[E; 2] {
                &self.0
            }
        }

        impl<E> core::borrow::BorrowMut<[E; 2]> for $name<E> {
            #[inline(always)]
            fn borrow_mut(&mut self) -> &mut [E; 2] {
                &mut self.0
            }
        }
    };
}

#[cfg(not(target_os = "none"))]
pub(crate) mod circuit;
pub(crate) mod jacobian;
pub(crate) mod ladder;
pub(crate) mod lambda;
#[cfg(not(target_os = "none"))]
pub(crate) mod lanes;

use secant_arith::{IS_BARE_METAL, Logic, Mask, Select};
use zeroize::Zeroize;

use crate::Shareable;

/// So many multiples share an inversion while a row is made, with their denominators on the stack.
const RUN: usize = if IS_BARE_METAL { 8 } else { 32 };

/// Opens a method that only batches and combs call. Bare metal has neither, and this drops the body
/// that a vtable would keep.
#[inline(always)]
fn not_on_bare_metal() {
    if IS_BARE_METAL {
        unreachable!("bare metal takes one point at a time");
    }
}

/// What a multiplier may do with points of the subgroup of order n.
pub(crate) trait Law: Shareable {
    /// The field's.
    type Mask: Logic;
    /// The field's.
    type Index: Copy;
    /// A point with a denominator z. Any with z = 0 is the point at infinity.
    type Point: Select<Self::Mask> + Zeroize + Send + Sync;
    /// A finite point with z divided out, as tables hold it.
    type Affine: Copy + Send + Sync;

    fn infinity(&self) -> Self::Point;

    fn is_infinity(&self, p: &Self::Point) -> Self::Mask;

    /// A value to fill tables with before they are computed.
    fn blank(&self) -> Self::Affine;

    fn lift(&self, p: &Self::Affine) -> Self::Point;

    /// Divides out z, with one inversion. The inverse of 0 is 0, so infinity comes out as zeros.
    fn normalize(&self, p: &Self::Point) -> Self::Affine;

    /// The same for many finite points, with one inversion for all.
    fn normalize_all(&self, points: &[Self::Point], out: &mut [Self::Affine]);

    fn negate_if(&self, mask: Self::Mask, p: &Self::Affine) -> Self::Affine;

    /// Multiplies any P by 2^count.
    fn double(&self, p: &mut Self::Point, count: usize);

    /// Adds Q to P. It is right for a finite P ≠ Q, also when Q = −P. For P at infinity it yields
    /// z = 0, and for P = Q a result that [`Law::has_collided`].
    fn add(&self, p: &mut Self::Point, q: &Self::Affine);

    /// The same for a finite Q with a denominator.
    fn add_projective(&self, p: &mut Self::Point, q: &Self::Point);

    /// Whether x = z = 0, which no right sum has.
    fn has_collided(&self, sum: &Self::Point) -> Self::Mask;

    /// Fills `row` with P, 3P, 5P, …, for a finite P. The last multiplier is below n − 2, so no
    /// addition is exceptional.
    fn odd_multiples(&self, p: &Self::Point, row: &mut [Self::Affine]);

    /// ±`row[index]`, reading all of the row.
    fn lookup(&self, row: &[Self::Affine], index: Self::Index, negate: Self::Mask) -> Self::Affine;

    /// [`Law::lookup`] for each index and sign, into `out`. The row has at most 32 entries.
    fn lookup_all(
        &self,
        row: &[Self::Affine],
        indices: &[Self::Index],
        negate: &[Self::Mask],
        out: &mut [Self::Affine],
    );
}

/// A law over a field of one lane.
pub(crate) trait SingleLaw: Law<Mask = Mask, Index = u32> {}

impl<L: Law<Mask = Mask, Index = u32> + ?Sized> SingleLaw for L {}

/// So many doublings, and then perhaps an addition.
#[cfg_attr(target_os = "none", expect(dead_code, reason = "only lanes have a chain"))]
pub(crate) struct Step<A> {
    pub(crate) doublings: usize,
    pub(crate) term: Option<A>,
}

/// A faster way than its law's to take one point through many steps, in constant time.
pub(crate) trait Chain<P, A>: Shareable {
    /// It is right wherever [`Law::add`] is, and else yields z = 0.
    fn sum(&self, first: &A, steps: &mut dyn Iterator<Item = Step<A>>) -> P;
}

/// Adds Q to any P, at the price of an addition and a doubling.
#[inline(never)]
pub(crate) fn add_complete<L: Law + ?Sized>(law: &L, p: &mut L::Point, q: &L::Affine) {
    let mut sum = *p;
    law.add(&mut sum, q);
    mend(law, p, &sum, &law.lift(q));
}

/// P + Q for any P and Q.
pub(crate) fn sum_complete<L: Law + ?Sized>(law: &L, p: &L::Point, q: &L::Point) -> L::Point {
    let (mut sum, mut mended) = (*p, *p);
    law.add_projective(&mut sum, q);
    mend(law, &mut mended, &sum, q);
    replace_if(law.is_infinity(q), &mut mended, p);
    mended
}

/// Sets P to P + Q for a finite Q, from a `sum` that is wrong if P is Q or infinity.
#[inline(never)]
fn mend<L: Law + ?Sized>(law: &L, p: &mut L::Point, sum: &L::Point, q: &L::Point) {
    let was_infinity = law.is_infinity(p);
    law.double(p, 1);
    replace_if(!law.has_collided(sum), p, sum);
    replace_if(was_infinity, p, q);
}

/// A point in lanes takes kilobytes, so the copy that this makes has a frame of its own.
#[inline(never)]
pub(crate) fn replace_if<M, P: Select<M>>(mask: M, p: &mut P, other: &P) {
    *p = P::select(mask, other, p);
}
