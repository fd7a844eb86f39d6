//! What λ-coordinates need no curve for: adding, and dividing out z.

use secant_arith::binary::BinaryField;

use super::formulas::{Affine, Projective};

/// Sets P to P + Q, from x₁z₂, x₂z₁ and λ₁z₂ + λ₂z₁. `times_z2` multiplies by z₂. 6M + 2S.
#[inline(always)]
pub(super) fn add_scaled<F: BinaryField>(
    f: &F,
    p: &mut Projective<F::Elem>,
    [u1, u2, a]: [&F::Elem; 3],
    times_z2: impl Fn(F::Elem) -> F::Elem,
) {
    let b = f.square(&f.add(u1, u2));
    let [a_u1, a_u2] = f.mul_pair([a, u1], [a, u2]);
    let [ab, x] = f.mul_pair([a, &b], [&a_u1, &a_u2]);
    let (abz, square) = (times_z2(ab), f.square(&f.add(&a_u2, &b)));
    let [cross, z] = f.mul_pair([&abz, &f.add(&p.y, &p.z)], [&abz, &p.z]);
    *p = Projective { x, y: f.add(&square, &cross), z };
}

/// Adds Q to P, for finite P ≠ ±Q. 11M + 2S.
pub(super) fn add_projective<F: BinaryField>(
    f: &F,
    p: &mut Projective<F::Elem>,
    q: &Projective<F::Elem>,
) {
    let [u1, u2] = f.mul_pair([&p.x, &q.z], [&q.x, &p.z]);
    let [s1, s2] = f.mul_pair([&p.y, &q.z], [&q.y, &p.z]);
    add_scaled(f, p, [&u1, &u2, &f.add(&s1, &s2)], |ab| f.mul(&ab, &q.z));
}

/// Fills a row for each point P with the finite points `multiple(P, 0)`, `multiple(P, 1)`, ….
/// Montgomery's trick makes 32 of them affine with one inversion.
pub(super) fn fill_rows<F: BinaryField>(
    f: &F,
    points: &[Projective<F::Elem>],
    rows: &mut [Affine<F::Elem>],
    mut multiple: impl FnMut(&Projective<F::Elem>, usize) -> Projective<F::Elem>,
) {
    const RUN: usize = 32;
    let len = rows.len() / points.len();
    let mut places = points.iter().flat_map(|p| (0..len).map(move |i| (p, i)));
    for run in rows.chunks_mut(RUN) {
        // Each z, with the product of those before it.
        let (mut denominators, mut product) = ([[f.zero(); 2]; RUN], f.one());
        for ((slot, denominator), (p, i)) in run.iter_mut().zip(&mut denominators).zip(&mut places)
        {
            let Projective { x, y, z } = multiple(p, i);
            (*slot, *denominator) = (Affine { x, y }, [z, product]);
            product = f.mul(&product, &z);
        }
        let mut inverse = f.invert(&product);
        for (slot, [z, earlier]) in run.iter_mut().zip(&denominators).rev() {
            let z_inverse;
            [z_inverse, inverse] = f.mul_pair([&inverse, earlier], [&inverse, z]);
            [slot.x, slot.y] = f.mul_pair([&slot.x, &z_inverse], [&slot.y, &z_inverse]);
        }
    }
}
