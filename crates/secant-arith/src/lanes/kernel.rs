//! What a family of fields supplies for its lanes.

use core::mem::MaybeUninit;

use super::simd::Simd;
use super::{Lanes, Register};

/// Arithmetic on the first groups of [`Lanes`]. Operands may alias.
pub trait Kernel<const G: usize, const L: usize>: Send + Sync + 'static {
    fn add(&self, groups: usize, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L>;

    fn sub(&self, groups: usize, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L>;

    fn mul(&self, groups: usize, a: &Lanes<G, L>, b: &Lanes<G, L>) -> Lanes<G, L>;

    /// a^(2^count).
    fn square(&self, groups: usize, a: &Lanes<G, L>, count: usize) -> Lanes<G, L>;

    /// A form in which only zero has no set bit.
    fn canonical(&self, groups: usize, a: &Lanes<G, L>) -> Lanes<G, L>;

    /// Takes the first `count` lanes from words in the internal form of the field of one lane.
    fn import<'a>(&self, count: usize, words: &dyn Fn(usize) -> &'a [u64]) -> Lanes<G, L>;

    /// Gives them back.
    fn export(&self, count: usize, a: &Lanes<G, L>, write: &mut dyn FnMut(usize, &[u64]));
}

/// The same for a prime field.
pub trait PrimeKernel<const L: usize>: Kernel<2, L> {
    fn half(&self, groups: usize, a: &Lanes<2, L>) -> Lanes<2, L>;
}

/// The element with `group(g)` for each of the first groups, and zeros for the others. `group` runs with
/// the backend's instructions enabled.
///
/// Each group goes straight to where the caller wants the result. Without `unsafe`, all would be zeroed
/// first and copied afterwards.
#[inline(always)]
pub(crate) fn collect<const G: usize, const L: usize>(
    simd: impl Simd,
    groups: usize,
    group: impl Fn(usize) -> [Register; L],
) -> Lanes<G, L> {
    let mut room = [MaybeUninit::uninit(); G];
    simd.enter(
        &mut room,
        #[inline(always)]
        move |room| {
            for (g, place) in room.iter_mut().enumerate() {
                place.write(if g < groups { group(g) } else { [Register::ZERO; L] });
            }
        },
    );
    // SAFETY: `enter` has run the loop, which writes every group, and `Lanes` is an array of those.
    unsafe { (&raw const room).cast::<Lanes<G, L>>().read() }
}

/// [`collect`] with its closure inlined, as it must be.
macro_rules! each_group {
    ($simd:expr; $group:ident in 0..$groups:expr => $body:expr) => {
        $crate::lanes::kernel::collect(
            $simd,
            $groups,
            #[inline(always)]
            move |$group| $body,
        )
    };
}
pub(crate) use each_group;

/// The array of `$item` for each limb. Unlike `from_fn`, it is sure to be inlined.
macro_rules! each_limb {
    ($blank:expr; $index:ident in 0..$count:expr => $item:expr) => {{
        let mut items = [$blank; $count];
        #[allow(clippy::needless_range_loop)]
        for $index in 0..$count {
            items[$index] = $item;
        }
        items
    }};
}
pub(crate) use each_limb;
