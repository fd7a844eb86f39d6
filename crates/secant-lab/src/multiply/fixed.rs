//! kP for a point that is known in advance. The tables are affine, and cover the scalars below n.

use num_bigint::BigUint;

use super::{Settings, Table};
use crate::group::{Group, Point, System};
use crate::recode::Recoding;
use crate::shown;

/// P, 2^`step`·P, 2^(2·`step`)·P, …: `count` points.
fn powers<'g>(g: &Group<'g>, p: &Point<'g>, step: usize, count: usize) -> Vec<Point<'g>> {
    let (mut powers, mut power) = (vec![*p], g.accumulator(p));
    for _ in 1..count {
        power = (0..step).fold(power, |q, _| g.double(&q));
        powers.push(g.normalize(&power));
    }
    powers
}

/// 2^(wi)·P for 0 ≤ i ≤ d − 1, one for each digit. Signed digits can take one bit more.
fn place_values<'g>(g: &Group<'g>, s: &Settings, p: &Point<'g>) -> Vec<Point<'g>> {
    let bits =
        g.curve().order().bits() as usize + usize::from(s.recoder.recoding != Recoding::Radix);
    powers(g, p, s.w, bits.div_ceil(s.w))
}

fn reduce(g: &Group, k: &BigUint) -> BigUint {
    let residue = k % g.curve().order();
    if residue != *k {
        g.reads(|| format!("k modulo n is {}", shown(&residue)));
    }
    residue
}

/// BHLM01 §5.2: with every 2^i·P stored, only the additions remain.
pub(super) fn doubles<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, place_values(g, &s, p), move |powers, k| {
        let terms = s.recoder.digits(&reduce(g, k)).into_iter().zip(powers);
        terms.fold(g.infinity(), |q, (digit, power)| {
            g.reads(|| format!("digit {digit}"));
            if digit == 0 { q } else { g.add_signed(&q, digit, power) }
        })
    })
}

/// BHLM01 Algorithm 17 and DMPW98 §5.3, after Brickell, Gordon, McCurley and Wilson. B sums the
/// powers whose digits are at least j in size, and A sums those sums.
pub(super) fn window<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    // B is what gets added to A, unless that is affine: then each step of B would invert.
    let coordinates = g.coordinates();
    let is_affine = coordinates.operand == System::Affine;
    let b_system = if is_affine { coordinates.accumulator } else { coordinates.operand };
    Table::new(g, place_values(g, &s, p), move |powers, k| {
        let digits = s.recoder.digits(&reduce(g, k));
        g.reads(|| format!("digits, lowest first: {digits:?}"));
        let (mut a, mut b) = (g.infinity(), Point::infinity(b_system));
        for j in (1..=s.recoder.largest_digit() as i32).rev() {
            g.reads(|| format!("B takes the points whose digits are ±{j}"));
            for (&digit, power) in digits.iter().zip(powers).filter(|(digit, _)| digit.abs() == j) {
                b = g.add_signed(&b, digit, power);
            }
            g.reads(|| "A takes B".into());
            a = g.add(&a, &b);
        }
        a
    })
}

/// BHLM01 Algorithm 18, after Lim and Lee.
pub(super) fn comb_of_two_tables<'g>(g: &'g Group<'g>, s: Settings, p: &Point<'g>) -> Table<'g> {
    comb(g, s.w, 2, p)
}

/// BHLM01 Table 9, note b: half the storage, and twice the doublings.
pub(super) fn comb_of_one_table<'g>(g: &'g Group<'g>, s: Settings, p: &Point<'g>) -> Table<'g> {
    comb(g, s.w, 1, p)
}

/// k is w rows of d bits. Table t serves the e columns from te up, and holds for each column
/// a ≠ 0 the sum of 2^(jd + te)·P over its bits j.
fn comb<'g>(g: &'g Group<'g>, w: usize, tables: usize, p: &Point<'g>) -> Table<'g> {
    let d = (g.curve().order().bits() as usize).div_ceil(w);
    let (e, size) = (d.div_ceil(tables), (1 << w) - 1);
    let mut stored = Vec::with_capacity(tables * size);
    for base in powers(g, p, e, tables) {
        let start = stored.len();
        for tooth in powers(g, &base, d, w) {
            let sums = Vec::from_iter(stored[start..].iter().map(|q| g.add(q, &tooth)));
            stored.push(tooth);
            stored.extend(sums);
        }
    }
    Table::new(g, stored, move |stored, k| {
        let k = reduce(g, k);
        let column = |i| (0..w).map(|j| usize::from(k.bit((j * d + i) as u64)) << j).sum::<usize>();
        let mut q = g.infinity();
        for i in (0..e).rev() {
            g.reads(|| {
                let columns =
                    (i..d).step_by(e).map(|i| format!("column {i} is {:0w$b}", column(i)));
                Vec::from_iter(columns).join(", ")
            });
            q = g.double(&q);
            // For an odd d there is no column d. The paper reads it, and gets the next row's bits.
            for (table, i) in stored.chunks(size).zip((i..d).step_by(e)) {
                if let Some(index) = column(i).checked_sub(1) {
                    q = g.add(&q, &table[index]);
                }
            }
        }
        q
    })
}
