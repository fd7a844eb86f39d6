//! The recodings in base 2 and 2^w, and windows over them.

use num_bigint::BigUint;

/// BHLM01 Algorithm 14: an odd k gives the digit 2 − (k mod 4), which is width 2.
pub(crate) fn naf(k: &BigUint) -> Vec<i32> {
    wnaf(k, 2)
}

/// BHLM01 §5.1, SKM15 Algorithm 7. The digit is the *signed* residue of k, and there can be one
/// more digit than k has bits.
pub(crate) fn wnaf(k: &BigUint, w: usize) -> Vec<i32> {
    let (mut k, mut digits) = (k.clone(), Vec::new());
    while let Some(low) = k.iter_u32_digits().next() {
        let digit = if low % 2 == 1 { signed_residue(low.into(), w) } else { 0 };
        if digit < 0 {
            k += digit.unsigned_abs();
        } else {
            k -= digit.unsigned_abs();
        }
        k >>= 1u8;
        digits.push(digit);
    }
    digits
}

/// A reconstruction. DMPW98 §5.1 and §5.2 give windows of w places, a mean run of two zeros between
/// them, and 2^(w−1) − 1 points stored beside P. The NAF of width w + 1 has all three.
pub(crate) fn miyaji_ono_cohen(k: &BigUint, w: usize) -> Vec<i32> {
    wnaf(k, w + 1)
}

/// The residue of x modulo 2^w that lies in [−2^(w−1), 2^(w−1)).
pub(super) fn signed_residue(x: i64, w: usize) -> i32 {
    (x << (64 - w) >> (64 - w)) as i32
}

/// DMPW98 §5.1: subtract k from 3k bit by bit, and drop the lowest digit.
pub(crate) fn naf_3k(k: &BigUint) -> Vec<i32> {
    let triple = k * 3u8;
    (1..triple.bits()).map(|i| i32::from(triple.bit(i)) - i32::from(k.bit(i))).collect()
}

/// After Morain and Olivos, "Speeding up the computations on an elliptic curve using
/// addition-subtraction chains": a run of ones becomes 10…0(−1), and a single zero does not end
/// the run. A reconstruction.
pub(crate) fn morain_olivos(k: &BigUint) -> Vec<i32> {
    enum After {
        Zeros,
        One,
        Run,
        RunAndZero,
    }
    let mut digits = vec![0; k.bits() as usize + 2];
    let mut state = After::Zeros;
    for i in 0..digits.len() {
        state = match (state, k.bit(i as u64)) {
            (After::Zeros, false) => After::Zeros,
            (After::Zeros, true) => After::One,
            (After::One | After::RunAndZero, false) => {
                digits[i - 1] = 1;
                After::Zeros
            }
            (After::One | After::RunAndZero, true) => {
                digits[i - 1] = -1;
                After::Run
            }
            (After::Run, true) => After::Run,
            (After::Run, false) => After::RunAndZero,
        };
    }
    trim(digits)
}

/// After Koyama and Tsuruoka, "Speeding up elliptic cryptosystems by using a signed binary window
/// method": a stretch with at least three more ones than zeros becomes a power of two minus its
/// complement. A reconstruction.
pub(crate) fn koyama_tsuruoka(k: &BigUint) -> Vec<i32> {
    // The zeros on top end the last stretch.
    let bits = Vec::from_iter((0..k.bits() + 3).map(|i| i32::from(k.bit(i))));
    let mut digits = bits.clone();
    // Ones less zeros is least at `turn` outside a stretch, and greatest there inside one.
    let (mut start, mut turn, mut retreat) = (None, 0, 0);
    for (i, &bit) in bits.iter().enumerate() {
        retreat += if (bit == 1) == start.is_none() { 1 } else { -1 };
        if retreat == 3 {
            match start.take() {
                None => start = Some(turn),
                Some(start) => {
                    digits[start] = -1;
                    digits[start + 1..turn].iter_mut().for_each(|digit| *digit -= 1);
                    digits[turn] = 1;
                }
            }
        }
        if retreat == 3 || retreat < 0 {
            (turn, retreat) = (i + 1, 0);
        }
    }
    trim(digits)
}

/// BHLM01 §5.2: the digits in base 2^w.
pub(crate) fn radix(k: &BigUint, w: usize) -> Vec<i32> {
    let bits = Vec::from_iter((0..k.bits()).map(|i| i32::from(k.bit(i))));
    bits.chunks(w).map(value).collect()
}

/// DMPW98 §5.3: the NAF in blocks of w digits.
pub(crate) fn radix_naf(k: &BigUint, w: usize) -> Vec<i32> {
    naf(k).chunks(w).map(value).collect()
}

/// DMPW98 §5.3: a digit above 2^(w−1) borrows 2^w from the next.
pub(crate) fn radix_signed(k: &BigUint, w: usize) -> Vec<i32> {
    let mut digits = radix(k, w);
    digits.push(0);
    for i in 0..digits.len() - 1 {
        if digits[i] > 1 << (w - 1) {
            digits[i] -= 1 << w;
            digits[i + 1] += 1;
        }
    }
    trim(digits)
}

/// DMPW98 §5.2 and §5.4: cuts N rows of digits 0 and ±1 into common windows of w places, from the
/// top. Each window's values go to its lowest place, and the other places are zero.
///
/// A window starts where some row is not zero. With `full_width` it takes all w places, and digits
/// that cannot fill one stay single. Otherwise it also ends where some row is not zero.
pub(crate) fn slide<const N: usize>(
    rows: [Vec<i32>; N],
    w: usize,
    full_width: bool,
) -> [Vec<i32>; N] {
    let mut top = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows = rows.map(|mut row| {
        row.resize(top, 0);
        row
    });
    while top > 0 {
        let is_used = |i: usize| rows.iter().any(|row| row[i] != 0);
        let low = match top.checked_sub(w) {
            _ if !is_used(top - 1) => top - 1,
            Some(low) if full_width => low,
            None if full_width => top - 1,
            low => (low.unwrap_or(0)..top).find(|&i| is_used(i)).unwrap_or(top - 1),
        };
        for row in &mut rows {
            row[low] = value(&row[low..top]);
            row[low + 1..top].fill(0);
        }
        top = low;
    }
    rows
}

fn value(digits: &[i32]) -> i32 {
    digits.iter().rfold(0, |high, digit| 2 * high + digit)
}

fn trim(mut digits: Vec<i32>) -> Vec<i32> {
    while digits.pop_if(|top| *top == 0).is_some() {}
    digits
}
