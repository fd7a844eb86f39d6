//! y² = x³ + ax + b over GF(p): its equation, and the model that its points are held in.
//!
//! Only the law is compiled for each field. The rest is compiled once for each width.

use alloc::boxed::Box;

use secant_arith::prime::{self, SinglePrimeField, Visitor};
use secant_arith::{Cpu, Mask, PublicUint, Select, Uint};

use super::interface::{Equation, Group};
use super::model::Model;
use crate::law::add_complete;
use crate::law::jacobian::{Affine, AnyField, Element, Jacobian, JacobianLaw, Shape};
use crate::multiply::glv::{Endomorphism, Glv};
use crate::multiply::prime::PrimeMultipliers;
use crate::multiply::wide::WideMultipliers;
use crate::{Coordinates, Parameters, Projective, Shared};

struct PrimeCurve<E> {
    field: Shared<AnyField<E>>,
    a: E,
    b: E,
    /// If a = −3w⁴, points are held as (x/w², y/w³), on the isomorphic curve with a = −3.
    w: Option<E>,
    multipliers: PrimeMultipliers<E>,
    lanes: Option<Shared<dyn WideMultipliers>>,
    /// Whether the cofactor is 1.
    is_whole_curve: bool,
}

/// The group over a field of `N` words.
pub(super) fn new<const N: usize>(parameters: &Parameters, cpu: Cpu) -> Shared<dyn Group> {
    prime::with_field_of_width::<N, _>(
        &parameters.field.value(),
        cpu,
        Build::<N, false>(parameters, cpu),
    )
}

/// The same for secp256k1, with its endomorphism.
#[inline(never)]
pub(super) fn with_glv(parameters: &Parameters, cpu: Cpu) -> Shared<dyn Group> {
    prime::with_field_of_width::<4, _>(
        &parameters.field.value(),
        cpu,
        Build::<4, true>(parameters, cpu),
    )
}

struct Build<'a, const N: usize, const HAS_GLV: bool>(&'a Parameters, Cpu);

impl<const N: usize, const HAS_GLV: bool> Visitor for Build<'_, N, HAS_GLV> {
    type Output = Shared<dyn Group>;

    #[inline(never)]
    fn visit<F: SinglePrimeField>(self, field: F) -> Shared<dyn Group> {
        let (Self(parameters, _cpu), field, order) = (&self, Shared::new(field), self.0.order);
        let any_field: Shared<AnyField<_>> = field.clone();
        let (shape, w) = shape_vartime(&*field, &parameters.a);
        let glv: Option<Box<dyn Endomorphism<_>>> =
            if HAS_GLV { Some(Box::new(Glv::new(|beta| field.element(beta)))) } else { None };
        #[cfg(not(target_os = "none"))]
        let (lanes, chain) =
            super::lanes::of_prime_curve::<N, HAS_GLV, _>(&any_field, &shape, &order, *_cpu);
        #[cfg(target_os = "none")]
        let (lanes, chain) = (None, None);
        let multipliers =
            PrimeMultipliers { law: Box::new(JacobianLaw { field, shape }), order, glv, chain };
        PrimeCurve::assemble(any_field, multipliers, lanes, w, parameters)
    }
}

/// The cheapest shape of an isomorphic curve, and the w that leads to it if it is another curve.
#[inline(never)]
fn shape_vartime<E: Element>(f: &AnyField<E>, a: &PublicUint) -> (Shape<E>, Option<E>) {
    if a.eq_vartime(&PublicUint::ZERO) {
        return (Shape::Zero, None);
    } else if a.wrapping_add(&PublicUint::from_word(3)).eq_vartime(&f.modulus()) {
        return (Shape::MinusThree, None);
    }
    let a_third = f.mul(&f.element(a), &f.invert(&f.element(&Uint::from_word(3))));
    let sqrt = |square| {
        let (root, exists) = prime::sqrt(f, &square);
        // The square follows from a, which is public.
        exists.declassify().then_some(root)
    };
    // A w with a = −3w⁴, which every Brainpool r1 curve has. Where just one of two roots is a square,
    // `sqrt` gives that one.
    match sqrt(f.neg(&a_third)).and_then(sqrt) {
        Some(w) => (Shape::MinusThree, Some(w)),
        None => (Shape::General { a_third }, None),
    }
}

impl<E: Element> PrimeCurve<E> {
    #[inline(never)]
    fn assemble(
        field: Shared<AnyField<E>>,
        multipliers: PrimeMultipliers<E>,
        lanes: Option<Shared<dyn WideMultipliers>>,
        w: Option<E>,
        parameters: &Parameters,
    ) -> Shared<dyn Group> {
        let (a, b) = (field.element(&parameters.a), field.element(&parameters.b));
        let is_whole_curve = parameters.cofactor.is_vartime(1);
        Shared::new(Self { field, a, b, w, multipliers, lanes, is_whole_curve })
    }

    /// x³ + ax + b.
    #[inline(never)]
    fn right_side(&self, x: &E) -> E {
        let f = &*self.field;
        f.add(&f.mul(&f.add(&f.square(x), &self.a), x), &self.b)
    }
}

impl<E: Element> Equation for PrimeCurve<E> {
    fn backend(&self) -> &'static str {
        self.lanes_for(usize::MAX).map_or(self.field.backend(), |lanes| lanes.backend())
    }

    fn is_singular_vartime(&self) -> bool {
        let f = &*self.field;
        let four_a_cubed = f.mul(&f.mul(&f.square(&self.a), &self.a), &f.reduce(&[4]));
        let twenty_seven_b_squared = f.mul(&f.square(&self.b), &f.reduce(&[27]));
        // a and b are public.
        f.is_zero(&f.add(&four_a_cubed, &twenty_seven_b_squared)).declassify()
    }

    fn contains(&self, p: &Coordinates) -> Mask {
        let f = &*self.field;
        f.equal(&f.square(&f.element(&p.y)), &self.right_side(&f.element(&p.x)))
    }

    fn compress(&self, p: &Coordinates) -> Uint {
        p.y
    }

    fn decompress(&self, x: &Uint, bit: Mask) -> (Uint, Mask) {
        let f = &*self.field;
        let (root, exists) = prime::sqrt(f, &self.right_side(&f.element(x)));
        let y = f.value(&Select::select(f.value(&root).bit(0) ^ bit, &f.neg(&root), &root));
        // y = 0 has no odd twin.
        (y, exists & !(y.bit(0) ^ bit))
    }

    fn has_order_n(&self, p: &Coordinates) -> Mask {
        // Jacobian formulas hold on the whole curve. Only the public n steers this loop.
        let (law, n) = (self.law(), self.order());
        let (p, mut product) = (law.normalize(&self.import(p)), law.infinity());
        for i in (0..n.bits_vartime()).rev() {
            law.double(&mut product, 1);
            if n.bit_vartime(i) {
                add_complete(law, &mut product, &p);
            }
        }
        law.is_infinity(&product)
    }

    fn is_in_subgroup(&self, p: &Coordinates) -> Mask {
        if self.is_whole_curve { Mask::TRUE } else { self.has_order_n(p) }
    }
}

impl<E: Element> Model for PrimeCurve<E> {
    type Multipliers = PrimeMultipliers<E>;

    fn multipliers(&self) -> &PrimeMultipliers<E> {
        &self.multipliers
    }

    fn lanes(&self) -> &Option<Shared<dyn WideMultipliers>> {
        &self.lanes
    }

    fn negated_y(&self, p: &Coordinates) -> Uint {
        self.field.value(&self.field.neg(&self.field.element(&p.y)))
    }

    #[inline(never)]
    fn import(&self, p: &Coordinates) -> Jacobian<E> {
        let f = &*self.field;
        let z = Select::select(p.is_infinity, &f.zero(), &self.w.unwrap_or(f.one()));
        Jacobian { x: f.element(&p.x), y: f.element(&p.y), z }
    }

    #[inline(never)]
    fn export(&self, Affine([x, y]): &Affine<E>) -> Coordinates {
        let f = &*self.field;
        let Some(w) = &self.w else { return Coordinates::finite(f.value(x), f.value(y)) };
        let ww = f.square(w);
        Coordinates::finite(f.value(&f.mul(x, &ww)), f.value(&f.mul(&f.mul(y, w), &ww)))
    }

    fn pack(&self, Jacobian { x, y, z }: &Jacobian<E>) -> Projective {
        Projective::pack(&*self.field, [x, y, z])
    }

    fn unpack(&self, p: &Projective) -> Jacobian<E> {
        let [x, y, z] = p.unpack(&*self.field);
        Jacobian { x, y, z }
    }

    fn unpack_affine(&self, p: &Projective) -> Affine<E> {
        Affine([0, 1].map(|i| self.field.read_words(&p.0[i])))
    }

    fn exports_x(&self, p: &Jacobian<E>, x: &Uint) -> Mask {
        let f = &*self.field;
        let numerator = self.w.map_or(p.x, |w| f.mul(&p.x, &f.square(&w)));
        f.equal(&numerator, &f.mul(&f.element(x), &f.square(&p.z)))
    }
}
