//! The ratios as an SVG. It has no background, and its colours suit light and dark ones.

use crate::measure::{Operation, Times};

pub struct Row {
    pub curve: String,
    pub baseline: String,
    pub ratios: Times,
}

const WIDTH: f64 = 820.0;
/// The edges of the plot. The names of the curves and of their baselines stand outside.
const LEFT: f64 = 150.0;
const RIGHT: f64 = 598.0;
const TOP: f64 = 66.0;
const ROW_HEIGHT: f64 = 18.0;
const INK: &str = "#768390";

/// Each series has a name, a colour, a shape, and a height in its row that keeps it from hiding
/// the others.
const SERIES: [(Operation, &str, &str, &str, f64); 3] = [
    (Operation::Sign, "sign", "#2f8be6", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", -3.5),
    (Operation::Verify, "verify", "#e07b00", "m-3.5-3.5h7v7h-7z", 0.0),
    (Operation::Agree, "ECDH", "#14a37f", "m0-4.5l4.5 8h-9z", 3.5),
];

pub fn svg(rows: &[Row], cpu: &str) -> String {
    let ticks = ticks(rows);
    let (low, high) = (ticks[0].ln(), ticks[ticks.len() - 1].ln());
    let x = |ratio: f64| LEFT + (RIGHT - LEFT) * (ratio.ln() - low) / (high - low);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;

    let title = "How many times as fast as the baseline Secant is";
    let mut shapes = vec![format!("<title>{title}</title>")];
    shapes.push(format!(
        r#"<g font-size="14" font-weight="bold">{}</g>"#,
        text(8.0, 14.0, "start", title)
    ));
    shapes.push(text(RIGHT + 24.0, TOP - 10.0, "start", "Baseline"));
    for (i, (_, name, colour, shape, _)) in SERIES.iter().enumerate() {
        let left = LEFT + 5.0 + 70.0 * i as f64;
        shapes.extend([marker(left, 36.0, colour, shape), text(left + 9.0, 36.0, "start", name)]);
    }
    for &tick in &ticks {
        let style = if tick == 1.0 { r#"stroke-width="1.5""# } else { r#"opacity=".3""# };
        shapes
            .push(format!(r#"<path d="M{:.1} {TOP}V{bottom}" stroke="{INK}" {style}/>"#, x(tick)));
        let label = |y| text(x(tick), y, "middle", &format!("{tick}×"));
        shapes.extend([label(TOP - 10.0), label(bottom + 10.0)]);
    }
    for (i, row) in rows.iter().enumerate() {
        let top = TOP + ROW_HEIGHT * i as f64;
        if i % 2 == 0 {
            shapes.push(format!(r#"<path d="M0 {top}h{WIDTH}v{ROW_HEIGHT}H0z" opacity=".1"/>"#));
        }
        let y = top + ROW_HEIGHT / 2.0;
        shapes.push(text(LEFT - 10.0, y, "end", &row.curve));
        shapes.push(text(RIGHT + 24.0, y, "start", &row.baseline));
        for (operation, _, colour, shape, offset) in SERIES {
            shapes.push(marker(x(row.ratios[operation as usize]), y + offset, colour, shape));
        }
    }
    shapes.push(text(8.0, bottom + 30.0, "start", &format!("One thread of {cpu}")));

    let height = bottom + 42.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"11\" \
         fill=\"{INK}\">\n{}\n</svg>\n",
        shapes.join("\n"),
    )
}

/// The steps of 1, 2, 5, 10, … that enclose every ratio, and 1.
fn ticks(rows: &[Row]) -> Vec<f64> {
    let ratios = rows.iter().flat_map(|row| SERIES.map(|series| row.ratios[series.0 as usize]));
    let (least, most) = ratios.fold((1.0, 1.0), |(least, most), r| (r.min(least), r.max(most)));
    let steps =
        (0..9).flat_map(|power| [1, 2, 5].map(|step| f64::from(step * 10i32.pow(power)) / 1e4));
    let steps = Vec::from_iter(steps);
    let first = steps.iter().rposition(|&step| step < least).unwrap_or(0);
    let last = steps.iter().position(|&step| step > most).unwrap_or(steps.len() - 1);
    steps[first..=last].to_vec()
}

/// `y` is the middle of the letters.
fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{words}</text>"#, y + 4.0)
}

fn marker(x: f64, y: f64, colour: &str, shape: &str) -> String {
    format!(r#"<path d="M{x:.1} {y:.1}{shape}" fill="{colour}"/>"#)
}
