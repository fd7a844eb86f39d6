//! Moves between lanes, which are the same in every field. Each reads all of its operands, and a secret
//! steers only what happens in registers.

use core::borrow::Borrow;
use core::ops::Range;

use super::kernel::{each_group, each_limb};
use super::simd::Simd;
use super::{Indices, LANES, Lanes, Register};

/// A vector with `word(lane, place)` for the word at each place of each lane of a group.
#[inline(always)]
fn by_lane<const G: usize, S: Simd>(
    s: S,
    group: usize,
    word: impl Fn(usize, usize) -> u64,
) -> S::Vector {
    let words = Lanes::<G, 1>::WORDS;
    s.load(&Register(each_limb!(0; i in 0..8 => word((8 * group + i) / words, i % words))))
}

/// The mask for the words of a group, from the bits of all lanes.
#[inline(always)]
fn word_mask<const G: usize, S: Simd>(s: S, group: usize, bits: u16) -> u8 {
    let own_bit = by_lane::<G, S>(s, 0, |lane, _| 1 << lane);
    s.equal(s.and(s.splat(u64::from(bits) >> (group * LANES / G)), own_bit), own_bit)
}

#[inline(never)]
pub(super) fn select<S: Simd, const G: usize, const L: usize>(
    s: S,
    groups: usize,
    bits: u16,
    if_set: &Lanes<G, L>,
    if_clear: &Lanes<G, L>,
) -> Lanes<G, L> {
    each_group!(s; g in 0..groups => {
        let mask = word_mask::<G, S>(s, g, bits);
        each_limb!(Register::ZERO; j in 0..L => {
            s.store(s.select(mask, s.opaque(s.load(&if_set.0[g][j])), s.opaque(s.load(&if_clear.0[g][j]))))
        })
    })
}

/// In each lane, that lane of part `part` of `table[indices[lane]]`.
#[inline(never)]
pub(super) fn lookup<S: Simd, T: Borrow<[Lanes<G, L>; 2]>, const G: usize, const L: usize>(
    s: S,
    groups: usize,
    table: &[T],
    part: usize,
    indices: &Indices,
) -> Lanes<G, L> {
    each_group!(s; g in 0..groups => {
        let wanted = by_lane::<G, S>(s, g, |lane, _| indices[lane % LANES].into());
        let mut found = [s.splat(0); L];
        for (i, entry) in table.iter().enumerate() {
            let (mask, limbs) = (s.equal(wanted, s.splat(i as u64)), &entry.borrow()[part].0[g]);
            found = each_limb!(wanted; j in 0..L => s.select(mask, s.opaque(s.load(&limbs[j])), found[j]));
        }
        each_limb!(Register::ZERO; j in 0..L => s.store(found[j]))
    })
}

/// Sets each of these lanes of each part of `out` to lane `indices[lane]` of that part of the sources,
/// which count as one row.
#[inline(always)]
pub(super) fn gather<S: Simd, const G: usize, const L: usize, const PARTS: usize>(
    s: S,
    out: &mut [Lanes<G, L>; PARTS],
    lanes: Range<usize>,
    sources: &[impl Borrow<[Lanes<G, L>; PARTS]>],
    indices: &Indices,
) {
    let (words, wanted_lanes) =
        (Lanes::<G, L>::WORDS, ((1u32 << lanes.end) - (1 << lanes.start)) as u16);
    s.enter(
        out,
        #[inline(always)]
        move |out| {
            for g in lanes.start * G / LANES..(lanes.end * G).div_ceil(LANES) {
                let place =
                    |lane: usize, i| (usize::from(indices[lane % LANES]) * words + i) as u64;
                let (places, is_wanted) =
                    (by_lane::<G, S>(s, g, place), word_mask::<G, S>(s, g, wanted_lanes));
                for (part, out) in out.iter_mut().enumerate() {
                    let mut found = each_limb!(places; j in 0..L => s.opaque(s.load(&out.0[g][j])));
                    // A permutation reaches sixteen words, and so two groups.
                    for pair in 0..sources.len() * G / 2 {
                        let [low, high] =
                            &sources[2 * pair / G].borrow()[part].0.as_chunks().0[pair % (G / 2)];
                        let mask = is_wanted & s.equal(s.shr(places, 4), s.splat(pair as u64));
                        found = each_limb!(places; j in 0..L => {
                            let words = [s.opaque(s.load(&low[j])), s.opaque(s.load(&high[j]))];
                            s.select(mask, s.permute(places, words), found[j])
                        });
                    }
                    out.0[g] = each_limb!(Register::ZERO; j in 0..L => s.store(s.opaque(found[j])));
                }
            }
        },
    );
}
