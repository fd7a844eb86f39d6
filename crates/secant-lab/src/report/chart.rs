//! SVG charts. All axes are logarithmic, so equal ratios are equally far apart.

use super::findings::{Cost, Crossover};
use super::html::escape;
use super::table::{Table, Unit};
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

/// The cost of kP in each system of coordinates, against the cost of an inversion.
pub(super) fn crossover(data: &Crossover) -> String {
    let (left, right, top, bottom) = (62.0, 392.0, 44.0, 262.0);
    let markers =
        Vec::from_iter(data.papers.into_iter().chain(data.here.map(|here| ("here", here))));
    let across =
        Axis::around(markers.iter().map(|marker| marker.1).chain([4.0]), 1.5, (left, right));
    let cost = |it: &Cost, inversion: f64| it.products + it.inversions * inversion;
    let ends =
        data.systems.iter().flat_map(|it| [across.values.0, across.values.1].map(|i| cost(it, i)));
    let up = Axis::around(ends, 1.1, (bottom, top));

    let mut svg = format!(
        "<svg class='crossover' viewBox='0 0 400 304' role='img' aria-label='The cost of a multiplication against that of an inversion'>\
         <text class='tick' x='{}' y='296'>products for one inversion</text>\
         <text class='tick' transform='translate(8 {})rotate(-90)'>products for one multiplication</text>",
        (left + right) / 2.0,
        (top + bottom) / 2.0,
    );
    for (tick, y) in up.ticks().map(|tick| (tick, up.x(tick))) {
        svg += &format!("<path class='grid' d='M{left} {y:.1}H{right}'/>");
        svg += &format!("<text class='label' x='{}' y='{y:.1}'>{tick:.0}</text>", left - 4.0);
    }
    for (tick, x) in across.ticks().map(|tick| (tick, across.x(tick))) {
        svg += &format!("<text class='tick' x='{x:.1}' y='{}'>{tick:.0}</text>", bottom + 12.0);
    }
    for (name, inversion) in markers.into_iter().rev() {
        // Ours may stand on a paper's, so its label has a line of its own.
        let (x, y) = (across.x(inversion), if name == "here" { 10.0 } else { 28.0 });
        svg += &format!("<path class='marker' d='M{x:.1} {}V{bottom}'/>", y + 8.0);
        svg += &format!("<text class='name' x='{x:.1}' y='{y}'>{name}: {inversion:.0}</text>");
    }
    for (series, (system, label_offset)) in data.systems.iter().zip([8.0, -9.0, 10.0]).enumerate() {
        let (low, high) = across.values;
        let inversions = (0..=32).map(|step| low * (high / low).powf(f64::from(step) / 32.0));
        let line = inversions.map(|i| format!("{:.1},{:.1} ", across.x(i), up.x(cost(system, i))));
        svg += &format!("<polyline class='line s{series}' points='{}'/>", String::from_iter(line));
        let (x, y) =
            (right - if series == 0 { 32.0 } else { 0.0 }, up.x(cost(system, high)) + label_offset);
        svg += &format!(
            "<text class='label key s{series}' x='{x}' y='{y:.1}'>{}</text>",
            system.coordinates
        );
    }
    svg + "</svg>"
}

/// "2 ms" for "2.00 ms".
fn without_zeros(unit: Unit, value: f64) -> String {
    let text = unit.show(value);
    let (number, rest) = text.split_at(text.find([' ', '×', '%']).unwrap_or(text.len()));
    number.parse::<f64>().map_or(text.clone(), |number| format!("{number}{rest}"))
}
