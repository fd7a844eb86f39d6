//! kP for a point that is not known in advance.

use super::{Settings, Table};
use crate::group::{Group, Point};
use crate::recode::signed::{radix, slide};

/// Horner's rule over digits that are odd or zero, where `odd[i]` stands for the digit 2i + 1 and
/// `shift` multiplies by the base.
pub(super) fn horner<'g>(
    group: &Group<'g>,
    digits: &[i32],
    odd: &[Point<'g>],
    shift: fn(&Group<'g>, &Point<'g>) -> Point<'g>,
) -> Point<'g> {
    let mut q = group.infinity();
    for &digit in digits.iter().rev() {
        group.reads(|| format!("digit {digit}"));
        q = shift(group, &q);
        if digit != 0 {
            q = group.add_signed(&q, digit, &odd[digit.unsigned_abs() as usize / 2]);
        }
    }
    q
}

/// `first`, `first` + `step`, …: `count` points.
fn progression<'g>(
    group: &Group<'g>,
    first: Point<'g>,
    step: &Point<'g>,
    count: usize,
) -> Vec<Point<'g>> {
    let mut points = Vec::with_capacity(count);
    points.push(first);
    for i in 1..count {
        points.push(group.add(&points[i - 1], step));
    }
    points
}

/// P, 3P, … up to `largest`·P, as operands.
fn odd_multiples<'g>(group: &Group<'g>, p: &Point<'g>, largest: usize) -> Vec<Point<'g>> {
    let p = group.operand(p);
    if largest < 3 {
        vec![p]
    } else {
        progression(group, p, &group.double(&p), largest.div_ceil(2))
    }
}

/// BHLM01 Algorithms 13, 15 and 16, SKM15 Algorithms 4 and 8: one loop for bits, the NAF and the
/// width-w NAF. It starts from O, so k may be zero.
pub(super) fn left_to_right<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, odd_multiples(g, p, s.recoder.largest_digit()), move |odd, k| {
        horner(g, &s.recoder.digits(k), odd, Group::double)
    })
}

/// SKM15 Algorithm 5.
pub(super) fn right_to_left<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, vec![*p], move |stored, k| {
        let (mut q, mut power) = (g.infinity(), g.accumulator(&stored[0]));
        for (i, digit) in s.recoder.digits(k).into_iter().enumerate() {
            g.reads(|| format!("digit {digit}"));
            if i > 0 {
                power = g.double(&power);
            }
            if digit != 0 {
                q = g.add_signed(&q, digit, &power);
            }
        }
        q
    })
}

/// DMPW98 §5.2, on bits or on signed digits. The table holds the odd values of a window.
pub(super) fn sliding<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    if s.full_width && s.w > 1 {
        return full_width(g, s, p);
    }
    Table::new(g, odd_multiples(g, p, s.recoder.recoding.largest_window(s.w)), move |odd, k| {
        let [windows] = slide([s.recoder.digits(k)], s.w, false);
        horner(g, &windows, odd, Group::double)
    })
}

/// DMPW98 §5.2 with every value of a full window of the NAF: 6P to 10P for w = 4. The last few
/// digits use P, which is stored after those.
fn full_width<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    let (p, largest) = (g.operand(p), s.recoder.recoding.largest_window(s.w));
    let least = (1 << s.w) - largest;
    let start = radix(&least.into(), 1).into_iter().rfold(Point::infinity(p.system()), |q, bit| {
        if bit == 1 { g.add(&g.double(&q), &p) } else { g.double(&q) }
    });
    let mut stored = progression(g, start, &p, largest - least + 1);
    stored.push(p);
    Table::new(g, stored, move |stored, k| {
        let [windows] = slide([s.recoder.digits(k)], s.w, true);
        windows.into_iter().rfold(g.infinity(), |q, window| {
            g.reads(|| format!("digit {window}"));
            match window.unsigned_abs() as usize {
                0 => g.double(&q),
                1 => g.add_signed(&g.double(&q), window, &stored[stored.len() - 1]),
                size => g.add_signed(&g.double(&q), window, &stored[size - least]),
            }
        })
    })
}

/// DMPW98 §7: the width-w NAF in affine coordinates, with one inversion for each run of doublings.
pub(super) fn multi_double<'g>(g: &'g Group<'g>, s: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, odd_multiples(g, p, s.recoder.largest_digit()), move |odd, k| {
        let (mut q, mut run) = (g.infinity(), 0);
        for digit in s.recoder.digits(k).into_iter().rev() {
            g.reads(|| format!("digit {digit}"));
            run += 1;
            if digit != 0 {
                let multiple = &odd[digit.unsigned_abs() as usize / 2];
                (q, run) = (g.add_signed(&g.double_directly(&q, run), digit, multiple), 0);
            }
        }
        g.double_directly(&q, run)
    })
}

/// SKM15 Algorithm 6. Despite its even pace it is not safe from side channels: it branches on the
/// bits, its length follows k, and it starts from O.
pub(super) fn ladder<'g>(g: &'g Group<'g>, _: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, vec![*p], move |stored, k| {
        let mut r = [g.infinity(), g.accumulator(&stored[0])];
        for bit in (0..k.bits()).rev().map(|i| usize::from(k.bit(i))) {
            g.reads(|| format!("bit {bit}"));
            r[1 - bit] = g.add(&r[0], &r[1]);
            r[bit] = g.double(&r[bit]);
        }
        r[0]
    })
}

/// The ladder of WSS03 §3.2. It has coordinates of its own.
pub(super) fn x_only_ladder<'g>(g: &'g Group<'g>, _: Settings<'g>, p: &Point<'g>) -> Table<'g> {
    Table::new(g, vec![*p], move |stored, k| g.x_only_ladder(k, &stored[0]))
}
