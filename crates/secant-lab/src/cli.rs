//! The `secant-lab` command.

mod advise;
mod basis;
mod field;
mod list;
mod mul;
mod options;
mod output;
mod point;
mod protocol;
mod recode;
mod report;
mod steps;

use std::ffi::OsString;

use clap::Parser;
use clap::error::ErrorKind;

use crate::{Error, Result, inventory};

const EXAMPLES: &str = "\
Everything here takes time that depends on its inputs. Never give it a secret.

Examples:
  secant-lab list
  secant-lab mul --curve P-256 --coords jacobian-chudnovsky --method wnaf --window 5
  secant-lab mul --curve p=23,a=1,b=1,gx=3,gy=10 --steps 13
  secant-lab advise --curve K-283 --memory 4096
  secant-lab report -o report --quick";

/// Counts and times the algorithms of five papers on elliptic curves
#[derive(Parser)]
#[command(name = "secant-lab", version, after_help = EXAMPLES)]
enum Command {
    List(list::List),
    Mul(Box<mul::Mul>),
    Point(Box<point::Point>),
    Field(field::Field),
    Basis(basis::Basis),
    Recode(recode::Recode),
    Protocol(Box<protocol::Protocol>),
    Advise(advise::Advise),
    Report(report::Report),
}

/// Runs the `secant-lab` command. The first argument is the program's name.
///
/// Returns the exit code: 0, or 2 after one line on standard error.
pub(crate) fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Command::try_parse_from(args) {
        Ok(Command::List(command)) => command.run(),
        Ok(Command::Mul(command)) => command.run(),
        Ok(Command::Point(command)) => command.run(),
        Ok(Command::Field(command)) => command.run(),
        Ok(Command::Basis(command)) => command.run(),
        Ok(Command::Recode(command)) => command.run(),
        Ok(Command::Protocol(command)) => command.run(),
        Ok(Command::Advise(command)) => command.run(),
        Ok(Command::Report(command)) => command.run(),
        Err(error) => answer_unparsed(&error),
    };
    result
        .map_err(inventory::explain)
        .inspect_err(|error| output::remark(&error.to_string()))
        .map_or(2, |()| 0)
}

/// `clap` hands back requests for help as errors too.
fn answer_unparsed(error: &clap::Error) -> Result<()> {
    let text = error.to_string();
    let cause = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            return output::print(text.trim_end());
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => "a command is needed",
        _ => text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default(),
    };
    Err(Error::Invalid(Vec::from_iter(cause.split_whitespace()).join(" ") + "; see --help"))
}
