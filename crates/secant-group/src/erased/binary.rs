//! y² + xy = x³ + ax² + b over GF(2^m): its equation, and the model that its points are held in.

use secant_arith::binary::{self, SingleBinaryField, Visitor};
use secant_arith::{Cpu, Mask, Select, Uint};

use super::interface::{Equation, Group};
use super::model::Model;
use crate::law::ladder::{self, XOnly};
use crate::law::lambda::{Coefficient, LambdaAffine, LambdaLaw, LambdaProjective};
use crate::multiply::binary::BinaryMultipliers;
use crate::multiply::wide::WideMultipliers;
use crate::wiped::{Wiped, wiped};
use crate::{Coordinates, Parameters, Projective, Shared};

struct BinaryCurve<F: SingleBinaryField> {
    a: F::Elem,
    b: F::Elem,
    fourth_root_b: F::Elem,
    /// Points are held as (x, y + shear·x), on the isomorphic curve with a + shear² + shear for a.
    /// It is 0 on a Koblitz curve.
    shear: F::Elem,
    multipliers: BinaryMultipliers<F>,
    lanes: Option<Shared<dyn WideMultipliers>>,
    /// The cofactor, if it is 2 or 4.
    small_cofactor: Option<u8>,
}

/// The group over a polynomial basis of `N` words.
pub(super) fn new<const N: usize>(parameters: &Parameters, cpu: Cpu) -> Shared<dyn Group> {
    struct Build<'a, const N: usize>(&'a Parameters, Cpu);

    impl<const N: usize> Visitor for Build<'_, N> {
        type Output = Shared<dyn Group>;

        #[inline(never)]
        fn visit<F: SingleBinaryField>(self, field: F) -> Shared<dyn Group> {
            let (f, Self(parameters, _cpu)) = (&field, self);
            let (a, b) = (f.element(&parameters.a), f.element(&parameters.b));
            // A shear makes the public a 0 or 1, unless m is even and Tr(a) = 1.
            let (shear, sheared_a) = if !f.trace(&a).declassify() {
                (f.solve_quadratic(&a).0, Coefficient::Zero)
            } else if f.degree() % 2 == 1 {
                (f.solve_quadratic(&f.add(&a, &f.one())).0, Coefficient::One)
            } else {
                (f.zero(), Coefficient::General(a))
            };
            let fourth_root_b = f.square_times(&b, f.degree() - 2);
            let law = LambdaLaw { field: Shared::new(field), a: sheared_a };
            #[cfg(not(target_os = "none"))]
            let lanes = super::lanes::of_binary_curve::<N, F>(&law, parameters, _cpu);
            #[cfg(target_os = "none")]
            let lanes = None;
            let multipliers = BinaryMultipliers::new(law, parameters);
            let small_cofactor =
                [2, 4].into_iter().find(|&h: &u8| parameters.cofactor.is_vartime(h.into()));
            Shared::new(BinaryCurve {
                a,
                b,
                fourth_root_b,
                shear,
                multipliers,
                lanes,
                small_cofactor,
            })
        }
    }

    binary::with_field_of_width::<N, _>(&parameters.field.value(), cpu, Build::<N>(parameters, cpu))
}

impl<F: SingleBinaryField> BinaryCurve<F> {
    fn field(&self) -> &F {
        &self.law().field
    }

    /// k·P for k < 2^len, from the x of any P on the curve where that is not 0.
    #[inline(never)]
    fn ladder(&self, x: &Uint, k: &Uint, len: usize) -> XOnly<F::Elem> {
        let f = self.field();
        ladder::climb(f, &self.fourth_root_b, &f.element(x), len, |i| k.bit(i))
    }

    /// k·P for a secret k < n, and a P of order n.
    ///
    /// It takes k + n or k + 2n, whichever is one bit longer than n. Under leading zeros the ladder would
    /// stay at infinity, and a Zen 5 multiplies those zeros measurably faster.
    #[inline(never)]
    fn padded_ladder(&self, x: &Uint, k: &Uint) -> XOnly<F::Elem> {
        let (n, len) = (self.order(), self.order().bits_vartime());
        let once = &k.wrapping_add(n);
        self.ladder(x, &Uint::select(once.bit(len), once, &once.wrapping_add(n)), len + 1)
    }
}

impl<F: SingleBinaryField> Equation for BinaryCurve<F> {
    fn backend(&self) -> &'static str {
        self.lanes_for(usize::MAX).map_or(self.field().backend(), |lanes| lanes.backend())
    }

    fn is_singular_vartime(&self) -> bool {
        // b is public.
        self.field().is_zero(&self.b).declassify()
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        let f = self.field();
        let (x, y) = (f.element(&p.x), f.element(&p.y));
        let right_side = f.add(&f.mul(&f.square(&x), &f.add(&x, &self.a)), &self.b);
        f.equal(&f.mul(&y, &f.add(&y, &x)), &right_side)
    }

    fn compress(&self, p: &Coordinates) -> Uint {
        let f = self.field();
        f.value(&f.mul(&f.element(&p.y), &f.invert(&f.element(&p.x))))
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let f = self.field();
        let x = f.element(x);
        // z = y/x satisfies z² + z = x + a + b/x².
        let c = f.add(&f.add(&x, &self.a), &f.mul(&self.b, &f.square(&f.invert(&x))));
        let (z, exists) = f.solve_quadratic(&c);
        let z = Select::select(f.value(&z).bit(0) ^ bit, &f.add(&z, &f.one()), &z);
        let at_zero = f.is_zero(&x);
        let y = Select::select(at_zero, &f.square(&self.fourth_root_b), &f.mul(&x, &z));
        (f.value(&y), exists | at_zero)
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        let n = self.order();
        self.field().is_zero(&self.ladder(&p.x, n, n.bits_vartime()).z) & !p.x.is_zero()
    }

    /// The curve's 2-part is cyclic, so under a cofactor of 2 or 4 the subgroup is the points that
    /// can be halved once or twice. P can be halved when Tr(x) = Tr(a): Knudsen, "Elliptic scalar
    /// multiplication using point halving".
    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        let f = self.field();
        let x = f.element(&p.x);
        let x_plus_a = f.add(&x, &self.a);
        match self.small_cofactor {
            Some(2) => !f.trace(&x_plus_a),
            Some(_) => {
                // Here Tr(a) = 0, and the two halves of P have x² = y + λx, for λ² + λ = x + a.
                let (lambda, has_half) = f.solve_quadratic(&x_plus_a);
                has_half & !f.trace(&f.add(&f.element(&p.y), &f.mul(&lambda, &x)))
            }
            None => self.has_order_n(p),
        }
    }
}

impl<F: SingleBinaryField> Model for BinaryCurve<F> {
    type Multipliers = BinaryMultipliers<F>;

    fn multipliers(&self) -> &BinaryMultipliers<F> {
        &self.multipliers
    }

    fn lanes(&self) -> &Option<Shared<dyn WideMultipliers>> {
        &self.lanes
    }

    fn negated_y(&self, p: &Coordinates) -> Uint {
        p.y.xor(&p.x)
    }

    #[inline(never)]
    fn import(&self, p: &Coordinates) -> LambdaProjective<F::Elem> {
        // Taking x as the denominator saves the inversion, and sends (0, 0) to infinity.
        let f = self.field();
        let z = f.element(&p.x);
        let x = f.square(&z);
        let y = f.add(&f.element(&p.y), &f.mul(&self.shear, &z));
        LambdaProjective { x, l: f.add(&x, &y), z }
    }

    #[inline(never)]
    fn export(&self, LambdaAffine([x, l]): &LambdaAffine<F::Elem>) -> Coordinates {
        let f = self.field();
        Coordinates::finite(f.value(x), f.value(&f.mul(x, &f.add(&f.add(l, x), &self.shear))))
    }

    fn pack(&self, LambdaProjective { x, l, z }: &LambdaProjective<F::Elem>) -> Projective {
        Projective::pack(self.field(), [x, l, z])
    }

    fn unpack(&self, p: &Projective) -> LambdaProjective<F::Elem> {
        let [x, l, z] = p.unpack(self.field());
        LambdaProjective { x, l, z }
    }

    fn unpack_affine(&self, p: &Projective) -> LambdaAffine<F::Elem> {
        LambdaAffine([0, 1].map(|i| self.field().read_words(&p.0[i])))
    }

    fn exports_x(&self, p: &LambdaProjective<F::Elem>, x: &Uint) -> Mask {
        let f = self.field();
        f.equal(&p.x, &f.mul(&f.element(x), &p.z))
    }

    fn mul_x_only(&self, p: &Coordinates, k: &Uint) -> Option<Uint> {
        self.multipliers.prefers_ladder().then(|| {
            let (f, XOnly { x, z }) = (self.field(), self.padded_ladder(&p.x, k));
            f.value(&f.mul(&x, &f.invert(&z)))
        })
    }

    fn mul_x_only_all(&self, points: &[&Coordinates], scalars: &[&Uint]) -> Option<Wiped<Uint>> {
        self.multipliers.prefers_ladder().then(|| {
            let (f, len) = (self.field(), points.len());
            let (mut elements, mut xs) = (wiped(f.zero(), 3 * len), wiped(Uint::ZERO, len));
            let (numerators, rest) = elements.split_at_mut(len);
            let (inverses, scratch) = rest.split_at_mut(len);
            for i in 0..len {
                XOnly { x: numerators[i], z: inverses[i] } =
                    self.padded_ladder(&points[i].x, scalars[i]);
            }
            f.invert_all(inverses, scratch);
            for i in 0..len {
                xs[i] = f.value(&f.mul(&numerators[i], &inverses[i]));
            }
            xs
        })
    }
}
