//! Arithmetic modulo 2^521 − 1: eight words, and a ninth of nine bits.

use super::function::{Function, SUB, in_memory, op, words};
use super::product::{self, first_row, row};

// Rows of eight words fit the registers, so the ninth word of a gets a row of its own.

pub(super) fn mul(f: &mut Function) -> Vec<String> {
    let t = words("t", 17);
    for i in 0..9 {
        f.block_with_factor(&format!("b[{i}]"));
        (if i == 0 { first_row } else { row })(f, &t[i..=i + 8], &in_memory("a", 0..8));
        if i < 8 {
            f.store(LOWER, i, &t[i]);
        }
    }
    f.block_with_factor("a[8]");
    row(f, &[&t[8..16], &["$top".to_owned()]].concat(), &in_memory("b", 0..8));
    f.block_with_factor("$top.wrapping_add(a[8].wrapping_mul(b[8]))");
    op!(f, "add {}, rdx", t[16]);
    fold(f, &t[8..])
}

pub(super) fn square(f: &mut Function) -> Vec<String> {
    let t = [product::square(f, 8, 16), vec!["$top".to_owned()]].concat();
    (0..8).for_each(|i| f.store(LOWER, i, &t[i]));
    f.block_with_factor("a[8] << 1");
    row(f, &t[8..], &in_memory("a", 0..8));
    f.block_with_factor("a[8].wrapping_mul(a[8])");
    op!(f, "add $top, rdx");
    fold(f, &t[8..])
}

/// The array that holds a product's lowest eight words.
const LOWER: &str = "lower";

/// 2^521 ≡ 1, so a product's two 521-bit halves are added. The high one is below p.
fn fold(f: &mut Function, upper: &[String]) -> Vec<String> {
    f.array(LOWER, 8);
    f.block();
    op!(f, "mov $middle, {}", upper[0]);
    op!(f, "and $middle, 0x1ff");
    upper.windows(2).for_each(|pair| op!(f, "shrd {}, {}, 9", pair[0], pair[1]));
    op!(f, "shr {}, 9", upper[8]);
    add(f, upper, &[in_memory(LOWER, 0..8), vec!["$middle".to_owned()]].concat())
}

/// a + b + 1 reaches bit 521 exactly when a + b ≥ p. Then dropping that bit subtracts p + 1;
/// otherwise the 1 is taken back.
pub(super) fn add(f: &mut Function, a: &[String], b: &[String]) -> Vec<String> {
    f.block();
    op!(f, "stc");
    f.chain(["adc"; 2], a, b);
    op!(f, "cmp {}, 0x200", a[8]);
    borrow_and_cut(f, a)
}

/// After a borrow, taking 1 and dropping the bits from 521 up adds p.
pub(super) fn sub(f: &mut Function, a: &[String], b: &[String]) -> Vec<String> {
    f.block();
    f.chain(SUB, a, b);
    borrow_and_cut(f, a)
}

fn borrow_and_cut(f: &mut Function, a: &[String]) -> Vec<String> {
    f.chain(["sbb"; 2], a, &["0"; 9]);
    op!(f, "and {}, 0x1ff", a[8]);
    a.to_vec()
}

/// a/2 is a rotation of the 521 bits.
pub(super) fn half(f: &mut Function, a: &[String]) -> Vec<String> {
    f.block();
    op!(f, "mov $low, {}", a[0]);
    op!(f, "and $low, 1");
    op!(f, "shl $low, 9");
    op!(f, "or {}, $low", a[8]);
    op!(f, "shr {}, 1", a[8]);
    a[..8].iter().rev().for_each(|word| op!(f, "rcr {word}, 1"));
    a.to_vec()
}
