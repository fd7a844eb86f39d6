//! What each family of curves supplies.

use secant_arith::{HAS_LANES, Mask, PublicUint, Uint};

use super::interface::Equation;
use crate::law::Law;
use crate::multiply::wide::{MIN_POINTS, WideMultipliers};
use crate::multiply::{Affine, Multipliers, Point};
use crate::wiped::{Wiped, wiped, wiped_from_fn};
use crate::{Coordinates, Projective, Shared};

pub(super) type ModelPoint<M> = Point<<M as Model>::Multipliers>;
pub(super) type ModelAffine<M> = Affine<<M as Model>::Multipliers>;
pub(super) type ModelLaw<M> = <<M as Model>::Multipliers as Multipliers>::Law;

/// The isomorphic curve and the coordinates that a family computes in, and the maps to and from them.
pub(super) trait Model: Equation + Sized {
    type Multipliers: Multipliers;

    fn multipliers(&self) -> &Self::Multipliers;

    /// The multipliers for many points at once, if the CPU has lanes.
    fn lanes(&self) -> &Option<Shared<dyn WideMultipliers>>;

    /// The y of −P.
    fn negated_y(&self, p: &Coordinates) -> Uint;

    /// Converts any point, with no inversion.
    fn import(&self, p: &Coordinates) -> ModelPoint<Self>;

    /// Converts a finite point back.
    fn export(&self, p: &ModelAffine<Self>) -> Coordinates;

    fn pack(&self, p: &ModelPoint<Self>) -> Projective;

    fn unpack(&self, p: &Projective) -> ModelPoint<Self>;

    /// A point whose denominator is 1.
    fn unpack_affine(&self, p: &Projective) -> ModelAffine<Self>;

    /// Whether the finite point P would be exported with this x.
    fn exports_x(&self, p: &ModelPoint<Self>, x: &Uint) -> Mask;

    /// The x of k·P, for a family that has a faster way than through the whole point.
    fn mul_x_only(&self, _p: &Coordinates, _k: &Uint) -> Option<Uint> {
        None
    }

    /// The same for many points.
    fn mul_x_only_all(&self, _points: &[&Coordinates], _scalars: &[&Uint]) -> Option<Wiped<Uint>> {
        None
    }

    fn law(&self) -> &ModelLaw<Self> {
        self.multipliers().law()
    }

    fn order(&self) -> &PublicUint {
        self.multipliers().order()
    }

    /// The lanes, if they pay for so many points. Where there are never any, this tells the linker so.
    #[inline(always)]
    fn lanes_for(&self, points: usize) -> Option<&Shared<dyn WideMultipliers>> {
        self.lanes().as_ref().filter(|_| HAS_LANES && points >= MIN_POINTS)
    }

    #[inline(never)]
    fn pack_all(&self, points: &[&Coordinates]) -> Wiped<Projective> {
        wiped_from_fn(points.len(), &|i| self.pack(&self.import(points[i])))
    }

    /// Converts any point back, with one inversion.
    #[inline(never)]
    fn coordinates(&self, p: &ModelPoint<Self>) -> Coordinates {
        let law = self.law();
        Coordinates { is_infinity: law.is_infinity(p), ..self.export(&law.normalize(p)) }
    }

    #[inline(never)]
    fn import_all(&self, points: &[&Coordinates]) -> Wiped<ModelPoint<Self>> {
        let mut imported = wiped(self.law().infinity(), points.len());
        for (i, p) in points.iter().enumerate() {
            imported[i] = self.import(p);
        }
        imported
    }

    #[inline(never)]
    fn normalize_all(&self, points: &[ModelPoint<Self>]) -> Wiped<ModelAffine<Self>> {
        let mut affine = wiped(self.law().blank(), points.len());
        self.law().normalize_all(points, &mut affine);
        affine
    }
}
