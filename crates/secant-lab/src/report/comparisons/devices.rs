//! Small processors. The lab cannot run on one, so it shows what was counted under emulation.

use super::{Column, Lab, Table};
use crate::report::table::Grid;

/// CI compares the Cortex-M4's rows of this page's table with a new count.
const MANUAL: &str = include_str!("../../../../../docs/embedded.md");

const FIGURES: [&str; 6] =
    ["flash, KiB", "RAM, KiB", "key generation", "signing", "verifying", "ECDH"];

/// Each program's name and figures on a core.
fn recorded(core: &str) -> Vec<(&'static str, Vec<f64>)> {
    let row = |line: &'static str| {
        let mut cells = line.strip_prefix(&format!("| {core} |"))?.split('|').map(str::trim);
        Some((cells.next()?, cells.map_while(|cell| cell.parse().ok()).collect()))
    };
    MANUAL.lines().filter_map(row).collect()
}

pub(super) fn constrained(_: Lab) -> Vec<Table> {
    let table = |core| {
        let title = format!("Memory and millions of instructions on a Cortex-{core}, as recorded");
        let columns = FIGURES.into_iter().zip(0..).map(|(name, i)| Column(name, i));
        let grid = Grid::new("BHLM01 §8; SKM15 §V", title, columns);
        (recorded(core).into_iter())
            .fold(grid, |grid, (name, figures)| grid.count(name, |column| figures[column.1]))
            .note("Not from this run: counted under QEMU, as the manual's page on microcontrollers describes. The papers leave such devices to \
                   future work. Without a long multiplier, on the M0, the binary curve takes the fewest instructions; with one, the most of Secant's. \
                   No 8-bit processor or hardware was measured.")
    };
    vec![table("M4"), table("M0")]
}

#[test]
fn the_recorded_counts_bear_out_the_note() {
    for (core, is_binary_faster) in [("M4", false), ("M0", true)] {
        let rows = recorded(core);
        assert!(rows.len() == 6 && rows.iter().all(|(_, figures)| figures.len() == FIGURES.len()));
        let ecdh = |curve| rows.iter().find(|(name, _)| name.ends_with(curve)).unwrap().1[5];
        assert_eq!(ecdh("sect163k1") < ecdh("Secant, P-256"), is_binary_faster);
    }
}
