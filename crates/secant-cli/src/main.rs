//! The `secant` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    secant_cli::run(std::env::args_os()).into()
}

/// Fills a closed standard output with a file that refuses writes. Rust's runtime would fill it
/// with one that swallows them, which `main` cannot tell from a `/dev/null` that the caller chose.
#[cfg(target_os = "linux")]
#[used]
// SAFETY: the loader calls each function in this section once, and this one needs no runtime.
#[unsafe(link_section = ".init_array")]
static BEFORE_RUNTIME: extern "C" fn() = {
    extern "C" fn fill() {
        use std::os::fd::AsRawFd;
        // A new file takes the lowest free descriptor.
        while let Ok(null) = std::fs::File::open("/dev/null")
            && null.as_raw_fd() <= 1
        {
            std::mem::forget(null);
        }
    }
    fill
};
