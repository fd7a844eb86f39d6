//! The report as one HTML page that loads nothing else.

use super::conclusions::{Conclusion, Part};
use super::html::escape;
use super::table::{Table, Unit};
use super::verdict::Verdict;
use super::{Report, chart};
use crate::figure::{Figure, Tolerance};
use crate::timing::{Spread, rounded};

const PAPERS: [(&str, &str); 5] = [
    (
        "BHLM01",
        "Brown, Hankerson, López, Menezes: Software implementation of the NIST elliptic curves over prime fields",
    ),
    (
        "DMPW98",
        "De Win, Mister, Preneel, Wiener: On the performance of signature schemes based on elliptic curves",
    ),
    (
        "WSS03",
        "Weimerskirch, Stebila, Chang Shantz: Generic GF(2^m) arithmetic in software and its application to ECC",
    ),
    (
        "SKM15",
        "Setiadi, Kistijantoro, Miyaji: Elliptic curve cryptography: algorithms and implementation analysis over coordinate systems",
    ),
    ("Lin04", "Lin: Implementation of elliptic curve cryptography"),
];

const METHOD: &str = "\
<p>Everything is timed in turn, and a round keeps the fastest of its tries. A time is the median of the rounds, and ± is half \
the distance between its quartiles. Ratios are taken within each round. The papers' machines are long \
gone, so compare ratios and rankings, not times. The papers' algorithms run in portable Rust with \
64-bit words unless a row says otherwise, and each field operation is an indirect call on operands of \
run-time length. That fixed cost flattens ratios between cheap operations. Rows marked “Secant” time the product's constant-time code.</p>";

const RULES: &str = "\
<p>Each claim is split into ratios. A ratio <b>holds</b> or is <b>reversed</b> when both its quartiles \
are past that threshold, and is otherwise <b>too close to call</b>. A ranking needs a lead of 3%, and a \
narrow one has at most 25%. A \
claimed gain of about N× holds from √N, and is reversed only if the other side wins. A claimed figure \
is reversed outside its range. A conclusion takes the worst verdict of its ratios. “Carry-less” rows \
repeat a claim with the CPU's carry-less multiply, which no paper had.</p>";

pub(super) fn render(report: &Report) -> String {
    let style = include_str!("page.css");
    let (cpu, Report { rounds, tries, timings, .. }) = (escape(&report.cpu), report);
    let warnings =
        each(&report.warnings, |text| format!("<p class='warning'>{}</p>", escape(text)));
    let (summary, conclusions) = (summary(&report.conclusions), conclusions(&report.conclusions));
    let links = each(&report.comparisons, |comparison| {
        format!("<a href='#{}'>{}</a>", comparison.id, escape(comparison.what))
    });
    let comparisons = each(&report.comparisons, |comparison| {
        let (id, what) = (comparison.id, escape(comparison.what));
        format!(
            "<h3 id='{id}'>{what} <small>{id}</small></h3>\n{}",
            each(&comparison.tables, table)
        )
    });
    let figures = figures(&report.figures);
    format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>Five papers on elliptic curves, measured again</title>\n<style>\n{style}</style>\n\
         <h1>Five papers on elliptic curves, measured again</h1>\n\
         <p>{timings} timings in {rounds} rounds of {tries} tries on {cpu}.<br>\
         <a href='#conclusions'>Conclusions</a> · <a href='#comparisons'>Comparisons</a> · \
         <a href='#figures'>Counted figures</a></p>\n{warnings}{summary}{METHOD}\n\
         <h2 id='conclusions'>Conclusions</h2>\n{RULES}\n{conclusions}\
         <h2 id='comparisons'>Comparisons</h2>\n<nav>{links}</nav>\n{comparisons}\
         <h2 id='figures'>Counted figures</h2>\n{figures}</html>\n"
    )
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| html(item) + "\n").collect()
}

fn grid(head: &str, body: &str) -> String {
    format!("<div class='scroll'><table>\n<thead><tr>{head}</thead>\n{body}</table></div>\n")
}

fn class(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Holds) => "holds",
        Some(Verdict::TooClose) => "close",
        Some(Verdict::Reversed) => "reversed",
        None => "unmeasured",
    }
}

fn badge(verdict: Option<Verdict>) -> String {
    format!("<span class='verdict {}'>{}</span>", class(verdict), Verdict::describe(verdict))
}

/// One tile for each conclusion. Its right half is the verdict with carry-less multiply.
fn summary(conclusions: &[Conclusion]) -> String {
    let tiles = each(conclusions, |conclusion| {
        let halves =
            each(conclusion.trials(), |trial| format!("<i class='{}'></i>", class(trial.verdict)));
        let (number, claim) = (conclusion.number, escape(conclusion.claim));
        format!("<a href='#c{number}' title='{claim}'>{halves}<b>{number}</b></a>")
    });
    let tally = each(Verdict::ALL.map(Some).into_iter().chain([None]), |verdict| match conclusions
        .iter()
        .filter(|conclusion| conclusion.trial.verdict == verdict)
        .count()
    {
        0 => String::new(),
        count => format!("{} {count} &emsp;", badge(verdict)),
    });
    format!(
        "<div class='summary'>{tiles}</div><p>{tally}</p>\n\
         <p class='note'>One tile for each conclusion. The right half of a split tile is the verdict with carry-less multiply.</p>\n"
    )
}

fn conclusions(all: &[Conclusion]) -> String {
    each(PAPERS, |(key, title)| {
        let head = "<th class='ratio'>Ratio<th>Paper<th class='number'>Here<th>Holds<th>Reversed<th><th>Verdict";
        let body = each(all.iter().filter(|conclusion| conclusion.paper == key), conclusion);
        format!("<h3>{key} <small>{title}</small></h3>\n{}", grid(head, &body))
    })
}

fn conclusion(conclusion: &Conclusion) -> String {
    let (number, claim, trial) = (conclusion.number, escape(conclusion.claim), &conclusion.trial);
    let mut html = format!(
        "<tr class='claim' id='c{number}'><th colspan='6'>{number}. {claim}<th>{}\n",
        badge(trial.verdict)
    );
    html += &each(&trial.parts, part);
    if let Some(trial) = &conclusion.with_carryless {
        html += &format!("<tr><th colspan='6'>Carry-less<th>{}\n", badge(trial.verdict));
        html += &each(&trial.parts, part);
    }
    html
}

fn part(part: &Part) -> String {
    let threshold = &part.threshold;
    format!(
        "<tr><td>{}<td class='tight'>{}{}<td class='tight'>{}<td class='tight'>{}<td>{}<td class='note tight'>{}",
        escape(part.ratio),
        escape(part.paper),
        cell(part.measured, Unit::Ratio),
        escape(&threshold.holds()).replace(" and ", "<br>and "),
        escape(&threshold.reversed()).replace(" or ", "<br>or "),
        part.measured.map(|ratio| chart::gauge(ratio, threshold)).unwrap_or_default(),
        Verdict::describe(part.verdict),
    )
}

fn cell(value: Option<Spread>, unit: Unit) -> String {
    let text = match value {
        None => "–".into(),
        Some(value) if value.low == value.high => unit.show(value.median),
        Some(value) => {
            format!("{} <small>±{:.1}%</small>", unit.show(value.median), value.percent())
        }
    };
    format!("<td class='number'>{text}")
}

fn table(table: &Table) -> String {
    let has_paper = table.rows.iter().any(|row| row.paper.is_some());
    let paper = |tag, text: &str| {
        if has_paper { format!("<{tag}>{}", escape(text)) } else { String::new() }
    };
    let columns = each(&table.columns, |name| format!("<th class='number'>{}", escape(name)));
    let body = each(&table.rows, |row| {
        let class = if row.is_product { " class='product'" } else { "" };
        let cells = each(&row.cells, |&value| cell(value, row.unit));
        let paper = paper("td", row.paper.as_deref().unwrap_or_default());
        format!("<tr{class}><td>{}{cells}{paper}", escape(&row.label))
    });
    format!(
        "<h4>{} <small>{}</small></h4>\n<p class='note'>{}</p>\n<div class='scroll'>{}</div>\n{}",
        escape(&table.title),
        escape(table.source),
        escape(table.note),
        chart::dots(table),
        grid(&format!("<th>{columns}{}", paper("th", "Paper")), &body),
    )
}

pub(super) fn tolerance(tolerance: Tolerance) -> String {
    match tolerance {
        Tolerance::Shown => "none".into(),
        Tolerance::Exact => "exact".into(),
        Tolerance::Absolute(limit) => format!("±{limit}"),
        Tolerance::Percent(limit) => format!("±{limit}%"),
        Tolerance::Between(low, high) => format!("{low} to {high}"),
    }
}

fn figures(all: &[Figure]) -> String {
    let number = |value: f64| if value.fract() == 0.0 { value.to_string() } else { rounded(value) };
    let body = each(all, |figure| {
        let corrected =
            figure.corrected.map(|(value, why)| format!("{}: {}", number(value), escape(why)));
        let tolerance = tolerance(figure.tolerance);
        let result = match figure.holds() {
            Some(true) => "<span class='verdict holds'>within</span>",
            Some(false) => "<span class='verdict reversed'>outside</span>",
            None => "",
        };
        format!(
            "<tr><td class='tight'>{}<td>{}{}<td class='number'>{}<td class='number'>{}<td>{}<td class='tight'>{tolerance}<td>{result}",
            escape(figure.source),
            escape(&figure.name),
            if figure.is_model { " <small>(model)</small>" } else { "" },
            figure.paper.map_or("–".into(), number),
            number(figure.ours),
            corrected.unwrap_or_default(),
        )
    });
    let count = |result| all.iter().filter(|figure| figure.holds() == result).count();
    let head = "<th>Source<th>Figure<th class='number'>Paper<th class='number'>Here<th>Corrected<th>Tolerance<th>";
    format!(
        "<p>These do not depend on the machine. They are counted in seeded runs, except that a model \
         evaluates the paper's formula. {} are within their tolerance, {} are outside it, and {} have none.</p>\n\
         <details><summary>Show all {}</summary>\n{}</details>\n",
        count(Some(true)),
        count(Some(false)),
        count(None),
        all.len(),
        grid(head, &body),
    )
}
