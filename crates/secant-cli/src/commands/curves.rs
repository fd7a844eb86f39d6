use secant::{Curve, Error, Format};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::keys;
use crate::output::{self, Output};
use crate::report::{self, Rows};
use crate::style::Style;

const EXAMPLES: &str = "\
Examples:
  secant curves
  secant curves show K-283
  secant curves export brainpoolP256r1 -o parameters.pem
  secant curves check parameters.pem --json";

/// List, show, export and check curves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Curves {
    #[command(subcommand)]
    action: Option<Action>,

    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the named curves (the default)
    #[command(after_help = "Examples:\n  secant curves list\n  secant curves list --json")]
    List,

    /// Show a curve's names, parameters and strength
    #[command(after_help = "Examples:\n  secant curves show P-256\n  secant curves show curve.pem")]
    Show {
        /// A curve's name or a parameter file
        curve: Input,
    },

    /// Write a curve's explicit parameters: EC PARAMETERS, or JSON if X9.62 lacks the field
    #[command(after_help = "Examples:\n  secant curves export sect283k1 -o curve.pem\n  \
                            secant curves export curve.pem --json")]
    Export {
        /// A curve's name or a parameter file
        curve: Input,

        #[command(flatten)]
        style: Style,

        #[command(flatten)]
        output: Output,
    },

    /// Validate parameters: exit with 0 if they are sound, even with warnings, and 2 if not
    #[command(after_help = "Examples:\n  secant curves check curve.pem\n  \
                            secant curves check curve.json --json")]
    Check {
        /// A parameter file or a curve's name
        file: Input,
    },
}

impl Curves {
    pub(super) fn run(&self) -> Result {
        match &self.action {
            None | Some(Action::List) => self.list(),
            Some(Action::Show { curve }) => self.show(&keys::curve(curve)?),
            Some(Action::Export { curve, style, output }) => {
                let options = style.options(self.json.then_some(Format::Json), true)?;
                output.spare(keys::curve_file(curve))?;
                let curve = keys::curve(curve)?;
                output.write(style.payload(&curve.encode(&options)?))?;
                keys::warn_if_weak(&curve);
                Ok(())
            }
            Some(Action::Check { file }) => match keys::curve(file) {
                Ok(curve) => self.accept(&curve),
                Err(failure) => self.refuse(failure),
            },
        }
    }

    fn list(&self) -> Result {
        let curves = Curve::names().map(Curve::named).collect::<Result<Vec<_>, _>>()?;
        if self.json {
            return report::print_json(
                &curves.iter().map(report::curve_json).collect::<Result<_>>()?,
            );
        }
        let mut lines = vec![format!("{:<25}{:<16}security  aliases", "name", "field")];
        for curve in &curves {
            let (field, aliases) = (report::field_in_words(curve), curve.aliases().join(", "));
            let line = format!("{curve:<25}{field:<16}{:>8}  {aliases}", curve.security_bits());
            lines.push(line.trim_end().to_owned());
        }
        output::print(lines.join("\n"))
    }

    fn show(&self, curve: &Curve) -> Result {
        if self.json {
            return report::print_json(&report::curve_json(curve)?);
        }
        let mut rows = Rows::default();
        rows.add_summary(curve);
        rows.add_parameters(curve)?;
        rows.print()
    }

    fn accept(&self, curve: &Curve) -> Result {
        if self.json {
            let mut json = json!({ "valid": true, "curve": curve.name() });
            report::add_strength(&mut json, curve);
            return report::print_json(&json);
        }
        let mut rows = Rows::default();
        rows.add("parameters", "valid");
        rows.add_summary(curve);
        rows.print()
    }

    /// A file that could not be read gets no verdict.
    fn refuse(&self, failure: Failure) -> Result {
        if let (true, Some(error @ Error::InvalidParameters(check))) = (self.json, failure.error())
        {
            let (name, reason) = (error.failed_check(), check.to_string());
            report::print_json(&json!({ "valid": false, "failed_check": name, "reason": reason }))?;
        }
        Err(failure)
    }
}
