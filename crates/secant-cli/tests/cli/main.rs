//! The `secant` command, run as a user runs it.

mod batch;
mod certificates;
mod choosing;
mod commands;
mod containers;
mod convert;
mod encryption;
mod errors;
#[cfg(target_os = "linux")]
mod file_safety;
#[cfg(target_os = "linux")]
mod interruption;
mod key_files;
mod openssl;
mod recover;
#[cfg(target_os = "linux")]
mod replacing;
mod sandbox;
mod saved_text;
mod shell_help;
mod strict_readers;
mod users_text;
mod values;
