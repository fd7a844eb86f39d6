//! The results as Markdown or JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use crate::measure::{Operation, Times};
use crate::targets::{Target, Targets};

pub struct Table {
    /// Its key in JSON.
    name: &'static str,
    caption: &'static str,
    /// Those of the labels, then those of the figures.
    columns: Vec<&'static str>,
    rows: Vec<(Vec<String>, Vec<Figure>)>,
}

impl Table {
    pub fn new(name: &'static str, caption: &'static str, columns: &[&'static str]) -> Self {
        Self { name, caption, columns: columns.to_vec(), rows: Vec::new() }
    }

    /// With a column for each operation after the labels.
    pub fn of_operations(
        name: &'static str,
        caption: &'static str,
        labels: &[&'static str],
    ) -> Self {
        Self::new(name, caption, &[labels, &Operation::ALL.map(Operation::name)].concat())
    }

    pub fn push(&mut self, labels: &[&str], figures: impl Into<Vec<Figure>>) {
        self.rows.push((labels.iter().map(|&label| label.into()).collect(), figures.into()));
    }

    fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let labels = self.rows.first().map_or(0, |(labels, _)| labels.len());
        let rule = "|---".repeat(labels) + &"|--:".repeat(self.columns.len() - labels);
        let mut text = format!("{}:\n\n| {} |\n{rule}|\n", self.caption, self.columns.join(" | "));
        for (labels, figures) in &self.rows {
            text += &line(
                labels.iter().cloned().chain(figures.iter().map(Figure::to_string)).collect(),
            );
        }
        text
    }

    fn json(&self) -> Value {
        let row = |(labels, figures): &(Vec<String>, Vec<Figure>)| -> Value {
            let cells =
                labels.iter().map(|label| json!(label)).chain(figures.iter().map(Figure::json));
            self.columns.iter().copied().zip(cells).collect()
        };
        self.rows.iter().map(row).collect()
    }
}

pub struct Figure {
    value: f64,
    places: usize,
    target: Option<Target>,
}

impl Figure {
    /// A time or a size.
    pub fn amount(value: f64) -> Self {
        Self { value, places: 1, target: None }
    }

    /// A time of a few microseconds.
    pub fn fine_amount(value: f64) -> Self {
        Self { places: 2, ..Self::amount(value) }
    }

    pub fn ratio(value: f64) -> Self {
        Self { value, places: 2, target: None }
    }

    pub fn ratios(values: Times, targets: Targets) -> [Self; 4] {
        std::array::from_fn(|i| Self { target: targets[i], ..Self::ratio(values[i]) })
    }

    pub fn aiming_for(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    fn is_met(&self) -> Option<bool> {
        self.target.map(|target| target.is_met_by(self.value))
    }

    fn json(&self) -> Value {
        let (relation, bound) = match self.target {
            None => return json!({ "value": self.value }),
            Some(Target::AtLeast(bound)) => ("at_least", bound),
            Some(Target::AtMost(bound)) => ("at_most", bound),
        };
        json!({ "value": self.value, relation: bound, "met": self.is_met() })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", self.places, self.value)?;
        let (relation, bound) = match self.target {
            None => return Ok(()),
            Some(Target::AtLeast(bound)) => ('≥', bound),
            Some(Target::AtMost(bound)) => ('≤', bound),
        };
        let mark = if self.is_met() == Some(true) { "" } else { " **miss**" };
        write!(f, " ({relation} {}){mark}", (bound * 100.0).round() / 100.0)
    }
}

/// The CPU's name and those of its features that the ratios depend on.
pub fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let entry = |key| {
        let mut pairs = info.lines().filter_map(|line| line.split_once(':'));
        pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    };
    let name = match (entry("model name"), entry("cpu family"), entry("model")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        _ => format!("an unknown {} CPU", std::env::consts::ARCH),
    };
    let features = entry("flags").or(entry("Features")).unwrap_or_default().split(' ');
    let relevant = ["adx", "pclmulqdq", "vpclmulqdq", "avx512ifma", "pmull"];
    features.filter(|flag| relevant.contains(flag)).fold(name, |text, flag| text + ", " + flag)
}

pub fn markdown(tables: &[Table]) -> String {
    let mut parts = vec![format!("CPU: {}. {}.\n", cpu(), openssl::version::version())];
    parts.extend(tables.iter().map(Table::markdown));
    let figures = tables.iter().flat_map(|table| &table.rows).flat_map(|(_, figures)| figures);
    let verdicts = Vec::from_iter(figures.filter_map(Figure::is_met));
    let met = verdicts.iter().filter(|&&is_met| is_met).count();
    parts.push(format!("Targets, in brackets: {met} of {} met.", verdicts.len()));
    parts.join("\n")
}

pub fn json(tables: &[Table]) -> String {
    let mut report = Map::from_iter(tables.iter().map(|table| (table.name.into(), table.json())));
    report.insert("cpu".into(), cpu().into());
    report.insert("openssl".into(), openssl::version::version().into());
    format!("{:#}", Value::Object(report))
}
