//! SVG charts. All axes are logarithmic, so equal ratios are equally far apart.

use super::html::escape;
use super::table::{Table, Unit};
use super::verdict::Threshold;
use crate::timing::Spread;

const WIDTH: f64 = 960.0;
const LABELS: f64 = 340.0;
const LEGEND: f64 = 30.0;
const LINE: f64 = 22.0;
/// Each column has its own shape as well as its own colour.
const MARKS: [&str; 7] = [
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "m-4-4h8v8h-8z",
    "m0-5.5l5 9.5h-10z",
    "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
    "m0 5.5l5-9.5h-10z",
    "m-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
    "m5.5 0l-9.5 5v-10z",
];

/// Maps a range of values to a range of pixels.
struct Axis {
    values: (f64, f64),
    pixels: (f64, f64),
}

impl Axis {
    /// Has room for all `values`, which are positive, and `slack` times more at either end.
    fn around(values: impl Iterator<Item = f64>, slack: f64, pixels: (f64, f64)) -> Self {
        let (low, high) =
            values.fold((f64::MAX, 0.0f64), |(low, high), v| (low.min(v), high.max(v)));
        Self { values: (low / slack, high * slack), pixels }
    }

    fn x(&self, value: f64) -> f64 {
        let ((low, high), (left, right)) = (self.values, self.pixels);
        left + (right - left) * (value.clamp(low, high) / low).log(high / low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let (low, high) = self.values;
        let steps: &[f64] = match high / low {
            ..10.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            ..1000.0 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let decades = low.log10().floor() as i32..=high.log10().ceil() as i32;
        let ticks =
            decades.flat_map(move |power| steps.iter().map(move |step| step * 10f64.powi(power)));
        ticks.filter(move |tick| (low..=high).contains(tick))
    }

    /// A mark at the median, on a line between the quartiles.
    fn mark(&self, spread: Spread, y: f64, series: usize, tip: &str) -> String {
        let [low, x, high] = [spread.low, spread.median, spread.high].map(|value| self.x(value));
        let (shape, tip) = (MARKS[series % MARKS.len()], escape(tip));
        format!(
            "<path class='mark s{series}' d='M{low:.1} {y}H{high:.1}M{x:.1} {y}{shape}'><title>{tip}</title></path>"
        )
    }
}

/// A dot plot of the rows that have the unit of the first.
pub(super) fn dots(table: &Table) -> String {
    let Some(unit) = table.rows.first().map(|row| row.unit) else { return String::new() };
    let rows =
        table.rows.iter().filter(|row| row.unit == unit && row.cells.iter().any(Option::is_some));
    let rows = Vec::from_iter(rows);
    let medians = rows.iter().flat_map(|row| row.cells.iter().flatten()).map(|cell| cell.median);
    let axis = Axis::around(medians.filter(|&median| median > 0.0), 1.3, (LABELS, WIDTH - 24.0));
    let bottom = LEGEND + LINE * rows.len() as f64;

    let (height, title) = (bottom + 24.0, escape(&table.title));
    let mut svg = format!(
        "<svg class='dots' viewBox='0 0 {WIDTH} {height}' role='img' aria-label='{title}'>"
    );
    for tick in axis.ticks() {
        let (x, label) = (axis.x(tick), without_zeros(unit, tick));
        svg += &format!("<path class='grid' d='M{x:.1} {LEGEND}V{bottom}'/>");
        svg += &format!("<text class='tick' x='{x:.1}' y='{}'>{label}</text>", bottom + 13.0);
    }
    let mut x = LABELS + 6.0;
    for (series, column) in table.columns.iter().enumerate() {
        svg +=
            &format!("<path class='mark s{series}' d='M{x} 12{}'/>", MARKS[series % MARKS.len()]);
        svg += &format!("<text x='{}' y='12'>{}</text>", x + 10.0, escape(column));
        x += 32.0 + 7.0 * column.chars().count() as f64;
    }
    for (index, row) in rows.iter().enumerate() {
        let y = LEGEND + LINE * (index as f64 + 0.5);
        let class = if row.is_product { "label product" } else { "label" };
        svg += &format!("<path class='grid' d='M{LABELS} {y}H{}'/>", axis.pixels.1);
        svg += &format!(
            "<text class='{class}' x='{}' y='{y}'>{}</text>",
            LABELS - 10.0,
            escape(&row.label)
        );
        for (series, (cell, column)) in row.cells.iter().zip(&table.columns).enumerate() {
            if let Some(cell) = cell {
                svg +=
                    &axis.mark(*cell, y, series, &format!("{column}: {}", unit.show(cell.median)));
            }
        }
    }
    svg + "</svg>"
}

/// A ratio over the zones in which its claim holds and is reversed.
pub(super) fn gauge(ratio: Spread, threshold: &Threshold) -> String {
    const WIDTH: f64 = 140.0;
    let Threshold { holds_from, holds_to, reversed_below, reversed_above } = *threshold;
    let values = [holds_from, holds_to, reversed_below, reversed_above, Some(ratio.median)];
    let axis = Axis::around(values.into_iter().flatten().filter(|&v| v > 0.0), 1.4, (0.0, WIDTH));
    let zone = |class, from: Option<f64>, to: Option<f64>| {
        let (left, right) = (from.map_or(0.0, |v| axis.x(v)), to.map_or(WIDTH, |v| axis.x(v)));
        format!("<path class='{class}' d='M{left:.1} 2H{right:.1}V16H{left:.1}z'/>")
    };
    format!(
        "<svg class='gauge' viewBox='0 0 {WIDTH} 18' aria-hidden='true'>{}{}{}{}</svg>",
        zone("reversed", None, None),
        zone("close", reversed_below, reversed_above),
        zone("holds", holds_from, holds_to),
        axis.mark(ratio, 9.0, 0, &Unit::Ratio.show(ratio.median)),
    )
}

/// "2 ms" for "2.00 ms".
fn without_zeros(unit: Unit, value: f64) -> String {
    let text = unit.show(value);
    let (number, rest) = text.split_at(text.find([' ', '×', '%']).unwrap_or(text.len()));
    number.parse::<f64>().map_or(text.clone(), |number| format!("{number}{rest}"))
}
