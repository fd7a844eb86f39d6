//! The `secant-lab` command, run as a user runs it.

mod inventory;
mod operations;
mod protocols;
mod refusals;
#[cfg(feature = "baselines")]
mod report;

use std::process::{Command, Output};

use serde_json::Value;

/// y² = x³ + x + 1 over GF(23), with a point of order 28.
const TOY: &str = "p=23,a=1,b=1,gx=3,gy=10";

fn run(line: &str) -> Output {
    let program = env!("CARGO_BIN_EXE_secant-lab");
    Command::new(program).args(line.split_whitespace()).output().unwrap()
}

fn text(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"))).unwrap()
}
