//! kP on a Koblitz curve, where the Frobenius map τ takes the place of doubling.

use std::collections::BTreeMap;

use super::variable::horner;
use super::{Settings, Table};
use crate::group::{Group, Point};
use crate::recode::tau::Ring;

/// WSS03 §3.2, after Solinas: Horner's rule on the τNAF or the width-w τNAF.
pub(super) fn frobenius_and_add<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    with_table_like(g, s, g.operand(p))
}

/// The fixed-base window of BHLM01 Tables 9 and 10. A reconstruction: the same loop on a wider
/// table, which is affine since it is built once.
pub(super) fn fixed_window<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    with_table_like(g, s, *p)
}

/// The table holds α_u·P for each odd u, in the system of p.
fn with_table_like<'g>(g: &'g Group<'g>, s: Settings<'g>, p: Point<'g>) -> Table<'g> {
    let (ring, mut known) = (s.recoder.ring(), BTreeMap::from([([1, 0], p)]));
    let alphas = ring.representatives(s.recoder.w).into_iter().zip((1..).step_by(2));
    let entry = |(alpha @ [a, b], u): ([i64; 2], i32)| {
        let sign = if b < 0 { '-' } else { '+' };
        g.reads(|| format!("digit {u} stands for ({a} {sign} {}τ)P", b.abs()));
        multiple(g, ring, alpha, &mut known)
    };
    let stored = alphas.map(entry).collect();
    Table::new(g, stored, move |stored, k| {
        horner(g, &s.recoder.digits(k), stored, Group::frobenius)
    })
}

/// αP for an odd α, as τ^j·βP ± P. β is mostly in the table too, so each costs about one addition.
fn multiple<'g>(
    g: &Group<'g>,
    ring: &Ring,
    alpha: [i64; 2],
    known: &mut BTreeMap<[i64; 2], Point<'g>>,
) -> Point<'g> {
    if let Some(q) = known.get(&alpha) {
        return *q;
    } else if let Some(q) = known.get(&alpha.map(|x| -x)) {
        g.reads(|| "from the negative of an earlier point".into());
        return g.negate(q);
    }
    let (digit, j, beta) = ring.split(alpha);
    let shifted = (0..j).fold(multiple(g, ring, beta, known), |q, _| g.frobenius(&q));
    let q = g.add_signed(&shifted, digit, &known[&[1, 0]]);
    known.insert(alpha, q);
    q
}
