//! Eight different products at once, for one point whose formulas have several that are independent.

use super::Register;
use super::limbs::MAX_LIMBS;

/// The elements in [`Slots`].
pub const SLOTS: usize = 8;

/// Eight elements of a prime field.
#[derive(Clone, Copy)]
pub struct Slots(pub(super) [Register; MAX_LIMBS]);

impl Slots {
    /// Zero in each slot.
    pub const ZERO: Self = Self([Register::ZERO; _]);

    /// Copies an element from other slots.
    #[inline]
    pub fn copy_slot(&mut self, slot: usize, source: &Self, source_slot: usize) {
        for (limb, source) in self.0.iter_mut().zip(&source.0) {
            limb.0[slot] = source.0[source_slot];
        }
    }
}

/// For each slot of the state, the places [a, b, c, d] whose (a − b)·(c − d) it becomes. Places from
/// [`SLOTS`] up are the slots of the operands.
pub struct Round(pub(super) [Register; 4]);

impl Round {
    /// From the places for each slot.
    pub const fn new(products: [[usize; 4]; SLOTS]) -> Self {
        let (mut places, mut i) = ([Register::ZERO; 4], 0);
        while i < 4 * SLOTS {
            places[i % 4].0[i / 4] = products[i / 4][i % 4] as u64;
            i += 1;
        }
        Self(places)
    }
}

/// Runs rounds in a prime field, in constant time. Words are in the internal form of the field of one
/// lane.
pub trait Circuit: Send + Sync {
    /// Writes an element's [`FieldWords`](crate::FieldWords) into a slot of `raw`.
    fn set(&self, raw: &mut Slots, slot: usize, words: &[u64]);

    /// Brings all the elements of `raw` into `out`, with one product.
    fn convert(&self, raw: &Slots, out: &mut Slots);

    /// Applies these rounds to the state, `times` times over.
    fn run(&self, state: &mut Slots, operands: &Slots, rounds: &[Round], times: usize);

    /// Gives `write` each slot and its words, which may end in spare zeros.
    fn get(&self, state: &Slots, write: &mut dyn FnMut(usize, &[u64]));
}
