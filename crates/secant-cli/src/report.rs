//! Describing curves, as text for people and as JSON for programs.

use std::fmt::Display;

use secant::{Curve, EncodeOptions, Field, Format, Warning};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::{escape, output};

/// Aligned lines of labels and values.
#[derive(Default)]
pub(crate) struct Rows(Vec<String>);

impl Rows {
    pub(crate) fn add(&mut self, label: &str, value: impl Display) {
        self.0.push(Self::label(label) + &escape::line(&value.to_string()));
    }

    pub(crate) fn label(label: &str) -> String {
        format!("{label:<14}")
    }

    /// The curve's name and strength.
    pub(crate) fn add_summary(&mut self, curve: &Curve) {
        self.add("curve", curve);
        self.add("security", format_args!("about {} bits", curve.security_bits()));
        curve.warnings().iter().for_each(|warning| self.add("warning", warning));
    }

    /// The curve's other names and its numbers, as [`curve_json`] has them.
    pub(crate) fn add_parameters(&mut self, curve: &Curve) -> Result {
        if !curve.aliases().is_empty() {
            self.add("aliases", curve.aliases().join(", "));
        }
        self.add("field", field_in_words(curve));
        let json = curve_json(curve)?;
        if let Some(exponents) = json["field"].get("poly") {
            self.add("exponents", exponents);
        }
        if let Field::Normal { basis_type, .. } = curve.field() {
            self.add("basis", format_args!("Gaussian normal, type {basis_type}"));
        }
        let numbers = ["a", "b", "gx", "gy", "n", "h", "seed", "oid"].map(|key| (key, &json[key]));
        for (label, value) in [("p", &json["field"]["p"])].into_iter().chain(numbers) {
            value.as_str().into_iter().for_each(|value| self.add(label, value));
        }
        Ok(())
    }

    pub(crate) fn text(&self) -> String {
        self.0.join("\n")
    }

    pub(crate) fn print(&self) -> Result {
        output::print(self.text())
    }
}

pub(crate) fn print_json(value: &Value) -> Result {
    output::print(json_text(value))
}

pub(crate) fn json_text(value: &Value) -> String {
    escape::json(&format!("{value:#}"))
}

pub(crate) fn field_in_words(curve: &Curve) -> String {
    let family = if matches!(curve.field(), Field::Prime { .. }) { "prime" } else { "binary" };
    format!("{}-bit {family}", curve.field_bits())
}

/// The curve's JSON file, with what else is known of it.
pub(crate) fn curve_json(curve: &Curve) -> Result<Value> {
    let file = curve.encode(&EncodeOptions::new().format(Format::Json))?;
    let mut json: Value = serde_json::from_slice(&file).map_err(Failure::new)?;
    json["aliases"] = json!(curve.aliases());
    add_strength(&mut json, curve);
    Ok(json)
}

pub(crate) fn add_strength(json: &mut Value, curve: &Curve) {
    json["security_bits"] = json!(curve.security_bits());
    json["warnings"] = curve.warnings().iter().copied().map(Warning::name).collect();
}
