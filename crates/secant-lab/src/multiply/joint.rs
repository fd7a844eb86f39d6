//! kP + lQ, where P may be known in advance and Q is not.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Method, Storage, Table};
use crate::Result;
use crate::group::{Group, Point};
use crate::recode::signed::{naf, radix, slide};
use crate::recode::{Recoding, width};

/// A joint table grows as 4^w.
const MAX_WINDOW: usize = 6;

/// A way to compute kP + lQ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JointMethod<'a> {
    /// BHLM01 Algorithm 20: fixed windows, and every iP + jQ stored.
    Shamir {
        /// The width w.
        window: usize,
    },
    /// DMPW98 §5.4: one window slides over both NAFs.
    Sliding {
        /// The width w.
        window: usize,
    },
    /// BHLM01 Table 10: kP by the first method and lQ by the second.
    Separate(Method<'a>, Method<'a>),
}

impl<'a> JointMethod<'a> {
    pub(crate) const IDS: [&'static str; 3] = ["mul2-shamir", "mul2-sliding", "mul2-separate"];

    /// The method with one table for both points, if `id` names one. The papers' width is 2.
    pub(crate) fn with_one_table(id: &str, window: Option<usize>) -> Option<Self> {
        let window = window.unwrap_or(2);
        [Self::Shamir { window }, Self::Sliding { window }].into_iter().find(|it| it.id() == id)
    }

    /// Its id in the inventory.
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::Shamir { .. } => "mul2-shamir",
            Self::Sliding { .. } => "mul2-sliding",
            Self::Separate(..) => "mul2-separate",
        }
    }

    /// Does the work that depends on p alone, or says why the method does not apply.
    pub(crate) fn prepare<'g>(&self, group: &'g Group<'g>, p: &Point<'g>) -> Result<Joint<'a, 'g>> {
        let (operand, width) =
            (Box::new(group.operand(p)), |w| width(self.id(), w, 1..=MAX_WINDOW));
        let first = match *self {
            Self::Shamir { window } => First::Shamir(operand, width(window)?),
            Self::Sliding { window } => First::Sliding(operand, width(window)?),
            Self::Separate(for_p, for_q) => {
                for_q.settings(group)?;
                First::Separate(for_p.prepare(group, p)?, for_q)
            }
        };
        Ok(Joint { group, first })
    }
}

/// P, prepared for a [`JointMethod`].
pub(crate) struct Joint<'a, 'g> {
    group: &'g Group<'g>,
    first: First<'a, 'g>,
}

enum First<'a, 'g> {
    Shamir(Box<Point<'g>>, usize),
    Sliding(Box<Point<'g>>, usize),
    Separate(Table<'g>, Method<'a>),
}

impl<'g> Joint<'_, 'g> {
    /// Does the work that depends on q too.
    pub(crate) fn with(&self, q: &Point<'g>) -> Result<Pair<'_, 'g>> {
        let group = self.group;
        group.reads(|| "the table that needs Q".into());
        let tables = match &self.first {
            First::Shamir(p, w) => {
                Tables::Shamir(shamir_table(group, p, &group.operand(q), *w), *w)
            }
            First::Sliding(p, w) => {
                Tables::Sliding(sliding_table(group, p, &group.operand(q), *w), *w)
            }
            First::Separate(for_p, method) => Tables::Separate(for_p, method.prepare(group, q)?),
        };
        Ok(Pair { group, tables })
    }

    /// The group that it computes in.
    pub(crate) fn group(&self) -> &'g Group<'g> {
        self.group
    }
}

/// P and Q, prepared for a [`JointMethod`].
pub(crate) struct Pair<'j, 'g> {
    group: &'g Group<'g>,
    tables: Tables<'j, 'g>,
}

enum Tables<'j, 'g> {
    Shamir(Sums<'g>, usize),
    Sliding(Sums<'g>, usize),
    Separate(&'j Table<'g>, Table<'g>),
}

/// iP + jQ by (i, j), for (i, j) > (0, 0). The other half are the negatives.
type Sums<'g> = BTreeMap<(i32, i32), Point<'g>>;

impl<'g> Pair<'_, 'g> {
    /// kP + lQ in affine coordinates.
    pub(crate) fn mul(&self, k: &BigUint, l: &BigUint) -> Point<'g> {
        let g = self.group;
        g.normalize(&match &self.tables {
            // There are ⌈m/w⌉ windows. The paper prints t, the number of words, for m.
            Tables::Shamir(sums, w) => horner(g, [radix(k, *w), radix(l, *w)], *w, sums),
            Tables::Sliding(sums, w) => horner(g, slide([naf(k), naf(l)], *w, false), 1, sums),
            Tables::Separate(for_p, for_q) => {
                // The x-only ladder gives an affine point, which belongs on the right.
                let mut halves =
                    [("kP", *for_p, k), ("lQ", for_q, l)].map(|(name, table, scalar)| {
                        g.reads(|| name.into());
                        table.evaluate(scalar)
                    });
                halves.sort_by_key(|half| half.system().elements());
                g.reads(|| "kP + lQ".into());
                g.add(&halves[1], &halves[0])
            }
        })
    }

    /// What it keeps, P and Q included.
    pub(crate) fn storage(&self) -> Storage {
        match &self.tables {
            Tables::Shamir(sums, _) | Tables::Sliding(sums, _) => {
                Storage::of(self.group, sums.values())
            }
            Tables::Separate(for_p, for_q) => for_p.storage() + for_q.storage(),
        }
    }
}

/// Horner's rule over two rows of digits in base 2^`shift`.
fn horner<'g>(g: &Group<'g>, rows: [Vec<i32>; 2], shift: usize, sums: &Sums<'g>) -> Point<'g> {
    let mut r = g.infinity();
    for place in (0..rows[0].len().max(rows[1].len())).rev() {
        let [i, j] = rows.each_ref().map(|row| row.get(place).copied().unwrap_or(0));
        g.reads(|| format!("digits {i} and {j}"));
        for _ in 0..shift {
            r = g.double(&r);
        }
        if (i, j) != (0, 0) {
            let sign = if (i, j) < (0, 0) { -1 } else { 1 };
            r = g.add_signed(&r, sign, &sums[&(sign * i, sign * j)]);
        }
    }
    r
}

/// iP + jQ for 0 ≤ i, j < 2^w.
fn shamir_table<'g>(g: &Group<'g>, p: &Point<'g>, q: &Point<'g>, w: usize) -> Sums<'g> {
    let mut sums = Sums::new();
    for (i, j) in (0..1 << w).flat_map(|i| (0..1 << w).map(move |j| (i, j))).skip(1) {
        let sum = match (i, j) {
            (1, 0) => *p,
            (0, 1) => *q,
            _ if i % 2 == 0 && j % 2 == 0 => g.double(&sums[&(i / 2, j / 2)]),
            (_, 0) => g.add(&sums[&(i - 1, 0)], p),
            _ => g.add(&sums[&(i, j - 1)], q),
        };
        sums.insert((i, j), sum);
    }
    sums
}

/// iP + jQ for the windows of two NAFs that are not both even, at one addition each. DMPW98 does
/// not specify its table, so this is a reconstruction.
fn sliding_table<'g>(g: &Group<'g>, p: &Point<'g>, q: &Point<'g>, w: usize) -> Sums<'g> {
    let h = Recoding::Naf.largest_window(w) as i32;
    let mut sums = Sums::from([((1, 0), *p), ((0, 1), *q)]);
    let mut step = |(i, j): (i32, i32), di: i32, dj: i32| {
        let sum = g.add_signed(&sums[&(i - di, j - dj)], di + dj, if dj == 0 { p } else { q });
        sums.insert((i, j), sum);
    };
    // The row i = 1, outwards; then the odd columns, from that row; then the rest of the odd rows.
    for j in (1..=h).flat_map(|j| [j, -j]) {
        step((1, j), 0, j.signum());
    }
    for j in (-h..=h).filter(|j| j % 2 != 0) {
        (2..=h).for_each(|i| step((i, j), 1, 0));
        if j > 1 {
            step((0, j), -1, 0);
        }
    }
    for i in (3..=h).step_by(2) {
        for j in (-h..=h).filter(|j| j % 2 == 0) {
            step((i, j), 0, if j > 0 { 1 } else { -1 });
        }
    }
    sums
}
