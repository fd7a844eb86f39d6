//! The lines of `secant verify --batch`, through the command itself.

#![no_main]

use std::{env, fs, process};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&selector, lines)) = input.split_first() else { return };
    let path = env::temp_dir().join(format!("secant-fuzz-{}.jsonl", process::id()));
    fs::write(&path, lines).unwrap();
    let trust = (selector % 2 == 0).then_some("--allow-unnamed-curve");
    let arguments = ["secant", "verify", "--batch", path.to_str().unwrap(), "--prehashed"];
    let code = secant_cli::run(arguments.into_iter().chain(trust));
    fs::remove_file(&path).unwrap();
    assert!(code != 0 || lines.contains(&b'{'), "a file without a claim was called valid");
});
