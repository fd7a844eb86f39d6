use serde_json::{Value, json};

use super::output::{json_text, print};
use crate::Result;
use crate::inventory::SECTIONS;
use crate::row::{Row, Status};

const EXAMPLES: &str = "\
A reconstruction is an algorithm that the papers only name or cite, so ours may differ from theirs.

Examples:
  secant-lab list
  secant-lab list --json | jq -r '.[] | select(.status == \"not built\") | .id'";

/// List the papers' algorithms and comparisons, with their code and their source
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub(super) fn run(&self) -> Result<()> {
        if self.json {
            let rows = SECTIONS
                .iter()
                .flat_map(|(section, rows)| rows.iter().map(|row| entry(section, row)));
            return print(json_text(&Vec::from_iter(rows))?);
        }
        let section = |(title, rows): &(&str, &[Row])| {
            rows.iter().fold(title.to_string(), |text, row| text + &lines(row))
        };
        print(Vec::from_iter(SECTIONS.iter().map(section)).join("\n\n"))
    }
}

/// The status, the function and the reason.
fn status(row: &Row) -> (&'static str, Option<&'static str>, Option<&'static str>) {
    match row.status {
        Status::Built { function } => ("built", Some(function), None),
        Status::NotBuilt { reason } => ("not built", None, Some(reason)),
    }
}

fn entry(section: &str, row: &Row) -> Value {
    let (status, function, reason) = status(row);
    json!({
        "id": row.id, "status": status, "section": section, "what": row.what, "source": row.source,
        "function": function, "reason": reason, "feature": row.feature, "reconstruction": row.is_reconstruction,
        "same_as": row.same_as.map(|(id, _)| id),
    })
}

fn lines(row: &Row) -> String {
    let (status, function, reason) = status(row);
    let (Row { id, what, source, .. }, detail) = (row, function.or(reason).unwrap_or_default());
    let feature = row.feature.map(|name| format!(", with the feature {name}")).unwrap_or_default();
    let kind = if row.is_reconstruction { ", a reconstruction" } else { "" };
    let same =
        row.same_as.map(|(id, when)| format!("; the same as {id} {when}")).unwrap_or_default();
    format!("\n  {id:<27}{what} ({source})\n  {:<27}{status}{feature}{kind}: {detail}{same}", "")
}
