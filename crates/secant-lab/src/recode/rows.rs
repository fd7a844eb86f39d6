//! The inventory's rows for recodings.

use crate::row::Row;

pub(crate) const RECODINGS: &[Row] = &[
    Row::built("recode-naf", "The NAF, from k mod 4", "BHLM01 Alg 14", "recode::signed::naf"),
    Row::built("recode-naf-3k", "The NAF, from 3k − k", "DMPW98 §5.1", "recode::signed::naf_3k"),
    Row::built(
        "recode-morain-olivos",
        "Signed digits from the automaton of Morain and Olivos",
        "DMPW98 §5.1",
        "recode::signed::morain_olivos",
    )
    .reconstruction(),
    Row::built(
        "recode-wnaf",
        "The width-w NAF",
        "BHLM01 §5.1; SKM15 Alg 7",
        "recode::signed::wnaf",
    ),
    Row::built(
        "recode-koyama-tsuruoka",
        "Signed digits with longer runs of zeros",
        "DMPW98 §5.1, §5.2; BHLM01 §5.1",
        "recode::signed::koyama_tsuruoka",
    )
    .reconstruction(),
    Row::built(
        "recode-miyaji-ono-cohen",
        "Signed digits with a mean run of two zeros",
        "DMPW98 §5.1, §5.2; BHLM01 §5.1",
        "recode::signed::miyaji_ono_cohen",
    )
    .reconstruction()
    .same_as("recode-wnaf", "of width w + 1"),
    Row::built(
        "recode-radix",
        "Unsigned digits in base 2^w",
        "BHLM01 §5.2; DMPW98 §5.3",
        "recode::signed::radix",
    ),
    Row::built(
        "recode-radix-naf",
        "The NAF in blocks of w digits",
        "DMPW98 §5.3",
        "recode::signed::radix_naf",
    ),
    Row::built(
        "recode-radix-signed",
        "Digits of size at most 2^(w−1) in base 2^w",
        "DMPW98 §5.3, §7",
        "recode::signed::radix_signed",
    ),
    Row::built(
        "recode-tnaf",
        "The τ-adic NAF of the reduced scalar",
        "BHLM01 Table 9; DMPW98 §7",
        "recode::tau::Ring::wtnaf",
    )
    .reconstruction(),
    Row::built(
        "recode-wtnaf",
        "The width-w τ-adic NAF",
        "WSS03 §3.2; BHLM01 Table 10",
        "recode::tau::Ring::wtnaf",
    )
    .reconstruction(),
];
