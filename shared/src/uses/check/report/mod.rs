//! A check as one HTML file, which has no script and asks for no other file.

mod figures;
mod formatted;
mod words;

pub use formatted::Formatted;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::{Deserialize, Serialize};
pub use words::{ReportWords, SummaryWords};

use super::{Answer, CheckedAnswer, CheckedSentence, Comparison, Quote, Summary, Support};
use crate::uses::excerpt::Piece;

/// How many of the worst answers are unfolded.
const UNFOLDED: usize = 5;
/// The most sources that are named before the rest are folded away.
const MOST_NAMED: usize = 8;

/// By this a report is known.
const MARK: &str = r#"<meta name="generator" content="Sequitur">"#;

/// All that a report tells.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// In the order of their log.
    pub answers: Vec<CheckedAnswer>,
    /// How they differ from those of an earlier log.
    pub comparison: Option<Comparison>,
    /// The models that judged them.
    pub models: Vec<String>,
    /// The day on which they did.
    pub date: Option<String>,
    /// The names of the sources, unless each answer has its own.
    pub sources: Vec<String>,
    /// A sentence on each file that could not be read.
    pub unread: Vec<String>,
}

/// The report on some answers, each with its name. A [`Report`] tells more.
pub fn report(answers: &[(String, Vec<CheckedSentence>)], words: &ReportWords) -> String {
    let section = |(name, sentences): &(String, Vec<CheckedSentence>)| {
        let answer = Answer::default().checked(Ok(sentences.clone()));
        html! { h2 { (name) } (details(&answer, words)) }
    };
    page(html! { @for one in answers { (section(one)) } }, words)
}

impl Report {
    /// The CSS for its [findings](Self::findings), within an element of the class `findings`.
    pub const STYLES: &str = include_str!("findings.css");

    /// Whether a file's `text` is that of a report, which is no source.
    pub fn is_one(text: &str) -> bool {
        text[..text.floor_char_boundary(200)].contains(MARK)
    }

    /// The whole file.
    pub fn html(&self, words: &ReportWords) -> String {
        page(html! { (self.origin(words)) (PreEscaped(self.findings(words))) }, words)
    }

    /// The part of it that has the summary and the answers.
    pub fn findings(&self, words: &ReportWords) -> String {
        if let ([only], None) = (&self.answers[..], &self.comparison) {
            return html! { h2 { (only.id) } @if let Some(question) = &only.question { p.question { (question) } } (details(only, words)) }.0;
        }
        let is_amiss = |it: &&CheckedAnswer| it.error.is_some() || it.faults().next().is_some();
        let (mut worst, others): (Vec<_>, Vec<_>) = self.answers.iter().partition(is_amiss);
        // A row that could not be checked comes last.
        let share = |it: &CheckedAnswer| it.faithfulness.unwrap_or(f64::INFINITY);
        let rank = |it: &CheckedAnswer| {
            (it.verdict() != Some(Support::Contradicted), usize::MAX - it.faults().count())
        };
        worst.sort_by(|one, other| {
            share(one).total_cmp(&share(other)).then(rank(one).cmp(&rank(other)))
        });
        html! {
            (figures::summary(&self.answers, words))
            @if let Some(comparison) = &self.comparison { (figures::comparison(comparison, words)) }
            @if !worst.is_empty() { h2 { (words.summary.worst) } }
            @for (at, one) in worst.into_iter().enumerate() { (folded(one, at < UNFOLDED, words)) }
            @if !others.is_empty() { h2 { (words.summary.others) } }
            @for one in others { (folded(one, false, words)) }
        }
        .0
    }

    fn origin(&self, words: &ReportWords) -> Markup {
        let names = &words.summary;
        let (named, rest) = self.sources.split_at(self.sources.len().min(MOST_NAMED));
        html! {
            dl.origin {
                @if !self.models.is_empty() { dt { (names.model) } dd { (self.models.join(", ")) } }
                @if let Some(date) = &self.date { dt { (names.date) } dd { (date) } }
                dt { (names.sources) }
                dd {
                    @if named.is_empty() { (names.own_sources) } @else { (named.join(", ")) }
                    @if !rest.is_empty() { details { summary { "+ " (rest.len()) } (rest.join(", ")) } }
                }
                @for cause in &self.unread { dd data-label="contradicted" { (cause) } }
            }
        }
    }
}

fn page(body: Markup, words: &ReportWords) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(words.language) {
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (words.title) " · Sequitur" }
                style { (PreEscaped(include_str!("report.css"))) (PreEscaped(Report::STYLES)) }
            }
            body {
                main.findings { h1 { (words.title) } (body) }
                footer { (words.caveat) }
            }
        }
    };
    page.into_string()
}

fn folded(answer: &CheckedAnswer, is_open: bool, words: &ReportWords) -> Markup {
    let verdict = answer.verdict();
    html! {
        details.checked open[is_open] {
            summary {
                b data-label=[verdict.map(Support::name)] {
                    (verdict.map_or(CheckedSentence::UNJUDGED, Support::icon))
                    @if answer.faithfulness.is_some() { " " (figures::figure(answer.faithfulness)) }
                }
                " " (answer.id) @if let Some(question) = &answer.question { " · " (shortened(question)) }
            }
            @if let Some(question) = answer.question.as_ref().filter(|it| shortened(it) != **it) { p.question { (question) } }
            (details(answer, words))
        }
    }
}

fn shortened(question: &str) -> String {
    const LONGEST: usize = 120;
    question.chars().take(LONGEST).chain(question.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// The answer as it looks, and then the reasons for each sentence. Those for the sound ones are folded away.
fn details(answer: &CheckedAnswer, words: &ReportWords) -> Markup {
    let is_remarkable = |it: &&CheckedSentence| it.is_faulty() || it.conflict.is_some();
    let judged = answer.sentences.iter().filter(|it| it.label.is_some());
    let (remarkable, sound): (Vec<_>, Vec<_>) = judged.partition(is_remarkable);
    let formatted = Formatted::new(&answer.answer);
    html! {
        @if let Some(error) = &answer.error { p data-label="contradicted" { b { (words.summary.failed) } " " (error) } }
        @else { (figures::counts(&Summary::of([answer]), words)) }
        @if !answer.sentences.is_empty() { div.answer { (PreEscaped(formatted.html(&answer.sentences, words))) } }
        @for one in remarkable { (reasons(one, &formatted, words)) }
        @if !sound.is_empty() {
            details {
                summary { (Support::Supported.icon()) " " (words.labels[0]) ": " (sound.len()) }
                @for one in sound { (reasons(one, &formatted, words)) }
            }
        }
    }
}

fn reasons(sentence: &CheckedSentence, formatted: &Formatted, words: &ReportWords) -> Markup {
    let label = sentence.label.unwrap_or(Support::Unsupported);
    let quote = |lead: Option<&String>, quote: &Quote| {
        html! {
            blockquote {
                cite { @if let Some(lead) = lead { (lead) " · " } (quote.place(&words.page)) }
                (marked(sentence.pieces_of(quote)))
            }
        }
    };
    let is_unsupported = label == Support::Unsupported && sentence.citation.is_none();
    html! {
        div.reasons data-label=(label.name()) {
            p { b { (label.icon()) " " (words.labels[label as usize]) } " " (formatted.words_of(sentence)) }
            @if let Some(citation) = &sentence.citation { p.working { (words.miscited) " " (citation.marks()) "." } }
            @for sum in &sentence.sums { p.working { (sum) } }
            @for one in &sentence.evidence { (quote(is_unsupported.then_some(&words.closest), one)) }
            @if sentence.evidence.is_empty() { blockquote { cite { (words.nothing_close) } } }
            @if let Some(conflict) = &sentence.conflict { (quote(Some(&words.conflict), conflict)) }
        }
    }
}

fn marked(pieces: Vec<Piece>) -> Markup {
    html! { @for Piece { text, marked } in pieces { @if marked { mark { (text) } } @else { (text) } } }
}
