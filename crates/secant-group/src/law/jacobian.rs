//! y² = x³ + ax + b over GF(p), in Jacobian coordinates.
//!
//! Formulas are named as in Bernstein and Lange's Explicit-Formulas Database.

use secant_arith::prime::{PrimeField, SinglePrimeField};
use secant_arith::{Mask, Select};
use zeroize::Zeroize;

use super::{Law, RUN, not_on_bare_metal};
use crate::Shared;
use crate::wiped::wiped;

projective_point! {
    /// The point (x/z², y/z³).
    Jacobian { x, y, z }
}

affine_point! {
    /// [x, y].
    Affine
}

/// The x and y of a Jacobian point whose z is kept elsewhere, and shared with another point.
type CoZ<E> = [E; 2];

/// The values of a that have a cheaper doubling.
pub(crate) enum Shape<E> {
    MinusThree,
    Zero,
    General { a_third: E },
}

#[cfg(not(target_os = "none"))]
impl<E> Shape<E> {
    /// The same in another form of the field.
    pub(crate) fn map<T>(&self, convert: impl FnOnce(&E) -> T) -> Shape<T> {
        match self {
            Self::MinusThree => Shape::MinusThree,
            Self::Zero => Shape::Zero,
            Self::General { a_third } => Shape::General { a_third: convert(a_third) },
        }
    }
}

pub(crate) struct JacobianLaw<F: PrimeField> {
    pub(crate) field: Shared<F>,
    pub(crate) shape: Shape<F::Elem>,
}

/// The element type of a field of one lane.
pub(crate) trait Element: Select + Zeroize + Send + Sync + 'static {}

impl<E: Select + Zeroize + Send + Sync + 'static> Element for E {}

/// A prime field of one lane, by its element type.
pub(crate) type AnyField<E> = dyn SinglePrimeField<Elem = E, Mask = Mask, Index = u32>;

/// A [`JacobianLaw`] of one lane, by its element type `E`.
///
/// Multipliers call it through `dyn`, so that all fields of one width share their code. A point
/// operation takes hundreds of cycles, and hides the indirect call.
pub(crate) trait PrimeLaw<E>:
    Law<Mask = Mask, Index = u32, Point = Jacobian<E>, Affine = Affine<E>>
{
    /// (βx, y).
    fn scale_x(&self, p: &Affine<E>, beta: &E) -> Affine<E>;

    /// Adds each Q to its P, for finite P ≠ ±Q: 5M + S each, and one inversion for all. `scratch` is
    /// twice as long as `sums`.
    fn add_all(&self, sums: &mut [Affine<E>], terms: &[Affine<E>], scratch: &mut [E]);
}

impl<F: PrimeField> JacobianLaw<F> {
    /// [x·z², y·z³]. 3M + S.
    #[inline(never)]
    fn rescale(&self, x: &F::Elem, y: &F::Elem, z: &F::Elem) -> [F::Elem; 2] {
        let f = &*self.field;
        let zz = f.square(z);
        let yz = f.mul(y, z);
        [f.mul(x, &zz), f.mul(&yz, &zz)]
    }

    /// 9M + 3S for each multiple, and one inversion for every run as long as `growth`, which holds
    /// ones at first.
    #[inline(always)]
    pub(super) fn odd_multiples_in_runs(
        &self,
        p: &Jacobian<F::Elem>,
        row: &mut [Affine<F::Elem>],
        growth: &mut [F::Elem],
    ) {
        let f = &*self.field;
        let mut twice = *p;
        self.double(&mut twice, 1);
        // Doubling multiplied z by y.
        let mut multiple = self.rescale(&p.x, &p.y, &p.y);
        let (mut twice, z) = ([twice.x, twice.y], &mut twice.z);
        let mut is_first = true;
        for run in row.chunks_mut(growth.len()) {
            // A slot holds a numerator until the second pass divides its z out.
            for i in 0..run.len() {
                if !core::mem::take(&mut is_first) {
                    growth[i] = self.add_co_z(&mut multiple, &mut twice);
                    *z = f.mul(z, &growth[i]);
                }
                run[i].0 = multiple;
            }
            self.divide_run(run, z, growth);
        }
    }

    /// Makes a run of numerators affine. The last has this z, and each `growth` leads to its own.
    #[inline(never)]
    fn divide_run(&self, run: &mut [Affine<F::Elem>], z: &F::Elem, growth: &[F::Elem]) {
        let mut z_inverse = self.field.invert(z);
        for i in (0..run.len()).rev() {
            let [x, y] = &run[i].0;
            run[i] = Affine(self.rescale(x, y, &z_inverse));
            z_inverse = self.field.mul(&z_inverse, &growth[i]);
        }
    }

    /// [`PrimeLaw::add_all`], in any number of lanes.
    #[inline]
    pub(super) fn add_affine_all(
        &self,
        sums: &mut [Affine<F::Elem>],
        terms: &[Affine<F::Elem>],
        scratch: &mut [F::Elem],
    ) {
        let (f, len) = (&*self.field, sums.len());
        let ((slopes, scratch), terms) = (scratch.split_at_mut(len), &terms[..len]);
        for i in 0..len {
            let ([px, _], [qx, _]) = (&sums[i].0, &terms[i].0);
            slopes[i] = f.sub(qx, px);
        }
        f.invert_all(slopes, scratch);
        // Separate passes keep neighbouring products independent, so the CPU overlaps them.
        for i in 0..len {
            let ([_, py], [_, qy]) = (&sums[i].0, &terms[i].0);
            slopes[i] = f.mul(&slopes[i], &f.sub(qy, py));
        }
        for i in 0..len {
            let ([x, _], [qx, _]) = (&mut sums[i].0, &terms[i].0);
            *x = f.sub(&f.sub(&f.square(&slopes[i]), x), qx);
        }
        for i in 0..len {
            let ([x, y], [qx, qy]) = (&mut sums[i].0, &terms[i].0);
            *y = f.sub(&f.mul(&slopes[i], &f.sub(qx, x)), qy);
        }
    }

    /// Meloni's co-Z addition, "New point addition formulae for ECC applications": 4M + 2S.
    ///
    /// For P ≠ ±Q with the same z, it sets P to P + Q and rescales Q so that they again share a z.
    /// It returns the factor by which z grew.
    #[inline(never)]
    fn add_co_z(&self, [px, py]: &mut CoZ<F::Elem>, [qx, qy]: &mut CoZ<F::Elem>) -> F::Elem {
        let f = &*self.field;
        let (h, r) = (f.sub(px, qx), f.sub(py, qy));
        let hh = f.square(&h);
        let rr = f.square(&r);
        let u = f.mul(px, &hh);
        *qx = f.mul(qx, &hh);
        *px = f.sub(&f.sub(&rr, &u), qx);
        *qy = f.mul(qy, &f.sub(&u, qx));
        *py = f.sub(&f.mul(&r, &f.sub(qx, px)), qy);
        h
    }
}

impl<F: PrimeField> Law for JacobianLaw<F> {
    type Mask = F::Mask;
    type Index = F::Index;
    type Point = Jacobian<F::Elem>;
    type Affine = Affine<F::Elem>;

    #[inline(never)]
    fn infinity(&self) -> Jacobian<F::Elem> {
        Jacobian { x: self.field.one(), y: self.field.one(), z: self.field.zero() }
    }

    #[inline(never)]
    fn is_infinity(&self, p: &Jacobian<F::Elem>) -> F::Mask {
        self.field.is_zero(&p.z)
    }

    #[inline(never)]
    fn blank(&self) -> Affine<F::Elem> {
        Affine([self.field.zero(); 2])
    }

    #[inline(never)]
    fn lift(&self, &Affine([x, y]): &Affine<F::Elem>) -> Jacobian<F::Elem> {
        Jacobian { x, y, z: self.field.one() }
    }

    fn normalize(&self, p: &Jacobian<F::Elem>) -> Affine<F::Elem> {
        Affine(self.rescale(&p.x, &p.y, &self.field.invert(&p.z)))
    }

    #[inline(never)]
    fn normalize_all(&self, points: &[Jacobian<F::Elem>], out: &mut [Affine<F::Elem>]) {
        not_on_bare_metal();
        let mut scratch = wiped(self.field.zero(), 2 * points.len());
        let (inverses, scratch) = scratch.split_at_mut(points.len());
        for (i, p) in points.iter().enumerate() {
            inverses[i] = p.z;
        }
        self.field.invert_all(inverses, scratch);
        for (i, p) in points.iter().enumerate() {
            out[i] = Affine(self.rescale(&p.x, &p.y, &inverses[i]));
        }
    }

    #[inline(always)]
    fn negate_if(&self, mask: F::Mask, Affine([x, y]): &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine([*x, Select::select(mask, &self.field.neg(y), y)])
    }

    /// dbl-1998-cmo-2 with z halved, which saves its multiplications by 2, 4 and 8. It costs
    /// 4M + 4S for a = −3 and 3M + 4S for a = 0. Any other a takes 4M + 6S once and then 4M + 4S,
    /// as az⁴ is carried along: Cohen, Miyaji and Ono's modified Jacobian coordinates.
    ///
    /// For a = −3, and in `add`, no product needs the one just before it, so the CPU overlaps them.
    /// Nor is a product copied at once, as into a tuple: a vector load of words just stored stalls.
    #[inline(never)]
    fn double(&self, p: &mut Jacobian<F::Elem>, count: usize) {
        let f = &*self.field;
        let mut a_zzzz_third = match &self.shape {
            Shape::General { a_third } => f.mul(a_third, &f.square_times(&p.z, 2)),
            Shape::MinusThree | Shape::Zero => f.zero(),
        };
        for remaining in (0..count).rev() {
            // m = (3x² + az⁴)/2, the numerator of the slope.
            let first = f.square(if let Shape::MinusThree = self.shape { &p.z } else { &p.x });
            let yy = f.square(&p.y);
            let third = match &self.shape {
                Shape::MinusThree => &f.mul(&f.sub(&p.x, &first), &f.add(&p.x, &first)),
                Shape::Zero => &first,
                Shape::General { .. } => &f.add(&first, &a_zzzz_third),
            };
            let s = f.mul(&p.x, &yy);
            let m = f.add(third, &f.half(third));
            let z = f.mul(&p.y, &p.z);
            let mm = f.square(&m);
            let yyyy = f.square(&yy);
            p.x = f.sub(&f.sub(&mm, &s), &s);
            p.y = f.sub(&f.mul(&m, &f.sub(&s, &p.x)), &yyyy);
            p.z = z;
            if remaining > 0 && matches!(self.shape, Shape::General { .. }) {
                a_zzzz_third = f.mul(&a_zzzz_third, &yyyy);
            }
        }
    }

    /// madd-2004-hmv: 8M + 3S.
    #[inline(never)]
    fn add(&self, p: &mut Jacobian<F::Elem>, Affine([qx, qy]): &Affine<F::Elem>) {
        let f = &*self.field;
        // The blocks let later values take the places of earlier ones, which counts in lanes.
        let (h, r, rr, hhh, v);
        {
            let zz = f.square(&p.z);
            let yz = f.mul(qy, &p.z);
            h = f.sub(&f.mul(qx, &zz), &p.x);
            r = f.sub(&f.mul(&yz, &zz), &p.y);
        }
        {
            let hh = f.square(&h);
            rr = f.square(&r);
            hhh = f.mul(&h, &hh);
            v = f.mul(&p.x, &hh);
        }
        let z = f.mul(&p.z, &h);
        p.x = f.sub(&f.sub(&f.sub(&rr, &hhh), &v), &v);
        let y_hhh = f.mul(&p.y, &hhh);
        p.y = f.sub(&f.mul(&r, &f.sub(&v, &p.x)), &y_hhh);
        p.z = z;
    }

    /// 12M + 4S. Scaling by Q's z leads to an isomorphic curve on which Q is affine, and `add` holds
    /// there too, as it uses neither a nor b.
    #[inline(never)]
    fn add_projective(&self, p: &mut Jacobian<F::Elem>, q: &Jacobian<F::Elem>) {
        {
            let [x, y] = &self.rescale(&p.x, &p.y, &q.z);
            p.x = *x;
            p.y = *y;
        }
        self.add(p, &Affine([q.x, q.y]));
        p.z = self.field.mul(&p.z, &q.z);
    }

    #[inline(never)]
    fn has_collided(&self, sum: &Jacobian<F::Elem>) -> F::Mask {
        self.field.is_zero(&sum.x) & self.field.is_zero(&sum.z)
    }

    fn odd_multiples(&self, p: &Jacobian<F::Elem>, row: &mut [Affine<F::Elem>]) {
        self.odd_multiples_in_runs(p, row, &mut [self.field.one(); RUN]);
    }

    #[inline(never)]
    fn lookup(&self, row: &[Affine<F::Elem>], index: F::Index, negate: F::Mask) -> Affine<F::Elem> {
        self.negate_if(negate, &Affine(self.field.lookup(row, index)))
    }

    fn lookup_all(
        &self,
        row: &[Self::Affine],
        indices: &[F::Index],
        negate: &[F::Mask],
        out: &mut [Self::Affine],
    ) {
        not_on_bare_metal();
        self.field.lookup_all(row, indices, out);
        for i in 0..out.len() {
            out[i] = self.negate_if(negate[i], &out[i]);
        }
    }
}

impl<F: PrimeField<Mask = Mask, Index = u32>> PrimeLaw<F::Elem> for JacobianLaw<F> {
    fn scale_x(&self, Affine([x, y]): &Affine<F::Elem>, beta: &F::Elem) -> Affine<F::Elem> {
        Affine([self.field.mul(x, beta), *y])
    }

    fn add_all(
        &self,
        sums: &mut [Affine<F::Elem>],
        terms: &[Affine<F::Elem>],
        scratch: &mut [F::Elem],
    ) {
        not_on_bare_metal();
        self.add_affine_all(sums, terms, scratch);
    }
}
