//! u·G + v·Q for public scalars, from tables for both points.
//!
//! Lim and Lee, "More flexible exponentiation with precomputation", with each bit standing for ±1 as
//! in Hamburg, "Fast and compact elliptic-curve cryptography". A scalar is cut into blocks. Each has
//! a row with the signed sums of its teeth, which are powers of two `spacing` bits apart.

use secant_arith::{Mask, Uint};

use super::formulas::{Affine, Elem, Formulas, Projective};
use super::multiply::Digits;
use super::vartime::add_vartime;
use super::{Wiped, wiped};

const MAX_BYTES: usize = 320 << 10;

#[derive(Clone, Copy)]
struct Shape {
    blocks: usize,
    teeth: usize,
    spacing: usize,
}

impl Shape {
    /// The cheapest for scalars of this many bits, with room for this many entries for each point.
    ///
    /// The teeth of a block span under `bits` − 2 bits. So each sum met while building a row is a
    /// power of two times an odd number smaller than n, and no addition is exceptional.
    fn best(bits: usize, room: usize) -> Self {
        let shapes = (2..=room.ilog2() as usize).flat_map(|teeth| {
            (2..=room >> (teeth - 1)).map(move |blocks| {
                let spacing = bits.div_ceil(blocks * teeth);
                Self { blocks, teeth, spacing }
            })
        });
        shapes
            .filter(|shape| shape.teeth * shape.spacing + 2 < bits && shape.bits() < Uint::BITS)
            // An addition costs about one and a half doublings, and each block has two for a step.
            .min_by_key(|shape| shape.spacing * (3 * shape.blocks + 1))
            .expect("blocks of two teeth fit any order and any field")
    }

    fn bits(self) -> usize {
        self.blocks * self.teeth * self.spacing
    }

    /// The top tooth is always added, as the other half of the sums are the negatives of these.
    fn row_len(self) -> usize {
        1 << (self.teeth - 1)
    }
}

pub(super) struct Comb<C: Formulas> {
    shape: Shape,
    /// The rows of G and then those of Q. Bit j of an index says whether tooth j is added.
    rows: Wiped<Affine<Elem<C>>>,
}

impl<C: Formulas> Comb<C> {
    /// For finite points.
    pub(super) fn new(curve: &C, points: [Projective<Elem<C>>; 2]) -> Self {
        let room = MAX_BYTES / (2 * size_of::<Affine<Elem<C>>>());
        let shape = Shape::best(curve.parameters().order.bits_vartime(), room);
        let mut rows = wiped((0..2 * shape.blocks * shape.row_len()).map(|_| curve.blank()));
        for (mut point, rows) in
            points.into_iter().zip(rows.chunks_mut(shape.blocks * shape.row_len()))
        {
            for row in rows.chunks_mut(shape.row_len()) {
                // Each tooth, and then its double.
                let teeth = curve.normalize_all(&wiped((0..2 * shape.teeth).map(|i| {
                    let tooth = point;
                    curve.double(&mut point, if i % 2 == 0 { 1 } else { shape.spacing - 1 });
                    tooth
                })));
                row.copy_from_slice(&curve.normalize_all(&signed_sums(curve, teeth.as_chunks().0)));
            }
        }
        Self { shape, rows }
    }

    pub(super) fn sum_vartime(&self, curve: &C, scalars: [&Uint; 2]) -> Projective<Elem<C>> {
        let Shape { blocks, teeth, spacing } = self.shape;
        let (n, len) = (&curve.parameters().order, self.shape.row_len());
        let signs = scalars.map(|k| *Digits::modulo(k, n, self.shape.bits(), 1).bits);
        let term = |row: usize, step: usize| {
            let (signs, start) = (&signs[row / blocks], row % blocks * teeth * spacing + step);
            let bit = |j| u64::from(signs.bit_vartime(start + j * spacing));
            let bits = (0..teeth).fold(0, |bits, j| bits | bit(j) << j);
            let negative = !Mask::from_low_bit(bits >> (teeth - 1));
            let point = &self.rows[row * len + ((bits ^ negative.word()) as usize & (len - 1))];
            // A branch on the sign would be mispredicted half the time.
            curve.negate_if(negative, point)
        };
        let mut sum = curve.lift(&term(0, spacing - 1));
        for step in (0..spacing).rev() {
            for row in usize::from(step == spacing - 1)..2 * blocks {
                add_vartime(curve, &mut sum, &term(row, step));
            }
            curve.double(&mut sum, step.min(1));
        }
        sum
    }
}

/// The top tooth plus or minus each of the others, given each tooth and its double.
fn signed_sums<C: Formulas>(
    curve: &C,
    teeth: &[[Affine<Elem<C>>; 2]],
) -> Wiped<Projective<Elem<C>>> {
    let (lower, top) = teeth.split_at(teeth.len() - 1);
    let mut least = curve.lift(&top[0][0]);
    lower.iter().rev().for_each(|[tooth, _]| curve.add(&mut least, &curve.negate(tooth)));
    let mut sums = wiped((0..1 << lower.len()).map(|_| least));
    for i in 1..sums.len() {
        let j = i.ilog2() as usize;
        sums[i] = sums[i - (1 << j)];
        curve.add(&mut sums[i], &lower[j][1]);
    }
    sums
}
