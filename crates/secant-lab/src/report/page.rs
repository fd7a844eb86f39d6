//! The report as one HTML page that loads nothing else.

use pulldown_cmark::{Options, Parser};

use super::conclusions::{Conclusion, Part, Settings};
use super::findings::{Crossover, Finding};
use super::html::escape;
use super::papers::PAPERS;
use super::table::{Table, Unit};
use super::verdict::{Size, Verdict};
use super::{Report, chart};
use crate::figure::{Figure, Tolerance};
use crate::timing::{Spread, rounded};

const TITLE: &str = "Five papers on elliptic curves, measured again";

pub(super) fn render(report: &Report) -> String {
    let style = include_str!("page.css");
    let (cpu, Report { date, compiler, rounds, tries, timings, .. }) =
        (escape(&report.cpu), report);
    let warnings =
        each(&report.warnings, |text| format!("<p class='warning'>{}</p>", escape(text)));
    let (findings, crossover) = (each(&report.findings, finding), crossover(&report.crossover));
    let conclusions = conclusions(&report.conclusions);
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
    let (figures, notes) = (figures(&report.figures), notes());
    format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>{TITLE}</title>\n<style>\n{style}</style>\n<h1>{TITLE}</h1>\n\
         <p>Signing and key agreement spend their time multiplying a point of a curve by a large number. Five \
         papers, from 1998 to 2015, compare ways to do that. This page runs their experiments again.</p>\n\
         <p class='note'>{date}, on {cpu}, with {compiler}: {timings} timings in {rounds} rounds of {tries} tries.</p>\n\
         <p><a href='#conclusions'>Conclusions</a> · <a href='#comparisons'>Comparisons</a> · \
         <a href='#figures'>Counted figures</a> · <a href='#method'>Method</a> · <a href='#caveats'>Caveats</a> · \
         <a href='#glossary'>Glossary</a> · <a href='#errata'>Errata</a></p>\n{warnings}\
         <div class='opening'><div>{findings}</div>{crossover}</div>\n\
         <h2 id='conclusions'>Conclusions</h2>\n\
         <p>Each is split into ratios of times, and gets <a href='#method'>two answers</a>: whether its \
         direction holds, and how its size compares with the paper's. M, S and I are a product, a square \
         and an inversion in the field.</p>\n{conclusions}\
         <h2 id='comparisons'>Comparisons</h2>\n\
         <p>Words have 32 bits, as in the papers, unless a table says otherwise. Rows marked “carry-less” or \
         “Secant” have 64, and the latter time Secant's own constant-time code.</p>\n\
         <nav>{links}</nav>\n{comparisons}\
         <h2 id='figures'>Counted figures</h2>\n{figures}<div class='notes'>{notes}</div></html>\n"
    )
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| html(item) + "\n").collect()
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn grid(head: &str, body: &str) -> String {
    format!("<div class='scroll'><table>\n<thead><tr>{head}</thead>\n{body}</table></div>\n")
}

/// The sections of the manual's page, each under an id that is its heading.
fn notes() -> String {
    each(include_str!("../../../../docs/lab-notes.md").split("\n## ").skip(1), |section| {
        let (heading, text) = section.split_once('\n').unwrap_or_default();
        let mut html = format!("<h2 id='{}'>{heading}</h2>\n", heading.trim().to_lowercase());
        pulldown_cmark::html::push_html(&mut html, Parser::new_ext(text, Options::ENABLE_TABLES));
        html
    })
}

fn finding(Finding { question, answer, conclusions }: &Finding) -> String {
    let links = list(conclusions.iter().map(|number| format!("<a href='#c{number}'>{number}</a>")));
    let links = if links.is_empty() { links } else { format!(" <small>See {links}.</small>") };
    format!("<h3>{question}</h3>\n<p>{}{links}</p>", escape(answer))
}

fn crossover(crossover: &Crossover) -> String {
    let [mixed, jacobian] = crossover.break_even.map(rounded);
    format!(
        "<figure><h3>Why the papers disagree</h3>{}<figcaption class='note'>The counted cost of one multiplication on P-256. \
         Affine coordinates invert at every step, and the others once. Mixed coordinates win where an inversion \
         costs over {mixed} products, and plain Jacobian ones over {jacobian}. SKM15 stood on that edge, because \
         it doubled by the formula for any curve, as here. P-256 allows a cheaper one, with which affine coordinates lose there too.</figcaption></figure>",
        chart::crossover(crossover)
    )
}

fn answers(verdict: Option<Verdict>, size: Option<Size>) -> String {
    let class = match verdict {
        Some(Verdict::Holds) => "holds",
        Some(Verdict::TooClose | Verdict::Partly) => "close",
        Some(Verdict::Reversed | Verdict::Fails) => "reversed",
        Some(Verdict::NotHere | Verdict::Unjudged) | None => "",
    };
    let (direction, size) = (Verdict::describe(verdict), size.map_or("", Size::describe));
    format!("<span class='verdict {class}'>{direction}</span> <span class='tight'>{size}</span>")
}

fn conclusions(all: &[Conclusion]) -> String {
    each(&PAPERS, |paper| {
        let body = each(all.iter().filter(|conclusion| conclusion.paper == paper.key), conclusion);
        let (key, citation, platform) = (paper.key, paper.citation, paper.platform);
        format!("<h3>{key} <small>{citation}</small></h3>\n<p>Timed on {platform}.</p>\n{body}")
    })
}

fn conclusion(conclusion: &Conclusion) -> String {
    let (number, claim) = (conclusion.number, escape(conclusion.claim));
    let columns = each(conclusion.trials(), |trial| {
        format!("<th>{}<br>{}", trial.words, answers(trial.verdict, trial.size))
    });
    let rows = each(conclusion.trial.parts.iter().enumerate(), |(i, first)| {
        let cells = each(conclusion.trials(), |trial| part(&trial.parts[i], trial.words, first));
        format!(
            "<tr><th>{}<td data-column='paper'>{}{cells}",
            escape(first.ratio),
            escape(&first.paper)
        )
    });
    format!(
        "<section id='c{number}'><h4>{number}. {claim}</h4>\n\
         <table class='trials'><thead><tr><th><th>Paper{columns}</thead>\n{rows}</table>\n{}</section>",
        settings(&conclusion.settings, conclusion.trial.words),
    )
}

fn part(part: &Part, words: &str, first: &Part) -> String {
    let paper =
        (part.paper != first.paper).then(|| format!(" <small>paper: {}</small>", part.paper));
    let answers = match (part.verdict, part.size) {
        (Some(Verdict::Unjudged), Some(size)) => size.describe().into(),
        (verdict, size) => answers(verdict, size),
    };
    let value = number(part.measured, Unit::Ratio);
    format!("<td data-column='{words}'>{value} {answers}{}", paper.unwrap_or_default())
}

fn settings(settings: &Settings, words: &str) -> String {
    let here =
        [words.into(), list(&settings.curves), list(&settings.methods), list(&settings.algorithms)];
    let here = Vec::from_iter(here.into_iter().filter(|text| !text.is_empty())).join("; ");
    format!(
        "<div class='settings note'><p><b>Paper:</b> {}<p><b>Here:</b> {}.<p><b>Departure:</b> {}</div>",
        escape(settings.paper),
        escape(&here),
        escape(settings.departure.unwrap_or("None but the CPU and the language.")),
    )
}

fn number(value: Option<Spread>, unit: Unit) -> String {
    match value {
        None => "–".into(),
        Some(value) if value.low == value.high => unit.show(value.median),
        Some(value) => {
            format!("{}&nbsp;<small>±{:.1}%</small>", unit.show(value.median), value.percent())
        }
    }
}

fn table(table: &Table) -> String {
    let has_paper = table.rows.iter().any(|row| row.paper.is_some());
    let paper = |tag, text: &str| {
        if has_paper { format!("<{tag}>{}", escape(text)) } else { String::new() }
    };
    let columns = each(&table.columns, |name| format!("<th class='number'>{}", escape(name)));
    let body = each(&table.rows, |row| {
        let class = if row.is_product { " class='product'" } else { "" };
        let cells =
            each(&row.cells, |&value| format!("<td class='number'>{}", number(value, row.unit)));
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
