use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::output::{json_text, print, remark};
use crate::timing::Effort;
use crate::{Error, Result};

const EXAMPLES: &str = "\
Writes DIR/index.html and DIR/report.json, and prints for each conclusion whether its direction holds
and how its size compares. Use a release build on an idle machine. RSA, DSA and NTL need the Cargo
feature `baselines`, OpenSSL, NTL and a C++ compiler.

Examples:
  secant-lab report -o report
  secant-lab report -o report --quick";

/// Measure the papers' tables again, and judge their conclusions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Report {
    /// The folder to write to, which is made if it is missing
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Take fewer and shorter rounds, with a wider spread
    #[arg(long)]
    quick: bool,
}

impl Report {
    pub(super) fn run(&self) -> Result<()> {
        let about = |path: &Path, error| Error::Invalid(format!("{}: {error}", path.display()));
        // Find a folder that cannot be written before the measuring, not after it.
        let probe = fs::create_dir_all(&self.output).and_then(|()| self.temporary_file().map(drop));
        probe.map_err(|error| about(&self.output, error))?;

        let effort = if self.quick { Effort::QUICK } else { Effort::FULL };
        let report = crate::report::Report::measure(effort, &remark)?;
        report.warnings.iter().for_each(|warning| remark(warning));
        for (name, text) in
            [("report.json", json_text(&report)? + "\n"), ("index.html", report.page())]
        {
            let path = self.output.join(name);
            self.write_whole(&path, &text).map_err(|error| about(&path, error))?;
            remark(&format!("wrote {}", path.display()));
        }
        print(report.verdicts())
    }

    fn write_whole(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = self.temporary_file()?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    }

    /// With the permissions of any new file, since a report is no secret.
    fn temporary_file(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().make_in(&self.output, |path| fs::File::create_new(path))
    }
}
