//! The `secant` command, as a function. `docs/cli.md` is its manual.

#![forbid(unsafe_code)]

mod batch;
mod choices;
mod commands;
mod ecies;
mod escape;
mod failure;
mod hex;
mod input;
mod keys;
mod message;
mod output;
mod passphrase;
mod printed;
mod redact;
mod report;
mod signature;
mod stdio;
mod style;
mod time;

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextValue, ErrorKind};

use commands::Command;
use failure::{Failure, Result};

/// Runs the command on this process's standard streams. The first argument is the program's name.
///
/// Returns the exit code: 0 for done or valid, 1 for a signature or ciphertext that is not valid,
/// and 2 for anything else.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let result = match Command::try_parse_from(args.into_iter().map(Into::<OsString>::into)) {
        Ok(command) => secant::wipe::behind(|| command.run()),
        Err(error) => answer_unparsed(&error),
    };
    result.map_or_else(|failure| failure.report(), |()| 0)
}

/// `clap` hands back requests for help as errors too.
fn answer_unparsed(error: &clap::Error) -> Result {
    let text = error.to_string();
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => output::print(text.trim_end()),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            stdio::remark(&text);
            Err(Failure::new("a command is needed"))
        }
        _ => {
            let text = error.context().fold(text, |text, (_, value)| match value {
                ContextValue::String(given) if redact::may_be_key(given) => {
                    text.replace(given, redact::HIDDEN)
                }
                _ => text,
            });
            let is_cause = |part: &&str| !part.starts_with("Usage:") && !part.contains("'--help'");
            let parts = text.trim_start_matches("error: ").split("\n\n").take_while(is_cause);
            let parts = parts.map(|part| Vec::from_iter(part.split_whitespace()).join(" "));
            Err(Failure::new(Vec::from_iter(parts).join("; ")).cure("see --help"))
        }
    }
}
