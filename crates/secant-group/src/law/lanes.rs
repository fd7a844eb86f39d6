//! What the laws offer on a field in lanes, beyond [`Law`].

use core::borrow::BorrowMut;

use secant_arith::Field;
use secant_arith::lanes::{BinaryLanes, InLanes, Indices, LaneMask, PrimeLanes};

use super::Law;
use super::jacobian::{Affine, Jacobian, JacobianLaw};
use super::lambda::{LambdaAffine, LambdaLaw, LambdaProjective};
use crate::Shared;
use crate::wiped::{Wiped, wiped};

pub(crate) type Elem<L> = <<L as LaneLaw>::Field as Field>::Elem;

type AddAll<L> = fn(&L, &mut [<L as Law>::Affine], &[<L as Law>::Affine], &mut [Elem<L>]);

/// A law for one point in each lane. Points take kilobytes, so rows of them lie on the heap.
pub(crate) trait LaneLaw:
    Law<Mask = LaneMask, Index = Indices, Affine: BorrowMut<[Elem<Self>; 2]>> + Sized
{
    type Field: InLanes;

    /// [`PrimeLaw::add_all`](super::jacobian::PrimeLaw::add_all), in the family where that pays.
    const ADD_ALL: Option<AddAll<Self>> = None;

    fn field(&self) -> &Self::Field;

    /// The same law on so many lanes: see [`InLanes::narrowed`].
    fn narrowed(&self, lanes: usize) -> Self;

    fn coordinates(p: &Self::Point) -> [&Elem<Self>; 3];

    fn coordinates_mut(p: &mut Self::Point) -> [&mut Elem<Self>; 3];

    /// [`Law::odd_multiples`] in a new row.
    fn odd_row(&self, p: &Self::Point, len: usize) -> Wiped<Self::Affine>;
}

impl<const L: usize> LaneLaw for JacobianLaw<PrimeLanes<L>> {
    type Field = PrimeLanes<L>;

    const ADD_ALL: Option<AddAll<Self>> = Some(Self::add_affine_all);

    fn field(&self) -> &PrimeLanes<L> {
        &self.field
    }

    fn narrowed(&self, lanes: usize) -> Self {
        Self { field: Shared::new(self.field.narrowed(lanes)), shape: self.shape.map(|a| *a) }
    }

    fn coordinates(Jacobian { x, y, z }: &Self::Point) -> [&Elem<Self>; 3] {
        [x, y, z]
    }

    fn coordinates_mut(Jacobian { x, y, z }: &mut Self::Point) -> [&mut Elem<Self>; 3] {
        [x, y, z]
    }

    #[inline(never)]
    fn odd_row(&self, p: &Self::Point, len: usize) -> Wiped<Affine<Elem<Self>>> {
        let (mut row, mut growth) = (wiped(self.blank(), len), wiped(self.field.one(), len));
        self.odd_multiples_in_runs(p, &mut row, &mut growth);
        row
    }
}

impl<const L: usize> LaneLaw for LambdaLaw<BinaryLanes<L>> {
    type Field = BinaryLanes<L>;

    fn field(&self) -> &BinaryLanes<L> {
        &self.field
    }

    fn narrowed(&self, lanes: usize) -> Self {
        Self { field: Shared::new(self.field.narrowed(lanes)), a: self.a.map(|a| *a) }
    }

    fn coordinates(LambdaProjective { x, l, z }: &Self::Point) -> [&Elem<Self>; 3] {
        [x, l, z]
    }

    fn coordinates_mut(LambdaProjective { x, l, z }: &mut Self::Point) -> [&mut Elem<Self>; 3] {
        [x, l, z]
    }

    #[inline(never)]
    fn odd_row(&self, p: &Self::Point, len: usize) -> Wiped<LambdaAffine<Elem<Self>>> {
        let (mut multiples, mut twice) = (wiped(*p, len), *p);
        self.double(&mut twice, 1);
        for i in 1..len {
            multiples.copy_within(i - 1..i, i);
            self.add_projective(&mut multiples[i], &twice);
        }
        normalized(self, &multiples)
    }
}

/// [`Law::normalize_all`] in a new row.
#[inline(never)]
pub(crate) fn normalized<L: Law>(law: &L, points: &[L::Point]) -> Wiped<L::Affine> {
    let mut row = wiped(law.blank(), points.len());
    law.normalize_all(points, &mut row);
    row
}
