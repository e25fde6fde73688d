//! The part of a report that is about all its answers. It has no `style` attribute, which the page's policy forbids.

use maud::{Markup, html};

use super::super::{CheckedAnswer, CheckedSentence, Comparison, Summary, Support};
use super::ReportWords;

/// The chart's bars, each with the least faithfulness of its answers.
const BARS: [(&str, f64); 5] =
    [("100%", 1.0), ("75–99%", 0.75), ("50–74%", 0.5), ("25–49%", 0.25), ("0–24%", 0.0)];

pub fn figure(value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.2}"))
}

/// It says 100% or 0% only of all or of none.
fn percent(share: Option<f64>) -> String {
    let whole = |share: f64| {
        if share > 0.0 && share < 1.0 { (100.0 * share).clamp(1.0, 99.0) } else { 100.0 * share }
    };
    share.map_or("–".to_owned(), |share| format!("{:.0}%", whole(share)))
}

fn interval(summary: &Summary) -> String {
    summary.interval.map_or("–".to_owned(), |[low, high]| format!("{low:.2}–{high:.2}"))
}

pub fn counts(summary: &Summary, words: &ReportWords) -> Markup {
    let counts = [summary.supported, summary.contradicted, summary.unsupported];
    html! {
        p.counts {
            @for (label, count) in Support::ALL.into_iter().zip(counts) {
                span data-label=(label.name()) { (label.icon()) " " (words.labels[label as usize]) ": " (count) }
            }
            span { (CheckedSentence::UNJUDGED) " " (words.unjudged) ": " (summary.unjudged) }
        }
    }
}

pub fn summary(answers: &[CheckedAnswer], words: &ReportWords) -> Markup {
    let all = Summary::of(answers);
    let groups = Summary::of_groups(answers);
    let names = &words.summary;
    html! {
        dl.figures {
            div { dt { (names.answers) } dd { (all.answers) } }
            div { dt { (names.sound) } dd { (percent(all.sound)) } }
            div { dt { (names.faithfulness) } dd { (figure(all.faithfulness)) small { (names.interval) " " (interval(&all)) } } }
            @if all.failed > 0 { div data-label="contradicted" { dt { (names.failed) } dd { (all.failed) } } }
        }
        (counts(&all, words))
        (chart(answers, &names.chart))
        @if !groups.is_empty() {
            table.groups {
                tr { td {} th { (names.answers) } th { (names.sound) } th { (names.faithfulness) } th { (names.interval) } }
                @for it in &groups {
                    tr {
                        th { (it.group.as_deref().filter(|it| !it.is_empty()).unwrap_or("–")) }
                        td { (it.answers) } td { (percent(it.sound)) } td { (figure(it.faithfulness)) } td { (interval(it)) }
                    }
                }
            }
        }
    }
}

fn chart(answers: &[CheckedAnswer], title: &str) -> Markup {
    let mut counts = [0; BARS.len()];
    for share in answers.iter().filter_map(|it| it.faithfulness) {
        BARS.iter()
            .position(|&(_, least)| share >= least)
            .into_iter()
            .for_each(|bar| counts[bar] += 1);
    }
    let most = counts.into_iter().fold(1, usize::max);
    html! {
        table.chart {
            caption { (title) }
            @for ((name, least), count) in BARS.into_iter().zip(counts) {
                tr data-label=(if least == 1.0 { Support::Supported } else { Support::Unsupported }.name()) {
                    th scope="row" { (name) }
                    td { (count) }
                    td.bar { svg aria-hidden="true" { rect width={ (100 * count / most) "%" } height="100%" {} } }
                }
            }
        }
    }
}

pub fn comparison(comparison: &Comparison, words: &ReportWords) -> Markup {
    let Comparison { pairs, before, after, better, worse, .. } = comparison;
    let names = &words.summary;
    html! {
        h2 { (names.baseline) }
        dl.figures {
            div { dt { (names.answers) } dd { (pairs) } }
            div { dt { (names.faithfulness) } dd { (figure(*before)) " → " (figure(*after)) small { (comparison.chance()) } } }
            div { dt { (names.better) } dd { (better) } }
            div { dt { (names.worse) } dd { (worse.len()) } }
        }
        @if !worse.is_empty() {
            table.groups {
                caption { (names.worse) }
                @for it in worse {
                    tr { th { (it.id) } td { (it.question.as_deref().unwrap_or_default()) } td { (figure(Some(it.before))) " → " (figure(Some(it.after))) } }
                }
            }
        }
    }
}
