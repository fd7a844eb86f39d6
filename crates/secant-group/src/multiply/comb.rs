//! u·P + v·Q for public scalars, from tables for both points.
//!
//! Lim and Lee, "More flexible exponentiation with precomputation", with each bit standing for ±1 as
//! in Hamburg, "Fast and compact elliptic-curve cryptography". A scalar is cut into blocks. Each has
//! a row with the signed sums of its teeth, which are powers of two `spacing` bits apart.

use secant_arith::{Mask, PublicUint, Uint};

use super::interleave::add_vartime;
use crate::law::SingleLaw;
use crate::recode::odd::OddDigits;
use crate::wiped::{Wiped, wiped};

/// With fewer entries for each point, a comb saves little.
const MIN_ENTRIES: usize = 16;

#[derive(Clone, Copy)]
struct Shape {
    blocks: usize,
    teeth: usize,
    spacing: usize,
}

impl Shape {
    /// The cheapest for scalars of this many bits, given this many entries for each point.
    ///
    /// The teeth of a block span under `bits` − 2 bits. So each sum met while building a row is a
    /// power of two times an odd number smaller than n, and no addition is exceptional.
    #[inline(never)]
    fn best(bits: usize, entries: usize) -> Self {
        let shapes = (2..=entries.ilog2() as usize).flat_map(|teeth| {
            (2..=entries >> (teeth - 1)).map(move |blocks| {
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

    /// Each bit of the result stands for +1 or −1, and together they make k modulo n.
    #[inline(never)]
    fn signs(self, k: &PublicUint, n: &PublicUint) -> PublicUint {
        // They follow from k and n.
        OddDigits::modulo(k, n, self.bits(), 1).bits.declassify()
    }

    /// The entry of a block's row to add at a step, and whether to negate it.
    #[inline]
    fn entry_vartime(self, signs: &PublicUint, block: usize, step: usize) -> (usize, Mask) {
        let start = block * self.teeth * self.spacing + step;
        let bit = |j| u64::from(signs.bit_vartime(start + j * self.spacing));
        let bits = (0..self.teeth).fold(0, |bits, j| bits | bit(j) << j);
        let is_negative = !Mask::from_low_bit(bits >> (self.teeth - 1));
        ((bits ^ is_negative.word()) as usize & (self.row_len() - 1), is_negative)
    }
}

pub(crate) struct Comb<L: SingleLaw + ?Sized> {
    shape: Shape,
    order: PublicUint,
    /// The rows of P and then those of Q. Bit j of an index says whether tooth j is added.
    rows: Wiped<L::Affine>,
}

impl<L: SingleLaw + ?Sized> Comb<L> {
    /// For finite points of that order. `None` if `max_bytes` is too little.
    pub(crate) fn new(
        law: &L,
        mut points: [L::Point; 2],
        order: &PublicUint,
        max_bytes: usize,
    ) -> Option<Self> {
        let entries = max_bytes / (2 * size_of::<L::Affine>());
        let shape = (entries >= MIN_ENTRIES).then(|| Shape::best(order.bits_vartime(), entries))?;
        let mut rows = wiped(law.blank(), 2 * shape.blocks * shape.row_len());
        let mut scratch = wiped(law.infinity(), shape.row_len().max(2 * shape.teeth));
        let mut teeth = wiped(law.blank(), 2 * shape.teeth);
        for (block, row) in rows.chunks_mut(shape.row_len()).enumerate() {
            // Each tooth, and then its double.
            let point = &mut points[block / shape.blocks];
            for i in 0..teeth.len() {
                scratch[i] = *point;
                law.double(point, if i % 2 == 0 { 1 } else { shape.spacing - 1 });
            }
            law.normalize_all(&scratch[..teeth.len()], &mut teeth);
            let sums = &mut scratch[..row.len()];
            signed_sums(law, teeth.as_chunks().0, sums);
            law.normalize_all(sums, row);
        }
        Some(Self { shape, order: *order, rows })
    }

    pub(crate) fn sum_vartime(&self, law: &L, [u, v]: [&PublicUint; 2]) -> L::Point {
        let (shape @ Shape { blocks, spacing, .. }, n) = (self.shape, &self.order);
        let signs = [shape.signs(u, n), shape.signs(v, n)];
        let term = |row: usize, step: usize| {
            let (index, is_negative) =
                shape.entry_vartime(&signs[row / blocks], row % blocks, step);
            // A branch on the sign would be mispredicted half the time.
            law.negate_if(is_negative, &self.rows[row * shape.row_len() + index])
        };
        let mut sum = law.lift(&term(0, spacing - 1));
        for step in (0..spacing).rev() {
            for row in usize::from(step == spacing - 1)..2 * blocks {
                add_vartime(law, &mut sum, &term(row, step));
            }
            law.double(&mut sum, step.min(1));
        }
        sum
    }
}

/// The top tooth plus or minus each of the others, given each tooth and its double.
fn signed_sums<L: SingleLaw + ?Sized>(law: &L, teeth: &[[L::Affine; 2]], sums: &mut [L::Point]) {
    let (lower, top) = teeth.split_at(teeth.len() - 1);
    sums[0] = law.lift(&top[0][0]);
    for [tooth, _] in lower.iter().rev() {
        law.add(&mut sums[0], &law.negate_if(Mask::TRUE, tooth));
    }
    for i in 1..sums.len() {
        let j = i.ilog2() as usize;
        sums[i] = sums[i - (1 << j)];
        law.add(&mut sums[i], &lower[j][1]);
    }
}
