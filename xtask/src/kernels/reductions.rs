//! The primes whose form gives a cheaper reduction, and those reductions.
//!
//! Each takes the words of a product of two values below p, and yields a value below p.

use super::function::{ADD, Function, SUB, op, words};
use super::product::{montgomery_rounds, row};
use super::special::{Form, ONES, Prime};

pub(super) const PRIMES: [Prime; 6] = [
    Prime {
        name: "P192",
        words: &[ONES, ONES - 1, ONES],
        form: Form::Montgomery(|f, p, t| by_rounds(f, p, t, p192_round)),
    },
    Prime {
        name: "P224",
        words: &[1, ONES << 32, ONES, ONES >> 32],
        form: Form::Montgomery(|f, p, t| by_rounds(f, p, t, p224_round)),
    },
    Prime {
        name: "P256",
        words: &[ONES, ONES >> 32, 0, (ONES << 32) + 1],
        form: Form::Montgomery(|f, p, t| by_rounds(f, p, t, p256_round)),
    },
    Prime {
        name: "P384",
        words: &[ONES >> 32, ONES << 32, ONES - 1, ONES, ONES, ONES],
        form: Form::Montgomery(p384),
    },
    Prime {
        name: "P521",
        words: &[ONES, ONES, ONES, ONES, ONES, ONES, ONES, ONES, 0x1ff],
        form: Form::Mersenne,
    },
    Prime {
        name: "Secp256k1",
        words: &[SECP256K1_GAP.wrapping_neg(), ONES, ONES, ONES],
        form: Form::Plain(secp256k1),
    },
];

/// 2^256 − p.
const SECP256K1_GAP: u64 = (1 << 32) + 977;

fn by_rounds(
    f: &mut Function,
    p: &Prime,
    t: &[String],
    round: fn(&mut Function, &[String]),
) -> Vec<String> {
    let (low, high) = t.split_at(p.words.len());
    // The high half is below p, so this does not carry, and it need not wait for the rounds.
    f.block();
    let gap = Vec::from_iter(p.gap().enumerate().map(|(i, word)| constant(f, i, word)));
    f.chain(ADD, high, &gap);
    let low = montgomery_rounds(f, low, round);
    p.add_words_less_p(f, &low, high)
}

/// An operand with this value: an immediate where one is wide enough, else the word `k{i}`.
fn constant(f: &mut Function, i: usize, word: u64) -> String {
    i32::try_from(word as i64).map(|small| small.to_string()).unwrap_or_else(|_| {
        op!(f, "mov $k{i}, {word:#x}");
        format!("$k{i}")
    })
}

/// p = 2^192 − 2^64 − 1, so q = t₀, and the −1 clears that word.
fn p192_round(f: &mut Function, t: &[String]) {
    f.block();
    op!(f, "mov {}, {}", t[3], t[0]);
    f.chain(SUB, &t[1..], &[t[0].as_str(), "0", "0"]);
}

/// p = 2^224 − 2^96 + 1, so q = −t₀ and q·p = q + q·2^96·(2^128 − 1).
fn p224_round(f: &mut Function, t: &[String]) {
    let top = &t[4];
    f.block();
    op!(f, "mov {top}, {}", t[0]);
    op!(f, "neg {top}");
    op!(f, "mov $low, {top}");
    op!(f, "shl $low, 32");
    op!(f, "shr {top}, 32");
    op!(f, "mov $high, {top}");
    // t₀ + q carries exactly when t₀ is not 0.
    op!(f, "neg {}", t[0]);
    // The last round starts below p + 2^64, which is too little to carry into the top word.
    let is_last = t[0] == "$t3";
    f.chain(["adc"; 2], &t[1..if is_last { 4 } else { 5 }], &["0", "0", "$low", "0"]);
    f.chain(SUB, &t[1..], &["$low", "$high", "0", "0"]);
}

/// p = 2^192·(2^64 − 2^32 + 1) + 2^96 − 1, so q = t₀, and the −1 clears that word.
fn p256_round(f: &mut Function, t: &[String]) {
    f.block_with_factor(&format!("{:#x}u64", (ONES << 32) + 1));
    op!(f, "mulx {}, $high, {}", t[4], t[0]);
    op!(f, "mov $low, {}", t[0]);
    op!(f, "shl $low, 32");
    op!(f, "shr {}, 32", t[0]);
    f.chain(ADD, &t[1..], &["$low", t[0].as_str(), "$high", "0"]);
}

/// p = 2^384 − δ, with δ = 2^128 + (2^32 − 1)·2^64 + (2^64 − 2^32 + 1). So qᵢ = tᵢ·(2^32 + 1), and the
/// result is the high half plus q, less e = ⌊q·δ/2^384⌋, which is below δ.
fn p384(f: &mut Function, p: &Prime, t: &[String]) -> Vec<String> {
    let (q, high, rest) = (words("q", 6), &t[6..], words("d", 3));
    let delta = Vec::from_iter(p.gap());
    // The rounds subtract q·δ from the low half with δ above it, which leaves δ − e up there.
    let sum = [&t[..6], &rest].concat();
    for i in 0..6 {
        f.block_with_factor(&format!("{}.wrapping_mul({:#x})", sum[i], (1u64 << 32) + 1));
        if i == 0 {
            op!(f, "xor $borrow:e, $borrow:e");
        }
        if i >= 3 {
            op!(f, "mov {}, {:#x}", rest[i - 3], delta[i - 3]);
        }
        // The lowest word of qᵢ·δ is tᵢ. The last round's borrow is due at its highest.
        op!(f, "mov $low, {:#x}", delta[0]);
        op!(f, "mulx {}, $low, $low", sum[i]);
        op!(f, "mov $low:e, {:#x}", delta[1]);
        op!(f, "mulx $high, $low, $low");
        f.chain(ADD, &["$low", "$high", "$borrow"], &[sum[i].as_str(), "rdx", "0"]);
        f.chain(SUB, &sum[i + 1..], &["$low", "$high", "$borrow"]);
        if i < 5 {
            op!(f, "mov $borrow:e, 0");
        }
        // Later rounds end on a word of δ that is more than they take from it.
        if i < 3 {
            op!(f, "adc $borrow, 0");
        }
        op!(f, "mov {}, rdx", q[i]);
    }
    // The high half is below p, so this does not carry.
    f.block();
    f.chain(ADD, high, &[rest[0].as_str(), &rest[1], &rest[2], "0", "0", "0"]);
    p.add_words_less_p(f, high, &q)
}

/// 2^256 ≡ c, the gap. Fold the high half once, then the word that this leaves on top.
fn secp256k1(f: &mut Function, _: &Prime, t: &[String]) -> Vec<String> {
    let sum = [&t[..4], &["$top".to_owned()]].concat();
    f.block_with_factor(&format!("{SECP256K1_GAP:#x}u64"));
    row(f, &sum, &t[4..]);
    // The value is now below 2p. Adding one c too many subtracts p if it carries; if not, undo it.
    op!(f, "inc $top");
    op!(f, "mulx $high, $low, $top");
    f.chain(ADD, &t[..4], &["$low", "$high", "0", "0"]);
    op!(f, "mov $low:e, 0");
    op!(f, "cmovnc $low, rdx");
    f.chain(SUB, &t[..4], &["$low", "0", "0", "0"]);
    t[..4].to_vec()
}
