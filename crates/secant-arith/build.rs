//! Names the kinds of target that have kernels of their own.
//!
//! `--cfg secant_bare_metal` gives any CPU the code of a Cortex-M0, so that the tests and the taint
//! check can run it.

use std::env::var;

/// Cortex-M0, M0+ and M23 have no product of 64 bits, and that of a Cortex-M3 ends early on small
/// operands. Stable Rust shows an Arm core's features only in the target's name.
const SHORT_MULTIPLIERS: [&str; 3] = ["thumbv6m", "thumbv7m", "thumbv8m.base"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let cfg = |name: &str| var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("TARGET_FEATURE").split(',').any(|own| own == feature);
    let is_simulated = var("CARGO_CFG_SECANT_BARE_METAL").is_ok();
    let target = var("TARGET").expect("Cargo sets it");

    // Level 1 serves the tests, whose debug assertions come with deeper wipes.
    let level = var("OPT_LEVEL").expect("Cargo sets it");
    let is_optimized_for_speed =
        matches!(&*level, "2" | "3") || level == "1" && var("CARGO_CFG_DEBUG_ASSERTIONS").is_ok();
    let narrow_words = is_simulated || cfg("TARGET_POINTER_WIDTH") == "32";
    let short_multiplier =
        is_simulated || SHORT_MULTIPLIERS.iter().any(|core| target.starts_with(core));
    let x86_64 = !narrow_words && cfg("TARGET_ARCH") == "x86_64";
    let aarch64 = !narrow_words && cfg("TARGET_ARCH") == "aarch64";
    for (name, holds) in [
        ("optimized_for_speed", is_optimized_for_speed),
        ("narrow_words", narrow_words),
        ("short_multiplier", short_multiplier),
        ("umaal", !short_multiplier && target.starts_with("thumbv7em")),
        ("x86_64_kernels", x86_64),
        ("x86_64_vectors", x86_64 && has("sse2")),
        ("aarch64_vectors", aarch64 && has("neon") && cfg("TARGET_ENDIAN") == "little"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
