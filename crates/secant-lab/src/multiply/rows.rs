//! The inventory's rows for multipliers.

use crate::row::Row;

pub(crate) const MULTIPLIERS: &[Row] = &[
    Row::built(
        "mul-binary-ltr",
        "Double and add, from the top bit",
        "BHLM01 Alg 13; SKM15 Alg 4; DMPW98 §5.2; Lin04 §2",
        "multiply::variable::left_to_right",
    ),
    Row::built(
        "mul-binary-rtl",
        "Double and add, from the bottom bit",
        "SKM15 Alg 5",
        "multiply::variable::right_to_left",
    ),
    Row::built(
        "mul-naf",
        "Double, and add or subtract, on the NAF",
        "BHLM01 Alg 15; DMPW98 §5.2",
        "multiply::variable::left_to_right",
    ),
    Row::built(
        "mul-wnaf",
        "The width-w NAF with a table of odd multiples",
        "BHLM01 Alg 16; SKM15 Alg 8",
        "multiply::variable::left_to_right",
    ),
    Row::built(
        "mul-sliding-binary",
        "A sliding window on the bits",
        "DMPW98 §5.2",
        "multiply::variable::sliding",
    ),
    Row::built(
        "mul-sliding-naf",
        "A sliding window on the NAF, with an odd or a full-width table",
        "DMPW98 §5.2, (1); BHLM01 §5.1",
        "multiply::variable::sliding",
    ),
    Row::built(
        "mul-sliding-kt",
        "A sliding window on Koyama-Tsuruoka digits",
        "DMPW98 §5.2, (2)",
        "multiply::variable::sliding",
    )
    .reconstruction(),
    Row::built(
        "mul-sliding-moc",
        "A sliding window on Miyaji-Ono-Cohen digits",
        "DMPW98 §5.2",
        "multiply::variable::left_to_right",
    )
    .reconstruction()
    .same_as("mul-wnaf", "of width w + 1"),
    Row::built(
        "mul-multi-double",
        "The width-w NAF with direct 2^k·P",
        "DMPW98 §7",
        "multiply::variable::multi_double",
    )
    .reconstruction(),
    Row::built(
        "mul-ladder",
        "Montgomery's ladder on whole points",
        "SKM15 Alg 6",
        "multiply::variable::ladder",
    ),
    Row::built(
        "mul-ladder-ld",
        "The x-only ladder of López and Dahab",
        "WSS03 §3.2; BHLM01 Tables 9, 10",
        "group::Group::x_only_ladder",
    )
    .reconstruction(),
    Row::built(
        "mul-tnaf",
        "Frobenius and add",
        "BHLM01 Tables 9, 10; DMPW98 §7",
        "multiply::koblitz::frobenius_and_add",
    )
    .reconstruction(),
    Row::built(
        "mul-wtnaf",
        "Frobenius and add, with a window",
        "WSS03 §3.2; BHLM01 Table 10",
        "multiply::koblitz::frobenius_and_add",
    )
    .reconstruction(),
    Row::built(
        "mul-fixed-doubles",
        "Every 2^i·P stored",
        "BHLM01 §5.2",
        "multiply::fixed::doubles",
    ),
    Row::built(
        "mul-fixed-window",
        "The window of Brickell, Gordon, McCurley and Wilson",
        "BHLM01 Alg 17, (5); DMPW98 §5.3",
        "multiply::fixed::window",
    ),
    Row::built(
        "mul-fixed-window-naf",
        "That window on blocks of the NAF",
        "DMPW98 §5.3",
        "multiply::fixed::window",
    ),
    Row::built(
        "mul-fixed-window-signed",
        "That window on digits up to 2^(w−1)",
        "DMPW98 §5.3, §7",
        "multiply::fixed::window",
    ),
    Row::not_built(
        "mul-fixed-bgmw-advanced",
        "A further technique of Brickell, Gordon, McCurley and Wilson",
        "DMPW98 §7",
        "DMPW98 does not say which technique it means",
    ),
    Row::not_built(
        "mul-fixed-moc",
        "The fixed-base method of Miyaji, Ono and Cohen",
        "DMPW98 §5.3, §7",
        "DMPW98 says only that it trades additions for doublings",
    ),
    Row::built(
        "mul-fixed-comb-2",
        "The comb of Lim and Lee, with two tables",
        "BHLM01 Alg 18",
        "multiply::fixed::comb_of_two_tables",
    ),
    Row::built(
        "mul-fixed-comb-1",
        "The comb with one table",
        "BHLM01 Table 9 note b",
        "multiply::fixed::comb_of_one_table",
    )
    .reconstruction(),
    Row::built(
        "mul-fixed-window-tnaf",
        "A stored window on τ-adic digits",
        "BHLM01 Tables 9, 10",
        "multiply::koblitz::fixed_window",
    )
    .reconstruction()
    .same_as("mul-wtnaf", "with an affine table that is built beforehand"),
    Row::built(
        "mul2-shamir",
        "kP + lQ with a joint table and fixed windows",
        "BHLM01 Alg 20",
        "multiply::joint::shamir_table",
    ),
    Row::built(
        "mul2-sliding",
        "kP + lQ with a joint sliding window",
        "DMPW98 §5.4",
        "multiply::joint::sliding_table",
    )
    .reconstruction(),
    Row::built(
        "mul2-separate",
        "kP + lQ as two products, by any two methods",
        "BHLM01 Table 10",
        "multiply::joint::Pair::mul",
    ),
];
