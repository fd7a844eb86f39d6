//! y² + xy = x³ + ax² + b over GF(2^m), in the coordinates x and λ = x + y/x.
//!
//! Oliveira, López, Aranha and Rodríguez-Henríquez, "Two is the fastest prime: lambda coordinates
//! for binary elliptic curves". They cannot hold the point with x = 0, but that has order 2 and so
//! is outside the subgroup.

use core::slice;

use secant_arith::Select;
use secant_arith::binary::BinaryField;

use super::{Law, RUN};
use crate::Shared;
use crate::wiped::wiped;

projective_point! {
    /// The point with the x coordinate x/z, and λ = l/z.
    LambdaProjective { x, l, z }
}

affine_point! {
    /// [x, λ].
    LambdaAffine
}

/// The curve's a, where 0 and 1 save a product in each doubling.
pub(crate) enum Coefficient<E> {
    Zero,
    One,
    General(E),
}

#[cfg(not(target_os = "none"))]
impl<E> Coefficient<E> {
    /// The same in another form of the field.
    pub(crate) fn map<T>(&self, convert: impl FnOnce(&E) -> T) -> Coefficient<T> {
        match self {
            Self::Zero => Coefficient::Zero,
            Self::One => Coefficient::One,
            Self::General(a) => Coefficient::General(convert(a)),
        }
    }
}

pub(crate) struct LambdaLaw<F: BinaryField> {
    pub(crate) field: Shared<F>,
    pub(crate) a: Coefficient<F::Elem>,
}

type Point<F> = LambdaProjective<<F as secant_arith::Field>::Elem>;

impl<F: BinaryField> LambdaLaw<F> {
    /// Sets P to P + Q, from x₁z₂, x₂z₁ and l₁z₂ + l₂z₁. `z2` is `None` for 1. 6M + 2S.
    #[inline(always)]
    fn add_scaled(&self, p: &mut Point<F>, [u1, u2, a]: [&F::Elem; 3], z2: Option<&F::Elem>) {
        let f = &*self.field;
        let b = f.square(&f.add(u1, u2));
        let [a_u1, a_u2] = &f.mul_pair([a, u1], [a, u2]);
        let [ab, x] = &f.mul_pair([a, &b], [a_u1, a_u2]);
        let square = f.square(&f.add(a_u2, &b));
        let abz = match z2 {
            Some(z2) => &f.mul(ab, z2),
            None => ab,
        };
        let [cross, z] = &f.mul_pair([abz, &f.add(&p.l, &p.z)], [abz, &p.z]);
        p.z = *z;
        p.x = *x;
        p.l = f.add(&square, cross);
    }

    /// [x/z, l/z], given 1/z.
    #[inline(never)]
    fn scale(&self, x: &F::Elem, l: &F::Elem, z_inverse: &F::Elem) -> LambdaAffine<F::Elem> {
        LambdaAffine(self.field.mul_pair([x, z_inverse], [l, z_inverse]))
    }

    pub(crate) fn negate_projective(&self, p: &Point<F>) -> Point<F> {
        LambdaProjective { l: self.field.add(&p.l, &p.z), ..*p }
    }

    /// Squares each coordinate `count` times. Where a and b are 0 or 1, that is the map τ^count.
    #[inline(never)]
    pub(crate) fn frobenius(&self, p: &mut Point<F>, count: usize) {
        p.z = self.field.square_times(&p.z, count);
        let [x, l] = &self.field.square_pair([&p.x, &p.l], count);
        p.x = *x;
        p.l = *l;
    }

    /// [`Law::odd_multiples`] of each point, into consecutive rows of equal length.
    pub(crate) fn odd_rows(&self, points: &[Point<F>], rows: &mut [LambdaAffine<F::Elem>]) {
        let len = rows.len() / points.len();
        let (mut multiple, mut twice) = (self.infinity(), self.infinity());
        self.fill(rows, &mut |i| {
            if i.is_multiple_of(len) {
                (multiple, twice) = (points[i / len], points[i / len]);
                self.double(&mut twice, 1);
            } else {
                self.add_projective(&mut multiple, &twice);
            }
            multiple
        });
    }

    /// Fills a table with the finite points `point(0)`, `point(1)`, …, in that order. Montgomery's
    /// trick makes [`RUN`] of them affine with one inversion, and needs no heap.
    #[inline(never)]
    pub(crate) fn fill(
        &self,
        table: &mut [LambdaAffine<F::Elem>],
        point: &mut dyn FnMut(usize) -> Point<F>,
    ) {
        let f = &*self.field;
        for (earlier_runs, run) in table.chunks_mut(RUN).enumerate() {
            // Each z, with the product of those before it. Meanwhile a slot holds its numerators.
            let mut zs = [f.zero(); RUN];
            let mut earlier = [f.zero(); RUN];
            let mut product = f.one();
            for i in 0..run.len() {
                let p = &point(RUN * earlier_runs + i);
                (run[i].0[0], run[i].0[1], zs[i], earlier[i]) = (p.x, p.l, p.z, product);
                product = f.mul(&product, &p.z);
            }
            let mut inverse = f.invert(&product);
            for i in (0..run.len()).rev() {
                let [x, l] = &run[i].0;
                let z_inverse;
                [z_inverse, inverse] = f.mul_pair([&inverse, &earlier[i]], [&inverse, &zs[i]]);
                run[i] = self.scale(x, l, &z_inverse);
            }
        }
    }
}

impl<F: BinaryField> Law for LambdaLaw<F> {
    type Mask = F::Mask;
    type Index = F::Index;
    type Point = Point<F>;
    type Affine = LambdaAffine<F::Elem>;

    fn infinity(&self) -> Point<F> {
        LambdaProjective { x: self.field.one(), l: self.field.one(), z: self.field.zero() }
    }

    fn is_infinity(&self, p: &Point<F>) -> F::Mask {
        self.field.is_zero(&p.z)
    }

    fn blank(&self) -> Self::Affine {
        LambdaAffine([self.field.zero(); 2])
    }

    fn lift(&self, &LambdaAffine([x, l]): &Self::Affine) -> Point<F> {
        LambdaProjective { x, l, z: self.field.one() }
    }

    fn normalize(&self, p: &Point<F>) -> Self::Affine {
        self.scale(&p.x, &p.l, &self.field.invert(&p.z))
    }

    fn normalize_all(&self, points: &[Point<F>], out: &mut [Self::Affine]) {
        let mut scratch = wiped(self.field.zero(), 2 * points.len());
        let (inverses, scratch) = scratch.split_at_mut(points.len());
        for (i, p) in points.iter().enumerate() {
            inverses[i] = p.z;
        }
        self.field.invert_all(inverses, scratch);
        for (i, p) in points.iter().enumerate() {
            out[i] = self.scale(&p.x, &p.l, &inverses[i]);
        }
    }

    #[inline(always)]
    fn negate_if(&self, mask: F::Mask, LambdaAffine([x, l]): &Self::Affine) -> Self::Affine {
        LambdaAffine([*x, Select::select(mask, &self.field.add(l, &self.field.one()), l)])
    }

    /// 4M + 4S, and one product more for a general a.
    #[inline(never)]
    fn double(&self, p: &mut Point<F>, count: usize) {
        let f = &*self.field;
        for _ in 0..count {
            let [[lz, xz], [ll, zz]] =
                &f.mul_and_square_pairs([[&p.l, &p.z], [&p.x, &p.z]], [&p.l, &p.z]);
            let t = &match &self.a {
                Coefficient::Zero => f.add(ll, lz),
                Coefficient::One => f.add(&f.add(ll, zz), lz),
                Coefficient::General(a) => f.add(&f.add(ll, lz), &f.mul(a, zz)),
            };
            let [[z, t_lz], [x, xz_squared]] = &f.mul_and_square_pairs([[t, zz], [t, lz]], [t, xz]);
            p.l = f.add(&f.add(xz_squared, x), &f.add(t_lz, z));
            p.z = *z;
            p.x = *x;
        }
    }

    /// 8M + 2S. It also fails where P + Q has order 2, which no sum in the subgroup has.
    #[inline(never)]
    fn add(&self, p: &mut Point<F>, LambdaAffine([x, l]): &Self::Affine) {
        let [u2, s2] = &self.field.mul_pair([x, &p.z], [l, &p.z]);
        let (u1, a) = (p.x, self.field.add(&p.l, s2));
        self.add_scaled(p, [&u1, u2, &a], None);
    }

    /// 11M + 2S.
    #[inline(never)]
    fn add_projective(&self, p: &mut Point<F>, q: &Point<F>) {
        let f = &*self.field;
        let [[u1, u2], [s1, s2]] =
            &f.mul_two_pairs([[&p.x, &q.z], [&q.x, &p.z], [&p.l, &q.z], [&q.l, &p.z]]);
        self.add_scaled(p, [u1, u2, &f.add(s1, s2)], Some(&q.z));
    }

    fn has_collided(&self, sum: &Point<F>) -> F::Mask {
        self.field.is_zero(&sum.x) & self.field.is_zero(&sum.z)
    }

    fn odd_multiples(&self, p: &Point<F>, row: &mut [Self::Affine]) {
        self.odd_rows(slice::from_ref(p), row);
    }

    #[inline(never)]
    fn lookup(&self, row: &[Self::Affine], index: F::Index, negate: F::Mask) -> Self::Affine {
        self.negate_if(negate, &LambdaAffine(self.field.lookup(row, index)))
    }

    fn lookup_all(
        &self,
        row: &[Self::Affine],
        indices: &[F::Index],
        negate: &[F::Mask],
        out: &mut [Self::Affine],
    ) {
        self.field.lookup_all(row, indices, out);
        for i in 0..out.len() {
            out[i] = self.negate_if(negate[i], &out[i]);
        }
    }
}
