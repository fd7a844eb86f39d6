//! The trace check: under a tiny secret and a dense one, the CPU must run the same instructions on
//! the same addresses.
//!
//! `trace BACKEND [CURVE...]` checks those curves that can run on the backend. It needs no hooks
//! and runs whatever the CPU can.

mod arena;
mod child;
mod compare;
mod decode;
mod event;
mod maps;
mod plan;
mod planted;
mod registers;
mod step;
mod stretch;

use secant_constant_time::{Result, curve, curve_names};

use compare::{Verdict, compare_secrets, compare_strides};
use plan::{CURVES, plan};

fn main() -> Result<()> {
    let backend = std::env::args().nth(1).ok_or("usage: trace BACKEND [CURVE...]")?;
    // SAFETY: this program has one thread.
    unsafe { std::env::set_var("SECANT_BACKEND", &backend) };

    let mut curves = Vec::new();
    for name in curve_names(1, CURVES) {
        curves.extend(Some((curve(&name)?, name)).filter(|(curve, _)| curve.backend() == backend));
    }
    let (first, _) = curves.first().ok_or(format!("none of the curves runs on {backend}"))?;
    planted::require_all_found(first)?;
    let (operation, has_tables) = plan(first)[0];
    let verdict = compare_strides(first, &operation, has_tables)?;
    if let Verdict::Failed { .. } = verdict {
        return Err(format!("stopping at every instruction gives another trace: {verdict}").into());
    }

    let (mut passed, mut failed) = (0, 0);
    for (curve, name) in &curves {
        for (operation, has_tables) in plan(curve) {
            let verdict = compare_secrets(curve, &operation, has_tables)?;
            *(if let Verdict::Same { .. } = verdict { &mut passed } else { &mut failed }) += 1;
            println!("{name}, {backend}, {}: {verdict}", operation.name);
        }
    }
    println!("trace: {passed} passed, {failed} failed");
    if failed == 0 { Ok(()) } else { Err("a branch or an address may depend on the secret".into()) }
}
