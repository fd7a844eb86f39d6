//! Long multiplication, squaring and Montgomery reduction for any number of words.

use super::function::{Function, in_memory, op, words};

/// Sets `sum`, which has one word more than `a`, to a·RDX.
pub(super) fn first_row(f: &mut Function, sum: &[String], a: &[String]) {
    // On Ice Lake, products are a twentieth faster if this chain starts with ADC and not ADD.
    op!(f, "xor $low:e, $low:e");
    op!(f, "mulx {}, {}, {}", sum[1], sum[0], a[0]);
    for i in 1..a.len() {
        op!(f, "mulx {}, $low, {}", sum[i + 1], a[i]);
        op!(f, "adc {}, $low", sum[i]);
    }
    if a.len() > 1 {
        op!(f, "adc {}, 0", sum[a.len()]);
    }
}

/// Adds a·RDX to `sum`, whose last word is new. CF carries the low halves and OF the high ones.
pub(super) fn row(f: &mut Function, sum: &[String], a: &[String]) {
    let (top, last) = (&sum[a.len()], a.len() - 1);
    // Nine words leave no register for the high halves, so they pass through the top word.
    let is_tight = a.len() == 9;
    let (high, cleared) = if is_tight { (top.as_str(), "$low") } else { ("$high", top.as_str()) };
    op!(f, "xor {cleared}:e, {cleared}:e");
    for i in 0..=last {
        op!(f, "mulx {high}, $low, {}", a[i]);
        if !(is_tight && i == last) {
            op!(f, "adox {}, {high}", sum[i + 1]);
        }
        op!(f, "adcx {}, $low", sum[i]);
    }
    if is_tight {
        op!(f, "mov $low:e, 0");
        op!(f, "adox {top}, $low");
    }
    op!(f, "adc {top}, 0");
}

/// The 2n words of a·b.
pub(super) fn multiply(f: &mut Function, n: usize) -> Vec<String> {
    let t = words("t", 2 * n);
    for i in 0..n {
        f.block_with_factor(&format!("b[{i}]"));
        (if i == 0 { first_row } else { row })(f, &t[i..=i + n], &in_memory("a", 0..n));
    }
    t
}

/// The 2n words of a²: each aᵢ·aⱼ with i < j once, then all that doubled while the aᵢ² are added.
/// The caller knows that the square fits `len` words, which is 2n or 2n − 1.
pub(super) fn square(f: &mut Function, n: usize, len: usize) -> Vec<String> {
    let t = words("t", 2 * n);
    for i in 0..n - 1 {
        f.block_with_factor(&format!("a[{i}]"));
        (if i == 0 { first_row } else { row })(f, &t[2 * i + 1..=i + n], &in_memory("a", i + 1..n));
    }
    // Four squares fill the registers. Between such blocks the two flags wait in a word.
    for start in (0..n).step_by(4) {
        let end = n.min(start + 4);
        f.block();
        op!(f, "xor {0}:e, {0}:e", if end == n { &t[2 * n - 1] } else { "$low" });
        for i in start..end {
            op!(f, "mov rdx, {}", in_memory("a", 0..n)[i]);
            op!(f, "mulx $high, {}, rdx", if i == 0 { &t[0] } else { "$low" });
            if i == start && i > 0 {
                // A square is 0, 1 or 4 modulo 8, so adding at most 2 cannot overflow.
                op!(f, "lea $low, [$low + $carry]");
            }
            for (word, half) in [(2 * i, "$low"), (2 * i + 1, "$high")] {
                if (1..len).contains(&word) {
                    op!(f, "adcx {0}, {0}", t[word]);
                    op!(f, "adox {}, {half}", t[word]);
                }
            }
        }
        if end < n {
            op!(f, "mov $carry:e, 0");
            op!(f, "adox $carry, $carry");
            op!(f, "adc $carry, 0");
        }
    }
    t
}

/// Montgomery's rounds on the low half of a product. Each adds the multiple of p that clears the
/// lowest word; `round` gets that word, the others, and a new one on top. The result is at most p.
pub(super) fn montgomery_rounds(
    f: &mut Function,
    low: &[String],
    round: impl Fn(&mut Function, &[String]),
) -> Vec<String> {
    let n = low.len();
    let sum = [low, &words("u", n)].concat();
    sum.windows(n + 1).for_each(|window| round(f, window));
    sum[n..].to_vec()
}

/// A round for any p, given as an argument with −1/p modulo 2^64.
pub(super) fn general_round(f: &mut Function, sum: &[String]) {
    f.block_with_factor(&format!("{}.wrapping_mul(negated_inverse)", sum[0]));
    row(f, sum, &in_memory("p", 0..sum.len() - 1));
}
