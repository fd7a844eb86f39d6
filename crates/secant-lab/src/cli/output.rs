//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::field::Counts;
use crate::group::{Cost, Operations, Shown};
use crate::timing::Spread;
use crate::{BigUint, Error, Result, shown};

pub(super) fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(|error| Error::Invalid(format!("standard output: {error}"))),
    }
}

pub(super) fn json_text(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).map_err(|error| Error::Invalid(error.to_string()))
}

/// One line, whatever a file's name holds. If that fails, there is nobody left to tell.
pub(super) fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "secant-lab: {}", line.replace(char::is_control, " "));
}

pub(super) fn warn_unless_optimised() {
    if cfg!(debug_assertions) {
        remark("this is not a release build, so its times mean little");
    }
}

pub(super) fn point_text(point: &Shown) -> String {
    point.as_ref().map_or("O".into(), |[x, y]| format!("({}, {})", shown(x), shown(y)))
}

pub(super) fn point_json(point: &Shown) -> Value {
    json!(point.as_ref().map(|[x, y]| json!({ "x": format!("{x:#x}"), "y": format!("{y:#x}") })))
}

/// Named facts, to be printed as lines or as a JSON object.
#[derive(Default)]
pub(super) struct Facts {
    lines: Vec<(String, String)>,
    json: Map<String, Value>,
}

impl Facts {
    pub(super) fn add(&mut self, key: &str, text: impl Display, json: Value) {
        self.lines.push((key.trim_end_matches("_ns").replace('_', " "), text.to_string()));
        self.json.insert(key.into(), json);
    }

    pub(super) fn plain(&mut self, key: &str, value: impl Display + Serialize) {
        self.add(key, &value, json!(value));
    }

    pub(super) fn number(&mut self, key: &str, value: &BigUint) {
        self.add(key, shown(value), json!(format!("{value:#x}")));
    }

    pub(super) fn algorithms(&mut self, ids: &[&str]) {
        self.add("field", ids.join(", "), json!(ids));
    }

    pub(super) fn counts(&mut self, key: &str, Counts { mul, sqr, inv, add, sub }: Counts) {
        let text = format!("{mul} M, {sqr} S, {inv} I, {add} add, {sub} sub");
        self.add(key, text, json!({ "mul": mul, "sqr": sqr, "inv": inv, "add": add, "sub": sub }));
    }

    pub(super) fn point(&mut self, key: &str, point: Shown) {
        let meaning = if point.is_none() { ", the point at infinity" } else { "" };
        self.add(key, point_text(&point) + meaning, point_json(&point));
    }

    pub(super) fn cost(&mut self, prefix: &str, Cost { field, points }: Cost) {
        let Operations { additions, mixed_additions, doublings, frobenius } = points;
        let maps = if frobenius > 0 { format!(", {frobenius} Frobenius") } else { String::new() };
        self.add(
        &format!("{prefix}points"),
        format!("{additions} A ({mixed_additions} mixed), {doublings} D{maps}"),
        json!({ "additions": additions, "mixed_additions": mixed_additions, "doublings": doublings, "frobenius": frobenius }),
    );
        self.counts(&format!("{prefix}counts"), field);
    }

    pub(super) fn time(&mut self, name: &str, time: Spread) {
        self.add(&format!("{name}_ns"), time, json!(time));
    }

    pub(super) fn print(self, as_json: bool) -> Result<()> {
        if self.json.keys().any(|key| key.ends_with("_ns")) {
            warn_unless_optimised();
        }
        if as_json {
            return print(json_text(&self.json)?);
        }
        let width = self.lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 2;
        let lines = self.lines.iter().map(|(name, text)| {
            format!("{name:<width$}{}", text.replace('\n', &format!("\n{:width$}", "")))
        });
        print(Vec::from_iter(lines).join("\n"))
    }
}
